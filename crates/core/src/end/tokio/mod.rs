//! Runs ends on tokio's sockets and clock. Nothing here spawns a task.

mod codec;
mod tcp;
mod udp;

pub use self::codec::{Codec, Due};
pub use self::tcp::TcpDriver;
pub use self::udp::UdpDriver;

use std::io;
use std::time::Instant;

use crate::Error;

/// The time by tokio's clock, which a test can pause.
fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

/// What `work` gives, or `None` if the deadline comes first.
async fn until<T>(deadline: Option<Instant>, work: impl Future<Output = T>) -> Option<T> {
    match deadline {
        Some(deadline) => tokio::time::timeout_at(deadline.into(), work).await.ok(),
        None => Some(work.await),
    }
}

fn invalid_input(error: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, error)
}
