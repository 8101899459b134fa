use gamewire_rf::gamewire_core::{self, message};

gamewire_core::enumeration! {
    #![binrw]

    /// Named values.
    pub struct Weapon(u8) {
        NONE = 0,
        PISTOL = 3,
    }
}

/// A group of fields.
#[message(little)]
pub struct Slot {
    pub weapon: Weapon,
    pub ammo: i16,
}

/// The packet 0x70, s2c.
#[message(little)]
pub struct ModLoadout {
    #[wire(personal = Name)]
    pub player: gamewire_rf::field::Str,
    #[wire(with = gamewire_core::codec::form::Reversed, personal = Address)]
    pub from: std::net::Ipv4Addr,
    #[wire(count = u8)]
    pub slots: Vec<Slot>,
    #[wire(bits = 24, volatile)]
    pub seed: u32,
    pub at: gamewire_core::Vec3,
}

/// The packet 0x3b, c2s.
#[message(little)]
pub struct PfBlob {
    pub version: u8,
    #[wire(secret)]
    pub token: gamewire_core::ByteArray<4>,
    pub data: gamewire_core::Bytes,
}

/// A voice plug-in's packet.
#[message(Msb0)]
pub struct Voice {
    pub muted: bool,
    #[wire(bits = 3)]
    pub level: u8,
    #[wire(personal = Name)]
    pub nick: gamewire_samp::field::Text8,
    pub gain: f32,
    pub frame: gamewire_core::Bits<gamewire_core::bitvec::order::Msb0>,
}

/// The rpc 0xfa, s2c.
#[message(Msb0)]
pub struct Notice {
    #[wire(personal = Typed)]
    pub title: gamewire_samp::field::Text16,
    pub body: gamewire_samp::field::Text32,
    #[wire(personal = Typed)]
    pub packed: gamewire_samp::field::CompressedText,
    #[wire(with = gamewire_core::codec::form::NetworkOrder, personal = Address)]
    pub server: std::net::Ipv4Addr,
    #[wire(until_end)]
    pub ids: Vec<u16>,
}

/// The rpc 0xfb, c2s.
#[message(Msb0)]
pub struct Pose {
    pub turn: gamewire_core::Quat,
    pub aim: gamewire_samp::field::PackedQuat,
    pub speed: gamewire_samp::field::PackedVec3,
    pub flat: gamewire_core::Vec2,
    pub mass: f64,
    #[wire(bits = 5)]
    pub r#type: i8,
}

/// The command 0x08, both ways.
#[message(Lsb0)]
pub struct Teleport {
    #[wire(bits = 2)]
    pub target: gamewire_gro::field::Target,
    pub position: gamewire_gro::field::Position,
    #[wire(bits = 9)]
    pub heading: u16,
    pub keeps_stance: bool,
}

/// The command 0x36, both ways.
#[message(Lsb0)]
pub struct FireAction {
    #[wire(bits = 2)]
    pub target: gamewire_gro::field::Target,
    pub height: gamewire_gro::field::Coordinate,
    #[wire(personal = Typed)]
    pub label: gamewire_gro::field::Str,
    #[wire(personal = Typed)]
    pub note: gamewire_gro::field::LongStr,
    pub more: gamewire_core::Bits<gamewire_core::bitvec::order::Lsb0>,
}

/// The message 0x7ffe, s2c.
#[message(Lsb0, fill)]
pub struct GuildPing {
    #[wire(bits = 5)]
    pub rank: u8,
    pub online: bool,
    #[wire(count = u2)]
    pub scores: Vec<u16>,
}

gamewire_core::enumeration! {
    #![binrw]

    /// Named values.
    pub struct Rank(u8) {
        RECRUIT = 0,
        OFFICER = 1,
        LEADER = 15,
    }
}

gamewire_core::flags! {
    #![binrw]

    /// Named values.
    pub struct Right(u16) {
        INVITE = 0x1,
        KICK = 0x2,
        DISBAND = 0x800,
    }
}

