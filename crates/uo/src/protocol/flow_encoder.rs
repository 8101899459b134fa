//! The records of a whole connection back to its two streams: versions, compression and ciphers.

use std::net::IpAddr;

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::{Flow, FlowEncoder};
use gamewire_core::record::Record;
use gamewire_core::{Context, Direction, Result};

use super::enciphering::{Enciphering, parse_cipher};
use super::encoders::{context_of, write_unframed};
use super::layouts;
use crate::layers::key_exchange;
use crate::layers::known_version::{KnownVersion, NEWEST};
use crate::notice::{Enciphered, Phase, WebsocketControl, WebsocketUpgrade};
use crate::packet::{
    AccountLogin, GameLogin, LoginDenied, LoginSeed, ServerList, ServerRelay, ShardStats,
};
use crate::{ClientPacket, Opening, Seed, ServerPacket, Uo, huffman};

pub(super) struct Encoder<'a> {
    uo: &'a Uo,
    client: Option<IpAddr>,
    /// A log has plain packets.
    is_log: bool,
    /// What the previewed records tell, which are ahead of those that are encoded.
    version: KnownVersion,
    has_guessed: bool,
    seed: Option<u32>,
    phase: Option<Phase>,
    has_server_sent: bool,
    ciphers: Enciphering,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(uo: &'a Uo, flow: Option<&Flow>) -> Self {
        Self {
            uo,
            client: flow.and_then(|flow| flow.client),
            is_log: flow.is_none(),
            version: uo.version(),
            has_guessed: false,
            seed: None,
            phase: None,
            has_server_sent: false,
            ciphers: Enciphering::default(),
        }
    }

    fn plain(
        &self,
        record: &Record,
        direction: Direction,
        version: KnownVersion,
    ) -> Result<Vec<u8>> {
        let (context, mut packet) = (context_of(record, self.uo, version, direction), Vec::new());
        match (record.layout(), direction) {
            (Some(layout), _) => layouts::write(record, layout, &context, &mut packet)?,
            (None, ToServer) => record.write::<ClientPacket>(context, &mut packet)?,
            (None, ToClient) => record.write::<ServerPacket>(context, &mut packet)?,
        }
        Ok(packet)
    }

    /// The other versions that a record encodes under, with its bytes under each.
    fn alternatives(
        &self,
        record: &Record,
        direction: Direction,
    ) -> impl Iterator<Item = (KnownVersion, Vec<u8>)> {
        self.version
            .alternatives()
            .filter_map(move |other| Some((other, self.plain(record, direction, other).ok()?)))
    }

    fn packet(
        &mut self,
        record: &Record,
        direction: Direction,
        on_guess: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>> {
        // A record from before the client stated its version was read under a guessed one.
        let mut guessed =
            KnownVersion::Unknown.alternatives().filter(|_| self.uo.client_version.is_none());
        let packet = self.plain(record, direction, self.version).or_else(|error| {
            guessed.find_map(|other| self.plain(record, direction, other).ok()).ok_or(error)
        })?;
        if !self.has_guessed
            && self.alternatives(record, direction).any(|(_, other)| other != packet)
        {
            self.has_guessed = true;
            let version = self.version.in_force().unwrap_or(NEWEST);
            on_guess(&format!(
                "it is a guess, which the option `client-version` settles, that the client has the layouts of {version}"
            ));
        }
        Ok(packet)
    }

    /// Follows the phase, and tells whether a server's packet is compressed.
    fn is_compressed(&mut self, record: &Record, packet: &[u8], direction: Direction) -> bool {
        let is_first = direction == ToClient && !std::mem::replace(&mut self.has_server_sent, true);
        if is_first && packet.first() == Some(&key_exchange::SERVERS_ID) {
            return false;
        }
        // A layout of the user's may have given the record another name, so its id tells.
        let id = packet.first().filter(|_| record.data().is_none()).map(|&id| u32::from(id));
        let is_of_login = matches!(id, Some(ServerList::ID | ServerRelay::ID | LoginDenied::ID))
            || packet.starts_with(&[ShardStats::ID as u8]);
        let is_compressed =
            direction == ToClient && self.phase.map_or(!is_of_login, |it| it == Phase::GAME);
        self.phase = match (direction, id) {
            (ToServer, Some(GameLogin::ID)) | (ToClient, Some(ServerRelay::ID)) => {
                Some(Phase::GAME)
            }
            (ToServer, Some(AccountLogin::ID)) | (ToClient, Some(ServerList::ID)) => {
                Some(Phase::LOGIN)
            }
            _ => self.phase,
        };
        is_compressed && !self.is_log
    }
}

impl FlowEncoder for Encoder<'_> {
    fn preview(&mut self, direction: Direction, record: &Record) {
        if let Some(Ok(opening)) = opening(record) {
            self.version.learn_from_opening(&opening);
        } else if record.is::<Enciphered>() {
            parse_cipher(record, self.uo.login_keys)
                .into_iter()
                .for_each(|it| self.version.learn_from_cipher(it));
        } else if record.is::<ServerRelay>() {
            record
                .parse()
                .iter()
                .for_each(|relay| self.uo.keys.insert(relay, self.client, self.version));
        } else if direction == ToServer
            && let Ok(packet) = record.parse::<ClientPacket>()
        {
            self.version.learn(&packet);
            if let (ClientPacket::GameLogin(login), None) = (&packet, self.version.in_force()) {
                self.version = self.uo.keys.get(login.key).unwrap_or(self.version);
            }
        }
        if self.version.certain().is_none() && self.plain(record, direction, self.version).is_err()
        {
            let suited = self.alternatives(record, direction).next();
            self.version = suited.map_or(self.version, |(version, _)| version);
        }
    }

    fn encode(
        &mut self,
        direction: Direction,
        record: &Record,
        on_guess: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(opening) = opening(record).transpose()? {
            (self.seed, self.phase) = (Some(opening.seed()), None);
            (self.has_server_sent, self.ciphers) = Default::default();
            opening.write(&mut bytes)?;
        } else if record.is::<Enciphered>() {
            let scheme = parse_cipher(record, self.uo.login_keys)?;
            match self.seed {
                Some(seed) => self.ciphers.start(scheme, seed),
                None => on_guess(
                    "the seed that keys this cipher is in no record, so the packets after it stay plain",
                ),
            }
        } else if record.is::<WebsocketUpgrade>() {
            record.write::<WebsocketUpgrade>(Context::ANY, &mut bytes)?;
            if direction == ToServer {
                on_guess(
                    "records do not keep the frames of a WebSocket, so its packets come without them",
                );
            }
        } else if record.is::<WebsocketControl>() {
            record.write::<WebsocketControl>(Context::ANY, &mut bytes)?;
        } else if write_unframed(self.uo, record, direction, &mut bytes)? {
            // No server compresses its answer to a query.
            self.phase = Some(Phase::LOGIN);
        } else {
            let packet = self.packet(record, direction, on_guess)?;
            if self.is_compressed(record, &packet, direction) {
                huffman::encode(&packet, &mut bytes);
            } else {
                bytes = packet;
            }
            self.ciphers.apply(direction, &mut bytes);
        }
        Ok(bytes)
    }
}

fn opening(record: &Record) -> Option<Result<Opening>> {
    let short = || record.is::<Seed>().then(|| record.parse_leaf::<Seed>().map(Opening::from));
    record
        .is::<LoginSeed>()
        .then(|| record.parse_leaf::<LoginSeed>().map(Opening::from))
        .or_else(short)
}
