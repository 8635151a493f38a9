//! Turns a solution's source into a program, by adding the driver of its language.
//!
//! Each driver, in `cli/drivers`, reads a grid from standard input, calls the solution with a deep
//! stack, and writes the answer to the file that its last argument names.

use super::outline::{self, FUNCTION, Scope};
use super::processes::{Ending, Processes};
use super::program::Program;
use crate::echo::escaped;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const MAX_SOURCE_BYTES: u64 = 1 << 20;
const TIME_TO_COMPILE: Duration = Duration::from_secs(20);
const FOR_OTHER_PROGRAMS: &str =
    "To check a program that reads the grid itself, run: dungeon check -- COMMAND";

/// A list of arguments, each of which is text or a path.
macro_rules! arguments {
    ($($each:expr),* $(,)?) => { vec![$(OsString::from($each)),*] };
}

pub fn prepare<'a>(path: &Path, processes: &'a Processes) -> Result<Program<'a>, String> {
    let prepared = Source::read(path, processes).and_then(|source| {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "py" => source.python(),
            "java" => source.java(),
            "cpp" | "cc" | "cxx" | "c++" | "hpp" | "h" => source.cpp(),
            "js" | "mjs" | "cjs" => source.javascript(),
            _ => Err(format!("the name must end in .py, .java, .cpp or .js. {FOR_OTHER_PROGRAMS}")),
        }
    });
    let (path, arguments) =
        prepared.map_err(|why| format!("{}: {why}", escaped(&path.to_string_lossy())))?;
    Ok(Program { processes, path, arguments, is_driver: true })
}

/// The program to run, and its arguments.
type Prepared = Result<(PathBuf, Vec<OsString>), String>;

struct Source<'a> {
    /// Where the user keeps it. Messages name it, and its imports are looked for beside it.
    path: PathBuf,
    text: String,
    processes: &'a Processes,
}

impl<'a> Source<'a> {
    fn read(path: &Path, processes: &'a Processes) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let path = File::open(path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes))
            .and_then(|_| path::absolute(path))
            .map_err(|error| format!("cannot read: {error}"))?;
        if bytes.len() as u64 > MAX_SOURCE_BYTES {
            return Err("the file is over the limit of 1 MiB".into());
        }
        Ok(Self { path, text: encoding_rs::UTF_8.decode(&bytes).0.into(), processes })
    }

