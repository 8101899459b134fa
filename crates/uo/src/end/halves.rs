//! An end in two parts, for two threads or tasks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use gamewire_core::Result;
use gamewire_core::end::StreamEnd;

use super::{ClientEnd, Frame, ServerEnd};
use crate::{ClientPacket, ServerPacket};

/// The half of an end that receives.
///
/// What one direction says changes the other's version, cipher and compression. So the halves share
/// their end behind a lock, which is held for one call and never across I/O.
///
/// Only the [`WriteHalf`] writes and keeps the time. Have it [polled](WriteHalf::poll_transmit) after
/// each event of this half that the end answers by itself: `Upgraded`, `Pinged`, `Closed` and a client's
/// `ping`. With frames over plain TCP, there are none of those.
///
/// ```
/// use gamewire_uo::end::ServerEvent;
/// use gamewire_uo::packet::{GameLogin, Ping};
/// use gamewire_uo::{ClientEnd, Seed, ServerEnd};
///
/// let (mut to_server, mut to_client) = (Vec::new(), Vec::new());
/// let mut client = ClientEnd::connect(Seed { seed: 7 })?.enciphered();
/// client.send(&GameLogin { key: 7, ..Default::default() }.into(), &mut to_server)?;
///
/// let (mut reading, mut writing) = ServerEnd::new().with_frames().split();
/// let thread = std::thread::spawn(move || {
///     reading.receive(&to_server);
///     std::iter::from_fn(|| reading.next_event()).collect::<Vec<_>>()
/// });
/// assert!(matches!(thread.join().unwrap()[..], [ServerEvent::Opening(_), ServerEvent::Frame(_)]));
///
/// // The other half has read the game login, so this one compresses and enciphers.
/// writing.send(&Ping::default().into(), &mut to_client)?;
/// client.receive(&to_client);
/// assert_eq!(client.next_packet()?, Some(Ping::default().into()));
/// # Ok::<(), gamewire_uo::Error>(())
/// ```
#[derive(Debug)]
pub struct ReadHalf<E>(Arc<Mutex<E>>);

/// The half of an end that sends. See [`ReadHalf`].
#[derive(Debug)]
pub struct WriteHalf<E>(Arc<Mutex<E>>);

pub(super) fn split<E>(end: E) -> (ReadHalf<E>, WriteHalf<E>) {
    let shared = Arc::new(Mutex::new(end));
    (ReadHalf(Arc::clone(&shared)), WriteHalf(shared))
}

fn lock<E>(shared: &Mutex<E>) -> MutexGuard<'_, E> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<E: StreamEnd> ReadHalf<E> {
    /// As [`StreamEnd::receive`].
    pub fn receive(&mut self, bytes: &[u8]) {
        lock(&self.0).receive(bytes);
    }

    /// As [`StreamEnd::receive_end`].
    pub fn receive_end(&mut self) {
        lock(&self.0).receive_end();
    }

    /// As [`StreamEnd::next_event`]. Once that has given `Closed`, the other half sends no more.
    pub fn next_event(&mut self) -> Option<E::Event> {
        lock(&self.0).next_event()
    }

    /// As [`WriteHalf::with_end`].
    pub fn with_end<T>(&mut self, call: impl FnOnce(&mut E) -> T) -> T {
        call(&mut lock(&self.0))
    }
}

impl<E: StreamEnd> WriteHalf<E> {
    /// As [`StreamEnd::send`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn send(&mut self, packet: &E::Outgoing, out: &mut Vec<u8>) -> Result<()> {
        lock(&self.0).send(packet, out)
    }

    /// As [`StreamEnd::poll_transmit`].
    pub fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) {
        lock(&self.0).poll_transmit(now, out);
    }

    /// As [`StreamEnd::poll_timeout`].
    pub fn poll_timeout(&self) -> Option<Instant> {
        lock(&self.0).poll_timeout()
    }

    /// As [`StreamEnd::close`].
    pub fn close(&mut self) {
        lock(&self.0).close();
    }

    /// As [`StreamEnd::is_closed`]. Shutting the socket down then wakes a thread that waits to read.
    pub fn is_closed(&self) -> bool {
        lock(&self.0).is_closed()
    }

    /// Lends the whole end, for its other methods or for steps that nothing may come between, such as
    /// fitting a packet to the client's version and sending it. The other half waits meanwhile, so
    /// `call` must not use that.
    pub fn with_end<T>(&mut self, call: impl FnOnce(&mut E) -> T) -> T {
        call(&mut lock(&self.0))
    }
}

impl WriteHalf<ServerEnd> {
    /// As [`ServerEnd::send_frame`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn send_frame(&mut self, frame: &Frame<ServerPacket>, out: &mut Vec<u8>) -> Result<()> {
        lock(&self.0).send_frame(frame, out)
    }
}

impl WriteHalf<ClientEnd> {
    /// As [`ClientEnd::send_frame`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn send_frame(&mut self, frame: &Frame<ClientPacket>, out: &mut Vec<u8>) -> Result<()> {
        lock(&self.0).send_frame(frame, out)
    }
}
