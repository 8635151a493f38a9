//! Seeded random grids, written in every form and read back. Each is right, or it is refused.

use super::{as_saved, read_with};
use fastrand::Rng;

const ROUNDS: usize = 600;

type Rows = Vec<Vec<String>>;

fn join(rows: &Rows, between_cells: &str, between_rows: &str) -> String {
    Vec::from_iter(rows.iter().map(|row| row.join(between_cells))).join(between_rows)
}

/// Columns aligned at the right, with `gap` spaces between them.
fn padded(rows: &Rows, gap: usize) -> String {
    let width = |col: usize| rows.iter().map(|row| row[col].len()).max().unwrap();
    let pad = |(col, cell): (usize, &String)| format!("{cell:>0$}", width(col));
    let rows = rows.iter().map(|row| row.iter().enumerate().map(pad).collect()).collect();
    join(&rows, &" ".repeat(gap), "\n")
}

fn name(index: usize) -> String {
    char::from(b'a' + index as u8).into()
}

fn number(index: usize) -> String {
    index.to_string()
}

fn with_header(rows: &Rows, name: fn(usize) -> String) -> Rows {
    [vec![(0..rows[0].len()).map(name).collect()], rows.clone()].concat()
}

/// A header and row labels, with an empty corner.
fn framed(rows: &Rows, name: fn(usize) -> String, label: fn(usize) -> String) -> Rows {
    let labels = [String::new()].into_iter().chain((0..rows.len()).map(label));
    labels.zip(with_header(rows, name)).map(|(label, row)| [vec![label], row].concat()).collect()
}

fn spelt(rows: &Rows, spell: impl Fn(i64) -> String) -> Rows {
    rows.iter().map(|row| row.iter().map(|cell| spell(cell.parse().unwrap())).collect()).collect()
}

/// Each form of one grid, by name.
fn forms(rows: &Rows) -> Vec<(&'static str, String)> {
    let (height, width, spaced) = (rows.len(), rows[0].len(), join(rows, " ", "\n"));
    let json = format!("[[{}]]", join(rows, ",", "],["));
    vec![
        ("commas", join(rows, ",", "\n")),
        ("commas and spaces", join(rows, ", ", "\n")),
        ("semicolons", join(rows, ";", "\n")),
        ("tabs", join(rows, "\t", "\n")),
        ("spaces", spaced.clone()),
        ("padded", padded(rows, 1)),
        ("quoted", join(&spelt(rows, |cell| format!("\"{cell}\"")), ",", "\n")),
        ("decimals", join(&spelt(rows, |cell| format!("{cell}.0")), ",", "\n")),
        ("rounded", join(&spelt(rows, |cell| format!("{cell:.5e}")), " ", "\n")),
        ("title", format!("The old crypt by night\n{spaced}")),
        ("header", join(&with_header(rows, name), ",", "\n")),
        ("pandas", join(&framed(rows, number, number), ",", "\n")),
        ("named labels", join(&framed(rows, name, name), "\t", "\n")),
        ("printed by pandas", padded(&framed(rows, number, number), 2)),
        ("printed with names", padded(&framed(rows, name, number), 2)),
        ("printed by R", padded(&framed(rows, name, |row| number(row + 1)), 1)),
        ("judge", format!("{height} {width}\n{spaced}")),
        ("judge with a count", format!("1\n{height} {width}\n{spaced}")),
        ("judge until 0", format!("{height} {width}\n{spaced}\n0 0")),
        ("judge on two lines", format!("{height}\n{width}\n{spaced}")),
        ("brackets", json.clone()),
        ("NumPy", format!("[[{}]]", padded(rows, 1).replace('\n', "]\n ["))),
        ("braces", format!("int a[][{width}] = {{{{{}}}}};", join(rows, ", ", "}, {"))),
        ("MATLAB", format!("A = [{}];", join(rows, " ", "; "))),
        ("example", format!("Input: grid = {json}\nOutput:\n7")),
        ("JSON", format!("A level\n{{\"name\": \"a\", \"grid\": {json}}}")),
        ("ESRI", format!("ncols {width}\nnrows {height}\ncellsize 1\n{spaced}")),
    ]
}

/// Small cells look like sizes and counts, and large ones like thousands.
fn random_rows(rng: &mut Rng, most_rows: usize) -> Rows {
    let ranges = [0..=3, -9..=9, 10..=99, -1200..=1200, -99_999_999..=99_999_999];
    let (range, height, width) =
        (rng.choice(ranges).unwrap(), rng.usize(1..=most_rows), rng.usize(1..=3));
    (0..height).map(|_| (0..width).map(|_| rng.i64(range.clone()).to_string()).collect()).collect()
}

/// Returns whether `text` was read.
#[track_caller]
fn is_right_or_refused(arguments: &[&str], text: &str, wanted: &str) -> bool {
    let outcomes = as_saved(text).map(|saved| read_with(arguments, saved).ok());
    let read = outcomes.iter().flatten();
    assert!(read.clone().all(|cells| cells == wanted), "{text:?} gives {outcomes:?}, not {wanted}");
    read.count() == outcomes.len()
}

#[test]
fn a_grid_in_any_form_is_read_right_or_refused() {
    let rng = &mut Rng::with_seed(174);
    let mut times_read = std::collections::BTreeMap::<_, usize>::new();
    for _ in 0..ROUNDS {
        let rows = random_rows(rng, 4);
        for (form, text) in forms(&rows) {
            let is_read = is_right_or_refused(&[], &text, &join(&rows, " ", " / "));
            *times_read.entry(form).or_default() += usize::from(is_read);
        }
    }
    assert!(times_read.values().all(|&times| times > ROUNDS / 2), "{times_read:?}");
}

#[test]
fn two_grids_in_one_file_are_read_right_or_refused() {
    let (rng, mut times_read) = (&mut Rng::with_seed(174), 0);
    for _ in 0..ROUNDS {
        let grids = [random_rows(rng, 2), random_rows(rng, 2)];
        let each =
            |write: &dyn Fn(&Rows) -> String, between| grids.each_ref().map(write).join(between);
        let cases = each(
            &|rows| format!("{} {}\n{}", rows.len(), rows[0].len(), join(rows, " ", "\n")),
            "\n",
        );
        let lists = each(&|rows| format!("[[{}]]", join(rows, ",", "],[")), "\n");
        for text in [format!("2\n{cases}"), format!("{cases}\n0 0"), cases, lists] {
            let wanted = each(&|rows| join(rows, " ", " / "), " | ");
            times_read += usize::from(is_right_or_refused(&[], &text, &wanted));
        }
    }
    assert!(times_read > 3 * ROUNDS, "{times_read}");
}

#[test]
fn a_map_is_read_right_or_refused() {
    let (rng, mut times_read) = (&mut Rng::with_seed(174), 0);
    for _ in 0..ROUNDS {
        let rows =
            spelt(&random_rows(rng, 4), |cell| [".", "#", "7"][cell.rem_euclid(3) as usize].into());
        let wanted = join(&rows, " ", " / ").replace('.', "<.>");
        times_read +=
            usize::from(is_right_or_refused(&[".", "--wall=#"], &join(&rows, "", "\n"), &wanted));
    }
    assert!(times_read > ROUNDS / 2, "{times_read}");
}
