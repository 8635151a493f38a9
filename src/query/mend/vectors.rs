//! Mending with the vector kernel, on a 32-bit copy of the cells.

use super::{Level, Mended};
use crate::cell::CellType;
use crate::error::{Error, Result};
use crate::grid::Stack;
use crate::kernel::{GainsForLayers, Layers, has_vectors_for};
use crate::memory::{Output, Scratch};
use crate::query::answer::first_need;
use crate::rules::{LAST_NEED, Rules};
use crate::schedule::Engine;
use crate::simd::LANES;

pub(super) enum Outcome {
    Mended(Mended),
    /// Opening every wall would not do.
    Hopeless,
    /// There are no vectors, or the cells are too large for them.
    GaveUp,
}

#[inline(never)]
pub(super) fn search(level: &Level, engine: &Engine, moves: &mut Output<u8>) -> Result<Outcome> {
    let Level { grid, rules, is_transposed, start } = level;
    if !has_vectors_for(grid, engine.isa) {
        return Ok(Outcome::GaveUp);
    }
    let mut room = Scratch::<u32, 1024>::new();
    let room = room.room(grid.area())?;
    // With no cap and no start health, opening every wall always does.
    let may_be_hopeless = *start < Rules { cap: None, ..*rules }.max_health();
    if may_be_hopeless {
        match copy(level, engine, true, room) {
            None => return Ok(Outcome::GaveUp),
            Some(gains) if !is_passable(level, engine, gains)? => return Ok(Outcome::Hopeless),
            Some(_) => {}
        }
    }

    level.with_more_layers(LANES, |layers| {
        let Some(cells) = copy(level, engine, false, room) else {
            return Ok(Some(Outcome::GaveUp));
        };
        let (mut choices, bytes_per_cell) = (Scratch::<u8, 2048>::new(), layers / LANES);
        let choices =
            choices.room(grid.area().checked_mul(bytes_per_cell).ok_or(Error::OutOfMemory)?)?;
        let (cols, down_wins_ties, start) = (grid.cols(), *is_transposed, *start);
        let Some(found) =
            engine.isa.run(Layers { cells, cols, rules, down_wins_ties, start, choices })?
        else {
            return Ok(None);
        };
        #[cfg(test)]
        crate::kernel::probe::note_success("layers", "mend");
        // SAFETY: the pass writes every choice.
        let choices = unsafe { choices.assume_init_ref() };
        let mended = level.write_route(found, moves, |cell, walls_left| {
            let excess = walls_left - cells[cell] as usize;
            choices[cell * bytes_per_cell + excess / LANES] >> (excess % LANES) & 1 == 0
        })?;
        Ok(Some(Outcome::Mended(mended)))
    })
}

fn copy<'t>(
    level: &'t Level,
    engine: &Engine,
    opens_walls: bool,
    gains: &'t mut Output<u32>,
) -> Option<&'t mut [u32]> {
    engine.isa.run(GainsForLayers { cells: &level.grid, rules: &level.rules, opens_walls, gains })
}

/// Whether he makes it through `gains`, a copy in which every wall is open.
fn is_passable(level: &Level, engine: &Engine, gains: &[u32]) -> Result<bool> {
    let shape = [1, level.grid.rows(), level.grid.cols()];
    // SAFETY: there is a gain for each cell, and they are borrowed for as long as the stack is used.
    let stack = unsafe { Stack::new(gains.as_ptr().cast(), CellType::I32, shape, None) }?;
    let rules = Rules::new(None, level.rules.cap, false);
    Ok(first_need(&stack.grid(0), &rules, LAST_NEED, engine)? <= level.start)
}
