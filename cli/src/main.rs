//! The `dungeon` command: reads grid files, asks the library, and prints what it says.

mod draw;
mod echo;
mod findings;
mod grid;
mod json_report;
mod legend;
mod number;
mod options;
mod read;
mod report;
#[cfg(test)]
mod tests;

use findings::Findings;
use grid::GridFile;
use options::Options;
use read::{Settings, Text};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

const NO_ROUTE: u8 = 1;
const BAD_INPUT: u8 = 2;
const MAX_BYTES: u64 = 1 << 30;

fn main() -> ExitCode {
    match run(&Options::from_command_line()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(NO_ROUTE),
        Err(message) => {
            // If this cannot be written, there is nowhere left to say so.
            _ = writeln!(io::stderr(), "{message}");
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// Returns whether he makes it across every grid.
fn run(options: &Options) -> Result<bool, String> {
    let settings = options.settings()?;
    let path = options.file.as_deref().filter(|path| path.as_os_str() != "-");
    let name = path.map_or("standard input".into(), |path| echo::escaped(&path.to_string_lossy()));
    let file = load(path, &settings).map_err(|why| format!("{name}: {why}"))?;

    let mut out = BufWriter::new(anstream::stdout().lock());
    let (mut makes_it, mut written) = (true, Ok(()));
    for (index, grid) in file.grids().enumerate() {
        let found = Findings::new(grid, options).map_err(|error| {
            format!("cannot solve grid {} of {}: {error}", index + 1, file.shapes.len())
        })?;
        makes_it &= found.makes_it();
        // Once the output is closed, the other grids are still solved, for the exit status.
        written = written.and_then(|()| match (options.json, index) {
            (true, _) => json_report::write(&mut out, &found),
            (false, 0) => report::write(&mut out, &found),
            (false, _) => writeln!(out).and_then(|()| report::write(&mut out, &found)),
        });
    }
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the result: {error}"))
        }
        _ => Ok(makes_it),
    }
}

/// The grids of a file, or of standard input.
fn load(path: Option<&Path>, settings: &Settings) -> Result<GridFile, String> {
    let too_long = Err("the text is over the limit of 1 GiB".into());
    let length = path.and_then(|path| path.metadata().ok()).map_or(0, |about| about.len());
    let source: Box<dyn Read> = match path {
        None => Box::new(io::stdin()),
        Some(_) if length > MAX_BYTES => return too_long,
        Some(path) => Box::new(File::open(path).map_err(|error| format!("cannot open: {error}"))?),
    };
    let mut source = source.take(MAX_BYTES + 1);
    match Text::read(&mut source, length as usize, &settings.legend) {
        _ if source.limit() == 0 => too_long,
        Ok(text) => read::grids(&text, settings),
        Err(error) => Err(format!("cannot read: {error}")),
    }
}
