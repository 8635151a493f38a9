//! What an instruction set must supply. Nothing here knows about dungeons.

/// Defines methods for a vector that is two 128-bit registers. Each body runs once for each
/// register, with its index in `$half`.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! paired_methods {
    ($half:ident; $($name:ident($this:ident $(, $argument:ident: $kind:ty)*) => $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
        fn $name(self $(, $argument: $kind)*) -> Self {
            // SAFETY: the processor has the instructions, as there is a value of this type.
            let half = |$half: usize| { let $this = self.0[$half]; unsafe { $body } };
            Self([half(0), half(1)])
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod hints;
mod isa;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

pub(crate) use isa::Isa;
#[cfg(test)]
pub(crate) use isa::is_zen_5_or_later;
use std::array::from_fn;
use std::mem::transmute_copy;
use std::slice;

pub(crate) const LANES: usize = 8;
pub(crate) const ALL_LANES: u32 = (1 << LANES) - 1;
/// The columns that a lane loads at a time.
pub(crate) const BLOCK: usize = 4;

/// An address for each lane. None needs any alignment.
pub(crate) type Addresses = [*const u8; LANES];

/// Eight 32-bit words. A *mask* has each lane all ones or all zeros.
///
/// Each implementing type is private to its file, which hands it only to a [`Job`], and only on a
/// processor that has its instructions. That is why these methods are safe to call.
///
/// # Safety
/// The type must be laid out as its eight words in order, and valid in every bit pattern.
pub(crate) unsafe trait Vector: Copy {
    /// Whether the registers may hold only eight such vectors, and not sixteen.
    const HAS_FEW_REGISTERS: bool = false;

    /// Runs `work` in a function compiled with the instruction set. Whatever `work` does with
    /// vectors must be inlined into it to be fast.
    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn from_array(words: [u32; LANES]) -> Self {
        // SAFETY: the trait's contract.
        unsafe { transmute_copy(&words) }
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: the trait's contract.
        unsafe { transmute_copy(&self) }
    }

    #[inline(always)]
    fn as_words(vectors: &mut [Self]) -> &mut [u32] {
        // SAFETY: the trait's contract.
        unsafe { slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * LANES) }
    }

    /// Lane `k` of vector `j` is word `j` at `addresses[k]`.
    ///
    /// # Safety
    /// Two words must be readable at each address.
    unsafe fn load_two(addresses: Addresses) -> [Self; 2];
    /// The same for four words, which must be readable.
    unsafe fn load_four(addresses: Addresses) -> [Self; 4];

    /// Each lane's four words.
    #[inline(always)]
    fn by_lane(block: [Self; BLOCK]) -> [[u32; BLOCK]; LANES] {
        from_fn(|lane| block.map(|vector| vector.to_array()[lane]))
    }

    /// Each word as `base + word`, or as `otherwise` where its top bit is set.
    #[inline(always)]
    fn widen(words: [u32; BLOCK], base: i64, otherwise: i64) -> [i64; BLOCK] {
        words.map(|word| if word >> 31 == 0 { base + i64::from(word) } else { otherwise })
    }

    /// Lane `k` takes the word of lane `k + 1`, and the last lane takes `word`.
    fn shifted_in(self, word: u32) -> Self;
    /// The last lane comes first.
    fn reversed(self) -> Self;
    fn min_unsigned(self, other: Self) -> Self;
    fn min_signed(self, other: Self) -> Self;
    fn max_unsigned(self, other: Self) -> Self;
    fn max_signed(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    /// `self * sign`, where each lane of `sign` is 1 or -1.
    fn times_sign(self, sign: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    /// An arithmetic shift, which keeps the sign.
    fn shift_right(self, bits: u32) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and_not(self, mask: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn exceeds_signed(self, other: Self) -> Self;
    /// `chosen` in the lanes of this mask, `otherwise` in the rest.
    fn select(self, chosen: Self, otherwise: Self) -> Self;

    /// The top bit of each lane.
    fn top_bits(self) -> u8;

    /// A byte for each vector, from the lowest up, with a bit for each lane that is not zero.
    #[inline(always)]
    fn nonzero_lanes(block: [Self; BLOCK]) -> u32 {
        const { assert!(LANES == 8 && BLOCK == 4, "the result is four bytes of eight lanes") };
        let (zero, weights) = (Self::splat(0), |j| from_fn(|lane| 1u32 << (8 * j + lane)));
        let bits_of = |j: usize| Self::from_array(weights(j)).and_not(block[j].equals(zero));
        let bits = (0..BLOCK).map(bits_of).fold(zero, Self::or);
        bits.to_array().iter().sum()
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::from_array([word; LANES])
    }

    /// The mask of the lanes whose bits are set.
    #[inline(always)]
    fn mask(lanes: u32) -> Self {
        const { assert!(LANES == 8, "this lists a bit for each of eight lanes") };
        let bits = Self::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        Self::splat(lanes).and(bits).equals(bits)
    }
}

/// Work that can run on any [`Vector`]. It is run within [`Vector::enabled`].
pub(crate) trait Job {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}
