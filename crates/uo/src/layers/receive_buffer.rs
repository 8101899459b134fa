use std::fmt;

use gamewire_core::layout::Overlay;
use gamewire_core::{Context, Result, Version};

use crate::cipher::{AnyCipher, Handover};
use crate::huffman;
use crate::protocol::layouts;

/// An empty buffer up to this size is kept for the next bytes. Thousands of idle connections must not
/// each keep that of their largest packet.
pub(crate) const KEPT_BYTES: usize = 4 << 10;

/// One direction's bytes on their way up: deciphered, decompressed, and held until they make a packet.
#[derive(Clone, Default)]
pub(crate) struct ReceiveBuffer {
    pub(crate) cipher: Option<AnyCipher>,
    pub(crate) decoder: Option<huffman::Decoder>,
    plain: Vec<u8>,
    /// How much of `plain` has been read.
    start: usize,
}

impl ReceiveBuffer {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        if self.cipher.is_none() {
            return self.push_deciphered(bytes);
        }
        let mut buffer = [0; 1024];
        for piece in bytes.chunks(buffer.len()) {
            let buffer = &mut buffer[..piece.len()];
            buffer.copy_from_slice(piece);
            self.decipher(buffer);
            self.push_deciphered(buffer);
        }
    }

    pub(crate) fn decipher(&mut self, bytes: &mut [u8]) {
        if let Some(cipher) = &mut self.cipher {
            cipher.decipher(bytes);
        }
    }

    pub(crate) fn push_deciphered(&mut self, bytes: &[u8]) {
        self.plain.drain(..std::mem::take(&mut self.start));
        match &mut self.decoder {
            Some(decoder) => decoder.decode(bytes, &mut self.plain),
            None => self.plain.extend_from_slice(bytes),
        }
    }

    /// Applies a cipher, if there is one, from the first unread byte on.
    pub(crate) fn start_deciphering(&mut self, cipher: Option<AnyCipher>) {
        if let Some(mut cipher) = cipher {
            cipher.decipher(&mut self.plain[self.start..]);
            self.cipher = Some(cipher);
        }
    }

    /// What watches for the game's cipher after a relay, if these are a client's bytes under the login
    /// cipher and end with a packet.
    pub(crate) fn handover(
        &self,
        relay_key: u32,
        version: Option<Version>,
    ) -> Option<Box<Handover>> {
        let login = self.cipher.as_ref()?.as_login().filter(|_| self.unread().is_empty())?;
        Some(Box::new(Handover::new(login, relay_key, version)))
    }

    /// Decompresses from the first unread byte on, unless it does so already.
    pub(crate) fn start_decompressing(&mut self) {
        if self.decoder.is_none() {
            let compressed = self.take_unread();
            self.decoder = Some(huffman::Decoder::new());
            self.push_deciphered(&compressed);
        }
    }

    /// Whether the bytes so far end with a whole block, or are not compressed.
    pub(crate) fn is_between_blocks(&self) -> bool {
        self.decoder.as_ref().is_none_or(huffman::Decoder::is_between_blocks)
    }

    #[inline]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.plain[self.start..]
    }

    /// Reads `count` of the unread bytes.
    #[inline]
    pub(crate) fn advance(&mut self, count: usize) -> &[u8] {
        self.start += count;
        &self.plain[self.start - count..self.start]
    }

    /// Reads the next packet, if it is all there. An error leaves the bytes unread.
    #[inline]
    pub(crate) fn next_packet(
        &mut self,
        context: &Context,
        overlay: Option<&Overlay>,
    ) -> Result<Option<&[u8]>> {
        if let Some((packet, _)) = layouts::split(self.unread(), context, overlay)? {
            return Ok(Some(self.advance(packet.len())));
        }
        self.trim();
        Ok(None)
    }

    /// Gives back the memory of a burst that has been read.
    #[inline]
    pub(crate) fn trim(&mut self) {
        if self.plain.capacity() > KEPT_BYTES && self.start > 0 {
            self.plain = self.take_unread();
        }
    }

    pub(crate) fn take_unread(&mut self) -> Vec<u8> {
        let unread = self.unread().to_vec();
        (self.plain, self.start) = (Vec::new(), 0);
        unread
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.plain.capacity() + self.cipher.as_ref().map_or(0, AnyCipher::held_bytes)
    }
}

// Shows no bytes, since they may be a login.
impl fmt::Debug for ReceiveBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ReceiveBuffer({} bytes)", self.unread().len())
    }
}
