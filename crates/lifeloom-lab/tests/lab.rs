//! The lab under the least host that there can be: one thread, and no server.

#[path = "lab/drawing.rs"]
mod drawing;
#[path = "lab/stamps.rs"]
mod stamps;
#[path = "lab/truth.rs"]
mod truth;

use lifeloom_core::control::Control;
use lifeloom_core::os::Instant;
use lifeloom_lab::{Answer, Envelope, Lab, Painter, Resources, Search, Source};
use serde_json::{Value, json};
use std::time::Duration;

const GLIDER: &[u8] = b"x = 3, y = 3\nbo$2bo$3o!";
/// Only there to turn a hang into a failure.
const TIME_LIMIT: Duration = Duration::from_secs(60);

fn lab_with_glider() -> Lab {
    let resources = Resources { threads: 1, memory: 64 << 20, prefers_gpu: false, fresh_seed: || 7 };
    let source = Source::read(GLIDER, "glider.rle", &Default::default()).unwrap();
    let mut lab = Lab::new(resources, Default::default(), Some(source), None).unwrap();
    lab.attach("here".into());
    lab
}

fn answer(lab: &mut Lab, message: Value) -> Answer {
    lab.answer(Envelope::read(&message.to_string()).unwrap().request.unwrap()).unwrap()
}

fn ask(lab: &mut Lab, message: Value) -> Value {
    let Answer::Reply(reply) = answer(lab, message) else { panic!("the answer is a job") };
    reply
}

fn start_search(lab: &mut Lab, message: Value) -> Search {
    let Answer::Search(search) = answer(lab, message) else { panic!("the answer is no search") };
    *search
}

/// The header of a frame, and its patches.
fn split(frame: &[u8]) -> (Value, &[u8]) {
    let (length, rest) = frame.split_first_chunk().unwrap();
    let (header, patches) = rest.split_at(u32::from_le_bytes(*length) as usize);
    (serde_json::from_slice(header).unwrap(), patches)
}

fn status(lab: &mut Lab) -> Value {
    split(&Painter::default().paint(lab.snapshot())).0["status"].take()
}

fn saved(lab: &mut Lab, format: &str) -> Vec<u8> {
    lab.export().file(format).unwrap().bytes
}

