//! Files with two readings: each is refused, and each option that the refusal names picks one.

use super::{as_saved, reads, refuses};

/// Each reading is an option, and the cells that it gives.
#[track_caller]
fn is_settled_by(arguments: &[&str], text: &str, readings: &[(&str, &str)]) {
    for saved in as_saved(text) {
        for &(option, cells) in readings {
            refuses(
                arguments,
                &saved,
                &option.replace("--wall=#", "--wall '#'").replace("--format=", "--format "),
            );
            reads(&[arguments, &[option]].concat(), &saved, cells);
        }
    }
}

#[test]
fn a_text_that_two_formats_read() {
    for (text, as_rows, other, as_other) in [
        ("2 2\n5 7\n8 9", "2 2 / 5 7 / 8 9", "judge", "5 7 / 8 9"),
        ("2\t2\n5\t7\n8\t9", "2 2 / 5 7 / 8 9", "judge", "5 7 / 8 9"),
        ("1 2 7 9", "1 2 7 9", "judge", "7 9"),
        ("1\n-5", "1 / -5", "judge", "-5"),
        ("1\n2\n-5\n6", "1 / 2 / -5 / 6", "judge", "-5 6"),
        ("318\n094", "318 / 94", "map", "3 1 8 / 0 9 4"),
        ("018", "18", "map", "0 1 8"),
        ("1 2\n5 7\n1 2\n8 9", "1 2 / 5 7 / 1 2 / 8 9", "judge", "5 7 | 8 9"),
    ] {
        let option = format!("--format={other}");
        is_settled_by(&[], text, &[("--format=rows", as_rows), (&option, as_other)]);
    }
    reads(&["--header"], "2 2\n5 7\n8 9", "5 7 / 8 9");
    reads(&["--header=0"], "2 2\n5 7\n8 9", "2 2 / 5 7 / 8 9");
    reads(&["--header=0"], "1 2 7 9", "1 2 7 9");
    reads(&["--index=0"], "1\n-5", "1 / -5");
    reads(&[], "2,2\n-5,-7\n-8,-9", "2 2 / -5 -7 / -8 -9");
    refuses(&["--format=judge"], "2\n1\n5\n1\n7", "a size or a count of grids");
}

#[test]
fn a_format_that_is_only_in_doubt_does_not_give_way_to_another() {
    for text in ["4 2\n5 7\n8 9\n\n4 6\n3 2", "1\t2\n-1.000\t-5", "NaN\n12\n34", "S18\n194\n221"] {
        refuses(&[], text, "more than one reading");
    }
}

#[test]
fn a_first_row_that_counts() {
    for (text, first) in
        [("0,1\n5,7\n8,9", "0 1"), ("1\t2\n5\t7\n8\t9", "1 2"), ("0 1\n5 7\n8  9", "0 1")]
    {
        let all = format!("{first} / 5 7 / 8 9");
        is_settled_by(&[], text, &[("--header=1", "5 7 / 8 9"), ("--header=0", &all)]);
        reads(&["--header"], text, "5 7 / 8 9");
    }
    is_settled_by(
        &[],
        "Map\n0 1 2\n7 9 4",
        &[("--header=2", "7 9 4"), ("--header=1", "0 1 2 / 7 9 4")],
    );
    is_settled_by(
        &["--index"],
        "id,9,4\n7,5,6",
        &[("--header=1", "5 6"), ("--header=0", "9 4 / 5 6")],
    );
    reads(&[], "1 2\n3 4", "1 2 / 3 4");
    reads(&[], "1,2,3\n4,5,6\n7,8,9", "1 2 3 / 4 5 6 / 7 8 9");
    reads(&[], "0 1\n1 0", "0 1 / 1 0");
    reads(&[], "a,b\n0,1\n7,9", "0 1 / 7 9");
}

