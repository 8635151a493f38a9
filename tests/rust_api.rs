//! The Rust interface, as another crate sees it. Its documentation has a test of each method.

use dungeon::{Batch, Cell, Dungeon, Error};
use fastrand::Rng;

fn agrees_with_the_plain_loop<C: Cell + Copy + Into<i64> + TryFrom<i64>>() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols, sign) =
            (rng.usize(1..90), rng.usize(1..90), if rng.bool() { 1 } else { -1 });
        let values =
            std::iter::repeat_with(|| rng.i64(-99..50)).filter_map(|value| C::try_from(value).ok());
        let cells: Vec<C> = values.take(rows * cols).collect();
        let mut needs = vec![1; rows * cols];
        for i in (0..rows * cols).rev() {
            let right = needs.get(i + 1).filter(|_| (i + 1) % cols > 0);
            let next = needs.get(i + cols).into_iter().chain(right).min().unwrap_or(&1);
            needs[i] = (next - sign * cells[i].into()).max(1);
        }

        let level = Dungeon::new(&cells, rows, cols).unwrap();
        let level = if sign < 0 { level.costs() } else { level };
        let route = level.route().unwrap().unwrap();
        assert_eq!((level.min_health(), route.min_health), (Ok(Some(needs[0])), needs[0]));
        assert!(level.replay(needs[0], &route.moves).unwrap().survived);
        assert_eq!(level.via_table().unwrap().pop(), Some(needs[0]));
        assert_eq!(level.health_table(needs[0]).unwrap().pop(), level.best_exit(needs[0]).unwrap());
        assert_eq!(level.need_table(), Ok(needs));
    }
}

#[test]
fn every_cell_type_agrees_with_the_plain_loop() {
    agrees_with_the_plain_loop::<i8>();
    agrees_with_the_plain_loop::<i16>();
    agrees_with_the_plain_loop::<i32>();
    agrees_with_the_plain_loop::<i64>();
    agrees_with_the_plain_loop::<u8>();
    agrees_with_the_plain_loop::<u16>();
}

#[test]
fn each_error_names_its_cause() {
    assert_eq!(Dungeon::<i32>::new(&[], 0, 3).unwrap_err(), Error::EmptyGrid);
    assert_eq!(Dungeon::new(&[1, 2, 3], 1, 2).unwrap_err(), Error::Shape);
    assert_eq!(Dungeon::new(&[1, 2], usize::MAX / 2 + 2, 2).unwrap_err(), Error::Shape);
    let level = Dungeon::new(&[1, 2], 1, 2).unwrap();
    assert_eq!(level.max_health(0).route(), Err(Error::MaxHealth));
    assert_eq!(level.max_health(5).health_table(6), Err(Error::StartHealth));
    for moves in ["", "D", "RR", "Rx"] {
        assert_eq!(level.replay(1, moves), Err(Error::Moves));
    }
    assert_eq!(level.best_exit(i64::MAX), Err(Error::Overflow));
    let boxed: Box<dyn std::error::Error + Send + Sync> = Error::Shape.into();
    assert!(boxed.to_string().contains("rows * cols"));
}

#[test]
fn a_level_can_go_to_another_thread() {
    let level = Dungeon::new(&[-4, 9], 1, 2).unwrap().wall(9);
    assert_eq!(std::thread::spawn(move || level.route()).join().unwrap(), Ok(None));
}

#[test]
fn a_view_is_refused_just_where_a_cell_is_outside_the_slice_and_else_solves_those_cells() {
    let (mut rng, mut views) = (Rng::with_seed(1), 0);
    let cells: Vec<i16> = (0..200).map(|_| rng.i16(-30..20)).collect();
    for _ in 0..3000 {
        let (first, shape) = (rng.usize(..210), [(); 3].map(|()| rng.usize(1..7)));
        let steps = [(); 3].map(|()| rng.isize(-25..25));
        let cell = |at: [usize; 3]| {
            let offset = (0..3).map(|axis| at[axis] as isize * steps[axis]).sum();
            cells.get(first.checked_add_signed(offset)?).copied()
        };
        let copy = |grid| -> Option<Vec<Vec<i16>>> {
            (0..shape[1]).map(|r| (0..shape[2]).map(|c| cell([grid, r, c])).collect()).collect()
        };
        let needs_of = |rows: Vec<Vec<i16>>| Dungeon::from_rows(&rows)?.wall(3).need_table();

        let view = Dungeon::strided(&cells, first, [shape[1], shape[2]], [steps[1], steps[2]]);
        let wanted = copy(0).ok_or(Error::Bounds).and_then(needs_of);
        assert_eq!(view.and_then(|view| view.wall(3).need_table()), wanted);
        let answer = |grid| Ok(needs_of(copy(grid).ok_or(Error::Bounds)?)?[0]);
        let wanted: Result<Vec<_>, _> = (0..shape[0]).map(answer).collect();
        views += usize::from(wanted.is_ok());
        let batch = Batch::strided(&cells, first, shape, steps);
        assert_eq!(batch.and_then(|batch| batch.wall(3).min_health()), wanted);
    }
    assert!((500..2500).contains(&views), "{views}");
}

#[test]
fn extreme_views_are_refused_or_exact() {
    let answer = |shape, steps| Dungeon::strided(&[-1, -2], 1, shape, steps)?.min_health();
    assert_eq!(answer([1, 2], [isize::MIN, -1]), Ok(Some(4)));
    assert_eq!(answer([3, 1], [isize::MIN, 0]), Err(Error::Bounds));
    assert_eq!(answer([5, 1], [1 << (isize::BITS - 2), 0]), Err(Error::Bounds));
    assert_eq!(answer([usize::MAX, 2], [0, 0]), Err(Error::Bounds));
    assert_eq!(answer([0, 2], [0, 0]), Err(Error::EmptyGrid));
    assert_eq!(Dungeon::<i32>::from_rows(&[[]; 2]).unwrap_err(), Error::EmptyGrid);
}

#[test]
fn a_batch_takes_every_rule_and_may_be_empty() {
    let batch = Batch::new(&[1u8, 2, 7, 8], 2, 1, 2).unwrap().costs().threads(2);
    assert_eq!(batch.max_health(9).min_health(), Ok(vec![4, dungeon::UNREACHABLE]));
    assert_eq!(batch.max_health(0).min_health(), Err(Error::MaxHealth));
    assert_eq!(Batch::<i8>::new(&[], 0, 2, 2).unwrap().min_health(), Ok(vec![]));
    assert_eq!(Batch::<i8>::new(&[], 0, 0, 2).unwrap_err(), Error::EmptyGrid);
    assert_eq!(Batch::new(&[1, 2, 3], 2, 1, 2).unwrap_err(), Error::Shape);
}

#[test]
fn debug_shows_the_shape_and_the_rules() {
    assert_eq!(
        format!("{:?}", Dungeon::new(&[1, 2], 1, 2).unwrap().wall(2)),
        "Dungeon { rows: 1, cols: 2, wall: Some(2), max_health: None, costs: false, threads: 1, .. }"
    );
}
