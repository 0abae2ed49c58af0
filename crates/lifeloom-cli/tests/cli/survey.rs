//! `lifeloom survey`, its reports and its stores.

use crate::sandbox::{Sandbox, json, stderr};
use crate::tab::Lab;
use lifeloom::{Soups, Symmetry};
use serde_json::{Value, json};

/// The number of B3/S23 among the Life-like rules: a bit for each of B1 to B8, and then S0 to S8.
const LIFE: u64 = 1 << 2 | 1 << 10 | 1 << 11;

/// The JSON of a survey that must succeed, without its time.
fn survey(sandbox: &Sandbox, arguments: &str) -> Value {
    let mut report = json(&sandbox.lifeloom(&format!("survey --json --top 9999 {arguments}")).output().unwrap(), 0);
    assert!(report["seconds"].take().is_number());
    report
}

#[test]
fn life_leads_its_neighbours_and_their_classes_are_right() {
    let sandbox = Sandbox::new();
    let report = survey(&sandbox, &format!("--seed 1 --soups 12 --first {} --rules 12 -o a.html -o a.csv", LIFE - 4));
    let rules = report["rules"].as_array().unwrap();
    let class = |rule: &str| &rules.iter().find(|it| it["rule"] == rule).unwrap()["class"];
    assert_eq!([&rules[0]["rule"], &rules[0]["ship"]], ["B3/S23", "xq4_153"]);
    assert_eq!(
        [class("B3/S23"), class("B2/S23"), class("B1/S23"), class("B4/S23")],
        ["complex", "exploding", "exploding", "frozen"]
    );
    assert_eq!(rules.last().unwrap()["rank"], 12, "ties count against a rule");
    assert_eq!(survey(&sandbox, "--seed 1 --rules 1")["rules"][0]["class"], "dying");
    assert_eq!(sandbox.read("a.csv").lines().count(), 13);
    assert!(sandbox.read("a.html").contains("?rule=B3%2FS23&amp;space=plane&amp;start=16x16"));
}

#[test]
fn a_resumed_or_merged_survey_equals_a_whole_one() {
    let sandbox = Sandbox::new();
    let flags = "--rule amoeba --seed 2 --soups 4";
    let whole = survey(&sandbox, &format!("{flags} --rules 40 --threads 1"));
    survey(&sandbox, &format!("{flags} --rules 25 --db a.db --threads 3"));
    survey(&sandbox, &format!("{flags} --first 15 --rules 25 --db b.db"));
    assert_eq!(survey(&sandbox, "--db c.db --merge a.db --merge b.db"), whole);
    assert_eq!(survey(&sandbox, "--db a.db --rules 40"), whole);
    assert_eq!(survey(&sandbox, "--db c.db --rules 0"), whole);
}

#[test]
fn mirror_images_are_tried_once() {
    let sandbox = Sandbox::new();
    sandbox.write("sides.loom", "group left = (-1); group right = (1); birth left=1 right=0");
    // Of Wolfram's 128 even rules, 32 are their own mirror images.
    let report = survey(&sandbox, "--rule sides.loom --seed 1 --soups 2");
    assert_eq!([&report["tried"], &report["skipped"]], [80, 48]);
}

#[test]
fn every_kind_of_space_can_be_surveyed() {
    let sandbox = Sandbox::new();
    for space in
        ["hex/plane", "cairo/plane --soup 6x6", "torus:48x48", "sphere:12", "hyperbolic:5,4", "open:3 --soup 5x5x5"]
    {
        let report =
            survey(&sandbox, &format!("--space {space} --search sample --rules 80 --soups 2 --seed 1 -o a.html"));
        assert!(report["classes"].as_object().unwrap().values().filter(|count| **count != 0).count() > 1, "{space}");
    }
}

