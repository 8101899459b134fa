use gamewire::uo::field::{Facing, Graphic, Map, Serial};
use gamewire::uo::packet::*;
use gamewire::uo::{ClientPacket, Item, ServerPacket};

use super::Script;

fn told(packet: impl Into<ServerPacket>) -> Item {
    packet.into().into()
}

fn login(serial: u32, x: u16) -> RevisedLoginConfirm {
    RevisedLoginConfirm { serial: Serial(serial), x, direction: Facing::EAST, ..Default::default() }
}

fn step(sequence: u8, direction: Facing) -> Item {
    ClientPacket::from(MoveRequest { sequence, direction, ..Default::default() }).into()
}

fn ack(sequence: u8) -> Item {
    told(MoveAck { sequence, ..Default::default() })
}

fn mobile(serial: u32, body: u16, x: u16) -> Item {
    told(MobileMoving { serial: Serial(serial), body: Graphic(body), x, ..Default::default() })
}

fn facet(map: Map) -> Item {
    told(MapChange { map, ..Default::default() })
}

#[test]
fn steps_count_once_they_are_allowed_and_turns_do_not() {
    let mut script = Script::new("uo");
    script.to(1, told(login(9, 100))).to(1, facet(Map::TRAMMEL));
    script
        .from(1, step(0, Facing::RUNNING_EAST))
        .from(1, step(1, Facing::WEST))
        .from(1, step(2, Facing::WEST));
    // Another client hears of the step first.
    script.to(2, mobile(9, 0x190, 101)).to(1, ack(0)).to(1, ack(1)).to(1, ack(2));
    script.from(1, step(3, Facing::WEST)).from(1, step(4, Facing::WEST));
    script.to(
        1,
        told(MoveReject { sequence: 3, x: 100, direction: Facing::WEST, ..Default::default() }),
    );
    script.from(1, step(0, Facing::WEST)).to(1, ack(0));
    // A step is missing from the capture, so no later one has a known start.
    script
        .from(1, step(2, Facing::WEST))
        .to(1, ack(2))
        .from(1, step(3, Facing::WEST))
        .to(1, ack(3));
    script.to(1, facet(Map::FELUCCA)).to(1, mobile(9, 0x190, 96));
    assert_eq!(script.tracks(), ["9 ?: [trammel] 100 101~ 100~ 100 99~ [felucca] ^96"]);
}

#[test]
fn a_serial_is_another_creatures_only_after_a_death() {
    let mut script = Script::new("uo");
    let leave = |serial| told(RemoveObject { serial: Serial(serial), ..Default::default() });
    let die = |serial| told(DeathAnimation { serial: Serial(serial), ..Default::default() });
    script.to(1, mobile(5, 0xd0, 1)).to(1, leave(5)).wait(60).to(1, mobile(5, 0xd0, 2));
    script.to(
        1,
        told(MobileName { serial: Serial(5), name: Some("a hen".into()), ..Default::default() }),
    );
    script.to(1, die(5)).to(1, leave(5)).to(1, mobile(5, 0xe1, 3));
    script.to(1, mobile(6, 0x190, 1)).to(1, die(6)).to(1, leave(6)).to(1, mobile(6, 0x192, 2));
    assert_eq!(script.tracks(), ["5 a hen: 1 ^2", "5 ?: 3", "6 ?: 1 ^2"]);
}

#[test]
fn a_partys_list_places_members_who_are_out_of_sight() {
    let mut script = Script::new("uo");
    let member = |serial| PartyPosition { serial: Serial(serial), x: 700, y: 0, map: Map::MALAS };
    let party = PartyPositions { members: [5, 6].map(member).into(), ..Default::default() };
    script.to(1, mobile(5, 0x190, 1)).to(1, told(party));
    assert_eq!(script.tracks(), ["5 ?: 1", "6 ?: [malas] 700"]);
    assert_eq!(script.players()[1].positions().next().unwrap().z, None);
}
