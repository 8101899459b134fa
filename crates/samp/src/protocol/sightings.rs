//! Who stands where.

use std::collections::HashSet;

use gamewire_core::protocol::sightings::{
    Identity, Kind, Report, Sighting, Spot, Terrain, Top, Who, Witness,
};
use gamewire_core::{Direction, Vec3};

use crate::packet::server::Marker;
use crate::{ClientPacket, ClientRpc, Item, ServerPacket, ServerRpc};

const TERRAIN: Terrain = Terrain {
    top: Top::Y,
    has_north: true,
    unit: "m",
    stride: 20.0,
    top_speed: 100.0,
    has_lasting_ids: false,
};

/// Interiors hang about 1,000 m above the streets, so the height tells who shares the client's.
const INTERIOR_HEIGHT: f32 = 100.0;

#[derive(Default)]
pub(super) struct Players {
    /// What the client asked to join as, until it is given an id.
    joining: Option<(String, Kind)>,
    /// Whether the connection has ended. Syncs that were on their way still come.
    has_left: bool,
    /// Whether the server's list of players has been heard from its start.
    has_roster: bool,
    roster: HashSet<u16>,
    in_sight: HashSet<u16>,
    own_position: Option<Vec3>,
    /// Where the server has sent the client, whose next syncs may still be from before.
    destination: Option<Vec3>,
    /// The place that was named last. The client is there once it has reached its destination.
    next_place: Place,
    place: Place,
    map: Option<String>,
    outdoor_map: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    interior: u8,
    world: i32,
}

impl Place {
    /// The streets of the usual world have none, since a client is never told that it starts there.
    fn name(self) -> Option<String> {
        match (self.interior, self.world) {
            (0, 0) => None,
            (interior, 0) => Some(format!("interior {interior}")),
            (0, world) => Some(format!("virtual world {world}")),
            (interior, world) => Some(format!("interior {interior} of virtual world {world}")),
        }
    }
}

impl Witness<Item> for Players {
    fn terrain(&self) -> &'static Terrain {
        &TERRAIN
    }

    fn watch(&mut self, item: &Item, _: Direction, report: Report<'_>) {
        match item {
            Item::ClientPacket(packet) => self.client_packet(packet, report),
            Item::ServerPacket(packet) => self.server_packet(packet, report),
            Item::ClientRpc(rpc) => self.client_rpc(rpc, report),
            Item::ServerRpc(rpc) => self.server_rpc(rpc, report),
            _ => {}
        }
    }
}

impl Players {
    fn client_packet(&mut self, packet: &ClientPacket, report: Report<'_>) {
        match packet {
            ClientPacket::OnfootSync(sync) => self.own_sync(sync.position, report),
            ClientPacket::DriverSync(sync) => self.own_sync(sync.position, report),
            ClientPacket::PassengerSync(sync) => self.own_sync(sync.position, report),
            // Its position is the camera's.
            ClientPacket::SpectatorSync(_) => report(Sighting::Jumps(Who::Client)),
            ClientPacket::DisconnectionNotification(_) => self.close(report),
            _ => {}
        }
    }

    fn server_packet(&mut self, packet: &ServerPacket, report: Report<'_>) {
        match packet {
            ServerPacket::OnfootSync(it) => self.sync(it.player_id, it.position, report),
            ServerPacket::DriverSync(it) => self.sync(it.player_id, it.position, report),
            ServerPacket::PassengerSync(it) => self.sync(it.player_id, it.sync.position, report),
            ServerPacket::MarkersSync(radar) => {
                radar.markers.iter().for_each(|marker| self.marker(marker, report));
            }
            ServerPacket::DisconnectionNotification(_) | ServerPacket::ConnectionLost(_) => {
                self.close(report);
            }
            _ => {}
        }
    }

    fn client_rpc(&mut self, rpc: &ClientRpc, report: Report<'_>) {
        match rpc {
            ClientRpc::ClientJoin(join) => self.join(&join.name, Kind::Player, report),
            ClientRpc::NpcJoin(join) => self.join(&join.name, Kind::Npc, report),
            ClientRpc::Spawn(_) => report(Sighting::Jumps(Who::Client)),
            ClientRpc::InteriorChange(change) => self.next_place.interior = change.interior,
            _ => {}
        }
    }

