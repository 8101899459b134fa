//! Edition 2's messages in their holders: there and back, edited, and where they do not fit.

mod common;

use common::{datagram, decode_in_edition_2, encode, names, vector};
use gamewire_core::codec::{Choice, Generator};
use gamewire_core::inspect::Shape;
use gamewire_core::protocol::{Item as _, Output, Protocol};
use gamewire_gro::Direction::ToServer;
use gamewire_gro::body::{NetObjectCreate, Warmup};
use gamewire_gro::dataset::{IdRange, PlayerCount, StationInfo, StationState};
use gamewire_gro::do_message::{DoCreateAndPromoteDuplica, DoCreateDuplica, DoRmcCall, DoUpdate};
use gamewire_gro::entity::PlayerEntity;
use gamewire_gro::field::{BroadcastId, Handle};
use gamewire_gro::rmc::{RmcRequest, RmcResponse};
use gamewire_gro::{
    BmMessage, BroadcastBody, Dataset, DoArguments, DoMessage, Edition, Entity, Event, Gro,
    Handshake, Item, LobbyRequest, LobbyResponse, Message, PrudpPacket, Result, Rmc, Role,
};
use gamewire_testkit::{Vector, config, decode_layer};
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::TestRunner;

/// Generates each member of `U`, and has `hold` put it in a holder. That gives what the holder then
/// says it has, and the holder's bytes at `layer`.
fn every_member_comes_back<U: Choice>(
    layer: &str,
    hold: impl Fn(U) -> Result<(Option<U>, Vec<u8>)>,
) {
    let Shape::Choice(union) = U::SHAPE else { panic!("a union has the shape of one") };
    for (index, member) in union.members().iter().enumerate() {
        let accepted = std::cell::Cell::new(0);
        let outcome = TestRunner::new(config(16)).run(&vec(any::<u8>(), 1024), |entropy| {
            let value = U::generate_member(index, &mut Generator::new(&entropy, ToServer));
            // The generator makes some values that cannot be written.
            if let Ok((again, bytes)) = hold(value.clone()) {
                accepted.set(accepted.get() + 1);
                assert_eq!(again, Some(value));
                assert_eq!(decode_in_edition_2(layer, &bytes).last().unwrap().name, member.name());
            }
            Ok(())
        });
        outcome.unwrap();
        assert!(accepted.get() >= 4, "only {} of {} encode", accepted.get(), member.name());
    }
}

fn do_message(message: impl Into<DoMessage>) -> Result<Vec<u8>> {
    message.into().encode(ToServer)
}

#[test]
fn every_body_and_entity_comes_back() {
    every_member_comes_back::<BroadcastBody>("bm", |body| {
        let message = BmMessage::default().with_body(body)?;
        Ok((message.body().unwrap(), message.encode(ToServer)?))
    });
    every_member_comes_back::<Entity>("bm", |entity| {
        let create = NetObjectCreate::default().with_entity(entity)?;
        Ok((create.entity().unwrap(), BmMessage::default().with_body(create)?.encode(ToServer)?))
    });
}

#[test]
fn all_arguments_and_datasets_come_back() {
    every_member_comes_back::<DoArguments>("do_message", |arguments| {
        let call = DoRmcCall::default().with_typed_arguments(arguments)?;
        Ok((call.typed_arguments().unwrap(), do_message(call)?))
    });
    let object = |dataset: &Dataset| Handle::new(dataset.class(), 1).unwrap();
    every_member_comes_back::<Dataset>("do_message", |dataset| {
        let update = DoUpdate { object: object(&dataset), ..Default::default() };
        let update = update.with_typed_data(dataset)?;
        Ok((update.typed_data().unwrap(), do_message(update)?))
    });
    every_member_comes_back::<Dataset>("do_message", |dataset| {
        let create = DoCreateAndPromoteDuplica { object: object(&dataset), ..Default::default() };
        let create = create.with_datasets(&[dataset])?;
        Ok((create.datasets().unwrap().unwrap().pop(), do_message(create)?))
    });
}

#[test]
fn every_body_of_a_lobby_comes_back() {
    every_member_comes_back::<LobbyRequest>("rmc", |arguments| {
        let request = RmcRequest::default().with_typed_arguments(arguments)?;
        Ok((request.typed_arguments().unwrap(), Rmc::from(request).encode(ToServer)?))
    });
    every_member_comes_back::<LobbyResponse>("rmc", |data| {
        let response = RmcResponse::default().with_typed_data(data)?;
        Ok((response.typed_data().unwrap(), Rmc::from(response).encode(ToServer)?))
    });
    every_member_comes_back::<Handshake>("datagram", |handshake| {
        let packet = PrudpPacket::lobby_connect(handshake)?;
        Ok((packet.handshake().unwrap(), datagram(&[packet])))
    });
}

