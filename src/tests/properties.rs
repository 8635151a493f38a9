//! Every question, on every engine, against the oracles.

use super::cases::{Case, engine, engines, pick, random_shape, written};
use super::oracle::Dungeon;
use crate::error::{Error, Result};
use crate::kernel::probe;
use crate::memory::Int64;
use crate::query::answer::first_need;
use crate::query::tile::Sides;
use crate::query::{batch, forward, given_route, route, table, tile};
use crate::rules::{LAST_NEED, to_output};
use crate::schedule::Engine;
use crate::simd::Isa;
use fastrand::Rng;

const SCALAR: &[&str] = &["scalar64", "scalar128"];
const FOR_TILES: &[&str] = &["scalar64", "scalar128", "segments"];
const ALL: &[&str] = &["scalar64", "scalar128", "segments", "diagonals"];

/// Runs `check` once for each seed, and demands that each of `kernels` solved, and did not just
/// try, many tiles for each of `questions`. `DUNGEON_TEST_SCALE` multiplies the number of seeds.
pub(super) fn for_seeds(
    seeds: u64,
    kernels: &[&str],
    questions: &[&str],
    check: impl Fn(&mut Rng),
) {
    struct ReportsOnPanic(u64);
    impl Drop for ReportsOnPanic {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing seed is {}", self.0);
            }
        }
    }
    let scale = std::env::var("DUNGEON_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let runs = probe::watch(|| {
        for seed in 0..seeds * scale {
            let _report = ReportsOnPanic(seed);
            check(&mut Rng::with_seed(seed));
        }
    });
    // Without vectors, the scalar kernels are all there is to demand.
    for &kernel in
        kernels.iter().filter(|kernel| Isa::detect().is_vector() || SCALAR.contains(kernel))
    {
        for &question in questions {
            let count = runs.successes.get(&(kernel, question));
            assert!(count >= Some(&20), "{kernel} hardly solved a {question}: {runs:?}");
        }
    }
}

/// What the contract says is written for `value`.
fn expected(value: Option<i128>, if_none: i64) -> Result<i64> {
    match value {
        None => Ok(if_none),
        Some(value) if value >= i64::MAX.into() => Err(Error::Overflow),
        Some(value) => Ok(value as i64),
    }
}

pub(super) fn expected_needs(needs: impl IntoIterator<Item = Option<i128>>) -> Result<Vec<i64>> {
    needs.into_iter().map(|need| expected(need, i64::MAX)).collect()
}

pub(super) fn answer(case: &Case, engine: &Engine) -> Result<i64> {
    to_output(first_need(&case.grid(), &case.rules(), LAST_NEED, engine)?)
}

fn find_route(case: &Case, engine: &Engine) -> Result<(i64, Vec<u8>)> {
    let (rows, cols) = case.dungeon().shape();
    written(rows + cols - 2, b'?', |moves| route::find(&case.grid(), &case.rules(), engine, moves))
}

fn replay(case: &Case, start: i64, moves: &[u8]) -> Result<Vec<i64>> {
    let (survived, mut healths) = written(moves.len() + 1, -7i64, |healths| {
        given_route::replay(&case.grid(), &case.rules(), start, moves, healths)
    })?;
    assert!(healths.drain(survived..).all(|health| health == -7));
    Ok(healths)
}

fn health_table(case: &Case, engine: &Engine, start: i64) -> Result<Vec<i64>> {
    let fill =
        |healths: &mut _| table::healths(&case.grid(), &case.rules(), engine, start, healths);
    Ok(written(case.grid().area(), -7i64, fill)?.1)
}

fn random_case(rng: &mut Rng) -> Case {
    let shape = random_shape(rng);
    Case::random(rng, 1, shape)
}

/// A shape with few enough routes to try them all.
fn tiny_shape(rng: &mut Rng) -> (usize, usize) {
    (rng.usize(1..=5), rng.usize(1..=5))
}

/// Holds `least` against brute force: some route survives from it, and none from one less.
fn assert_is_least(dungeon: &Dungeon, least: Result<i64>) {
    let ample = dungeon.cap.map_or(1 << 100, i128::from);
    match least {
        Ok(i64::MAX) => assert!(!dungeon.any_route_survives(ample)),
        Ok(least) => {
            assert!(
                (1..=ample).contains(&least.into()) && dungeon.any_route_survives(least.into())
            );
            assert!(least == 1 || !dungeon.any_route_survives(i128::from(least) - 1));
        }
        Err(error) => {
            assert_eq!(error, Error::Overflow);
            assert!(
                dungeon.any_route_survives(ample)
                    && !dungeon.any_route_survives(i128::from(i64::MAX) - 1)
            );
        }
    }
}

