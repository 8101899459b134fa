use std::io::{BufRead, BufReader, Write};

use crate::run::{capture, command};

#[test]
fn a_message_is_printed_while_the_input_is_still_open() {
    let (file, mut child) = (capture("samp-037.pcap"), command("dissect -").spawn().unwrap());
    let first_packet = u32::from_le_bytes(file[32..36].try_into().unwrap()) as usize;
    let mut input = child.stdin.take().unwrap();
    input.write_all(&file[..40 + first_packet]).unwrap();

    let (sender, receiver) = std::sync::mpsc::channel();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    std::thread::spawn(move || sender.send(lines.next().unwrap().unwrap()));
    // The wait only keeps a failure from hanging.
    let line = receiver.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    assert!(line.contains("samp  c2s"), "{line}");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in ["dissect -", "dissect - --format json", "export - -", "stats -"] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(&capture("gro-match.pcap")).ok();
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), done.stderr.as_slice()), (Some(0), &[][..]), "{arguments}");
    }
}
