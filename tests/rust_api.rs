//! The Rust interface, as another crate sees it. Its documentation has a test of each method.

use dungeon::{Cell, Dungeon, Error};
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
