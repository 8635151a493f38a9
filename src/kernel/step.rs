//! The recurrence for eight cells at once. `scalar.rs` has it for one.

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
        let wall = rules.wall.unwrap_or(0);
        Self {
            floor: V::splat(window.bound(rules.floor)),
            limit: V::splat(window.bound(rules.limit)),
            wall: [V::splat(wall as u32), V::splat((wall >> 32) as u32)],
        }
    }

    /// From the lesser need of the neighbours, gives the needs of `cells`, and a vector whose top
    /// bits mark the lanes that went out of range.
    #[inline(always)]
    pub(super) fn needs<F: Variant>(&self, next: V, cells: Cells<V>) -> (V, V) {
        let need = if F::COSTS { next.plus(cells.low) } else { next.minus(cells.low) };
        let mut out_of_range = need;
        let mut is_wall = cells.low.equals(self.wall[0]);
        if let Some(high) = cells.high {
            // out_of_range |= cell != cell as i32
            let is_set = V::splat(u32::MAX);
            let fits = high.equals(cells.low.shift_right_signed(31));
            out_of_range = out_of_range.or(is_set.xor(fits));
            is_wall = is_wall.and_not(is_set.xor(high.equals(self.wall[1])));
        }
        if F::FORM == Form::Plain {
            return (need.max_unsigned(self.floor), out_of_range);
        }
        // floor = if is_wall || next == UNREACHABLE { UNREACHABLE } else { floor }
        // That mark is a mask's all ones, and as a signed number is the only `next` that lies below the floor.
        let floor = if F::FORM == Form::Walled { self.floor.or(is_wall) } else { self.floor };
        let floor = floor.min_signed(next);
        // if need > limit { UNREACHABLE } else { max(need, floor) }
        let need = need.max_unsigned(floor).or(need.exceeds_signed(self.limit));
        (need, out_of_range.and_not(floor))
    }
}
