//! Where a Rust caller's cells lie in their slice.

use super::{Cell, Error};
use crate::grid::Stack;

/// Grids of one shape. Each triple is for the grids, the rows and the columns, and counts cells.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) first: usize,
    pub(super) shape: [usize; 3],
    pub(super) steps: [isize; 3],
}

impl Layout {
    /// Grids packed row after row, which must fill `cells` exactly.
    pub(super) fn packed<C>(cells: &[C], shape: [usize; 3]) -> Result<Self, Error> {
        let [count, rows, cols] = shape;
        let area = rows.checked_mul(cols).ok_or(Error::Shape)?;
        if area.checked_mul(count) != Some(cells.len()) {
            return Err(Error::Shape);
        }
        Ok(Self { first: 0, shape, steps: [area as isize, cols as isize, 1] })
    }

    /// The grids, once all their cells are known to be in `cells`.
    #[inline]
    pub(super) fn stack<'a, C: Cell>(&self, cells: &'a [C]) -> Result<Stack<'a>, Error> {
        if self.shape.contains(&0) {
            return Err(Error::EmptyGrid);
        }
        let (mut lowest, mut highest) = (self.first, self.first);
        for (len, step) in self.shape.into_iter().zip(self.steps) {
            let reach = step.unsigned_abs().saturating_mul(len - 1);
            match step {
                ..0 => lowest = lowest.checked_sub(reach).ok_or(Error::Bounds)?,
                0.. => highest = highest.saturating_add(reach),
            }
        }
        if highest >= cells.len() {
            return Err(Error::Bounds);
        }
        // Only the step of a dimension of length 1 can wrap, and that is ignored.
        let strides = self.steps.map(|step| step.wrapping_mul(size_of::<C>() as isize));
        let origin = cells.as_ptr().wrapping_add(self.first).cast();
        // SAFETY: every cell lies from `lowest` to `highest` in the slice, borrowed for `'a`.
        unsafe { Stack::new(origin, C::TYPE, self.shape, Some(strides)) }.map_err(Error::of)
    }
}
