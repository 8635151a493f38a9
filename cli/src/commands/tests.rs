//! `dungeon tests`: writes the checker's grids as the `data` folder of an ICPC or Kattis problem.

use super::limits::LimitOptions;
use super::written;
use crate::cases::{self, Case};
use crate::echo::escaped;
use clap::Args;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes the grids that `check` uses, with their answers, as tests for a judge
#[derive(Args)]
pub struct Options {
    /// A new or empty folder, to hold sample/ and secret/
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(options: &Options) -> Result<u8, String> {
    let (folder, limits) = (&options.folder, options.limits.limits()?);
    let name = escaped(&folder.to_string_lossy());
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{name}: this folder is not empty: name a new one, or an empty one"));
    }
    let cases = cases::all(&limits);
    let (samples, secrets): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.is_sample);
    for (group, cases) in [("sample", &samples), ("secret", &secrets)] {
        write_group(&folder.join(group), cases)
            .map_err(|error| format!("{name}: cannot write: {error}"))?;
    }
    let counts = format!("{} in sample and {} in secret", samples.len(), secrets.len());
    written(writeln!(io::stdout(), "wrote {} tests to {name}: {counts}", cases.len()))?;
    Ok(0)
}

fn write_group(folder: &Path, cases: &[&Case]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for (index, Case { level, kind, .. }) in cases.iter().enumerate() {
        // Judges run tests in the order of their names.
        let path = folder.join(format!("{:02}-{}", index + 1, kind.name));
        let answer = level.best_route().map_err(io::Error::other)?.min_health;
        let size = format!("{} x {}", level.rows, level.cols);
        let causes = [Some(kind.if_wrong), kind.if_crash, kind.if_too_slow];
        let causes = Vec::from_iter(causes.into_iter().flatten()).join("; or ");
        fs::write(path.with_extension("in"), level.as_input())?;
        fs::write(path.with_extension("ans"), format!("{answer}\n"))?;
        fs::write(path.with_extension("desc"), format!("{size}. Catches {causes}.\n"))?;
    }
    Ok(())
}
