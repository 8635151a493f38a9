//! A row to a line, perhaps under titles or a header, perhaps with row labels.

mod doubts;
mod labels;
mod names;
mod separator;

use super::cells::{Cells, fault_of};
use super::lines::{Line, Splitter};
use super::refusal::{Result, no_grid, refuse};
use super::settings::{Count, Settings};
use super::text::end_of;
use super::titles::{self, Head, first_word};
use crate::echo::quoted;
use crate::grid::GridFile;
use crate::read::legend::Legend;
use doubts::Table;
use labels::is_row;

const NO_GRID: &str = "no grid: found no row of numbers, or of --tile or --wall ids";

/// `comments` are those above `text`.
pub fn read(comments: &str, text: &str, settings: &Settings) -> Result<GridFile> {
    let legend = &settings.legend;
    let (separator, text) = separator::find(text, legend);
    if settings.format.is_none() && legend.has_character(separator) && text.contains(separator) {
        return no_grid(text, "no grid: the separator of these rows is an id");
    }
    let mut splitter = Splitter::new(text, separator);
    splitter.margin = margin_of(&splitter, settings);

    let (head, labels) = find_body(&splitter, settings)?;
    let Some(body) = head.body.filter(|body| {
        body.fields().nth(labels).is_some() || body.next().is_some_and(|next| next.width() > labels)
    }) else {
        return refuse_titles(&head, text, labels, legend);
    };
    let mut cells = Cells::new(settings);
    let shape = cells.add_rows(body, labels).or_else(|refusal| {
        match first_word(&body, labels, legend) {
            Some(word) => refuse_first_row(&body, word, settings.header == Count::Unknown, legend),
            None => Err(refusal),
        }
    })?;

    check_named_columns(&head, &body)?;
    let widths = shape.cols..=shape.cols + labels;
    head.check(widths.clone(), settings, "")?;
    titles::check_plain_header(&head, comments, widths, settings)?;
    doubts::check(&Table { head: &head, body, labels, shape: &shape, settings })?;
    Ok(cells.finish(text)?.skipping(head.count, splitter.margin + labels))
}

/// How many columns at the left are empty in every line that has a cell.
fn margin_of(splitter: &Splitter, settings: &Settings) -> usize {
    if splitter.lines_upward().next().is_none_or(|last| last.indent() == 0) {
        return 0;
    }
    let has_cell = |line: &Line| line.fields().any(|field| settings.legend.is_cell(field));
    let rows = splitter.lines().skip(settings.header.or_zero()).filter(has_cell);
    rows.map(|row| row.indent()).min().unwrap_or(0)
}

/// The lines above the rows, and the number of label columns.
fn find_body<'a>(splitter: &'a Splitter, settings: &Settings) -> Result<(Head<'a>, usize)> {
    let legend = &settings.legend;
    let given = labels::given(splitter, settings).unwrap_or(0);
    let mut head = Head::new(splitter.lines(), settings, |line| {
        is_row(line, given, legend) || !matches!(labels::under(line, settings), Ok(None))
    })?;
    let labels = match (settings.header, head.last, head.body) {
        (Count::Unknown, above, Some(line)) => {
            // Below a header, numbers after an empty corner are a row that has lost its label.
            let is_under_header = above.is_some_and(|above| above.width() == line.width())
                && is_row(&line, 0, legend);
            let labels = if is_under_header { None } else { labels::under(&line, settings)? };
            if labels.is_some() {
                (head.last, head.count, head.body) = (Some(line), head.count + 1, line.next());
            }
            labels
        }
        (_, Some(header), _) if header.indent() > 0 => labels::by_shape(&header, settings),
        (_, Some(header), _) => labels::under(&header, settings)?,
        _ => None,
    };
    Ok((head, labels.unwrap_or(given)))
}

/// A header that is wider than the rows names a column that was taken for a margin.
fn check_named_columns(head: &Head, body: &Line) -> Result<()> {
    let Some(header) = head.last.filter(Line::is_from_spreadsheet) else { return Ok(()) };
    let name = match header.fields().nth(body.width()) {
        Some(name) if body.ends_in_separator => name,
        Some(_) if body.splitter.margin > 0 => header.field(0),
        _ => return Ok(()),
    };
    let why = "names a column that is empty: fill in its cells, or remove it";
    refuse(name, format!("{} {why}", quoted(name)))
}

/// Every line has passed as a title. If one is half cells, it was meant as a row.
fn refuse_titles<T>(head: &Head, text: &str, labels: usize, legend: &Legend) -> Result<T> {
    let row = head.titles.iter().find(|title| titles::is_half_cells(title, legend));
    match row.and_then(|row| Some((row, first_word(row, labels, legend)?))) {
        Some((row, word)) => refuse_first_row(row, word, false, legend),
        None => no_grid(end_of(text), NO_GRID),
    }
}

fn refuse_first_row<T>(row: &Line, word: &str, may_be_title: bool, legend: &Legend) -> Result<T> {
    let is_first = word.as_ptr() == row.field(0).as_ptr();
    let hint = if is_first && labels::are_names(*row, legend) {
        format!("; for row labels, pass --index={}", row.splitter.margin + 1)
    } else if may_be_title
        && !row.fields().any(|field| legend.is_cell(field))
        && row.next().is_some_and(|next| next.width() != row.width() && is_row(&next, 0, legend))
    {
        "; to drop the first N lines, pass --header=N".into()
    } else {
        String::new()
    };
    refuse(word, fault_of(word) + &hint)
}
