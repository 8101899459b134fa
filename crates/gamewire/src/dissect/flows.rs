//! Each flow of a capture, from its opening through its probe to its end.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Duration;

use gamewire_capture::{Closing, FlowInfo, Handler, Loss, LossCause, Side, Stamp, Warning};
use gamewire_core::protocol::{self, Transport};
use gamewire_core::{Direction, Event};

use super::probe::{Decision, Probe, Traffic, transport_of};
use super::{Dissector, FlowSummary, Listener, PortTraffic, Summary};
use crate::engine::{Follower, Outlet};
use crate::{Finding, GAMES, Game, Origin};

pub(super) struct Flows<'a> {
    dissector: &'a Dissector,
    listener: &'a mut dyn Listener,
    first_time: Option<Duration>,
    game_flows: u64,
    /// The bytes that were no game's, by whether TCP carried them and by port.
    other_ports: BTreeMap<(bool, u16), u64>,
    /// The first packet of no game's flow that the snap length cut, and how many there were.
    cut_packets: Option<(Stamp, u64)>,
}

pub(super) struct Flow {
    info: FlowInfo,
    opened: Stamp,
    bytes: u64,
    state: State,
}

enum State {
    Probing(Box<Probe>),
    Followed(Followed),
    Foreign,
}

struct Followed {
    game: &'static Game,
    server: Side,
    follower: Box<dyn Follower>,
}

impl<'a> Flows<'a> {
    pub(super) fn new(dissector: &'a Dissector, listener: &'a mut dyn Listener) -> Self {
        let other_ports = BTreeMap::new();
        Self {
            dissector,
            listener,
            first_time: None,
            game_flows: 0,
            other_ports,
            cut_packets: None,
        }
    }

    pub(super) fn finish(mut self) -> Summary {
        if let Some((first, count)) = self.cut_packets {
            let reason = format!(
                "the capture's snap length cut off packets of flows that were not recognised: {count} from here on"
            );
            self.capture_warning(first, &reason);
        }
        let traffic = |((is_tcp, port), bytes)| PortTraffic {
            transport: if is_tcp { Transport::Tcp } else { Transport::Udp },
            port,
            bytes,
        };
        let mut other_ports: Vec<PortTraffic> = self.other_ports.into_iter().map(traffic).collect();
        other_ports.sort_by_key(|port| std::cmp::Reverse(port.bytes));
        Summary { game_flows: self.game_flows, other_ports }
    }

    fn origin(&self, at: Stamp) -> Origin {
        let elapsed = at.time.saturating_sub(self.first_time.unwrap_or(at.time));
        Origin { frame: at.frame, time: at.time, elapsed, endpoints: None }
    }

    fn capture_warning(&mut self, at: Stamp, reason: &str) {
        self.listener.finding(&Finding::capture_warning(
            self.origin(at),
            reason,
            self.dissector.edition,
        ));
    }

    fn follow(&mut self, info: &FlowInfo, Decision { game, server }: Decision) -> Followed {
        self.game_flows += 1;
        let flow = protocol::Flow::new(info.endpoints[server.index()].port(), info.from_start);
        Followed {
            game: &GAMES[game],
            server,
            follower: self.dissector.engines[game].connect(&flow),
        }
    }

    fn take(&mut self, flow: &mut Flow, at: Stamp, from: Side, traffic: Traffic<'_>) {
        match &mut flow.state {
            State::Followed(followed) => self.deliver(&flow.info, followed, (at, from, traffic)),
            State::Probing(probe) => {
                match probe.offer(self.dissector, &flow.info, (at, from, traffic)) {
                    None if !probe.is_spent(&flow.info) => {}
                    decision => self.end_probe(flow, decision),
                }
            }
            State::Foreign => {}
        }
    }

    fn end_probe(&mut self, flow: &mut Flow, decision: Option<Decision>) {
        let State::Probing(probe) = &flow.state else { return };
        flow.state = match decision.or(probe.fallback()) {
            Some(decision) => {
                let mut followed = self.follow(&flow.info, decision);
                probe.replay().for_each(|held| self.deliver(&flow.info, &mut followed, held));
                State::Followed(followed)
            }
            None => {
                for (at, _, traffic) in probe.replay() {
                    if matches!(traffic, Traffic::Loss(Loss { cause: LossCause::SnapLength, .. })) {
                        self.cut_packets.get_or_insert((at, 0)).1 += 1;
                    }
                }
                State::Foreign
            }
        };
    }

