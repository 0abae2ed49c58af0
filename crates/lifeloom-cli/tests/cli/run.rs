//! `lifeloom run` on good input.

use crate::sandbox::{Sandbox, json, stderr};
use serde_json::json;
use std::fs::{self, File};

#[test]
fn a_glider_moves_and_the_json_says_where() {
    let sandbox = Sandbox::new();
    let mut result = sandbox.run("glider.rle --generations 2^2 --engine reference --output out.csv");
    assert!(result.as_object_mut().unwrap().remove("step_seconds").unwrap().as_f64().unwrap() > 0.0);
    let expected = json!({
        "rule": "B3/S23", "space": "torus:8x8", "engine": "reference", "kernel": null, "adapter": null, "generation": 4,
        "population": 5, "states": 2, "by_state": { "1": 5 }, "background": 0,
        "bounds": { "min": [4, 4], "max": [6, 6] }, "seed": null,
    });
    assert_eq!(result, expected);
    assert_eq!(sandbox.read("out.csv"), "x,y\n5,4\n6,5\n4,6\n5,6\n6,6\n");
}

#[test]
fn generations_add_to_the_files_and_stay_exact() {
    let sandbox = Sandbox::new();
    sandbox.write("old.rle", &format!("#CXRLE Gen=1{:040}\n{}", 0, sandbox.read("glider.rle")));
    let mut command = sandbox.lifeloom("run - --generations 1e1 --json --output old.rle");
    let result = json(&command.stdin(File::open(sandbox.path("old.rle")).unwrap()).output().unwrap(), 0);
    assert_eq!(result["generation"].to_string(), format!("1{:040}", 10));
    assert!(sandbox.read("old.rle").contains(&format!("Gen=1{:040}\n#N Glider\n", 10)));
}

#[test]
fn a_saved_run_goes_on_as_if_unbroken() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "wide.loom",
        "\u{feff}group a = disc(2)\r\ngroup b = (3,-1)*2 (0,4)\r\nbirth a=5-7 b=0-2\r\nsurvive a=4-9\r\n",
    );
    for rule in ["amoeba", "B013/S23", "B0123478/S01234678", "wide.loom"] {
        let start = format!("--rule {rule} --space torus:37x29 --soup full --seed 5");
        sandbox.run(&format!("{start} --generations 7 --output half.rle"));
        sandbox.run("half.rle --generations 4 --output resumed.rle");
        let whole = sandbox.run(&format!("{start} --generations 11 --output whole.rle"));
        assert_ne!(whole["population"], 0, "{rule}");
        assert_eq!(sandbox.read("resumed.rle"), sandbox.read("whole.rle"), "{rule}");
    }
}

#[test]
fn the_chosen_seed_repeats_the_run() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("--rule B36/S23:P40,40 --soup 1/4 --density 0.3 --output a.csv");
    sandbox.run(&format!("--space box:40x40 --soup 20x20 --density 0.3 --seed {} --output b.csv", first["seed"]));
    assert_eq!(sandbox.read("a.csv"), sandbox.read("b.csv"));
}

#[test]
fn stats_have_a_row_for_each_generation() {
    let sandbox = Sandbox::new();
    sandbox.run("--rule B1/S --space box:9x9 --polyomino 1 --generations 2 --stats stats.csv");
    assert_eq!(sandbox.read("stats.csv"), "generation,population,background\n0,1,0\n1,8,0\n2,4,0\n");
}

#[test]
fn pictures_follow_their_flags() {
    let sandbox = Sandbox::new();
    // Frames at 0, 4, 8 and 10, whether or not `--stats` makes the run go a step at a time.
    for stats in ["", "--stats stats.csv"] {
        sandbox.run(&format!("glider.rle -g 10 --scale 3 --frame-step 4 --palette mono -o a.gif -o a.PNG {stats}"));
        let gif = gif::Decoder::new(File::open(sandbox.path("a.gif")).unwrap()).unwrap();
        assert_eq!((gif.width(), &gif.global_palette().unwrap()[..3]), (24, &[255; 3][..]));
        assert_eq!(gif.into_iter().count(), 4);
        assert_eq!(fs::read(sandbox.path("a.PNG")).unwrap()[12..20], *b"IHDR\0\0\0\x18");
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new().lifeloom("run glider.rle").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_generation_reached() {
    let sandbox = Sandbox::new();
    let arguments = "run glider.rle --generations 1e30 --output out.rle --stats stats.csv --json";
    let mut child = sandbox.lifeloom(arguments).spawn().unwrap();
    // Once rows reach the draft of the stats, the run is under way.
    let has_rows = |entry: fs::DirEntry| entry.metadata().is_ok_and(|file| file.len() > 1000);
    while !sandbox.path("").read_dir().unwrap().flatten().any(has_rows) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    sandbox.command("sh", "-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let reached = json(&child.wait_with_output().unwrap(), 1)["generation"].clone();
    sandbox.run(&format!("glider.rle --generations {reached} --output expected.rle"));
    assert_eq!(sandbox.read("out.rle"), sandbox.read("expected.rle"));
    assert!(sandbox.read("stats.csv").ends_with(&format!("\n{reached},5,0\n")));
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    fs::set_permissions(sandbox.path("glider.rle"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("glider.rle", sandbox.path("link.rle")).unwrap();
    sandbox.run("link.rle --generations 1 --output link.rle");
    assert!(sandbox.read("glider.rle").contains("Gen=1"));
    assert_eq!(sandbox.path("glider.rle").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(target_os = "linux")]
fn without_executable_memory_the_interpreter_takes_over_with_one_warning() {
    use std::os::unix::process::CommandExt;
    let (sandbox, arguments) = (Sandbox::new(), "glider.rle --generations 4 --engine dense");
    let usual = sandbox.run(arguments);
    // SAFETY: this only asks a question, which Linux before 6.3 does not know.
    let can_refuse = unsafe { libc::prctl(libc::PR_GET_MDWE, 0_usize, 0_usize, 0_usize, 0_usize) } >= 0;
    if !can_refuse || usual["kernel"] == "portable" {
        return eprintln!("skipped: there is no generated code here, or no way to refuse it");
    }
    let mut command = sandbox.lifeloom(&format!("run --json {arguments}"));
    // SAFETY: the child makes one system call, which allocates nothing and takes no lock.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_MDWE, libc::PR_MDWE_REFUSE_EXEC_GAIN as usize, 0_usize, 0_usize, 0_usize);
            Ok(())
        })
    };
    let output = command.output().unwrap();
    let (refused, said) = (json(&output, 0), stderr(&output));
    assert_eq!(refused["kernel"], "portable");
    assert_eq!((&refused["population"], &refused["bounds"]), (&usual["population"], &usual["bounds"]));
    assert!(said.starts_with("warning: ") && said.contains("refused executable memory"), "{said}");
    assert_eq!(said.lines().count(), 1);
}
