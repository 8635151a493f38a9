//! Lets tests count the kernels' attempts, and make one panic. Only test builds have it.

use super::Kernel;
use crate::grid::Grid;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub(crate) type Attempts = BTreeMap<&'static str, usize>;

thread_local! {
    static ATTEMPTS: RefCell<Attempts> = const { RefCell::new(Attempts::new()) };
}

/// An attempt panics on cells that begin with this value.
pub(crate) const POISON: i64 = -123_456_789;

/// `None` stands for the batch kernel.
pub(super) fn note(kernel: Option<Kernel>, cells: &Grid) {
    let name = match kernel {
        None => "batch",
        Some(Kernel::Segments(_)) => "segments",
        Some(Kernel::Scalar64) => "scalar64",
        Some(Kernel::Scalar128) => "scalar128",
    };
    ATTEMPTS.with_borrow_mut(|attempts| *attempts.entry(name).or_default() += 1);
    if cells.value(0, 0) == POISON {
        // A panic like any other, less the message that would flood the test output.
        std::panic::resume_unwind(Box::new("poisoned cell"));
    }
}

/// How often each kernel was tried on this thread during `work`.
pub(crate) fn watch(work: impl FnOnce()) -> Attempts {
    ATTEMPTS.take();
    work();
    ATTEMPTS.take()
}
