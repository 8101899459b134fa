//! Reads capture files into UDP datagrams and TCP streams.

mod error;
mod handler;
pub mod limits;
mod missing;

pub use error::Error;
pub use handler::{Closing, FlowInfo, Handler, Limit, Side, Stamp, Transport};
pub use missing::{Loss, LossCause, Warning};

/// Reads a capture. No file format is recognised yet.
pub fn read<H: Handler>(_input: impl std::io::Read, _handler: &mut H) -> Result<(), Error> {
    Err(Error::NotACapture)
}
