//! The bits that a frame carries, to and from typed messages.

use std::borrow::Cow;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::codec::{BitReader, BitWriter, Scope};
use gamewire_core::{BitMessage, Context, Direction, Error, Message, Result};

use crate::wrapper::{Envelope, RPC_ID, TIMESTAMP_ID, Timestamp};
use crate::{ClientPacket, ClientRpc, Item, ServerPacket, ServerRpc};

/// One packet or RPC from its id on, or a fragment of one. Its length is in bits.
///
/// ```
/// use gamewire_samp::rpc::client::Spawn;
/// use gamewire_samp::{ClientRpc, Direction, Item};
///
/// let spawn = ClientRpc::from(Spawn::default());
/// let body = spawn.to_body(Direction::ToServer)?;
/// assert_eq!(body.bytes(), [0x14, 0x34, 0xf0, 0xf0]);
/// assert_eq!(body.decode(Direction::ToServer)?, Item::ClientRpc(spawn));
/// # Ok::<(), gamewire_samp::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Body<'a> {
    /// Just enough to hold `bits`.
    bytes: Cow<'a, [u8]>,
    bits: usize,
    /// Whether the true length is not known, so that zero bits at the end may be mere fill.
    is_padded: bool,
}

impl<'a> Body<'a> {
    /// The first `bits` bits of `bytes`, or all of them if they are fewer.
    #[inline]
    pub fn new(bytes: impl Into<Cow<'a, [u8]>>, bits: usize) -> Self {
        let mut bytes = bytes.into();
        let bits = bits.min(bytes.len() * 8);
        match &mut bytes {
            Cow::Borrowed(bytes) => *bytes = &bytes[..bits.div_ceil(8)],
            Cow::Owned(bytes) => bytes.truncate(bits.div_ceil(8)),
        }
        Self { bytes, bits, is_padded: false }
    }

    /// A body whose last byte may be filled up with zero bits, as hooks and logs give it.
    pub fn padded(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { is_padded: true, ..Self::new(bytes, usize::MAX) }
    }

    /// The bytes that hold it.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its length.
    #[inline]
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The same body, which borrows nothing.
    pub fn into_owned(self) -> Body<'static> {
        Body { bytes: self.bytes.into_owned().into(), bits: self.bits, is_padded: self.is_padded }
    }

    /// The packet or RPC that it holds, without any timestamp or envelope: an
    /// [`Item::ClientPacket`] or [`Item::ClientRpc`] on the way to a server, and their like on the
    /// way back.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn decode(&self, context: impl Into<Context>) -> Result<Item> {
        let context = context.into();
        let scope = Scope::new(&context);
        if self.id() != Some(TIMESTAMP_ID) {
            return self.decode_untimed(scope);
        }
        let (_, inner) = Timestamp::read(self, scope)?;
        inner.decode_untimed(scope).map_err(|error| error.after(self.bits - inner.bits))
    }

    fn decode_untimed(&self, scope: Scope<'_>) -> Result<Item> {
        if self.id() != Some(RPC_ID) {
            return self.read_packet(scope);
        }
        let (envelope, payload) = Envelope::read(self, scope)?;
        Envelope::read_payload(envelope.id, self.bytes(), payload, scope)
    }

    pub(crate) fn is_padded(&self) -> bool {
        self.is_padded
    }

    #[inline]
    pub(crate) fn id(&self) -> Option<u8> {
        self.bytes.first().copied().filter(|_| self.bits >= 8)
    }

    /// Reads a body that is neither an RPC nor a timestamp.
    #[inline]
    pub(crate) fn read_packet(&self, scope: Scope<'_>) -> Result<Item> {
        match scope.context().direction() {
            Direction::ToServer => self.read::<ClientPacket>(scope).map(Item::from),
            Direction::ToClient => self.read::<ServerPacket>(scope).map(Item::from),
        }
    }

    #[inline]
    fn read<T: Message + BitMessage<Msb0>>(&self, scope: Scope<'_>) -> Result<T> {
        if self.is_padded {
            return T::read_from(&self.bytes, scope);
        }
        T::read_within(&self.bytes, 0..self.bits, scope)
    }

    #[inline]
    pub(crate) fn reader<'b, const TRACED: bool>(
        &'b self,
        scope: Scope<'b>,
    ) -> BitReader<'b, Msb0, TRACED> {
        if self.is_padded {
            return BitReader::new(&self.bytes, scope);
        }
        BitReader::within(&self.bytes, 0..self.bits, scope)
    }

    /// What follows the first `count` bytes.
    pub(crate) fn after(&self, count: usize) -> Body<'_> {
        let bytes = self.bytes.get(count..).unwrap_or_default();
        Body { is_padded: self.is_padded, ..Body::new(bytes, self.bits.saturating_sub(count * 8)) }
    }

    /// The value of the bits that fill up the last byte, past the body's length.
    #[inline]
    pub(crate) fn unused(&self) -> u8 {
        self.bytes.last().map_or(0, |last| last & unused_mask(self.bits))
    }

    /// The same body with this value in its [`unused`](Self::unused) bits, as far as it fits.
    pub(crate) fn with_unused(mut self, unused: u8) -> Self {
        let mask = unused_mask(self.bits);
        if let Some(last) = self.bytes.to_mut().last_mut() {
            *last = *last & !mask | unused & mask;
        }
        self
    }

    /// The same body with the length `bits`, if its own is not known and its bytes suit that.
    pub(crate) fn or_of_length(self, bits: usize) -> Self {
        let suits = self.is_padded && bits.div_ceil(8) == self.bytes.len();
        if suits { Self::new(self.bytes, bits) } else { self }
    }

    /// The same body after these bytes.
    pub(crate) fn prefixed(&self, prefix: &[u8]) -> Body<'static> {
        let (bytes, bits) = ([prefix, &self.bytes].concat(), prefix.len() * 8 + self.bits);
        Body { is_padded: self.is_padded, ..Body::new(bytes, bits) }
    }
}

