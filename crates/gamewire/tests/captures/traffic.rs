//! Small captures, made in memory.

use std::net::SocketAddrV4;

use etherparse::PacketBuilder;
use gamewire::{Content, Dissector, Finding, FlowSummary, Listener, Role, Summary, json};
use serde_json::Value;

pub(crate) const CLIENT: &str = "192.0.2.7:50211";

/// A pcap of raw IP packets.
pub(crate) struct Traffic {
    pub(crate) file: Vec<u8>,
    pub(crate) snap_length: usize,
    packets: u32,
}

impl Traffic {
    pub(crate) fn new() -> Self {
        let header = [0xa1b2_c3d4_u32, 0x0004_0002, 0, 0, 0x4_0000, 101];
        Self { file: header.map(u32::to_le_bytes).concat(), snap_length: usize::MAX, packets: 0 }
    }

    pub(crate) fn udp(&mut self, from: &str, to: &str, payload: &[u8]) -> &mut Self {
        let [from, to]: [SocketAddrV4; 2] = [from, to].map(|end| end.parse().unwrap());
        let mut packet = Vec::new();
        let headers = PacketBuilder::ipv4(from.ip().octets(), to.ip().octets(), 64)
            .udp(from.port(), to.port());
        headers.write(&mut packet, payload).unwrap();
        self.add(&packet)
    }

    /// A segment at this sequence number. With no payload, it is the SYN.
    pub(crate) fn tcp(
        &mut self,
        from: &str,
        to: &str,
        sequence: usize,
        payload: &[u8],
    ) -> &mut Self {
        let [from, to]: [SocketAddrV4; 2] = [from, to].map(|end| end.parse().unwrap());
        let ip = PacketBuilder::ipv4(from.ip().octets(), to.ip().octets(), 64);
        let (headers, mut packet) =
            (ip.tcp(from.port(), to.port(), sequence as u32, 1000), Vec::new());
        if payload.is_empty() { headers.syn() } else { headers }
            .write(&mut packet, payload)
            .unwrap();
        self.add(&packet)
    }

    pub(crate) fn wait(&mut self, seconds: u32) -> &mut Self {
        self.packets += seconds * 100;
        self
    }

    fn add(&mut self, packet: &[u8]) -> &mut Self {
        self.packets += 1;
        let saved = &packet[..packet.len().min(self.snap_length)];
        let (seconds, micros) = (1_735_100_000 + self.packets / 100, self.packets % 100 * 10_000);
        self.file.extend(
            [seconds, micros, saved.len() as u32, packet.len() as u32]
                .map(u32::to_le_bytes)
                .concat(),
        );
        self.file.extend(saved);
        self
    }
}

/// The JSON Lines of a capture.
pub(crate) fn lines(dissector: &Dissector, file: &[u8]) -> (String, Summary) {
    let (mut writer, mut out) = (json::Writer::new(), Vec::new());
    let summary = dissector.read(file, |finding| writer.write(finding, &mut out)).unwrap();
    (String::from_utf8(out).unwrap(), summary)
}

pub(crate) fn records(dissector: &Dissector, file: &[u8]) -> Vec<Value> {
    lines(dissector, file).0.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each record's message name, or else its warning or `error`.
pub(crate) fn names(dissector: &Dissector, file: &[u8]) -> Vec<String> {
    let name = |it: &Value| {
        it["message"].as_str().or(it["warning"]["reason"].as_str()).unwrap_or("error").to_owned()
    };
    records(dissector, file).iter().map(name).collect()
}

/// Writes down all that a dissector finds.
#[derive(Default)]
pub(crate) struct Transcript {
    writer: json::Writer,
    pub(crate) json: Vec<u8>,
    pub(crate) roles: Vec<Role>,
    pub(crate) flows: Vec<FlowSummary>,
    /// Each with the index of its input.
    pub(crate) errors: Vec<(usize, String)>,
}

impl Transcript {
    pub(crate) fn of(dissector: &Dissector, inputs: &[&[u8]]) -> Self {
        let (mut transcript, mut errors) = (Self::default(), Vec::new());
        dissector.read_all(inputs.iter().copied(), &mut transcript, |index, error| {
            errors.push((index, error.to_string()))
        });
        Self { errors, ..transcript }
    }

    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.json).unwrap()
    }
}

impl Listener for Transcript {
    fn finding(&mut self, finding: &Finding<'_>) {
        self.writer.write(finding, &mut self.json);
        if let Content::Message(_, role) = finding.content {
            self.roles.push(role);
        }
    }

    fn flow(&mut self, flow: &FlowSummary) {
        self.flows.push(flow.clone());
    }
}
