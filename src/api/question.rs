//! The queries, with their results in vectors. Nothing here is generic or inlined, so the kernels
//! are compiled in this crate alone, and not again in each that uses it.

use super::{Error, ExitRoute, Mend, Replay, Route};
use crate::error::{self, catch_panic, require};
use crate::grid::{Grid, Stack};
use crate::memory::{Int64, Output, reserved};
use crate::query::{
    answer, batch, explain, forward, given_route, least_cap, margin, mend, route, table, via,
};
use crate::rules::{LAST_NEED, Rules, UNREACHABLE, to_output};
use crate::schedule::Engine;
use std::{fmt, slice};

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) rules: Rules,
    pub(super) threads: usize,
}

impl Settings {
    #[inline]
    pub(super) fn new() -> Self {
        Self { rules: Rules::new(None, None, false), threads: 1 }
    }

    /// Ends the `Debug` form of a dungeon or a batch.
    pub(super) fn describe(&self, fields: &mut fmt::DebugStruct) -> fmt::Result {
        let Rules { wall, cap, costs, .. } = self.rules;
        fields.field("wall", &wall).field("max_health", &cap).field("costs", &costs);
        fields.field("threads", &self.threads).finish_non_exhaustive()
    }

    fn ask<T>(&self, query: impl FnOnce(&Rules, &Engine) -> error::Result<T>) -> Result<T, Error> {
        catch_panic(|| {
            require(self.rules.cap.is_none_or(|cap| cap >= 1), error::Error::Options)?;
            query(&self.rules, &Engine::new(self.threads))
        })
        .map_err(Error::of)
    }

    /// The stack is `None` for a batch of no grids.
    #[inline(never)]
    pub(super) fn batch(&self, stack: Option<Stack>) -> Result<Vec<i64>, Error> {
        self.ask(|rules, engine| {
            let Some(stack) = stack else { return Ok(Vec::new()) };
            let fill =
                |out: &mut _| batch::solve(&stack, rules, engine, out).map(|()| stack.count());
            // SAFETY: the batch writes an answer for every grid.
            unsafe { collected(stack.count(), fill) }
        })
    }
}

pub(super) struct Question<'a> {
    pub(super) grid: Grid<'a>,
    pub(super) settings: Settings,
}

