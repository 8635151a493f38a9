//! What is found about the route that `--route` gives.

use super::Request;
use crate::echo::quoted;
use crate::grid::Grid;
use dungeon::{Dungeon, Error};

pub struct GivenRoute<'a> {
    pub moves: &'a str,
    /// `None` where no start health would do.
    pub need: Option<i64>,
    pub is_best: bool,
    pub failure: Option<Failure>,
}

/// Where and why he does not survive the route.
#[derive(Clone, Copy)]
pub struct Failure {
    pub cell: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Wall,
    Cap(i64),
    StartHealth(i64),
}

impl<'a> GivenRoute<'a> {
    /// `least` is the least health of any route.
    pub fn new(
        moves: &'a str,
        level: &Dungeon<i64>,
        grid: &Grid,
        least: Option<i64>,
        request: &Request,
    ) -> Result<Self, Error> {
        let need = level.route_need(moves)?;
        let survives =
            need.is_some_and(|need| request.start_health.is_none_or(|start| start >= need));
        let failure =
            if survives { None } else { Some(failure(moves, need, level, grid, request)?) };
        Ok(Self { moves, need, is_best: need.is_some() && need == least, failure })
    }
}

fn failure(
    moves: &str,
    need: Option<i64>,
    level: &Dungeon<i64>,
    grid: &Grid,
    request: &Request,
) -> Result<Failure, Error> {
    let first_wall = grid.cells_on(moves).find(|&cell| grid.is_wall(cell));
    // With no start health given, he starts with as much as he can have.
    let Some(start) = request.start_health.or(request.max_health) else {
        return Ok(Failure { cell: first_wall.ok_or(Error::Internal)?, cause: Cause::Wall });
    };
    let survived = level.replay(start, moves)?.healths.len();
    let cell = grid.cells_on(moves).nth(survived).ok_or(Error::Internal)?;
    let cause = match request.max_health {
        _ if grid.is_wall(cell) => Cause::Wall,
        Some(cap) if start == cap || (need.is_none() && first_wall.is_none()) => Cause::Cap(cap),
        _ => Cause::StartHealth(start),
    };
    Ok(Failure { cell, cause })
}

/// Says what is wrong with `moves`, which the library has refused.
pub fn fault_of(moves: &str, grid: &Grid) -> String {
    let Grid { rows, cols, .. } = *grid;
    let cause = match moves.chars().enumerate().find(|(_, step)| !"RD".contains(*step)) {
        Some((index, step)) => {
            format!("move {} is {}, and not R or D", index + 1, quoted(&step.to_string()))
        }
        None => {
            let (rights, downs) = (moves.matches('R').count(), moves.matches('D').count());
            let wanted = format!("{} R and {} D", cols - 1, rows - 1);
            format!("it has {rights} R and {downs} D, and {rows} x {cols} cells take {wanted}")
        }
    };
    format!("--route is not a route through this grid: {cause}")
}
