//! The PROXY protocol, by which a load balancer tells a server who its client is.

use super::{Mismatch, expect, take, take_array};

const LONGEST_LINE: usize = 107;
const BINARY_SIGNATURE: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";

/// The length of the header that a client's stream starts with.
pub(super) fn header_length(stream: &[u8]) -> Result<usize, Mismatch> {
    if stream.starts_with(b"P") { line_length(stream) } else { binary_length(stream) }
}

/// Version 1, a line of text.
fn line_length(stream: &[u8]) -> Result<usize, Mismatch> {
    expect(&mut &*stream, b"PROXY ")?;
    match stream.windows(2).take(LONGEST_LINE - 1).position(|pair| pair == b"\r\n") {
        Some(end) => Ok(end + 2),
        None if stream.len() < LONGEST_LINE => Err(Mismatch::TooShort),
        None => Err(Mismatch::Other),
    }
}

/// Version 2, whose length field covers the addresses and any further values.
fn binary_length(stream: &[u8]) -> Result<usize, Mismatch> {
    let mut rest = stream;
    expect(&mut rest, BINARY_SIGNATURE)?;
    // The version, with the command LOCAL or PROXY.
    let [0x20 | 0x21, _family, length @ ..] = take_array::<4>(&mut rest)? else {
        return Err(Mismatch::Other);
    };
    take(&mut rest, u16::from_be_bytes(length).into())?;
    Ok(stream.len() - rest.len())
}
