//! Who stands where. Nothing on the wire tells another player from a creature, but for a party's or
//! a guild's list.

mod steps;

use std::collections::HashMap;

use gamewire_core::inspect::{Inspect, View};
use gamewire_core::protocol::sightings::{
    Identity, Kind, Report, Sighting, Spot, Terrain, Top, Who, Witness,
};
use gamewire_core::{Context, Direction, Edition, Message};

use self::steps::{Tile, Walker};
use crate::field::{Facing, Graphic, Map, ObjectType, Serial, SpeechType};
use crate::packet::{MobileState, PlacedObject, Speaker, Tooltip};
use crate::{ClientPacket, Item, ServerPacket};

const TERRAIN: Terrain = Terrain {
    top: Top::MinusY,
    has_north: true,
    unit: "tiles",
    stride: 5.0,
    // Each step is told, so time explains no distance.
    top_speed: 0.0,
    has_lasting_ids: true,
};

const FIRST_ITEM_SERIAL: u32 = 0x4000_0000;

/// The text of a tooltip whose three arguments are what stands before a name, the name, and the rest.
const NAME_CLILOC: u32 = 1_050_045;

/// The bodies of humans, elves and gargoyles.
const PLAYER_BODIES: [u16; 6] = [0x190, 0x191, 0x25d, 0x25e, 0x29a, 0x29b];

/// Those of their ghosts.
const GHOST_BODIES: [u16; 6] = [0x192, 0x193, 0x25f, 0x260, 0x2b6, 0x2b7];

#[derive(Default)]
pub(super) struct Mobiles {
    /// The name of the character that the client has asked to play.
    chosen_name: Option<String>,
    own: Option<Serial>,
    walker: Walker,
    /// Whether the character has been put into the world, and its facet has yet to be named.
    is_logging_in: bool,
    map: Option<String>,
    /// The body of each mobile that is in sight.
    in_sight: HashMap<Serial, Graphic>,
    /// The bodies of the creatures that were seen to die.
    slain: HashMap<Serial, Graphic>,
}

impl Witness<Item> for Mobiles {
    fn terrain(&self) -> &'static Terrain {
        &TERRAIN
    }

    fn watch(&mut self, item: &Item, _: Direction, report: Report<'_>) {
        match item {
            Item::ClientPacket(packet) => self.client_packet(packet),
            Item::ServerPacket(packet) => {
                self.movement(packet, report);
                learn_names(packet, report);
            }
            _ => {}
        }
    }

    fn watch_opaque(&mut self, item: &Item, direction: Direction, report: Report<'_>) {
        let context = Context::new(direction).with_edition(Edition::LATEST);
        let typed = match item {
            Item::ClientPacket(it @ ClientPacket::Unknown(_)) => {
                it.upgrade(context).map(Item::from)
            }
            Item::ServerPacket(it @ ServerPacket::Unknown(_)) => {
                it.upgrade(context).map(Item::from)
            }
            _ => return,
        };
        typed.iter().for_each(|typed| self.watch(typed, direction, report));
    }
}

impl Mobiles {
    fn client_packet(&mut self, packet: &ClientPacket) {
        match packet {
            ClientPacket::PlayCharacter(it) => self.chosen_name = Some(it.name.to_string()),
            ClientPacket::CreateCharacter(it) => {
                self.chosen_name = Some(it.traits.name.to_string())
            }
            ClientPacket::CreateCharacterV2(it) => {
                self.chosen_name = Some(it.traits.name.to_string());
            }
            ClientPacket::CreateCharacterV3(it) => self.chosen_name = Some(it.name.to_string()),
            ClientPacket::MoveRequest(step) => self.walker.ask(step.sequence, step.direction),
            ClientPacket::MoveRequestV2(request) => {
                request.steps.iter().for_each(|it| self.walker.ask(it.sequence, it.direction));
            }
            _ => {}
        }
    }

