//! What a connection does about gaps, lost framing, a missed start and an early end.

use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::Error;
use gamewire_core::protocol::Output;

use super::openings;
use crate::cipher::Detected;
use crate::connection::state::{Cause, ClientStage, ServerStage, Session, Stream};
use crate::layers::key_exchange;
use crate::layers::known_version::{NEWEST, guess_from_features};
use crate::messages::opening::{LOGIN_SEED_ID, SEED_BYTES};
use crate::notice::Phase;
use crate::{Item, limits};

/// A seed and a `system_info` take more than this, and few of a client's segments in play do.
const LONG_SEGMENT_BYTES: usize = 128;

impl Cause {
    pub(super) fn report(self, stray: &[u8], output: &mut Output<'_, Item>) {
        let count = stray.len();
        let reason = format_args!("{count} bytes do not start with a packet");
        match self {
            _ if stray.is_empty() => {}
            Self::NotCaptured => output.warning(reason, stray),
            Self::CipherOutOfStep => {
                output.warning(
                    format_args!("{count} bytes are unread: the cipher is out of step"),
                    stray,
                );
            }
            Self::Malformed => {
                let error = Error::invalid(format_args!("the framing is still lost: {reason}"));
                output.error(&error.at(0).in_message("packet"), stray, output.tracer());
            }
        }
    }
}

impl Stream {
    /// Steps the cipher past bytes that are not at hand. For a client's that takes as long as reading
    /// them, so the captured bytes have to pay for it.
    pub(super) fn step_cipher(&mut self, missing: u64, output: &mut Output<'_, Item>) {
        let Some(cipher) = &mut self.received.cipher else { return };
        if output.direction() == ToClient {
            return cipher.skip(missing);
        }
        self.cipher_debt = self.cipher_debt.saturating_add(missing);
        if self.cipher_debt <= limits::CIPHER_GAP_BYTES as u64 {
            return cipher.skip(missing);
        }
        output.warning("the gap is too long to step the cipher across", &[]);
        self.received.cipher = None;
        self.lose(Cause::CipherOutOfStep);
    }
}

impl Session {
    /// The same session, for a capture that lacks the connection's start.
    pub(in crate::connection) fn resumed(mut self) -> Self {
        self.doubt_client_start();
        self.streams[ToClient.index()].lose(Cause::NotCaptured);
        Self { server: ServerStage::Packets, is_resumed: true, ..self }
    }

    /// Learns that the client's next bytes may or may not be its first.
    pub(in crate::connection) fn doubt_client_start(&mut self) {
        self.client = ClientStage::Unknown(Default::default());
        self.streams[ToServer.index()].lose(Cause::NotCaptured);
    }

    /// Starts afresh if the client's first bytes are there after all.
    pub(in crate::connection) fn read_first_segments(
        &mut self,
        bytes: &[u8],
        output: &mut Output<'_, Item>,
    ) {
        let ClientStage::Unknown(Secret(held)) = &mut self.client else { return };
        // The server answers this seed at once, so it cannot wait for what follows it.
        let is_fixed_seed = held.is_empty() && bytes == key_exchange::SEED.to_be_bytes();
        if held.is_empty()
            && !is_fixed_seed
            && (bytes.len() == SEED_BYTES || bytes == [LOGIN_SEED_ID])
        {
            return held.extend_from_slice(bytes);
        }
        let stream = [held, bytes].concat();
        let opens =
            if is_fixed_seed { Some(true) } else { openings::opens(&stream, self.login_keys) };
        // A short segment from the middle of a game leaves the question open too often to wait on it.
        if opens.is_none() && (!held.is_empty() || bytes.len() > LONG_SEGMENT_BYTES) {
            return *held = stream;
        }
        if opens == Some(true) {
            (self.client, self.streams[ToServer.index()]) = Default::default();
            if self.streams[ToClient.index()].passed == 0
                && matches!(self.server, ServerStage::Packets)
            {
                (self.server, self.streams[ToClient.index()], self.is_resumed) = Default::default();
            }
            return self.read(&stream, output);
        }
        self.settle(output);
        self.read(bytes, output);
    }

