//! The findings as text.

use super::draw;
use crate::echo;
use crate::findings::given_route::{Cause, Failure, GivenRoute};
use crate::findings::{Best, Detail, Findings, FromStart, Marks, NoRoute, Why};
use crate::grid::Grid;
use dungeon::{ExitRoute, Mend, mark};
use std::io::{Result, Write};

pub fn write(out: &mut impl Write, found: &Findings) -> Result<()> {
    let grid = &found.grid;
    match &found.best {
        Ok(best) => write_best(out, grid, best)?,
        Err(no_route) => write_no_route(out, grid, no_route)?,
    }
    write_what_was_read(out, found)?;
    if found.mend.is_none() && found.why().is_some() && grid.has_walls() {
        writeln!(out, "to see whether opening walls would help him, pass --mend")?;
    }
    if let Ok(Best { route, lowest }) = &found.best {
        writeln!(out)?;
        let lowest = lowest.ok().map(|(_, cell)| cell);
        draw::route(out, grid, &route.moves, lowest, "the lowest health")?;
    }
    if let Some(given) = &found.given {
        write_given(out, grid, given)?;
    }
    if let Some(from_start) = &found.from_start {
        write_from_start(out, grid, from_start)?;
    }
    if let Some(mend) = &found.mend {
        write_mend(out, grid, mend.as_ref())?;
    }
    let needs = "needs: the least health on entering each cell; # is a wall, - has no way on";
    let via =
        "via: the least start health to pass through each cell; # is a wall, - is on no route";
    for (title, table) in [(needs, &found.needs), (via, &found.via)] {
        if let Some(entries) = table {
            writeln!(out, "\n{title}")?;
            draw::table(out, grid, entries)?;
        }
    }
    Ok(())
}

fn write_best(out: &mut impl Write, grid: &Grid, Best { route, lowest }: &Best) -> Result<()> {
    writeln!(out, "min health: {}\nroute: {}", route.min_health, route.moves)?;
    match lowest {
        Ok((health, cell)) => {
            writeln!(out, "lowest health: {health} at {} (counting from 1)", grid.place(*cell))
        }
        Err(error) => writeln!(out, "lowest health: not known ({error})"),
    }
}

fn write_no_route(out: &mut impl Write, grid: &Grid, no_route: &NoRoute) -> Result<()> {
    let why = match no_route.why {
        Why::StartIsWall => format!("the start, at {}, is a wall", grid.place(0)),
        Why::ExitIsWall => format!("the exit, at {}, is a wall", grid.place(grid.cells.len() - 1)),
        Why::Walls => "walls cut the exit off".into(),
        Why::Cap(cap) => format!("the cap of {cap} is too low"),
        Why::StartHealth => "the start health is too low".into(),
    };
    writeln!(out, "no route: the knight cannot reach the last cell alive\nwhy: {why}")?;
    write_least_cap(out, no_route.least_cap)?;
    no_route.marks.as_ref().map_or(Ok(()), |marks| write_furthest(out, grid, marks))
}

fn write_what_was_read(out: &mut impl Write, Findings { file, grid, .. }: &Findings) -> Result<()> {
    if let Some(file) = file {
        writeln!(out, "file: {}", echo::escaped(file))?;
    }
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    writeln!(
        out,
        "read: {} and {}; left out: {} and {}",
        counted(grid.rows, "row"),
        counted(grid.cols, "column"),
        counted(grid.skipped.lines, "line"),
        counted(grid.skipped.columns, "column")
    )
}

fn write_given(out: &mut impl Write, grid: &Grid, given: &GivenRoute) -> Result<()> {
    writeln!(out, "\ngiven route: {}", given.moves)?;
    match given.need {
        Some(need) if given.is_best => writeln!(out, "it needs: {need}, and is a best route")?,
        Some(need) => writeln!(out, "it needs: {need}, and is not a best route")?,
        None => writeln!(out, "it needs: no start health would do")?,
    }
    if let Some(Failure { cell, cause }) = given.failure {
        let what = match cause {
            Cause::Wall => "he meets a wall".into(),
            Cause::Cap(cap) => format!("under the cap of {cap}, he dies"),
            Cause::StartHealth(start) => format!("starting with {start}, he dies"),
        };
        writeln!(out, "{what} at {} (counting from 1)", grid.place(cell))?;
    }
    let fails_at = given.failure.map(|failure| failure.cell);
    draw::route(out, grid, given.moves, fails_at, "where he fails")
}

fn write_from_start(out: &mut impl Write, grid: &Grid, from: &FromStart) -> Result<()> {
    write!(out, "\nfrom a start health of {}: ", from.start_health)?;
    match &from.exit {
        Some(ExitRoute { exit_health, moves }) => {
            writeln!(out, "he makes it, with at most {exit_health} left")?;
            writeln!(out, "the route that leaves him that much: {moves}")?;
        }
        None => writeln!(out, "he does not make it")?,
    }
    write_least_cap(out, from.least_cap)?;
    let marks = match &from.marks {
        Ok(marks) => marks,
        Err(error) => return writeln!(out, "cells reached: not known ({error})"),
    };
    let count = |bit| marks.cells_with(bit).count();
    let key = "- reached in vain, . not reached, # a wall";
    if from.exit.is_some() {
        let (live, chokepoints) = (count(mark::LIVE), count(mark::CHOKEPOINT));
        writeln!(out, "live cells: {live}, chokepoints: {chokepoints}")?;
        writeln!(out, "o is live, ! a chokepoint, {key}")?;
    } else {
        write_furthest(out, grid, &from.marks)?;
        writeln!(out, "doors: {}", count(mark::DOOR))?;
        writeln!(out, "D is a door, a wall that would let him through if it were 0; {key}")?;
    }
    draw::marks(out, grid, &marks.0, from.exit.is_none())
}

fn write_mend(out: &mut impl Write, grid: &Grid, mend: Option<&Mend>) -> Result<()> {
    let Some(Mend { walls, min_health, moves }) = mend else {
        return writeln!(out, "\ncannot be mended: he would fail even with no walls in his way");
    };
    if walls.is_empty() {
        return writeln!(out, "\nwalls to open: 0, as he makes it already");
    }
    writeln!(out, "\nwalls to open: {} (each becomes a cell of 0; counting from 1)", walls.len())?;
    let cells = walls.iter().map(|(row, col)| row * grid.cols + col);
    cells.clone().try_for_each(|cell| writeln!(out, "  {}", grid.place(cell)))?;
    writeln!(out, "min health once mended: {min_health}\nroute once mended: {moves}")?;
    draw::route(out, grid, moves, cells, "a wall to open")
}

fn write_least_cap(out: &mut impl Write, cap: Detail<Option<i64>>) -> Result<()> {
    match cap {
        Ok(Some(cap)) => writeln!(out, "least cap that would do: {cap}"),
        Ok(None) => Ok(()),
        Err(error) => writeln!(out, "least cap that would do: not known ({error})"),
    }
}

fn write_furthest(out: &mut impl Write, grid: &Grid, marks: &Detail<Marks>) -> Result<()> {
    let mut furthest = match marks {
        Ok(marks) => marks.cells_with(mark::FURTHEST),
        Err(error) => return writeln!(out, "furthest cell reached: not known ({error})"),
    };
    let cell = match (furthest.next().map(|index| grid.place(index)), furthest.count()) {
        (None, _) => format!("none, as he dies in the first, at {}", grid.place(0)),
        (Some(place), 0) => format!("{place} (counting from 1)"),
        (Some(place), others) => format!("{place} (counting from 1), and {others} more as far"),
    };
    writeln!(out, "furthest cell reached: {cell}")
}
