//! Which flows that went unread are worth a word, and what to say of them.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::net::{IpAddr, SocketAddr};

use gamewire_capture::{FlowInfo, LossCause, Side, Stamp};
use gamewire_core::protocol::Transport;

use super::Dissector;
use super::backlog::{Backlog, Traffic};
use super::probe::transport_of;
use crate::{GAMES, Game, limits};

/// A flow that no protocol has recognised.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnreadFlow {
    pub(super) info: FlowInfo,
    /// Its first packet with a payload.
    pub(super) at: Stamp,
    /// The first of its packets that the snap length cut, and how many of those were held.
    pub(super) cut: Option<(Stamp, u64)>,
    has_gap: bool,
}

/// Why an unread flow may be a game's all the same.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    kind: ClueKind,
    game: &'static Game,
    server: Side,
}

#[derive(Clone, Copy)]
enum ClueKind {
    UsualPort,
    Referral,
    SameHosts,
}

/// The hosts that games' flows have joined lately, and the unread flows between others.
#[derive(Default)]
pub(super) struct Neighbours {
    /// With the game, and its server's host.
    games: Recent<[IpAddr; 2], (&'static Game, IpAddr), { limits::GAME_HOST_PAIRS }>,
    unread: Recent<[IpAddr; 2], Vec<UnreadFlow>, { limits::UNREAD_HOST_PAIRS }>,
}

impl UnreadFlow {
    /// `None` if the flow has had no traffic.
    pub(super) fn new(info: &FlowInfo, backlog: &Backlog) -> Option<Self> {
        let mut flow =
            Self { info: *info, at: backlog.replay().next()?.at, cut: None, has_gap: false };
        for arrival in backlog.replay() {
            match arrival.traffic {
                Traffic::Loss(loss) if loss.cause == LossCause::SnapLength => {
                    flow.cut.get_or_insert((arrival.at, 0)).1 += 1;
                }
                Traffic::Loss(_) => flow.has_gap = true,
                Traffic::Data(_) => {}
            }
        }
        Some(flow)
    }

    /// Why it is worth a word, if it is.
    pub(super) fn clue(&self, dissector: &Dissector, neighbours: &Neighbours) -> Option<Clue> {
        let Self { info, .. } = self;
        let servers =
            if info.from_start { &[Side::Second][..] } else { &[Side::Second, Side::First] };
        let games = GAMES
            .iter()
            .zip(&dissector.engines)
            .filter(|(game, _)| game.transport == transport_of(info));
        let mut pairs = games.flat_map(|game| servers.iter().map(move |&server| (game, server)));
        let by_server = pairs.find_map(|((game, engine), server)| {
            let (client_end, server_end) = self.ends(server);
            let kind = if engine.expects(client_end.ip(), server_end) {
                ClueKind::Referral
            } else {
                game.ports.contains(&server_end.port()).then_some(ClueKind::UsualPort)?
            };
            Some(Clue { kind, game, server })
        });
        by_server.or_else(|| {
            let &(game, host) = neighbours.games.get(&hosts_of(info))?;
            let on_host = servers.iter().filter(|side| info.endpoints[side.index()].ip() == host);
            let server = on_host.min_by_key(|side| info.endpoints[side.index()].port());
            Some(Clue { kind: ClueKind::SameHosts, game, server: *server.unwrap_or(&Side::Second) })
        })
    }

    /// The client's end and the server's.
    pub(super) fn ends(&self, server: Side) -> (SocketAddr, SocketAddr) {
        (self.info.endpoints[server.other().index()], self.info.endpoints[server.index()])
    }
}

/// The warning about an unread flow.
pub(super) struct Notice<'a>(pub(super) &'a UnreadFlow, pub(super) Clue);

impl Notice<'_> {
    pub(super) fn ends(&self) -> (SocketAddr, SocketAddr) {
        self.0.ends(self.1.server)
    }
}

impl fmt::Display for Notice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(flow, Clue { kind, game, .. }) = self;
        let (transport, Game { name, title, .. }) = (transport_of(&flow.info), game);
        write!(f, "this flow is unread, though it ")?;
        match kind {
            ClueKind::UsualPort => write!(f, "is on a usual port of {title}"),
            ClueKind::Referral => write!(f, "goes where a login server of {title} sent a client"),
            ClueKind::SameHosts => write!(f, "joins the same hosts as a flow of {title}"),
        }?;
        if flow.cut.is_some() {
            return write!(
                f,
                ": the capture's snap length cut its packets; capture again with `-s 0`"
            );
        }
        let cause = match transport {
            Transport::Tcp if !flow.info.from_start => {
                "its start was not captured, and the rest is of no known game, or enciphered"
            }
            Transport::Tcp if flow.has_gap => {
                "part of its start was lost, and the rest is of no known game, or enciphered"
            }
            Transport::Tcp => {
                "it starts as no known game does, or under a cipher that is not known"
            }
            Transport::Udp => "its first datagrams are of no known game, or tell too little",
        };
        let (protocol, port) =
            (if game.transport == transport { name } else { "PROTOCOL" }, self.ends().1.port());
        write!(f, ": {cause}. If it is a game's, try `--port {port}={protocol}`")?;
        if game.transport == transport && !game.options().is_empty() {
            write!(f, ", and the options in `gamewire list`")?;
        }
        Ok(())
    }
}

impl Neighbours {
    /// Notes a game's flow, and gives the unread flows that have ended between the same hosts.
    pub(super) fn add_game(
        &mut self,
        info: &FlowInfo,
        game: &'static Game,
        server: Side,
    ) -> Vec<UnreadFlow> {
        self.games.insert(hosts_of(info), (game, info.endpoints[server.index()].ip()));
        self.unread.remove(&hosts_of(info)).unwrap_or_default()
    }

    /// Keeps an unread flow that has ended, in case a game's flow joins its hosts later.
    pub(super) fn add_unread(&mut self, flow: UnreadFlow) {
        let hosts = hosts_of(&flow.info);
        let mut flows = self.unread.remove(&hosts).unwrap_or_default();
        flows.drain(..flows.len().saturating_sub(limits::UNREAD_FLOWS_OF_A_PAIR - 1));
        flows.reserve_exact(1);
        flows.push(flow);
        self.unread.insert(hosts, flows);
    }
}

fn hosts_of(info: &FlowInfo) -> [IpAddr; 2] {
    let [first, second] = info.endpoints.map(|end| end.ip());
    [first.min(second), first.max(second)]
}

/// A map that keeps at least its latest `N` entries, and at most twice as many.
struct Recent<K, V, const N: usize> {
    newer: HashMap<K, V>,
    older: HashMap<K, V>,
}

impl<K: Eq + Hash, V, const N: usize> Recent<K, V, N> {
    fn get(&self, key: &K) -> Option<&V> {
        self.newer.get(key).or_else(|| self.older.get(key))
    }

    fn insert(&mut self, key: K, value: V) {
        if self.newer.len() == N {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.insert(key, value);
    }

    fn remove(&mut self, key: &K) -> Option<V> {
        self.newer.remove(key).or_else(|| self.older.remove(key))
    }
}

impl<K, V, const N: usize> Default for Recent<K, V, N> {
    fn default() -> Self {
        Self { newer: HashMap::new(), older: HashMap::new() }
    }
}
