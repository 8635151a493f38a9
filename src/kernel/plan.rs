//! The one place that picks a kernel, and which way round it sees the grid.

use super::geometry::Geometry;
use super::scalar::{MAX_ON_STACK, MAX_THIN_ROWS};
use super::word::MAX_SIDES;
use crate::cell::CellType;
use crate::grid::{Grid, Stack};
use crate::rules::Rules;
use crate::simd::{Isa, LANES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// 32-bit vectors, with a whole grid to each lane.
    Batch(Isa),
    /// 32-bit vectors, with an eighth of the columns to each lane.
    Segments(Isa),
    Scalar64,
    Scalar128,
}

impl Kernel {
    /// The kernel that takes over where this one gives up.
    pub(super) fn wider(self) -> Option<Self> {
        match self {
            Self::Batch(_) | Self::Segments(_) => Some(Self::Scalar64),
            Self::Scalar64 => Some(Self::Scalar128),
            Self::Scalar128 => None,
        }
    }
}

/// What is to be solved.
#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Grid(&'a Grid<'a>),
    /// A grid whose every need is written, which vectors can do only along the caller's rows.
    Table(&'a Grid<'a>),
    Stack(&'a Stack<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// The kernel to try first.
    pub(crate) kernel: Kernel,
    /// Whether the kernel is to be given the transpose, which has the same answer.
    pub(crate) is_transposed: bool,
    /// Whether the grid is so small or thin that it is solved as one tile, with no heap.
    pub(crate) is_small: bool,
}

/// Grids of up to this many cells are solved before vectors have been set up.
const MAX_SMALL_AREA: usize = 400;
/// So are batches of up to this many.
const MAX_SMALL_BATCH_AREA: usize = 24;
/// Longer rows do as well in segments as in a batch, with an eighth of the memory.
const MAX_BATCH_COLS: usize = 256;

impl Plan {
    #[inline(always)]
    pub(crate) fn new(shape: Shape, rules: &Rules, isa: Isa) -> Self {
        match shape {
            Shape::Grid(grid) | Shape::Table(grid) if grid.area() <= MAX_SMALL_AREA => small(grid),
            Shape::Grid(grid) => cheapest(*grid, false, rules.can_block(), isa),
            Shape::Table(grid) => cheapest(*grid, true, rules.can_block(), isa),
            Shape::Stack(stack) => {
                let grid = stack.grid(0);
                let is_transposed = grid.runs_across_memory() || grid.cols() == 1;
                let cols = if is_transposed { grid.rows() } else { grid.cols() };
                let is_worth_it = stack.count() >= LANES / 2
                    && stack.count() * grid.area() > MAX_SMALL_BATCH_AREA;
                match isa.is_vector() && is_worth_it && cols <= MAX_BATCH_COLS {
                    true => Self { kernel: Kernel::Batch(isa), is_transposed, is_small: false },
                    false if grid.area() <= MAX_SMALL_AREA => small(&grid),
                    false => cheapest(grid, false, rules.can_block(), isa),
                }
            }
        }
    }

    /// The grid as the kernel is to see it.
    pub(crate) fn view<'a>(&self, grid: &Grid<'a>) -> Grid<'a> {
        if self.is_transposed { grid.transposed() } else { *grid }
    }
}

/// The scalar kernel, along the longer side.
fn small(grid: &Grid) -> Plan {
    Plan { kernel: Kernel::Scalar64, is_transposed: grid.rows() > grid.cols(), is_small: true }
}

/// Compares rough costs, measured with AVX2. The unit is a plain cell of the scalar kernel.
#[inline(never)]
fn cheapest(grid: Grid, is_table: bool, can_block: bool, isa: Isa) -> Plan {
    const SET_UP: u64 = 420;
    const SET_UP_PER_COL: u64 = 2;
    const HAND_OVER: u64 = 9;
    // In tenths, what the longer steps and a table's stores make of that unit.
    let is_wide = grid.cell_type() == CellType::I64;
    let cell = 10 + 5 * u64::from(can_block) + 3 * u64::from(is_wide) + 3 * u64::from(is_table);
    let segments_cost = |view: Grid| {
        let load = match view.strides().1.unsigned_abs() {
            stride if stride == view.cell_type().size() => 8 + 12 * u64::from(is_wide),
            stride if stride > 64 && view.runs_across_memory() => 100,
            _ => 40,
        };
        let vector = load + cell + 35 * u64::from(is_table);
        let pass =
            (Geometry::width_for(view.cols()) as u64).saturating_mul(vector) / 10 + HAND_OVER;
        let set_up = (view.cols() as u64).saturating_mul(SET_UP_PER_COL).saturating_add(SET_UP);
        pass.saturating_mul((view.rows() + LANES - 1) as u64).saturating_add(set_up)
    };

    let is_thin = grid.rows().min(grid.cols()) <= MAX_THIN_ROWS;
    let is_small = grid.area() <= MAX_ON_STACK * MAX_THIN_ROWS
        || is_thin && grid.rows() + grid.cols() <= MAX_SIDES;
    let is_transposed = grid.runs_across_memory() && !is_table;
    let mut best = if is_small {
        small(&grid)
    } else {
        Plan { kernel: Kernel::Scalar64, is_transposed, is_small }
    };
    if is_small && grid.rows().min(grid.cols()) <= LANES / 2 {
        // Most of the lanes' work would be idle, for a gain too small to be worth the heap.
        return best;
    }
    let mut least_cost = (grid.area() as u64).saturating_mul(cell) / 10;
    for is_transposed in [false, true] {
        let plan = Plan { kernel: Kernel::Segments(isa), is_transposed, is_small: false };
        let view = plan.view(&grid);
        let is_possible =
            isa.is_vector() && view.cols() >= Geometry::MIN_COLS && !(is_table && is_transposed);
        if is_possible && segments_cost(view) < least_cost {
            (best, least_cost) = (plan, segments_cost(view));
        }
    }
    best
}
