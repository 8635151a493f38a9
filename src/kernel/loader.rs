//! Brings up to eight rows of any type and layout to the vector kernels.
//!
//! Rows in a common format are read where they lie. Anything else is staged as 32-bit gains, a
//! short span at a time, in a buffer that stays in the first-level cache.

use super::convert::{self, Conversion};
use super::lanes::{Format, Lanes, Reader, Words, with_reader};
use super::vector::{LANES, Vector};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory;
use std::ops::Range;

/// The longest span worth staging at once.
pub(super) const MOST_SPAN: usize = 512;

/// At position `p`, lane `k` holds column `p - k * LAG` of row `k`.
pub(super) struct Loader<const LAG: usize> {
    conversion: Conversion,
    /// Whether the kernel can take formats other than [`Words`].
    any_format: bool,
    /// The words that the buffer has for each lane.
    pitch: usize,
    /// Empty until something is staged.
    buffer: Vec<u32>,
}

impl<const LAG: usize> Loader<LAG> {
    const SKEW: usize = LAG * (LANES - 1);

    /// A loader that can stage up to `span` positions.
    pub(super) fn new(conversion: Conversion, any_format: bool, span: usize) -> Self {
        let pitch = (span + Self::SKEW).next_multiple_of(LANES);
        Self { conversion, any_format, pitch, buffer: Vec::new() }
    }

    /// The positions at which every lane can read a cell of `rows` as it lies, and those lanes.
    #[inline(always)]
    pub(super) fn in_place<'a>(&self, rows: &Grid<'a>) -> Option<(Range<usize>, Lanes<'a>)> {
        let (row_stride, stride) = rows.strides();
        let format = Format { cell_type: rows.cell_type(), stride, costs: self.conversion.costs };
        let is_words = format == Words::FORMAT;
        let is_known = is_words || self.any_format && with_reader!(format, _R => ()).is_some();
        if !is_known || rows.rows() < LANES || rows.cols() < LAG {
            return None;
        }
        // With no gap between rows, a lane that is off its own row is on a neighbour's.
        let is_gapless = is_words && rows.as_one_row().is_some();
        let span = if is_gapless { 0..rows.cols() + Self::SKEW } else { Self::SKEW..rows.cols() };
        let lane_stride = row_stride - LAG as isize * stride;
        // SAFETY: throughout `span`, each lane is on a cell of `rows`.
        Some((span.clone(), unsafe { Lanes::new(rows.address(0, 0), lane_stride, span, format) }))
    }

    /// Lanes of [`Words`], unspecified outside `rows`. `None` where a cell needs over 32 bits.
    #[inline(always)]
    pub(super) fn stage<V: Vector>(
        &mut self,
        rows: &Grid,
        span: Range<usize>,
    ) -> Result<Option<Lanes<'_>>> {
        assert!(Self::SKEW + span.len() <= self.pitch);
        if self.buffer.is_empty() {
            self.buffer = memory::filled(0, LANES * self.pitch + LANES)?;
        }
        // Stores that straddle cache lines are slow.
        let padding = self.buffer.as_ptr().addr().wrapping_neg() / size_of::<u32>() % LANES;
        // Each row of the buffer begins at column `span.start - SKEW`, where the last lane does.
        let buffer = &mut self.buffer[padding..];
        let cols = span.start.saturating_sub(Self::SKEW)..span.end.min(rows.cols());
        let words = &mut buffer[cols.start + Self::SKEW - span.start..];
        if !convert::rows::<V>(
            &rows.region(0..rows.rows(), cols),
            self.conversion,
            words,
            self.pitch,
        ) {
            return Ok(None);
        }
        let origin = buffer.as_ptr().wrapping_add(Self::SKEW).wrapping_sub(span.start);
        let lane_stride = (self.pitch - LAG) as isize * Words::FORMAT.stride;
        // SAFETY: by the assertion above, each lane stays within its own row of the buffer.
        Ok(Some(unsafe { Lanes::new(origin.cast(), lane_stride, span, Words::FORMAT) }))
    }
}
