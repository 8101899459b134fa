//! Books.

use gamewire_core::message;

use crate::field::{Bool, CountedUtf8Z, NoCount, Serial, Utf8, Utf8Z};

/// Opens a book, or gives it a new title and author. From a client, only those two and the serial
/// count.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BookHeader {
    /// The book.
    pub serial: Serial,
    pub writable: Bool,
    /// Not known.
    pub unknown_1: u8,
    pub page_count: u16,
    #[wire(personal = Typed)]
    pub title: Utf8<60>,
    #[wire(personal = Name)]
    pub author: Utf8<30>,
}

/// The same as [`BookHeader`], with texts of any length. Sphere sends it from 5.0.0 on, and POL
/// never does.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BookHeaderV2 {
    /// The book.
    pub serial: Serial,
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u8,
    pub writable: Bool,
    pub page_count: u16,
    #[wire(personal = Typed)]
    pub title: CountedUtf8Z<16>,
    #[wire(personal = Name)]
    pub author: CountedUtf8Z<16>,
}

/// Gives pages of a book, or asks for one.
#[message(big, trailing)]
#[doc(alias = "BookPageDetails")]
pub struct BookPages {
    /// The book.
    pub serial: Serial,
    /// Any of its pages. ClassicUO adds a NUL after the last.
    #[wire(count = u16)]
    pub pages: Vec<BookPage>,
}

/// One page of [`BookPages`].
#[message(big)]
pub struct BookPage {
    /// Its number, from 1.
    pub page: u16,
    /// Whether the client asks for it.
    #[wire(omit_blank, with = NoCount)]
    pub request: bool,
    /// Its text, unless it is asked for.
    #[br(if(!request))]
    #[wire(count = u16, default = Some(Vec::new()), personal = Typed)]
    pub lines: Option<Vec<Utf8Z>>,
}
