use std::net::SocketAddr;
use std::time::Instant;

/// A UDP game's `Server`, `ServerEnd` or `ClientEnd`.
///
/// This is all that it takes to run one on a blocking socket:
///
/// ```no_run
/// use std::net::UdpSocket;
/// use std::time::{Duration, Instant};
///
/// use gamewire_core::end::Endpoint;
///
/// fn run<E: Endpoint>(socket: &UdpSocket, mut end: E, play: fn(&mut E, E::Event)) -> std::io::Result<()> {
///     let (mut incoming, mut outgoing) = ([0; 65536], Vec::new());
///     loop {
///         while let Some(event) = end.next_event() {
///             play(&mut end, event);
///         }
///         while let Some(to) = end.poll_transmit(Instant::now(), &mut outgoing) {
///             // One address that cannot be reached must not stop the others.
///             socket.send_to(&outgoing, to).ok();
///         }
///         let wait = end.poll_timeout().map(|at| at.saturating_duration_since(Instant::now()));
///         socket.set_read_timeout(wait.map(|wait| wait.max(Duration::from_millis(1))))?;
///         if let Ok((length, from)) = socket.recv_from(&mut incoming) {
///             end.receive(Instant::now(), from, &incoming[..length]);
///         }
///     }
/// }
/// ```
pub trait Endpoint {
    /// What it reports. A connection's last event is `Closed`, and nothing is left to transmit then.
    type Event;

    /// Takes a datagram. The end of one connection ignores any that is not from its peer.
    ///
    /// While too many events wait, a datagram is dropped as the network might have dropped it.
    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]);

    /// The next thing that has happened.
    fn next_event(&mut self) -> Option<Self::Event>;

    /// Runs the timers, replaces what `datagram` holds with the next one to send, and tells where
    /// it goes. Call it until it gives `None`, after receiving, sending or waiting.
    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr>;

    /// When to come back at the latest, once [`poll_transmit`](Self::poll_transmit) has given
    /// `None`. While an event waits, that time has come already.
    fn poll_timeout(&self) -> Option<Instant>;
}
