//! Whether bytes look like the account and the password of a login.

const TEXT_BYTES: usize = 30;

/// The two fields, as they stand in both logins.
#[derive(Clone, Copy)]
pub(super) struct Texts<'a>(&'a [[u8; TEXT_BYTES]]);

impl<'a> Texts<'a> {
    /// Those at the start of `bytes`.
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes[..bytes.len().min(2 * TEXT_BYTES)].as_chunks().0)
    }

    pub(super) fn are_ended(self) -> bool {
        self.0.iter().all(|text| text.ends_with(&[0]))
    }

    /// Whether each has a NUL, and nothing else after it.
    pub(super) fn are_padded(self) -> bool {
        self.are_ended() && self.have_only_padding_after(|byte| byte != 0)
    }

    /// Whether each is printable ASCII and zeros, as one that fills its field has to be to count.
    pub(super) fn are_printable(self) -> bool {
        self.0.iter().all(is_printable)
    }

    /// Whether each is printable ASCII and then only NULs. A wrong key all but never gives that,
    /// though it often gives noise that dies away into zeros.
    pub(super) fn are_clean(self) -> bool {
        self.have_only_padding_after(|byte| matches!(byte, b' '..=b'~'))
    }

    /// Whether they show a login in a stream that may be anything. Hundreds of keys are tried on
    /// each, so one of them may well end a text with a zero.
    pub(super) fn are_no_chance(self) -> bool {
        self.0.iter().all(|text| text.ends_with(&[0; 3]) || is_printable(text))
    }

    /// How many of their bytes are not zero.
    pub(super) fn letters(self) -> usize {
        self.0.as_flattened().iter().filter(|&&byte| byte != 0).count()
    }

    fn have_only_padding_after(self, is_letter: fn(u8) -> bool) -> bool {
        (self.0.iter())
            .all(|text| text.iter().skip_while(|&&byte| is_letter(byte)).all(|&byte| byte == 0))
    }
}

fn is_printable(text: &[u8; TEXT_BYTES]) -> bool {
    text.iter().all(|byte| matches!(byte, 0 | b' '..=b'~'))
}
