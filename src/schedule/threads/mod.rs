//! Threads that live for one call.
//!
//! They come straight from the system, because `std::thread` ends the process when one of its own
//! small allocations fails. So does the standard library's count of processors.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(any(unix, windows)), path = "none.rs")]
mod system;

pub(crate) use system::cores;

use super::sync::Lock;
use crate::error::{Result, catch_panic};
use crate::memory;

/// What a thread runs. It must not panic.
type Task<'a> = &'a (dyn Fn() + Sync);

/// Runs `work` on up to `workers` threads, the caller's included, and joins them all.
///
/// Fewer threads run where one cannot start, so `work` must draw from a shared queue. A thread
/// that fails or panics calls `stop`, which must make the others return. The first error wins.
pub(crate) fn run(
    workers: usize,
    work: &(dyn Fn() -> Result<()> + Sync),
    stop: &(dyn Fn() + Sync),
) -> Result<()> {
    if workers <= 1 {
        return work();
    }
    let outcome = Lock::new(Ok(()));
    let task: Task = &|| {
        if let Err(error) = catch_panic(work) {
            outcome.with(|first| *first = first.and(Err(error)));
            stop();
        }
    };
    let mut helpers = memory::reserved(workers - 1)?;
    system::without_cancellation(|| {
        // SAFETY: `helpers` is cleared, and so joined, before `task` is dropped.
        helpers.extend((1..workers).map_while(|_| unsafe { system::Thread::start(&task) }));
        task();
        helpers.clear();
    });
    outcome.with(|first| *first)
}
