//! The records of a whole connection back to bytes, under the version and the mask that they tell.

use gamewire_core::__private::Secret;
use gamewire_core::protocol::{FlowEncoder, Protocol};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Error, Result};

use crate::offline::{ClientOffline, ServerOffline};
use crate::query::{ClientQuery, ServerQuery};
use crate::{ClientRpc, ClientVersion, Samp};

pub(super) struct Encoder {
    /// The options, with what the records have told since.
    pub(super) samp: Samp,
    /// A log has the bodies of frames, and no datagrams but queries.
    pub(super) is_log: bool,
}

impl Encoder {
    fn learn(&mut self, direction: Direction, record: &Record) {
        match direction {
            Direction::ToServer if record.is::<ClientOffline>() => {
                if let Ok(ClientOffline::OpenConnectionRequest(_)) = record.parse() {
                    self.samp.omp_key = None;
                }
            }
            Direction::ToServer if record.is::<ClientRpc>() => {
                let version = match record.parse() {
                    Ok(ClientRpc::ClientJoin(join)) => join.version,
                    Ok(ClientRpc::NpcJoin(join)) => join.version,
                    _ => return,
                };
                self.samp.version = Some(ClientVersion::from_network_version(version));
            }
            Direction::ToServer => {
                record.children().iter().for_each(|inner| self.learn(direction, inner))
            }
            Direction::ToClient => {
                if record.is::<ServerOffline>()
                    && let Ok(ServerOffline::OmpKey(message)) = record.parse()
                {
                    self.samp.omp_key = Some(Secret(message.key));
                }
            }
        }
    }
}

impl FlowEncoder for Encoder {
    fn encode(
        &mut self,
        direction: Direction,
        record: &Record,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>> {
        let is_body = self.is_log && !record.is::<ClientQuery>() && !record.is::<ServerQuery>();
        let layer = Samp::layer(if is_body { "packet" } else { "udp" });
        let layer = layer.ok_or_else(|| Error::invalid("there is no such layer"))?;
        let encode = |samp: &Samp| layer.encode(samp, direction, std::slice::from_ref(record));
        let bytes = encode(&self.samp).or_else(|error| match self.samp.version {
            Some(_) => Err(error),
            // Without a join, a record's fields show which version it was read under.
            None => encode(&self.samp.clone().with_client_version(ClientVersion::V03Dl))
                .map_err(|_| error),
        });
        self.learn(direction, record);
        bytes
    }
}
