//! Text that could be read in two ways. Each check here can only refuse, and names both readings
//! and the option or edit that picks each.

use super::cells::Shape;
use super::lines::Line;
use super::text::{Result, fault_of, groups_digits, refuse};
use super::{Count, Settings, comments};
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
    comments::check(&table.body, table.labels, table.shape)?;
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
    let could_be_size = || {
        let side = |index| number::parse(body.field(index)).ok().filter(|&side| side > 0);
        let others = (shape.rows * shape.cols) as i64 - 2;
        let area = side(0).zip(side(1)).and_then(|(rows, cols)| rows.checked_mul(cols));
        labels == 0 && others > 1 && area == Some(others)
    };
    let as_cells = format!("or be cells (pass --header={lines_above})");
    let Some(next) = body.next() else {
        let why = format!("these may be the grid's size (put them on a line alone) {as_cells}");
        return if could_be_size() { refuse(body.text, why) } else { Ok(()) };
    };
    let meaning = if counts_up(body.fields().skip(labels).chain(next.fields().skip(labels))) {
        return Ok(());
    } else if shape.cols >= least_count(&body) && counts_up(body.fields().skip(labels)) {
        "number the columns"
    } else if shape.cols == 2 && could_be_size() {
        "be the grid's size"
    } else if labels > 0 && !number::begins(body.field(0)) && number::is_number(next.field(0)) {
        "name the columns"
    } else {
        return Ok(());
    };
    refuse(
        body.text,
        format!("this row may {meaning} (pass --header={}) {as_cells}", lines_above + 1),
    )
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

/// How many fields are cells, or look like damaged ones: `12a`, `$12` or `NA`, but not `c12`. A
/// word that comes twice running counts too, as names do not repeat.
pub fn values_in(line: &Line) -> usize {
    let is_value = |field: &str| {
        let digits = field.trim_start_matches(|each: char| !each.is_alphanumeric());
        number::begins(digits) || is_no_data_word(field) || line.splitter.legend.has_word(field)
    };
    let (mut count, mut last) = (0, "");
    for field in line.fields().filter(|field| !field.is_empty()) {
        (count, last) = (count + usize::from(is_value(field) || field == last), field);
    }
    count
}

pub fn is_no_data_word(word: &str) -> bool {
    let words =
        ["nan", "-nan", "inf", "-inf", "na", "n/a", "null", "none", "wall", "?", "-", "..."];
    words.iter().any(|each| each.eq_ignore_ascii_case(word)) || word.starts_with('#')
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

/// A mark that is unlike the row's separators, between a digit and three more, may be for
/// thousands.
pub fn thousands(row: &Line) -> Result<()> {
    let (mark, otherwise) = match row.separator {
        ';' => ('.', "be a decimal point (remove the decimals)"),
        '\t' => (' ', "divide two cells (make it a tab)"),
        ',' if row.text.contains(", ") => (',', "divide two cells (put a space after it)"),
        _ => return Ok(()),
    };
    match row.text.match_indices(mark).find(|&(at, _)| groups_digits(row.text, at, mark)) {
        Some((_, place)) => {
            refuse(place, format!("this may separate thousands (remove it) or {otherwise}"))
        }
        None => Ok(()),
    }
}

/// Any word is a valid id, so a wall such as `9O` or `9,10` would otherwise match nothing in
/// silence.
pub fn mistyped_wall(text: &str, legend: &Legend) -> Result<()> {
    let is_mistyped = |id: &str| {
        number::begins(id)
            && !number::is_number(id)
            && (id.contains([',', ' ']) || !text.contains(id))
    };
    match legend.words.iter().find(|&(id, &meaning)| meaning == Meaning::Wall && is_mistyped(id)) {
        Some((id, _)) => {
            refuse(text, format!("no cell is the wall '{id}': give each its own --wall"))
        }
        None => Ok(()),
    }
}
