//! Each flow of a capture, from its opening through its probe to its end.

use std::collections::BTreeMap;
use std::mem;
use std::ops::ControlFlow;

use gamewire_capture::{Closing, FlowInfo, Handler, Loss, Side, Skipped, Stamp, Warning};
use gamewire_core::protocol::{self, Transport};

use super::backlog::{Arrival, Backlog, Traffic};
use super::carrier::{self, Carrier, Preamble};
use super::probe::{Decision, Probe, transport_of};
use super::report::{Followed, Reporter};
use super::unread::{Neighbours, Notice, UnreadFlow};
use super::{Dissector, FlowSummary, Listener, PortTraffic, SkippedFrames, Summary};
use crate::GAMES;

pub(super) struct Flows<'a> {
    reporter: Reporter<'a>,
    neighbours: Neighbours,
    game_flows: u64,
    /// The bytes that were no game's, by whether TCP carried them and by port.
    other_ports: BTreeMap<(bool, u16), u64>,
    skipped_frames: BTreeMap<Skipped, u64>,
    /// The first packet of no game's flow that the snap length cut, and how many there were.
    cut_packets: Option<(Stamp, u64)>,
}

pub(super) struct Flow {
    info: FlowInfo,
    opened: Stamp,
    bytes: u64,
    /// Until it is known whether a proxy has put anything in front of the game.
    carrier: Option<Box<Carrier>>,
    /// Whether it is TCP with bytes missing, which may be the greeting before a SOCKS login.
    has_hole: bool,
    state: State,
}

enum State {
    /// Its protocol is not known yet.
    Probing(Box<(Probe, Backlog)>),
    /// Its connection wants to see more of it before it starts to read.
    Previewing(Box<(Followed, Backlog)>),
    Followed(Followed),
    /// It is no game's. It keeps what to say of it, until that has been said.
    Foreign(Option<Box<UnreadFlow>>),
}

impl<'a> Flows<'a> {
    pub(super) fn new(dissector: &'a Dissector, listener: &'a mut dyn Listener) -> Self {
        Self {
            reporter: Reporter { dissector, listener, first_time: None },
            neighbours: Neighbours::default(),
            game_flows: 0,
            other_ports: BTreeMap::new(),
            skipped_frames: BTreeMap::new(),
            cut_packets: None,
        }
    }

    pub(super) fn listener(&mut self) -> &mut dyn Listener {
        self.reporter.listener
    }

    pub(super) fn finish(mut self) -> Summary {
        if let Some((first, count)) = self.cut_packets {
            let reason = format!(
                "the capture's snap length cut off packets of flows that were not recognised: {count} from here on"
            );
            self.reporter.capture_warning(first, None, &reason);
        }
        let traffic = |((is_tcp, port), bytes)| PortTraffic {
            transport: if is_tcp { Transport::Tcp } else { Transport::Udp },
            port,
            bytes,
        };
        let mut other_ports: Vec<PortTraffic> = self.other_ports.into_iter().map(traffic).collect();
        other_ports.sort_by_key(|port| std::cmp::Reverse(port.bytes));
        let mut skipped_frames: Vec<SkippedFrames> = self
            .skipped_frames
            .into_iter()
            .map(|(kind, count)| SkippedFrames { kind, count })
            .collect();
        skipped_frames.sort_by_key(|frames| std::cmp::Reverse(frames.count));
        Summary { game_flows: self.game_flows, other_ports, skipped_frames, ..Summary::default() }
    }

    /// A flow's first state. Its protocol is sought as if it were the `direct` connection.
    fn start(&mut self, info: &FlowInfo, direct: &FlowInfo) -> State {
        match Probe::start(self.reporter.dissector, direct) {
            Ok(decision) => self.follow(info, decision, Backlog::default()),
            Err(probe) => State::Probing(Box::new((probe, Backlog::default()))),
        }
    }

    #[inline]
    fn take(&mut self, flow: &mut Flow, arrival: Arrival<'_>) {
        if flow.carrier.as_mut().is_some_and(|carrier| carrier.hold(arrival)) {
            self.unwrap_carrier(flow, false);
        } else {
            self.pass(flow, arrival);
        }
    }

    /// Passes on what follows a flow's carrier, once it is known where that ends.
    fn unwrap_carrier(&mut self, flow: &mut Flow, is_ending: bool) {
        let info = flow.info;
        let preamble = flow.carrier.as_ref().and_then(|it| it.preamble(&info, is_ending));
        let Some((preamble, carrier)) = preamble.and_then(|it| Some((it, flow.carrier.take()?)))
        else {
            return;
        };
        let is_probing = matches!(flow.state, State::Probing(_));
        match preamble {
            Preamble::Known { lengths, direct } => {
                if let Some(direct) = direct.filter(|_| is_probing) {
                    flow.state = self.start(&info, &direct);
                }
                carrier.after(lengths).for_each(|arrival| self.pass(flow, arrival));
            }
            Preamble::Broken => {
                let state = mem::replace(&mut flow.state, State::Foreign(None));
                if matches!(state, State::Previewing(_) | State::Followed(_)) {
                    self.game_flows -= 1;
                    let reason = "this flow is unread: its SOCKS5 handshake failed, or was not captured whole";
                    self.reporter.capture_warning(flow.opened, Some(info.endpoints.into()), reason);
                }
            }
        }
    }

