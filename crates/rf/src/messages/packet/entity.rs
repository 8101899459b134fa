//! Entities: how they spawn, move and die.

use gamewire_core::{Vec3, message};

use crate::field::{
    DropFlags, Handle, Mat3, NOBODY, ObjectFlags, Pitch, PowerupFlags, StateFlags, Str, Team,
    Velocity, Weapon, Yaw,
};

/// A dead player wants a new body.
#[message(little, trailing)]
#[doc(alias = "rfSpawnRequest")]
pub struct RespawnRequest {
    /// A row of the game's table of multiplayer characters.
    pub character: u32,
    /// The sender.
    pub player_id: u8,
}

/// Brings an object back. The game reads it, but is not known to send it.
#[message(little, trailing)]
pub struct Respawn {
    /// The object.
    pub object_id: u32,
}

/// An entity appears: as a rule, a player's body.
#[message(little, trailing)]
#[doc(alias = "rfPlayerSpawn")]
pub struct EntityCreate {
    /// What it is called.
    #[wire(personal = Name)]
    pub name: Str,
    /// Its side.
    pub team: Team,
    /// A row of the game's table of entities; 5 is the player's model.
    #[wire(default = 5)]
    pub entity_type: u8,
    /// What later packets call it.
    pub entity_handle: Handle,
    /// The object that it belongs to.
    #[wire(default = Handle::NONE)]
    pub parent_handle: Handle,
    /// Where it is.
    pub pos: Vec3,
    /// How it is turned.
    pub orient: Mat3,
    /// The player who steers it, or [`NOBODY`].
    #[wire(default = NOBODY)]
    pub player_id: u8,
    /// Its looks and weapons. Only an entity that nobody steers may lack them.
    #[wire(flatten, tail = if player_id == NOBODY { 12 } else { 0 })]
    #[wire(means = "12 if player_id == 255, else 0")]
    pub outfit: Option<Outfit>,
}

/// What an entity spawns with.
#[message(little)]
pub struct Outfit {
    /// A row of the game's table of multiplayer characters.
    pub character: i32,
    /// The weapon in its hands.
    pub primary_weapon: Weapon,
    /// Its second weapon.
    #[wire(default = Weapon::NONE)]
    pub secondary_weapon: Weapon,
}

/// Where entities are and how they fare. A client reports its own, and the server all that it sees.
#[message(little, trailing)]
#[doc(alias = "rfObjectUpdate")]
pub struct ObjUpdate {
    /// The entities.
    #[wire(until = 0xffff_ffff_u32)]
    pub objects: Vec<ObjectState>,
}

/// One entity in an [`ObjUpdate`]. Each optional part is there exactly if `flags` names it.
#[message(little)]
#[doc(alias = "rfObjectData")]
pub struct ObjectState {
    /// The entity.
    pub handle: Handle,
    /// The parts that follow, and how it fires. A server sends 0xA4 for the receiver and 0xA5 for
    /// the others.
    pub flags: ObjectFlags,
    /// Where it is and where it is going.
    #[br(if(flags.contains(ObjectFlags::MOVEMENT)))]
    #[wire(flatten)]
    pub movement: Option<Movement>,
    /// The weapon that the player has chosen. Only a client sends it, with each movement.
    #[br(if(flags.contains(ObjectFlags::MOVEMENT) && context.is_to_server()))]
    #[wire(bits = 8)]
    pub selected_weapon: Option<Weapon>,
    /// The power-ups that it has.
    #[br(if(flags.contains(ObjectFlags::POWERUPS)))]
    pub powerup_flags: Option<PowerupFlags>,
    /// The players in front of it while it fires.
    #[br(if(flags.contains(ObjectFlags::LAG_SAMPLES)))]
    #[wire(count = u8)]
    pub lag_samples: Option<Vec<LagSample>>,
    /// The updates that the client has had since it last told.
    #[br(if(flags.contains(ObjectFlags::UPDATES_RECEIVED)))]
    #[wire(volatile)]
    pub updates_received: Option<u16>,
    /// The weapon in its hands.
    #[br(if(flags.contains(ObjectFlags::WEAPON)))]
    #[wire(bits = 8)]
    pub weapon: Option<Weapon>,
    /// How hurt it is.
    #[br(if(flags.contains(ObjectFlags::VITALS)))]
    #[wire(flatten)]
    pub vitals: Option<Vitals>,
}

/// Where an entity is and where it is going.
#[message(little)]
pub struct Movement {
    /// The low 16 bits of the moving player's clock, in milliseconds.
    #[wire(volatile)]
    pub tick: u16,
    /// Where it is.
    pub pos: Vec3,
    /// How far it looks up.
    pub pitch: Pitch,
    /// The way that it faces.
    pub yaw: Yaw,
    /// What it is doing.
    pub state_flags: StateFlags,
    /// How it moves.
    pub velocity: Velocity,
}

/// How hurt an entity is.
#[message(little)]
pub struct Vitals {
    /// The health that it has left.
    pub health: u8,
    /// The armour that it has left.
    pub armor: u8,
    /// Four bits that light the receiver's hit indicators; 0 for other players.
    pub damage_directions: u8,
}

/// How a shooter sees another player, so that the server can judge the shot by that.
#[message(little)]
pub struct LagSample {
    /// The other player.
    pub player_id: u8,
    /// The [`Movement::tick`] at which the shooter sees that player.
    #[wire(volatile)]
    pub tick: u16,
}

/// An entity dies.
#[message(little, trailing)]
#[doc(alias = "rfPlayerKill")]
pub struct ObjKill {
    /// The entity.
    pub entity_handle: Handle,
    /// The health that it is left with; -1000 after a suicide.
    pub life: f32,
    /// The player who killed it.
    pub killer_id: u8,
    /// The player whose body it was.
    pub victim_id: u8,
    /// How it falls. The values are not known.
    pub death_animation: i16,
    /// The items that follow.
    pub flags: DropFlags,
    /// An item that it drops.
    #[br(if(flags.contains(DropFlags::ITEM_1)))]
    pub item_1: Option<DroppedItem>,
    /// Another.
    #[br(if(flags.contains(DropFlags::ITEM_2)))]
    pub item_2: Option<DroppedItem>,
}

/// An item that a dying entity leaves behind.
#[message(little)]
pub struct DroppedItem {
    /// Its name in the level's script.
    pub name: Str,
    /// The team that it belongs to.
    pub team: Team,
    /// A row of the game's table of items.
    pub item_type: i32,
    /// Milliseconds until it comes back once taken, or -1 for never.
    pub respawn_time: i32,
    /// How much it gives.
    pub count: i32,
    /// What later packets call it.
    pub item_handle: Handle,
    /// Where it is.
    pub pos: Vec3,
    /// How it is turned.
    pub orient: Mat3,
}

/// The player wants to die.
#[message(little, trailing)]
pub struct Suicide {}

/// The player has landed hard.
#[message(little, trailing)]
pub struct FallDamage {
    /// The harm that the client has worked out.
    pub damage: f32,
}

/// The player tries to use what is near.
#[message(little, trailing)]
#[doc(alias = "rfUseKey")]
pub struct UseKeyPressed {
    /// The sender.
    pub player_id: u8,
}
