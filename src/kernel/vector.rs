//! What an instruction set must supply, and the recurrence written once on top of it.

use super::window::Window;
use std::cell::Cell;

pub(crate) const LANES: usize = 8;
/// The cells that a lane loads at a time.
pub(super) const BLOCK: usize = 4;

/// Eight 32-bit words. A *mask* has each lane all ones or all zeros.
///
/// Each implementing type is private to its file, which hands it only to a [`Job`], and only on a
/// processor that has its instructions. That is why these methods are safe to call.
pub(crate) trait Vector: Copy {
    /// Runs `work` in a function compiled with the instruction set. Whatever `work` does with
    /// vectors must be inlined into it to be fast.
    fn enabled<T>(work: impl FnOnce() -> T) -> T;

    fn from_array(words: [u32; LANES]) -> Self;
    fn to_array(self) -> [u32; LANES];

    /// Lane `k` of vector `j` is word `j` at `first + k * lane_stride` bytes.
    ///
    /// # Safety
    /// Those `BLOCK` words must be readable for every lane. They need no alignment.
    unsafe fn load_block(first: *const u8, lane_stride: isize) -> [Self; BLOCK];
    /// Undoes [`Self::load_block`], and makes each word `base + word`, or `i64::MAX` if its top
    /// bit is set.
    fn widen_block(block: [Self; BLOCK], base: i64) -> [[i64; BLOCK]; LANES];
    /// A hint that `address`, which may be anything, will soon be read.
    fn prefetch(address: *const u8);

    /// Writes lane 0 to `place`.
    fn store_first(self, place: &Cell<u32>);
    /// The vector with `word` in lane 0.
    fn with_first(self, word: u32) -> Self;
    /// Lane `k` takes the word of lane `sources[k]`.
    fn permuted(self, sources: Self) -> Self;
    fn min_unsigned(self, other: Self) -> Self;
    fn min_signed(self, other: Self) -> Self;
    fn max_unsigned(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn shift_left(self, bits: Self) -> Self;
    fn shift_right_signed(self, bits: Self) -> Self;
    fn shift_right_unsigned(self, bits: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn and_not(self, mask: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn exceeds_signed(self, other: Self) -> Self;
    /// `chosen` in the lanes of this mask, `otherwise` in the rest.
    fn select(self, chosen: Self, otherwise: Self) -> Self;
    /// Bit `k` is the top bit of lane `k`.
    fn top_bits(self) -> u8;

    /// The same address, for a loop to load from.
    #[inline(always)]
    fn untracked(address: *const u8) -> *const u8 {
        address
    }

    /// The same vector, worked out by now.
    #[inline(always)]
    fn settled(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from_array([word; LANES])
    }
}

/// Work that can run on any [`Vector`].
pub(super) trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// The forms of the step, each a little longer than the last. In the first, no cell is unreachable.
pub(super) const PLAIN: u8 = 0;
pub(super) const LIMITED: u8 = 1;
pub(super) const WALLED: u8 = 2;

/// Evaluates `$body` with the constant `$FORM` set to the shortest form that will do.
#[rustfmt::skip]
macro_rules! with_form {
    ($rules:expr, $can_block:expr, $FORM:ident => $body:expr) => {{
        use $crate::kernel::vector::{LIMITED, PLAIN, WALLED};
        match ($rules.wall, $can_block) {
            (None, false) => { const $FORM: u8 = PLAIN; $body }
            (None, true) => { const $FORM: u8 = LIMITED; $body }
            (Some(_), _) => { const $FORM: u8 = WALLED; $body }
        }
    }};
}
pub(super) use with_form;

/// The step of `scalar.rs`, for eight cells at once. Costs have ended at the loader.
#[derive(Clone, Copy)]
pub(super) struct Step<V, const FORM: u8> {
    floor: V,
    limit: V,
    wall: V,
}

impl<V: Vector, const FORM: u8> Step<V, FORM> {
    #[inline(always)]
    pub(super) fn new(window: &Window<u32>, wall: Option<u32>) -> Self {
        Self {
            floor: V::splat(window.floor),
            limit: V::splat(window.limit),
            wall: V::splat(wall.unwrap_or(0)),
        }
    }

    /// The needs, and a vector whose top bits mark those that left the window.
    #[inline(always)]
    pub(super) fn needs(&self, below: V, right: V, gains: V) -> (V, V) {
        let next = below.min_unsigned(right);
        let need = next.minus(gains);
        if FORM == PLAIN {
            return (need.max_unsigned(self.floor), need);
        }
        // A blocked cell gets the mark for unreachable as its floor. That mark is a mask's all
        // ones, and as a signed number is the only `next` that lies below the floor.
        let floor =
            if FORM == WALLED { self.floor.or(gains.equals(self.wall)) } else { self.floor };
        let floor = floor.min_signed(next);
        (need.max_unsigned(floor).or(need.exceeds_signed(self.limit)), need.and_not(floor))
    }
}
