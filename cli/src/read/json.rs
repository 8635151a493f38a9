//! Valid JSON: a list of rows, alone or at any depth in an object.
//!
//! Values are taken as raw text. That takes no memory, keeps large numbers exact, and lets a
//! refusal point at its place.

use super::cells::{Cells, Shape};
use super::lines::Splitter;
use super::text::{Refusal, Result, end_of, quoted, refuse};
use super::{EXPORT_LAYER, Settings, doubts};
use crate::number;
use serde_core::de::{self, Deserialize, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use std::fmt;

/// Each level is scanned once more, so this keeps the time linear.
const MAX_DEPTH: usize = 32;

pub fn begins_object(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    let Some(key) = object.strip_prefix('{').map(str::trim_start) else { return false };
    key.starts_with(['"', '\''])
        && key.split(['[', '{', '}']).next().is_some_and(|key| key.contains(':'))
}

/// The JSON value that `text` begins with.
pub fn leading_value(text: &str) -> Result<&str> {
    <&RawValue>::deserialize(&mut Deserializer::from_str(text))
        .map(RawValue::get)
        .or_else(|error| invalid(text, &error))
}

fn invalid<T>(text: &str, error: &serde_json::Error) -> Result<T> {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(end_of(text));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let column = line.floor_char_boundary(error.column().saturating_sub(1));
    refuse(
        &line[column..],
        if error.is_data() { cause.into() } else { format!("this is not valid JSON: {cause}") },
    )
}

pub fn is_list_of_rows(json: &str) -> bool {
    json.strip_prefix('[').is_some_and(|rows| rows.trim_start().starts_with('['))
}

pub fn read_rows(json: &str, cells: &mut Cells) -> Result<()> {
    let (mut shape, mut before, mut last) = (Shape::default(), cells.count(), &json[..1]);
    visit(json, true, |item| {
        let Item::Value(key, cell) = item else {
            let length = cells.count() - std::mem::replace(&mut before, cells.count());
            return shape.add_row(length, end_of(last));
        };
        last = cell;
        match cell.as_bytes()[0] {
            _ if !key.is_empty() => {
                refuse(cell, "a row is an object: write the rows as [[1,2],[3,4]]")
            }
            b'[' => refuse(cell, "a bracket within a row: a grid has two dimensions"),
            b'"' => {
                let text: String =
                    serde_json::from_str(cell).or_else(|error| invalid(cell, &error))?;
                cells.add(text.trim_matches(' ')).or_else(|refusal| refuse(cell, refusal.why))
            }
            _ => cells.add(cell),
        }
    })?;
    shape.finish(cells);
    Ok(())
}

pub fn read_object(
    text: &str,
    splitter: &Splitter,
    settings: &Settings,
    cells: &mut Cells,
) -> Result<()> {
    if text.contains("\"tilelayer\"") {
        return refuse(text, format!("this is a Tiled map: {EXPORT_LAYER}"));
    }
    let (object, after) = text.split_at(text.rfind(['}', ']']).map_or(text.len(), |last| last + 1));
    let mut found = Found::default();
    found.search("", object, settings, 0)?;
    if let Some(line) = splitter.line_in(after) {
        return refuse(line.text, "more text after the end of the JSON object");
    }
    match (found.grid, found.other) {
        (None, _) => refuse(object, "no grid in this JSON object: write its rows as [[1,2],[3,4]]"),
        (Some((_, grid)), None) => read_rows(grid, cells),
        (Some((key, _)), Some((other_key, other))) => {
            let (key, other_key) = (quoted(&key), quoted(&other_key));
            let why =
                format!("the grid may be {key} or {other_key}: pick out the one, as with jq .KEY");
            refuse(other, why)
        }
    }
}

/// The first list of rows, and the first other array that could be cells, each with its key.
#[derive(Default)]
struct Found<'a> {
    grid: Option<(String, &'a str)>,
    other: Option<(String, &'a str)>,
}

impl<'a> Found<'a> {
    fn search(
        &mut self,
        key: &str,
        json: &'a str,
        settings: &Settings,
        depth: usize,
    ) -> Result<()> {
        let first = json.strip_prefix('[').unwrap_or_default().trim_start();
        // Strings could be the rows of a map, unless they begin as words do.
        let is_word = |text: &str| {
            text.starts_with(char::is_alphabetic)
                && !text.get(..1).is_some_and(|first| settings.legend.has_word(first))
        };
        let has_cells = number::begins(first)
            || first.starts_with("null")
            || first.strip_prefix('"').is_some_and(|text| !is_word(text));
        doubts::json_key(key, json, settings)?;
        if is_list_of_rows(json) && self.grid.is_none() {
            self.grid = Some((key.into(), json));
        } else if is_list_of_rows(json) || has_cells {
            self.other.get_or_insert_with(|| (key.into(), json));
        } else if depth == MAX_DEPTH {
            return refuse(json, format!("this JSON is nested more than {MAX_DEPTH} deep"));
        } else if json.starts_with(['{', '[']) {
            visit(json, false, |item| match item {
                Item::Value(key, value) => self.search(key, value, settings, depth + 1),
                Item::EndOfRow => Ok(()),
            })?;
        }
        Ok(())
    }
}

enum Item<'k, 'a> {
    /// A value's key, which is empty in an array, and its text.
    Value(&'k str, &'a str),
    EndOfRow,
}

/// Hands `take` each value of an object or an array or, if it `has_rows`, each value of each row.
fn visit<'a>(
    json: &'a str,
    has_rows: bool,
    take: impl FnMut(Item<'_, 'a>) -> Result<()>,
) -> Result<()> {
    let (mut items, mut parser) =
        (Items { take, has_rows, refusal: None }, Deserializer::from_str(json));
    let outcome = items.deserialize(&mut parser).and_then(|()| parser.end());
    items.refusal.map_or_else(|| outcome.or_else(|error| invalid(json, &error)), Err)
}

struct Items<F> {
    take: F,
    has_rows: bool,
    refusal: Option<Refusal>,
}

impl<'a, F: FnMut(Item<'_, 'a>) -> Result<()>> Items<F> {
    fn hand_over<E: Error>(&mut self, item: Item<'_, 'a>) -> std::result::Result<(), E> {
        (self.take)(item).map_err(|refusal| {
            self.refusal = Some(refusal);
            E::custom("refused")
        })
    }
}

impl<'a, F: FnMut(Item<'_, 'a>) -> Result<()>> DeserializeSeed<'a> for &mut Items<F> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, parser: D) -> std::result::Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'a, F: FnMut(Item<'_, 'a>) -> Result<()>> Visitor<'a> for &mut Items<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("the brackets of a row")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> std::result::Result<(), A::Error> {
        if std::mem::take(&mut self.has_rows) {
            while array.next_element_seed(&mut *self)?.is_some() {
                self.hand_over(Item::EndOfRow)?;
            }
            return Ok(());
        }
        while let Some(value) = array.next_element::<&RawValue>()? {
            self.hand_over(Item::Value("", value.get()))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> std::result::Result<(), A::Error> {
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            self.hand_over(Item::Value(&key, value.get()))?;
        }
        Ok(())
    }
}
