//! What decides the lengths and layouts of a connection's packets.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{CodePage, Context, Direction, Edition, Error, Message, Result};

use super::RelayKeys;
use super::frame::Layout;
use crate::frame::{self, Length};
use crate::layers::key_exchange;
use crate::layers::known_version::KnownVersion;
use crate::packet::{
    AccountLogin, ClientVersion, GameLogin, LoginSeed, Ping, ServerRelay, Unknown,
};
use crate::{ClientPacket, ServerPacket};

#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    pub(super) version: KnownVersion,
    pub(super) edition: Edition,
    pub(super) code_page: CodePage,
    pub(super) login_keys: Option<[u32; 2]>,
    pub(super) relay_keys: Option<RelayKeys>,
    own_lengths: Vec<(u8, Length)>,
}

/// What a client's packet means to the connection itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    AccountLogin,
    /// With the relay's key.
    GameLogin(u32),
    /// With its sequence number.
    Ping(u8),
    Other,
}

impl Turn {
    /// It goes by the bytes, so that it holds for a raw frame and under a shard's own lengths too.
    pub(super) fn of(packet: &[u8]) -> Self {
        match (packet.first().map(|&id| u32::from(id)), packet) {
            (Some(AccountLogin::ID), _) => Self::AccountLogin,
            (Some(GameLogin::ID), &[_, a, b, c, d, ..]) => {
                Self::GameLogin(u32::from_be_bytes([a, b, c, d]))
            }
            (Some(Ping::ID), &[_, sequence]) => Self::Ping(sequence),
            _ => Self::Other,
        }
    }
}

/// The relay that a server's packet is, if it is one.
pub(super) fn relay_in(packet: &[u8]) -> Option<ServerRelay> {
    packet.first().filter(|&&id| u32::from(id) == ServerRelay::ID)?;
    ServerPacket::decode(packet, ToClient).ok()?.try_into().ok()
}

impl Terms {
    pub(super) fn context(&self, direction: Direction) -> Context {
        self.version.context(direction).with_edition(self.edition).with_code_page(self.code_page)
    }

    pub(super) fn set_length(&mut self, id: u8, length: Length) {
        // A packet has at least its id, or reading would never move on.
        let length = if length == Length::Fixed(0) { Length::Unknown } else { length };
        self.own_lengths.retain(|&(known, _)| known != id);
        self.own_lengths.push((id, length));
    }

    /// The length and the layout of a plain stream's first packet, once it is all there.
    pub(super) fn measure(
        &self,
        stream: &[u8],
        direction: Direction,
    ) -> Result<Option<(usize, Layout)>> {
        let (Some(&id), context) = (stream.first(), self.context(direction)) else {
            return Ok(None);
        };
        let own = self.own_length(id, context);
        let length = own.unwrap_or_else(|| frame::length(id, context));
        let measured = frame::measure_as(id, length, stream, direction)?;
        let whole = measured.filter(|&(_, whole)| whole <= stream.len());
        Ok(whole.map(|(head, whole)| (whole, Layout { context, own_head: own.map(|_| head) })))
    }

    /// Replaces what `plain` holds with a packet. `opaque` is the same packet if it has no layout.
    pub(super) fn encode(
        &self,
        packet: &impl Message,
        opaque: Option<&Unknown>,
        direction: Direction,
        plain: &mut Vec<u8>,
    ) -> Result<()> {
        let context = self.context(direction);
        plain.clear();
        if let Some(Unknown { id, data }) = opaque
            && let Some(length) = self.own_length(*id, context)
        {
            return frame::write_as(*id, length, data, direction, plain);
        }
        packet.encode_into(context, plain)?;
        match plain.first() {
            Some(&id) if self.own_length(id, context).is_some() => {
                let reason =
                    "its id has a length of the shard's own, so only `Unknown` can have it";
                Err(Error::invalid(reason).in_message(frame::name(id, direction)))
            }
            _ => Ok(()),
        }
    }

    /// Learns what a client's packet tells of its version.
    pub(super) fn learn(&mut self, packet: &[u8]) {
        const TELLING: [u32; 4] =
            [LoginSeed::ID, ClientVersion::ID, AccountLogin::ID, key_exchange::CLIENTS_ID as u32];
        if packet.first().is_some_and(|&id| TELLING.contains(&id.into()))
            && let Ok(packet) = ClientPacket::decode(packet, self.context(ToServer))
        {
            self.version.learn(&packet);
        }
        if let Turn::GameLogin(key) = Turn::of(packet)
            && self.version.certain().is_none()
            && let Some(carried) = self.relayed_version(key).filter(|it| it.in_force().is_some())
        {
            self.version = carried;
        }
    }

    /// What was known of the client that was given this key, if one was.
    pub(super) fn relayed_version(&self, key: u32) -> Option<KnownVersion> {
        self.relay_keys.as_ref()?.get(key)
    }

    /// Whether the shard has left the id of `ping` alone.
    pub(super) fn has_usual_pings(&self) -> bool {
        self.own_length(Ping::ID as u8, Context::ANY).is_none()
    }

    /// The length that was set for an id, unless it is the usual one anyway.
    fn own_length(&self, id: u8, context: Context) -> Option<Length> {
        let &(_, length) = self.own_lengths.iter().find(|&&(own, _)| own == id)?;
        (length != frame::length(id, context)).then_some(length)
    }
}
