//! Finds the one list of rows in a JSON object, at any depth.
//!
//! Values are taken as raw text. That takes no memory, keeps large numbers exact, and lets a
//! refusal point at its place.

use super::lines::Splitter;
use super::text::{Result, end_of, quoted, refuse};
use super::{EXPORT_LAYER, Settings};
use crate::number;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// Each level is scanned once more, so this keeps the time linear.
const MAX_DEPTH: usize = 32;

pub fn begins_object(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    let inside = object.strip_prefix('{').unwrap_or_default().trim_start();
    let before_brackets = inside.split(['[', '{', '}']).next().unwrap_or_default();
    before_brackets.starts_with(['"', '\'']) && before_brackets.contains(':')
}

/// The text of the list of rows.
pub fn find_grid<'a>(text: &'a str, splitter: &Splitter, settings: &Settings) -> Result<&'a str> {
    if text.contains("\"tilelayer\"") {
        return refuse(text, format!("this is a Tiled map: {EXPORT_LAYER}"));
    }
    let (object, after) = text.split_at(text.rfind(['}', ']']).map_or(text.len(), |last| last + 1));
    let mut arrays = Vec::new();
    search("", object, settings, 0, &mut arrays)?;
    if let Some(line) = splitter.line_in(after) {
        return refuse(line.text, "more text after the end of the JSON object");
    }
    match &arrays[..] {
        [(_, grid)] if first_item(grid).starts_with('[') => Ok(grid),
        [(key, _), (other_key, other), ..] => refuse(
            other,
            format!("the grid may be {key} or {other_key}: pick one, as with jq .KEY"),
        ),
        _ => refuse(object, "no grid in this JSON object: write its rows as [[1,2],[3,4]]"),
    }
}

/// Collects the arrays that could be cells, each with its key.
fn search<'a>(
    key: &str,
    json: &'a str,
    settings: &Settings,
    depth: usize,
    arrays: &mut Vec<(String, &'a str)>,
) -> Result<()> {
    check_rule(key, json, settings)?;
    let first = first_item(json);
    // Strings could be the rows of a map, unless they begin as other words do.
    let is_id = |letter: char| settings.legend.has_word(&letter.to_string());
    let could_be_map =
        |text: &str| text.starts_with(|first: char| !first.is_alphabetic() || is_id(first));
    if first.starts_with(['[', 'n'])
        || number::begins(first)
        || first.strip_prefix('"').is_some_and(could_be_map)
    {
        arrays.push((quoted(key), json));
    } else if depth == MAX_DEPTH {
        return refuse(json, format!("this JSON is nested more than {MAX_DEPTH} deep"));
    } else if json.starts_with('{') {
        let entries: BTreeMap<String, &RawValue> = checked(json, serde_json::from_str(json))?;
        for (key, value) in entries {
            search(&key, value.get(), settings, depth + 1, arrays)?;
        }
    } else if first.starts_with('{') {
        for item in checked::<Vec<&RawValue>>(json, serde_json::from_str(json))? {
            search(key, item.get(), settings, depth + 1, arrays)?;
        }
    }
    Ok(())
}

/// The text from an array's first item on. Empty for any other value.
fn first_item(json: &str) -> &str {
    json.strip_prefix('[').unwrap_or_default().trim_start()
}

/// Refuses a key that declares a rule, unless its option is given.
fn check_rule(key: &str, value: &str, settings: &Settings) -> Result<()> {
    let name = key.to_lowercase().replace(['_', '-', ' '], "");
    let (option, is_given) = match name.trim_end_matches("value").trim_end_matches("id") {
        "wall" | "walls" | "nodata" | "fill" | "missing" => ("--wall", settings.legend.has_walls()),
        "maxhealth" | "cap" => ("--max-health", settings.has_cap),
        "costs" => ("--costs", settings.has_costs),
        _ => return Ok(()),
    };
    if is_given || ["null", "false", "[]"].contains(&value) {
        return Ok(());
    }
    refuse(value, format!("{} may be a rule (pass {option}) or not (remove it)", quoted(key)))
}

/// Turns the error from parsing `json` into a refusal at its place.
fn checked<T>(json: &str, parsed: serde_json::Result<T>) -> Result<T> {
    parsed.or_else(|error| {
        let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(end_of(json));
        let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        refuse(place, format!("this is not valid JSON: {cause}"))
    })
}

/// If `text` begins with a JSON string, its value and the text after it.
pub fn leading_string(text: &str) -> Option<(String, &str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}
