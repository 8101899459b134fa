//! The eleven bytes that every query starts with.

use std::net::{Ipv4Addr, SocketAddrV4};

use gamewire_core::codec::form::{Constant, Form, NetworkOrder, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Error, Result, message};

pub(super) const MAGIC: [u8; 4] = *b"SAMP";

/// The server that a query is about, as the asker wrote it. An answer repeats it.
#[message(manual, least_bits = 80)]
#[derive(Copy, Eq)]
pub struct Server {
    /// Where the asker believes the server to be.
    #[wire(volatile, personal = Address)]
    pub address: Ipv4Addr,
    /// The port that the asker dialled.
    #[wire(volatile)]
    pub port: u16,
}

impl From<SocketAddrV4> for Server {
    fn from(address: SocketAddrV4) -> Self {
        Self { address: *address.ip(), port: address.port() }
    }
}

impl<S: Source> Decode<S> for Server {
    fn read(source: &mut S) -> Result<Self> {
        source.field_as("magic", Constant(u32::from_le_bytes(MAGIC)))?;
        Ok(Self { address: source.field_as("address", NetworkOrder)?, port: source.field("port")? })
    }
}

impl<S: Sink> Encode<S> for Server {
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write_bytes(&MAGIC)?;
        sink.field_as("address", &self.address, NetworkOrder)?;
        sink.field("port", &self.port)
    }
}

/// A [`Server`], and then this opcode.
#[derive(Clone, Copy)]
pub(super) struct Opcode(pub(super) u8);

impl Form<Server> for Opcode {
    fn generate(self, generator: &mut Generator<'_>) -> Server {
        Server::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Server> for Opcode {
    fn read(self, source: &mut S) -> Result<Server> {
        let (server, start) = (source.read()?, source.position());
        let opcode = source.read::<u8>().map_err(|error| error.in_field("opcode"))?;
        if opcode != self.0 {
            let (found, wanted) = (opcode.escape_ascii(), char::from(self.0));
            let error = Error::invalid(format_args!("is '{found}', not '{wanted}'"));
            return Err(error.at(start).in_field("opcode"));
        }
        source.mark("opcode", start, View::Text(char::from(opcode).encode_utf8(&mut [0; 4])));
        Ok(server)
    }
}

impl<S: Sink> WriteAs<S, Server> for Opcode {
    fn write(self, server: &Server, sink: &mut S) -> Result<()> {
        sink.write(server)?;
        sink.write(&self.0)
    }
}
