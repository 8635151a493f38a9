//! Threads that live for one call.
//!
//! They come from pthreads because `std::thread` ends the process when one of its own small
//! allocations fails. Without pthreads, the calling thread does all the work.

use super::sync::Lock;
use crate::error::{Result, catch_panic};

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
    os::run(workers - 1, &|| {
        if let Err(error) = catch_panic(work) {
            outcome.with(|first| *first = first.and(Err(error)));
            stop();
        }
    })?;
    outcome.with(|first| *first)
}

pub(crate) use os::cores;

#[cfg(unix)]
mod os {
    use crate::{error::Result, memory};
    use std::{ffi::c_void, mem::MaybeUninit, ptr};

    type Task<'a> = &'a (dyn Fn() + Sync);

    /// Joins on drop, so that no path leaves a thread borrowing the caller's stack.
    struct Thread(libc::pthread_t);

    impl Drop for Thread {
        fn drop(&mut self) {
            // SAFETY: the thread was started joinable, and only this drop joins it.
            unsafe { libc::pthread_join(self.0, ptr::null_mut()) };
        }
    }

    extern "C" fn start(task: *mut c_void) -> *mut c_void {
        // SAFETY: `run` passes a pointer to a `Task` that outlives this thread.
        let task = unsafe { *task.cast::<Task>() };
        task();
        ptr::null_mut()
    }

    /// Runs `task`, which must not panic, here and on up to `helpers` new threads.
    pub(super) fn run(helpers: usize, task: Task) -> Result<()> {
        let mut threads = memory::reserved(helpers)?;
        let argument = ptr::from_ref(&task).cast_mut().cast();
        for _ in 0..helpers {
            let mut id = MaybeUninit::uninit();
            // SAFETY: `task` is `Sync`, and `threads` is dropped, and so joined, before it.
            if unsafe { libc::pthread_create(id.as_mut_ptr(), ptr::null(), start, argument) } != 0 {
                break;
            }
            // SAFETY: a successful `pthread_create` has written the id.
            threads.push(Thread(unsafe { id.assume_init() }));
        }
        task();
        Ok(())
    }

    /// The processors that this thread may run on. Unlike the standard library's count, this
    /// one does not allocate.
    pub(crate) fn cores() -> usize {
        #[cfg(target_os = "linux")]
        // SAFETY: all zeros is an empty set, and the size passed is the set's own.
        unsafe {
            let mut allowed: libc::cpu_set_t = std::mem::zeroed();
            if libc::sched_getaffinity(0, size_of_val(&allowed), &mut allowed) == 0 {
                return libc::CPU_COUNT(&allowed) as usize;
            }
        }
        // SAFETY: `sysconf` has no preconditions.
        unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) }.max(1) as usize
    }
}

#[cfg(not(unix))]
mod os {
    pub(super) fn run(_helpers: usize, task: &(dyn Fn() + Sync)) -> crate::error::Result<()> {
        task();
        Ok(())
    }

    pub(crate) fn cores() -> usize {
        1
    }
}