    fn python(&self) -> Prepared {
        // On Windows, python3 may only open the Microsoft Store.
        let python = find(if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] })?;
        let driver = self.write("dungeon_driver.py", include_str!("../../drivers/driver.py"))?;
        let copy = self.write("solution.txt", &self.defining_text()?)?;
        Ok((python, arguments!["-B", "-X", "utf8", driver, copy, &self.path]))
    }

    fn javascript(&self) -> Prepared {
        let driver = self.write("driver.cjs", include_str!("../../drivers/driver.cjs"))?;
        let copy = self.write("solution.txt", &self.defining_text()?)?;
        Ok((find(&["node", "nodejs"])?, arguments![driver, copy, &self.path]))
    }

    fn java(&self) -> Prepared {
        const IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                               import java.util.stream.*; import java.io.*; import java.math.*; ";
        let mut text = self.defining_text()?;
        let tokens = outline::tokens(&self.text);
        // Where the statements at the top end, for as long as they begin with one of `words`.
        let end_of = |words: &[&str]| {
            let statements = tokens.split_inclusive(|&token| token == ";");
            let last = statements.take_while(|each| words.contains(&each[0])).last();
            let last = last.and_then(|statement| statement.last());
            last.map_or(0, |token| token.as_ptr().addr() + token.len() - self.text.as_ptr().addr())
        };
        // Nothing that is added has a line break, so messages keep their line numbers.
        if outline::definitions(&tokens).contains(&Vec::new()) {
            text.insert_str(end_of(&["package", "import"]), "class Solution { ");
            text.push_str("\n}");
        }
        text.insert_str(end_of(&["package"]), IMPORTS);

        let name = outline::public_class(&tokens).map(OsString::from);
        let name = name.or(self.path.file_stem().map(OsString::from)).unwrap_or_default();
        let copy = self.write(&format!("{}.java", name.to_string_lossy()), &text)?;
        let driver =
            self.write("DungeonDriver.java", include_str!("../../drivers/DungeonDriver.java"))?;
        // These make a JVM start sooner, and keep it from leaving a file in /tmp.
        let quick = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
        let (compiler, java) = (find(&["javac"])?, find(&["java"])?);
        let mut options =
            arguments!["-encoding", "UTF-8", "-nowarn", "-cp", ".", "-d", "classes", copy, driver];
        options.extend(quick.map(|option| format!("-J{option}").into()));
        self.compile(&compiler, options)?;
        Ok((java, arguments![quick[0], quick[1], quick[2], "-cp", "classes", "DungeonDriver"]))
    }

    fn cpp(&self) -> Prepared {
        let compiler = find(&["c++", "g++", "clang++"])?;
        self.write("dungeon_driver.hpp", include_str!("../../drivers/driver.hpp"))?;
        // Only GCC has this header of its own.
        self.write("fallback/bits/stdc++.h", "")?;
        let name = serde_json::Value::from(self.path.to_string_lossy());
        self.write(
            "dungeon_solution.hpp",
            &format!("#line 1 {name}\n{}\n", self.defining_text()?),
        )?;
        let main = self.write("main.cpp", include_str!("../../drivers/main.cpp.in"))?;
        let callee = format!("-DDUNGEON_CALLEE={}", cpp_callee(&self.text)?);
        let beside = self.path.parent().unwrap_or(&self.path);
        let program = format!("solution{}", std::env::consts::EXE_SUFFIX);
        // An index that is out of range then stops the program, and overflow is the same each time.
        let mut options =
            arguments!["-D_GLIBCXX_ASSERTIONS", "-fwrapv", "-std=gnu++2a", "-O1", "-w"];
        options.extend(arguments!["-pthread", "-iquote", beside, "-idirafter", "fallback", callee]);
        options.extend(arguments![main, "-o", &program]);
        self.compile(&compiler, options)?;
        Ok((self.processes.folder().join(program), Vec::new()))
    }

    /// The text, unless it cannot be a solution of this form.
    fn defining_text(&self) -> Result<String, String> {
        self.text.contains(FUNCTION).then(|| self.text.clone()).ok_or_else(not_defined)
    }

    /// Writes a file in the temporary folder, where the compiler and the driver run. Returns its name.
    fn write(&self, name: &str, text: &str) -> Result<PathBuf, String> {
        let path = self.processes.folder().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::write(&path, text))
            .map_err(|error| format!("cannot write a temporary file: {error}"))?;
        // A name alone could be taken for an option.
        Ok(Path::new(".").join(name))
    }

    fn compile(&self, compiler: &Path, arguments: Vec<OsString>) -> Result<(), String> {
        let (mut command, folder) = (Command::new(compiler), self.processes.folder());
        command.args(arguments).current_dir(folder).env("TMPDIR", folder);
        let deadline = Instant::now() + TIME_TO_COMPILE;
        let ended = self.processes.run(vec![(command, String::new())], deadline)?.remove(0);
        match ended.ending {
            Ending::Exited(status) if status.success() => Ok(()),
            // A compiler's cache may start a server.
            Ending::LeftChildren => Ok(()),
            Ending::OutOfTime => {
                Err(format!("it did not compile in {} s", TIME_TO_COMPILE.as_secs()))
            }
            _ => Err(format!("it does not compile:\n{}", ended.first_errors())),
        }
    }
}

fn not_defined() -> String {
    format!("it does not define {FUNCTION}. {FOR_OTHER_PROGRAMS}")
}

/// The first of these programs that is on the path.
fn find(names: &[&str]) -> Result<PathBuf, String> {
    let found = names.iter().find_map(|name| path::absolute(which::which(name).ok()?).ok());
    found.ok_or_else(|| format!("it needs {}, which is not on the path", names.join(" or ")))
}

/// The C++ expression for the function, on a fresh object if it is a method.
fn cpp_callee(source: &str) -> Result<String, String> {
    let callee = |scopes: &Vec<Scope>| {
        let name = String::from_iter(scopes.iter().map(|scope| match scope {
            Scope::Class(name) => format!("::{name}"),
            Scope::Namespace(name) if !name.is_empty() => format!("::{name}"),
            _ => String::new(),
        }));
        match scopes.last() {
            Some(Scope::Class(_)) => format!("(new {name}())->{FUNCTION}"),
            _ => format!("{name}::{FUNCTION}"),
        }
    };
    let mut found = outline::definitions(&outline::tokens(source));
    let is_usual = |scopes: &Vec<Scope>| scopes.last() == Some(&Scope::Class("Solution"));
    if found.iter().any(is_usual) {
        found.retain(is_usual);
    }
    match &found[..] {
        [] => Err(not_defined()),
        [only] => Ok(callee(only)),
        _ => Err(format!(
            "it defines {FUNCTION} in several places: keep one, or name its class Solution"
        )),
    }
}
