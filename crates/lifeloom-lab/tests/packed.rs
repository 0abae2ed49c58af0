//! A world is packed in one lab, and unpacked in another.

use lifeloom_core::error::Result;
use lifeloom_lab::{Answer, Envelope, Lab, Painter, Resources, Source};
use serde_json::{Value, json};
use std::time::Duration;

const LIMIT: usize = 1 << 20;

fn blank_lab() -> Lab {
    let resources = Resources { threads: 1, memory: 64 << 20, prefers_gpu: false, fresh_seed: || 7 };
    let mut lab = Lab::new(resources, Default::default(), None, None).unwrap();
    lab.attach("here".into());
    lab
}

fn try_ask(lab: &mut Lab, message: Value) -> Result<Value> {
    match lab.answer(Envelope::read(&message.to_string()).unwrap().request?)? {
        Answer::Reply(reply) => Ok(reply),
        Answer::Pack(job) => job.run(),
        _ => panic!("the answer is another job"),
    }
}

fn ask(lab: &mut Lab, message: Value) -> Value {
    try_ask(lab, message).unwrap()
}

fn pack(lab: &mut Lab) -> String {
    ask(lab, json!({ "type": "pack",  "limit": LIMIT }))["packed"].as_str().unwrap().into()
}

fn unpacked(packed: &str) -> Lab {
    let mut lab = blank_lab();
    ask(&mut lab, json!({ "type": "unpack", "packed": packed }));
    lab
}

/// The status, and the picture.
fn frame(lab: &mut Lab) -> (Value, Vec<u8>) {
    ask(lab, json!({ "type": "scene", "size": [64, 48] }));
    let frame = Painter::default().paint(lab.snapshot());
    let (length, rest) = frame.split_first_chunk().unwrap();
    let (header, patches) = rest.split_at(u32::from_le_bytes(*length) as usize);
    (serde_json::from_slice::<Value>(header).unwrap()["status"].take(), patches.into())
}

/// What must come back.
fn essence(lab: &mut Lab, format: &str) -> (Vec<Value>, Value, String) {
    let status = frame(lab).0;
    let keys =
        ["rule", "space", "generation", "population", "start", "title", "isEdited", "running", "speed", "slices"];
    let text = ask(lab, json!({ "type": "outline" }))["outline"]["text"].take();
    let cells = String::from_utf8(lab.export().file(format).unwrap().bytes).unwrap();
    (keys.map(|key| status[key].clone()).into(), text, cells)
}

fn go_to(lab: &mut Lab, generation: &str) {
    ask(lab, json!({ "type": "goto", "generation": generation }));
    while frame(lab).0["running"] == true {
        lab.work(&Default::default());
    }
}

fn open(lab: &mut Lab, name: &str, text: &str) {
    lab.open(Source::read(text.as_bytes(), name, &lab.csv_setting()).unwrap()).unwrap();
}

#[test]
fn every_kind_of_space_comes_back_with_its_rule_as_written_and_its_first_cells() {
    let written = "# mine\nname own\nbirth touching=2,3  # a guess\nsurvive touching=2-3";
    for (rule, space, shape) in [
        ("life", "torus:30x20", "full"),
        ("B3/S23", "klein:16x16", "full"),
        ("B03/S23", "plane", "8x8"),
        ("345/2/4", "box:17x9", "full"),
        ("B3/S23; history", "plane", "8x8"),
        (written, "torus:40", "full"),
        (written, "hex/torus:12x12", "full"),
        (written, "triangle/plane", "6x6"),
        (written, "cairo/box:6x6", "full"),
        (written, "torus:6x6x6", "full"),
        (written, "torus:4x4x4x4", "1/16"),
        (written, "sphere:3", "full"),
        (written, "hyperbolic:7,3", "disc:2"),
    ] {
        let mut lab = blank_lab();
        let start = json!({ "shape": shape, "density": 0.3, "seed": "5" });
        ask(&mut lab, json!({ "type": "start", "rule": rule, "space": space, "start": start }));
        go_to(&mut lab, "3");
        let mut other = unpacked(&pack(&mut lab));
        assert_eq!(essence(&mut other, "csv"), essence(&mut lab, "csv"), "{space}");
        for lab in [&mut lab, &mut other] {
            ask(lab, json!({ "type": "reset" }));
        }
        assert_eq!(essence(&mut other, "csv"), essence(&mut lab, "csv"), "{space}, reset");
    }
}

