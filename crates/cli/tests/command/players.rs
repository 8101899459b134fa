//! `players`, and the picture in the README.

use std::fs;
use std::io::Write;

use gamewire::gamewire_core::Vec3;
use gamewire::gamewire_core::protocol::Item as _;
use gamewire::gamewire_core::record::json::write_fields;
use gamewire::samp::packet::server::OnfootSync;
use gamewire::samp::rpc::server::PlayerJoin;
use gamewire::samp::{Item, ServerPacket, ServerRpc};
use gamewire_testkit::testdata;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{
    all_captures, capture, command, finish, output, records, run, with_default_edition,
};

/// Appends the record of what an SA-MP server sends.
fn send(records: &mut Vec<u8>, second: u32, item: &Item) {
    let (name, fields) = item.parts();
    let route =
        r#""src":"192.0.2.1:7777","dst":"192.0.2.7:50211","protocol":"samp","direction":"s2c""#;
    write!(records, r#"{{"time":{second},{route},"message":"{name}","fields":"#).unwrap();
    write_fields(fields, false, records);
    records.extend(b"}\n");
}

fn join(player_id: u16, name: &str) -> Item {
    ServerRpc::from(PlayerJoin { player_id, name: name.into(), ..Default::default() }).into()
}

fn sync(player_id: u16, x: f32, y: f32) -> Item {
    let position = Vec3::new(x, y, 13.5);
    ServerPacket::from(OnfootSync { player_id, position, ..Default::default() }).into()
}

fn two_players() -> Vec<u8> {
    let items = [
        sync(1, 0.5, -2.0),
        join(2, "a,\"b\u{202e}\n"),
        sync(2, 7.0, 8.0),
        sync(1, f32::NAN, 0.0),
        sync(1, 1.5, -2.0),
        join(1, "=1+1"),
    ];
    let mut records = Vec::new();
    (100..).zip(&items).for_each(|(second, item)| send(&mut records, second, item));
    records
}

#[test]
fn csv_is_in_the_order_of_time_and_has_a_late_name_on_every_row() {
    let done = run("players --format csv", two_players());
    let expected = r#"time,protocol,id,name,x,y,z
100.000000,samp,1,'=1+1,0.5,-2,13.5
102.000000,samp,2,"a,""b\u{202e}\n",7,8,13.5
104.000000,samp,1,'=1+1,1.5,-2,13.5
"#;
    assert_eq!((done.status, done.output.as_str()), (0, expected));
    assert!(done.errors.contains("NaN or infinite: 1"), "{}", done.errors);
}

#[test]
fn a_filter_chooses_positions_and_loses_no_name() {
    for filter in ["--from 4 --to 4", "-Y position.x==1.5"] {
        let done = run(&format!("players --format json {filter}"), two_players());
        let expected = json!({
            "protocol": "samp", "server": "192.0.2.1:7777", "id": 1, "id_is_handle": false,
            "name": "=1+1", "former_names": [], "kind": "player", "is_client": false,
            "first_seen": 104.0, "last_seen": 104.0, "maps": [],
            "positions": 1, "jumps": 0, "worked_out": 0, "invalid": 0,
        });
        assert_eq!(serde_json::from_str::<Value>(&done.output).unwrap(), expected, "{filter}");
    }
}

#[test]
fn no_format_lets_a_name_steer_the_terminal() {
    for format in ["text", "json", "csv"] {
        let printed = run(&format!("players --format {format}"), two_players()).output;
        assert!(printed.contains("202e") && !printed.contains('\u{202e}'), "{printed}");
    }
}

#[test]
fn json_counts_the_rows_of_csv() {
    let files = all_captures().join(" ");
    let counts = records(&format!("players {files}"))
        .into_iter()
        .map(|it| it["positions"].as_u64().unwrap());
    let rows = output(&format!("players {files} --format csv")).lines().count() as u64 - 1;
    assert!(rows > 200 && rows == counts.sum::<u64>(), "{rows}");
}

#[test]
fn the_edition_is_the_latest_even_for_json_and_for_older_records() {
    let stored = output("dissect nexus-world.pcap --format json");
    for (flags, has_name) in [("", true), ("--edition 1", false)] {
        for input in [capture("nexus-world.pcap"), stored.clone().into_bytes()] {
            let done = finish(
                &mut with_default_edition(&format!("players --format json {flags}")),
                &input,
            );
            assert_eq!((done.status, done.output.contains("Arlo")), (0, has_name), "{flags}");
        }
    }
}

#[test]
fn anonymised_records_have_the_same_tracks_under_other_names() {
    let files = "rf-ctf-session.pcap samp-037.pcap gro-match.pcap nexus-world.pcap uo-session.pcap";
    let rows = |flag: &str| -> Vec<Vec<String>> {
        let stored = run(&format!("dissect {files} --format json --edition 2 {flag}"), "").output;
        let table = run("players --format csv --edition 2", stored).output;
        table.lines().skip(1).map(|row| row.split(',').map(str::to_owned).collect()).collect()
    };
    let (plain, anonymised) = (rows(""), rows("--anonymise"));
    assert!(plain.len() > 150 && plain.len() == anonymised.len());
    for (plain, anonymised) in plain.iter().zip(&anonymised) {
        assert_eq!([&plain[..3], &plain[4..]], [&anonymised[..3], &anonymised[4..]]);
        // A name that only a tooltip gives is masked.
        let may_lack_name = plain[3].is_empty() || plain[1] == "uo";
        assert!(anonymised[3].starts_with("name-") || anonymised[3].is_empty() && may_lack_name);
    }
}

#[test]
fn a_map_overwrites_only_an_earlier_map_and_never_an_input() {
    let folder = TempDir::new().unwrap();
    let [input, drawing] = [capture("samp-037.pcap"), b"<svg/>".to_vec()];
    fs::write(folder.path().join("a.pcap"), &input).unwrap();
    fs::write(folder.path().join("drawing.svg"), &drawing).unwrap();
    let status = |arguments: &str| {
        finish(command(&format!("players {arguments}")).current_dir(&folder), b"").status
    };
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    for map in ["a.pcap --force", "drawing.svg", ".", "nowhere/new.svg"] {
        assert_eq!(status(&format!("a.pcap --map {map}")), 2, "{map}");
    }
    assert!([read("a.pcap"), read("drawing.svg")] == [input, drawing]);

    assert_eq!([status("a.pcap --map new.svg --to 3"), status("a.pcap --map new.svg")], [0, 0]);
    assert_eq!(status("drawing.svg --map new.svg"), 1);
    assert_eq!(status("a.pcap --map drawing.svg --force"), 0);
    let printed = output("players samp-037.pcap --map -").into_bytes();
    assert!(read("new.svg") == printed && read("drawing.svg") == printed);
}

/// With `GAMEWIRE_REDRAW` set, it writes the picture anew.
#[test]
fn the_picture_in_the_readme_is_real() {
    // A name, and the corners of a made-up route. A leg that is neither level nor upright is a teleport.
    let routes: [(&str, &[[i16; 2]]); 6] = [
        (
            "Dee.Vance",
            &[
                [1400, -1750],
                [1400, -1600],
                [1680, -1600],
                [1680, -1480],
                [2100, -1480],
                [2100, -1390],
            ],
        ),
        (
            "Bo_Marsh",
            &[
                [2480, -1670],
                [2340, -1670],
                [2340, -1740],
                [1960, -1740],
                [1960, -1620],
                [1820, -1620],
            ],
        ),
        (
            "Eli_Stroud",
            &[
                [1460, -1380],
                [1600, -1380],
                [1600, -1440],
                [2220, -1560],
                [2440, -1560],
                [2440, -1440],
            ],
        ),
        ("[XY]Cato", &[[1540, -1680], [1540, -1780], [1820, -1780], [1820, -1700], [1720, -1700]]),
        ("Fay_Okoro", &[[2380, -1370], [2240, -1370], [2240, -1440], [2060, -1680], [2200, -1680]]),
        ("Ivo_Lind", &[[1760, -1420], [1900, -1420], [1900, -1370]]),
    ];
    let mut records = Vec::new();
    for (id, (name, corners)) in (0..).zip(routes) {
        send(&mut records, 0, &join(id, name));
        let legs = corners.windows(2).flat_map(|leg| {
            let [east, north] = [0, 1].map(|axis| leg[1][axis] - leg[0][axis]);
            let steps = if east != 0 && north != 0 { 1 } else { (east + north).abs() / 10 };
            (1..=steps).map(move |step| {
                [leg[0][0] + east / steps * step, leg[0][1] + north / steps * step]
            })
        });
        for (second, [x, y]) in (0..).zip(legs) {
            send(&mut records, second, &sync(id, x.into(), y.into()));
        }
    }
    let (drawn, path) = (run("players --map -", records).output, testdata("../docs/players.svg"));
    if std::env::var_os("GAMEWIRE_REDRAW").is_some() {
        fs::write(&path, &drawn).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace("\r\n", "\n"), drawn);
}
