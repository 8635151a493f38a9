//! The level editor's overlay, against brute force over all routes.

mod support;

use fastrand::Rng;
use std::collections::BTreeSet;
use std::process::Command;
use support::{compile, run};

type Place = (usize, usize);
const VALUES: [Option<i64>; 7] = [Some(-1), Some(-4), Some(-9), Some(6), None, None, None];

struct Walks<'a> {
    ids: &'a [Vec<usize>],
    exit: Place,
    /// Each cell where he has been alive, after so many cells.
    reached: BTreeSet<(usize, Place)>,
    surviving: Vec<Vec<Place>>,
}

impl Walks<'_> {
    fn enter(&mut self, (row, col): Place, health: i64, mut route: Vec<Place>) {
        let after = VALUES[self.ids[row][col]].map(|value| health + value);
        let Some(health) = after.filter(|&health| health > 0) else { return };
        route.push((row, col));
        self.reached.insert((route.len(), (row, col)));
        let towards = |from: usize, to: usize| if to < from { from - 1 } else { from + 1 };
        if row != self.exit.0 {
            self.enter((towards(row, self.exit.0), col), health, route.clone());
        }
        if col != self.exit.1 {
            self.enter((row, towards(col, self.exit.1)), health, route.clone());
        }
        if (row, col) == self.exit {
            self.surviving.push(route);
        }
    }

    fn mark(&self, place: Place, start: Place) -> char {
        let through = self.surviving.iter().filter(|route| route.contains(&place)).count();
        let step = self.reached.iter().find(|reached| reached.1 == place).map(|reached| reached.0);
        match step {
            None if VALUES[self.ids[place.0][place.1]].is_none() => '#',
            None => '.',
            Some(step) if self.surviving.is_empty() && step == self.reached.last().unwrap().0 => {
                'X'
            }
            Some(_) if through == 0 => '-',
            Some(_) if through == self.surviving.len() && place != start && place != self.exit => {
                '!'
            }
            Some(_) => 'o',
        }
    }
}

#[test]
fn the_overlay_agrees_with_brute_force() {
    let program = compile("explain", &["examples/c/explain.c"]);
    let mut seen = BTreeSet::new();
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (rows, cols, health) = (rng.usize(1..=7), rng.usize(1..=7), rng.i64(1..30));
        let mut id = || if rng.u8(..7) == 0 { rng.usize(4..7) } else { rng.usize(..4) };
        let ids: Vec<Vec<_>> = (0..rows).map(|_| (0..cols).map(|_| id()).collect()).collect();
        let [start, exit] = [(); 2].map(|()| (rng.usize(..rows), rng.usize(..cols)));
        let mut walks = Walks { ids: &ids, exit, reached: BTreeSet::new(), surviving: Vec::new() };
        walks.enter(start, health, Vec::new());
        let line = |row| (0..cols).map(|col| walks.mark((row, col), start)).collect::<String>();
        let overlay: Vec<_> = (0..rows).map(line).collect();

        let numbers = [health as usize, start.0, start.1, exit.0, exit.1].map(|n| n.to_string());
        let map = ids.iter().map(|row| row.iter().map(usize::to_string).collect::<String>());
        let outcome = run(Command::new(&program).args(numbers).args(map), b"");
        assert_eq!(outcome.stdout.lines().skip(1).collect::<Vec<_>>(), overlay, "seed {seed}");
        assert_eq!(outcome.code, Some(walks.surviving.is_empty().into()), "seed {seed}");
        seen.extend(overlay.concat().chars());
    }
    assert_eq!(String::from_iter(seen), "!#-.Xo");

    let sample = run(&mut Command::new(&program), b"").succeeded();
    assert!(include_str!("../docs/recipes.md").contains(&sample));
    run(Command::new(&program).arg("0"), b"").refused("health");
    run(Command::new(&program).args(["5", "0", "0", "9", "9"]), b"").refused("usage");
}