#[test]
fn edition_2_only_adds_records_and_edition_1_says_where_it_would() {
    let catalog = Item::catalog_in(Edition::V2);
    let added = |name: &str| catalog.iter().any(|it| it.name == name && it.since == Edition::V2);
    assert!(!Item::catalog().iter().any(|entry| added(entry.name)));
    let vectors = Vector::of_bytes("gro").into_iter().filter(|it| it.edition() == Edition::V2);
    for vector in vectors.filter(|it| it.layer() != "rmc" && !it.is_error()) {
        let (layer, bytes) = (vector.layer(), vector.bytes());
        let [first, second] = [
            decode_layer(&Gro::default(), layer, ToServer, &bytes),
            decode_in_edition_2(layer, &bytes),
        ];
        let kept = second.iter().filter(|seen| !added(&seen.name)).filter_map(|it| it.to_record());
        assert!(kept.eq(first.iter().map(|seen| seen.to_record().unwrap())), "{}", vector.id());

        let mut hints = Vec::new();
        let sink = &mut |event: Event<'_, Item>| hints.extend(event.item().unwrap().typed_since());
        let layer = Gro::layer(layer).unwrap();
        layer.decode(&Gro::default(), &bytes, &mut Output::new(ToServer, sink));
        let expected = second.iter().any(|seen| added(&seen.name)).then_some(Edition::V2);
        assert_eq!(hints, expected.as_slice(), "{}", vector.id());
    }
}

#[test]
fn what_does_not_fit_leaves_its_holder_alone_with_a_warning() {
    for (id, place) in [
        ("warmup", "warmup.state_start_time at bit 0: too few bytes are left"),
        ("connection", "connection.unknown_1 at bit 0: its value is out of range: only 0x80000019"),
        ("replica", "receive_replica_data.data at bit 56: too few bytes are left"),
        ("create-player", "player_entity.mask_1.bits at bit 48: too few bytes are left"),
        ("sync-request", "sync_request.client_time at bit 0: too few bytes are left"),
        ("duplica", "datasets.present at bit 0: its value is out of range: 0 or 1"),
        ("login", "login_ex_request.user_name at bit 16: too few bytes are left"),
        ("connect", "connect_request.server_ticket at bit 32: too few bytes are left"),
    ] {
        let vector = vector(&format!("gro-rest-{id}-no-fit"));
        let seen = decode_in_edition_2(vector.layer(), &vector.bytes());
        let [.., holder, warning] = &seen[..] else { panic!("{seen:?}") };
        assert_eq!((seen.len(), holder.role), (vector.expected().len() + 1, Some(Role::Payload)));
        assert!(warning.reason().ends_with(place), "{}", warning.reason());
        assert_eq!(warning.depth, holder.depth + 1);
    }
}

#[test]
fn what_has_no_layout_gets_no_warning() {
    let seen = decode_in_edition_2("bm", &vector("gro-rest-create-other").bytes());
    assert_eq!(names(&seen), ["bm_message", "net_object_create"]);
    assert_eq!((seen[0].role, seen[1].role), (Some(Role::Wrapper), Some(Role::Payload)));
    for message in [
        DoMessage::from(DoUpdate { object: Handle::SERVER_STATION, dataset: 5, data: [1].into() }),
        DoCreateDuplica { object: Handle::MESSAGE_BROKER, ..Default::default() }.into(),
    ] {
        assert_eq!(decode_in_edition_2("do_message", &do_message(message).unwrap()).len(), 1);
    }
}

#[test]
fn a_guessed_layout_says_that_it_is_one() {
    let seen = decode_in_edition_2("bm", &vector("gro-rest-connection").bytes());
    assert_eq!(names(&seen), ["bm_message", "warning", "connection"]);
    assert!(seen[1].reason().starts_with("it is a guess"));
}

