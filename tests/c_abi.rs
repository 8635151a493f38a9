//! The C programs in `tests/c`, linked against the real shared library.

mod support;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use support::{compile, compile_unlinked, library, run};

/// Worked out apart from the library, so that a silent fall back to portable code fails.
fn best_kernel() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return "avx2";
    }
    if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }
}

fn run_suite(suite: &str) {
    static HARNESS: LazyLock<PathBuf> =
        LazyLock::new(|| compile("harness", &["tests/c/harness", "tests/c/questions.c"]));
    run(Command::new(&*HARNESS).args([best_kernel(), suite]).env_remove("DUNGEON_KERNEL"), b"")
        .succeeded();
    run(Command::new(&*HARNESS).args(["portable", suite]).env("DUNGEON_KERNEL", "portable"), b"")
        .succeeded();
}

#[test]
fn known_grids_get_their_answers_from_every_function() {
    run_suite("answers");
}

#[test]
fn every_argument_error_is_named_and_writes_nothing() {
    run_suite("errors");
}

#[test]
fn nothing_but_the_cells_is_read() {
    run_suite("guard_pages");
}

#[test]
fn calls_work_from_many_threads_on_small_stacks_and_after_fork() {
    run_suite("concurrency");
}

#[test]
fn the_programs_written_against_each_release_still_work() {
    for minor in 0..=6 {
        let source = &format!("tests/c/abi_1_{minor}.c");
        for define in ["-DALONE", "-DWITH_HEADER"] {
            run(&mut Command::new(compile("abi", &[source, define, "-std=c99"])), b"").succeeded();
        }
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use super::*;

    fn run_resources(check: &str) {
        static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
            compile("resources", &["tests/c/resources.c", "tests/c/questions.c", "-ldl"])
        });
        run(Command::new(&*PROGRAM).arg(check), b"").succeeded();
    }

    #[test]
    fn each_failed_allocation_gives_out_of_memory_and_leaks_nothing() {
        run_resources("failures");
    }

    #[test]
    fn small_and_thin_grids_take_no_heap() {
        run_resources("no_heap");
    }

    #[test]
    fn threads_start_only_when_asked_for_and_useful_and_are_all_joined() {
        run_resources("threads");
    }

    #[test]
    fn no_call_is_a_cancellation_point() {
        run_resources("cancellation");
    }

    #[test]
    fn billions_of_cells_take_little_memory() {
        run_resources("memory");
    }

    #[test]
    fn the_library_can_be_unloaded_right_after_a_threaded_call() {
        run(
            Command::new(compile_unlinked("unload", &["tests/c/unload.c", "-ldl", "-rdynamic"]))
                .arg(library()),
            b"",
        )
        .succeeded();
    }

    #[test]
    fn a_program_linked_by_path_records_only_the_name() {
        let sources = ["examples/c/minimal.c", &library().display().to_string()];
        let program = compile_unlinked("by_path", &sources);
        let dynamic = run(Command::new("readelf").arg("-d").arg(program), b"").succeeded();
        assert!(dynamic.contains("[libdungeon.so]"), "{dynamic}");
    }

    #[test]
    fn exactly_the_listed_symbols_are_exported() {
        let listing =
            run(Command::new("nm").args(["-D", "--defined-only"]).arg(library()), b"").succeeded();
        let mut exported: Vec<_> =
            listing.lines().filter_map(|line| line.split(' ').next_back()).collect();
        exported.sort();
        assert_eq!(exported, include_str!("exports.txt").lines().collect::<Vec<_>>());
    }
}
