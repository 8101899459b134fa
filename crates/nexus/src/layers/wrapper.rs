//! The messages that hold another.

use std::borrow::Cow;

use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::codec::{BitReader, Choice, Decode, Scope, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Error, Message, Result, message};

use crate::Cipher;
use crate::frame::{self, LENGTH_BYTES};

/// The head of a message whose body ends in exactly one inner [frame](crate::frame).
///
/// ```
/// use gamewire_nexus::wrapper::WorldEnvelope;
/// use gamewire_nexus::{Cipher, Wrapper};
///
/// let envelope = Wrapper::from(WorldEnvelope {}).wrap(&[0x39, 0x06], &Cipher::BUILD)?;
/// let (_, inner) = Wrapper::open(&envelope, &Cipher::BUILD)?.expect("it is a wrapper");
/// assert_eq!(*inner, [0x39, 0x06]);
/// # Ok::<(), gamewire_nexus::Error>(())
/// ```
#[message(Lsb0, id_bits = 16, id_name = opcode, id_type = u16)]
pub enum Wrapper {
    LoginEnvelope(LoginEnvelope) = 0x0076,
    ClientEnvelope(ClientEnvelope) = 0x0244,
    NestedMessage(NestedMessage) = 0x025c,
    TaggedMessage(TaggedMessage) = 0x038c,
    WorldEnvelope(WorldEnvelope) = 0x03dc,
}

/// Holds a login server's message, always enciphered with the build key.
#[message(Lsb0)]
#[doc(alias = "ServerAuthEncrypted")]
pub struct LoginEnvelope {}

/// Holds a client's message, enciphered.
#[message(Lsb0)]
#[doc(alias = "ClientEncrypted")]
pub struct ClientEnvelope {}

/// Holds a world server's message, enciphered.
#[message(Lsb0)]
#[doc(alias = "ServerRealmEncrypted")]
pub struct WorldEnvelope {}

/// Holds a client's message while a character is being made. It goes inside a [`ClientEnvelope`].
#[message(Lsb0)]
#[doc(alias = "ClientPacked")]
pub struct NestedMessage {}

/// Holds a client's message in the world. It goes inside a [`ClientEnvelope`].
#[message(Lsb0, fill)]
#[doc(alias = "ClientPackedWorld")]
pub struct TaggedMessage {
    /// 3, 11 or 19, fixed for each inner opcode; the movement messages have 3.
    #[wire(bits = 5, default = 3)]
    pub tag: u8,
}

impl Wrapper {
    /// The wrapper that `message` is, and the plain message inside it; `None` for any other message.
    ///
    /// # Errors
    ///
    /// If the inner frame does not end where the body does.
    pub fn open<'a>(message: &'a [u8], cipher: &Cipher) -> Result<Option<(Self, Cow<'a, [u8]>)>> {
        if !Self::starts(message) {
            return Ok(None);
        }
        Self::read(message, 0, cipher, Scope::new(&Context::ANY)).map(Some)
    }

    /// This wrapper as a message, with the plain message `inner` inside it.
    ///
    /// # Errors
    ///
    /// If `inner` does not fit a frame, or a field is out of range.
    pub fn wrap(&self, inner: &[u8], cipher: &Cipher) -> Result<Vec<u8>> {
        let mut message = self.encode(Context::ANY)?;
        let inner_start = message.len() + LENGTH_BYTES;
        frame::write(inner, &mut message)?;
        if let Some(cipher) = self.cipher(cipher) {
            cipher.encipher(&mut message[inner_start..]);
        }
        Ok(message)
    }

    pub(crate) fn starts(message: &[u8]) -> bool {
        message
            .first_chunk()
            .is_some_and(|&opcode| Self::has_layout(u16::from_le_bytes(opcode).into()))
    }

    /// Opens the wrapper at `start` in `bytes`.
    pub(crate) fn read<'a>(
        bytes: &'a [u8],
        start: usize,
        cipher: &Cipher,
        scope: Scope<'_>,
    ) -> Result<(Self, Cow<'a, [u8]>)> {
        let (wrapper, inner) = Self::read_sealed(bytes, start, scope)?;
        let mut inner = Cow::Borrowed(inner);
        if let Some(cipher) = wrapper.cipher(cipher) {
            cipher.decipher(inner.to_mut());
        }
        Ok((wrapper, inner))
    }

    /// Opens the wrapper that `message` is, and tells where in it the plain message now starts.
    pub(crate) fn open_in_place(message: &mut [u8], cipher: &Cipher) -> Result<(Self, usize)> {
        let (wrapper, inner) = Self::read_sealed(message, 0, Scope::new(&Context::ANY))?;
        let inner_start = message.len() - inner.len();
        if let Some(cipher) = wrapper.cipher(cipher) {
            cipher.decipher(&mut message[inner_start..]);
        }
        Ok((wrapper, inner_start))
    }

    /// The wrapper at `start` in `bytes`, and the message inside it as that is on the wire.
    #[inline]
    fn read_sealed<'a>(
        bytes: &'a [u8],
        start: usize,
        scope: Scope<'_>,
    ) -> Result<(Self, &'a [u8])> {
        let mut reader = BitReader::<Lsb0, true>::within(bytes, start * 8..bytes.len() * 8, scope);
        let wrapper: Self = Decode::read(&mut reader)?;
        let inner = read_inner_frame(bytes, &mut reader)
            .map_err(|error| error.in_message(wrapper.name()))?;
        Ok((wrapper, inner))
    }

    /// The cipher of what the wrapper holds, on a connection that is under `current`.
    pub(crate) fn cipher<'a>(&self, current: &'a Cipher) -> Option<&'a Cipher> {
        match self {
            Self::LoginEnvelope(_) => Some(&Cipher::BUILD),
            Self::ClientEnvelope(_) | Self::WorldEnvelope(_) => Some(current),
            Self::NestedMessage(_) | Self::TaggedMessage(_) => None,
        }
    }
}

fn read_inner_frame<'a>(
    bytes: &'a [u8],
    reader: &mut BitReader<'_, Lsb0, true>,
) -> Result<&'a [u8]> {
    let (start, left) = (reader.position(), reader.remaining() / 8);
    let length: u32 = reader.field("inner_length")?;
    let Ok(Some((inner, []))) = frame::split(&bytes[start / 8..]) else {
        let reason =
            format_args!("{length} is not the length of a frame that fills the {left} bytes left");
        return Err(Error::invalid(reason).at(start).in_field("inner_length"));
    };
    let bits = reader.skip(inner.len() as u64 * 8)?;
    reader.mark("inner", bits.start, View::Bytes(inner));
    Ok(inner)
}
