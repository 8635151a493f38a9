//! Rows that could be read in two ways. Each check can only refuse, and names both readings and the
//! option or edit that picks each.

use super::labels;
use crate::number::{self, counts_up};
use crate::read::cells::Shape;
use crate::read::lines::Line;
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

pub fn check(table: &Table) -> Result<()> {
    table.shape.check_is_one_grid()?;
    thousands(table.body)?;
    first_row(table)?;
    first_column(table)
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
    let is_padded = |row: Line| row.text.trim_ascii().contains("  ") || row.text.contains('\t');
    length > 2 || (length == 2 && (body.is_from_spreadsheet() || body.onward().any(is_padded)))
}

fn first_row(&Table { head, body, labels, shape, settings }: &Table) -> Result<()> {
    // Words that are divided by spaces may be a title that has as many by chance.
    let is_under_header = head.last.is_some_and(|above| {
        (above.is_from_spreadsheet() || labels::is_row(&above, 0, &settings.legend))
            && (shape.cols..=shape.cols + labels).contains(&above.width())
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
    if is_aligned || is_named || may_be_meant || counts {
        let first = margin + labels;
        let options = format!("(pass --index={}) or cells (--index={first})", first + 1);
        return doubt(body.field(labels), format!("this column may be row labels {options}"));
    }
    Ok(())
}

/// Whether pandas gives this name to row labels that it has made into a column.
fn names_labels(name: &str) -> bool {
    name == "index" || name.starts_with("Unnamed: 0") || name == "level_0"
}
