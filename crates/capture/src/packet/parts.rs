//! What the headers of every level work with.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::{LossCause, Skipped};

/// Why a packet gives no UDP or TCP.
#[derive(Clone, Copy)]
pub(crate) enum Skip {
    Other(Skipped),
    HeadersCut,
    Malformed(&'static str),
}

/// What follows a header, of which the end may be missing.
#[derive(Clone, Copy)]
pub(crate) struct Payload<'a> {
    pub(crate) captured: &'a [u8],
    pub(crate) missing: u32,
    /// Why bytes are missing, if any are.
    pub(crate) cause: LossCause,
}

impl<'a> Payload<'a> {
    #[inline]
    pub(crate) fn of_frame(captured: &'a [u8], original_length: u32) -> Self {
        let missing = original_length.saturating_sub(captured.len() as u32);
        let cause = if missing > 0 { LossCause::SnapLength } else { LossCause::ShortPacket };
        Self { captured, missing, cause }
    }

    /// The length as sent.
    #[inline]
    pub(crate) fn length(self) -> usize {
        self.captured.len().saturating_add(self.missing as usize)
    }

    /// What follows the first `count` bytes, whether they were captured or not.
    #[inline]
    pub(super) fn after(self, count: usize) -> Self {
        let uncaptured = count.saturating_sub(self.captured.len()) as u32;
        let captured = self.captured.get(count..).unwrap_or_default();
        Self { captured, missing: self.missing.saturating_sub(uncaptured), ..self }
    }

    /// Applies a header's length field, which drops padding and shows what is missing.
    #[inline]
    pub(super) fn with_length(self, length: usize) -> Self {
        let captured = self.captured.get(..length).unwrap_or(self.captured);
        Self { captured, missing: (length - captured.len()) as u32, ..self }
    }

    /// Why a `layer` header does not fit in the captured bytes.
    pub(super) fn too_short_for(self, layer: &'static str) -> Skip {
        if self.is_snapped() { Skip::HeadersCut } else { Skip::Malformed(layer) }
    }

    pub(super) fn is_snapped(self) -> bool {
        self.missing > 0 && self.cause == LossCause::SnapLength
    }
}

/// A packet's source and destination, as integers that are quick to compare and hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Hosts {
    pub(crate) source: u128,
    pub(crate) destination: u128,
    pub(crate) is_ipv6: bool,
}

impl Hosts {
    /// Source, then destination.
    pub(crate) fn addresses(self) -> [IpAddr; 2] {
        [self.source, self.destination].map(|bits| {
            if self.is_ipv6 {
                Ipv6Addr::from_bits(bits).into()
            } else {
                Ipv4Addr::from_bits(bits as u32).into()
            }
        })
    }
}
