//! Working memory: on the stack where it is small, else from an allocation that can fail.

use crate::error::{Error, Result};
use std::mem::{MaybeUninit, needs_drop};
use std::slice;

/// An array of the caller's, which need not have been initialised.
pub(crate) type Output<T> = [MaybeUninit<T>];

/// The caller's `int64_t`, which 32-bit MSVC may align to only 4 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Int64(pub(crate) i64);

/// An empty vector that takes `capacity` elements without allocating again.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    poisoned(vector.spare_capacity_mut());
    Ok(vector)
}

/// In a debug build, fills `room` with bytes that are no likely result. An entry that a kernel
/// fails to write then fails the tests, where it might have kept the right value from an earlier
/// call.
#[inline(always)]
fn poisoned<T>(room: &mut Output<T>) -> &mut Output<T> {
    if cfg!(debug_assertions) {
        // SAFETY: this writes just the slice, whose elements may hold any bytes.
        unsafe { room.as_mut_ptr().write_bytes(0xA5, room.len()) };
    }
    room
}

/// Sets each element of `room` to what `make` returns next.
#[inline(always)]
pub(crate) fn initialise<T>(room: &mut [MaybeUninit<T>], mut make: impl FnMut() -> T) -> &mut [T] {
    for element in &mut *room {
        element.write(make());
    }
    // SAFETY: every element has just been written, and `MaybeUninit<T>` is laid out as `T`.
    unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) }
}

/// Room for one array, which takes no heap while it has at most `ON_STACK` elements.
pub(crate) struct Scratch<T, const ON_STACK: usize> {
    stack: MaybeUninit<[T; ON_STACK]>,
    heap: Option<Vec<T>>,
}

impl<T, const ON_STACK: usize> Scratch<T, ON_STACK> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        const { assert!(!needs_drop::<T>()) };
        Self { stack: MaybeUninit::uninit(), heap: None }
    }

    #[inline(always)]
    pub(crate) fn room(&mut self, len: usize) -> Result<&mut Output<T>> {
        Ok(if len <= ON_STACK {
            // SAFETY: the array has room for `len` elements, which need not be initialised.
            poisoned(unsafe { slice::from_raw_parts_mut(self.stack.as_mut_ptr().cast(), len) })
        } else {
            &mut self.heap.insert(reserved(len)?).spare_capacity_mut()[..len]
        })
    }

    #[inline(always)]
    pub(crate) fn fill_with(&mut self, len: usize, make: impl FnMut() -> T) -> Result<&mut [T]> {
        Ok(initialise(self.room(len)?, make))
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self, len: usize, value: T) -> Result<&mut [T]>
    where
        T: Copy,
    {
        // A short array is filled to a fixed length, which compiles to a few stores and no loop.
        for bytes in [64, 160] {
            let short = ON_STACK.min(bytes / size_of::<T>());
            if len <= short {
                return Ok(&mut self.fill_with(short, || value)?[..len]);
            }
        }
        self.fill_with(len, || value)
    }
}
