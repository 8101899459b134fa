//! What to say of a capture that holds no game.

use gamewire::{GAMES, PortTraffic, SkippedFrames, Summary};

use crate::input::transport_name;
use crate::text::byte_count;

/// How many ports, and how many kinds of frame, are named.
const MOST_NAMED: usize = 5;

pub(crate) fn no_game_traffic(name: &str, summary: &Summary) -> String {
    let mut lines = vec![match summary.other_ports.as_slice() {
        [] => format!("{name} has no game traffic, and no UDP or TCP data that could be read."),
        ports @ [busiest, ..] => format!(
            "{name} has no game traffic that could be recognised. Its busiest ports are {}.\n\
             If one of them is a game server's, say so with --port PORT=PROTOCOL, as in --port {}={}",
            ports.iter().take(MOST_NAMED).map(port_and_bytes).collect::<Vec<_>>().join(", "),
            busiest.port,
            likeliest_game(busiest),
        ),
    }];
    lines.extend(summary.skipped_frames.iter().take(MOST_NAMED).map(skipped));
    lines.join("\n")
}

fn port_and_bytes(traffic: &PortTraffic) -> String {
    format!(
        "{}/{} ({})",
        traffic.port,
        transport_name(traffic.transport),
        byte_count(traffic.bytes)
    )
}

fn likeliest_game(traffic: &PortTraffic) -> &'static str {
    let games = GAMES.iter().filter(|game| game.transport == traffic.transport);
    games
        .min_by_key(|game| !game.ports.contains(&traffic.port))
        .map_or("PROTOCOL", |game| game.name)
}

fn skipped(&SkippedFrames { kind, count, .. }: &SkippedFrames) -> String {
    let frames = if count == 1 { "frame was" } else { "frames were" };
    let advice = kind.advice().map(|advice| format!("; {advice}")).unwrap_or_default();
    format!("{count} {frames} skipped: {kind}{advice}")
}
