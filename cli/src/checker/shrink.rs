//! Looks for a smaller grid that fails as a given one does.

use crate::cases::Level;
use std::ops::Range;

/// Whether a grid still fails, or `None` once the time is up.
type Answer = Result<Option<bool>, String>;

/// Drops rows and columns, and then moves cells towards `plain`. The last grid for which
/// `still_fails` holds is the smallest that was found.
pub fn shrink(
    level: Level,
    plain: i64,
    still_fails: impl FnMut(&Level) -> Answer,
) -> Result<(), String> {
    let mut search = Search { level, still_fails, is_over: false };
    loop {
        let before = search.level.clone();
        let mut length = search.level.rows.max(search.level.cols);
        while length > 1 {
            length /= 2;
            search.each_run(length, |level| level.rows, without_rows)?;
            search.each_run(
                length,
                |level| level.cols,
                |level, cols| Some(without_rows(&level.transposed(), cols)?.transposed()),
            )?;
        }
        // First each cell is made plain, and if it cannot be, then half as far from plain.
        for divisor in [i64::MAX, 2] {
            let mut length = 2 * search.level.cells.len();
            while length > 1 {
                length /= 2;
                search.each_run(
                    length,
                    |level| level.cells.len(),
                    |level, run| {
                        let mut level = level.clone();
                        level.cells[run]
                            .iter_mut()
                            .for_each(|cell| *cell = plain + (*cell - plain) / divisor);
                        Some(level)
                    },
                )?;
            }
        }
        if search.is_over || search.level == before {
            return Ok(());
        }
    }
}

struct Search<F> {
    level: Level,
    still_fails: F,
    is_over: bool,
}

impl<F: FnMut(&Level) -> Answer> Search<F> {
    /// Tries `change` on each run of `length` rows, columns or cells, from the last to the first.
    fn each_run(
        &mut self,
        length: usize,
        count: fn(&Level) -> usize,
        change: impl Fn(&Level, Range<usize>) -> Option<Level>,
    ) -> Result<(), String> {
        let mut end = count(&self.level);
        while end >= length && !self.is_over {
            let changed = change(&self.level, end - length..end);
            if let Some(level) = changed.filter(|level| *level != self.level) {
                match (self.still_fails)(&level)? {
                    Some(true) => self.level = level,
                    Some(false) => {}
                    None => self.is_over = true,
                }
            }
            end -= length;
        }
        Ok(())
    }
}

/// `None` if no row would be left.
fn without_rows(level: &Level, dropped: Range<usize>) -> Option<Level> {
    let mut cells = level.cells.clone();
    cells.drain(dropped.start * level.cols..dropped.end * level.cols);
    (!cells.is_empty()).then_some(Level {
        cells,
        rows: level.rows - dropped.len(),
        cols: level.cols,
    })
}
