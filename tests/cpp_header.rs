//! `include/dungeon.hpp`, under the compiler that `CXX` names.

mod support;

use std::fs;
use std::process::Command;
use support::{compile, compiler_for, run, scratch};

#[test]
fn it_agrees_with_the_c_functions() {
    let program = compile("header", &["tests/cpp/header.cpp"]);
    run(&mut Command::new(program), b"").succeeded();
}

#[test]
fn without_exceptions_an_error_prints_its_message_and_aborts() {
    let source = scratch("no_exceptions.cpp");
    let program = "#include <dungeon.hpp>
        int main(int count, char **) {
            std::vector<std::vector<int>> cells = {{-3}, {-3}};
            if (count == 2) cells[1].clear();
            return dungeon::best_exit(cells, count == 3 ? 0 : 7) != 1;
        }\n";
    fs::write(&source, program).unwrap();
    let flags = [source.to_str().unwrap(), "-fno-exceptions", "-fno-rtti"];
    let program = compile("no_exceptions", &flags);
    run(&mut Command::new(&program), b"").succeeded();
    for (arguments, message) in [(&["1"][..], "ragged rows"), (&["1", "2"], "start health")] {
        let outcome = run(Command::new(&program).args(arguments), b"");
        assert!(outcome.code.is_none() && outcome.stderr.contains(message), "{outcome:?}");
    }
}

#[test]
fn what_the_library_cannot_read_fails_to_compile_with_a_plain_message() {
    for (grid, message) in [
        ("std::vector<std::vector<float>>{}", "libdungeon reads cells of"),
        ("std::array<std::array<unsigned, 2>, 2>{}", "libdungeon reads cells of"),
        ("dungeon::view(\"text\", 2, 2)", "libdungeon reads cells of"),
        (
            "dungeon::view(std::vector<std::vector<int>>{}.data(), 2, 2)",
            "libdungeon reads cells of",
        ),
        ("std::vector<int>{}", "a grid is nested vectors"),
    ] {
        let source = scratch("refused.cpp");
        fs::write(
            &source,
            format!("#include <dungeon.hpp>\nauto health = dungeon::min_health({grid});\n"),
        )
        .unwrap();
        let source = source.to_str().unwrap();
        let outcome = run(compiler_for(source).args(["-fsyntax-only", source]), b"");
        assert!(outcome.code != Some(0) && outcome.stderr.contains(message), "{grid}: {outcome:?}");
    }
}
