//! Advises which kernel to try first on a grid, and whether to give it the grid transposed.
//!
//! The choice of kernel affects only speed and memory: one that cannot solve a tile hands it on.
//! The [`Size`] is a promise, on which the routes through thin grids and the small grids' stack
//! rely.

use super::geometry::Geometry;
use super::vector::diagonals::{BAND, MAX_COLS, MAX_SIDES};
use crate::grid::{Grid, Stack};
use crate::rules::Rules;
use crate::simd::hints::LINE;
use crate::simd::{Isa, LANES};

/// The kernels for one tile. Where one gives up, the next takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// 32-bit vectors, with an eighth of the columns to each lane.
    Segments(Isa),
    Scalar64,
    Scalar128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Answer,
    Route,
    Table,
}

/// Only a large grid may take threads, or the heap for its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// Solved whole by the scalar kernel, in less time than vectors or tiles take to set up.
    Small,
    /// Up to eight rows of any length, in tiles that fit the stack.
    Thin,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// The kernel to try first.
    pub(crate) kernel: Kernel,
    /// Whether the kernel is to be given the transpose, which has the same answer.
    pub(crate) is_transposed: bool,
    pub(crate) size: Size,
}

/// The most rows and columns together that a small grid has.
pub(super) const MAX_SMALL_SIDES: usize = 256;
/// The most rows that a thin grid has. `query/route/thin.rs` checks that it has room for so many.
pub(crate) const MAX_THIN_ROWS: usize = 8;

impl Plan {
    pub(crate) fn new(grid: &Grid, question: Question, rules: &Rules, isa: Isa) -> Self {
        Self::if_small(grid, question, rules)
            .unwrap_or_else(|| cheapest(grid, question, rules.can_block(), isa))
    }

    /// The plan, if the grid is too small for any vector kernel. Callers ask this first, and inline
    /// all that follows from it.
    #[inline(always)]
    pub(crate) fn if_tiny(grid: &Grid, question: Question, rules: &Rules) -> Option<Self> {
        const MIN_AREA_BY_DIAGONALS: usize = 72;
        let least_steps = grid.rows() + grid.cols();
        let is_tiny = grid.area() < MIN_AREA_BY_DIAGONALS
            || grid.area() < MAX_SMALL_SIDES && !diagonals_gain(grid, question, rules, least_steps);
        // A call from JavaScript takes longer than this saves, and the copies would add 30 kB.
        (is_tiny && !cfg!(npm_package)).then(|| along_longer_side(grid, Size::Small))
    }

    /// The plan, if the grid is small. It is for a grid that does not go [`by_diagonals`].
    #[inline(always)]
    pub(crate) fn if_small(grid: &Grid, question: Question, rules: &Rules) -> Option<Self> {
        // Up to this area vectors cannot win, and comparing the costs would add a tenth to the
        // time.
        let max_area = match (rules.can_block(), question) {
            (true, _) => 512,
            (false, Question::Table) => 1280,
            (false, _) => 768,
        };
        let is_small = grid.area() <= max_area && grid.rows() + grid.cols() <= MAX_SMALL_SIDES;
        is_small.then(|| along_longer_side(grid, Size::Small))
    }

    /// The grid as the kernel is to see it.
    #[inline(always)]
    pub(crate) fn view<'a>(&self, grid: &Grid<'a>) -> Grid<'a> {
        if self.is_transposed { grid.transposed() } else { *grid }
    }
}

/// Whether a grid that is not tiny is to be tried by diagonals first and, if so, whether transposed.
/// The figures are where that was measured to overtake the scalar kernel, and to be overtaken by
/// segments.
#[inline(always)]
pub(crate) fn by_diagonals(
    grid: &Grid,
    question: Question,
    rules: &Rules,
    isa: Isa,
    max_area: usize,
) -> Option<bool> {
    const MIN_ROWS: usize = 5;
    if grid.area() > max_area || !has_vectors_for(grid, isa) {
        return None;
    }
    // Adjacent cells are the quickest to copy, and long rows take the fewest steps. A table can be
    // written only along its rows.
    let (down, across) = grid.strides();
    let is_adjacent = |stride: isize, length: usize| {
        stride.unsigned_abs() == grid.cell_type().size() && length >= LANES
    };
    let (along_rows, along_cols) =
        (is_adjacent(across, grid.cols()), is_adjacent(down, grid.rows()));
    let is_transposed =
        question != Question::Table && !along_rows && (along_cols || grid.rows() > grid.cols());
    let (rows, cols) =
        if is_transposed { (grid.cols(), grid.rows()) } else { (grid.rows(), grid.cols()) };

    let fits = rows >= MIN_ROWS && (LANES..=MAX_COLS).contains(&cols) && rows + cols <= MAX_SIDES;
    let suits_segments = (along_rows || along_cols)
        && question != Question::Route
        && grid.area() > if grid.cell_type().size() < 8 { 3200 } else { 2000 };
    let steps = rows.div_ceil(BAND) * cols + rows;
    (fits && !suits_segments && diagonals_gain(grid, question, rules, steps))
        .then_some(is_transposed)
}

