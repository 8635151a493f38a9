//! Marks, margins and the least cap, against every route of small grids and plain tables of larger
//! ones.

use super::cases::{Case, engines, pick, random_shape, written};
use super::oracle::Dungeon;
use super::properties::{expected_needs, for_seeds};
use crate::cell::CellType;
use crate::error::{Error, Result};
use crate::kernel::probe;
use crate::mark::{CHOKEPOINT, DOOR, FURTHEST, LIVE, REACHED, WALL};
use crate::query::{explain, least_cap, margin};
use crate::rules::UNREACHABLE;
use crate::schedule::Engine;
use fastrand::Rng;
use std::cell::Cell;

fn marks(case: &Case, engine: &Engine, start: i64) -> Result<(bool, Vec<u8>)> {
    let fill = |marks: &mut _| explain::marks(&case.grid(), &case.rules(), engine, start, marks);
    written(case.grid().area(), 0xFFu8, fill)
}

fn margins(case: &Case, engine: &Engine, start: i64) -> Result<Vec<i64>> {
    let fill = |out: &mut _| margin::table(&case.grid(), &case.rules(), engine, start, out);
    Ok(written(case.grid().area(), -7i64, fill)?.1)
}

/// Mostly near what the level needs, where he makes it by few routes or just fails.
fn random_start(rng: &mut Rng, dungeon: &Dungeon) -> i64 {
    let near = dungeon.needs()[0][0].unwrap_or(1 << rng.u32(..64)) + rng.i128(-2..=4);
    let start = pick(rng, &[near, near, near, 2 * near, 1, i128::MAX]);
    start.clamp(1, dungeon.cap.unwrap_or(i64::MAX).into()) as i64
}

fn tables_fit(dungeon: &Dungeon, start: i64) -> Result<()> {
    expected_needs(dungeon.needs().concat()).and(expected_needs(dungeon.healths(start))).map(drop)
}

/// For every route, the cells that he survives on it, by their indices.
fn walks(dungeon: &Dungeon, start: i64) -> Vec<Vec<usize>> {
    let walk = |moves: Vec<u8>| {
        let steps = moves.iter().map(|&step| if step == b'D' { dungeon.shape().1 } else { 1 });
        let cells = steps.scan(0, |index, step| {
            *index += step;
            Some(*index)
        });
        [0].into_iter().chain(cells).take(dungeon.play(start.into(), &moves).len()).collect()
    };
    dungeon.all_routes().into_iter().map(walk).collect()
}

/// The dungeon with one wall turned into a cell of 0. The others get a value that no cell has.
fn opened(dungeon: &Dungeon, index: usize) -> Dungeon {
    let (mut opened, cols) = (dungeon.clone(), dungeon.shape().1);
    opened.wall = (1..).find(|value| !dungeon.cells.concat().contains(value));
    for cell in opened.cells.iter_mut().flatten().filter(|cell| Some(**cell) == dungeon.wall) {
        *cell = opened.wall.unwrap();
    }
    opened.cells[index / cols][index % cols] = 0;
    opened
}

fn marks_by_brute_force(dungeon: &Dungeon, start: i64) -> (bool, Vec<u8>) {
    let (rows, cols) = dungeon.shape();
    let (all, last) = (walks(dungeon, start), rows * cols - 1);
    let surviving = Vec::from_iter(all.iter().filter(|walk| walk.contains(&last)));
    let longest = all.iter().map(Vec::len).max().unwrap();
    let mark = |index: usize| {
        let through = surviving.iter().filter(|walk| walk.contains(&index)).count();
        let is_wall = Some(dungeon.cells[index / cols][index % cols]) == dungeon.wall;
        let lets_him_through = || {
            let walks = walks(&opened(dungeon, index), start);
            walks.iter().any(|walk| walk.contains(&index) && walk.contains(&last))
        };
        let bits = [
            (REACHED, all.iter().any(|walk| walk.contains(&index))),
            (LIVE, through > 0),
            (CHOKEPOINT, through == surviving.len().max(1) && index != 0 && index != last),
            (FURTHEST, all.iter().any(|walk| walk.len() == longest && walk.last() == Some(&index))),
            (WALL, is_wall),
            (DOOR, is_wall && lets_him_through()),
        ];
        bits.iter().filter(|(_, holds)| *holds).map(|(bit, _)| bit).sum::<u8>()
    };
    (!surviving.is_empty(), (0..=last).map(mark).collect())
}

fn tiny_case(rng: &mut Rng) -> Case {
    let shape = (rng.usize(1..=5), rng.usize(1..=5));
    Case::random(rng, 1, shape)
}

#[test]
fn marks_are_those_of_every_route_and_a_door_is_a_wall_whose_opening_lets_him_through() {
    let seen = Cell::new(0);
    for_seeds(3000, &["scalar64", "scalar128"], &["need table", "health table"], |rng| {
        let case = tiny_case(rng);
        let (dungeon, start) = (case.dungeon(), random_start(rng, case.dungeon()));
        let wanted = tables_fit(dungeon, start).map(|()| marks_by_brute_force(dungeon, start));
        assert_eq!(marks(&case, &Engine::new(1), start), wanted);
        wanted.iter().flat_map(|(_, marks)| marks).for_each(|mark| seen.set(seen.get() | mark));
    });
    assert_eq!(seen.get(), 63);
}

