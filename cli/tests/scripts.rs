//! What scripts and judges rely on: a given route, several files, the JSON, and the manual's
//! recipes.

#[path = "../../tests/support/process.rs"]
mod process;

use process::{Outcome, run};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dungeon");
const CLASSIC: &str = "-2 -3 3\n-5 -10 1\n10 30 -5\n";

fn solve(options: &str, text: &str) -> Outcome {
    run(Command::new(PROGRAM).args(options.split_whitespace()), text.as_bytes())
}

/// The JSON has these keys and values. Those in `absent` it does not have.
#[track_caller]
fn has(options: &str, text: &str, code: i32, wanted: Value, absent: &[&str]) {
    let outcome = solve(&format!("--json {options}"), text);
    let found: Value = serde_json::from_str(&outcome.stdout).unwrap();
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(found.get(key), Some(value), "{key} in {found}");
    }
    assert!(absent.iter().all(|key| found.get(key).is_none()), "{found}");
    assert_eq!((outcome.code, solve(options, text).code), (Some(code), Some(code)));
}

fn folder_with(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("levels")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    folder
}

#[test]
fn a_given_route_is_scored_and_drawn() {
    let scored = |need: i64, is_best: bool| json!({"route_need": need, "route_is_best": is_best});
    has("--route RRDD", CLASSIC, 0, scored(7, true), &["why", "route_fails_at"]);
    has("--route DRDR --start-health 18", CLASSIC, 0, scored(18, false), &["route_why"]);
    has("--route DR", "-1 -1\n-1 -1", 0, scored(4, true), &[]);
    has("--route=", "-4", 0, scored(5, true), &[]);
    let text = solve("--route DDRR", CLASSIC).succeeded();
    let given = "given route: DDRR\nit needs: 8, and is not a best route\n[ ] is the route\n\
                 [ -2]  -3    3\n[ -5] -10    1\n[ 10][ 30][ -5]\n";
    assert!(text.starts_with("min health: 7\nroute: RRDD\n") && text.ends_with(given), "{text}");
}

#[test]
fn a_route_that_he_does_not_survive_names_the_cell() {
    for (options, need, cause, [row, col], words) in [
        ("--wall 30", None, "wall", [2, 1], "he meets a wall"),
        ("--wall 30 --start-health 50", None, "wall", [2, 1], "he meets a wall"),
        ("--wall 30 --start-health 7", None, "start_health", [1, 0], "starting with 7, he dies"),
        ("--max-health 17", None, "cap", [1, 1], "under the cap of 17, he dies"),
        ("--start-health 17", Some(18), "start_health", [1, 1], "starting with 17, he dies"),
    ] {
        let options = format!("--route DRDR {options}");
        let wanted = json!({
            "route_need": need, "route_is_best": false, "route_why": cause, "route_fails_at": [row, col]
        });
        has(&options, CLASSIC, 1, wanted, &["why"]);
        let text = solve(&options, CLASSIC).stdout;
        assert!(
            text.contains(&format!("{words} at row {}, column {} (", row + 1, col + 1)),
            "{text}"
        );
    }
    let wanted = json!({"min_health": null, "route_need": null, "route_is_best": false});
    has("--route R --wall 9", "-1 9", 1, wanted, &[]);
    assert!(solve("--route R --wall 9", "-1 9").stdout.ends_with("where he fails\n[-1]< #>\n"));
}

/// The page's tests read the same cases, so that the two give the same cause.
#[test]
fn a_route_fails_for_the_cause_that_the_page_gives() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../tests/route_failures.json")).unwrap();
    for case in cases {
        let mut options = format!("--wall 99 --route {}", case["moves"].as_str().unwrap());
        for (key, option) in [("start", "--start-health"), ("cap", "--max-health")] {
            options.extend(case.get(key).map(|health| format!(" {option} {health}")));
        }
        let grid = case["grid"].as_str().unwrap().replace(';', "\n").replace('#', "99");
        let wanted = json!({"route_why": case["why"], "route_fails_at": case["at"]});
        has(&options, &grid, 1, wanted, &[]);
    }
}

#[test]
fn moves_that_are_no_route_are_refused_with_the_cause() {
    solve("--route LUDD", CLASSIC).refused("move 1 is 'L', and not R or D");
    solve("--route RRDd --json", CLASSIC).refused("move 4 is 'd'");
    solve("--route R", CLASSIC).refused("it has 1 R and 0 D, and 3 x 3 cells take 2 R and 2 D");
    solve("--route RRRD", CLASSIC).refused("it has 3 R and 1 D");
}

