//! Which kernel gets which work. The answers would stay right if these broke; the speed would not.

use super::cases::{Case, crowded_engine, engine, for_ever, written};
use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::kernel::probe::{self, Attempts};
use crate::kernel::{Kernel, Plan, Question, Size};
use crate::query::answer::first_need;
use crate::query::{batch, forward, route, table};
use crate::rules::{LAST_NEED, UNREACHABLE_NEED};
use crate::schedule::{Engine, Limits, threads};
use crate::simd::Isa;
use fastrand::Rng;

fn uniform(rows: usize, cols: usize, cell: i64) -> Dungeon {
    Dungeon::plain(vec![vec![cell; cols]; rows])
}

fn watch(work: impl FnOnce()) -> Attempts {
    probe::watch(work).attempts
}

fn attempts_for(case: &Case, engine: &Engine) -> Attempts {
    let least = case.dungeon().needs()[0][0].unwrap_or(UNREACHABLE_NEED);
    watch(|| assert_eq!(first_need(&case.grid(), &case.rules(), LAST_NEED, engine), Ok(least)))
}

/// What is expected on this processor.
fn either<T>(with_vectors: T, without: T) -> T {
    if Isa::detect().is_vector() { with_vectors } else { without }
}

/// So many tiles, each solved by the first kernel tried.
fn first_try(tiles: usize) -> Attempts {
    [(either("segments", "scalar64"), tiles)].into()
}

#[test]
fn ordinary_grids_of_every_type_layout_and_rule_need_one_attempt() {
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
            let mut dungeon = uniform(113 + variant, 120, 100);
            dungeon.wall = (variant & 1 != 0).then_some(wall);
            dungeon.cells[20][20] = dungeon.wall.unwrap_or(0);
            dungeon.cap = (variant & 2 != 0).then_some(5000);
            dungeon.costs = variant & 4 != 0;
            let case = Case::scattered(rng, vec![dungeon], cell_type);
            assert_eq!(attempts_for(&case, &engine), first_try(1));
            let forward = watch(|| {
                _ = forward::best_exit(&case.grid(), &case.rules(), &engine, 4000).unwrap()
            });
            assert_eq!(forward, first_try(1));
        }
    }
}

#[test]
fn idle_lanes_do_not_send_a_tile_to_wider_words() {
    // An idle lane solves its row again and again, and so would leave the window.
    let mut dungeon = uniform(60, 128, 0);
    dungeon.cells[0][120] = -(1 << 29);
    dungeon.cells[0][127] = -(1 << 28);
    let case = Case::packed(vec![dungeon], CellType::I32);
    let fill =
        |needs: &mut _| table::needs(&case.grid(), &case.rules(), &engine(Isa::detect()), needs);
    let attempts = watch(|| assert_eq!(written(60 * 128, 0i64, fill).unwrap().1[0], 1));
    assert_eq!(attempts, first_try(1));
}

#[test]
fn only_the_tile_that_needs_wider_words_is_solved_again() {
    let engine = crowded_engine(Isa::detect(), 1, (48, 48));
    let mut dungeon = uniform(96, 96, -1);
    dungeon.cells[70][70] = -(1 << 40);
    let case = Case::packed(vec![dungeon.clone()], CellType::I64);
    let expected = either([("segments", 4), ("scalar64", 1)].into(), first_try(4));
    assert_eq!(attempts_for(&case, &engine), expected);
    dungeon.cells[70][70] = i64::MIN;
    let case = Case::packed(vec![dungeon], CellType::I64);
    let expected = expected.into_iter().chain([("scalar128", 1)]).collect();
    assert_eq!(attempts_for(&case, &engine), expected);
}

#[test]
fn a_route_solves_each_tile_once_where_its_choices_fit_the_budget() {
    let mut dungeon = uniform(96, 96, -1);
    dungeon.cells[0][1] = -(1 << 40);
    let (moves, case) =
        (dungeon.route(&dungeon.needs()), Case::packed(vec![dungeon], CellType::I64));
    let attempts = |route_bytes| {
        let engine = crowded_engine(Isa::detect(), 1, (48, 48));
        let engine =
            Engine { limits: for_ever(Limits { route_bytes, ..*engine.limits }), ..engine };
        let find = |moves: &mut _| route::find(&case.grid(), &case.rules(), &engine, moves);
        watch(|| assert_eq!(written(190, b'?', find), Ok((192, moves.clone()))))
    };
    // The extreme cell is in the last tile to be solved, and costs only that tile.
    let once = either([("segments", 4), ("scalar64", 1)].into(), first_try(4));
    assert_eq!(attempts(Limits::DEFAULT.route_bytes), once);
    assert_ne!(attempts(1000), once);
}

#[test]
fn needs_beyond_32_bits_stay_in_vectors_while_each_tile_spans_less() {
    let case = Case::packed(vec![uniform(480, 480, -5_000_000)], CellType::I32);
    let engine = crowded_engine(Isa::detect(), 1, (48, 48));
    let limits = for_ever(Limits { proof_area: usize::MAX, ..*engine.limits });
    assert_eq!(attempts_for(&case, &Engine { limits, ..engine }), first_try(100));
}

