//! The kinds of unit, and what each kind says of itself.

use gamewire_core::{Vec3, message};

use crate::field::{Class, GuildType, PvpFlags, Race, Sex, VehicleSeatType, WideText};

/// What kind of thing a unit is.
///
/// The live service is known to have sent only `non_player` and `simple`.
#[message(Lsb0, id_bits = 6)]
pub enum UnitModel {
    NonPlayer(ChecklistModel) = 0,
    Chest(CreatureModel) = 1,
    Destructible(CreatureModel) = 2,
    Vehicle(VehicleModel) = 3,
    Door(CreatureModel) = 4,
    HarvestUnit(CreatureModel) = 5,
    CorpseUnit(CreatureModel) = 6,
    Mount(MountModel) = 7,
    CollectableUnit(ChecklistModel) = 8,
    Taxi(VehicleModel) = 9,
    Simple(ChecklistModel) = 10,
    Platform(ChecklistModel) = 11,
    Mailbox(CreatureModel) = 12,
    AiTurret(ChecklistModel) = 13,
    InstancePortal(InstancePortalModel) = 14,
    Plug(PlugModel) = 15,
    Residence(CreatureModel) = 16,
    StructuredPlug(StructuredPlugModel) = 17,
    PinataLoot(PinataLootModel) = 18,
    BindPoint(CreatureModel) = 19,
    Player(Box<PlayerModel>) = 20,
    Hidden(CreatureModel) = 21,
    Trigger(TriggerModel) = 22,
    Ghost(Box<GhostModel>) = 23,
    Pet(PetModel) = 24,
    EsperPet(EsperPetModel) = 25,
    WorldUnit(FlagModel) = 26,
    ScannerUnit(ScannerModel) = 27,
    Camera(FlagModel) = 28,
    Trap(TrapModel) = 29,
    DestructibleDoor(CreatureModel) = 30,
    Pickup(PickupModel) = 31,
    SimpleCollidable(ChecklistModel) = 32,
    HousingMannequin(CreatureModel) = 33,
    HousingHarvestPlug(HousingPlantModel) = 34,
    HousingPlant(HousingPlantModel) = 35,
    Lockbox(LockboxModel) = 36,
}

/// A creature that can be an entry of an objective's checklist.
#[message(Lsb0)]
pub struct ChecklistModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub checklist_index: u8,
}

/// A creature and nothing more.
#[message(Lsb0)]
pub struct CreatureModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
}

/// A vehicle or a taxi.
///
/// NexusForever gives a taxi an owner too.
#[message(Lsb0)]
pub struct VehicleModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    #[wire(bits = 14)]
    pub unit_vehicle_id: u16,
    #[wire(count = u3)]
    pub passengers: Vec<VehiclePassenger>,
}

/// A vehicle that belongs to a unit.
#[message(Lsb0)]
pub struct MountModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    #[wire(bits = 14)]
    pub unit_vehicle_id: u16,
    pub owner_id: u32,
    #[wire(count = u3)]
    pub passengers: Vec<VehiclePassenger>,
}

/// A way into an instance.
#[message(Lsb0)]
pub struct InstancePortalModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub remaining_time_ms: u32,
}

/// What fills a socket of a housing plot.
#[message(Lsb0)]
pub struct PlugModel {
    #[wire(bits = 14)]
    pub socket_id: u16,
    #[wire(bits = 15)]
    pub plug_id: u16,
    #[wire(bits = 6)]
    pub plug_flags: u8,
}

/// A plug that has tiers.
#[message(Lsb0)]
pub struct StructuredPlugModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    #[wire(bits = 2)]
    pub current_tier: u8,
    #[wire(bits = 14)]
    pub socket_id: u16,
}

/// Loot that lies in the world.
#[message(Lsb0)]
pub struct PinataLootModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub item_id: u32,
    pub item_count: u32,
    #[wire(bits = 4)]
    pub loot_type: u8,
}

