//! The command line.

mod bits;
mod diff;
mod players;
mod values;

use std::net::IpAddr;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueHint};
use gamewire::filter::Moment;
use gamewire::layouts::Layouts;
use gamewire::paste::Syntax;
use gamewire::{Direction, Dissector, Edition};

pub(crate) use self::bits::Bits;
pub(crate) use self::diff::Diff;
pub(crate) use self::players::Players;
pub(crate) use self::values::{
    Clock, Format, RecordFormat, Server, key_and_value, server_and_protocol,
};
use self::values::{direction, host, moment, protocol, syntax};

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
  gamewire dissect match.pcapng -Y 'health < 50' -e time,src,health --format csv
  gamewire decode --protocol samp --layer packet --direction c2s 'cd e8 03 00 00 00 00 00 00'
  gamewire diff theirs.pcapng mine.pcapng
  gamewire players match.pcapng --map tracks.svg
  gamewire list uo
  gamewire wireshark install

Exit status: 0; 1 for malformed input, a damaged capture or a difference that diff finds; 2 for
wrong usage or a file that cannot be opened."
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
    /// List who was there, and draw where they went
    Players(Players),
    /// Work out a message's layout from its samples
    Bits(Bits),
    /// Show where two conversations differ, down to the field
    Diff(Diff),
    /// Write a capture's records as a pcapng, for a Wireshark without the plug-in
    Export(Export),
    /// Show the protocols, a protocol's messages, or a message's fields
    List(List),
    /// Make Wireshark and tshark dissect the five games
    #[command(subcommand)]
    Wireshark(Wireshark),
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
  gamewire dissect match.pcapng -Y 'samp.chat.text matches \"gg|wp\"' --from 60 --to 90
  gamewire dissect match.pcapng -Y position -e time,src,position.x,position.y --format csv
  gamewire dissect match.pcapng --errors -V -x
  gamewire dissect match.pcapng --anonymise --format json --edition 2 > report.jsonl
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
    /// Show acks, frames and other wrappers in text and CSV too; JSON always has them
    #[arg(short = 'a', long, help_heading = "Output")]
    pub(crate) wrappers: bool,
    /// How times are shown [default: relative for text, epoch for CSV]
    #[arg(long, value_enum, help_heading = "Output")]
    pub(crate) time: Option<Clock>,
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
    mut_arg("layer", |arg| arg.requires("protocol")),
    mut_arg("edition", |arg| arg.help("The edition of records that state none: 1, 2 or latest [default: 1]"))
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
    #[command(flatten)]
    pub(crate) selection: Selection,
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
    /// Redact, and give names, accounts, addresses, machine ids and what was typed stand-ins
    #[arg(long, alias = "anonymize")]
    pub(crate) anonymise: bool,
    /// Write enumerations and flags by name
    #[arg(long)]
    pub(crate) names: bool,
    #[command(flatten)]
    pub(crate) selection: Selection,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  gamewire list
  gamewire list samp
  gamewire list samp onfoot_sync
  gamewire list samp 0xcf
  gamewire list health
  gamewire list uo --format json
  gamewire list --layouts shard.txt --rust")]
pub(crate) struct List {
    /// The protocol whose messages to show, or what to look for in all
    #[arg(value_name = "PROTOCOL")]
    pub(crate) protocol: Option<String>,
    /// A message's name or id, or a word to look for in names, fields and descriptions
    pub(crate) message: Option<String>,
    /// Pages, or one JSON object a message
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
    /// The edition of the built-in layouts: 1, 2 or latest [default: latest]
    #[arg(long, env = "GAMEWIRE_EDITION", hide_env_values = true)]
    pub(crate) edition: Option<Edition>,
    #[command(flatten)]
    pub(crate) own: OwnLayouts,
    /// Print the messages of --layouts as #[message] declarations
    #[arg(long, requires = "layouts", conflicts_with = "format")]
    pub(crate) rust: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Wireshark {
    /// Write the plug-in, gamewire.lua, into Wireshark's folder of personal plug-ins
    Install(PlugInFolder),
    /// Remove it from there
    Uninstall(PlugInFolder),
    /// Print it, as for `tshark -X lua_script:FILE`
    Print,
    /// What the plug-in runs
    #[command(hide = true)]
    Feed(Feed),
}

#[derive(Debug, Args)]
pub(crate) struct PlugInFolder {
    /// Another folder, such as that of a portable Wireshark
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub(crate) dir: Option<PathBuf>,
}

/// Texts come in hex, so that no shell can make anything of them.
#[derive(Debug, Args)]
pub(crate) struct Feed {
    /// Only say whether standard input is a terminal
    #[arg(long)]
    pub(crate) terminal: bool,
    /// The file to read, if not the one that Wireshark has open
    #[arg(long, value_parser = values::hex_text)]
    pub(crate) file: Option<String>,
    /// Options, with blanks between them
    #[arg(long, value_parser = values::hex_text, default_value = "")]
    pub(crate) options: String,
    /// Ports and their protocols, with blanks between them
    #[arg(long, value_parser = values::hex_text, default_value = "")]
    pub(crate) ports: String,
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

/// The edition and the layouts that the user asks for.
#[derive(Debug, Args)]
pub(crate) struct EditionChoice {
    /// The edition of the built-in layouts: 1, 2 or latest [default: latest for text and CSV, 1 for JSON and export]
    #[arg(long, env = "GAMEWIRE_EDITION", hide_env_values = true)]
    pub(crate) edition: Option<Edition>,
    #[command(flatten)]
    pub(crate) own: OwnLayouts,
}

#[derive(Debug, Args)]
pub(crate) struct OwnLayouts {
    /// A file that lays out messages of your own, in lines such as `message 0xfe s2c news: kind:u8`
    #[arg(long, value_name = "FILE", value_parser = values::layouts(), value_hint = ValueHint::FilePath)]
    pub(crate) layouts: Option<Layouts>,
}

/// How records are shown.
#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct View {
    /// One line a message, JSON Lines, or CSV with a header row
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: RecordFormat,
    /// Show only these columns in text or CSV, such as time,src,position.x
    #[arg(short = 'e', long = "field", value_name = "PATH", value_delimiter = ',', conflicts_with_all = ["tree", "bytes", "spans"])]
    pub(crate) columns: Vec<String>,
    /// Write enumerations and flags by name in JSON and CSV, as text does
    #[arg(long)]
    pub(crate) names: bool,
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
    /// Redact, and give names, accounts, addresses, machine ids and what was typed stand-ins
    #[arg(long, alias = "anonymize")]
    pub(crate) anonymise: bool,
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
    /// Only records that pass this filter, in Wireshark's syntax: 'health < 50 and direction == c2s'
    #[arg(short = 'Y', long, value_name = "FILTER")]
    pub(crate) filter: Option<String>,
    /// Only from this time on: seconds from the start, or a UTC date and time
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub(crate) from: Option<Moment>,
    /// Only up to this time
    #[arg(long, value_name = "TIME", value_parser = moment)]
    pub(crate) to: Option<Moment>,
    /// Only messages with these names or ids; * and ? are wildcards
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
