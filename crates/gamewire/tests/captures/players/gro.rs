use gamewire::gro::do_message::DoJoinResponse;
use gamewire::gro::field::Handle;
use gamewire::gro::{DoMessage, Item};

use super::{Script, in_file};

#[test]
fn players_go_by_their_stations_since_each_client_has_its_own_handles() {
    let players = in_file("captures/gro-match.pcap");
    let who: Vec<_> =
        players.iter().map(|it| (it.id(), it.name(), it.client().unwrap().port())).collect();
    let expected = [
        (Some(0x05c0_0002), Some("Player5002"), 52202),
        (Some(0x05c0_0003), Some("Player5003"), 57633),
    ];
    assert_eq!(who, expected);
    // One spawns and lands three shots. The other spawns and dies, which both clients are told.
    let worked_out =
        |index: usize| players[index].positions().map(|it| it.is_worked_out).collect::<Vec<_>>();
    assert_eq!([worked_out(0), worked_out(1)], [&[false, true, true, true][..], &[false, false]]);
}

#[test]
fn a_station_that_is_given_to_another_client_is_another_player() {
    let station = Some(Handle(0x05c0_0002));
    let master_station = Some(Handle::SERVER_STATION);
    let answer = DoJoinResponse {
        success: 1,
        station,
        master_station,
        url_count: Some(0),
        ..Default::default()
    };
    let mut script = Script::new("gro");
    for client in [1, 1, 2] {
        script.to(client, Item::from(DoMessage::from(answer.clone())));
    }
    let ports: Vec<_> = script.players().iter().map(|it| it.client().unwrap().port()).collect();
    assert_eq!(ports, [1, 2]);
}