#[test]
fn a_scene_comes_back_as_it_was_aimed() {
    for space in ["hex/torus:12x12", "torus:6x6x6", "sphere:3", "hyperbolic:7,3"] {
        let mut lab = blank_lab();
        ask(&mut lab, json!({ "type": "start", "rule": "birth touching=3", "space": space }));
        let fitted = frame(&mut lab).1;
        ask(&mut lab, json!({ "type": "drag", "by": [17, -9] }));
        ask(&mut lab, json!({ "type": "zoom", "factor": 1.5, "about": [10, 10] }));
        let aimed = frame(&mut lab).1;
        assert!(aimed != fitted && aimed == frame(&mut unpacked(&pack(&mut lab))).1, "{space}");
    }
}

#[test]
fn a_table_a_graph_and_a_huge_pattern_need_nothing_from_the_lab_that_packed_them() {
    let table = "@RULE Drip\n# Mine.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let gun = "#N gun\nx = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let pond = format!("x = 3, y = 1, rule = Drip\nA.B!\n{table}");
    for (name, text, generation, format) in [("pond.rle", &*pond, "1", "rle"), ("gun.rle", gun, "2^70", "mc")] {
        let mut lab = blank_lab();
        open(&mut lab, name, text);
        go_to(&mut lab, generation);
        ask(&mut lab, json!({ "type": "speed", "speed": "max" }));
        ask(&mut lab, json!({ "type": "run", "running": true }));
        assert_eq!(essence(&mut unpacked(&pack(&mut lab)), format), essence(&mut lab, format), "{name}");
    }
}

