//! Rows that could be read in two ways. Each check can only refuse, and names both readings and the
//! option or edit that picks each.

use super::{labels, names};
use crate::echo::quoted;
use crate::number::{self, counts_up};
use crate::read::cells::Shape;
use crate::read::lines::{Line, words};
use crate::read::refusal::{Result, doubt};
use crate::read::settings::{Count, Settings};
use crate::read::text::is_between_groups;
use crate::read::titles::Head;

/// Rows that have been read.
pub struct Table<'a> {
    pub head: &'a Head<'a>,
    pub body: Line<'a>,
    pub labels: usize,
    pub shape: &'a Shape<'a>,
    pub settings: &'a Settings,
}

impl<'a> Table<'a> {
    /// Whether so many names are one for each column, with or without the labels.
    fn fits(&self, names: usize) -> bool {
        (self.shape.cols..=self.shape.cols + self.labels).contains(&names)
    }

    /// The line just above the rows, if it has a field for each column.
    fn header(&self) -> Option<Line<'a>> {
        self.head.last.filter(|above| self.fits(above.width()))
    }
}

pub fn check(table: &Table) -> Result<()> {
    table.shape.check_is_one_grid()?;
    thousands(table.body)?;
    one_column(table)?;
    first_row(table)?;
    first_column(table)?;
    list_of_names(table)?;
    totals(table)
}

/// Rows such as `-1,200` or `-4,00` may each be one number.
fn one_column(table: &Table) -> Result<()> {
    let Table { body, labels, shape, settings, .. } = *table;
    let is_settled = settings.format.is_some() || labels > 0 || table.header().is_some();
    if is_settled || body.splitter.separator != Some(',') || shape.cols < 2 {
        return Ok(());
    }
    let rows =
        || body.onward().map(|row| row.text.trim_ascii().split_once(',').unwrap_or_default());
    let is_whole = |text: &str| {
        let digits = number::unsigned(text);
        number::are_digits(digits) && (digits == "0" || !digits.starts_with('0'))
    };
    let is_group = |text: &str| text.len() == 3 && number::are_digits(text);
    let are_thousands = rows().all(|(first, rest)| {
        is_whole(first) && number::unsigned(first).len() <= 3 && rest.split(',').all(is_group)
    });
    // Three or more columns of three digits each are an ordinary table.
    let are_thousands = are_thousands && (shape.cols == 2 || !rows().all(|row| is_group(row.0)));
    let are_decimals = rows().all(|(first, rest)| is_whole(first) && number::are_digits(rest))
        && rows().any(|(_, rest)| !is_whole(rest));
    let comma = match (are_thousands, are_decimals) {
        (true, _) => "separate thousands (remove them)",
        (_, true) => "be decimal commas (write whole numbers)",
        _ => return Ok(()),
    };
    doubt(body.text, format!("these commas may {comma} or divide cells (pass --format rows)"))
}

/// A mark between a digit and three more may be for thousands.
fn thousands(body: Line) -> Result<()> {
    let text = body.splitter.text;
    // Each mark is in doubt only in rows that have this other text.
    let (mark, other, otherwise) = match body.splitter.separator {
        Some(';' | '\t') => ('.', ".", "be a decimal point (remove the decimals)"),
        Some(',') => (',', ", ", "divide two cells (put a space after it)"),
        Some(' ') => (' ', "\t", "divide two cells (make it a tab)"),
        _ => return Ok(()),
    };
    let rows = text.contains(other).then(|| body.onward()).into_iter().flatten();
    for row in rows.map(|row| row.text.trim_ascii()).filter(|row| row.contains(other)) {
        let is_grouping = |&(at, _): &_| {
            let (before, after) = row.as_bytes().split_at(at);
            is_between_groups(before, &after[1..])
        };
        if let Some((_, place)) = row.match_indices(mark).find(is_grouping) {
            return doubt(place, format!("this may separate thousands (remove it) or {otherwise}"));
        }
    }
    Ok(())
}

/// Whether a count of this `length` is too long to be chance. A grid that is typed with single
/// spaces often begins with 0 and 1, so there it takes three.
fn is_long_count(length: usize, body: &Line) -> bool {
    length > 2 || (length == 2 && (body.is_from_spreadsheet() || is_padded(body)))
}

fn is_padded(body: &Line) -> bool {
    body.onward().any(|row| row.text.trim_ascii().contains("  ") || row.text.contains('\t'))
}

