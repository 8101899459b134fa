/// Declares kinds of text: for each, an alias of [`Text`](crate::Text) and the marker type that is
/// its [`TextFormat`](crate::codec::TextFormat).
///
/// The brackets hold its [`Extent`](crate::codec::Extent), [`Nul`](crate::codec::Nul) and
/// [`Charset`](crate::codec::Charset), which need no import.
///
/// ```
/// use gamewire_core::{Direction, Message, message, text_formats};
///
/// text_formats! {
///     /// Text after a count of 8 bits.
///     pub type Text8 as Counted8 = (Extent::Bytes(8), Nul::None, Charset::CodePage);
///
///     /// Text in a field of `N` bytes.
///     pub type Str<const N: usize> as Padded = (Extent::Fixed(N), Nul::Ends, Charset::Utf8);
/// }
///
/// #[message(Lsb0)]
/// struct Chat {
///     name: Str<4>,
///     text: Text8,
/// }
///
/// let chat = Chat { name: "Jo".into(), text: "hi".into() };
/// assert_eq!(chat.encode(Direction::ToServer)?, b"Jo\0\0\x02hi");
/// # Ok::<(), gamewire_core::Error>(())
/// ```
#[macro_export]
macro_rules! text_formats {
    ($(
        $(#[$meta:meta])*
        $vis:vis type $alias:ident $(<const $parameter:ident: $kind:ty>)? as $layout:ident =
            ($extent:expr, $nul:expr, $charset:expr);
    )*) => {$(
        $(#[$meta])*
        $vis type $alias $(<const $parameter: $kind>)? = $crate::Text<$layout $(<$parameter>)?>;

        #[doc = concat!("The layout of [`", stringify!($alias), "`].")]
        #[derive(Debug)]
        $vis enum $layout $(<const $parameter: $kind>)? {}

        impl $(<const $parameter: $kind>)? $crate::codec::TextFormat for $layout $(<$parameter>)? {
            const FORMAT: $crate::codec::Format = {
                #[allow(unused_imports, reason = "the caller may write the paths out")]
                use $crate::codec::{Charset, Extent, Nul};
                $crate::codec::Format::new($extent, $nul, $charset)
            };
        }
    )*};
}
