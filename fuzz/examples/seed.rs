//! Fills `fuzz/corpus/` from `testdata/`.

use std::fs;
use std::path::{Path, PathBuf};

use gamewire::capture::{self, Closing, FlowInfo, Handler, Loss, Side, Stamp};
use gamewire::{Codec, Direction, Dissector, GAMES, gro, json, nexus, rf, samp, uo};
use gamewire_fuzz::{Chunk, Fuzzed, Setup};
use gamewire_testkit::{Vector, testdata};

/// Fuzzers work best on short inputs, so long flows and files are cut to about this.
const SEED_BYTES: usize = 3000;

const DUMPS: [&str; 4] = [
    "00000000: cde8 0300  ....\n",
    "00000000  07 07 07 07 07 07 07 07  07 07 07 07 07 07 07 07  |................|\n*\n00000020\n",
    "char packet[] = { /* sync */\n0xcd, 0xe8, 0x3 };",
    "b'\\xcd\\xe8ab\\n'",
];

/// The start of a message for each game in `every-type.txt`.
const LAID_OUT: [&[u8]; 5] = [
    b"\x3b\x06\x00\x01\x01\x02\x03\x04\xff",
    b"\xdc\xd0\x14\x10\x00\x08\x03\xf0",
    b"\x07\x02\0\0\0\x08\x14\x73\x0f\xc0\xd4\x91\x23\x3d\x87\x01",
    b"\xfd\x7f\x00\x08\0\0\0\0\0",
    b"\xfe\0\x12\x02\0\0\x01\x02\x01Hi\0\x01A\0B\0\0",
];

const FILTERS: [&str; 6] = [
    "samp.onfoot_sync.health < 50 && !(position.x >= -1e3)",
    "text matches r\"^m\\w+\" or text contains \"\\x41\" xor gamewire.warning",
    "frame in {1, 5..0x20} and src != 127.0.0.0/8 and dst == [::1]:7777",
    "keys & fire|jump == 4 || weapon_id not in {fist}",
    "time > \"2026-12-25 03:09\" and data contains 00:ff and nexus.any.x",
    "commands[0].kind",
];

fn main() {
    seed::<rf::Rf>();
    seed::<samp::Samp>();
    seed::<gro::Gro>();
    seed::<nexus::Nexus>();
    seed::<uo::Uo>();
    for vector in Vector::all("logs") {
        seed_from_log(&vector);
    }
    for path in fs::read_dir(testdata("faults")).unwrap().map(|entry| entry.unwrap().path()) {
        let (name, file) = (name_of(&path), fs::read(&path).unwrap());
        save(
            if name.starts_with("paste") { "hex" } else { "capture" },
            &name,
            &file[..file.len().min(SEED_BYTES)],
        );
    }
    for (index, filter) in FILTERS.iter().enumerate() {
        save("filter", &format!("filter-{index}"), filter.as_bytes());
    }
    let layouts = fs::read_to_string(testdata("layouts/every-type.txt")).unwrap();
    for (text, bytes) in layouts.split("\n\n").skip(1).zip(LAID_OUT) {
        let name = text.split_whitespace().nth(1).unwrap();
        save("layouts", name, &[text.as_bytes(), &[0], bytes].concat());
    }
    for (index, dump) in DUMPS.iter().enumerate() {
        save("hex", &format!("dump-{index}"), dump.as_bytes());
    }
}

fn save(target: &str, name: &str, input: &[u8]) {
    let folder: PathBuf = [env!("CARGO_MANIFEST_DIR"), "corpus", target].iter().collect();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), input).unwrap();
}

fn seed<P: Fuzzed>() {
    for vector in
        Vector::of_bytes(P::NAME).iter().filter(|vector| vector.bytes().len() < SEED_BYTES)
    {
        seed_from_vector::<P>(vector);
    }
    let paths = fs::read_dir(testdata("captures")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| name_of(path).starts_with(P::NAME)) {
        let (file, mut flows) = (fs::read(&path).unwrap(), Flows::default());
        save("capture", &name_of(&path), &file[..file.len().min(SEED_BYTES)]);
        seed_from_records(&name_of(&path), &file);
        capture::read(file.as_slice(), &mut flows).unwrap();
        for (index, Flow { from_start, chunks }) in flows.0.into_iter().enumerate() {
            seed_from_flow::<P>(&format!("{}-{index}", name_of(&path)), from_start, &chunks);
        }
    }
}

