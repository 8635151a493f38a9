//! Files that have no reading.

use super::{refuses, utf16};

#[test]
fn faults_are_refused_with_their_cause_line_and_column() {
    for (text, line, column, cause) in [
        ("1,2,3\n4,5\n", 2, 4, "ragged"),
        ("0,2\r\n\r\n3,4,5\r\n", 3, 6, "ragged"),
        ("1,2\r\n\r\n3,4,5\r\n", 3, 6, "ragged"),
        ("[[1,2],[3]]", 1, 10, "ragged"),
        ("[[1],[]]", 1, 7, "ragged"),
        ("1,,3\n4,5,6", 1, 3, "hole"),
        ("1\t\t3\n4\t\t6", 1, 3, "hole"),
        (",2\n3,4", 1, 1, "hole"),
        (",-6,2\n0,-9,1\n1,20,-3", 1, 1, "hole"),
        ("1\t\n\t5", 2, 1, "hole"),
        ("id,a,b\n,1,2\n,3,4", 1, 1, "'id' names a column that is empty"),
        ("1\t2\t\n\t5\t6", 2, 1, "hole"),
        ("1,\"\",3", 1, 4, "hole"),
        ("[[1,,2]]", 1, 5, "hole"),
        ("[[1],,[2]]", 1, 6, "hole"),
        ("1,2\n\u{2212}3,4.5", 2, 4, "fraction"),
        ("1 2.14748365e+09", 1, 3, "rounded"),
        ("[[-1.00000e+06]]", 1, 3, "rounded"),
        ("[[1]]\nOutput:\n2 3", 3, 1, "after the end"),
        ("[[1]]\nLevel two:\n2", 3, 1, "after the end"),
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
        ("1,2\n3 4", 1, 1, "mixed separators"),
        ("-4,-1NA\n-7,-9,2", 1, 4, "'-1NA' is not a number"),
        ("a,b,c\nx,-3-4\n7,8,9", 2, 1, "'x' is not a number"),
        ("1,2\n3,4\nThe end", 3, 1, "'The end' is not a number"),
        ("-100-200\n5 6", 1, 1, "'-100-200' is not a number"),
        ("\"-4,6\"\n5,6", 1, 2, "not a number"),
        ("```1,2\n3,4", 1, 1, "not a number"),
        ("50\n6\nx\n7", 3, 1, "'x' is not a number"),
        ("2,3,\n5,6,7\n8,9,4", 2, 6, "ragged"),
        ("DSAA\n2 2\n5 6\n7 8", 1, 1, "Surfer grid: convert it"),
        ("1,2\n\"1,234\",5", 2, 2, "thousands"),
        ("1,000\n2,000", 1, 1, "thousands"),
        ("1\u{a0}234\n5\u{a0}678", 1, 1, "thousands"),
        ("1 234\t5\n6\t7 890", 1, 2, "thousands"),
        ("a,5,6\nb,7,8", 1, 1, "row labels, pass --index"),
        ("a,b,c\n1,2,\n3,4,", 1, 5, "'c' names a column that is empty"),
        ("1,2\n3,NA", 2, 3, "--wall"),
        ("0 # 1\n1 2 3", 1, 3, "--wall '#'"),
        ("north: 2\nsouth: 0\n1 2", 1, 1, "GRASS grid: export it"),
        ("%%MatrixMarket matrix array\n2 1\n4\n5", 1, 1, "Matrix Market file: load it"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", 1, 1, "Markdown table"),
        ("a | b\n--|--\n1 | 2", 1, 3, "Markdown table"),
        ("{\"layers\": [{\"data\": [1], \"type\": \"tilelayer\"}]}", 1, 1, "Tiled map: export"),
        ("[[1]]\nOutput: [2]", 2, 1, "after the end"),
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
        ("{\"a\": [[1]], \"b\": [[2]]}", 1, 19, "may be 'a' or 'b'"),
        ("{\"all\": [{\"a\": [[1]]}, {\"a\": [[2]]}]}", 1, 30, "a second 'a': give each"),
        ("{\"data\": [1, 2]}", 1, 1, "no grid in this JSON object"),
        ("{\"a\": [[1]]", 1, 11, "not valid JSON"),
        ("{\"a\": [[1, null]]}", 1, 12, "'null' is not a number"),
        ("<?xml version=\"1.0\"?>\n<map>\n1,2\n</map>", 1, 1, "XML"),
        ("height 2\nmap\n..@\n...", 4, 1, "map of characters"),
        ("####\n#..#\n####", 3, 1, "map of characters"),
        ("123456789012345678901234", 1, 1, "if each digit is a cell"),
        ("[[1 2 ... 9]]", 1, 7, "left out"),
        ("[[1,2],[3,4]", 1, 1, "never closed"),
        ("[[1,2],[3,4", 1, 8, "never closed"),
        ("[[[[1]]]]", 1, 4, "two dimensions"),
        ("{\"a\": [[[1]]]}", 1, 9, "two dimensions"),
        ("{\"a\": [[1]], \"\\u0061\": 2}", 1, 14, "the key 'a' stands twice"),
        ("{\"a\": [[1]]}\n{\"b\": 2}", 2, 1, "no grid in this JSON object"),
        ("{\"a\": [[1]]}\n5", 2, 1, "after the end"),
        ("[[1],2]", 1, 6, "outside the brackets"),
        ("[[1] 2]", 1, 6, "outside the brackets"),
        ("[[1],{\"a\":2}]", 1, 7, "not a number"),
        ("[[1 2; 3 4]]", 1, 6, "semicolon"),
        ("vec![0; 3]", 1, 7, "semicolon"),
        ("vec![vec![0; 3]; 2]", 1, 12, "semicolon"),
        ("[1 2; 3]", 1, 8, "ragged"),
        ("[1 2\n3 4; 5 6 7 8]", 1, 1, "one row or many"),
        ("[1 2\n3 4]", 1, 1, "one row or many"),
        ("[[1]]\n[2]", 2, 1, "after the end"),
        ("", 1, 1, "no grid"),
        ("only\nwords\n", 3, 1, "no grid"),
        ("[[]]", 1, 3, "no grid"),
        ("1 2 3 4 5 6 7\n1 2 3 4 5 6 7", 2, 11, "limit of 12 cells"),
        ("nan,2,3\n4,5,6", 1, 1, "'nan' is not a number"),
        ("#N/A,1\n2,3", 1, 1, "'#N/A' is not a number"),
        (",2,9\n4,5,6", 1, 1, "hole"),
        (",a,b\n,4,7\n1,5,6\n2,7,8", 2, 1, "hole"),
        (",7,4\n1,5,6\n2,7,8", 1, 1, "hole"),
        ("\"4,7,2\n5,6,8", 1, 1, "'\"4' is not a number"),
        ("1\"4,7,2\n5,6,8", 1, 1, "not a number"),
        ("P2\n2 2 255\n4 3\n9 1", 1, 1, "Netpbm"),
        ("{'grid': [[1]]}", 1, 2, "not valid JSON"),
        ("{\"grid\": [[1 2]]}", 1, 14, "not valid JSON"),
        ("{grid: [[1]], costs: true}", 1, 15, "after the end"),
        ("a = [1, 2]\nb = [3, 4]", 2, 1, "after the end"),
        ("-1.2346e+05,1", 1, 1, "rounded"),
        ("1 1.23E+05", 1, 3, "rounded"),
        (",a,b\nhall,NaN,-3\ncrypt,-5,1", 2, 6, "'NaN' is not a number"),
        (",a,b\nhall,x,-3\ncrypt,-5,1", 2, 6, "'x' is not a number"),
        ("        a  b\nhall   -5 -3\ncrypt NaN  1", 3, 7, "'NaN' is not a number"),
        ("     [,1] [,2]\n[1,]   -4   -7", 1, 1, "as R prints it"),
        ("      a  b\n[1,] -4 -7", 2, 1, "as R prints it"),
        ("grid = -np.array([[1,2],[3,4]])", 1, 8, "'-' may change the cells"),
        ("grid = -np.array(\n  [[1,2],[3,4]]\n)", 1, 8, "'-' may change the cells"),
        ("a = [[1]]\nb = 2 * np.array([[1]])", 2, 7, "'*' may change the cells"),
        ("grid -= [[1]]", 1, 6, "'-' may change the cells"),
        ("np.transpose(np.array([[1,2]]))", 1, 4, "'transpose' may change the cells"),
        ("array([[1,2]], dtype=int).T", 1, 26, "'.T' may change the cells"),
        ("array([[1,2]],\n  dtype=int) * -1", 2, 14, "'* -1' may change the cells"),
        ("[[1,2]] * rows", 1, 9, "'* rows' may change the cells"),
        ("int g[3][3] = {{-1,-2},{-3,-4}};", 1, 10, "'3' is declared, but the grid is 2 x 2"),
        ("int g[3][2] =\n{{-1,-2},{-3,-4}};", 1, 7, "'3' is declared"),
        ("int g[2][2] = {1, 2, 3, 4};", 1, 10, "'2' is declared, but the grid is 1 x 4"),
        ("[1][3]int{{1,2}}", 1, 5, "'3' is declared"),
        ("array<array<int, 2>, 3> d{{{1,2}}};", 1, 22, "'3' is declared"),
        ("{\"width\":3,\"height\":1,\"grid\":[[1],[2],[3]]}", 1, 10, "'width' is 3"),
        ("{\"num_rows\":2,\"map\":{\"cells\":[[1]]}}", 1, 13, "'num_rows' is 2"),
    ] {
        refuses(&[], text, &format!("line {line}, column {column}: "));
        refuses(&[], text, cause);
    }
}

#[test]
fn far_too_many_rows_are_refused_before_any_is_read() {
    refuses(&[], "1\n".repeat(20_000), "line 1, column 1: the grid is over the limit");
    refuses(&[], "1\n".repeat(20), "line 13, column 1: the grid is over the limit");
}

#[test]
fn options_that_do_not_suit_the_file_are_refused() {
    refuses(&["--header"], "[1]\n[2]", "for rows of text");
    refuses(&["--index"], "1\n2", "no grid");
    for text in ["hall,NaN,-3\ncrypt,-5,1", "room,a,b\nhall,NaN,-3"] {
        refuses(&["--index"], text, "'NaN' is not a number");
    }
    refuses(&["."], "map\nTTT\n...", "line 2, column 1: 'T' is not a number");
    refuses(&["."], "...\n..\n...", "line 2, column 3: ragged");
    refuses(&["."], "height 3\nwidth 2\nmap\n..\n..", "line 1, column 8: a height of 3");
    refuses(&["."], "height 2\nwidth 3\nmap\n..\n..", "line 2, column 7: a width of 3");
    refuses(&["--format=judge"], "5,6", "divided by spaces");
    refuses(&[".", "--index"], "..\n..", "--index");
    refuses(&["1"], "1 1\n1 8", "line 2, column 3: tile id 8 has no meaning");
    refuses(&["--wall=9O"], "90", "no cell is the wall '9O'");
    refuses(&["--wall=9,5"], "9,5", "its own --wall");
}

#[test]
fn other_encodings_are_refused_by_name() {
    refuses(&[], b"\xff\xfe\0\x001\0\0\0", "another encoding");
    refuses(&[], utf16("1,2\n3,4", u16::to_le_bytes), "another encoding");
    refuses(&[], utf16("1,2\n3,4", u16::to_be_bytes), "another encoding");
    refuses(
        &[],
        b"1,2\n3,\x964",
        "line 2, column 3: '\u{fffd}4' is not a number: the file is binary",
    );
    refuses(
        &[],
        b"PK\x03\x04\x14\0",
        "binary, such as a workbook, or in another encoding: save it as CSV",
    );
}

#[test]
fn endless_titles_and_nesting_are_refused() {
    refuses(&[], "x\n".repeat(20_000) + "5", "more than 10000 lines");
    refuses(&[], "{\"a\":".repeat(100_000) + "[[1]]" + &"}".repeat(100_000), "nested");
}

/// Each of these takes hours where a step scans the rest of the line, or a long key, again.
#[test]
fn long_lines_of_quotes_or_brackets_and_long_keys_are_scanned_once() {
    refuses(&[], "\"a\"b\t".repeat(500_000) + "5 6", "no grid");
    refuses(&[], "=[#".repeat(1_000_000), "not a number");
    refuses(&[], "[[1]]".to_owned() + &" x=[a".repeat(1_000_000) + "}", "after the end");
    let objects = format!("{{\"{}\": [{}{{}}]}}", "k".repeat(4_000_000), "{},".repeat(500_000));
    refuses(&[], objects, "no grid in this JSON object");
}

#[test]
fn what_is_echoed_cannot_act_on_a_terminal() {
    refuses(&[], "1\n2\x1b[2J\u{202e}x", r"'2\u{1b}[2J\u{202e}x'");
    refuses(&["--wall=9\u{2066}"], "9", r"'9\u{2066}'");
    refuses(&["--wall=\x07", "--tile=\x07=1"], "9", r"the id \u{7} already");
}
