//! What a connection does about gaps, lost framing, a missed start and an early end.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::Output;
use gamewire_core::{Context, Error, Version};

use super::session::{ClientStage, ServerStage, Session, Stream};
use crate::cipher::Detected;
use crate::known_version::{CANDIDATES, KnownVersion, NEWEST, guess_from_features};
use crate::notice::Phase;
use crate::opening::{LOGIN_SEED_ID, SEED_BYTES};
use crate::{Item, evidence, huffman, limits, recognition};

/// Why the next packet has to be guessed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lost {
    NotCaptured,
    Malformed,
}

impl Lost {
    fn report(self, stray: &[u8], output: &mut Output<'_, Item>) {
        let reason = format_args!("{} bytes do not start with a packet", stray.len());
        match self {
            Self::NotCaptured => output.warning(reason, stray),
            Self::Malformed => {
                let error = Error::invalid(format_args!("the framing is still lost: {reason}"));
                output.error(&error.at(0).in_message("packet"), stray, output.tracer());
            }
        }
    }
}

impl Session {
    /// The same session, for a capture that lacks the connection's start.
    pub(super) fn resumed(self) -> Self {
        let stream = Stream { lost: Some(Lost::NotCaptured), ..Stream::default() };
        let (client, server) = (ClientStage::Unknown(Vec::new()), ServerStage::Packets);
        Self { client, server, is_resumed: true, streams: [stream.clone(), stream], ..self }
    }

    /// Starts afresh if the capture lacks only the TCP handshake.
    pub(super) fn read_first_segments(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let ClientStage::Unknown(held) = &mut self.client else { return };
        if held.is_empty() && (bytes.len() == SEED_BYTES || bytes == [LOGIN_SEED_ID]) {
            return held.extend_from_slice(bytes);
        }
        let stream = [held, bytes].concat();
        if self.streams[ToClient.index()].passed == 0 && recognition::opens(&stream) == Some(true) {
            *self = Self::new(self.keys.clone(), self.version);
            return self.read(&stream, output);
        }
        self.settle(output);
        self.read(bytes, output);
    }

    pub(super) fn skip(&mut self, missing: u64, output: &mut Output<'_, Item>) {
        self.finish(output);
        let direction = output.direction();
        let Stream { inbox, progress, lost, passed } = &mut self.streams[direction.index()];
        *passed = passed.wrapping_add(missing);
        if lost.replace(Lost::NotCaptured).is_none() {
            output.warning(format_args!("the framing is lost in a gap {progress}"), &[]);
        }
        match &mut inbox.cipher {
            Some(_) if direction == ToServer && missing > limits::CIPHER_GAP_BYTES as u64 => {
                output.warning("the gap is too long to step the cipher across", &[]);
            }
            Some(cipher) => cipher.skip(missing),
            None => {}
        }
    }

    pub(super) fn finish(&mut self, output: &mut Output<'_, Item>) {
        self.settle(output);
        let unread = self.streams[output.direction().index()].inbox.take_unread();
        if let count @ 1.. = unread.len() {
            let reason = format_args!("{count} bytes are of a packet that was not captured whole");
            output.warning(reason, &unread);
        }
    }

    /// Reads what was held back for bytes that are not going to come.
    fn settle(&mut self, output: &mut Output<'_, Item>) {
        if output.direction() == ToClient {
            if let ServerStage::Features(block_ends) = self.server {
                let plain = self.streams[ToClient.index()].inbox.unread();
                let padded = [plain, &[0; 6]].concat();
                let guess = guess_from_features(&padded, |length| block_ends >> length & 1 == 1);
                self.assume_for_features(guess.unwrap_or(NEWEST), output);
            }
            return self.stop_waiting_for_client(output);
        }
        match std::mem::replace(&mut self.client, ClientStage::Packets) {
            ClientStage::Unknown(held) if !held.is_empty() => self.read(&held, output),
            ClientStage::FirstPacket(seed) => self.start_packets(seed, Detected::Other, output),
            _ => {}
        }
        self.stop_waiting_for_client(&mut output.towards(ToClient));
    }

