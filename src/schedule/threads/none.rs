//! A system with no threads, such as WebAssembly.

pub(super) enum Thread {}

impl Thread {
    pub(super) unsafe fn start(_task: &super::Task) -> Option<Self> {
        None
    }
}

/// This system has no way to cancel a thread.
pub(super) fn without_cancellation(work: impl FnOnce()) {
    work();
}

pub(crate) fn cores() -> usize {
    1
}
