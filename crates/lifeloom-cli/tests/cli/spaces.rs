//! Commands on spaces other than the square grid.

use crate::sandbox::{Sandbox, json, stderr};
use std::fs;

fn png_size(sandbox: &Sandbox, name: &str) -> [u32; 2] {
    let file = fs::read(sandbox.path(name)).unwrap();
    [16, 20].map(|at| u32::from_be_bytes(file[at..at + 4].try_into().unwrap()))
}

#[test]
fn a_line_is_pictured_with_a_row_for_each_frame_step() {
    let sandbox = Sandbox::new();
    for (step, rows) in [("", 11), ("--frame-step 4", 4)] {
        sandbox.run(&format!("--rule B1/S --space torus:30 --polyomino 1 -g 10 --scale 2 -o a.png -o a.gif {step}"));
        assert_eq!(png_size(&sandbox, "a.png"), [60, 2 * rows]);
    }
}

#[test]
fn a_census_of_a_tiling_shows_its_objects_and_replays_there() {
    let sandbox = Sandbox::new();
    let arguments = "census --rule B2/S35 --space hex/plane --soup 5x5 --soups 20 --seed 1 --json -o a.html";
    let report = json(&sandbox.lifeloom(arguments).output().unwrap(), 0);
    let (page, entries) = (sandbox.read("a.html"), report["objects"].as_array().unwrap().len());
    assert!(entries > 0 && page.matches("data:image/gif").count() >= entries);
    assert!(page.contains("--space hex/plane"));
}

#[test]
fn a_rule_is_explained_on_the_space_that_is_named() {
    let sandbox = Sandbox::new();
    for (arguments, space, symmetries) in [
        ("bays:4555", "open:3", 48),
        ("life --space open:4", "open:4", 384),
        ("life --space hex/plane", "hex/plane", 12),
        ("life --space cairo/plane", "cairo/plane", 8),
    ] {
        let facts = json(&sandbox.lifeloom(&format!("rule --json {arguments}")).output().unwrap(), 0);
        assert_eq!((facts["space"].as_str(), facts["symmetry"].as_array().unwrap().len()), (Some(space), symmetries));
    }
    for space in ["open:1", "sphere:2", "triangle/plane"] {
        let output = sandbox.lifeloom(&format!("rule wire --space {space}")).output().unwrap();
        assert!(output.status.code() == Some(2) && stderr(&output).contains("`touching` and `edges`"), "{space}");
    }
}

#[test]
fn a_hyperbolic_gif_keeps_its_ship_in_view() {
    let sandbox = Sandbox::new();
    sandbox.write("ship.csv", "x\n0\n2\n3\n5\n6\n11\n17\n18\n25\n51\n");
    sandbox.write("none.csv", "x\n");
    let frames_of = |pattern: &str| {
        sandbox.run(&format!("{pattern} --space hyperbolic:7,3 --rule B2/S34 -g 40 --frame-step 40 -o a.gif"));
        let mut gif = gif::Decoder::new(fs::File::open(sandbox.path("a.gif")).unwrap()).unwrap();
        let frames = std::iter::from_fn(|| Some(gif.read_next_frame().unwrap()?.buffer.to_vec()));
        Vec::from_iter(frames)
    };
    let brightest_dead = *frames_of("none.csv")[0].iter().max().unwrap();
    let lit = frames_of("ship.csv")[1].iter().filter(|&&shade| shade > brightest_dead).count();
    assert!(lit > 10_000, "{lit}");
}
