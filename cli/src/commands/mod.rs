//! The command line.

pub mod solve;

use crate::echo::escaped;
use clap::Parser;

/// The exit status where he cannot make it.
const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Finds the least health that crosses a grid, and the route.
#[derive(Parser)]
#[command(name = "dungeon", version, args_override_self = true, allow_negative_numbers = true)]
#[command(
    after_help = "Exits 0 when solved, 1 where he cannot make it, and 2 on bad input. For several files, it is the highest of these."
)]
pub struct CommandLine {
    #[command(flatten)]
    pub solve: solve::Options,
}

/// Returns the exit status. Exits at once where the command line is wrong, or asks for help.
pub fn run() -> u8 {
    let line = CommandLine::try_parse().unwrap_or_else(|error| {
        // The message repeats the argument at fault, so it is made again from escaped ones.
        let arguments = std::env::args_os().map(|each| escaped(&each.to_string_lossy()));
        CommandLine::try_parse_from(arguments).err().unwrap_or(error).exit()
    });
    solve::run(&line.solve)
}