    pub(in crate::connection) fn skip(&mut self, missing: u64, output: &mut Output<'_, Item>) {
        self.finish(output);
        if let (ToServer, ClientStage::Undecoded(_), _) | (ToClient, _, ServerStage::Undecoded(_)) =
            (output.direction(), &self.client, &self.server)
        {
            return;
        }
        // The gap may have held the client's word on its version.
        self.is_resumed |= self.phase == Some(Phase::GAME);
        let stream = &mut self.streams[output.direction().index()];
        let before = stream.passed;
        stream.passed = before.wrapping_add(missing);
        match stream.lost.as_ref().map(|lost| lost.cause) {
            Some(Cause::CipherOutOfStep) => return,
            None if before > 0 => output
                .warning(format_args!("the framing is lost in a gap {}", stream.progress), &[]),
            _ => {}
        }
        stream.lose(Cause::NotCaptured);
        stream.step_cipher(missing, output);
        self.catch_up_client_cipher(output);
    }

    pub(in crate::connection) fn finish(&mut self, output: &mut Output<'_, Item>) {
        self.settle(output);
        self.try_to_resume(true, output);
        let Stream { received, progress, .. } = &mut self.streams[output.direction().index()];
        let unread = received.take_unread();
        if let count @ 1.. = unread.len() {
            let reason = format_args!("{count} bytes are of a packet that never ends, {progress}");
            output.warning(reason, &unread);
        }
    }

    /// Reads what was held back for bytes that are not going to come.
    fn settle(&mut self, output: &mut Output<'_, Item>) {
        if output.direction() == ToClient {
            if let ServerStage::Features(block_ends) = self.server {
                let plain = self.streams[ToClient.index()].received.unread();
                let padded = [plain, &[0; 6]].concat();
                let guess = guess_from_features(&padded, |length| block_ends >> length & 1 == 1);
                self.assume_for_features(guess.unwrap_or(NEWEST), output);
            }
            match (&self.client, &mut self.server) {
                (_, ServerStage::Status) => self.server = ServerStage::Packets,
                // The server's key has not come, or not all of it.
                (&ClientStage::Undecoded(kind), ServerStage::Early(Secret(held))) => {
                    kind.report(held, output);
                    self.server = ServerStage::Undecoded(kind);
                }
                _ => self.read_server_alone(true, output),
            }
            return;
        }
        match self.client {
            ClientStage::Undecoded(_) => return,
            ClientStage::AfterRelay(_) => self.end_handover(output),
            _ => {}
        }
        // Packets that were held for the login to follow them are read without it.
        if let (ClientStage::FirstPacket, Some((Secret(seed), _))) = (&self.client, self.opening)
            && let unread = self.streams[ToServer.index()].received.unread()
            && self.detector(seed).first_packet(unread) == Some(Detected::Other)
        {
            return self.doubt_first_packet(output);
        }
        if let ClientStage::Unknown(Secret(held)) =
            std::mem::replace(&mut self.client, ClientStage::Packets)
            && !held.is_empty()
        {
            self.read(&held, output);
        }
        self.read_server_alone(false, output);
    }

    /// Searches the bytes after a seed that no login follows. They may be a proxy's header, or under
    /// a cipher that is not known.
    #[cold]
    pub(in crate::connection) fn doubt_first_packet(&mut self, output: &mut Output<'_, Item>) {
        output.warning("no login follows the seed, in clear or under a known cipher", &[]);
        let client = &mut self.streams[ToServer.index()];
        let unread = client.received.take_unread();
        client.lose(Cause::NotCaptured);
        self.client = ClientStage::Packets;
        self.search_in(&unread, output);
        self.read_server_alone(false, output);
    }

    #[cold]
    pub(in crate::connection) fn lose_framing(
        &mut self,
        error: &Error,
        output: &mut Output<'_, Item>,
    ) {
        let stream = &mut self.streams[output.direction().index()];
        let error = stream.progress.explain(error, self.version);
        output.error(&error, &stream.received.take_unread(), output.tracer());
        stream.lose(Cause::Malformed);
        self.read_server_alone(false, output);
    }
}
