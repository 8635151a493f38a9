//! The vector step's forms, where one gives way to another and at the rims of each one's window.

use super::cases::{Case, engine, pick, top_edge, written};
use super::oracle::Dungeon;
use super::properties::{expected_needs, for_seeds, solve_batch};
use crate::cell::CellType;
use crate::memory::Int64;
use crate::query::tile::{self, Sides};
use crate::query::{forward, route, table};
use crate::rules::UNREACHABLE;
use crate::simd::Isa;
use fastrand::Rng;

const FORMS: [&str; 8] =
    ["gains", "costs", "walled", "walled costs", "capped", "capped costs", "uncapped", "general"];

fn near(rng: &mut Rng, rims: &[i64]) -> i64 {
    pick(rng, rims) + rng.i64(-3..=3)
}

/// Mostly cells of 0, so that a need or a health arrives at a rim unchanged. The others are about
/// as large as the cap, the largest potion or the cell type. Few rows leave most lanes idle.
fn random_case(rng: &mut Rng, count: usize) -> Case {
    let cap = near(rng, &[4, 1 << 29, 1 << 30, 1 << 30, 1 << 31]);
    let (cell_type, bits) =
        pick(rng, &[(CellType::I32, 31), (CellType::I32, 31), (CellType::I64, 33)]);
    let huge = |rng: &mut Rng| {
        (near(rng, &[0, cap, cap, 1 << 29, 1 << 30, 1 << 31, 1 << 32]) * pick(rng, &[1, -1]))
            .clamp(-(1 << bits), (1 << bits) - 1)
    };
    let (wall, cap) = (rng.bool().then(|| huge(rng)), (rng.u8(..4) > 0).then_some(cap));
    let (rows, cols, costs) = (pick(rng, &[5, 9, 30, 98]), rng.usize(40..150), rng.bool());
    let (odds, wall_odds) = (pick(rng, &[3, 40, 1000, 9000]), pick(rng, &[5, 50]));
    let mut cell = || match wall {
        Some(wall) if rng.u8(..wall_odds) == 0 => wall,
        _ if rng.u32(..odds) == 0 => huge(rng),
        _ => 0,
    };
    let mut cells = || (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
    let dungeons = (0..count).map(|_| Dungeon { cells: cells(), wall, cap, costs }).collect();
    if rng.bool() {
        Case::packed(dungeons, cell_type)
    } else {
        Case::scattered(rng, dungeons, cell_type)
    }
}

#[test]
fn tables_routes_and_best_exits_are_exact() {
    for_seeds(2500, &["form"], &FORMS, |rng| {
        let (case, engine) = (random_case(rng, 1), engine(Isa::detect()));
        let (dungeon, grid, rules) = (case.dungeon(), case.grid(), case.rules());
        let needs = dungeon.needs();
        let found = written(grid.area(), -7i64, |out| table::needs(&grid, &rules, &engine, out));
        assert_eq!(found.map(|(_, needs)| needs), expected_needs(needs.concat()));
        let find = |moves: &mut _| route::find(&grid, &rules, &engine, moves);
        let (health, moves) = written(grid.rows() + grid.cols() - 2, b'?', find).unwrap();
        assert_eq!(
            (health != UNREACHABLE).then_some(moves),
            needs[0][0].map(|_| dungeon.route(&needs))
        );

        let start =
            near(rng, &[1, 1 << 29, 1 << 30, 1 << 31]).clamp(1, dungeon.cap.unwrap_or(i64::MAX));
        let healths =
            Vec::from_iter(dungeon.healths(start).iter().map(|health| health.unwrap_or(0) as i64));
        let fill = |out: &mut _| table::healths(&grid, &rules, &engine, start, out);
        assert_eq!(written(grid.area(), -7i64, fill).unwrap().1, healths);
        assert_eq!(forward::best_exit(&grid, &rules, &engine, start).ok(), healths.last().copied());
    });
}

#[test]
fn tiles_with_edges_at_the_cap_are_exact() {
    for_seeds(2500, &["form"], &["capped", "capped costs", "walled", "general"], |rng| {
        let case = random_case(rng, 1);
        let (dungeon, (rows, cols)) = (case.dungeon(), case.dungeon().shape());
        let (cap, closed) = (dungeon.cap.unwrap_or(1 << 30), pick(rng, &[0, 1, 9]));
        let rims = pick(rng, &[[1, 1], [1, cap], [cap, cap], [cap - (1 << 29), cap]]);
        let mut edge = |len| {
            Vec::from_iter(
                (0..len).map(|_| (rng.u8(..10) >= closed).then(|| near(rng, &rims).max(1).into())),
            )
        };
        let (below, right) = (edge(cols), edge(rows));
        let needs = dungeon.needs_within(&below, &right);

        let given =
            |edge: Vec<_>| Vec::from_iter(expected_needs(edge).unwrap().into_iter().map(Int64));
        let (mut top, mut left) = (given(below), given(right));
        let sides = (Sides::InPlace(&mut top), Sides::InPlace(&mut left));
        tile::solve(&case.grid(), &case.rules(), &engine(Isa::detect()), sides.0, sides.1).unwrap();
        let wanted = needs[0].iter().copied().chain(needs.iter().map(|row| row[0]));
        assert_eq!(
            Ok(top.into_iter().chain(left).map(i64::from).collect()),
            expected_needs(wanted)
        );
    });
}

#[test]
fn batches_with_idle_lanes_are_exact() {
    for_seeds(600, &["form"], &["capped", "capped costs", "walled", "walled costs"], |rng| {
        let count = rng.usize(4..12);
        let case = random_case(rng, count);
        let healths = expected_needs(case.dungeons.iter().map(|dungeon| dungeon.needs()[0][0]));
        assert_eq!(solve_batch(&case, &engine(Isa::detect())), healths);
    });
}

/// With narrow cells, the window is fitted to what the needs can reach. These reach all of that.
#[test]
fn narrow_cells_that_are_all_extreme_stay_within_their_bounds() {
    use CellType::{I8, I16, U8, U16};
    for_seeds(600, &["form"], &["capped", "capped costs"], |rng| {
        let (cell_type, cell) = pick(
            rng,
            &[(I8, -128), (I8, 127), (U8, 255), (I16, -32768), (I16, 32767), (U16, 65535)],
        );
        let (rows, cols) = (pick(rng, &[5, 30]), pick(rng, &[150, 150, 150, 150, 16_350, 16_384]));
        let mut cells = vec![vec![cell; cols]; rows];
        cells[1][rng.usize(..cols)] = 1;
        let dungeon = Dungeon { wall: Some(1), costs: rng.bool(), ..Dungeon::plain(cells) };
        let anchor =
            i128::from(near(rng, &[4, 1 << 29, 1 << 30, 1 << 40, 1 << 62, i64::MAX - (1 << 31)]));
        let mut below = vec![Some(anchor); cols];
        below[0] = Some(anchor + pick(rng, &[0, 1 << 29, 1 << 30]));
        let needs = dungeon.needs_within(&below, &vec![None; rows]);
        let (case, engine) = (Case::packed(vec![dungeon], cell_type), engine(Isa::detect()));
        let below = Vec::from_iter(below.iter().map(|need| Int64(need.unwrap() as i64)));
        assert_eq!(Ok(top_edge(&case, &engine, Some(&below))), expected_needs(needs[0].clone()));
        let (start, dungeon) = (anchor as i64, case.dungeon());
        let left = dungeon.healths(start).pop().flatten().unwrap_or(0) as i64;
        assert_eq!(forward::best_exit(&case.grid(), &case.rules(), &engine, start), Ok(left));
    });
}