/// A player's character.
#[message(Lsb0)]
pub struct PlayerModel {
    pub character_id: u64,
    #[wire(bits = 14)]
    pub realm_id: u16,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 5)]
    pub race: Race,
    #[wire(bits = 5)]
    pub class: Class,
    #[wire(bits = 2)]
    pub sex: Sex,
    pub group_id: u64,
    #[wire(count = u8)]
    pub pet_unit_ids: Vec<u32>,
    #[wire(personal = Name)]
    pub guild_name: WideText,
    #[wire(bits = 4)]
    pub guild_type: GuildType,
    #[wire(count = u5)]
    pub guild_ids: Vec<u64>,
    #[wire(count = u6)]
    pub bones: Vec<f32>,
    #[wire(bits = 3)]
    pub pvp_flag: PvpFlags,
    /// Not known.
    pub unknown_13: u8,
    #[wire(bits = 14)]
    pub title_id: u16,
}

/// An area that reacts to units in it.
#[message(Lsb0)]
pub struct TriggerModel {
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(count = u8)]
    pub bounds: Vec<TriggerBound>,
}

/// A dead player's character.
#[message(Lsb0)]
pub struct GhostModel {
    pub character_id: u64,
    #[wire(bits = 14)]
    pub realm_id: u16,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 5)]
    pub race: Race,
    #[wire(bits = 5)]
    pub class: Class,
    #[wire(bits = 2)]
    pub sex: Sex,
    pub group_id: u64,
    #[wire(personal = Name)]
    pub guild_name: WideText,
    #[wire(bits = 4)]
    pub guild_type: GuildType,
    #[wire(count = u5)]
    pub guild_ids: Vec<u64>,
    #[wire(count = u6)]
    pub bones: Vec<f32>,
    #[wire(bits = 14)]
    pub title_id: u16,
}

/// A pet with a name.
#[message(Lsb0)]
pub struct PetModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub owner_id: u32,
    #[wire(bits = 15)]
    pub owner_display_item_id: u16,
    #[wire(personal = Name)]
    pub name: WideText,
}

/// An esper's summoned helper.
#[message(Lsb0)]
pub struct EsperPetModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub owner_id: u32,
    #[wire(bits = 15)]
    pub owner_display_item_id: u16,
}

/// A kind of unit with only a flag.
#[message(Lsb0)]
pub struct FlagModel {
    /// Not known.
    pub unknown_0: bool,
}

/// A scientist's scanbot.
#[message(Lsb0)]
pub struct ScannerModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub owner_id: u32,
    #[wire(personal = Name)]
    pub name: WideText,
}

/// A trap, and who set it.
#[message(Lsb0)]
pub struct TrapModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub owner_id: u32,
}

/// Something that is collected by walking over it.
#[message(Lsb0)]
pub struct PickupModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    pub owner_id: u32,
    /// Not known.
    pub unknown_2: u32,
}

/// Something that grows on a housing plot.
///
/// NexusForever has a plug id of 15 bits. The name `socket_id` is a guess from the width.
#[message(Lsb0)]
pub struct HousingPlantModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    #[wire(bits = 14)]
    pub socket_id: u16,
}

/// A lockbox.
#[message(Lsb0)]
pub struct LockboxModel {
    #[wire(bits = 18)]
    pub creature_id: u32,
    /// Not known.
    #[wire(count = u16)]
    pub unknown_1: Vec<u32>,
}

/// A unit in a vehicle's seat.
#[message(Lsb0)]
pub struct VehiclePassenger {
    #[wire(bits = 2)]
    pub seat_type: VehicleSeatType,
    #[wire(bits = 3)]
    pub seat_position: u8,
    pub unit_id: u32,
}

/// A volume of a [`TriggerModel`].
#[message(Lsb0)]
pub struct TriggerBound {
    #[wire(bits = 2)]
    pub shape: u8,
    pub min: Vec3,
    pub max: Vec3,
    pub radius: f32,
}
