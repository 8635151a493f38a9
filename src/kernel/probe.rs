//! Lets tests count what each kernel tries and solves, and make one panic. Only test builds have
//! it.

use super::{Kernel, Recorder};
use crate::direction::Direction;
use crate::grid::Grid;
use crate::rules::Rules;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub(crate) type Attempts = BTreeMap<&'static str, usize>;

#[derive(Debug, Default)]
pub(crate) struct Counts {
    /// By the name of the kernel.
    pub(crate) attempts: Attempts,
    /// The attempts that succeeded, by the kernel and what it was asked for.
    pub(crate) successes: BTreeMap<(&'static str, &'static str), usize>,
    /// The passes that the lanes made over tiles.
    pub(crate) passes: usize,
}

thread_local! {
    static COUNTS: RefCell<Counts> = RefCell::default();
}

/// An attempt panics on cells that begin with this value.
pub(crate) const POISON: i64 = -123_456_789;

pub(super) fn note<R: Recorder>(kernel: Kernel, cells: &Grid, rules: &Rules, is_solved: bool) {
    let kernel = match kernel {
        Kernel::Segments(_) => "segments",
        Kernel::Scalar64 => "scalar64",
        Kernel::Scalar128 => "scalar128",
    };
    note_by_name::<R>(kernel, cells, rules, is_solved);
}

/// The name of the recorder `R` tells the question.
pub(super) fn note_by_name<R>(kernel: &'static str, cells: &Grid, rules: &Rules, is_solved: bool) {
    let is_named =
        |names: [&str; 2]| names.iter().any(|name| std::any::type_name::<R>().contains(name));
    let question = match (is_named(["Table", "Needs"]), rules.direction) {
        (_, Direction::Backward) if is_named(["Choices", "Moves"]) => "route",
        (_, Direction::Forward) if is_named(["Choices", "Moves"]) => "exit route",
        (false, Direction::Backward) => "answer",
        (false, Direction::Forward) => "best exit",
        (true, Direction::Backward) => "need table",
        (true, Direction::Forward) => "health table",
    };
    note_attempt(kernel, cells);
    if is_solved {
        note_success(kernel, question);
    }
}

pub(super) fn note_attempt(kernel: &'static str, cells: &Grid) {
    COUNTS.with_borrow_mut(|counts| *counts.attempts.entry(kernel).or_default() += 1);
    if cells.value(0, 0) == POISON {
        // This is a panic without the message, which would flood the test output.
        std::panic::resume_unwind(Box::new("poisoned cell"));
    }
}

pub(crate) fn note_success(kernel: &'static str, question: &'static str) {
    COUNTS.with_borrow_mut(|counts| *counts.successes.entry((kernel, question)).or_default() += 1);
}

/// Notes some rows that the vector kernel has solved, with the name of its form.
pub(super) fn note_stretch(form: &'static str, rows_per_pass: usize) {
    note_success("form", form);
    if rows_per_pass == 2 {
        note_success("two rows", "answer");
    }
}

pub(super) fn note_passes(count: usize) {
    COUNTS.with_borrow_mut(|counts| counts.passes += count);
}

/// What the kernels did on this thread during `work`.
pub(crate) fn watch(work: impl FnOnce()) -> Counts {
    COUNTS.take();
    work();
    COUNTS.take()
}
