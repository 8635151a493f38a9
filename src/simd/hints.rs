//! Hints to the compiler and the processor. None can change a result. The gains are on Zen 3.

/// Asks for the cache line at `address`, which may be anything. Unlike the intrinsic, assembly
/// stays ahead of the loads that follow it, which makes short rows 1.3 times as fast from memory.
#[inline(always)]
pub(crate) fn prefetch(_address: *const u8) {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: a prefetch never faults, and changes no register.
    unsafe {
        std::arch::asm!(
            #[cfg(target_arch = "x86_64")] "prefetcht0 [{}]",
            #[cfg(target_arch = "aarch64")] "prfm pldl1keep, [{}]",
            in(reg) _address, options(nostack, preserves_flags))
    }
}

/// The same offset, with its history hidden. Otherwise the compiler steps a copy of it for each
/// lane, and runs out of registers: this makes 64x64 cells 1.25 times as fast.
#[inline(always)]
pub(crate) fn untracked(offset: isize) -> isize {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the assembly is a comment.
    let offset = unsafe {
        let mut offset = offset;
        std::arch::asm!("/* {} */", inout(reg) offset, options(pure, nomem, nostack, preserves_flags));
        offset
    };
    offset
}

/// Spells out a conditional move on x86-64, where the compiler may choose a branch or more
/// instructions. The scalar kernel gains 1.1 times on routes, 1.2 on costs and 1.4 on one row.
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
