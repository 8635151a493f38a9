//! Text that could be read in two ways. Each check here can only refuse, and names both readings
//! and the option or edit that picks each.

use super::cells::Shape;
use super::lines::{Line, Splitter};
use super::text::{Refusal, Result, fault_of, quoted, refuse};
use super::{Count, Settings};
use crate::legend::{Legend, Meaning};
use crate::number;
use std::cell::LazyCell;

/// Rows of text that have been read.
pub struct Table<'a> {
    pub above: Option<Line<'a>>,
    pub body: Line<'a>,
    pub lines_above: usize,
    pub labels: usize,
    pub shape: &'a Shape,
    pub settings: &'a Settings,
}

pub fn of_table(table: &Table) -> Result<()> {
    hashes(table)?;
    implied_header(&table.body, table.labels, table.settings)?;
    first_row(table)?;
    first_column(table)?;
    digit_map(table)
}

/// Whether the fields are 0, 1, 2 and so on, or 1, 2, 3.
pub fn counts_up<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = fields.map(number::parse);
    let Some(Ok(first @ 0..=1)) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, count)| number == Ok(count))
}

/// The shortest count that is too long to be chance. A typed grid often begins with 0 and 1.
fn least_count(body: &Line) -> usize {
    if body.is_from_spreadsheet() { 2 } else { 3 }
}

fn first_row(table: &Table) -> Result<()> {
    let Table { above, body, lines_above, labels, shape, settings } = *table;
    // Words that are divided by spaces may be a title that has as many by chance.
    let is_under_header = above.is_some_and(|above| {
        let is_alike =
            above.separator == body.separator && (above.is_from_spreadsheet() || above.is_row(0));
        is_alike && (shape.cols..=shape.cols + labels).contains(&above.width())
    });
    if settings.header != Count::Unknown || is_under_header {
        return Ok(());
    }
    let cells =
        |row: Line<'_>| Vec::from_iter(row.fields().skip(labels).take(2).map(number::parse));
    let is_size = |rest: usize| {
        matches!(cells(body)[..], [Ok(rows @ 1..), Ok(cols @ 1..)]
            if labels == 0 && rest > 1 && rows.checked_mul(cols) == Some(rest as i64))
    };
    let meaning = match body.next() {
        None if is_size(shape.cols.saturating_sub(2)) => {
            let why = "these may be the grid's size (give them a line of their own) or cells";
            return refuse(body.text, format!("{why} (pass --header={lines_above})"));
        }
        None => return Ok(()),
        Some(next) if counts_up(body.fields().skip(labels).chain(next.fields().skip(labels))) => {
            return Ok(());
        }
        Some(_) if shape.cols >= least_count(&body) && counts_up(body.fields().skip(labels)) => {
            "number the columns"
        }
        Some(_) if shape.cols == 2 && is_size(2 * shape.rows - 2) => "be the grid's size",
        Some(next)
            if labels > 0 && !number::begins(body.field(0)) && number::is_number(next.field(0)) =>
        {
            "name the columns"
        }
        Some(_) => return Ok(()),
    };
    let options =
        format!("(pass --header={}) or be cells (--header={lines_above})", lines_above + 1);
    refuse(body.text, format!("this row may {meaning} {options}"))
}

fn first_column(table: &Table) -> Result<()> {
    let Table { above, body, labels, shape, settings, .. } = *table;
    if matches!(settings.index, Count::Given(_)) || shape.cols < 2 {
        return Ok(());
    }
    // R and pandas print a header that has no name for the labels, and align it with the cells.
    let names = above.filter(|above| labels == 0 && above.width() + 1 == shape.cols);
    let is_aligned = names.is_some_and(|names| {
        names.text.starts_with(' ') && names.text.chars().count() == body.text.len()
    });
    let first = body.fields().take_while(|field| labels == 0 && field.is_empty()).count() + labels;
    let is_long = shape.rows >= if names.is_some() { 2 } else { least_count(&body) };
    if is_aligned || (is_long && counts_up(body.onward().map(|row| row.field(first)))) {
        let options = format!("(pass --index={}) or cells (--index={labels})", first + 1);
        return refuse(body.field(first), format!("this column may be row labels {options}"));
    }
    Ok(())
}

fn digit_map(&Table { body, shape, settings, .. }: &Table) -> Result<()> {
    let length = body.field(0).len();
    let is_alike = |row: Line| row.field(0).len() == length && number::are_digits(row.field(0));
    let is_column = shape.rows > 1 && body.width() == 1 && !settings.legend.are_numbers_ids;
    if is_column && length > 1 && body.onward().all(is_alike) {
        let why = "each digit may be a cell (put spaces between them, or give each a --tile), \
                   or each line (write [[12],[34]])";
        return refuse(body.text, why);
    }
    Ok(())
}

