/// What a field tells of a person. A declaration says it with `#[wire(personal = Name)]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Personal {
    /// The name of a player, a character, or something that players name, such as a guild.
    Name,
    /// An account's name, number or mail address.
    Account,
    /// A host's address or name.
    Address,
    /// What tells one computer from another.
    Machine,
    /// What players typed, or text that may repeat it.
    Typed,
}

impl Personal {
    /// All kinds.
    pub const ALL: &'static [Self] =
        &[Self::Name, Self::Account, Self::Address, Self::Machine, Self::Typed];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Account => "account",
            Self::Address => "address",
            Self::Machine => "machine",
            Self::Typed => "typed",
        }
    }
}
