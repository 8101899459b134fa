//! What each release's command did, as `testdata/releases/` has it, the command still does.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::PathBuf;

use flate2::read::GzDecoder;
use gamewire_testkit::testdata;
use serde_json::Value;

use crate::run::{finish, output, run, with_default_edition};

fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(testdata("releases")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<PathBuf> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

fn lines_of(file: &str) -> Vec<String> {
    let texts = releases().into_iter().map(|folder| fs::read_to_string(folder.join(file)).unwrap());
    let lines: Vec<String> = texts.collect::<String>().lines().map(str::to_owned).collect();
    assert!(!lines.is_empty());
    lines
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The stored runs of one subcommand, with the deliberate corrections made to their output.
fn corrected_runs(subcommand: &str) -> Vec<Value> {
    let mut all = Vec::new();
    for folder in releases() {
        let stored = GzDecoder::new(File::open(folder.join("runs.jsonl.gz")).unwrap());
        let mut runs = objects(&read_to_string(stored).unwrap());
        for correction in objects(&fs::read_to_string(folder.join("corrections.jsonl")).unwrap()) {
            let [released, corrected, reason] =
                ["released", "corrected", "reason"].map(|key| correction[key].as_str().unwrap());
            let run = runs.iter_mut().find(|run| run["id"] == correction["id"]).expect(reason);
            let output = run["output"].as_str().unwrap();
            assert!(output.contains(released), "{correction} corrects nothing");
            run["output"] = output.replace(released, corrected).into();
        }
        all.extend(runs.into_iter().filter(|run| run["arguments"][0] == subcommand));
    }
    assert!(!all.is_empty());
    all
}

fn assert_runs_repeat(subcommand: &str) {
    for run in corrected_runs(subcommand) {
        let arguments = run["arguments"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let [input, released] = ["input", "output"].map(|key| run[key].as_str().unwrap());
        let now = finish(
            with_default_edition("").args(arguments).current_dir(testdata("")),
            input.as_bytes(),
        );
        for (now, released) in now.output.lines().zip(released.lines()) {
            assert_eq!(now, released, "{}", run["id"]);
        }
        assert_eq!(now.output.len(), released.len(), "{}: {}", run["id"], now.errors);
        assert_eq!(now.status, run["status"], "{}: {}", run["id"], now.errors);
    }
}

#[test]
fn every_vector_gives_the_released_records() {
    assert_runs_repeat("decode");
}

#[test]
fn every_capture_gives_the_released_records_and_totals() {
    assert_runs_repeat("dissect");
    assert_runs_repeat("stats");
}

#[test]
fn every_released_record_encodes_to_its_bytes() {
    assert_runs_repeat("encode");
}

#[test]
fn every_released_flag_is_taken() {
    for line in lines_of("flags.txt") {
        // Help is printed only if all that stands before it was understood.
        let outcome = run(&format!("{line} --help"), "");
        assert_eq!(outcome.status, 0, "{line}: {}", outcome.errors);
    }
}

#[test]
fn every_released_layer_and_option_is_there() {
    for line in lines_of("names.txt") {
        let words: Vec<&str> = line.split(' ').collect();
        let listed = output(&format!("list {}", words[0]));
        let is_row = |row: &str| row.split_whitespace().take(2).eq(words[1..].iter().copied());
        assert!(listed.lines().any(is_row), "{line}");
    }
}
