//! Needs at the very limits, or *rims*, of what 32- and 64-bit words hold. Random grids almost
//! never reach them.

use super::cases::{Case, written};
use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::kernel::{self, Edge, Kernel, Nothing, Table, Tile};
use crate::query::table;
use crate::rules::{Need, UNREACHABLE_NEED};
use crate::schedule::Engine;
use crate::simd::Isa;
use std::sync::atomic::AtomicBool;

const SIDE: usize = 24;

fn first_kernels() -> Vec<Kernel> {
    let vectors = Some(Isa::detect()).filter(|isa| isa.is_vector()).map(Kernel::Segments);
    vectors.into_iter().chain([Kernel::Scalar64]).collect()
}

fn tile<'a>(case: &'a Case, below: &'a mut [Need]) -> Tile<'a> {
    let below = Edge { needs: below, is_given: true, is_wanted: true };
    Tile { cells: case.grid(), exit: UNREACHABLE_NEED, below, right: Edge::default() }
}

/// Solves a tile with `anchor` below its last column and `other` below its first. Its top row is
/// all `cell`, and the rest 0, so that the edge arrives there unchanged.
fn check(anchor: i128, other: i128, cell: i64, cell_type: CellType) {
    let mut dungeon = Dungeon::plain(vec![vec![0; SIDE]; SIDE]);
    dungeon.cells[0].fill(cell);
    let mut edge = [None; SIDE];
    (edge[0], edge[SIDE - 1]) = (Some(other), Some(anchor));
    let needs = dungeon.needs_within(&edge, &[None; SIDE]);
    let case = Case::packed(vec![dungeon], cell_type);
    for kernel in first_kernels() {
        let mut below = edge.map(|need| need.unwrap_or(UNREACHABLE_NEED));
        kernel::solve(kernel, &mut tile(&case, &mut below), &case.rules(), &Nothing).unwrap();
        assert_eq!(below.map(Some)[..], needs[0], "{anchor} {other} {cell} {kernel:?}");
    }
}

#[test]
fn edges_and_results_on_either_side_of_each_rim_are_exact() {
    let most = i128::from(i64::MAX);
    let anchors =
        [1, 1 << 40, 1 << 61, 3 << 60, (1 << 62) + (1 << 40), most - (1 << 31), most - 2, 1 << 70];
    for anchor in anchors {
        let near = [anchor - (1 << 30), anchor + (1 << 30), anchor - (1 << 62), anchor + (1 << 62)];
        let rims = near.into_iter().chain([1, 1 << 61, 3 << 60, 1 << 62, most]);
        for other in rims.flat_map(|rim| rim - 2..=rim + 2).filter(|&need| need >= 1) {
            for cell in [0, -1, 1, i32::MIN, i32::MAX] {
                check(anchor, other, cell.into(), CellType::I32);
            }
            for cell in [-(1 << 31) - 1, 1 << 31, -(1 << 60), i64::MIN, i64::MAX] {
                check(anchor, other, cell, CellType::I64);
            }
        }
    }
}

#[test]
fn healths_on_either_side_of_the_64_bit_rim_are_exact() {
    let around = |rim: i64| rim - 2..=rim + 2;
    for start in around(1 << 60).chain([1]) {
        for health in around(1 << 61).chain(around(1 << 62)) {
            let dungeon = Dungeon::plain(vec![vec![health - start, -5, 1]]);
            let case = Case::packed(vec![dungeon], CellType::I64);
            let fill = |healths: &mut _| {
                table::healths(&case.grid(), &case.rules(), &Engine::new(1), start, healths)
            };
            assert_eq!(written(3, 0i64, fill).unwrap().1, [health, health - 5, health - 4]);
        }
    }
}

#[test]
fn long_runs_of_huge_cells_are_exact_under_a_cap() {
    // Such cells are checked by their size alone, with a bound that depends on the route's length.
    let rims = (52..63).flat_map(|bits| (1i64 << bits) - 1..=(1 << bits) + 1);
    for (cell, cols) in rims.flat_map(|rim| [(rim, 5), (-rim, 5), (rim, 61), (-rim, 61)]) {
        for (cap, costs) in
            [1 << 61, (1 << 62) + 1, i64::MAX - 1].into_iter().zip([true, false, true])
        {
            let dungeon =
                Dungeon { cap: Some(cap), costs, ..Dungeon::plain(vec![vec![cell; cols]; 2]) };
            let case = Case::packed(vec![dungeon.clone()], CellType::I64);
            let (grid, rules, engine) = (case.grid(), case.rules(), Engine::new(1));
            let needs = written(2 * cols, 0i64, |out| table::needs(&grid, &rules, &engine, out));
            let wanted = dungeon
                .needs()
                .concat()
                .into_iter()
                .map(|need| need.map_or(i64::MAX, |need| need as i64));
            assert!(wanted.eq(needs.unwrap().1), "{cell} {cols} {cap}");
            for start in [1, 1 << 61] {
                let fill = |out: &mut _| table::healths(&grid, &rules, &engine, start, out);
                let wanted =
                    dungeon.healths(start).into_iter().map(|health| health.unwrap_or(0) as i64);
                assert!(wanted.eq(written(2 * cols, 0i64, fill).unwrap().1), "{cell} {cols} {cap}");
            }
        }
    }
}

#[test]
fn a_need_of_exactly_int64_max_overflows_the_table_on_every_kernel() {
    let mut dungeon = Dungeon::plain(vec![vec![0; SIDE]; SIDE]);
    dungeon.cells[0][0] = -1;
    let case = Case::packed(vec![dungeon], CellType::I32);
    for kernel in first_kernels() {
        let (mut edge, overflowed) = ([i128::from(i64::MAX - 1); SIDE], AtomicBool::new(false));
        let fill = |needs: &mut _| {
            let mut table = Table::new(needs, (SIDE, SIDE), &overflowed);
            kernel::solve(kernel, &mut tile(&case, &mut edge), &case.rules(), &table.whole())
        };
        written(SIDE * SIDE, 0i64, fill).unwrap();
        assert!(overflowed.into_inner());
    }
}
