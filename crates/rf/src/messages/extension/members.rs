//! What each patch adds.

use gamewire_core::codec::form::When;
use gamewire_core::{ByteArray, Bytes, message};

use crate::field::form::IfTerminated;
use crate::field::{AlpineClientFlags, AlpineServerFlags, JoinFlags, OptionType, Str, VersionType};

/// Dash Faction names its version.
#[message(little, trailing)]
pub struct Dash {
    /// The version's first number.
    pub version_major: u8,
    /// Its second.
    pub version_minor: u8,
    /// May hold whatever was in the sender's memory.
    #[wire(volatile)]
    pub padding: ByteArray<2>,
}

/// Dash Faction names its version and what it allows. Older ones end early.
#[message(little, trailing)]
pub struct DashJoinAccept {
    /// The version's first number.
    pub version_major: u8,
    /// Its second.
    pub version_minor: u8,
    /// May hold whatever was in the sender's memory.
    #[wire(volatile)]
    pub padding: ByteArray<2>,
    /// What the server allows.
    #[wire(tail = 4)]
    pub flags: Option<JoinFlags>,
    /// The widest field of view, in degrees, if [`JoinFlags::MAX_FOV`] is set.
    #[wire(tail = 4)]
    pub max_fov: Option<f32>,
}

/// Pure Faction names its version.
#[message(little, trailing)]
pub struct PureFaction {
    /// Only 0x30DF has been seen.
    #[wire(default = 0x30df)]
    pub pf_version: u16,
}

/// A version of Alpine Faction. The last two bytes are stray memory from 1.0, and in a
/// `join_accept` up to 1.2.
#[message(little)]
pub struct AlpineVersion {
    /// The version's first number.
    pub version_major: u8,
    /// Its second.
    pub version_minor: u8,
    /// Its third.
    pub version_patch: u8,
    /// How finished the build is.
    pub version_type: VersionType,
}

/// An Alpine Faction client asks for more than the stock answer.
#[message(little, trailing)]
#[br(import(has_footer: u8))]
pub struct AlpineGameInfoRequest {
    /// Whether the extension ends in its length and `AFTR`, as from Alpine Faction 1.2 on.
    #[br(calc = has_footer != 0)]
    pub footer: bool,
    /// How much more; 4 asks for the [`ClientCounts`] too.
    pub request_version: u8,
}

/// What an Alpine Faction server tells a browser. Older ones end early.
#[message(little, trailing)]
#[br(import(has_footer: u8))]
pub struct AlpineGameInfo {
    /// Whether the extension ends in its length and `AFTR`, as from Alpine Faction 1.2 on.
    #[br(calc = has_footer != 0)]
    pub footer: bool,
    /// The server's version.
    #[wire(flatten)]
    pub version: AlpineVersion,
    /// How it is run.
    #[wire(tail = 4)]
    pub flags: Option<AlpineServerFlags>,
    /// The level's `.rfl` file.
    #[wire(with = When(flags.is_some(), IfTerminated))]
    pub level_filename: Option<Str>,
    /// Who is on it.
    #[br(if(level_filename.is_some()))]
    #[wire(flatten, tail = 4)]
    pub counts: Option<ClientCounts>,
}

/// What a beta of Alpine Faction 1.3 tells a browser.
#[message(little, trailing)]
#[br(import(has_footer: u8))]
pub struct AlpineBetaGameInfo {
    /// Whether the extension ends in its length and `AFTR`, as from Alpine Faction 1.2 on.
    #[br(calc = has_footer != 0)]
    pub footer: bool,
    /// The bytes from the signature to the level's file. Its low byte tells this layout from the
    /// usual one.
    #[wire(default = 0x13)]
    pub header_size: u16,
    /// The version of this layout.
    pub extension_version: u8,
    /// The server's version.
    #[wire(flatten)]
    pub version: AlpineVersion,
    /// How it is run.
    pub flags: AlpineServerFlags,
    /// Who is on it.
    #[wire(flatten)]
    pub counts: ClientCounts,
    /// The level's `.rfl` file.
    pub level_filename: Str,
}

/// Who is on an Alpine Faction server.
#[message(little)]
pub struct ClientCounts {
    /// Clients that a program plays.
    pub bot_count: u8,
    /// Clients that people play.
    pub human_count: u8,
    /// Server browsers that have joined to look.
    pub browser_count: u8,
    /// All of them.
    pub client_count: u8,
}

/// What an Alpine Faction client tells a server. Older ones end early, and Dash Faction can pose as
/// one.
#[message(little, trailing)]
#[br(import(has_footer: u8))]
pub struct AlpineJoinRequest {
    /// Whether the extension ends in its length and `AFTR`, as from Alpine Faction 1.2 on.
    #[br(calc = has_footer != 0)]
    pub footer: bool,
    /// The client's version.
    #[wire(flatten)]
    pub version: AlpineVersion,
    /// The newest format of level that it can load.
    #[wire(tail = 8)]
    pub max_level_version: Option<u32>,
    /// What kind of client it is.
    #[wire(tail = 4)]
    pub flags: Option<AlpineClientFlags>,
    /// What else it has to tell. They are there exactly if the footer is.
    #[br(if(footer))]
    #[wire(until_end)]
    pub options: Option<Vec<JoinOption>>,
}

/// An optional part of an [`AlpineJoinRequest`].
#[message(little)]
pub struct JoinOption {
    /// What it holds.
    pub r#type: OptionType,
    /// For a bot, the four bytes of the secret that it shares with the server.
    #[wire(secret, count = u8)]
    pub value: Bytes,
}

/// What an Alpine Faction server tells a client that joins.
#[message(little, trailing)]
#[br(import(has_footer: u8))]
pub struct AlpineJoinAccept {
    /// Whether the extension ends in its length and `AFTR`, as from Alpine Faction 1.2 on.
    #[br(calc = has_footer != 0)]
    pub footer: bool,
    /// The server's version.
    #[wire(flatten)]
    pub version: AlpineVersion,
    /// What it allows.
    #[wire(flatten, tail = 12)]
    pub terms: Option<JoinTerms>,
}

/// What an Alpine Faction server allows.
#[message(little)]
pub struct JoinTerms {
    /// The features that are on.
    pub flags: JoinFlags,
    /// The widest field of view, in degrees, if [`JoinFlags::MAX_FOV`] is set.
    pub max_fov: f32,
    /// The least time between two shots of a semi-automatic weapon.
    pub semi_auto_cooldown: i32,
}
