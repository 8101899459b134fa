//! What a game's messages tell of who stands where, in words that all games share.
//!
//! A game's [`Witness`] reads one connection. `gamewire::players` joins what the witnesses of all
//! connections say. This module is between those two, and no part of the public interface.

use crate::Direction;

/// Follows the players of one connection.
pub trait Witness<I>: Send {
    /// What the game's world is like.
    fn terrain(&self) -> &'static Terrain;

    /// Reports what a message tells.
    fn watch(&mut self, item: &I, direction: Direction, report: Report<'_>);

    /// Reports what a message of an older edition keeps in opaque bytes. It follows
    /// [`watch`](Self::watch).
    fn watch_opaque(&mut self, item: &I, direction: Direction, report: Report<'_>) {
        let _ = (item, direction, report);
    }
}

/// Takes sightings.
pub type Report<'a> = &'a mut dyn FnMut(Sighting<'_>);

/// How a message refers to a player or a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    /// The connection's own player, whose messages carry no id.
    Client,
    /// By the id that the server gives to all its clients.
    Id(u32),
    /// By the handle of a body, which may prove to be a player's.
    Body(u32),
    /// The same, by a handle that means another body on another connection.
    LocalBody(u32),
}

/// What steers a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A person.
    Player,
    /// The traffic does not tell.
    #[default]
    Unknown,
    /// A script: it is a creature, a pet or a bot.
    Npc,
    /// It is a thing, such as a vehicle or a door.
    Object,
}

/// One fact about a player or a unit.
#[derive(Clone, Copy, Debug)]
pub enum Sighting<'a> {
    /// The server introduces it. If that does not fit the id's last holder, the id is used again.
    Arrives(Who, Identity<'a>),
    /// From now on the first means the second. What was known only of the first is the second's.
    Means(Who, Who),
    /// What steers it.
    Is(Who, Kind),
    /// It has this name now.
    Named(Who, &'a str),
    /// A name that will do until it is [`Named`](Self::Named), such as the one beside its speech.
    Called(Who, &'a str),
    /// Where it is.
    At(Who, Spot<'a>),
    /// Its way to its next position is not seen: it dies, is moved or leaves sight.
    Jumps(Who),
    /// The client forgets it, whether it has left sight or is no more.
    Forgotten(Who),
    /// It is no more, and its id is free.
    Gone(Who),
    /// The map that the client has been on all along.
    MapWas(&'a str),
    /// The client leaves the server.
    Closed,
}

/// What tells a unit from another that had its id.
#[derive(Clone, Copy, Debug, Default)]
pub struct Identity<'a> {
    /// Its name.
    pub name: Option<&'a str>,
    /// A number that stays with it, such as that of its character or its kind of creature.
    pub mark: Option<u64>,
    /// Whether it is the connection's own player.
    pub is_client: bool,
}

impl<'a> Identity<'a> {
    /// That of somebody with this name.
    pub fn named(name: &'a str) -> Self {
        Self { name: Some(name), ..Self::default() }
    }
}

/// A position, and how it is known.
#[derive(Clone, Copy, Debug)]
pub struct Spot<'a> {
    /// The game's own x, y and z.
    pub coordinates: [f32; 3],
    /// The map, if the traffic has told.
    pub map: Option<&'a str>,
    /// Whether the message has the height.
    pub has_height: bool,
    /// Whether it comes from the client that steers the unit. What others hear of it then is a copy.
    pub is_first_hand: bool,
    /// Whether it follows from messages that do not state it.
    pub is_worked_out: bool,
}

impl<'a> Spot<'a> {
    /// A position that the server states.
    pub fn new(coordinates: impl Into<[f32; 3]>, map: Option<&'a str>) -> Self {
        let coordinates = coordinates.into();
        Self { coordinates, map, has_height: true, is_first_hand: false, is_worked_out: false }
    }
}

/// What is true of a game's whole world.
#[derive(Debug)]
pub struct Terrain {
    /// The axis that points up a map, seen from above with x to the right.
    pub top: Top,
    /// Whether the game has a north, which is then the top.
    pub has_north: bool,
    /// What distances are measured in, as a scale bar has it.
    pub unit: &'static str,
    /// How far two positions may be apart with no time between them. More is a jump.
    pub stride: f32,
    /// How much each second adds to that.
    pub top_speed: f32,
    /// Whether an id stays a character's from one login to the next.
    pub has_lasting_ids: bool,
}

/// The axis that points up a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Top {
    /// y grows upwards, and z is the height.
    Y,
    /// y grows downwards.
    MinusY,
    /// z grows upwards, and y is the height.
    Z,
    /// z grows downwards.
    MinusZ,
}
