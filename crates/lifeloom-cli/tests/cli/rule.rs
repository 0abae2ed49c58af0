//! `lifeloom rule`.

use crate::sandbox::{Sandbox, json, stderr};
use serde_json::{Value, json};

fn facts(sandbox: &Sandbox, arguments: &str) -> Value {
    json(&sandbox.lifeloom(&format!("rule --json {arguments}")).output().unwrap(), 0)
}

fn words(arguments: &str) -> String {
    let output = Sandbox::new().lifeloom(&format!("rule {arguments}")).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_form_of_life_has_the_same_facts() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.loom", "group near = moore(1)\nbirth near=3\nsurvive near=2-3\n");
    for form in ["life", "--rule Conway", "B3/S23", "23/3", "mine.loom"] {
        let facts = facts(&sandbox, form);
        assert_eq!(facts["golly"], "B3/S23", "{form}");
        assert_eq!(facts["symmetry"].as_array().unwrap().len(), 8, "{form}");
        assert_eq!(facts["symmetry"][0], json!([[1, 0], [0, 1]]), "{form}");
        // Joining nine cells takes eight two-input gates at least.
        assert!((8..=30).contains(&facts["gates"].as_u64().unwrap()), "{form}: {facts}");
    }
}

#[test]
fn the_space_sets_the_dimension() {
    let sandbox = Sandbox::new();
    let (flat, solid) = (facts(&sandbox, "B3/S23:T8,6"), facts(&sandbox, "B3/S23:T8,6 --space torus:8x8x8"));
    assert_eq!(flat["space"], "torus:8x6");
    assert_eq!(solid["symmetry"].as_array().unwrap().len(), 48);
    assert!(solid["golly"].is_null());
    assert!(solid["gates"].as_u64().unwrap() > flat["gates"].as_u64().unwrap());
    assert!(words("life --space torus:8").contains("none: the space is not a plane"));
}

#[test]
fn the_catalogue_is_listed_and_explained() {
    let (listing, catalogue) = (words(""), facts(&Sandbox::new(), ""));
    let rules = catalogue["rules"].as_array().unwrap();
    assert_eq!(rules.len(), 28);
    for (rule, line) in rules.iter().zip(listing.lines()) {
        assert_eq!(line.split(' ').next(), rule["name"].as_str());
    }
    let armada = words("armada");
    for part in ["ArmadaLife", "o @ o", "left-right mirror", "\ngates "] {
        assert!(armada.contains(part), "{part}: {armada}");
    }
}