#[test]
fn a_first_column_that_counts() {
    for text in ["0,5\n1,7", "id,a\n0,5\n1,7", "Level1\n0 5\n1 7", "0  5\n1  7"] {
        is_settled_by(&[], text, &[("--index=1", "5 / 7"), ("--index=0", "0 5 / 1 7")]);
        reads(&["--index"], text, "5 / 7");
    }
    for text in
        ["   a\n9  5\n4  7", ",The crypt\n9,5\n4,7", "Unnamed: 0,a\n9,5\n4,7", "index,a\n9,5\n4,7"]
    {
        is_settled_by(&[], text, &[("--index=1", "5 / 7"), ("--index=0", "9 5 / 4 7")]);
    }
    is_settled_by(&[], "1 5\n2 7\n3 9", &[("--index=1", "5 / 7 / 9")]);
    for arguments in [&[][..], &["--index"]] {
        let saved_twice = ",Unnamed: 0,a\n0,0,5\n1,1,7";
        is_settled_by(
            arguments,
            saved_twice,
            &[("--index=2", "5 / 7"), ("--index=1", "0 5 / 1 7")],
        );
    }
    reads(&[], "0 5\n1 7", "0 5 / 1 7");
    is_settled_by(&[], ",0,5\n,1,7", &[("--index=2", "5 / 7"), ("--index=1", "0 5 / 1 7")]);
    is_settled_by(
        &["--index"],
        ",9,5\n,4,7",
        &[("--index=2", "5 / 7"), ("--index=1", "9 5 / 4 7")],
    );
}

#[test]
fn a_hash_that_begins_no_comment_is_a_field() {
    for (text, cells) in [
        ("0 # -1\n-2 # -3", "0 # -1 / -2 # -3"),
        ("0 5\n# -9\n7 5", "0 5 / # -9 / 7 5"),
        ("# -9\n7 5", "# -9 / 7 5"),
        ("0 5 #\n7 5 #", "0 5 # / 7 5 #"),
        ("5\n#\n7", "5 / # / 7"),
        ("0 # 1\n5 2 3", "0 # 1 / 5 2 3"),
    ] {
        is_settled_by(&[], text, &[("--wall=#", cells)]);
    }
    reads(&[], ",a,b\nx,3,4\n#2,9,9\ny,1,1", "3 4 / 9 9 / 1 1");
    for text in
        ["5 6 # 1\n7 8", "5 6\n# 9 9\n7 8", "5,6# first\n7,8", "5 6 #first\n7 8", "5 6\n7 8\n#end"]
    {
        refuses(&[], text, "a comment is written '# like this'");
    }
    for (text, cells) in [("5;6\n#NV;-9\n7;8", "5 6 / # -9 / 7 8"), ("#NV;-9\n7;8", "# -9 / 7 8")] {
        refuses(&[], text, "'#NV' is not a number");
        reads(&["--wall=#NV"], text, cells);
    }
    reads(&["--wall=-1.#INF"], "5,-1.#INF\n7,8", "5 # / 7 8");
    refuses(&["--wall=X"], "5 6\n# X\n7 8", "--wall '#'");
    refuses(&["--wall=#"], "# 5 # start here\n7 8", "'start' is not a number");
}

#[test]
fn a_title_that_could_be_a_damaged_row() {
    for title in [
        "Level 3",
        "S 2",
        "nan nan",
        "X X",
        "1O 2",
        "S .",
        "1 2 x",
        "1 2 // the first row",
        "1,x,3",
    ] {
        is_settled_by(&[], &format!("{title}\n5 6\n7 8"), &[("--header=1", "5 6 / 7 8")]);
    }
    is_settled_by(&[], "Map\nx,2,3\n4,5,6", &[("--header=2", "4 5 6")]);
    refuses(&["--header=0"], "x,2,3\n4,5,6", "'x' is not a number");
    for text in ["S,X,-90\n1,2,3\n4,5,6", "S,x,x\n1,2,3\n4,5,6", "[S,X,-90]\n[1,2,3]"] {
        refuses(&[], text, "'S' is not a number");
        refuses(&["--header=0"], text, "'S' is not a number");
    }
    refuses(&["--header=0"], "a,b\n5,6", "'a' is not a number");
    refuses(&["--header=1"], "Map\na,b\n5,6", "'a' is not a number");
    refuses(&[], ",X,Y,-90\n9,2,3,4\n7,5,6,8", "'X' is not a number");
    refuses(&[".", "#"], "Sx.\n#..\n...", "'S' is not a number");
    is_settled_by(&["."], "S.\n...", &[("--header=1", "<.> <.> <.>")]);
    for title in ["x -5 -6", "x -5 -6,y 7", "x -5 -6 7,y,z 8"] {
        is_settled_by(&[], &format!("{title}\n5,6"), &[("--header=1", "5 6")]);
    }
    for text in ["a b\nx -5 -6\ny -7 -1,200", "a\nx -5\ny -1,200", "a b\nx 5 1,300\ny 7 1,200"] {
        refuses(&[], text, "is not a number");
    }
    refuses(&["."], "2 3\n...\n...\n", "no row of the map: to drop it, pass --header=1");
    reads(&[".", "--header=1"], "1 2\n..\n", "<.> <.>");
    refuses(&[], "A =\n\n 1.0e+03 *\n\n -1.0 -2.0 3.0", "line 3");
    is_settled_by(&[], "The crypt, level 3\n5 7 8 1", &[("--header=1", "5 7 8 1")]);
    refuses(&[], "Level 3\n1 2\n5 6\n0", "--header=1 --format judge");
    reads(&["--header=1", "--format=judge"], "Level 3\n1 2\n5 6\n0", "5 6");
}

