//! What a connection works out by itself where the capture does not tell: the port that was dialled,
//! the client's version, and whether the server masks.

use gamewire_core::Direction::ToClient;
use gamewire_core::Error;
use gamewire_core::protocol::{Item as _, Output};

use super::Connection;
use super::evidence::{Evidence, fits, weigh};
use super::port_search::{Outcome, PortSearch};
use crate::datagram::Datagram;
use crate::wrapper::{RPC_ID, TIMESTAMP_ID};
use crate::{Body, ClientVersion, Item, Obfuscation, offline};

/// How far the port that keys the client's scrambling can be trusted.
#[derive(Clone, Debug)]
pub(super) enum Dialled {
    Known,
    /// It is the flow's own, and no datagram has confirmed it yet.
    Assumed(PortSearch),
    /// A search has found it, and nobody has been told yet.
    Guessed,
}

/// What is known of open.mp's mask while there is no key for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mask {
    #[default]
    Unknown,
    Suspected,
    Absent,
}

/// A version that the messages suggest.
#[derive(Clone, Copy, Debug)]
pub(super) struct GuessedVersion {
    pub(super) version: ClientVersion,
    /// Whether a message has suited it and not the other.
    has_fitted: bool,
}

impl Connection {
    /// Checks the port against a client's payload, and changes it if another suits better.
    #[cold]
    pub(super) fn check_port(&mut self, payload: &[u8]) {
        let Dialled::Assumed(search) = &mut self.dialled else { return };
        match search.narrow(payload, self.server_port) {
            None => {}
            Some(Outcome::Kept) => self.dialled = Dialled::Known,
            Some(Outcome::Found(port)) => {
                (self.server_port, self.dialled) = (port, Dialled::Guessed)
            }
        }
    }

    /// `is_late` if datagrams have been read under the other port.
    #[cold]
    pub(super) fn tell_port(&mut self, is_late: bool, output: &mut Output<'_, Item>) {
        if let Dialled::Guessed = self.dialled {
            let (port, why) = (self.server_port, "its checksums fit that, as behind NAT");
            let before = if is_late { "; its earlier datagrams may be misread" } else { "" };
            let assumed = format_args!(
                "the client dialled port {port}, or one with the same low byte: {why}{before}"
            );
            output.guess(assumed, Some("server-port"));
            self.dialled = Dialled::Known;
        }
    }

    /// Takes the version that a server's message suits, if its layout depends on one.
    #[cold]
    pub(super) fn guess_version(&mut self, body: &Body<'_>, output: &mut Output<'_, Item>) {
        let earlier = self.guessed_version;
        if earlier.is_some_and(|it| it.has_fitted)
            || !matches!(body.id(), Some(RPC_ID | TIMESTAMP_ID))
        {
            return;
        }
        let read =
            |version: ClientVersion| body.decode(self.context_of(output).with_version(version));
        let readings = [ClientVersion::V037, ClientVersion::V03Dl].map(read);
        let fitting =
            readings.each_ref().map(|it| it.as_ref().is_ok_and(|it| fits(Some(it.parts().1))));
        let version = match fitting {
            [true, false] => ClientVersion::V037,
            [false, true] => ClientVersion::V03Dl,
            [false, false] if earlier.is_none() && readings[0] != readings[1] => {
                ClientVersion::default()
            }
            _ => return,
        };
        self.guessed_version = Some(GuessedVersion { version, has_fitted: fitting != [false; 2] });
        if earlier.is_none_or(|earlier| earlier.version != version) {
            let assumed = format_args!("the client is {version}, as its join was not captured");
            output.guess(assumed, Some("client-version"));
        }
    }

    /// Reports a server's payload as unread if it may be under a mask whose key was missed, and tells
    /// whether it did. Masked bytes can pass for a few frames.
    #[cold]
    pub(super) fn refuse_masked(&mut self, payload: &[u8], output: &mut Output<'_, Item>) -> bool {
        let may_be_masked = Obfuscation::may_hide(payload);
        if !may_be_masked && offline::is_offline(payload, ToClient, false) {
            return false;
        }
        let is_framed = Datagram::is_well_framed(payload);
        if !may_be_masked && is_framed || weigh(payload, ToClient) == Evidence::Message {
            self.mask = Mask::Absent;
        }
        if self.mask == Mask::Absent || !may_be_masked || is_framed && self.mask == Mask::Unknown {
            return false;
        }
        match Datagram::read(payload)
            .and_then(|(_, mut frames)| frames.try_for_each(|it| it.map(drop)))
        {
            Err(error) => output.error(
                &Error::invalid(error).at(0).in_message("datagram"),
                payload,
                output.tracer(),
            ),
            Ok(()) => output.warning(
                format_args!("{} bytes are unread: they may be masked", payload.len()),
                payload,
            ),
        }
        if std::mem::replace(&mut self.mask, Mask::Suspected) == Mask::Unknown {
            let assumed =
                "the server's datagrams are under open.mp's mask, whose key was not captured";
            output.guess(assumed, Some("omp-key"));
        }
        true
    }
}
