//! Which cells each lane of the segment kernel solves, and when.
//!
//! A lane's *segment* is a run of columns. A *pass* solves one row of every segment. The last
//! lane starts on the bottom row, and each lane is one pass behind its right neighbour.

use crate::simd::{BLOCK, LANES};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    rows: usize,
    /// The columns in a segment. They are whole blocks, so neighbours may share a few.
    pub(super) width: usize,
    /// How many columns two neighbours share, at least.
    pub(super) overlap: usize,
    /// Lanes 1 to this one share one more column with their left neighbour.
    pub(super) last_of_larger_overlap: usize,
}

impl Geometry {
    /// With fewer columns, two lanes would have the same segment.
    pub(super) const MIN_COLS: usize = BLOCK + LANES - 1;

    #[inline(always)]
    pub(super) fn width_for(cols: usize) -> usize {
        cols.div_ceil(LANES * BLOCK) * BLOCK
    }

    #[inline(always)]
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        assert!(cols >= Self::MIN_COLS);
        let width = Self::width_for(cols);
        let shared = LANES * width - cols;
        let (overlap, last_of_larger_overlap) = (shared / (LANES - 1), shared % (LANES - 1));
        Self { rows, width, overlap, last_of_larger_overlap }
    }

    #[inline(always)]
    pub(super) fn cols(&self, lane: usize) -> Range<usize> {
        let first = lane * (self.width - self.overlap) - lane.min(self.last_of_larger_overlap);
        first..first + self.width
    }

    #[inline(always)]
    pub(super) fn passes(&self) -> usize {
        self.rows + LANES - 1
    }

    /// The pass in which `lane` solves `row`.
    #[inline(always)]
    pub(super) fn pass(&self, lane: usize, row: usize) -> usize {
        self.passes() - 1 - lane - row
    }

    /// The lanes that have a row to solve in `pass`.
    #[inline(always)]
    pub(super) fn busy_lanes(&self, pass: usize) -> Range<usize> {
        (LANES - 1).saturating_sub(pass)..LANES.min(self.passes() - pass)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_cover_the_columns_and_each_ends_inside_the_next() {
        for cols in Geometry::MIN_COLS..2000 {
            let geometry = Geometry::new(1, cols);
            assert_eq!((geometry.cols(0).start, geometry.cols(LANES - 1).end), (0, cols));
            for lane in 1..LANES {
                let overlap = geometry.cols(lane - 1).end - geometry.cols(lane).start;
                let is_larger = lane <= geometry.last_of_larger_overlap;
                assert_eq!(overlap, geometry.overlap + usize::from(is_larger));
                assert!(overlap < geometry.width);
            }
        }
    }

    #[test]
    fn each_lane_solves_each_row_once_and_one_pass_after_its_right_neighbour() {
        for (rows, lane) in (1..40).flat_map(|rows| (0..LANES).map(move |lane| (rows, lane))) {
            let geometry = Geometry::new(rows, 40);
            let busy =
                (0..geometry.passes()).filter(|&pass| geometry.busy_lanes(pass).contains(&lane));
            assert!(busy.clone().eq((LANES - 1 - lane..).take(rows)));
            assert!(busy.eq((0..rows).rev().map(|row| geometry.pass(lane, row))));
        }
    }
}