/// Plain `--header` drops the first line, comments apart. It may have been meant for another.
pub fn implied_header(row: &Line, labels: usize, settings: &Settings) -> Result<()> {
    let Some(header) = row.splitter.lines().next().filter(|_| settings.header == Count::Implied)
    else {
        return Ok(());
    };
    let width = row.width();
    let is_as_wide = |text| (width - labels..=width).contains(&row.with_text(text).width());
    let comments = row.splitter.commented_lines().map(|line| line.comment);
    let mut passed_over = comments.take_while(|comment| comment.as_ptr() < header.text.as_ptr());
    if let Some(comment) =
        passed_over.find(|comment| is_as_wide(comment.trim_start_matches(['#', ' '])))
    {
        let why = "the header may be this # line (pass --header=0), or the next (--header=1)";
        return refuse(comment, why);
    }
    if !is_as_wide(header.text) {
        let why = "this line is not as wide as the rows: \
                   pass --header=1 to drop it alone, or --header=2 if the header is the next";
        return refuse(header.text, why);
    }
    Ok(())
}

/// Refuses a title that could be a damaged row. `declared` lines come before the titles.
pub fn titles(titles: &[Line], row: &Line, declared: usize) -> Result<()> {
    let (width, legend) = (LazyCell::new(|| row.width()), row.splitter.legend);
    for (number, title) in titles.iter().enumerate() {
        let as_row = row.with_text(title.text);
        let is_like_row = |line: &Line| line.width() == *width && 2 * values_in(line) >= *width;
        let is_alike = title.is_from_spreadsheet() || !row.is_from_spreadsheet();
        let may_be_row =
            is_like_row(&as_row) || (is_alike && (is_like_row(title) || is_mostly_values(title)));
        let word = title.fields().find(|field| !field.is_empty() && !legend.is_cell(field));
        if let Some(word) = word.filter(|_| may_be_row) {
            let option = format!("--header={}", declared + number + 1);
            return refuse(
                word,
                format!("{}; if this line is a title, pass {option}", fault_of(word)),
            );
        }
    }
    Ok(())
}

pub fn is_mostly_values(line: &Line) -> bool {
    values_in(line) > (line.width() / 2).max(1)
}

/// How many fields are cells, or look like damaged ones: `12a`, `$12` or `NA`, but not `c12`. A word
/// that comes twice running counts too, as names do not repeat.
pub fn values_in(line: &Line) -> usize {
    let mut last = "";
    let is_value = |field: &&'_ str| {
        let digits = field.trim_start_matches(|each: char| !each.is_alphanumeric());
        number::begins(digits) || is_no_data_word(field) || line.splitter.legend.has_word(field)
    };
    line.fields()
        .filter(|field| {
            (std::mem::replace(&mut last, field) == *field && !field.is_empty()) | is_value(field)
        })
        .count()
}

pub fn is_no_data_word(word: &str) -> bool {
    let words =
        ["nan", "-nan", "inf", "-inf", "na", "n/a", "null", "none", "wall", "?", "-", "..."];
    words.iter().any(|each| each.eq_ignore_ascii_case(word)) || word.starts_with('#')
}

/// A `#` that was read as a comment, where the grid would also be whole if it began a cell.
fn hashes(&Table { body, labels, shape, .. }: &Table) -> Result<()> {
    let (width, mut ends_of_rows) = (labels + shape.cols, Vec::new());
    for line in body.splitter.commented_lines() {
        let hidden = body.with_text(line.comment);
        let is_in_body = line.comment.as_ptr() > body.text.as_ptr();
        if !line.text.is_empty() {
            if is_in_body && could_be_cells(&hidden, 0) {
                ends_of_rows.push((line.comment, hidden.width()));
            }
        } else if hidden.width() == width && could_be_cells(&hidden, 0) {
            return refuse(line.comment, HASH_OR_COMMENT);
        } else if labels > 0 && hidden.width() == width && could_be_cells(&hidden, labels) {
            let why =
                "this # may begin a row's label (put that in quotes) or a comment (remove it)";
            return refuse(line.comment, why);
        }
    }
    match ends_of_rows[..] {
        [(first, width), ..]
            if ends_of_rows.len() == shape.rows
                && ends_of_rows.iter().all(|end| end.1 == width) =>
        {
            refuse(first, HASH_OR_COMMENT)
        }
        _ => Ok(()),
    }
}

const HASH_OR_COMMENT: &str =
    "this # may be a cell (pass --wall '#') or begin a comment (remove it)";