#[test]
fn a_reply_names_its_request_even_when_it_is_a_failure() {
    let Envelope { request, reply_to } = Envelope::read(r#"{"type": "dance", "id": 3}"#).unwrap();
    let reply: Value = serde_json::from_str(&reply_to.message(request.map(|_| json!({})))).unwrap();
    assert_eq!(reply["id"], 3);
    assert!(reply["error"]["message"].as_str().unwrap().contains("unknown variant"));
    assert!(Envelope::read(r#"{"type": "ack"}"#).is_none());
}

#[test]
fn a_snapshot_is_painted_as_it_was_taken_and_only_changes_are_sent() {
    let mut lab = lab_with_glider();
    let corner = status(&mut lab)["bounds"]["min"].take();
    ask(&mut lab, json!({ "type": "view", "x": corner[0], "y": corner[1], "columns": 8, "rows": 8, "shrink": 0 }));
    let snapshots = [lab.snapshot(), lab.snapshot()];
    ask(&mut lab, json!({ "type": "step" }));

    let mut painter = Painter::default();
    let [first, second] = snapshots.map(|snapshot| painter.paint(snapshot));
    let (header, patches) = split(&first);
    assert_eq!((&header["fresh"], &header["status"]["generation"]), (&json!(true), &json!("0")));
    assert_eq!(patches, [0, 0, 0, 0, 8, 3, 1, 0b010, 0b100, 0b111]);
    assert!(split(&second).1.is_empty());
}

#[test]
fn stepping_goes_on_while_a_frame_is_unacknowledged_but_not_without_a_page() {
    let mut lab = lab_with_glider();
    ask(&mut lab, json!({ "type": "speed", "speed": "max" }));
    ask(&mut lab, json!({ "type": "run", "running": true }));
    lab.snapshot();
    let deadline = Instant::now() + 4 * lifeloom_lab::FRAME_INTERVAL;
    while Instant::now() < deadline {
        lab.work(&Control::new());
        assert!(!lab.is_frame_due());
    }
    lab.acknowledge();
    assert!(lab.is_frame_due());
    let generation = status(&mut lab)["generation"].take();
    assert_ne!(generation, "0");

    lab.detach();
    lab.work(&Control::new());
    assert_eq!((lab.next_due(), &status(&mut lab)["generation"]), (None, &generation));
}

#[test]
fn work_ends_at_its_deadline() {
    let mut lab = lab_with_glider();
    let soup = json!({ "shape": "full", "density": 0.5, "seed": "1" });
    ask(&mut lab, json!({ "type": "start", "rule": "B34/S34", "space": "torus:256x256", "start": soup }));
    ask(&mut lab, json!({ "type": "goto", "generation": "2^60" }));
    lab.work(&Control::new().until(Instant::now() + Duration::from_millis(5)));
    assert_eq!(status(&mut lab)["running"], true);
    assert!(lab.next_due().is_some_and(|due| due <= Instant::now()));
}

#[test]
fn jobs_keep_their_cells_when_the_world_moves_on() {
    let mut lab = lab_with_glider();
    let Answer::Identify(identification) = answer(&mut lab, json!({ "type": "identify", "box": null })) else {
        panic!("the answer is no identification")
    };
    let export = lab.export();
    ask(&mut lab, json!({ "type": "start", "start": { "shape": "empty", "density": 0.5, "seed": "1" } }));
    assert_eq!(identification.run(TIME_LIMIT).unwrap()["object"]["code"], "xq4_153");
    assert!(String::from_utf8(export.file("rle").unwrap().bytes).unwrap().contains("bo$2bo$3o!"));
}

#[test]
fn a_census_goes_on_from_slice_to_slice_until_it_is_stopped() {
    let mut lab = lab_with_glider();
    let mut census = start_search(&mut lab, json!({ "type": "census", "side": 8 }));
    let mut soups = 0;
    for _ in 0..2 {
        assert!(census.work(Some(Instant::now()), |progress| lab.record(progress)));
        let tally = ask(&mut lab, json!({ "type": "tally" }))["tally"].take();
        assert!(tally["running"] == true && tally["soups"].as_u64() > Some(soups));
        soups = tally["soups"].as_u64().unwrap();
    }
    ask(&mut lab, json!({ "type": "census", "side": null }));
    assert!(!census.work(None, |progress| lab.record(progress)));
    let tally = ask(&mut lab, json!({ "type": "tally" }))["tally"].take();
    assert_eq!([&tally["running"], &tally["soups"], &tally["seed"]], [&json!(false), &json!(soups), &json!("7")]);
}

#[test]
fn a_replaced_search_is_cancelled_and_no_longer_heard() {
    let mut lab = lab_with_glider();
    let survey = |rules: u64| json!({ "type": "survey", "plan": { "search": "sample", "rules": rules } });
    let mut old = start_search(&mut lab, survey(1000));
    let mut new = start_search(&mut lab, survey(3));
    assert!(!old.work(None, |progress| lab.record(progress)));
    assert_eq!(ask(&mut lab, json!({ "type": "standing" }))["standing"]["running"], true);
    assert!(!new.work(None, |progress| lab.record(progress)));
    let standing = ask(&mut lab, json!({ "type": "standing" }))["standing"].take();
    assert_eq!((&standing["running"], &standing["tried"]), (&json!(false), &json!(3)));
}

/// States 1, 2 and 3 in a row from (0, 0), under Star Wars.
fn lab_with_states() -> Lab {
    let mut lab = lab_with_glider();
    let empty = json!({ "shape": "empty", "density": 0.5, "seed": "1" });
    ask(&mut lab, json!({ "type": "start", "rule": "345/2/4", "start": empty }));
    for state in 1..=3 {
        let points = [[state - 1, 0]];
        ask(&mut lab, json!({ "type": "stroke", "points": points, "alive": true, "state": state, "continues": false }));
    }
    lab
}

fn counts(lab: &mut Lab) -> Value {
    ask(lab, json!({ "type": "counts" }))["counts"].take()
}

#[test]
fn patches_hold_states_and_a_rule_with_other_colours_starts_afresh() {
    let (mut lab, mut painter) = (lab_with_states(), Painter::default());
    ask(&mut lab, json!({ "type": "view", "x": 0, "y": 0, "columns": 4, "rows": 2, "shrink": 0 }));
    assert_eq!(split(&painter.paint(lab.snapshot())).1, [0, 0, 0, 0, 4, 1, 2, 255, 255, 255, 0, 1, 2, 3, 0]);
    ask(&mut lab, json!({ "type": "rule", "text": "B3/S23" }));
    let frame = painter.paint(lab.snapshot());
    let (header, patches) = split(&frame);
    assert_eq!((&header["fresh"], &header["status"]["legend"]), (&json!(true), &json!([])));
    assert_eq!(patches, [0, 0, 0, 0, 4, 1, 1, 0b1]);
}

#[test]
fn states_that_a_new_rule_lacks_are_cleared_with_a_warning_until_undone() {
    let mut lab = lab_with_states();
    let all = counts(&mut lab);
    assert_eq!(all, json!([[1, "1"], [2, "1"], [3, "1"]]));
    let reply = ask(&mut lab, json!({ "type": "rule", "text": "/2/3" }));
    assert!(reply["warnings"][0].as_str().unwrap().contains("no state past 2, so 1 cell is cleared"));
    assert_eq!(counts(&mut lab), json!([[1, "1"], [2, "1"]]));
    ask(&mut lab, json!({ "type": "undo" }));
    assert_eq!(counts(&mut lab), all);

    // The first cells still have state 3 when the rule changes later on.
    for request in [json!({ "type": "step" }), json!({ "type": "rule", "text": "/2/3" })] {
        ask(&mut lab, request);
    }
    assert_eq!(ask(&mut lab, json!({ "type": "reset" }))["warnings"].as_array().unwrap().len(), 1);
    for request in ["undo", "undo", "back"] {
        ask(&mut lab, json!({ "type": request }));
    }
    assert_eq!(counts(&mut lab), all);
}

#[test]
fn a_state_past_the_rules_last_is_refused() {
    let mut lab = lab_with_states();
    let soup = json!({ "shape": "8x8", "density": [0.1, 0.1, 0.1, 0.1], "seed": "1" });
    for message in [
        json!({ "type": "stroke", "points": [[9, 9]], "alive": true, "state": 4, "continues": false }),
        json!({ "type": "paste", "text": "x = 1, y = 1\nD!", "centre": [9, 9] }),
        json!({ "type": "start", "start": soup }),
    ] {
        let refusal = lab.answer(Envelope::read(&message.to_string()).unwrap().request.unwrap()).err().unwrap();
        assert!(refusal.to_string().contains("state"), "{refusal}");
        assert_eq!(status(&mut lab)["population"], "3");
    }
}

#[test]
fn a_remembered_table_serves_patterns_but_hides_no_built_in_name_from_a_link() {
    let mut lab = lab_with_glider();
    let table = "@RULE Frogs\n@TABLE\nn_states:5\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    for (name, text) in [("Frogs.rule", table), ("life.loom", "B3/S23"), ("pond.rle", "x = 1, y = 1, rule = Frogs\nD!")]
    {
        lab.open(Source::read(text.as_bytes(), name, &lab.csv_setting()).unwrap()).unwrap();
    }
    assert_eq!((counts(&mut lab), &status(&mut lab)["rule"]["form"]), (json!([[4, "1"]]), &json!("table")));
    ask(&mut lab, json!({ "type": "start", "rule": "Frogs" }));
    assert_eq!(status(&mut lab)["rule"]["golly"], "12/34/3");
}
