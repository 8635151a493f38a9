//! Finds the one separator that a file of rows has.

use crate::read::legend::Legend;
use crate::read::lines::SEPARATORS;
use crate::read::titles::MAX_TITLES;

/// The separator, and the text after any line that declares it.
pub fn find<'a>(text: &'a str, legend: &Legend) -> (char, &'a str) {
    declared(text).unwrap_or_else(|| (of_last_row(text, legend), text))
}

/// The separator that Excel's `sep=` line declares, and the text after that line.
fn declared(text: &str) -> Option<(char, &str)> {
    let (first, rest) = text.trim_start().split_once('\n')?;
    let (&byte, after) =
        first.trim_start_matches('"').strip_prefix("sep=")?.as_bytes().split_first()?;
    (byte.is_ascii() && !after.iter().any(u8::is_ascii_alphanumeric)).then_some((byte.into(), rest))
}

/// The separator of the last row. A title need not have that of the rows, so the first will not do.
/// Nor will a footer, or a row that is cut short: those are refused later, at their own place.
fn of_last_row(text: &str, legend: &Legend) -> char {
    let mut found = text.rsplit('\n').take(MAX_TITLES).filter_map(|line| {
        let row =
            line.trim_matches(|each: char| each.is_ascii_whitespace() || ",;\"".contains(each));
        let last = row.rsplit(SEPARATORS).next().filter(|last| !last.is_empty())?;
        // In a row of one field, only the separators around it tell.
        let line = if last == row { line.trim_matches(' ') } else { line.trim_ascii() };
        Some((of_line(line)?, legend.is_like_cell(last.trim_matches('"'))))
    });
    let separator = match found.next() {
        Some((last, false)) => found.find(|&(_, is_row)| is_row).map_or(last, |(each, _)| each),
        last => last.map_or(' ', |(separator, _)| separator),
    };
    // Tabs are a kind of space, where spaces divide cells too.
    let has_two_cells = |field: &str| {
        field.trim_ascii().contains(' ')
            && field.split_ascii_whitespace().all(|word| legend.is_cell(word))
    };
    let is_typed = || text.contains(' ') && text.split(['\t', '\n']).any(has_two_cells);
    if separator == '\t' && is_typed() { ' ' } else { separator }
}

fn of_line(line: &str) -> Option<char> {
    let inner = line.trim_end_matches(SEPARATORS);
    // Among tabs, a comma in a label needs no quotes.
    let ends_among_tabs = inner.rsplit(',').next().is_some_and(|last| last.trim().contains('\t'));
    let is_in = |text: &str, separator| {
        text.split('"').step_by(2).any(|part| part.contains(separator))
            && !(separator == ',' && ends_among_tabs)
    };
    [inner, line]
        .into_iter()
        .find_map(|text| SEPARATORS.into_iter().find(|&each| is_in(text, each)))
}
