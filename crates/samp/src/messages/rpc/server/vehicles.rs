//! Vehicles.

use gamewire_core::{Vec3, message};

use crate::field::{GarageEvent, Switch, Text8};

/// A vehicle comes into range.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_WorldVehicleAdd")]
pub struct VehicleStreamIn {
    /// The vehicle.
    pub vehicle_id: u16,
    /// 400 to 611.
    pub model_id: i32,
    /// Where it is.
    pub position: Vec3,
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
    /// Its first colour, from the game's palette.
    pub colour_1: u8,
    /// Its second colour, from the game's palette.
    pub colour_2: u8,
    /// 1000 when new. Below 250 it burns.
    pub health: f32,
    /// The game's number for the building, or 0 for outdoors.
    pub interior: u8,
    /// A byte each for the bonnet, the boot and the two front doors.
    pub doors: u32,
    /// Four bits for each wing, bumper and the windscreen.
    pub panels: u32,
    /// A bit for each broken light.
    pub lights: u8,
    /// A bit for each burst tyre.
    pub tyres: u8,
    /// 1 to give it a siren.
    pub add_siren: u8,
    /// For each slot, the id of a tuning part less 999, or 0.
    pub components: [u8; 14],
    /// The pattern on its body, or 0.
    pub paintjob: u8,
    /// Its first colour after a respray, or -1.
    pub body_colour_1: i32,
    /// Its second colour after a respray, or -1.
    pub body_colour_2: i32,
}

/// A vehicle goes out of range.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_WorldVehicleRemove")]
pub struct VehicleStreamOut {
    /// The vehicle.
    pub vehicle_id: u16,
}

/// A player starts to get into a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_EnterVehicle")]
pub struct PlayerEnterVehicle {
    /// The player.
    pub player_id: u16,
    /// The vehicle.
    pub vehicle_id: u16,
    /// 1 for a passenger's seat, 0 for the driver's.
    pub passenger: u8,
}

/// A player starts to get out of a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ExitVehicle")]
pub struct PlayerExitVehicle {
    /// The player.
    pub player_id: u16,
    /// The vehicle.
    pub vehicle_id: u16,
}

/// Moves a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "SetVehiclePos")]
pub struct SetVehiclePosition {
    /// The vehicle.
    pub vehicle_id: u16,
    /// Where to.
    pub position: Vec3,
}

/// Turns a vehicle.
#[message(Msb0, trailing)]
#[doc(alias = "SetVehicleZAngle")]
pub struct SetVehicleAngle {
    /// The vehicle.
    pub vehicle_id: u16,
    /// The heading, in degrees anticlockwise from north.
    pub angle: f32,
}

/// Throws or spins the vehicle that the player drives.
#[message(Msb0, trailing)]
pub struct SetVehicleVelocity {
    /// 1 to spin it.
    pub angular: u8,
    /// Its new speed, or rate of turn, on each axis.
    pub velocity: Vec3,
}

/// Mends or damages a vehicle's engine.
#[message(Msb0, trailing)]
pub struct SetVehicleHealth {
    /// The vehicle.
    pub vehicle_id: u16,
    /// 1000 when new. Below 250 it burns.
    pub health: f32,
}

/// Bursts or mends a vehicle's tyres.
#[message(Msb0, trailing)]
pub struct SetVehicleTyres {
    /// The vehicle.
    pub vehicle_id: u16,
    /// A bit for each burst tyre.
    pub tyres: u8,
}

/// Marks or locks a vehicle for this player alone.
#[message(Msb0, trailing)]
#[doc(alias = "SetVehicleParamsForPlayer")]
pub struct SetVehicleParams {
    /// The vehicle.
    pub vehicle_id: u16,
    /// 1 to draw an arrow over it.
    pub objective: u8,
    /// 1 to lock its doors.
    pub locked: u8,
}

/// Works a vehicle's switches.
#[message(Msb0, trailing)]
pub struct SetVehicleParamsEx {
    /// The vehicle.
    pub vehicle_id: u16,
    /// Whether the engine runs.
    #[wire(default = Switch::UNSET)]
    pub engine: Switch,
    /// Whether the lights are on.
    #[wire(default = Switch::UNSET)]
    pub lights: Switch,
    /// Whether the alarm sounds.
    #[wire(default = Switch::UNSET)]
    pub alarm: Switch,
    /// Whether the doors are locked.
    #[wire(default = Switch::UNSET)]
    pub locked: Switch,
    /// Whether the bonnet is open.
    #[wire(default = Switch::UNSET)]
    pub bonnet: Switch,
    /// Whether the boot is open.
    #[wire(default = Switch::UNSET)]
    pub boot: Switch,
    /// Whether an arrow is drawn over it.
    #[wire(default = Switch::UNSET)]
    pub objective: Switch,
    /// Whether the siren sounds.
    #[wire(default = Switch::UNSET)]
    pub siren: Switch,
    /// The doors: the driver's, the passenger's, back left and back right.
    #[wire(default = [Switch::UNSET; 4])]
    pub doors: [Switch; 4],
    /// The windows, in the same order.
    #[wire(default = [Switch::UNSET; 4])]
    pub windows: [Switch; 4],
}

/// Writes on a vehicle's number plate.
#[message(Msb0, trailing)]
#[doc(alias = "SetVehicleNumberPlate")]
pub struct SetNumberPlate {
    /// The vehicle.
    pub vehicle_id: u16,
    /// What it reads.
    #[wire(personal = Typed)]
    pub text: Text8,
}

/// Moves a vehicle into a building's world, or out.
#[message(Msb0, trailing)]
pub struct LinkVehicleToInterior {
    /// The vehicle.
    pub vehicle_id: u16,
    /// The game's number for the building, or 0 for outdoors.
    pub interior: u8,
}

/// Takes a tuning part off a vehicle.
#[message(Msb0, trailing)]
pub struct RemoveVehicleComponent {
    /// The vehicle.
    pub vehicle_id: u16,
    /// The part, from 1000 up.
    pub component: u16,
}

/// Something has happened to a vehicle in a garage.
#[message(Msb0, trailing)]
#[doc(alias = "RPC_ScmEvent")]
pub struct ScmEvent {
    /// Who drove it there.
    pub player_id: u16,
    /// What has happened.
    pub event: GarageEvent,
    /// The vehicle.
    pub vehicle_id: u32,
    /// The paint job, the part or the first colour; for a garage, 1 on the way in.
    pub argument_1: u32,
    /// The second colour.
    pub argument_2: u32,
}

/// Hitches a trailer.
#[message(Msb0, trailing)]
#[doc(alias = "AttachTrailerToVehicle")]
pub struct AttachTrailer {
    /// The vehicle that is towed.
    pub trailer_id: u16,
    /// The vehicle that tows it.
    pub vehicle_id: u16,
}

/// Unhitches a trailer.
#[message(Msb0, trailing)]
#[doc(alias = "DetachTrailerFromVehicle")]
pub struct DetachTrailer {
    /// The vehicle that towed it.
    pub vehicle_id: u16,
}

/// Lets the player drive through other players' vehicles.
#[message(Msb0, trailing)]
#[doc(alias = "DisableRemoteVehicleCollisions")]
pub struct DisableVehicleCollisions {
    /// Whether they pass through.
    pub disabled: bool,
}
