//! The `dungeon` command. Each part uses only those below it:
//!
//! ```text
//! commands             the command line, and what each of the three commands does
//! report               text and JSON
//! findings  read       what the library says about a grid; grid files
//! grid  number  echo   what they all share
//! ```

mod commands;
mod echo;
mod findings;
mod grid;
mod number;
mod read;
mod report;

fn main() -> std::process::ExitCode {
    commands::run().into()
}
