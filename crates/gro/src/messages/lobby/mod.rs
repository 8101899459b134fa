//! The bodies of a lobby's [calls](crate::rmc), and of its `connect`. Only those of logging in are
//! known.
//!
//! A client calls `login_ex` and `request_ticket` on the login server. It shows the ticket to the
//! lobby in its [`Handshake`], and there calls `register_ex`. The password is in both `login_ex` and
//! `register_ex`, under no more than a key that everyone knows.
//!
//! ```
//! use gamewire_gro::fragment::Piece;
//! use gamewire_gro::lobby::{LoginExRequest, UbiLogin};
//! use gamewire_gro::prudp::{self, AccessKey};
//! use gamewire_gro::rmc::RmcRequest;
//! use gamewire_gro::{
//!     Connection, Direction, Edition, Item, LobbyRequest, Message, Observer, PrudpPacket, Rmc,
//! };
//!
//! let credentials = UbiLogin { password: "moss-kettle".into(), ..Default::default() }.into();
//! let login = LoginExRequest { user_name: "Wren".into(), credentials, ..Default::default() };
//! let request = RmcRequest { call_id: 1, ..Default::default() }.with_typed_arguments(login)?;
//!
//! let (message, mut datagram) = (Rmc::from(request).encode(Direction::ToServer)?, Vec::new());
//! let packet = PrudpPacket::lobby_data(Piece::new(2, 0, &message), Direction::ToServer);
//! prudp::write([&packet], AccessKey::default(), &mut datagram)?;
//!
//! let mut connection = Connection::new().with_edition(Edition::V2);
//! let found = connection.receive(Direction::ToServer, &datagram);
//! let Ok(Item::LobbyRequest(LobbyRequest::LoginExRequest(login))) = &found[1] else { panic!() };
//! assert_eq!(login.user_name, "Wren");
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod credentials;
mod handshake;
mod login;

use gamewire_core::{Result, message};

pub use self::credentials::{Credentials, OtherCredentials, UbiLogin};
pub use self::handshake::{ConnectRequest, ConnectResponse, Handshake};
pub use self::login::*;
use super::held::{Held, Inner};
use crate::rmc::{Name, RmcRequest, RmcResponse};

/// The arguments of an [`RmcRequest`]. The id is its protocol, and in the low 16 bits its method.
#[message(little, id_type = u32)]
pub enum LobbyRequest {
    LoginRequest(LoginRequest) = 0x0a_0001,
    LoginExRequest(Box<LoginExRequest>) = 0x0a_0002,
    RequestTicketRequest(RequestTicketRequest) = 0x0a_0003,
    RegisterRequest(RegisterRequest) = 0x0b_0001,
    RegisterExRequest(Box<RegisterExRequest>) = 0x0b_0004,
}

/// The data of an [`RmcResponse`]. The id is that of its [`LobbyRequest`].
#[message(little, id_type = u32)]
pub enum LobbyResponse {
    LoginResponse(Box<LoginResponse>) = 0x0a_0001,
    LoginExResponse(Box<LoginExResponse>) = 0x0a_0002,
    RequestTicketResponse(RequestTicketResponse) = 0x0a_0003,
    RegisterResponse(RegisterResponse) = 0x0b_0001,
    RegisterExResponse(RegisterExResponse) = 0x0b_0004,
}

fn held<U: Inner>(protocol_id: u16, method_id: u32, bytes: &[u8]) -> Option<Held<'_, U>> {
    let method_id = u16::try_from(method_id).ok()?;
    Held::new(u32::from(protocol_id) << u16::BITS | u32::from(method_id), bytes)
}

fn protocol_and_method(id: u32) -> (u16, u32) {
    ((id >> u16::BITS) as u16, id & u32::from(u16::MAX))
}

impl RmcRequest {
    /// The values in `arguments`, if its method has a layout.
    ///
    /// # Errors
    ///
    /// If the arguments do not fit that layout.
    pub fn typed_arguments(&self) -> Result<Option<LobbyRequest>> {
        self.held_arguments().map(Held::decode).transpose()
    }

    /// The same request, with these arguments and their protocol and method.
    ///
    /// # Errors
    ///
    /// If they do not encode.
    pub fn with_typed_arguments(self, arguments: impl Into<LobbyRequest>) -> Result<Self> {
        let arguments = arguments.into();
        let (protocol_id, method_id) = protocol_and_method(arguments.id());
        Ok(Self {
            protocol_id,
            protocol_name: Name::of_protocol(protocol_id),
            method_id,
            method_name: Name::of_method(protocol_id, method_id),
            arguments: arguments.to_bytes()?,
            ..self
        })
    }

    pub(crate) fn held_arguments(&self) -> Option<Held<'_, LobbyRequest>> {
        held(self.protocol_id, self.method_id, &self.arguments)
    }
}

impl RmcResponse {
    /// The values in `data`, if its method has a layout.
    ///
    /// # Errors
    ///
    /// If the data does not fit that layout.
    pub fn typed_data(&self) -> Result<Option<LobbyResponse>> {
        self.held_data().map(Held::decode).transpose()
    }

    /// The same response, with this data and its protocol and method.
    ///
    /// # Errors
    ///
    /// If it does not encode.
    pub fn with_typed_data(self, data: impl Into<LobbyResponse>) -> Result<Self> {
        let data = data.into();
        let (protocol_id, method_id) = protocol_and_method(data.id());
        Ok(Self {
            protocol_id,
            protocol_name: Name::of_protocol(protocol_id),
            method_id,
            method_name: Name::of_method(protocol_id, method_id),
            data: data.to_bytes()?,
            ..self
        })
    }

    pub(crate) fn held_data(&self) -> Option<Held<'_, LobbyResponse>> {
        held(self.protocol_id, self.method_id, &self.data)
    }
}
