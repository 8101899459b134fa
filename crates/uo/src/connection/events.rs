//! How far one direction's packets have been read, so that a loss of framing can be explained.

use std::fmt;

use gamewire_core::protocol::{Item as _, Output};
use gamewire_core::{Context, Direction, Error, Message, Role};

use crate::cipher::{Detected, Stepping};
use crate::connection::resync::evidence;
use crate::layers::known_version::KnownVersion;
use crate::notice::{ConsoleData, EncipheredData};
use crate::protocol::layouts;
use crate::{ClientPacket, Item, Opening, Seed, ServerPacket, ShardQuery};

/// How many sound packets in a row show that the framing is right, once it has been in doubt.
const PROVING_PACKETS: u8 = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    bytes: u64,
    last_good: Option<&'static str>,
    /// How many more packets may be misframed.
    unproven: u8,
}

impl Progress {
    /// Reports a packet of the output's direction, or why it is malformed.
    #[inline]
    pub(crate) fn report(
        &mut self,
        packet: &[u8],
        context: &Context,
        output: &mut Output<'_, Item>,
    ) -> Option<Item> {
        let output = &mut output.doubting(self.unproven > 0);
        if output.overlay().is_some()
            && let Some(fits) = layouts::report(packet, context, output)
        {
            return self.pass_laid_out(packet, context, fits);
        }
        let item = match output.direction() {
            Direction::ToServer => output.decode::<ClientPacket>(packet, context),
            Direction::ToClient => output.decode::<ServerPacket>(packet, context),
        };
        self.bytes += packet.len() as u64;
        match &item {
            // Any bytes decode as a packet with no layout, so one of an unusual id is no sign of
            // good framing.
            Some(
                Item::ClientPacket(ClientPacket::Unknown(_))
                | Item::ServerPacket(ServerPacket::Unknown(_)),
            ) if !evidence::is_usual(packet[0], output.direction()) => self.doubt(),
            Some(item) => {
                (self.last_good, self.unproven) =
                    (Some(item.name()), self.unproven.saturating_sub(1))
            }
            None => self.doubt(),
        }
        item
    }

    /// Steps over a packet that a layout has read. Versions and keys are still learnt from the game's own
    /// reading of it.
    fn pass_laid_out(&mut self, packet: &[u8], context: &Context, fits: bool) -> Option<Item> {
        self.bytes += packet.len() as u64;
        self.unproven = if fits { self.unproven.saturating_sub(1) } else { PROVING_PACKETS };
        match context.direction() {
            Direction::ToServer => ClientPacket::decode(packet, context).map(Item::from),
            Direction::ToClient => ServerPacket::decode(packet, context).map(Item::from),
        }
        .ok()
    }

    /// Learns that the next packets may be cut at the wrong places.
    pub(crate) fn doubt(&mut self) {
        self.unproven = PROVING_PACKETS;
    }

    /// Reports the opening that `bytes` hold.
    pub(crate) fn report_opening(
        &mut self,
        opening: &Opening,
        bytes: &[u8],
        output: &mut Output<'_, Item>,
    ) {
        let context = Context::new(Direction::ToServer);
        let item = match opening {
            Opening::Seed(_) => output.decode::<Seed>(bytes, &context),
            Opening::LoginSeed(_) => output.decode::<ClientPacket>(bytes, &context),
        };
        *self = Self {
            bytes: bytes.len() as u64,
            last_good: item.as_ref().map(Item::name),
            unproven: 0,
        };
    }

    /// Reports the query that `bytes` hold, and gives its subcommand.
    pub(crate) fn report_query(
        &mut self,
        bytes: &[u8],
        context: &Context,
        output: &mut Output<'_, Item>,
    ) -> Option<u8> {
        self.bytes += bytes.len() as u64;
        let item = output.decode::<ShardQuery>(bytes, context);
        self.last_good = item.as_ref().map(Item::name).or(self.last_good);
        // A malformed one counts too, since a console's passwords may follow it.
        ShardQuery::subcommand(bytes)
    }

    /// A framing error, with where it is and what may have caused it.
    #[cold]
    pub(crate) fn explain(&self, error: &Error, version: KnownVersion) -> Error {
        let reason = format_args!(
            "{}, so the framing is lost {self}; the likely cause is an earlier packet of another \
             length, as with the wrong `client-version` ({version}), or an id of the shard's own",
            error.kind()
        );
        let explained = Error::invalid(reason).at(error.bit().unwrap_or(0)).in_field(error.path());
        explained.in_message(error.message().unwrap_or("packet"))
    }
}

/// Says how far the stream was read, for use inside an error's text.
impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "after {} plain bytes", self.bytes)?;
        match self.last_good {
            Some(name) => write!(f, " (the last good packet was `{name}`)"),
            None => write!(f, " (there was no good packet)"),
        }
    }
}

/// Reports the cipher, if one was detected, and what is a guess about it.
pub(crate) fn report_cipher(detected: Detected, output: &mut Output<'_, Item>) {
    let Detected::Enciphered { scheme, is_guess } = detected else { return };
    output.message(&scheme.notice().into(), Role::Payload, &[], output.tracer());
    if is_guess {
        let assumed =
            "these are the login cipher's keys, as the login's texts do not single them out";
        output.guess(assumed, Some("client-version"));
    }
    if scheme.stepping() == Some(Stepping::B) {
        output.guess("the cipher of 1.25.36 steps as in POL, since no two sources agree", None);
    }
}

/// Why the rest of a connection is reported as bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Undecoded {
    /// It is under Kingdom Reborn's cipher.
    Enciphered,
    /// It is a remote console's.
    Console,
}

impl Undecoded {
    pub(crate) fn announce(self, output: &mut Output<'_, Item>) {
        let reason = match self {
            Self::Enciphered => {
                "no plain login follows the key exchange, so the rest is taken to be under a key \
                 that only the two ends have"
            }
            Self::Console => "the rest is a remote console's packets, which are not decoded",
        };
        output.warning(reason, &[]);
    }

    pub(crate) fn report(self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let context = output.context();
        match self {
            _ if bytes.is_empty() => None,
            Self::Enciphered => output.decode::<EncipheredData>(bytes, &context),
            Self::Console => output.decode::<ConsoleData>(bytes, &context),
        };
    }
}
