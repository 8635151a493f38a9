//! JSON objects, each with one list of rows at any depth.
//!
//! Values are taken as raw text. That takes little memory, keeps large numbers exact, and lets a
//! refusal point at its place.

use super::brackets::{Reader, json_string};
use super::refusal::{Result, refuse, reserved};
use super::settings::Settings;
use super::text::{end_of, plain_text};
use crate::echo::quoted;
use crate::grid::GridFile;
use crate::number;
use crate::read::legend::Meaning;
use serde_core::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

/// Each level is scanned once more, so this keeps the time linear.
const MAX_DEPTH: usize = 32;

/// Whether `text` begins with an object, or a list of them, and not with C's rows in braces.
pub fn begins(text: &str) -> bool {
    let object = text.strip_prefix('[').unwrap_or(text).trim_start();
    let key = object.strip_prefix('{').unwrap_or_default().trim_start();
    let after = match key.strip_prefix('\'') {
        Some(key) => key.split_once('\'').map(|(_, after)| after),
        None => json_string(key).map(|(_, after)| after),
    };
    after.is_some_and(|after| after.trim_start().starts_with(':'))
}

pub fn read(text: &str, settings: &Settings) -> Result<GridFile> {
    let (mut reader, mut rest) = (Reader::new(settings), text);
    while !rest.is_empty() {
        if !begins(rest) {
            return refuse(rest, "more text after the end of the JSON object");
        }
        let (members, after) = parse(rest)?;
        if rest.starts_with('{') {
            read_object(&mut reader, rest, &members)?;
        } else {
            for (_, item) in members {
                if !item.starts_with('{') {
                    return refuse(item, "this list has objects, so each item must be one");
                }
                read_object(&mut reader, item, &parse(item)?.0)?;
            }
        }
        rest = after
            .trim_start_matches(|each: char| each.is_ascii_whitespace() || ",;".contains(each));
    }
    reader.cells.finish(text)
}

/// Reads the one list of rows in `object`.
fn read_object(reader: &mut Reader, object: &str, members: &[Member]) -> Result<()> {
    let mut search = Search { settings: reader.cells.settings, found: None, sizes: Vec::new() };
    search.members(members, 0)?;
    let Some((_, grid)) = search.found.filter(|(_, grid)| first_item(grid).starts_with('[')) else {
        return refuse(object, "no grid in this JSON object: write its rows as [[1,2],[3,4]]");
    };
    reader.read_grid(grid)?;
    let (rows, cols) = reader.cells.shapes().last().copied().unwrap_or_default();
    for (axis, (key, value)) in search.sizes {
        let found = [rows, cols][axis] as i64;
        if let Some(size) = number::parse(&unescaped(value)).ok().filter(|&size| size != found) {
            let why = format!("is {size}, but the grid has {rows} rows and {cols} columns");
            return refuse(value, format!("{} {why}: correct it", quoted(&unescaped(key))));
        }
    }
    Ok(())
}

/// 0 if `key` names the number of rows, and 1 if it names the number of columns.
fn axis_of(key: &str) -> Option<usize> {
    const NAMES: [&[&str]; 2] = [
        &["height", "h", "rows", "nrows", "numrows", "rowcount"],
        &["width", "w", "cols", "ncols", "numcols", "colcount", "columns", "columncount"],
    ];
    let name = plain_key(key);
    NAMES.iter().position(|names| names.contains(&name.as_str()))
}

/// `max_health`, `Max Health` and `maxHealth` are one key. A long key is none that is looked for.
fn plain_key(key: &str) -> String {
    const LONGEST: usize = 32;
    if key.len() > LONGEST {
        String::new()
    } else {
        key.to_lowercase().replace(['_', '-', ' '], "")
    }
}