#[test]
fn margins_and_live_cells_follow_from_the_plain_tables_on_every_engine() {
    for_seeds(500, &["scalar64", "segments"], &["need table", "health table"], |rng| {
        let shape = if rng.bool() { random_shape(rng) } else { (rng.usize(1..4), rng.usize(1..4)) };
        let (case, (rows, cols)) = (Case::random(rng, 1, shape), shape);
        let (dungeon, start) = (case.dungeon(), random_start(rng, case.dungeon()));
        let (needs, healths) = (dungeon.needs(), dungeon.healths(start));
        let exact = Vec::from_iter((0..rows * cols).map(|index| {
            let (row, col) = (index / cols, index % cols);
            let before = [(row > 0).then(|| index - cols), (col > 0).then(|| index - 1)];
            let arriving = before.iter().filter_map(|&index| healths[index?]).max();
            let next = [needs.get(row + 1).map(|below| &below[col]), needs[row].get(col + 1)];
            let after = next.iter().filter_map(|&need| *need?).min();
            let arriving = if index == 0 { start.into() } else { arriving? };
            Some(
                arriving + dungeon.gain(row, col)?
                    - if index + 1 == rows * cols { 1 } else { after? },
            )
        }));
        let entry = |margin: &Option<i128>| match margin.map(i64::try_from) {
            None => Ok(UNREACHABLE),
            Some(Ok(margin)) if margin != UNREACHABLE => Ok(margin),
            Some(_) => Err(Error::Overflow),
        };
        let wanted = tables_fit(dungeon, start).and(exact.iter().map(entry).collect());
        let live = Vec::from_iter(exact.iter().map(|&margin| margin >= Some(0)));
        let live = tables_fit(dungeon, start).map(|()| live);
        for engine in engines(rng) {
            assert_eq!(margins(&case, &engine, start), wanted);
            let is_live = |mark: &u8| mark & LIVE != 0;
            let found = marks(&case, &engine, start);
            assert_eq!(found.map(|(_, marks)| marks.iter().map(is_live).collect()), live);
        }
    });
}

/// Holds the least cap against `survives`, which is given a capped dungeon and a start health.
fn check_least_cap(rng: &mut Rng, case: &Case, survives: impl Fn(&Dungeon, i128) -> bool) {
    let uncapped = Dungeon { cap: None, ..case.dungeon().clone() };
    let start = rng.bool().then(|| random_start(rng, &uncapped));
    let will_do = |cap: i64| {
        let (capped, start) =
            (Dungeon { cap: Some(cap), ..uncapped.clone() }, start.unwrap_or(cap));
        (1..=cap).contains(&start) && survives(&capped, start.into())
    };
    let some_cap_will_do = survives(&uncapped, start.map_or(1 << 100, i128::from));
    for engine in engines(rng) {
        match least_cap::find(&case.grid(), &case.rules(), &engine, start) {
            Ok(UNREACHABLE) => assert!(!some_cap_will_do),
            Ok(cap) => assert!(will_do(cap) && !will_do(cap - 1)),
            Err(error) => {
                assert!(error == Error::Overflow && some_cap_will_do && !will_do(i64::MAX - 1))
            }
        }
    }
}

#[test]
fn some_route_survives_under_the_least_cap_and_none_under_one_less() {
    for_seeds(1500, &["scalar64", "scalar128"], &["answer", "route"], |rng| {
        let case = tiny_case(rng);
        check_least_cap(rng, &case, Dungeon::any_route_survives);
    });
}

#[test]
fn the_least_cap_of_larger_grids_agrees_with_the_plain_table() {
    for_seeds(150, &["scalar64", "segments"], &["answer"], |rng| {
        let shape = random_shape(rng);
        let case = Case::random(rng, 1, shape);
        check_least_cap(rng, &case, |dungeon, start| {
            dungeon.needs()[0][0].is_some_and(|need| need <= start)
        });
    });
}

#[test]
fn the_least_cap_of_smooth_terrain_takes_at_most_30_passes() {
    // A larger grid would have its corner tried too, and each attempt would no longer be a pass.
    let height = |row: usize, col: usize| {
        (-1000.0 * (9.0 * col as f64 / 150.0).sin() * (7.0 * row as f64 / 150.0).cos()) as i64
    };
    let cells = (0..150).map(|row| (0..150).map(|col| height(row, col)).collect()).collect();
    let case = Case::packed(vec![Dungeon::plain(cells)], CellType::I16);
    let counts = probe::watch(|| {
        least_cap::find(&case.grid(), &case.rules(), &Engine::new(1), None).unwrap();
    });
    assert!((3..=30).contains(&counts.attempts.values().sum::<usize>()), "{counts:?}");
}
