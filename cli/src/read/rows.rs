//! The plain form: a row to a line, perhaps under titles or a header, perhaps with row labels.

use super::cells::{Cells, Shape};
use super::doubts::{self, Blocks, Table};
use super::lines::{Line, Splitter};
use super::text::{Result, end_of, fault_of, quoted, refuse};
use super::{MAX_TITLES, Settings, comments, judge, labels};

pub fn read(splitter: &Splitter, settings: &Settings, cells: &mut Cells) -> Result<()> {
    let (declared, mut labels) = (settings.header.or_zero(), settings.index.or_zero());
    let (mut titles, mut above, mut body) = (Vec::new(), None, None);
    for (number, line) in splitter.lines().enumerate().skip(declared.saturating_sub(1)) {
        let is_declared = number < declared;
        // Below a header, numbers after an empty corner are a row that has lost its label.
        let is_under_header = |above: Line| above.width() == line.width() && line.is_row(0);
        if (is_declared || !above.is_some_and(is_under_header))
            && let Some(count) = labels::under(&line, is_declared, settings.index)?
        {
            (above, body, labels) = (Some(line), line.next(), count);
            break;
        }
        if !is_declared {
            if labels == 0 && judge::begins(&line) {
                let first_row = judge::read(line, cells)?;
                doubts::titles(&titles, &first_row, declared)?;
                return doubts::implied_header(&first_row, 0, settings);
            }
            if line.is_row(labels) {
                body = Some(line);
                break;
            }
            if titles.len() == MAX_TITLES {
                break;
            }
            titles.push(line);
        }
        above = Some(line);
    }
    let Some(body) = body else { return refuse_for_want_of_rows(splitter, &titles) };

    let shape =
        add_rows(body, labels, cells).map_err(|refusal| comments::with_hint(refusal, splitter))?;
    if let Some(header) = above {
        check_named_columns(&header, &body)?;
    }
    doubts::titles(&titles, &body, declared)?;
    let lines_above =
        splitter.lines().take_while(|line| line.text.as_ptr() < body.text.as_ptr()).count();
    doubts::of_table(&Table { above, body, lines_above, labels, shape: &shape, settings })?;
    shape.finish(cells);
    Ok(())
}

/// Adds every line from `body` on.
pub fn add_rows(body: Line, labels: usize, cells: &mut Cells) -> Result<Shape> {
    // Leading tabs are an indent, if every row has as many.
    let indent = |row: &Line| match (labels, row.separator) {
        (0, '\t') => row.fields().take_while(|field| field.is_empty()).count(),
        _ => 0,
    };
    let (body_indent, mut shape, mut blocks) = (indent(&body), Shape::default(), Blocks::default());
    for row in body.onward() {
        if indent(&row) != body_indent {
            return refuse(row.text, "a hole: this row or the first begins with no cell");
        }
        shape.add_row(cells.add_line(&row, labels + body_indent)?, end_of(row.text))?;
        blocks.add_row(row.text, row.follows_blank)?;
    }
    Ok(shape)
}

/// Rows that end in a separator, under a header that is wider than they are, have lost a column.
fn check_named_columns(header: &Line, body: &Line) -> Result<()> {
    let is_alike =
        header.is_from_spreadsheet() && (header.separator == body.separator || body.width() == 1);
    match header.fields().nth(body.width()) {
        Some(name) if is_alike && body.ends_in_separator => {
            let why = "names a column that is empty: fill in its cells, or remove it";
            refuse(name, format!("{} {why}", quoted(name)))
        }
        _ => Ok(()),
    }
}

/// Names what a file with no row of cells has instead.
fn refuse_for_want_of_rows(splitter: &Splitter, titles: &[Line]) -> Result<()> {
    let (text, legend) = (splitter.text, splitter.legend);
    let last = text.trim_end().rsplit('\n').next().unwrap_or(text);
    if let Some(bar) = text.find('|').filter(|&bar| text[bar..].contains("--")) {
        return refuse(&text[bar..], "this is a Markdown table: write its cells as CSV");
    }
    if last.contains(['.', '#', '@', '*', '~'])
        && !last.contains(|each: char| each.is_ascii_digit() || " ,;".contains(each))
    {
        return refuse(last, "this is a map of characters: give each a --tile or a --wall");
    }
    if let Some(bracket) = text.find("![") {
        return refuse(
            &text[bracket..],
            "this is source code: keep only the brackets, as in [[1,2],[3,4]]",
        );
    }
    let is_garbled = |line: &Line| line.text.contains('\0');
    let is_damaged = |line: &&Line| 2 * doubts::values_in(line) >= line.width() || is_garbled(line);
    if let Some(line) = titles.iter().find(is_damaged)
        && let Some(field) = line.fields().find(|field| !field.is_empty() && !legend.is_cell(field))
    {
        let hint = if labels::are_names(*line) { "; for row labels, pass --index" } else { "" };
        return refuse(field, fault_of(field) + hint);
    }
    if titles.len() == MAX_TITLES {
        return refuse(text, format!("no grid: more than {MAX_TITLES} lines come before any row"));
    }
    refuse(end_of(text), "no grid: found no row of numbers, or of --tile or --wall ids")
}
