//! Tries a solution on each grid in turn, and shrinks the first that it fails on.

mod languages;
mod orphans;
mod outline;
mod processes;
mod program;
mod shrink;

pub use program::{Attempt, Fault};

use crate::cases::{self, Kind, Level, Limits};
use dungeon::Route;
use processes::Processes;
use program::Program;
use std::ffi::OsString;
use std::path::Path;
use std::slice;
use std::time::{Duration, Instant};

/// What the first grid is given beyond the time limit, for a program that is slow to start.
const TIME_TO_START: Duration = Duration::from_secs(3);
/// A program that takes longer than this for one cell is run on several grids at a time.
const SLOW_START: Duration = Duration::from_millis(100);
const AT_A_TIME: usize = 4;
/// The time for all the grids, unless the time limit is high.
const TOTAL_TIME: Duration = Duration::from_secs(24);
const TIME_TO_SHRINK: Duration = Duration::from_secs(4);

pub enum Solution<'a> {
    /// Source code that defines `calculateMinimumHP`.
    File(&'a Path),
    Command(&'a [OsString]),
}

pub struct Checked {
    /// Those that it was right on, and any that it failed on, before shrinking.
    pub grids_tried: usize,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub level: Level,
    pub best: Route,
    pub fault: Fault,
    pub error_output: String,
    /// What the grid was made to catch, if that suits the fault.
    pub likely_cause: Option<&'static str>,
}

/// An error says why the solution cannot be tried.
pub fn check(
    solution: Solution,
    limits: &Limits,
    time_limit: Duration,
    show_progress: &dyn Fn(&str),
) -> Result<Checked, String> {
    let total_time = TOTAL_TIME.max(6 * time_limit);
    let deadline = Instant::now() + total_time;
    show_progress("preparing the solution");
    let processes = Processes::new()?;
    let program = match solution {
        Solution::File(path) => languages::prepare(path, &processes)?,
        Solution::Command(words) => Program::of_command(words, &processes)?,
    };
    let mut trial = Trial { program, time_limit, start_up: None, deadline, total_time };

    let cases = cases::all(limits);
    let mut grids_tried = 0;
    while grids_tried < cases.len() {
        show_progress(&format!("trying grid {} of {}", grids_tried + 1, cases.len()));
        let count = if trial.start_up > Some(SLOW_START) { AT_A_TIME } else { 1 };
        let group = &cases[grids_tried..cases.len().min(grids_tried + count)];
        let levels = Vec::from_iter(group.iter().map(|case| &case.level));
        for (case, attempt) in group.iter().zip(trial.run(&levels)?) {
            grids_tried += 1;
            // Programs that run together may get in each other's way, so only a lone run counts.
            let is_in_doubt = count > 1 && attempt.fault.is_some();
            let attempt = if is_in_doubt { trial.run_alone(&case.level)? } else { attempt };
            if let Some(fault) = attempt.fault {
                show_progress("looking for a smaller grid");
                let failure = Failure::new(&case.level, fault, attempt.error_output, case.kind)?;
                return Ok(Checked {
                    grids_tried,
                    failure: Some(trial.shrunk(failure, case.kind, limits)?),
                });
            }
        }
    }
    Ok(Checked { grids_tried, failure: None })
}

impl Failure {
    fn new(level: &Level, fault: Fault, error_output: String, kind: &Kind) -> Result<Self, String> {
        let likely_cause = match fault {
            // Text that is no number shows its own cause.
            Fault::Wrong(ref answer) => crate::number::is_number(answer).then_some(kind.if_wrong),
            Fault::Failed(_) => kind.if_crash,
            Fault::TooSlow(_) => kind.if_too_slow,
            _ => None,
        };
        let best = level.best_route().map_err(|error| error.to_string())?;
        Ok(Self { level: level.clone(), best, fault, error_output, likely_cause })
    }
}

/// A program, and the time that it has.
struct Trial<'a> {
    program: Program<'a>,
    time_limit: Duration,
    /// How long the first grid took, which has one cell.
    start_up: Option<Duration>,
    deadline: Instant,
    total_time: Duration,
}

impl Trial<'_> {
    fn run(&mut self, levels: &[&Level]) -> Result<Vec<Attempt>, String> {
        let started = Instant::now();
        let own_deadline = started + self.time_limit + self.start_up.unwrap_or(TIME_TO_START);
        let if_late = match own_deadline <= self.deadline {
            true => Fault::TooSlow(self.time_limit),
            false => Fault::TooSlowInAll(self.total_time),
        };
        let attempts = self.program.run(levels, own_deadline.min(self.deadline), &if_late)?;
        self.start_up.get_or_insert(started.elapsed());
        Ok(attempts)
    }

    fn run_alone(&mut self, level: &Level) -> Result<Attempt, String> {
        Ok(self.run(slice::from_ref(&level))?.remove(0))
    }

    /// The same kind of failure on as small a grid as can be found in a few seconds.
    fn shrunk(
        mut self,
        mut failure: Failure,
        kind: &Kind,
        limits: &Limits,
    ) -> Result<Failure, String> {
        let time = match failure.fault {
            Fault::TooSlowInAll(_) => return Ok(failure),
            // Each smaller grid that is still too slow takes the whole time limit to show it.
            Fault::TooSlow(_) if failure.level.cells.len() == 1 => return Ok(failure),
            Fault::TooSlow(limit) => TIME_TO_SHRINK + limit,
            _ => TIME_TO_SHRINK,
        };
        self.deadline = (Instant::now() + time).min(self.deadline + TIME_TO_SHRINK);
        shrink::shrink(failure.level.clone(), limits.nearest(0), |level| {
            if Instant::now() >= self.deadline {
                return Ok(None);
            }
            let Attempt { fault, error_output } = self.run_alone(level)?;
            let Some(fault) = fault.filter(|fault| fault.is_like(&failure.fault)) else {
                return Ok(Some(false));
            };
            failure = Failure::new(level, fault, error_output, kind)?;
            Ok(Some(true))
        })?;
        Ok(failure)
    }
}
