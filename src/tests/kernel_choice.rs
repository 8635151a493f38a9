//! Which kernel gets which work. The answers would stay right if these broke; the speed would not.

use super::cases::{Case, crowded_engine, engine};
use super::oracle::Dungeon;
use super::probe::{Runs, watch};
use crate::answer::first_need;
use crate::cell::CellType;
use crate::engine::Engine;
use crate::kernel::{self, Isa};
use crate::rules::{LAST_NEED, UNREACHABLE};
use crate::{batch, forward, table};
use fastrand::Rng;

fn uniform(rows: usize, cols: usize, cell: i64) -> Dungeon {
    Dungeon::plain(vec![vec![cell; cols]; rows])
}

fn runs_for(case: &Case, engine: &Engine) -> Runs {
    let least = case.dungeon().needs()[0][0].unwrap_or(UNREACHABLE);
    watch(|| assert_eq!(first_need(&case.grid(), &case.rules(), LAST_NEED, engine), Ok(least)))
}

#[test]
fn ordinary_grids_of_every_type_layout_and_rule_stay_on_the_wavefront() {
    let engine = engine(Isa::detect());
    let rng = &mut Rng::with_seed(1);
    for cell_type in
        [CellType::I8, CellType::I16, CellType::I32, CellType::I64, CellType::U8, CellType::U16]
    {
        for variant in 0..32 {
            let wall = match cell_type {
                CellType::I32 => i32::MIN.into(),
                CellType::I64 => i64::MIN,
                _ => 127,
            };
            let mut dungeon = uniform(43 + variant, 50, 100);
            dungeon.wall = (variant & 1 != 0).then_some(wall);
            dungeon.cells[20][20] = dungeon.wall.unwrap_or(0);
            dungeon.cap = (variant & 2 != 0).then_some(5000);
            dungeon.costs = variant & 4 != 0;
            let case = Case::scattered(rng, vec![dungeon], cell_type);
            assert_eq!(runs_for(&case, &engine), [("wavefront", 1)].into());
            let forward = watch(|| {
                _ = forward::best_exit(&case.grid(), &case.rules(), &engine, 4000).unwrap()
            });
            assert_eq!(forward, [("wavefront", 1)].into());
        }
    }
}

#[test]
fn the_idle_lanes_of_a_short_strip_do_not_send_a_tile_to_wider_words() {
    for rows in 41..48 {
        let case = Case::packed(vec![uniform(rows, 50, -1)], CellType::I32);
        let (engine, mut needs) = (engine(Isa::detect()), vec![0; rows * 50]);
        let runs = watch(|| table::fill(&case.grid(), &case.rules(), &engine, &mut needs).unwrap());
        assert_eq!((runs, needs[0]), ([("wavefront", 1)].into(), rows as i64 + 50));
    }
}

#[test]
fn only_the_tile_that_needs_wider_words_is_solved_again() {
    let engine = crowded_engine(Isa::detect(), 1, (48, 48));
    let mut dungeon = uniform(96, 96, -1);
    dungeon.cells[70][70] = -(1 << 40);
    let case = Case::packed(vec![dungeon.clone()], CellType::I64);
    assert_eq!(runs_for(&case, &engine), [("wavefront", 4), ("scalar64", 1)].into());
    dungeon.cells[70][70] = i64::MIN;
    let case = Case::packed(vec![dungeon], CellType::I64);
    assert_eq!(
        runs_for(&case, &engine),
        [("wavefront", 4), ("scalar64", 1), ("scalar128", 1)].into()
    );
}

#[test]
fn needs_beyond_32_bits_stay_on_the_wavefront_while_each_tile_spans_less() {
    let case = Case::packed(vec![uniform(480, 480, -5_000_000)], CellType::I32);
    assert_eq!(
        runs_for(&case, &crowded_engine(Isa::detect(), 1, (48, 48))),
        [("wavefront", 100)].into()
    );
}

#[test]
fn tiny_and_thin_grids_skip_the_sweep() {
    for (rows, cols) in [(1, 1), (3, 3), (2, 900), (900, 2)] {
        let case = Case::packed(vec![uniform(rows, cols, -1)], CellType::I32);
        assert_eq!(runs_for(&case, &engine(Isa::detect())), [("thin", 1)].into());
    }
}

#[test]
fn the_portable_engine_runs_no_vector_code() {
    let case = Case::packed(vec![uniform(50, 50, -1); 8], CellType::I32);
    let runs = watch(|| {
        batch::solve(&case.stack(), &case.rules(), &engine(Isa::PORTABLE), &mut [0; 8]).unwrap()
    });
    assert_eq!(runs, [("scalar64", 8)].into());
}

#[test]
fn a_batch_solves_alone_only_the_grid_that_needs_wider_words() {
    let mut dungeons = vec![uniform(3, 3, -1); 11];
    dungeons[9] = uniform(3, 3, i32::MIN.into());
    let case = Case::packed(dungeons, CellType::I32);
    let mut healths = [0; 11];
    let runs = watch(|| {
        batch::solve(&case.stack(), &case.rules(), &engine(Isa::detect()), &mut healths).unwrap()
    });
    assert_eq!(runs, [("abreast", 1), ("thin", 1)].into());
    assert_eq!(healths[8..], [6, 5 * (1 << 31) + 1, 6]);
}

#[test]
fn rows_run_along_memory_unless_they_would_be_short() {
    let is_transposed = |rows, cols, column_major: bool| {
        let case = Case::packed(
            vec![if column_major { uniform(cols, rows, 0) } else { uniform(rows, cols, 0) }],
            CellType::I8,
        );
        kernel::orient(&if column_major { case.grid().transposed() } else { case.grid() }).1
    };
    assert!(!is_transposed(300, 100, false) && is_transposed(300, 100, true));
    assert!(is_transposed(300, 9, false) && !is_transposed(9, 300, true));
}

#[test]
fn workers_are_held_to_the_request_the_job_and_the_machine() {
    let workers = |threads, cells| Engine { cores: || 6, ..Engine::new(threads) }.workers(cells);
    assert_eq!([workers(0, 1 << 30), workers(1, 1 << 30), workers(4, 1 << 30)], [1, 1, 4]);
    assert_eq!([workers(4, 100_000), workers(u32::MAX as usize, 1 << 30)], [1, 6]);
    let cores = crate::threads::cores();
    assert!(cores >= std::thread::available_parallelism().unwrap().get());
    assert_eq!(Engine::new(usize::MAX).workers(usize::MAX), cores);
}
