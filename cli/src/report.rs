//! The findings as text.

use crate::draw;
use crate::findings::{Findings, FromStart};
use crate::grid::Grid;
use dungeon::{Dungeon, Error, Route, mark};
use std::io::{Result, Write};

pub fn write(out: &mut impl Write, found: &Findings) -> Result<()> {
    match &found.route {
        Some(route) => write_route(out, found, route)?,
        None => write_no_route(out, found)?,
    }
    if let Some(from_start) = &found.from_start {
        write_from_start(out, found, from_start)?;
    }
    let needs = "needs: the least health on entering each cell; # is a wall, - has no way on";
    let via =
        "via: the least start health to pass through each cell; # is a wall, - is on no route";
    for (title, table) in [(needs, &found.needs), (via, &found.via)] {
        if let Some(entries) = table {
            writeln!(out, "\n{title}")?;
            draw::table(out, &found.grid, entries)?;
        }
    }
    Ok(())
}

fn write_route(out: &mut impl Write, found: &Findings, route: &Route) -> Result<()> {
    writeln!(out, "min health: {}\nroute: {}", route.min_health, route.moves)?;
    let lowest = found.level.replay(route.min_health, &route.moves).map(|replay| {
        replay.healths.into_iter().zip(found.grid.cells_on(&route.moves)).min().unwrap_or_default()
    });
    match lowest {
        Ok((health, index)) => writeln!(
            out,
            "lowest health: {health} at {} (counting from 1)\n",
            found.grid.place(index)
        )?,
        // The answer stands even where health on the way is too large to write.
        Err(error) => writeln!(out, "lowest health: not known ({error})\n")?,
    }
    draw::route(out, &found.grid, &route.moves, lowest.ok().map(|(_, index)| index))
}

fn write_no_route(out: &mut impl Write, found: &Findings) -> Result<()> {
    let (grid, last) = (&found.grid, found.grid.cells.len() - 1);
    writeln!(out, "no route: the knight cannot reach the last cell alive")?;
    if grid.is_wall(0) {
        return writeln!(out, "why: the start, at {}, is a wall", grid.place(0));
    }
    let least_cap = found.level.least_cap(None);
    let marks = match found.cap.filter(|_| least_cap != Ok(None)) {
        Some(cap) => {
            writeln!(out, "why: the cap of {cap} is too low")?;
            write_least_cap(out, least_cap)?;
            found.level.explain(cap)
        }
        None => {
            match grid.is_wall(last) {
                true => writeln!(out, "why: the exit, at {}, is a wall", grid.place(last))?,
                false => writeln!(out, "why: walls cut the exit off")?,
            }
            // With every open cell worth 0, only walls can stop him.
            let walls = Vec::from_iter((0..=last).map(|index| u8::from(grid.is_wall(index))));
            Dungeon::new(&walls, grid.rows, grid.cols).and_then(|level| level.wall(1).explain(1))
        }
    };
    match marks {
        Ok(marks) => write_furthest(out, grid, &marks),
        Err(error) => writeln!(out, "furthest cell reached: not known ({error})"),
    }
}

fn write_from_start(out: &mut impl Write, found: &Findings, from: &FromStart) -> Result<()> {
    let count = |bit: u8| from.marks.iter().filter(|&mark| mark & bit != 0).count();
    let key = "- reached in vain, . not reached, # a wall";
    write!(out, "\nfrom a start health of {}: ", from.start_health)?;
    if let Some(left) = from.exit_health {
        writeln!(out, "he makes it, with at most {left} left")?;
        writeln!(
            out,
            "live cells: {}, chokepoints: {}",
            count(mark::LIVE),
            count(mark::CHOKEPOINT)
        )?;
        writeln!(out, "o is live, ! a chokepoint, {key}")?;
    } else {
        writeln!(out, "he does not make it")?;
        if found.cap.is_some() {
            write_least_cap(out, found.level.least_cap(Some(from.start_health)))?;
        }
        write_furthest(out, &found.grid, &from.marks)?;
        writeln!(out, "doors: {}", count(mark::DOOR))?;
        writeln!(out, "D is a door, a wall that would let him through if it were 0; {key}")?;
    }
    draw::marks(out, &found.grid, &from.marks, from.exit_health.is_none())
}

fn write_least_cap(
    out: &mut impl Write,
    cap: std::result::Result<Option<i64>, Error>,
) -> Result<()> {
    match cap {
        Ok(Some(cap)) => writeln!(out, "least cap that would do: {cap}"),
        Ok(None) => Ok(()),
        Err(error) => writeln!(out, "least cap that would do: not known ({error})"),
    }
}

fn write_furthest(out: &mut impl Write, grid: &Grid, marks: &[u8]) -> Result<()> {
    let mut furthest = (0..marks.len()).filter(|&index| marks[index] & mark::FURTHEST != 0);
    let cell = match (furthest.next().map(|index| grid.place(index)), furthest.count()) {
        (None, _) => format!("none, as he dies in the first, at {}", grid.place(0)),
        (Some(place), 0) => format!("{place} (counting from 1)"),
        (Some(place), others) => format!("{place} (counting from 1), and {others} more as far"),
    };
    writeln!(out, "furthest cell reached: {cell}")
}