    fn movement(&mut self, packet: &ServerPacket, report: Report<'_>) {
        match packet {
            ServerPacket::LoginConfirm(it) => {
                // Only the low byte is the height, whatever a server puts before it.
                self.log_in(it.serial, tile(it.x, it.y, it.z as i8), it.direction, report);
            }
            ServerPacket::RevisedLoginConfirm(it) => {
                self.log_in(it.serial, tile(it.x, it.y, it.z.get()), it.direction, report);
            }
            ServerPacket::LoginComplete(_) => self.is_logging_in = false,
            ServerPacket::MapChange(change) => self.change_map(change.map, report),
            ServerPacket::MoveAck(ack) => {
                if let Some(tile) = self.walker.allow(ack.sequence) {
                    self.is_logging_in = false;
                    let spot = Spot { is_first_hand: true, is_worked_out: true, ..self.spot(tile) };
                    report(Sighting::At(Who::Client, spot));
                }
            }
            ServerPacket::MoveReject(it) => {
                self.put_own(tile(it.x, it.y, it.z), Some(it.direction), report);
            }
            ServerPacket::ServerChange(it) => {
                report(Sighting::Jumps(Who::Client));
                self.put_own(tile(it.x, it.y, it.z), None, report);
            }
            ServerPacket::MobileUpdate(it) => {
                if self.own.is_none() {
                    self.learn_own(it.serial, report);
                }
                self.see(it.serial, it.body, tile(it.x, it.y, it.z), Some(it.direction), report);
            }
            ServerPacket::MobileMoving(it) => {
                self.see(it.serial, it.body, tile(it.x, it.y, it.z), Some(it.direction), report);
            }
            ServerPacket::MobileIncoming(it) => {
                self.see(it.serial, it.body, tile(it.x, it.y, it.z), Some(it.direction), report);
            }
            ServerPacket::MobileMovingExtended(it) => self.see_state(&it.mobile, report),
            ServerPacket::MobileIncomingExtended(it) => self.see_state(&it.mobile, report),
            ServerPacket::WorldObject(it) => self.see_object(&it.object, report),
            ServerPacket::WorldObjectList(list) => {
                list.objects.iter().for_each(|it| self.see_object(&it.object, report));
            }
            ServerPacket::BoatMove(boat) => {
                for it in &boat.objects {
                    self.put(it.serial, tile(it.x, it.y, it.z), None, report);
                }
            }
            ServerPacket::PartyPositions(party) => {
                party
                    .members
                    .iter()
                    .for_each(|it| self.locate(it.serial, it.x, it.y, it.map, report));
            }
            ServerPacket::GuildPositions(guild) => {
                for it in &guild.members {
                    if let (Some(x), Some(y), Some(map)) = (it.x, it.y, it.map) {
                        self.locate(it.serial, x, y, map, report);
                    }
                }
            }
            ServerPacket::DeathAnimation(death) => {
                let body = self.in_sight.get(&death.serial);
                let creature = body.filter(|body| !PLAYER_BODIES.contains(&body.0));
                self.slain.extend(creature.map(|&body| (death.serial, body)));
            }
            ServerPacket::RemoveObject(it) if self.in_sight.remove(&it.serial).is_some() => {
                let who = Who::Id(it.serial.0);
                // If a slain one were forgotten, its `Gone` could hit the serial's next holder.
                let is_slain = self.slain.contains_key(&it.serial);
                report(if is_slain { Sighting::Jumps(who) } else { Sighting::Forgotten(who) });
            }
            _ => {}
        }
    }

    fn log_in(&mut self, serial: Serial, tile: Tile, facing: Facing, report: Report<'_>) {
        let name = self.chosen_name.take();
        // A server may name the facet first.
        let map = self.map.take().filter(|_| self.own.is_none());
        *self = Self { is_logging_in: map.is_none(), map, ..Self::default() };
        report(Sighting::Closed);
        self.learn_own(serial, report);
        // The server goes by the slot, so the name is only the client's word.
        name.iter().for_each(|name| report(Sighting::Called(Who::Client, name)));
        self.put_own(tile, Some(facing), report);
    }

    fn learn_own(&mut self, serial: Serial, report: Report<'_>) {
        self.own = Some(serial);
        report(Sighting::Means(Who::Client, Who::Id(serial.0)));
    }

    fn change_map(&mut self, map: Map, report: Report<'_>) {
        let name = self.map.insert(name_of(map));
        if std::mem::take(&mut self.is_logging_in) {
            report(Sighting::MapWas(name));
        }
    }

    fn see_state(&mut self, it: &MobileState, report: Report<'_>) {
        self.see(it.serial, it.body, tile(it.x, it.y, it.z), Some(it.direction), report);
    }

