//! The C and C++ examples, run as a user would run them.

mod support;

use fastrand::Rng;
use std::fs;
use std::process::Command;
use support::{compile, run, scratch};

#[test]
fn the_readme_shows_the_minimal_example() {
    let program = compile("minimal", &["examples/c/minimal.c"]);
    assert_eq!(run(&mut Command::new(program), b"").succeeded(), "min health: 7\n");
    assert!(include_str!("../README.md").contains(include_str!("../examples/c/minimal.c")));
}

#[test]
fn bisection_finds_the_answer_in_many_passes() {
    let printed = run(&mut Command::new(compile("bisect", &["examples/c/bisect.c"])), b"");
    assert_eq!(
        printed.succeeded(),
        "by bisection: 5001, in 26 passes\ndirectly: 5001, in 1 pass\n"
    );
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
