//! The entries of a log, in each edition and back to bytes.

use gamewire_core::protocol::{LogEntry, Output, Protocol};
use gamewire_testkit::{Seen, Vector, assert_in_order};
use gamewire_uo::{Direction, Edition, Event, Uo};

fn read(uo: &Uo, format: &str, direction: Direction, entry: &[u8], edition: Edition) -> Vec<Seen> {
    let (format, mut seen) = (Uo::LOGS.iter().find(|it| it.name() == format).unwrap(), Vec::new());
    let sink = &mut |event: Event<'_, _>| seen.push(Seen::new(event));
    let mut output = Output::new(direction, sink).traced(true);
    format.reader(uo).read(LogEntry::new(entry), &mut |_| {}, &mut output.in_edition(edition));
    seen
}

fn encode(uo: &Uo, seen: &[Seen], edition: Edition) -> Vec<u8> {
    let mut encoder = uo.flow_encoder(None);
    let records = seen.iter().filter_map(|it| Some((it.direction, it.to_record()?)));
    records
        .flat_map(|(to, it)| encoder.encode(to, &it.with_edition(edition), &mut |_| {}).unwrap())
        .collect()
}

#[test]
fn every_packet_of_edition_2_is_read_from_a_log_and_encoded_again() {
    let mut vectors = Vector::of_bytes("uo");
    vectors.retain(|it| {
        it.edition() == Edition::V2 && it.layer() == "packet" && it.expected().len() == 1
    });
    // An entry holds one packet, and these have a `ping` after theirs to show where it ends.
    vectors.retain(|it| it.expected()[0]["message"] != "ping");
    assert!(vectors.len() > 100);
    for vector in vectors {
        let (uo, bytes) = (vector.protocol::<Uo>(), vector.bytes());
        for format in ["razor", "sphere", "runuo"] {
            let seen = read(&uo, format, vector.direction(), &bytes, Edition::V2);
            assert_in_order(vector.id(), vector.expected(), &seen, vector.tolerance());
            assert_eq!(encode(&uo, &seen, Edition::V2), bytes, "{}", vector.id());
        }
    }
}

#[test]
fn an_entry_that_is_one_query_is_read_as_that() {
    let (uo, poll) = (Uo::default(), [0xf1, 0, 4, 0xff]);
    for (edition, name) in [(Edition::V1, "shard_query"), (Edition::V2, "shard_status_request")] {
        for format in ["pol", "sphere", "runuo"] {
            let seen = read(&uo, format, Direction::ToServer, &poll, edition);
            assert_eq!((seen[0].name.as_str(), seen.len()), (name, 1));
            assert_eq!(encode(&uo, &seen, edition), poll);
        }
    }
}
