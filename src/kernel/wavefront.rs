//! The vector kernel for one tile: strips from the bottom up, each fed a span of cells at a time.

use super::attempt::Task;
use super::convert::Conversion;
use super::lanes::{Reader, Words};
use super::loader::{Loader, MOST_SPAN};
use super::record::Recorder;
use super::strip::{LAG, MARGIN, Strip, TURN};
use super::vector::{BLOCK, Job, LANES, Step, Vector, with_form};
use crate::error::Result;

impl<R: Recorder> Job for Task<'_, u32, R> {
    /// Whether 32 bits were enough.
    type Output = Result<bool>;

    fn run<V: Vector>(self) -> Result<bool> {
        #[cfg(test)]
        crate::tests::probe::kernel_ran("wavefront", self.cells);
        with_form!(self.rules, self.can_block, FORM => V::enabled(#[inline(always)] || solve::<V, R, FORM>(self)))
    }
}

#[inline(always)]
fn solve<V: Vector, R: Recorder, const FORM: u8>(task: Task<u32, R>) -> Result<bool> {
    let Task { cells, rules, window, below, right, recorder, .. } = task;
    let cols = cells.cols();
    let conversion = Conversion::new(rules);
    let mut loader = Loader::<LAG>::new(conversion, R::KEEPS_NOTHING, cols.min(MOST_SPAN) + MARGIN);
    let step = Step::<V, FORM>::new(&window, conversion.wall_word(cells.cell_type()));
    let mut strip = Strip::new(step, window, cells, below);

    for (index, right) in right.chunks_mut(LANES).enumerate().rev() {
        let top = index * LANES;
        let cells = cells.region(top..top + right.len(), 0..cols);

        let skew = strip.begin(&cells, top, right);

        let in_place = loader.in_place(&cells).map(|(span, lanes)| {
            // Only words can be read a block at a time.
            let grain = if lanes.format() == Words::FORMAT { BLOCK } else { TURN };
            (span.start..span.start + span.len() / grain * grain, lanes)
        });
        let mut end = (cols + skew).next_multiple_of(BLOCK);
        while end > 0 {
            let start = match &in_place {
                Some((span, lanes)) if span.contains(&(end - 1)) => {
                    strip.advance(span.start..end, lanes, recorder);
                    end = span.start;
                    continue;
                }
                // What remains is staged: the ramps of rows read in place, or else all of it.
                Some((span, _)) if span.end < end && !span.is_empty() => span.end,
                _ if end <= MOST_SPAN + MARGIN => 0,
                _ => skew + (end - MOST_SPAN - skew).next_multiple_of(TURN),
            };
            let Some(lanes) = loader.stage::<V>(&cells, start..end)? else { return Ok(false) };
            strip.advance(start..end, &lanes, recorder);
            end = start;
        }
        if !strip.finish(right) {
            return Ok(false);
        }
    }
    Ok(true)
}
