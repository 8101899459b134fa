//! Telling the game's datagrams from others, and the server from the client.
//!
//! The stock client binds the server's port too, so what a datagram holds counts before its ports.

use gamewire_core::Direction::{self, ToClient, ToServer};
use gamewire_core::codec::Scope;
use gamewire_core::inspect::{Inspect, Struct};
use gamewire_core::protocol::{Sample, Verdict};
use gamewire_core::{Context, Message};

use crate::field::GameVersion;
use crate::layers::channel;
use crate::layers::datagram::Opened;
use crate::packet::{GameInfo, JoinRequest};
use crate::reliable::{CONFIRM_SEQUENCE, CONNECT_SEQUENCE};
use crate::{Batch, PORT, Packet, Reliable, Tracker, batch, tracker};

pub(crate) fn recognise(sample: &Sample<'_>) -> Verdict {
    let ports = [sample.source_port, sample.destination_port];
    let is_on_our_port = ports.contains(&PORT) || ports.contains(&tracker::PORT);
    if sample.bytes.first().is_some_and(|&first| first > channel::TRACKER) {
        return if is_on_our_port { Verdict::Undecided } else { Verdict::Never };
    }
    let verdict = match Opened::read(sample.bytes, Scope::new(&Context::new(ToServer))) {
        Ok(Opened::Unreliable(packets)) => {
            of_opening(packets).or_else(|| of_batch(packets, sample))
        }
        Ok(Opened::Reliable(message, packets)) => of_reliable(&message, packets, sample),
        Ok(Opened::Tracker(message)) => of_tracker(&message, sample),
        Err(_) => None,
    };
    verdict.unwrap_or(Verdict::Undecided)
}

fn of_tracker(message: &Tracker, sample: &Sample<'_>) -> Option<Verdict> {
    if message.header().protocol_id != tracker::PROTOCOL_ID {
        return None;
    }
    let by_kind = match message {
        Tracker::Unknown(_) => None,
        _ if message.header().padding.len() > 1 || has_trailing(message) => None,
        Tracker::TrackerAck(_) | Tracker::TrackerList(_) | Tracker::TrackerListEnd(_) => {
            Some(ToClient)
        }
        _ => Some(ToServer),
    };
    sample.direction_by_port(&[tracker::PORT]).or(by_kind).map(Verdict::Sure)
}

fn of_reliable(message: &Reliable, packets: &[u8], sample: &Sample<'_>) -> Option<Verdict> {
    if !message.header().padding.is_empty() || has_trailing(message) {
        return None;
    }
    match (message, message.header().sequence) {
        (Reliable::ReliableConnectRequest(_), CONNECT_SEQUENCE)
        | (Reliable::ReliableConnectConfirm(_), CONFIRM_SEQUENCE) => Some(Verdict::Sure(ToServer)),
        _ if packets.is_empty() => by_port(sample),
        _ => of_batch(packets, sample),
    }
}

/// The packets that start a flow, and hold a version or a patch's signature.
fn of_opening(packets: &[u8]) -> Option<Verdict> {
    let first = batch::split(packets).next()?.bytes();
    let is_known =
        |version| matches!(version, GameVersion::V1_0 | GameVersion::V1_2 | GameVersion::V1_3);
    let direction = match Packet::decode(first, ToServer).ok()? {
        Packet::GameInfoRequest(request) if request.extension.is_some() => ToServer,
        Packet::GameInfo(GameInfo { version, .. }) if is_known(version) => ToClient,
        Packet::JoinRequest(JoinRequest { version, .. }) if is_known(version) => ToServer,
        _ => return None,
    };
    Some(Verdict::Sure(direction))
}

fn of_batch(packets: &[u8], sample: &Sample<'_>) -> Option<Verdict> {
    // The stock game's query is all zeros, which is evidence only on the game's own port.
    if packets.first().is_none_or(|&r#type| r#type == 0) {
        let is_query = packets == [0; 3] && sample.destination_port == PORT;
        return is_query.then_some(Verdict::Likely(ToServer));
    }
    let batches = Direction::BOTH.map(|direction| Batch::decode(packets, direction).ok());
    let suits = |direction: Direction| {
        let is_usual = |packet| is_usual(packet, direction);
        batches[direction.index()].as_ref().is_some_and(|batch| batch.packets.iter().all(is_usual))
    };
    match (suits(ToServer), suits(ToClient)) {
        (true, false) => Some(Verdict::Likely(ToServer)),
        (false, true) => Some(Verdict::Likely(ToClient)),
        _ => {
            let mut packets = batches.iter().flatten().flat_map(|batch| &batch.packets);
            packets.next().filter(|first| !matches!(first, Packet::Unknown(_))).and(by_port(sample))
        }
    }
}

fn by_port(sample: &Sample<'_>) -> Option<Verdict> {
    sample.direction_by_port(&[PORT]).map(Verdict::Likely)
}

/// Whether the game sends such a packet this way, and with just these fields.
fn is_usual(packet: &Packet, direction: Direction) -> bool {
    let only_way = match packet {
        Packet::Unknown(_) | Packet::GameInfoRequest(_) | Packet::GameInfo(_) => return false,
        Packet::LeftGame(_)
        | Packet::ChatLine(_)
        | Packet::NameChange(_)
        | Packet::TeamChange(_)
        | Packet::RateChange(_)
        | Packet::ObjUpdate(_)
        | Packet::WeaponFire(_) => direction,
        Packet::JoinRequest(_)
        | Packet::StateInfoRequest(_)
        | Packet::ClientInGame(_)
        | Packet::RespawnRequest(_)
        | Packet::UseKeyPressed(_)
        | Packet::Suicide(_)
        | Packet::Pong(_)
        | Packet::SelectWeaponRequest(_)
        | Packet::ReloadRequest(_)
        | Packet::FallDamage(_)
        | Packet::RconRequest(_)
        | Packet::Rcon(_)
        | Packet::PfPlayersRequest(_)
        | Packet::AfPingLocationRequest(_)
        | Packet::AfClientRequest(_)
        | Packet::AfSpectateStart(_) => ToServer,
        _ => ToClient,
    };
    direction == only_way && !has_trailing(packet)
}

fn has_trailing(message: &impl Inspect) -> bool {
    message.view().fields().and_then(<dyn Struct>::trailing).is_some_and(|rest| !rest.is_blank())
}
