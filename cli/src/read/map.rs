//! A map of characters, with one for each cell and nothing between them.

use super::cells::Cells;
use super::lines::{Line, Splitter};
use super::text::{Result, end_of, refuse};
use super::{MAX_TITLES, Settings, doubts, rows};
use crate::number;

pub fn is_map(splitter: &Splitter) -> bool {
    let splitter = splitter.for_map();
    splitter.legend.suits_a_map()
        && splitter.lines().last().is_some_and(|last| !has_separator(&last))
        && splitter.lines().any(|line| is_surely_row(&line))
}

pub fn read(splitter: &Splitter, settings: &Settings, cells: &mut Cells) -> Result<()> {
    if settings.index.or_zero() > 0 {
        return refuse(splitter.text, "--index is for rows of text, not a map");
    }
    // A line of the map's width is a row whatever it holds, unless it begins as a word does.
    let width = splitter.lines().last().map_or(0, |last| last.width());
    let is_word = |line: &Line| {
        matches!(line.text.trim_start().as_bytes(), [first, second, ..]
            if first.is_ascii_alphabetic() && second.is_ascii_lowercase() && first != second)
    };
    let mut lines = splitter.lines().skip(settings.header.or_zero()).take(MAX_TITLES);
    let Some(body) =
        lines.find(|line| is_surely_row(line) || (line.width() == width && !is_word(line)))
    else {
        return refuse(end_of(splitter.text), "no grid: found no row of the map");
    };
    rows::add_rows(body, 0, cells)?.finish(cells);
    doubts::implied_header(&body, 0, settings)
}

fn has_separator(line: &Line) -> bool {
    line.fields().any(|field| " \t,;".contains(field) && !line.splitter.legend.has_word(field))
}

/// Whether the line is mostly cells, and cannot be one cell of a plain column.
fn is_surely_row(line: &Line) -> bool {
    let (legend, text) = (line.splitter.legend, line.text.trim_start());
    if line.fields().nth(1).is_none() || has_separator(line) {
        return false;
    }
    if !text.is_empty() && number::are_digits(text) {
        return legend.are_numbers_ids;
    }
    let cells = line.fields().filter(|field| legend.is_cell(field)).count();
    !legend.is_cell(text) && 2 * cells >= line.width()
}
