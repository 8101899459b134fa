use gamewire_core::{Error, Result};

use super::{Datagram, Frame, Header, Ordering, Reliability, Split};
use crate::{Body, limits};

const CHANNELS: usize = 32;
/// The IP and UDP headers, and the longest header of a datagram with one frame.
const OVERHEAD_BYTES: usize = 28 + 18;
/// 0.3.7 takes no larger datagrams.
const USUAL_MTU: u16 = 576;
/// Nor does any client take larger ones than this.
const LARGEST_MTU: u16 = 1500;

/// Numbers the frames of one direction, and splits the packets that are too large for a datagram.
///
/// It keeps nothing for resending: when to do that is for its user, who has the clock.
#[derive(Clone, Debug)]
pub struct Framer {
    fragment_bytes: usize,
    message_number: u16,
    split_id: u16,
    ordered: [u16; CHANNELS],
    sequenced: [u16; CHANNELS],
}

/// A framer for an MTU of 576, which suits every client.
impl Default for Framer {
    fn default() -> Self {
        Self {
            fragment_bytes: usize::from(USUAL_MTU) - OVERHEAD_BYTES,
            message_number: 0,
            split_id: 0,
            ordered: [0; CHANNELS],
            sequenced: [0; CHANNELS],
        }
    }
}

impl Framer {
    /// A framer whose datagrams, with their IP and UDP headers, take at most `mtu` bytes.
    ///
    /// # Errors
    ///
    /// If that leaves no room for a body, or is more than the 1500 that 0.3.DL takes.
    pub fn with_mtu(mtu: u16) -> Result<Self> {
        let fragment_bytes = usize::from(mtu).saturating_sub(OVERHEAD_BYTES);
        if fragment_bytes == 0 || mtu > LARGEST_MTU {
            let allowed = format_args!("an MTU is {} to {LARGEST_MTU}", OVERHEAD_BYTES + 1);
            return Err(Error::out_of_range(mtu, allowed));
        }
        Ok(Self { fragment_bytes, ..Self::default() })
    }

    /// The next frame for `body`, or its fragments. `channel` counts only for a reliability that
    /// [has ordering](Reliability::has_ordering).
    ///
    /// # Errors
    ///
    /// If the channel is above 31, or the body would take more than [`limits::SPLIT_COUNT`]
    /// fragments.
    pub fn frames<'a>(
        &mut self,
        body: &'a Body<'_>,
        reliability: Reliability,
        channel: u8,
    ) -> Result<Vec<Frame<'a>>> {
        let size = self.fragment_bytes;
        let count = body.bytes().len().div_ceil(size);
        if !(1..=limits::SPLIT_COUNT).contains(&count) {
            let allowed = format_args!("a body has 1 to {} fragments", limits::SPLIT_COUNT);
            return Err(Error::out_of_range(count, allowed).in_message("frame"));
        }
        let ordering = self.next_ordering(reliability, channel)?;
        let split_id = (count > 1).then(|| advance(&mut self.split_id));
        let frame = |(index, bytes): (usize, &'a [u8])| {
            let (split_index, split_count) = ((index as u32).into(), (count as u32).into());
            let split = split_id.map(|split_id| Split { split_id, split_index, split_count });
            let message_number = advance(&mut self.message_number);
            let header = Header { message_number, reliability, ordering, split };
            Frame::new(header, Body::new(bytes, body.bits() - index * size * 8))
        };
        Ok(body.bytes().chunks(size).enumerate().map(frame).collect())
    }

    /// A plain datagram for each of the [`frames`](Self::frames), with no acknowledgements.
    ///
    /// # Errors
    ///
    /// As for [`frames`](Self::frames), and if the reliability is none of the five.
    pub fn datagrams(
        &mut self,
        body: &Body<'_>,
        reliability: Reliability,
        channel: u8,
    ) -> Result<Vec<Vec<u8>>> {
        let frames = self.frames(body, reliability, channel)?;
        frames.chunks(1).map(|frame| Datagram::default().write(frame)).collect()
    }

    fn next_ordering(&mut self, reliability: Reliability, channel: u8) -> Result<Option<Ordering>> {
        let counters = match reliability {
            Reliability::RELIABLE_ORDERED => &mut self.ordered,
            _ if reliability.has_ordering() => &mut self.sequenced,
            _ => return Ok(None),
        };
        let counter = counters.get_mut(usize::from(channel)).ok_or_else(|| {
            Error::out_of_range(channel, "0 to 31").in_field("ordering_channel").in_message("frame")
        })?;
        Ok(Some(Ordering { ordering_channel: channel, ordering_index: advance(counter) }))
    }
}

fn advance(counter: &mut u16) -> u16 {
    std::mem::replace(counter, counter.wrapping_add(1))
}