/// Whether so many `steps` by diagonals take less time than the scalar kernel does.
#[inline(always)]
fn diagonals_gain(grid: &Grid, question: Question, rules: &Rules, steps: usize) -> bool {
    const SET_UP_STEPS: usize = 4;
    // How many cells the scalar kernel solves in the time of one step.
    let cells_per_step = match (question, rules.has_walls_or_cap()) {
        (Question::Table, false) => 9,
        (Question::Table, true) => 5,
        (Question::Answer, false) => 6,
        (Question::Route, false) => 4,
        (_, true) => 3,
    };
    (SET_UP_STEPS + steps) * cells_per_step <= grid.area()
}

/// The stack as the batch kernel is to see it, unless its grids are better solved one by one.
#[inline(always)]
pub(crate) fn as_batch<'a>(stack: &Stack<'a>, isa: Isa) -> Option<Stack<'a>> {
    const MIN_CELLS: usize = 25;
    /// Grids with longer rows are as quick one at a time, which takes an eighth of the memory.
    const MAX_ROW: usize = 256;
    let grid = stack.grid(0);
    let is_transposed = grid.runs_across_memory() || grid.cols() == 1;
    let view = if is_transposed { stack.transposed() } else { *stack };
    let is_worth_it = stack.count() >= LANES / 2 && stack.count() * grid.area() >= MIN_CELLS;
    (has_vectors_for(&grid, isa) && is_worth_it && view.grid(0).cols() <= MAX_ROW).then_some(view)
}

/// Whether two rows in each pass would gain on this tile, where there is a loop for that.
#[inline(always)]
pub(super) fn pairs_rows(cells: &Grid, isa: Isa) -> bool {
    /// Lanes are idle for twice as many rows, and an odd row costs as much again.
    const MIN_ROWS: [usize; 2] = [96, 256];
    cells.rows() >= MIN_ROWS[cells.rows() % 2] && can_feed_two_rows(cells, isa)
}

/// From memory, sixteen runs of cells arrive more slowly than eight, unless they are bytes. That
/// outweighs the gain of two rows, except where one leaves the processor waiting on its own chain.
#[inline(always)]
pub(super) fn can_feed_two_rows(cells: &Grid, isa: Isa) -> bool {
    const MAX_CACHED_BYTES: usize = 16 << 20;
    cells.cell_type().size() == 1 || cells.footprint() <= MAX_CACHED_BYTES || isa.has_slow_chain()
}

#[inline(always)]
pub(crate) fn has_vectors_for(grid: &Grid, isa: Isa) -> bool {
    isa.is_vector() && grid.cell_type().is_tuned()
}

fn along_longer_side(grid: &Grid, size: Size) -> Plan {
    Plan { kernel: Kernel::Scalar64, is_transposed: grid.rows() > grid.cols(), size }
}

/// Compares rough costs, measured with AVX2. The unit is the time that the scalar kernel takes
/// for one cell with no rules.
fn cheapest(grid: &Grid, question: Question, can_block: bool, isa: Isa) -> Plan {
    const SET_UP: f32 = 420.0;
    const HAND_OVER: f32 = 4.0;
    let cell_bytes = grid.cell_type().size();
    let (is_table, is_wide) = (question == Question::Table, cell_bytes == 8);
    let extra = |applies: bool, cost: f32| if applies { cost } else { 0.0 };
    let cell = 1.0 + extra(can_block, 0.5) + extra(is_wide, 0.3) + extra(is_table, 0.3);
    let segments_cost = |view: &Grid| {
        let load = match view.strides().1.unsigned_abs() {
            stride if stride == cell_bytes => 0.6 + extra(is_wide, 1.2),
            stride if stride > LINE && view.runs_across_memory() => 10.0,
            _ => 2.4 + extra(cell_bytes != 4, 1.6),
        };
        let width = Geometry::width_for(view.cols(), question != Question::Answer);
        let pass = width as f32 * (load + cell + extra(is_table, 3.5));
        SET_UP + (pass + HAND_OVER) * (view.rows() + LANES - 1) as f32
    };

    let mut best = along_longer_side(grid, Size::Thin);
    if grid.rows().min(grid.cols()) > MAX_THIN_ROWS {
        (best.size, best.is_transposed) = (Size::Large, grid.runs_across_memory() && !is_table);
    }
    let mut least_cost = grid.area() as f32 * cell;
    for (view, is_transposed) in [(grid, false), (&grid.transposed(), true)] {
        let size = if view.rows() <= LANES / 2 { Size::Thin } else { Size::Large };
        // Vectors can write a table only along its rows. Their choices take more room than a thin
        // grid's moves have.
        let is_possible = has_vectors_for(grid, isa)
            && view.cols() >= Geometry::MIN_COLS
            && !(is_table && is_transposed || question == Question::Route && size == Size::Thin);
        if is_possible && segments_cost(view) < least_cost {
            best = Plan { kernel: Kernel::Segments(isa), is_transposed, size };
            least_cost = segments_cost(view);
        }
    }
    best
}
