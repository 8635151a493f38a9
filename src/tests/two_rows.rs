//! Tiles that are large and plain enough for two rows in each pass.

use super::cases::{Case, engine, pick, written};
use super::oracle::Dungeon;
use super::properties::{expected_needs, for_seeds};
use crate::cell::CellType::{I8, I16, I32, U8, U16};
use crate::kernel::probe;
use crate::memory::Int64;
use crate::query::tile::{self, Sides};
use crate::rules::UNREACHABLE;
use crate::simd::Isa;

#[test]
fn both_edges_are_exact_for_every_width_and_for_odd_rows() {
    for_seeds(300, &["two rows"], &["answer"], |rng| {
        let (rows, cols) = (rng.usize(250..264), rng.usize(32..100));
        let (cell_type, low, high) = pick(
            rng,
            &[(I8, -128, 90), (U8, 0, 255), (I16, -900, 900), (U16, 0, 65535), (I32, -9999, 999)],
        );
        let cells = (0..rows).map(|_| (0..cols).map(|_| rng.i64(low..=high)).collect()).collect();
        let mut dungeon = Dungeon { costs: rng.bool(), ..Dungeon::plain(cells) };
        if cell_type == I32 && rng.bool() {
            // Either row of a pass, or the odd one, may leave the window.
            dungeon.cells[rows - 1 - pick(rng, &[0, 1, 2, 100, 101])][rng.usize(..cols)] =
                pick(rng, &[i32::MIN, i32::MAX]).into();
        }
        let mut edge =
            |len| Vec::from_iter((0..len).map(|_| (rng.u8(..4) > 0).then(|| rng.i128(1..5000))));
        let (mut below, right) = (edge(cols), edge(rows));
        below[cols - 1] = Some(1);
        let needs = dungeon.needs_within(&below, &right);

        let case = Case::packed(vec![dungeon], cell_type);
        let given = |edge: &[Option<i128>]| {
            Vec::from_iter(
                edge.iter().map(|need| Int64(need.map_or(UNREACHABLE, |need| need as i64))),
            )
        };
        let (below, mut left) = (given(&below), given(&right));
        let top = written(cols, -7i64, |top| {
            let row = Sides::Apart { input: Some(&below), output: Some(top) };
            tile::solve(
                &case.grid(),
                &case.rules(),
                &engine(Isa::detect()),
                row,
                Sides::InPlace(&mut left),
            )
        });
        assert_eq!(top.map(|(_, top)| top), expected_needs(needs[0].clone()));
        assert_eq!(
            Ok(left.into_iter().map(i64::from).collect()),
            expected_needs(needs.iter().map(|row| row[0]))
        );
    });
}

#[test]
fn they_are_used_only_where_they_gain() {
    let are_used = |rows, cols, change: fn(&mut Dungeon)| {
        let mut dungeon = Dungeon::plain(vec![vec![-1; cols]; rows]);
        change(&mut dungeon);
        let (case, none) =
            (Case::packed(vec![dungeon], I32), || Sides::Apart { input: None, output: None });
        let solve = || {
            tile::solve(&case.grid(), &case.rules(), &engine(Isa::detect()), none(), none())
                .unwrap()
        };
        probe::watch(solve).successes.contains_key(&("two rows", "answer"))
    };
    assert_eq!(are_used(200, 200, |_| ()), Isa::detect().is_vector());
    assert!(!are_used(65, 65, |_| ()) && !are_used(2100, 2100, |_| ()));
    assert!(!are_used(200, 200, |dungeon| dungeon.wall = Some(9)));
}