    fn server_rpc(&mut self, rpc: &ServerRpc, report: Report<'_>) {
        match rpc {
            ServerRpc::InitGame(game) => {
                let who = player(game.player_id);
                (self.has_roster, self.has_left) = (true, false);
                // A new game mode repeats it, with no join before it.
                if let Some((name, kind)) = self.joining.take() {
                    let identity = Identity { is_client: true, ..Identity::named(&name) };
                    report(Sighting::Arrives(who, identity));
                    report(Sighting::Is(who, kind));
                }
                report(Sighting::Means(Who::Client, who));
            }
            ServerRpc::PlayerJoin(join) => {
                let who = player(join.player_id);
                self.roster.insert(join.player_id);
                report(Sighting::Arrives(who, Identity::named(&join.name)));
                report(Sighting::Is(who, if join.npc == 0 { Kind::Player } else { Kind::Npc }));
            }
            ServerRpc::PlayerQuit(quit) => {
                self.roster.remove(&quit.player_id);
                self.in_sight.remove(&quit.player_id);
                report(Sighting::Gone(player(quit.player_id)));
            }
            ServerRpc::SetPlayerName(rename) if rename.success != 0 => {
                report(Sighting::Named(player(rename.player_id), &rename.name));
            }
            ServerRpc::PlayerStreamIn(it) => self.sync(it.player_id, it.position, report),
            ServerRpc::PlayerStreamOut(out) => {
                self.in_sight.remove(&out.player_id);
                report(Sighting::Jumps(player(out.player_id)));
            }
            ServerRpc::SetPosition(order) => self.destination = Some(order.position),
            ServerRpc::SetPositionFindZ(order) => self.destination = Some(order.position),
            ServerRpc::PutInVehicle(_) => report(Sighting::Jumps(Who::Client)),
            ServerRpc::SetInterior(order) => self.next_place.interior = order.interior,
            ServerRpc::SetVirtualWorld(order) => self.next_place.world = order.world,
            _ => {}
        }
    }

    fn join(&mut self, name: &str, kind: Kind, report: Report<'_>) {
        self.close(report);
        (self.joining, self.has_left) = (Some((name.to_owned(), kind)), false);
    }

    fn close(&mut self, report: Report<'_>) {
        *self = Self { has_left: true, ..Self::default() };
        report(Sighting::Closed);
    }

    fn own_sync(&mut self, position: Vec3, report: Report<'_>) {
        if self.has_left {
            return;
        }
        // The capture lacks the server's answer.
        if let Some((name, kind)) = self.joining.take() {
            report(Sighting::Named(Who::Client, &name));
            report(Sighting::Is(Who::Client, kind));
        }
        let moved = self.own_position.replace(position).map(|before| distance(before, position));
        let is_from_before = |destination: Vec3| {
            moved.is_some_and(|moved| moved < distance(destination, position).min(TERRAIN.stride))
        };
        if self.destination.take_if(|destination| !is_from_before(*destination)).is_some() {
            report(Sighting::Jumps(Who::Client));
        }
        if self.destination.is_none() && self.place != self.next_place {
            self.place = self.next_place;
            self.map = self.place.name();
            self.outdoor_map = Place { interior: 0, ..self.place }.name();
        }
        let spot = Spot { is_first_hand: true, ..Spot::new(position, self.map.as_deref()) };
        report(Sighting::At(Who::Client, spot));
    }

    fn sync(&mut self, id: u16, position: Vec3, report: Report<'_>) {
        self.in_sight.insert(id);
        report(Sighting::At(player(id), self.spot_of_another(position)));
    }

    /// The radar is coarser than a sync, so it counts only for those who are out of sight.
    fn marker(&self, marker: &Marker, report: Report<'_>) {
        let id = marker.player_id;
        let may_be_there = !self.has_roster || self.roster.contains(&id);
        if let Some(position) = marker.position
            && may_be_there
            && !self.in_sight.contains(&id)
        {
            report(Sighting::At(player(id), self.spot_of_another(position.map(f32::from))));
        }
    }

    fn spot_of_another(&self, position: Vec3) -> Spot<'_> {
        let is_beside = |own: Vec3| (own.z - position.z).abs() < INTERIOR_HEIGHT;
        let map =
            if self.own_position.is_some_and(is_beside) { &self.map } else { &self.outdoor_map };
        Spot::new(position, map.as_deref())
    }
}

fn player(id: u16) -> Who {
    Who::Id(id.into())
}

fn distance(from: Vec3, to: Vec3) -> f32 {
    (from.x - to.x).hypot(from.y - to.y).hypot(from.z - to.z)
}
