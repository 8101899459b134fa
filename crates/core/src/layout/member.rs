//! A message's body before anything has read it.

use std::ops::Range;

use bitvec::order::{Lsb0, Msb0};
use bitvec::view::BitView;

use super::{Family, Stream};
use crate::Bits;

/// One message of a family, whose id has been read.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// The kind of message that it is.
    pub family: &'static Family,
    /// Its id among those.
    pub id: u32,
    /// The bytes that hold it.
    pub bytes: &'a [u8],
    /// Those of their bits that are left for its body.
    pub bits: Range<usize>,
    /// What may follow its last field there.
    pub ending: Ending,
}

/// What may follow a message's last field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nothing.
    Exact,
    /// Zero bits that fill up the last byte.
    Padded,
    /// Other messages.
    Open,
}

/// A copy of a [`Member`]'s body, without the field that its whole family has.
#[derive(Clone, Debug)]
pub struct Body {
    /// The kind of message that it is.
    pub family: &'static Family,
    /// Its id among those.
    pub id: u32,
    /// Its bits, from the start of the first byte.
    pub bytes: Vec<u8>,
    /// How many there are.
    pub bits: usize,
    /// What may follow its last field among them.
    pub ending: Ending,
}

impl<'a> Member<'a> {
    /// One whose body is all of `bytes` after a head of this many.
    pub fn after_head(family: &'static Family, id: u32, bytes: &'a [u8], head: usize) -> Self {
        Self { family, id, bytes, bits: head * 8..bytes.len() * 8, ending: Ending::Exact }
    }

    /// Its body, in a game with this stream.
    pub fn body(&self, stream: Stream) -> Body {
        let start = self.bits.start + self.family.first_field.map_or(0, |field| field.least_bits);
        let bits = start.min(self.bits.end)..self.bits.end;
        let bytes = if stream == Stream::Msb0 {
            let all = self.bytes.view_bits::<Msb0>();
            Bits::from(all.get(bits.clone()).unwrap_or_default()).as_bytes().to_vec()
        } else {
            let all = self.bytes.view_bits::<Lsb0>();
            Bits::from(all.get(bits.clone()).unwrap_or_default()).as_bytes().to_vec()
        };
        let bits = bits.len().min(bytes.len() * 8);
        Body { family: self.family, id: self.id, bytes, bits, ending: self.ending }
    }
}
