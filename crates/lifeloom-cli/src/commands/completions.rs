//! `lifeloom completions`: teach a shell the commands and flags.

use crate::console;
use clap::CommandFactory;
use clap_complete::Shell;
use lifeloom::Result;

const EXAMPLES: &str = "Examples:
  source <(lifeloom completions bash)       in ~/.bashrc
  source <(lifeloom completions zsh)        in ~/.zshrc, after compinit
  lifeloom completions fish | source        in config.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // Gathered first, because the generator panics if its reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Command::command(), "lifeloom", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
