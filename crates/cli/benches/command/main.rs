//! The command's speed beside `tshark -n -r`, and how its time and memory grow with the load.
//!
//! It makes its own captures. Paths after `--` are measured in their place.

mod load;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use gamewire_testkit::testdata;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each load's sample, its server's port, and how many clients it gets.
const LOADS: [(&str, u16, u32); 2] = [("samp-037", 7777, 5000), ("uo-session", 2593, 2000)];

const JOBS: [&str; 5] =
    ["stats", "dissect --format json", "dissect", "dissect --format json --spans", "export"];

/// The programs take turns, so that a change in the machine's load meets them all.
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let given = env::args_os().skip(1).filter(|argument| argument != "--bench");
    let given: Vec<PathBuf> = given.map(PathBuf::from).collect();
    given.iter().try_for_each(|file| race(file))?;

    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    for (name, port, clients) in LOADS.into_iter().filter(|_| given.is_empty()) {
        let sample = testdata(&format!("captures/{name}.pcap"));
        let [usual, tenfold] =
            [clients, clients * 10].map(|it| folder.path().join(format!("{name}-{it}.pcap")));
        load::write(&sample, port, clients, &usual)?;
        race(&usual)?;
        load::write(&sample, port, clients * 10, &tenfold)?;
        growth(&usual, &tenfold)?;
        fs::remove_file(tenfold)?;
    }
    Ok(())
}

fn gamewire(job: &str, file: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamewire"));
    command.args(job.split(' ')).arg(file).args((job == "export").then_some("-"));
    command
}

/// Prints each job's median time, its speed over tshark's, and its memory.
fn race(file: &Path) -> Result<()> {
    let mut tshark = Command::new("tshark");
    tshark.args(["-n", "-r"]).arg(file);
    let (mut baseline, mut times) = (Vec::new(), JOBS.map(|_| Vec::new()));
    for _ in 0..ROUNDS {
        baseline.extend(seconds(&mut tshark).ok());
        for (job, times) in JOBS.iter().zip(&mut times) {
            times.push(seconds(&mut gamewire(job, file))?);
        }
    }
    let baseline = median(baseline);
    let of_tshark =
        baseline.map_or("tshark did not run".to_owned(), |it| format!("tshark {it:.2} s"));
    println!("{}: {of_tshark}", file.file_name().unwrap_or_default().display());
    for (job, times) in JOBS.iter().zip(times) {
        let time = median(times).unwrap_or_default();
        let ratio = baseline.map(|it| format!("{:5.1} times", it / time)).unwrap_or_default();
        let memory = peak_mebibytes(&mut gamewire(job, file))?.map(|it| format!("{it:4.0} MiB"));
        println!("  {job:30} {time:6.3} s  {ratio}  {}", memory.unwrap_or_default());
    }
    Ok(())
}

/// Prints how many times the time and the memory of each job are at ten times the load.
fn growth(usual: &Path, tenfold: &Path) -> Result<()> {
    println!("at ten times the clients");
    for job in JOBS {
        let of_round =
            |_| Ok(seconds(&mut gamewire(job, tenfold))? / seconds(&mut gamewire(job, usual))?);
        let time = median((0..3).map(of_round).collect::<Result<_>>()?).unwrap_or_default();
        let memory = peak_mebibytes(&mut gamewire(job, tenfold))?
            .zip(peak_mebibytes(&mut gamewire(job, usual))?);
        let memory = memory.map(|(large, small)| {
            format!(", {:.1} times the memory ({large:.0} MiB)", large / small)
        });
        println!("  {job:30} {time:4.1} times the time{}", memory.unwrap_or_default());
    }
    Ok(())
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    if status.success() {
        Ok(start.elapsed().as_secs_f64())
    } else {
        Err(format!("{command:?}: {status}").into())
    }
}

/// The most resident memory that Linux reports while the command runs. Other systems give `None`.
fn peak_mebibytes(command: &mut Command) -> Result<Option<f64>> {
    let (mut child, mut peak) =
        (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kibibytes =
            line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
        peak = kibibytes.map(|it| it / 1024.0).or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    Ok(peak)
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
