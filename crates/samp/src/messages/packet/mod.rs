//! Packets: what the [body](crate::Body) of a frame holds, unless that is an [RPC](crate::rpc).

pub mod client;
mod link;
mod relay;
pub mod server;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::{Bits, message};

use crate::wrapper::{RPC_ID, TIMESTAMP_ID};

/// A packet from a client: its id and its fields.
#[message(Msb0, id_bits = 8, id_name = id, id_type = u8)]
pub enum ClientPacket {
    InternalPing(client::InternalPing) = 6,
    ConnectedPong(client::ConnectedPong) = 9,
    RequestStaticData(client::RequestStaticData) = 10,
    ConnectionRequest(client::ConnectionRequest) = 11,
    AuthKey(client::AuthKey) = 12,
    DetectLostConnections(client::DetectLostConnections) = 23,
    ConnectionAttemptFailed(client::ConnectionAttemptFailed) = 29,
    NewIncomingConnection(client::NewIncomingConnection) = 30,
    DisconnectionNotification(client::DisconnectionNotification) = 32,
    ConnectionLost(client::ConnectionLost) = 33,
    ConnectionBanned(client::ConnectionBanned) = 36,
    ModifiedPacket(client::ModifiedPacket) = 38,
    ReceivedStaticData(client::ReceivedStaticData) = 41,
    DriverSync(client::DriverSync) = 200,
    RconCommand(client::RconCommand) = 201,
    AimSync(client::AimSync) = 203,
    WeaponsUpdate(client::WeaponsUpdate) = 204,
    StatsUpdate(client::StatsUpdate) = 205,
    BulletSync(client::BulletSync) = 206,
    OnfootSync(client::OnfootSync) = 207,
    UnoccupiedSync(client::UnoccupiedSync) = 209,
    TrailerSync(client::TrailerSync) = 210,
    PassengerSync(client::PassengerSync) = 211,
    SpectatorSync(client::SpectatorSync) = 212,
    Unknown(Unknown) = _,
}

/// A packet from a server: its id and its fields.
#[message(Msb0, id_bits = 8, id_name = id, id_type = u8)]
pub enum ServerPacket {
    #[wire(shared)]
    InternalPing(server::InternalPing) = 6,
    #[wire(shared)]
    ConnectedPong(server::ConnectedPong) = 9,
    #[wire(shared)]
    RequestStaticData(server::RequestStaticData) = 10,
    AuthKey(server::AuthKey) = 12,
    SetRandomNumberSeed(server::SetRandomNumberSeed) = 19,
    #[wire(shared)]
    DetectLostConnections(server::DetectLostConnections) = 23,
    #[wire(shared)]
    ConnectionAttemptFailed(server::ConnectionAttemptFailed) = 29,
    NoFreeIncomingConnections(server::NoFreeIncomingConnections) = 31,
    #[wire(shared)]
    DisconnectionNotification(server::DisconnectionNotification) = 32,
    #[wire(shared)]
    ConnectionLost(server::ConnectionLost) = 33,
    ConnectionRequestAccepted(server::ConnectionRequestAccepted) = 34,
    #[wire(shared)]
    ConnectionBanned(server::ConnectionBanned) = 36,
    InvalidPassword(server::InvalidPassword) = 37,
    #[wire(shared)]
    ModifiedPacket(server::ModifiedPacket) = 38,
    #[wire(shared)]
    ReceivedStaticData(server::ReceivedStaticData) = 41,
    DriverSync(server::DriverSync) = 200,
    AimSync(server::AimSync) = 203,
    BulletSync(server::BulletSync) = 206,
    OnfootSync(server::OnfootSync) = 207,
    MarkersSync(server::MarkersSync) = 208,
    UnoccupiedSync(server::UnoccupiedSync) = 209,
    TrailerSync(server::TrailerSync) = 210,
    PassengerSync(server::PassengerSync) = 211,
    Unknown(Unknown) = _,
}

/// A packet with no known layout. Client mods and voice plug-ins add their own.
#[message(Msb0, name = "unknown_packet")]
pub struct Unknown {
    /// The first byte.
    #[wire(id, assert(id != RPC_ID && id != TIMESTAMP_ID, "a wrapper has it, and none belongs here"))]
    pub id: u8,
    /// All that follows it.
    pub data: Bits<Msb0>,
}
