//! `DUNGEON_GRID`, under the compiler that `CC` names.

mod support;

use std::fs;
use std::process::Command;
use support::{compile, compiler_for, run, scratch};

#[test]
fn it_finds_the_type_and_the_strides_and_keeps_within_a_matrix() {
    for optimisation in ["-O0", "-O1", "-O2", "-O3"] {
        let program = compile("grid_macro", &["tests/c/grid_macro.c", optimisation]);
        run(&mut Command::new(program), b"").succeeded();
    }
}

#[test]
fn an_older_standard_is_told_that_it_needs_c11() {
    let source = "examples/c/minimal.c";
    let check = run(compiler_for(source).args(["-std=c99", "-fsyntax-only", source]), b"");
    assert!(check.code != Some(0) && check.stderr.contains("needs_C11"), "{check:?}");
}

#[test]
fn what_the_library_cannot_read_does_not_compile() {
    let compiles = |cells: &str| {
        let source = scratch("cells.c");
        let call = "dungeon_min_health_ex(DUNGEON_GRID(cells, 2, 2), NULL, health)";
        let program = format!("int f({cells}, int64_t *health) {{ return {call}; }}");
        fs::write(&source, format!("#include <dungeon.h>\n{program}\n")).unwrap();
        let source = source.to_str().unwrap();
        // With warnings off, only a real error counts.
        run(compiler_for(source).args(["-w", "-fsyntax-only", source]), b"").code == Some(0)
    };
    assert!(compiles("int *cells") && compiles("const long cells[][5]"));
    for cells in [
        "int **cells",
        "int *cells[2]",
        "int cells[2][2][2]",
        "float *cells",
        "double cells[2][2]",
        "unsigned *cells",
        "size_t *cells",
        "char *cells",
        "_Bool *cells",
        "void *cells",
    ] {
        assert!(!compiles(cells), "{cells}");
    }
}

#[test]
fn side_effects_of_a_variable_length_matrix_happen_once_or_are_refused() {
    let source = scratch("side_effects.c");
    let program = "#include <dungeon.h>
        int main(int count, char **arguments) {
            int levels[3][1][count], level = 0;
            int64_t health;
            levels[0][0][0] = levels[1][0][0] = 0;
            dungeon_min_health_ex(DUNGEON_GRID(levels[level++], 1, 1), NULL, &health);
            return level != 1 || !arguments;
        }
    ";
    fs::write(&source, program).unwrap();
    let source = source.to_str().unwrap();
    let check = run(compiler_for(source).args(["-w", "-S", "-o", "-", source]), b"");
    if check.code == Some(0) {
        run(&mut Command::new(compile("side_effects", &[source])), b"").succeeded();
    } else {
        assert!(check.stderr.contains("put it in a variable"), "{}", check.stderr);
    }
}
