//! What `dungeon check` has found, as text or as one JSON object.

use super::draw;
use super::json::Spaced;
use crate::checker::{Checked, Failure, Fault};
use crate::echo::quoted;
use crate::number;
use serde_core::ser::{SerializeMap, Serializer};
use std::io::{Result, Write};

pub fn write_text(out: &mut impl Write, Checked { grids_tried, failure }: &Checked) -> Result<()> {
    let Some(Failure { level, best, fault, error_output, likely_cause }) = failure else {
        writeln!(out, "verdict: right")?;
        return writeln!(
            out,
            "It was right on all {grids_tried} grids that were tried. That is not a proof."
        );
    };
    writeln!(out, "verdict: {}", fault.verdict())?;
    let rows = Vec::from_iter(level.cells.chunks(level.cols));
    writeln!(out, "grid: {}", serde_json::to_string(&rows)?)?;
    match fault {
        Fault::Wrong(answer) if number::is_number(answer) => {
            writeln!(out, "your answer: {answer}")?
        }
        Fault::Wrong(answer) => writeln!(out, "your answer: {} ({fault})", quoted(answer))?,
        _ => writeln!(out, "what happened: {fault}")?,
    }
    writeln!(out, "right answer: {}\nbest route: {}\n", best.min_health, best.moves)?;
    draw::route(out, &level.as_grid(), &best.moves, None, "")?;
    if fault.verdict() == "crash" && !error_output.is_empty() {
        writeln!(out, "\nThe end of its error output:\n{error_output}")?;
    }
    likely_cause.map_or(Ok(()), |cause| {
        writeln!(out, "\nThis test was made to catch {cause}.\nThat is only the likely cause.")
    })
}

pub fn write_json(out: &mut impl Write, Checked { grids_tried, failure }: &Checked) -> Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, Spaced);
    let mut object = serializer.serialize_map(None)?;
    let verdict = failure.as_ref().map_or("right", |failure| failure.fault.verdict());
    object.serialize_entry("verdict", verdict)?;
    object.serialize_entry("grids_tried", grids_tried)?;
    if let Some(Failure { level, best, fault, error_output, likely_cause }) = failure {
        object.serialize_entry("grid", &Vec::from_iter(level.cells.chunks(level.cols)))?;
        object.serialize_entry("min_health", &best.min_health)?;
        object.serialize_entry("route", &best.moves)?;
        let answer = if let Fault::Wrong(answer) = fault { Some(answer) } else { None };
        object.serialize_entry("answer", &answer)?;
        object.serialize_entry("why", &fault.to_string())?;
        object.serialize_entry("likely_cause", likely_cause)?;
        object.serialize_entry("error_output", error_output)?;
    }
    object.end()?;
    writeln!(out)
}
