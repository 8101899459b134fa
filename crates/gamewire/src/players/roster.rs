//! Which unit a message means, as ids come and go and many connections tell of the same.
//!
//! Each connection has its own view of what an id means, since one may hear of a quit only after
//! another has heard of the id's next holder.

use std::sync::Arc;

use foldhash::HashMap;
use gamewire_core::protocol::sightings::{Identity, Kind, Sighting, Spot, Who};

use super::echoes::{Echoes, Mention};
use super::player::{Player, kept_of};
use super::track::{Cursor, LAG, MapId, Point, Report, is_near};
use super::unit::{Unit, UnitId};
use super::viewer::{Server, View, Viewer, nanoseconds};

/// How many of an id's holders are remembered. WildStar's worlds each have their own at one time.
const HOLDERS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub(super) units: Vec<Unit>,
    /// The units that an id has meant on a server, the latest last.
    holders: HashMap<(Server, Who), Vec<UnitId>>,
    maps: HashMap<String, MapId>,
    echoes: Echoes<Server>,
    reports: u64,
    /// How many points all tracks have.
    pub(super) points: usize,
    /// How many views all connections have.
    views: usize,
}

impl Roster {
    /// How many ties between an id and a unit it holds.
    pub(super) fn ties(&self) -> usize {
        self.views + self.holders.len()
    }

    pub(super) fn take(&mut self, sighting: Sighting<'_>, viewer: &mut Viewer) {
        match sighting {
            Sighting::Arrives(who, identity) => self.arrive(who, &identity, viewer),
            Sighting::Means(alias, who) => self.tie(alias, who, viewer),
            Sighting::Is(who, kind) => self.player(who, viewer).learn_kind(kind),
            Sighting::Named(who, name) => self.player(who, viewer).names.set(name),
            Sighting::Called(who, name) => self.player(who, viewer).names.suggest(name),
            Sighting::At(who, spot) => self.locate(who, &spot, viewer),
            Sighting::Jumps(who) => {
                viewer.views.entry(who).and_modify(|view| view.cursor.is_broken = true);
            }
            Sighting::Forgotten(who) => self.forget(who, viewer),
            Sighting::Gone(who) => self.end(who, viewer),
            Sighting::MapWas(name) => {
                let Some(map) = self.map_id(name) else { return };
                for view in viewer.views.values() {
                    let unit = self.follow(view.unit);
                    self.units[unit].player.track.place_on(map);
                }
            }
            Sighting::Closed => {
                if !viewer.terrain.has_lasting_ids {
                    self.end(Who::Client, viewer);
                }
                self.forget_all(viewer);
            }
        }
    }

    pub(super) fn forget_all(&mut self, viewer: &mut Viewer) {
        for view in std::mem::take(&mut viewer.views).into_values() {
            self.release(view, viewer);
        }
    }

    pub(super) fn finish(self) -> Vec<Player> {
        let mut maps: Vec<(String, MapId)> = self.maps.into_iter().collect();
        maps.sort_by_key(|&(_, id)| id);
        let map_names: Arc<[String]> = maps.into_iter().map(|(name, _)| name).collect();
        let units = self.units.into_iter().filter(|unit| unit.merged_into.is_none());
        let players = units.map(|unit| Player { map_names: map_names.clone(), ..unit.player });
        players.filter(Player::is_worth_listing).collect()
    }

    fn follow(&self, mut unit: UnitId) -> UnitId {
        while let Some(into) = self.units[unit].merged_into {
            unit = into;
        }
        unit
    }

    fn viewed(&self, who: Who, viewer: &Viewer) -> Option<UnitId> {
        viewer.views.get(&who).map(|view| self.follow(view.unit))
    }

    fn holders(&self, who: Who, viewer: &Viewer) -> impl Iterator<Item = UnitId> {
        let holders = self.holders.get(&(viewer.server(), who));
        holders.into_iter().flatten().rev().map(|&unit| self.follow(unit))
    }

    /// The unit that a message means, if it is known.
    fn find(&self, who: Who, viewer: &Viewer) -> Option<UnitId> {
        let now = viewer.now();
        // Updates that were on their way still come after a unit has gone.
        let is_there = |&unit: &UnitId| {
            self.units[unit].gone_at.is_none_or(|time| now <= time.saturating_add(LAG))
        };
        let has_kept_id = |&unit: &UnitId| {
            let Unit { viewers, released: (_, time), .. } = self.units[unit];
            viewers > 0 || is_near(time, now) || viewer.terrain.has_lasting_ids
        };
        let latest = || self.holders(who, viewer).next().filter(is_there).filter(has_kept_id);
        self.viewed(who, viewer).filter(is_there).or_else(latest)
    }

    /// The unit that a message means, which is new if none is known.
    fn resolve(&mut self, who: Who, viewer: &mut Viewer) -> UnitId {
        let unit = self.find(who, viewer).unwrap_or_else(|| self.add(who, viewer));
        self.view(who, unit, viewer);
        unit
    }

    fn player(&mut self, who: Who, viewer: &mut Viewer) -> &mut Player {
        let unit = self.resolve(who, viewer);
        &mut self.units[unit].player
    }

    fn add(&mut self, who: Who, viewer: &Viewer) -> UnitId {
        self.units.push(Unit::new(who, viewer));
        self.units.len() - 1
    }

