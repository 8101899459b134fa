use std::fmt;

/// A single-byte character set in which every byte has a character of its own, so that any bytes
/// survive the trip through a `str`. The lower half is ASCII.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CodePage(&'static [char; 128]);

impl CodePage {
    /// ISO 8859-1: each byte is the code point of the same number.
    pub const LATIN_1: Self = Self(&latin_1_from(&[]));

    /// Windows-1252. Its five unassigned bytes are the code points of the same number.
    pub const WINDOWS_1252: Self = Self(&latin_1_from(&[
        '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž',
        '\u{8f}', '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}',
        'ž', 'Ÿ',
    ]));

    /// The code page with these characters for the bytes from 0x80 up, unless one of them is ASCII
    /// or occurs twice.
    pub fn new(upper_half: &'static [char; 128]) -> Option<Self> {
        let is_distinct = |(index, letter): (usize, &char)| {
            !letter.is_ascii() && !upper_half[..index].contains(letter)
        };
        upper_half.iter().enumerate().all(is_distinct).then_some(Self(upper_half))
    }

    /// The character of a byte.
    #[inline]
    pub fn decode(self, byte: u8) -> char {
        if byte.is_ascii() { byte.into() } else { self.0[usize::from(byte - 0x80)] }
    }

    /// The byte of a character, if the code page has it.
    #[inline]
    pub fn encode(self, letter: char) -> Option<u8> {
        if letter.is_ascii() {
            return Some(letter as u8);
        }
        self.0.iter().position(|&own| own == letter).map(|index| index as u8 + 0x80)
    }
}

impl Default for CodePage {
    fn default() -> Self {
        Self::WINDOWS_1252
    }
}

impl fmt::Debug for CodePage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The bytes from 0xC0 up are letters in most pages, and tell them apart.
        write!(f, "CodePage({}..)", self.0[0x40..0x44].iter().collect::<String>())
    }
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
