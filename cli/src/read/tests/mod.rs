//! The reader, called in this process so that thousands of files take a moment. `cli/tests` runs
//! the built command.

mod damage;
mod doubts;
mod faults;
mod forms;
mod round_trip;

use crate::commands::CommandLine;
use crate::read::{self, Settings, Text};
use clap::Parser;

/// What the ids of a test are worth, so that they can be told from numbers.
const FIRST_ID_VALUE: i64 = 7_000_000;

/// The grids as `1 2 / 3 4 | 5`, with `#` for a wall, or the refusal. An argument that is not an
/// option is an id, whose cells are shown as `<id>` unless it is a number. The limit is 12 cells.
fn read_with(arguments: &[&str], text: impl AsRef<[u8]>) -> Result<String, String> {
    let spell = |(index, &argument): (usize, &&str)| match argument.parse::<i64>() {
        _ if argument.starts_with("--") => argument.into(),
        Ok(number) => format!("--tile={number}={number}"),
        Err(_) => format!("--tile={argument}={}", FIRST_ID_VALUE + index as i64),
    };
    let line = CommandLine::parse_from(
        ["dungeon".into()].into_iter().chain(arguments.iter().enumerate().map(spell)),
    );
    let settings = Settings { max_cells: 12, ..line.solve.settings()? };
    let file = read::grids(&Text::read(text.as_ref(), 0, &settings.legend).unwrap(), &settings)?;
    let show = |&cell: &i64| match arguments.get(cell.wrapping_sub(FIRST_ID_VALUE) as usize) {
        _ if Some(cell) == file.wall => "#".into(),
        Some(id) => format!("<{id}>"),
        None => cell.to_string(),
    };
    let grids = file.grids().map(|grid| {
        let rows =
            grid.cells.chunks(grid.cols).map(|row| Vec::from_iter(row.iter().map(show)).join(" "));
        Vec::from_iter(rows).join(" / ")
    });
    Ok(Vec::from_iter(grids).join(" | "))
}

#[track_caller]
fn reads(arguments: &[&str], text: impl AsRef<[u8]>, cells: &str) {
    let text = text.as_ref();
    assert_eq!(
        read_with(arguments, text).as_deref(),
        Ok(cells),
        "{arguments:?} {}",
        text.escape_ascii()
    );
}

#[track_caller]
fn refuses(arguments: &[&str], text: impl AsRef<[u8]>, message: &str) {
    let outcome = read_with(arguments, &text);
    let is_refused = outcome.as_ref().is_err_and(|why| why.contains(message));
    assert!(is_refused, "{}: wanted {message:?}, got {outcome:?}", text.as_ref().escape_ascii());
}

/// The text as it is, and as Windows programs save it.
fn as_saved(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.into(), utf16(&marked, u16::to_le_bytes), marked.into(), text.trim_end().into()]
}

/// Lines of fields divided by spaces, as a spreadsheet saves them: padded to one length.
fn as_spreadsheet(text: &str, separator: &str) -> String {
    let width = text.lines().map(|line| line.split(' ').count()).max().unwrap();
    let pad = |line: &str| separator.repeat(width - line.split(' ').count());
    text.lines().map(|line| line.replace(' ', separator) + &pad(line) + "\r\n").collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
