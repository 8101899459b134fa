//! Whether each `--port` has met the traffic that it was meant for.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use gamewire::{Finding, FlowSummary, Game, Interest, Listener, Origin, Summary};

use crate::arguments::Server;
use crate::failure::{Failure, tell};
use crate::input::transport_name;

const MOST_NAMED: usize = 5;

/// Passes all on to a listener, and notes the flows on the way.
pub(crate) struct PortWatch<'a> {
    listener: &'a mut dyn Listener,
    /// Those that no flow has matched so far.
    unmet: Vec<(Server, &'static Game)>,
    /// The port, the transport and the protocol of each game's server.
    seen: BTreeSet<(u16, &'static str, &'static str)>,
}

impl<'a> PortWatch<'a> {
    pub(crate) fn new(servers: &[(Server, String)], listener: &'a mut dyn Listener) -> Self {
        let unmet = servers.iter().filter_map(|(at, name)| Some((*at, Game::find(name).ok()?)));
        Self { listener, unmet: unmet.collect(), seen: BTreeSet::new() }
    }

    /// Refuses a port that has carried only the other transport, and tells of one that was not used.
    pub(crate) fn check(self, summary: &Summary) -> Result<(), Failure> {
        let others = summary.other_ports.iter();
        let others = others.map(|it| (it.port, transport_name(it.transport), "no game"));
        let all: Vec<(u16, &str, &str)> = self.seen.iter().copied().chain(others).collect();
        let named =
            all.iter().take(MOST_NAMED).map(|(port, by, game)| format!("{game} on {port}/{by}"));
        let held = named.collect::<Vec<_>>().join(", ");
        for (server, game) in self.unmet {
            let (own, (port, given)) = (transport_name(game.transport), server.port_and_text());
            let carried: BTreeSet<&str> =
                all.iter().filter(|it| it.0 == port).map(|it| it.1).collect();
            if let Some(other) = carried.first().filter(|_| !carried.contains(own)) {
                return Err(Failure::Usage(format!(
                    "--port {given}={}: {} runs on {own}, and port {port} has only {other} here. The input has {held}",
                    game.name, game.title
                )));
            }
            // With no game at all, the ports are told of anyway.
            if !self.seen.is_empty() {
                tell(format_args!(
                    "--port {given}={} matched no flow. The input has {held}",
                    game.name
                ));
            }
        }
        Ok(())
    }
}

impl Server {
    fn port_and_text(self) -> (u16, String) {
        match self {
            Self::OnPort(port) => (port, port.to_string()),
            Self::At(address) => (address.port(), address.to_string()),
        }
    }
}

impl Listener for PortWatch<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        self.listener.finding(finding);
    }

    fn interest(&mut self, game: &'static Game, origin: &Origin) -> Interest {
        self.listener.interest(game, origin)
    }

    fn flow(&mut self, flow: &FlowSummary) {
        self.unmet.retain(|&(server, game)| {
            let is_there = match server {
                Server::OnPort(port) => port == flow.server.port(),
                Server::At(address) => address == flow.server,
            };
            !(is_there && game.name == flow.game.name)
        });
        self.seen.insert((flow.server.port(), transport_name(flow.game.transport), flow.game.name));
        self.listener.flow(flow);
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.listener.before_read()
    }
}
