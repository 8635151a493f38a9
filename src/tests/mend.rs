//! Mending, against opening every set of walls on small grids, and against the definition on
//! larger ones.

use super::cases::{Case, engine, pick, written};
use super::oracle::Dungeon;
use super::properties::for_seeds;
use crate::cell::CellType;
use crate::error::{Error, Result};
use crate::kernel::probe;
use crate::query::mend;
use crate::schedule::Engine;
use crate::simd::Isa;
use fastrand::Rng;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// The count of walls, the least health and the moves.
type Found = Option<(usize, i128, Vec<u8>)>;

fn mended(case: &Case, start: Option<i64>) -> Result<Found> {
    let (rows, cols) = case.dungeon().shape();
    let [plain, found] = [engine(Isa::PORTABLE), Engine::new(1)].map(|engine| {
        let find = |moves: &mut _| mend::find(&case.grid(), &case.rules(), &engine, start, moves);
        written(rows + cols - 2, b'?', find)
    });
    assert_eq!(plain, found);
    let (found, moves) = found?;
    assert!(found.is_some() || moves.iter().all(|&step| step == b'?'));
    Ok(found.map(|found| (found.wall_count, found.min_health.into(), moves)))
}

fn is_wall(dungeon: &Dungeon, (row, col): (usize, usize)) -> bool {
    dungeon.gain(row, col).is_none()
}

/// The level with these walls made cells of 0. The others get a value that no cell has, as the wall
/// may itself be 0.
fn opened(dungeon: &Dungeon, walls: &[(usize, usize)]) -> Dungeon {
    let unused = (1..).find(|value| !dungeon.cells.concat().contains(value));
    let mut level = Dungeon { wall: unused, ..dungeon.clone() };
    for cell in level.cells.iter_mut().flatten().filter(|cell| Some(**cell) == dungeon.wall) {
        *cell = unused.unwrap();
    }
    walls.iter().for_each(|&(row, col)| level.cells[row][col] = 0);
    level
}

fn walls_on(dungeon: &Dungeon, moves: &[u8]) -> Vec<(usize, usize)> {
    let downs = |steps: usize| moves[..steps].iter().filter(|&&step| step == b'D').count();
    let cells = (0..=moves.len()).map(|steps| (downs(steps), steps - downs(steps)));
    cells.filter(|&cell| is_wall(dungeon, cell)).collect()
}

/// A case of any type, layout and rule, with many more walls, and a start health near its needs.
fn walled_case(rng: &mut Rng, (rows, cols): (usize, usize)) -> (Case, Option<i64>) {
    let Case { dungeons, cell_type, .. } = Case::random(rng, 1, (rows, cols));
    let mut dungeon = dungeons[0].clone();
    let (wall, percent) = (*dungeon.wall.get_or_insert(7), pick(rng, &[10, 30, 60]));
    dungeon
        .cells
        .iter_mut()
        .flatten()
        .filter(|_| rng.u8(..100) < percent)
        .for_each(|cell| *cell = wall);
    let all_open = Dungeon { wall: None, cap: None, ..opened(&dungeon, &all_walls(&dungeon)) };
    let least = all_open.needs()[0][0].unwrap();
    let start = least + pick(rng, &[-1, 0, 1, least / 8, least / 2]);
    let start = start.clamp(1, dungeon.cap.unwrap_or(i64::MAX).into()) as i64;
    (Case::scattered(rng, vec![dungeon], cell_type), (rng.u8(..4) > 0).then_some(start))
}

fn all_walls(dungeon: &Dungeon) -> Vec<(usize, usize)> {
    let (rows, cols) = dungeon.shape();
    (0..rows * cols).map(|i| (i / cols, i % cols)).filter(|&cell| is_wall(dungeon, cell)).collect()
}

#[test]
fn no_smaller_set_of_walls_will_do_and_none_as_small_leaves_an_easier_level() {
    let counts = RefCell::new(BTreeSet::new());
    for_seeds(4000, &["layers"], &["mend"], |rng| {
        let shape = (rng.usize(1..=3), rng.usize(1..=4));
        let shape = pick(rng, &[shape, (shape.1, shape.0)]);
        let (case, start) = walled_case(rng, shape);
        let (dungeon, walls) = (case.dungeon(), all_walls(case.dungeon()));
        let outcomes = (0..1u32 << walls.len()).filter_map(|set| {
            let chosen = (0..walls.len()).filter(|i| set >> i & 1 == 1).map(|i| walls[i]);
            let need = opened(dungeon, &Vec::from_iter(chosen)).needs()[0][0]?;
            start
                .is_none_or(|start| need <= start.into())
                .then_some((set.count_ones() as usize, need))
        });
        let best = outcomes.min();
        counts.borrow_mut().insert(best.map(|(count, _)| count));
        if best.is_some_and(|(_, need)| need >= i64::MAX.into()) {
            return assert_eq!(mended(&case, start), Err(Error::Overflow));
        }
        let found = mended(&case, start).unwrap();
        assert_eq!(found.as_ref().map(|&(count, need, _)| (count, need)), best);
        if let Some((count, need, moves)) = found {
            let walls = walls_on(dungeon, &moves);
            let level = opened(dungeon, &walls);
            assert_eq!(
                (walls.len(), level.needs()[0][0], level.need_of(&moves)),
                (count, Some(need), Some(need))
            );
        }
    });
    assert!([None, Some(0), Some(4)].iter().all(|count| counts.borrow().contains(count)));
}

