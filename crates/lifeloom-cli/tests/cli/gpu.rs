//! `--engine gpu`. With the feature these need an adapter, and a software one will do.

use crate::sandbox::{Sandbox, stderr};
use std::process::Command;

fn assert_refused(mut command: Command, reason: &str) {
    let output = command.output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains(reason), "{reason}: {}", stderr(&output));
}

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_it_says_so() {
    assert_refused(Sandbox::new().lifeloom("run glider.rle --engine gpu"), "--features gpu");
    assert_refused(Sandbox::new().lifeloom("serve --gpu --no-open --port 0"), "--features gpu");
}

#[test]
#[cfg(feature = "gpu")]
fn it_names_its_adapter_and_saves_the_cells_of_dense() {
    let sandbox = Sandbox::new();
    let [gpu, dense] = ["gpu", "dense"].map(|engine| {
        sandbox.run(&format!("--soup full --seed 1 --space torus:200x90 -g 23 --engine {engine} --output {engine}.rle"))
    });
    assert!(gpu["engine"] == "gpu" && gpu["adapter"].is_string() && dense["adapter"].is_null());
    assert_eq!(sandbox.read("gpu.rle"), sandbox.read("dense.rle"));
}

#[test]
#[cfg(feature = "gpu")]
fn what_it_cannot_run_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("--soup 9x9", "unbounded"),
        ("--soup full --space :K40*,30", "twisted"),
        ("--soup full --space triangle/torus:40x30", "several kinds"),
        ("--soup full --space sphere:4", "needs a lattice"),
        ("--soup full --space torus:9000x9000 --memory 10M", "too large for memory: the gpu engine needs"),
    ] {
        assert_refused(Sandbox::new().lifeloom(&format!("run --engine gpu {arguments}")), reason);
    }
}

#[test]
#[cfg(all(feature = "gpu", target_os = "linux"))]
fn with_no_adapter_it_is_refused_and_auto_goes_on() {
    let sandbox = Sandbox::new();
    let without_drivers = |arguments: &str| {
        let mut command = sandbox.lifeloom(arguments);
        command.envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, sandbox.path("none.json"))));
        command
    };
    assert_refused(without_drivers("run glider.rle --engine gpu"), "found no graphics card");
    assert_refused(without_drivers("serve --gpu --no-open --port 0"), "found no graphics card");
    assert!(without_drivers("run --soup full --space torus:1024x1024 -g 2000").status().unwrap().success());
}
