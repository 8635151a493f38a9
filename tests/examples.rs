//! The C and C++ examples, run as a user would run them.

mod support;

use fastrand::Rng;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use support::{Outcome, compile, root, run, scratch};

fn solve(arguments: &[&str], input: &str) -> Outcome {
    static PROGRAM: LazyLock<PathBuf> =
        LazyLock::new(|| compile("solve", &["examples/solve", "examples/solve/reader"]));
    run(Command::new(&*PROGRAM).args(arguments), input.as_bytes())
}

const CLASSIC: &str = "\
min health: 7
route: RRDD
lowest health: 1 at row 3, column 3 (counting from 1)

[ ] is the route, < > the lowest health
[ -2][ -3][  3]
  -5  -10 [  1]
  10   30 < -5>
";

#[test]
fn the_readme_shows_the_minimal_example_and_what_the_run_command_prints() {
    assert_eq!(
        run(&mut Command::new(compile("minimal", &["examples/c/minimal.c"])), b"").succeeded(),
        "min health: 7\n"
    );
    let readme = include_str!("../README.md");
    assert!(readme.contains(include_str!("../examples/c/minimal.c")) && readme.contains(CLASSIC));
}

#[test]
fn the_run_command_builds_and_solves_from_any_directory() {
    let run_in_grids = |arguments: &[&str], input: &[u8]| {
        run(
            Command::new("../run.sh").current_dir(root().join("examples/grids")).args(arguments),
            input,
        )
    };
    assert_eq!(run_in_grids(&[], b"").succeeded(), CLASSIC);
    assert!(
        run_in_grids(&["crypt.csv", "--wall", "99"], b"")
            .succeeded()
            .starts_with("min health: 11\nroute: DDRRDDRRRRRD\n")
    );
    assert_eq!(run_in_grids(&["-", "--max-health", "3"], b"-5").code, Some(1));
    run_in_grids(&["-"], b"1,2\n3").refused("standard input: line 2, column 2: ragged");
}

#[test]
fn solve_applies_each_rule() {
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
fn solve_scales_down_a_large_grid() {
    let printed = solve(&["-"], &format!("{}\n", "-1 ".repeat(300)).repeat(100)).succeeded();
    let map: Vec<_> = printed.lines().skip(5).collect();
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
        assert_eq!((outcome.code, outcome.stdout), (Some(1), expected));
    }
}

#[test]
fn needs_and_json_are_printed_for_each_grid() {
    let needs = solve(&["--needs", "--wall=3", "--max-health=10"], "").succeeded();
    assert!(needs.ends_with("has no way on\n8 - #\n6 - 5\n1 1 6\n"), "{needs}");
    assert_eq!(solve(&["--json"], "").succeeded(), "{\"min_health\": 7, \"route\": \"RRDD\"}\n");
    let two = "2\n1 2\n9 -1\n2 2\n-10 1\n30 -5\n";
    let outcome = solve(&["-", "--json", "--needs", "--wall=9"], two);
    let lines = [
        r#"{"min_health": null, "route": null, "needs": [[null, 2]]}"#,
        r#"{"min_health": 11, "route": "DR", "needs": [[11, 5], [1, 6]]}"#,
    ];
    assert_eq!((outcome.code, outcome.stdout.lines().collect()), (Some(1), lines.to_vec()));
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
        solve(&["-", "--via", "--json", "--wall=9"], "-1 9\n-2 0").succeeded(),
        "{\"min_health\": 4, \"route\": \"DR\", \"via\": [[4, null], [4, 4]]}\n"
    );
}

#[test]
fn a_start_health_is_judged_and_its_live_cells_are_drawn() {
    let from = |arguments: &[&str], text: &str| {
        let outcome = solve(arguments, text);
        let report = outcome.stdout.split("from a start health of ").nth(1).unwrap();
        let lines = report.lines().filter(|line| !line.starts_with("o is live"));
        (outcome.code, lines.collect::<Vec<_>>().join("|"))
    };
    let made_it = "7: he makes it, with at most 1 left|live cells: 5, chokepoints: 3|o!!|..!|..o";
    assert_eq!(from(&["--start-health=7"], ""), (Some(0), made_it.into()));
    let (code, failed) = from(&["--start-health=6", "--wall=30"], "");
    assert!(
        code == Some(1) && failed.ends_with("row 2, column 3 (counting from 1)|---|..-|.#."),
        "{failed}"
    );
    let (_, capped) = from(&["-", "--start-health=2", "--max-health=4"], "20 -9");
    assert!(capped.starts_with("2: he does not make it|least cap that would do: 10|"), "{capped}");
    let (_, large) =
        from(&["-", "--start-health=1"], &format!("{}\n", "0 ".repeat(100)).repeat(50));
    assert!(
        large.contains("5000, chokepoints: 0|50 x 100 cells as a map of 24 x 72|ooo"),
        "{large}"
    );
    assert!(
        solve(&["--start-health=8", "--json"], "").succeeded().contains("\"exit_health\": 36}")
    );
    solve(&["--start-health=0"], "").refused("--start-health: needs a whole number of at least 1");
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
    solve(&[&["-"], &legend[..4]].concat(), ids)
        .refused("tile id 8 at row 2, column 2 has no meaning");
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
    assert_eq!(health(&["--wall=9", "--costs"], "12\n99\n"), "112");
    assert_eq!(health(&["--index=2"], "0,0,-3\n1,1,-4\n"), "8");
    assert!(solve(&["-", "--wall", "9O"], "90").stderr.contains("no cell is the wall '9O'"));
    let esri = "ncols 2\nnrows 1\n5 -9999";
    assert!(solve(&["-"], esri).stderr.contains("pass --wall -9999"));
    assert_eq!(solve(&["-", "--wall=-9999"], esri).stderr, "");
    solve(&["--wall", "--costs"], "").refused("--wall: needs");
    solve(&["--index=-1"], "").refused("--index: needs");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let path = scratch("sparse");
    fs::File::create(&path).unwrap().set_len(1 << 36).unwrap();
    let outcome = solve(&[path.to_str().unwrap()], "");
    fs::remove_file(path).unwrap();
    outcome.refused("over the limit of 1 GiB");
}

