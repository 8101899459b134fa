//! Who stands where, as far as is known: how movement is packed is not, so a track has only spawns,
//! shots that hit, and deaths.
//!
//! A player goes by the handle of its station. An emulator numbers the entities anew for each client,
//! so their handles tell nobody apart.

use gamewire_core::Direction;
use gamewire_core::protocol::sightings::{
    Identity, Kind, Report, Sighting, Spot, Terrain, Top, Who, Witness,
};

use crate::body::NetObjectCreate;
use crate::field::{Class, Handle, Position};
use crate::{Broadcast, BroadcastBody, Command, Dataset, DoMessage, Entity, Item};

const TERRAIN: Terrain = Terrain {
    top: Top::Y,
    has_north: false,
    unit: "units",
    stride: 5.0,
    top_speed: 10.0,
    has_lasting_ids: false,
};

#[derive(Default)]
pub(super) struct Players {
    own_station: Option<Handle>,
    /// The owner and the position of the entity whose record comes next.
    created: Option<(Handle, [f32; 3])>,
    /// The entity that the next commands are for.
    commanded: Option<u32>,
    map: Option<String>,
}

impl Witness<Item> for Players {
    fn terrain(&self) -> &'static Terrain {
        &TERRAIN
    }

    fn watch(&mut self, item: &Item, direction: Direction, report: Report<'_>) {
        match item {
            Item::DoMessage(message) => self.do_message(message, direction, report),
            Item::Dataset(Dataset::SessionParameters(session)) if session.set != 0 => {
                self.map = Some(format!("map {:#010x}", session.parameters.map_key));
            }
            Item::BroadcastBody(BroadcastBody::NetObjectCreate(create)) => {
                let NetObjectCreate { owner_station, transform: [.., x, y, z, _], .. } = create;
                self.created = Some((*owner_station, [*x, *y, *z]));
            }
            Item::BroadcastBody(BroadcastBody::NetObjectDestroy(destroy)) => {
                report(Sighting::Forgotten(Who::LocalBody(destroy.handle)));
            }
            Item::Entity(entity) => self.entity(entity, report),
            Item::EntityCommands(commands) => self.commanded = Some(commands.handle),
            Item::Command(command) => self.command(command, direction, report),
            _ => {}
        }
    }

    fn watch_opaque(&mut self, item: &Item, direction: Direction, report: Report<'_>) {
        for inner in held_by(item) {
            self.watch(&inner, direction, report);
            self.watch_opaque(&inner, direction, report);
        }
    }
}

impl Players {
    fn do_message(&mut self, message: &DoMessage, direction: Direction, report: Report<'_>) {
        match message {
            DoMessage::DoJoinRequest(_) => {
                *self = Self::default();
                report(Sighting::Closed);
            }
            DoMessage::DoJoinResponse(response) => {
                let Some(station) = response.station.filter(|&it| is_a_client(it)) else { return };
                let identity = Identity { is_client: true, ..Identity::default() };
                report(Sighting::Arrives(Who::Id(station.0), identity));
                self.learn_own_station(station, report);
            }
            DoMessage::DoRmcCall(call) if direction == Direction::ToServer => {
                self.learn_own_station(call.source_station, report);
            }
            DoMessage::DoDelete(delete) if is_a_client(delete.object) => {
                report(Sighting::Gone(Who::Id(delete.object.0)));
            }
            _ => {}
        }
    }

    fn learn_own_station(&mut self, station: Handle, report: Report<'_>) {
        if self.own_station.is_none() && is_a_client(station) {
            self.own_station = Some(station);
            report(Sighting::Means(Who::Client, Who::Id(station.0)));
        }
    }

    fn entity(&mut self, entity: &Entity, report: Report<'_>) {
        let Some((station, position)) = self.created.take() else { return };
        let owner = is_a_client(station).then_some(Who::Id(station.0));
        match entity {
            Entity::AbstractPlayerEntity(player) => {
                let who = owner.unwrap_or(Who::LocalBody(player.handle));
                report(Sighting::Arrives(who, Identity::named(&player.name)));
                owner.into_iter().for_each(|owner| report(Sighting::Is(owner, Kind::Player)));
            }
            Entity::PlayerEntity(pawn) => {
                let body = Who::LocalBody(pawn.handle);
                if let Some(owner) = owner {
                    report(Sighting::Means(body, owner));
                    report(Sighting::Is(owner, Kind::Player));
                }
                report(Sighting::Jumps(body));
                report(Sighting::At(body, Spot::new(position, self.map.as_deref())));
            }
        }
    }

    fn command(&self, command: &Command, direction: Direction, report: Report<'_>) {
        let Some(pawn) = self.commanded.map(Who::LocalBody) else { return };
        let spot = |position: Position| Spot::new(position.map(f32::from), self.map.as_deref());
        match command {
            Command::HasHitATarget(shot) => {
                // A client reports only its own player's shots.
                if direction == Direction::ToServer {
                    report(match self.own_station {
                        Some(_) => Sighting::Means(pawn, Who::Client),
                        None => Sighting::Means(Who::Client, pawn),
                    });
                }
                report(Sighting::At(pawn, Spot { is_worked_out: true, ..spot(shot.source) }));
            }
            Command::PlayDead(death) => report(Sighting::At(pawn, spot(death.position))),
            _ => {}
        }
    }
}

fn is_a_client(handle: Handle) -> bool {
    handle.class() == Class::STATION && handle != Handle::SERVER_STATION
}

/// The records that edition 2 has inside this one, of those that tell of players.
fn held_by(item: &Item) -> Vec<Item> {
    fn items<T: Into<Item>>(held: crate::Result<impl IntoIterator<Item = T>>) -> Vec<Item> {
        held.into_iter().flatten().map(Into::into).collect()
    }
    match item {
        Item::Broadcast(Broadcast::BmMessage(message)) => items(message.body()),
        Item::BroadcastBody(BroadcastBody::NetObjectCreate(create)) => items(create.entity()),
        Item::DoMessage(DoMessage::DoUpdate(update)) => items(update.typed_data()),
        Item::DoMessage(DoMessage::DoCreateDuplica(create)) => {
            items(create.datasets().map(Option::unwrap_or_default))
        }
        _ => Vec::new(),
    }
}
