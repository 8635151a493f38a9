//! Seeded damage to grid files: the reader must read each, or refuse it with a line and column.

use super::{read_with, utf16};
use fastrand::Rng;

const ROUNDS: usize = 40_000;
const FILES: [&str; 13] = [
    "-2,-3,3\r\n-5,-10,1\r\n10,30,-5\r\n",
    "Level one\na;b\n\"1\";+2.0;\n;;\n3e+00;\u{2212}4;\n",
    "array([[ 1,  2],\n       [ 3, -4]], dtype=int8)",
    "[[1. 2.\n  3.]\n [4. 5.\n  6.]]\n",
    "\t1\t200\n\t3 4\n",
    "2 # cases\n1 3\n1 2 3\n2 1\n4\n5\n",
    "ncols 2\nnrows 2\nNODATA_value nan\n1 nan\n3 4\n",
    "\"\",\"V\n1\",\"V2\"\n\"1\",5,6\n\"2\",7,8\n",
    "a b\nx 5 6\ny 7 8\n",
    "sep=|\n5|6\n7|8\n",
    "{\"name\": \"a\\\"\", \"grid\": [[1, \"2\"], [3, 4]]}",
    "map\n..@\n#..\n",
    "-9223372036854775808 9223372036854775807",
];
const PIECES: &str = ",|;|\t| |\r|\n|[|]|{|}|\"|'|-|+|.|e|000|# |=|(|)|```|e99999999999999999999|\
                      9223372036854775808|\u{2212}|\u{a0}|\u{feff}|é|dtype=|#|nan|<|\\|:|1";

fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let start = rng.usize(..=bytes.len());
    let end =
        if rng.u8(..3) == 0 { rng.usize(start..=bytes.len()) } else { start + rng.usize(..2) };
    let piece = match rng.u8(..9) {
        0..3 => vec![],
        3 => vec![rng.u8(..)],
        _ => rng.choice(Vec::from_iter(PIECES.split('|'))).unwrap().into(),
    };
    bytes.splice(start..end.min(bytes.len()), piece);
}

#[test]
fn damaged_files_are_read_or_refused_and_never_crash() {
    let (rng, mut read) = (&mut Rng::with_seed(174), 0);
    for _ in 0..ROUNDS {
        let file = rng.choice(FILES).unwrap();
        let is_utf16 = rng.u8(..10) == 0;
        let mut bytes = if is_utf16 {
            utf16(&format!("\u{feff}{file}"), u16::to_le_bytes)
        } else {
            file.into()
        };
        (0..rng.usize(1..=4)).for_each(|_| damage(rng, &mut bytes));
        let ids = &[".", "#", "@", "1", "nan"][..rng.usize(..12).saturating_sub(6)];
        let options = ["--header", "--header=0", "--header=2", "--index", "--index=0", "--index=2"];
        let arguments = Vec::from_iter(
            ids.iter().copied().chain(options.into_iter().filter(|_| rng.u8(..16) == 0)),
        );
        let outcome = std::panic::catch_unwind(|| read_with(&arguments, &bytes));
        let is_sound = match &outcome {
            Ok(Ok(grids)) => {
                (1..=12).contains(&grids.split(' ').filter(|cell| !"/|".contains(cell)).count())
            }
            Ok(Err(why)) => why.starts_with("line ") && why.contains(", column "),
            Err(_) => false,
        };
        assert!(is_sound, "{arguments:?} {}: {outcome:?}", bytes.escape_ascii());
        read += usize::from(matches!(outcome, Ok(Ok(_))));
    }
    assert!((ROUNDS / 10..ROUNDS * 9 / 10).contains(&read), "{read}");
}