fn seed_from_log(vector: &Vector) {
    let file = fs::read(vector.capture().unwrap()).unwrap();
    let file = &file[..file.len().min(SEED_BYTES)];
    let format =
        Dissector::input_formats().iter().rposition(|name| vector.id().contains(name)).unwrap();
    save("log", vector.id(), &[&[format as u8], file].concat());
    save("capture", vector.id(), file);
    seed_from_records(vector.id(), file);
}

fn seed_from_records(name: &str, file: &[u8]) {
    let (mut writer, mut lines) = (json::Writer::new(), Vec::new());
    Dissector::new().read(file, |finding| writer.write(finding, &mut lines)).unwrap();
    save("stored", name, &lines[..lines.len().min(SEED_BYTES)]);
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

fn seed_from_vector<P: Fuzzed>(vector: &Vector) {
    let (bytes, direction) = (vector.bytes(), vector.direction());
    let layer = P::LAYERS.iter().position(|layer| layer.name() == vector.layer()).unwrap();
    let options =
        P::OPTIONS.iter().position(|set| vector.options().eq(set.iter().copied())).unwrap_or(0);
    let setup = Setup { direction, seals: false, from_start: true, layer, options };
    let target = format!("{}_messages", P::NAME);
    save(&target, vector.id(), &setup.join(&bytes));
    if let Some(plain) = P::unseal(vector.layer(), direction, &bytes) {
        save(
            &target,
            &format!("{}-plain", vector.id()),
            &Setup { seals: true, ..setup }.join(&plain),
        );
    }
    if vector.layer() == P::WIRE_LAYER[direction.index()] {
        seed_from_flow::<P>(
            vector.id(),
            direction == Direction::ToServer,
            &[(direction, bytes.clone())],
        );
    }

    let (mut writer, mut lines) = (json::Writer::new(), Vec::new());
    let codec = Codec::new(P::NAME, direction).unwrap().with_layer(vector.layer()).unwrap();
    codec.decode(&bytes, |finding| writer.write(finding, &mut lines));
    let game = GAMES.iter().position(|game| game.name == P::NAME).unwrap();
    save("records", vector.id(), &Setup { options: game, ..setup }.join(&lines));
}

fn seed_from_flow<P: Fuzzed>(name: &str, from_start: bool, chunks: &[(Direction, Vec<u8>)]) {
    for unseals in [false, true] {
        let setup = Setup {
            direction: Direction::ToServer,
            seals: false,
            from_start,
            layer: 0,
            options: 0,
        };
        let mut input = setup.join(&[]);
        for (direction, bytes) in chunks {
            let plain =
                P::unseal(P::WIRE_LAYER[direction.index()], *direction, bytes).filter(|_| unseals);
            let (seals, bytes) = (plain.is_some(), plain.as_ref().unwrap_or(bytes));
            Chunk { direction: *direction, seals, is_lost: false, bytes }.write(&mut input);
        }
        input.truncate(SEED_BYTES);
        save(
            &format!("{}_connection", P::NAME),
            &format!("{name}{}", if unseals { "-plain" } else { "" }),
            &input,
        );
    }
}

/// The flows of a capture. In the project's captures, clients speak first.
#[derive(Default)]
struct Flows(Vec<Flow>);

struct Flow {
    from_start: bool,
    chunks: Vec<(Direction, Vec<u8>)>,
}

impl Handler for Flows {
    type Flow = usize;

    fn open(&mut self, info: &FlowInfo, _: Stamp) -> usize {
        self.0.push(Flow { from_start: info.from_start, chunks: Vec::new() });
        self.0.len() - 1
    }

    fn data(&mut self, flow: &mut usize, _: Stamp, from: Side, bytes: &[u8]) {
        self.0[*flow].chunks.push((Direction::BOTH[from.index()], bytes.to_vec()));
    }

    fn loss(&mut self, _: &mut usize, _: Stamp, _: Side, _: &Loss<'_>) {}

    fn close(&mut self, _: usize, _: Stamp, _: Closing) {}
}
