//! Which instruction set this process uses.

use super::{Job, Vector};
use std::ffi::CStr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[cfg(target_arch = "x86_64")]
use super::avx2 as native;
#[cfg(target_arch = "aarch64")]
use super::neon as native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::simd128 as native;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
mod native {
    pub(super) const NAME: &std::ffi::CStr = c"portable";

    pub(super) fn is_supported() -> bool {
        false
    }

    pub(super) unsafe fn run<J: super::Job>(_job: J) -> J::Output {
        unreachable!("this target has no vector kernel")
    }
}

/// Either the portable kernels, or proof that the processor can run the target's vector kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa {
    is_vector: bool,
    has_slow_chain: bool,
}

impl Isa {
    pub(crate) const PORTABLE: Self = Self { is_vector: false, has_slow_chain: false };

    /// The best that the processor has.
    pub(crate) fn detect() -> Self {
        let is_vector = native::is_supported();
        Self { is_vector, has_slow_chain: is_vector && processor_has_slow_chain() }
    }

    /// Both kinds of chain give the same answers, so tests run both on any processor.
    #[cfg(test)]
    pub(crate) fn with_slow_chain(self, has_slow_chain: bool) -> Self {
        Self { has_slow_chain, ..self }
    }

    /// [`Self::detect`], unless `DUNGEON_KERNEL` was `portable` at first use.
    #[inline]
    pub(crate) fn current() -> Self {
        const UNKNOWN: u8 = u8::MAX;
        // A `OnceLock` would hang the child of a fork made while another thread was filling it.
        static BITS: AtomicU8 = AtomicU8::new(UNKNOWN);
        match BITS.load(Relaxed) {
            UNKNOWN => {
                let isa = if portable_is_requested() { Self::PORTABLE } else { Self::detect() };
                BITS.store(u8::from(isa.is_vector) | u8::from(isa.has_slow_chain) << 1, Relaxed);
                isa
            }
            bits => Self { is_vector: bits & 1 != 0, has_slow_chain: bits & 2 != 0 },
        }
    }

    /// Whether a simple vector instruction takes two cycles to pass its result to the next.
    #[inline]
    pub(crate) fn has_slow_chain(self) -> bool {
        self.has_slow_chain
    }

    #[inline]
    pub(crate) fn is_vector(self) -> bool {
        self.is_vector
    }

    pub(crate) fn name(self) -> &'static CStr {
        if self.is_vector { native::NAME } else { c"portable" }
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        assert!(self.is_vector);
        // SAFETY: `is_vector` is only ever true after `native::is_supported` was.
        unsafe { native::run(job) }
    }

    /// Runs plain code, which the compiler may vectorise with this instruction set if it is
    /// inlined.
    #[inline(always)]
    pub(crate) fn enabled(self, work: impl FnOnce()) {
        struct Plain<F>(F);
        impl<F: FnOnce()> Job for Plain<F> {
            type Output = ();

            #[inline(always)]
            fn run<V: Vector>(self) {
                self.0();
            }
        }
        if self.is_vector { self.run(Plain(work)) } else { work() }
    }
}

/// That is so of AMD's family 26, which is Zen 5, and is assumed of later ones.
#[cfg(target_arch = "x86_64")]
#[cold]
fn processor_has_slow_chain() -> bool {
    use std::arch::x86_64::__cpuid;
    let (vendor, signature) = (__cpuid(0), __cpuid(1).eax);
    is_zen_5_or_later([vendor.ebx, vendor.edx, vendor.ecx], signature)
}

/// Takes what the CPUID instruction gives for the vendor's name and the processor's signature.
#[cfg(any(target_arch = "x86_64", test))]
pub(crate) fn is_zen_5_or_later(vendor: [u32; 3], signature: u32) -> bool {
    // AMD adds the extended family to the base one, which is 15 in all its processors with AVX2.
    let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
    vendor.map(u32::to_le_bytes).as_flattened() == b"AuthenticAMD" && family >= 26
}

#[cfg(not(target_arch = "x86_64"))]
fn processor_has_slow_chain() -> bool {
    false
}

/// This calls the system directly, because `std::env` would take a lock and allocate.
#[cfg(unix)]
#[cold]
fn portable_is_requested() -> bool {
    // SAFETY: the name is a C string, and so is any value that `getenv` returns.
    unsafe {
        let value = libc::getenv(c"DUNGEON_KERNEL".as_ptr());
        !value.is_null() && CStr::from_ptr(value) == c"portable"
    }
}

#[cfg(windows)]
#[cold]
fn portable_is_requested() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetEnvironmentVariableA(name: *const u8, value: *mut u8, capacity: u32) -> u32;
    }
    let mut value = [0; 9];
    // SAFETY: the name is a C string, and the capacity is the buffer's.
    unsafe { GetEnvironmentVariableA(c"DUNGEON_KERNEL".as_ptr().cast(), value.as_mut_ptr(), 9) };
    &value == b"portable\0"
}

#[cfg(not(any(unix, windows)))]
fn portable_is_requested() -> bool {
    false
}
