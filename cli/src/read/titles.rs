//! Which lines above a grid may be passed over.

use super::cells::fault_of;
use super::lines::{Line, words};
use super::refusal::{Result, doubt, refuse, reserved};
use super::settings::{Count, Settings};
use crate::number;
use crate::read::legend::Legend;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// Without a limit, a huge file of words would take long to refuse.
pub const MAX_TITLES: usize = 10_000;

/// Whether `line` begins with `#`, or has a letter in a field that is no cell. A field that is all
/// cells of one character is a row of a map, and does not count.
pub fn is_title(line: &str, legend: &Legend) -> bool {
    let is_cell = |each: char| each.is_ascii_digit() || legend.has_character(each);
    let begins_with_hash = words(line).next().is_some_and(|word| word.starts_with('#'));
    (begins_with_hash || has_letter(line))
        && words(line).any(|word| {
            (begins_with_hash || has_letter(word))
                && !legend.is_cell(word)
                && !word.chars().all(is_cell)
        })
}

/// A letter in another encoding has become the replacement character.
fn has_letter(text: &str) -> bool {
    text.contains(|each: char| each.is_alphabetic() || each == char::REPLACEMENT_CHARACTER)
}

/// The lines above a grid.
pub struct Head<'a> {
    /// The lines that `--header` drops, or else the titles.
    pub last: Option<Line<'a>>,
    pub count: usize,
    pub titles: Vec<Line<'a>>,
    /// The line below them.
    pub body: Option<Line<'a>>,
}

impl<'a> Head<'a> {
    /// Passes over the lines that `--header` drops. Without it, passes over titles, up to one for
    /// which `is_body` holds.
    pub fn new(
        mut lines: impl Iterator<Item = Line<'a>>,
        settings: &Settings,
        mut is_body: impl FnMut(&Line<'a>) -> bool,
    ) -> Result<Self> {
        let mut head = Self { last: None, count: 0, titles: Vec::new(), body: lines.next() };
        while let Some(line) = head.body {
            match settings.header.known() {
                Some(count) if head.count < count => {}
                Some(_) => break,
                None if is_body(&line) || !is_title(line.text, &settings.legend) => break,
                None if head.count == MAX_TITLES => {
                    let why = format!("no grid: more than {MAX_TITLES} lines come before any row");
                    return refuse(line.text, why);
                }
                None => head.titles.push(line),
            }
            (head.last, head.count, head.body) = (Some(line), head.count + 1, lines.next());
        }
        Ok(head)
    }

    /// Refuses a title that could be a damaged row, where the rows have one of these `widths`.
    /// `option` is what must be passed beside `--header`.
    pub fn check(
        &self,
        widths: RangeInclusive<usize>,
        settings: &Settings,
        option: &str,
    ) -> Result<()> {
        let legend = &settings.legend;
        let mut is_under_header = false;
        for title in &self.titles {
            let is_as_wide = widths.contains(&title.width());
            let may_be_row = match is_as_wide {
                _ if cells_in_brackets(title.text, legend) >= usize::min(2, *widths.start()) => {
                    true
                }
                _ if title.splitter.separator.is_none() => {
                    is_as_wide || is_half_cells(title, legend)
                }
                true => !is_header(title, legend)?,
                false if is_under_header => title.fields().any(|field| legend.is_like_cell(field)),
                false => is_ragged_row(title, *widths.end(), legend),
            };
            is_under_header |= is_as_wide && title.is_from_spreadsheet() && title.width() > 1;
            if may_be_row {
                let labels = widths.end() - widths.start();
                let word = first_word(title, labels, legend).unwrap_or(title.text);
                let remedy = format!("pass --header={}{option}", self.count);
                return doubt(word, format!("{}; if this is a title, {remedy}", fault_of(word)));
            }
        }
        Ok(())
    }
}

/// The first field from `first` on that is neither empty nor a cell.
pub fn first_word<'a>(line: &Line<'a>, first: usize, legend: &Legend) -> Option<&'a str> {
    line.fields().skip(first).find(|field| !field.is_empty() && !legend.is_cell(field))
}

