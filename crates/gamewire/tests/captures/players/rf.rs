use gamewire::gamewire_core::Vec3;
use gamewire::rf::field::{Handle, ObjectFlags, Weapon};
use gamewire::rf::packet::*;
use gamewire::rf::{Item, Packet};

use super::Script;

fn item(packet: impl Into<Packet>) -> Item {
    packet.into().into()
}

fn spawn(player_id: u8, handle: u32, x: f32) -> Item {
    let (entity_handle, pos) = (Handle(handle), Vec3::new(x, 0.0, 0.0));
    item(EntityCreate {
        player_id,
        entity_handle,
        pos,
        outfit: Some(Outfit::default()),
        ..Default::default()
    })
}

fn update(handle: u32, x: f32, selected_weapon: Option<Weapon>) -> Item {
    let movement = Some(Movement { pos: Vec3::new(x, 0.0, 0.0), ..Default::default() });
    let (handle, flags) = (Handle(handle), ObjectFlags::MOVEMENT);
    let object = ObjectState { handle, flags, movement, selected_weapon, ..Default::default() };
    item(ObjUpdate { objects: vec![object], ..Default::default() })
}

fn seen(handle: u32, x: f32) -> Item {
    update(handle, x, None)
}

fn own(handle: u32, x: f32) -> Item {
    update(handle, x, Some(Weapon::NONE))
}

#[test]
fn a_player_has_one_track_through_lives_and_levels() {
    let mut script = Script::new("rf");
    script.from(1, item(JoinRequest { name: "Ada".into(), ..Default::default() }));
    let accept = JoinAccept { player_id: 3, level_filename: "a.rfl".into(), ..Default::default() };
    script.to(1, item(accept.clone())).to(1, item(accept));
    script.to(1, spawn(3, 1000, 1.0)).from(1, own(1000, 2.0));
    // What the server passes on is its own estimate.
    script.to(2, seen(1000, 1.9)).to(1, spawn(3, 1001, 3.0)).from(1, own(1001, 4.0));
    script.to(1, item(LeaveLimbo { level_filename: "b.rfl".into(), ..Default::default() }));
    script.to(1, spawn(3, 1002, 4.0)).to(1, spawn(255, 1003, 9.0));
    assert_eq!(script.tracks(), ["3 Ada: [a.rfl] 1 2 ^3 4 [b.rfl] ^4", "1003 ?: [b.rfl] 9"]);
}

#[test]
fn a_late_capture_has_handles_until_a_message_ties_them_to_players() {
    let mut script = Script::new("rf");
    script.from(1, own(1000, 1.0)).to(1, seen(2000, 5.0)).to(1, seen(3000, 8.0));
    script.from(1, item(UseKeyPressed { player_id: 3, ..Default::default() }));
    script.to(1, item(ObjKill { entity_handle: Handle(2000), victim_id: 4, ..Default::default() }));
    script.to(1, spawn(4, 2001, 6.0)).from(1, own(1000, 2.0));
    assert_eq!(script.tracks(), ["3 ?: 1 2", "4 ?: 5 ^6", "3000 ?: 8"]);
    let flags: Vec<_> =
        script.players().iter().map(|it| (it.is_client(), it.id_is_handle())).collect();
    assert_eq!(flags, [(true, false), (false, false), (false, true)]);
}
