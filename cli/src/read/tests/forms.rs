//! Every form that the manual lists, as people save and type it.

use super::{as_saved, as_spreadsheet, reads, utf16};

#[test]
fn every_spelling_of_one_grid_reads_alike() {
    for text in [
        "1,-2,3\n4,5,60\n",
        "1;-2;3\r\n4;5;60",
        "1\t-2\t3\r4\t5\t60\r",
        "1,-2,3\r\r\n4,5,60\u{2028}\u{1a}",
        "  1  -2   3\n  4   5  60  \n",
        "\t1\t-2\t3\n\t4 5\t60\n",
        "\t1\t-2\t3\n\t4\t5\t60\n",
        "\t1\t-2 3\n\t4 5 60\t\n",
        ",,,\n,1,-2,3\n,4,5,60\n",
        "The crypt;;;;\n;;a;b;c\n;;1;-2;3\n;;4;5;60\n",
        "A = [1 -2 3; 4 5 60];",
        "[1, -2, 3; # first\n 4, 5, 60;\n]",
        "let grid: Vec<Vec<i32>> = vec![\n    vec![1, -2, 3],\n    vec![4, 5, 60],\n];",
        "[[[1,-2,3],[4,5,60]]]",
        "int[][] d = new int[][]{{1,-2,3},\n  {4,5,60}};",
        "var d = new int[2, 3] { {1,-2,3}, {4,5,60} };",
        "[][]int{{1,-2,3},{4,5,60}}",
        "d := [2][3]int{\n\t{1, -2, 3},\n\t{4, 5, 60},\n}",
        "std::vector<std::vector<int>> d{{1,-2,3},{4,5,60}};",
        "vector<vector<int>> d({{1,-2,3},{4,5,60}});",
        "std::array<std::array<int, 3>, 2> d{{{1,-2,3},{4,5,60}}};",
        "int cells[2][3] =\n{{1,-2,3},{4,5,60}};",
        "grid = np.array(\n    [[1,-2,3],[4,5,60]],\n    dtype=int,\n)",
        "print(Solution().calculateMinimumHP([[1,-2,3],[4,5,60]]))",
        "- **Input: grid = [[1,-2,3],[4,5,60]]**",
        "{\"width\": 3, \"height\": 2, \"tile\": {\"width\": 16}, \"rows\": [[1,-2,3],[4,5,60]]}",
        "{\"depth [m]\": [[1,-2,3], # first\n[4,5,60]]}",
        "# 0 1 2\n1 -2 3\n4 5 60",
        "1 ,\t-2 , 3\n4,\u{a0}5, 60",
        "\u{feff}1,-2,3\n4,5,60",
        "\n,,\n\n , ,\n\"\",\"\"\n1,-2,3\n4,5,60\n,,\n\n",
        "# a map\n1 -2 3 # starts here, at 1\n  # not 9 9 9\n4 5 60\t# ends\n",
        "\"# a map, saved\",,\n1,-2,3 # first\n4,5,60, # it's the last\n",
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
        "sep=|\n1|-2|3\n4|5|60|\n",
        "\"sep=;\";;\n1;-2;3\n4;5;60\n",
        "1,-2,3\n\n,,\n4,5,60\n",
        "1 -2 3 # he said \"go\n4 5 60\n",
        "\"The crypt\n1,-2,3\n4,5,60\n",
        "array([[1, -2, 3],\n       [4, 5, 60]], shape=(2, 3), dtype=int8)",
        "Input: grid = [[1,-2,3],[4,5,60]]\nOutput: 1\nExplanation: go [right]",
        "int cells[2][3] = {\n  {1, -2, 3},\n  {4, 5, 60},\n};\n",
        "Input: grid = [[1,-2,3],[4,5,60]]\nOutput:\n1\n",
        "   a  b   c\n0  1 -2   3\n1  4  5  60\n",
        "  V1 V2 V3\n1  1 -2  3\n2  4  5 60\n",
        "#note\n{\"grid\": [[1,-2,3],[4,5,60]]}",
        "The crypt\n  {\"name\": \"a\u{2028}b\u{85}\", \"grid\": [[1,-2,3],[4,5,60]]}",
        "\"1\"\t\"-2\" \"3\"\n4 5 60",
        "```\n1,-2,3\n4,5,60\n```\n",
        "```\n[[1,-2,3],[4,5,60]]\n```\n",
    ] {
        reads(&[], text, "1 -2 3 / 4 5 60");
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        reads(
            &[],
            utf16("\u{feff}Höhle 🐉\r\n1\t\u{2212}2\r\n3\t\u{a0}4\r\n", bytes),
            "1 -2 / 3 4",
        );
    }
}

