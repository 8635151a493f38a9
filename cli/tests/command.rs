//! The command, run as a user would run it.

#[path = "../../tests/support/process.rs"]
mod process;

use process::{Outcome, run};
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dungeon");

/// Empty input stands for the sample.
fn solve(arguments: &[&str], input: &str) -> Outcome {
    let input =
        if input.is_empty() { include_str!("../../examples/grids/classic.csv") } else { input };
    run(Command::new(PROGRAM).args(arguments), input.as_bytes())
}

/// Each line of JSON, up to what it says of the file. `scripts.rs` tests the rest.
fn answers(json: &str) -> Vec<&str> {
    json.lines().map(|line| line.split_once(", \"file\": ").unwrap().0).collect()
}

const CLASSIC: &str = "\
min health: 7
route: RRDD
lowest health: 1 at row 3, column 3 (counting from 1)
read: 3 rows and 3 columns; left out: 0 lines and 0 columns

[ ] is the route, < > the lowest health
[ -2][ -3][  3]
  -5  -10 [  1]
  10   30 < -5>
";

#[test]
fn the_readme_and_the_manual_show_what_it_prints() {
    assert_eq!(solve(&[], "").succeeded(), CLASSIC);
    assert!(include_str!("../../README.md").contains(CLASSIC));
    let crypt = include_str!("../../examples/grids/crypt.csv");
    for outcome in [
        solve(&["--wall", "99", "--max-health", "9"], crypt),
        solve(&["--json", "--needs"], "[[-10, 1], [30, -5]]"),
        solve(&["--route", "RD"], "[[-10, 1], [30, -5]]"),
    ] {
        let is_shown = include_str!("../../docs/command.md").contains(&outcome.stdout);
        assert!(is_shown && !outcome.stdout.is_empty(), "{outcome:?}");
    }
}

