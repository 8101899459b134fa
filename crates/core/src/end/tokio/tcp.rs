use std::io::{self, ErrorKind};
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

use super::{invalid_input, now, until};
use crate::__private::Secret;
use crate::Result;
use crate::end::StreamEnd;

/// How long the last bytes of a closed connection wait for a peer that does not read.
const LINGER: Duration = Duration::from_secs(5);

/// A TCP game's end on a stream, with its timers and its own answers. It dereferences to the end.
#[derive(Debug)]
pub struct TcpDriver<E, S = TcpStream> {
    end: E,
    stream: S,
    incoming: Secret<Vec<u8>>,
    unwritten: Secret<Vec<u8>>,
}

impl<E: StreamEnd, S: AsyncRead + AsyncWrite + Unpin> TcpDriver<E, S> {
    /// Runs `end` on this stream.
    pub fn new(stream: S, end: E) -> Self {
        Self { end, stream, incoming: Secret(vec![0; 4096]), unwritten: Secret(Vec::new()) }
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
    /// If the stream fails before the connection is over.
    pub async fn next_event(&mut self) -> io::Result<Option<E::Event>> {
        loop {
            match self.flush().await {
                Err(error) if !self.end.is_closed() => return Err(error),
                Err(_) => self.unwritten.0.clear(),
                Ok(()) => {}
            }
            if let Some(event) = self.end.next_event() {
                return Ok(Some(event));
            }
            if self.end.is_closed() {
                return Ok(None);
            }
            match until(self.end.poll_timeout(), self.stream.read(&mut self.incoming.0)).await {
                Some(Ok(0)) => self.end.receive_end(),
                Some(read) => self.end.receive(&self.incoming.0[..read?]),
                None => {}
            }
        }
    }

    /// Sends a message, and waits until the stream has taken it.
    ///
    /// # Errors
    ///
    /// If the end refuses it, the stream fails, or the end times out while the peer does not read.
    pub async fn send(&mut self, message: &E::Outgoing) -> io::Result<()> {
        self.send_with(|end, out| end.send(message, out)).await
    }

    /// As [`send`](Self::send), for whatever `write` has the end append to the buffer: several
    /// messages, or a raw frame.
    ///
    /// # Errors
    ///
    /// As for [`send`](Self::send).
    pub async fn send_with(
        &mut self,
        write: impl FnOnce(&mut E, &mut Vec<u8>) -> Result<()>,
    ) -> io::Result<()> {
        write(&mut self.end, &mut self.unwritten.0).map_err(invalid_input)?;
        self.flush().await
    }

    /// Closes the connection, after its last bytes.
    ///
    /// # Errors
    ///
    /// If the stream fails, or the peer does not take those bytes in 5 seconds.
    pub async fn close(&mut self) -> io::Result<()> {
        self.end.close();
        self.flush().await?;
        self.stream.shutdown().await
    }

    /// Writes all that is due, and keeps the end's timers while the peer does not read.
    async fn flush(&mut self) -> io::Result<()> {
        loop {
            self.end.poll_transmit(now(), &mut self.unwritten.0);
            let is_closed = self.end.is_closed();
            let deadline = if is_closed { Some(now() + LINGER) } else { self.end.poll_timeout() };
            match until(deadline, write_out(&mut self.stream, &mut self.unwritten.0)).await {
                Some(written) => return written,
                None if is_closed => return Err(ErrorKind::TimedOut.into()),
                None => {}
            }
        }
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
