//! What a client and the login server say after the greeting.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::Reversed;
use gamewire_core::{ByteArray, message};

use crate::field::{ForceKickReason, Language, LoginResult, TerminatedText, WideText};
use crate::layers::cipher::BUILD;

/// The client's first message to the login server.
#[message(Lsb0)]
pub struct ClientHelloAuth {
    /// The client's build.
    #[wire(default = BUILD)]
    pub build: u32,
    /// Its meaning is not known.
    #[wire(personal = Machine)]
    pub fingerprint: u64,
    /// The name that the player logged in with.
    #[wire(secret, personal = Account)]
    pub account_name: TerminatedText,
    /// The account's GUID.
    #[wire(personal = Account)]
    pub user_id: ByteArray<16>,
    /// The token from the account login, which proves who the player is.
    #[wire(secret, volatile)]
    pub game_token: ByteArray<16>,
    /// The client's own address.
    #[wire(with = Reversed, volatile, personal = Address)]
    pub address: Ipv4Addr,
    pub language: Language,
    /// Its values are not known.
    pub game_mode: u32,
    /// Not known.
    pub unknown_8: u32,
    pub hardware: Hardware,
    /// The data centre whose realms the client asks for.
    pub realm_data_center_id: u32,
}

/// A computer, as the client reports it.
#[message(Lsb0)]
pub struct Hardware {
    pub cpu: Cpu,
    pub memory_physical: u32,
    pub gpu: Gpu,
    pub architecture: u32,
    pub os_version: u32,
    pub service_pack: u32,
    pub product_type: u32,
}

/// The processor in a [`Hardware`].
#[message(Lsb0)]
pub struct Cpu {
    #[wire(personal = Machine)]
    pub manufacturer: WideText,
    #[wire(personal = Machine)]
    pub name: WideText,
    #[wire(personal = Machine)]
    pub description: WideText,
    pub family: u32,
    pub level: u32,
    pub revision: u32,
    pub max_clock_speed: u32,
    pub number_of_cores: u32,
}

/// The graphics card in a [`Hardware`].
#[message(Lsb0)]
pub struct Gpu {
    #[wire(personal = Machine)]
    pub name: WideText,
    pub vendor_id: u32,
    pub device_id: u32,
    pub sub_sys_id: u32,
    pub revision: u32,
    pub adapter_ram_mb: u32,
}

/// The login has succeeded.
#[message(Lsb0)]
pub struct ServerAuthAccepted {
    pub disconnected_for_lag: u32,
}

/// The login has failed.
#[message(Lsb0)]
pub struct ServerAuthDenied {
    pub login_result: LoginResult,
    pub error_value: u32,
    pub suspended_days: f32,
}

/// The server is about to close the connection.
#[message(Lsb0, fill)]
pub struct ServerForceKick {
    #[wire(bits = 5)]
    pub reason: ForceKickReason,
}

/// Keeps the connection open until the player enters the world.
#[message(Lsb0)]
pub struct ClientPregameKeepAlive {}
