//! The text reader of the C examples.

mod support;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use support::{Outcome, compile_unlinked, run};

fn read(text: impl AsRef<[u8]>) -> Outcome {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        compile_unlinked("print_grid", &["tests/c/print_grid.c", "examples/c/reader"])
    });
    run(Command::new(&*PROGRAM).arg("12"), text.as_ref())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_spelling_of_one_grid_reads_alike_and_in_silence() {
    for text in [
        "1,-2,3\n4,5,60\n",
        "1;-2;3\r\n4;5;60",
        "1\t-2\t3\r4\t5\t60\r",
        "1,-2,3\r\r\n4,5,60\u{2028}\u{1a}",
        "  1  -2   3\n  4   5  60  \n",
        "\t1\t-2\t3\n\t4 5\t60\n",
        "1 ,\t-2 , 3\n4,\u{a0}5, 60",
        "\u{feff}1,-2,3\n4,5,60",
        "\n,,\n1,-2,3\n\n , ,\n\"\",\"\"\n4,5,60\n\n",
        "1,-2,3,\n4,5,60,\"\"\n",
        "\"1\",\" -2 \",'3'\n\"4\",\"5\",\"60\"",
        "+1,\u{2212}2,3.0\n4.,05,6e1",
        "1.000000000000000000e+00 \u{2013}2.0E0 .3e1\n400e-2 5.000 0.06e+03",
        "1.000,-2.000,3.000\n4.000,5.000,60.000",
        "[[1,-2,3],[4,5,60]]",
        "[\n  [\n    1,\n    -2,\n    3\n  ],\n  [4, 5, 60,],\n]\n",
        "[[ 1 -2  3]\n [ 4  5 60]]\n",
        "[[ 1. -2.\n   3.]\n [ 4.  5.\n  60.]]",
        "[1, -2, 3]\n[4, 5, 60]\n",
        "{{1, -2, 3}, {4, 5, 60}};",
        "[[\"1\",\"-2\",\"3\"],[\"4\",\"5\",\"60\"]]",
        "```\n1,-2,3\n4,5,60\n```\n",
        "```\n[[1,-2,3],[4,5,60]]\n```\n",
    ] {
        let outcome = read(text);
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("1 -2 3 / 4 5 60", ""), "{text:?}");
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            read(utf16("\u{feff}Höhle 🐉\r\n1\t\u{2212}2\r\n3\t\u{a0}4\r\n", bytes)).succeeded(),
            "1 -2 / 3 4"
        );
    }
}

#[test]
fn numbers_are_exact_to_the_ends_of_the_range() {
    let outcome = read(
        "-9223372036854775808 9223372036854775807 9007199254740993.0 9.223372036854775807e18 -0 0e99999999999999999999",
    );
    assert_eq!(
        outcome.succeeded(),
        "-9223372036854775808 9223372036854775807 9007199254740993 9223372036854775807 0 0"
    );
    assert_eq!(read("7").succeeded(), "7");
    assert_eq!(read("1\n2\n").succeeded(), "1 / 2");
    assert_eq!(read("001,020\n100,200").succeeded(), "1 20 / 100 200");
}

#[test]
fn whatever_is_skipped_or_doubtful_gets_a_note() {
    for title in [
        &b"The crypt"[..],
        b"a,b",
        b"Level 3",
        b"Level 3,,",
        b"\"x, y\",\"z\"",
        b"c1,c2",
        b"# 3,4",
        b"sep=,",
        b"2026 draft [2]",
        b"H\xf6hle",
    ] {
        let outcome = read([b"\n", title, b"\n\n1,2\n3,4\n"].concat());
        assert!(outcome.stderr.contains("line 2, column 1: note: skipped"), "{outcome:?}");
        assert_eq!(outcome.succeeded(), "1 2 / 3 4");
    }
    for (text, cells, note) in [
        (
            "array([[1, 2],\n       [3, 4]], shape=(2, 2), dtype=int8)",
            "1 2 / 3 4",
            "before the first bracket",
        ),
        ("Input: dungeon = [[1,2],[3,4]]", "1 2 / 3 4", "before the first bracket"),
        ("5;1.000", "5 1", "column 3: note: read .000 as decimals"),
        ("0,1,2\n7,8,9", "0 1 2 / 7 8 9", "numbers the columns"),
        ("id,a\n1,7\n2,7\n3,7", "1 7 / 2 7 / 3 7", "numbers the rows"),
        (&("words\n".repeat(30) + "5"), "5", "skipped 30 lines"),
    ] {
        let outcome = read(text);
        assert!(outcome.stderr.contains(note), "{outcome:?}");
        assert_eq!(outcome.succeeded(), cells);
    }
}

