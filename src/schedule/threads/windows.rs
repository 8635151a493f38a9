//! Threads from the Windows API.

use super::Task;
use std::ffi::c_void;
use std::ptr;

type Handle = *mut c_void;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateThread(
        security: *const c_void,
        stack_bytes: usize,
        start: extern "system" fn(*mut c_void) -> u32,
        argument: *mut c_void,
        flags: u32,
        id: *mut u32,
    ) -> Handle;
    fn WaitForSingleObject(handle: Handle, milliseconds: u32) -> u32;
    fn CloseHandle(handle: Handle) -> i32;
    safe fn GetCurrentProcess() -> Handle;
    fn GetProcessAffinityMask(process: Handle, allowed: *mut usize, all: *mut usize) -> i32;
    safe fn GetActiveProcessorCount(group: u16) -> u32;
}

/// Joins on drop.
pub(super) struct Thread(Handle);

impl Thread {
    /// # Safety
    /// The thread must be dropped before `task` is.
    pub(super) unsafe fn start(task: &Task) -> Option<Self> {
        /// The host's default, which a thread would otherwise get, may be tiny.
        const STACK_BYTES: usize = 1 << 20;
        const STACK_SIZE_PARAM_IS_A_RESERVATION: u32 = 0x1_0000;
        extern "system" fn run(task: *mut c_void) -> u32 {
            // SAFETY: `start` passes a pointer to a `Task` that outlives this thread.
            unsafe { (*task.cast::<Task>())() };
            0
        }
        let (argument, flags) =
            (ptr::from_ref(task).cast_mut().cast(), STACK_SIZE_PARAM_IS_A_RESERVATION);
        // SAFETY: `task` is `Sync` and outlives the thread. Both null pointers are allowed.
        let handle = unsafe {
            CreateThread(ptr::null(), STACK_BYTES, run, argument, flags, ptr::null_mut())
        };
        (!handle.is_null()).then(|| Self(handle))
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        const INFINITE: u32 = u32::MAX;
        // SAFETY: the handle is a thread's, and only this drop closes it.
        unsafe {
            WaitForSingleObject(self.0, INFINITE);
            CloseHandle(self.0);
        }
    }
}

/// This system has no way to cancel a thread.
pub(super) fn without_cancellation(work: impl FnOnce()) {
    work();
}

/// The processors that this process may run on.
pub(crate) fn cores() -> usize {
    const ALL_PROCESSOR_GROUPS: u16 = 0xFFFF;
    let (mut allowed, mut all) = (0, 0);
    // SAFETY: both pointers are to words of ours.
    let is_known =
        unsafe { GetProcessAffinityMask(GetCurrentProcess(), &mut allowed, &mut all) } != 0;
    // A mask covers one group of 64 processors, and is 0 for a process that spans several.
    match allowed.count_ones() {
        count @ 1.. if is_known => count as usize,
        _ => GetActiveProcessorCount(ALL_PROCESSOR_GROUPS).max(1) as usize,
    }
}
