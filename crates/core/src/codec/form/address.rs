//! The two byte orders of an IPv4 address.

use std::net::Ipv4Addr;

use super::{Form, ReadAs, WriteAs};
use crate::Result;
use crate::codec::{Field, Generator, Sink, Source};

/// An IPv4 address in dotted order: 192.0.2.1 is `c0 00 02 01`.
#[derive(Clone, Copy, Debug)]
pub struct NetworkOrder;

/// An IPv4 address with its bytes reversed: 192.0.2.1 is `01 02 00 c0`.
#[derive(Clone, Copy, Debug)]
pub struct Reversed;

macro_rules! address_form {
    ($form:ty, $from_bytes:ident, $to_bytes:ident) => {
        impl Form<Ipv4Addr> for $form {
            const LEAST_BITS: usize = 32;

            fn generate(self, generator: &mut Generator<'_>) -> Ipv4Addr {
                Ipv4Addr::generate(generator)
            }
        }

        impl<S: Source> ReadAs<S, Ipv4Addr> for $form {
            #[inline(always)]
            fn read(self, source: &mut S) -> Result<Ipv4Addr> {
                let mut bytes = [0; 4];
                source.read_bytes(&mut bytes)?;
                Ok(u32::$from_bytes(bytes).into())
            }
        }

        impl<S: Sink> WriteAs<S, Ipv4Addr> for $form {
            #[inline(always)]
            fn write(self, value: &Ipv4Addr, sink: &mut S) -> Result<()> {
                sink.write_bytes(&value.to_bits().$to_bytes())
            }
        }
    };
}

address_form!(NetworkOrder, from_be_bytes, to_be_bytes);
address_form!(Reversed, from_le_bytes, to_le_bytes);