#[test]
fn a_space_that_crowds_its_soups_gets_a_warning() {
    let warning =
        |space| stderr(&Sandbox::new().lifeloom(&format!("survey --rules 1 --space {space}")).output().unwrap());
    assert!(warning("torus:20x20").contains("little room"));
    assert_eq!(warning("torus:64x64"), "");
}

#[test]
fn the_lab_lists_pictures_and_runs_a_stored_survey_and_leaves_it_as_it_was() {
    let sandbox = Sandbox::new();
    let report = survey(&sandbox, &format!("--seed 1 --soups 12 --first {} --rules 12 --db a.db", LIFE - 4));
    let (path, best) = (sandbox.path("a.db"), &report["rules"][0]);
    let before = std::fs::read(&path).unwrap();
    let lab = Lab::serve(&format!("--port 0 --survey {}", path.display()));
    let mut tab = lab.tab("");
    let standing = tab.ask("standing", json!({}))["standing"].take();
    assert_eq!([&standing["tried"], &standing["complex"]], [&report["tried"], &report["classes"]["complex"]]);
    assert_eq!([&standing["best"][0]["title"], &standing["best"][0]["score"]], [&best["rule"], &best["score"]]);
    let likeness = |number| lab.http(&format!("GET /api/likeness/{number}?world={}", tab.world()), b"");
    assert!(likeness(LIFE).1.starts_with(b"GIF89a"));
    assert_eq!(likeness(0).0, 400);

    let mut start = standing["start"].clone();
    start["number"] = 5.into();
    tab.ask("start", json!({ "rule": best["rule"], "space": standing["space"], "start": start }));
    let soups = Soups::new(&"16x16".parse().unwrap(), &"plane".parse().unwrap(), 0.5, Symmetry::default(), 1).unwrap();
    assert_ne!(soups.soup(5).population(), soups.soup(0).population());
    assert_eq!(tab.refresh()["population"], soups.soup(5).population().to_string());
    assert!(std::fs::read(&path).unwrap() == before);
}

#[test]
fn the_lab_surveys_a_graph_without_reading_its_file_again() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.csv", &String::from_iter((0..40).map(|node| format!("{node},{}\n", (node + 1) % 40))));
    let lab = Lab::serve(&format!("--port 0 --rule B1/S --space graph:{}", sandbox.path("ring.csv").display()));
    std::fs::remove_file(sandbox.path("ring.csv")).unwrap();
    let mut tab = lab.tab("");
    tab.ask("survey", json!({ "plan": { "search": "enumerate", "rules": 100 } }));
    let mut standings = std::iter::repeat_with(|| tab.ask("standing", json!({}))["standing"].take());
    let last = standings.find(|standing| standing["running"] == false).unwrap();
    assert_eq!([&last["tried"], &last["planned"]], [32, 32]);
}

#[test]
fn the_wrong_store_or_search_is_refused() {
    let sandbox = Sandbox::new();
    survey(&sandbox, "--seed 1 --rules 2 --db survey.db");
    json(&sandbox.lifeloom("census --json --soups 1 --db census.db").output().unwrap(), 0);
    for (arguments, cause) in [
        ("survey --db census.db", "holds a census, not a survey"),
        ("census --soups 1 --db survey.db", "holds a survey, not a census"),
        ("survey --db survey.db --seed 2", "seed 1, not 2"),
        ("survey --rule armada --search enumerate", "too many to enumerate"),
        ("survey --db new.db --rules 0", "at least one rule"),
        ("serve --no-open --port 0 --survey census.db", "holds a census, not a survey"),
        ("serve --no-open --port 0 --survey new.db", "no survey in new.db"),
        ("survey --first 131072", "no rule to try"),
        ("survey --space klein:50x50", "a box or a torus"),
        ("survey --soup 500x500", "too large to screen"),
    ] {
        let output = sandbox.lifeloom(arguments).output().unwrap();
        assert!(output.status.code() == Some(2) && stderr(&output).contains(cause), "{arguments}: {}", stderr(&output));
    }
}
