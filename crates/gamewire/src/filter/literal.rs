//! A value in a filter. One path can lead to fields of several types, so it is read as each.

use std::cmp::Ordering;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use gamewire_core::inspect::{Names, View};
use gamewire_core::record::suggestion;
use ipnet::IpNet;

use super::error::Word;
use super::path::Own;
use super::resolve::Type;
use super::{FilterError, Value, moment};
use crate::schema::{Kind, Schema};
use crate::{Direction, GAMES, decimal};

#[derive(Clone, Debug)]
pub(super) struct Literal {
    pub(super) text: String,
    pub(super) bytes: Option<Vec<u8>>,
    integer: Option<i128>,
    float: Option<f64>,
    time: Option<Duration>,
    /// A lone address is a network of one.
    hosts: Option<(IpNet, Option<u16>)>,
}

impl Literal {
    pub(super) fn new(word: Word<'_>) -> Result<Self, FilterError> {
        let (text, bytes) = match word.text.strip_suffix('"').and_then(|it| it.split_once('"')) {
            Some(("r", raw)) => (raw.to_owned(), Some(raw.into())),
            Some((_, escaped)) => {
                let bytes = unescape(escaped).map_err(|reason| word.error(reason))?;
                (String::from_utf8_lossy(&bytes).into_owned(), Some(bytes))
            }
            None => {
                let digits = word.text.trim_start_matches("0x").replace([':', '-', '.'], "");
                (word.text.to_owned(), hex::decode(digits).ok())
            }
        };
        let integer = integer(&text);
        let float = integer.map(|integer| integer as f64).or_else(|| text.parse().ok());
        let time = decimal::seconds(&text).or_else(|| moment::date(&text));
        Ok(Self { hosts: hosts(&text), text, bytes, integer, float, time })
    }

    /// How a value compares to this; `None` if the two are of different types.
    pub(super) fn order_of(&self, value: Value<'_>) -> Option<Ordering> {
        match value {
            Value::Time(origin) => Some(origin.time.cmp(&self.time?)),
            Value::Endpoint(end) => self.order_of_host(end.ip(), Some(end.port())),
            Value::Field(View::Address(address)) => self.order_of_host(address.into(), None),
            Value::Field(View::Text(text)) => Some(text.cmp(&self.text)),
            Value::Field(View::Bytes(bytes)) => Some(bytes.cmp(self.bytes.as_deref()?)),
            Value::Field(View::Bool(flag)) => Some(flag.cmp(&self.flag()?)),
            // At the field's own precision, a value equals the digits that it is shown with.
            Value::Field(View::Float(number)) => number.partial_cmp(&(self.float? as f32)),
            Value::Field(View::Double(number)) => number.partial_cmp(&self.float?),
            Value::Field(view) => {
                let (number, names) = integer_of(view)?;
                self.order_of_integer(number, names)
            }
        }
    }

    pub(super) fn order_of_integer(&self, number: i128, names: Option<&Names>) -> Option<Ordering> {
        match self.integer_among(names) {
            Some(own) => Some(number.cmp(&own)),
            None => (number as f64).partial_cmp(&self.float?),
        }
    }

    pub(super) fn integer_among(&self, names: Option<&Names>) -> Option<i128> {
        self.integer.or_else(|| names?.parse(&self.text).map(i128::from))
    }

    fn order_of_host(&self, address: IpAddr, port: Option<u16>) -> Option<Ordering> {
        let (network, own_port) = self.hosts?;
        Some(if network.contains(&address) {
            own_port.map_or(Ordering::Equal, |own| port.cmp(&Some(own)))
        } else {
            address.cmp(&network.addr())
        })
    }