impl Body<'static> {
    /// The bits that `write` writes.
    #[inline]
    pub(crate) fn written(
        context: &Context,
        write: impl FnOnce(&mut BitWriter<'_, Msb0>) -> Result<()>,
    ) -> Result<Self> {
        let mut bytes = Vec::with_capacity(96);
        let mut writer = BitWriter::new(&mut bytes, context);
        write(&mut writer)?;
        let bits = writer.finish();
        Ok(Self::new(bytes, bits))
    }

    /// The id and the fields of a member of a union.
    pub(crate) fn of(message: &impl BitMessage<Msb0>, context: &Context) -> Result<Self> {
        if !message.may_be_ambiguous() {
            return Self::written(context, |writer| message.write(writer));
        }
        let bits = message.encode_bits(context)?;
        let length = bits.len();
        Ok(Self::new(bits.into_vec(), length))
    }
}

#[inline]
fn unused_mask(bits: usize) -> u8 {
    (1 << (bits.wrapping_neg() % 8)) - 1
}

/// Bodies are equal if their bits are.
impl PartialEq for Body<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (whole, last) = (self.bits / 8, |body: &Self| Some(body.bytes.last()? ^ body.unused()));
        self.bits == other.bits
            && self.bytes[..whole] == other.bytes[..whole]
            && last(self) == last(other)
    }
}

impl Eq for Body<'_> {}

/// Refuses a context that would have a message decode as one of the other direction.
fn towards(direction: Direction, context: Context) -> Result<Context> {
    if context.direction() == direction {
        return Ok(context);
    }
    Err(Error::ambiguous(format_args!("it travels {direction}, not {}", context.direction())))
}

macro_rules! to_body {
    ($($union:ty: $direction:ident, $wrap:expr;)*) => {$(
        impl $union {
            /// The body of a frame that carries this.
            ///
            /// # Errors
            ///
            /// If a value does not fit its field, or the context is of the other direction.
            pub fn to_body(&self, context: impl Into<Context>) -> Result<Body<'static>> {
                Body::of(self, &towards(Direction::$direction, context.into())?).and_then($wrap)
            }
        }
    )*};
}

to_body! {
    ClientPacket: ToServer, Ok;
    ServerPacket: ToClient, Ok;
    ClientRpc: ToServer, |call| Envelope::default().wrap(&call);
    ServerRpc: ToClient, |call| Envelope::default().wrap(&call);
}