#[test]
fn json_says_why_and_where_he_fails() {
    has("--wall 9", "9 0\n0 0", 1, json!({"why": "start_is_wall"}), &["furthest", "least_cap"]);
    let at_exit = json!({"why": "exit_is_wall", "furthest": [[0, 1], [1, 0]]});
    has("--wall 9 --max-health 5", "0 0\n0 9", 1, at_exit, &["least_cap", "doors"]);
    let cut_off = json!({"why": "walls", "furthest": [[0, 1]], "doors": [[0, 2], [1, 1]]});
    has("--wall 9 --start-health 5", "-1 -1 9\n-9 9 -1\n9 -1 -1", 1, cut_off, &["chokepoints"]);
    let capped = json!({"why": "cap", "least_cap": 7, "furthest": [[1, 2]]});
    has("--max-health 6", CLASSIC, 1, capped, &["lowest_health", "from_any_start"]);
    let both = json!({
        "why": "cap", "furthest": [], "from_any_start": {"least_cap": 7, "furthest": [[1, 2]]}
    });
    has("--max-health 6 --start-health 2", CLASSIC, 1, both, &["least_cap"]);
    let weak = json!({"why": "start_health", "min_health": 7, "furthest": [[1, 2]], "doors": []});
    has("--start-health 6", CLASSIC, 1, weak, &["least_cap", "live_cells"]);
    let either = json!({"why": "start_health", "least_cap": 21});
    has("--start-health 1 --max-health 10 --wall 99", "0 30 -20\n-5 99 0\n0 0 0", 1, either, &[]);
}

#[test]
fn mending_lists_and_draws_the_walls_and_leaves_the_exit_status_alone() {
    let level = "-1 99 -9\n99 99 99\n-2 99 -1";
    let any = json!({"walls": [[1, 0], [2, 1]], "min_health": 5, "route": "DDRR"});
    has("--wall 99 --mend", level, 1, json!({"min_health": null, "mend": any}), &[]);
    let weak = json!({"walls": [[0, 1], [1, 1], [1, 2]], "min_health": 3, "route": "RDRD"});
    has("--wall 99 --mend --start-health 4", level, 1, json!({"mend": weak}), &[]);
    has("--wall 99 --mend --start-health 2", level, 1, json!({"mend": null}), &[]);
    has(
        "--mend",
        CLASSIC,
        0,
        json!({"mend": {"walls": [], "min_health": 7, "route": "RRDD"}}),
        &[],
    );
    has("--wall 99", level, 1, json!({}), &["mend"]);

    let text = solve("--wall 99 --mend", level).stdout;
    let (_, mended) = text.split_once("\n\nwalls to open: 2").unwrap();
    assert!(include_str!("../../docs/command.md").contains(mended), "{mended}");
    assert!(solve("--wall 99 --mend --start-health 2", level).stdout.contains("cannot be mended"));
    for (options, text, is_offered) in [
        ("--wall 99", level, true),
        ("--wall 3 --start-health 7", CLASSIC, true),
        ("--wall 3", CLASSIC, false),
        ("--wall 99 --start-health 6", CLASSIC, false),
    ] {
        assert_eq!(solve(options, text).stdout.contains("--mend"), is_offered, "{options}");
    }
}

#[test]
fn json_has_what_the_text_says_of_a_level_that_he_finishes() {
    let wanted = json!({
        "exit_health": 1, "exit_route": "RRDD", "live_cells": 5, "chokepoints": [[0, 1], [0, 2], [1, 2]],
        "lowest_health": 1, "lowest_cell": [2, 2], "file": null
    });
    has("--start-health 7", CLASSIC, 0, wanted, &["why", "furthest", "doors", "route_need"]);
    has("--start-health 8", CLASSIC, 0, json!({"exit_health": 36, "exit_route": "DDRR"}), &[]);
    has("--start-health 6", CLASSIC, 1, json!({"exit_health": null, "exit_route": null}), &[]);
    let unknown = json!({"exit_health": 1, "lowest_health": null, "chokepoints": null});
    has("--start-health 2", "9223372036854775807 -9223372036854775808", 0, unknown, &[]);
}

#[test]
fn both_reports_count_what_was_read_and_left_out() {
    for (options, text, [lines, columns]) in [
        ("", "# a note\n5,6,7\n\n8,9,4", [0, 0]),
        ("", "The crypt\n,a,b,c\n0,5,6,7\n1,8,9,4", [2, 1]),
        ("--header=1 --index=2", "x\n1,1,5,6,7\n1,1,8,9,4", [1, 2]),
        ("", ",,,\n,5,6,7\n,8,9,4", [0, 1]),
        ("", "Sample\n2 3\n5 6 7\n8 9 4", [1, 0]),
        ("", "Example 1:\n[[5,6,7],[8,9,4]]", [1, 0]),
        ("--tile .=1", "The room\n...\n...", [1, 0]),
    ] {
        let wanted =
            json!({"rows": 2, "cols": 3, "skipped_lines": lines, "skipped_columns": columns});
        has(options, text, 0, wanted, &[]);
        let read = format!("\nread: 2 rows and 3 columns; left out: {lines} line");
        let report = solve(options, text).succeeded();
        assert!(report.contains(&read) && report.contains(&format!(" and {columns} column")));
    }
}