    fn flag(&self) -> Option<bool> {
        match self.text.to_lowercase().as_str() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    /// Checks that it can be compared with a value of this type, or else says what that takes.
    pub(super) fn suits(&self, ty: Type, schema: &Schema) -> Result<(), String> {
        let messages = || schema.messages().iter().map(|message| message.1);
        let one_of = |what: &str, known: Vec<&str>| match known.contains(&self.text.as_str()) {
            true => Ok(()),
            false => Err(format!("{what}{}", suggestion(&self.text, known))),
        };
        let (does_suit, wanted) = match ty {
            Type::Own(Own::Message) => return one_of("a message's name", messages().collect()),
            Type::Own(Own::Protocol) => {
                return one_of("a protocol's name", GAMES.iter().map(|game| game.name).collect());
            }
            Type::Own(Own::Direction) => {
                return one_of("`c2s` or `s2c`", Direction::BOTH.map(Direction::name).into());
            }
            Type::Field(Kind::Member(union)) => {
                // A member that has no layout goes by its name as a message.
                let members = union.members().iter().map(|member| member.name());
                return one_of("a member's name", members.chain(messages()).collect());
            }
            Type::Field(Kind::Integer { names: Some(names), .. })
                if self.float.is_none() && names.parse(&self.text).is_none() =>
            {
                return Err(format!("a number or a named value{}", names.suggestion(&self.text)));
            }
            Type::Field(Kind::Integer { names: Some(_), .. } | Kind::Text)
            | Type::Own(Own::Error | Own::Warning) => return Ok(()),
            Type::Field(Kind::Integer { .. } | Kind::Float | Kind::Double)
            | Type::Own(Own::Frame) => (self.float.is_some(), "a number"),
            Type::Field(Kind::Bool) => (self.flag().is_some(), "`true` or `false`"),
            Type::Field(Kind::Bytes) => (self.bytes.is_some(), "bytes such as `0a:ff`"),
            Type::Field(Kind::Address) => {
                (matches!(self.hosts, Some((_, None))), "an IP address or a network")
            }
            Type::Own(Own::Source | Own::Destination) => {
                (self.hosts.is_some(), "an IP address with or without a port, or a network")
            }
            Type::Own(Own::Time) => (self.time.is_some(), "seconds since 1970, or a date"),
            Type::Field(Kind::Group) => (false, "the name of one of its fields"),
        };
        if does_suit { Ok(()) } else { Err(wanted.to_owned()) }
    }
}

pub(super) fn integer_of(view: View<'_>) -> Option<(i128, Option<&'static Names>)> {
    match view {
        View::Unsigned(number) => Some((number.into(), None)),
        View::Signed(number) => Some((number.into(), None)),
        View::Named(number, names) => Some((number.into(), Some(names))),
        _ => None,
    }
}

/// As in Wireshark, a leading zero makes it octal.
fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    u64::from_str_radix(digits, radix).ok().map(|magnitude| sign * i128::from(magnitude))
}

fn hosts(text: &str) -> Option<(IpNet, Option<u16>)> {
    let network = text.parse().or(text.parse::<IpAddr>().map(IpNet::from)).ok();
    let end = text.parse::<SocketAddr>().ok().map(|end| (end.ip().into(), Some(end.port())));
    network.map(|network| (network, None)).or(end)
}

fn unescape(mut text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some((before, escape)) = text.split_once('\\') {
        let hex = || escape.get(1..3).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        let (byte, length) = match escape.chars().next() {
            Some(plain @ ('\\' | '"' | '\'')) => (plain as u8, 1),
            Some('n') => (b'\n', 1),
            Some('r') => (b'\r', 1),
            Some('t') => (b'\t', 1),
            Some('x') => (hex().ok_or("`\\x` needs two hex digits")?, 3),
            other => {
                let letter = other.unwrap_or_default();
                return Err(format!(
                    "`\\{letter}` is no escape; write `\\\\{letter}`, or r\"...\""
                ));
            }
        };
        bytes.extend(before.bytes().chain([byte]));
        text = &escape[length..];
    }
    bytes.extend(text.bytes());
    Ok(bytes)
}
