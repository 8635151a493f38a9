//! What an instruction set must supply, and the recurrence written once on top of it.

use super::window::{Window, Word};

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
    /// The inverse of [`Self::load_block`]: each lane's words, together again.
    fn unload_block(block: [Self; BLOCK]) -> [[u32; BLOCK]; LANES];
    /// A hint that `address`, which may be anything, will soon be read.
    fn prefetch(address: *const u8);

    /// Lane `k` takes the word of lane `k + 1`. The last lane is unspecified.
    fn shift_down(self) -> Self;
    fn min_unsigned(self, other: Self) -> Self;
    fn max_unsigned(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn and_not(self, mask: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn exceeds_signed(self, other: Self) -> Self;
    /// `chosen` in the lanes of this mask, `otherwise` in the rest.
    fn select(self, chosen: Self, otherwise: Self) -> Self;
    /// Bit `k` is the top bit of lane `k`.
    fn top_bits(self) -> u8;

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

/// The step of `scalar.rs`, for eight cells at once. Costs have ended at the loader.
#[derive(Clone, Copy)]
pub(super) struct Step<V, const CAN_BLOCK: bool> {
    floor: V,
    limit: V,
    wall: V,
    has_no_walls: V,
}

impl<V: Vector, const CAN_BLOCK: bool> Step<V, CAN_BLOCK> {
    #[inline(always)]
    pub(super) fn new(window: &Window<u32>, wall: Option<u32>) -> Self {
        Self {
            floor: V::splat(window.floor),
            limit: V::splat(window.limit),
            wall: V::splat(wall.unwrap_or(0)),
            has_no_walls: V::splat(if wall.is_none() { u32::UNREACHABLE } else { 0 }),
        }
    }

    /// The needs, and a vector whose top bits mark those that left the window.
    #[inline(always)]
    pub(super) fn needs(&self, below: V, right: V, cells: V) -> (V, V) {
        let next = below.min_unsigned(right);
        let need = next.minus(cells);
        let floored = need.max_unsigned(self.floor);
        if !CAN_BLOCK {
            return (floored, need);
        }
        let is_wall = cells.equals(self.wall).and_not(self.has_no_walls);
        let blocked = next.equals(V::splat(u32::UNREACHABLE)).or(is_wall);
        // A mask's all ones is also the mark for unreachable.
        (floored.or(blocked).or(need.exceeds_signed(self.limit)), need.and_not(blocked))
    }
}
