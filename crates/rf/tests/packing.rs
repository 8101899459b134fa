//! Filling datagrams.

use gamewire_rf::Direction::ToClient;
use gamewire_rf::limits::BATCH_BYTES;
use gamewire_rf::packet::{GameInfo, JoinRequest, PfPlayersRequest, Ping, Unknown};
use gamewire_rf::{Batch, Packet};
use gamewire_testkit::config;
use proptest::prelude::*;

fn of_size(bytes: usize) -> Packet {
    Unknown { r#type: 0xf0, data: vec![0; bytes - 3].into(), ..Default::default() }.into()
}

fn counts(packets: Vec<Packet>) -> Vec<usize> {
    Batch::pack(packets, ToClient).unwrap().iter().map(|batch| batch.packets.len()).collect()
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn each_batch_is_as_full_as_the_next_packet_allows(sizes in prop::collection::vec(3..=BATCH_BYTES, 0..20)) {
        let packets: Vec<Packet> = sizes.iter().copied().map(of_size).collect();
        let mut packed = Vec::new();
        for batch in Batch::pack(packets.clone(), ToClient)? {
            let bytes = batch.encode(ToClient)?;
            packed.extend(Batch::decode(&bytes, ToClient)?.packets);
            prop_assert!(bytes.len() <= BATCH_BYTES);
            prop_assert!(sizes.get(packed.len()).is_none_or(|next| bytes.len() + next > BATCH_BYTES));
        }
        prop_assert_eq!(packed, packets);
    }
}

#[test]
fn a_batch_holds_512_bytes_and_no_more() {
    assert_eq!(counts(vec![of_size(509), of_size(3), of_size(3)]), [2, 1]);
    let error = Batch::pack([of_size(513)], ToClient).unwrap_err();
    assert_eq!(error.to_string(), "unknown_packet: a packet of 513 bytes passes the limit of 512");
}

#[test]
fn a_packet_that_would_be_misread_in_a_batch_starts_the_next() {
    let closing = PfPlayersRequest { size_includes_header: true, ..Default::default() };
    assert_eq!(
        counts(vec![Ping::default().into(), closing.into(), Ping::default().into()]),
        [2, 1]
    );
    let like_a_signature = Unknown { r#type: 0xeb, ..Default::default() };
    let join = JoinRequest::default();
    assert_eq!(counts(vec![join.into(), like_a_signature.clone().into()]), [1, 1]);
    assert_eq!(counts(vec![GameInfo::default().into(), like_a_signature.into()]), [2]);
}
