//! From the entries of a log to packets.

use std::time::Duration;

use gamewire_core::__private::Secret;
use gamewire_core::protocol::{LogEntry, LogReader, Output};
use gamewire_core::{CodePage, Context, Direction};

use crate::connection::events::Progress;
use crate::connection::resync::evidence;
use crate::layers::known_version::{CHARACTER_LIST_ID, KnownVersion};
use crate::packet::{AccountLogin, GameLogin};
use crate::protocol::layouts;
use crate::{ClientPacket, Item, ShardQuery, Uo, frame};

/// The packets whose subcommand a server may not know. It then dumps the pooled buffer that holds one.
const IDS_WITH_SUBCOMMANDS: [u8; 2] = [0xbf, 0xd7];

/// What a client's entry holds. A server's holds one packet in every format.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Packet,
    /// One read from the socket: any number of packets, the last of which may go on in the next entry.
    Read,
    /// All that was waiting behind a packet that the server does not know.
    Backlog,
}

pub(super) struct Reader {
    holds: Holds,
    version: KnownVersion,
    code_page: CodePage,
    /// The latest read if it ended inside a packet, and where that packet starts.
    unfinished: Option<(Secret<Vec<u8>>, usize)>,
}

impl Reader {
    pub(super) fn new(uo: &Uo, holds: Holds) -> Self {
        Self { holds, version: uo.version(), code_page: uo.code_page, unfinished: None }
    }

    fn read_socket(&mut self, read: &[u8], output: &mut Output<'_, Item>) {
        // Sphere dumps its buffer, which may still have what the entry before it showed.
        let (bytes, start) = match self.unfinished.take() {
            Some((Secret(before), start)) if read.starts_with(&before) => (read.to_vec(), start),
            Some((Secret(before), start)) if !read.starts_with(&before[start..]) => {
                ([&before[start..], read].concat(), 0)
            }
            _ => (read.to_vec(), 0),
        };
        let left = self.read_packets(&bytes[start..], output).len();
        let start = bytes.len() - left;
        self.unfinished = (left > 0).then_some((Secret(bytes), start));
    }

    fn read_backlog(&mut self, backlog: &[u8], output: &mut Output<'_, Item>) {
        match layouts::split(backlog, &self.context(self.version, output), output.overlay()) {
            // The rest of the buffer is left over from other packets.
            Ok(Some((packet @ [id, ..], _))) if IDS_WITH_SUBCOMMANDS.contains(id) => {
                self.read_packet(packet, output);
            }
            _ => {
                let rest = self.read_packets(backlog, output);
                report_cut(rest, output);
            }
        }
    }

    /// Reports the whole packets in `bytes`, and gives the start of one that is cut.
    fn read_packets<'a>(&mut self, mut bytes: &'a [u8], output: &mut Output<'_, Item>) -> &'a [u8] {
        self.suit_version(output, |context| evidence::suits_version(bytes, &context));
        let mut progress = Progress::default();
        loop {
            match layouts::split(bytes, &self.context(self.version, output), output.overlay()) {
                Ok(Some((packet, rest))) => {
                    self.report(packet, &mut progress, output);
                    bytes = rest;
                }
                Ok(None) => return bytes,
                Err(error) => {
                    output.error(&progress.explain(&error, self.version), bytes, output.tracer());
                    return &[];
                }
            }
        }
    }

    fn read_packet(&mut self, packet: &[u8], output: &mut Output<'_, Item>) {
        if let (Direction::ToServer, &[id]) = (output.direction(), packet)
            && [AccountLogin::ID, GameLogin::ID].contains(&id.into())
        {
            let name = frame::name(id, Direction::ToServer);
            return output
                .warning(format_args!("the log withholds all of `{name}` but its id"), packet);
        }
        if let (Direction::ToClient, [CHARACTER_LIST_ID, ..]) = (output.direction(), packet) {
            self.version.learn_from_character_list(packet);
        }
        self.suit_version(output, |context| {
            matches!(frame::split(packet, context), Ok(Some((_, []))))
                && evidence::suits_version(packet, &context)
        });
        self.report(packet, &mut Progress::default(), output);
    }

    fn report(&mut self, packet: &[u8], progress: &mut Progress, output: &mut Output<'_, Item>) {
        let context = self.context(self.version, output);
        let Some(Item::ClientPacket(packet)) = progress.report(packet, &context, output) else {
            return;
        };
        self.version.learn(&packet);
        let password: &str = match &packet {
            ClientPacket::AccountLogin(login) => &login.password,
            ClientPacket::GameLogin(login) => &login.password,
            _ => return,
        };
        if !password.is_empty() && password.bytes().all(|letter| letter == b'*') {
            output
                .warning("the log masks the password above: the stars are not what was sent", &[]);
        }
    }

    /// Unless the version is certain, assumes one that suits the entry, and says so.
    fn suit_version(&mut self, output: &mut Output<'_, Item>, suits: impl Fn(Context) -> bool) {
        if self.version.certain().is_some() || suits(self.context(self.version, output)) {
            return;
        }
        let suited = self.version.alternatives().find(|&other| suits(self.context(other, output)));
        if let Some(version) = suited.and_then(KnownVersion::in_force) {
            self.version = KnownVersion::Assumed(version);
            let assumed =
                format_args!("the client has the layouts of {version}, which suit the next entry");
            output.guess(assumed, Some("client-version"));
        }
    }

    /// It is of edition 1, so that no guess depends on the edition. The output brings its own.
    fn context(&self, version: KnownVersion, output: &Output<'_, Item>) -> Context {
        version.context(output.direction()).with_code_page(self.code_page)
    }
}

impl LogReader<Item> for Reader {
    fn read(
        &mut self,
        entry: LogEntry<'_>,
        _: &mut dyn FnMut(Duration),
        output: &mut Output<'_, Item>,
    ) {
        match (self.holds, output.direction()) {
            (_, Direction::ToServer) if ShardQuery::fills(entry.bytes) => {
                output.decode::<ShardQuery>(entry.bytes, &self.context(self.version, output));
            }
            (Holds::Packet, _) | (_, Direction::ToClient) => self.read_packet(entry.bytes, output),
            (Holds::Read, Direction::ToServer) => self.read_socket(entry.bytes, output),
            (Holds::Backlog, Direction::ToServer) => self.read_backlog(entry.bytes, output),
        }
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        let is_client = output.direction() == Direction::ToServer;
        if let Some((Secret(read), start)) = self.unfinished.take_if(|_| is_client) {
            report_cut(&read[start..], output);
        }
    }
}

fn report_cut(start: &[u8], output: &mut Output<'_, Item>) {
    if let Some(&id) = start.first() {
        let (name, count) = (frame::name(id, output.direction()), start.len());
        output
            .warning(format_args!("`{name}` is cut: the log has only {count} bytes of it"), start);
    }
}
