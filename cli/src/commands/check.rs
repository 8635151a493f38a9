//! `dungeon check`: tries a solution, and prints the verdict.

use super::limits::LimitOptions;
use super::{FAILED, written};
use crate::checker::{self, Solution};
use crate::report::verdict;
use clap::{ArgGroup, Args};
use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

/// Looks for a grid that a solution gets wrong
#[derive(Args)]
#[command(group(ArgGroup::new("solution").required(true)))]
#[command(
    override_usage = "dungeon check [OPTIONS] FILE\n       dungeon check [OPTIONS] -- COMMAND...",
    after_help = "Exits 0 if it is right on every grid, 1 if it is not, and 2 if it cannot be tried. The solution runs with your rights: this is no sandbox."
)]
pub struct Options {
    /// Python, Java, C++ or JavaScript that defines calculateMinimumHP
    #[arg(group = "solution")]
    file: Option<PathBuf>,
    /// A program that reads "rows cols" and then the rows, and prints the answer
    #[arg(last = true, group = "solution")]
    command: Vec<OsString>,
    #[command(flatten)]
    limits: LimitOptions,
    /// The time for one grid, beyond the time that the program takes to start
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    time_limit: Duration,
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<u8, String> {
    let limits = options.limits.limits()?;
    let solution = match &options.file {
        Some(path) => Solution::File(path),
        None => Solution::Command(&options.command),
    };
    let checked = checker::check(solution, &limits, options.time_limit, &show_progress);
    show_progress("");
    let checked = checked?;

    let mut out = BufWriter::new(anstream::stdout().lock());
    let write = if options.json { verdict::write_json } else { verdict::write_text };
    written(write(&mut out, &checked).and_then(|()| out.flush()))?;
    Ok(if checked.failure.is_some() { FAILED } else { 0 })
}

/// Replaces the last such line.
fn show_progress(line: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r{line:40}\r");
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it needs a number of seconds from 0.01 to 3600")
}
