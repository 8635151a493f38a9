//! The hook through which tests watch the kernels. Only test builds have it.

use std::cell::RefCell;
use std::collections::BTreeMap;

pub(super) type Runs = BTreeMap<&'static str, usize>;

thread_local! {
    static RUNS: RefCell<Runs> = const { RefCell::new(Runs::new()) };
}

/// A kernel panics on cells that begin with this value.
pub(super) const POISON: i64 = -123_456_789;

pub(crate) fn kernel_ran(name: &'static str, cells: &crate::grid::Grid) {
    RUNS.with_borrow_mut(|runs| *runs.entry(name).or_default() += 1);
    if cells.value(0, 0) == POISON {
        // A panic like any other, less the message that would flood the test output.
        std::panic::resume_unwind(Box::new("poisoned cell"));
    }
}

/// How often each kernel ran on this thread during `work`.
pub(super) fn watch(work: impl FnOnce()) -> Runs {
    RUNS.take();
    work();
    RUNS.take()
}
