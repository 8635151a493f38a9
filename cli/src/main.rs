//! The `dungeon` command. Each part uses only those below it:
//!
//! ```text
//! commands              the command line, and what each of the three commands does
//! report                text and JSON
//! checker               runs a solution, and gives the verdict
//! cases                 the grids that a solution is tried on
//! findings  read        what the library says about a grid; grid files
//! grid  number  echo    what they all share
//! ```

mod cases;
mod checker;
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
