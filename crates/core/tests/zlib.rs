//! Bounded inflation.

use gamewire_core::ErrorKind;
use gamewire_core::zlib::{deflate, inflate};

#[test]
fn inflation_stops_at_the_limit() {
    let stream = deflate(&[7; 100_000]).unwrap();
    assert_eq!(inflate(&stream, 100_000).unwrap(), (vec![7; 100_000], stream.len()));
    assert!(matches!(inflate(&stream, 99_999).unwrap_err().kind(), ErrorKind::Limit { .. }));
}

#[test]
fn a_stream_has_to_be_whole_and_sound() {
    let mut stream = deflate(b"the same bytes, the same bytes").unwrap();
    assert!((0..stream.len()).all(|length| inflate(&stream[..length], 100).is_err()));
    *stream.last_mut().unwrap() ^= 1;
    assert_eq!(inflate(&stream, 100).unwrap_err().to_string(), "the zlib stream is damaged");
}
