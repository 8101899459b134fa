//! Who stands where. Movement names a body by its handle, and a player has a new body for each life.

use gamewire_core::protocol::sightings::{
    Identity, Kind, Report, Sighting, Spot, Terrain, Top, Who, Witness,
};
use gamewire_core::{Direction, Vec3};

use crate::field::{Handle, NOBODY, PlayerStatus};
use crate::packet::EntityCreate;
use crate::packet::server_request::ServerRequest;
use crate::{Item, Packet};

const TERRAIN: Terrain = Terrain {
    top: Top::Z,
    has_north: false,
    unit: "m",
    stride: 5.0,
    top_speed: 30.0,
    has_lasting_ids: false,
};

#[derive(Default)]
pub(super) struct Players {
    /// The name that the client asked to join under.
    joining: Option<String>,
    /// Whether the join is over, so that another request is no resend.
    has_joined: bool,
    own_id: Option<u8>,
    own_body: Option<Handle>,
    level: Option<String>,
}

impl Witness<Item> for Players {
    fn terrain(&self) -> &'static Terrain {
        &TERRAIN
    }

    fn watch(&mut self, item: &Item, direction: Direction, report: Report<'_>) {
        match (item, direction) {
            (Item::Packet(packet), Direction::ToServer) => self.client_packet(packet, report),
            (Item::Packet(packet), Direction::ToClient) => self.server_packet(packet, report),
            _ => {}
        }
    }
}

impl Players {
    fn client_packet(&mut self, packet: &Packet, report: Report<'_>) {
        match packet {
            Packet::JoinRequest(request) => {
                if self.has_joined {
                    self.close(report);
                }
                self.joining = Some(request.name.to_string());
            }
            Packet::StateInfoRequest(request) => {
                self.has_joined = true;
                self.level.get_or_insert_with(|| request.level_filename.to_string());
            }
            Packet::ObjUpdate(update) => {
                for object in &update.objects {
                    let Some(movement) = &object.movement else { continue };
                    self.own_movement(object.handle, movement.pos, report);
                }
            }
            Packet::ClientInGame(it) => self.learn_own_id(it.player_id, report),
            Packet::RespawnRequest(it) => self.learn_own_id(it.player_id, report),
            Packet::UseKeyPressed(it) => self.learn_own_id(it.player_id, report),
            Packet::ChatLine(it) => self.learn_own_id(it.player_id, report),
            Packet::NameChange(change) => {
                self.learn_own_id(change.player_id, report);
                report(Sighting::Named(player(change.player_id), &change.name));
            }
            Packet::LeftGame(left) => {
                self.learn_own_id(left.player_id, report);
                report(Sighting::Closed);
            }
            _ => {}
        }
    }

    fn server_packet(&mut self, packet: &Packet, report: Report<'_>) {
        match packet {
            Packet::JoinAccept(accept) => {
                let name = self.joining.as_deref();
                let identity = Identity { name, mark: None, is_client: true };
                report(Sighting::Arrives(player(accept.player_id), identity));
                (self.own_id, self.own_body) = (None, None);
                self.learn_own_id(accept.player_id, report);
                self.level = Some(accept.level_filename.to_string());
            }
            Packet::NewPlayer(new) => arrive(new.player_id, &new.name, report),
            Packet::Players(roster) => {
                roster.players.iter().for_each(|it| arrive(it.player_id, &it.name, report));
            }
            Packet::NameChange(it) => report(Sighting::Named(player(it.player_id), &it.name)),
            Packet::PfAnnouncePlayer(it) => learn_status(it.player_id, it.status, report),
            Packet::PfPlayerStats(stats) => {
                stats.players.iter().for_each(|it| learn_status(it.player_id, it.status, report));
            }
            Packet::LeftGame(left) if self.own_id == Some(left.player_id) => {
                report(Sighting::Closed);
            }
            Packet::LeftGame(left) => report(Sighting::Gone(player(left.player_id))),
            Packet::EndGame(_) => report(Sighting::Closed),
            Packet::LeaveLimbo(next) => self.level = Some(next.level_filename.to_string()),
            Packet::EntityCreate(create) => self.spawn(create, report),
            Packet::ObjUpdate(update) => {
                for object in &update.objects {
                    let Some(movement) = &object.movement else { continue };
                    report(Sighting::At(body(object.handle), self.spot(movement.pos)));
                }
            }
            Packet::ObjKill(kill) if kill.victim_id == NOBODY => {
                report(Sighting::Gone(body(kill.entity_handle)));
            }
            Packet::ObjKill(kill) => {
                embody(kill.entity_handle, kill.victim_id, report);
                report(Sighting::Forgotten(body(kill.entity_handle)));
            }
            Packet::AfServerRequest(it) => {
                if let ServerRequest::Teleport(teleport) = &it.request {
                    report(Sighting::Jumps(body(teleport.handle)));
                    report(Sighting::At(body(teleport.handle), self.spot(teleport.pos)));
                }
            }
            _ => {}
        }
    }

    fn close(&mut self, report: Report<'_>) {
        *self = Self::default();
        report(Sighting::Closed);
    }

    fn spawn(&mut self, create: &EntityCreate, report: Report<'_>) {
        let who = body(create.entity_handle);
        let name = Some(create.name.as_str()).filter(|name| !name.is_empty());
        if create.player_id == NOBODY {
            let mark = Some(create.entity_type.into());
            report(Sighting::Arrives(who, Identity { name, mark, is_client: false }));
            report(Sighting::Is(who, Kind::Npc));
        } else {
            embody(create.entity_handle, create.player_id, report);
            name.into_iter().for_each(|name| report(Sighting::Called(who, name)));
            if self.own_id == Some(create.player_id) {
                self.own_body = Some(create.entity_handle);
            }
        }
        report(Sighting::Jumps(who));
        report(Sighting::At(who, self.spot(create.pos)));
    }

    fn own_movement(&mut self, handle: Handle, position: Vec3, report: Report<'_>) {
        self.has_joined = true;
        // The capture lacks the spawn, but a client reports only its own body.
        if self.own_body.is_none() {
            self.own_body = Some(handle);
            report(match self.own_id {
                Some(id) => Sighting::Means(body(handle), player(id)),
                None => Sighting::Means(Who::Client, body(handle)),
            });
        }
        report(Sighting::At(body(handle), Spot { is_first_hand: true, ..self.spot(position) }));
    }

    fn learn_own_id(&mut self, id: u8, report: Report<'_>) {
        if id != NOBODY && self.own_id.is_none() {
            self.own_id = Some(id);
            self.own_body.into_iter().for_each(|handle| embody(handle, id, report));
            report(Sighting::Means(Who::Client, player(id)));
        }
    }

    fn spot(&self, position: Vec3) -> Spot<'_> {
        Spot::new(position, self.level.as_deref())
    }
}

fn arrive(id: u8, name: &str, report: Report<'_>) {
    report(Sighting::Arrives(player(id), Identity::named(name)));
    report(Sighting::Is(player(id), Kind::Player));
}

fn embody(handle: Handle, id: u8, report: Report<'_>) {
    report(Sighting::Means(body(handle), player(id)));
    report(Sighting::Is(player(id), Kind::Player));
}

fn learn_status(id: u8, status: PlayerStatus, report: Report<'_>) {
    if [PlayerStatus::BOT, PlayerStatus::DISABLED_BOT].contains(&status) {
        report(Sighting::Is(player(id), Kind::Npc));
    }
}

fn player(id: u8) -> Who {
    Who::Id(id.into())
}

fn body(handle: Handle) -> Who {
    Who::Body(handle.0)
}
