use md5::{Digest, Md5};
use twofish::Twofish;
use twofish::cipher::{BlockCipherEncrypt, KeyInit};

/// A table of 256 key bytes, which is enciphered again each time that it is used up.
#[derive(Clone)]
pub(super) struct ClientKeys {
    twofish: Twofish,
    table: [u8; 256],
    position: u8,
}

impl ClientKeys {
    pub(super) fn new(seed: u32) -> Self {
        let mut keys = Self { twofish: twofish(seed), table: counting(), position: 0 };
        keys.renew();
        keys
    }

    /// The first key byte, for a sixteenth of the work. Every unknown flow is tested with it.
    pub(super) fn first_byte(seed: u32) -> u8 {
        let mut block = counting::<16>().into();
        twofish(seed).encrypt_block(&mut block);
        block[0]
    }

    /// The server's keys, which come from the first table.
    pub(super) fn for_server(&self) -> ServerKeys {
        ServerKeys { digest: Md5::digest(self.table).into(), position: 0 }
    }

    #[inline]
    pub(super) fn next_byte(&mut self) -> u8 {
        let byte = self.table[usize::from(self.position)];
        self.position = self.position.wrapping_add(1);
        if self.position == 0 {
            self.renew();
        }
        byte
    }

    fn renew(&mut self) {
        for block in self.table.as_chunks_mut::<16>().0 {
            self.twofish.encrypt_block(block.into());
        }
    }
}

#[expect(clippy::expect_used, reason = "Twofish takes any key of 16 bytes")]
fn twofish(seed: u32) -> Twofish {
    Twofish::new_from_slice([seed.to_be_bytes(); 4].as_flattened()).expect("the key has 16 bytes")
}

fn counting<const N: usize>() -> [u8; N] {
    std::array::from_fn(|at| at as u8)
}

/// Sixteen key bytes that repeat.
#[derive(Clone)]
pub(super) struct ServerKeys {
    digest: [u8; 16],
    position: u8,
}

impl ServerKeys {
    #[inline]
    pub(super) fn next_byte(&mut self) -> u8 {
        let byte = self.digest[usize::from(self.position) % self.digest.len()];
        self.skip(1);
        byte
    }

    #[inline]
    pub(super) fn skip(&mut self, bytes: u64) {
        self.position = self.position.wrapping_add(bytes as u8);
    }
}