/// The contract's own definition: a whole table of needs for each number of walls.
fn by_definition(dungeon: &Dungeon, start: Option<i64>) -> Found {
    const NONE: i128 = i128::MAX;
    let (rows, cols) = dungeon.shape();
    let mut tables = vec![vec![vec![NONE; cols + 1]; rows + 1]];
    let most = start.or(dungeon.cap).map_or(NONE - 1, i128::from);
    // `tables[k + 1]` is for `k` walls.
    while tables[tables.len() - 1][0][0] > most {
        (tables.len() <= rows + cols).then_some(())?;
        let (mut needs, fewer) = (tables[0].clone(), &tables[tables.len() - 1]);
        needs[rows][cols - 1] = 1;
        for (r, c) in (0..rows * cols).rev().map(|i| (i / cols, i % cols)) {
            let after = if is_wall(dungeon, (r, c)) { fewer } else { &needs };
            let next = after[r + 1][c].min(after[r][c + 1]);
            let need = (next != NONE).then(|| (next - dungeon.gain(r, c).unwrap_or(0)).max(1));
            needs[r][c] = need
                .filter(|&need| dungeon.cap.is_none_or(|cap| need <= cap.into()))
                .unwrap_or(NONE);
        }
        tables.push(needs);
    }
    let (mut r, mut c, mut table, mut moves) = (0, 0, tables.len() - 1, Vec::new());
    while r + c < rows + cols - 2 {
        table -= usize::from(is_wall(dungeon, (r, c)));
        let is_down = tables[table][r + 1][c] < tables[table][r][c + 1];
        moves.push(if is_down { b'D' } else { b'R' });
        *(if is_down { &mut r } else { &mut c }) += 1;
    }
    Some((tables.len() - 2, tables[tables.len() - 1][0][0], moves))
}

#[test]
fn the_count_the_health_and_every_move_are_those_of_the_definition() {
    for_seeds(1200, &["layers"], &["mend"], |rng| {
        let shape = (rng.usize(1..=24), pick(rng, &[1, 2, 7, 16, 24, 70]));
        let shape = pick(rng, &[shape, (shape.1, shape.0)]);
        let (case, start) = walled_case(rng, shape);
        let wanted = match by_definition(case.dungeon(), start) {
            Some((_, need, _)) if need >= i64::MAX.into() => Err(Error::Overflow),
            found => Ok(found),
        };
        assert_eq!(mended(&case, start), wanted);
    });
}

/// Along the top and right edges there are no walls, and each wall that he takes saves 1 health.
#[test]
fn health_alone_can_call_for_more_layers_than_a_word_has_bits() {
    let row = |r| (0..260).map(|c| if r > 0 && c < 259 && r % 3 == 0 { 9 } else { -1 }).collect();
    let dungeon = Dungeon { wall: Some(9), ..Dungeon::plain((0..258).map(row).collect()) };
    for seed in 0..4 {
        let case = Case::scattered(&mut Rng::with_seed(seed), vec![dungeon.clone()], CellType::I8);
        assert_eq!(mended(&case, Some(448)), Ok(by_definition(case.dungeon(), Some(448))));
    }
    let found = mended(&Case::packed(vec![dungeon], CellType::I8), Some(448)).unwrap();
    assert_eq!(found.map(|(count, need, _)| (count, need)), Some((70, 448)));
}

/// Apart from one column of walls, every cell is as large as the bound allows, or just larger.
#[test]
fn vectors_take_cells_up_to_their_bound_and_leave_larger_ones() {
    // Rows and columns make 31, so with no cap each cell must be below 2^25.
    let bounds = [(None, 1 << 25), (Some((1 << 30) - 1), 1 << 29), (Some(1 << 30), 1 << 25)];
    for ((cap, bound), costs) in bounds.into_iter().flat_map(|b| [(b, false), (b, true)]) {
        for (gain, fits) in [(-bound - 1, false), (-bound, true), (bound - 1, true), (bound, false)]
        {
            // Under a cap, pits alternate with potions, so that the level can be mended.
            let gain_at = |r: i64, c: i64| match cap {
                Some(_) if (r + c) % 2 == 1 => -gain.clamp(1 - bound, bound),
                _ => gain,
            };
            let cell = |r, c| if c == 9 { 7 } else { gain_at(r, c) * if costs { -1 } else { 1 } };
            let cells = (0..12).map(|r| (0..19).map(|c| cell(r, c)).collect()).collect();
            let dungeon = Dungeon { cells, wall: Some(7), cap, costs };
            let wanted = by_definition(&dungeon, None);
            let case = Case::packed(vec![dungeon], CellType::I32);
            let counts = probe::watch(|| assert_eq!(mended(&case, None), Ok(wanted.clone())));
            assert_eq!(
                counts.successes.contains_key(&("layers", "mend")),
                fits && wanted.is_some() && Isa::detect().is_vector(),
                "gains of {gain} under {cap:?}"
            );
        }
    }
}