/// Looks for the array that could be cells.
struct Search<'a, 's> {
    settings: &'s Settings,
    /// Its key in quotes, and its text.
    found: Option<(String, &'a str)>,
    /// The members that give a size, in the objects that hold it. Each has its axis.
    sizes: Vec<(usize, Member<'a>)>,
}

impl<'a> Search<'a, '_> {
    fn members(&mut self, members: &[Member<'a>], depth: usize) -> Result<()> {
        let (mut names, was_found) = (HashSet::new(), self.found.is_some());
        for &(key, value) in members {
            reserved(key, names.try_reserve(1))?;
            let name = unescaped(key);
            if names.contains(&name) {
                return refuse(key, format!("the key {} stands twice", quoted(&name)));
            }
            if !is_given_rule(&name, value, self.settings)? {
                self.value(&name, value, depth + 1)?;
            }
            names.insert(name);
        }
        for &member in members.iter().filter(|_| !was_found && self.found.is_some()) {
            if let Some(axis) = axis_of(&unescaped(member.0)) {
                reserved(member.0, self.sizes.try_reserve(1))?;
                self.sizes.push((axis, member));
            }
        }
        Ok(())
    }

    fn value(&mut self, name: &str, json: &'a str, depth: usize) -> Result<()> {
        let first = first_item(json);
        // Strings could be the rows of a map, unless they begin as other words do.
        let is_id =
            |first: char| !first.is_alphabetic() || self.settings.legend.has_character(first);
        let could_be_map = first.strip_prefix('"').is_some_and(|text| text.starts_with(is_id));
        if first.starts_with(['[', 'n']) || number::begins(first) || could_be_map {
            if let Some((other, _)) = self.found.replace((quoted(name), json)) {
                let why = match quoted(name) {
                    name if name == other => {
                        format!("a second {name}: give each its own object, as with jq '.KEY[]'")
                    }
                    name => format!("the grid may be {other} or {name}: pick one, as with jq .KEY"),
                };
                return refuse(json, why);
            }
        } else if depth >= MAX_DEPTH {
            return refuse(json, format!("this JSON is nested more than {MAX_DEPTH} deep"));
        } else if json.starts_with('{') {
            self.members(&parse(json)?.0, depth)?;
        } else if first.starts_with('{') {
            for (_, item) in parse(json)?.0 {
                self.value(name, item, depth + 1)?;
            }
        }
        Ok(())
    }
}

/// The text from an array's first item on. Empty for any other value.
fn first_item(json: &str) -> &str {
    json.strip_prefix('[').unwrap_or_default().trim_start()
}

/// A string's value, or the text of any other.
fn unescaped(json: &str) -> Cow<'_, str> {
    match serde_json::from_str(json) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => json_string(json).map_or(json.into(), |(text, _)| text.into()),
    }
}

/// Whether `key` declares a rule, and no rows. It is refused unless the options have that same
/// rule.
fn is_given_rule(key: &str, value: &str, settings: &Settings) -> Result<bool> {
    if ["null", "[]"].contains(&value) {
        return Ok(false);
    }
    let (legend, is_rows) = (&settings.legend, first_item(value).starts_with('['));
    let is_wall = |id: &str| legend.meaning(&plain_text(&unescaped(id))) == Some(Meaning::Wall);
    let name = plain_key(key);
    let name = name.trim_end_matches("value").trim_end_matches("id");
    let (option, is_given) = match name {
        "costs" if value == "false" => ("no --costs", !settings.has_costs),
        "costs" => ("--costs", settings.has_costs && (is_rows || value == "true")),
        _ if value == "false" => return Ok(false),
        "maxhealth" | "cap" => {
            let is_same =
                settings.max_health.is_some_and(|cap| number::parse(&unescaped(value)) == Ok(cap));
            ("--max-health with that value", is_same)
        }
        "wall" | "walls" | "nodata" | "fill" | "missing" => {
            let is_same = match value.starts_with('[') {
                true if is_rows => legend.has_walls(),
                true => parse(value)?.0.iter().all(|(_, id)| is_wall(id)),
                false => is_wall(value),
            };
            ("--wall with that value", is_same)
        }
        _ => return Ok(false),
    };
    if !is_given {
        let why = format!("may be a rule (pass {option}) or not (remove it)");
        return refuse(value, format!("{} {why}", quoted(key)));
    }
    Ok(!is_rows)
}

/// The raw text of a key and its value. An item of a list has an empty key.
type Member<'a> = (&'a str, &'a str);

/// The members of the object or list that `json` begins with, and the text after it.
fn parse(json: &str) -> Result<(Vec<Member<'_>>, &str)> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter();
    match values.next().unwrap_or(Ok(Members(Vec::new()))) {
        Ok(Members(members)) => Ok((members, &json[values.byte_offset()..])),
        Err(error) => {
            let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(end_of(json));
            let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let prefix = if error.is_data() { "" } else { "this is not valid JSON: " };
            refuse(place, format!("{prefix}{cause}"))
        }
    }
}

/// A map of serde's would drop a key that stands twice, and abort where memory runs out.
struct Members<'a>(Vec<Member<'a>>);

impl<'a> Members<'a> {
    fn push<E: Error>(&mut self, key: &'a str, value: &'a RawValue) -> std::result::Result<(), E> {
        self.0.try_reserve(1).or(Err(E::custom("out of memory")))?;
        self.0.push((key, value.get()));
        Ok(())
    }
}

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(source: D) -> std::result::Result<Self, D::Error> {
        source.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, _>()? {
            self.push(key.get(), value)?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> std::result::Result<Self, A::Error> {
        while let Some(item) = list.next_element()? {
            self.push("", item)?;
        }
        Ok(self)
    }
}
