//! Which versions of the inner loop are compiled, and which of them solve given cells.
//!
//! Each line of the tables here is a loop for each of the six cell types and each recorder, and
//! together they are much of the library's size. Add one only for a common case that gains.

use super::form::{
    Capped, CappedCosts, Costs, Form, Gains, General, Outlook, Uncapped, Walled, WalledCosts,
};
use super::passes::{Passes, run};
use super::read::{Adjacent, Reader, Strided};
use crate::cell::{Cell, with_cell};
use crate::grid::Grid;
use crate::kernel::record::PassRecorder;
use crate::kernel::window::Window;
use crate::rules::Rules;
use crate::simd::{BLOCK, LANES, Vector};
use std::ops::Range;

/// [`run`], for the type and column stride of one grid.
pub(super) type InnerLoop<V, P> = unsafe fn(&mut Passes<V, P>) -> u32;

type Rightward<C> = Adjacent<C, false>;
/// These are flipped views, and the grids of forward questions.
type Leftward<C> = Adjacent<C, true>;

/// The npm package packs every grid, so it needs no loops for flipped views.
const HAS_FLIPPED_VIEWS: bool = !cfg!(npm_package);

/// The loops for one grid, with the form and the window that they work in.
pub(super) struct Loops<V, P> {
    pub(super) form: Form,
    pub(super) window: Window,
    one_row: InnerLoop<V, P>,
    two_rows: Option<InnerLoop<V, P>>,
}

/// Some rows of the grid, and the loop that solves them.
pub(super) struct Stretch<V, P> {
    pub(super) rows: Range<usize>,
    pub(super) rows_per_pass: usize,
    pub(super) inner_loop: InnerLoop<V, P>,
}

impl<V: Vector, P: PassRecorder> Loops<V, P> {
    /// `pairs_rows` says whether two rows in each pass would gain, if there is a loop for that.
    #[inline(always)]
    pub(super) fn new(cells: &Grid, rules: &Rules, mut outlook: Outlook, pairs_rows: bool) -> Self {
        let (cell_type, stride) = (cells.cell_type(), cells.strides().1);
        // Unsigned gains never hurt him, so they are too rare for loops of their own.
        outlook.has_dead_ends |= !rules.costs && !cell_type.is_signed();
        let (mut form, mut window) = Form::cheapest(rules, &outlook);
        let one_row = with_cell!(cell_type, C => for_one_row::<V, P, C>(stride, form).unwrap_or_else(|| {
            (form, window) = Form::general(outlook.anchor);
            for_any_rules::<V, P, C>(stride)
        }));
        let two_rows = match pairs_rows && cells.cols() >= LANES * BLOCK {
            true => with_cell!(cell_type, C => for_two_rows::<V, P, C>(stride, form)),
            false => None,
        };
        Self { form, window, one_row, two_rows }
    }

    #[inline(always)]
    pub(super) fn rows_per_pass(&self) -> usize {
        if self.two_rows.is_some() { 2 } else { 1 }
    }

    #[inline(always)]
    pub(super) fn has_odd_row(&self, rows: usize) -> bool {
        self.two_rows.is_some() && rows % 2 == 1
    }

    /// A grid's rows from the bottom up, in one stretch or two. Where rows are solved in pairs, one
    /// that has no partner comes first, alone.
    #[inline(always)]
    pub(super) fn stretches(&self, rows: usize) -> impl Iterator<Item = Stretch<V, P>> + use<V, P> {
        let paired = if self.two_rows.is_some() { rows - rows % 2 } else { 0 };
        let two_rows = self.two_rows.unwrap_or(self.one_row);
        let alone = Stretch { rows: paired..rows, rows_per_pass: 1, inner_loop: self.one_row };
        let in_pairs = Stretch { rows: 0..paired, rows_per_pass: 2, inner_loop: two_rows };
        [alone, in_pairs].into_iter().filter(|stretch| !stretch.rows.is_empty())
    }
}

/// The loop for `$form` among those that are listed, or `None`.
macro_rules! loop_for {
    ($form:expr, $Reader:ty, $rows:tt; $($Form:ident $(if $is_compiled:expr)?),*) => {
        match $form {
            $(Form::$Form $(if const { $is_compiled })? => {
                Some(run::<V, P, $Reader, $Form, $rows> as InnerLoop<V, P>)
            })*
            _ => None,
        }
    };
}

// The needs of 8-bit cells nearly always have bounds that suit the capped forms, and so do the
// healths of 16-bit ones.
fn for_one_row<V: Vector, P: PassRecorder, C: Cell>(
    stride: isize,
    form: Form,
) -> Option<InnerLoop<V, P>> {
    if const { !C::TYPE.is_tuned() } {
        None
    } else if Some(stride) == Rightward::<C>::STRIDE {
        for_rightward::<V, P, C, 1>(form)
    } else if Some(stride) == Leftward::<C>::STRIDE {
        loop_for! { form, Leftward<C>, 1;
            Gains if C::TYPE.is_signed() && HAS_FLIPPED_VIEWS,
            Walled if size_of::<C>() > 2 && !P::RECORDS && HAS_FLIPPED_VIEWS,
            Capped if P::IS_TUNED_FORWARD,
            CappedCosts if !P::RECORDS,
            Uncapped if size_of::<C>() > 2 && P::IS_TUNED_FORWARD
        }
    } else {
        loop_for! { form, Strided<C>, 1;
            Gains if C::TYPE.is_signed(),
            Costs if !P::RECORDS
        }
    }
}

fn for_rightward<V: Vector, P: PassRecorder, C: Cell, const ROWS: usize>(
    form: Form,
) -> Option<InnerLoop<V, P>> {
    loop_for! { form, Rightward<C>, ROWS;
        Gains if C::TYPE.is_signed(),
        Costs,
        Walled if size_of::<C>() > 1,
        WalledCosts if size_of::<C>() > 1,
        Capped,
        CappedCosts,
        Uncapped if size_of::<C>() > 2 && !P::RECORDS && HAS_FLIPPED_VIEWS
    }
}

/// Narrow rightward cells seldom need the general form, so they are read as if they had any stride.
fn for_any_rules<V: Vector, P: PassRecorder, C: Cell>(stride: isize) -> InnerLoop<V, P> {
    if const { !C::TYPE.is_tuned() } {
        unreachable!("the plan gives these cells to the scalar kernel")
    } else if Some(stride) == Leftward::<C>::STRIDE {
        run::<V, P, Leftward<C>, General, 1>
    } else if const { size_of::<C>() > 2 } && Some(stride) == Rightward::<C>::STRIDE {
        run::<V, P, Rightward<C>, General, 1>
    } else {
        run::<V, P, Strided<C>, General, 1>
    }
}

/// A recorder, 64-bit cells or a load for each cell keep the processor busy with one row. Where two
/// rows do not fit the registers, they halve the speed.
fn for_two_rows<V: Vector, P: PassRecorder, C: Cell>(
    stride: isize,
    form: Form,
) -> Option<InnerLoop<V, P>> {
    if const { P::RECORDS || V::HAS_FEW_REGISTERS || size_of::<C>() == 8 } {
        None
    } else if Some(stride) == Rightward::<C>::STRIDE {
        for_rightward::<V, P, C, 2>(form)
    } else if Some(stride) == Leftward::<C>::STRIDE {
        loop_for! { form, Leftward<C>, 2;
            Gains if C::TYPE.is_signed(),
            Walled if size_of::<C>() > 2,
            Capped,
            CappedCosts,
            Uncapped if size_of::<C>() > 2,
            General if size_of::<C>() > 2
        }
    } else {
        None
    }
}
