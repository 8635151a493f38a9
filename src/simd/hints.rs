//! Hints to the compiler and the processor. None can change a result. Gains are on Zen 3 or 4.

/// The bytes in a cache line.
pub(crate) const LINE: usize = 64;

/// Asks for the line at `base + SCALE * offset`, which may be anything, to come to the second
/// cache: asking into the first halves the speed from memory on Zen 4. Unlike the intrinsic,
/// assembly stays ahead of the loads that follow it, which gains 1.3 times on short rows.
#[inline(always)]
pub(crate) fn prefetch<const SCALE: usize>(_base: *const u8, _offset: isize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and changes no register.
    unsafe {
        std::arch::asm!("prefetcht1 [{} + {} * {}]", in(reg) _base, const SCALE, in(reg) _offset,
            options(nostack, preserves_flags))
    };
    #[cfg(target_arch = "aarch64")]
    // SAFETY: likewise.
    unsafe {
        let address = _base.wrapping_offset(_offset.wrapping_mul(SCALE as isize));
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, preserves_flags))
    };
}

/// The same address, with its history hidden. Otherwise the compiler steps a copy of it for each
/// lane or row, and runs out of registers: this makes 64x64 cells 1.25 times as fast.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
pub(crate) fn untracked<T>(mut address: *const T) -> *const T {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the assembly is a comment.
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) address, options(pure, readonly, nostack, preserves_flags))
    };
    address
}

/// [`untracked`], for a number.
#[inline(always)]
pub(crate) fn untracked_offset(offset: isize) -> isize {
    untracked(std::ptr::without_provenance::<u8>(offset as usize)).addr() as isize
}

/// Spells out a conditional move on x86-64, where the compiler may choose a branch or more
/// instructions. The scalar kernel gains 1.1 times on routes, 1.2 on costs and 1.4 on one row.
macro_rules! spelt_out {
    ($name:ident($a:ident, $($b:ident),*) => $plain:expr; $($code:literal),*) => {
        #[inline(always)]
        pub(crate) fn $name(mut $a: i64, $($b: i64),*) -> i64 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the instructions touch only these registers and the flags.
            unsafe {
                std::arch::asm!($($code,)* inout(reg) $a, $(in(reg) $b,)*
                    options(pure, nomem, nostack))
            };
            #[cfg(not(target_arch = "x86_64"))]
            { $a = $plain; }
            $a
        }
    };
}
spelt_out!(lesser(a, b) => a.min(b); "cmp {1}, {0}", "cmovl {0}, {1}");
spelt_out!(greater(a, b) => a.max(b); "cmp {0}, {1}", "cmovl {0}, {1}");
spelt_out!(add_or(a, b, otherwise) => if a > b.wrapping_neg() { a.wrapping_add(b) } else { otherwise };
    "add {0}, {1}", "cmovle {0}, {2}");
spelt_out!(sub_or(a, b, otherwise) => if a > b { a.wrapping_sub(b) } else { otherwise };
    "sub {0}, {1}", "cmovle {0}, {2}");

/// `(a.min(b), 2 * bits + (b < a))` from one comparison, both unsigned. Routes gain 1.08 times.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn noting_lesser(mut a: i64, b: i64, mut bits: i64) -> (i64, i64) {
    // SAFETY: the instructions touch only these registers and the flags.
    unsafe {
        std::arch::asm!("cmp {1}, {0}", "cmovb {0}, {1}", "adc {2}, {2}",
            inout(reg) a, in(reg) b, inout(reg) bits, options(pure, nomem, nostack))
    };
    (a, bits)
}
