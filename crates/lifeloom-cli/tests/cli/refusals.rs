//! Bad input: status 2, a message that names the cause, and no file touched.

use crate::sandbox::{Sandbox, stderr};

#[test]
fn bad_input_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.rle", "precious");
    sandbox.write("far.csv", "x,y\n1,1\n8,1\n");
    sandbox.write("typo.loom", "group near = moore(1)\nbirth naer=3\n");
    std::fs::create_dir(sandbox.path("folder.png")).unwrap();
    let files = sandbox.file_count();
    for (arguments, cause) in [
        ("", "--soup"),
        ("glider.rle --soup full", "cannot be used with"),
        ("absent.rle", "cannot read absent.rle"),
        ("kept.rle", "kept.rle: this is not a pattern"),
        ("far.csv --space box:8x8", "line 3: the cell `8,1` is outside box:8x8"),
        ("far.csv --space box:9x9x9", "needs x,y,z"),
        ("glider.rle --space torus:2x2", "outside torus:2x2"),
        ("glider.rle --rule armadda", "armada"),
        ("glider.rle --rule typo.loom", "birth naer=3"),
        ("glider.rle --rule absent.loom", "cannot read absent.loom"),
        ("glider.rle --rule typo", "did you mean the file `typo.loom`"),
        ("glider.rle --rule far.csv", "ends in .loom"),
        ("typo.loom", "give it to --rule"),
        ("glider.rle --output out.jpg", "must end in"),
        ("glider.rle --output out.png.gz", "must end in"),
        ("glider.rle --output absent/out.rle", "the folder absent does not exist"),
        ("glider.rle --output folder.png", "it is a folder"),
        ("glider.rle --output ./kept.rle", "twice"),
        ("glider.rle --output out.png --scale 100000", "pixels"),
        ("glider.rle --frame-step 0", "at least 1"),
        ("glider.rle --threads 0", "--threads"),
        ("glider.rle --kernel mmx", "mmx"),
        ("--soup full --space torus:8x8 --density 1.5", "density"),
        ("--soup full --space torus:100000000x100000000", "memory"),
        ("--soup full --space torus:8192x8192 --memory 1M", "memory"),
    ] {
        // The run would never end, so a refusal that came after it would hang the test.
        let command = format!("run --generations 1e30 --output kept.rle --stats stats.csv {arguments}");
        let output = sandbox.lifeloom(&command).output().unwrap();
        let message = stderr(&output).to_lowercase();
        assert!(output.status.code() == Some(2) && message.contains(cause), "{arguments}: {message}");
        assert!(output.stdout.is_empty());
        assert_eq!((sandbox.read("kept.rle").as_str(), sandbox.file_count()), ("precious", files));
    }
}

#[test]
fn a_pattern_too_large_to_list_keeps_its_other_outputs() {
    let sandbox = Sandbox::new();
    let nodes: String = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    sandbox.write("blocks.mc", &format!("[M2]\n**$**$\n{nodes}"));
    let output = sandbox.lifeloom("run blocks.mc -o all.rle -o all.mc.gz").output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("write a .mc file"), "{}", stderr(&output));
    assert!(!sandbox.path("all.rle").exists());
    assert_eq!(sandbox.run("all.mc.gz")["population"].to_string(), (1u128 << 76).to_string());
}
