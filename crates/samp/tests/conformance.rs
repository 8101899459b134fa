//! The vectors, and the properties that every protocol has.

use gamewire_core::protocol::{Flow, Protocol};
use gamewire_samp::Direction::{ToClient, ToServer};
use gamewire_samp::offline::{ClientOffline, ServerOffline};
use gamewire_samp::query::{self, ClientQuery, ServerQuery};
use gamewire_samp::rpc::server::Material;
use gamewire_samp::{
    ClientPacket, ClientRpc, ClientVersion, Context, Samp, ServerPacket, ServerRpc, code_page,
};
use gamewire_testkit::{self as testkit, Vector};

#[test]
fn vectors() {
    testkit::run_vectors::<Samp>();
}

/// Gives an obfuscated payload the checksum that suits it, but for one in eight.
fn repair_checksum(vector: &Vector, payload: &mut [u8]) {
    let connection = vector.protocol::<Samp>().connect(&Flow::new(7777, false));
    let Some(obfuscation) = connection.obfuscation(vector.direction()) else { return };
    if vector.layer() != "udp" || query::matches(payload) || payload.len().is_multiple_of(8) {
        return;
    }
    for checksum in (0..=u8::MAX).filter(|byte| byte & 0x55 == 0) {
        payload[0] = checksum;
        if obfuscation.reveal(payload).is_ok() {
            return;
        }
    }
}

#[test]
fn damaged_vectors_lose_nothing() {
    testkit::mutated_vectors_round_trip::<Samp>(3000, |vector, bytes| {
        repair_checksum(vector, bytes)
    });
}

#[test]
fn every_message_of_a_client_round_trips() {
    let usual = Context::new(ToServer);
    let contexts = [usual, usual.with_code_page(code_page("windows-1251").unwrap())];
    testkit::every_member_round_trips::<ClientQuery>(&contexts);
    testkit::every_member_round_trips::<ClientOffline>(&contexts);
    testkit::every_member_round_trips::<ClientPacket>(&contexts);
    testkit::every_member_round_trips::<ClientRpc>(&contexts);
}

#[test]
fn every_message_of_a_server_round_trips() {
    let usual = Context::new(ToClient);
    let russian = usual.with_code_page(code_page("windows-1251").unwrap());
    let contexts = [usual, russian.with_version(ClientVersion::V03Dl)];
    testkit::every_member_round_trips::<ServerQuery>(&contexts);
    testkit::every_member_round_trips::<ServerOffline>(&contexts);
    testkit::every_member_round_trips::<ServerPacket>(&contexts);
    testkit::every_member_round_trips::<ServerRpc>(&contexts);
    testkit::every_member_round_trips::<Material>(&contexts);
}
