//! The exported functions, in the order of the header. Each checks, calls and reports.
//!
//! Their safety contract is the header's: pointers point at what it says, for the whole call.

use super::arguments::{GridArguments, output, output_array, route_moves, sides};
use super::status::{guard, message};
use super::types::*;
use crate::error::Result;
use crate::mark;
use crate::memory::Int64;
use crate::query::{
    answer, batch, explain, forward, given_route, least_cap, margin, mend, route, table, tile, via,
};
use crate::rules::{LAST_NEED, to_output};
use crate::simd::Isa;
use std::ffi::{c_char, c_void};
use std::ptr;

/// Writes the least starting health for `rows * cols` cells, packed row after row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_min_health(
    cells: *const i32,
    rows: usize,
    cols: usize,
    out_health: *mut i64,
) -> dungeon_status {
    let (cells, strides, options) = (cells.cast(), ptr::null(), ptr::null());
    let arguments =
        GridArguments { cells, rows, cols, cell_type: DUNGEON_TYPE_I32, strides, options };
    // SAFETY: the caller keeps the header's contract.
    guard(|| unsafe { min_health(arguments, out_health) })
}

/// Writes the least starting health for any cell type, layout and rules. Where there is no
/// route, returns DUNGEON_NO_ROUTE and writes DUNGEON_UNREACHABLE.
///
/// The first six arguments are the same in all the functions that follow. In C11, DUNGEON_GRID
/// writes the first five.
/// - `cells` points at the start cell, and needs no alignment.
/// - `cell_type` is a DUNGEON_TYPE_ constant.
/// - `strides` is NULL for packed rows, or the steps in bytes `{row, col}`, of any sign or 0, as
///   NumPy gives them. The stride of a dimension of length 1 is ignored. Only the bytes of the
///   cells themselves are read.
/// - `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_min_health_ex(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    out_health: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    // SAFETY: the caller keeps the header's contract.
    guard(|| unsafe { min_health(arguments, out_health) })
}

/// Inlined, so that the simple call pays for no checks of the arguments that it does not have.
#[inline(always)]
unsafe fn min_health(arguments: GridArguments, out_health: *mut i64) -> Result<bool> {
    // SAFETY: the caller keeps the header's contract.
    let ((grid, rules, engine), health) = unsafe { (arguments.grid()?, output(out_health)?) };
    let answer = to_output(answer::first_need(&grid, &rules, LAST_NEED, &engine)?)?;
    Ok(health.write(Int64(answer)).0 != DUNGEON_UNREACHABLE)
}

/// Writes the least starting health, and its route as `rows + cols - 2` moves with no terminator.
/// Each move goes to the neighbour with the smaller need, and right on a tie. Where there is no
/// route, returns DUNGEON_NO_ROUTE and writes DUNGEON_UNREACHABLE and no moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_route(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    out_moves: *mut u8,
    moves_capacity: usize,
    out_health: *mut i64,
) -> dungeon_status {
    const _: () = assert!(route::RIGHT == DUNGEON_MOVE_RIGHT && route::DOWN == DUNGEON_MOVE_DOWN);
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), moves, health) = unsafe {
            (
                arguments.grid()?,
                output_array(out_moves, moves_capacity, rows + cols - 2)?,
                output(out_health)?,
            )
        };
        Ok(health.write(Int64(route::find(&grid, &rules, &engine, moves)?)).0
            != DUNGEON_UNREACHABLE)
    })
}

/// Writes the needs of all `rows * cols` cells, packed row after row whatever the strides.
/// Cells with no route get DUNGEON_UNREACHABLE, and the status is still DUNGEON_OK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_need_table(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    out_needs: *mut i64,
    needs_capacity: usize,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), needs) =
            unsafe { (arguments.grid()?, output_array(out_needs, needs_capacity, rows * cols)?) };
        table::needs(&grid, &rules, &engine, needs)?;
        Ok(true)
    })
}

/// Writes the most health that the knight can have after the last cell, from `start_health`.
/// Where he cannot make it, returns DUNGEON_NO_ROUTE and writes 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_best_exit(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_exit_health: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), health) =
            unsafe { (arguments.grid()?, output(out_exit_health)?) };
        Ok(health.write(Int64(forward::best_exit(&grid, &rules, &engine, start_health)?)).0 > 0)
    })
}

/// Writes what dungeon_best_exit does, and a route that leaves him that much, as `rows + cols - 2`
/// moves with no terminator. Going back from the exit, each cell is entered from the neighbour after
/// which he can have more health, and from above on a tie. Only the exit health can overflow. Where
/// he cannot make it, returns DUNGEON_NO_ROUTE and writes 0 and no moves. Since version 1.6.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_best_exit_route(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_moves: *mut u8,
    moves_capacity: usize,
    out_exit_health: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), moves, health) = unsafe {
            (
                arguments.grid()?,
                output_array(out_moves, moves_capacity, rows + cols - 2)?,
                output(out_exit_health)?,
            )
        };
        let left = route::to_best_exit(&grid, &rules, &engine, start_health, moves)?;
        Ok(health.write(Int64(left)).0 > 0)
    })
}

