//! Fighting, spells and targets.

use gamewire_core::{ByteArray, Bytes, message};

use crate::field::{
    Bool, CommandType, EncodedSubcommand, Graphic, Serial, StrZ, TargetFlags, TargetType,
};
use crate::version;

/// Uses a skill, casts a spell or does another thing that a macro can.
#[message(big, trailing)]
pub struct TextCommand {
    /// What to do.
    pub r#type: CommandType,
    /// Its arguments, such as `21 0` for a skill.
    #[wire(personal = Typed)]
    pub command: StrZ,
}

/// Asks for, or sets, war mode.
#[message(big, trailing)]
#[doc(alias = "SetWarMode")]
pub struct WarMode {
    /// Whether the player is ready to fight.
    pub war: Bool,
    /// Not known.
    #[wire(default = [0, 0x32, 0].into())]
    pub unknown_1: ByteArray<3>,
}

/// Attacks a mobile.
#[message(big, trailing)]
#[doc(alias = "AttackReq")]
pub struct AttackRequest {
    /// The victim.
    pub serial: Serial,
}

/// Says whom the player is fighting.
#[message(big, trailing)]
#[doc(alias = "ChangeCombatant")]
pub struct Combatant {
    /// The opponent, or none.
    pub serial: Serial,
}

/// Says that a blow is struck.
#[message(big, trailing)]
pub struct Swing {
    /// RunUO sends 0.
    pub flags: u8,
    /// Who strikes.
    pub attacker: Serial,
    /// At whom.
    pub defender: Serial,
}

/// Shows damage as a number over a mobile. Before 4.0.7a its id had another use, and 266 bytes.
#[message(big, trailing)]
#[doc(alias = "DamagePacket")]
pub struct Damage {
    /// The mobile.
    pub serial: Serial,
    /// The hit points lost.
    pub amount: u16,
}

/// Shows damage as a number over a mobile, before 4.0.7a.
#[message(big, trailing)]
#[doc(alias = "DamagePacketOld")]
pub struct DamageOld {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u8,
    /// The mobile.
    pub serial: Serial,
    /// The hit points lost.
    pub amount: u8,
}

/// Says that the player has died, or answers how to go on.
#[message(big, trailing)]
pub struct DeathStatus {
    /// 0 from the server, 1 to be resurrected, 2 to play as a ghost.
    pub action: u8,
}

/// Shows a mobile falling dead.
#[message(big, trailing)]
pub struct DeathAnimation {
    /// The mobile.
    pub serial: Serial,
    /// The corpse that takes its place.
    pub corpse: Serial,
    /// Not 0 if it falls at a run.
    pub running: u32,
}

/// Asks the player to point at something, or answers. The server leaves the last five fields zero.
///
/// Edition 2 decodes it as [`RevisedTarget`](crate::packet::RevisedTarget).
#[message(big, trailing)]
#[doc(alias = "TargetReq")]
pub struct Target {
    /// Whether the ground may be picked.
    pub r#type: TargetType,
    /// Matches the answer to the request.
    pub cursor_id: u32,
    /// What it is for, or that it is withdrawn.
    pub flags: TargetFlags,
    /// The object that was picked, or none.
    pub serial: Serial,
    /// The tile from the west. With no serial, 0xffff here and in `y` cancels.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
    /// The art of what was picked, or 0 for bare ground.
    pub graphic: Graphic,
}

/// Asks the player where to put a house or a boat.
#[message(big, trailing)]
#[doc(alias = "MultiTargetReq")]
pub struct MultiTarget {
    /// Whether the ground may be picked.
    pub r#type: TargetType,
    /// Comes back in the client's [`Target`].
    pub cursor_id: u32,
    /// What it is for.
    pub flags: TargetFlags,
    /// Not known.
    pub unknown_1: ByteArray<11>,
    /// The building that the cursor shows.
    pub multi: u16,
    /// How far the cursor is from its centre, eastwards.
    pub offset_x: i16,
    /// The same southwards.
    pub offset_y: i16,
    /// The same upwards.
    pub offset_z: i16,
    /// Its colour, from 7.0.9.0 on.
    #[br(if(context.since(version::HIGH_SEAS)))]
    #[wire(default = Some(0))]
    pub hue: Option<u32>,
}

/// Lists the spells in a book.
#[message(big, trailing)]
#[doc(alias = "NewSpellbookContent")]
pub struct Spellbook {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u16,
    /// The book.
    pub serial: Serial,
    /// Its art.
    pub graphic: Graphic,
    /// The number of its school's first spell.
    pub first_spell: u16,
    /// Bit n is set if it holds spell `first_spell + n`.
    #[brw(little)]
    pub spells: u64,
}

/// Casts a spell.
#[message(big, trailing)]
pub struct CastSpell {
    /// 1 if a book is named.
    #[wire(default = 2)]
    pub mode: u16,
    /// The book to cast from.
    #[br(if(mode == 1))]
    pub book: Option<Serial>,
    /// The spell's number.
    pub spell: u16,
}

/// Switches the weapon's special move off.
#[message(big, trailing)]
pub struct ClearWeaponAbility {}

/// Lights or dims the icon of a special move.
#[message(big, trailing)]
#[doc(alias = "ToggleSpecialAbility")]
pub struct ToggleAbility {
    /// The move's spell number.
    pub ability: u16,
    /// Whether it is lit.
    pub active: Bool,
}

/// Uses an item on something with no cursor between, as bandages are.
#[message(big, trailing)]
#[doc(alias = "BandageTarget")]
pub struct UseItemOn {
    /// What to use.
    pub item: Serial,
    /// On what.
    pub target: Serial,
}

/// Carries a command for house design, a weapon's special move or a menu.
///
/// From edition 2 on, it holds only those commands that have no layout of their own.
#[message(big)]
pub struct EncodedCommand {
    /// The player's character.
    pub serial: Serial,
    /// The command.
    pub subcommand: EncodedSubcommand,
    /// Its arguments.
    pub data: Bytes,
}
