//! One packet for clients of several versions.

use gamewire_core::codec::{Choice, Generator};
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::field::{Equipment, Features};
use gamewire_uo::frame::Length;
use gamewire_uo::packet::{CharacterList, City, ContainedItem, MobileIncoming, SupportedFeatures};
use gamewire_uo::{
    ClientPacket, Context, Direction, Edition, Message, ServerEnd, ServerPacket, Version, frame,
    version,
};

const OLD: Version = Version::new(5, 0, 9, 0);
const VERSIONS: [Version; 5] =
    [OLD, version::CONTAINER_GRID, version::HIGH_SEAS, version::CITY_PLACES, version::LOGIN_DELAY];

fn client(version: Version) -> Context {
    Context::new(ToClient).with_version(version)
}

/// Gives how many of the packets needed fitting.
fn check_every_member<P: Choice + Message>(direction: Direction, edition: Edition) -> usize {
    let newest = Context::new(direction).with_edition(edition);
    let contexts = VERSIONS.map(|version| newest.with_version(version));
    let mut needed = 0;
    for (index, from) in (0..P::MEMBERS).flat_map(|index| contexts.map(|from| (index, from))) {
        // With this entropy, lists are short but not empty.
        let packet = P::generate_member(index, &mut Generator::new(&[1; 200], from));
        if packet.member_id().is_none() || packet.upgrade(from).as_ref() != Ok(&packet) {
            continue;
        }
        assert_eq!(packet.clone().fitted_to(from), packet);
        // No fitting gives a client an id that it lacks.
        let id = packet.encode(from).unwrap()[0];
        for to in contexts.into_iter().filter(|&to| frame::length(id, to) != Length::Unknown) {
            let fitted = packet.clone().fitted_to(to);
            assert_eq!(P::decode(&fitted.encode(to).unwrap(), to).as_ref(), Ok(&fitted));
            needed += usize::from(packet.encode(to).is_err());
        }
    }
    needed
}

#[test]
fn a_packet_for_one_version_can_be_fitted_to_any_other() {
    for &edition in Edition::ALL {
        assert!(check_every_member::<ClientPacket>(ToServer, edition) > 0);
        assert!(check_every_member::<ServerPacket>(ToClient, edition) > 0);
    }
}

#[test]
fn a_field_that_both_versions_have_keeps_its_value() {
    let item = ContainedItem { grid: Some(7), ..Default::default() };
    assert_eq!(item.clone().fitted_to(client(version::CONTAINER_GRID)).grid, Some(7));
    let old = item.fitted_to(client(OLD));
    assert_eq!((old.grid, old.fitted_to(ToClient).grid), (None, Some(0)));
}

#[test]
fn lists_hues_and_features_are_fitted_too() {
    let list = CharacterList { cities: vec![City::default()], ..Default::default() };
    assert_eq!(list.fitted_to(client(OLD)).cities[0].place, None);
    let equipment = vec![Equipment { hue: None, ..Default::default() }];
    let mobile = MobileIncoming { equipment, ..Default::default() };
    assert_eq!(mobile.fitted_to(ToClient).equipment[0].hue, Some(0));

    let (mut end, mut sent) = (ServerEnd::new(), Vec::new());
    end.set_client_version(OLD);
    let features =
        ServerPacket::from(SupportedFeatures { flags: Features(0x1_801f), ..Default::default() });
    assert!(end.send(&features, &mut sent).is_err());
    end.send(&features.fitted_to(end.context(ToClient)), &mut sent).unwrap();
    assert_eq!(sent, [0xb9, 0x80, 0x1f]);
}
