//! Text, which the game keeps in Windows-1252.

gamewire_core::text_formats! {
    /// Text that a zero byte ends. The game reads no more than 254 characters of it.
    pub type Str as Terminated = (Extent::Nul, Nul::Ends, Charset::CodePage);

    /// Text that runs to the end of its packet.
    pub type RestText as Unterminated = (Extent::End, Nul::None, Charset::CodePage);
}
