use std::sync::{Mutex, PoisonError};

use encoding_rs::Encoding;
use gamewire_core::CodePage;

/// An unassigned byte stands for the private-use character at this offset from its own number.
const PRIVATE_USE: u32 = 0xf700;

/// The pages that were asked for so far. There are some 30 in all, so each can live for good.
static BUILT: Mutex<Vec<(&Encoding, CodePage)>> = Mutex::new(Vec::new());

/// The single-byte code page with this label in the WHATWG Encoding Standard.
///
/// Text travels in the player's Windows code page, and nothing on the wire names it. A byte that
/// the page leaves unassigned becomes one of the characters U+F780 to U+F7FF, so that any bytes
/// survive.
///
/// ```
/// use gamewire_samp::rpc::client::Chat;
/// use gamewire_samp::{Context, Direction, Message, code_page};
///
/// let russian = code_page("windows-1251").expect("it is a single-byte page");
/// let context = Context::new(Direction::ToServer).with_code_page(russian);
/// assert_eq!(Chat::decode(&[2, 0xe4, 0xe0], context)?.text, "да");
/// # Ok::<(), gamewire_samp::Error>(())
/// ```
pub fn code_page(label: &str) -> Option<CodePage> {
    let encoding = Encoding::for_label(label.as_bytes()).filter(|it| it.is_single_byte())?;
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, page)) = built.iter().find(|entry| entry.0 == encoding) {
        return Some(page);
    }
    let upper_half = std::array::from_fn(|index| character(encoding, 0x80 + index as u8));
    let page = CodePage::new(Box::leak(Box::new(upper_half)))?;
    built.push((encoding, page));
    Some(page)
}

fn character(encoding: &'static Encoding, byte: u8) -> char {
    let bytes = [byte];
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
    text.and_then(|text| text.chars().next())
        .or_else(|| char::from_u32(PRIVATE_USE + u32::from(byte)))
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}
