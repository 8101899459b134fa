//! Skills, and the lists that they come in.

use gamewire_core::codec::form::{Exactly, Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Encode, Generator, Sink, Source};
use gamewire_core::{Error, Result, enumeration};

use super::form::{AsManyAsFit, peek};
use crate::packet::Skill;

enumeration! {
    #![binrw]

    /// A skill.
    pub struct SkillId(u16) {
        ALCHEMY = 0,
        ANATOMY = 1,
        ANIMAL_LORE = 2,
        ITEM_IDENTIFICATION = 3,
        ARMS_LORE = 4,
        PARRYING = 5,
        BEGGING = 6,
        BLACKSMITHY = 7,
        FLETCHING = 8,
        PEACEMAKING = 9,
        CAMPING = 10,
        CARPENTRY = 11,
        CARTOGRAPHY = 12,
        COOKING = 13,
        DETECT_HIDDEN = 14,
        DISCORDANCE = 15,
        EVALUATE_INTELLIGENCE = 16,
        HEALING = 17,
        FISHING = 18,
        FORENSICS = 19,
        HERDING = 20,
        HIDING = 21,
        PROVOCATION = 22,
        INSCRIPTION = 23,
        LOCKPICKING = 24,
        MAGERY = 25,
        RESIST_SPELLS = 26,
        TACTICS = 27,
        SNOOPING = 28,
        MUSICIANSHIP = 29,
        POISONING = 30,
        ARCHERY = 31,
        SPIRIT_SPEAK = 32,
        STEALING = 33,
        TAILORING = 34,
        TAMING = 35,
        TASTE_IDENTIFICATION = 36,
        TINKERING = 37,
        TRACKING = 38,
        VETERINARY = 39,
        SWORDS = 40,
        MACES = 41,
        FENCING = 42,
        WRESTLING = 43,
        LUMBERJACKING = 44,
        MINING = 45,
        MEDITATION = 46,
        STEALTH = 47,
        REMOVE_TRAP = 48,
        NECROMANCY = 49,
        FOCUS = 50,
        CHIVALRY = 51,
        BUSHIDO = 52,
        NINJITSU = 53,
        SPELLWEAVING = 54,
        MYSTICISM = 55,
        IMBUING = 56,
        THROWING = 57,
    }

    /// What a [`Skills`](crate::packet::Skills) packet holds.
    pub struct SkillsType(u8) {
        ALL = 0x00,
        /// Skills with caps, under their own numbers. It also opens the window.
        WINDOW = 0x01,
        ALL_WITH_CAPS = 0x02,
        /// No difference from [`WINDOW`](Self::WINDOW) is known.
        WINDOW_2 = 0x03,
        ONE_WITH_CAP = 0xdf,
        /// Replaces the client's own names of the skills.
        NAMES = 0xfe,
        ONE = 0xff,
    }
}

impl SkillsType {
    /// Whether it is a full list, whose ids are one above the skills' numbers.
    pub fn is_list(self) -> bool {
        matches!(self, Self::ALL | Self::ALL_WITH_CAPS)
    }

    pub(crate) fn has_caps(self) -> bool {
        matches!(self, Self::ALL_WITH_CAPS | Self::ONE_WITH_CAP) || self.opens_window()
    }

    pub(crate) fn opens_window(self) -> bool {
        matches!(self, Self::WINDOW | Self::WINDOW_2)
    }

    pub(crate) fn has_layout(self) -> bool {
        self.is_list() || matches!(self, Self::ONE | Self::ONE_WITH_CAP)
    }
}

const SKILL_WITH_CAP_BYTES: usize = 9;

/// The skills of a packet of this type: one, as many as fit, or all up to a zero or the packet's end.
#[derive(Clone, Copy)]
pub(crate) struct SkillList(pub(crate) SkillsType);

impl Form<Vec<Skill>> for SkillList {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<Skill> {
        let count = if self.0.is_list() || self.0.opens_window() { generator.length() } else { 1 };
        Exactly(count as u64, Plain).generate(generator)
    }
}

impl<S: Source> ReadAs<S, Vec<Skill>> for SkillList
where
    Skill: Decode<S>,
{
    fn read(self, source: &mut S) -> Result<Vec<Skill>> {
        if self.0.opens_window() {
            return AsManyAsFit(SKILL_WITH_CAP_BYTES).read(source);
        }
        if !self.0.is_list() {
            return Exactly(1, Plain).read(source);
        }
        let mut skills = Vec::new();
        while peek(source, 16)?.is_some_and(|id| id != 0) {
            source.push_item(&mut skills, Plain)?;
        }
        Ok(skills)
    }
}

impl<S: Sink> WriteAs<S, Vec<Skill>> for SkillList
where
    Skill: Encode<S>,
{
    fn write(self, skills: &Vec<Skill>, sink: &mut S) -> Result<()> {
        if self.0.opens_window() {
            return AsManyAsFit(SKILL_WITH_CAP_BYTES).write(skills, sink);
        }
        if !self.0.is_list() {
            return Exactly(1, Plain).write(skills, sink);
        }
        if let Some(index) = skills.iter().position(|skill| skill.id == 0) {
            return Err(Error::ambiguous("it starts with the list's end mark").in_item(index));
        }
        Exactly(skills.len() as u64, Plain).write(skills, sink)
    }
}