pub(super) fn solve_batch(case: &Case, engine: &Engine) -> Result<Vec<i64>> {
    let solve = |healths: &mut _| batch::solve(&case.stack(), &case.rules(), engine, healths);
    Ok(written(case.dungeons.len(), -7i64, solve)?.1)
}

#[test]
fn scalar_kernels_agree_with_brute_force() {
    for_seeds(1500, SCALAR, &["answer", "route"], |rng| {
        let shape = tiny_shape(rng);
        let case = Case::random(rng, 1, shape);
        let engine = Engine::new(1);
        assert_is_least(case.dungeon(), answer(&case, &engine));
        assert_is_least(case.dungeon(), find_route(&case, &engine).map(|(health, _)| health));
        assert_is_least(case.dungeon(), expected(case.dungeon().needs()[0][0], i64::MAX));
    });
}

#[test]
fn the_segment_kernel_agrees_with_brute_force() {
    for_seeds(600, &["segments"], &["answer"], |rng| {
        // Too small for vectors by itself, so set into a corner of a grid of walls and led
        // from there to the exit along a corridor of zeros.
        let (rows, cols) = tiny_shape(rng);
        let small = Case::random(rng, 1, (rows, cols));
        let wall = small.dungeon().wall.filter(|&wall| wall != 0).unwrap_or(77);
        let dungeon = Dungeon { wall: Some(wall), ..small.dungeon().clone() };
        let cell = |r: usize, c: usize| match dungeon.cells.get(r).and_then(|row| row.get(c)) {
            Some(&cell) => cell,
            None if (r == rows - 1) || (c == 63 && r >= rows) => 0,
            None => wall,
        };
        let cells = (0..40).map(|r| (0..64).map(|c| cell(r, c)).collect()).collect();
        let large = Case::packed(vec![Dungeon { cells, ..dungeon.clone() }], small.cell_type);
        assert_is_least(&dungeon, answer(&large, &engine(Isa::detect())));
    });
}

#[test]
fn the_batch_kernel_agrees_with_brute_force() {
    for_seeds(300, &["batch"], &["answer"], |rng| {
        let shape = tiny_shape(rng);
        let case = Case::random(rng, 9, shape);
        match solve_batch(&case, &engine(Isa::detect())) {
            Ok(healths) => case
                .dungeons
                .iter()
                .zip(healths)
                .for_each(|(d, health)| assert_is_least(d, Ok(health))),
            Err(error) => {
                assert!(case.dungeons.iter().any(|d| expected(d.needs()[0][0], 0) == Err(error)))
            }
        }
    });
}

#[test]
fn answers_routes_and_tables_match_the_plain_table() {
    for_seeds(1200, ALL, &["answer", "route", "need table"], |rng| {
        let case = random_case(rng);
        let (rows, cols) = case.dungeon().shape();
        let needs = case.dungeon().needs();
        let health = expected(needs[0][0], i64::MAX);
        let moves =
            needs[0][0].map_or(vec![b'?'; rows + cols - 2], |_| case.dungeon().route(&needs));
        let all_needs = expected_needs(needs.concat());
        for engine in engines(rng) {
            assert_eq!(answer(&case, &engine), health, "{engine:?}");
            assert_eq!(
                find_route(&case, &engine),
                health.map(|health| (health, moves.clone())),
                "{engine:?}"
            );
            let fill = |needs: &mut _| table::needs(&case.grid(), &case.rules(), &engine, needs);
            assert!(
                written(rows * cols, -7i64, fill).map(|((), table)| table) == all_needs,
                "{engine:?}"
            );
        }
    });
}

