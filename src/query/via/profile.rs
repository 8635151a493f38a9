//! A *profile* is the best health that he can have at a cell, for every start health at once.
//!
//! A partial route with a given start health `s` leaves him with `min(s + total, top)`, where `top`
//! comes from the cap. So a profile is a list of such pieces, each the best for a range of starts.
//! Only the starts with which he can also go on to the exit are kept, which keeps the list short.

use std::hint::select_unpredictable as select;
use std::ops::{Add, Sub};

/// An integer that is wide enough for the grid's sums.
pub(super) trait Sum:
    Copy + Default + Ord + From<i64> + Into<i128> + Add<Output = Self> + Sub<Output = Self>
{
    /// More than any sum, start health or cap.
    const BEYOND: Self;
}

impl Sum for i64 {
    const BEYOND: Self = 1 << 62;
}

impl Sum for i128 {
    const BEYOND: Self = 1 << 126;
}

/// The best route for start healths from `from` up to the next piece's.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece<S> {
    pub(super) from: S,
    pub(super) total: S,
    pub(super) top: S,
}

/// What he must have to enter a cell and still reach the exit, and what it gives him.
#[derive(Clone, Copy)]
pub(super) struct Terms<S> {
    pub(super) need: S,
    pub(super) gain: S,
}

/// The most pieces that a cell's profile can have, given those of its two neighbours.
pub(super) fn max_pieces(above: usize, left: usize) -> usize {
    2 * (above + left)
}

/// Takes the piece that starts first off the front of either list.
#[inline(always)]
fn take_earlier<S: Sum>(lists: &mut [&[Piece<S>]; 2]) -> Option<(usize, Piece<S>)> {
    match *lists {
        [[a, rest @ ..], other] if other.first().is_none_or(|b| a.from <= b.from) => {
            lists[0] = rest;
            Some((0, *a))
        }
        [_, [b, rest @ ..]] => {
            lists[1] = rest;
            Some((1, *b))
        }
        _ => None,
    }
}

/// Writes a cell's profile from those of its `neighbours`, and returns its length. With no cap, a
/// piece that starts later is worth keeping only if its total is the greatest so far.
#[inline(always)]
pub(super) fn without_cap<S: Sum>(
    mut neighbours: [&[Piece<S>]; 2],
    cell: Terms<S>,
    out: &mut [Piece<S>],
) -> usize {
    // Most often each neighbour has one piece, and the one with the greater total wins at every
    // start.
    if let [[a], [b]] = neighbours {
        let total = a.total.max(b.total);
        let from = select(a.total > b.total, a.from, b.from).max(cell.need - total);
        if from <= a.from.min(b.from).max(cell.need - total) {
            out[0] = Piece { from, total: total + cell.gain, top: S::BEYOND };
            return 1;
        }
    }
    let (mut len, mut last_from, mut best_total) = (0, S::default(), S::default() - S::BEYOND);
    while let Some((_, piece)) = take_earlier(&mut neighbours) {
        if piece.total > best_total {
            let from = piece.from.max(cell.need - piece.total);
            // If it is usable as early as the last piece, it replaces that.
            len += usize::from(from > last_from);
            out[len - 1] = Piece { from, total: piece.total + cell.gain, top: S::BEYOND };
            (last_from, best_total) = (from, piece.total);
        }
    }
    len
}

/// The same under a cap, where a smaller total may have the higher top, and overtake.
#[inline(always)]
pub(super) fn with_cap<S: Sum>(
    mut neighbours: [&[Piece<S>]; 2],
    cell: Terms<S>,
    cap: S,
    out: &mut [Piece<S>],
) -> usize {
    let one = S::from(1);
    let mut len = 0;
    // Adds the part of `piece` that meets the need among the starts `from..until`, if it beats the
    // last piece at some start.
    let mut offer = |piece: Piece<S>, from: S, until: S| {
        let from = from.max(cell.need - piece.total);
        let (total, top) = (piece.total + cell.gain, cap.min(piece.top + cell.gain));
        let is_beaten = |last: &Piece<S>| {
            top <= last.top && (total <= last.total || from + last.total >= last.top)
        };
        if from < until && piece.top >= cell.need && !out[..len].last().is_some_and(is_beaten) {
            out[len] = Piece { from, total, top };
            len += 1;
        }
    };

    let mut current = [None; 2];
    while let Some((side, piece)) = take_earlier(&mut neighbours) {
        current[side] = Some(piece);
        let next_start = |list: &[Piece<S>]| list.first().map_or(cap + one, |next| next.from);
        let until = next_start(neighbours[0]).min(next_start(neighbours[1]));
        let other = current[1 - side].unwrap_or(piece);
        let is_leading = (piece.total, piece.top) >= (other.total, other.top);
        let (leader, other) = if is_leading { (piece, other) } else { (other, piece) };
        if other.top <= leader.top {
            offer(leader, piece.from, until);
        } else {
            let overtakes_at = leader.top - other.total + one;
            offer(leader, piece.from, until.min(overtakes_at));
            offer(other, piece.from.max(overtakes_at), until);
        }
    }
    len
}