    /// Takes traffic that is no carrier's.
    #[inline]
    fn pass(&mut self, flow: &mut Flow, arrival: Arrival<'_>) {
        let Flow { info, state, .. } = flow;
        if flow.has_hole
            && flow.bytes <= carrier::HANDSHAKE_BYTES
            && matches!(arrival.traffic, Traffic::Data(bytes) if carrier::is_login(bytes))
        {
            let ends = [arrival.from, arrival.from.other()].map(|it| info.endpoints[it.index()]);
            let reason = "what seems to be a SOCKS5 name and password is withheld";
            return self.reporter.capture_warning(arrival.at, Some(ends.into()), reason);
        }
        match state {
            State::Followed(followed) => self.reporter.deliver(info, followed, arrival),
            State::Foreign(_) => {}
            held => *held = self.hold(info, mem::replace(held, State::Foreign(None)), arrival),
        }
    }

    /// Adds to the traffic that is held back, and gives the flow's next state.
    fn hold(&mut self, info: &FlowInfo, state: State, arrival: Arrival<'_>) -> State {
        match state {
            State::Probing(mut probing) => {
                let (probe, backlog) = &mut *probing;
                backlog.push(arrival);
                let decision = match arrival.traffic {
                    Traffic::Data(new) => {
                        probe.ask(self.reporter.dissector, backlog, (arrival.from, new))
                    }
                    Traffic::Loss(_) => None,
                };
                match decision {
                    Some(decision) => self.follow(info, decision, probing.1),
                    None if probe.has_candidates() && !backlog.is_full(info) => {
                        State::Probing(probing)
                    }
                    None => self.release(info, State::Probing(probing)),
                }
            }
            State::Previewing(previewing) => {
                let (followed, mut backlog) = *previewing;
                let previewed = backlog.len();
                backlog.push(arrival);
                self.preview(info, followed, backlog, previewed)
            }
            settled => settled,
        }
    }

    /// Stops holding a flow's traffic back, and makes the best of what it has shown.
    fn release(&mut self, info: &FlowInfo, state: State) -> State {
        match state {
            State::Probing(probing) => match *probing {
                (probe, backlog) if let Some(guess) = probe.guess() => {
                    let state = self.follow(info, guess, backlog);
                    self.release(info, state)
                }
                (_, backlog) => {
                    let unread = UnreadFlow::new(info, &backlog);
                    State::Foreign(unread.filter(|unread| !self.tell_of(unread)).map(Box::new))
                }
            },
            State::Previewing(previewing) => self.replay(info, previewing.0, &previewing.1),
            settled => settled,
        }
    }

    fn follow(&mut self, info: &FlowInfo, decision: Decision, backlog: Backlog) -> State {
        let Decision { game, server, is_server_guessed } = decision;
        let [client_end, server_end] =
            [server.other(), server].map(|side| info.endpoints[side.index()]);
        let flow =
            protocol::Flow::new(server_end.port(), info.from_start).with_client(client_end.ip());
        let follower = self.reporter.dissector.engines[game].connect(&flow);
        let mut followed = Followed { game: &GAMES[game], server, follower };
        self.game_flows += 1;
        for unread in self.neighbours.add_game(info, followed.game, server) {
            self.tell_of(&unread);
        }
        let Some(first) = backlog.replay().next().map(|arrival| arrival.at) else {
            return State::Previewing(Box::new((followed, backlog)));
        };
        if is_server_guessed {
            let reason = format!(
                "it is a guess, which `--port ADDRESS:PORT={}` settles, that {server_end} is the server: no message shows which end is",
                followed.game.name
            );
            self.reporter.flow_warning(info, &mut followed, first, &reason);
        }
        self.preview(info, followed, backlog, 0)
    }

    /// Shows a connection what it has not yet `previewed` of its traffic.
    fn preview(
        &mut self,
        info: &FlowInfo,
        mut followed: Followed,
        backlog: Backlog,
        previewed: usize,
    ) -> State {
        let mut wants_more = false;
        for (from, bytes) in backlog.intact(info, previewed) {
            wants_more = followed.follower.preview(followed.direction(from), bytes);
        }
        if wants_more && !backlog.is_full(info) {
            return State::Previewing(Box::new((followed, backlog)));
        }
        self.replay(info, followed, &backlog)
    }

    fn replay(&mut self, info: &FlowInfo, mut followed: Followed, backlog: &Backlog) -> State {
        backlog.replay().for_each(|arrival| self.reporter.deliver(info, &mut followed, arrival));
        State::Followed(followed)
    }

