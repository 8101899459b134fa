//! The values that flags take.

use std::error::Error;
use std::fs::File;
use std::net::{IpAddr, SocketAddr};

use clap::ValueEnum;
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use gamewire::filter::Moment;
use gamewire::layouts::Layouts;
use gamewire::paste::Syntax;
use gamewire::{Direction, GAMES, Game};

use crate::input::transport_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum RecordFormat {
    #[default]
    Text,
    Json,
    Csv,
}

impl From<RecordFormat> for Format {
    /// No script of an earlier release reads CSV, so it is as free as text to follow the editions.
    fn from(format: RecordFormat) -> Self {
        if format == RecordFormat::Json { Self::Json } else { Self::Text }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Clock {
    /// Seconds from the input's start
    Relative,
    /// The date and the time
    Utc,
    /// Seconds since 1970
    Epoch,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Server {
    OnPort(u16),
    At(SocketAddr),
}

pub(super) fn syntax() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(["digits", "dump", "escapes", "array"]).map(|name| {
        match name.as_str() {
            "dump" => Syntax::Dump,
            "array" => Syntax::Array,
            "escapes" => Syntax::Escapes,
            _ => Syntax::Digits,
        }
    })
}

pub(super) fn layouts() -> impl TypedValueParser<Value = Layouts> {
    PathBufValueParser::new().try_map(|path| -> Result<Layouts, Box<dyn Error + Send + Sync>> {
        Ok(Layouts::read(File::open(path)?)?)
    })
}

pub(super) fn protocol() -> PossibleValuesParser {
    PossibleValuesParser::new(GAMES.iter().map(|game| PossibleValue::new(game.name)))
}

pub(super) fn direction() -> impl TypedValueParser<Value = Direction> {
    PossibleValuesParser::new(Direction::BOTH.map(Direction::name)).try_map(|name| name.parse())
}

pub(crate) fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("it needs a key, `=` and a value")?;
    Ok((key.to_owned(), value.to_owned()))
}

pub(crate) fn server_and_protocol(text: &str) -> Result<(Server, String), String> {
    let (server, protocol) =
        text.split_once('=').ok_or("it needs a port, `=` and a protocol, as in 2593=uo")?;
    let (server, transport) =
        server.split_once('/').map_or((server, None), |it| (it.0, Some(it.1)));
    if let (Some(given), Ok(game)) = (transport, Game::find(protocol))
        && given != transport_name(game.transport)
    {
        return Err(format!("{} runs on {} only", game.title, transport_name(game.transport)));
    }
    let server = (server.parse().map(Server::OnPort).ok().or(server.parse().map(Server::At).ok()))
        .ok_or("a port is a number up to 65535, and may follow an IP address and `:`")?;
    Ok((server, protocol.to_owned()))
}

pub(super) fn host(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let with_port = text.parse::<SocketAddr>().map(|end| (end.ip(), Some(end.port())));
    (text.parse().map(|address| (address, None)).or(with_port))
        .map_err(|_| "it needs an IP address, with or without a port; names are not looked up")
}

pub(super) fn moment(text: &str) -> Result<Moment, String> {
    text.parse().map_err(|error: gamewire::filter::FilterError| error.reason)
}

pub(super) fn hex_text(digits: &str) -> Result<String, hex::FromHexError> {
    Ok(String::from_utf8_lossy(&hex::decode(digits)?).into_owned())
}
