//! Changes to the lab's messages that mostly leave them well formed, so that they get past the JSON parser.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};
use std::sync::LazyLock;

/// Every kind of message, with many values for each key.
static SAMPLES: LazyLock<Vec<Value>> = LazyLock::new(|| messages(include_bytes!("../messages.jsonl")));

const EXTREMES: [&str; 10] = [
    "65536",
    "4294967295",
    "4503599627370496",
    "-4503599627370496",
    "9223372036854775807",
    "-9223372036854775808",
    "1e308",
    "-1e308",
    "1e-320",
    "0.5",
];

pub fn mutate(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let (mut random, mut list) = (Rng::with_seed(seed.into()), messages(&bytes[..size]));
    let at = random.usize(..=list.len());
    match random.u8(..10) {
        0 => return fuzzer_mutate(bytes, size, most),
        1 | 2 if at < list.len() => drop(list.remove(at)),
        3..8 if at < list.len() => change(&mut list[at], "", &mut random),
        _ => list.insert(at, SAMPLES[random.usize(..SAMPLES.len())].clone()),
    }
    let text = String::from_iter(list.iter().map(|message| format!("{message}\n")));
    let size = text.len().min(most);
    bytes[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
}

fn messages(bytes: &[u8]) -> Vec<Value> {
    bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

/// Changes one part of `value`, which is under `key`.
fn change(value: &mut Value, key: &str, random: &mut Rng) {
    if random.u8(..3) == 0 {
        let nested = SAMPLES.iter().filter_map(Value::as_object).flat_map(|sample| sample.values());
        let others = Vec::from_iter(SAMPLES.iter().chain(nested).filter_map(|sample| sample.get(key)));
        if let Some(other) = random.choice(others) {
            return value.clone_from(other);
        }
    }
    match value {
        Value::Object(fields) => {
            if let Some((key, field)) = random.choice(Vec::from_iter(fields.iter_mut().filter(|it| it.0 != "type"))) {
                change(field, key, random);
            }
        }
        Value::Array(items) => random.choice(items).into_iter().for_each(|item| change(item, "", random)),
        Value::String(text) => {
            let (mut bytes, size) = (text.clone().into_bytes(), text.len());
            bytes.resize(size + 20, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 20);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        Value::Bool(flag) => *flag ^= true,
        _ if random.bool() => *value = json!(random.i32(-3..20)),
        _ => *value = EXTREMES[random.usize(..EXTREMES.len())].parse().unwrap(),
    }
}
