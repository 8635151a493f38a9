//! A system with no threads, such as WebAssembly.

pub(super) enum Thread {}

impl Thread {
    pub(super) unsafe fn start(_task: &super::Task) -> Option<Self> {
        None
    }
}

pub(crate) fn cores() -> usize {
    1
}
