//! `DUNGEON_GRID`, under the compiler that `CC` names.

mod support;

use std::fs;
use std::process::Command;
use support::{compile, compiler_for, run, scratch};

#[test]
fn it_finds_the_type_and_the_strides() {
    run(&mut Command::new(compile("grid_macro", &["tests/c/grid_macro.c"])), b"").succeeded();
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
