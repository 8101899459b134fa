//! Who stands where.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use gamewire_core::protocol::sightings::{
    Identity, Kind, Report, Sighting, Spot, Terrain, Top, Who, Witness,
};
use gamewire_core::{Context, Direction, Edition, Message, Vec3};

use crate::packet::{ServerEntityCreate, UnitModel, VehiclePassenger};
use crate::{Command, Item, Packet};

const TERRAIN: Terrain = Terrain {
    top: Top::MinusZ,
    has_north: true,
    unit: "units",
    stride: 15.0,
    top_speed: 40.0,
    has_lasting_ids: false,
};

/// How many units on one platform move along with it, which bounds the work of one message.
const MOST_RIDERS: usize = 64;

/// A unit's id. `None` is the client's own unit, while its id has not been told.
type UnitId = Option<u32>;

#[derive(Default)]
pub(super) struct Units {
    known: BTreeMap<UnitId, Unit>,
    /// Each platform with each unit on it.
    riders: BTreeSet<(u32, UnitId)>,
    own: UnitId,
    /// The unit that the client's movement is of: its own, or a mount or a vehicle.
    controlled: UnitId,
    world: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Unit {
    kind: Kind,
    /// Its last place in the world.
    position: Option<Vec3>,
    yaw: f32,
    platform: Option<u32>,
    /// Its place on that.
    offset: Vec3,
}

impl Witness<Item> for Units {
    fn terrain(&self) -> &'static Terrain {
        &TERRAIN
    }

    fn watch(&mut self, item: &Item, _: Direction, report: Report<'_>) {
        if let Item::Packet(packet) = item {
            self.packet(packet, report);
        }
    }

    fn watch_opaque(&mut self, item: &Item, direction: Direction, report: Report<'_>) {
        if let Item::Packet(packet @ Packet::Unknown(_)) = item
            && let Ok(typed) = packet.upgrade(Context::new(direction).with_edition(Edition::LATEST))
        {
            self.packet(&typed, report);
        }
    }
}

impl Units {
    fn packet(&mut self, packet: &Packet, report: Report<'_>) {
        match packet {
            Packet::ServerEntityCreate(create) => self.create(create, report),
            Packet::ServerEntityDestroy(destroy) => self.forget(Some(destroy.unit_id), report),
            Packet::ServerUnitName(it) if !it.name.is_empty() => {
                report(Sighting::Named(Who::Id(it.unit_id), &it.name));
            }
            Packet::ServerPlayerChanged(player) => self.learn_own(player.unit_id, report),
            Packet::MovementControl(control) => {
                let kind = self.unit(Some(control.unit_id), report).kind;
                if kind == Kind::Player || kind == Kind::Unknown && self.own.is_none() {
                    self.learn_own(control.unit_id, report);
                }
                self.controlled = Some(control.unit_id);
            }
            Packet::MovementControlEnd(_) => self.controlled = None,
            Packet::ClientMovement(movement) => {
                self.steer(self.controlled.or(self.own), &movement.commands, true, report);
            }
            // The client ignores it for the unit that it steers itself.
            Packet::UnitMovement(movement) if self.controlled != Some(movement.unit_id) => {
                self.steer(Some(movement.unit_id), &movement.commands, false, report);
            }
            Packet::ServerVehiclePassengerAdd(seat) => {
                self.board(Some(seat.unit_id), Some(seat.vehicle_unit_id), report);
            }
            Packet::ServerVehiclePassengerRemove(seat) => {
                self.board(Some(seat.unit_id), None, report);
            }
            Packet::ServerEntityDeathState(state) if !state.dead => {
                report(Sighting::Jumps(Who::Id(state.unit_id)));
            }
            Packet::ServerChangeWorld(change) => {
                let ids: Vec<UnitId> = self.known.keys().copied().collect();
                ids.into_iter().for_each(|id| self.forget(id, report));
                self.world = Some(format!("world {}", change.world_id));
            }
            Packet::WorldHello(_) | Packet::ServerLogout(_) => {
                *self = Self::default();
                report(Sighting::Closed);
            }
            _ => {}
        }
    }

    fn create(&mut self, create: &ServerEntityCreate, report: Report<'_>) {
        let (id, model) = (Some(create.unit_id), Described::of(&create.model));
        // Each world numbers its units by itself, and only a character goes from one to another.
        let mut mark = DefaultHasher::new();
        let world = self.world.as_ref().filter(|_| model.kind != Kind::Player);
        (discriminant(&create.model), model.number, world).hash(&mut mark);
        let identity = Identity { name: model.name, mark: Some(mark.finish()), is_client: false };
        report(Sighting::Arrives(who(id), identity));
        report(Sighting::Is(who(id), model.kind));
        report(Sighting::Jumps(who(id)));
        if id == self.own && model.kind == Kind::Player {
            report(Sighting::Means(Who::Client, who(id)));
        }
        self.known.entry(id).or_default().kind = model.kind;
        for passenger in model.passengers {
            self.board(Some(passenger.unit_id), id, report);
        }
        self.steer(id, &create.commands, false, report);
    }

    fn forget(&mut self, id: UnitId, report: Report<'_>) {
        self.remove(id);
        report(if id.is_some() { Sighting::Forgotten(who(id)) } else { Sighting::Jumps(who(id)) });
    }

    fn learn_own(&mut self, id: u32, report: Report<'_>) {
        self.controlled.take_if(|controlled| *controlled != id);
        self.own = Some(id);
        self.remove(None);
        report(Sighting::Means(Who::Client, Who::Id(id)));
    }

    fn remove(&mut self, id: UnitId) {
        if let Some(Unit { platform: Some(platform), .. }) = self.known.remove(&id) {
            self.riders.remove(&(platform, id));
        }
    }

