//! Recognises packets that were captured twice.
//!
//! Only UDP, tunnels and fragments come here: to reassembly, a copy of a TCP segment is a retransmission.

use std::hash::{BuildHasher, Hasher};
use std::time::Duration;

use foldhash::quality::FixedState;

use crate::limits::DUPLICATE_WINDOW;
use crate::packet::Hosts;
use crate::packet::ip::IpPacket;

/// A packet is forgotten after `WAYS` more fall in its set: some 8,000 packets later, and within
/// 1,000 for one packet in 100,000.
const SETS: usize = 1024;
const WAYS: usize = 8;

/// When and where a packet was captured.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sighting {
    pub(crate) time: Duration,
    /// A hash of the interface and the link header that it was captured with. It is set only for a
    /// packet with no IP id, in a capture that tells interfaces apart.
    pub(crate) vantage: Option<u16>,
}

impl Sighting {
    fn is_copy_of(self, earlier: Self) -> bool {
        // With no IP id, a real resend looks just like a copy made by the capture. They differ in
        // that a resend passes the same interface later, and a copy comes from another interface.
        let sent_again =
            self.vantage.is_some() && self.vantage == earlier.vantage && self.time != earlier.time;
        self.time.abs_diff(earlier.time) <= DUPLICATE_WINDOW && !sent_again
    }
}

#[derive(Clone, Default)]
struct Set {
    fingerprints: [u64; WAYS],
    sightings: [Sighting; WAYS],
    newest: usize,
}

/// A cache of the latest packets' fingerprints.
pub(crate) struct Duplicates {
    sets: Vec<Set>,
}

impl Duplicates {
    pub(crate) fn new() -> Self {
        Self { sets: vec![Set::default(); SETS] }
    }

    /// Remembers `packet`, unless it is a copy of one that is remembered.
    #[inline(always)]
    pub(crate) fn is_copy(&mut self, packet: &IpPacket<'_>, sighting: Sighting) -> bool {
        // Unseeded, so that a capture reads the same every time.
        let mut hasher = FixedState::default().build_hasher();
        hasher.write_u128(packet.hosts.source);
        hasher.write_u128(packet.hosts.destination);
        hasher.write_u32(packet.id.unwrap_or(0));
        hasher.write_u32(packet.fragment.map_or(0, |it| u32::from(it.offset) + 1));
        hasher.write(packet.payload.captured);
        let fingerprint = hasher.finish();
        let set = &mut self.sets[fingerprint as usize % SETS];
        let way = match set.fingerprints.iter().position(|&known| known == fingerprint) {
            Some(way) if sighting.is_copy_of(set.sightings[way]) => return true,
            Some(way) => way,
            None => {
                set.newest = (set.newest + 1) % WAYS;
                set.newest
            }
        };
        set.fingerprints[way] = fingerprint;
        set.sightings[way] = sighting;
        false
    }
}

/// The way by which an IP packet came into the capture.
#[derive(Clone, Copy)]
pub(crate) struct Approach<'a> {
    pub(crate) time: Option<Duration>,
    /// The interface's number, or a hash of that and the tunnels around the packet. `None` in a
    /// capture that does not tell interfaces apart.
    pub(crate) place: Option<u32>,
    pub(crate) link_header: &'a [u8],
    /// How many tunnels are around the packet.
    pub(crate) depth: usize,
}

impl Approach<'_> {
    #[inline(always)]
    pub(crate) fn sighting(self, packet: &IpPacket<'_>) -> Option<Sighting> {
        let vantage = self.place.filter(|_| packet.id.is_none()).map(|place| {
            FixedState::default().hash_one((place, self.link_header, packet.hop_limit)) as u16
        });
        self.time.map(|time| Sighting { time, vantage })
    }

    /// The way on through a tunnel between `hosts`. The tunnel's own header is left out, since
    /// its sequence number would make a resend look like a copy from elsewhere.
    pub(crate) fn through(self, hosts: Hosts, link_header: &[u8]) -> Approach<'_> {
        let inside =
            |place| FixedState::default().hash_one((place, self.link_header, hosts)) as u32;
        Approach {
            time: self.time,
            place: self.place.map(inside),
            link_header,
            depth: self.depth + 1,
        }
    }
}
