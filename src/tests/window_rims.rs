//! Needs at the very rims of the 32- and 64-bit windows, which random grids all but never hit.

use super::cases::Case;
use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::kernel::{self, Isa, Nothing, Table};
use crate::rules::UNREACHABLE;
use std::cell::Cell;

const SIDE: usize = 24;

/// Solves a tile with `anchor` below its last column and `other` below its first. Its top row is
/// all `cell`, and the rest 0, so that the edge arrives there unchanged.
fn check(anchor: i128, other: i128, cell: i32) {
    let mut dungeon = Dungeon::plain(vec![vec![0; SIDE]; SIDE]);
    dungeon.cells[0].fill(cell.into());
    let mut edge = [None; SIDE];
    (edge[0], edge[SIDE - 1]) = (Some(other), Some(anchor));
    let needs = dungeon.needs_within(&edge, &[None; SIDE]);
    let case = Case::packed(vec![dungeon], CellType::I32);
    for isa in [Isa::PORTABLE, Isa::detect()] {
        let (mut below, mut right) =
            (edge.map(|need| need.unwrap_or(UNREACHABLE)), [UNREACHABLE; SIDE]);
        kernel::solve(isa, &case.grid(), &case.rules(), &mut below, &mut right, Nothing).unwrap();
        assert_eq!(below.map(Some)[..], needs[0], "{anchor} {other} {cell} {isa:?}");
    }
}

#[test]
fn edges_and_results_on_either_side_of_each_rim_are_exact() {
    let most = i128::from(i64::MAX);
    for anchor in [1, 1 << 40, (1 << 62) + (1 << 40), most - (1 << 31), most - 2, 1 << 70] {
        let rims = [
            anchor - (1 << 30),
            anchor + (1 << 30),
            anchor - (1 << 62),
            anchor + (1 << 62),
            1,
            most,
        ];
        for other in rims.into_iter().flat_map(|rim| rim - 2..=rim + 2).filter(|&need| need >= 1) {
            for cell in [0, -1, 1, i32::MIN, i32::MAX] {
                check(anchor, other, cell);
            }
        }
    }
}

#[test]
fn a_need_of_exactly_int64_max_overflows_the_table_on_every_kernel() {
    let mut dungeon = Dungeon::plain(vec![vec![0; SIDE]; SIDE]);
    dungeon.cells[0][0] = -1;
    let case = Case::packed(vec![dungeon], CellType::I32);
    for isa in [Isa::PORTABLE, Isa::detect()] {
        let edge = [i128::from(i64::MAX - 1); SIDE];
        let (mut needs, overflowed) = ([0; SIDE * SIDE], Cell::new(false));
        let table = Table::new(&mut needs, SIDE, SIDE);
        // SAFETY: this is the only part.
        let part = unsafe { table.part(0..SIDE, 0..SIDE, &overflowed) };
        kernel::solve(isa, &case.grid(), &case.rules(), &mut { edge }, &mut { edge }, part)
            .unwrap();
        assert!(overflowed.get());
    }
}
