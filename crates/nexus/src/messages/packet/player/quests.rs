//! Quests, and the dialogues that lead to them.

use gamewire_core::{Vec3, message};

use crate::field::{QuestPeriods, QuestState, QuestStateFlags};
use crate::packet::ItemLocation;

/// All of the character's quests.
#[message(Lsb0, fill)]
pub struct ServerQuestInit {
    #[wire(count = u32)]
    pub completed: Vec<CompletedQuest>,
    #[wire(count = u32)]
    pub inactive: Vec<InactiveQuest>,
    #[wire(count = u32)]
    pub active: Vec<ActiveQuest>,
    #[wire(volatile)]
    pub daily_random_seed: u64,
}

/// A quest that is done.
#[message(Lsb0)]
pub struct CompletedQuest {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub completed_today: bool,
}

/// A quest that is known, but not under way.
#[message(Lsb0)]
pub struct InactiveQuest {
    #[wire(bits = 15)]
    pub quest_id: u16,
    #[wire(bits = 4)]
    pub state: QuestState,
}

/// A quest that is under way.
#[message(Lsb0)]
pub struct ActiveQuest {
    #[wire(bits = 15)]
    pub quest_id: u16,
    #[wire(bits = 4)]
    pub state: QuestState,
    pub objective_id: u32,
    pub flags: QuestStateFlags,
    /// One element for each objective.
    #[wire(count = u32)]
    pub progress: Vec<u32>,
    pub time_elapsed: u32,
    #[wire(same_count_as = progress)]
    pub objective_times: Vec<u32>,
}

/// A quest has moved to another state.
#[message(Lsb0, fill)]
pub struct ServerQuestStateChange {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub quest_state: QuestState,
    pub objective_id: u32,
}

/// Progress on an objective.
#[message(Lsb0, fill)]
pub struct ServerQuestObjectiveUpdate {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub objective_index: u32,
    pub completed: u32,
}

/// Where an objective is.
#[message(Lsb0)]
pub struct ServerQuestObjectiveWorldLocation {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub objective_index: u32,
    #[wire(bits = 17)]
    pub world_location_id: u32,
}

/// The quests that repeat can be done again.
#[message(Lsb0, fill)]
pub struct ServerQuestPeriodicReset {
    #[wire(volatile)]
    pub daily_random_seed: u64,
    #[wire(bits = 4)]
    pub reset_flags: QuestPeriods,
}

/// The player takes a quest on.
#[message(Lsb0)]
pub struct ClientQuestAccept {
    pub item_location: ItemLocation,
    #[wire(bits = 15)]
    pub quest_id: u16,
}

/// The player gives a quest up.
#[message(Lsb0, fill)]
pub struct ClientQuestAbandon {
    #[wire(bits = 15)]
    pub quest_id: u16,
}

/// The player hands a quest in.
#[message(Lsb0, fill)]
pub struct ClientQuestComplete {
    #[wire(bits = 15)]
    pub quest_id: u16,
    #[wire(bits = 15)]
    pub reward_selection: u16,
    pub is_communicator_msg: bool,
}

/// The player hides a quest's offer, or shows it again.
#[message(Lsb0)]
pub struct ClientQuestSetIgnore {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub ignore: bool,
}

/// The player puts a quest on the tracker, or takes it off.
#[message(Lsb0)]
pub struct ClientQuestSetTracked {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub tracked: bool,
}

/// The player starts a failed quest again.
#[message(Lsb0, fill)]
pub struct ClientQuestRetry {
    #[wire(bits = 15)]
    pub quest_id: u16,
}

/// The player offers a quest to the group.
#[message(Lsb0, fill)]
pub struct ClientQuestShare {
    #[wire(bits = 15)]
    pub quest_id: u16,
}

/// A member of the group offers a quest.
#[message(Lsb0, fill)]
pub struct ServerQuestShared {
    pub sharer_unit_id: u32,
    #[wire(bits = 15)]
    pub quest_id: u16,
}

/// Answers a [`ServerQuestShared`].
#[message(Lsb0)]
pub struct ClientQuestShareResult {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub result: bool,
}

/// The player takes or dismisses a call about a quest.
#[message(Lsb0)]
pub struct ClientCommunicatorAction {
    #[wire(bits = 15)]
    pub quest_id: u16,
    pub engaged: bool,
}

/// Opens a dialogue with a unit.
#[message(Lsb0, fill)]
pub struct ServerDialogStart {
    pub dialog_unit_id: u32,
    /// Not known.
    pub unknown_1: bool,
}

/// The client has opened a dialogue.
#[message(Lsb0)]
pub struct ClientDialogOpened {}

/// Closes the dialogue.
///
/// NexusForever has no field in it.
#[message(Lsb0)]
pub struct ServerDialogEnd {
    /// Not known.
    pub unknown_0: u32,
}

/// Points the way to a place.
#[message(Lsb0)]
pub struct ServerDestinationArrowSet {
    pub destination_position: Vec3,
    pub radius: f32,
}

/// Removes the arrow of a [`ServerDestinationArrowSet`].
#[message(Lsb0)]
pub struct ServerDestinationArrowClear {}
