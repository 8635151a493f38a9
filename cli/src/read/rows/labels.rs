//! A header that marks the first columns of rows as labels, as pandas and R write one.

use crate::number;
use crate::read::legend::Legend;
use crate::read::lines::{Line, Splitter, words};
use crate::read::refusal::Result;
use crate::read::settings::Settings;
use crate::read::titles::{first_word, is_header};

/// Whether there are fields from `first` on, and each is a number, an id or empty.
pub fn is_row(line: &Line, first: usize, legend: &Legend) -> bool {
    line.fields().nth(first).is_some() && first_word(line, first, legend).is_none()
}

/// The same, but a field may be a damaged cell such as `NaN`. That cell is then what gets refused,
/// and not the label before it.
fn is_like_row(line: &Line, first: usize, legend: &Legend) -> bool {
    line.fields().nth(first).is_some()
        && line.fields().skip(first).all(|field| field.is_empty() || legend.is_like_cell(field))
}

/// The number of label columns that `--index` gives, not counting a margin.
pub fn given(splitter: &Splitter, settings: &Settings) -> Option<usize> {
    settings.index.known().map(|count| count.saturating_sub(splitter.margin))
}

/// The number of label columns, if `header` has the shape to name just the other columns of the
/// rows below it: it has an empty corner, or too few names.
pub fn by_shape(header: &Line, settings: &Settings) -> Option<usize> {
    let (body, corner) = (header.next()?, header.indent());
    let labels = given(header.splitter, settings).unwrap_or(corner.max(1));
    let (names, width) = (header.width(), body.width());
    let is_as_wide = match corner {
        0 => names + labels == width,
        // A body that ends in empty cells is still a body, and is refused for those.
        _ => names == width || (names > width && body.ends_in_separator),
    };
    let has_labels = labels > 0 && !body.field(0).is_empty();
    let legend = &settings.legend;
    let has_cells = is_like_row(&body, labels, legend)
        || (corner > 0 && body.fields().skip(labels).any(|field| legend.is_cell(field)));
    (is_as_wide && has_labels && has_cells).then_some(labels)
}

/// The number of label columns, if `header` has that shape and cannot be a row or a title.
pub fn under(header: &Line, settings: &Settings) -> Result<Option<usize>> {
    let (Some(labels), Some(body)) = (by_shape(header, settings), header.next()) else {
        return Ok(None);
    };
    let (legend, corner) = (&settings.legend, header.indent());
    let names = || header.fields().skip(corner);
    let are_given = settings.index.known().is_some();
    let counts = || number::counts_up(body.onward().map(|row| row.field(0)));
    let are_numbered = || body.next().is_some() && counts();
    let is_printed = is_aligned(header, &body) && counts();
    let are_marked = || are_given || are_names(body, legend);
    let are_several = names().nth(1).is_some();
    let is_sure = match (corner, is_row(header, 0, legend)) {
        // One name too few. A title can have that many words, so the first column must be names,
        // or the row numbers of a printed frame.
        (0, false) => {
            // One name shows no separator, so `y -1,200` below it may be a label and one number.
            let may_hold_cell = !are_several && words(body.field(0)).skip(1).any(number::is_number);
            is_header(header, legend)?
                && (is_printed || (!may_hold_cell && are_names(body, legend)))
        }
        (0, true) => {
            number::counts_up(names())
                && (is_printed || (are_several && (are_marked() || are_numbered())))
        }
        // One word after the corner could be an indented title.
        (_, false) => (are_several && is_header(header, legend)?) || are_marked() || are_numbered(),
        // Numbers after the corner could be a row with a hole, unless they are such as years.
        (_, true) => {
            let are_sorted = names().map(|name| name.parse::<f64>().ok()).is_sorted();
            let are_unsigned = names().all(|name| !name.starts_with('-'));
            number::counts_up(names())
                || (are_sorted && (are_marked() || (are_unsigned && are_numbered())))
        }
    };
    Ok(is_sure.then_some(labels))
}

/// R and pandas print a header that has no name for the labels, and align it with the cells.
pub fn is_aligned(header: &Line, body: &Line) -> bool {
    header.text.starts_with(' ') && header.text.chars().count() == body.text.len()
}

/// Whether each line from `body` on is a name and then cells. A name is a word, or a number that
/// alone is in quotes. A word that comes twice running is more likely a cell with no `--tile`.
pub fn are_names(body: Line, legend: &Legend) -> bool {
    let (width, mut last) = (body.width(), "");
    body.onward().all(|row| {
        let label = row.field(0);
        let alone_is_quoted = row.text.trim_start().starts_with('"') && !row.text.ends_with('"');
        // A date or an interval begins as a number does, and is a name all the same.
        let is_damaged =
            legend.is_like_cell(label) && !label.contains(|each: char| each.is_numeric());
        let is_word = !label.is_empty() && label != "-" && !legend.is_cell(label) && !is_damaged;
        let is_new = std::mem::replace(&mut last, label) != label;
        (alone_is_quoted || (is_word && is_new))
            && row.width() == width
            && is_like_row(&row, 1, legend)
    })
}
