//! The standard `Mutex`, with its poisoning ignored.
//!
//! A worker that panics ends the whole call with an error. The others must still be able to take
//! the lock in order to stop, and nothing that they find there reaches the caller.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.lock())
    }

    /// Sleeps until `is_ready`, which is asked again each time that `changed` is notified.
    pub(super) fn when(
        &self,
        changed: &Condvar,
        is_ready: impl Fn(&T) -> bool,
    ) -> MutexGuard<'_, T> {
        let mut value = self.lock();
        while !is_ready(&value) {
            value = changed.wait(value).unwrap_or_else(PoisonError::into_inner);
        }
        value
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
