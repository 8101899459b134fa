//! Random messages, for property tests.

use crate::Context;

/// The longest list that is generated to match a count in an earlier field.
const LONGEST_GIVEN: u64 = LONGEST_LIST as u64;
/// The limit of a 10-bit count. A list with a wider count stops here, to keep tests quick.
const LONGEST_LIST: usize = (1 << 10) - 1;
/// The limit of a 16-bit length. Text and bytes with a wider length, or none, get a middling one.
const LONGEST_BYTES: usize = u16::MAX as usize;
/// Just past the readers' buffers of 128 bytes, and past a count of 8 bits.
const MIDDLING: [usize; 4] = [127, 128, 129, 256];

/// Turns a run of arbitrary bytes into choices, so that any source of bytes, a property test's or a
/// fuzzer's, gives messages. Once the bytes are used up, every choice is the simplest one.
///
/// Lists and texts are mostly short. Now and then one in a message is long, or as long as its count
/// allows: up to 1,023 elements, or 65,535 bytes.
#[derive(Debug)]
pub struct Generator<'a> {
    entropy: &'a [u8],
    context: Context,
    argument: u64,
    unruly: bool,
    /// Whether a long list or text has been made. One is enough, and nested ones would multiply.
    has_long_run: bool,
}

impl<'a> Generator<'a> {
    /// A generator of values that suit `context`.
    pub fn new(entropy: &'a [u8], context: impl Into<Context>) -> Self {
        Self { entropy, context: context.into(), argument: 0, unruly: false, has_long_run: false }
    }

    /// The same generator, but now and then it disregards a condition or a count. The encoder has
    /// to refuse such values.
    #[must_use]
    pub fn unruly(self) -> Self {
        Self { unruly: true, ..self }
    }

    /// The context that values have to suit.
    pub fn context(&self) -> Context {
        self.context
    }

    /// The integer that an enclosing struct passed down with `args`.
    pub fn argument(&self) -> u64 {
        self.argument
    }

    /// Any byte.
    pub fn byte(&mut self) -> u8 {
        self.entropy.split_off_first().copied().unwrap_or(0)
    }

    /// An integer of up to 64 bits. Small values and the ends of the range are favoured.
    pub fn word(&mut self, bits: u32) -> u64 {
        let word = match self.byte() % 8 {
            0 | 1 => u64::from(self.byte() % 8),
            2 => u64::MAX,
            _ => (0..bits.div_ceil(8)).fold(0, |word, _| word << 8 | u64::from(self.byte())),
        };
        word & !u64::MAX.unbounded_shl(bits)
    }

    /// A number below `bound`, which is at most 65,536.
    pub fn below(&mut self, bound: usize) -> usize {
        usize::from(u16::from_le_bytes([self.byte(), self.byte()])) % bound.max(1)
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: u8) -> bool {
        self.byte().checked_rem(times) == times.checked_sub(1)
    }

    /// The length of a short list.
    pub fn length(&mut self) -> usize {
        usize::from(self.byte() % 4)
    }

    /// The length of a list that can have `most` elements.
    pub(crate) fn count(&mut self, most: usize) -> usize {
        self.long_run(most.min(LONGEST_LIST)).unwrap_or_else(|| self.length().min(most))
    }

    /// The length of a text or of opaque bytes that can have `most`.
    pub(crate) fn byte_count(&mut self, most: usize) -> usize {
        let most = if most > LONGEST_BYTES { MIDDLING[3] } else { most };
        self.long_run(most).unwrap_or_else(|| self.below(10).min(most))
    }

    fn long_run(&mut self, most: usize) -> Option<usize> {
        if self.has_long_run || !self.one_in(8) {
            return None;
        }
        self.has_long_run = true;
        Some(MIDDLING.get(self.below(2 * MIDDLING.len())).map_or(most, |&length| length.min(most)))
    }

    /// ASCII text, with characters that JSON and terminals have to escape.
    pub(crate) fn letters(&mut self, length: usize) -> String {
        const LETTERS: [char; 8] = ['a', 'Z', '7', ' ', '"', '\n', '{', 'e'];
        // A long text repeats its start, and so leaves entropy for the fields after it.
        let start: Vec<char> = (0..length.min(10)).map(|_| LETTERS[self.below(8)]).collect();
        start.into_iter().cycle().take(length).collect()
    }

    pub(crate) fn given_length(&mut self, length: u64) -> u64 {
        length.min(LONGEST_GIVEN) + u64::from(self.misbehaves())
    }

    pub(crate) fn misbehaves(&mut self) -> bool {
        self.unruly && self.one_in(8)
    }

    pub(crate) fn with_argument<T>(&mut self, argument: u64, f: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.argument, argument);
        let value = f(self);
        self.argument = outer;
        value
    }
}

/// A proptest strategy for the messages of the type `T` that encode under `context`.
#[cfg(feature = "proptest")]
pub fn strategy<T: crate::Message>(
    context: impl Into<Context>,
) -> impl proptest::strategy::Strategy<Value = T> {
    use proptest::prelude::{Strategy, any};

    let context = context.into();
    proptest::collection::vec(any::<u8>(), 0..512)
        .prop_map(move |entropy| T::generate(&mut Generator::new(&entropy, context)))
        .prop_filter("the encoder refuses it", move |message| message.encode(context).is_ok())
}