    /// Reads the server's bytes by a guess, if they are still being held back.
    pub(super) fn stop_waiting_for_client(&mut self, output: &mut Output<'_, Item>) {
        if let ServerStage::Early(held) = &mut self.server {
            let held = std::mem::take(held);
            self.server = ServerStage::Packets;
            self.streams[ToClient.index()].lost = Some(Lost::NotCaptured);
            if !held.is_empty() {
                self.read(&held, output);
            }
        }
    }

    #[cold]
    pub(super) fn lose_framing(&mut self, error: &Error, output: &mut Output<'_, Item>) {
        let stream = &mut self.streams[output.direction().index()];
        let error = stream.progress.explain(error, self.version);
        output.error(&error, &stream.inbox.take_unread(), output.tracer());
        stream.lost = Some(Lost::Malformed);
        self.stop_waiting_for_client(&mut output.towards(ToClient));
    }

    /// Takes a segment in if it reads as sound packets, and reports it as stray if not.
    #[cold]
    pub(super) fn try_to_resume(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let (direction, mut segment) = (output.direction(), bytes.to_vec());
        self.streams[direction.index()].inbox.decipher(&mut segment);
        let codings: &[bool] = match (direction, self.phase) {
            (ToServer, _) | (ToClient, Some(Phase::LOGIN)) => &[false],
            (ToClient, Some(_)) => &[true],
            (ToClient, None) => &[true, false],
        };
        let found = codings.iter().find_map(|&is_compressed| {
            let (plain, may_end) = if is_compressed {
                evidence::decompress(&segment)
            } else {
                (segment.clone(), true)
            };
            // Compressed bytes pass for short plain packets too easily.
            let is_login = matches!(plain.first(), Some(0xa8 | 0x8c));
            let may_be = is_compressed || is_login || codings.len() == 1;
            let suits = |context: &Context| evidence::starts_cleanly(&plain, may_end, context);
            Some((is_compressed, self.find_version(output, suits).filter(|_| may_be)?))
        });
        let stream = &mut self.streams[direction.index()];
        let Some((is_compressed, version)) = found else {
            return stream.lost.unwrap_or(Lost::NotCaptured).report(&segment, output);
        };
        let reason = format_args!(
            "it is a guess that a packet starts here: the bytes read as sound ones (client version: \
             {version})"
        );
        output.warning(reason, &[]);
        (self.version, stream.lost) = (version, None);
        stream.inbox.decoder = is_compressed.then(huffman::Decoder::new);
        stream.inbox.push_deciphered(&segment);
    }

    /// Changes to another version if the waiting bytes end a block, and only that one frames them.
    pub(super) fn reconsider_version(&mut self, output: &mut Output<'_, Item>) {
        let inbox = &self.streams[output.direction().index()].inbox;
        if self.version.certain().is_some()
            || !inbox.decoder.as_ref().is_none_or(huffman::Decoder::is_between_blocks)
            || evidence::frames_exactly(inbox.unread(), &self.version.context(output.direction()))
        {
            return;
        }
        let suits = |context: &Context| evidence::is_clean(inbox.unread(), context);
        if let Some(version) = self.find_version(output, suits) {
            let reason =
                "it is a guess that the client is of another version, as the lengths suggest";
            output.warning(format_args!("{reason}: {version}"), &[]);
            self.version = version;
        }
    }

    /// The version in force if it `suits`, or else another that does, unless the version is certain.
    fn find_version(
        &self,
        output: &Output<'_, Item>,
        suits: impl Fn(&Context) -> bool,
    ) -> Option<KnownVersion> {
        let others: &[Version] = if self.version.certain().is_some() { &[] } else { &CANDIDATES };
        let others = others.iter().copied().map(KnownVersion::Assumed);
        let mut versions = [self.version].into_iter().chain(others);
        versions.find(|version| suits(&version.context(output.direction())))
    }
}