#[test]
fn faults_are_refused_with_their_cause_line_and_column() {
    for (text, line, column, cause) in [
        ("1,2,3\n4,5\n", 2, 4, "ragged"),
        ("1,2\r\n\r\n3,4,5\r\n", 3, 5, "ragged"),
        ("[[1,2],[3]]", 1, 10, "ragged"),
        ("[[1],[]]", 1, 7, "ragged"),
        ("1,,3\n4,5,6", 1, 3, "hole"),
        ("1\t\t3\n4\t\t6", 1, 3, "hole"),
        (",2\n,4", 1, 1, "hole"),
        ("1\t2\t\n\t5\t6", 2, 1, "hole"),
        ("1,\"\",3", 1, 3, "hole"),
        ("[[1,,2]]", 1, 5, "hole"),
        ("[[1],,[2]]", 1, 6, "hole"),
        (",0,1\n0,5,6", 1, 1, "hole"),
        ("1,2\n\u{2212}3,4.5", 2, 4, "fraction"),
        ("1e-1", 1, 1, "fraction"),
        ("1.0000000000000000000001", 1, 1, "fraction"),
        ("1,2\n3,x", 2, 3, "'x' is not a number"),
        ("1,2\ntotal\n3,4", 2, 1, "'total' is not a number"),
        ("1,x,3\n4,5,6", 1, 3, "'x' is not a number"),
        ("1,x", 1, 3, "'x' is not a number"),
        ("x 2\n3 4", 1, 1, "'x' is not a number"),
        ("about 1,2,3\n4,5,6", 1, 1, "'about' is not a number"),
        ("NaN,nan\n1,2", 1, 1, "'NaN' is not a number"),
        ("0x10\n5", 1, 1, "'0x10' is not a number"),
        ("1\n2e", 2, 1, "not a number"),
        ("1\n--2", 2, 1, "not a number"),
        ("1\n\"2", 2, 1, "not a number"),
        ("9223372036854775808", 1, 1, "out of range"),
        ("0 -9223372036854775809", 1, 3, "out of range"),
        ("1e99999999999999999999", 1, 1, "out of range"),
        ("1,5;2,5\n", 1, 4, "mixed separators"),
        ("1,2\n3 4", 2, 2, "mixed separators"),
        ("1,2\n\"1,234\",5", 2, 1, "thousands"),
        ("1,000\n2,000", 1, 1, "thousands"),
        ("1\u{a0}234\n5\u{a0}678", 1, 1, "thousands"),
        ("1 234\t5\n6\t7 890", 1, 1, "thousands"),
        (",a,b\n0,5,6\n1,7,8", 1, 1, "row labels"),
        ("   a  b\n0  5  6\n1  7  8", 1, 1, "row labels"),
        ("[[1 2 ... 9]]", 1, 7, "left out"),
        ("[[1,2],[3,4]", 1, 1, "never closed"),
        ("[[1,2],[3,4", 1, 8, "never closed"),
        ("[[[1]]]", 1, 3, "two dimensions"),
        ("[[1],2]", 1, 6, "outside the brackets"),
        ("[1 2; 3 4]", 1, 5, "semicolon"),
        ("[1 2\n3 4]", 1, 1, "one row or many"),
        ("[[1]]\n[[2]]", 2, 1, "after the end"),
        ("", 1, 1, "no grid"),
        ("only\nwords\n", 3, 1, "no grid"),
        ("[[]]", 1, 3, "no grid"),
        ("1 2 3 4 5 6 7\n1 2 3 4 5 6 7", 2, 11, "limit of 12 cells"),
    ] {
        let outcome = read(text);
        outcome.refused(&format!("grid: line {line}, column {column}: "));
        outcome.refused(cause);
    }
}

#[test]
fn other_encodings_are_refused_by_name() {
    read(b"\xff\xfe\0\x001\0\0\0").refused("line 1, column 1: the UTF-32 encoding");
    read(utf16("1,2", u16::to_le_bytes))
        .refused("line 1, column 2: byte 0x00 means a binary file or an encoding");
    read(b"\xff\xfe1\0,").refused("half a character");
    read(b"1,2\n3,\x964").refused("line 2, column 3: byte 0x96 is in an encoding");
    read(b"PK\x03\x04").refused("binary file");
}

#[test]
fn mutated_files_are_read_or_refused_and_never_crash() {
    run(
        &mut Command::new(compile_unlinked(
            "mutate",
            &["tests/c/mutate_text.c", "examples/c/reader"],
        )),
        b"",
    )
    .succeeded();
}
