//! TCP reassembly against a model that keeps a cell for every byte.

use gamewire_capture::{Closing, FlowInfo, Handler, Loss, Side, Stamp, read};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::build::*;

/// Each side's stream, with `None` for a lost byte, and the frame that delivered each cell.
#[derive(Default)]
struct Cells([Vec<(Option<u8>, u64)>; 2]);

impl Handler for Cells {
    type Flow = ();

    fn open(&mut self, _: &FlowInfo, at: Stamp) {
        assert_eq!(at.frame, 1, "there is one connection");
    }

    fn data(&mut self, (): &mut (), at: Stamp, from: Side, bytes: &[u8]) {
        assert!(!bytes.is_empty());
        self.0[from.index()].extend(bytes.iter().map(|&byte| (Some(byte), at.frame)));
    }

    fn loss(&mut self, (): &mut (), at: Stamp, from: Side, loss: &Loss<'_>) {
        assert!(loss.missing > 0);
        self.0[from.index()].extend((0..loss.missing).map(|_| (None, at.frame)));
    }

    fn close(&mut self, (): (), _: Stamp, _: Closing) {}
}

const LENGTH: usize = 120;

fn byte_at(side: usize, position: usize) -> u8 {
    (side * LENGTH + position) as u8
}

fn origin() -> impl Strategy<Value = u32> {
    prop_oneof![any::<u32>(), u32::MAX - LENGTH as u32.., 0x7fff_ff90..0x8000_0000_u32]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_captured_byte_comes_once_in_order_and_as_soon_as_it_can(
        origins in [origin(), origin()],
        segments in vec((0..2_usize, -20..LENGTH as isize, 1..40_usize, any::<bool>()), 0..60),
    ) {
        let hosts = [[1, 2], [2, 1]];
        let number = |side: usize, position| origins[side].wrapping_add(position as u32);
        let mut packets = vec![
            client(SYN, origins[0].wrapping_sub(1), 0, b""),
            server(SYN | ACK, origins[1].wrapping_sub(1), origins[0], b""),
        ];
        // The frame that first carried each byte.
        let mut model = [[None::<u64>; LENGTH]; 2];
        let whole = |cells: &[Option<u64>]| cells.iter().take_while(|cell| cell.is_some()).count();

        for (side, start, length, keep_alive) in segments {
            let range = start.max(0) as usize..LENGTH.min(start.max(0) as usize + length);
            let data: Vec<u8> = range.clone().map(|position| byte_at(side, position)).collect();
            let flags = if range.end == LENGTH { ACK | FIN } else { ACK };
            let ack = number(1 - side, whole(&model[1 - side]));
            packets.push(tcp(hosts[side], flags, number(side, range.start), ack, &data));
            for cell in &mut model[side][range] {
                cell.get_or_insert(packets.len() as u64);
            }
            if keep_alive {
                let sequence = number(side, whole(&model[side])).wrapping_sub(1);
                packets.push(tcp(hosts[side], ACK, sequence, ack, &[0xff]));
            }
        }

        let last_frame = packets.len() as u64;
        let mut cells = Cells::default();
        read(&Pcap::of(packets).bytes[..], &mut cells).unwrap();
        for (side, model) in model.iter().enumerate() {
            let end = model.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            let mut ready = 0;
            let expected = model[..end].iter().enumerate().map(|(position, carrier)| {
                ready = carrier.unwrap_or(last_frame).max(ready);
                (carrier.map(|_| byte_at(side, position)), ready)
            });
            prop_assert_eq!(&cells.0[side], &expected.collect::<Vec<_>>());
        }
    }
}
