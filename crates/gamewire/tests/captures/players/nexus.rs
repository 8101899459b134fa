use std::f32::consts::FRAC_PI_2;

use gamewire::gamewire_core::Vec3;
use gamewire::nexus::command::*;
use gamewire::nexus::packet::*;
use gamewire::nexus::{Item, Packet};
use gamewire::players::Kind;

use super::Script;

fn item(packet: impl Into<Packet>) -> Item {
    packet.into().into()
}

fn at(x: f32) -> Command {
    SetPosition { position: Vec3::new(x, 0.0, 0.0), blend: false }.into()
}

fn create(unit_id: u32, model: UnitModel, commands: Vec<Command>) -> Item {
    item(ServerEntityCreate { unit_id, model, commands, ..Default::default() })
}

fn person(name: &str) -> UnitModel {
    UnitModel::Player(Box::new(PlayerModel { name: name.into(), ..Default::default() }))
}

fn creature(creature_id: u32) -> UnitModel {
    UnitModel::NonPlayer(ChecklistModel { creature_id, ..Default::default() })
}

fn destroy(unit_id: u32) -> Item {
    item(ServerEntityDestroy { unit_id, ..Default::default() })
}

fn control(unit_id: u32) -> Item {
    item(MovementControl { unit_id, ..Default::default() })
}

fn own(commands: Vec<Command>) -> Item {
    item(ClientMovement { commands, ..Default::default() })
}

#[test]
fn a_unit_that_comes_back_is_the_same_only_if_its_model_says_so() {
    let mut script = Script::new("nexus");
    script.to(1, item(UnitMovement { unit_id: 7, commands: vec![at(0.0)], ..Default::default() }));
    let models =
        [person("Ada"), person("Ada"), person("Bo"), creature(1), creature(2), creature(1)];
    for (index, model) in models.into_iter().enumerate() {
        script.to(1, destroy(7)).to(1, create(7, model, vec![at(index as f32 + 1.0)]));
    }
    assert_eq!(script.tracks(), ["7 Ada: 1 ^2", "7 Bo: 3", "7 ?: 0", "7 ?: 4", "7 ?: 5", "7 ?: 6"]);
    assert_eq!(script.players()[5].kind(), Kind::Npc);
}

#[test]
fn the_client_moves_the_unit_that_it_controls_and_that_carries_its_riders() {
    let mut script = Script::new("nexus");
    script
        .from(1, own(vec![at(1.0)]))
        .to(1, control(7))
        .to(1, create(7, person("Ada"), vec![at(1.0)]));
    let passengers = vec![VehiclePassenger { unit_id: 7, ..Default::default() }];
    let mount = UnitModel::Mount(MountModel { passengers, ..Default::default() });
    script.to(1, create(8, mount, vec![at(2.0)])).to(1, control(8));
    // Facing west, what is ahead of the mount has a smaller x.
    let turn = SetRotation { rotation: Vec3::new(FRAC_PI_2, 0.0, 0.0), blend: false };
    script.from(1, own(vec![turn.into(), at(3.0)]));
    let ahead = SetPosition { position: Vec3::new(0.0, 0.0, -2.0), blend: false };
    script.to(1, create(9, person("Bo"), vec![SetPlatform { unit_id: 8 }.into(), ahead.into()]));
    script.to(1, control(7)).from(1, own(vec![SetPlatform { unit_id: 0 }.into(), at(4.0)]));
    assert_eq!(script.tracks(), ["7 Ada: 1 1 2~ 3~ 4", "9 Bo: 1~", "8 ?: 2 3"]);
}

#[test]
fn each_world_has_units_of_its_own() {
    let mut script = Script::new("nexus");
    for world_id in [51, 870] {
        script.to(1, item(ServerChangeWorld { world_id, ..Default::default() })).wait(10);
        script.to(1, create(7, person("Ada"), vec![at(1.0)])).to(1, control(7));
        let positions = vec![Vec3::new(5.0, 0.0, 0.0), Vec3::new(50.0, 0.0, 0.0)];
        let path = SetPositionPath { positions, ..Default::default() };
        script.to(1, create(8, creature(1), vec![path.into()])).from(1, own(vec![at(2.0)]));
    }
    let expected =
        ["7 Ada: [world 51] 1 2 [world 870] ^1 2", "8 ?: [world 51] 5~", "8 ?: [world 870] 5~"];
    assert_eq!(script.tracks(), expected);
}
