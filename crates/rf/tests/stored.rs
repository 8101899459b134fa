//! What the first release's `Serialize` wrote still loads, and is still what is written.

use gamewire_rf::Direction::ToClient;
use gamewire_rf::{Message, Packet, Reliable, Tracker};

macro_rules! assert_stored {
    ($union:ty, $hex:literal, $json:literal) => {
        let loaded: $union = serde_json::from_str($json).unwrap();
        assert_eq!(hex::encode(loaded.encode(ToClient).unwrap()), $hex);
        assert_eq!(serde_json::to_string(&loaded).unwrap(), $json);
    };
}

#[test]
fn released_json_loads_whole() {
    assert_stored!(
        Packet,
        "0c06000300e9680009",
        r#"{"kind":"chat_line","player_id":3,"team_only":0,"text":"éh","trailing":"09"}"#
    );
    assert_stored!(
        Packet,
        "3104000100807f",
        r#"{"kind":"fall_damage","damage":"NaN","raw":{"damage":"7f800001"}}"#
    );
    assert_stored!(
        Packet,
        "3b0500aabb",
        r#"{"kind":"pf_server_hash","type":59,"data":"aabb","size_includes_header":true}"#
    );
    assert_stored!(
        Reliable,
        "01010007000300e8030000180000ee",
        r#"{"kind":"reliable_data","unused":0,"sequence":7,"send_time":1000,"padding":"ee","raw":{"data":"180000"}}"#
    );
    assert_stored!(
        Tracker,
        "020606000900000015000101000000c00002011e4b",
        r#"{"kind":"tracker_list","protocol_id":6,"sequence":9,"total_count":1,"servers":[{"ip":"192.0.2.1","port":7755}]}"#
    );
}
