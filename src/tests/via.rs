//! The via table, against every route of small grids and against health tables on larger ones.

use super::cases::{Case, pick, written};
use super::oracle::Dungeon;
use super::properties::{expected_needs, for_seeds};
use crate::cell::CellType;
use crate::error::{Error, Result};
use crate::query::via;
use crate::schedule::Engine;

fn via_table(case: &Case) -> Result<Vec<i64>> {
    let fill =
        |healths: &mut _| via::healths(&case.grid(), &case.rules(), &Engine::new(1), healths);
    Ok(written(case.grid().area(), -7i64, fill)?.1)
}

#[test]
fn each_entry_is_the_least_need_of_all_routes_through_its_cell() {
    for_seeds(2500, &["scalar64", "scalar128"], &["need table"], |rng| {
        let (rows, cols) = (rng.usize(1..=5), rng.usize(1..=5));
        let case = Case::random(rng, 1, (rows, cols));
        let mut least: Vec<Option<i128>> = vec![None; rows * cols];
        for moves in case.dungeon().all_routes() {
            let (need, mut index) = (case.dungeon().need_of(&moves), 0);
            for step in moves.iter().chain(b"R") {
                least[index] = least[index].into_iter().chain(need).min();
                index += if *step == b'D' { cols } else { 1 };
            }
        }
        let wanted = expected_needs(case.dungeon().needs().concat()).and(expected_needs(least));
        assert_eq!(via_table(&case), wanted);
    });
}

#[test]
fn a_cell_is_live_from_just_the_start_healths_that_reach_its_entry() {
    for_seeds(240, &["scalar64"], &["need table"], |rng| {
        let (rows, cols, high) = (rng.usize(1..=30), rng.usize(1..=30), pick(rng, &[4, 8, 12]));
        let cells = (0..rows).map(|_| (0..cols).map(|_| rng.i64(-10..=high)).collect()).collect();
        let (wall, cap) = (rng.bool().then_some(-10), rng.bool().then(|| rng.i64(8..60)));
        let dungeon = Dungeon { cells, wall, cap, costs: rng.u8(..4) == 0 };
        let cell_type = pick(rng, &[CellType::I8, CellType::I32, CellType::I64]);
        let case = Case::scattered(rng, vec![dungeon], cell_type);
        let (table, needs) = (via_table(&case).unwrap(), case.dungeon().needs().concat());
        let largest =
            table.iter().filter(|&&entry| entry != i64::MAX).max().map_or(1, |entry| entry + 1);
        for start in (1..largest).chain([1 << 20]).map(|start| start.min(cap.unwrap_or(start))) {
            let healths = case.dungeon().healths(start);
            for (i, &entry) in table.iter().enumerate() {
                let above = if i == 0 {
                    Some(start.into())
                } else {
                    i.checked_sub(cols).and_then(|i| healths[i])
                };
                let arriving = above.max((i % cols > 0).then(|| healths[i - 1]).flatten());
                let is_live = needs[i].is_some() && arriving >= needs[i];
                assert_eq!(entry <= start, is_live, "cell {i} from {start}");
            }
        }
    });
}

#[test]
fn an_entry_can_overflow_where_no_need_does() {
    let table = |pit: i64| {
        let dungeon = Dungeon::plain(vec![vec![pit, 0], vec![-(1 << 62), 0]]);
        via_table(&Case::packed(vec![dungeon], CellType::I64))
    };
    let first = (1 << 62) - 2;
    assert_eq!(table(1 - first), Ok(vec![first, first, i64::MAX - 1, first]));
    assert_eq!(table(-first), Err(Error::Overflow));
}
