//! Rows in brackets, as JSON, Python, NumPy and C write them, perhaps within a pasted example.

use super::cells::{Cells, Shape};
use super::doubts::{self, Blocks};
use super::lines::{Line, Splitter, unquoted};
use super::text::{Result, quoted, refuse};
use super::{comments, json};
use crate::number;

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// The lines above a grid in brackets, and the text from its first bracket on. That bracket is
/// first on its line, or comes after `name =`, `name:` or `array(`.
pub fn find<'h, 'a>(
    head: &'h [Line<'a>],
    splitter: &Splitter,
) -> Option<(&'h [Line<'a>], &'a str)> {
    head.iter().enumerate().find_map(|(number, line)| {
        let text = line.text.trim_start();
        let mut openings = text.match_indices(OPENING).filter(|&(at, bracket)| {
            let is_placed =
                text[..at].trim_end().chars().next_back().is_none_or(|last| "=(:".contains(last));
            is_placed
                && !splitter.legend.has_word(bracket)
                && holds_cells(&line.onward_text()[at + 1..], splitter)
        });
        Some((&head[..number], &line.onward_text()[openings.next()?.0..]))
    })
}

/// Whether `inside`, which follows a bracket, begins with a cell or another bracket.
fn holds_cells(inside: &str, splitter: &Splitter) -> bool {
    let inside = gap(inside, splitter).1;
    let first = field(inside).0;
    inside.starts_with(['[', '{', ']', '}'])
        || number::begins(first)
        || splitter.legend.has_word(first)
}

pub fn read(titles: &[Line], opening: &str, splitter: &Splitter, cells: &mut Cells) -> Result<()> {
    let after = read_grid(opening, splitter, cells)?;
    for title in titles {
        if doubts::is_mostly_values(title) && title.is_from_spreadsheet() {
            return refuse(
                title.text,
                "this may be a title or a row: remove it, or put it in brackets",
            );
        }
    }
    // The rest of what NumPy prints may follow, as in array([...], shape=(2, 2), dtype=int8), and
    // so may words, as in "Output: 7". Nothing may that could be more cells or the end of an
    // object.
    let after = gap(after, splitter).1.trim_start_matches([')', '`', '*']);
    let Some(line) = splitter.line_in(gap(after, splitter).1) else { return Ok(()) };
    let has_cells = |line: Line| {
        let mut brackets = line.text.match_indices(OPENING);
        line.is_row(0)
            || line.text.ends_with('}')
            || brackets.any(|(at, _)| holds_cells(&line.text[at + 1..], splitter))
    };
    if !line.text.starts_with(char::is_alphabetic) || line.onward().any(has_cells) {
        return refuse(
            line.text,
            "more text after the end of the grid: keep only the one to solve",
        );
    }
    Ok(())
}

/// Reads rows within one pair of brackets, or one to a line. Returns the text after them.
pub fn read_grid<'a>(opening: &'a str, splitter: &Splitter, cells: &mut Cells) -> Result<&'a str> {
    let inside = gap(&opening[1..], splitter).1;
    let is_nested = inside.starts_with(OPENING);
    let (mut shape, mut blocks, mut follows_blank) = (Shape::default(), Blocks::default(), false);
    let mut rest = if is_nested { inside } else { opening };
    while rest.starts_with(OPENING) {
        let before = cells.count();
        let closing = read_row(rest, splitter, cells)?;
        if !is_nested && rest[..rest.len() - closing.len()].contains('\n') {
            return refuse(rest, "these lines may be one row or many: write [[1,2],[3,4]]");
        }
        shape.add_row(cells.count() - before, closing)?;
        blocks.add_row(rest, follows_blank)?;
        let marks;
        (marks, rest) = gap(&closing[1..], splitter);
        if let [_, Some(second)] = marks {
            return refuse(second, "a hole: this row is missing");
        }
        let between = &closing[..closing.len() - rest.len()];
        follows_blank = !is_nested
            && between.split_inclusive('\n').any(|line| line.trim_start_matches(' ') == "\n");
    }
    shape.finish(cells);
    match rest.strip_prefix(CLOSING) {
        _ if !is_nested => Ok(rest),
        Some(after) => Ok(after),
        None if rest.is_empty() => refuse(opening, "this bracket is never closed"),
        None => refuse(rest, format!("{} is outside the brackets of a row", quoted(field(rest).0))),
    }
}

/// Reads the row that `opening` begins. Returns the text from its closing bracket on.
fn read_row<'a>(opening: &'a str, splitter: &Splitter, cells: &mut Cells) -> Result<&'a str> {
    let (mut last, mut rest) = (None, &opening[1..]);
    loop {
        let (marks, next) = gap(rest, splitter);
        if let Some(hole) = marks[usize::from(last.is_some())] {
            return refuse(hole, "a hole: this cell is empty");
        }
        match next.chars().next() {
            None => return refuse(opening, "this bracket is never closed"),
            Some(']' | '}') => return Ok(next),
            Some('[' | '{') => {
                return refuse(next, "a bracket within a row: a grid has two dimensions");
            }
            Some(_) => {}
        }
        match marks[0] {
            Some(mark) if mark.starts_with(';') => {
                return refuse(mark, "a semicolon may end a row: write [[1,2],[3,4]]");
            }
            mark if last.is_some() => {
                cells.check_separator(rest, if mark.is_some() { ',' } else { ' ' })?
            }
            _ => {}
        }
        if let Some((text, after)) =
            next.starts_with('"').then(|| json::leading_string(next)).flatten()
        {
            cells.add(text.trim_matches(' ')).or_else(|refusal| refuse(next, refusal.why))?;
            (last, rest) = (Some(next), after);
        } else {
            let (cell, after) = field(next);
            cells.add_after(last, cell)?;
            (last, rest) = (Some(cell), after);
        }
    }
}

/// Skips spaces, line breaks, comments, commas and semicolons. Returns the places of the first two
/// commas or semicolons, and the text after the gap.
#[inline]
fn gap<'a>(mut text: &'a str, splitter: &Splitter) -> ([Option<&'a str>; 2], &'a str) {
    let mut marks = [None; 2];
    loop {
        text = text.trim_ascii_start();
        if text.starts_with([',', ';']) {
            marks[usize::from(marks[0].is_some())].get_or_insert(text);
            text = &text[1..];
        } else if comments::begins(None, text, splitter) {
            text = text.trim_start_matches(|each| each != '\n');
        } else {
            return (marks, text);
        }
    }
}

/// The field that `text` begins with, and the text after it.
fn field(text: &str) -> (&str, &str) {
    let is_end =
        |byte: u8| matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'[' | b']' | b'{' | b'}');
    let (field, rest) = text.split_at(text.bytes().position(is_end).unwrap_or(text.len()));
    (unquoted(field), rest)
}
