//! A match's [frame], or a lobby's [message](crate::rmc), in several packets.
//!
//! Its pieces have consecutive sequence numbers. Their fragment numbers count up from 1, but that of
//! the last piece is 0.
//!
//! ```
//! use gamewire_gro::fragment::{self, Joiner};
//! use gamewire_gro::frame;
//!
//! let mut whole = Vec::new();
//! frame::write(&[0xfe; 2000], &mut whole)?;
//! let pieces: Vec<_> = fragment::cut(&whole, 65535, fragment::USUAL_PIECE_BYTES)?.collect();
//!
//! let mut joiner = Joiner::new();
//! assert_eq!(joiner.push(pieces[2], |_| {}), None);
//! assert_eq!(joiner.push(pieces[0], |_| {}), None);
//! assert_eq!(joiner.push(pieces[1], |_| {}).expect("it is complete").frame, whole);
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

use std::borrow::Cow;
use std::collections::BTreeMap;

use gamewire_core::__private::Secret;
use gamewire_core::{Error, Result};

use crate::{frame, limits, rmc};

/// The size that emulators cut a frame at.
pub const USUAL_PIECE_BYTES: usize = 963;

/// The numbers 1 to 255, and the 0 of the last piece.
pub(crate) const MOST_PIECES: usize = 256;

/// What one data packet holds of a frame, which may be all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// The packet's sequence number.
    pub sequence: u16,
    /// Its place in the frame, from 1; or 0 if it is the last.
    pub fragment: u8,
    /// The packet's plain payload.
    pub bytes: &'a [u8],
}

impl<'a> Piece<'a> {
    /// The piece in a packet with these numbers.
    pub const fn new(sequence: u16, fragment: u8, bytes: &'a [u8]) -> Self {
        Self { sequence, fragment, bytes }
    }
}

/// Cuts a frame into pieces of at most `piece_bytes`, for the packets from `first_sequence` on.
///
/// # Errors
///
/// If the frame is empty, or that takes more than 256 pieces.
pub fn cut(
    frame: &[u8],
    first_sequence: u16,
    piece_bytes: usize,
) -> Result<impl ExactSizeIterator<Item = Piece<'_>>> {
    if !(1..=piece_bytes.saturating_mul(MOST_PIECES)).contains(&frame.len()) {
        return Err(Error::out_of_range(
            format_args!("a frame of {} bytes", frame.len()),
            format_args!("1 to {MOST_PIECES} pieces of {piece_bytes} bytes"),
        ));
    }
    let count = frame.len().div_ceil(piece_bytes);
    Ok(frame.chunks(piece_bytes).zip(1_u16..=MOST_PIECES as u16).map(move |(bytes, number)| {
        let fragment = if usize::from(number) == count { 0 } else { number as u8 };
        Piece::new(first_sequence.wrapping_add(number - 1), fragment, bytes)
    }))
}

/// A frame whose pieces are all there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joined<'a> {
    /// Its bytes, which [`frame::open`] has yet to check, or [`Rmc`](crate::Rmc) to decode.
    pub frame: Cow<'a, [u8]>,
    /// The sequence number of its first piece.
    pub first_sequence: u16,
    /// How many pieces it came in.
    pub pieces: u16,
}

/// Joins the pieces of one direction, in whatever order they come. A gap holds no other frame back.
#[derive(Clone, Debug, Default)]
pub struct Joiner {
    /// By sequence number.
    waiting: BTreeMap<u16, Waiting>,
    bytes: usize,
    arrivals: u64,
    is_for_lobby: bool,
}

#[derive(Clone, Debug)]
struct Waiting {
    fragment: u8,
    arrival: u64,
    /// A lobby's may hold a password.
    bytes: Secret<Box<[u8]>>,
}

impl Joiner {
    /// A joiner of a match's frames that holds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A joiner of a lobby's messages that holds nothing.
    pub fn for_lobby() -> Self {
        Self { is_for_lobby: true, ..Self::default() }
    }

    /// Whether these bytes need no other piece.
    pub(crate) fn is_whole(&self, bytes: &[u8]) -> bool {
        if self.is_for_lobby { rmc::is_whole(bytes) } else { frame::is_whole(bytes) }
    }

