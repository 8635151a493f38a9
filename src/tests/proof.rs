//! The proof from a corner and a corridor is exact, or steps aside.

use super::cases::{Case, engine, for_ever, pick, written};
use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::error::Error;
use crate::kernel::probe;
use crate::query::answer::first_need;
use crate::query::{batch, proof};
use crate::rules::{LAST_NEED, Need, UNREACHABLE_NEED, to_output};
use crate::schedule::{Engine, Limits};
use crate::simd::Isa;
use fastrand::Rng;

fn eager_engine() -> Engine {
    let limits = for_ever(Limits { proof_area: 0, proof_side: 0, ..Limits::DEFAULT });
    Engine { limits, ..engine(Isa::detect()) }
}

/// What the proof gives, after holding it and the whole query against the oracle.
fn proved(case: &Case) -> Option<Need> {
    let least = case.dungeon().needs()[0][0].unwrap_or(UNREACHABLE_NEED);
    assert_eq!(first_need(&case.grid(), &case.rules(), LAST_NEED, &eager_engine()), Ok(least));
    proof::least_health(&case.grid(), &case.rules())
        .unwrap()
        .inspect(|&need| assert_eq!(need, least))
}

fn random_cells(rng: &mut Rng, (rows, cols): (usize, usize), low: i64, high: i64) -> Dungeon {
    Dungeon::plain((0..rows).map(|_| (0..cols).map(|_| rng.i64(low..=high)).collect()).collect())
}

/// A grid of 1s, whose first cell takes 5.
fn meadow(change: impl FnOnce(&mut Dungeon)) -> Case {
    let mut dungeon = Dungeon::plain(vec![vec![1; 100]; 100]);
    dungeon.cells[0][0] = -5;
    change(&mut dungeon);
    Case::packed(vec![dungeon], CellType::I64)
}

#[test]
fn it_proves_most_healing_grids_of_every_type_layout_and_rule_and_gives_up_on_others() {
    use CellType::*;
    for cell_type in [I8, I16, I32, I64, U8, U16] {
        let (mut proofs, mut refusals) = (0, 0);
        for seed in 0..150 {
            let rng = &mut Rng::with_seed(seed);
            let shape = (rng.usize(1..150), rng.usize(1..150));
            let is_unsigned = matches!(cell_type, U8 | U16);
            let (low, high) =
                if is_unsigned { (0, 3) } else { (-100, pick(rng, &[30, 70, 100, 100])) };
            let mut dungeon = random_cells(rng, shape, low, high);
            dungeon.wall = rng.bool().then_some(3);
            dungeon.cap = rng.bool().then(|| rng.i64(50..1000));
            dungeon.costs = rng.u8(..3) == 0;
            match proved(&Case::scattered(rng, vec![dungeon], cell_type)) {
                Some(_) => proofs += 1,
                None => refusals += 1,
            }
        }
        assert!(proofs >= 40 && refusals >= 20, "{cell_type:?}: {proofs} and {refusals}");
    }
}

#[test]
fn it_gives_up_on_what_blocks_the_corridor() {
    assert_eq!(proved(&meadow(|_| ())), Some(6));
    for gap in [0, 1] {
        assert_eq!(proved(&meadow(|dungeon| dungeon.cells[50][gap..].fill(-1000))), None);
        let walled = meadow(|dungeon| {
            dungeon.wall = Some(7);
            dungeon.cells[50][gap..].fill(7);
        });
        assert_eq!(proved(&walled), None);
    }
}

#[test]
fn it_gives_up_where_a_better_route_lies_outside_the_corridor() {
    // Only a route down the left border avoids the trench.
    let case = meadow(|dungeon| {
        dungeon.cells[30][1..].fill(-100);
    });
    assert_eq!((proved(&case), case.dungeon().needs()[0][0]), (None, Some(6)));
}

#[test]
fn it_obeys_the_cap() {
    let with_trench = |cap| {
        meadow(|dungeon| {
            dungeon.cap = Some(cap);
            dungeon.cells[70].fill(-9);
        })
    };
    assert_eq!([10, 9].map(|cap| proved(&with_trench(cap))), [Some(6), None]);
    assert_eq!(proved(&meadow(|dungeon| dungeon.cap = Some(5))), Some(UNREACHABLE_NEED));
}

#[test]
fn it_proves_an_overflow() {
    let need = proved(&meadow(|dungeon| dungeon.cells[0][0] = i64::MIN));
    assert_eq!(need.map(to_output), Some(Err(Error::Overflow)));
}

#[test]
fn as_shipped_it_spares_large_healing_grids_and_costs_draining_ones_two_strips() {
    let (engine, rng) = (engine(Isa::detect()), &mut Rng::with_seed(1));
    let mut attempts = |shape, high, count| {
        let dungeons: Vec<_> = (0..count).map(|_| random_cells(rng, shape, -1000, high)).collect();
        let least = Vec::from_iter(dungeons.iter().map(|each| each.needs()[0][0].unwrap() as i64));
        let case = Case::packed(dungeons, CellType::I16);
        let solve = |healths: &mut _| batch::solve(&case.stack(), &case.rules(), &engine, healths);
        probe::watch(|| assert_eq!(written(count, 0i64, solve).unwrap().1, least)).attempts
    };
    for (shape, count) in [((400, 400), 1), ((600, 200), 4)] {
        let healing = attempts(shape, 1000, count);
        assert!(healing.len() == 1 && healing["scalar64"] > 30 * count, "{healing:?}");
    }
    assert_eq!(attempts((400, 400), 100, 1).values().sum::<usize>(), 3);
    assert_eq!(attempts((200, 200), 1000, 1).values().sum::<usize>(), 1);
}
