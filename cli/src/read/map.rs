//! A map, with a character for each cell and nothing between them.

use super::cells::Cells;
use super::lines::{Line, SEPARATORS, Splitter};
use super::refusal::{Result, no_grid, refuse, refuse_declared};
use super::settings::Settings;
use super::text::end_of;
use super::titles::Head;
use crate::grid::GridFile;
use crate::number;
use crate::read::legend::Legend;

pub fn read(text: &str, settings: &Settings) -> Result<GridFile> {
    let legend = &settings.legend;
    let splitter = Splitter::of_characters(text, |each| legend.has_character(each));
    let not_found = || no_grid(end_of(text), "no grid: found no row of the map");
    let Some(last) = splitter.lines_upward().next() else { return not_found() };
    if settings.format.is_none() {
        check_may_be_map(&last, legend)?;
    }
    if settings.index.or_zero() > 0 {
        return refuse(text, "--index is for rows of text, not a map");
    }
    let width = last.width();
    let mut head =
        Head::new(splitter.lines(), settings, |line| line.text.as_ptr() == last.text.as_ptr())?;
    let Some(body) = head.body else { return not_found() };
    // With no ids, a lone line such as 55 is one number.
    let is_number = body.next().is_none() && !body.text.starts_with('0');
    if settings.format.is_none() && is_number && !has_ids(legend) && !legend.are_numbers_ids {
        return not_found();
    }
    if has_ids(legend) && has_separator(&body, legend) {
        let why =
            format!("this is no row of the map: to drop it, pass --header={}", head.count + 1);
        return refuse_declared(body.text, end_of(text), why);
    }
    let mut cells = Cells::new(settings);
    let shape = cells.add_rows(body, 0)?;

    head.titles.retain(|title| entry(title).is_none());
    head.check(width..=width, settings, "")?;
    for (key, value) in splitter.lines().take(head.count).filter_map(|line| entry(&line)) {
        let found = match key {
            "height" => shape.rows,
            "width" => shape.cols,
            _ => continue,
        };
        if let Some(size) = number::parse(value).ok().filter(|&size| size != found as i64) {
            let why = format!("a {key} of {size} is declared, but the map's is {found}");
            return refuse_declared(value, end_of(text), why);
        }
    }
    shape.check_is_one_grid()?;
    Ok(cells.finish(text)?.skipping(head.count, 0))
}

/// A single column reads the same as rows, so it is left to them.
fn check_may_be_map(last: &Line, legend: &Legend) -> Result<()> {
    let is_run = last.fields().nth(1).is_some() && !has_separator(last, legend);
    if is_run && (has_ids(legend) || number::are_digits(last.text)) {
        return Ok(());
    }
    let is_drawing = last.text.contains(['.', '#', '@', '*', '~'])
        && !last.text.contains(|each: char| each.is_ascii_digit() || each.is_lowercase());
    if is_run && is_drawing {
        return refuse(last.text, "this is a map of characters: give each a --tile or a --wall");
    }
    no_grid(last.text, "no grid: this is not a row of a map")
}

fn has_ids(legend: &Legend) -> bool {
    legend.words.keys().any(|id| id.chars().count() == 1)
}

fn has_separator(line: &Line, legend: &Legend) -> bool {
    line.text.contains(|each| SEPARATORS.contains(&each) && !legend.has_character(each))
}

/// A line of the header that Moving AI's maps have, as its key and its value.
fn entry<'a>(line: &Line<'a>) -> Option<(&'static str, &'a str)> {
    let text = line.text.trim_ascii();
    let (word, value) = text.split_once([' ', '\t', ':', '=']).unwrap_or((text, end_of(text)));
    let key = ["type", "height", "width", "map"]
        .into_iter()
        .find(|key| key.eq_ignore_ascii_case(word))?;
    Some((key, value.trim_start_matches([' ', '\t', ':', '='])))
}
