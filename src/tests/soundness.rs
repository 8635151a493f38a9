//! Safe functions refuse arguments that would take them out of bounds.

use super::cases::{Case, written};
use super::oracle::Dungeon;
use crate::cell::CellType;
use crate::kernel::{self, Choices, Kernel, Recorder, Table, Tile};
use crate::rules::LAST_NEED;
use crate::simd::Isa;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;

fn is_refused_by_every_kernel(recorder: &impl Recorder) -> bool {
    let case = Case::packed(vec![Dungeon::plain(vec![vec![-1; 32]; 32])], CellType::I32);
    let vectors = Some(Isa::detect()).filter(|isa| isa.is_vector()).map(Kernel::Segments);
    vectors.into_iter().chain([Kernel::Scalar64, Kernel::Scalar128]).all(|kernel| {
        let tile = &mut Tile::whole(case.grid(), LAST_NEED);
        catch_unwind(AssertUnwindSafe(|| kernel::solve(kernel, tile, &case.rules(), recorder)))
            .is_err()
    })
}

#[test]
fn every_kernel_refuses_a_recorder_that_is_too_small() {
    let refuse = |entries: &mut _| {
        Ok(is_refused_by_every_kernel(
            &Table::new(entries, (1, 1), &AtomicBool::new(false)).whole(),
        ))
    };
    assert_eq!(written(1, -7i64, refuse), Ok((true, vec![-7])));
    assert!(is_refused_by_every_kernel(&Choices::<false> { bytes: &[Cell::new(0)], cols: 32 }));
}

/// Fails to compile if `$type` has the trait: `which` would then have two candidates.
macro_rules! assert_lacks {
    ($type:ty: $trait:path) => {{
        trait Ambiguous<Candidate> {
            fn which() {}
        }
        impl<T> Ambiguous<()> for T {}
        impl<T: $trait> Ambiguous<bool> for T {}
        let _ = <$type as Ambiguous<_>>::which;
    }};
}

// Two threads must not be able to write to one table without the unsafe `part`.
const _: fn() = || {
    assert_lacks!(Table: Clone);
    assert_lacks!(Table: Recorder);
    assert_lacks!(kernel::TablePart: Send);
    assert_lacks!(kernel::TablePart: Sync);
    assert_lacks!(Choices<false>: Send);
    assert_lacks!(Choices<false>: Sync);
};

#[test]
#[cfg(debug_assertions)]
fn room_that_nothing_has_written_is_poisoned() {
    let mut scratch = crate::memory::Scratch::<u8, 8>::new();
    for len in [8, 100] {
        // SAFETY: a debug build has written every byte, which is what this test is about.
        assert_eq!(unsafe { scratch.room(len).unwrap().assume_init_ref() }, vec![0xA5; len]);
    }
}