/// Writes, for all `rows * cols` cells, the most health that the knight can have just after the
/// cell, from `start_health`. They are packed row after row whatever the strides. Cells where he
/// cannot be alive get 0, and the status is still DUNGEON_OK. Since version 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_health_table(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_healths: *mut i64,
    healths_capacity: usize,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), healths) = unsafe {
            (arguments.grid()?, output_array(out_healths, healths_capacity, rows * cols)?)
        };
        table::healths(&grid, &rules, &engine, start_health, healths)?;
        Ok(true)
    })
}

/// Writes, for all `rows * cols` cells, the least start health with which some surviving route
/// passes through the cell. They are packed row after row whatever the strides, and the first and
/// last are the answer. Cells on no such route get DUNGEON_UNREACHABLE, and the status is still
/// DUNGEON_OK. It also overflows wherever dungeon_need_table does. Since version 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_via_table(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    out_healths: *mut i64,
    healths_capacity: usize,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), healths) = unsafe {
            (arguments.grid()?, output_array(out_healths, healths_capacity, rows * cols)?)
        };
        via::healths(&grid, &rules, &engine, healths)?;
        Ok(true)
    })
}

/// Writes the DUNGEON_MARK_ bits of all `rows * cols` cells for `start_health`, packed row after
/// row whatever the strides. Where he cannot make it, returns DUNGEON_NO_ROUTE and still writes
/// them all. It overflows wherever dungeon_need_table or dungeon_health_table does. Since version
/// 1.3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_explain(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_marks: *mut u8,
    marks_capacity: usize,
) -> dungeon_status {
    const _: () = assert!(
        mark::REACHED == DUNGEON_MARK_REACHED
            && mark::LIVE == DUNGEON_MARK_LIVE
            && mark::CHOKEPOINT == DUNGEON_MARK_CHOKEPOINT
            && mark::FURTHEST == DUNGEON_MARK_FURTHEST
            && mark::WALL == DUNGEON_MARK_WALL
            && mark::DOOR == DUNGEON_MARK_DOOR
    );
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), marks) =
            unsafe { (arguments.grid()?, output_array(out_marks, marks_capacity, rows * cols)?) };
        explain::marks(&grid, &rules, &engine, start_health, marks)
    })
}

/// Writes the margins of all `rows * cols` cells for `start_health`, packed row after row whatever
/// the strides. A margin is the most health that the knight can arrive with, plus what the cell
/// gives, less the smaller need after it. It is DUNGEON_UNREACHABLE on a wall, where he cannot
/// arrive and where there is no way on, and the status is still DUNGEON_OK. It also overflows
/// wherever dungeon_explain does. Since version 1.3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_margin_table(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_margins: *mut i64,
    margins_capacity: usize,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), margins) = unsafe {
            (arguments.grid()?, output_array(out_margins, margins_capacity, rows * cols)?)
        };
        margin::table(&grid, &rules, &engine, start_health, margins)?;
        Ok(true)
    })
}

/// Writes the least `max_health` with which the knight makes it; the options' own plays no part.
/// With a `start_health` of 0 he starts at the cap. Otherwise the result is at least
/// `start_health`, because he cannot start above the cap.
///
/// Where no cap would do, returns DUNGEON_NO_ROUTE and writes DUNGEON_UNREACHABLE. From a
/// `start_health` of 0, that means that walls cut the exit off. Since version 1.3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_least_cap(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_cap: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), cap) = unsafe { (arguments.grid()?, output(out_cap)?) };
        let start = (start_health != 0).then_some(start_health);
        let least = least_cap::find(&grid, &rules, &engine, start)?;
        Ok(cap.write(Int64(least)).0 != DUNGEON_UNREACHABLE)
    })
}