#[test]
fn what_a_file_declares_is_read_however_it_was_saved() {
    let esri = "ncols 3\nnrows 2\nxllcorner 0.5\nyllcorner 0\ncellsize 30\n";
    let with_mark = |mark, cell| format!("{esri}NODATA_value {mark}\n5 {cell} 7\n8 9 4\n");
    for (text, cells) in [
        (&*format!("{esri}5 6\n7 8 9\n4\n"), "5 6 7 / 8 9 4"),
        ("NROWS 1\nNCOLS 2\n0 1\n", "0 1"),
        (&with_mark("-9999", "-9999.0"), "5 # 7 / 8 9 4"),
        (&with_mark("-9999.5", "-9999.50"), "5 # 7 / 8 9 4"),
        (&with_mark("nan", "NaN"), "5 # 7 / 8 9 4"),
        (&with_mark("-3.4028234663852886e+38", "-3.402823e+38"), "5 # 7 / 8 9 4"),
        (&with_mark("null", "null"), "5 # 7 / 8 9 4"),
        (&format!("Heights\n{esri}5 -9999 7\n8 9 4\n"), "5 # 7 / 8 9 4"),
        ("east west\nnorth 5 6\nsouth 7 8\n", "5 6 / 7 8"),
        ("0 1\n0 5 6\n1 7 8\n", "5 6 / 7 8"),
        (&with_mark("-9999", "0"), "5 0 7 / 8 9 4"),
        ("\"V1\" \"V2\"\n\"7\" 5 6\n\"3\" 7 8\n", "5 6 / 7 8"),
        (&with_mark("-1.#IND", "-1.#IND"), "5 # 7 / 8 9 4"),
        ("ncols 2 nrows 1 NODATA_value 9\n5 9", "5 #"),
        ("ncols\n2\nnrows\n1\n5 6", "5 6"),
        (&with_mark("2147483647", "2147483648"), "5 # 7 / 8 9 4"),
        (&with_mark("2147483647", "2.14748365e+09"), "5 # 7 / 8 9 4"),
        (&with_mark("2147483647", "2147483646"), "5 2147483646 7 / 8 9 4"),
        (&with_mark("-2147483648", "-2.147484e+09"), "5 # 7 / 8 9 4"),
        (&with_mark("-99999999", "-1e+08"), "5 # 7 / 8 9 4"),
    ] {
        let sheets = [",", ";", "\t"].map(|separator| as_spreadsheet(text, separator).into());
        for saved in as_saved(text).iter().chain(&sheets) {
            reads(&[], saved, cells);
        }
    }
    for text in [
        ",0,1\n0,5,6\n1,7,8\n",
        ",a,b\n9,5,6\n4,7,8\n",
        "\"\";\"V1\";\"V2\"\n\"1\";5;6\n\"2\";7;8\n",
        "\ta\tb\nNew York\t5\t6\nSt. John's\t7\t8\n",
        ",x,y\n\"Rome, Italy\",5,6\n2020-01-02,7,8\n",
        "{\"grid\": [[5,6],[7,8]]}",
        "```json\n# a map\n{\"grid\": [[5,6],[7,8]]}\n```\n",
        "{\n \"name\": \"a \\\" [[1]] #\",\n \"tags\": [\"easy\"], \"costs\": false,\n \"map\": {\"rows\": [\n  [5, 6],\n  [7, 8]\n ]}\n}\n",
        "[{\"grid\": [[5,6],[7.0,8e0]]}]",
        ",2020,2025\n0,5,6\n1,7,8",
        ",\"north\nwing\",b\n0,5,6\n1,7,8",
        ",,a,b\n9,3,5,6\n4,3,7,8",
        ",,a,b\n,x,5,6\n,y,7,8",
        "\ta\tb\nBern\t5\t6\nRome, Italy\t7\t8",
        ",a,b\n\"Room # one\",5,6\nx,7,8",
        "ncols 2\nnrows 2\nxllcorner 0,5\ncellsize 1\n5 6\n7 8",
        ",a,b\n\"#1\",5,6\n\"Room #2\",7,8",
    ] {
        as_saved(text).iter().for_each(|saved| reads(&[], saved, "5 6 / 7 8"));
    }
}

#[test]
fn every_layout_of_a_judge_is_read() {
    for (text, cells) in [
        ("2 3\n5 6 7\n8 9 4\n", "5 6 7 / 8 9 4"),
        ("2 3\n5 6 7 8 9 4\n", "5 6 7 / 8 9 4"),
        ("2\n3\n5 6 7\n8 9 4\n", "5 6 7 / 8 9 4"),
        ("2 1\n5\n6\n", "5 / 6"),
        ("2\n2 2\n5 6\n7 8\n\n1 3\n4 4 4\n", "5 6 / 7 8 | 4 4 4"),
        ("1\n1 2\n2 5\n", "2 5"),
        ("2\n5 6\n7 8\n", "5 6 / 7 8"),
        ("2\n5 6 7 8\n", "5 6 / 7 8"),
        ("3\n3 3 3\n5 6 7\n8 9 4\n", "3 3 3 / 5 6 7 / 8 9 4"),
        ("2\n2\n5 6\n7 8\n1\n9\n", "5 6 / 7 8 | 9"),
        ("2\n5 6\n7 8\n1\n0\n0\n", "5 6 / 7 8 | 0"),
        ("1 3\n5 6 7\n2 1\n8\n9\n0 0\n", "5 6 7 | 8 / 9"),
        ("1 3\n5 6 7\n2 1\n8\n9\n", "5 6 7 | 8 / 9"),
        ("Sample\n1 3\n5 6 7\n", "5 6 7"),
    ] {
        for saved in as_saved(text).iter().chain([&as_spreadsheet(text, "\t").into()]) {
            reads(&[], saved, cells);
        }
    }
    reads(&["--format=judge"], "2 5 6 7 8", "5 6 / 7 8");
}

