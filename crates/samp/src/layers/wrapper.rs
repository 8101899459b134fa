//! The two packets that hold another message.

use std::ops::Range;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::bitvec::view::BitView;
use gamewire_core::codec::{BitReader, DecodeBody, Scope, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Bits, Context, Direction, Error, Result, message};

use crate::field::{read_compressed, write_compressed};
use crate::{Body, ClientRpc, Item, ServerRpc};

pub(crate) const RPC_ID: u8 = 20;
pub(crate) const TIMESTAMP_ID: u8 = 40;

/// A compressed zero, which RakNet writes once more after an empty payload.
const ZERO_LENGTH: u8 = 0xf0;

/// A time in front of a packet or an RPC. Timestamps do not nest.
#[message(manual)]
#[doc(alias = "ID_TIMESTAMP")]
pub struct Timestamp {
    /// Milliseconds on the sender's clock.
    #[wire(volatile)]
    pub time: u32,
}

impl Timestamp {
    /// The timestamp that `body` starts with, and what follows it; `None` for any other body.
    ///
    /// # Errors
    ///
    /// If the body ends inside the time.
    pub fn open<'a>(body: &'a Body<'_>) -> Result<Option<(Self, Body<'a>)>> {
        let is_timed = body.id() == Some(TIMESTAMP_ID);
        is_timed.then(|| Self::read(body, Scope::new(&Context::ANY))).transpose()
    }

    /// This timestamp in front of `inner`.
    pub fn wrap(&self, inner: &Body<'_>) -> Body<'static> {
        let [a, b, c, d] = self.time.to_le_bytes();
        inner.prefixed(&[TIMESTAMP_ID, a, b, c, d])
    }

    pub(crate) fn read<'a>(body: &'a Body<'_>, scope: Scope<'_>) -> Result<(Self, Body<'a>)> {
        let mut reader = body.reader::<true>(scope);
        let time = reader.field::<u8>("id").and_then(|_| reader.field("time"));
        let time = time.map_err(|error| error.in_message("timestamp"))?;
        let inner = body.after(reader.position() / 8);
        let bits = reader.skip(inner.bits() as u64)?;
        reader.mark("packet", bits.start, View::Bytes(inner.bytes()));
        Ok((Self { time }, inner))
    }
}

/// What an RPC travels in: its id, and the length of its payload.
///
/// [`ClientRpc::to_body`] and [`Body::decode`] put it on and take it off. Its own methods are for
/// RPCs that are already bits, as in a hook or a proxy.
///
/// ```
/// use gamewire_samp::Body;
/// use gamewire_samp::wrapper::Envelope;
///
/// let call = Body::new(&[14, 0x00, 0x00, 0xc8, 0x42], 40);
/// let body = Envelope::default().wrap(&call)?;
/// let (envelope, inner) = Envelope::open(&body)?.expect("it is an RPC");
/// assert_eq!((envelope.id, envelope.bits, inner), (14, 32, call));
/// # Ok::<(), gamewire_samp::Error>(())
/// ```
#[message(manual, name = "rpc")]
#[doc(alias = "ID_RPC")]
pub struct Envelope {
    /// Which RPC it holds. The encoder takes it from that RPC.
    pub id: u8,
    /// The length of the payload. The encoder works it out, unless the payload is malformed.
    #[wire(omit_blank)]
    pub bits: u32,
    /// Whatever follows the payload. Receivers ignore it.
    #[wire(omit_blank)]
    pub trailing: Bits<Msb0>,
    /// The bytes that the length was written in, if that is more than it needs.
    #[wire(hidden)]
    length_form: u8,
    /// Whether a length of zero stands once, and not twice as RakNet has it.
    #[wire(hidden)]
    single_length: bool,
}

impl Envelope {
    /// The envelope that `body` is, and the call in it: an id and then a payload. It is `None` for
    /// any other body.
    ///
    /// # Errors
    ///
    /// If the body ends before the payload does.
    pub fn open(body: &Body<'_>) -> Result<Option<(Self, Body<'static>)>> {
        if body.id() != Some(RPC_ID) {
            return Ok(None);
        }
        let (envelope, bits) = Self::read(body, Scope::new(&Context::ANY))?;
        let payload = Bits::<Msb0>::from(&body.bytes().view_bits()[bits]);
        let call = Body::new(payload.as_bytes(), payload.len()).prefixed(&[envelope.id]);
        Ok(Some((envelope, call)))
    }

