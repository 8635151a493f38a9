//! An ESRI ASCII grid: keywords with their values, and then the cells, however the lines break.

use super::cells::{Cells, over_limit};
use super::lines::{unquoted, words};
use super::refusal::{Result, refuse};
use super::settings::Settings;
use super::text::{end_of, onward};
use crate::echo::quoted;
use crate::grid::GridFile;
use crate::number;
use crate::read::legend::Meaning;
use std::collections::BTreeMap;

const KEYWORDS: [&str; 10] = [
    "ncols",
    "nrows",
    "nodata_value",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
];
const DEFAULT_NO_DATA: i64 = -9999;

/// The keyword that `text` begins with, its value, and the text after that.
fn entry(text: &str) -> Option<(&'static str, &str, &str)> {
    let word = words(text).next()?;
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))?;
    let start = onward(text, words(text).nth(1)?);
    // A corner or a cell's size may have a decimal comma.
    let parts = if start.split_once(',').is_some_and(is_decimal) { 2 } else { 1 };
    let rest = onward(text, end_of(words(start).nth(parts - 1)?));
    Some((keyword, &start[..start.len() - rest.len()], rest))
}

fn is_decimal((whole, fraction): (&str, &str)) -> bool {
    number::is_number(whole) && fraction.starts_with(|first: char| first.is_ascii_digit())
}

pub fn begins(text: &str) -> bool {
    entry(text).is_some_and(|(_, value, rest)| number::begins(value) && entry(rest).is_some())
}

pub fn read(text: &str, settings: &Settings) -> Result<GridFile> {
    let (mut header, mut body) = (BTreeMap::new(), text);
    while let Some((keyword, value, rest)) = entry(body) {
        if header.insert(keyword, value).is_some() {
            return refuse(value, format!("{keyword} is declared twice"));
        }
        body = rest;
    }
    let side = |keyword| {
        let value = header.get(keyword).unwrap_or(&text);
        match number::parse(value) {
            Ok(side @ 1..) => Ok(usize::try_from(side).unwrap_or(usize::MAX)),
            _ => {
                refuse(value, format!("an ESRI grid needs {keyword}, a whole number of at least 1"))
            }
        }
    };
    let (cols, rows) = (side("ncols")?, side("nrows")?);
    if rows.saturating_mul(cols) > settings.max_cells {
        return refuse(header["nrows"], over_limit(settings));
    }
    let no_data = match header.get("nodata_value") {
        Some(text) => Some(NoData::new(text)?),
        None if settings.legend.numbers.contains_key(&DEFAULT_NO_DATA) => None,
        None => {
            Some(NoData { text: "", whole: Some(DEFAULT_NO_DATA), value: DEFAULT_NO_DATA as f64 })
        }
    };

    let mut cells = Cells::new(settings);
    for field in words(body).map(unquoted) {
        match &no_data {
            Some(no_data) if no_data.matches(field) => cells.add_meaning(field, Meaning::Wall)?,
            _ => cells.add(field, field)?,
        }
    }
    if cells.count() != rows * cols {
        let why = format!("{rows} x {cols} is declared, but {} cells follow", cells.count());
        return refuse(header["nrows"], why);
    }
    cells.end_grid(text, rows, cols)?;
    cells.finish(text)
}

struct NoData<'a> {
    text: &'a str,
    whole: Option<i64>,
    value: f64,
}

impl<'a> NoData<'a> {
    fn new(text: &'a str) -> Result<Self> {
        // Microsoft's C library writes NaN and infinity as -1.#IND and 1.#INF.
        let is_word =
            text.eq_ignore_ascii_case("null") || number::unsigned(text).starts_with("1.#");
        match if is_word { Ok(f64::NAN) } else { text.parse() } {
            Ok(value) => Ok(Self { text, whole: number::parse(text).ok(), value }),
            Err(_) => refuse(text, format!("the no-data value {} is not a number", quoted(text))),
        }
    }

    /// A float32 raster stores the value rounded, and programs print that to more digits or fewer.
    fn matches(&self, field: &str) -> bool {
        let single = self.value as f32;
        match number::parse(field) {
            Ok(whole) if Some(whole) == self.whole => true,
            Ok(whole) if whole == 0 || f64::from(single) == self.value => false,
            Ok(whole) if field.contains(['e', 'E']) => whole as f32 == single,
            Ok(whole) => whole as f64 == f64::from(single),
            Err(_) if !field.is_empty() && field.eq_ignore_ascii_case(self.text) => true,
            Err(_) => field.parse().is_ok_and(|value: f64| {
                (value.is_nan() && self.value.is_nan()) || (value / self.value - 1.0).abs() < 1e-5
            }),
        }
    }
}
