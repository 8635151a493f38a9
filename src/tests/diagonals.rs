//! The kernel by diagonals, on both sides of each size and range at which it hands over.

use super::cases::{Case, pick, written};
use super::dead_ends::check_backward;
use super::oracle::Dungeon;
use super::properties::for_seeds;
use crate::cell::CellType;
use crate::kernel::probe;
use crate::query::{forward, route, table};
use crate::schedule::Engine;
use crate::simd::Isa;
use fastrand::Rng;

const QUESTIONS: [&str; 6] =
    ["answer", "route", "need table", "best exit", "exit route", "health table"];
const CELL_BOUND: i64 = 1 << 21;

/// Holds all six questions against the oracle. Returns those that were solved by diagonals.
fn check(case: &Case, start: i64) -> Vec<&'static str> {
    let counts = probe::watch(|| ask_everything(case, start));
    QUESTIONS.into_iter().filter(|&q| counts.successes.contains_key(&("diagonals", q))).collect()
}

fn ask_everything(case: &Case, start: i64) {
    let (dungeon, grid, rules, engine) =
        (case.dungeon(), &case.grid(), &case.rules(), &Engine::new(1));
    check_backward(case, engine);

    let count = grid.rows() + grid.cols() - 2;
    let healths = dungeon.healths(start);
    let entries = Vec::from_iter(healths.iter().map(|health| health.unwrap_or(0) as i64));
    let best = entries[grid.area() - 1];
    let moves = if best == 0 { vec![b'?'; count] } else { dungeon.exit_route(&healths) };
    assert_eq!(forward::best_exit(grid, rules, engine, start), Ok(best));
    let found = written(count, b'?', |out| route::to_best_exit(grid, rules, engine, start, out));
    assert_eq!(found, Ok((best, moves)));
    let table = written(grid.area(), -7i64, |out| table::healths(grid, rules, engine, start, out));
    assert!(table.unwrap().1 == entries);
}

fn with_vectors(questions: &[&'static str]) -> Vec<&'static str> {
    if Isa::detect().is_vector() { questions.to_vec() } else { Vec::new() }
}

fn level(rng: &mut Rng, (rows, cols): (usize, usize)) -> Dungeon {
    let wall_odds = pick(rng, &[3, 9, 60]);
    let mut cell = || if rng.u8(..wall_odds) == 0 { 100 } else { rng.i64(-4..=4) };
    let cells = (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
    Dungeon { cells, wall: Some(100), cap: rng.bool().then(|| rng.i64(5..40)), costs: rng.bool() }
}

#[test]
fn every_shape_up_to_three_bands_is_exact() {
    let rng = &mut Rng::with_seed(1);
    for shape in (4..=34).flat_map(|rows| (4..=34).map(move |cols| (rows, cols))) {
        let (dungeon, cell_type) =
            (level(rng, shape), pick(rng, &[CellType::I8, CellType::I16, CellType::I64]));
        let is_level_sized = shape.0.min(shape.1) >= 16;
        let solved = check(&Case::scattered(rng, vec![dungeon], cell_type), 5);
        assert!(!is_level_sized || solved == with_vectors(&QUESTIONS), "{shape:?}: {solved:?}");
    }
}

#[test]
fn each_limit_of_size_is_where_it_hands_over() {
    let rng = &mut Rng::with_seed(2);
    let mut takes = |question, shape| {
        let case = Case::packed(vec![level(rng, shape)], CellType::I32);
        check(&case, 5).contains(&question)
    };
    let limits = [
        ("answer", (8, 9), (8, 8)),
        ("answer", (5, 40), (4, 40)),
        ("answer", (20, 128), (20, 129)),
        ("answer", (50, 64), (50, 65)),
        ("route", (80, 80), (80, 81)),
        ("route", (232, 24), (233, 24)),
    ];
    for (question, within, beyond) in limits {
        assert_eq!(takes(question, within), Isa::detect().is_vector(), "{within:?}");
        assert!(!takes(question, beyond), "{beyond:?}");
    }
}

/// The longest route that it takes, with every cell the same, reaches the rim of the window.
#[test]
fn cells_up_to_the_bound_are_taken_and_one_larger_cell_anywhere_is_not() {
    let rng = &mut Rng::with_seed(3);
    let takes_route = |case: &Case, start| check(case, start).contains(&"route");
    for (costs, cell_type) in [(false, CellType::I32), (true, CellType::I64)] {
        let sign = if costs { -1 } else { 1 };
        for (gain, beyond) in [(-CELL_BOUND, -CELL_BOUND - 1), (CELL_BOUND - 1, CELL_BOUND)] {
            for (cap, start) in [(i64::MAX, 1 << 29), (i64::MAX, 1 << 40), (1 << 29, 1 << 28)] {
                let cells = vec![vec![sign * gain; 24]; 232];
                let mut dungeon = Dungeon { cells, wall: None, cap: Some(cap), costs };
                let case = Case::packed(vec![dungeon.clone()], cell_type);
                assert_eq!(takes_route(&case, start), Isa::detect().is_vector());
                // A band that no route reaches is not read, so this one is near the exit.
                dungeon.cells[rng.usize(216..232)][rng.usize(..24)] = sign * beyond;
                assert!(!takes_route(&Case::packed(vec![dungeon], cell_type), start));
            }
        }
    }
}

#[test]
fn a_start_health_is_taken_while_its_window_fits_64_bits() {
    let dungeon = Dungeon { cap: None, ..level(&mut Rng::with_seed(4), (20, 20)) };
    let case = Case::packed(vec![dungeon], CellType::I8);
    assert_eq!(check(&case, (1 << 62) - 1), with_vectors(&QUESTIONS));
    assert_eq!(check(&case, 1 << 62), with_vectors(&QUESTIONS[..3]));
}

#[test]
fn caps_and_starts_near_the_rim_of_the_window_are_exact() {
    for_seeds(600, &["diagonals"], &QUESTIONS, |rng| {
        let (rows, cols) = pick(rng, &[(17, 23), (33, 16), (232, 24), (24, 128)]);
        let near = |rng: &mut Rng, rims: &[i64]| pick(rng, rims) + rng.i64(-3..=3);
        let rims = [4, CELL_BOUND, 1 << 29, 1 << 30, 1 << 31, 1 << 50];
        let (cap, start) = (near(rng, &rims), near(rng, &rims));
        let wall = pick(rng, &[0, 1, -CELL_BOUND, i32::MIN.into(), 1 << 32, i64::MIN]);
        let (low, high) = pick(rng, &[(1 - CELL_BOUND, CELL_BOUND), (-9, 9), (1 - CELL_BOUND, 0)]);
        let mut cell = || if rng.u8(..20) == 0 { wall } else { rng.i64(low..high) };
        let cells = (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
        let dungeon = Dungeon { cells, wall: Some(wall), cap: Some(cap), costs: rng.bool() };
        ask_everything(&Case::scattered(rng, vec![dungeon], CellType::I64), start.min(cap));
    });
}
