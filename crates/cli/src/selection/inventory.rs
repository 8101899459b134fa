//! What an input held, for when the filters leave nothing of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::net::SocketAddr;

use foldhash::HashMap;
use gamewire::{Content, Direction, Finding, Game, Origin, Role};

use crate::arguments::Clock;

const MOST_MESSAGES: usize = 8;
const MOST_SERVERS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Inventory {
    games: BTreeMap<&'static str, Traffic>,
    /// The places of the first and of the latest record that has a time.
    period: Option<(Origin, Origin)>,
    hidden_wrappers: u64,
}

#[derive(Debug, Default)]
struct Traffic {
    /// By direction.
    records: [u64; 2],
    messages: HashMap<&'static str, u64>,
    servers: BTreeSet<SocketAddr>,
}

impl Inventory {
    pub(super) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub(super) fn add(&mut self, game: &Game, finding: &Finding<'_>, is_hidden_wrapper: bool) {
        let traffic = self.games.entry(game.name).or_default();
        let direction = finding.direction.unwrap_or(Direction::ToServer);
        traffic.records[direction.index()] += 1;
        self.hidden_wrappers += u64::from(is_hidden_wrapper);
        if let Content::Message(item, Role::Payload) = finding.content {
            *traffic.messages.entry(item.name()).or_default() += 1;
        }
        let Some(origin) = finding.origin else { return };
        if let Some(ends) = origin.endpoints.filter(|_| traffic.servers.len() < MOST_SERVERS) {
            traffic.servers.insert(if direction == Direction::ToServer { ends.1 } else { ends.0 });
        }
        if origin.is_timed {
            let (_, latest) = self.period.get_or_insert((origin, origin));
            if origin.time > latest.time {
                *latest = origin;
            }
        }
    }
}

impl fmt::Display for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no message passed the filters")?;
        if self.hidden_wrappers > 0 {
            write!(f, ", but for {} wrappers, which -a shows", self.hidden_wrappers)?;
        }
        write!(f, ". The input holds:")?;
        for (name, Traffic { records: [up, down], messages, servers }) in &self.games {
            write!(f, "\n  {name}: {up} c2s and {down} s2c records")?;
            for (server, joint) in
                servers.iter().zip(std::iter::once(", with ").chain([", "; MOST_SERVERS]))
            {
                write!(f, "{joint}{server}")?;
            }
            let mut counts: Vec<(&str, u64)> =
                messages.iter().map(|(name, count)| (*name, *count)).collect();
            counts.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
            for (index, (name, count)) in counts.iter().take(MOST_MESSAGES).enumerate() {
                write!(f, "{}{name} {count}", if index == 0 { "\n    " } else { ", " })?;
            }
            if counts.len() > MOST_MESSAGES {
                write!(
                    f,
                    ", and {} more that `gamewire stats` lists",
                    counts.len() - MOST_MESSAGES
                )?;
            }
        }
        let Some((first, latest)) = &self.period else { return Ok(()) };
        let [from, to] = [first, latest].map(|origin| Clock::Relative.show(origin, 3));
        write!(f, "\n  from second {from} to {to}, and the first at {}", Clock::Utc.show(first, 3))
    }
}
