//! Skills and their locks.

use gamewire_core::codec::form::EndMark;
use gamewire_core::message;

use crate::field::{AsManyAsFit, Bool, CountedStr, Lock, SkillId, SkillList, SkillsType};
use crate::packet::Skill;

/// Gives the player's skills, one that has changed, or their names.
///
/// Unlike [`Skills`](crate::packet::Skills), it has the layouts of the types 1, 3 and 0xfe.
#[message(big, trailing, name = "skills")]
pub struct RevisedSkills {
    /// What it holds. The body of a type that is not known is `trailing`.
    pub r#type: SkillsType,
    /// The skills.
    #[br(if(r#type.has_layout() || r#type.opens_window()), args(r#type))]
    #[wire(means = "type in {all, all_with_caps, one, one_with_cap, window, window_2}")]
    #[wire(with = SkillList(r#type), default = Some(Vec::new()))]
    pub skills: Option<Vec<Skill>>,
    /// Whether a full list ends with the packet in place of a zero, as POL's may.
    #[wire(hidden, with = EndMark::<16>(r#type.is_list().then_some(0)))]
    pub unterminated: bool,
    /// The names, in the order of the skills' numbers.
    #[br(if(r#type == SkillsType::NAMES))]
    #[wire(count = u16)]
    pub names: Option<Vec<SkillName>>,
}

/// What a shard calls a skill.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct SkillName {
    /// Whether the window has a button to use it.
    pub has_button: Bool,
    pub name: CountedStr<8>,
}

/// Sets which way skills may change.
///
/// Unlike [`SetSkillLock`](crate::packet::SetSkillLock), it may name several.
#[message(big, trailing, name = "set_skill_lock")]
pub struct RevisedSetSkillLock {
    /// The skill.
    pub id: SkillId,
    /// Which way it may change.
    pub lock: Lock,
    /// Further skills, which only Sphere reads.
    #[wire(omit_blank, with = AsManyAsFit(3))]
    pub others: Vec<SkillLock>,
}

/// A further skill of a [`RevisedSetSkillLock`].
#[message(big)]
pub struct SkillLock {
    /// The skill.
    pub id: SkillId,
    /// Which way it may change.
    pub lock: Lock,
}