#[test]
fn a_potion_counts_against_the_window_before_the_floor_applies() {
    let attempts = |potion| {
        let mut dungeon = uniform(100, 100, -1);
        dungeon.cells[50][50] = potion;
        attempts_for(&Case::packed(vec![dungeon], CellType::I32), &engine(Isa::detect()))
    };
    assert_eq!(attempts((1 << 30) - 1), first_try(1));
    let again = either([("segments", 1), ("scalar64", 1)].into(), first_try(1));
    assert_eq!(attempts(i32::MAX.into()), again);
}

fn plan_for(rows: usize, cols: usize, column_major: bool, question: Question) -> Plan {
    let dungeon = if column_major { uniform(cols, rows, 0) } else { uniform(rows, cols, 0) };
    let case = Case::packed(vec![dungeon], CellType::I32);
    let grid = if column_major { case.grid().transposed() } else { case.grid() };
    Plan::new(&grid, question, &case.rules(), Isa::detect())
}

#[test]
fn small_and_thin_grids_get_the_scalar_loop_along_their_longer_side() {
    let small = [(1, 1), (3, 3), (20, 20), (12, 10)].map(|shape| (shape, Size::Small));
    let thin = [(1, 9000), (9000, 1), (9000, 4)].map(|shape| (shape, Size::Thin));
    for ((rows, cols), size) in small.into_iter().chain(thin) {
        for question in [Question::Answer, Question::Route, Question::Table] {
            let plan = Plan { kernel: Kernel::Scalar64, is_transposed: rows > cols, size };
            assert_eq!(plan_for(rows, cols, false, question), plan);
        }
    }
}

#[test]
fn a_few_long_rows_get_vectors_where_enough_lanes_have_work() {
    let vectors = either(Kernel::Segments(Isa::detect()), Kernel::Scalar64);
    let thin = |kernel, is_transposed| Plan { kernel, is_transposed, size: Size::Thin };
    assert_eq!(plan_for(4, 9000, false, Question::Answer), thin(vectors, false));
    assert_eq!(plan_for(4, 9000, false, Question::Route), thin(Kernel::Scalar64, false));
    assert_eq!(plan_for(4, 9000, false, Question::Table), thin(Kernel::Scalar64, false));
    let size = either(Size::Large, Size::Thin);
    assert_eq!(plan_for(9000, 8, false, Question::Answer), Plan { size, ..thin(vectors, true) });
    assert_eq!(plan_for(9000, 8, false, Question::Table), thin(Kernel::Scalar64, true));
}

#[test]
fn larger_grids_are_solved_along_memory_and_tables_along_their_rows() {
    let kernel = either(Kernel::Segments(Isa::detect()), Kernel::Scalar64);
    let plan = |is_transposed| Plan { kernel, is_transposed, size: Size::Large };
    assert_eq!(plan_for(300, 100, false, Question::Answer), plan(false));
    assert_eq!(plan_for(300, 100, true, Question::Answer), plan(true));
    assert!(!plan_for(300, 100, true, Question::Table).is_transposed);
}

fn batch_attempts(case: &Case, isa: Isa) -> Attempts {
    let solve = |healths: &mut _| batch::solve(&case.stack(), &case.rules(), &engine(isa), healths);
    let least = case.dungeons.iter().map(|dungeon| dungeon.needs()[0][0].unwrap() as i64);
    watch(|| assert!(least.eq(written(case.dungeons.len(), 0i64, solve).unwrap().1)))
}

#[test]
fn the_portable_engine_runs_no_vector_code() {
    let case = Case::packed(vec![uniform(50, 50, -1); 8], CellType::I32);
    assert_eq!(batch_attempts(&case, Isa::PORTABLE), [("scalar64", 8)].into());
}

#[test]
fn a_batch_solves_alone_only_the_grid_that_needs_wider_words() {
    let mut dungeons = vec![uniform(3, 3, -1); 11];
    dungeons[9] = uniform(3, 3, i32::MIN.into());
    assert_eq!(
        batch_attempts(&Case::packed(dungeons, CellType::I32), Isa::detect()),
        either([("batch", 1), ("scalar64", 1)].into(), first_try(11))
    );
}

#[test]
fn workers_are_held_to_the_request_the_job_and_the_machine() {
    let workers = |threads, cells| Engine { cores: || 6, ..Engine::new(threads) }.workers(cells);
    assert_eq!([workers(0, 1 << 30), workers(1, 1 << 30), workers(4, 1 << 30)], [1, 1, 4]);
    assert_eq!([workers(4, 100_000), workers(u32::MAX as usize, 1 << 30)], [1, 6]);
    let cores = threads::cores();
    assert!(cores >= std::thread::available_parallelism().unwrap().get());
    assert_eq!(Engine::new(usize::MAX).workers(usize::MAX), cores);
}
