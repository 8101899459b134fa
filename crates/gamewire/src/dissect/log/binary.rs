//! Logs of binary records. Their `frame` is the record's number.

use std::io::{self, Read};

use gamewire_core::protocol::{LogEntry, LogSyntax, RecordHead};

use super::peers::Place;
use super::{Format, Log};
use crate::dissect::InputError;

const BYTES_BETWEEN_ASKING: usize = 64 << 10;

impl Log<'_, '_> {
    pub(super) fn read_records(
        &mut self,
        mut input: impl Read,
        format: &'static Format,
        start: fn(&[u8]) -> Option<usize>,
        head_bytes: usize,
        head: fn(&[u8]) -> Option<RecordHead>,
    ) -> Result<(), InputError> {
        let (mut sign, mut bytes) = (Vec::new(), Vec::new());
        take(&mut input, LogSyntax::SIGN_BYTES, &mut sign)?;
        let mut offset = start(&sign).ok_or(InputError::NoEntries { format: format.name })?;
        let mut asked_at = 0;
        let mut input = sign.get(offset..).unwrap_or_default().chain(input);
        while self.may_go_on(offset, &mut asked_at) && take(&mut input, head_bytes, &mut bytes)? > 0
        {
            self.frames += 1;
            let Some(RecordHead { direction, time, length, .. }) = head(&bytes) else {
                if bytes.len() == head_bytes {
                    return Err(InputError::DamagedLog {
                        format: format.name,
                        offset: offset as u64,
                    });
                }
                self.peers.warn_of_log(
                    self.frames,
                    "the log is cut inside the head of a record",
                    &bytes,
                    self.listener,
                );
                break;
            };
            self.peers.clock_of(format).set(time);
            let (place, count) = (
                Place { format, frame: self.frames, direction },
                take(&mut input, length, &mut bytes)?,
            );
            if count == length {
                self.peers.read(place, &[], LogEntry::new(&bytes), self.listener);
            } else {
                let reason = format!("the entry is cut: the log has {count} of its {length} bytes");
                self.peers.warn(place, &reason, &bytes, self.listener);
            }
            offset += head_bytes + count;
        }
        Ok(())
    }

    /// Asks the listener now and then, since it flushes its output each time.
    fn may_go_on(&mut self, offset: usize, asked_at: &mut usize) -> bool {
        if offset - *asked_at < BYTES_BETWEEN_ASKING {
            return true;
        }
        *asked_at = offset;
        self.listener.before_read().is_continue()
    }
}

/// Makes `bytes` the next `count` of the input, or as many as are left.
fn take(input: &mut impl Read, count: usize, bytes: &mut Vec<u8>) -> io::Result<usize> {
    bytes.clear();
    input.take(count as u64).read_to_end(bytes)
}
