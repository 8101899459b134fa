/// The start of a message that a stream has not finished yet.
///
/// Input that ends between messages, as most does, is never copied.
#[derive(Clone, Default)]
pub struct Unread(Vec<u8>);

impl Unread {
    /// Hands what was unread, followed by `bytes`, to `read`. That gives the number of bytes that it
    /// used, and the others are kept for the next call.
    #[inline]
    pub fn feed(&mut self, bytes: &[u8], read: impl FnOnce(&[u8]) -> usize) {
        if self.0.is_empty() {
            let used = read(bytes);
            self.0.extend_from_slice(bytes.get(used..).unwrap_or_default());
            return;
        }
        self.0.extend_from_slice(bytes);
        match read(&self.0) {
            // Thousands of idle connections must not each keep their largest message's buffer.
            used if used >= self.0.len() => self.0 = Vec::new(),
            used => drop(self.0.drain(..used)),
        }
    }

    /// Takes the unread bytes out.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0)
    }

    /// The unread bytes.
    pub fn as_slice(&self) -> &[u8] {
        &self.0
    }

    /// The memory that it holds.
    pub fn held_bytes(&self) -> usize {
        self.0.capacity()
    }
}

// Shows no bytes, since they may be half of a login.
impl std::fmt::Debug for Unread {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Unread({} bytes)", self.0.len())
    }
}
