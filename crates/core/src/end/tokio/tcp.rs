use std::io::{self, ErrorKind};
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

use super::{invalid_input, now, until};
use crate::__private::Secret;
use crate::Result;
use crate::end::StreamEnd;

/// How long a closed connection waits for the peer to take its last bytes and hang up.
const LINGER: Duration = Duration::from_secs(5);

/// The room for unwritten bytes that is kept after a long message has gone.
pub(super) const KEPT_CAPACITY: usize = 16 << 10;

/// A TCP game's end on a stream, with its timers and its own answers. It dereferences to the end.
///
/// It reads only while [`next_event`](Self::next_event) is awaited and all is written. So a peer that
/// does not read cannot make answers pile up, and runs into the end's time-out.
#[derive(Debug)]
pub struct TcpDriver<E, S = TcpStream> {
    end: E,
    stream: S,
    incoming: Secret<Vec<u8>>,
    unwritten: Secret<Vec<u8>>,
    /// When lingering ends. It is kept here, so that a cancelled call does not start it afresh.
    last_deadline: Option<Instant>,
    is_shut_down: bool,
}

impl<E: StreamEnd, S: AsyncRead + AsyncWrite + Unpin> TcpDriver<E, S> {
    /// Runs `end` on this stream.
    pub fn new(stream: S, end: E) -> Self {
        let (incoming, unwritten) = (Secret(vec![0; 4096]), Secret(Vec::new()));
        Self { end, stream, incoming, unwritten, last_deadline: None, is_shut_down: false }
    }

    /// The stream, which tells its addresses.
    pub fn stream(&self) -> &S {
        &self.stream
    }

    /// Reads, answers and keeps the timers until something happens; `None` after `Closed`.
    /// Cancelling it loses nothing, so it may be a branch of `select!`.
    ///
    /// # Errors
    ///
    /// If the stream fails before the connection is over. The events of what was read before that
    /// come first.
    pub async fn next_event(&mut self) -> io::Result<Option<E::Event>> {
        loop {
            let flushed = self.flush().await;
            if let Some(event) = self.end.next_event() {
                return Ok(Some(event));
            }
            if self.end.is_closed() {
                return Ok(None);
            }
            flushed?;
            match until(self.end.poll_timeout(), self.stream.read(&mut self.incoming.0)).await {
                Some(Ok(0)) => self.end.receive_end(),
                Some(read) => self.end.receive(&self.incoming.0[..read?]),
                None => {}
            }
        }
    }

    /// Sends a message, and waits until the stream has taken it. If it is cancelled, the message
    /// goes whole with the next call, or not at all.
    ///
    /// # Errors
    ///
    /// If the end refuses it, the stream fails, or the end times out while the peer does not read.
    pub async fn send(&mut self, message: &E::Outgoing) -> io::Result<()> {
        self.write_with(|end, out| end.send(message, out)).await
    }

    /// As [`send`](Self::send), for whatever `write` has the end append to the buffer: several
    /// messages, or a raw frame.
    ///
    /// # Errors
    ///
    /// As for [`send`](Self::send).
    pub async fn write_with(
        &mut self,
        write: impl FnOnce(&mut E, &mut Vec<u8>) -> Result<()>,
    ) -> io::Result<()> {
        // Or sends that are cancelled would pile up.
        if !self.unwritten.0.is_empty() {
            self.flush().await?;
        }
        write(&mut self.end, &mut self.unwritten.0).map_err(invalid_input)?;
        self.flush().await
    }

    /// Closes the connection after its last bytes, and waits for the peer to hang up too. All that
    /// takes 5 seconds at most.
    ///
    /// # Errors
    ///
    /// If the stream fails, or does not take those bytes in time.
    pub async fn close(&mut self) -> io::Result<()> {
        self.end.close();
        self.flush().await?;
        // Dropping a socket with unread bytes resets it, and the peer may lose our last ones.
        until(self.last_deadline, tokio::io::copy(&mut self.stream, &mut tokio::io::sink())).await;
        Ok(())
    }

    /// Writes all that is due, and keeps the end's timers while the peer does not read.
    async fn flush(&mut self) -> io::Result<()> {
        loop {
            self.end.poll_transmit(now(), &mut self.unwritten.0);
            if self.end.is_closed() {
                return self.shut_down().await;
            }
            let writing = write_out(&mut self.stream, &mut self.unwritten.0);
            if let Some(written) = until(self.end.poll_timeout(), writing).await {
                return written;
            }
        }
    }

    /// Writes the last bytes of a closed connection, and ends the stream.
    async fn shut_down(&mut self) -> io::Result<()> {
        if self.is_shut_down {
            return Ok(());
        }
        let deadline = *self.last_deadline.get_or_insert_with(|| now() + LINGER);
        let ending = async {
            write_out(&mut self.stream, &mut self.unwritten.0).await?;
            self.stream.shutdown().await
        };
        until(Some(deadline), ending).await.ok_or(ErrorKind::TimedOut)??;
        self.is_shut_down = true;
        Ok(())
    }
}

/// Unlike `write_all`, it leaves just what is not yet written in `bytes` if it is cancelled.
async fn write_out(stream: &mut (impl AsyncWrite + Unpin), bytes: &mut Vec<u8>) -> io::Result<()> {
    while !bytes.is_empty() {
        match stream.write(bytes).await? {
            0 => return Err(ErrorKind::WriteZero.into()),
            count => drop(bytes.drain(..count)),
        }
    }
    bytes.shrink_to(KEPT_CAPACITY);
    stream.flush().await
}

impl<E, S> Deref for TcpDriver<E, S> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.end
    }
}

impl<E, S> DerefMut for TcpDriver<E, S> {
    fn deref_mut(&mut self) -> &mut E {
        &mut self.end
    }
}
