//! Tiles and batches that are large enough for two rows in each pass.

use super::cases::{Case, engine, pick, top_edge, written};
use super::oracle::Dungeon;
use super::properties::{answer, expected_needs, for_seeds, solve_batch};
use crate::cell::CellType::{self, I8, I16, I32, I64, U8, U16};
use crate::kernel::probe;
use crate::memory::Int64;
use crate::query::forward;
use crate::query::tile::{self, Sides};
use crate::rules::UNREACHABLE;
use crate::simd::{Isa, is_zen_5_or_later};
use fastrand::Rng;

/// Under any rules, with walls that seldom block every route.
fn random_dungeons(
    rng: &mut Rng,
    count: usize,
    (rows, cols): (usize, usize),
) -> (Vec<Dungeon>, CellType) {
    let (cell_type, low, high) = pick(
        rng,
        &[(I8, -128, 90), (U8, 0, 255), (I16, -900, 900), (U16, 0, 65535), (I32, -9999, 999)],
    );
    let wall = rng.bool().then_some(high);
    let cap = rng.bool().then(|| (high - low) * rng.i64(1..(rows + cols) as i64));
    let (costs, wall_odds) = (rng.bool(), pick(rng, &[4, 12, 100]));
    let mut cell = || if rng.u8(..wall_odds) == 0 { high } else { rng.i64(low..=high) };
    let mut cells = || (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
    ((0..count).map(|_| Dungeon { cells: cells(), wall, cap, costs }).collect(), cell_type)
}

#[test]
fn both_edges_are_exact_for_every_width_and_for_odd_rows() {
    for_seeds(600, &["two rows"], &["answer"], |rng| {
        let (rows, cols) = (rng.usize(250..264), rng.usize(32..100));
        let (mut dungeons, cell_type) = random_dungeons(rng, 1, (rows, cols));
        let mut dungeon = dungeons.remove(0);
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
fn answers_and_best_exits_are_exact_in_every_layout() {
    for_seeds(400, &["two rows"], &["answer"], |rng| {
        let shape = (pick(rng, &[96, 130, 257]), rng.usize(32..100));
        let (dungeons, cell_type) = random_dungeons(rng, 1, shape);
        let (case, engine) = (Case::scattered(rng, dungeons, cell_type), engine(Isa::detect()));
        let (dungeon, least) = (case.dungeon(), case.dungeon().needs()[0][0]);
        assert_eq!(answer(&case, &engine), Ok(least.map_or(UNREACHABLE, |least| least as i64)));
        let start = least.map_or(1, |least| (least as i64 - rng.i64(0..2)).max(1));
        let left = dungeon.healths(start).pop().flatten().unwrap_or(0) as i64;
        assert_eq!(forward::best_exit(&case.grid(), &case.rules(), &engine, start), Ok(left));
    });
}

#[test]
fn batches_are_exact_for_even_and_odd_rows() {
    for_seeds(400, &["two rows"], &["answer"], |rng| {
        let (count, rows, cols) = (rng.usize(4..12), rng.usize(1..12), rng.usize(32..45));
        let (mut dungeons, cell_type) = random_dungeons(rng, count, (rows, cols));
        if cell_type == I32 {
            // In any row, the odd one too, a grid may leave the window.
            dungeons[rng.usize(..count)].cells[rng.usize(..rows)][cols - 1] = i32::MIN.into();
        }
        let case = Case::scattered(rng, dungeons, cell_type);
        let healths = expected_needs(case.dungeons.iter().map(|dungeon| dungeon.needs()[0][0]));
        assert_eq!(solve_batch(&case, &engine(Isa::detect())), healths);
    });
}

#[test]
fn they_are_used_only_where_they_gain() {
    let are_used = |side: usize, cell_type, has_slow_chain| {
        let dungeon = Dungeon { wall: Some(9), ..Dungeon::plain(vec![vec![-1; side]; side]) };
        let case = Case::packed(vec![dungeon], cell_type);
        let engine = engine(Isa::detect().with_slow_chain(has_slow_chain));
        // A tile is solved whole, where the answer would first try parts of the grid.
        let check = || assert_eq!(top_edge(&case, &engine, None)[0], 2 * side as i64);
        probe::watch(check).successes.contains_key(&("two rows", "answer"))
    };
    let is_vector = Isa::detect().is_vector();
    for has_slow_chain in [false, true] {
        assert_eq!(are_used(200, I32, has_slow_chain), is_vector);
        assert!(!are_used(65, I32, has_slow_chain) && !are_used(200, I64, has_slow_chain));
        assert_eq!(are_used(2100, I32, has_slow_chain), is_vector && has_slow_chain);
    }
}

#[test]
fn the_slow_chain_is_that_of_amd_from_family_26_on() {
    let words =
        |name: &[u8; 12]| std::array::from_fn(|i| u32::from_le_bytes(name.as_chunks().0[i]));
    let (amd, intel) = (words(b"AuthenticAMD"), words(b"GenuineIntel"));
    // The signatures of families 23, 25, 26 and 27, with some model and stepping.
    for (signature, is_slow) in
        [(0x0083_0F10, false), (0x00A1_0F11, false), (0x00B0_0F21, true), (0x00C0_0F00, true)]
    {
        assert_eq!(is_zen_5_or_later(amd, signature), is_slow, "{signature:x}");
        assert!(!is_zen_5_or_later(intel, signature));
    }
}