#[test]
fn every_file_format_in_the_manual_is_the_same_grid() {
    let blocks = include_str!("../../docs/command.md").split("```text\n").skip(1);
    let files = Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap()));
    assert!(files.len() >= 7);
    for file in files {
        let json = solve(&["--json", "--needs"], file).succeeded();
        assert!(json.contains(r#""needs": [[6, 4, 1], [16, 11, 1]]"#), "{file}: {json}");
    }
}

#[test]
fn the_script_builds_it_and_solves_from_any_directory() {
    let grids = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/grids");
    let run_in_grids = |arguments: &[&str], input: &[u8]| {
        run(Command::new(grids.join("../run.sh")).current_dir(&grids).args(arguments), input)
    };
    let sample = run_in_grids(&[], b"-50").succeeded();
    let (named, unnamed): (Vec<_>, Vec<_>) =
        sample.split_inclusive('\n').partition(|line| line.starts_with("file: "));
    assert!(named.concat().ends_with("/examples/grids/classic.csv\n"));
    assert_eq!(
        unnamed.concat(),
        format!("Solving the sample, examples/grids/classic.csv\n{CLASSIC}")
    );
    let crypt = run_in_grids(&["crypt.csv", "--wall", "99"], b"").succeeded();
    assert!(crypt.starts_with("min health: 11\nroute: DDRRDDRRRRRD\n"));
    assert!(run_in_grids(&["--json"], b"[[-50]]").succeeded().contains(": 51,"));
    assert_eq!(run_in_grids(&["-", "--max-health", "3"], b"-5").code, Some(1));
    run_in_grids(&["-"], b"1,2\n3").refused("standard input: line 2, column 2: ragged");
}

#[test]
fn a_closed_output_pipe_ends_it_quietly() {
    for options in [&["--needs"][..], &["--needs", "--json"]] {
        let mut command = Command::new(PROGRAM);
        command.args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(("-9 ".repeat(400) + "\n").repeat(400).as_bytes())
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn grids_after_a_closed_output_pipe_count_in_the_exit_status() {
    let mut command = Command::new(PROGRAM);
    command.args(["--wall", "9"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let grids = format!("5001\n{}1 1\n9\n", "1 1\n-3\n".repeat(5000));
    child.stdin.take().unwrap().write_all(grids.as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn colour_is_for_terminals_unless_it_is_forced() {
    let forced =
        run(Command::new(PROGRAM).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), b"-4");
    assert!(forced.succeeded().contains("\x1b[1;31m<-4>"));
}

#[test]
fn it_applies_each_rule() {
    let walled = solve(&["--wall=3"], "").succeeded();
    assert!(walled.starts_with("min health: 8\nroute: DDRR\nlowest health: 1 at row 2, column 1"));
    assert!(walled.contains("[ -2]  -3    #\n"));
    assert!(
        solve(&["--costs", "-"], "1 2\n3 4").succeeded().starts_with("min health: 8\nroute: RD\n")
    );
    assert!(solve(&["-"], "-4").succeeded().starts_with("min health: 5\nroute: \n"));
    for arguments in [["--max-health", "6"], ["--wall", "-2"]] {
        let outcome = solve(&arguments, "");
        assert!(outcome.code == Some(1) && outcome.stdout.starts_with("no route"), "{outcome:?}");
    }
}

#[test]
fn it_scales_down_a_large_grid() {
    let printed = solve(&["-"], &format!("{}\n", "-1 ".repeat(300)).repeat(100)).succeeded();
    let map: Vec<_> = printed.lines().skip(6).collect();
    assert!(printed.starts_with("min health: 400\n") && map.len() == 24);
    assert_eq!((map[0], map[23]), (&*"*".repeat(72), &*(".".repeat(71) + "!")));
}

#[test]
fn the_scaled_map_shows_thick_walls_and_thin_ones() {
    let cell = |row, col| if row > 50 && col < 100 || row > 0 && col == 200 { "9 " } else { "-1 " };
    let text: String =
        (0..100).flat_map(|r| (0..300).map(move |c| cell(r, c)).chain(["\n"])).collect();
    let printed = solve(&["-", "--wall", "9"], &text).succeeded();
    let expected = ["#".repeat(24), ".".repeat(24), "+".into(), ".".repeat(22), "!".into()];
    assert_eq!(printed.lines().last().unwrap(), expected.concat());
}

#[test]
fn no_route_says_why_and_where() {
    for (text, cap, why, furthest) in [
        ("9 0\n0 0", "5", "the start, at row 1, column 1, is a wall", ""),
        (
            "0 0\n0 9",
            "5",
            "the exit, at row 2, column 2, is a wall",
            "row 1, column 2 (counting from 1), and 1 more as far",
        ),
        (
            "-7 9 0\n0 9 0\n0 9 0",
            "5",
            "walls cut the exit off",
            "row 3, column 1 (counting from 1)",
        ),
        (
            "-1 -9 0\n-1 -9 0\n9 0 0",
            "5",
            "the cap of 5 is too low\nleast cap that would do: 11",
            "row 2, column 1 (counting from 1)",
        ),
        (
            "-5 0",
            "5",
            "the cap of 5 is too low\nleast cap that would do: 6",
            "none, as he dies in the first, at row 1, column 1",
        ),
    ] {
        let outcome = solve(&["-", "--wall=9", "--max-health", cap], text);
        let mut expected =
            format!("no route: the knight cannot reach the last cell alive\nwhy: {why}\n");
        if !furthest.is_empty() {
            expected += &format!("furthest cell reached: {furthest}\n");
        }
        let (reasons, _) = outcome.stdout.split_once("read: ").unwrap();
        assert_eq!((outcome.code, reasons), (Some(1), &*expected));
    }
}

#[test]
fn needs_and_json_are_printed_for_each_grid() {
    let needs = solve(&["--needs", "--wall=3", "--max-health=10"], "").succeeded();
    assert!(needs.ends_with("has no way on\n8 - #\n6 - 5\n1 1 6\n"), "{needs}");
    assert_eq!(
        answers(&solve(&["--json"], "").succeeded()),
        [r#"{"min_health": 7, "route": "RRDD""#]
    );
    let two = "2\n1 2\n9 -1\n2 2\n-10 1\n30 -5\n";
    let outcome = solve(&["-", "--json", "--needs", "--wall=9"], two);
    let lines = [
        r#"{"min_health": null, "route": null, "needs": [[null, 2]]"#,
        r#"{"min_health": 11, "route": "DR", "needs": [[11, 5], [1, 6]]"#,
    ];
    assert_eq!((outcome.code, answers(&outcome.stdout)), (Some(1), lines.to_vec()));
    let outcome = solve(&["-", "--wall=9"], two);
    assert!(outcome.code == Some(1) && outcome.stdout.contains("\nmin health: 11\n"));
    solve(&["-", "--json", "--needs"], "9223372036854775807 -9223372036854775808")
        .refused("overflow");
}

#[test]
fn the_via_table_is_printed_as_text_and_json() {
    let text = solve(&["--via", "--wall=3", "--max-health=10"], "").succeeded();
    assert!(text.ends_with("is on no route\n8 - #\n8 - -\n8 8 8\n"), "{text}");
    assert_eq!(
        answers(&solve(&["-", "--via", "--json", "--wall=9"], "-1 9\n-2 0").succeeded()),
        [r#"{"min_health": 4, "route": "DR", "via": [[4, null], [4, 4]]"#]
    );
}

#[test]
fn a_start_health_is_judged_and_its_live_cells_are_drawn() {
    let from = |arguments: &[&str], text: &str| {
        let outcome = solve(arguments, text);
        let report = outcome.stdout.split("from a start health of ").nth(1).unwrap();
        let lines = report.lines().filter(|line| !line.ends_with("# a wall"));
        (outcome.code, lines.collect::<Vec<_>>().join("|"))
    };
    let made_it = "7: he makes it, with at most 1 left|the route that leaves him that much: RRDD|\
                   live cells: 5, chokepoints: 3|o!!|..!|..o";
    assert_eq!(from(&["--start-health=7"], ""), (Some(0), made_it.into()));
    let (code, failed) = from(&["--start-health=6", "--wall=30"], "");
    assert!(
        code == Some(1)
            && failed.ends_with("row 2, column 3 (counting from 1)|doors: 0|---|..-|.#."),
        "{failed}"
    );
    let (_, walled) = from(&["--start-health=5", "--wall=9"], "-1 -1 9\n-4 9 -1\n9 -1 -1");
    assert!(walled.ends_with("|doors: 2|--D|.D.|#.."), "{walled}");
    let (_, capped) = from(&["-", "--start-health=2", "--max-health=4"], "20 -9");
    assert!(capped.starts_with("2: he does not make it|least cap that would do: 10|"), "{capped}");
    let (_, large) =
        from(&["-", "--start-health=1"], &format!("{}\n", "0 ".repeat(100)).repeat(50));
    assert!(
        large.contains("5000, chokepoints: 0|50 x 100 cells as a map of 24 x 72|ooo"),
        "{large}"
    );
    assert!(
        solve(&["--start-health=8", "--json"], "").succeeded().contains("\"exit_health\": 36,")
    );
    solve(&["--start-health=0"], "").refused("needs a whole number of at least 1");
    solve(&["--start-health=9", "--max-health=8"], "").refused("is above --max-health");
}

#[test]
fn tiles_and_several_walls_never_collide_with_a_value() {
    let first_line = |arguments: &[&str], text| {
        solve(&[&["-"], arguments].concat(), text).stdout.lines().next().unwrap().to_owned()
    };
    let ids = "1 7 1\n2 8 1\n2 2 1";
    let legend = ["--tile=1=0", "--tile", "2=-7", "--tile=7=wall", "--wall=8"];
    assert_eq!(first_line(&legend, ids), "min health: 22");
    assert_eq!(first_line(&["--tile=1=7", "--tile=7=wall"], "1 1\n7 1"), "min health: 1");
    assert_eq!(first_line(&["--wall=7", "--wall=8", "--costs"], ids), "min health: 9");
    let esri = "ncols 2\nnrows 2\nnodata_value nan\n0 nan\n1 2";
    assert_eq!(first_line(&["--costs"], esri), "min health: 4");
    assert!(first_line(&["--wall=1"], esri).starts_with("no route"));
    solve(&legend[..4], ids).refused("line 2, column 3: tile id 8 has no meaning");
}

#[test]
fn words_and_characters_take_their_meanings() {
    let health = |arguments: &[&str], text| {
        let printed = solve(&[&["-", "--json"], arguments].concat(), text).stdout;
        printed.split([' ', ',']).nth(1).unwrap().to_owned()
    };
    assert_eq!(health(&["--wall", "#"], "0 -1 -1\n# -9 -1"), "4");
    assert_eq!(health(&["--wall", "#"], "0 # -1\n-2 # -3"), "null");
    assert_eq!(health(&["--tile", "NA=-5"], "-1,NA,-20"), "27");
    assert_eq!(health(&["--tile=.=-1", "--tile===-7", "--tile", "#=wall"], ".=\n#.\n"), "10");
    assert_eq!(health(&["--tile=1=-1", "--tile=2=-7"], "12\n21\n"), "10");
    assert_eq!(health(&["--wall=9", "--costs"], "12\n199\n"), "212");
    assert_eq!(health(&["--index=2"], "0,0,-3\n1,1,-4\n"), "8");
    assert_eq!(health(&["--wall", "X", "--tile", "-1=\u{2212}5", "--wall", "-inf"], "-1 -1"), "11");
    let esri = "ncols 2\nnrows 1\n5 -9999";
    assert_eq!(health(&[], esri), "null");
    assert_eq!(health(&["--tile=5=5", "--tile=-9999=-7"], esri), "3");
    solve(&["--wall", "--costs"], "").refused("needs a whole number or a word");
    solve(&["--index=-1"], "").refused("--index");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sparse");
    fs::File::create(&path).unwrap().set_len(1 << 36).unwrap();
    let outcome = solve(&[path.to_str().unwrap()], "");
    fs::remove_file(path).unwrap();
    outcome.refused("over the limit of 1 GiB");
}

/// Runs it on a file, with at most this many kilobytes of address space.
#[cfg(target_os = "linux")]
fn solve_within(kilobytes: usize, options: &str, name: &str, text: &[u8]) -> Outcome {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    let script = format!("ulimit -v {kilobytes} && exec \"$0\" {options} \"$1\"");
    let outcome = run(Command::new("sh").args(["-c", &script, PROGRAM]).arg(&path), b"");
    fs::remove_file(path).unwrap();
    outcome
}

#[test]
#[cfg(target_os = "linux")]
fn reading_takes_the_text_and_ten_bytes_a_cell() {
    // 26 MB of text and a million cells.
    let row = "-1.000000000000000000e+00 ".repeat(1000) + "\r\n";
    let text = [b"H\xf6hle\r\n", row.repeat(1000).as_bytes()].concat();
    assert!(
        solve_within(55_000, "--json", "crlf", &text).succeeded().contains("\"min_health\": 2000,")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_a_refusal() {
    let cells = "1,".repeat(6_000_000);
    let objects = format!("[{}{{}}]", "{\"a\":1},".repeat(1_500_000));
    for text in [" ".repeat(50_000_000), format!("[[{cells}]]"), cells, objects] {
        solve_within(40_000, "--json", "large", text.as_bytes()).refused("out of memory");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn mending_under_any_limit_on_memory_reports_or_refuses() {
    let walls = "9,".repeat(500_000);
    let outcomes = (8..40).map(|megabytes| {
        solve_within(megabytes * 1000, "--wall 9 --mend", "walls", walls.as_bytes()).code
    });
    // With the least memory, the program cannot even be loaded.
    let mut codes = Vec::from_iter(outcomes.skip_while(|&code| code != Some(2)));
    codes.dedup();
    assert_eq!(codes, [Some(2), Some(1)]);
}

#[test]
fn arguments_are_echoed_with_their_controls_escaped() {
    solve(&["a\x1b[2J\u{202e}b"], "").refused(r"a\u{1b}[2J\u{202e}b: cannot open");
    solve(&["--max-health", "\u{202e}\n"], "").refused(r"'\u{202e}\n'");
}

#[test]
fn it_explains_itself_and_its_refusals() {
    assert!(solve(&["--help"], "").succeeded().contains("at most 50000000 cells"));
    assert_eq!(
        solve(&["--version"], "").succeeded(),
        format!("dungeon {}\n", env!("CARGO_PKG_VERSION"))
    );
    solve(&["--wall"], "").refused("--wall");
    solve(&["--tile", "1"], "").refused("needs ID=VALUE or ID=wall");
    solve(&["--tile", "1=2", "--wall", "1"], "").refused("already has another meaning");
    solve(&["--max-health", "0"], "").refused("at least 1");
    solve(&["--walls"], "").refused("--walls");
    solve(&["no-such-file"], "").refused("no-such-file: cannot open");
    solve(&["."], "").refused("cannot read");
    solve(&["-"], "-9223372036854775808").refused("overflow");
    let swing = solve(&["-"], "9223372036854775807 -9223372036854775808").succeeded();
    assert!(swing.starts_with("min health: 2\nroute: R\nlowest health: not known"));
}
