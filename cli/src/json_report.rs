//! The findings as one JSON object on a line.

use crate::findings::Findings;
use dungeon::UNREACHABLE;
use serde_core::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::Formatter;
use std::io::{Result, Write};

pub fn write(out: &mut impl Write, found: &Findings) -> Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Spaced);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("min_health", &found.route.as_ref().map(|route| route.min_health))?;
    object.serialize_entry("route", &found.route.as_ref().map(|route| &route.moves))?;
    if let Some(from_start) = &found.from_start {
        object.serialize_entry("exit_health", &from_start.exit_health)?;
    }
    for (key, table) in [("needs", &found.needs), ("via", &found.via)] {
        if let Some(entries) = table {
            object
                .serialize_entry(key, &Vec::from_iter(entries.chunks(found.grid.cols).map(Row)))?;
        }
    }
    object.end()?;
    writeln!(out)
}

/// A row of a table, with `null` for unreachable.
struct Row<'a>(&'a [i64]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&entry| (entry != UNREACHABLE).then_some(entry)))
    }
}

/// Puts a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        self.begin_array_value(out, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }
}