/// A group of fields.
#[message(Lsb0)]
pub struct Member {
    pub id: u64,
    #[wire(bits = 4)]
    pub rank: Rank,
    #[wire(bits = 12)]
    pub rights: Right,
}

/// A member of [`Reward`].
#[message(Lsb0, name = "none")]
pub struct RewardNone {}

/// A member of [`Reward`].
#[message(Lsb0, name = "gold")]
pub struct RewardGold {
    pub amount: u32,
}

/// A member of [`Reward`].
#[message(Lsb0, name = "items")]
pub struct RewardItems {
    #[wire(bits = 18, count = u3)]
    pub ids: Vec<u32>,
    #[wire(same_count_as = ids)]
    pub counts: Vec<u8>,
}

/// A kind, and that member's fields.
#[message(Lsb0, id_bits = 2)]
pub enum Reward {
    None(RewardNone) = 0,
    Gold(RewardGold) = 1,
    Items(RewardItems) = 3,
}

/// The message 0x7ffd, s2c.
#[message(Lsb0, fill)]
pub struct GuildRoster {
    #[wire(count_of = members, bits = 3)]
    members_count: u8,
    #[wire(personal = Typed)]
    pub motto: gamewire_nexus::field::WideText,
    #[wire(personal = Typed)]
    pub tag: gamewire_nexus::field::TerminatedText,
    #[wire(personal = Typed)]
    pub code: gamewire_nexus::field::NarrowText,
    pub members: Vec<Member>,
    pub reward: Reward,
}

/// The message 0x7ffc, c2s.
#[message(Lsb0, fill)]
pub struct GuildMove {
    pub speed: gamewire_nexus::field::PackedFloat,
    pub to: gamewire_nexus::field::PackedVec3,
    #[wire(count = u2)]
    pub moves: Vec<gamewire_nexus::Command>,
    #[wire(with = gamewire_core::codec::form::Reversed, personal = Address)]
    pub from: std::net::Ipv4Addr,
    #[wire(bits = 3)]
    pub pair: [u8; 2],
    #[wire(count = u4)]
    pub key: gamewire_core::Bytes,
    pub tail: gamewire_core::Bytes,
}

/// The packet 0xfe, s2c.
#[message(big)]
pub struct ShardNews {
    pub kind: u8,
    pub serial: u32,
    pub read: gamewire_uo::field::Bool,
    #[wire(personal = Typed)]
    pub title: gamewire_uo::field::StrZ,
    #[wire(personal = Name)]
    pub author: gamewire_uo::field::CountedStr<8>,
    #[wire(personal = Typed)]
    pub body: gamewire_uo::field::Utf16BeZ,
}

/// The packet 0xfc, both ways.
#[message(big)]
pub struct ShardCard {
    #[wire(personal = Name)]
    pub name: gamewire_uo::field::Str<30>,
    #[wire(personal = Typed)]
    pub tag: gamewire_uo::field::Utf16Be<2>,
    #[wire(with = gamewire_core::codec::form::NetworkOrder, personal = Address)]
    pub from: std::net::Ipv4Addr,
    pub delta: i8,
}

/// The packet 0xbf7001, s2c.
#[message(big)]
pub struct ShardTexts {
    #[wire(personal = Typed)]
    pub a: gamewire_uo::field::CountedStr<16>,
    #[wire(personal = Typed)]
    pub b: gamewire_uo::field::Utf8Z,
    #[wire(personal = Typed)]
    pub c: gamewire_uo::field::Utf16LeZ,
    #[wire(personal = Typed)]
    pub d: gamewire_uo::field::CountedUtf16Be,
    #[wire(count_of = lines)]
    lines_count: u8,
    pub hue: u16,
    #[wire(bits = 24)]
    pub lines: Vec<u32>,
    #[wire(same_count_as = lines)]
    pub raw: gamewire_core::Bytes,
}

/// A packet of which only the length is known.
#[message(big)]
pub struct IdFe {
    pub data: gamewire_core::Bytes,
}
