//! Finding the packets again. Senders mostly start a TCP segment with one, and that is all there is to
//! go by.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::Output;
use gamewire_core::{Direction, Error, Version};

use super::evidence;
use crate::connection::state::{Lost, Session, Stream, Swallowed};
use crate::layers::known_version::{CANDIDATES, KnownVersion};
use crate::notice::Phase;

use crate::{Item, frame, huffman};

/// The packets that a login server's plain stream can be picked up at: the list and the relay.
const LOGIN_SERVER_IDS: [u8; 2] = [0xa8, 0x8c];

/// An unfinished packet is given up as misframed once this many TCP segments in a row inside it are
/// sound packets themselves.
const ENOUGH_SEGMENTS: u8 = 3;

/// A shorter segment passes for a packet too easily to count as one of those.
const TELLING_BYTES: usize = 5;

impl Session {
    /// Takes a segment in if it reads as sound packets, and reports it as stray if not.
    #[cold]
    pub(in crate::connection) fn try_to_resume(
        &mut self,
        bytes: &[u8],
        output: &mut Output<'_, Item>,
    ) {
        let (direction, mut segment) = (output.direction(), bytes.to_vec());
        self.streams[direction.index()].received.decipher(&mut segment);
        let as_plain = || Some((self.version_of_start(&segment, true, direction)?, None));
        let as_compressed = || {
            let (plain, ends_block) = evidence::decompress(&segment);
            let version = self.version_of_start(&plain, ends_block, direction)?;
            Some((version, Some(huffman::Decoder::new())))
        };
        let is_login = segment.first().is_some_and(|id| LOGIN_SERVER_IDS.contains(id));
        let found = match (direction, self.phase) {
            (ToServer, _) | (ToClient, Some(Phase::LOGIN)) => as_plain(),
            (ToClient, None) if is_login => as_compressed().or_else(as_plain),
            (ToClient, _) => as_compressed(),
        };
        let stream = &mut self.streams[direction.index()];
        let Some((version, decoder)) = found else {
            return stream.lost.unwrap_or(Lost::NotCaptured).report(&segment, output);
        };
        warn_of_guess(version, output);
        (self.version, stream.lost, stream.received.decoder) = (version, None, decoder);
        stream.received.push_deciphered(&segment);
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
        let Some((version, _)) = self.best_version(segment, direction) else { return };
        if !evidence::is_clean(segment, &version.context(direction)) {
            return;
        }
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
        warn_of_guess(version, output);
        self.version = version;
    }

    /// Changes to another version if more of the waiting bytes are sound packets under that one.
    pub(in crate::connection) fn reconsider_version(&mut self, output: &mut Output<'_, Item>) {
        let direction = output.direction();
        let unread = self.streams[direction.index()].received.unread();
        if self.version.certain().is_none()
            && !evidence::suits_version(unread, &self.version.context(direction))
            && let Some((version, 1..)) = self.best_version(unread, direction)
            && version != self.version
        {
            let reason = "it is a guess that the client is of another version";
            output.warning(format_args!("{reason}: {version}"), &[]);
            self.version = version;
        }
    }

    fn version_of_start(
        &self,
        plain: &[u8],
        may_end: bool,
        direction: Direction,
    ) -> Option<KnownVersion> {
        let (version, _) = self.best_version(plain, direction)?;
        evidence::starts_cleanly(plain, may_end, &version.context(direction)).then_some(version)
    }

    /// The client version under which `plain` reads as the most packets with none malformed, and
    /// their number. The current version wins a tie, and is the only one tried if it is certain.
    fn best_version(&self, plain: &[u8], direction: Direction) -> Option<(KnownVersion, usize)> {
        let others: &[Version] = if self.version.certain().is_some() { &[] } else { &CANDIDATES };
        let others = others.iter().copied().map(KnownVersion::Assumed);
        let counts = [self.version].into_iter().chain(others).filter_map(|version| {
            Some((version, evidence::count_sound(plain, &version.context(direction))?))
        });
        let best = counts.rev().max_by_key(|&(_, (count, rest))| (count, rest == 0));
        best.map(|(version, (count, _))| (version, count))
    }
}

fn warn_of_guess(version: KnownVersion, output: &mut Output<'_, Item>) {
    let reason = "it is a guess that a packet starts here, since sound ones follow";
    output.warning(format_args!("{reason} (client version: {version})"), &[]);
}
