use super::in_file;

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
