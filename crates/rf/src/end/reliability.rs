use crate::Packet;

/// The channel that a packet travels on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reliability {
    /// It is sent once, and may be lost, come twice or overtake others.
    Unreliable,
    /// It arrives once, in order with the other reliable ones.
    Reliable,
}

impl Reliability {
    /// The channel that the game and its patches send this packet on. It is the reliable one where
    /// they use both, and where their choice is not known.
    pub fn usual(packet: &Packet) -> Self {
        match packet {
            Packet::GameInfoRequest(_)
            | Packet::GameInfo(_)
            | Packet::JoinRequest(_)
            | Packet::JoinAccept(_)
            | Packet::JoinDeny(_)
            | Packet::RespawnRequest(_)
            | Packet::UseKeyPressed(_)
            | Packet::Ping(_)
            | Packet::Pong(_)
            | Packet::NetgameUpdate(_)
            | Packet::ClutterKill(_)
            | Packet::ItemUpdate(_)
            | Packet::ObjUpdate(_)
            | Packet::Reload(_)
            | Packet::WeaponFire(_)
            | Packet::Sound(_)
            | Packet::PfPlayersRequest(_)
            | Packet::PfPlayers(_)
            | Packet::AfPlayerInfo(_)
            | Packet::AfPingLocationRequest(_)
            | Packet::AfPingLocation(_)
            | Packet::AfDamageNotify(_)
            | Packet::AfObjUpdate(_)
            | Packet::AfCritShot(_) => Self::Unreliable,
            _ => Self::Reliable,
        }
    }
}
