//! Text that would pass for markup, a formula or a terminal's command stays text.

// Other systems do not allow such names for files.
#![cfg(unix)]

use crate::sandbox::{Sandbox, stderr};
use std::process::Output;

const MARKUP: &str = "=cmd|<script>&\"'";
const CODES: &str = "\u{1b}[2J\u{9b}\u{202e}";

fn assert_no_codes(text: &str, place: &str) {
    assert!(!text.contains("\u{1b}[2J") && !text.contains(['\u{9b}', '\u{202e}']), "{place}: {text:?}");
}

#[test]
fn control_codes_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("space.rle", &format!("#C lifeloom-space: a{CODES}\nx = 1, y = 1\no!"));
    sandbox.write("name.loom", &format!("name a{CODES}\nbirth touching=3"));
    sandbox.write("comment.loom", &format!("birth touching=x # {CODES}"));
    sandbox.write("loop.csv", &format!("a{CODES},a{CODES}"));
    sandbox.write(&format!("{CODES}.csv"), "0,1");
    for arguments in [
        "run space.rle",
        "rule name.loom",
        "rule comment.loom",
        "run --soup full --space graph:loop.csv",
        "run --soup full --space graph:@.csv",
        "census --soups 1 --space graph:@.csv",
        "survey --rules 1 --space graph:@.csv",
        "identify @.rle",
        "run glider.rle -o @/a.rle",
        "run glider.rle @.rle",
        "run glider.rle --engine @",
        "@",
    ] {
        // With colours, as on a terminal, nothing is stripped on the way out.
        let mut command = sandbox.lifeloom(&arguments.replace('@', CODES));
        let Output { stdout, stderr, .. } = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let shown = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(shown.contains("2J"), "{arguments}: {shown}");
        assert_no_codes(&shown, arguments);
    }
}

#[test]
fn names_stay_text_in_every_report() {
    let sandbox = Sandbox::new();
    let graph = format!("{MARKUP}{CODES}.csv");
    let edge = |cell: u32, step| format!("<script>{cell},<script>{}\n", (cell + step) % 40);
    sandbox.write(&graph, &String::from_iter((0..40).flat_map(|cell| [edge(cell, 1), edge(cell, 3)])));
    sandbox.write("odd.loom", &format!("name {MARKUP}\nbirth touching=2\nsurvive touching=2-3 # <script>"));
    sandbox.write("odd.rle", &format!("#N {MARKUP}\n#C {MARKUP}{CODES}\nx = 3, y = 3\nbo$2bo$3o!"));
    let reports = "-o report.html -o results.csv";
    for arguments in [
        format!("census --rule odd.loom --space graph:{graph} --soup disc:2 --soups 8 {reports}"),
        format!("survey --rule odd.loom --space graph:{graph} --soup disc:2 --rules 30 --soups 2 {reports}"),
        format!("study births --space graph:{graph} --soup disc:2 --soups 2 --out ."),
        format!("study spaces --space graph:{graph} --soup disc:2 --soups 2 --quick --out ."),
        "study edges --rule odd.loom --pattern odd.rle --space box --size 30 --samples 2 --out .".into(),
    ] {
        let output = sandbox.lifeloom(&format!("{arguments} --seed 1")).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", stderr(&output));
        let (page, table) = (sandbox.read("report.html"), sandbox.read("results.csv"));
        assert!(page.contains("&lt;script&gt;&amp;&quot;") && !page.contains("<script"), "{arguments}");
        assert!(![",=", ",\"=", "\n=", "\n\"="].iter().any(|formula| table.contains(formula)), "{table}");
        [page, table, String::from_utf8(output.stdout).unwrap()].iter().for_each(|it| assert_no_codes(it, &arguments));
    }
}
