//! `dungeon FILE...`: reads grid files, asks the library, and prints what it says.

mod options;

pub use options::Options;

use super::{BAD_INPUT, FAILED, written};
use crate::findings::{Findings, given_route};
use crate::grid::GridFile;
use crate::read::{self, Settings, Text};
use crate::{echo, report};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

const MAX_BYTES: u64 = 1 << 30;

pub fn run(options: &Options) -> u8 {
    let out = BufWriter::new(anstream::stdout().lock());
    let mut run = Run { options, out, written: Ok(()), has_report: false, status: 0 };
    match options.settings() {
        Err(message) => run.complain(&message),
        Ok(settings) if options.files.is_empty() => run.solve(None, &settings),
        Ok(settings) => {
            for path in &options.files {
                run.solve(Some(path.as_path()).filter(|path| path.as_os_str() != "-"), &settings);
            }
        }
    }
    run.finish()
}

struct Run<'a, W> {
    options: &'a Options,
    out: W,
    /// Once the output fails, the other grids are still solved, for the exit status.
    written: io::Result<()>,
    has_report: bool,
    /// The worst so far.
    status: u8,
}

impl<W: Write> Run<'_, W> {
    /// Reports on each grid of a file, or of standard input.
    fn solve(&mut self, path: Option<&Path>, settings: &Settings) {
        let given_name = path.map(Path::to_string_lossy);
        let name = given_name.as_deref().map_or("standard input".into(), echo::escaped);
        let file = match load(path, settings) {
            Ok(file) => file,
            Err(why) => return self.complain(&format!("{name}: {why}")),
        };
        for (index, grid) in file.grids().enumerate() {
            let why = match (
                Findings::new(given_name.as_deref(), grid, &self.options.request()),
                &self.options.route,
            ) {
                (Ok(found), _) => {
                    self.report(&found);
                    continue;
                }
                (Err(dungeon::Error::Moves), Some(moves)) => given_route::fault_of(moves, &grid),
                (Err(error), _) => error.to_string(),
            };
            let (number, count) = (index + 1, file.shapes.len());
            self.complain(&format!("{name}: cannot solve grid {number} of {count}: {why}"));
        }
    }

    fn report(&mut self, found: &Findings) {
        self.status = self.status.max(if found.makes_it() { 0 } else { FAILED });
        let gap = if std::mem::replace(&mut self.has_report, true) { "\n" } else { "" };
        match self.options.json {
            true => self.write(|out| report::json::write(out, found)),
            false => self
                .write(|out| write!(out, "{gap}").and_then(|()| report::text::write(out, found))),
        }
    }

    fn complain(&mut self, message: &str) {
        self.status = BAD_INPUT;
        // On a terminal, the message must not overtake the reports before it.
        self.write(W::flush);
        // If this cannot be written, there is nowhere left to say so.
        _ = writeln!(io::stderr(), "{message}");
    }

    fn write(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = write(&mut self.out);
        }
    }

    fn finish(mut self) -> u8 {
        self.write(W::flush);
        if let Err(message) = written(std::mem::replace(&mut self.written, Ok(()))) {
            self.complain(&message);
        }
        self.status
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