fn first_row(table: &Table) -> Result<()> {
    let Table { head, body, labels, shape, settings } = *table;
    // Words that are divided by spaces may be a title that has as many by chance.
    let is_under_header = table.header().is_some_and(|above| {
        above.is_from_spreadsheet() || labels::is_row(&above, 0, &settings.legend)
    });
    let is_settled = settings.header != Count::Unknown || is_under_header;
    let Some(next) = body.next().filter(|_| !is_settled) else { return Ok(()) };
    let meaning = if counts_up(body.fields().skip(labels).chain(next.fields().skip(labels))) {
        return Ok(());
    } else if counts_up(body.fields().skip(labels)) && is_long_count(shape.cols, &body) {
        "number the columns"
    } else if labels > 0 && !number::begins(body.field(0)) && number::is_number(next.field(0)) {
        "name the columns"
    } else {
        return Ok(());
    };
    let (as_header, as_cells) = (head.count + 1, head.count);
    let options = format!("(pass --header={as_header}) or be cells (pass --header={as_cells})");
    doubt(body.text, format!("this row may {meaning} {options}"))
}

fn first_column(&Table { head, body, labels, shape, settings }: &Table) -> Result<()> {
    if matches!(settings.index, Count::Given(_)) || shape.cols < 2 {
        return Ok(());
    }
    let margin = body.splitter.margin;
    let names = head.last.filter(|above| labels == 0 && above.width() + 1 == shape.cols);
    let is_aligned = names.is_some_and(|names| labels::is_aligned(&names, &body));
    let is_named = head.last.is_some_and(|above| {
        let has_corner = labels == 0 && above.indent() > 0;
        above.width() == labels + shape.cols && (has_corner || names_labels(above.field(labels)))
    });
    // Plain --index may mean the margin, or the column after it.
    let may_be_meant = margin > 0 && settings.index == Count::Implied;
    let counts = counts_up(body.onward().map(|row| row.field(labels)))
        && ((names.is_some() && shape.rows > 1) || is_long_count(shape.rows, &body));
    let is_indented = labels == 0 && has_indented_title(head, &body);
    if is_aligned || is_indented || is_named || may_be_meant || counts {
        let first = margin + labels;
        let options = format!("(pass --index={}) or cells (--index={first})", first + 1);
        return doubt(body.field(labels), format!("this column may be row labels {options}"));
    }
    Ok(())
}

/// pandas prints column names further in than the row labels. They may have spaces, or a line of
/// their own below them, so only their places show whether the first column has a name.
fn has_indented_title(head: &Head, body: &Line) -> bool {
    fn ends_of_words(line: &str) -> impl Iterator<Item = usize> {
        words(line).map(|word| word.as_ptr().addr() + word.len() - line.as_ptr().addr())
    }
    if body.is_from_spreadsheet() || head.titles.is_empty() {
        return false;
    }
    let indent = |line: &Line| line.text.len() - line.text.trim_ascii_start().len();
    let (of_rows, is_padded) = (body.onward().map(|row| indent(&row)).min(), is_padded(body));
    head.titles.iter().any(|title| {
        Some(indent(title)) > of_rows
            && (is_padded || labels::is_aligned(title, body))
            && !ends_of_words(title.text).eq(ends_of_words(body.text))
    })
}

/// With too few names, the first columns may be labels. With too many, columns may be missing.
fn list_of_names(table: &Table) -> Result<()> {
    let Table { head, shape, settings, .. } = *table;
    let counted = |line: &Line| names::count_in(line.text);
    // Whatever is above a whole header says nothing about the columns.
    if head.last.as_ref().and_then(counted).is_some_and(|count| table.fits(count)) {
        return Ok(());
    }
    for title in &head.titles {
        let Some(count) = counted(title).filter(|&count| !table.fits(count)) else { continue };
        let remedy = match shape.cols.checked_sub(count) {
            Some(_) if settings.index != Count::Unknown => continue,
            Some(extra) => {
                let labels = table.body.splitter.margin + table.labels + extra;
                format!("if the rows begin with labels, pass --index={labels}")
            }
            None if names::ends_in_version(title.text) => continue,
            None => "add the columns that are missing".into(),
        };
        let (cols, lines) = (shape.cols, head.count);
        let cause = format!("this line has {count} names, but the rows have a length of {cols}");
        return doubt(title.text, format!("{cause}: {remedy}; for a title, pass --header={lines}"));
    }
    Ok(())
}

fn totals(table: &Table) -> Result<()> {
    let Table { body, labels, shape, .. } = *table;
    let header = table.header().into_iter();
    let columns = header.flat_map(|header| header.fields().skip(header.width() - shape.cols));
    let rows = body.onward().take_while(|_| labels > 0).flat_map(|row| row.fields().take(labels));
    columns.chain(rows).find(|name| names::is_total(name)).map_or(Ok(()), |name| {
        let why = "may name totals (remove that row or column) or cells (rename it)";
        doubt(name, format!("{} {why}", quoted(name)))
    })
}

/// Whether pandas gives this name to row labels that it has made into a column.
fn names_labels(name: &str) -> bool {
    name == "index" || name.starts_with("Unnamed: 0") || name == "level_0"
}
