//! Rows in brackets, as JSON, Python, NumPy, MATLAB, C, Java, Go and Rust write them, perhaps within
//! a pasted example.

use super::cells::{Cells, Shape, fault_of};
use super::lines::{unquoted, words};
use super::refusal::{Result, refuse};
use super::settings::Settings;
use super::statement::{Statement, check_after};
use super::text::onward;
use super::titles::{cells_in_brackets, is_mostly};
use crate::echo::quoted;
use crate::grid::GridFile;
use crate::number;
use crate::read::legend::Legend;

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];
const BRACKETS: [char; 4] = ['[', '{', ']', '}'];
const MACRO: &str = "vec!";

/// `text` from the bracket on, if one in its `line` opens a grid. That bracket is first on the
/// line, or comes after `name =`, `name:` or `array(`, or is the brace of a typed literal.
pub fn find<'a>(text: &'a str, line: &str, legend: &Legend) -> Option<&'a str> {
    let line = line.trim_start();
    if line.starts_with('#') || memchr::memchr2(b'[', b'{', line.as_bytes()).is_none() {
        return None;
    }
    if let Some(brace) = typed_literal(text, line).filter(|_| !legend.is_cell("{")) {
        return Some(brace);
    }
    line.match_indices(OPENING).find_map(|(at, bracket)| {
        let before = line[..at].strip_suffix(MACRO).unwrap_or(&line[..at]);
        let is_placed =
            before.trim_end().chars().next_back().is_none_or(|last| "=(:".contains(last));
        // A first row that begins with a word is still a row, and must not pass as a title.
        let is_row = || {
            let mut fields = words(line).map(|word| word.trim_matches(BRACKETS));
            at == 0
                && !line[1..].contains(OPENING)
                && fields.any(|field| legend.is_like_cell(field))
        };
        (is_placed
            && !legend.is_cell(bracket)
            && (holds_cells(onward(text, bracket), legend) || is_row()))
        .then(|| onward(text, &line[before.len()..]))
    })
}

/// `text` from the brace on, if `line` is such as `new int[][]{{`, `[][]int{{` or `vector<Row> d{{`.
fn typed_literal<'a>(text: &'a str, line: &str) -> Option<&'a str> {
    let (before, _) = line.split_once('{')?;
    let brace = onward(text, &line[before.len()..]);
    let follows_type = before
        .trim_ascii_end()
        .ends_with(|last: char| last.is_alphanumeric() || "]>_".contains(last));
    let has_rows = brace[1..].trim_ascii_start().starts_with('{');
    (follows_type && has_rows && !before.contains("[[")).then_some(brace)
}

/// Whether the bracket that `opening` begins with is followed by a cell or another bracket.
fn holds_cells(opening: &str, legend: &Legend) -> bool {
    let next = gap(&opening[1..]).1;
    let first = field(next).0;
    next.starts_with(BRACKETS)
        || next.starts_with(MACRO)
        || number::begins(first)
        || legend.is_cell(first)
}

/// Reads every grid from `text`. The bracket of the first begins `first`.
pub fn read(text: &str, first: &str, settings: &Settings) -> Result<GridFile> {
    let legend = &settings.legend;
    let up_to = |text: &str, rest: &str| text.len() - rest.len();
    let (mut reader, mut next, mut after) = (Reader::new(settings), Some(first), text);
    while let Some(opening) = next {
        let before = &after[..up_to(after, opening)];
        let (titles, statement) = Statement::split(before, opening.starts_with('{'));
        let earlier_grids = reader.cells.shapes().len();
        if earlier_grids == 0 {
            check_titles(titles, legend)?;
        }
        statement.check_is_plain()?;
        let is_lone_row = depth(opening) == 1 && !has_semicolon(opening);
        after = reader.read_grids(opening)?;
        statement.check_size(&reader.cells.shapes()[earlier_grids..])?;
        next = find_next(after, legend)?;
        check_after(&after[..up_to(after, next.unwrap_or_default())])?;
        // Rows that have no brackets around them all are one grid, or none.
        let is_beside_row = |next: &&str| is_lone_row || (depth(next) == 1 && !has_semicolon(next));
        if let Some(next) = next.filter(is_beside_row) {
            let line_start = text[..text.len() - next.len()].rfind('\n').map_or(0, |at| at + 1);
            return refuse_more_text(&text[line_start..]);
        }
    }
    reader.cells.finish(text)
}