    /// The unit with this id. Each is reported once, since the listener bounds how many there are.
    fn unit(&mut self, id: UnitId, report: Report<'_>) -> &mut Unit {
        self.known.entry(id).or_insert_with(|| {
            report(Sighting::Is(who(id), Kind::Unknown));
            Unit::default()
        })
    }

    fn board(&mut self, id: UnitId, platform: Option<u32>, report: Report<'_>) {
        let unit = self.unit(id, report);
        let before = std::mem::replace(&mut unit.platform, platform);
        if before != platform {
            unit.offset = Vec3::default();
            if let Some(before) = before {
                self.riders.remove(&(before, id));
            }
            self.riders.extend(platform.map(|platform| (platform, id)));
        }
    }

    fn steer(&mut self, id: UnitId, commands: &[Command], is_first_hand: bool, report: Report<'_>) {
        for command in commands {
            let (position, is_start) = match command {
                Command::SetPosition(set) => (Some(set.position), false),
                // The rest of a route is a plan, which a later command may cut short.
                Command::SetPositionKeys(keys) => (keys.positions.first().copied(), true),
                Command::SetPositionPath(path) => (path.positions.first().copied(), true),
                Command::SetPositionProjectile(arc) => (Some(arc.start_position), true),
                // Only the client has the table of splines.
                Command::SetPositionSpline(_) | Command::SetPositionMultiSpline(_) => {
                    self.unit(id, report).position = None;
                    report(Sighting::Jumps(who(id)));
                    continue;
                }
                Command::SetPlatform(set) => {
                    self.board(id, Some(set.unit_id).filter(|&it| it != 0), report);
                    continue;
                }
                Command::SetRotation(set) => {
                    self.unit(id, report).yaw = set.rotation.x;
                    continue;
                }
                _ => continue,
            };
            if let Some(position) = position {
                let how =
                    Spot { is_first_hand, is_worked_out: is_start, ..Spot::new(position, None) };
                self.place(id, how, report);
            }
        }
    }

    /// Puts a unit in the world or on its platform, and its riders with it.
    fn place(&mut self, id: UnitId, spot: Spot<'_>, report: Report<'_>) {
        let unit = self.unit(id, report);
        if unit.platform.is_some() {
            unit.offset = spot.coordinates.into();
            self.carry(id, spot.is_first_hand, report);
        } else {
            unit.position = Some(spot.coordinates.into());
            report(Sighting::At(who(id), Spot { map: self.world.as_deref(), ..spot }));
        }
        let Some(id) = id else { return };
        let riders = self.riders.range((id, None)..=(id, Some(u32::MAX))).take(MOST_RIDERS);
        for rider in riders.map(|&(_, rider)| rider).collect::<Vec<_>>() {
            self.carry(rider, spot.is_first_hand, report);
        }
    }

    /// Works out where a rider is, if that is known of its platform.
    fn carry(&mut self, id: UnitId, is_first_hand: bool, report: Report<'_>) {
        let Unit { platform, offset, .. } = *self.unit(id, report);
        let platform = platform.and_then(|it| self.known.get(&Some(it)));
        let position = platform.and_then(|platform| {
            let (centre, (sin, cos)) = (platform.position?, platform.yaw.sin_cos());
            Some(Vec3::new(
                centre.x + offset.x * cos + offset.z * sin,
                centre.y + offset.y,
                centre.z + offset.z * cos - offset.x * sin,
            ))
        });
        self.unit(id, report).position = position;
        report(position.map_or(Sighting::Jumps(who(id)), |position| {
            let spot = Spot::new(position, self.world.as_deref());
            Sighting::At(who(id), Spot { is_first_hand, is_worked_out: true, ..spot })
        }));
    }
}

fn who(id: UnitId) -> Who {
    id.map_or(Who::Client, Who::Id)
}

/// What a unit's model says of it.
struct Described<'a> {
    kind: Kind,
    /// That of its character or its creature.
    number: u64,
    name: Option<&'a str>,
    passengers: &'a [VehiclePassenger],
}

impl<'a> Described<'a> {
    fn of(model: &'a UnitModel) -> Self {
        use UnitModel as Model;
        let plain = |kind: Kind, number: u32| Self {
            kind,
            number: number.into(),
            name: None,
            passengers: &[],
        };
        let named = |kind: Kind, number: u64, name: &'a str| Self {
            number,
            name: Some(name).filter(|name| !name.is_empty()),
            ..plain(kind, 0)
        };
        match model {
            Model::Player(it) => named(Kind::Player, it.character_id, &it.name),
            Model::Ghost(it) => named(Kind::Player, it.character_id, &it.name),
            Model::Pet(it) => named(Kind::Npc, it.creature_id.into(), &it.name),
            Model::ScannerUnit(it) => named(Kind::Npc, it.creature_id.into(), &it.name),
            Model::NonPlayer(it) | Model::AiTurret(it) => plain(Kind::Npc, it.creature_id),
            Model::EsperPet(it) => plain(Kind::Npc, it.creature_id),
            Model::Vehicle(it) | Model::Taxi(it) => {
                Self { passengers: &it.passengers, ..plain(Kind::Object, it.creature_id) }
            }
            Model::Mount(it) => {
                Self { passengers: &it.passengers, ..plain(Kind::Object, it.creature_id) }
            }
            Model::Simple(it)
            | Model::SimpleCollidable(it)
            | Model::CollectableUnit(it)
            | Model::Platform(it) => plain(Kind::Object, it.creature_id),
            Model::Chest(it)
            | Model::Destructible(it)
            | Model::Door(it)
            | Model::HarvestUnit(it)
            | Model::CorpseUnit(it) => plain(Kind::Object, it.creature_id),
            _ => plain(Kind::Object, 0),
        }
    }
}
