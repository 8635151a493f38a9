//! Levels that he cannot finish are left early, and no others are.

use super::cases::{Case, crowded_engine, engine, engines, pick, top_edge, written};
use super::oracle::Dungeon;
use super::properties::{expected_needs, for_seeds};
use crate::cell::CellType;
use crate::kernel::probe;
use crate::memory::Int64;
use crate::query::answer::first_need;
use crate::query::tile::Sides;
use crate::query::{forward, route, table, tile};
use crate::rules::{LAST_NEED, UNREACHABLE, to_output};
use crate::schedule::Engine;
use crate::simd::Isa;

const WALL: i64 = 9;
const START: i64 = 1 << 20;

fn walled(rows: usize, cols: usize, cell: impl Fn(usize, usize) -> i64) -> Dungeon {
    let cells = (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect();
    Dungeon { wall: Some(WALL), ..Dungeon::plain(cells) }
}

/// Holds the answer, the route and the need table against the oracle. Returns the answer.
pub(super) fn check_backward(case: &Case, engine: &Engine) -> i64 {
    let (dungeon, grid, rules) = (case.dungeon(), case.grid(), case.rules());
    let (needs, count) = (dungeon.needs(), grid.rows() + grid.cols() - 2);
    let entries = expected_needs(needs.concat()).unwrap();
    let moves = if entries[0] == UNREACHABLE { vec![b'?'; count] } else { dungeon.route(&needs) };
    assert_eq!(first_need(&grid, &rules, LAST_NEED, engine).and_then(to_output), Ok(entries[0]));
    let found = written(count, b'?', |moves| route::find(&grid, &rules, engine, moves));
    assert_eq!(found, Ok((entries[0], moves)));
    let table = written(grid.area(), -7i64, |out| table::needs(&grid, &rules, engine, out));
    assert!(table.unwrap().1 == entries);
    entries[0]
}

fn check_forward(case: &Case, engine: &Engine) {
    let (grid, rules) = (case.grid(), case.rules());
    let healths =
        case.dungeon().healths(START).into_iter().map(|health| health.unwrap_or(0) as i64);
    let table =
        written(grid.area(), -7i64, |out| table::healths(&grid, &rules, engine, START, out));
    assert!(healths.clone().eq(table.unwrap().1));
    assert_eq!(
        forward::best_exit(&grid, &rules, engine, START).ok(),
        healths.into_iter().next_back()
    );
}

#[test]
fn each_kernel_stops_soon_after_a_row_of_walls() {
    // A kernel that met one of these would give up, and the 128-bit one would be tried.
    const TOO_WIDE: i64 = i64::MIN;
    let level = |row| match row {
        90 => WALL,
        20..50 => TOO_WIDE,
        _ => -1,
    };
    for isa in [Isa::PORTABLE, Isa::detect()] {
        let backward = Case::packed(vec![walled(100, 200, |row, _| level(row))], CellType::I64);
        let forward = Case::packed(vec![walled(100, 200, |row, _| level(99 - row))], CellType::I64);
        let counts = probe::watch(|| {
            assert_eq!(check_backward(&backward, &engine(isa)), UNREACHABLE);
            check_forward(&forward, &engine(isa));
        });
        assert_eq!(Vec::from_iter(counts.attempts.into_values()), [5]);
        // The lanes ignore a cell that nothing reaches, so only their passes show that they stop.
        assert!(counts.passes <= 5 * 30, "{} passes", counts.passes);
    }
}

#[test]
fn the_lanes_stop_before_all_have_started_if_he_dies_in_the_first_few_cells() {
    // These take one row in each pass, two, and two after an odd row.
    for (rows, most_passes) in [(64, 5), (100, 3), (301, 4)] {
        let case = Case::packed(vec![walled(rows, 200, |_, _| -1)], CellType::I32);
        let best_exit =
            || forward::best_exit(&case.grid(), &case.rules(), &engine(Isa::detect()), 4);
        let passes = probe::watch(|| assert_eq!(best_exit(), Ok(0))).passes;
        assert!(passes <= most_passes, "{passes} passes over {rows} rows");
        assert_eq!(passes > 0, Isa::detect().is_vector());
    }
}

#[test]
fn tiles_that_nothing_reaches_are_not_read_on_any_thread() {
    // A kernel panics on a tile that begins with poison.
    let cell = |row, _| match row {
        ..64 => probe::POISON,
        100 => WALL,
        _ => -1,
    };
    let case = Case::packed(vec![walled(128, 128, cell)], CellType::I32);
    for workers in [1, 3] {
        let engine = crowded_engine(Isa::detect(), workers, (32, 32));
        assert_eq!(check_backward(&case, &engine), UNREACHABLE);
        assert_eq!(top_edge(&case, &engine, Some(&[Int64(1); 128])), [UNREACHABLE; 128]);
    }
}

#[test]
fn a_start_that_is_walled_in_costs_only_its_corner() {
    for (rows, cols) in [(200, 200), (3, 20_000), (20_000, 3)] {
        let sealed = walled(rows, cols, |row, col| if row + col == 9 { WALL } else { -1 });
        let (case, engine) = (Case::packed(vec![sealed], CellType::I8), engine(Isa::detect()));
        let counts = probe::watch(|| {
            let find = |moves: &mut _| route::find(&case.grid(), &case.rules(), &engine, moves);
            assert_eq!(written(rows + cols - 2, b'?', find).unwrap().0, UNREACHABLE);
            let need = first_need(&case.grid(), &case.rules(), LAST_NEED, &engine);
            assert_eq!(need.and_then(to_output), Ok(UNREACHABLE));
        });
        assert_eq!(counts.successes, [(("scalar64", "answer"), 2)].into());
    }
}

#[test]
fn one_narrow_corridor_is_followed_to_its_end() {
    for_seeds(
        60,
        &["scalar64", "scalar128", "segments"],
        &["answer", "route", "best exit"],
        |rng| {
            let (rows, cols) = (rng.usize(1..130), rng.usize(1..260));
            let (mut dungeon, mut row) = (walled(rows, cols, |_, _| WALL), 0);
            // Long runs along the border leave most tiles and most lanes with nothing.
            let mut downs = Vec::from_iter((0..rows + cols - 2).map(|step| step + 1 < rows));
            match rng.u8(..3) {
                0 => rng.shuffle(&mut downs),
                1 => downs.rotate_right(rng.usize(..cols)),
                _ => downs.reverse(),
            }
            for (step, is_down) in downs.into_iter().chain([false]).enumerate() {
                dungeon.cells[row][step - row] = rng.i64(-3..3);
                row += usize::from(is_down);
            }
            dungeon.cells[rows - 1][cols - 1] = pick(rng, &[0, 0, 1 << 61]);
            let case = Case::scattered(rng, vec![dungeon], CellType::I64);
            for engine in engines(rng) {
                check_backward(&case, &engine);
                check_forward(&case, &engine);
            }
        },
    );
}

#[test]
fn a_corridor_along_the_lower_row_of_a_pass_is_no_dead_end() {
    let (rows, cols) = (96, 64);
    for turning in 0..rows {
        let is_open =
            |row: usize, col| row == turning || col == if row < turning { 0 } else { cols - 1 };
        let level = walled(rows, cols, |row, col| if is_open(row, col) { -1 } else { WALL });
        let (case, engine) = (Case::packed(vec![level], CellType::I32), engine(Isa::detect()));
        let counts = probe::watch(|| {
            assert_eq!(check_backward(&case, &engine), 160);
            check_forward(&case, &engine);
        });
        let paired = counts.successes.get(&("two rows", "answer"));
        assert_eq!(paired, Isa::detect().is_vector().then_some(&2));
    }
}

#[test]
fn a_way_in_from_the_right_edge_counts_however_far_above_the_dead_rows_it_is() {
    for (isa, way_in) in [Isa::PORTABLE, Isa::detect()]
        .into_iter()
        .flat_map(|isa| [0, 1, 7, 8, 60].map(|row| (isa, row)))
    {
        let case = Case::packed(
            vec![walled(200, 64, |row, _| if row > 190 { WALL } else { -1 })],
            CellType::I32,
        );
        let mut right = [Int64(UNREACHABLE); 200];
        (right[way_in], right[199]) = (Int64(5), Int64(5));
        let top = written(64, -7i64, |top| {
            let row = Sides::Apart { input: None, output: Some(top) };
            tile::solve(&case.grid(), &case.rules(), &engine(isa), row, Sides::InPlace(&mut right))
        });
        assert_eq!(top.unwrap().1[0], 5 + 64 + way_in as i64);
    }
}

#[test]
fn a_way_in_from_below_counts_in_any_lane_while_the_others_are_dead() {
    let cols = 67;
    // In the lowest tiles, the right lanes end before the left ones start.
    for (rows, way_in) in
        [1, 3, 20, 96, 257].into_iter().flat_map(|rows| (0..cols).map(move |col| (rows, col)))
    {
        let shaft = walled(rows, cols, |_, col| if col == way_in { -1 } else { WALL });
        let case = Case::packed(vec![shaft], CellType::I32);
        let (mut below, mut expected) = (vec![Int64(UNREACHABLE); cols], vec![UNREACHABLE; cols]);
        (below[way_in], expected[way_in]) = (Int64(5), 5 + rows as i64);
        let top = top_edge(&case, &engine(Isa::detect()), Some(&below));
        assert_eq!(top, expected, "{rows} rows");
    }
}

#[test]
fn dead_rows_in_one_workers_columns_do_not_stop_the_others() {
    for (workers, gap) in
        [2, 3, 4].into_iter().flat_map(|workers| [0, 70, 159].map(|gap| (workers, gap)))
    {
        let cell = |row, col| if (40..90).contains(&row) && col != gap { WALL } else { -1 };
        let case = Case::packed(vec![walled(128, 160, cell)], CellType::I16);
        let engine = crowded_engine(Isa::detect(), workers, (16, 40));
        assert_eq!(check_backward(&case, &engine), 128 + 160);
        check_forward(&case, &engine);
    }
}