    /// Warns of an unread flow if it may be a game's, and tells whether it did.
    fn tell_of(&mut self, unread: &UnreadFlow) -> bool {
        let Some(clue) = unread.clue(self.reporter.dissector, &self.neighbours) else {
            return false;
        };
        let notice = Notice(unread, clue);
        self.reporter.capture_warning(unread.at, Some(notice.ends()), &notice.to_string());
        true
    }

    fn close_foreign(&mut self, info: &FlowInfo, bytes: u64, unread: Option<UnreadFlow>) {
        // A relay or a game's flow may have come since it was found to be foreign.
        if let Some(unread) = unread.filter(|unread| !self.tell_of(unread)) {
            if let Some((first, count)) = unread.cut {
                let total = self.cut_packets.get_or_insert((first, 0));
                *total =
                    (if first.frame < total.0.frame { first } else { total.0 }, total.1 + count);
            }
            self.neighbours.add_unread(unread);
        }
        if bytes > 0 {
            let [first, second] = info.endpoints.map(|end| end.port());
            let port = if info.from_start { second } else { first.min(second) };
            let is_tcp = transport_of(info) == Transport::Tcp;
            *self.other_ports.entry((is_tcp, port)).or_default() += bytes;
        }
    }
}

impl Handler for Flows<'_> {
    type Flow = Flow;

    fn open(&mut self, info: &FlowInfo, at: Stamp) -> Flow {
        self.reporter.first_time.get_or_insert(at.time);
        let is_stream = transport_of(info) == Transport::Tcp;
        Flow {
            info: *info,
            opened: at,
            bytes: 0,
            carrier: (is_stream && info.from_start).then(Box::default),
            has_hole: is_stream && !info.from_start,
            state: self.start(info, info),
        }
    }

    fn data(&mut self, flow: &mut Flow, at: Stamp, from: Side, bytes: &[u8]) {
        flow.bytes += bytes.len() as u64;
        self.take(flow, Arrival { at, from, traffic: Traffic::Data(bytes) });
    }

    fn loss(&mut self, flow: &mut Flow, at: Stamp, from: Side, loss: &Loss<'_>) {
        flow.bytes += loss.captured.len() as u64;
        flow.has_hole = transport_of(&flow.info) == Transport::Tcp;
        self.take(flow, Arrival { at, from, traffic: Traffic::Loss(*loss) });
    }

    fn payload(&mut self, at: Stamp, bytes: &[u8], bytes_after: usize) {
        self.reporter.listener.payload(at.frame, bytes, bytes_after);
    }

    fn rest(&mut self, flow: &mut Flow) -> bool {
        self.unwrap_carrier(flow, true);
        let Flow { info, state, .. } = flow;
        *state = self.release(info, mem::replace(state, State::Foreign(None)));
        let State::Followed(followed) = state else { return false };
        followed.follower.rest();
        true
    }

    fn doubts_leaps(&self) -> bool {
        true
    }

    fn close(&mut self, mut flow: Flow, at: Stamp, why: Closing) {
        self.unwrap_carrier(&mut flow, true);
        let Flow { info, opened, bytes, state, .. } = flow;
        let mut followed = match self.release(&info, state) {
            State::Followed(followed) => followed,
            State::Foreign(unread) => {
                return self.close_foreign(&info, bytes, unread.map(|it| *it));
            }
            State::Probing(_) | State::Previewing(_) => return,
        };
        self.reporter.finish(&info, &mut followed, at, why);
        self.reporter.listener.flow(&FlowSummary {
            game: followed.game,
            client: info.endpoints[followed.server.other().index()],
            server: info.endpoints[followed.server.index()],
            start: opened.time,
            duration: at.time.saturating_sub(opened.time),
            bytes,
            client_version: followed.follower.client_version(),
        });
    }

    fn warning(&mut self, at: Stamp, warning: &Warning) {
        self.reporter.capture_warning(at, None, &warning.to_string());
    }

    fn skipped(&mut self, _: Stamp, kind: Skipped) {
        *self.skipped_frames.entry(kind).or_default() += 1;
    }

    fn held_bytes(&self, flow: &Flow) -> usize {
        let of_state = match &flow.state {
            State::Probing(it) => size_of_val(&**it) + it.0.held_bytes() + it.1.held_bytes(),
            State::Previewing(it) => {
                size_of_val(&**it) + it.0.follower.held_bytes() + it.1.held_bytes()
            }
            State::Followed(followed) => followed.follower.held_bytes(),
            State::Foreign(unread) => unread.as_deref().map_or(0, size_of_val),
        };
        of_state + flow.carrier.as_deref().map_or(0, Carrier::held_bytes)
    }

    fn is_wanted(&self, flow: &Flow) -> bool {
        !matches!(flow.state, State::Foreign(_))
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.reporter.listener.before_read()
    }
}
