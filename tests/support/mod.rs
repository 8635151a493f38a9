//! Compiles C and C++ against the shared library that cargo has just built, and runs it.
//! `CC`, `CXX` and `CFLAGS` are honoured.

#![allow(dead_code, reason = "each test program uses a part")]

mod process;

pub use process::run;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-{name}", env!("CARGO_CRATE_NAME")))
}

pub fn library() -> PathBuf {
    let name = format!("{}dungeon{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
    env::current_exe().unwrap().with_file_name(name)
}

/// Builds `sources`, in which a directory stands for its C files and a flag for itself.
pub fn compile(name: &str, sources: &[&str]) -> PathBuf {
    let directory = library().parent().unwrap().display().to_string();
    compile_unlinked(
        name,
        &[sources, &[&format!("-L{directory}"), &format!("-Wl,-rpath,{directory}"), "-ldungeon"]]
            .concat(),
    )
}

/// The C or C++ compiler, with strict flags.
pub fn compiler_for(source: &str) -> Command {
    let (variable, default, standard) = match source.ends_with(".cpp") {
        true => ("CXX", "c++", "-std=c++17"),
        false => ("CC", "cc", "-std=c11"),
    };
    let compiler = env::var(variable).unwrap_or(default.into());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command.current_dir(root()).args([standard, "-O1", "-g", "-Iinclude", "-pthread"]);
    command.args(["-Wall", "-Wextra", "-Werror", "-pedantic"]);
    command.args(env::var("CFLAGS").unwrap_or_default().split_whitespace());
    command
}

pub fn compile_unlinked(name: &str, sources: &[&str]) -> PathBuf {
    let mut command = compiler_for(sources[0]);
    for source in sources {
        match fs::read_dir(root().join(source)) {
            Ok(files) => command.args(
                files
                    .map(|file| file.unwrap().path())
                    .filter(|path| path.extension() == Some("c".as_ref())),
            ),
            Err(_) => command.arg(source),
        };
    }
    run(command.arg("-o").arg(scratch(name)), b"").succeeded();
    scratch(name)
}
