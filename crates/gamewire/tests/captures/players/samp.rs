//! SA-MP's players, and with them all that the games share.

use gamewire::Dissector;
use gamewire::gamewire_core::Vec3;
use gamewire::players::{Kind, Tracker};
use gamewire::samp::packet::server::Marker;
use gamewire::samp::{ClientPacket, ClientRpc, Item, ServerPacket, ServerRpc, packet, rpc};

use super::{Script, read, track};

fn at(x: f32) -> Vec3 {
    Vec3::new(x, 5.0, 10.0)
}

pub(super) fn order(rpc: impl Into<ServerRpc>) -> Item {
    rpc.into().into()
}

pub(super) fn join(player_id: u16, name: &str) -> Item {
    order(rpc::server::PlayerJoin { player_id, name: name.into(), ..Default::default() })
}

fn quit(player_id: u16) -> Item {
    order(rpc::server::PlayerQuit { player_id, ..Default::default() })
}

pub(super) fn sync_at(player_id: u16, position: Vec3) -> Item {
    ServerPacket::from(packet::server::OnfootSync { player_id, position, ..Default::default() })
        .into()
}

fn sync(player_id: u16, x: f32) -> Item {
    sync_at(player_id, at(x))
}

fn own_at(position: Vec3) -> Item {
    ClientPacket::from(packet::client::OnfootSync { position, ..Default::default() }).into()
}

pub(super) fn own(x: f32) -> Item {
    own_at(at(x))
}

fn enter(script: &mut Script, client: u16, player_id: u16, name: &str) {
    let join = rpc::client::ClientJoin { name: name.into(), ..Default::default() };
    script.from(client, Item::from(ClientRpc::from(join)));
    script.to(client, order(rpc::server::InitGame { player_id, ..Default::default() }));
}

#[test]
fn a_capture_at_the_server_has_each_player_and_each_position_once() {
    let mut script = Script::new("samp");
    enter(&mut script, 1, 0, "Ada");
    script.to(1, join(1, "Bo"));
    enter(&mut script, 2, 1, "Bo");
    script.to(2, join(0, "Ada")).to(1, join(9, "Far")).to(2, join(9, "Far"));
    for x in [1.0, 2.0, 2.0, 3.0] {
        script.from(1, own(x)).to(2, sync(0, x)).from(2, own(-x)).to(1, sync(1, -x));
        script.to(1, sync(9, x)).to(2, sync(9, x));
    }
    // One client is told more than the other, and the other lags.
    script.to(2, sync(9, 4.0)).to(2, sync(9, 5.0)).to(1, sync(9, 4.0)).to(1, sync(9, 6.0));
    assert_eq!(script.tracks(), ["0 Ada: 1 2 2 3", "1 Bo: -1 -2 -2 -3", "9 Far: 1 2 2 3 4 5 6"]);
    let clients: Vec<_> =
        script.players().iter().map(|it| it.client().map(|it| it.port())).collect();
    assert_eq!(clients, [Some(1), Some(2), None]);
}

#[test]
fn an_id_that_is_used_again_is_another_player_even_if_one_client_hears_late() {
    let mut script = Script::new("samp");
    script.to(1, join(5, "Ada")).to(2, join(5, "Ada")).to(1, sync(5, 1.0));
    script.to(1, quit(5)).to(1, sync(5, 2.0)).to(1, join(5, "Bo")).to(1, sync(5, 7.0));
    script.to(2, quit(5)).to(3, quit(5)).to(2, join(5, "Bo")).to(2, sync(5, 8.0));
    script.to(1, quit(5)).to(1, join(5, "Bo")).to(1, sync(5, 9.0));
    // The quit is not captured, and then the join is not.
    script.to(1, join(5, "Cy")).to(1, quit(5)).wait(60).to(1, sync(5, 3.0));
    assert_eq!(script.tracks(), ["5 Ada: 1 2", "5 Bo: 7 8", "5 Bo: 9", "5 Cy:", "5 ?: 3"]);
}

#[test]
fn one_who_leaves_sight_and_comes_back_under_a_new_name_is_one_player() {
    let mut script = Script::new("samp");
    script.to(1, sync(5, 1.0)).to(1, join(5, "Ada"));
    script.to(1, order(rpc::server::PlayerStreamOut { player_id: 5, ..Default::default() }));
    for (name, success) in [("Adele", 1), ("Refused", 0)] {
        let name = name.into();
        script.to(
            1,
            order(rpc::server::SetPlayerName { player_id: 5, name, success, ..Default::default() }),
        );
    }
    script.wait(600).to(1, sync(5, 2.0)).to(1, sync(5, 3.0)).to(1, sync(5, 900.0));
    assert_eq!(script.tracks(), ["5 Adele: 1 ^2 3 ^900"]);
    assert_eq!(script.players()[0].former_names().collect::<Vec<_>>(), ["Ada"]);
}

#[test]
fn no_name_is_taken_from_another_server_or_an_earlier_connection() {
    let mut script = Script::new("samp");
    script.to(1, join(5, "Ada")).to(1, sync(5, 1.0));
    let goodbye = packet::client::DisconnectionNotification::default();
    script.from(1, Item::from(ClientPacket::from(goodbye))).from(1, own(1.0));
    script.wait(60).to(2, sync(5, 2.0));
    script.server = "192.0.2.2:7000";
    script.to(2, join(5, "Bo")).to(2, sync(5, 3.0));
    assert_eq!(script.tracks(), ["5 Ada: 1", "5 ?: 2", "5 Bo: 3"]);
}

