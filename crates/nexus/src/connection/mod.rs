pub(crate) mod events;
pub(crate) mod resync;

use gamewire_core::protocol::{Output, Unread};
use gamewire_core::{Direction, Edition, Error, Observer};

use self::resync::{SIGNATURE_BYTES, find_frame};
use crate::connection::events::Opener;
use crate::field::SessionKey;
use crate::frame::{self, LENGTH_BYTES};
use crate::{Cipher, Item};

/// Bytes that belong to no frame are reported in runs of about this many.
const STRAY_RUN_BYTES: usize = 4096;

/// Follows one connection to a login server or a world server, through the switch of its key.
///
/// Where the framing is lost, it looks for the next envelope or ping, and goes on from there.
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
    opener: Opener,
    streams: [Stream; 2],
    /// Whether the key was missed, and nobody has been told yet.
    lacks_key: bool,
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
        let stream = Stream { unread: Unread::default(), lost: Some(Lost::NotCaptured) };
        let opener = Opener { cipher: session_key.map(Cipher::world).unwrap_or_default() };
        let (streams, lacks_key) = ([stream.clone(), stream], session_key.is_none());
        Self { opener, streams, lacks_key, edition: Edition::V1 }
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Reports a stream that starts and ends between frames.
    pub(crate) fn read_whole(opener: Opener, stream: &[u8], output: &mut Output<'_, Item>) {
        let mut connection = Self { opener, ..Self::default() };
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
        if std::mem::take(&mut self.lacks_key) {
            let reason = "the connection's start was not captured: if its messages make no sense, \
                          it needs the option `session-key`";
            output.warning(reason, &[]);
        }
        let Stream { unread, lost } = &mut self.streams[output.direction().index()];
        unread.feed(bytes, |stream| {
            let mut rest = stream;
            while let Some(used) = step(rest, lost, &mut self.opener, output) {
                rest = &rest[used..];
            }
            stream.len() - rest.len()
        });
    }

    fn skip(&mut self, _: u64, output: &mut Output<'_, Item>) {
        self.finish(output);
        self.streams[output.direction().index()].lost = Some(Lost::NotCaptured);
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let Stream { unread, lost } = self.take_stream(output.direction());
        lost.unwrap_or(Lost::NotCaptured).report(unread.as_slice(), output);
    }

    fn held_bytes(&self) -> usize {
        self.streams.iter().map(|stream| stream.unread.held_bytes()).sum()
    }
}

/// Reports the frame or the stray bytes at the start of `rest`, and gives their number; `None` if
/// more input is needed.
fn step(
    rest: &[u8],
    lost: &mut Option<Lost>,
    opener: &mut Opener,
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
            opener.frame(&rest[..length], output);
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
