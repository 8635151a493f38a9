//! The recurrence for eight cells at once. `word.rs` has it for one.

use super::form::{Form, Variant};
use super::read::Cells;
use super::window::Window;
use crate::rules::Rules;
use crate::simd::Vector;

/// The rules, as vectors of words.
#[derive(Clone, Copy)]
pub(super) struct Step<V> {
    floor: V,
    limit: V,
    /// The low and high words of the wall's value.
    wall: [V; 2],
}

impl<V: Vector> Step<V> {
    #[inline(always)]
    pub(super) fn new(window: Window, rules: &Rules) -> Self {
        let (wall, (floor, limit)) = (rules.wall.unwrap_or(0), rules.floor_and_limit());
        Self {
            floor: V::splat(window.bound(floor)),
            limit: V::splat(window.bound(limit)),
            wall: [V::splat(wall as u32), V::splat((wall >> 32) as u32)],
        }
    }

    /// The step that finds every cell unreachable, except in `busy_lanes`.
    #[inline(always)]
    pub(super) fn for_lanes(&self, busy_lanes: u32) -> Self {
        Self { floor: self.floor.or(V::mask(!busy_lanes)), ..*self }
    }

    /// The needs of `cells`, from the lesser need of their neighbours. Sets the top bit of
    /// `out_of_range` in the lanes that went so.
    #[inline(always)]
    pub(super) fn needs<F: Variant>(&self, next: V, cells: Cells<V>, out_of_range: &mut V) -> V {
        let need = if F::COSTS { next.plus(cells.low) } else { next.minus(cells.low) };
        let (mut flags, mut is_wall) = (need, cells.low.equals(self.wall[0]));
        if let Some(high) = cells.high {
            // flags |= cell != cell as i32
            let fits = high.equals(cells.low.shift_right(31));
            flags = flags.or(fits.xor(V::splat(u32::MAX)));
            is_wall = is_wall.and(high.equals(self.wall[1]));
        }
        if F::FORM == Form::Plain {
            *out_of_range = out_of_range.or(flags);
            return need.max_unsigned(self.floor);
        }
        // floor = if is_wall || next == UNREACHABLE { UNREACHABLE } else { floor }
        // That mark is a mask's all ones, and as a signed number the only `next` below the floor.
        let floor = if F::FORM == Form::Walled { self.floor.or(is_wall) } else { self.floor };
        let floor = floor.min_signed(next);
        *out_of_range = out_of_range.or(flags.and_not(floor));
        // if need > limit { UNREACHABLE } else { max(need, floor) }
        need.max_unsigned(floor).or(need.exceeds_signed(self.limit))
    }
}
