//! The exported file, read by a real tshark.

use crate::run::{command, finish, records};
use crate::tshark::has_tshark;

fn tshark(file: &[u8], arguments: &[&str]) -> Vec<String> {
    let outcome =
        finish(crate::tshark::tshark().args(["-r", "-", "-T", "fields"]).args(arguments), file);
    assert_eq!(outcome.status, 0, "{}", outcome.errors);
    outcome.output.lines().map(str::to_owned).collect()
}

#[test]
fn wireshark_sees_each_record_with_its_time_endpoints_and_fields() {
    let file = command("export samp-037.pcap -").output().unwrap().stdout;
    assert!(file.starts_with(b"\n\r\r\n"));
    if !has_tshark() {
        return;
    }

    let columns =
        ["frame.time_epoch", "ip.src", "exported_pdu.src_port", "ip.dst", "exported_pdu.dst_port"];
    let packets = tshark(&file, columns.map(|column| ["-e", column]).as_flattened());
    let records = records("dissect samp-037.pcap");
    assert_eq!(packets.len(), records.len());
    for (packet, record) in packets.iter().zip(&records) {
        let (time, endpoints) = packet.split_once('\t').unwrap();
        assert_eq!(time.parse().ok(), record["time"].as_f64());
        let expected = [&record["src"], &record["dst"]].map(|end| end.as_str().unwrap()).join(":");
        assert_eq!(endpoints.replace('\t', ":"), expected);
    }

    let matches = |filter| tshark(&file, &["-e", "frame.number", "-Y", filter]).len();
    assert_eq!(matches(r#"json.path_with_value == "/message:onfoot_sync""#), 27);
    assert_eq!(matches(r#"json.path_with_value == "/fields/password:opensesame""#), 1);
    assert_eq!(matches("_ws.malformed"), 0);
}
