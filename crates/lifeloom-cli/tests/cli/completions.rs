//! `lifeloom completions`.

use crate::sandbox::{Sandbox, stderr};

#[test]
fn every_shell_is_told_the_flags_and_bash_completes_one() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = sandbox.lifeloom(&format!("completions {shell}")).output().unwrap().stdout;
        let script = String::from_utf8(script).unwrap();
        assert!(script.contains("soup-number"), "{shell}");
        sandbox.write(&format!("script.{shell}"), &script);
    }
    let press_tab = "source ./script.bash; COMP_WORDS=(lifeloom run --gen); COMP_CWORD=2
        _lifeloom lifeloom --gen run; echo ${COMPREPLY[@]}";
    let output = sandbox.command("bash", "-c").arg(press_tab).output().unwrap();
    assert_eq!(output.stdout, b"--generations\n", "{}", stderr(&output));
}
