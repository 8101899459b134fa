//! Takes each frame through the layers, from its link header to its flow.

use std::time::Duration;

use etherparse::IpNumber;

use crate::clock::Clock;
use crate::duplicates::{self, Duplicates, Sighting};
use crate::flows::Flows;
use crate::fragments::Fragments;
use crate::frame::{Frame, Interface};
use crate::limits::SWEEP_INTERVAL;
use crate::packet::ip::IpPacket;
use crate::packet::transport::{Datagram, Segment};
use crate::packet::{Payload, Skip, link};
use crate::{Handler, Skipped, Stamp, Warning};

pub(crate) struct Pipeline<'h, H: Handler> {
    pub(crate) handler: &'h mut H,
    /// The latest frame.
    at: Stamp,
    clock: Clock,
    next_sweep: Duration,
    duplicates: Duplicates,
    fragments: Fragments,
    flows: Flows<H::Flow>,
}

impl<'h, H: Handler> Pipeline<'h, H> {
    pub(crate) fn new(handler: &'h mut H) -> Self {
        Self {
            clock: Clock::new(handler.doubts_leaps()),
            handler,
            at: Stamp::default(),
            next_sweep: Duration::ZERO,
            duplicates: Duplicates::new(),
            fragments: Fragments::default(),
            flows: Flows::new(),
        }
    }

    /// Counts frames that are not packets.
    pub(crate) fn skip_frames(&mut self, count: u64) {
        self.at.frame = self.at.frame.saturating_add(count);
    }

    pub(crate) fn frame(&mut self, interface: &mut Interface, frame: &Frame<'_>) {
        self.at = Stamp::new(self.at.frame.saturating_add(1), frame.time.unwrap_or(self.at.time));
        self.clock.advance(self.at.time);
        let passed = self.clock.confirmed();
        if passed > self.next_sweep {
            self.next_sweep = passed.saturating_add(SWEEP_INTERVAL);
            self.fragments.sweep(passed, self.handler);
            self.flows.sweep(passed, self.handler);
        }
        if let Err(skip) = self.network(interface, frame) {
            self.explain(skip, interface, frame);
        }
    }

    /// The number of the latest frame.
    pub(crate) fn frames(&self) -> u64 {
        self.at.frame
    }

    /// Closes everything that is open.
    pub(crate) fn finish(self) {
        self.fragments.finish(self.handler);
        self.flows.finish(self.handler);
    }

    #[inline]
    fn network(&mut self, interface: &Interface, frame: &Frame<'_>) -> Result<(), Skip> {
        let bytes = Payload::of_frame(frame.bytes, frame.original_length);
        let bytes = link::strip(interface.link_type, bytes)?;
        let packet = IpPacket::parse(bytes)?;

        // Version 1 of the cooked link mixes all interfaces and does not name them.
        let needs_vantage = packet.id.is_none() && interface.link_type != link::LINUX_SLL;
        let vantage = needs_vantage.then(|| {
            let link_header = &frame.bytes[..frame.bytes.len() - bytes.captured.len()];
            duplicates::vantage(interface.number, link_header, packet.hop_limit)
        });
        let sighting = frame.time.map(|time| Sighting { time, vantage });

        let Some(fragment) = packet.fragment else {
            return self.transport(&packet, sighting);
        };
        if !self.is_copy(&packet, sighting)
            && let Some(whole) =
                self.fragments.add(&packet, fragment, self.at, self.clock.now(), self.handler)?
        {
            let payload = whole.payload();
            let packet = IpPacket { fragment: None, payload, ..packet }.skip_extensions()?;
            if packet.fragment.is_some() {
                return Err(Skip::Malformed("IP fragment"));
            }
            self.transport(&packet, sighting)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn transport(&mut self, packet: &IpPacket<'_>, sighting: Option<Sighting>) -> Result<(), Skip> {
        if packet.protocol == IpNumber::TCP {
            self.flows.segment(&Segment::parse(packet)?, self.at, self.clock.now(), self.handler);
        } else if !self.is_copy(packet, sighting) {
            self.flows.datagram(&Datagram::parse(packet)?, self.at, self.clock.now(), self.handler);
        }
        Ok(())
    }

    /// A packet without a time cannot be shown to be a copy.
    #[inline(always)]
    fn is_copy(&mut self, packet: &IpPacket<'_>, sighting: Option<Sighting>) -> bool {
        sighting.is_some_and(|sighting| self.duplicates.is_copy(packet, sighting))
    }

    fn explain(&mut self, skip: Skip, interface: &mut Interface, frame: &Frame<'_>) {
        let kind = if let Skip::Other(kind) = skip { kind } else { Skipped::BadHeader };
        self.handler.skipped(self.at, kind);
        let warning = match skip {
            Skip::Malformed(layer) => {
                return self.handler.warning(self.at, &Warning::MalformedHeader { layer });
            }
            _ if interface.warned => return,
            Skip::HeadersCut => Warning::HeadersCut { captured: frame.bytes.len() },
            Skip::Other(Skipped::Link(link_type)) => {
                Warning::UnsupportedLink { interface: interface.number, link_type }
            }
            Skip::Other(Skipped::RawIpAsEthernet | Skipped::WiFiAsEthernet) => {
                Warning::MislabelledLink { interface: interface.number, kind }
            }
            Skip::Other(_) => return,
        };
        interface.warned = true;
        self.handler.warning(self.at, &warning);
    }
}
