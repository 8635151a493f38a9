//! Which versions of the inner loop are compiled.
//!
//! Each line of the tables here is a loop for each of the six cell types and each recorder, and
//! together they are much of the library's size. Add one only for a common case that gains.

use super::passes::{Passes, run};
use super::read::{Adjacent, Reader, Strided};
use crate::cell::{Cell, with_cell};
use crate::grid::Grid;
use crate::kernel::form::{Costs, Form, Gains, General, Limited, Walled};
use crate::kernel::record::PassRecorder;
use crate::simd::{BLOCK, LANES, Vector};

/// [`run`], for the type and column stride of one grid.
pub(super) type InnerLoop<V, P> = unsafe fn(&mut Passes<V, P>) -> u32;

type Rightward<C> = Adjacent<C, false>;
/// These are flipped views, and the grids of forward questions, which are always limited.
type Leftward<C> = Adjacent<C, true>;

/// The loop that makes passes of `rows_per_pass` rows over `cells`.
#[inline(always)]
pub(super) fn inner_loop<V: Vector, P: PassRecorder>(
    cells: &Grid,
    form: Form,
    rows_per_pass: usize,
) -> InnerLoop<V, P> {
    let stride = cells.strides().1;
    if const { !P::RECORDS && !V::HAS_FEW_REGISTERS } && rows_per_pass == 2 {
        assert!(has_two_row_loop::<V, P>(cells));
        return with_cell!(cells.cell_type(), C => for_two_rows::<V, P, C>(stride, form));
    }
    assert!(rows_per_pass == 1);
    with_cell!(cells.cell_type(), C => for_one_row::<V, P, C>(stride, form))
}

/// A recorder, 64-bit cells or a load for each cell keep the processor busy with one row. Where two
/// rows do not fit the registers, they halve the speed.
#[inline(always)]
pub(super) fn has_two_row_loop<V: Vector, P: PassRecorder>(cells: &Grid) -> bool {
    let size = cells.cell_type().size();
    !P::RECORDS
        && !V::HAS_FEW_REGISTERS
        && size < 8
        && cells.strides().1.unsigned_abs() == size
        && cells.cols() >= LANES * BLOCK
}

fn for_two_rows<V: Vector, P: PassRecorder, C: Cell>(stride: isize, form: Form) -> InnerLoop<V, P> {
    if const { size_of::<C>() == 8 } {
        unreachable!("64-bit cells have no loop for two rows")
    } else if stride > 0 {
        match form {
            Form::Gains => run::<V, P, Rightward<C>, Gains, 2>,
            Form::Costs => run::<V, P, Rightward<C>, Costs, 2>,
            Form::Limited => run::<V, P, Rightward<C>, Limited, 2>,
            Form::Walled => run::<V, P, Rightward<C>, Walled, 2>,
            Form::General => run::<V, P, Rightward<C>, General, 2>,
        }
    } else {
        match form {
            Form::Gains => run::<V, P, Leftward<C>, Gains, 2>,
            Form::Limited => run::<V, P, Leftward<C>, Limited, 2>,
            Form::Walled => run::<V, P, Leftward<C>, Walled, 2>,
            _ => run::<V, P, Leftward<C>, General, 2>,
        }
    }
}

fn for_one_row<V: Vector, P: PassRecorder, C: Cell>(stride: isize, form: Form) -> InnerLoop<V, P> {
    if const { !C::TYPE.has_vector_loops() } {
        unreachable!("the plan gives these cells to the scalar kernel")
    } else if Some(stride) == Rightward::<C>::STRIDE {
        match form {
            Form::Gains => run::<V, P, Rightward<C>, Gains, 1>,
            Form::Costs => run::<V, P, Rightward<C>, Costs, 1>,
            Form::Limited if const { !P::RECORDS } => run::<V, P, Rightward<C>, Limited, 1>,
            Form::Walled => run::<V, P, Rightward<C>, Walled, 1>,
            _ => run::<V, P, Rightward<C>, General, 1>,
        }
    } else if Some(stride) == Leftward::<C>::STRIDE {
        match form {
            Form::Gains => run::<V, P, Leftward<C>, Gains, 1>,
            Form::Limited if const { !P::RECORDS } => run::<V, P, Leftward<C>, Limited, 1>,
            _ => run::<V, P, Leftward<C>, General, 1>,
        }
    } else {
        match form {
            Form::Gains => run::<V, P, Strided<C>, Gains, 1>,
            Form::Costs if const { !P::RECORDS } => run::<V, P, Strided<C>, Costs, 1>,
            _ => run::<V, P, Strided<C>, General, 1>,
        }
    }
}
