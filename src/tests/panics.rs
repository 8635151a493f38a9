//! A panic in a kernel, on any thread, ends the call with a status.

use super::cases::{Case, crowded_engine, written};
use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::error::Error;
use crate::ffi::functions::*;
use crate::ffi::types::{DUNGEON_ERR_INTERNAL, DUNGEON_TYPE_I32};
use crate::kernel::probe::POISON;
use crate::query::answer::first_need;
use crate::query::batch;
use crate::rules::LAST_NEED;
use crate::schedule::threads;
use crate::simd::Isa;
use std::collections::HashSet;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

#[test]
fn every_function_that_runs_a_kernel_reports_a_panic_and_writes_no_single_output() {
    let cells = [POISON as i32; 4];
    let (grid, kind) = (cells.as_ptr().cast(), DUNGEON_TYPE_I32);
    let (mut single, mut moves, mut array) = (-7, [0; 2], [0; 4]);
    // SAFETY: the grid has 2x2 cells, and each output is as large as the header asks.
    let statuses = unsafe {
        [
            dungeon_min_health(cells.as_ptr(), 2, 2, &mut single),
            dungeon_min_health_ex(grid, 2, 2, kind, null(), null(), &mut single),
            dungeon_route(grid, 2, 2, kind, null(), null(), moves.as_mut_ptr(), 2, &mut single),
            dungeon_need_table(grid, 2, 2, kind, null(), null(), array.as_mut_ptr(), 4),
            dungeon_best_exit(grid, 2, 2, kind, null(), null(), 1, &mut single),
            dungeon_health_table(grid, 2, 2, kind, null(), null(), 1, array.as_mut_ptr(), 4),
            dungeon_via_table(grid, 2, 2, kind, null(), null(), array.as_mut_ptr(), 4),
            dungeon_min_health_batch(grid, 1, 1, kind, null(), null(), 4, array.as_mut_ptr()),
            dungeon_tile(grid, 2, 2, kind, null(), null(), null(), null(), null_mut(), null_mut()),
        ]
    };
    assert_eq!((statuses, single), ([DUNGEON_ERR_INTERNAL; 9], -7));
}

#[test]
fn a_panic_in_any_tile_releases_the_workers_that_wait_for_it() {
    let engine = crowded_engine(Isa::detect(), 5, (8, 8));
    for tile in 0..36 {
        let mut dungeon = Dungeon::plain(vec![vec![-1; 48]; 48]);
        dungeon.cells[tile / 6 * 8][tile % 6 * 8] = POISON;
        let case = Case::packed(vec![dungeon], CellType::I32);
        assert_eq!(
            first_need(&case.grid(), &case.rules(), LAST_NEED, &engine),
            Err(Error::Internal)
        );
    }
}

#[test]
fn a_panic_in_one_share_fails_the_batch() {
    let mut dungeons = vec![Dungeon::plain(vec![vec![-1; 3]; 3]); 40];
    dungeons[23].cells[0][0] = POISON;
    let case = Case::packed(dungeons, CellType::I32);
    let engine = crowded_engine(Isa::PORTABLE, 4, (8, 8));
    assert_eq!(
        written(40, 0i64, |healths| batch::solve(&case.stack(), &case.rules(), &engine, healths)),
        Err(Error::Internal)
    );
}

#[test]
fn each_worker_is_a_thread_of_its_own_and_a_helpers_error_reaches_the_caller() {
    let (caller, seen) = (std::thread::current().id(), Mutex::new(HashSet::new()));
    let work = || {
        let id = std::thread::current().id();
        seen.lock().unwrap().insert(id);
        if id == caller { Ok(()) } else { Err(Error::OutOfMemory) }
    };
    assert_eq!(threads::run(5, &work, &|| ()), Err(Error::OutOfMemory));
    assert_eq!(seen.lock().unwrap().len(), 5);
}
