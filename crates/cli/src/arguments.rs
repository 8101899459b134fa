//! The command line.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use gamewire::paste::Syntax;
use gamewire::{Direction, Dissector, Edition, GAMES};

/// Reads Red Faction, SA-MP, Ghost Recon Online, WildStar and Ultima Online from captures, logs and hex.
#[derive(Debug, Parser)]
#[command(
    name = "gamewire",
    version,
    propagate_version = false,
    after_help = "\
Examples:
  gamewire dissect match.pcapng
  gamewire dissect match.pcapng -V --message chat
  gamewire decode --protocol samp --layer packet --direction c2s 'cd e8 03 00 00 00 00 00 00'
  gamewire list uo

Exit status: 0; 1 for malformed input or a damaged capture; 2 for wrong usage or a file that
cannot be opened."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print the messages in captures, packet logs or JSON records
    Dissect(Dissect),
    /// Print the messages in some hex
    Decode(Decode),
    /// Turn JSON records on standard input back into hex
    Encode(Encode),
    /// Sum up a capture's flows and messages
    Stats(Stats),
    /// Write a capture's messages as a pcapng that Wireshark can filter
    Export(Export),
    /// Show the protocols, a protocol's messages, or a message's fields
    List(List),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(gamewire completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  gamewire dissect match.pcapng --message 'player_*' --host 192.0.2.7
  gamewire dissect match.pcapng --errors -V -x
  gamewire dissect late.pcap --port 5000=uo -o uo.client-version=7.0.50.0
  gamewire dissect match.pcapng --format json | jq 'select(.message == \"chat\").fields.text'
  tcpdump -U -w - | gamewire dissect -")]
pub(crate) struct Dissect {
    #[command(flatten)]
    pub(crate) files: Files,
    #[command(flatten)]
    pub(crate) capture: Capture,
    #[command(flatten)]
    pub(crate) view: View,
    /// Show acks, frames and other wrappers in text too; JSON always has them
    #[arg(short = 'a', long, help_heading = "Output")]
    pub(crate) wrappers: bool,
    #[command(flatten)]
    pub(crate) selection: Selection,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  gamewire decode --protocol rf --direction s2c -V '00 18 00 00'
  xxd packet.bin | gamewire decode --protocol uo --layer packet --direction s2c")]
pub(crate) struct Decode {
    #[command(flatten)]
    pub(crate) layer: Layer,
    /// Digits, an array, a \x.. string, a dump or an entry of a log; standard input if left out
    pub(crate) hex: Vec<String>,
    /// How the hex is written, where its looks could mislead
    #[arg(long, value_parser = syntax())]
    pub(crate) syntax: Option<Syntax>,
    #[command(flatten)]
    pub(crate) view: View,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  gamewire dissect match.pcapng --format json | gamewire encode
  echo '{\"message\":\"stats_update\",\"fields\":{\"money\":1000,\"drunk_level\":0}}' |
    gamewire encode --protocol samp --layer packet --direction c2s")]
#[command(
    mut_arg("protocol", |arg| arg.required(false).requires("direction").help("The protocol; without it, each record's own, for one line each")),
    mut_arg("direction", |arg| arg.required(false).requires("protocol")),
    mut_arg("layer", |arg| arg.requires("protocol"))
)]
pub(crate) struct Encode {
    #[command(flatten)]
    pub(crate) layer: Layer,
}

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  gamewire stats match.pcapng --format json | jq .errors")]
pub(crate) struct Stats {
    #[command(flatten)]
    pub(crate) files: Files,
    #[command(flatten)]
    pub(crate) capture: Capture,
    /// Tables, or one JSON object
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
}

#[derive(Debug, Args)]
#[command(
    override_usage = "gamewire export [OPTIONS] [FILE]... <OUT>",
    after_help = "\
Example:
  gamewire export match.pcapng messages.pcapng
  tshark -r messages.pcapng -Y 'json.path_with_value == \"/message:chat\"'"
)]
pub(crate) struct Export {
    /// Captures, packet logs or JSON records, read in turn as one; - or none for standard input. The
    /// last name is the pcapng file to write, or - for standard output
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) capture: Capture,
    /// Overwrite OUT even if it is no earlier export
    #[arg(long)]
    pub(crate) force: bool,
    /// Mask passwords and keys, and withhold bytes that could hold them
    #[arg(long)]
    pub(crate) redact: bool,
    #[command(flatten)]
    pub(crate) selection: Selection,
}

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  gamewire list\n  gamewire list samp\n  gamewire list samp onfoot_sync"
)]
pub(crate) struct List {
    /// The protocol whose messages to show
    #[arg(value_parser = protocol())]
    pub(crate) protocol: Option<String>,
    /// The message whose fields to show
    pub(crate) message: Option<String>,
    #[command(flatten)]
    pub(crate) edition: EditionChoice,
}

#[derive(Debug, Args)]
pub(crate) struct Files {
    /// Captures, packet logs or JSON records, compressed or not, read in turn as one; - for standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(crate) paths: Vec<PathBuf>,
}

