//! The recurrence for eight cells at once. `scalar/step.rs` has it for one.

use super::read::Cells;
use crate::cell::Cell;
use crate::kernel::form::{Fixed, Form};
use crate::kernel::window::Window;
use crate::rules::Rules;
use crate::simd::Vector;

/// The rules, as vectors of words.
#[derive(Clone, Copy)]
pub(super) struct VectorStep<V> {
    floor: V,
    limit: V,
    /// The low and high halves of the wall's value. With no walls, a value that no cell of 8 or 16
    /// bits has.
    wall: [V; 2],
    /// All ones if there are walls, else zero.
    has_walls: V,
    /// -1 for costs, else 1.
    sign: V,
}

impl<V: Vector> VectorStep<V> {
    #[inline(always)]
    pub(super) fn new(window: Window, rules: &Rules) -> Self {
        let (wall, (floor, limit)) = (rules.wall.unwrap_or(1 << 30), rules.floor_and_limit());
        Self {
            floor: V::splat(window.bound(floor)),
            limit: V::splat(window.bound(limit)),
            wall: [V::splat(wall as u32), V::splat((wall >> 32) as u32)],
            has_walls: V::splat(if rules.wall.is_some() { u32::MAX } else { 0 }),
            sign: V::splat(if rules.costs { u32::MAX } else { 1 }),
        }
    }

    /// The step for a pass in which only `busy_lanes` have a row. The floor of the other lanes is
    /// the word for unreachable, so that is what they find for every cell.
    #[inline(always)]
    pub(super) fn for_lanes(&self, busy_lanes: u32) -> Self {
        Self { floor: self.floor.or(V::mask(!busy_lanes)), ..*self }
    }

    /// The needs of `cells`, from `next`, the lesser need of their neighbours. Sets the top bit of
    /// `out_of_range` in each lane whose result does not fit the window.
    #[inline(always)]
    pub(super) fn needs<C: Cell, F: Fixed<Form>>(
        &self,
        next: V,
        cells: Cells<V>,
        out_of_range: &mut V,
    ) -> V {
        let need = match F::VALUE {
            Form::Costs => next.plus(cells.low),
            Form::General => next.minus(cells.low.times_sign(self.sign)),
            _ => next.minus(cells.low),
        };
        let (mut misfit, mut is_wall) = (need, cells.low.equals(self.wall[0]));
        if let Some(high) = cells.high {
            // A 64-bit cell fits in 32 bits if its high half only repeats the sign of its low half.
            let fits = high.equals(cells.low.shift_right(31));
            misfit = misfit.or(fits.xor(V::splat(u32::MAX)));
            is_wall = is_wall.and(high.equals(self.wall[1]));
        }
        if !F::VALUE.is_limited() {
            let floored = need.max_unsigned(self.floor);
            *out_of_range = out_of_range.or(misfit);
            return floored;
        }
        if F::VALUE == Form::General && size_of::<C>() >= size_of::<u32>() {
            is_wall = is_wall.and(self.has_walls);
        }
        // The next two lines make the floor unreachable on a wall, and where `next` is unreachable.
        // That word is all ones, like the result of a comparison that holds, so ORing sets it. Read
        // as a signed number it is -1, which is the only `next` that can be below the floor.
        let floor = if F::VALUE.has_walls() { self.floor.or(is_wall) } else { self.floor };
        let floor = floor.min_signed(next);
        // if need > limit { UNREACHABLE_WORD } else { max(need, floor) }
        let limited = need.max_unsigned(floor).or(need.exceeds_signed(self.limit));
        // Where the floor is unreachable, `need` has no meaning, so it cannot be out of range. This
        // comes last because the next column does not wait for it. First, it costs a tenth more.
        *out_of_range = out_of_range.or(misfit.and_not(floor));
        limited
    }
}
