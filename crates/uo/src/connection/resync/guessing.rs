//! Going on at a place, or under a version, that only the bytes themselves suggest.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::Error;
use gamewire_core::protocol::Output;

use super::evidence::{self, End, Reading, Run};
use super::search::Coding;
use crate::cipher::AnyCipher;
use crate::connection::state::{Cause, Session, Stream, Swallowed};
use crate::layers::known_version::KnownVersion;
use crate::notice::Phase;
use crate::{Item, frame, huffman};

/// An unfinished packet is given up as misframed once this many TCP segments in a row inside it are
/// sound packets themselves.
const ENOUGH_SEGMENTS: u8 = 3;

/// A shorter segment passes for a packet too easily to count as one of those.
const TELLING_BYTES: usize = 5;

impl Session {
    /// Adds a segment to the search for a packet.
    #[cold]
    pub(in crate::connection) fn search_in(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let (direction, mut segment) = (output.direction(), bytes.to_vec());
        let Stream { received, lost: Some(lost), .. } = &mut self.streams[direction.index()] else {
            return;
        };
        if lost.cause == Cause::CipherOutOfStep {
            return lost.cause.report(bytes, output);
        }
        let coding = match (direction, self.phase) {
            (ToServer, _) | (ToClient, Some(Phase::LOGIN)) => Coding::Plain,
            (ToClient, None) => Coding::Either,
            (ToClient, Some(_)) => Coding::Compressed,
        };
        let garbled = received.cipher.as_ref().map_or(0, AnyCipher::garbled_bytes).min(bytes.len());
        received.decipher(&mut segment);
        if garbled > 0 {
            Cause::CipherOutOfStep.report(&bytes[..garbled], output);
            if garbled == bytes.len() {
                return;
            }
        }
        lost.search.push(&segment[garbled..], coding, direction);
        self.try_to_resume(false, output);
    }

    /// Goes on at the packet that the search has found, if any, and reports the bytes before it.
    pub(super) fn try_to_resume(&mut self, is_final: bool, output: &mut Output<'_, Item>) {
        let direction = output.direction();
        let stream = &mut self.streams[direction.index()];
        let Some(lost) = &mut stream.lost else { return };
        let Some(found) = lost.search.find(self.version, direction, is_final) else {
            return lost.cause.report(&lost.search.take_stray(), output);
        };
        let (stray, packets) = lost.search.bytes().split_at(found.at);
        lost.cause.report(stray, output);
        warn_of_guess(found.version, output);
        stream.received.decoder = found.is_compressed.then(huffman::Decoder::new);
        stream.received.push_deciphered(packets);
        stream.progress.doubt();
        (self.version, stream.lost) = (found.version, None);
        self.report_packets(output);
    }

    /// Gives up the unfinished packet if the segments inside it keep being sound packets themselves.
    /// Misframed bytes can state a length that would swallow minutes of play.
    ///
    /// The newest segment starts `held` bytes into that packet.
    pub(in crate::connection) fn doubt_length(
        &mut self,
        held: usize,
        output: &mut Output<'_, Item>,
    ) {
        let direction = output.direction();
        let Stream { received, swallowed, .. } = &self.streams[direction.index()];
        let earlier = swallowed.filter(|earlier| earlier.end == held);
        let (unread, context) = (received.unread(), self.version.context(direction));
        // A Huffman block that ends inside a packet is suspect, since servers all but never write
        // one. Plain bytes may be cut anywhere, so there only an unusual id is suspect.
        let is_doubtful = received.decoder.is_some() || !evidence::is_usual(unread[0], direction);
        let is_unfinished = matches!(frame::split(unread, context), Ok(None));
        if !(is_doubtful && is_unfinished && received.is_between_blocks()) {
            return;
        }
        let (start, segment) = (earlier.map_or(held, |earlier| earlier.start), &unread[held..]);
        let Reading { version, packets: 1.., end: End::Clean, .. } =
            Run::whole(segment).read(self.version, direction)
        else {
            return;
        };
        let is_telling = segment.len() >= TELLING_BYTES;
        let segments = earlier.map_or(0, |earlier| earlier.segments) + u8::from(is_telling);
        let Stream { received, progress, swallowed, .. } = &mut self.streams[direction.index()];
        if segments < ENOUGH_SEGMENTS {
            return *swallowed = Some(Swallowed { start, end: received.unread().len(), segments });
        }
        let stray = received.advance(start);
        let error = Error::invalid("sound packets follow inside what would be this one").at(0);
        let error = error.in_message(frame::name(stray[0], direction));
        output.error(&progress.explain(&error, self.version), stray, output.tracer());
        progress.doubt();
        warn_of_guess(version, output);
        self.version = version;
    }

    /// Changes to another version if more of the waiting bytes are sound packets under that one.
    pub(in crate::connection) fn reconsider_version(&mut self, output: &mut Output<'_, Item>) {
        let direction = output.direction();
        let received = &self.streams[direction.index()].received;
        let (unread, current) = (received.unread(), self.version);
        if current.certain().is_some()
            || evidence::suits_version(unread, &current.context(direction))
        {
            return;
        }
        let run = Run::whole(unread);
        // Inside a block, a packet that is cut short may just not have arrived in full.
        if (received.is_between_blocks() || run.read_under(current, direction).end == End::Unsound)
            && let Reading { version, packets: 1.., end: End::Unfinished | End::Clean, .. } =
                run.read(current, direction)
            && version != current
        {
            output.guess(
                format_args!("the client is of another version: {version}"),
                Some("client-version"),
            );
            self.version = version;
        }
    }
}

fn warn_of_guess(version: KnownVersion, output: &mut Output<'_, Item>) {
    output.guess(
        format_args!("a packet starts here, since sound ones follow ({})", version.with_remedy()),
        None,
    );
}
