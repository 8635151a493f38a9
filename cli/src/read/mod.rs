//! From the text of a file to its grids. A file has one reading, or it is refused.
//!
//! Text goes down once, and each layer uses only those below it:
//!
//! ```text
//! mod                            picks the formats to try
//! rows  judge  map  esri  json   a function each, from text to grids or a refusal
//! brackets  foreign              a format that json uses too; formats that are not read
//! statement                      the code around brackets
//! titles  cells                  which lines may be passed over; fields to a rectangle
//! lines  text                    fields; decoding and comments
//! refusal  settings  legend
//! ```

mod brackets;
mod cells;
mod esri;
mod foreign;
mod json;
mod judge;
pub mod legend;
mod lines;
mod map;
mod refusal;
mod rows;
mod settings;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod titles;

pub use settings::{Count, Format, Settings};
pub use text::{Text, plain_text};

use crate::echo::quoted;
use crate::grid::GridFile;
use crate::number;
use legend::{Legend, Meaning};
use lines::{Splitter, words};
use refusal::{Kind, Result, better, refuse};
use text::onward;
use titles::{MAX_TITLES, is_title};

/// The grids, or the place and the cause of a refusal.
pub fn grids(text: &Text, settings: &Settings) -> std::result::Result<GridFile, String> {
    read(text, settings).map_err(|refusal| refusal.in_text(&text.whole))
}

fn read(whole: &Text, settings: &Settings) -> Result<GridFile> {
    let ((comments, text), legend) = (whole.parts(), &settings.legend);
    check_line_count(text, settings)?;
    check_walls(text, legend)?;
    let splitter = Splitter::new(text, ' ');
    let mut head = Vec::new();
    for line in splitter.lines().skip(settings.header.or_zero()).take(MAX_TITLES) {
        head.push(line.text);
        if !is_title(line.text, legend) {
            break;
        }
    }
    foreign::check(text, &head, legend)?;
    match settings.format {
        Some(Format::Rows) => rows::read(comments, text, settings),
        Some(Format::Judge) => judge::read(text, settings),
        Some(Format::Map) => map::read(text, settings),
        None => announced(text, &head, settings)
            .unwrap_or_else(|| one_reading(comments, text, settings)),
    }
}

/// Reads a text that announces its format, in a title or the line after them: its `head`.
fn announced(text: &str, head: &[&str], settings: &Settings) -> Option<Result<GridFile>> {
    let has_no_layout = |format: &str| match settings.header.or_zero() + settings.index.or_zero() {
        0 => Ok(()),
        _ => refuse(text, format!("--header and --index are for rows of text, not {format}")),
    };
    head.iter().enumerate().find_map(|(number, line)| {
        let start = onward(text, line.trim_ascii_start());
        let outcome = if json::begins(start) {
            has_no_layout("JSON").and_then(|()| json::read(start, settings))
        } else if esri::begins(start) {
            has_no_layout("an ESRI grid").and_then(|()| esri::read(start, settings))
        } else {
            let start = brackets::find(text, line, &settings.legend)?;
            has_no_layout("brackets").and_then(|()| brackets::read(text, start, settings))
        };
        Some(outcome.map(|file| file.skipping(number, 0)))
    })
}

/// Tries each format that does not announce itself. One that is only in doubt counts as a reading.
fn one_reading(comments: &str, text: &str, settings: &Settings) -> Result<GridFile> {
    let rows = rows::read(comments, text, settings);
    // Rows such as 1 2 / 3 4 are an example that someone typed, though they begin with a size.
    let is_example = rows.is_ok() && number::counts_up(words(text));
    let has_layout = settings.header != Count::Unknown || settings.index != Count::Unknown;
    let judge = (!is_example && !has_layout).then(|| judge::read(text, settings));
    let mut outcomes = vec![("rows", rows), ("map", map::read(text, settings))];
    if let Some(judge) = judge {
        // Where this and rows fail at one place, the size that it has read tells more.
        let wins_ties = judge.as_ref().is_err_and(|refusal| refusal.kind == Kind::Fault);
        outcomes.insert(if wins_ties { 0 } else { 1 }, ("judge", judge));
    }

    let readings = outcomes.iter().filter(|(_, outcome)| match outcome {
        Ok(_) => true,
        Err(refusal) => refusal.kind == Kind::Doubt,
    });
    let options = Vec::from_iter(readings.map(|(format, _)| format!("--format {format}")));
    if options.len() > 1 && outcomes.iter().any(|(_, outcome)| outcome.is_ok()) {
        let why = format!("this text has more than one reading: pass {}", options.join(" or "));
        return refuse(text.trim_ascii_start(), why);
    }
    let outcomes = outcomes.into_iter().map(|(_, outcome)| outcome);
    outcomes.reduce(better).expect("rows are always tried")
}

/// Short lines are the slowest to read up to the limit, so they are counted first.
fn check_line_count(text: &str, settings: &Settings) -> Result<()> {
    // Every row has a cell, and at most two lines above it that give a size.
    let most = 3 * settings.max_cells + MAX_TITLES;
    let is_start = |pair: &&[u8]| (pair[0] == b'\n') & pair[1].is_ascii_digit();
    if text.len() > 2 * most && text.as_bytes().windows(2).filter(is_start).count() > most {
        return refuse(text, cells::over_limit(settings));
    }
    Ok(())
}

/// Any word is a valid id, so a wall such as `9O` or `9,10` would otherwise match nothing in
/// silence.
fn check_walls(text: &str, legend: &Legend) -> Result<()> {
    let is_mistyped = |id: &str| {
        number::begins(id)
            && !number::is_number(id)
            && (id.contains([',', ' ']) || !text.contains(id))
    };
    match legend.words.iter().find(|&(id, &meaning)| meaning == Meaning::Wall && is_mistyped(id)) {
        Some((id, _)) => {
            refuse(text, format!("no cell is the wall {}: give each its own --wall", quoted(id)))
        }
        None => Ok(()),
    }
}
