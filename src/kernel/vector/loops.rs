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
use crate::simd::Vector;

/// [`run`], for the type and column stride of one grid.
pub(super) type InnerLoop<V, E, P> = unsafe fn(&mut Passes<V, E, P>) -> u32;

pub(super) fn inner_loop<V: Vector, E: RowEnds<V>, P: PassRecorder>(
    cells: &Grid,
    form: Form,
) -> InnerLoop<V, E, P> {
    with_cell!(cells.cell_type(), C => for_cell_type::<V, E, P, C>(cells.strides().1, form))
}

fn for_cell_type<V: Vector, E: RowEnds<V>, P: PassRecorder, C: Cell>(
    stride: isize,
    form: Form,
) -> InnerLoop<V, E, P> {
    type Rightward<C> = Adjacent<C, false>;
    type Leftward<C> = Adjacent<C, true>;
    if Some(stride) == Rightward::<C>::STRIDE {
        match form {
            Form::Gains => run::<V, E, P, Rightward<C>, Gains>,
            Form::Costs => run::<V, E, P, Rightward<C>, Costs>,
            Form::Limited if const { !P::RECORDS } => run::<V, E, P, Rightward<C>, Limited>,
            Form::Walled => run::<V, E, P, Rightward<C>, Walled>,
            _ => run::<V, E, P, Rightward<C>, General>,
        }
    } else if Some(stride) == Leftward::<C>::STRIDE {
        // These are flipped views, and the grids of forward questions, which are always limited.
        match form {
            Form::Gains => run::<V, E, P, Leftward<C>, Gains>,
            Form::Limited if const { !P::RECORDS } => run::<V, E, P, Leftward<C>, Limited>,
            _ => run::<V, E, P, Leftward<C>, General>,
        }
    } else {
        match form {
            Form::Gains => run::<V, E, P, Strided<C>, Gains>,
            Form::Costs if const { !P::RECORDS } => run::<V, E, P, Strided<C>, Costs>,
            _ => run::<V, E, P, Strided<C>, General>,
        }
    }
}
