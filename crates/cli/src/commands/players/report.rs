//! Players as text, as JSON and as CSV.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::Write;

use gamewire::Origin;
use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::record::json::write_value;
use gamewire::players::{Kind, Player, Position};
use serde_json::{Value, json};

use crate::arguments::Clock;
use crate::columns::{kept_as_text, write_csv_row};
use crate::output::Output;
use crate::text::Align::{Left, Right};
use crate::text::{Paint, Table};

const TEXT_TITLES: [&str; 8] =
    ["id", "name", "kind", "positions", "jumps", "first", "last", "notes"];
const CSV_TITLES: [&str; 7] = ["time", "protocol", "id", "name", "x", "y", "z"];

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Player => "player",
        Kind::Npc => "npc",
        Kind::Object => "object",
        _ => "unknown",
    }
}

pub(super) fn text(players: &[Player], clock: Clock, output: &mut Output) {
    let server_of = |player: &Player| (player.game().name, player.server());
    for (index, group) in players.chunk_by(|a, b| server_of(a) == server_of(b)).enumerate() {
        let heading = match server_of(&group[0]) {
            (protocol, Some(server)) => format!("{protocol} {server}"),
            (protocol, None) => protocol.to_owned(),
        };
        let rows = group.iter().map(|player| row(player, clock));
        let table = Table::new(
            [Right, Left, Left, Right, Right, Right, Right, Left],
            [TEXT_TITLES.map(str::to_owned)].into_iter().chain(rows),
        );
        let (gap, heading) =
            (if index > 0 { "\n" } else { "" }, Paint(output.palette.heading(), heading));
        // Writing to a `Vec` cannot fail.
        write!(output.buffer, "{gap}{heading}\n{table}").ok();
        output.flush_if_full();
    }
}

fn row(player: &Player, clock: Clock) -> [String; 8] {
    let time =
        |origin: Origin| if origin.is_timed { clock.show(&origin, 3) } else { String::new() };
    [
        player.id().map(|id| id.to_string()).unwrap_or_default(),
        Escaped::bare(player.name().unwrap_or_default()).to_string(),
        kind_name(player.kind()).to_owned(),
        player.position_count().to_string(),
        player.jump_count().to_string(),
        time(player.first_seen()),
        time(player.last_seen()),
        notes(player),
    ]
}

fn notes(player: &Player) -> String {
    let list = |word: &str, items: Vec<&str>| {
        (!items.is_empty()).then(|| format!("{word} {}", Escaped::bare(&items.join(", "))))
    };
    let counted = |count: u64, words: &str| (count > 0).then(|| format!("{count} {words}"));
    let client = player.client().map_or("client".to_owned(), |it| format!("client {it}"));
    let notes = [
        player.is_client().then_some(client),
        player.id_is_handle().then(|| "the id is a body's handle".to_owned()),
        list("was", player.former_names().collect()),
        list("on", player.maps().collect()),
        counted(player.worked_out_count(), "worked out"),
        counted(player.invalid_count(), "invalid"),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub(super) fn json(players: &[Player], output: &mut Output) {
    let time = |origin: Origin| origin.is_timed.then_some(origin.time.as_secs_f64());
    for player in players {
        let mut object = json!({
            "protocol": player.game().name,
            "server": player.server().map(|it| it.to_string()),
            "id": player.id(),
            "id_is_handle": player.id_is_handle(),
            "name": player.name(),
            "former_names": Value::from_iter(player.former_names()),
            "kind": kind_name(player.kind()),
            "is_client": player.is_client(),
            "client": player.client().map(|it| it.to_string()),
            "first_seen": time(player.first_seen()),
            "last_seen": time(player.last_seen()),
            "maps": Value::from_iter(player.maps()),
            "positions": player.position_count(),
            "jumps": player.jump_count(),
            "worked_out": player.worked_out_count(),
            "invalid": player.invalid_count(),
        });
        // As in records, what is not known is left out. Scripts can count on an `id`.
        if let Some(members) = object.as_object_mut() {
            members.retain(|key, value| key == "id" || !value.is_null());
        }
        write_value(&mut output.buffer, "", &object);
        output.buffer.push(b'\n');
        output.flush_if_full();
    }
}

/// The rows of all players, in the order of time.
pub(super) fn csv(players: &[Player], clock: Clock, output: &mut Output) {
    write_csv_row(CSV_TITLES, &mut output.buffer);
    let mut tracks: Vec<_> =
        players.iter().map(|it| (cells(it), it.positions().peekable())).collect();
    let turn = |index: usize, next: &Position<'_>| Reverse((next.time, index));
    let firsts = tracks.iter_mut().enumerate();
    let mut turns: BinaryHeap<_> =
        firsts.filter_map(|(index, (_, track))| Some(turn(index, track.peek()?))).collect();
    while let Some(Reverse((_, index))) = turns.pop().filter(|_| output.state().is_continue()) {
        let (cells, track) = &mut tracks[index];
        let Some(Position { time, elapsed, x, y, z, .. }) = track.next() else { continue };
        turns.extend(track.peek().map(|next| turn(index, next)));
        let time = time.zip(elapsed).map(|(time, elapsed)| {
            let mut origin = players[index].first_seen();
            (origin.time, origin.elapsed) = (time, elapsed);
            clock.show_exactly(&origin)
        });
        let (time, z) = (time.unwrap_or_default(), z.map(|z| z.to_string()).unwrap_or_default());
        writeln!(output.buffer, "{time},{cells},{x},{y},{z}").ok();
        output.flush_if_full();
    }
}

/// The cells that all of a player's rows share.
fn cells(player: &Player) -> String {
    let id = player.id().map(|id| id.to_string()).unwrap_or_default();
    let name = kept_as_text(&Escaped::bare(player.name().unwrap_or_default()).to_string());
    let mut row = Vec::new();
    write_csv_row([player.game().name, &id, &name], &mut row);
    String::from_utf8_lossy(&row).trim_end_matches('\n').to_owned()
}
