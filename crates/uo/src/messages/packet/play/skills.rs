//! Skills, and the locks of skills and stats.

use gamewire_core::codec::form::EndMark;
use gamewire_core::message;

use crate::field::{Lock, Serial, SkillId, SkillList, SkillsType, Stat};

/// Gives all of the player's skills, or one that has changed.
///
/// Edition 2 decodes it as [`RevisedSkills`](crate::packet::RevisedSkills).
#[message(big, trailing)]
#[doc(alias = "SkillUpdate")]
pub struct Skills {
    /// Whether it is one or all, and whether caps are included.
    pub r#type: SkillsType,
    /// The skills. The body of a type that is not known is `trailing`.
    #[br(if(r#type.has_layout()), args(r#type))]
    #[wire(means = "type in {all, all_with_caps, one, one_with_cap}")]
    #[wire(with = SkillList(r#type), default = Some(Vec::new()))]
    pub skills: Option<Vec<Skill>>,
    /// Whether a full list ends with the packet in place of a zero, as POL's may.
    #[wire(hidden, with = EndMark::<16>(r#type.is_list().then_some(0)))]
    pub unterminated: bool,
}

/// One skill of the player.
#[message(big)]
#[br(import(list_type: SkillsType))]
pub struct Skill {
    /// The number of a [`SkillId`], plus 1 in a full list.
    pub id: u16,
    /// Its level with bonuses, in tenths of a point.
    pub value: u16,
    /// Its level without them.
    pub base: u16,
    /// Which way it may change.
    pub lock: Lock,
    /// The most that it can reach.
    #[br(if(list_type.has_caps()))]
    #[wire(means = "list_type in {all_with_caps, one_with_cap, window, window_2}")]
    pub cap: Option<u16>,
}

/// Sets which way a skill may change.
///
/// Edition 2 decodes it as [`RevisedSetSkillLock`](crate::packet::RevisedSetSkillLock).
#[message(big, trailing)]
#[doc(alias = "ChangeSkillLock")]
pub struct SetSkillLock {
    /// The skill.
    pub id: SkillId,
    /// Which way it may change.
    pub lock: Lock,
}

/// Says which way each of the three stats may change.
#[message(big, trailing)]
#[doc(alias = "StatLockInfo")]
pub struct StatLocks {
    /// The player's character.
    pub serial: Serial,
    /// Not known.
    pub unknown_1: u8,
    /// A [`Lock`] each: strength in bits 5 and 4, dexterity in 3 and 2, intelligence in 1 and 0.
    pub locks: u8,
}

/// The same as [`StatLocks`] for the Enhanced client; or, with `locks` 255, the pose of a statue.
#[message(big, trailing)]
pub struct StatLocksV2 {
    /// The player's character, or the statue.
    pub serial: Serial,
    /// Not known.
    pub unknown_1: u8,
    /// As in [`StatLocks`], or 255.
    pub locks: u8,
    /// Not known, but for its name. ServUO sends 1.
    #[br(if(locks == 255))]
    pub status: Option<u8>,
    /// The animation that the statue is frozen in.
    #[br(if(locks == 255))]
    pub action: Option<u16>,
    /// The frame of that animation.
    #[br(if(locks == 255))]
    pub frame: Option<u16>,
}

/// Sets which way a stat may change.
#[message(big, trailing)]
#[doc(alias = "StatLockChange")]
pub struct SetStatLock {
    /// The stat.
    pub stat: Stat,
    /// Which way it may change.
    pub lock: Lock,
}
