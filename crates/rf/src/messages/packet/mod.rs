//! The bodies of the game packets.

mod alpine;
mod ctf;
mod entity;

mod joining;
mod pure;
mod roster;
mod weapon;
mod world;

use gamewire_core::{Bytes, message};

pub use self::alpine::*;
pub use self::ctf::*;
pub use self::entity::*;
pub use self::joining::*;
pub use self::pure::*;
pub use self::roster::*;
pub use self::weapon::*;
pub use self::world::*;
use crate::layers::packet_header::PacketFraming;

/// A game packet: its type, its size and its body. Any may travel on either channel, and either way.
///
/// Where the body's first byte selects the layout too, a member's id is the type followed by that
/// byte.
#[message(little, id_type = u16, framing = PacketFraming, common(size_includes_header: bool))]
pub enum Packet {
    GameInfoRequest(GameInfoRequest) = 0x00,
    GameInfo(GameInfo) = 0x01,
    JoinRequest(JoinRequest) = 0x02,
    JoinAccept(JoinAccept) = 0x03,
    JoinDeny(JoinDeny) = 0x04,
    NewPlayer(NewPlayer) = 0x05,
    Players(Players) = 0x06,
    LeftGame(LeftGame) = 0x07,
    EndGame(EndGame) = 0x08,
    StateInfoRequest(StateInfoRequest) = 0x09,
    StateInfoDone(StateInfoDone) = 0x0a,
    ClientInGame(ClientInGame) = 0x0b,
    ChatLine(ChatLine) = 0x0c,
    NameChange(NameChange) = 0x0d,
    RespawnRequest(RespawnRequest) = 0x0e,
    TriggerActivate(TriggerActivate) = 0x0f,
    UseKeyPressed(UseKeyPressed) = 0x10,
    PregameBoolean(PregameBoolean) = 0x11,
    PregameGlass(PregameGlass) = 0x12,
    PregameRemoteCharge(PregameRemoteCharge) = 0x13,
    Suicide(Suicide) = 0x14,
    EnterLimbo(EnterLimbo) = 0x15,
    LeaveLimbo(LeaveLimbo) = 0x16,
    TeamChange(TeamChange) = 0x17,
    Ping(Ping) = 0x18,
    Pong(Pong) = 0x19,
    NetgameUpdate(NetgameUpdate) = 0x1a,
    RateChange(RateChange) = 0x1b,
    SelectWeaponRequest(SelectWeaponRequest) = 0x1c,
    ClutterUpdate(ClutterUpdate) = 0x1d,
    ClutterKill(ClutterKill) = 0x1e,
    CtfFlagPickedUp(CtfFlagPickedUp) = 0x1f,
    CtfFlagCaptured(CtfFlagCaptured) = 0x20,
    CtfFlagUpdate(CtfFlagUpdate) = 0x21,
    CtfFlagReturned(CtfFlagReturned) = 0x22,
    CtfFlagDropped(CtfFlagDropped) = 0x23,
    RemoteChargeKill(RemoteChargeKill) = 0x24,
    ItemUpdate(ItemUpdate) = 0x25,
    ObjUpdate(ObjUpdate) = 0x26,
    ObjKill(ObjKill) = 0x27,
    ItemApply(ItemApply) = 0x28,
    Boolean(Boolean) = 0x29,
    #[wire(common)]
    PfPlayerStats(PfPlayerStats) = 0x2a02,
    Respawn(Respawn) = 0x2b,
    EntityCreate(EntityCreate) = 0x2c,
    ItemCreate(ItemCreate) = 0x2d,
    Reload(Reload) = 0x2e,
    ReloadRequest(ReloadRequest) = 0x2f,
    WeaponFire(WeaponFire) = 0x30,
    FallDamage(FallDamage) = 0x31,
    RconRequest(RconRequest) = 0x32,
    Rcon(Rcon) = 0x33,
    Sound(Sound) = 0x34,
    TeamScores(TeamScores) = 0x35,
    GlassKill(GlassKill) = 0x36,
    #[wire(common)]
    PfPlayersRequest(PfPlayersRequest) = 0x3a,
    #[wire(common)]
    PfAnnouncePlayer(PfAnnouncePlayer) = 0x40,
    AfPingLocationRequest(AfPingLocationRequest) = 0x50,
    AfPingLocation(AfPingLocation) = 0x51,
    AfDamageNotify(AfDamageNotify) = 0x52,
    AfObjUpdate(AfObjUpdate) = 0x53,
    AfClientRequest(AfClientRequest) = 0x55,
    AfJustSpawnedInfo(AfJustSpawnedInfo) = 0x56,
    AfKothHillState(AfKothHillState) = 0x57,
    AfKothHillCaptured(AfKothHillCaptured) = 0x58,
    AfJustDiedInfo(AfJustDiedInfo) = 0x59,
    AfServerInfo(AfServerInfo) = 0x5a,
    AfSpectateStart(AfSpectateStart) = 0x5b,
    AfSpectateNotify(AfSpectateNotify) = 0x5c,
    AfServerMessage(AfServerMessage) = 0x5d,
    AfServerRequest(AfServerRequest) = 0x5e,
    AfBotControl(AfBotControl) = 0x5f,
    AfBagmanState(AfBagmanState) = 0x60,
    AfPitRoster(AfPitRoster) = 0x61,
    AfGungameOrder(AfGungameOrder) = 0x62,
    AfSalvageState(AfSalvageState) = 0x63,
    AfCritShot(AfCritShot) = 0x64,
    #[wire(common)]
    PfPlayers(PfPlayers) = 0xa101,
    #[wire(common)]
    AfPlayerInfo(AfPlayerInfo) = 0xa102,
    #[wire(common)]
    Unknown(UnknownPacket) = _,
}

/// The types that have a name but no known layout.
pub(crate) const OPAQUE: [(u8, &str); 5] = [
    (0x2a, "mover_update"),
    (0x3b, "pf_server_hash"),
    (0x3c, "pf_client_hash"),
    (0x3d, "pf_request_cheat_check"),
    (0x3e, "pf_client_cheat_check"),
];

/// A packet with no known layout. Its record has the type's name, if that has one.
#[message(little, name_by = Self::name)]
#[doc(alias = "mover_update", alias = "pf_server_hash", alias = "pf_client_hash")]
#[doc(alias = "pf_request_cheat_check", alias = "pf_client_cheat_check")]
pub struct UnknownPacket {
    /// The packet's type.
    #[wire(id)]
    pub r#type: u8,
    /// Its body.
    pub data: Bytes,
    /// Whether the packet's size counts its header too, as Pure Faction has it. Nothing can follow
    /// such a packet.
    #[wire(skip, omit_blank)]
    pub size_includes_header: bool,
}

/// The catch-all under the name that it has in the other protocols.
pub use UnknownPacket as Unknown;

impl UnknownPacket {
    fn name(&self) -> &'static str {
        let named = OPAQUE.iter().find(|(r#type, _)| *r#type == self.r#type);
        named.map_or("unknown_packet", |(_, name)| name)
    }
}
