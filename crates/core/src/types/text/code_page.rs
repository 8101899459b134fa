use std::fmt;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use encoding_rs::{Encoding, X_USER_DEFINED};

use super::multi_byte::MultiByte;
use crate::Error;

/// An unassigned byte stands for the private-use character at this offset from its own number.
const PRIVATE_USE: u32 = 0xf700;

/// The single-byte pages that were asked for so far. There are some 30, so each can live for good.
static BUILT: Mutex<Vec<(&Encoding, CodePage)>> = Mutex::new(Vec::new());

/// The character set of 8-bit text. ASCII is the same in all of them, and any bytes survive.
///
/// In a single-byte page, every byte has a character of its own. In a multi-byte page, what is not
/// valid reads as U+FFFD, and the [`Text`](crate::Text) remembers its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
// Its padding would make every `Context` a word longer.
#[repr(Rust, packed)]
pub struct CodePage {
    upper_half: &'static [char; 128],
    multi_byte: Option<MultiByte>,
}

impl CodePage {
    /// ISO 8859-1: each byte is the code point of the same number.
    pub const LATIN_1: Self = Self::single_byte(&latin_1_from(&[]));

    /// Windows-1252. Its five unassigned bytes are the code points of the same number.
    pub const WINDOWS_1252: Self = Self::single_byte(&latin_1_from(&[
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž',
        '\u{8f}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}',
        'ž', 'Ÿ',
    ]));

    /// The summary of every protocol's option `encoding`. Being equal makes them one option.
    #[doc(hidden)]
    pub const OPTION_SUMMARY: &str =
        "the code page of 8-bit text, such as windows-1251, utf-8 or gbk: windows-1252 by default";

    /// The code page with this label in the WHATWG Encoding Standard: any single-byte one, UTF-8,
    /// GBK, GB18030, Big5, Shift-JIS, EUC-JP or EUC-KR.
    ///
    /// A byte that a single-byte page leaves unassigned becomes one of U+F780 to U+F7FF.
    ///
    /// ```
    /// use gamewire_core::codec::Charset;
    /// use gamewire_core::{CodePage, Context};
    ///
    /// let context = Context::ANY.with_code_page(CodePage::for_label("gbk").expect("it is known"));
    /// assert_eq!(*Charset::CodePage.encode("你好", &context)?, [0xc4, 0xe3, 0xba, 0xc3]);
    /// # Ok::<(), gamewire_core::Error>(())
    /// ```
    pub fn for_label(label: &str) -> Option<Self> {
        let encoding = Encoding::for_label(label.as_bytes())?;
        if encoding.is_single_byte() {
            return Self::of_single_byte(encoding);
        }
        let multi_byte = Some(MultiByte::of(encoding)?);
        // This page has the private-use characters for all of its upper half.
        Some(Self { multi_byte, ..Self::of_single_byte(X_USER_DEFINED)? })
    }

    /// The single-byte page with these characters for the bytes from 0x80 up, unless one of them is ASCII
    /// or occurs twice.
    pub fn new(upper_half: &'static [char; 128]) -> Option<Self> {
        let is_distinct = |(index, letter): (usize, &char)| {
            !letter.is_ascii() && !upper_half[..index].contains(letter)
        };
        upper_half.iter().enumerate().all(is_distinct).then_some(Self::single_byte(upper_half))
    }

    /// Whether each character takes one byte.
    pub const fn is_single_byte(self) -> bool {
        self.multi_byte().is_none()
    }

    /// The character of a byte. A multi-byte page cannot be read a byte at a time, so there all but
    /// ASCII count as unassigned.
    #[inline]
    pub fn decode(self, byte: u8) -> char {
        if byte.is_ascii() { byte.into() } else { self.upper_half[usize::from(byte - 0x80)] }
    }

    /// The byte that [`decode`](Self::decode) gives this character for, if there is one.
    #[inline]
    pub fn encode(self, letter: char) -> Option<u8> {
        if letter.is_ascii() {
            return Some(letter as u8);
        }
        self.upper_half.iter().position(|&own| own == letter).map(|index| index as u8 + 0x80)
    }

    pub(super) const fn multi_byte(self) -> Option<MultiByte> {
        self.multi_byte
    }

    const fn single_byte(upper_half: &'static [char; 128]) -> Self {
        Self { upper_half, multi_byte: None }
    }

    fn of_single_byte(encoding: &'static Encoding) -> Option<Self> {
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, page)) = built.iter().find(|entry| entry.0 == encoding) {
            return Some(page);
        }
        let upper_half = std::array::from_fn(|index| character(encoding, 0x80 + index as u8));
        let page = Self::new(Box::leak(Box::new(upper_half)))?;
        built.push((encoding, page));
        Some(page)
    }
}

/// Reads a [label](CodePage::for_label).
impl FromStr for CodePage {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        Self::for_label(label).ok_or_else(|| {
            Error::invalid(
                "needs a single-byte code page such as windows-1251, or one of utf-8, gbk, \
                 gb18030, big5, shift_jis, euc-jp and euc-kr",
            )
        })
    }
}

impl Default for CodePage {
    fn default() -> Self {
        Self::WINDOWS_1252
    }
}

impl fmt::Debug for CodePage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(page) = self.multi_byte() {
            return write!(f, "CodePage({})", page.encoding().name());
        }
        // The bytes from 0xC0 up are letters in most pages, and tell them apart.
        write!(f, "CodePage({}..)", self.upper_half[0x40..0x44].iter().collect::<String>())
    }
}

fn character(encoding: &'static Encoding, byte: u8) -> char {
    let bytes = [byte];
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
    text.and_then(|text| text.chars().next())
        .or_else(|| char::from_u32(PRIVATE_USE + u32::from(byte)))
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The upper half of Latin-1, with `first` in place of its first characters.
const fn latin_1_from(first: &[char]) -> [char; 128] {
    let (mut table, mut index) = (['\0'; 128], 0);
    while index < table.len() {
        table[index] =
            if index < first.len() { first[index] } else { (index as u8 + 0x80) as char };
        index += 1;
    }
    table
}
