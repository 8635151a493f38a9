//! An ESRI ASCII grid: lines of a keyword and its value, then the cells with any line breaks.

use super::Settings;
use super::cells::Cells;
use super::lines::Line;
use super::text::{Result, quoted, refuse};
use crate::legend::Meaning;
use crate::number;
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

/// The keyword that begins the line, and its value.
fn entry<'a>(line: &Line<'a>) -> Option<(&'static str, &'a str)> {
    let is_gap = |each: char| " \t,;\"".contains(each);
    let (word, value) = line.text.trim_matches(is_gap).split_once(is_gap)?;
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))?;
    Some((keyword, value.trim_start_matches(is_gap)))
}

pub fn begins(line: &Line) -> bool {
    entry(line).is_some() && line.next().as_ref().and_then(entry).is_some()
}

pub fn read(first: Line, settings: &Settings, cells: &mut Cells) -> Result<()> {
    let mut header = BTreeMap::new();
    for (keyword, value) in first.onward().map_while(|line| entry(&line)) {
        if header.insert(keyword, value).is_some() {
            return refuse(value, format!("{keyword} is declared twice"));
        }
    }
    let side = |keyword| {
        let value = header.get(keyword).unwrap_or(&first.text);
        match number::parse(value) {
            Ok(side @ 1..) => Ok(usize::try_from(side).unwrap_or(usize::MAX)),
            _ => {
                refuse(value, format!("an ESRI grid needs {keyword}, a whole number of at least 1"))
            }
        }
    };
    let (cols, rows) = (side("ncols")?, side("nrows")?);
    cells.check_room(header["nrows"], rows.saturating_mul(cols))?;
    let no_data = match header.get("nodata_value") {
        Some(text) => Some(NoData::new(text)?),
        None if settings.legend.numbers.contains_key(&DEFAULT_NO_DATA) => None,
        None => {
            Some(NoData { text: "", whole: Some(DEFAULT_NO_DATA), value: DEFAULT_NO_DATA as f64 })
        }
    };

    for field in first.onward().skip(header.len()).flat_map(|line| line.fields()) {
        match &no_data {
            Some(no_data) if no_data.matches(field) => cells.add_meaning(field, Meaning::Wall)?,
            _ => cells.add(field)?,
        }
    }
    if cells.count() != rows * cols {
        let why = format!("{rows} x {cols} is declared, but {} cells follow", cells.count());
        return refuse(header["nrows"], why);
    }
    cells.shapes.push((rows, cols));
    Ok(())
}

struct NoData<'a> {
    text: &'a str,
    whole: Option<i64>,
    value: f64,
}

impl<'a> NoData<'a> {
    fn new(text: &'a str) -> Result<Self> {
        match if text.eq_ignore_ascii_case("null") { Ok(f64::NAN) } else { text.parse() } {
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
