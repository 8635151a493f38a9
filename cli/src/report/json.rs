//! The findings as one JSON object on a line.

use crate::echo;
use crate::findings::given_route::{Cause, GivenRoute};
use crate::findings::{Detail, Findings, FromStart, Marks, NoRoute, Why};
use crate::grid::Grid;
use dungeon::{Mend, UNREACHABLE, mark};
use serde_core::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::Formatter;
use std::io::{self, Write};

pub fn write(out: &mut impl Write, found: &Findings) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Spaced);
    let mut object = serializer.serialize_map(None)?;
    let (grid, best) = (&found.grid, found.best.as_ref().ok());
    object.serialize_entry("min_health", &best.map(|best| best.route.min_health))?;
    object.serialize_entry("route", &best.map(|best| &best.route.moves))?;
    if let Some(from_start) = &found.from_start {
        let exit = from_start.exit.as_ref();
        object.serialize_entry("exit_health", &exit.map(|exit| exit.exit_health))?;
        object.serialize_entry("exit_route", &exit.map(|exit| &exit.moves))?;
    }
    for (key, table) in [("needs", &found.needs), ("via", &found.via)] {
        if let Some(entries) = table {
            object.serialize_entry(key, &List(|| entries.chunks(grid.cols).map(row)))?;
        }
    }
    object.serialize_entry("file", &found.file)?;
    object.serialize_entry("rows", &grid.rows)?;
    object.serialize_entry("cols", &grid.cols)?;
    object.serialize_entry("skipped_lines", &grid.skipped.lines)?;
    object.serialize_entry("skipped_columns", &grid.skipped.columns)?;
    if let Some(lowest) = best.map(|best| best.lowest.ok()) {
        object.serialize_entry("lowest_health", &lowest.map(|(health, _)| health))?;
        object.serialize_entry("lowest_cell", &lowest.map(|(_, cell)| grid.row_and_col(cell)))?;
    }
    if let Some(why) = found.why() {
        object.serialize_entry("why", name_of(why))?;
    }
    match (&found.from_start, &found.best) {
        (None, Ok(_)) => {}
        (None, Err(no_route)) => add_no_route(&mut object, grid, no_route)?,
        (Some(from_start), best) => {
            add_from_start(&mut object, grid, from_start)?;
            if let Err(no_route) = best {
                object.serialize_entry("from_any_start", &FromAnyStart(grid, no_route))?;
            }
        }
    }
    if let Some(given) = &found.given {
        add_given(&mut object, grid, given)?;
    }
    if let Some(mend) = &found.mend {
        object.serialize_entry("mend", &mend.as_ref().map(Mended))?;
    }
    object.end()?;
    writeln!(out)
}

type Added<Object> = Result<(), <Object as SerializeMap>::Error>;

fn name_of(why: Why) -> &'static str {
    match why {
        Why::StartIsWall => "start_is_wall",
        Why::ExitIsWall => "exit_is_wall",
        Why::Walls => "walls",
        Why::Cap(_) => "cap",
        Why::StartHealth => "start_health",
    }
}

fn add_no_route<O: SerializeMap>(object: &mut O, grid: &Grid, no_route: &NoRoute) -> Added<O> {
    add_least_cap(object, no_route.least_cap)?;
    let Some(marks) = &no_route.marks else { return Ok(()) };
    object.serialize_entry("furthest", &cells_with(mark::FURTHEST, grid, marks))
}

fn add_from_start<O: SerializeMap>(object: &mut O, grid: &Grid, from: &FromStart) -> Added<O> {
    add_least_cap(object, from.least_cap)?;
    if from.exit.is_some() {
        let live = from.marks.as_ref().ok().map(|marks| marks.cells_with(mark::LIVE).count());
        object.serialize_entry("live_cells", &live)?;
        object.serialize_entry("chokepoints", &cells_with(mark::CHOKEPOINT, grid, &from.marks))
    } else {
        object.serialize_entry("furthest", &cells_with(mark::FURTHEST, grid, &from.marks))?;
        object.serialize_entry("doors", &cells_with(mark::DOOR, grid, &from.marks))
    }
}

fn add_least_cap<O: SerializeMap>(object: &mut O, cap: Detail<Option<i64>>) -> Added<O> {
    cap.transpose().map_or(Ok(()), |cap| object.serialize_entry("least_cap", &cap.ok()))
}

fn add_given<O: SerializeMap>(object: &mut O, grid: &Grid, given: &GivenRoute) -> Added<O> {
    object.serialize_entry("route_need", &given.need)?;
    object.serialize_entry("route_is_best", &given.is_best)?;
    let Some(failure) = given.failure else { return Ok(()) };
    let cause = match failure.cause {
        Cause::Wall => "wall",
        Cause::Cap(_) => "cap",
        Cause::StartHealth(_) => "start_health",
    };
    object.serialize_entry("route_fails_at", &grid.row_and_col(failure.cell))?;
    object.serialize_entry("route_why", cause)
}

/// The keys of a level with no route, in an object of their own where `--start-health` has taken
/// them.
struct FromAnyStart<'a>(&'a Grid<'a>, &'a NoRoute);

impl Serialize for FromAnyStart<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        add_no_route(&mut object, self.0, self.1)?;
        object.end()
    }
}

struct Mended<'a>(&'a Mend);

impl Serialize for Mended<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("walls", &List(|| self.0.walls.iter()))?;
        object.serialize_entry("min_health", &self.0.min_health)?;
        object.serialize_entry("route", &self.0.moves)?;
        object.end()
    }
}

fn cells_with(bit: u8, grid: &Grid, marks: &Detail<Marks>) -> Option<impl Serialize> {
    let marks = marks.as_ref().ok()?;
    Some(List(move || marks.cells_with(bit).map(|cell| grid.row_and_col(cell))))
}

/// A row of a table, with `null` for unreachable.
fn row(entries: &[i64]) -> impl Serialize {
    List(|| entries.iter().map(|&entry| (entry != UNREACHABLE).then_some(entry)))
}

/// The items that a function yields. They are written as they come, and take no memory.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Puts a space after each comma and colon, and escapes what a terminal would obey.
pub(super) struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        self.begin_array_value(out, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if !text.contains(echo::is_active) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|each| match echo::is_active(each) {
            true => write!(out, "\\u{:04x}", u32::from(each)),
            false => out.write_all(each.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
