//! Hints to the compiler and the processor. None can change a result.

/// Asks for the cache line at `address`, which may be anything.
#[inline(always)]
pub(crate) fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has this instruction, and it never faults.
    unsafe {
        std::arch::asm!("prefetcht0 [{}]", in(reg) address, options(nostack, preserves_flags))
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address,
            options(nostack, readonly, preserves_flags))
    }
    let _ = address;
}

/// The same offset, with its history hidden. Otherwise the compiler steps a copy of it
/// for each row or lane through a loop, and runs out of registers.
#[inline(always)]
pub(crate) fn untracked(mut offset: isize) -> isize {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the assembly is a comment.
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) offset, options(pure, nomem, nostack, preserves_flags))
    };
    offset
}

/// On x86-64 the compiler turns `min` and `max` in a loop into branches, which random cells
/// mispredict. These spell out the conditional move, beside the plain form that others get.
macro_rules! spelt_out {
    ($name:ident($a:ident, $($b:ident),*) => $plain:expr; $($code:literal),* $(; $zero:literal)?) => {
        #[inline(always)]
        pub(crate) fn $name(mut $a: u64, $($b: u64),*) -> u64 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the instructions touch only these registers and the flags.
            unsafe {
                std::arch::asm!($($code,)* inout(reg) $a, $(in(reg) $b,)* $(in(reg) $zero,)?
                    options(pure, nomem, nostack))
            };
            #[cfg(not(target_arch = "x86_64"))]
            { $a = $plain; }
            $a
        }
    };
}
spelt_out!(lesser(a, b) => a.min(b); "cmp {1}, {0}", "cmovb {0}, {1}");
spelt_out!(add_or_zero(a, b) => a.saturating_add_signed(b as i64);
    "add {0}, {1}", "cmovl {0}, {2}"; 0u64);
spelt_out!(sub_or_zero(a, b) => if (a as i64) < b as i64 { 0 } else { a.wrapping_sub(b) };
    "sub {0}, {1}", "cmovl {0}, {2}"; 0u64);
spelt_out!(shift_in_less(bits, a, b) => 2 * bits + u64::from(a < b); "cmp {1}, {2}", "adc {0}, {0}");

/// The same vector, worked out by now. Otherwise the compiler puts off a chain of ORs to the end
/// of a block, and runs out of registers.
#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn settled(mut vector: std::arch::x86_64::__m256i) -> std::arch::x86_64::__m256i {
    // SAFETY: the assembly is a comment.
    unsafe {
        std::arch::asm!("/* {} */", inout(ymm_reg) vector, options(nomem, nostack, preserves_flags))
    };
    vector
}
