use std::io::Read;

use gamewire_core::record::Record;
use gamewire_core::{Error, Result};

use super::objects::Objects;
use super::read::next_record;
use crate::layouts::with_hint;
use crate::{Codec, limits, paste};

/// The bytes of the records in `input`, which is as for [`read_records`](super::read_records), in
/// UTF-8 or in UTF-16 with a byte-order mark.
///
/// The records of a stream are encoded as they are read, so there may be millions.
///
/// # Errors
///
/// As for [`read_records`](super::read_records) and [`Codec::encode`], or past
/// [`HELD_JSON_BYTES`](limits::HELD_JSON_BYTES) or [`ENCODED_BYTES`](limits::ENCODED_BYTES).
pub fn encode(input: impl Read, codec: &Codec) -> Result<Vec<u8>> {
    let mut objects = Objects::new(paste::as_utf8(input), limits::HELD_JSON_BYTES);
    let (mut encoder, mut held, mut bytes) =
        (codec.stream_encoder(), Vec::<Record>::new(), Vec::new());
    loop {
        let next = next_record(&mut objects, codec)?;
        let is_inside =
            |next: &Record| held.first().is_none_or(|outermost| next.depth() > outermost.depth());
        if let Some(encoder) = encoder.as_mut().filter(|_| !next.as_ref().is_some_and(is_inside)) {
            for mut record in Record::nest(held.drain(..))? {
                codec.bind(&mut record);
                encoder.write(&record, &mut bytes).map_err(with_hint)?;
                if bytes.len() > limits::ENCODED_BYTES {
                    return Err(
                        record.locate(Error::limit("the number of bytes", limits::ENCODED_BYTES))
                    );
                }
            }
            objects.let_go();
        }
        match (next, &mut encoder) {
            (Some(record), _) => held.push(record),
            (None, Some(encoder)) => return encoder.finish().map(|()| bytes),
            (None, None) => return codec.encode(&Record::nest(held)?),
        }
    }
}