    fn see_object(&mut self, it: &PlacedObject, report: Report<'_>) {
        if it.r#type == ObjectType::MOBILE {
            self.see(it.serial, it.graphic, tile(it.x, it.y, it.z), None, report);
        }
    }

    fn see(
        &mut self,
        serial: Serial,
        body: Graphic,
        tile: Tile,
        facing: Option<Facing>,
        report: Report<'_>,
    ) {
        let Some(who) = mobile(serial) else { return };
        // A pet comes back to life in its old body, and a shape-shifter as a ghost.
        if self.slain.remove(&serial).is_some_and(|dead| dead != body && !is_ghost(body)) {
            report(Sighting::Gone(who));
            report(Sighting::Arrives(who, Identity::default()));
        }
        self.in_sight.insert(serial, body);
        self.put(serial, tile, facing, report);
    }

    fn put(&mut self, serial: Serial, tile: Tile, facing: Option<Facing>, report: Report<'_>) {
        if self.own == Some(serial) {
            self.put_own(tile, facing, report);
        } else if let Some(who) = mobile(serial) {
            report(Sighting::At(who, self.spot(tile)));
        }
    }

    fn put_own(&mut self, tile: Tile, facing: Option<Facing>, report: Report<'_>) {
        self.walker.put(tile, facing);
        report(Sighting::At(Who::Client, Spot { is_first_hand: true, ..self.spot(tile) }));
    }

    /// A list of friends has no heights and comes seldom, so it counts only for those out of sight.
    fn locate(&self, serial: Serial, x: u16, y: u16, map: Map, report: Report<'_>) {
        let Some(who) = mobile(serial) else { return };
        report(Sighting::Is(who, Kind::Player));
        if self.own != Some(serial) && !self.in_sight.contains_key(&serial) {
            let map = name_of(map);
            let spot = Spot::new([x.into(), y.into(), 0.0], Some(&map));
            report(Sighting::At(who, Spot { has_height: false, ..spot }));
        }
    }

    fn spot(&self, tile: Tile) -> Spot<'_> {
        Spot::new(tile.map(|it| it as f32), self.map.as_deref())
    }
}

fn learn_names(packet: &ServerPacket, report: Report<'_>) {
    let (serial, name, is_sure) = match packet {
        ServerPacket::Status(it) => (it.serial, Some(it.name.as_str()), true),
        ServerPacket::RevisedStatus(it) => (it.serial, Some(it.name.as_str()), true),
        ServerPacket::MobileName(it) => (it.serial, it.name.as_deref(), true),
        ServerPacket::Tooltip(it) => (it.serial, name_in(it), false),
        ServerPacket::AsciiMessage(it) => {
            (it.speaker.serial, name_beside(&it.speaker, &it.name), false)
        }
        ServerPacket::UnicodeMessage(it) => {
            (it.speaker.serial, name_beside(&it.speaker, &it.name), false)
        }
        ServerPacket::ClilocMessage(it) => {
            (it.speaker.serial, name_beside(&it.speaker, &it.name), false)
        }
        ServerPacket::PartyMembers(party) => {
            let members = party.members.iter().copied().filter_map(mobile);
            return members.for_each(|who| report(Sighting::Is(who, Kind::Player)));
        }
        _ => return,
    };
    if let Some((who, name)) = mobile(serial).zip(name) {
        report(if is_sure { Sighting::Named(who, name) } else { Sighting::Called(who, name) });
    }
}

fn name_in(tooltip: &Tooltip) -> Option<&str> {
    let line = tooltip.properties.first().filter(|line| line.cliloc == NAME_CLILOC)?;
    // A `#` starts the number of a text in the client's files.
    line.arguments.split('\t').nth(1).map(str::trim).filter(|name| !name.starts_with('#'))
}

/// The name in the journal, unless it only says what kind of line this is.
fn name_beside<'a>(speaker: &Speaker, name: &'a str) -> Option<&'a str> {
    let is_heading = ["System", "You see"].iter().any(|it| name.eq_ignore_ascii_case(it));
    (speaker.r#type != SpeechType::SYSTEM && !is_heading).then_some(name)
}

fn mobile(serial: Serial) -> Option<Who> {
    (1..FIRST_ITEM_SERIAL).contains(&serial.0).then_some(Who::Id(serial.0))
}

fn is_ghost(body: Graphic) -> bool {
    GHOST_BODIES.contains(&body.0)
}

fn tile(x: u16, y: u16, z: impl Into<i32>) -> Tile {
    [x.into(), y.into(), z.into()]
}

fn name_of(map: Map) -> String {
    match map.view() {
        View::Named(number, names) if names.has_name_for(number) => format!("{map}"),
        _ => format!("facet {}", map.0),
    }
}
