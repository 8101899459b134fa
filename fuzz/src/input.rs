//! How an input's first bytes choose what is fuzzed.

use gamewire::Direction;

/// The two bytes in front of an input.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub direction: Direction,
    /// Whether the bytes are plain, and get their checksums and ciphers first.
    pub seals: bool,
    pub from_start: bool,
    pub layer: usize,
    /// The index of a set of options; for records, that of the protocol.
    pub options: usize,
}

impl Setup {
    pub fn split(input: &[u8]) -> Option<(Self, &[u8])> {
        let (&[bits, options], rest) = input.split_first_chunk()?;
        let (direction, layer) = (Direction::BOTH[usize::from(bits & 1)], usize::from(bits >> 3));
        let setup = Self {
            direction,
            seals: bits & 2 != 0,
            from_start: bits & 4 != 0,
            layer,
            options: options.into(),
        };
        Some((setup, rest))
    }

    pub fn join(self, rest: &[u8]) -> Vec<u8> {
        let flags = self.direction.index() as u8
            | u8::from(self.seals) << 1
            | u8::from(self.from_start) << 2;
        [&[flags | (self.layer as u8) << 3, self.options as u8], rest].concat()
    }
}

/// One step of a connection: a byte of flags, a length of two bytes, and the bytes.
#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    pub direction: Direction,
    pub seals: bool,
    pub is_lost: bool,
    pub bytes: &'a [u8],
}

impl<'a> Chunk<'a> {
    pub fn split_all(mut input: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (&[bits, low, high], rest) = input.split_first_chunk()?;
            let bytes;
            (bytes, input) = rest.split_at(rest.len().min(u16::from_le_bytes([low, high]).into()));
            let direction = Direction::BOTH[usize::from(bits & 1)];
            Some(Self { direction, seals: bits & 2 != 0, is_lost: bits >= 0xf0, bytes })
        })
    }

    pub fn write(self, out: &mut Vec<u8>) {
        out.push(
            self.direction.index() as u8
                | u8::from(self.seals) << 1
                | if self.is_lost { 0xf0 } else { 0 },
        );
        out.extend((self.bytes.len() as u16).to_le_bytes());
        out.extend(self.bytes);
    }
}
