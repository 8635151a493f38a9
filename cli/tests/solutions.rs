//! `dungeon check` on right and faulty solutions in each language.
//!
//! In `solutions/`, each follows a line `=== FILE: OUTCOME`. For a faulty one, the outcome is the
//! verdict, whether a grid of at most 30 cells shows it, and some words of the report.

#[path = "../../tests/support/process.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod process;

use process::run;
use serde_json::Value;
use std::fs;
use std::process::Command;

fn check_all(solutions: &str) {
    for entry in solutions["=== ".len()..].split("\n=== ") {
        let (title, source) = entry.split_once('\n').unwrap();
        let (name, outcome) = title.split_once(": ").unwrap();
        let folder = tempfile::TempDir::with_prefix("my solutions ").unwrap();
        // As Windows saves it.
        fs::write(folder.path().join(name), format!("\u{feff}{source}").replace('\n', "\r\n"))
            .unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
        command.current_dir(&folder).env("TMPDIR", folder.path()).args(["check", "--json", name]);
        if outcome.starts_with("too_slow") {
            command.arg("--time-limit=1");
        }
        let checked = run(&mut command, b"");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{name} left a file");
        if let Some(message) = outcome.strip_prefix("not tried, ") {
            checked.refused(message);
            continue;
        }
        let found: Value = serde_json::from_str(&checked.stdout).expect(&checked.stderr);
        let [verdict, size, words] = outcome.splitn(3, ", ").collect::<Vec<_>>()[..] else {
            assert_eq!((checked.code, &found["verdict"]), (Some(0), &"right".into()), "{found}");
            continue;
        };
        assert!(found["verdict"] == verdict && checked.stdout.contains(words), "{name}: {found}");
        let grid: Vec<Vec<i64>> = serde_json::from_value(found["grid"].clone()).unwrap();
        assert!(size == "large" || grid.concat().len() <= 30, "{name}: {found}");
        assert_eq!((checked.code, &found["min_health"]), (Some(1), &textbook(&grid).into()));
    }
}

fn textbook(grid: &[Vec<i64>]) -> i64 {
    let mut needs = vec![i64::MAX; grid[0].len() + 1];
    needs[grid[0].len() - 1] = 1;
    for (col, cell) in grid.iter().rev().flat_map(|row| row.iter().enumerate().rev()) {
        needs[col] = (needs[col].min(needs[col + 1]) - cell).max(1);
    }
    needs[0]
}

#[test]
#[ignore = "takes half a minute; .ci/run runs it"]
fn cpp() {
    check_all(include_str!("solutions/cpp.txt"));
}

#[test]
#[ignore = "needs a JDK; .ci/run runs it"]
fn java() {
    check_all(include_str!("solutions/java.txt"));
}

#[test]
#[ignore = "needs Node; .ci/run runs it"]
fn javascript() {
    check_all(include_str!("solutions/javascript.txt"));
}

#[test]
#[ignore = "needs Python; .ci/run runs it"]
fn python() {
    check_all(include_str!("solutions/python.txt"));
}
