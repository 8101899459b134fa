//! What the community patches put after the stock fields of the four packets that find and join a
//! server.
//!
//! An extension starts with its patch's signature. Bytes with no known signature, or too few for the
//! fields that the extension always has, are the packet's `trailing` instead.
//!
//! ```
//! use gamewire_rf::extension::AlpineGameInfoRequest;
//! use gamewire_rf::packet::GameInfoRequest;
//! use gamewire_rf::{Direction, Message};
//!
//! let alpine = AlpineGameInfoRequest { footer: true, request_version: 4, ..Default::default() };
//! let request = GameInfoRequest { extension: Some(alpine.into()), ..Default::default() };
//! assert_eq!(request.encode(Direction::ToServer)?, b"FRLN\x04\x05\x00AFTR");
//! # Ok::<(), gamewire_rf::Error>(())
//! ```

mod members;

use gamewire_core::message;

pub use self::members::*;
use crate::field::form::Extension;

/// What a patch adds to a [`GameInfoRequest`](crate::packet::GameInfoRequest).
#[message(little, id_type = u32)]
pub enum GameInfoRequestExtension {
    Alpine(AlpineGameInfoRequest) = 0x4652_4c4e,
}

/// What a patch adds to a [`GameInfo`](crate::packet::GameInfo).
#[message(little, id_type = u32)]
pub enum GameInfoExtension {
    Dash(Dash) = 0xc7fa_58da,
    Alpine(AlpineGameInfo) = 0x4652_4c4e,
    // It has Alpine's signature, and this byte after it.
    AlpineBeta(AlpineBetaGameInfo) = 0x13,
    PureFaction(PureFaction) = 0xdead_beef,
}

/// What a patch adds to a [`JoinRequest`](crate::packet::JoinRequest).
#[message(little, id_type = u32)]
pub enum JoinRequestExtension {
    #[wire(shared)]
    Dash(Dash) = 0xc7fa_58da,
    Alpine(AlpineJoinRequest) = 0x4652_4c4e,
}

/// What a patch adds to a [`JoinAccept`](crate::packet::JoinAccept).
#[message(little, id_type = u32)]
pub enum JoinAcceptExtension {
    Dash(DashJoinAccept) = 0xc7fa_58da,
    Alpine(AlpineJoinAccept) = 0x4652_4c4e,
}

impl Extension for GameInfoRequestExtension {
    fn has_footer(&self) -> bool {
        matches!(self, Self::Alpine(alpine) if alpine.footer)
    }
}

impl Extension for GameInfoExtension {
    fn has_footer(&self) -> bool {
        match self {
            Self::Alpine(alpine) => alpine.footer,
            Self::AlpineBeta(beta) => beta.footer,
            Self::Dash(_) | Self::PureFaction(_) => false,
        }
    }
}

impl Extension for JoinRequestExtension {
    fn has_footer(&self) -> bool {
        matches!(self, Self::Alpine(alpine) if alpine.footer)
    }
}

impl Extension for JoinAcceptExtension {
    fn has_footer(&self) -> bool {
        matches!(self, Self::Alpine(alpine) if alpine.footer)
    }
}
