//! Wrong methods that people often try. They serve only to find grids on which they fail.

use super::kinds::Kind;
use super::level::Level;

pub struct Mistake {
    pub kind: Kind,
    /// What the method answers. It goes down on a tie if `prefers_down` is set.
    pub answer: fn(&Level, prefers_down: bool) -> i64,
}

/// The crudest come first.
pub static MISTAKES: [Mistake; 7] = [
    Mistake {
        kind: Kind::new(
            "better-neighbour",
            "always stepping to the neighbour with the larger value",
        ),
        answer: better_neighbour,
    },
    Mistake {
        kind: Kind::new("largest-total", "taking the route with the largest total"),
        answer: |level, prefers_down| forward(level, prefers_down, |way| (way.total, -way.need)),
    },
    Mistake {
        kind: Kind::new(
            "forward-least-need",
            "a forward pass that keeps, for each cell, only the route that has needed least so far",
        ),
        answer: |level, prefers_down| forward(level, prefers_down, |way| (-way.need, way.total)),
    },
    Mistake {
        kind: Kind::new(
            "forward-most-health",
            "a forward pass that keeps, for each cell, only the route with the most health left",
        ),
        answer: |level, prefers_down| {
            forward(level, prefers_down, |way| (way.need + way.total, -way.need))
        },
    },
    Mistake {
        kind: Kind::new(
            "forward-mixed",
            "a forward pass that takes the total from one route and the lowest health from another",
        ),
        answer: |level, _| {
            let best = |one: Way, other: Way| Way {
                need: one.need.min(other.need),
                total: one.total.max(other.total),
            };
            forward_with(level, best)
        },
    },
    Mistake {
        kind: Kind::new(
            "forward-score",
            "a forward pass that keeps one route for each cell, by a score of its need and its total",
        ),
        answer: |level, prefers_down| forward(level, prefers_down, |way| (way.total - way.need, 0)),
    },
    Mistake {
        kind: Kind::new("other-moves", "allowing moves other than right and down"),
        answer: |level, _| with_moves_to_the_left(level),
    },
];

/// The start of a route.
#[derive(Clone, Copy)]
struct Way {
    need: i64,
    total: i64,
}

impl Way {
    const START: Self = Self { need: 1, total: 0 };

    fn enter(self, cell: i64) -> Self {
        Self { need: self.need.max(1 - self.total - cell), total: self.total + cell }
    }
}

fn better_neighbour(level: &Level, prefers_down: bool) -> i64 {
    let (mut row, mut col, mut way) = (0, 0, Way::START.enter(level.at(0, 0)));
    for _ in 2..level.rows + level.cols {
        let below = (row + 1 < level.rows).then(|| (level.at(row + 1, col), prefers_down));
        let right = (col + 1 < level.cols).then(|| (level.at(row, col + 1), !prefers_down));
        *(if below > right { &mut row } else { &mut col }) += 1;
        way = way.enter(level.at(row, col));
    }
    way.need
}

/// Keeps the way into each cell that has the higher `score`.
fn forward(level: &Level, prefers_down: bool, score: fn(Way) -> (i64, i64)) -> i64 {
    forward_with(level, |down, right| {
        if (score(down), prefers_down) > (score(right), !prefers_down) { down } else { right }
    })
}

/// `merge` makes one way of the two that enter a cell, from above and from the left.
fn forward_with(level: &Level, merge: impl Fn(Way, Way) -> Way) -> i64 {
    let mut ways: Vec<Way> = Vec::new();
    for (index, &cell) in level.cells.iter().enumerate() {
        let down = index.checked_sub(level.cols).map(|above| ways[above].enter(cell));
        let right = (index % level.cols > 0).then(|| ways[index - 1].enter(cell));
        ways.push(down.into_iter().chain(right).reduce(&merge).unwrap_or(Way::START.enter(cell)));
    }
    ways[ways.len() - 1].need
}

/// The best of the routes that may also move left, and enter no cell twice.
fn with_moves_to_the_left(level: &Level) -> i64 {
    fn from(level: &Level, row: usize, col: usize, way: Way) -> i64 {
        let along = |end: usize| {
            let steps = 0..=col.abs_diff(end);
            let cols = steps.map(|step| if end < col { col - step } else { col + step });
            cols.fold(way, |way, col| way.enter(level.at(row, col)))
        };
        if row + 1 == level.rows {
            return along(level.cols - 1).need;
        }
        (0..level.cols).map(|end| from(level, row + 1, end, along(end))).fold(i64::MAX, i64::min)
    }
    from(level, 0, 0, Way::START)
}
