//! Bulletin boards.

use gamewire_core::message;

use crate::field::{CountedUtf8Z, Graphic, Serial, Utf8Rest};

/// Opens a board. Its posts follow as the items of a container.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardOpen {
    pub board: Serial,
    /// ServUO pads it to 30 bytes.
    #[wire(personal = Name)]
    pub name: Utf8Rest,
}

/// Gives a post's line in the list of a board.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardSummary {
    pub board: Serial,
    pub post: Serial,
    /// The post that it answers, or none.
    pub parent: Serial,
    #[wire(flatten)]
    pub heading: PostHeading,
}

/// Gives a whole post.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardText {
    pub board: Serial,
    pub post: Serial,
    #[wire(flatten)]
    pub heading: PostHeading,
    /// The shape of the author's picture. Sphere sends no picture.
    pub body: Graphic,
    /// The colour of its skin.
    pub hue: u16,
    /// What it wears.
    #[wire(count = u8)]
    pub equipment: Vec<PostEquipment>,
    #[wire(count = u8, personal = Typed)]
    pub lines: Vec<CountedUtf8Z<8>>,
}

/// Who wrote a post, about what, and when.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct PostHeading {
    #[wire(personal = Name)]
    pub author: CountedUtf8Z<8>,
    #[wire(personal = Typed)]
    pub subject: CountedUtf8Z<8>,
    /// In the server's own words, such as `Mar 15, 2021`.
    pub time: CountedUtf8Z<8>,
}

/// An item in the picture of a post's author.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct PostEquipment {
    pub graphic: Graphic,
    pub hue: u16,
}

/// Asks for a [`BulletinBoardText`].
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardTextRequest {
    pub board: Serial,
    pub post: Serial,
}

/// Asks for a [`BulletinBoardSummary`].
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardSummaryRequest {
    pub board: Serial,
    pub post: Serial,
}

/// Writes a post.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardPost {
    pub board: Serial,
    /// The post that it answers, or none for a new thread.
    pub parent: Serial,
    #[wire(personal = Typed)]
    pub subject: CountedUtf8Z<8>,
    #[wire(count = u8, personal = Typed)]
    pub lines: Vec<CountedUtf8Z<8>>,
}

/// Takes a post off a board.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct BulletinBoardRemove {
    pub board: Serial,
    pub post: Serial,
}