    fn deliver(
        &mut self,
        info: &FlowInfo,
        followed: &mut Followed,
        (at, from, traffic): (Stamp, Side, Traffic<'_>),
    ) {
        let direction =
            if from == followed.server { Direction::ToClient } else { Direction::ToServer };
        self.with_outlet(info, followed, at, direction, |follower, outlet| match traffic {
            Traffic::Data(bytes) => follower.read(bytes, outlet),
            Traffic::Loss(loss) => {
                (outlet.sink)(Event::warning(direction, &loss.to_string(), loss.captured));
                follower.skip(loss.missing, outlet);
            }
        });
    }

    /// Lends `work` an outlet whose events become findings of this flow.
    fn with_outlet(
        &mut self,
        info: &FlowInfo,
        Followed { game, server, follower }: &mut Followed,
        at: Stamp,
        direction: Direction,
        work: impl FnOnce(&mut dyn Follower, Outlet<'_>),
    ) {
        let [client, server] = [server.other(), *server].map(|side| info.endpoints[side.index()]);
        let (origin, &Dissector { traced, edition, .. }) = (self.origin(at), self.dissector);
        let sink = &mut |event: Event<'_, dyn protocol::Item>| {
            let is_to_server = event.direction == Direction::ToServer;
            let endpoints = Some(if is_to_server { (client, server) } else { (server, client) });
            let finding = Finding::new(Some(Origin { endpoints, ..origin }), game, event);
            self.listener.finding(&Finding { edition, ..finding });
        };
        work(&mut **follower, Outlet { direction, traced, edition, sink });
    }

    fn close_followed(&mut self, flow: &Flow, mut followed: Followed, at: Stamp, why: Closing) {
        if let Closing::Evicted(_) = why {
            self.with_outlet(&flow.info, &mut followed, at, Direction::ToServer, |_, outlet| {
                (outlet.sink)(Event::warning(outlet.direction, &why.to_string(), &[]));
            });
        }
        for direction in Direction::BOTH {
            self.with_outlet(&flow.info, &mut followed, at, direction, |it, outlet| {
                it.finish(outlet)
            });
        }
        self.listener.flow(&FlowSummary {
            game: followed.game,
            client: flow.info.endpoints[followed.server.other().index()],
            server: flow.info.endpoints[followed.server.index()],
            start: flow.opened.time,
            duration: at.time.saturating_sub(flow.opened.time),
            bytes: flow.bytes,
            client_version: followed.follower.client_version(),
        });
    }
}

impl Handler for Flows<'_> {
    type Flow = Flow;

    fn open(&mut self, info: &FlowInfo, at: Stamp) -> Flow {
        self.first_time.get_or_insert(at.time);
        let state = match Probe::start(self.dissector, info) {
            Ok(decision) => State::Followed(self.follow(info, decision)),
            Err(probe) => State::Probing(probe),
        };
        Flow { info: *info, opened: at, bytes: 0, state }
    }

    fn data(&mut self, flow: &mut Flow, at: Stamp, from: Side, bytes: &[u8]) {
        flow.bytes += bytes.len() as u64;
        self.take(flow, at, from, Traffic::Data(bytes));
    }

    fn loss(&mut self, flow: &mut Flow, at: Stamp, from: Side, loss: &Loss<'_>) {
        flow.bytes += loss.captured.len() as u64;
        self.take(flow, at, from, Traffic::Loss(*loss));
    }

    fn close(&mut self, mut flow: Flow, at: Stamp, why: Closing) {
        self.end_probe(&mut flow, None);
        if let State::Followed(followed) = std::mem::replace(&mut flow.state, State::Foreign) {
            self.close_followed(&flow, followed, at, why);
        } else if flow.bytes > 0 {
            let [first, second] = flow.info.endpoints.map(|end| end.port());
            let port = if flow.info.from_start { second } else { first.min(second) };
            let is_tcp = transport_of(&flow.info) == Transport::Tcp;
            *self.other_ports.entry((is_tcp, port)).or_default() += flow.bytes;
        }
    }

    fn warning(&mut self, at: Stamp, warning: &Warning) {
        self.capture_warning(at, &warning.to_string());
    }

    fn held_bytes(&self, flow: &Flow) -> usize {
        match &flow.state {
            State::Probing(probe) => probe.held_bytes(),
            State::Followed(followed) => followed.follower.held_bytes(),
            State::Foreign => 0,
        }
    }

    fn is_wanted(&self, flow: &Flow) -> bool {
        !matches!(flow.state, State::Foreign)
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.listener.before_read()
    }
}
