//! Which value has which stand-in.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use gamewire_core::inspect::Personal;

use super::prose;
use crate::limits::STAND_INS;

/// These are reserved, and so are no host's. Sample captures use the start of the second range.
const IPV4_BASE: Ipv4Addr = Ipv4Addr::new(240, 0, 0, 0);
const IPV6_BASE: Ipv6Addr = Ipv6Addr::new(0x2001, 0xdb8, 0xffff, 0, 0, 0, 0, 0);
/// It is far from the small ids that servers give out, and all that count from it fit an `i32`.
const NUMBER_BASE: u32 = 900_000_000;

/// How much of a text is searched for names and addresses, and how many its stand-in tells of.
const SEARCHED_BYTES: usize = 4096;
const MOST_MENTIONS: usize = 4;
/// Shorter names are everyday words too.
const SHORTEST_MENTIONED: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct StandIns {
    hosts: Numbering,
    by_kind: HashMap<Personal, Numbering>,
    /// Bit `n` is set if a name or an account has `n` bytes.
    name_lengths: u64,
    /// What follows the stand-in of a text. It is kept, as a name that is learnt later must not change it.
    mentions: HashMap<(Personal, u32), Box<str>>,
}

#[derive(Clone, Copy, Hash)]
enum Original<'a> {
    Text(&'a str),
    Number(u64),
    Host(IpAddr),
}

/// Numbers values from 1. It keeps a keyed hash of 128 bits in place of each, however long that is.
#[derive(Clone, Debug, Default)]
struct Numbering {
    keys: [RandomState; 2],
    numbers: HashMap<[u64; 2], u32>,
    has_passed_limit: bool,
}

impl Numbering {
    fn digest(&self, value: Original<'_>) -> [u64; 2] {
        self.keys.each_ref().map(|key| key.hash_one(value))
    }

    fn known(&self, value: Original<'_>) -> Option<u32> {
        self.numbers.get(&self.digest(value)).copied()
    }

    /// Its number, and whether it is new.
    fn number(&mut self, value: Original<'_>) -> Option<(u32, bool)> {
        let (digest, count) = (self.digest(value), self.numbers.len());
        if let Some(&number) = self.numbers.get(&digest) {
            return Some((number, false));
        }
        if count >= STAND_INS {
            self.has_passed_limit = true;
            return None;
        }
        let number = count as u32 + 1;
        self.numbers.insert(digest, number);
        Some((number, true))
    }
}

impl StandIns {
    pub(super) fn has_passed_limit(&self) -> bool {
        self.by_kind.values().chain([&self.hosts]).any(|numbering| numbering.has_passed_limit)
    }

    pub(super) fn knows_host(&self, address: IpAddr) -> bool {
        self.hosts.known(Original::Host(address)).is_some()
    }

    pub(super) fn host(&mut self, address: IpAddr) -> IpAddr {
        match address {
            IpAddr::V4(address) => self.ipv4(address).into(),
            IpAddr::V6(address) => match address.to_ipv4_mapped() {
                Some(inner) => self.ipv4(inner).to_ipv6_mapped().into(),
                None if address.is_unspecified() => address.into(),
                None => {
                    let number = u128::from(self.host_number(address.into()));
                    Ipv6Addr::from_bits(IPV6_BASE.to_bits() + number).into()
                }
            },
        }
    }

    /// The addresses that mean nobody and everybody stay.
    pub(super) fn ipv4(&mut self, address: Ipv4Addr) -> Ipv4Addr {
        if address.is_unspecified() || address.is_broadcast() {
            return address;
        }
        Ipv4Addr::from_bits(IPV4_BASE.to_bits() + self.host_number(address.into()))
    }

    fn host_number(&mut self, address: IpAddr) -> u32 {
        self.hosts.number(Original::Host(address)).map_or(0, |(number, _)| number)
    }

    /// The stand-in of an integer of at least 32 bits.
    pub(super) fn number(&mut self, kind: Personal, value: u64) -> Option<u32> {
        if let (Personal::Address, Ok(bits)) = (kind, u32::try_from(value)) {
            return Some(self.ipv4(Ipv4Addr::from_bits(bits)).to_bits());
        }
        let (number, _) = self.by_kind.entry(kind).or_default().number(Original::Number(value))?;
        Some(NUMBER_BASE + number)
    }

    pub(super) fn text(&mut self, kind: Personal, text: &str) -> Option<String> {
        if let (Personal::Address, Ok(address)) = (kind, text.parse()) {
            return Some(self.host(address).to_string());
        }
        let (number, is_new) =
            self.by_kind.entry(kind).or_default().number(Original::Text(text))?;
        match kind {
            Personal::Name | Personal::Account => {
                self.name_lengths |= 1_u64.unbounded_shl(text.len().try_into().unwrap_or(u32::MAX));
            }
            Personal::Typed | Personal::Address if is_new => {
                let mentions = self.mentions_in(&text[..text.floor_char_boundary(SEARCHED_BYTES)]);
                if !mentions.is_empty() {
                    self.mentions.insert((kind, number), mentions.join(" ").into());
                }
            }
            _ => {}
        }
        Some(match self.mentions.get(&(kind, number)) {
            Some(mentions) => format!("{} {mentions}", label(kind, number)),
            None => label(kind, number),
        })
    }

    /// The stand-ins of the first known names in `text`, and of its addresses.
    fn mentions_in(&mut self, text: &str) -> Vec<String> {
        let (mut mentions, mut start) = (Vec::new(), 0);
        while start < text.len() && mentions.len() < MOST_MENTIONS {
            let name = self.name_at(text, start);
            start += name.as_ref().map_or(1, |(_, length)| *length);
            mentions.extend(name.map(|(name, _)| name));
        }
        for found in prose::addresses(text).iter().take(MOST_MENTIONS - mentions.len()) {
            let host = self.host(found.address);
            let with_port = found.port.map(|port| SocketAddr::new(host, port).to_string());
            mentions.push(with_port.unwrap_or_else(|| host.to_string()));
        }
        mentions
    }

    /// The stand-in and the length of the longest known name or account that starts there.
    fn name_at(&self, text: &str, start: usize) -> Option<(String, usize)> {
        if !prose::is_word_edge(text, start) {
            return None;
        }
        let lengths = (SHORTEST_MENTIONED..u64::BITS as usize).rev().filter(|&length| {
            self.name_lengths >> length & 1 == 1 && prose::is_word_edge(text, start + length)
        });
        lengths.map(|length| &text[start..start + length]).find_map(|words| {
            [Personal::Name, Personal::Account].into_iter().find_map(|kind| {
                let number = self.by_kind.get(&kind)?.known(Original::Text(words))?;
                Some((label(kind, number), words.len()))
            })
        })
    }
}

fn label(kind: Personal, number: u32) -> String {
    format!("{}-{number}", if kind == Personal::Typed { "text" } else { kind.name() })
}