#[test]
fn a_late_client_gets_its_id_only_from_positions_that_are_passed_on() {
    let mut script = Script::new("samp");
    for x in [1.0, 2.0, 3.0, 4.0] {
        script.from(1, own(x)).to(2, sync(7, x)).to(3, sync(7, x));
        // Somebody else may stand on the very spot.
        script.from(2, own(50.0)).to(1, sync(8, 50.0));
    }
    assert_eq!(script.tracks(), ["7 ?: 1 2 3 4", "? ?: 50 50 50 50", "8 ?: 50 50 50 50"]);
}

#[test]
fn drivers_passengers_and_the_radar_give_positions() {
    let mut script = Script::new("samp");
    enter(&mut script, 1, 0, "Ada");
    let bot =
        rpc::server::PlayerJoin { player_id: 2, npc: 1, name: "Bus".into(), ..Default::default() };
    script.to(1, order(bot)).to(1, join(3, "Cy")).to(1, join(4, "Di"));
    let driver =
        packet::server::DriverSync { player_id: 2, position: at(1.0), ..Default::default() };
    let sync = packet::client::PassengerSync { position: at(2.0), ..Default::default() };
    script.to(1, Item::from(ServerPacket::from(driver)));
    script.from(1, Item::from(ClientPacket::from(sync.clone())));
    let passenger = packet::server::PassengerSync { player_id: 3, sync };
    script.to(1, Item::from(ServerPacket::from(passenger)));
    let marker =
        |player_id| Marker { player_id, active: true, position: Some([700_i16, 0, 0].into()) };
    let radar = packet::server::MarkersSync {
        markers: [3, 4, 99].map(marker).into(),
        ..Default::default()
    };
    script.to(1, Item::from(ServerPacket::from(radar)));
    assert_eq!(script.tracks(), ["0 Ada: 2", "3 Cy: 2", "4 Di: 700", "2 Bus: 1"]);
    assert_eq!(script.players()[3].kind(), Kind::Npc);
}

#[test]
fn a_teleport_counts_from_the_first_sync_that_obeys_it() {
    let mut script = Script::new("samp");
    let inside = |x| Vec3::new(x, 5.0, 1000.0);
    let send_to = |position| order(rpc::server::SetPosition { position, ..Default::default() });
    script.from(1, own(1.0)).to(1, send_to(at(9.0))).from(1, own(2.0)).from(1, own(9.0));
    script.to(1, order(rpc::server::SetInterior { interior: 3, ..Default::default() }));
    script.to(1, send_to(inside(4.0))).from(1, own(10.0)).from(1, own_at(inside(4.0)));
    script.to(1, sync_at(6, inside(5.0))).to(1, sync(7, 5.0));
    let expected = ["? ?: 1 2 ^9 10 [interior 3] ^4", "6 ?: [interior 3] 5", "7 ?: 5"];
    assert_eq!(script.tracks(), expected);
}

#[test]
fn what_is_no_number_is_no_position() {
    let mut script = Script::new("samp");
    for x in [1.0, f32::NAN, f32::INFINITY, 2.0] {
        script.to(1, sync(5, x));
    }
    assert_eq!(
        (script.tracks(), script.players()[0].invalid_count()),
        (vec!["5 ?: 1 2".into()], 2)
    );
}

#[test]
fn what_a_filter_leaves_out_gives_names_and_breaks_tracks() {
    let mut script = Script::new("samp");
    script.to(1, join(5, "Ada")).to(1, join(6, "Unwanted"));
    script.to(1, sync(5, 1.0)).to(1, sync(5, 2.0)).to(1, sync(5, 3.0)).to(1, sync(5, 4.0));
    let mut tracker = Tracker::new();
    let outcome = Dissector::new().read(&script.records[..], |finding| {
        match finding.get::<packet::server::OnfootSync>().map(|it| it.position.x) {
            Some(2.0) | None => tracker.pass_over(finding),
            Some(_) => tracker.add(finding),
        }
    });
    outcome.unwrap();
    assert_eq!(tracker.finish().iter().map(track).collect::<Vec<_>>(), ["5 Ada: 1 ^3 4"]);
}

#[test]
fn thinning_keeps_the_counts_the_ends_and_the_jumps() {
    let mut script = Script::new("samp");
    script.to(1, sync(6, 1.0)).to(1, sync(6, 2.0)).to(1, sync(6, 3.0));
    for step in 0..1000 {
        script.to(1, sync(5, step as f32 + if step > 500 { 5000.0 } else { 0.0 }));
    }
    let tracker = read(Tracker::new().with_position_limit(64), &script.records);
    assert!(tracker.has_thinned());
    let [short, long] = &tracker.finish()[..] else { panic!() };
    assert_eq!(
        (track(short), long.position_count(), long.jump_count()),
        ("6 ?: 1 2 3".into(), 1000, 1)
    );
    let kept: Vec<_> = long.positions().collect();
    assert!((24..=64).contains(&kept.len()), "{}", kept.len());
    assert_eq!((kept[0].x, kept[kept.len() - 1].x), (0.0, 5999.0));
    for pair in kept.windows(2) {
        assert_eq!(pair[1].is_jump, pair[1].x - pair[0].x > 100.0, "{pair:?}");
    }
}
