//! The packet logs of clients, assistants, proxies and servers. All hold plain packets.

mod reader;
mod spyuo;

use gamewire_core::Direction;
use gamewire_core::protocol::{Dumps, LogFormat, LogSyntax, Rows};

use self::reader::{Holds, Reader};
use crate::Uo;

/// Razor, and the programs that have taken its header over.
const RAZOR: Dumps = Dumps::after(&[
    r"(?<clock>[\d:.]+): \w+ -> (?:(?<c2s>Server)|(?<s2c>Client)) +(?<blocked>\[BLOCKED\] +)?0x\w+ \(Length: (?<length>\d+)\)",
]);

const CLASSICUO: Dumps = Dumps::after(&[
    r"(?:Ticks: (?<ticks>\d+)|Time: (?<clock>[\d:.]+)) \| \w+ -> (?:(?<c2s>Server)|(?<s2c>Client)) \| +ID: \w+ +Length: (?<length>\d+)",
]);

const RUNUO: Dumps = Dumps::after(&[r"Client: (?<peer>\S+): (?<c2s>Unhandled) packet 0x"]);

/// The second header is that of the server's main log.
const POL: Dumps = Dumps::after(&[
    r"\w+ -> (?:(?<c2s>Server)|(?<s2c>Client)): 0x\w+, (?<length>\d+) bytes",
    r"(?:\[[^\]]*\] *)?Client#(?<peer>\d+): (?<c2s>Unexpected) message type",
]);

/// A sub-packet repeats a part of the read before it. The main log has a prefix, and `Parsing`.
const SPHERE: Dumps = Dumps::after(&[
    r"(?:\S*:)?(?<skip>sub-packet )?(?:(?<c2s>client->server|Parsing)|(?<s2c>server->client)) Packet len=(?<length>\d+) id=\w+(?: \[(?<ymd>[\d/]+) (?<clock>[\d:]+)\])?",
]);

/// Builds for Linux write no date, and no header for what they send.
const ORION: Dumps = Dumps::after(&[
    r"--- \^\((?<delay>\d+)\) (?:(?<c2s>s)|(?<s2c>r))\(\+(?<length>\d+) => \d+\)(?: (?<dmy>[\d-]+) (?<clock>[\d:]+))?",
])
.with_headless(Direction::ToServer);

const UOX3: Dumps = Dumps::after(&[
    r"\[(?:(?<c2s>RECV)|(?<s2c>SEND))\]Packet[^>]*> Length: ?(?<length>\d+)(?: *\[(?<clock>[^\]]*)\](?:\[(?<millis>\d+)\])?)?",
])
.with_rows(Rows::Cells(8));

/// A header without `RawPacket` has the bytes on the wire, which the entries beside it hold plain.
const INFUSION: Dumps = Dumps::after(&[
    r"(?<clock>[^>]*)>>>> (?:(?<c2s>client) -> proxy|(?<s2c>server) -> proxy): RawPacket [^,]*, length = (?<length>\d+)",
    r"(?<clock>[^>]*)>>>> (?<relayed>proxy) -> (?:(?<c2s>server)|(?<s2c>client)): RawPacket [^,]*, length = (?<length>\d+)",
    r"[^>]*(?<skip>>>>>) \w+ -> \w+\s*$",
])
.with_rows(Rows::Bare);

pub(super) const FORMATS: &[LogFormat<Uo>] = &[
    of_packets("razor", LogSyntax::Dumps(RAZOR)),
    of_packets("razor-enhanced", LogSyntax::Dumps(RAZOR)),
    of_packets("modernuo", LogSyntax::Dumps(RAZOR)),
    of_packets("classicuo", LogSyntax::Dumps(CLASSICUO)),
    LogFormat::new("runuo", LogSyntax::Dumps(RUNUO), |uo| {
        Box::new(Reader::new(uo, Holds::Backlog))
    }),
    of_packets("pol", LogSyntax::Dumps(POL)),
    LogFormat::new("sphere", LogSyntax::Dumps(SPHERE), |uo| Box::new(Reader::new(uo, Holds::Read))),
    of_packets("orion", LogSyntax::Dumps(ORION)),
    of_packets("uox3", LogSyntax::Dumps(UOX3)),
    of_packets("infusion", LogSyntax::Dumps(INFUSION)),
    of_packets("spyuo", spyuo::SYNTAX),
];

/// A format whose entries hold one packet each.
const fn of_packets(name: &'static str, syntax: LogSyntax) -> LogFormat<Uo> {
    LogFormat::new(name, syntax, |uo| Box::new(Reader::new(uo, Holds::Packet)))
}
