//! Which versions of the inner loop are compiled.
//!
//! Each line of the tables here is a loop for each of the six cell types and each recorder, and
//! together they are much of the library's size. Add one only for a common case that gains.

use super::hand_over::RowEnds;
use super::passes::{Passes, run};
use super::read::{Adjacent, Reader, Strided};
use crate::cell::{Cell, with_cell};
use crate::grid::Grid;
use crate::kernel::form::{Costs, Form, Gains, General, Limited, Walled};
use crate::kernel::record::PassRecorder;
use crate::simd::{BLOCK, LANES, Vector};

/// [`run`], for the type and column stride of one grid.
pub(super) type InnerLoop<V, E, P> = unsafe fn(&mut Passes<V, E, P>) -> u32;

pub(super) fn inner_loop<V: Vector, E: RowEnds<V>, P: PassRecorder>(
    cells: &Grid,
    form: Form,
) -> InnerLoop<V, E, P> {
    with_cell!(cells.cell_type(), C => for_cell_type::<V, E, P, C>(cells.strides().1, form))
}

/// The loop with two rows in each pass, where that gains. A recorder, walls, a cap or 64-bit cells
/// keep the processor busy with one row.
#[inline(always)]
pub(super) fn two_row_loop<V: Vector, E: RowEnds<V>, P: PassRecorder>(
    cells: &Grid,
    form: Form,
) -> Option<InnerLoop<V, E, P>> {
    /// Lanes are idle for twice as many rows, and an odd row costs as much again.
    const MIN_ROWS: [usize; 2] = [96, 256];
    /// From memory, sixteen runs of cells arrive more slowly than eight, unless they are bytes.
    const MAX_FOOTPRINT: usize = 16 << 20;
    let size = cells.cell_type().size();
    let would_gain = cells.rows() >= MIN_ROWS[cells.rows() % 2]
        && cells.cols() >= LANES * BLOCK
        && cells.strides().1 == size as isize
        && (size == 1 || cells.footprint() <= MAX_FOOTPRINT);
    if const { P::RECORDS } || !would_gain {
        return None;
    }
    with_cell!(cells.cell_type(), C => match form {
        _ if const { size_of::<C>() == 8 } => None,
        Form::Gains => Some(run::<V, E, P, Adjacent<C, false>, Gains, 2>),
        Form::Costs => Some(run::<V, E, P, Adjacent<C, false>, Costs, 2>),
        _ => None,
    })
}

fn for_cell_type<V: Vector, E: RowEnds<V>, P: PassRecorder, C: Cell>(
    stride: isize,
    form: Form,
) -> InnerLoop<V, E, P> {
    type Rightward<C> = Adjacent<C, false>;
    type Leftward<C> = Adjacent<C, true>;
    if Some(stride) == Rightward::<C>::STRIDE {
        match form {
            Form::Gains => run::<V, E, P, Rightward<C>, Gains, 1>,
            Form::Costs => run::<V, E, P, Rightward<C>, Costs, 1>,
            Form::Limited if const { !P::RECORDS } => run::<V, E, P, Rightward<C>, Limited, 1>,
            Form::Walled => run::<V, E, P, Rightward<C>, Walled, 1>,
            _ => run::<V, E, P, Rightward<C>, General, 1>,
        }
    } else if Some(stride) == Leftward::<C>::STRIDE {
        // These are flipped views, and the grids of forward questions, which are always limited.
        match form {
            Form::Gains => run::<V, E, P, Leftward<C>, Gains, 1>,
            Form::Limited if const { !P::RECORDS } => run::<V, E, P, Leftward<C>, Limited, 1>,
            _ => run::<V, E, P, Leftward<C>, General, 1>,
        }
    } else {
        match form {
            Form::Gains => run::<V, E, P, Strided<C>, Gains, 1>,
            Form::Costs if const { !P::RECORDS } => run::<V, E, P, Strided<C>, Costs, 1>,
            _ => run::<V, E, P, Strided<C>, General, 1>,
        }
    }
}
