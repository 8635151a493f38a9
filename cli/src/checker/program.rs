//! A solution that is ready to run, and what it does with a grid.

use super::processes::{Ended, Ending, MAX_OUTPUT_BYTES, Processes};
use crate::cases::Level;
use crate::echo::quoted;
use crate::number;
use std::ffi::OsString;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// A driver gives this in place of an answer if it cannot load the solution, and says why on
/// standard error.
const CANNOT_LOAD: &str = "!cannot load";

pub struct Program<'a> {
    pub processes: &'a Processes,
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// A driver's last argument is the file for its answer, which leaves the solution free to
    /// print. Any other program prints its answer.
    pub is_driver: bool,
}

/// One run on one grid.
pub struct Attempt {
    /// `None` if it was right.
    pub fault: Option<Fault>,
    pub error_output: String,
}

#[derive(Clone)]
pub enum Fault {
    /// With the answer that it gave.
    Wrong(String),
    Failed(ExitStatus),
    NoAnswer,
    Flooded,
    LeftChildren,
    TooSlow(Duration),
    TooSlowInAll(Duration),
}

impl<'a> Program<'a> {
    pub fn of_command(words: &[OsString], processes: &'a Processes) -> Result<Self, String> {
        let (name, arguments) = words.split_first().ok_or("no command follows --")?;
        let path = which::which(name).map_err(|_| {
            let hint =
                if Path::new(name).is_file() { "; for a program here, write ./NAME" } else { "" };
            format!("cannot run {}: no such program{hint}", quoted(&name.to_string_lossy()))
        })?;
        Ok(Self { processes, path, arguments: arguments.into(), is_driver: false })
    }

    /// Runs it on each level at the same time. `if_late` is the fault of missing the deadline.
    pub fn run(
        &self,
        levels: &[&Level],
        deadline: Instant,
        if_late: &Fault,
    ) -> Result<Vec<Attempt>, String> {
        let folder = self.processes.folder();
        let answers =
            Vec::from_iter((0..levels.len()).map(|slot| folder.join(format!("answer-{slot}"))));
        let job = |(level, answer): (&&Level, &PathBuf)| {
            let mut command = Command::new(&self.path);
            command.args(&self.arguments).env("TMPDIR", folder);
            if self.is_driver {
                _ = fs::remove_file(answer);
                command.arg(answer).current_dir(folder);
            }
            (command, level.as_input())
        };
        let ended = self.processes.run(levels.iter().zip(&answers).map(job).collect(), deadline)?;
        let judge = |((level, answer), ended): ((&&Level, &PathBuf), Ended)| {
            let answer = match self.is_driver {
                true => String::from_utf8_lossy(&fs::read(answer).unwrap_or_default()).into(),
                false if ended.is_output_whole => ended.output.clone(),
                false => format!("...{}", ended.output),
            };
            if self.is_driver && answer == CANNOT_LOAD {
                return Err(format!("cannot try the solution:\n{}", ended.last_errors()));
            }
            let right = level.best_route().map_err(|error| error.to_string())?.min_health;
            let fault = match (ended.ending, answer.trim()) {
                (Ending::OutOfTime, _) => Some(if_late.clone()),
                (Ending::Flooded, _) => Some(Fault::Flooded),
                (Ending::Exited(status), _) if !status.success() => Some(Fault::Failed(status)),
                (_, "") => Some(Fault::NoAnswer),
                (_, answer) if number::parse(answer) != Ok(right) => {
                    Some(Fault::Wrong(answer.into()))
                }
                (Ending::LeftChildren, _) => Some(Fault::LeftChildren),
                _ => None,
            };
            Ok(Attempt { fault, error_output: ended.last_errors() })
        };
        levels.iter().zip(&answers).zip(ended).map(judge).collect()
    }
}

impl Fault {
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Wrong(_) => "wrong",
            Self::Failed(_) | Self::NoAnswer | Self::Flooded | Self::LeftChildren => "crash",
            Self::TooSlow(_) | Self::TooSlowInAll(_) => "too_slow",
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wrong(answer) if number::is_number(answer) => {
                write!(out, "its answer is not the right one")
            }
            Self::Wrong(_) => write!(out, "its answer must be one whole number, and nothing else"),
            Self::Failed(status) => write!(out, "it failed, with {status}"),
            Self::NoAnswer => write!(out, "it exited without giving an answer"),
            Self::Flooded => write!(out, "it printed more than {} MiB", MAX_OUTPUT_BYTES >> 20),
            Self::LeftChildren => write!(out, "it exited, but left another process running"),
            Self::TooSlow(limit) => {
                write!(out, "it took more than the time limit of {} s", limit.as_secs_f64())
            }
            Self::TooSlowInAll(total) => write!(
                out,
                "it took more than {} s for the grids up to this one; a higher --time-limit allows more",
                total.as_secs_f64()
            ),
        }
    }
}
