//! One tracked flow, from the handler's `open` to its `close`.

use std::time::Duration;

use super::key::ascends;
use crate::limits::{RESTING_BYTES, TCP_IDLE_TIMEOUT, TCP_LINGER, UDP_IDLE_TIMEOUT};
use crate::outlet::Outlet;
use crate::packet::transport::{Datagram, Route, Segment};
use crate::tcp::Connection;
use crate::{Closing, FlowInfo, Handler, LossCause, Side, Stamp, Transport, Warning};

pub(super) struct Flow<S> {
    /// The handler's state. A finished connection stays without it, to absorb retransmissions.
    state: Option<S>,
    /// Boxed to keep UDP flows small.
    connection: Option<Box<Connection>>,
    /// Whether [`Side::First`] has the lower address and port, which tells the sides of a packet
    /// apart.
    first_ascends: bool,
    /// The latest packet, and the capture's clock at it.
    latest: Stamp,
    active: Duration,
    /// Whether the handler has kept it through its timeout, with no packet since.
    is_resting: bool,
    /// This flow's share of the table's total.
    pub(super) held_bytes: usize,
}

impl<S> Flow<S> {
    pub(super) fn open_udp(route: Route, at: Stamp, handler: &mut impl Handler<Flow = S>) -> Self {
        let info = FlowInfo::new(Transport::Udp, route.endpoints(), false);
        Self::new(handler.open(&info, at), None, route)
    }

    pub(super) fn open_tcp(
        segment: &Segment<'_>,
        at: Stamp,
        handler: &mut impl Handler<Flow = S>,
    ) -> Self {
        let answers_syn = segment.syn && segment.ack.is_some();
        let route = if answers_syn { segment.route.reversed() } else { segment.route };
        let info = FlowInfo::new(Transport::Tcp, route.endpoints(), segment.syn);
        let connection = Box::new(Connection::new(segment.syn, at.time));
        Self::new(handler.open(&info, at), Some(connection), route)
    }

    fn new(state: S, connection: Option<Box<Connection>>, from_first: Route) -> Self {
        Self {
            state: Some(state),
            connection,
            first_ascends: ascends(from_first),
            latest: Stamp::default(),
            active: Duration::ZERO,
            is_resting: false,
            held_bytes: 0,
        }
    }

    #[inline]
    fn sender(&self, route: Route) -> Side {
        if ascends(route) == self.first_ascends { Side::First } else { Side::Second }
    }

    #[inline]
    pub(super) fn touch(&mut self, at: Stamp, now: Duration) {
        (self.latest, self.active, self.is_resting) = (at, now, false);
    }

    #[inline]
    pub(super) fn datagram(
        &mut self,
        datagram: &Datagram<'_>,
        handler: &mut impl Handler<Flow = S>,
    ) {
        let (from, payload) = (self.sender(datagram.route), datagram.payload);
        let Some(flow) = &mut self.state else { return };
        let mut outlet = Outlet { handler, flow, at: self.latest };
        if payload.missing > 0 && outlet.is_wanted() {
            outlet.loss(from, payload.missing.into(), payload.cause, payload.captured);
        } else {
            outlet.data(from, payload.captured);
        }
    }

    /// Whether `segment` is of a new connection between the same ports.
    #[inline]
    pub(super) fn is_replaced_by(&self, segment: &Segment<'_>, at: Stamp) -> bool {
        let from = self.sender(segment.route);
        self.connection.as_ref().is_some_and(|it| it.is_replaced_by(from, segment, at.time))
    }

    #[inline]
    pub(super) fn segment(&mut self, segment: &Segment<'_>, handler: &mut impl Handler<Flow = S>) {
        let (from, at) = (self.sender(segment.route), self.latest);
        let (Some(flow), Some(connection)) = (&mut self.state, &mut self.connection) else {
            return;
        };
        let skipped = connection.bytes_before_start(from, segment);
        if skipped > 0 && handler.is_wanted(flow) {
            let [source, destination] = segment.route.endpoints();
            handler.warning(at, &Warning::DataBeforeStart { source, destination, skipped });
        }
        connection.accept(from, segment, self.active, &mut Outlet { handler, flow, at });
        if connection.is_complete() {
            self.close(Closing::Finished, handler);
        }
    }

    /// Acts on the time that has passed in silence. Returns whether the flow is to be kept.
    pub(super) fn sweep(&mut self, now: Duration, handler: &mut impl Handler<Flow = S>) -> bool {
        let (timeout, why) = match &self.connection {
            None => (UDP_IDLE_TIMEOUT, Closing::Idle),
            Some(connection) if connection.is_ending() => (TCP_LINGER, Closing::Finished),
            Some(_) => (TCP_IDLE_TIMEOUT, Closing::Idle),
        };
        if now.saturating_sub(self.active) > timeout {
            self.is_resting = why == Closing::Idle && self.rest(handler);
            if !self.is_resting {
                self.close(why, handler);
            }
            return self.is_resting;
        }
        if let (Some(flow), Some(connection)) = (&mut self.state, &mut self.connection) {
            connection.expire_holes(now, &mut Outlet { handler, flow, at: self.latest });
        }
        true
    }

    /// Delivers what is held, and tells whether the flow may stay open through its silence.
    fn rest(&mut self, handler: &mut impl Handler<Flow = S>) -> bool {
        let Some(flow) = &mut self.state else { return false };
        if let Some(connection) = &mut self.connection {
            connection
                .flush(LossCause::NotCaptured, &mut Outlet { handler, flow, at: self.latest });
        }
        handler.held_bytes(flow) <= RESTING_BYTES && handler.rest(flow)
    }

    pub(super) fn is_resting(&self) -> bool {
        self.is_resting
    }

    /// Delivers what is held, and hands the state back.
    pub(super) fn close(&mut self, mut why: Closing, handler: &mut impl Handler<Flow = S>) {
        let Some(mut flow) = self.state.take() else { return };
        if let Some(connection) = &mut self.connection {
            let cause = match why {
                Closing::Evicted(_) => LossCause::HoldLimit,
                _ => LossCause::NotCaptured,
            };
            connection.flush(cause, &mut Outlet { handler, flow: &mut flow, at: self.latest });
            if why == Closing::EndOfCapture && connection.is_ending() {
                why = Closing::Finished;
            }
        }
        handler.close(flow, self.latest, why);
    }

    /// Brings this flow's share of `total` up to date.
    #[inline]
    pub(super) fn recount(&mut self, total: &mut u64, handler: &impl Handler<Flow = S>) {
        let ours = self.connection.as_ref().map_or(0, |connection| connection.held_bytes());
        let theirs = self.state.as_ref().map_or(0, |flow| handler.held_bytes(flow));
        *total -= self.held_bytes as u64;
        // Capped so that no answer from the handler can overflow the total.
        self.held_bytes = ours.saturating_add(theirs).min(u32::MAX as usize);
        *total += self.held_bytes as u64;
    }

    /// The flow's rank when some have to be evicted: the lowest go first.
    pub(super) fn worth(&self, handler: &impl Handler<Flow = S>) -> (bool, u64) {
        (self.state.as_ref().is_some_and(|flow| handler.is_wanted(flow)), self.latest.frame)
    }
}
