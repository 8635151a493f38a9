//! Which `#` begins a comment, and which of those could have been a cell instead.

use super::cells::Shape;
use super::doubts::is_no_data_word;
use super::lines::{Line, Splitter};
use super::text::{Refusal, Result, refuse};

/// Where the comment in `line` begins.
pub fn start(line: &str, splitter: &Splitter) -> Option<usize> {
    if splitter.is_map {
        let words = line.trim_start().strip_prefix("# ")?;
        let has_words = words.starts_with(char::is_alphabetic);
        return (has_words && !splitter.legend.has_word(" ")).then_some(0);
    }
    let first = line.find('#')?;
    // A spreadsheet puts a comment in quotes if it holds the separator.
    if &line[..first] == "\"" && begins(None, &line[first..], splitter) {
        let is_alone =
            line.rsplit('"').next().is_some_and(|after| !after.contains(char::is_alphanumeric));
        return (is_alone && line.replace("\"\"", "").matches('"').count() == 2).then_some(0);
    }
    let mut is_in_quotes = false;
    line.match_indices(['"', '#']).find_map(|(at, found)| {
        is_in_quotes ^= found == "\"";
        let before = line[..at].chars().next_back();
        (!is_in_quotes && begins(before, &line[at..], splitter)).then_some(at)
    })
}

/// A `#` begins no comment where it is an id, or may stand for a cell: in `1,#,3` or `1#3`, or in a
/// spreadsheet's `#N/A` or `#DIV/0!`.
pub fn begins(before: Option<char>, text: &str, splitter: &Splitter) -> bool {
    let Some(after) = text.strip_prefix('#') else { return false };
    let ends_field = |each: char| ",;\t\"".contains(each) || Some(each) == splitter.declared;
    let length = after.find(|each| ends_field(each) || "# \n]}".contains(each));
    let word = &text[..1 + length.unwrap_or(after.len())];
    let is_error = word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    let is_placed = match before {
        None | Some(' ') => !after.starts_with(ends_field),
        Some(_) => after.starts_with(|next: char| next == ' ' || next.is_alphabetic()),
    };
    is_placed && !is_error && word != "#N/A" && !splitter.legend.has_word(word)
}

/// Refuses a comment if the grid would also be whole with its `#` as a cell, or in a row's label.
pub fn check(body: &Line, labels: usize, shape: &Shape) -> Result<()> {
    let as_cell = "this # may be a cell (pass --wall '#') or begin a comment (remove it)";
    let as_label = "this # may begin a row's label (put that in quotes) or a comment (remove it)";
    let mut ends_of_rows = Vec::new();
    for line in body.splitter.commented_lines() {
        let hidden = body.with_text(line.comment);
        let could_be_row = line.text.is_empty() && hidden.width() == labels + shape.cols;
        if could_be_row && could_be_cells(&hidden, labels) {
            return refuse(line.comment, if labels == 0 { as_cell } else { as_label });
        }
        if !line.text.is_empty()
            && line.comment.as_ptr() > body.text.as_ptr()
            && could_be_cells(&hidden, 0)
        {
            ends_of_rows.push(hidden);
        }
    }
    if ends_of_rows.len() == shape.rows
        && ends_of_rows.windows(2).all(|ends| ends[0].width() == ends[1].width())
    {
        return refuse(ends_of_rows[0].text, as_cell);
    }
    Ok(())
}

/// Rows may be ragged only because a `#` in them was read as a comment.
pub fn with_hint(mut refusal: Refusal, splitter: &Splitter) -> Refusal {
    let hides_cells =
        |line: Line| !line.text.is_empty() && could_be_cells(&line.with_text(line.comment), 0);
    if refusal.why.starts_with("ragged") && splitter.commented_lines().any(hides_cells) {
        refusal.why += "; if # is a cell, pass --wall '#'";
    }
    refusal
}

fn could_be_cells(line: &Line, first: usize) -> bool {
    let is_cell = |field| field == "#" || line.splitter.legend.is_cell(field);
    let is_no_data = |field: &str| !field.starts_with('#') && is_no_data_word(field);
    line.fields().skip(first).all(|field| is_cell(field) || is_no_data(field))
}