#[test]
fn plain_header_where_another_line_may_be_meant() {
    let under_title = [("--header=2", "5 6"), ("--header=1", "90 40 / 5 6")];
    is_settled_by(&["--header"], "Damage by year\n90,40\n5,6", &under_title);
    let under_hash = [("--header=0", "90 40 / 5 6"), ("--header=1", "5 6")];
    is_settled_by(&["--header"], "# a,b\n90,40\n5,6", &under_hash);
    reads(&["--header"], "#a,b\n90,40\n5,6", "90 40 / 5 6");
}

#[test]
fn a_blank_line_between_blocks_of_rows() {
    for text in
        ["5 7\n8 9\n\n4 6\n3 2", "5,7\n8,9\n,\n4,6\n3,2", "[5, 7]\n[8, 9]\n\n[4, 6]\n[3, 2]"]
    {
        refuses(&[], text, "line 4, column 1: a second grid may begin here");
    }
    refuses(&["."], "..\n..\n\n..\n..", "blank line");
    reads(&[], "5 7\n\n8 9\n4 6\n\n3 2", "5 7 / 8 9 / 4 6 / 3 2");
    reads(&[], "[[5,7],\n[8,9],\n\n[4,6],\n[3,2]]", "5 7 / 8 9 / 4 6 / 3 2");
}

#[test]
fn digits_and_thousands() {
    reads(&[], "[[318],[94]]", "318 / 94");
    reads(&[], "318\n94", "318 / 94");
    for text in ["-1.000;-3.000", "5;1.000", "-5\t1.000", "-1,200, -3,500", "[[1,000], [2,500]]"] {
        refuses(&[], text, "thousands");
    }
    reads(&[], "5.000e+00\t6.000e+01", "5 60");
    reads(&[], "[[-100,200, -300,500]]", "-100 200 -300 500");
}

