//! Waiting for another worker.
//!
//! On some systems, macOS among them, the standard `Mutex` and `Condvar` allocate on first use and
//! end the process if that fails. These never allocate. Waits last about one tile, so polling does.

use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

pub(crate) fn wait_until(is_ready: impl Fn() -> bool) {
    /// After this many, the other worker has probably lost its processor.
    const MAX_YIELDS: usize = 1000;
    let mut polls = 0;
    while !is_ready() {
        match polls {
            ..MAX_YIELDS => thread::yield_now(),
            _ => thread::sleep(Duration::from_micros(50)),
        }
        polls += 1;
    }
}

pub(crate) struct Lock<T> {
    is_held: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: `with` lets one thread at a time at the value.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { is_held: AtomicBool::new(false), value: UnsafeCell::new(value) }
    }

    /// A panic in `work` releases the lock, as the other workers must still wind up.
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        struct Held<'a>(&'a AtomicBool);
        impl Drop for Held<'_> {
            fn drop(&mut self) {
                self.0.store(false, Ordering::Release);
            }
        }
        wait_until(|| !self.is_held.swap(true, Ordering::Acquire));
        let _held = Held(&self.is_held);
        // SAFETY: this thread set the flag, and no other gets past it until `_held` is dropped.
        work(unsafe { &mut *self.value.get() })
    }
}