impl Question<'_> {
    fn ask<T>(
        &self,
        query: impl FnOnce(&Grid, &Rules, &Engine) -> error::Result<T>,
    ) -> Result<T, Error> {
        self.settings.ask(|rules, engine| query(&self.grid, rules, engine))
    }

    #[inline(never)]
    pub(super) fn min_health(&self) -> Result<Option<i64>, Error> {
        let health = self.ask(|grid, rules, engine| {
            to_output(answer::first_need(grid, rules, LAST_NEED, engine)?)
        })?;
        Ok((health != UNREACHABLE).then_some(health))
    }

    #[inline(never)]
    pub(super) fn route(&self) -> Result<Option<Route>, Error> {
        self.ask(|grid, rules, engine| {
            let find = |moves: &mut _| {
                let health = route::find(grid, rules, engine, moves)?;
                Ok((health != UNREACHABLE).then_some(health))
            };
            // SAFETY: where there is a route, `route::find` writes every move.
            let found = unsafe { with_moves(grid, find) }?;
            Ok(found.map(|(min_health, moves)| Route { min_health, moves }))
        })
    }

    #[inline(never)]
    pub(super) fn mend(&self, start: Option<i64>) -> Result<Option<Mend>, Error> {
        self.ask(|grid, rules, engine| {
            let find = |moves: &mut _| mend::find(grid, rules, engine, start, moves);
            // SAFETY: where the level can be mended, `mend::find` writes every move.
            let Some((mended, moves)) = unsafe { with_moves(grid, find) }? else { return Ok(None) };
            let mut walls = reserved(mended.wall_count)?;
            let cells = route::cells_on(moves.as_bytes());
            walls.extend(cells.filter(|&(row, col)| rules.is_wall(grid.value(row, col))));
            Ok(Some(Mend { walls, min_health: mended.min_health, moves }))
        })
    }

    /// # Safety
    /// If `query` succeeds, it must have written every entry.
    unsafe fn table(
        &self,
        query: impl FnOnce(&Grid, &Rules, &Engine, &mut Output<Int64>) -> error::Result<()>,
    ) -> Result<Vec<i64>, Error> {
        self.ask(|grid, rules, engine| {
            let fill = |out: &mut _| query(grid, rules, engine, out).map(|()| grid.area());
            // SAFETY: the caller's promise.
            unsafe { collected(grid.area(), fill) }
        })
    }

    #[inline(never)]
    pub(super) fn need_table(&self) -> Result<Vec<i64>, Error> {
        // SAFETY: this query writes every entry.
        unsafe { self.table(table::needs) }
    }

    #[inline(never)]
    pub(super) fn health_table(&self, start: i64) -> Result<Vec<i64>, Error> {
        // SAFETY: this query writes every entry.
        unsafe {
            self.table(|grid, rules, engine, out| table::healths(grid, rules, engine, start, out))
        }
    }

    #[inline(never)]
    pub(super) fn via_table(&self) -> Result<Vec<i64>, Error> {
        // SAFETY: this query writes every entry.
        unsafe { self.table(via::healths) }
    }

    #[inline(never)]
    pub(super) fn margin_table(&self, start: i64) -> Result<Vec<i64>, Error> {
        // SAFETY: this query writes every entry.
        unsafe {
            self.table(|grid, rules, engine, out| margin::table(grid, rules, engine, start, out))
        }
    }

    #[inline(never)]
    pub(super) fn explain(&self, start: i64) -> Result<Vec<u8>, Error> {
        self.ask(|grid, rules, engine| {
            let mut marks = reserved(grid.area())?;
            let room = &mut marks.spare_capacity_mut()[..grid.area()];
            explain::marks(grid, rules, engine, start, room)?;
            // SAFETY: the query has written every mark.
            unsafe { marks.set_len(grid.area()) };
            Ok(marks)
        })
    }

    #[inline(never)]
    pub(super) fn least_cap(&self, start: Option<i64>) -> Result<Option<i64>, Error> {
        let cap = self.ask(|grid, rules, engine| least_cap::find(grid, rules, engine, start))?;
        Ok((cap != UNREACHABLE).then_some(cap))
    }

    #[inline(never)]
    pub(super) fn best_exit(&self, start: i64) -> Result<Option<i64>, Error> {
        let health =
            self.ask(|grid, rules, engine| forward::best_exit(grid, rules, engine, start))?;
        Ok((health > 0).then_some(health))
    }

    #[inline(never)]
    pub(super) fn best_exit_route(&self, start: i64) -> Result<Option<ExitRoute>, Error> {
        self.ask(|grid, rules, engine| {
            let find = |moves: &mut _| {
                let health = route::to_best_exit(grid, rules, engine, start, moves)?;
                Ok((health > 0).then_some(health))
            };
            // SAFETY: where he makes it, `route::to_best_exit` writes every move.
            let found = unsafe { with_moves(grid, find) }?;
            Ok(found.map(|(exit_health, moves)| ExitRoute { exit_health, moves }))
        })
    }

    #[inline(never)]
    pub(super) fn route_need(&self, moves: &str) -> Result<Option<i64>, Error> {
        let need = self.ask(|grid, rules, _| given_route::need(grid, rules, moves.as_bytes()))?;
        Ok((need != UNREACHABLE).then_some(need))
    }

    #[inline(never)]
    pub(super) fn replay(&self, start: i64, moves: &str) -> Result<Replay, Error> {
        self.ask(|grid, rules, _| {
            let cells = grid.rows() + grid.cols() - 1;
            let fill = |out: &mut _| given_route::replay(grid, rules, start, moves.as_bytes(), out);
            // SAFETY: `replay` returns the number of healths that it has written.
            let healths = unsafe { collected(cells, fill) }?;
            Ok(Replay { survived: healths.len() == cells, healths })
        })
    }
}

/// Hands `find` room for the moves of a route across `grid`, and returns its result with them.
///
/// # Safety
/// If `find` returns a result, it must have written every move.
unsafe fn with_moves<T>(
    grid: &Grid,
    find: impl FnOnce(&mut Output<u8>) -> error::Result<Option<T>>,
) -> error::Result<Option<(T, String)>> {
    let count = grid.rows() + grid.cols() - 2;
    let mut moves = reserved(count)?;
    let Some(found) = find(&mut moves.spare_capacity_mut()[..count])? else { return Ok(None) };
    // SAFETY: the caller's promise.
    unsafe { moves.set_len(count) };
    Ok(Some((found, String::from_utf8(moves).map_err(|_| error::Error::Internal)?)))
}

/// Hands `fill` room for `capacity` numbers, and returns those that it wrote.
///
/// # Safety
/// If `fill` returns a count, it must have written that many numbers, from the first on.
unsafe fn collected(
    capacity: usize,
    fill: impl FnOnce(&mut Output<Int64>) -> error::Result<usize>,
) -> error::Result<Vec<i64>> {
    let mut numbers = reserved::<i64>(capacity)?;
    // SAFETY: the vector has that much room, and an `Int64` is an `i64` that needs less alignment.
    let count = fill(unsafe { slice::from_raw_parts_mut(numbers.as_mut_ptr().cast(), capacity) })?;
    // SAFETY: the caller's promise.
    unsafe { numbers.set_len(count) };
    Ok(numbers)
}
