//! Logging in, and registering with the lobby. A *pid* is the number of an account or of a server.

use gamewire_core::{Bytes, message};

use super::Credentials;
use super::credentials::AfterClassName;
use crate::field::{ResultCode, Str};

/// Logs in by name alone. Other games on the same library call it; this one is not known to.
#[message(little, trailing = extra)]
pub struct LoginRequest {
    /// The account.
    #[wire(personal = Account)]
    pub user_name: Str,
}

/// Logs in with a password.
#[message(little, trailing = extra)]
pub struct LoginExRequest {
    /// The account.
    #[wire(personal = Account)]
    pub user_name: Str,
    /// What proves the right to it.
    #[wire(with = AfterClassName)]
    pub credentials: Credentials,
}

/// What a client gets for logging in.
#[message(little, trailing = extra)]
pub struct Admission {
    /// Whether it is let in.
    pub result: ResultCode,
    /// The account's number.
    #[wire(personal = Account)]
    pub pid: u32,
    /// The session's key and a ticket for the lobby, under a key that anyone can work out.
    #[wire(count = u32, secret, volatile)]
    pub ticket: Bytes,
    /// Where the lobby is, as `prudps:/address=...;port=...`.
    #[wire(personal = Address)]
    pub url: Str,
    /// The protocols that another server has. Emulators send none.
    #[wire(count = u32)]
    pub special_protocols: Bytes,
    /// Where that server is.
    #[wire(personal = Address)]
    pub special_url: Str,
    /// What the server calls itself. Emulators leave it empty.
    #[wire(personal = Name)]
    pub server_name: Str,
}

/// Answers a [`LoginRequest`].
#[message(little)]
pub struct LoginResponse {
    /// The account, its ticket, and where to show that.
    #[wire(flatten)]
    pub admission: Admission,
}

/// Answers a [`LoginExRequest`].
#[message(little)]
pub struct LoginExResponse {
    /// The account, its ticket, and where to show that.
    #[wire(flatten)]
    pub admission: Admission,
}

/// Asks for a ticket to a server.
#[message(little, trailing = extra)]
pub struct RequestTicketRequest {
    /// The account's number.
    #[wire(personal = Account)]
    pub source_pid: u32,
    /// The server's.
    pub target_pid: u32,
}

/// Answers a [`RequestTicketRequest`].
#[message(little, trailing = extra)]
pub struct RequestTicketResponse {
    /// Whether it is granted.
    pub result: ResultCode,
    /// The session's key and a ticket for the server, under a key that anyone can work out.
    #[wire(count = u32, secret, volatile)]
    pub ticket: Bytes,
}

/// Tells the lobby where the client is. Other games on the same library call it; this one is not
/// known to.
#[message(little, trailing = extra)]
pub struct RegisterRequest {
    /// Its addresses, as `prudp:/address=...;port=...`.
    #[wire(count = u32, volatile, personal = Address)]
    pub urls: Vec<Str>,
}

/// Tells the lobby where the client is, with the password once more.
#[message(little, trailing = extra)]
pub struct RegisterExRequest {
    /// Its addresses, as `prudp:/address=...;port=...`.
    #[wire(count = u32, volatile, personal = Address)]
    pub urls: Vec<Str>,
    /// The same as in its login.
    #[wire(with = AfterClassName)]
    pub credentials: Credentials,
}

/// What a client gets for registering.
#[message(little, trailing = extra)]
pub struct Registration {
    /// Whether it is registered.
    pub result: ResultCode,
    /// The lobby's number for this connection.
    #[wire(volatile)]
    pub connection_id: u32,
    /// The client's address as the lobby sees it.
    #[wire(volatile, personal = Address)]
    pub public_url: Str,
}

/// Answers a [`RegisterRequest`].
#[message(little)]
pub struct RegisterResponse {
    /// The client's place in the lobby.
    #[wire(flatten)]
    pub registration: Registration,
}

/// Answers a [`RegisterExRequest`].
#[message(little)]
pub struct RegisterExResponse {
    /// The client's place in the lobby.
    #[wire(flatten)]
    pub registration: Registration,
}