fn check_titles(titles: &str, legend: &Legend) -> Result<()> {
    let may_be_row = |title: &&str| {
        (cells_in_brackets(title, legend) > 0 && !title.starts_with('#'))
            || (title.contains([',', ';'])
                && is_mostly(words(title), |word| legend.is_like_cell(word)))
    };
    titles.lines().find(may_be_row).map_or(Ok(()), |title| {
        refuse(title, "this may be a title or a row: remove it, or put only its cells in brackets")
    })
}

/// The next grid in the `text` after one. The rest of what NumPy prints may come first, as in
/// `array([...], shape=(2, 2), dtype=int8)`, and so may words, as in `Output: 7`. Nothing may that
/// could be more cells or the end of an object.
fn find_next<'a>(text: &'a str, legend: &Legend) -> Result<Option<&'a str>> {
    let text = gap(gap(text).1.trim_start_matches([')', '`', '*'])).1;
    if inside(text).is_some() {
        return Ok(Some(text));
    }
    // Each piece ends at a bracket, or many grids on one line would each scan the rest of it.
    let pieces = text.split_inclusive(['\n', '[', '{']).map(str::trim_ascii);
    let mut follows_output = false;
    for line in pieces.filter(|piece| !piece.is_empty()) {
        if let Some(opening) = find(text, line, legend) {
            return Ok(Some(opening));
        }
        let is_row = words(line).count() > usize::from(follows_output)
            && words(line).all(|word| legend.is_cell(word));
        follows_output = line.trim_matches([':', '*']).eq_ignore_ascii_case("output");
        if !text.starts_with(char::is_alphabetic)
            || is_row
            || line.ends_with('}')
            || (line.ends_with(OPENING)
                && holds_cells(onward(text, &line[line.len() - 1..]), legend))
        {
            return refuse_more_text(line);
        }
    }
    Ok(None)
}

fn refuse_more_text<T>(line: &str) -> Result<T> {
    let hint = if line.starts_with('#') { "; a comment is written '# like this'" } else { "" };
    refuse(line, format!("more text after the end of the grid: keep only the one to solve{hint}"))
}

pub struct Reader<'a> {
    pub cells: Cells<'a>,
    /// Whether commas divide the cells, once two have been seen.
    has_commas: Option<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { cells: Cells::new(settings), has_commas: None }
    }

    /// Reads a grid, or a list of them. Returns the text after it.
    fn read_grids<'t>(&mut self, opening: &'t str) -> Result<&'t str> {
        match depth(opening) {
            1 => self.read_bare_rows(opening),
            2 => self.read_grid(opening),
            _ => read_list(opening, |grid| self.read_grid(grid)),
        }
    }

    /// Reads a list of rows. Returns the text after it.
    pub fn read_grid<'t>(&mut self, opening: &'t str) -> Result<&'t str> {
        let mut shape = Shape::default();
        let after = read_list(opening, |row| {
            let (length, end) = self.read_row(row, inside(row).unwrap_or(row))?;
            if end.starts_with(';') {
                return refuse(end, "a semicolon within a row: write [[1,2],[3,4]] or [1 2; 3 4]");
            }
            shape.add_row(length, &row[..row.len() - end.len()], false)?;
            Ok(&end[1..])
        })?;
        if shape.rows == 0 {
            return refuse(opening, "no grid: this list has no rows");
        }
        self.cells.end_grid(opening, shape.rows, shape.cols)?;
        Ok(after)
    }

    /// Reads `[1 2; 3 4]`, or rows that each have brackets and no more. Returns the text after
    /// them.
    fn read_bare_rows<'t>(&mut self, first: &'t str) -> Result<&'t str> {
        let (mut shape, mut follows_blank) = (Shape::default(), false);
        let (mut opening, mut row) = (first, inside(first).unwrap_or(first));
        let is_matrix = has_semicolon(first);
        let after = loop {
            let (length, end) = self.read_row(opening, row)?;
            if row[..row.len() - end.len()].trim_ascii().contains('\n') {
                return refuse(opening, "these lines may be one row or many: write [[1,2],[3,4]]");
            }
            if end.starts_with(';') && (!is_matrix || opening.starts_with(MACRO)) {
                return refuse(end, "a semicolon may end a row: write [[1,2],[3,4]]");
            }
            let whole = if is_matrix { row } else { opening };
            shape.add_row(length, &whole[..whole.len() - end.len()], follows_blank)?;
            let (commas, next) = gap(&end[1..]);
            if let [_, Some(second)] = commas {
                return refuse(second, "a hole: this row is missing");
            }
            if let Some(rest) = end.strip_prefix(';') {
                match rest.trim_ascii_start() {
                    rest if rest.starts_with(CLOSING) => break &rest[1..],
                    rest => row = rest,
                }
            } else if let Some(rest) = inside(next).filter(|_| !is_matrix && depth(next) == 1) {
                let mut between = end[..end.len() - next.len()].split_inclusive('\n');
                follows_blank = between.any(|line| line.trim_start_matches([' ', '\t']) == "\n");
                (opening, row) = (next, rest);
            } else {
                break &end[1..];
            }
        };
        shape.check_is_one_grid()?;
        self.cells.end_grid(first, shape.rows, shape.cols)?;
        Ok(after)
    }

    /// Reads cells up to a closing bracket or a semicolon. Returns how many, and the text from
    /// there.
    fn read_row<'t>(&mut self, opening: &str, mut rest: &'t str) -> Result<(usize, &'t str)> {
        let (before, mut last) = (self.cells.count(), None);
        loop {
            let mut next = rest.trim_ascii_start();
            let has_comma = last.is_some() && next.starts_with(',');
            if has_comma {
                next = next[1..].trim_ascii_start();
            }
            match next.as_bytes().first() {
                None => return refuse(opening, "this bracket is never closed"),
                Some(b']' | b'}' | b';') => return Ok((self.cells.count() - before, next)),
                Some(b',') => return refuse(next, fault_of("")),
                Some(b'[' | b'{') => {
                    return refuse(next, "a bracket within a row: a grid has two dimensions");
                }
                Some(_)
                    if last.is_some() && *self.has_commas.get_or_insert(has_comma) != has_comma =>
                {
                    return refuse(rest, "mixed separators: use one kind, and none within numbers");
                }
                Some(_) => {}
            }
            if let Some((text, after)) = next.starts_with('"').then(|| json_string(next)).flatten()
            {
                self.cells.add(next, text.trim_matches(' '))?;
                (last, rest) = (Some(next), after);
            } else {
                let (cell, after) = field(next);
                self.cells.add_after(last, cell)?;
                (last, rest) = (Some(cell), after);
            }
        }
    }
}