#[test]
fn best_exit_its_route_and_the_health_table_match_the_plain_table() {
    for_seeds(1000, ALL, &["best exit", "exit route", "health table"], |rng| {
        let case = random_case(rng);
        let cap = case.dungeon().cap.unwrap_or(i64::MAX);
        let least = case.dungeon().needs()[0][0].map_or(cap, |need| need.min(cap.into()) as i64);
        let start =
            pick(rng, &[1, least - 1, least, least, least.saturating_add(1000), cap]).clamp(1, cap);
        let healths = case.dungeon().healths(start);
        let best = expected(healths[healths.len() - 1], 0);
        let all: Result<Vec<_>> = healths.iter().map(|&health| expected(health, 0)).collect();
        let mut moves = case.dungeon().exit_route(&healths);
        match healths[healths.len() - 1] {
            Some(left) => assert_eq!(case.dungeon().play(start.into(), &moves)[moves.len()], left),
            None => moves.fill(b'?'),
        }
        for engine in engines(rng) {
            assert!(health_table(&case, &engine, start) == all, "{engine:?}");
            let found = written(moves.len(), b'?', |moves| {
                route::to_best_exit(&case.grid(), &case.rules(), &engine, start, moves)
            });
            assert_eq!(found, best.map(|best| (best, moves.clone())), "{engine:?}");
            assert_eq!(
                forward::best_exit(&case.grid(), &case.rules(), &engine, start),
                best,
                "{engine:?}"
            );
        }
    });
}

#[test]
fn the_health_table_has_the_best_of_all_routes_to_each_cell() {
    for_seeds(1000, SCALAR, &["health table"], |rng| {
        let (rows, cols) = tiny_shape(rng);
        let case = Case::random(rng, 1, (rows, cols));
        let start =
            pick(rng, &[1, 4, 300, 1 << 33, 1 << 60]).min(case.dungeon().cap.unwrap_or(i64::MAX));
        let mut best = vec![None; rows * cols];
        for moves in case.dungeon().all_routes() {
            let mut index = 0;
            for (step, health) in case.dungeon().play(start.into(), &moves).into_iter().enumerate()
            {
                best[index] = best[index].max(Some(health));
                index += if moves.get(step) == Some(&b'D') { cols } else { 1 };
            }
        }
        let best = best.into_iter().map(|health| expected(health, 0)).collect();
        assert_eq!(health_table(&case, &Engine::new(1), start), best);
    });
}

#[test]
fn bisection_on_best_exit_finds_the_least_health() {
    for_seeds(200, &["segments"], &["answer", "best exit"], |rng| {
        let case = random_case(rng);
        let engine = engine(Isa::detect());
        let survives = |start| match forward::best_exit(&case.grid(), &case.rules(), &engine, start)
        {
            Ok(left) => left > 0,
            Err(Error::Overflow) => true,
            Err(error) => panic!("{error:?}"),
        };
        let (mut dies, mut lives) = (0, case.dungeon().cap.unwrap_or(i64::MAX).min(i64::MAX - 1));
        if !survives(lives) {
            assert!(matches!(answer(&case, &engine), Ok(i64::MAX) | Err(Error::Overflow)));
            return;
        }
        while lives - dies > 1 {
            let middle = dies + (lives - dies) / 2;
            *(if survives(middle) { &mut lives } else { &mut dies }) = middle;
        }
        assert_eq!(answer(&case, &engine), Ok(lives));
    });
}

#[test]
fn the_route_survives_from_the_least_health_and_none_does_from_less() {
    for_seeds(1500, SCALAR, &["route"], |rng| {
        let shape = tiny_shape(rng);
        let case = Case::random(rng, 1, shape);
        let (least, best) = match find_route(&case, &Engine::new(1)) {
            Ok(found) => found,
            Err(error) => return assert_is_least(case.dungeon(), Err(error)),
        };
        if least == i64::MAX {
            return;
        }
        for moves in case.dungeon().all_routes() {
            for start in [least - 1, least].into_iter().filter(|&start| start > 0) {
                let played = case.dungeon().play(start.into(), &moves);
                let survives = played.len() == moves.len() + 1;
                assert_eq!(
                    replay(&case, start, &moves),
                    expected_needs(played.into_iter().map(Some))
                );
                assert!(if start < least { !survives } else { survives || moves != best });
            }
        }
    });
}

#[test]
fn every_route_needs_the_least_health_that_survives_it() {
    for_seeds(2000, &[], &[], |rng| {
        let shape = tiny_shape(rng);
        let case = Case::random(rng, 1, shape);
        for moves in case.dungeon().all_routes() {
            assert_eq!(
                given_route::need(&case.grid(), &case.rules(), &moves),
                expected(case.dungeon().need_of(&moves), i64::MAX)
            );
        }
    });
}

