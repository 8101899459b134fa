//! Guilds, and the circles, teams and communities that work like them.

use gamewire_core::{ByteArray, message};

use crate::field::{
    Class, GuildFlags, GuildOperation, GuildPerk, GuildPermissions, GuildQueueState, GuildResult,
    GuildType, PlayerPath, Sex, WideText,
};
use crate::packet::Identity;

/// All the guilds that the character is in.
#[message(Lsb0, fill)]
pub struct ServerGuildInit {
    #[wire(count_of = guilds)]
    guild_count: u32,
    pub show_nameplate_index: u32,
    pub guilds: Vec<Guild>,
    /// The character's own entry in each guild.
    #[wire(same_count_as = guilds)]
    pub memberships: Vec<GuildMember>,
    #[wire(same_count_as = guilds)]
    pub withdrawals: Vec<GuildWithdrawals>,
}

/// The character has joined a guild.
#[message(Lsb0, fill)]
pub struct ServerGuildJoin {
    pub guild: Guild,
    pub membership: GuildMember,
    pub withdrawals: GuildWithdrawals,
    pub show_nameplate: bool,
}

/// The character is out of a guild.
#[message(Lsb0, fill)]
pub struct ServerGuildRemove {
    pub guild_id: Identity,
}

/// The character is invited to a guild.
#[message(Lsb0, fill)]
pub struct ServerGuildInvite {
    #[wire(personal = Name)]
    pub inviter_name: WideText,
    #[wire(personal = Name)]
    pub guild_name: WideText,
    pub flags: GuildFlags,
    #[wire(bits = 4)]
    pub guild_type: GuildType,
    /// Not known.
    pub unknown_4: u64,
}

/// Answers a [`ServerGuildInvite`].
#[message(Lsb0, fill)]
pub struct ClientGuildInviteResponse {
    pub accepted: bool,
}

/// Some or all of a guild's members.
#[message(Lsb0, fill)]
pub struct ServerGuildRoster {
    pub guild_id: Identity,
    #[wire(count = u32)]
    pub guild_members: Vec<GuildMember>,
    pub done: bool,
}

/// A member has joined or changed.
#[message(Lsb0, fill)]
pub struct ServerGuildMemberChange {
    pub guild_id: Identity,
    pub guild_member: GuildMember,
    pub member_count: u16,
    pub online_member_count: u16,
}

/// Any request about a guild. What the other fields mean depends on `operation`.
#[message(Lsb0, fill)]
pub struct ClientGuildOperation {
    pub guild_id: Identity,
    pub rank: u32,
    pub data: u64,
    #[wire(personal = Typed)]
    pub text: WideText,
    #[wire(bits = 6)]
    pub operation: GuildOperation,
}

/// Tells what came of a request, or what has happened in a guild.
#[message(Lsb0, fill)]
pub struct ServerGuildResult {
    pub guild_id: Identity,
    pub reference_id: u32,
    #[wire(personal = Name)]
    pub target_name: WideText,
    pub result: GuildResult,
}

/// A guild.
#[message(Lsb0)]
pub struct Guild {
    pub guild_id: u64,
    #[wire(personal = Name)]
    pub name: WideText,
    pub flags: GuildFlags,
    #[wire(bits = 4)]
    pub guild_type: GuildType,
    pub ranks: [GuildRank; 10],
    pub standard: GuildStandard,
    pub member_count: u32,
    pub online_member_count: u32,
    pub influence: u32,
    pub bonus_influence_remaining: u32,
    pub money: u64,
    pub war_coins: u32,
    pub bank_tab_count: u32,
    #[wire(personal = Typed)]
    pub bank_tab_names: [WideText; 10],
    pub unlocked_perks: ByteArray<16>,
    #[wire(count = u32)]
    pub active_perks: Vec<ActivePerk>,
    pub info: GuildInfo,
}

/// A rank in a [`Guild`], and its rights.
#[message(Lsb0)]
pub struct GuildRank {
    #[wire(personal = Typed)]
    pub rank_name: WideText,
    pub permission_mask: GuildPermissions,
    pub bank_withdrawal_permissions: u64,
    pub money_withdrawal_limit: u64,
    pub repair_limit: u64,
}

/// A guild's emblem.
#[message(Lsb0)]
pub struct GuildStandard {
    pub background_icon: GuildStandardPart,
    pub foreground_icon: GuildStandardPart,
    pub scan_lines: GuildStandardPart,
}

/// A layer of a [`GuildStandard`].
#[message(Lsb0)]
pub struct GuildStandardPart {
    #[wire(bits = 14)]
    pub part_id: u16,
    #[wire(bits = 14)]
    pub dye_1: u16,
    #[wire(bits = 14)]
    pub dye_2: u16,
    #[wire(bits = 14)]
    pub dye_3: u16,
}

/// A perk that a [`Guild`] has switched on.
#[message(Lsb0)]
pub struct ActivePerk {
    #[wire(bits = 14)]
    pub perk: GuildPerk,
    pub end_time: f32,
}

/// What a [`Guild`] says of itself.
#[message(Lsb0)]
pub struct GuildInfo {
    #[wire(personal = Typed)]
    pub message_of_the_day: WideText,
    #[wire(personal = Typed)]
    pub description: WideText,
    #[wire(bits = 3)]
    pub queue_state: GuildQueueState,
    pub pvp_rating: PvpRating,
    pub guild_creation_date_in_days: f32,
}

/// A team's record.
#[message(Lsb0)]
pub struct PvpRating {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub rating: u32,
    pub pvp_season: u32,
    pub k_factor: u32,
}

/// A member of a guild.
#[message(Lsb0)]
pub struct GuildMember {
    pub player: Identity,
    pub rank: u32,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 2)]
    pub sex: Sex,
    pub class: Class,
    pub path: PlayerPath,
    pub level: u32,
    pub last_logout_time_days: f32,
    pub pvp_wins: u32,
    pub pvp_losses: u32,
    pub pvp_draws: u32,
    #[wire(personal = Typed)]
    pub note: WideText,
    pub recruitment_availability: u32,
    pub community_reserved_plot_index: i32,
}

/// What the character has taken from a guild's bank today.
#[message(Lsb0)]
pub struct GuildWithdrawals {
    pub bank_money_withdrawn_today: u64,
    pub bank_tab_withdraw_count: [u32; 10],
    pub bank_repair_money_today: u64,
}