#[test]
fn solve_explains_itself_and_its_refusals() {
    assert!(solve(&["--help"], "").succeeded().contains("at most 50000000 cells"));
    solve(&["--wall"], "").refused("--wall: needs a whole number");
    solve(&["--tile", "1"], "").refused("--tile: needs ID=VALUE or ID=wall");
    solve(&["--tile", "1=2", "--wall", "1"], "").refused("already has another meaning");
    solve(&["--max-health", "0"], "").refused("at least 1");
    solve(&["--walls"], "").refused("--walls: unknown option");
    solve(&["a", "b"], "").refused("only one grid");
    solve(&["no-such-file"], "").refused("no-such-file: cannot open");
    solve(&["."], "").refused("cannot read");
    solve(&["-"], "-9223372036854775808").refused("overflow");
    let swing = solve(&["-"], "9223372036854775807 -9223372036854775808").succeeded();
    assert!(swing.starts_with("min health: 2\nroute: R\nlowest health: not known"));
}

#[test]
fn bisection_agrees_with_the_direct_solve() {
    let bisect = compile(
        "bisect",
        &[
            "examples/c/bisect.c",
            "examples/solve/command.c",
            "examples/solve/legend.c",
            "examples/solve/reader",
        ],
    );
    let mut exits = [0; 3];
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let scale = rng.choice([3, 1000, 1 << 40, i64::MAX]).unwrap();
        let (rows, cols) = (rng.usize(1..30), rng.usize(1..30));
        let mut row = || {
            (0..cols).map(|_| format!("{};", rng.i64(-scale..=scale / 3))).collect::<String>()
                + "\n"
        };
        let text: String = (0..rows).map(|_| row()).collect();
        let cap = format!("--max-health={}", scale.saturating_mul(8));
        let arguments: Vec<_> = ["--wall=-3", &cap, "--costs"]
            .into_iter()
            .filter(|_| rng.bool())
            .chain(["-"])
            .collect();
        let (direct, bisected) = (
            solve(&arguments, &text),
            run(Command::new(&bisect).args(&arguments), text.as_bytes()),
        );
        assert_eq!(
            (bisected.code, bisected.stdout.lines().next()),
            (direct.code, direct.stdout.lines().next()),
            "seed {seed}"
        );
        exits[direct.code.unwrap() as usize] += 1;
    }
    assert!(exits.iter().all(|&count| count > 0), "{exits:?}");
}

#[test]
fn streaming_by_strips_agrees_with_the_plain_loop() {
    let (program, path) = (compile("stream", &["examples/c/stream.c"]), scratch("cells.raw"));
    let stream =
        |rows: &str, cols: &str| run(Command::new(&program).arg(&path).args([rows, cols]), b"");
    let mut rng = Rng::with_seed(1);
    // Several strips with a remainder, rows longer than a strip, and one cell.
    for (rows, cols) in [(5000, 1001), (3, 2_200_000), (1, 1)] {
        let cells: Vec<i32> = (0..rows * cols).map(|_| rng.i32(-1_000_000..200_000)).collect();
        fs::write(&path, cells.iter().flat_map(|cell| cell.to_ne_bytes()).collect::<Vec<_>>())
            .unwrap();
        let mut needs = vec![i64::MAX; cols + 1];
        needs[cols - 1] = 1;
        for (index, &cell) in cells.iter().enumerate().rev() {
            needs[index % cols] =
                (needs[index % cols].min(needs[index % cols + 1]) - i64::from(cell)).max(1);
        }
        let outcome = stream(&rows.to_string(), &cols.to_string());
        assert_eq!((outcome.stdout, &*outcome.stderr), (format!("min health: {}\n", needs[0]), ""));
    }
    stream("2", "3").refused("its size is 4 bytes, but 2 x 3 int32_t cells take 24");
    stream("4611686018427387905", "1").refused("no file has the size");
    stream("0", "1").refused("usage");
    stream("-1", "1").refused("usage");
}

#[test]
fn the_level_generator_shows_a_level_that_its_route_just_survives() {
    let program = compile("levels", &["examples/cpp/levels.cpp"]);
    let printed = run(&mut Command::new(&program), b"").succeeded();
    let after =
        |label: &str| printed.split(label).nth(1).unwrap().split_whitespace().next().unwrap();
    let number = |label: &str| after(label).parse::<i64>().unwrap();
    assert!(number("levels:") == 10_000 && number("no route:") > 0 && number("kept:") > 0);
    assert!((20..=30).contains(&number("min health:")));

    // Walk the bracketed cells of the picture, under the cap of 40.
    let damages = printed.split('[').skip(1).map(|cell| cell[..3].trim().parse::<i64>().unwrap());
    let mut health = number("min health:");
    let healths: Vec<_> = damages
        .map(|damage| {
            health = (health - damage).min(40);
            health
        })
        .collect();
    assert_eq!((healths.len(), healths.iter().min()), (after("\nroute:").len() + 1, Some(&1)));
    assert_eq!(number("tightest point:"), 1);

    assert!(run(Command::new(&program).arg("19"), b"").succeeded().contains("kept: 0 "));
    run(Command::new(&program).arg("-1"), b"").refused("invalid options");
}
