//! Ways to make a grid that is hard for a wrong solution.

use super::Limits;
use super::level::Level;
use super::mistakes::{MISTAKES, Mistake};
use fastrand::Rng;

pub struct Maker<'a> {
    limits: &'a Limits,
    rng: Rng,
}

impl<'a> Maker<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, rng: Rng::with_seed(174) }
    }

    /// Cells from `-size` to two thirds of `size`, as far as the limits allow. Where health is
    /// plentiful, only the first few cells matter, and most wrong methods get lucky.
    fn random(&mut self, rows: usize, cols: usize, size: i64) -> Level {
        let Limits { max_side, min_cell, max_cell } = *self.limits;
        let middle = self.limits.nearest(0);
        let low = middle.saturating_sub(size).max(min_cell);
        let high = (middle + (2 * (middle - low) + 2) / 3).min(max_cell);
        let high = if low == middle { middle.saturating_add(size).min(max_cell) } else { high };
        Level::from_fn(rows.min(max_side), cols.min(max_side), |_, _| self.rng.i64(low..=high))
    }

    /// A random grid in which even the best route loses health, so that every part of it counts.
    pub fn draining(&mut self, rows: usize, cols: usize) -> Level {
        let mut level = self.random(rows, cols, i64::MAX);
        for cell in level.cells.iter_mut().filter(|cell| **cell > 0) {
            *cell = self.limits.nearest(if self.rng.u8(..8) == 0 { *cell } else { -*cell });
        }
        level
    }

    /// A small grid on which `mistake` fails, however it breaks ties. If there is one, it is a grid
    /// that the `others` get right.
    pub fn trap_for(&mut self, mistake: &Mistake, others: &[Mistake]) -> Option<Level> {
        let mut fallback = None;
        for (rows, cols) in [(2, 3), (3, 3), (3, 4), (4, 4)] {
            for _ in 0..2000 {
                let level = self.random(rows, cols, 9);
                if failures(&level, mistake) < 2 {
                    continue;
                }
                let both_ways = [level.transposed(), level.clone()];
                if others.iter().all(|other| both_ways.iter().all(|way| failures(way, other) == 0))
                {
                    return Some(level);
                }
                fallback.get_or_insert(level);
            }
        }
        fallback
    }

    /// Of many random grids, the one on which most known methods fail. Methods that nobody has
    /// thought of tend to fail there too.
    pub fn hardest(&mut self, rows: usize, cols: usize, size: i64) -> Level {
        // The last method takes time that grows exponentially.
        let quick = &MISTAKES[..MISTAKES.len() - 1];
        let hardness =
            |level: &Level| quick.iter().map(|each| failures(level, each)).sum::<usize>();
        let first = self.random(rows, cols, size);
        let others = (0..500).map(|_| self.random(rows, cols, size));
        others.max_by_key(hardness).unwrap_or(first)
    }

    /// Several ways lead down to the last row, between the deepest pits. Each has a deeper pit than
    /// the one before it, and a potion that leaves him richer. The last cell is a pit that suits
    /// only the middle way, so no forward pass can tell in time which way to keep.
    ///
    /// ```text
    ///   0    0    0    0    0    0
    /// -10  ###  -20  ###  -30  ###
    ///  20  ###   31  ###   60  ###
    ///   0    0    0    0    0  -31
    /// ```
    pub fn middle_way(&self, ways: usize) -> Level {
        let Limits { min_cell, max_cell, .. } = *self.limits;
        let (ways, middle) = (ways.max(1), ways as i64 / 2 + 1);
        let unit = (max_cell.min(-min_cell) / (3 * ways as i64)).clamp(1, 10);
        // The middle way gains just more than the one before it, so no weighted sum favours it.
        let gain = |way: i64| if way == middle { unit * (way - 1) + 1 } else { unit * way };
        Level::from_fn(4, 2 * ways, |row, col| {
            let way = col as i64 / 2 + 1;
            match row {
                1 | 2 if col % 2 == 1 => min_cell,
                1 => -unit * way,
                2 => unit * way + gain(way),
                3 if col + 1 == 2 * ways => -unit * middle - gain(middle),
                _ => 0,
            }
        })
    }

    /// He gains as much as he can on the first half of any route, and then loses more than that.
    pub fn potions_then_pits(&self, rows: usize, cols: usize) -> Level {
        let Limits { min_cell, max_cell, .. } = *self.limits;
        let is_early = |row, col| 2 * (row + col + 1) < rows + cols - 1;
        Level::from_fn(rows, cols, |row, col| if is_early(row, col) { max_cell } else { min_cell })
    }

    /// The best route begins with the deepest pits, and then runs along the far edges.
    pub fn detour(&mut self, rows: usize, cols: usize) -> Level {
        let (inside, limits) = (self.random(rows, cols, i64::MAX), self.limits);
        Level::from_fn(rows, cols, |row, col| match (row, col) {
            (0, _) if col <= cols / 10 => limits.min_cell,
            _ if row == 0 || col + 1 == cols => 0,
            _ => limits.min_cell / 2 - inside.at(row, col).abs() / 4,
        })
    }
}

/// In how many of its two ways of breaking ties `mistake` gets `level` wrong.
fn failures(level: &Level, mistake: &Mistake) -> usize {
    let right = level.dungeon().and_then(|dungeon| dungeon.min_health());
    let fails = |&prefers_down: &bool| right != Ok(Some((mistake.answer)(level, prefers_down)));
    [false, true].into_iter().filter(fails).count()
}
