//! A header that marks the first columns as row labels, as pandas and R write one.

use super::Count;
use super::doubts::{counts_up, is_no_data_word, values_in};
use super::lines::Line;
use super::text::{Result, refuse};

/// The number of label columns, if `header` names just the other columns of the rows below it.
/// `is_declared` says whether `--header` covers it.
pub fn under(header: &Line, is_declared: bool, index: Count) -> Result<Option<usize>> {
    let corner = header.fields().take_while(|field| field.is_empty()).count();
    let labels = index.known().unwrap_or(corner.max(1));
    let Some(body) = header.next() else { return Ok(None) };
    let (names, width) = (header.width(), body.width());
    let is_as_wide = match corner {
        0 => names + labels == width,
        // A body that ends in empty cells is still a body, and is refused for those.
        _ => names == width || (names > width && body.ends_in_separator),
    };
    let is_alike = names == 1 || header.separator == body.separator;
    if labels == 0 || !is_as_wide || !is_alike || body.field(0).is_empty() || !body.is_row(labels) {
        return Ok(None);
    }

    let are_columns_numbered = counts_up(header.fields().skip(corner));
    let are_labels = || {
        let is_numbered = body.next().is_some() && counts_up(body.onward().map(|row| row.field(0)));
        index != Count::Unknown || is_numbered || are_names(body)
    };
    let is_header = match corner {
        // One name too few. A title can have that many words, so the first column must be names.
        0 if header.is_row(0) => names > 1 && are_columns_numbered && are_labels(),
        0 => are_names(body),
        // Numbers after the corner could be a row with a hole, and one word an indented title.
        _ => {
            let are_words = names - corner > 1 && 2 * values_in(header) < names - corner;
            let are_sorted = || {
                header
                    .fields()
                    .skip(corner)
                    .map(str::parse::<f64>)
                    .map(|name| name.ok())
                    .is_sorted()
            };
            let could_be_names = !header.is_row(0) || are_sorted();
            is_declared || are_columns_numbered || are_words || (could_be_names && are_labels())
        }
    };
    if !is_header && corner > 0 && !header.is_row(0) {
        let why = format!(
            "this may be a header over row labels (pass --index={labels}), or a title (--index=0)"
        );
        return refuse(header.field(corner), why);
    }
    Ok(is_header.then_some(labels))
}

/// Whether each line from `body` on is a name and then cells. A name is a word, or a number that
/// alone is in quotes. A word that comes twice running is more likely a cell with no `--tile`.
pub fn are_names(body: Line) -> bool {
    let (legend, width, mut last) = (body.splitter.legend, body.width(), "");
    body.onward().all(|row| {
        let label = row.field(0);
        let alone_is_quoted = row.text.trim_start().starts_with('"') && !row.text.ends_with('"');
        let is_word = !label.is_empty() && !legend.is_cell(label) && !is_no_data_word(label);
        let is_new = std::mem::replace(&mut last, label) != label;
        (alone_is_quoted || (is_word && is_new)) && row.width() == width && row.is_row(1)
    })
}