    /// Makes `who` mean this unit.
    fn view(&mut self, who: Who, id: UnitId, viewer: &mut Viewer) {
        if viewer.is_wanted {
            self.units[id].player.note(viewer.origin);
        }
        if self.viewed(who, viewer) == Some(id) {
            return;
        }
        self.forget(who, viewer);
        viewer.views.insert(who, View { unit: id, cursor: Cursor::NEW });
        self.views += 1;
        let unit = &mut self.units[id];
        unit.viewers += 1;
        match who {
            Who::Client => {
                unit.own_connection = Some(viewer.id);
                unit.player.is_client = true;
                unit.player.client = viewer.ends.map(|(client, _)| client);
                unit.player.learn_kind(Kind::Player);
            }
            Who::Id(_) | Who::Body(_) => {
                let holders = self.holders.entry((viewer.server(), who)).or_default();
                // A connection that lags behind must not bring an earlier holder back.
                if !holders.contains(&id) {
                    holders.drain(..holders.len().saturating_sub(HOLDERS - 1));
                    holders.push(id);
                }
            }
            Who::LocalBody(_) => {}
        }
    }

    fn forget(&mut self, who: Who, viewer: &mut Viewer) {
        if let Some(view) = viewer.views.remove(&who) {
            self.release(view, viewer);
        }
    }

    fn release(&mut self, view: View, viewer: &Viewer) {
        let unit = self.follow(view.unit);
        let unit = &mut self.units[unit];
        unit.viewers -= 1;
        if unit.viewers == 0 {
            unit.player.track.rest();
        }
        unit.released = (viewer.id, viewer.now());
        self.views -= 1;
    }

    fn end(&mut self, who: Who, viewer: &mut Viewer) {
        let now = viewer.now();
        // If the id has only just been given, a connection that never heard of that means its last holder.
        let is_settled =
            |&unit: &UnitId| self.units[unit].arrived_at.is_none_or(|time| !is_near(time, now));
        let Some(unit) = self.viewed(who, viewer).or(self.find(who, viewer).filter(is_settled))
        else {
            return;
        };
        self.view(who, unit, viewer);
        self.units[unit].gone_at.get_or_insert(now);
    }

    fn arrive(&mut self, who: Who, identity: &Identity<'_>, viewer: &mut Viewer) {
        let now = viewer.now();
        let known: Vec<UnitId> =
            self.viewed(who, viewer).into_iter().chain(self.holders(who, viewer)).collect();
        let same = known.iter().copied().find(|&unit| self.units[unit].fits(who, identity, viewer));
        let id = same.unwrap_or_else(|| self.add(who, viewer));
        self.view(who, id, viewer);
        // Those whom this connection knew by that id have made way, unless another still sees them.
        for other in known.into_iter().filter(|&other| other != id) {
            let other = &mut self.units[other];
            if other.viewers == 0 && other.released.0 == viewer.id {
                other.gone_at.get_or_insert(now);
            }
        }
        let unit = &mut self.units[id];
        unit.mark = unit.mark.or(identity.mark);
        unit.arrived_at.get_or_insert(now);
        if let Some(name) = identity.name.filter(|name| unit.player.names.has(name).is_none()) {
            unit.player.names.set(name);
        }
    }

    fn tie(&mut self, alias: Who, who: Who, viewer: &mut Viewer) {
        let unit = self.resolve(who, viewer);
        let is_only_alias = |&known: &UnitId| {
            let Unit { player, arrived_at, gone_at, .. } = &self.units[known];
            known != unit && player.who == alias && arrived_at.or(*gone_at).is_none()
        };
        if let Some(known) = self.find(alias, viewer).filter(is_only_alias) {
            self.merge(known, unit);
        }
        self.view(alias, unit, viewer);
    }

    fn merge(&mut self, from: UnitId, into: UnitId) {
        let Ok([part, whole]) = self.units.get_disjoint_mut([from, into]) else { return };
        part.merged_into = Some(into);
        self.points -= whole.player.track.points.len() + part.player.track.points.len();
        whole.absorb(part);
        self.points += whole.player.track.points.len();
    }

    fn locate(&mut self, who: Who, spot: &Spot<'_>, viewer: &mut Viewer) {
        let unit = self.resolve(who, viewer);
        let Unit { player: Player { who: known_as, .. }, own_connection, .. } = self.units[unit];
        let mention = Mention { unit, connection: viewer.id, time: viewer.now() };
        match (known_as, own_connection) {
            // It was never on the wire, and one who follows a client treads the same tiles.
            _ if spot.is_worked_out => {}
            (Who::Client, _) => self.echoes.note(viewer.server(), spot, mention),
            (Who::Id(_), None) => {
                let client = self.echoes.hear(viewer.server(), spot, mention);
                if let Some(client) = client.filter(|&it| self.follow(it) == it) {
                    self.merge(client, unit);
                }
            }
            _ => {}
        }
        let point = Point {
            time: viewer.now(),
            elapsed: nanoseconds(viewer.origin.elapsed),
            coordinates: spot.coordinates,
            map: spot.map.and_then(|name| self.map_id(name)),
            is_timed: viewer.origin.is_timed,
            has_height: spot.has_height,
            is_jump: false,
            is_worked_out: spot.is_worked_out,
        };
        let Some(View { cursor, .. }) = viewer.views.get_mut(&who) else { return };
        if !viewer.is_wanted {
            cursor.is_broken = true;
            return;
        }
        self.reports += 1;
        let (connection, is_first_hand) = (viewer.id, spot.is_first_hand);
        let report = Report { point, connection, is_first_hand, number: self.reports };
        let track = &mut self.units[unit].player.track;
        self.points -= track.points.len();
        track.add(&report, cursor, viewer.terrain);
        self.points += track.points.len();
    }

    pub(super) fn map_count(&self) -> usize {
        self.maps.len()
    }

    fn map_id(&mut self, name: &str) -> Option<MapId> {
        let name = kept_of(name)?;
        if let Some(&known) = self.maps.get(name) {
            return Some(known);
        }
        let new = MapId::new((self.maps.len() + 1).try_into().ok()?)?;
        self.maps.insert(name.to_owned(), new);
        Some(new)
    }
}