/// Reads a list of lists, each with `read_item`, which returns the text after it. So does this.
fn read_list<'t>(
    opening: &'t str,
    mut read_item: impl FnMut(&'t str) -> Result<&'t str>,
) -> Result<&'t str> {
    let mut rest = gap(inside(opening).unwrap_or(opening)).1;
    while inside(rest).is_some() {
        let marks;
        (marks, rest) = gap(read_item(rest)?);
        if let [_, Some(second)] = marks {
            return refuse(second, "a hole: this row is missing");
        }
    }
    match rest.strip_prefix(CLOSING) {
        Some(after) => Ok(after),
        None if rest.is_empty() => refuse(opening, "this bracket is never closed"),
        None => refuse(rest, format!("{} is outside the brackets of a row", quoted(field(rest).0))),
    }
}

/// The text after the bracket, if `text` begins with one that opens a list.
fn inside(text: &str) -> Option<&str> {
    text.strip_prefix(MACRO).unwrap_or(text).strip_prefix(OPENING)
}

/// How many lists `text` opens at once, up to three.
fn depth(text: &str) -> usize {
    std::iter::successors(inside(text), |rest| inside(gap(rest).1)).take(3).count()
}

/// Whether a semicolon comes before the first closing bracket.
fn has_semicolon(opening: &str) -> bool {
    opening.split(CLOSING).next().is_some_and(|list| list.contains(';'))
}

/// Skips spaces, line breaks, commas and semicolons. Returns the places of the first two commas or
/// semicolons, and the text after the gap.
fn gap(mut text: &str) -> ([Option<&str>; 2], &str) {
    let mut marks = [None; 2];
    loop {
        text = text.trim_ascii_start();
        let Some(rest) = text.strip_prefix([',', ';']) else { return (marks, text) };
        marks[usize::from(marks[0].is_some())].get_or_insert(text);
        text = rest;
    }
}

/// The field that `text` begins with, and the text after it.
#[inline]
fn field(text: &str) -> (&str, &str) {
    let is_end = |byte: u8| {
        byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'[' | b']' | b'{' | b'}')
    };
    let (field, rest) = text.split_at(text.bytes().position(is_end).unwrap_or(text.len()));
    (unquoted(field), rest)
}

/// If `text` begins with a JSON string, its value and the text after it.
pub fn json_string(text: &str) -> Option<(String, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}
