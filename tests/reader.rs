//! The reader of `examples/run.sh`.

mod support;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use support::{Outcome, compile_unlinked, run};

const READER: &str = "examples/solve/reader";

fn read_with(flags: &[&str], text: impl AsRef<[u8]>) -> Outcome {
    static PROGRAM: LazyLock<PathBuf> =
        LazyLock::new(|| compile_unlinked("print_grid", &["tests/c/print_grid.c", READER]));
    run(Command::new(&*PROGRAM).arg("12").args(flags), text.as_ref())
}

fn read(text: impl AsRef<[u8]>) -> Outcome {
    read_with(&[], text)
}

#[track_caller]
fn reads_in_silence(flags: &[&str], text: &[u8], cells: &str) {
    let outcome = read_with(flags, text);
    assert_eq!((&*outcome.stdout, &*outcome.stderr), (cells, ""), "{}", text.escape_ascii());
}

/// The text as it is, and as Windows programs save it.
fn as_saved(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.into(), utf16(&marked, u16::to_le_bytes), marked.into(), text.trim_end().into()]
}

/// Lines of fields divided by spaces, as a spreadsheet saves them: padded to one length.
fn as_spreadsheet(text: &str, separator: &str) -> String {
    let width = text.lines().map(|line| line.split(' ').count()).max().unwrap();
    let pad = |line: &str| separator.repeat(width - line.split(' ').count());
    text.lines().map(|line| line.replace(' ', separator) + &pad(line) + "\r\n").collect()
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
        "\n,,\n\n , ,\n\"\",\"\"\n1,-2,3\n4,5,60\n,,\n\n",
        "# a map\n1 -2 3 # starts here, at 1\n  #9 9 9\n4 5 60\t#ends\n#",
        "\"# a map, saved\",,\n1,-2,3# first\n4,5,60, # it's the last\n",
        "# [[7]]\n[[1, -2, 3], # first\n [4, 5, 60]] # last\n",
        "1 -2 3;\n4 5 60;\n",
        "1\t-2\t3,\n4\t5\t60;,\n",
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
fn what_a_file_declares_is_read_in_silence_however_it_was_saved() {
    let esri = "ncols 3\nnrows 2\nxllcorner 0.5\nyllcorner 0\ncellsize 30\n";
    let with_mark = |mark, cell| format!("{esri}NODATA_value {mark}\n5 {cell} 7\n8 9 4\n");
    for (text, cells) in [
        ("2 3\n5 6 7\n8 9 4\n", "5 6 7 / 8 9 4"),
        ("2 3\n5 6 7 8 9 4\n", "5 6 7 / 8 9 4"),
        ("2 1\n5\n6\n", "5 / 6"),
        ("2\n2 2\n5 6\n7 8\n\n1 3\n4 4 4\n", "5 6 / 7 8 | 4 4 4"),
        ("1\n1 2\n2 5\n", "2 5"),
        (&format!("{esri}5 6\n7 8 9\n4\n"), "5 6 7 / 8 9 4"),
        ("NROWS 1\nNCOLS 2\n0 1\n", "0 1"),
        (&with_mark("-9999", "-9999.0"), "5 # 7 / 8 9 4"),
        (&with_mark("-9999.5", "-9999.50"), "5 # 7 / 8 9 4"),
        (&with_mark("nan", "NaN"), "5 # 7 / 8 9 4"),
        (&with_mark("-3.4028234663852886e+38", "-3.402823e+38"), "5 # 7 / 8 9 4"),
        (&with_mark("-9999", "0"), "5 0 7 / 8 9 4"),
        ("\"V1\" \"V2\"\n\"7\" 5 6\n\"3\" 7 8\n", "5 6 / 7 8"),
        ("2\n5 6\n7 8\n", "5 6 / 7 8"),
        ("2\n5 6 7 8\n", "5 6 / 7 8"),
        ("3\n3 3 3\n5 6 7\n8 9 4\n", "3 3 3 / 5 6 7 / 8 9 4"),
        (&with_mark("2147483647", "2147483648"), "5 # 7 / 8 9 4"),
        (&with_mark("2147483647", "2.14748365e+09"), "5 # 7 / 8 9 4"),
        (&with_mark("2147483647", "2147483646"), "5 2147483646 7 / 8 9 4"),
        (&with_mark("-99999999", "-1e+08"), "5 # 7 / 8 9 4"),
    ] {
        let sheets = [",", ";", "\t"].map(|separator| as_spreadsheet(text, separator).into());
        for saved in as_saved(text).iter().chain(&sheets) {
            reads_in_silence(&[], saved, cells);
        }
    }
    for text in [
        ",0,1\n0,5,6\n1,7,8\n",
        ",a,b\n9,5,6\n4,7,8\n",
        "\"\";\"V1\";\"V2\"\n\"1\";5;6\n\"2\";7;8\n",
        "\ta\tb\nNew York\t5\t6\nSt. John's\t7\t8\n",
        ",x,y\n\"Rome, Italy\",5,6\n2020-01-02,7,8\n",
        "{\"grid\": [[5,6],[7,8]]}",
        "```json\n// a map\n{\"grid\": [[5,6],[7,8]]}\n```\n",
        "{\n \"name\": \"a \\\" [[1]] #\",\n \"start\": [0, 0],\n \"map\": {\"rows\": [\n  [5, 6],\n  [7, 8]\n ]}\n}\n",
        "{\"columns\":[0,1],\"index\":[0,1],\"data\":[[5,6],[7,8]]}",
    ] {
        as_saved(text).iter().for_each(|saved| reads_in_silence(&[], saved, "5 6 / 7 8"));
    }
}

#[test]
fn the_flags_say_what_is_not_cells() {
    for (flags, text) in [
        (&["--header"][..], "0,1\n5,6\n7,8"),
        (&["--header"], "# size\n2 2\n5 6\n7 8"),
        (&["--header"], "Level 3\n5 6\n7 8"),
        (&["--header"], ",9,4\n3,5,6\n3,7,8"),
        (&["--index"], "0,5,6\n1,7,8"),
        (&["--index"], "a b,5,6\nc,7,8"),
        (&["--index"], ",a,b\n0,5,6\n1,7,8"),
        (&["--index"], "V1 V2\n1 5 6\n2 7 8"),
        (&["--index=2"], ",Unnamed: 0,0,1\n0,0,5,6\n1,1,7,8"),
        (&["--index=2"], ",,a,b\nx,y,5,6\nx,z,7,8"),
        (&["--index=0"], "[[5,6],[7,8]]"),
        (&["--header", "--index"], "id,0,1\n0,5,6\n1,7,8"),
    ] {
        reads_in_silence(flags, text.as_bytes(), "5 6 / 7 8");
    }
    read_with(&["--header"], "[[1],[2]]").refused("for rows of text");
    read_with(&["--index"], "1\n2").refused("no grid");
}

#[test]
fn no_hint_would_drop_a_row_of_data() {
    for text in [
        "nan,2,3\n4,5,6",
        "1 nan 3\n4 5 6",
        "S,2,3\n4,5,6",
        "nan,1\nnan,2",
        "#N/A,1\n2,3",
        ",2,9\n4,5,6",
    ] {
        let outcome = read(text);
        outcome.refused("line 1");
        let hints = ["'# '", "--header", "--index"];
        assert!(!hints.iter().any(|hint| outcome.stderr.contains(hint)), "{outcome:?}");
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
        b"sep=,",
        b";v2",
        b",The crypt",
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
        (
            "Input: grid = [[1,2],[3,4]]\nOutput: 1\nExplanation: go [right]",
            "1 2 / 3 4",
            "after the grid",
        ),
        ("Level1\n0 -5\n1 -3", "0 -5 / 1 -3", "numbers the rows, pass --index"),
        ("crypt,easy,v2\n-1,-5\n-7,-3", "-1 -5 / -7 -3", "skipped this line"),
        (",Unnamed: 0,a\n0,0,5\n1,1,7", "0 5 / 1 7", "pass --index=2"),
        ("0 # -1\n-2 # -3", "0 / -2", "line 1, column 3: note: read # as a comment"),
        ("0 5\n# -9\n7 5", "0 5 / 7 5", "--wall '#'"),
        ("0 5 #\n7 5 #", "0 5 / 7 5", "--wall '#'"),
        ("5\n#\n7", "5 / 7", "--wall '#'"),
        ("5;1.000", "5 1", "column 3: note: read .000 as decimals"),
        ("0,1,2\n7,8,9", "0 1 2 / 7 8 9", "numbers the columns"),
        ("id,a\n1,7\n2,7\n3,7", "1 7 / 2 7 / 3 7", "numbers the rows"),
        ("1,2,3\n7,8,9", "1 2 3 / 7 8 9", "numbers the columns, pass --header"),
        ("Map\n0,1\n7,9", "0 1 / 7 9", "remove the lines above it and pass --header"),
        ("0,7\n1,9", "0 7 / 1 9", "numbers the rows, pass --index"),
        ("The crypt\n5 7 8\n9 7 8", "5 7 8 / 9 7 8", "names all the other columns, pass --index"),
        ("left right\n1 5 6\n2 7 8\n3 9 9", "5 6 / 7 8 / 9 9", "first column as row labels"),
        (",2020,2025\n0,5,6\n1,7,8", "5 6 / 7 8", "first column as row labels"),
        ("2 2\n5 7\n8 9", "2 2 / 5 7 / 8 9", "grid's size, pass --header"),
        ("1 2 7 9", "1 2 7 9", "first two are its size"),
        ("5 7\n\n8 9", "5 7 / 8 9", "line 3, column 1: note: read on past a blank line"),
        ("5,7\n,\n8,9", "5 7 / 8 9", "blank line"),
        ("318\n094", "318 / 94", "each digit is a cell"),
        ("-1,200\n3,500", "-1 200 / 3 500", "thousands"),
        ("[[-100,200, -300,500]]", "-100 200 -300 500", "thousands"),
        ("-1.000;-3.000", "-1 -3", "thousands"),
        ("{\"wall\": 9, \"grid\": [[9]]}", "9", "--wall"),
        (&("words\n".repeat(30) + "5"), "5", "skipped 30 lines"),
    ] {
        let outcome = read(text);
        assert!(outcome.stderr.contains(note), "{outcome:?}");
        assert_eq!(outcome.succeeded(), cells);
    }
}

#[test]
fn labels_that_are_inferred_get_a_note_that_says_how_to_undo_them() {
    for text in [
        "V1 V2\n1 5 6\n2 7 8\n",
        "east west\nnorth 5 6\nsouth 7 8\n",
        "0 1\n0 5 6\n1 7 8\n",
        "   a  b\n0  5  6\n1  7  8\n",
    ] {
        let sheets = [",", ";", "\t"].map(|separator| as_spreadsheet(text, separator).into());
        for saved in as_saved(text).iter().chain(sheets.iter().filter(|_| !text.contains("  "))) {
            let outcome = read(saved);
            assert!(outcome.stderr.contains("row labels; --index=0"), "{outcome:?}");
            assert_eq!(outcome.succeeded(), "5 6 / 7 8");
        }
    }
    assert_eq!(read("  Level1\n0  5\n1  7").succeeded(), "5 / 7");
    assert_eq!(read_with(&["--index=0"], "V1 V2\n1 5 6\n2 7 8").succeeded(), "1 5 6 / 2 7 8");
}

#[test]
fn any_word_may_be_an_id() {
    for id in ["#", "NA", "nan", "X", "#N/A", "-9999.5", "\u{2588}", "-"] {
        let cells = format!("<{id}> 200 <{id}> / 4 <{id}> -6");
        for form in [
            "@ 200 @\n4 @ -6\n",
            "#note\n@,200,\"@\"\n4,@,-6\n",
            "@\t200\t@\n4\t@\t-6\n",
            "[[@, 200, @], [4, @, -6]]",
            "2 3\n@ 200 @\n4 @ -6\n",
        ] {
            for saved in as_saved(&form.replace('@', id)) {
                reads_in_silence(&[id], &saved, &cells);
            }
        }
        reads_in_silence(&[id], format!("-5\n{id}\n30").as_bytes(), &format!("-5 / <{id}> / 30"));
    }
    reads_in_silence(
        &["grass", "lava"],
        b"grass,lava\nlava,lava",
        "<grass> <lava> / <lava> <lava>",
    );
}

#[test]
fn single_character_ids_read_a_map() {
    let room = "<#> <.> <#> / <.> <.> <#>";
    for (ids, text, cells) in [
        (&["#", "."][..], "#.#\n..#\n", room),
        (&["#", "."], "# a room\n```\n  #.#  \n  ..#\n```\n\n", room),
        (&["#", ".", "--header"], "...\n#.#\n..#\n", room),
        (&["#", " "], " # \n#  \n", "< > <#> < > / <#> < > < >"),
        (&["\u{2588}", ","], ",\u{2588}\n\u{2588},\n", "<,> <\u{2588}> / <\u{2588}> <,>"),
        (&["<", ">"], "<>\n", "<<> <>>"),
        (&["#"], "1#3\n456\n", "1 <#> 3 / 4 5 6"),
        (&["0", "1"], "011\n100\n", "0 1 1 / 1 0 0"),
    ] {
        // The last way of saving trims the text, and would take spaces that are cells.
        for saved in &as_saved(text)[..if ids.contains(&" ") { 3 } else { 4 }] {
            reads_in_silence(ids, saved, cells);
        }
    }
    for title in ["type octile\nwidth 3\nmap", "2 3 rooms", "Level1"] {
        let outcome = read_with(&["#", "."], format!("{title}\n#.#\n..#"));
        assert!(outcome.stderr.contains("line 1, column 1: note: skipped"), "{outcome:?}");
        assert_eq!(outcome.succeeded(), room);
    }
    read_with(&["."], "map\nTTT\n...").refused("line 2, column 1: 'T' is not a number");
    read_with(&["."], "...\n..\n...").refused("line 2, column 3: ragged");
    read_with(&[".", "--index"], "..\n..").refused("--index");
}

#[test]
fn far_too_many_lines_are_refused_before_any_is_read() {
    read("x\n".repeat(5000)).refused("line 4121, column 1: the grid is over the limit");
}

#[test]
fn faults_are_refused_with_their_cause_line_and_column() {
    for (text, line, column, cause) in [
        ("1,2,3\n4,5\n", 2, 4, "ragged"),
        ("0,2\r\n\r\n3,4,5\r\n", 3, 5, "ragged"),
        ("1,2\r\n\r\n3,4,5\r\n", 3, 6, "ragged"),
        ("[[1,2],[3]]", 1, 10, "ragged"),
        ("[[1],[]]", 1, 7, "ragged"),
        ("1,,3\n4,5,6", 1, 3, "hole"),
        ("1\t\t3\n4\t\t6", 1, 3, "hole"),
        (",2\n,4", 1, 1, "hole"),
        ("1\t2\t\n\t5\t6", 2, 1, "hole"),
        ("1,\"\",3", 1, 3, "hole"),
        ("[[1,,2]]", 1, 5, "hole"),
        ("[[1],,[2]]", 1, 6, "hole"),
        ("1,2\n\u{2212}3,4.5", 2, 4, "fraction"),
        ("1e-1", 1, 1, "fraction"),
        ("1.0000000000000000000001", 1, 1, "fraction"),
        ("1,2\n3,x", 2, 3, "'x' is not a number"),
        ("1,2\ntotal\n3,4", 2, 1, "'total' is not a number"),
        ("1,x,3\n4,5,6", 1, 3, "'x' is not a number"),
        ("1,x", 1, 3, "'x' is not a number"),
        ("x 2\n3 4", 1, 1, "'x' is not a number"),
        ("about 1,2,3\n4,5,6", 1, 1, "'about 1' is not a number"),
        ("NaN,nan\n1,2", 1, 1, "'NaN' is not a number"),
        ("0x10\n5", 1, 1, "'0x10' is not a number"),
        ("1\n2e", 2, 1, "not a number"),
        ("1\n--2", 2, 1, "not a number"),
        ("1\n\"2", 2, 1, "not a number"),
        ("9223372036854775808", 1, 1, "out of range"),
        ("0 -9223372036854775809", 1, 3, "out of range"),
        ("1e99999999999999999999", 1, 1, "out of range"),
        ("1,5;2,5\n", 1, 1, "mixed separators"),
        ("1,2\n3 4", 2, 2, "mixed separators"),
        ("1,2\n\"1,234\",5", 2, 1, "thousands"),
        ("1,000\n2,000", 1, 1, "thousands"),
        ("1\u{a0}234\n5\u{a0}678", 1, 1, "thousands"),
        ("1 234\t5\n6\t7 890", 1, 1, "thousands"),
        ("a,5,6\nb,7,8", 1, 1, "row labels, pass --index"),
        ("a,b,c\n1,2,\n3,4,", 1, 5, "'c' names a column that is empty"),
        ("1,2\n3,NA", 2, 3, "--wall"),
        ("0 # 1\n1 2 3", 2, 3, "--wall '#'"),
        ("north: 2\nsouth: 0\n1 2", 1, 1, "GRASS grid: export it"),
        ("%%MatrixMarket matrix array\n2 1\n4\n5", 1, 1, "Matrix Market file: load it"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", 1, 1, "Markdown table"),
        ("a | b\n--|--\n1 | 2", 1, 3, "Markdown table"),
        ("{\"layers\": [{\"data\": [1], \"type\": \"tilelayer\"}]}", 1, 1, "Tiled map: export"),
        ("[[1]]\nExample 2: [[2]]", 2, 1, "after the end"),
        ("[[1]]\n2", 2, 1, "after the end"),
        (",0,1\n0,5,\n1,7,", 1, 4, "'1' names a column that is empty"),
        ("1,#,3\n4,#,6", 1, 3, "'#' is not a number"),
        ("1,2\n3,#DIV/0!", 2, 3, "not a number"),
        ("2 3\n1 2 3", 2, 6, "2 x 3 is declared, but the cells end here"),
        ("1 3\n1 2 3\n4 5 6", 3, 1, "beyond what is declared"),
        ("4 3\n1 2 3 4\n1 2 3 4\n1 2 3 4", 2, 8, "4 x 3 is declared"),
        ("2\n1 1\n5", 1, 1, "2 grids are declared, but 1 follow"),
        ("ncols 2\nnrows 2\n1 2 3", 2, 7, "2 x 2 is declared, but 3 cells follow"),
        ("ncols 2\ncellsize 1\n1 2", 1, 1, "needs nrows"),
        ("ncols 1\nnrows 1\nNODATA_value -9\nnan", 4, 1, "'nan' is not a number"),
        ("ncols 9\nnrows 9\n1", 2, 7, "limit of 12 cells"),
        ("{\"a\": [[1]], \"b\": [[2]]}", 1, 19, "a second grid"),
        ("{\"data\": [1, 2]}", 1, 1, "no grid in this JSON object"),
        ("{\"a\": [[1]]", 1, 1, "never closed"),
        ("{\"a\": [[1, null]]}", 1, 12, "'null' is not a number"),
        ("<?xml version=\"1.0\"?>\n<map>\n1,2\n</map>", 1, 1, "XML"),
        ("height 2\nmap\n..@\n...", 3, 1, "map of characters"),
        ("####\n#..#\n####", 1, 1, "map of characters"),
        ("123456789012345678901234", 1, 1, "if each digit is a cell"),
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
    run(&mut Command::new(compile_unlinked("mutate", &["tests/c/mutate_text.c", READER])), b"")
        .succeeded();
}
