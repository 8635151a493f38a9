//! Compiles C and C++ against the shared library that cargo has just built, and runs it.
//! `CC`, `CXX` and `CFLAGS` are honoured.

#![allow(dead_code, reason = "each test program uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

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

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Bad input gets exit status 2, nothing on standard output, and a message.
    #[track_caller]
    pub fn refused(&self, message: &str) {
        assert!(
            self.code == Some(2) && self.stdout.is_empty() && self.stderr.contains(message),
            "wanted {message:?}: {self:?}"
        );
    }
}

pub fn run(command: &mut Command, input: &[u8]) -> Outcome {
    // Cargo's search path could put another build of the library ahead of the one linked.
    command.env_remove("LD_LIBRARY_PATH");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A program may rightly stop without reading its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
