//! What a connection does about gaps, lost framing, a missed start and an early end.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::Error;
use gamewire_core::protocol::Output;

use super::evidence;
use crate::cipher::Detected;
use crate::connection::state::{ClientStage, Lost, ServerStage, Session, Stream};
use crate::layers::known_version::{NEWEST, guess_from_features};
use crate::messages::opening::{LOGIN_SEED_ID, SEED_BYTES};

use crate::{Item, limits};

impl Lost {
    pub(super) fn report(self, stray: &[u8], output: &mut Output<'_, Item>) {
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
    pub(in crate::connection) fn resumed(self) -> Self {
        let stream = Stream { lost: Some(Lost::NotCaptured), ..Stream::default() };
        let (client, server) = (ClientStage::Unknown(Vec::new()), ServerStage::Packets);
        Self { client, server, is_resumed: true, streams: [stream.clone(), stream], ..self }
    }

    /// Starts afresh if the capture lacks only the TCP handshake.
    pub(in crate::connection) fn read_first_segments(
        &mut self,
        bytes: &[u8],
        output: &mut Output<'_, Item>,
    ) {
        let ClientStage::Unknown(held) = &mut self.client else { return };
        if held.is_empty() && (bytes.len() == SEED_BYTES || bytes == [LOGIN_SEED_ID]) {
            return held.extend_from_slice(bytes);
        }
        let stream = [held, bytes].concat();
        if self.streams[ToClient.index()].passed == 0 && evidence::opens(&stream) == Some(true) {
            *self = Self::new(self.keys.clone(), self.version);
            return self.read(&stream, output);
        }
        self.settle(output);
        self.read(bytes, output);
    }

    pub(in crate::connection) fn skip(&mut self, missing: u64, output: &mut Output<'_, Item>) {
        self.finish(output);
        let direction = output.direction();
        let Stream { received, progress, lost, passed, .. } = &mut self.streams[direction.index()];
        *passed = passed.wrapping_add(missing);
        if lost.replace(Lost::NotCaptured).is_none() {
            output.warning(format_args!("the framing is lost in a gap {progress}"), &[]);
        }
        match &mut received.cipher {
            Some(_) if direction == ToServer && missing > limits::CIPHER_GAP_BYTES as u64 => {
                output.warning("the gap is too long to step the cipher across", &[]);
            }
            Some(cipher) => cipher.skip(missing),
            None => {}
        }
    }

    pub(in crate::connection) fn finish(&mut self, output: &mut Output<'_, Item>) {
        self.settle(output);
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
    pub(in crate::connection) fn stop_waiting_for_client(&mut self, output: &mut Output<'_, Item>) {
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
    pub(in crate::connection) fn lose_framing(
        &mut self,
        error: &Error,
        output: &mut Output<'_, Item>,
    ) {
        let stream = &mut self.streams[output.direction().index()];
        let error = stream.progress.explain(error, self.version);
        output.error(&error, &stream.received.take_unread(), output.tracer());
        stream.lost = Some(Lost::Malformed);
        self.stop_waiting_for_client(&mut output.towards(ToClient));
    }
}
