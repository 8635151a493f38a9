//! Threads from pthreads.

use super::Task;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;

/// Joins on drop.
pub(super) struct Thread(libc::pthread_t);

impl Thread {
    /// # Safety
    /// The thread must be dropped before `task` is.
    pub(super) unsafe fn start(task: &Task) -> Option<Self> {
        extern "C" fn run(task: *mut c_void) -> *mut c_void {
            // SAFETY: `start` passes a pointer to a `Task` that outlives this thread.
            unsafe { (*task.cast::<Task>())() };
            ptr::null_mut()
        }
        let (mut id, argument) = (MaybeUninit::uninit(), ptr::from_ref(task).cast_mut().cast());
        // SAFETY: `task` is `Sync` and outlives the thread. A successful call writes the id.
        unsafe {
            let create = || libc::pthread_create(id.as_mut_ptr(), ptr::null(), run, argument);
            (with_signals_blocked(create) == 0).then(|| Self(id.assume_init()))
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        // SAFETY: the thread was started joinable, and only this drop joins it.
        unsafe { libc::pthread_join(self.0, ptr::null_mut()) };
    }
}

/// A new thread inherits the mask of blocked signals, so none of the host program's handlers can
/// run on it. Signals for faults are not blocked: they go to the thread that caused them, and
/// blocking them would bypass the host's crash handler.
fn with_signals_blocked<T>(work: impl FnOnce() -> T) -> T {
    use libc::{SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is written before it is read, and these arguments cannot make a call fail.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        for fault in [SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP] {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
        let result = work();
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), ptr::null_mut());
        result
    }
}

/// Joining a thread is a cancellation point, and a cancellation that unwound through Rust would end
/// the process. So a `pthread_cancel` waits for the caller's own next cancellation point.
pub(super) fn without_cancellation(work: impl FnOnce()) {
    // Android cannot cancel threads. The `libc` crate lacks these names on most other systems.
    #[cfg(not(target_os = "android"))]
    {
        use std::ffi::c_int;
        unsafe extern "C" {
            fn pthread_setcancelstate(state: c_int, before: *mut c_int) -> c_int;
        }
        const IS_DISABLED_BY_ZERO: bool =
            cfg!(any(target_vendor = "apple", target_os = "aix", target_os = "hurd"));
        const PTHREAD_CANCEL_DISABLE: c_int = if IS_DISABLED_BY_ZERO { 0 } else { 1 };
        let (mut before, mut ours) = (0, 0);
        // SAFETY: the pointer is to an integer of ours.
        unsafe { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &mut before) };
        work();
        // SAFETY: likewise.
        unsafe { pthread_setcancelstate(before, &mut ours) };
    }
    #[cfg(target_os = "android")]
    work();
}

/// The processors that this thread may run on.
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