#[test]
fn batches_match_their_grids() {
    for_seeds(600, &[ALL, &["batch"]].concat(), &["answer"], |rng| {
        let shape = if rng.u8(..4) == 0 {
            random_shape(rng)
        } else {
            (rng.usize(1..=18), rng.usize(1..=18))
        };
        let count = pick(rng, &[1, 3, 4, 7, 8, 9, 16, 21]);
        let case = Case::random(rng, count, shape);
        let healths = expected_needs(case.dungeons.iter().map(|dungeon| dungeon.needs()[0][0]));
        for engine in engines(rng) {
            assert_eq!(solve_batch(&case, &engine), healths, "{engine:?}");
        }
    });
}

#[test]
fn a_tile_turns_any_edges_into_those_of_the_plain_table() {
    for_seeds(1000, FOR_TILES, &["answer"], |rng| {
        let case = random_case(rng);
        let (rows, cols) = case.dungeon().shape();
        let least = pick(rng, &[1, 1, 1 << 30, 1 << 40, 1 << 62, i64::MAX - 5000]);
        let spread = pick(rng, &[3, 4000, 4000, 1 << 30, i64::MAX]);
        let closed_odds = pick(rng, &[1, 3, 255]);
        let mut edge = |len| {
            let is_given = rng.u8(..4) != 0;
            let mut need = || {
                if rng.u8(..closed_odds) == 0 {
                    i64::MAX
                } else {
                    least.saturating_add(rng.i64(0..spread))
                }
            };
            is_given.then(|| (0..len).map(|_| need()).collect::<Vec<_>>())
        };
        let (below, right) = (edge(cols), edge(rows));
        let widen = |edge: &Option<Vec<i64>>, len| match edge {
            Some(edge) => {
                edge.iter().map(|&need| (need != i64::MAX).then_some(need.into())).collect()
            }
            None => vec![None; len],
        };
        let needs = match (&below, &right) {
            (None, None) => case.dungeon().needs(),
            _ => case.dungeon().needs_within(&widen(&below, cols), &widen(&right, rows)),
        };
        let edges = expected_needs(needs[0].iter().copied().chain(needs.iter().map(|row| row[0])));
        let given = |edge: Option<Vec<i64>>| Some(Vec::from_iter(edge?.into_iter().map(Int64)));
        let (below, right) = (given(below), given(right));
        for engine in engines(rng) {
            let solved = written(cols + rows, -7i64, |outputs| {
                let (top, left) = outputs.split_at_mut(cols);
                let row = Sides::Apart { input: below.as_deref(), output: Some(top) };
                let column = Sides::Apart { input: right.as_deref(), output: Some(left) };
                tile::solve(&case.grid(), &case.rules(), &engine, row, column)
            });
            assert_eq!(solved.map(|((), edges)| edges), edges, "{engine:?}");
        }
    });
}

#[test]
fn any_cutting_into_tiles_gives_the_whole_answer() {
    for_seeds(500, &["scalar64", "segments"], &["answer"], |rng| {
        let case = random_case(rng);
        let (rows, cols) = case.dungeon().shape();
        let Ok(needs) = expected_needs(case.dungeon().needs().concat()) else { return };
        let mut cut = |len: usize| {
            let mut cuts: Vec<_> =
                (0..rng.usize(..4)).map(|_| rng.usize(..len)).chain([0, len]).collect();
            cuts.sort();
            cuts.dedup();
            cuts.windows(2).rev().map(|pair| pair[0]..pair[1]).collect::<Vec<_>>()
        };
        let (row_parts, col_parts) = (cut(rows), cut(cols));
        for engine in engines(rng) {
            let (mut below, mut right) = (vec![Int64(i64::MAX); cols], vec![Int64(i64::MAX); rows]);
            below[cols - 1] = Int64(1);
            for rows in &row_parts {
                for cols in &col_parts {
                    let cells = case.grid().region(rows.clone(), cols.clone());
                    let row = Sides::InPlace(&mut below[cols.clone()]);
                    let column = Sides::InPlace(&mut right[rows.clone()]);
                    tile::solve(&cells, &case.rules(), &engine, row, column).unwrap();
                }
            }
            let [below, right] =
                [below, right].map(|edge| Vec::from_iter(edge.into_iter().map(i64::from)));
            assert_eq!(below, needs[..cols], "{engine:?}");
            assert!(right.iter().eq(needs.iter().step_by(cols)), "{engine:?}");
        }
    });
}
