//! The `lifeloom` command.

mod commands;
mod console;
mod input;
mod numbers;
mod start;

use clap::Parser;
use lifeloom::ErrorKind;
use std::process::ExitCode;

/// A laboratory for cellular automata: any neighbour groups, compiled to vector code.
#[derive(Parser)]
#[command(name = "lifeloom", version)]
enum Command {
    /// Run a pattern or a soup, and save cells, pictures and figures
    Run(Box<commands::run::Args>),
    /// Explain a rule, or list the catalogue
    Rule(commands::rule::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(args) => commands::run::run(*args),
        Command::Rule(args) => commands::rule::run(args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    console::error(&error);
    ExitCode::from(if error.kind() == ErrorKind::BadInput { 2 } else { 1 })
}
