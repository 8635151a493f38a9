//! Runs programs that cannot be trusted to stop, and leaves nothing of them behind.
//!
//! Their input and output are files. So a program that does not read, or a child that keeps the
//! output open, cannot block this one.

use super::orphans::Orphans;
use crate::echo::{escaped, quoted};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread::sleep;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const MAX_KEPT_BYTES: u64 = 8 << 10;

/// The programs are in process groups of their own, so Ctrl-C reaches only this one.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub struct Processes {
    folder: TempDir,
    orphans: Orphans,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    Flooded,
    LeftChildren,
}

pub struct Ended {
    pub ending: Ending,
    /// The end of what it printed to standard output.
    pub output: String,
    /// Whether that is all of it.
    pub is_output_whole: bool,
    errors: PathBuf,
}

impl Ended {
    /// The first lines that it printed to standard error, where a compiler says what matters.
    pub fn first_errors(&self) -> String {
        let mut bytes = Vec::new();
        _ = File::open(&self.errors)
            .and_then(|file| file.take(MAX_KEPT_BYTES).read_to_end(&mut bytes));
        shown(String::from_utf8_lossy(&bytes).lines().take(40))
    }

    /// The last lines, where a program that has crashed does.
    pub fn last_errors(&self) -> String {
        let (text, _) = end_of(&self.errors).unwrap_or_default();
        let lines = Vec::from_iter(text.trim_end().lines());
        shown(lines[lines.len().saturating_sub(20)..].iter().copied())
    }
}

impl Processes {
    pub fn new() -> Result<Self, String> {
        #[cfg(unix)]
        let hang_up = signal_hook::consts::SIGHUP;
        #[cfg(windows)]
        let hang_up = signal_hook::consts::SIGBREAK;
        for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain([&hang_up]) {
            signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED))
                .map_err(|error| format!("cannot watch for Ctrl-C: {error}"))?;
        }
        let folder = TempDir::with_prefix("dungeon-")
            .map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        Ok(Self { folder, orphans: Orphans::adopt() })
    }

    /// A folder that is removed at the end.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs the commands at the same time, each with its input, until they exit or the deadline.
    pub fn run(
        &self,
        jobs: Vec<(Command, String)>,
        deadline: Instant,
    ) -> Result<Vec<Ended>, String> {
        let mut all = Vec::new();
        for (slot, (command, input)) in jobs.into_iter().enumerate() {
            let name = quoted(&command.get_program().to_string_lossy());
            let started =
                Running::start(command, &input, &self.folder().join(format!("run-{slot}")));
            all.push(started.map_err(|error| format!("cannot run {name}: {error}"))?);
        }
        let ended =
            self.finish(&mut all, deadline).map_err(|error| format!("cannot run it: {error}"));
        drop(all);
        self.orphans.kill();
        if IS_INTERRUPTED.load(Relaxed) { Err("interrupted".into()) } else { ended }
    }

    fn finish(&self, all: &mut [Running], deadline: Instant) -> io::Result<Vec<Ended>> {
        let mut endings = vec![None; all.len()];
        while endings.contains(&None) && Instant::now() < deadline && !IS_INTERRUPTED.load(Relaxed)
        {
            sleep(Duration::from_millis(1));
            for (running, ending) in
                all.iter_mut().zip(&mut endings).filter(|(_, end)| end.is_none())
            {
                *ending = running.ending()?;
            }
        }
        let is_success =
            |ending: &_| matches!(ending, Some(Ending::Exited(status)) if status.success());
        if endings.iter().all(is_success) && self.orphans.linger() {
            endings.fill(Some(Ending::LeftChildren));
        }
        let ended = |(running, ending): (&Running, Option<Ending>)| {
            let (output, is_output_whole) = end_of(&running.output)?;
            let (ending, errors) = (ending.unwrap_or(Ending::OutOfTime), running.errors.clone());
            Ok(Ended { ending, output, is_output_whole, errors })
        };
        all.iter().zip(endings).map(ended).collect()
    }
}

/// A program and its process group, which is killed when this is dropped.
struct Running {
    child: Box<dyn ChildWrapper>,
    output: PathBuf,
    errors: PathBuf,
}

impl Running {
    fn start(mut command: Command, input: &str, stem: &Path) -> io::Result<Self> {
        let [given, output, errors] = ["in", "out", "err"].map(|end| stem.with_extension(end));
        fs::write(&given, input)?;
        command
            .stdin(File::open(given)?)
            .stdout(File::create(&output)?)
            .stderr(File::create(&errors)?);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { child: command.spawn()?, output, errors })
    }

    fn ending(&mut self) -> io::Result<Option<Ending>> {
        // The wrapper would wait for the whole group.
        let status = self.child.inner_mut().try_wait()?;
        if self.output.metadata()?.len() + self.errors.metadata()?.len() > MAX_OUTPUT_BYTES {
            _ = self.child.start_kill();
            return Ok(Some(Ending::Flooded));
        }
        Ok(status.map(Ending::Exited))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only for what has ended already. The program may have left its own group.
        _ = self.child.start_kill();
        _ = self.child.inner_mut().start_kill();
        _ = self.child.inner_mut().wait();
    }
}

/// The last few kilobytes of a file, and whether that is all of it.
fn end_of(path: &Path) -> io::Result<(String, bool)> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    let start =
        file.seek(SeekFrom::Start(path.metadata()?.len().saturating_sub(MAX_KEPT_BYTES)))?;
    file.take(MAX_KEPT_BYTES).read_to_end(&mut bytes)?;
    Ok((encoding_rs::UTF_8.decode(&bytes).0.into(), start == 0))
}

/// A program's lines, made safe for a terminal.
fn shown<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(lines.map(|line| escaped(&line.replace('\t', "    ")))).join("\n")
}
