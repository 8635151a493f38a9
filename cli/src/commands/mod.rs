//! The command line.

mod check;
mod limits;
pub mod solve;
mod tests;

use crate::echo::escaped;
use clap::{Parser, Subcommand};
use std::io::{self, Write};

/// The exit status where he cannot make it, or a solution fails.
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Finds the least health that crosses a grid, and the route.
#[derive(Parser)]
#[command(name = "dungeon", version, args_override_self = true, allow_negative_numbers = true)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(
    after_help = "Exits 0 when solved, 1 where he cannot make it, and 2 on bad input. For several files, it is the highest of these."
)]
pub struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Options,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Options),
    Tests(tests::Options),
}

/// Returns the exit status. Exits at once where the command line is wrong, or asks for help.
pub fn run() -> u8 {
    let line = CommandLine::try_parse().unwrap_or_else(|error| {
        // The message repeats the argument at fault, so it is made again from escaped ones.
        let arguments = std::env::args_os().map(|each| escaped(&each.to_string_lossy()));
        CommandLine::try_parse_from(arguments).err().unwrap_or(error).exit()
    });
    let outcome = match &line.command {
        None => Ok(solve::run(&line.solve)),
        Some(Command::Check(options)) => check::run(options),
        Some(Command::Tests(options)) => tests::run(options),
    };
    outcome.unwrap_or_else(|message| {
        // If this cannot be written, there is nowhere left to say so.
        _ = writeln!(io::stderr(), "{message}");
        BAD_INPUT
    })
}

/// A reader that has closed its pipe wants no more, so that is no error.
fn written(outcome: io::Result<()>) -> Result<(), String> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the result: {error}"))
        }
        _ => Ok(()),
    }
}
