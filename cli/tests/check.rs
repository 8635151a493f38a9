//! `dungeon check -- COMMAND` and `dungeon tests`, on programs that need only a shell and awk.
#![cfg(unix)]

#[path = "../../tests/support/process.rs"]
mod process;

use process::{Outcome, run};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_dungeon");
/// A right solution, which shares nothing with the library.
const RIGHT: &str =
    "awk 'NR == 1 { m = $1; n = $2; next } { for (c = 1; c <= n; c++) d[NR - 1, c] = $c }
END {
  for (c = 1; c <= n + 1; c++) need[c] = c == n ? 1 : 1e18
  for (r = m; r > 0; r--) for (c = n; c > 0; c--) {
    x = (need[c] < need[c + 1] ? need[c] : need[c + 1]) - d[r, c]; need[c] = x < 1 ? 1 : x
  }
  printf \"%.0f\\r\\n\", need[1]
}'";

fn dungeon(folder: &Path, arguments: &[&str]) -> Outcome {
    run(Command::new(PROGRAM).current_dir(folder).env("TMPDIR", folder).args(arguments), b"")
}

fn check(options: &str, script: &str) -> Outcome {
    let folder = TempDir::new().unwrap();
    let options = Vec::from_iter(options.split_whitespace());
    let outcome =
        dungeon(folder.path(), &[&["check"], &options[..], &["--", "sh", "-c", script]].concat());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "a file is left");
    outcome
}

#[track_caller]
fn fails(options: &str, script: &str, verdict: &str, why: &str) -> Value {
    let outcome = check(&format!("--json {options}"), script);
    let found: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert!(outcome.code == Some(1) && found["verdict"] == verdict, "{script}: {found}");
    assert!(found["why"].as_str().unwrap().contains(why), "{found}");
    found
}

#[test]
fn a_right_program_passes_whatever_it_says_on_standard_error() {
    let report = check("", &format!("echo warning >&2; {RIGHT}")).succeeded();
    assert!(include_str!("../../docs/checking.md").contains(&report), "{report}");
}

#[test]
fn a_wrong_program_gets_a_small_grid_and_the_likely_cause() {
    let by_total =
        RIGHT.replace("x < 1 ? 1 : x", "x").replace("need[1]", "(need[1] < 1 ? 1 : need[1])");
    let found = fails("", &by_total, "wrong", "not the right one");
    assert_eq!([&found["grid"], &found["min_health"]], [&json!([[-1], [1]]), &json!(2)]);
    let report = check("", &by_total).stdout;
    assert!(include_str!("../../docs/checking.md").contains(&report), "{report}");
}

#[test]
fn a_program_that_misbehaves_never_passes() {
    fails("", "true", "crash", "without giving an answer");
    fails("", "yes", "crash", "more than 64 MiB");
    fails("", "yes >&2", "crash", "more than 64 MiB");
    fails("", &format!("echo The answer is; {RIGHT}"), "wrong", "one whole number");
    fails("--time-limit 0.1", "while :; do :; done", "too_slow", "limit of 0.1 s");
    let found =
        fails("", &format!("{RIGHT}; seq 100 >&2; printf '\\033[2J' >&2; exit 3"), "crash", "3");
    let errors = found["error_output"].as_str().unwrap();
    assert!(errors.starts_with("82\n") && errors.ends_with("100\n\\u{1b}[2J"), "{errors}");
}

#[cfg(target_os = "linux")]
fn is_running(pid: &str) -> bool {
    Path::new("/proc").join(pid).exists()
}

#[test]
#[cfg(target_os = "linux")]
fn children_are_killed_even_outside_the_process_group() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let note = format!("echo $! >>'{}'", log.path().display());
    fails("", &format!("sleep 99 & {note}; {RIGHT}"), "crash", "left another process");
    fails("--time-limit 0.1", &format!("setsid sleep 99 & {note}; wait"), "too_slow", "limit");
    let pids = fs::read_to_string(&log).unwrap();
    assert!(pids.lines().count() >= 2 && !pids.lines().any(is_running), "{pids}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interruption_stops_the_program_and_removes_the_files() {
    let outcome = check("", "kill -INT $PPID; sleep 99");
    outcome.refused("interrupted");
}

#[test]
fn a_program_that_is_slow_to_start_is_not_too_slow() {
    check("--time-limit 0.5 --max-side 3", &format!("sleep 0.6; {RIGHT}")).succeeded();
}

