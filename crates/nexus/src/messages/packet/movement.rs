//! The messages that move units.

use gamewire_core::message;

use crate::Command;
use crate::field::DashDirection;

/// Tells the client how often to report its unit.
#[message(Lsb0)]
pub struct MovementInterval {
    /// Milliseconds between two reports. The client clamps it to 25 to 1000; the live service sent
    /// 125 and 126.
    pub interval_ms: u32,
}

/// The player dashes.
#[message(Lsb0, fill)]
pub struct Dash {
    /// Which way.
    #[wire(bits = 3)]
    pub direction: DashDirection,
}

/// The player dashes while knocked down, or held in a like way.
#[message(Lsb0, fill)]
pub struct KnockdownDash {
    /// Which way.
    #[wire(bits = 3)]
    pub direction: DashDirection,
}

/// The player has landed hard.
#[message(Lsb0)]
pub struct FallingDamage {
    /// How hard. What it measures is not known.
    pub amount: f32,
}

/// The player asks to travel to a taxi node.
#[message(Lsb0, fill)]
pub struct RapidTransportCast {
    /// The node.
    #[wire(bits = 14)]
    pub taxi_node_id: u16,
    /// The client's number for this cast.
    pub client_cast_id: u32,
}

/// The player leaves a vehicle.
#[message(Lsb0)]
pub struct VehicleDisembark {}

/// Hands a unit to the client, which from then on reports it in [`ClientMovement`].
#[message(Lsb0, fill)]
pub struct MovementControl {
    /// A number that the client's [`MovementControlReceipt`] repeats.
    #[wire(volatile)]
    pub ticket: u32,
    /// Makes the client restart the unit's movement from its present state.
    pub rebuild_movement: bool,
    /// The unit.
    pub unit_id: u32,
}

/// The client has taken a unit over.
#[message(Lsb0)]
pub struct MovementControlReceipt {
    /// The ticket of the [`MovementControl`].
    #[wire(volatile)]
    pub ticket: u32,
}

/// Takes the unit back from the client, which discards the movement that it has not sent yet.
#[message(Lsb0)]
pub struct MovementControlEnd {}

/// The client reports the movement of the unit that it controls.
#[message(Lsb0, fill)]
#[doc(alias = "ClientEntityCommand")]
pub struct ClientMovement {
    /// Milliseconds on the client's clock.
    #[wire(volatile)]
    pub client_time: u32,
    /// What has changed. There may be more than one [`UnitMovement`] can hold.
    #[wire(count = u32)]
    pub commands: Vec<Command>,
}

impl ClientMovement {
    /// The messages that pass this movement on to other clients, as that of `unit_id` at `time` on
    /// the server's clock.
    pub fn relayed(&self, unit_id: u32, time: u32) -> impl Iterator<Item = UnitMovement> {
        self.commands.chunks(UnitMovement::MOST_COMMANDS).map(move |commands| UnitMovement {
            unit_id,
            time,
            commands: commands.to_vec(),
            ..UnitMovement::default()
        })
    }
}

/// Moves a unit. The client ignores it for the unit that it controls itself.
#[message(Lsb0, fill)]
#[doc(alias = "ServerEntityCommand")]
pub struct UnitMovement {
    /// The unit.
    pub unit_id: u32,
    /// Milliseconds on the server's clock.
    #[wire(volatile)]
    pub time: u32,
    /// Makes the client forget its estimate of that clock, and restart the unit's movement.
    pub reset: bool,
    /// Marks the unit as steered by the server.
    pub server_moved: bool,
    /// What has changed.
    #[wire(count = u5)]
    pub commands: Vec<Command>,
}

impl UnitMovement {
    /// The most commands that one message holds.
    pub const MOST_COMMANDS: usize = 31;
}

/// The unit that the client moves has entered another zone.
#[message(Lsb0, fill)]
pub struct ZoneChange {
    /// The zone that was reported last, or 0.
    #[wire(bits = 15)]
    pub previous_zone_id: u16,
    /// The zone that it is in now.
    #[wire(bits = 15)]
    pub zone_id: u16,
}
