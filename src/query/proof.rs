//! Proves the answer from a small part of the grid, where the best routes gain health.
//!
//! A corner of the grid gives a lower bound, and a corridor from there to the exit an upper bound.
//! If the two are equal, that is the answer, under any rules. `docs/architecture.md` has the
//! picture.

use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Edge, Kernel, Nothing, Tile};
use crate::memory::Scratch;
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE_NEED};
use crate::schedule::Engine;
use crate::simd::hints::prefetch_to_l1;

const STRIP_ROWS: usize = 12;
const MAX_CORNER: usize = 128;
/// How far the corridor reaches to each side of the straight line. Walls need more room to go
/// round.
const MARGIN: usize = 4;
const MARGIN_WITH_WALLS: usize = 8;
const MAX_WIDTH: usize = MAX_CORNER + STRIP_ROWS + MARGIN_WITH_WALLS;

/// On a smaller grid, the corridor is too much of the whole, and so is the cost of giving up.
#[inline]
pub(super) fn is_worth_trying(grid: &Grid, engine: &Engine) -> bool {
    grid.area() >= engine.limits.proof_area
        && grid.rows().min(grid.cols()) >= engine.limits.proof_side
}

/// The need of the first cell, or `None` if the bounds do not show it.
#[inline(never)]
pub(crate) fn least_health(grid: &Grid, rules: &Rules) -> Result<Option<Need>> {
    // The transpose has the same answer, and in a tall grid no strip is wide.
    let grid = if grid.rows() < grid.cols() { grid.transposed() } else { *grid };
    let corner = (grid.cols() / 16).clamp(STRIP_ROWS, MAX_CORNER).min(grid.cols());
    let Some(enough) = by_the_corridor(&grid, rules, corner)? else { return Ok(None) };
    Ok((by_the_corner(&grid, rules, corner, corner)? == enough).then_some(enough))
}

/// Whether the corner alone shows that there is no route. A sweep would find that out last.
pub(super) fn is_start_shut_in(grid: &Grid, rules: &Rules, engine: &Engine) -> Result<bool> {
    if !rules.can_block() || grid.area() < engine.limits.proof_area / 4 {
        return Ok(false);
    }
    // The corner then takes a hundredth of the time for the whole grid, or a few at the least size.
    let side = (grid.area().isqrt() / 32).clamp(STRIP_ROWS, MAX_CORNER / 2);
    let (rows, cols) = (side.min(grid.rows()), side.min(grid.cols()));
    Ok(by_the_corner(grid, rules, rows, cols)? == UNREACHABLE_NEED)
}

/// The least health with which he leaves the first `rows` by `cols` cells alive.
fn by_the_corner(grid: &Grid, rules: &Rules, rows: usize, cols: usize) -> Result<Need> {
    let [below, right] = &mut [(); 2].map(|()| Scratch::<Need, MAX_CORNER>::new());
    let edge = |needs, is_given| Edge { needs, is_given, is_wanted: false };
    let tile = &mut Tile {
        cells: grid.region(0..rows, 0..cols),
        exit: LAST_NEED,
        below: edge(below.fill(cols, LAST_NEED)?, rows < grid.rows()),
        right: edge(right.fill(rows, LAST_NEED)?, cols < grid.cols()),
    };
    Ok(kernel::solve(Kernel::Scalar64, tile, rules, &Nothing)?.first)
}

/// The least health by routes within the corridor, or `None` as soon as the corridor seems to
/// drain.
fn by_the_corridor(grid: &Grid, rules: &Rules, corner: usize) -> Result<Option<Need>> {
    let margin = if rules.wall.is_some() { MARGIN_WITH_WALLS } else { MARGIN };
    // The straight line runs from the corner's last cell to the exit.
    let slope = (grid.cols() - corner) as f64 / (grid.rows() - corner).max(1) as f64;
    let line = |row: usize| corner + ((row - corner) as f64 * slope).ceil() as usize;
    let strip_above = |end: usize| {
        let right = grid.cols().min(line(end) + margin);
        match end - corner {
            ..=STRIP_ROWS => (0..end, 0..right),
            _ => (end - STRIP_ROWS..end, line(end - STRIP_ROWS).saturating_sub(margin)..right),
        }
    };

    // The needs below a strip. The next strip begins further left, so they are then moved right.
    let mut edge = [UNREACHABLE_NEED; 2 * MAX_WIDTH];
    let (mut rows, mut cols) = strip_above(grid.rows());
    let mut draining_strips = 0;
    for strips_done in 0.. {
        if rows.start > corner + STRIP_ROWS {
            let (rows, cols) = strip_above(rows.start - STRIP_ROWS);
            prefetch_ends(&grid.region(rows, cols));
        }
        let below = Edge { needs: &mut edge[..cols.len()], is_given: true, is_wanted: true };
        let exit = if strips_done == 0 { LAST_NEED } else { UNREACHABLE_NEED };
        let tile = &mut Tile {
            cells: grid.region(rows.clone(), cols.clone()),
            exit,
            below,
            right: Edge::default(),
        };
        let first = kernel::solve(Kernel::Scalar64, tile, rules, &Nothing)?.first;
        if rows.start == 0 {
            return Ok(Some(first));
        }

        // Where routes gain health, some need keeps coming back down to 1. It is worth waiting
        // longer for that on a large grid, and when much of the corridor is done.
        let has_healed = edge[..cols.len()].contains(&LAST_NEED);
        draining_strips = if has_healed { 0 } else { draining_strips + 1 };
        if draining_strips >= 2 + (grid.area() >> 18).min(32) + strips_done / 4 {
            break;
        }
        let next = strip_above(rows.start);
        let shift = cols.start - next.1.start;
        edge.copy_within(..cols.len(), shift);
        edge[..shift].fill(UNREACHABLE_NEED);
        (rows, cols) = next;
    }
    Ok(None)
}

/// Each row of a strip is on a page of its own, and finding the page takes longer than solving the
/// row. So both ends of every row are prefetched, two strips ahead.
fn prefetch_ends(strip: &Grid) {
    let strip = if strip.runs_across_memory() { strip.transposed() } else { *strip };
    for col in [0, strip.cols() - 1] {
        (0..strip.rows()).for_each(|row| prefetch_to_l1(strip.address(row, col)));
    }
}