    /// Takes a piece, and gives the frame that it is or that it completes. One that is whole leaves
    /// the waiting pieces alone, even if one of them has its number.
    ///
    /// `on_drop` gets each piece that has to make way: one with the same sequence number, or the
    /// oldest once [`limits::WAITING_PIECES`] or [`limits::WAITING_BYTES`] is passed.
    pub fn push<'a>(
        &mut self,
        piece: Piece<'a>,
        mut on_drop: impl FnMut(Piece<'_>),
    ) -> Option<Joined<'a>> {
        let Piece { sequence, fragment, bytes } = piece;
        if fragment == 0 && self.is_whole(bytes) {
            return Some(Joined { frame: bytes.into(), first_sequence: sequence, pieces: 1 });
        }
        self.drop_piece(sequence, &mut on_drop);
        self.bytes += bytes.len();
        self.arrivals += 1;
        let waiting = Waiting { fragment, arrival: self.arrivals, bytes: Secret(bytes.into()) };
        self.waiting.insert(sequence, waiting);
        if let Some((first_sequence, pieces)) = self.complete_run(sequence, fragment) {
            let run = (0..pieces).filter_map(|index| self.take(first_sequence.wrapping_add(index)));
            let frame = run.map(|piece| piece.bytes.0).collect::<Vec<_>>().concat().into();
            return Some(Joined { frame, first_sequence, pieces });
        }
        while (self.waiting.len() > limits::WAITING_PIECES || self.bytes > limits::WAITING_BYTES)
            && let Some((&oldest, _)) = self.waiting.iter().min_by_key(|(_, it)| it.arrival)
        {
            self.drop_piece(oldest, &mut on_drop);
        }
        None
    }

    /// Gives up on every piece that still waits, and hands each to `on_drop`, the oldest first.
    pub fn clear(&mut self, mut on_drop: impl FnMut(Piece<'_>)) {
        let mut pieces: Vec<_> = std::mem::take(&mut self.waiting).into_iter().collect();
        self.bytes = 0;
        pieces.sort_unstable_by_key(|(_, piece)| piece.arrival);
        for (sequence, piece) in pieces {
            on_drop(Piece::new(sequence, piece.fragment, &piece.bytes.0));
        }
    }

    /// About how many bytes of memory it holds besides its own size.
    pub fn held_bytes(&self) -> usize {
        // A `BTreeMap` keeps its nodes at least half full, so twice the entries bounds its memory.
        self.bytes + self.waiting.len() * 2 * size_of::<(u16, Waiting)>()
    }

    /// The first sequence number and the length of the run that this piece is in, if none is missing.
    fn complete_run(&self, sequence: u16, fragment: u8) -> Option<(u16, u16)> {
        let fragment_at = |sequence: u16| Some(u16::from(self.waiting.get(&sequence)?.fragment));
        let before = match fragment {
            0 => fragment_at(sequence.wrapping_sub(1)).filter(|&previous| previous != 0)?,
            number => u16::from(number) - 1,
        };
        let first = sequence.wrapping_sub(before);
        let numbered = |index: &u16| fragment_at(first.wrapping_add(*index)) == Some(index + 1);
        // Forwards first: while pieces come in order, that ends the search at once.
        let last = (before..).find(|index| !numbered(index))?;
        let is_complete = fragment_at(first.wrapping_add(last))? == 0
            && (0..before).all(|index| numbered(&index));
        is_complete.then_some((first, last + 1))
    }

    fn take(&mut self, sequence: u16) -> Option<Waiting> {
        let piece = self.waiting.remove(&sequence)?;
        self.bytes -= piece.bytes.0.len();
        if self.waiting.is_empty() {
            // An emptied tree keeps its root, and thousands of idle connections would add up.
            self.waiting = BTreeMap::new();
        }
        Some(piece)
    }

    fn drop_piece(&mut self, sequence: u16, on_drop: &mut impl FnMut(Piece<'_>)) {
        if let Some(piece) = self.take(sequence) {
            on_drop(Piece::new(sequence, piece.fragment, &piece.bytes.0));
        }
    }
}
