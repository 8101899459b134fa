//! The word-at-a-time reader and writer, against bitvec's own loads and stores.

use gamewire_core::bitvec::field::BitField;
use gamewire_core::bitvec::prelude::*;
use gamewire_core::codec::{BitReader, BitWriter, Order, Scope, Sink, Source};
use gamewire_core::{Context, Direction, ErrorKind};
use gamewire_testkit::config;
use proptest::collection::vec;
use proptest::prelude::*;

const CONTEXT: Context = Context::new(Direction::ToServer);

#[derive(Clone, Debug)]
enum Piece {
    Integer(u64, u32),
    Bytes(Vec<u8>),
    Bits(Vec<bool>),
}

fn pieces() -> impl Strategy<Value = Vec<Piece>> {
    let integer = (any::<u64>(), 1..=64_u32)
        .prop_map(|(value, bits)| Piece::Integer(value >> (64 - bits), bits));
    let bytes = vec(any::<u8>(), 0..20).prop_map(Piece::Bytes);
    vec(
        prop_oneof![4 => integer, 1 => bytes, 1 => vec(any::<bool>(), 0..30).prop_map(Piece::Bits)],
        0..12,
    )
}

/// A value is stored in a vector of its own first, since bitvec cuts one at its buffer's bytes and the
/// wire cuts it at its own.
fn model<O: Order>(pieces: &[Piece]) -> BitVec<u8, O>
where
    BitSlice<u8, O>: BitField,
{
    let mut stream = BitVec::new();
    for piece in pieces {
        match piece {
            Piece::Integer(value, bits) => {
                let mut field = BitVec::<u8, O>::repeat(false, *bits as usize);
                field.store_le(*value);
                stream.extend_from_bitslice(&field);
            }
            Piece::Bytes(bytes) => stream.extend_from_raw_slice(bytes),
            Piece::Bits(bits) => stream.extend(bits),
        }
    }
    stream.set_uninitialized(false);
    stream
}

fn check<O: Order>(pieces: &[Piece])
where
    BitSlice<u8, O>: BitField,
{
    let expected = model::<O>(pieces);
    let mut bytes = vec![0xff];
    let mut writer = BitWriter::<O>::new(&mut bytes, &CONTEXT);
    for piece in pieces {
        match piece {
            Piece::Integer(value, bits) => writer.write_uint(*value, *bits).unwrap(),
            Piece::Bytes(bytes) => writer.write_bytes(bytes).unwrap(),
            Piece::Bits(bits) => writer.write_bit_slice(&bits.iter().collect::<BitVec<u8, O>>()),
        }
    }
    assert_eq!((writer.finish(), &bytes[1..]), (expected.len(), expected.as_raw_slice()));

    bytes.extend([0xff; 9]);
    let mut reader = BitReader::<O>::within(&bytes, 8..8 + expected.len(), Scope::new(&CONTEXT));
    for piece in pieces {
        match piece {
            Piece::Integer(value, bits) => assert_eq!(reader.read_uint(*bits), Ok(*value)),
            Piece::Bytes(bytes) => assert_eq!(&reader.read_vec(bytes.len() as u64).unwrap(), bytes),
            Piece::Bits(bits) => assert!(
                reader
                    .read_bit_vec(bits.len() as u64)
                    .unwrap()
                    .iter()
                    .by_vals()
                    .eq(bits.iter().copied())
            ),
        }
    }
    let error = reader.read_uint(1).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Truncated { needed: 1, left: 0, .. }));
    assert_eq!(error.bit(), Some(8 + expected.len()));
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn least_significant_bit_first(pieces in pieces()) {
        check::<Lsb0>(&pieces);
    }

    #[test]
    fn most_significant_bit_first(pieces in pieces()) {
        check::<Msb0>(&pieces);
    }
}

#[test]
fn a_wide_value_goes_out_low_byte_first_in_either_order() {
    let pieces = [Piece::Integer(1, 1), Piece::Integer(0x1234, 16)];
    assert_eq!(model::<Msb0>(&pieces).as_raw_slice(), [0x9a, 0x09, 0x00]);
    assert_eq!(model::<Lsb0>(&pieces).as_raw_slice(), [0x69, 0x24, 0x00]);
    check::<Msb0>(&pieces);
    check::<Lsb0>(&pieces);
}

#[test]
fn a_value_is_never_cut_to_fit() {
    let mut bytes = Vec::new();
    let error = BitWriter::<Lsb0>::new(&mut bytes, &CONTEXT).write_uint(8, 3).unwrap_err();
    assert_eq!(error.to_string(), "8 is out of range: 3 bits hold 0 to 7");
}
