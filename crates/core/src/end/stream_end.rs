use std::time::Instant;

use crate::Result;

/// A TCP game's `ServerEnd` or `ClientEnd`.
///
/// It queues nothing that the application sends: the bytes go into the caller's buffer, so the
/// back-pressure is the socket's own.
pub trait StreamEnd {
    /// What it reports. The last event is `Closed`.
    ///
    /// Bytes that the end answers by itself give an event too, so a caller that
    /// [polls](Self::poll_transmit) after each event owes the peer nothing.
    type Event;

    /// What it sends.
    type Outgoing;

    /// Takes bytes from the peer, cut anywhere. They are held until
    /// [`next_event`](Self::next_event) reads them, so call that until it gives `None`.
    fn receive(&mut self, bytes: &[u8]);

    /// Takes note that the peer will send no more. After the events of what came before, `Closed`
    /// tells whether the stream ended between two messages or was cut.
    fn receive_end(&mut self);

    /// The next thing that has happened.
    fn next_event(&mut self) -> Option<Self::Event>;

    /// Appends a message to `out`, after any bytes of the end's own that have to go first.
    ///
    /// # Errors
    ///
    /// If it does not encode, or may not be sent in the end's present state. Nothing of it has been
    /// appended then.
    fn send(&mut self, message: &Self::Outgoing, out: &mut Vec<u8>) -> Result<()>;

    /// Runs the timers, and appends the end's own bytes to `out`: a greeting, a ping or an answer
    /// to one. What was received since the last call counts as received at `now`.
    fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>);

    /// When to call [`poll_transmit`](Self::poll_transmit) and then
    /// [`next_event`](Self::next_event) at the latest.
    fn poll_timeout(&self) -> Option<Instant>;

    /// Ends the connection from this side. Poll once more, write the bytes and close the socket.
    fn close(&mut self);

    /// Whether the connection is over, though its last events may not have been taken.
    fn is_closed(&self) -> bool;
}
