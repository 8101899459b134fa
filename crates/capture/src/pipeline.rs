//! Takes each frame through the layers, from its link header to its flow.

use std::ops::Range;
use std::time::Duration;

use etherparse::IpNumber;

use crate::clock::Clock;
use crate::duplicates::{Approach, Duplicates};
use crate::flows::Flows;
use crate::fragments::Fragments;
use crate::frame::{Frame, Interface};
use crate::limits::{SWEEP_INTERVAL, TUNNEL_DEPTH};
use crate::packet::ip::IpPacket;
use crate::packet::link::Typed;
use crate::packet::transport::{Datagram, Segment};
use crate::packet::{Hosts, Payload, Skip, link, tunnel};
use crate::{Handler, Skipped, Stamp, Warning};

pub(crate) struct Pipeline<'h, H: Handler> {
    pub(crate) handler: &'h mut H,
    /// The latest frame.
    at: Stamp,
    /// The addresses of its bytes in memory.
    frame_memory: Range<usize>,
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
            frame_memory: 0..0,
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
        self.frame_memory = memory_of(frame.bytes);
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
        let approach = Approach {
            time: frame.time,
            // Version 1 of the cooked link mixes all interfaces and does not name them.
            place: (interface.link_type != link::LINUX_SLL).then_some(interface.number),
            link_header: link::steady_header(interface.link_type, frame.bytes, bytes),
            depth: 0,
        };
        self.ip(bytes, approach)
    }

    /// Goes on with what a tunnel between `hosts` carries.
    #[cold]
    #[inline(never)]
    fn tunnel(&mut self, hosts: Hosts, inner: Typed<'_>, outer: Approach<'_>) -> Result<(), Skip> {
        if outer.depth == TUNNEL_DEPTH {
            return Err(Skip::Other(Skipped::TooDeep));
        }
        let (frame, bytes) = (inner.1.captured, link::strip_typed(inner)?);
        self.ip(bytes, outer.through(hosts, &frame[..frame.len() - bytes.captured.len()]))
    }

    #[inline(always)]
    fn ip(&mut self, bytes: Payload<'_>, approach: Approach<'_>) -> Result<(), Skip> {
        let packet = IpPacket::parse(bytes)?;
        let Some(fragment) = packet.fragment else {
            return self.transport(&packet, approach);
        };
        if !self.is_copy(&packet, approach)
            && let Some(whole) =
                self.fragments.add(&packet, fragment, self.at, self.clock.now(), self.handler)?
        {
            let payload = whole.payload();
            let packet = IpPacket { fragment: None, payload, ..packet }.skip_extensions()?;
            if packet.fragment.is_some() {
                return Err(Skip::Malformed("IP fragment"));
            }
            self.transport(&packet, approach)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn transport(&mut self, packet: &IpPacket<'_>, approach: Approach<'_>) -> Result<(), Skip> {
        if packet.protocol == IpNumber::TCP {
            let segment = Segment::parse(packet)?;
            self.show_payload(segment.payload.captured);
            self.flows.segment(&segment, self.at, self.clock.now(), self.handler);
            return Ok(());
        }
        if self.is_copy(packet, approach) {
            return Ok(());
        }
        let inner = if packet.protocol == IpNumber::UDP {
            let datagram = Datagram::parse(packet)?;
            let Some(inner) = tunnel::in_udp(&datagram) else {
                self.show_payload(datagram.payload.captured);
                self.flows.datagram(&datagram, self.at, self.clock.now(), self.handler);
                return Ok(());
            };
            inner
        } else {
            tunnel::in_ip(packet.protocol, packet.payload)
        };
        self.tunnel(packet.hosts, inner?, approach)
    }

    #[inline(always)]
    fn show_payload(&mut self, bytes: &[u8]) {
        let own = memory_of(bytes);
        if self.frame_memory.contains(&own.start) {
            self.handler.payload(self.at, bytes, self.frame_memory.end.saturating_sub(own.end));
        }
    }

    /// A packet without a time cannot be shown to be a copy.
    #[inline(always)]
    fn is_copy(&mut self, packet: &IpPacket<'_>, approach: Approach<'_>) -> bool {
        approach.sighting(packet).is_some_and(|it| self.duplicates.is_copy(packet, it))
    }

    fn explain(&mut self, skip: Skip, interface: &mut Interface, frame: &Frame<'_>) {
        let kind = if let Skip::Other(kind) = skip { kind } else { Skipped::BadHeader };
        self.handler.skipped(self.at, kind);
        let warning = match skip {
            Skip::Malformed(layer) => {
                return self.handler.warning(self.at, &Warning::MalformedHeader { layer });
            }
            Skip::Other(Skipped::TooDeep) if !interface.warned_of_depth => {
                interface.warned_of_depth = true;
                return self.handler.warning(self.at, &Warning::TunnelsTooDeep);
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

fn memory_of(bytes: &[u8]) -> Range<usize> {
    let Range { start, end } = bytes.as_ptr_range();
    start.addr()..end.addr()
}
