//! zlib streams (RFC 1950), inflated under a limit.

use std::cell::RefCell;
use std::io::Read;

use flate2::bufread::ZlibEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};

use crate::{Error, Result, spare};

thread_local! {
    // Setting up an inflater costs more than inflating a game's packet.
    static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(true));
}

/// Inflates the stream at the start of `bytes`. Gives the plain bytes, and the length of the stream.
///
/// # Errors
///
/// If the stream is damaged or cut short, or holds more than `limit` bytes.
pub fn inflate(bytes: &[u8], limit: usize) -> Result<(Vec<u8>, usize)> {
    INFLATER.with_borrow_mut(|inflater| {
        inflater.reset(true);
        let room_after = |filled: usize| {
            filled.max(bytes.len() * 4).max(64).min(limit.saturating_add(1) - filled)
        };
        let (mut plain, mut filled) = (spare::zeros(room_after(0)), 0);
        loop {
            if filled == plain.len() {
                plain.reserve_exact(room_after(filled));
                plain.resize(filled + room_after(filled), 0);
            }
            let before = (inflater.total_in(), filled);
            let rest = bytes.get(inflater.total_in() as usize..).unwrap_or_default();
            let status = inflater
                .decompress(rest, &mut plain[filled..], FlushDecompress::None)
                .map_err(|_| Error::invalid("the zlib stream is damaged"))?;
            filled = inflater.total_out() as usize;
            if filled > limit {
                return Err(Error::limit("the inflated size in bytes", limit));
            }
            if status == Status::StreamEnd {
                plain.truncate(filled);
                return Ok((plain, inflater.total_in() as usize));
            }
            if (inflater.total_in(), filled) == before {
                return Err(Error::invalid("the zlib stream is cut short"));
            }
        }
    })
}

/// Deflates `plain` at zlib's default level.
///
/// # Errors
///
/// If the compressor fails, which no input is known to cause.
pub fn deflate(plain: &[u8]) -> Result<Vec<u8>> {
    let mut stream = Vec::new();
    ZlibEncoder::new(plain, Compression::default())
        .read_to_end(&mut stream)
        .map_err(Error::invalid)?;
    Ok(stream)
}
