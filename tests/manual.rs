//! What the manual says in C and C++ is so.

mod support;

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use support::{compile, compile_unlinked, run, scratch};

const MANUAL: &str = include_str!("../docs/api.md");
const HEADER: &str = include_str!("../include/dungeon.h");

/// The first two cells of each table row, without their backquotes.
fn table_rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    MANUAL.lines().filter_map(|line| {
        let mut cells =
            line.strip_prefix('|')?.split('|').map(|cell| cell.trim_matches([' ', '`']));
        Some((cells.next()?, cells.next()?))
    })
}

/// The code blocks of a page that are in `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// The names that begin with `dungeon_` and are followed by a bracket.
fn functions(text: &str) -> BTreeSet<&str> {
    let before_brackets = text.split('(').filter_map(|part| part.rsplit([' ', '*']).next());
    before_brackets.filter(|name| name.starts_with("dungeon_")).collect()
}

#[test]
fn the_manual_has_every_constant_field_and_prototype_of_the_header() {
    let constants: Vec<_> = table_rows().filter(|(name, _)| name.starts_with("DUNGEON_")).collect();
    let defined =
        HEADER.lines().filter_map(|line| line.strip_prefix("#define ")?.split(' ').next());
    let is_not_a_number = |name: &str| {
        name.contains('(') || ["DUNGEON_H", "DUNGEON_CALL", "DUNGEON_OPTIONS_INIT"].contains(&name)
    };
    assert_eq!(
        BTreeSet::from_iter(constants.iter().map(|(name, _)| *name)),
        defined.filter(|name| !is_not_a_number(name) && !name.contains("_VERSION_")).collect()
    );
    let prototypes = blocks(MANUAL, "c")[0];
    assert_eq!(functions(prototypes), include_str!("exports.txt").lines().collect());

    // The compiler holds the values, offsets and types against the header.
    let fields: Vec<_> = table_rows().filter(|(offset, _)| offset.parse::<u8>().is_ok()).collect();
    assert_eq!(fields.len(), 6);
    let offsets = fields.iter().map(|(offset, field)| {
        format!("offsetof(dungeon_options, {}) == {offset}", field.rsplit(' ').next().unwrap())
    });
    let values = constants.iter().map(|(name, value)| format!("{name} == {value}"));
    let claims = values.chain(offsets).enumerate();
    let claims: String =
        claims.map(|(n, claim)| format!("typedef char claim_{n}[{claim} ? 1 : -1];\n")).collect();
    let grid = "const void *, size_t, size_t, uint32_t, const ptrdiff_t *, const dungeon_options *";
    let source = scratch("claims.c");
    fs::write(&source, format!("#include <dungeon.h>\n#define GRID {grid}\n{prototypes}{claims}"))
        .unwrap();
    compile_unlinked("claims.o", &[source.to_str().unwrap(), "-c"]);
}

#[test]
fn the_c_recipes_for_tuning_a_level_hold() {
    let recipes = blocks(include_str!("../docs/tuning.md"), "c").concat();
    let source = scratch("tuning.c");
    fs::write(
        &source,
        format!("#include <assert.h>\n#include <dungeon.h>\nint main(void) {{\n{recipes}}}\n"),
    )
    .unwrap();
    assert!(recipes.matches("assert(").count() >= 5);
    run(&mut Command::new(compile("tuning", &[source.to_str().unwrap()])), b"").succeeded();
}

#[test]
fn the_cpp_examples_run() {
    for page in [include_str!("../README.md"), include_str!("../docs/cpp-and-rust.md")] {
        let source = scratch("example.cpp");
        fs::write(&source, blocks(page, "cpp")[0]).unwrap();
        run(&mut Command::new(compile("example", &[source.to_str().unwrap()])), b"").succeeded();
    }
}

#[test]
fn the_recipe_for_rows_behind_pointers_gives_the_answer() {
    let main = "int main(void) {
        int top[] = {-2, -3, 3}, middle[] = {-5, -10, 1}, bottom[] = {10, 30, -5};
        return min_health_of_rows((int *[]){top, middle, bottom}, 3, 3) != 7;
    }\n";
    let source = scratch("rows.c");
    fs::write(&source, [blocks(include_str!("../docs/recipes.md"), "c")[0], main].concat())
        .unwrap();
    run(&mut Command::new(compile("rows", &[source.to_str().unwrap()])), b"").succeeded();
}
