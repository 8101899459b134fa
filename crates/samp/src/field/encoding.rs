use gamewire_core::CodePage;

/// The single-byte code page with this label in the WHATWG Encoding Standard.
/// [`CodePage::for_label`] also has the multi-byte ones.
///
/// Text travels in the player's Windows code page, and nothing on the wire names it.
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
    CodePage::for_label(label).filter(|page| page.is_single_byte())
}