/// Finds the fewest walls to open so that the knight makes it from `start_health`. An opened wall
/// is a cell of 0. A `start_health` of 0 means any start that the cap allows.
///
/// Writes how many walls those are, a route through them as `rows + cols - 2` moves, and the least
/// starting health once they are open. The walls to open are those on that route. Of all sets of
/// that many walls, this one leaves the lowest such health. If he makes it already, the count is 0,
/// and the route is that of dungeon_route.
///
/// If he would fail even with every wall open, returns DUNGEON_NO_ROUTE and writes
/// DUNGEON_UNREACHABLE, and no moves or count. Since version 1.5.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_mend(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    out_moves: *mut u8,
    moves_capacity: usize,
    out_wall_count: *mut usize,
    out_health: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), moves, wall_count, health) = unsafe {
            (
                arguments.grid()?,
                output_array(out_moves, moves_capacity, rows + cols - 2)?,
                output(out_wall_count)?,
                output(out_health)?,
            )
        };
        let start = (start_health != 0).then_some(start_health);
        let Some(mended) = mend::find(&grid, &rules, &engine, start, moves)? else {
            health.write(Int64(DUNGEON_UNREACHABLE));
            return Ok(false);
        };
        wall_count.write(mended.wall_count);
        health.write(Int64(mended.min_health));
        Ok(true)
    })
}

/// Follows any route from `start_health`, and writes the health after each cell. The capacity
/// must be at least `rows + cols - 1`. `*out_survived` counts the cells survived, and just that
/// many healths are written. Returns DUNGEON_NO_ROUTE where he dies or meets a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_replay(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    start_health: i64,
    moves: *const u8,
    move_count: usize,
    out_healths: *mut i64,
    healths_capacity: usize,
    out_survived: *mut usize,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, _), moves, healths, survived) = unsafe {
            (
                arguments.grid()?,
                route_moves(moves, move_count, rows, cols)?,
                output_array(out_healths, healths_capacity, move_count + 1)?,
                output(out_survived)?,
            )
        };
        let count = given_route::replay(&grid, &rules, start_health, moves, healths)?;
        Ok(*survived.write(count) == healths.len())
    })
}

/// Writes the least starting health with which the knight survives the given route. Only its cells
/// are read. Where a wall or the cap stops him, returns DUNGEON_NO_ROUTE and writes
/// DUNGEON_UNREACHABLE. Since version 1.4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_route_need(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    moves: *const u8,
    move_count: usize,
    out_health: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, _), moves, health) = unsafe {
            (arguments.grid()?, route_moves(moves, move_count, rows, cols)?, output(out_health)?)
        };
        Ok(health.write(Int64(given_route::need(&grid, &rules, moves)?)).0 != DUNGEON_UNREACHABLE)
    })
}

/// Writes the least starting health of each of `count` grids of one shape; `count` may be 0.
/// Here `strides` is NULL or `{grid, row, col}`. Grids with no route get DUNGEON_UNREACHABLE, and
/// the status is still DUNGEON_OK. One grid's overflow fails the whole batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_min_health_batch(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    count: usize,
    out_healths: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((stack, rules, engine), healths) =
            unsafe { (arguments.stack(count)?, output_array(out_healths, count, count)?) };
        if let Some(stack) = stack {
            batch::solve(&stack, &rules, &engine, healths)?;
        }
        Ok(true)
    })
}

/// Solves one rectangle of a larger dungeon. From the needs of the row `below` it (`cols` values)
/// and of the column `right` of it (`rows` values), writes the needs of its own top row and left
/// column. Cells with no route get DUNGEON_UNREACHABLE, and the status is still DUNGEON_OK.
///
/// One NULL edge is all DUNGEON_UNREACHABLE; with both NULL, the rectangle holds the last cell.
/// An edge value above the cap counts as DUNGEON_UNREACHABLE. Either output may be NULL.
/// `out_top` may equal `below`, and `out_left` may equal `right`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_tile(
    cells: *const c_void,
    rows: usize,
    cols: usize,
    cell_type: u32,
    strides: *const isize,
    options: *const dungeon_options,
    below: *const i64,
    right: *const i64,
    out_top: *mut i64,
    out_left: *mut i64,
) -> dungeon_status {
    let arguments = GridArguments { cells, rows, cols, cell_type, strides, options };
    guard(|| {
        // SAFETY: the caller keeps the header's contract.
        let ((grid, rules, engine), row, column) = unsafe {
            (arguments.grid()?, sides(below, out_top, cols)?, sides(right, out_left, rows)?)
        };
        tile::solve(&grid, &rules, &engine, row, column)?;
        Ok(true)
    })
}

/// Describes any status, known or not. The string is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dungeon_status_message(status: dungeon_status) -> *const c_char {
    message(status).as_ptr()
}

/// The version of the library in use, as the static string "MAJOR.MINOR.PATCH".
#[unsafe(no_mangle)]
pub extern "C" fn dungeon_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The kernel in use, as a static string such as "avx2", "neon" or "portable". Setting
/// DUNGEON_KERNEL=portable in the environment before first use turns the vector kernels off.
/// The names and the variable are diagnostics, outside the compatibility promise.
#[unsafe(no_mangle)]
pub extern "C" fn dungeon_kernel() -> *const c_char {
    Isa::current().name().as_ptr()
}