#[test]
fn every_file_is_solved_and_the_worst_status_is_kept() {
    let odd = "a\"\u{202e}\u{9b}";
    let files = [("good", CLASSIC), ("shut", "9"), ("bad", "1,2\n3"), (odd, "-1")];
    let folder = folder_with("several", &files);
    let solve = |arguments: &[&str]| {
        run(Command::new(PROGRAM).current_dir(&folder).arg("--wall=9").args(arguments), b"-4")
    };
    assert_eq!(solve(&["good", "-"]).code, Some(0));
    assert_eq!(solve(&["shut", "good"]).code, Some(1));
    let outcome = solve(&["--json", "bad", "shut", "missing", "-", "./good", odd]);
    let name = |line| serde_json::from_str::<Value>(line).unwrap()["file"].clone();
    let names = Value::from_iter(outcome.stdout.lines().map(name));
    assert_eq!((outcome.code, names), (Some(2), json!(["shut", null, "./good", odd])));
    assert!(
        outcome.stdout.is_ascii() && outcome.stderr.starts_with("bad: line 2, column 2: ragged")
    );
    assert!(outcome.stderr.contains("\nmissing: cannot open"));
    let text = solve(&["good", odd]).succeeded();
    assert!(text.contains("\nfile: good\n") && text.contains("\nfile: a\"\\u{202e}\\u{9b}\n"));
    let outcome = solve(&["--route=RRDD", "shut", "good"]);
    assert!(outcome.code == Some(2) && outcome.stdout.contains("is a best route"), "{outcome:?}");
}

/// Runs a shell block of the manual in a folder with these files.
fn run_recipe(number: usize, files: &[(&str, &str)]) -> (Option<i32>, String) {
    let recipe = include_str!("../../docs/command.md").split("```sh\n").nth(number).unwrap();
    // Each test has a thread, and so a folder, of its own.
    let folder = folder_with(std::thread::current().name().unwrap(), files);
    let path =
        format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.current_dir(folder).env("PATH", path).args(["-c", recipe.split("```").next().unwrap()]);
    let outcome = run(&mut shell, b"");
    (outcome.code, outcome.stdout)
}

#[test]
fn the_recipe_for_a_folder_fails_on_any_bad_level() {
    let good = ("levels/a.csv", "-2,-3\n99,-4");
    assert_eq!(run_recipe(1, &[good]), (Some(0), String::new()));
    let (code, printed) = run_recipe(1, &[good, ("levels/b.csv", "-15,-15")]);
    assert!(code == Some(1) && printed.lines().count() == 1 && printed.contains("levels/b.csv"));
    assert_eq!(run_recipe(1, &[good, ("levels/b.csv", "1,x")]).0, Some(1));
    assert_eq!(run_recipe(1, &[]).0, Some(1));
}

#[test]
fn the_recipe_for_a_judge_accepts_every_best_route_and_no_other() {
    for (answer, code) in [
        ("RRDD\n", 0),
        ("R D R D\r\n", 0),
        ("\u{feff}RRDD\r\n", 0),
        ("R\0R\0D\0D\0", 0),
        ("DDRR", 1),
        ("LUDD", 2),
        ("R", 2),
        ("", 2),
        ("--help", 2),
    ] {
        let files = [("level.txt", "3 3\n-1 -1 -1\n-9 -1 -1\n-9 -9 -1\n"), ("answer.txt", answer)];
        let (status, verdict) = run_recipe(2, &files);
        assert_eq!((status, verdict == "accepted\n"), (Some(code), code == 0), "{answer}");
    }
}

#[test]
fn the_recipe_for_a_judge_reads_two_columns_and_owns_up_to_a_bad_test() {
    let verdict = |level| run_recipe(2, &[("level.txt", level), ("answer.txt", "RD")]);
    assert_eq!(verdict("2 2\n-1 -2\n-3 -4\n"), (Some(0), "accepted\n".into()));
    for level in ["2 2\n-1 -2\n-3 x\n", "2 2\n-1 -2\n-3 -4\n2 2\n0 -9\n0 0\n"] {
        assert_eq!(verdict(level), (Some(3), "the test file is bad\n".into()));
    }
}
