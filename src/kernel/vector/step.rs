//! The recurrence for eight cells at once. `scalar/step.rs` has it for one.

use super::form::Form;
use super::read::Cells;
use crate::cell::Cell;
use crate::kernel::fixed::Fixed;
use crate::kernel::window::{MAX_SPAN, Window};
use crate::rules::Rules;
use crate::simd::{BLOCK, Vector};

/// In the capped forms, a larger potion is cut down to this. That still fills his health, and
/// cannot take a word below 0.
const LARGEST_POTION: u32 = MAX_SPAN as u32;

/// The capped step for a copy of the cells as gains, in which a wall is a pit.
#[inline(always)]
pub(super) fn capped<V: Vector>(next: V, gain: V, floor: V) -> V {
    next.minus(gain).max_unsigned(floor.min_signed(next))
}

/// The rules, as vectors of words.
#[derive(Clone, Copy)]
pub(super) struct VectorStep<V> {
    floor: V,
    limit: V,
    /// The low and high halves of the wall's value. With no walls it is the deepest pit that 32
    /// bits hold, which in the capped forms has the same effect.
    wall: [V; 2],
    /// All ones if there are walls, else zero.
    has_walls: V,
    /// -1 for costs, else 1.
    sign: V,
}

impl<V: Vector> VectorStep<V> {
    #[inline(always)]
    pub(super) fn new(window: Window, rules: &Rules) -> Self {
        let deepest_pit = if rules.costs { i32::MAX } else { i32::MIN };
        let (wall, (floor, limit)) =
            (rules.wall.unwrap_or(deepest_pit.into()), rules.floor_and_limit());
        Self {
            floor: V::splat(window.bound(floor)),
            limit: V::splat(window.bound(limit)),
            wall: [V::splat(wall as u32), V::splat((wall >> 32) as u32)],
            has_walls: V::splat(if rules.wall.is_some() { u32::MAX } else { 0 }),
            sign: V::splat(if rules.costs { u32::MAX } else { 1 }),
        }
    }

    /// The step for a pass in which only `busy_lanes` have a row. The floor of the other lanes is
    /// unreachable, so that is what they find for every cell.
    #[inline(always)]
    pub(super) fn for_lanes(&self, busy_lanes: u32) -> Self {
        Self { floor: self.floor.or(V::mask(!busy_lanes)), ..*self }
    }

    /// The needs of `cells`, from `next`, the lesser need of their neighbours.
    #[inline(always)]
    pub(super) fn needs<C: Cell, F: Fixed<Form>>(
        &self,
        next: V,
        cells: Cells<V>,
        check: &mut RangeCheck<V>,
    ) -> V {
        // A 64-bit cell fits in 32 bits if its high half only repeats the sign of its low half.
        let (mut is_wall, mut is_too_wide) = (cells.low.equals(self.wall[0]), V::splat(0));
        if let Some(high) = cells.high {
            is_too_wide = high.equals(cells.low.shift_right(31)).xor(V::splat(u32::MAX));
            is_wall = is_wall.and(high.equals(self.wall[1]));
        }
        let before =
            |cell: V| if F::VALUE.has_costs() { next.plus(cell) } else { next.minus(cell) };
        match F::VALUE {
            Form::Gains | Form::Costs => {
                let need = before(cells.low);
                let floored = need.max_unsigned(self.floor);
                check.note_misfit(need.or(is_too_wide));
                floored
            }
            Form::Walled | Form::WalledCosts => {
                let (need, floor) = (before(cells.low), self.floor_for(next, is_wall));
                let floored = need.max_unsigned(floor);
                check.note_misfit(need.or(is_too_wide).and_not(floor));
                floored
            }
            Form::Capped | Form::CappedCosts | Form::Uncapped => {
                let cell = match F::VALUE.has_costs() {
                    _ if size_of::<C>() <= 2 => cells.low,
                    false => cells.low.min_signed(V::splat(LARGEST_POTION)),
                    true => cells.low.max_signed(V::splat(LARGEST_POTION.wrapping_neg())),
                };
                // A result above the limit has its top bit set, so it is unreachable as it stands.
                let floor = self.floor_for(next, is_wall);
                let need = before(cell).max_unsigned(floor);
                if F::VALUE == Form::Uncapped {
                    check.least_need = check.least_need.min_unsigned(need);
                }
                check.note_misfit(is_too_wide.and_not(floor));
                need
            }
            Form::General => {
                let need = next.minus(cells.low.times_sign(self.sign));
                let floor = self.floor_for(
                    next,
                    if size_of::<C>() <= 2 { is_wall } else { is_wall.and(self.has_walls) },
                );
                // if need > limit { unreachable } else { max(need, floor) }
                let limited = need.max_unsigned(floor).or(need.exceeds_signed(self.limit));
                check.note_misfit(need.or(is_too_wide).and_not(floor));
                limited
            }
        }
    }

    /// The floor, made unreachable on a wall and where `next` is. Such a cell's result has no
    /// meaning, so it cannot be out of range. A comparison that holds is all ones, so ORing sets
    /// the top bit. As a signed number an unreachable `next` is negative, and no other is below the
    /// floor.
    #[inline(always)]
    fn floor_for(&self, next: V, is_wall: V) -> V {
        self.floor.or(is_wall).min_signed(next)
    }

    /// A bit for each lane in which some result was out of range. It has no meaning for idle lanes.
    #[inline(always)]
    pub(super) fn failed_lanes<F: Fixed<Form>>(&self, mut check: RangeCheck<V>) -> u32 {
        if F::VALUE == Form::Uncapped {
            check.note_misfit(check.least_need.equals(self.floor));
        }
        V::nonzero_lanes([check.misfits.shift_right(31); BLOCK])
    }
}

/// What a run of passes gathers, to be looked at once at its end.
#[derive(Clone, Copy)]
pub(super) struct RangeCheck<V> {
    /// Has its top bit set in each lane where a result did not fit the window. Subtracting a 32-bit
    /// cell from a word cannot wrap all the way round, so that is the result's own top bit.
    misfits: V,
    least_need: V,
}

impl<V: Vector> RangeCheck<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { misfits: V::splat(0), least_need: V::splat(u32::MAX) }
    }

    /// Call this after the result is found. The next column waits for that, and not for this.
    #[inline(always)]
    fn note_misfit(&mut self, misfit: V) {
        self.misfits = self.misfits.or(misfit);
    }
}