#[test]
fn several_grids_are_read_from_brackets_and_json() {
    for text in [
        "[[5,6],[7,8]]\n[[9]]",
        "[[[5,6],[7,8]], [[9]]]",
        "[[[5 6]\n  [7 8]]\n\n [[9]]]",
        "A = [5 6; 7 8];\nB = [[9]];",
        "Example 1:\nInput: grid = [[5,6],[7,8]]\nOutput: 1\n\nExample 2:\nInput: grid = [[9]]",
        "{\"grid\": [[5,6],[7,8]]}\n{\"grid\": [[9]]}\n",
        "[{\"name\": \"a\", \"grid\": [[5,6],[7,8]]}, {\"cells\": [[9]]}]",
    ] {
        as_saved(text).iter().for_each(|saved| reads(&[], saved, "5 6 / 7 8 | 9"));
    }
}

#[test]
fn the_flags_say_what_is_not_cells() {
    for (flags, text) in [
        (&["--header"][..], "0,1\n5,6\n7,8"),
        (&["--header=2"], "Map\n1990,2000\n5,6\n7,8"),
        (&["--header"], "sep=;\n9;4\n5;6\n7;8"),
        (&["--index"], ",4,9\n3,5,6\n3,7,8"),
        (&["--index"], "id,a,b\n,5,6\n3,7,8"),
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
        reads(flags, text, "5 6 / 7 8");
    }
}

#[test]
fn numbers_are_exact_to_the_ends_of_the_range() {
    reads(
        &[],
        "-9223372036854775808 9223372036854775807 9007199254740993.0 9.223372036854775807e18 -0 0e99999999999999999999",
        "-9223372036854775808 9223372036854775807 9007199254740993 9223372036854775807 0 0",
    );
    reads(
        &[],
        "[[9007199254740993.0, -9223372036854775808]]",
        "9007199254740993 -9223372036854775808",
    );
    reads(&[], "2e9 1.2e9 1.234567e6 0.000001e9", "2000000000 1200000000 1234567 1000");
    reads(&[], "7", "7");
    reads(&[], "318", "318");
    reads(&["--format=map"], "318", "3 1 8");
    reads(&[], "1\n2\n", "1 / 2");
    reads(&[], "001,020\n100,200", "1 20 / 100 200");
}

#[test]
fn titles_are_skipped() {
    for title in [
        &b"The crypt"[..],
        b"a,b",
        b"Level 3",
        b"Level 3,,",
        b"\"x, y\",\"z\"",
        b"c1,c2",
        b"crypt,easy,v2",
        b"2026 draft [2]",
        b"H\xf6hle",
        b"P1,P2",
        b"#a,b",
        b"\xcf\xe5\xf9\xe5\xf0\xe0",
        "words\n".repeat(30).as_bytes(),
    ] {
        reads(&[], [b"\n", title, b"\n\n1,2\n3,4\n"].concat(), "1 2 / 3 4");
    }
    reads(&[], "The crypt\n5 7 8\n9 7 8", "5 7 8 / 9 7 8");
    reads(&[], "The crypt, level 3\n5 7 8\n9 7 8", "5 7 8 / 9 7 8");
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
                reads(&[id], &saved, &cells);
            }
        }
        reads(&[id], format!("-5\n{id}\n30").as_bytes(), &format!("-5 / <{id}> / 30"));
    }
    reads(&[".", "\u{2588}"], "[[\".\", \"\\u2588\"]]", "<.> <\u{2588}>");
    reads(&["grass", "lava"], b"grass,lava\nlava,lava", "<grass> <lava> / <lava> <lava>");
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
        (&["#"], "#13\n456\n", "<#> 1 3 / 4 5 6"),
        (&["--format=map"], "13\n45\n", "1 3 / 4 5"),
        (&["0", "1"], "011\n100\n", "0 1 1 / 1 0 0"),
    ] {
        // The last way of saving trims the text, and would take spaces that are cells.
        for saved in &as_saved(text)[..if ids.contains(&" ") { 3 } else { 4 }] {
            reads(ids, saved, cells);
        }
    }
    for title in ["type octile\nwidth 3\nmap", "2 3 rooms", "Level1"] {
        reads(&["#", "."], format!("{title}\n#.#\n..#"), room);
    }
}