#[test]
fn a_body_needs_exactly_its_parameters() {
    let warmup = BmMessage::default().with_body(Warmup::default()).unwrap();
    let rules =
        |params| BmMessage { id: BroadcastId::NET_RULE_SYNCHRONIZE, params, ..warmup.clone() };
    assert!(rules(vec![4.into(); 3]).body().unwrap().is_some());
    for message in [
        BmMessage { params: vec![], ..warmup.clone() },
        BmMessage { params: vec![1.5.into()], ..warmup.clone() },
        BmMessage { params: [warmup.params.clone(), vec![0.into()]].concat(), ..warmup.clone() },
        rules(vec![4.into(); 2]),
        rules(vec![4.into(); 4]),
        rules([vec![4.into(); 2], warmup.params.clone()].concat()),
    ] {
        assert!(message.body().is_err(), "{message:?}");
        let seen = decode_in_edition_2("bm", &message.encode(ToServer).unwrap());
        assert_eq!(names(&seen), ["bm_message", "warning"]);
    }
}

#[test]
fn a_pawn_has_to_keep_its_rules() {
    let sound = NetObjectCreate::default().with_entity(PlayerEntity::default()).unwrap();
    let (_, tree) = PlayerEntity::trace(&sound.data, ToServer);
    for (span, path) in [
        ("go_to_position_count", "go_to_position_count"),
        ("pistol.length", "pistol"),
        ("pistol.component_count", "pistol"),
        ("armor.count", "armor.count"),
        ("helmet_key.length", "helmet_key"),
        ("mask_2.size", ""),
    ] {
        let mut create = sound.clone();
        let span = tree.spans().into_iter().find(|it| it.path == span).unwrap();
        create.data[span.bits.start / 8] += 1;
        let error = create.entity().unwrap_err();
        assert!(error.path().starts_with(path), "{error}");
    }
    let mut pawn = PlayerEntity::default();
    pawn.mask_1.bits = [1].into();
    assert_eq!(sound.with_entity(pawn).unwrap_err().path(), "mask_1.bits");
}

#[test]
fn an_edited_player_wins_over_both_of_its_holders() {
    let mut seen = decode_in_edition_2("bm", &vector("gro-rest-abstract-player").bytes());
    seen[2].fields["name"] = "A longer name".into();
    let again = decode_in_edition_2("bm", &encode("bm", &seen).unwrap());
    assert_eq!(again[2].fields, seen[2].fields);
    assert_eq!(again[1].fields["transform"], seen[1].fields["transform"]);
}

#[test]
fn a_dataset_with_no_record_is_written_as_absent() {
    let mut seen = decode_in_edition_2("do_message", &vector("gro-rest-duplica-station").bytes());
    seen.remove(2);
    seen.swap(1, 3);
    let again = decode_in_edition_2("do_message", &encode("do_message", &seen).unwrap());
    assert_eq!(names(&again)[1..], ["station_connection_info", "station_info", "station_state"]);
}

#[test]
fn a_record_that_its_holder_does_not_select_is_refused() {
    for (id, depth, field) in [
        ("warmup", 0, "id"),
        ("player-1", 1, "bank"),
        ("sync-request", 0, "method_id"),
        ("update-player-count", 0, "dataset"),
        ("login-ex-request", 0, "method_id"),
        ("register-response", 0, "protocol_id"),
        ("connect-response", 0, "flags"),
    ] {
        let vector = vector(&format!("gro-rest-{id}"));
        let mut seen = decode_in_edition_2(vector.layer(), &vector.bytes());
        seen[depth].fields[field] = (seen[depth].fields[field].as_u64().unwrap() ^ 1).into();
        let error = encode(vector.layer(), &seen).unwrap_err().to_string();
        assert!(error.ends_with(&format!("do not select `{}`", seen[depth + 1].name)), "{error}");
    }
}

#[test]
fn datasets_that_would_not_come_back_are_refused() {
    let station = DoCreateDuplica { object: Handle::SERVER_STATION, ..Default::default() };
    let with_extra = StationInfo { extra: [0].into(), ..Default::default() };
    for (datasets, reason) in [
        (vec![IdRange::default().into()], "the class id_generator, but `object` is of station"),
        (vec![StationState::default().into(); 2], "station_state: is given twice"),
        (vec![with_extra.into()], "only an update has room for it"),
    ] {
        let error = station.clone().with_datasets(&datasets).unwrap_err();
        assert!(error.to_string().ends_with(reason), "{error}");
    }
    assert!(DoUpdate::default().with_typed_data(PlayerCount::default()).is_err());
}

#[test]
fn one_dataset_that_does_not_fit_hides_all() {
    let bytes = vector("gro-rest-duplica-station").bytes();
    for bytes in [&bytes[..bytes.len() - 1], &[&bytes[..], &[0]].concat()] {
        let seen = decode_in_edition_2("do_message", bytes);
        assert_eq!(names(&seen), ["do_create_duplica", "warning"]);
    }
}