#[test]
fn what_cannot_be_tried_is_refused() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.py"), "def calculateMinimumHP(d): return 1").unwrap();
    fs::write(folder.join("a.go"), "func calculateMinimumHP() {}").unwrap();
    dungeon(folder, &["check", "a.go"]).refused("dungeon check -- COMMAND");
    dungeon(folder, &["check", "c.py"]).refused("c.py: cannot read");
    dungeon(folder, &["check", "--", "./missing"]).refused("no such program");
    dungeon(folder, &["check"]).refused("required");
    dungeon(folder, &["check", "a.py", "--min-cell", "2000"]).refused("is above --max-cell");
    dungeon(folder, &["check", "a.py", "--time-limit", "nan"]).refused("number of seconds");
    let mut without_python = Command::new(PROGRAM);
    without_python.current_dir(folder).env("PATH", folder).args(["check", "a.py"]);
    run(&mut without_python, b"").refused("python3 or python, which is not on the path");
}

#[test]
fn a_grid_file_that_is_named_as_a_command_needs_a_path() {
    let folder = TempDir::new().unwrap();
    for name in ["check", "help"] {
        fs::write(folder.path().join(name), "-4").unwrap();
    }
    assert!(dungeon(folder.path(), &["./check", "help"]).succeeded().starts_with("min health: 5"));
    assert!(dungeon(folder.path(), &["help"]).succeeded().starts_with("min health: 5"));
}

/// The text of each file that `dungeon tests` writes, in the order of their names.
fn tests_with(options: &[&str]) -> Vec<(String, String)> {
    let folder = TempDir::new().unwrap();
    dungeon(folder.path(), &[&["tests", "data"], options].concat()).succeeded();
    dungeon(folder.path(), &["tests", "data"]).refused("not empty");
    let groups = ["sample", "secret"].map(|group| folder.path().join("data").join(group));
    let mut paths = Vec::from_iter(
        groups.iter().flat_map(|group| group.read_dir().unwrap()).map(|file| file.unwrap().path()),
    );
    paths.sort();
    let name = |path: &Path| path.strip_prefix(&folder).unwrap().display().to_string();
    paths.iter().map(|path| (name(path), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn the_tests_keep_to_any_limits_and_have_the_right_answers() {
    let extremes = (i32::MIN.into(), i32::MAX.into());
    for (side, (least, greatest)) in
        [(200, (-1000, 1000)), (4, (-3, 0)), (9, (5, 9)), (1, (-7, -7)), (30, extremes)]
    {
        let options = [
            format!("--max-side={side}"),
            format!("--min-cell={least}"),
            format!("--max-cell={greatest}"),
        ];
        let files = tests_with(&options.each_ref().map(String::as_str));
        let (mut longest, mut lowest) = (0, i64::MAX);
        for test in files.chunks(3) {
            let [(_, answer), (_, description), (name, input)] = test else { panic!() };
            assert!(
                name.ends_with(".in") && description.contains("Catches") && !input.contains('\r')
            );
            let numbers =
                Vec::from_iter(input.split_whitespace().map(|word| word.parse::<i64>().unwrap()));
            assert!(numbers[2..].iter().all(|cell| (least..=greatest).contains(cell)), "{name}");
            longest = longest.max(numbers[0]).max(numbers[1]);
            lowest = lowest.min(*numbers[2..].iter().min().unwrap());
            let right = run(Command::new("sh").args(["-c", RIGHT]), input.as_bytes()).succeeded();
            assert_eq!(right.replace('\r', ""), *answer, "{name}");
        }
        assert_eq!((longest, lowest), (side, least));
    }
}

#[test]
fn the_tests_are_the_grids_that_are_checked_and_never_change() {
    let files = tests_with(&[]);
    assert!(files == tests_with(&[]));
    let log = tempfile::NamedTempFile::new().unwrap();
    check("", &format!("tee -a '{}' | {RIGHT}", log.path().display())).succeeded();
    let checked = fs::read_to_string(&log).unwrap();
    let inputs = Vec::from_iter(files.iter().filter(|(name, _)| name.ends_with(".in")));
    assert_eq!(inputs.iter().map(|(_, text)| text.len()).sum::<usize>(), checked.len());
    assert!(inputs.iter().all(|(_, text)| checked.contains(text)));
}
