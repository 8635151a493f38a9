//! Runs a program, and keeps what it prints.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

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
