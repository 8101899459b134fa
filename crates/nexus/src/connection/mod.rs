pub(crate) mod events;
mod key_search;
pub(crate) mod keys;
pub(crate) mod resync;

use gamewire_core::protocol::{Output, Unread};
use gamewire_core::{Direction, Edition, Error, Observer};

use self::keys::Keys;
use self::resync::{SIGNATURE_BYTES, find_frame};
use crate::Item;
use crate::connection::events::Opener;
use crate::field::SessionKey;
use crate::frame::{self, LENGTH_BYTES};

/// Bytes that belong to no frame are reported in runs of about this many.
const STRAY_RUN_BYTES: usize = 4096;

/// Follows one connection to a login server or a world server, through the switch of its key.
///
/// Where the framing is lost, it looks for the next envelope or ping, and goes on from there.
/// Envelopes whose key was missed are reported as unread, with their bytes.
///
/// ```
/// use gamewire_nexus::{Connection, Direction, Item, Observer, Packet};
///
/// let mut connection = Connection::new();
/// assert!(connection.receive(Direction::ToServer, &[7, 0, 0, 0, 0]).is_empty());
/// let found = connection.receive(Direction::ToServer, &[0, 5]);
/// assert!(matches!(&found[..], [Ok(Item::Packet(Packet::Ping(ping)))] if ping.index == 5));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Connection {
    keys: Keys,
    streams: [Stream; 2],
    edition: Edition,
}

#[derive(Clone, Debug, Default)]
struct Stream {
    unread: Unread,
    lost: Option<Lost>,
}

/// Why the next frame has to be searched for.
#[derive(Clone, Debug)]
enum Lost {
    NotCaptured,
    Malformed(Error),
}

impl Connection {
    /// A connection from its first byte.
    pub fn new() -> Self {
        Self::default()
    }

    /// A connection from anywhere after its start.
    ///
    /// A world connection that is past its [`WorldHello`](crate::packet::WorldHello) can be read only
    /// with the session key, which its server's operator has.
    pub fn resumed(session_key: Option<&SessionKey>) -> Self {
        Self::under(Keys::new(session_key.copied()), false)
    }

    pub(crate) fn under(keys: Keys, from_start: bool) -> Self {
        let mut connection = Self { keys, ..Self::default() };
        if !from_start {
            connection.keys.doubt();
            connection
                .streams
                .fill(Stream { unread: Unread::default(), lost: Some(Lost::NotCaptured) });
        }
        connection
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Reports a stream that starts and ends between frames.
    pub(crate) fn read_whole(opener: Opener, stream: &[u8], output: &mut Output<'_, Item>) {
        let mut connection = Self::under(Keys::trusting(opener), true);
        connection.read(stream, output);
        let Stream { mut unread, lost } = connection.take_stream(output.direction());
        let rest = unread.take();
        lost.unwrap_or_else(|| Lost::Malformed(frame::cut_short(&rest))).report(&rest, output);
    }

    fn take_stream(&mut self, direction: Direction) -> Stream {
        std::mem::take(&mut self.streams[direction.index()])
    }
}

impl Observer for Connection {
    type Item = Item;

    fn read(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let Stream { unread, lost } = &mut self.streams[output.direction().index()];
        unread.feed(bytes, |stream| {
            let mut rest = stream;
            while let Some(used) = step(rest, lost, &mut self.keys, output) {
                rest = &rest[used..];
            }
            stream.len() - rest.len()
        });
    }

    fn skip(&mut self, _: u64, output: &mut Output<'_, Item>) {
        self.finish(output);
        self.keys.doubt();
        self.streams[output.direction().index()].lost = Some(Lost::NotCaptured);
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let Stream { unread, lost } = self.take_stream(output.direction());
        lost.unwrap_or(Lost::NotCaptured).report(unread.as_slice(), output);
    }

    fn held_bytes(&self) -> usize {
        let unread: usize = self.streams.iter().map(|stream| stream.unread.held_bytes()).sum();
        unread + self.keys.held_bytes()
    }
}

/// Reports the frame or the stray bytes at the start of `rest`, and gives their number; `None` if
/// more input is needed.
fn step(
    rest: &[u8],
    lost: &mut Option<Lost>,
    keys: &mut Keys,
    output: &mut Output<'_, Item>,
) -> Option<usize> {
    if let Some(why) = lost {
        let found = find_frame(rest);
        let run = || (rest.len() >= STRAY_RUN_BYTES).then(|| rest.len() - SIGNATURE_BYTES);
        let stray = found.or_else(run)?;
        why.report(&rest[..stray], output);
        lost.take_if(|_| found.is_some());
        return Some(stray);
    }
    match frame::split(rest).transpose()? {
        Ok((message, _)) => {
            let length = LENGTH_BYTES + message.len();
            keys.report(&rest[..length], output);
            Some(length)
        }
        Err(error) => {
            *lost = Some(Lost::Malformed(error));
            Some(0)
        }
    }
}

impl Lost {
    fn report(&self, stray: &[u8], output: &mut Output<'_, Item>) {
        match self {
            _ if stray.is_empty() => {}
            Self::Malformed(error) => output.error(error, stray, output.tracer()),
            Self::NotCaptured => {
                let count = stray.len();
                output.warning(
                    format_args!("{count} bytes are of a frame that was not captured whole"),
                    stray,
                );
            }
        }
    }
}
