//! Little disk, little memory, and text that would pass for commands.

use crate::sandbox::{Sandbox, json, stderr};
use std::process::Output;

/// Runs `lifeloom` under a `ulimit`.
#[cfg(unix)]
fn limited(sandbox: &Sandbox, limit: &str, arguments: &str) -> Output {
    let script = format!("ulimit {limit}; exec \"$0\" {arguments}");
    sandbox.command("sh", "-c").arg(script).arg(env!("CARGO_BIN_EXE_lifeloom")).output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_file_that_does_not_fit_leaves_the_old_one() {
    let sandbox = Sandbox::new();
    let old = sandbox.read("glider.rle");
    let output = limited(&sandbox, "-f 8", "run --soup 400x400 -o glider.rle");
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("cannot write glider.rle") && !stderr(&output).contains(".lifeloom-"));
    assert_eq!((sandbox.read("glider.rle"), sandbox.file_count()), (old, 1));
}

#[cfg(unix)]
#[test]
fn a_store_that_cannot_grow_keeps_what_it_has() {
    let sandbox = Sandbox::new();
    let objects = |soups: u32| {
        let arguments = format!("census --json --db c.db --soups {soups}");
        json(&sandbox.lifeloom(&arguments).output().unwrap(), 0)["objects"].clone()
    };
    let before = objects(5);
    let output = limited(&sandbox, "-f 2", "census --db c.db --soups 10");
    assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
    assert!(!before.is_null() && objects(0) == before);
}

#[cfg(target_os = "linux")]
#[test]
fn what_passes_a_memory_cap_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.rle", &format!("x = 0, y = 0\n{}!", "10000000o$".repeat(400)));
    for arguments in ["run --soup 100000x100000", "run wide.rle"] {
        let output = limited(&sandbox, "-v 262144", arguments);
        assert_eq!(output.status.code(), Some(2), "{}", stderr(&output));
        assert!(stderr(&output).contains("memory"), "{}", stderr(&output));
    }
}

#[test]
fn control_codes_in_files_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("space.rle", "#C lifeloom-space: a\u{1b}[2J\u{9b}\nx = 1, y = 1\no!");
    sandbox.write("name.loom", "name a\u{9b}2J\u{202e}\nbirth touching=3");
    sandbox.write("\u{1b}[2J.csv", "0,1");
    for arguments in ["run space.rle", "rule name.loom", "run --soup full --space graph:\u{1b}[2J.csv"] {
        let Output { stdout, stderr, .. } = sandbox.lifeloom(arguments).output().unwrap();
        let shown = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(shown.contains("2J") && !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}