#[test]
fn a_world_past_the_limit_and_a_damaged_text_are_refused_by_name() {
    let mut lab = blank_lab();
    ask(&mut lab, json!({ "type": "start", "start": { "shape": "1/16", "density": 0.5, "seed": "1" } }));
    let packed = pack(&mut lab);
    let refusal = try_ask(&mut lab, json!({ "type": "pack", "limit": packed.len() / 2 })).unwrap_err();
    assert!(refusal.to_string().contains("too large"), "{refusal}");

    let before = essence(&mut lab, "rle");
    let changed = format!("{}{}", &packed[..99], packed[99..].replacen(char::is_alphabetic, "0", 1));
    for (text, cause) in [
        ("", "damaged"),
        (&packed[..packed.len() - 4], "damaged"),
        (&changed, "damaged"),
        (&packed.replacen('1', "2", 1), "later version"),
    ] {
        let refusal = try_ask(&mut lab, json!({ "type": "unpack", "packed": text })).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
    assert_eq!(essence(&mut lab, "rle"), before);
}

/// Links like this one are in people's mail and pages, so never change the text.
#[test]
fn a_text_of_version_1_opens() {
    let glider = "1.H4sIAAAAAAAA_8VQzUrDQBB-lXXqcaM2wVC25GIRLx5EPQhGyjaZ2oXNbNifYil9dydp0Ks3D8vONzPfD3OEgDEa-gR1hB\
        C1j2Ox0z2CAuz6eAAJLVIwXKmbq1vJDGx5OIeTBGxNDANFx_VEjz6hBKsjelBbbQOjzWHtk8UJM88notF1Wgj9KJqzfKM79B\
        oUJWt50CDhYNC7gD9Na5oJnFisdU3qkIYg70c4G4E1W-ToWzOi2ert-fFePLlQZQuZLWqarcSwYp3rsoGiBLHx2FuKjfFxJ6\
        JLzY5TVsVShOT3Zo-_vTwravoSlSikOJy_QYaru-L6JS_U67yU87KmjbvM-RXuoiY-2R8CljIrxQNS9X8xP07fTYCxjRoCAA\
        A";
    let mut lab = unpacked(glider);
    let status = frame(&mut lab).0;
    assert_eq!([&status["rule"]["name"], &status["space"], &status["generation"]], ["life", "torus:16x16", "8"]);
    assert_eq!((&status["population"], &status["bounds"]), (&json!("5"), &json!({ "min": [2, 2], "max": [4, 4] })));
    ask(&mut lab, json!({ "type": "reset" }));
    assert_eq!(frame(&mut lab).0["bounds"], json!({ "min": [0, 0], "max": [2, 2] }));
}

#[test]
fn a_world_follows_its_start_until_a_change_of_rule_leads_elsewhere() {
    let follows =
        |lab: &mut Lab| [frame(lab).0, frame(&mut unpacked(&pack(lab))).0].map(|it| it["followsStart"] == true);
    let mut lab = blank_lab();
    ask(&mut lab, json!({ "type": "start", "start": { "shape": "8x8", "density": 0.5, "seed": "1" } }));
    ask(&mut lab, json!({ "type": "rule", "text": "B36/S23" }));
    go_to(&mut lab, "3");
    assert_eq!(follows(&mut lab), [true; 2]);
    ask(&mut lab, json!({ "type": "mutate" }));
    assert_eq!(follows(&mut lab), [false; 2]);
    ask(&mut lab, json!({ "type": "reset" }));
    assert_eq!(follows(&mut lab), [true; 2]);
    let ship = json!({ "shape": "ship", "density": 0.5, "seed": "1" });
    ask(&mut lab, json!({ "type": "start", "rule": "B2/S35", "space": "hex/torus:32x32", "start": ship }));
    ask(&mut lab, json!({ "type": "rule", "text": "B2/S34" }));
    assert_eq!(follows(&mut lab), [false; 2]);
}

#[test]
fn a_ship_of_each_family_is_packed_alone_and_comes_back_running() {
    let gallery = lifeloom_lab::gallery::entries();
    let mut families = std::collections::BTreeSet::new();
    for entry in gallery.as_array().unwrap() {
        let mut lab = blank_lab();
        let start = json!({ "shape": "ship", "density": 0.5, "seed": "1" });
        let request = json!({ "type": "start", "rule": entry["rule"], "space": entry["space"], "start": start });
        if families.contains(&entry["family"].to_string()) || try_ask(&mut lab, request).is_err() {
            continue;
        }
        let Some(ship) = identified(&mut lab).filter(|object| object["kind"] == "ship") else { continue };
        families.insert(entry["family"].to_string());
        let before = essence(&mut lab, "csv");
        let cells = ship["token"].as_str().or(ship["rle"].as_str());
        let part = json!({ "object": { "cells": cells, "name": "ship", "keepsEdges": false } });
        let reply = ask(&mut lab, json!({ "type": "pack", "limit": LIMIT, "part": part }));
        let mut other = unpacked(reply["packed"].as_str().unwrap());
        assert_eq!(frame(&mut other).0["running"], true);
        assert_eq!(identified(&mut other).unwrap()["code"], ship["code"], "{}", entry["name"]);
        assert_eq!(essence(&mut lab, "csv"), before);
    }
    assert!(families.len() >= 4, "{families:?}");
}

/// The one object that the live cells are.
fn identified(lab: &mut Lab) -> Option<Value> {
    let request = Envelope::read(r#"{"type": "identify"}"#).unwrap().request.unwrap();
    let Ok(Answer::Identify(job)) = lab.answer(request) else { panic!("the answer is no identification") };
    Some(job.run(Duration::from_secs(20)).unwrap()["object"].take()).filter(Value::is_object)
}