#[test]
fn json_with_a_second_array_or_a_rule() {
    for other in ["[5, 6]", "[[5]]", "[\"..\", \".#\"]", "[{\"at\": [5, 6]}]"] {
        refuses(&[], format!("{{\"data\": {other}, \"spawns\": [[0, 0]]}}"), "jq");
    }
    for (rule, option, cells) in [
        ("\"wall\": 9", "--wall=9", "#"),
        ("\"meta\": {\"NODATA_value\": 9}", "--wall=9", "#"),
        ("\"maxHealth\": 5", "--max-health=5", "9"),
        ("\"costs\": true", "--costs", "9"),
    ] {
        let text = format!("{{{rule}, \"grid\": [[9]]}}");
        refuses(&[], &text, option.split('=').next().unwrap());
        reads(&[option], &text, cells);
    }
    is_settled_by(&[], "{\"costs\": [[9]]}", &[("--costs", "9")]);
    reads(&["--wall=9", "--wall=X"], r#"{"walls": [9, "X"], "grid": [[9, 1]]}"#, "# 1");
    for (rule, option) in [
        (r#""wall": 9"#, "--wall=7"),
        (r#""walls": [7, 9]"#, "--wall=7"),
        (r#""cap": 5"#, "--max-health=6"),
        (r#""costs": false"#, "--costs"),
    ] {
        refuses(&[option], format!("{{{rule}, \"grid\": [[9]]}}"), "may be a rule");
    }
}

#[test]
fn one_column_whose_numbers_have_commas() {
    for (text, cells) in [
        ("-1,200\n2,350\n-4,125", "-1 200 / 2 350 / -4 125"),
        ("Damage\n-1,200\n3,500", "-1 200 / 3 500"),
        ("-1,200,500\n12,350,100", "-1 200 500 / 12 350 100"),
        ("-4,00\n6,00", "-4 0 / 6 0"),
        ("-4,05\n6,5", "-4 5 / 6 5"),
    ] {
        is_settled_by(&[], text, &[("--format=rows", cells)]);
    }
    reads(&[], "a,b\n-1,200\n3,500", "-1 200 / 3 500");
    reads(&[], "-1,200\n3,-500", "-1 200 / 3 -500");
    reads(&[], "-1,20\n3,0", "-1 20 / 3 0");
    reads(&[], "131,673,234\n201,960,342", "131 673 234 / 201 960 342");
}

#[test]
fn a_list_of_names_that_is_not_as_long_as_the_rows() {
    let readings = [("--index=1", "-2 7 / -4 -1"), ("--header=1", "15 -2 7 / 19 -4 -1")];
    for names in ["a,b", "a;b", "a\tb", "a, b", "col a,hall", "col a, col b", "\"x, y\",z", "a b"] {
        is_settled_by(&[], &format!("{names}\n15,-2,7\n19,-4,-1"), &readings);
    }
    is_settled_by(&[], "V1 V2\n15 -2 7\n19 -4 -1", &readings);
    for names in ["a,b,c,d,e", "a,b,c", "north;south;east", "v1,v2,v3"] {
        is_settled_by(&[], &format!("{names}\n5,-2\n-3,4"), &[("--header=1", "5 -2 / -3 4")]);
    }
    for title in ["The crypt, second floor", "Crypt; first draft", "author,me\na,b,c", "a;b;c"] {
        reads(&[], format!("{title}\n15,-2,7"), "15 -2 7");
    }
}

#[test]
fn an_indented_line_above_padded_columns() {
    for text in [
        "       a   b\nfloor       \n5     -2  -3\n6     -5 -10",
        "   col a  col b\n5     -2     -3\n6     -5    -10",
        "   col a   b\n5     -2  -3\n6     -5 -10",
    ] {
        let readings = [("--index=1", "-2 -3 / -5 -10"), ("--index=0", "5 -2 -3 / 6 -5 -10")];
        is_settled_by(&[], text, &readings);
    }
    for title in ["   a   b", "  The old crypt"] {
        reads(&[], format!("{title}\n  -2  -3\n  -5 -10"), "-2 -3 / -5 -10");
    }
}

#[test]
fn a_row_whose_signs_are_damaged_or_that_is_in_brackets() {
    for row in ["ÿ4 ÿ7 ÿ2", "ÿ1 ÿ2 ÿ3", "â€“4 â€“7 â€“2", "x4 x7 x2", "the first row is [4 7]"]
    {
        is_settled_by(&[], &format!("{row}\n6 9 1"), &[("--header=1", "6 9 1")]);
    }
    for text in ["dungeon [-4 -7]\n[-6 -9]", "dungeon [-4]\n[-6]", "A = -[1 2]\nB = [[3]]"] {
        refuses(&[], text, "line 1, column 1: this may be a title or a row");
    }
    reads(&[], "y1990 y2000\n6 9", "6 9");
    reads(&[], "Столбец1,Столбец2\n6,9", "6 9");
}

#[test]
fn a_row_or_a_column_of_totals() {
    for (arguments, text) in [
        (&[][..], ",a,b\nx,-1,-2\nTotal,-1,-2"),
        (&[], "a,b,TOTAL\n-1,-2,-3"),
        (&[], ",a,All\nx,-1,-1"),
        (&[], "      a  b\nx    -1 -2\nsum  -1 -2"),
        (&["--header=1", "--index=1"], "room,a,b\nx,-1,-2\nGrand Total,-1,-2"),
    ] {
        refuses(arguments, text, "may name totals");
    }
    reads(&[], "Total damage\n-1,-2", "-1 -2");
    reads(&[], ",a,b\nTotally dark,-1,-2\nAll saints,-3,-4", "-1 -2 / -3 -4");
}