fn could_be_cells(line: &Line, first: usize) -> bool {
    let is_cell = |field| field == "#" || line.splitter.legend.is_cell(field);
    line.fields()
        .skip(first)
        .all(|field| is_cell(field) || (!field.starts_with('#') && is_no_data_word(field)))
}

/// Rows may be ragged only because a `#` in them was read as a comment.
pub fn with_hash_hint(mut refusal: Refusal, splitter: &Splitter) -> Refusal {
    let hides_cells =
        |line: Line| !line.text.is_empty() && could_be_cells(&line.with_text(line.comment), 0);
    if refusal.why.starts_with("ragged") && splitter.commented_lines().any(hides_cells) {
        refusal.why += "; if # is a cell, pass --wall '#'";
    }
    refusal
}

/// The lengths of the last two runs of rows that blank lines divide.
#[derive(Default)]
pub struct Blocks<'a> {
    before: usize,
    length: usize,
    start: &'a str,
}

impl<'a> Blocks<'a> {
    pub fn add_row(&mut self, row: &'a str, follows_blank: bool) -> Result<()> {
        if follows_blank {
            *self = Self { before: self.length, length: 0, start: row };
        }
        self.length += 1;
        if self.before > 1 && self.length > 1 {
            let why = "a second grid may begin here (give it a file of its own), \
                       or the first go on (remove the blank line)";
            return refuse(self.start, why);
        }
        Ok(())
    }
}

/// Finds thousands separators among the cells of one row.
pub struct Thousands<'a> {
    row: &'a str,
    separator: char,
    has_spaced_commas: bool,
}

impl<'a> Thousands<'a> {
    pub fn new(row: &'a str, separator: char) -> Self {
        Self { row, separator, has_spaced_commas: separator == ',' && row.contains(", ") }
    }

    /// `last` is the cell before `cell`, if there is one.
    #[inline]
    pub fn check(&self, last: Option<&str>, cell: &str) -> Result<()> {
        let is_leading_group =
            |digits: &str| (1..=3).contains(&digits.len()) && number::are_digits(digits);
        if self.separator == ';' {
            let group = number::unsigned(cell).strip_suffix(".000");
            if group.is_some_and(|group| is_leading_group(group) && !group.starts_with('0')) {
                let why =
                    "may have a thousands separator (remove the point) or decimals (remove .000)";
                return refuse(cell, format!("{} {why}", quoted(cell)));
            }
        }
        let is_suspect = cell.starts_with('0') || self.has_spaced_commas || self.separator == '\t';
        let Some(last) = last.filter(|_| cell.len() == 3 && is_suspect) else { return Ok(()) };
        let offset = |part: &str| part.as_ptr().addr() - self.row.as_ptr().addr();
        let is_unlike_separator = match self.row.get(offset(last) + last.len()..offset(cell)) {
            Some(",") => self.has_spaced_commas,
            Some(" ") => self.separator == '\t',
            _ => return Ok(()),
        };
        let is_zero_padded = cell.starts_with('0') && last.len() < 3;
        if (is_unlike_separator || is_zero_padded)
            && is_leading_group(number::unsigned(last))
            && number::are_digits(cell)
        {
            let why = "this may be one number with a thousands separator (remove it), \
                       or two cells (write them as the others are)";
            return refuse(last, why);
        }
        Ok(())
    }
}

/// A JSON key that declares a rule, for which no option is given.
pub fn json_key(key: &str, value: &str, settings: &Settings) -> Result<()> {
    let name = key.to_lowercase().replace(['_', '-', ' '], "");
    let (option, is_given) = match name.trim_end_matches("value").trim_end_matches("id") {
        "wall" | "walls" | "nodata" | "fill" | "missing" => ("--wall", settings.legend.has_walls()),
        "maxhealth" | "cap" => ("--max-health", settings.has_cap),
        "costs" => ("--costs", settings.has_costs),
        _ => return Ok(()),
    };
    if is_given || ["null", "false", "[]"].contains(&value) {
        return Ok(());
    }
    refuse(
        value,
        format!("the key {} may be a rule (pass {option}) or not (remove it)", quoted(key)),
    )
}

/// Any word is a valid id, so a wall such as `9O` or `9,10` would otherwise match nothing in silence.
pub fn mistyped_wall(text: &str, legend: &Legend) -> Result<()> {
    for (id, _) in legend.words.iter().filter(|(_, meaning)| **meaning == Meaning::Wall) {
        if number::begins(id)
            && !number::is_number(id)
            && (id.contains([',', ' ']) || !text.contains(id.as_str()))
        {
            return refuse(
                text,
                format!("no cell is the wall {}: give each number its own --wall", quoted(id)),
            );
        }
    }
    Ok(())
}
