//! Assembly for the few places where the compiler picks slower code by itself. Each function has a
//! plain meaning, which is all that other processors get. The gains were measured on AMD Zen.

/// The bytes in a cache line.
pub(crate) const LINE: usize = 64;

/// Prefetches the cache line at `base + SCALE * offset`, which may be any address, into the L2
/// cache. Prefetching into L1 halves the speed from memory on Zen 4. The compiler may move the
/// intrinsic to after the loads that follow it, but not assembly, which gains 1.3 times on short
/// rows.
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

/// Prefetches one line into the L1 cache. For scattered lines, that is 1.5 times as fast on Zen 5.
#[inline(always)]
pub(crate) fn prefetch_to_l1(_address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and changes no register.
    unsafe {
        std::arch::asm!("prefetcht0 [{}]", in(reg) _address, options(nostack, preserves_flags))
    };
    #[cfg(target_arch = "aarch64")]
    // SAFETY: likewise.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, preserves_flags))
    };
}

/// Returns `address`, but hides from the compiler how it was computed. Otherwise the compiler keeps
/// a separate pointer for each lane or row, and runs out of registers. It gains 1.25 times at
/// 64x64.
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

/// Starts the code that follows at a cache line. A scalar loop's speed depends on where in a line it
/// begins, by a fifth on Zen 3. After this, that no longer depends on what the linker puts before it.
#[inline(always)]
pub(crate) fn align_code() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the assembler pads with instructions that do nothing.
    unsafe {
        std::arch::asm!(".p2align 6", options(nomem, nostack, preserves_flags))
    };
}

/// Writes `value` by itself. The compiler would gather it and its neighbours into a vector first,
/// which takes longer than the stores that it saves.
///
/// # Safety
/// `address` must be writable and aligned.
#[inline(always)]
pub(crate) unsafe fn store_alone<T: Copy>(address: *mut T, value: T) {
    // SAFETY: the caller's promise.
    unsafe { address.write_volatile(value) };
}

/// Defines a function of two numbers that on x86-64 is a comparison and a conditional move. The
/// compiler may turn the plain form into a branch, which is 1.4 times slower on a single row.
macro_rules! without_branch {
    ($name:ident, $conditional_move:literal) => {
        #[inline(always)]
        pub(crate) fn $name(mut a: i64, b: i64) -> i64 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the instructions touch only these registers and the flags.
            unsafe {
                std::arch::asm!("cmp {1}, {0}", $conditional_move, inout(reg) a, in(reg) b,
                    options(pure, nomem, nostack))
            };
            #[cfg(not(target_arch = "x86_64"))]
            { a = a.$name(b); }
            a
        }
    };
}
without_branch!(min, "cmovl {0}, {1}");
without_branch!(max, "cmovg {0}, {1}");

/// `(a.min(b), 2 * bits + (b < a))` for positive numbers, from one comparison. Routes gain 1.08
/// times.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn min_with_bit(mut a: i64, b: i64, mut bits: i64) -> (i64, i64) {
    // SAFETY: the instructions touch only these registers and the flags.
    unsafe {
        std::arch::asm!("cmp {1}, {0}", "cmovb {0}, {1}", "adc {2}, {2}",
            inout(reg) a, in(reg) b, inout(reg) bits, options(pure, nomem, nostack))
    };
    (a, bits)
}