/// How many cells follow the first bracket of `line`, as the two in `dungeon [-4 -7]` do.
pub fn cells_in_brackets(line: &str, legend: &Legend) -> usize {
    let lists = line.split(['[', '{']).skip(1).filter_map(|list| list.split([']', '}']).next());
    lists.flat_map(words).filter(|word| legend.is_cell(word)).count()
}

/// Whether `line` has names only, each once, and would not be mostly cells with another separator.
pub fn is_header(line: &Line, legend: &Legend) -> Result<bool> {
    let mut names = HashSet::new();
    for field in line.fields().filter(|field| !field.is_empty()) {
        reserved(field, names.try_reserve(1))?;
        if !has_letter(field) || legend.is_like_cell(field) || !names.insert(field) {
            return Ok(false);
        }
    }
    Ok(!is_mostly_cells(line, legend) && !is_lettered_row(line))
}

/// Whether each field is the same letter and a number, and the numbers do not rise. `x1 x2 x3` are
/// names, but `x4 x7 x2` is a row whose minus signs have been damaged.
fn is_lettered_row(line: &Line) -> bool {
    let letter = line.field(0).get(..1).unwrap_or_default();
    let numbers = || line.fields().map(|field| number::parse(field.strip_prefix(letter)?).ok());
    numbers().all(|number| number.is_some()) && !numbers().is_sorted()
}

fn is_mostly_cells(line: &Line, legend: &Legend) -> bool {
    is_mostly(words(line.text), |word| legend.is_cell(word))
}

pub fn is_half_cells(line: &Line, legend: &Legend) -> bool {
    2 * line.fields().filter(|field| legend.is_like_cell(field)).count() >= line.width()
}

/// Whether a line that is not as wide as the rows is mostly cells, or is a row with a note after
/// it.
fn is_ragged_row(line: &Line, width: usize, legend: &Legend) -> bool {
    if line.text.trim_start_matches([' ', '\t', '"']).starts_with("# ") && !legend.is_cell("#") {
        return false;
    }
    // The line may have lost a separator, or have one of another kind.
    let parts = line.fields().flat_map(|field| field.split([',', ';', '\t']));
    is_mostly(parts, |part| legend.is_like_cell(part))
        || is_mostly_cells(line, legend)
        || line.fields().take_while(|field| legend.is_like_cell(field)).count() >= width
}

/// Whether more than half of the `fields`, and at least two, are cells.
pub fn is_mostly<'a>(
    fields: impl Iterator<Item = &'a str>,
    is_cell: impl Fn(&str) -> bool,
) -> bool {
    let count = |(cells, all), field| (cells + usize::from(is_cell(field)), all + 1);
    let (cells, all) = fields.filter(|field| !field.is_empty()).fold((0, 0), count);
    cells > usize::max(all / 2, 1)
}

/// Plain `--header` drops the first line below the `comments`. It may have been meant for another.
pub fn check_plain_header(
    head: &Head,
    comments: &str,
    widths: RangeInclusive<usize>,
    settings: &Settings,
) -> Result<()> {
    let Some(header) = head.last.filter(|_| settings.header == Count::Implied) else {
        return Ok(());
    };
    for comment in comments.lines().map(str::trim_ascii_start) {
        let names = header.splitter.first_line(comment.trim_start_matches('#'));
        if names.is_some_and(|names| widths.contains(&names.width())) {
            let why = "the header may be this # line (pass --header=0), or the next (--header=1)";
            return doubt(comment, why);
        }
    }
    if !widths.contains(&header.width()) {
        let why = "this line is not as wide as the rows: \
                   pass --header=1 to drop it alone, or --header=2 if the header is the next";
        return doubt(header.text, why);
    }
    Ok(())
}
