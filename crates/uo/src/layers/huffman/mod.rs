//! The fixed Huffman code that a server's bytes are in, once the game phase has begun.
//!
//! A *block* is the codes of some bytes, a flush code, and zeros up to the next whole byte. Servers
//! mostly write one for each packet, but blocks and packets need not line up.
//!
//! ```
//! use gamewire_uo::huffman::{self, Decoder};
//!
//! let packet = [0xbf, 0x00, 0x06, 0x00, 0x08, 0x00];
//! let mut stream = Vec::new();
//! huffman::encode(&packet, &mut stream);
//! assert_eq!(stream, [0x80, 0xce, 0xce, 0x03, 0x40]);
//!
//! let (mut decoder, mut plain) = (Decoder::new(), Vec::new());
//! decoder.decode(&stream[..2], &mut plain);
//! decoder.decode(&stream[2..], &mut plain);
//! assert_eq!(plain, packet);
//! ```

mod codes;
mod decoder;
mod encoder;
mod steps;

pub use self::codes::{CODES, FLUSH};
pub use self::decoder::Decoder;
pub use self::encoder::encode;

/// Room for one of the large tables. They are filled on first use, as the compiler would take seconds
/// over them, and on the heap, as a small stack would not hold them.
fn table<T: Clone, const N: usize>(entry: T) -> Box<[T; N]> {
    vec![entry; N].try_into().unwrap_or_else(|_| unreachable!("it has N entries"))
}
