use std::io::Write;
use std::process::{Command, Stdio};

use gamewire_testkit::testdata;
use serde_json::Value;

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) output: String,
    pub(crate) errors: String,
}

/// The command with these arguments, in the folder of the captures. It runs under edition 1, so that
/// new layouts change no test's output.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = with_default_edition(arguments);
    command.env("GAMEWIRE_EDITION", "1");
    command
}

/// The same for a user who has chosen no edition.
pub(crate) fn with_default_edition(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamewire"));
    command.args(arguments.split_whitespace()).current_dir(testdata("captures"));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("GAMEWIRE_EDITION");
    command.env_remove("COLUMNS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        // The command may end without reading it all.
        scope.spawn(move || pipe.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: done.status.code().unwrap(),
        output: text(done.stdout),
        errors: text(done.stderr),
    }
}

pub(crate) fn run(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(&mut command(arguments), input.as_ref())
}

/// The output of a run that has to succeed in silence.
pub(crate) fn output(arguments: &str) -> String {
    let Outcome { status, output, errors } = run(arguments, "");
    assert_eq!((status, errors.as_str()), (0, ""), "{arguments}");
    output
}

pub(crate) fn records(arguments: &str) -> Vec<Value> {
    output(&format!("{arguments} --format json"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub(crate) fn capture(name: &str) -> Vec<u8> {
    std::fs::read(testdata("captures").join(name)).unwrap()
}

pub(crate) fn all_captures() -> Vec<String> {
    let entries = std::fs::read_dir(testdata("captures")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}