    /// Reads the envelope that `body` is, and gives the bits of its payload.
    #[inline]
    pub(crate) fn read(body: &Body<'_>, scope: Scope<'_>) -> Result<(Self, Range<usize>)> {
        match scope.tracer() {
            None => Self::read_with(body.reader::<false>(scope), body.bytes()),
            Some(_) => Self::read_with(body.reader::<true>(scope), body.bytes()),
        }
        .map_err(|error| error.in_message("rpc"))
    }

    fn read_with<const TRACED: bool>(
        mut reader: BitReader<'_, Msb0, TRACED>,
        bytes: &[u8],
    ) -> Result<(Self, Range<usize>)> {
        reader.field::<u8>("packet_id")?;
        let (id, start) = (reader.field("id")?, reader.position());
        let (bits, length_form) =
            read_compressed::<4>(&mut reader).map_err(|error| error.in_field("bits"))?;
        reader.mark("bits", start, View::Unsigned(bits.into()));

        let payload = reader.skip(bits.into()).map_err(|error| error.in_field("payload"))?;
        let shown = &bytes[payload.start / 8..payload.end.div_ceil(8)];
        reader.mark("payload", payload.start, View::Bytes(shown));

        let is_doubled =
            bits == 0 && reader.remaining() >= 8 && reader.clone().read::<u8>()? == ZERO_LENGTH;
        if is_doubled {
            reader.skip(8)?;
            reader.mark("bits_again", payload.end, View::Unsigned(0));
        }
        let trailing = reader.field("trailing")?;
        let fill = reader.remaining() as u64;
        let fill = reader.skip(fill)?;
        reader.mark("fill", fill.start, View::Unsigned(0));
        let single_length = bits == 0 && !is_doubled;
        Ok((Self { id, bits, trailing, length_form, single_length }, payload))
    }

    /// Reads the RPC whose payload is these bits of `bytes`.
    pub(crate) fn read_payload(
        id: u8,
        bytes: &[u8],
        bits: Range<usize>,
        scope: Scope<'_>,
    ) -> Result<Item> {
        match scope.context().direction() {
            Direction::ToServer => read_call::<ClientRpc>(id, bytes, bits, scope),
            Direction::ToClient => read_call::<ServerRpc>(id, bytes, bits, scope),
        }
    }

    /// This envelope around `call`, which is an id and then a payload.
    ///
    /// # Errors
    ///
    /// If `trailing` would be read as a part of the envelope.
    pub fn wrap(&self, call: &Body<'_>) -> Result<Body<'static>> {
        let (id, payload) = (call.id().unwrap_or(self.id), call.after(1));
        Body::written(&Context::ANY, |writer| {
            writer.write_bytes(&[RPC_ID, id])?;
            write_compressed::<4>(payload.bits(), self.length_form, writer)?;
            writer.write_first_bits(payload.bytes(), payload.bits());
            match (payload.bits(), self.single_length) {
                (0, false) => writer.write(&ZERO_LENGTH)?,
                (0, true)
                    if self.trailing.as_bytes().first() == Some(&ZERO_LENGTH)
                        && self.trailing.len() >= 8 =>
                {
                    return Err(Error::ambiguous("it starts with a length").in_field("trailing"));
                }
                _ => {}
            }
            writer.write(&self.trailing)
        })
        .map_err(|error| error.in_message("rpc"))
    }
}

fn read_call<R>(id: u8, bytes: &[u8], bits: Range<usize>, scope: Scope<'_>) -> Result<Item>
where
    R: for<'a> DecodeBody<BitReader<'a, Msb0, false>>
        + for<'a> DecodeBody<BitReader<'a, Msb0, true>>
        + Into<Item>,
{
    match scope.tracer() {
        None => R::read_body(id.into(), &mut BitReader::<_, false>::within(bytes, bits, scope)),
        Some(_) => R::read_body(id.into(), &mut BitReader::<_, true>::within(bytes, bits, scope)),
    }
    .map(R::into)
}