/// What the input does not tell.
#[derive(Debug, Args)]
pub(crate) struct Capture {
    /// What the input is, where its content does not tell
    #[arg(long, value_name = "FORMAT", value_parser = PossibleValuesParser::new(Dissector::input_formats()))]
    pub(crate) input_format: Option<String>,
    /// Set a protocol's option, as in uo.client-version=7.0.50.0; `gamewire list` has them
    #[arg(short = 'o', long = "option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub(crate) options: Vec<(String, String)>,
    /// Take the server on this port, or at ADDRESS:PORT, to speak this protocol
    #[arg(long = "port", value_name = "PORT=PROTOCOL", value_parser = server_and_protocol)]
    pub(crate) servers: Vec<(Server, String)>,
    #[command(flatten)]
    pub(crate) edition: EditionChoice,
}

/// Where in which protocol some bytes belong.
#[derive(Debug, Args)]
pub(crate) struct Layer {
    /// The protocol
    #[arg(short, long, required = true, value_parser = protocol())]
    pub(crate) protocol: Option<String>,
    /// The layer that the bytes start at; the outermost if left out
    #[arg(short, long)]
    pub(crate) layer: Option<String>,
    /// The way that the bytes travel
    #[arg(short, long, required = true, value_parser = direction())]
    pub(crate) direction: Option<Direction>,
    /// Set an option of the protocol; `gamewire list` has them
    #[arg(short = 'o', long = "option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub(crate) options: Vec<(String, String)>,
    #[command(flatten)]
    pub(crate) edition: EditionChoice,
}

/// The edition that the user asks for.
#[derive(Debug, Args)]
pub(crate) struct EditionChoice {
    /// The layouts to use: 1, 2 or latest [default: latest for text, 1 for JSON and export]
    #[arg(long, env = "GAMEWIRE_EDITION", hide_env_values = true)]
    pub(crate) edition: Option<Edition>,
}

/// How records are shown.
#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct View {
    /// One line a message, or JSON Lines
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
    /// Show each message's field tree, with every field's bits
    #[arg(short = 'V', long)]
    pub(crate) tree: bool,
    /// Show each message's bytes
    #[arg(short = 'x', long)]
    pub(crate) bytes: bool,
    /// Add `data` and `spans` to JSON records; in text, the same as -V
    #[arg(long)]
    pub(crate) spans: bool,
    /// Do not cut long lines
    #[arg(short, long)]
    pub(crate) wide: bool,
    /// Mask passwords and keys, and withhold bytes that could hold them
    #[arg(long)]
    pub(crate) redact: bool,
}

impl View {
    pub(crate) fn needs_tracing(&self) -> bool {
        self.tree || self.bytes || self.spans
    }
}

/// Which records are wanted.
#[derive(Debug, Args)]
#[command(next_help_heading = "Filters")]
pub(crate) struct Selection {
    /// Only messages with these names; * and ? are wildcards
    #[arg(short, long = "message", value_name = "NAME", value_delimiter = ',')]
    pub(crate) messages: Vec<String>,
    /// Only these protocols
    #[arg(short, long = "protocol", value_name = "PROTOCOL", value_delimiter = ',', value_parser = protocol())]
    pub(crate) protocols: Vec<String>,
    /// Only what travels this way
    #[arg(short, long, value_parser = direction())]
    pub(crate) direction: Option<Direction>,
    /// Only traffic to or from these hosts
    #[arg(long = "host", value_name = "ADDRESS[:PORT]", value_delimiter = ',', value_parser = host)]
    pub(crate) hosts: Vec<(IpAddr, Option<u16>)>,
    /// Only errors and warnings
    #[arg(long)]
    pub(crate) errors: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Server {
    OnPort(u16),
    At(SocketAddr),
}

fn syntax() -> impl TypedValueParser<Value = Syntax> {
    PossibleValuesParser::new(["digits", "dump", "escapes", "array"]).map(|name| {
        match name.as_str() {
            "dump" => Syntax::Dump,
            "array" => Syntax::Array,
            "escapes" => Syntax::Escapes,
            _ => Syntax::Digits,
        }
    })
}

fn protocol() -> PossibleValuesParser {
    PossibleValuesParser::new(GAMES.iter().map(|game| PossibleValue::new(game.name)))
}

fn direction() -> impl TypedValueParser<Value = Direction> {
    PossibleValuesParser::new(Direction::BOTH.map(Direction::name)).try_map(|name| name.parse())
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("it needs a key, `=` and a value")?;
    Ok((key.to_owned(), value.to_owned()))
}

fn server_and_protocol(text: &str) -> Result<(Server, String), &'static str> {
    let (server, protocol) =
        text.split_once('=').ok_or("it needs a port, `=` and a protocol, as in 2593=uo")?;
    let server = (server.parse().map(Server::OnPort).ok().or(server.parse().map(Server::At).ok()))
        .ok_or("a port is a number up to 65535, and may follow an IP address and `:`")?;
    Ok((server, protocol.to_owned()))
}

fn host(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let with_port = text.parse::<SocketAddr>().map(|end| (end.ip(), Some(end.port())));
    (text.parse().map(|address| (address, None)).or(with_port))
        .map_err(|_| "it needs an IP address, with or without a port; names are not looked up")
}
