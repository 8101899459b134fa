//! Buffers that an observer has done with, kept for the bytes of its next messages.
//!
//! Messages own their bytes, but an observer only lends them out. So it can [`give_back`] their
//! buffers, and read without allocating once it is warm. They are kept by the thread, so that an
//! idle connection holds none.

use std::cell::{Cell, RefCell};

/// Enough for every layer of a packet with bundles in it.
const MOST_BUFFERS: usize = 16;

/// Several times a usual packet. A rare, larger buffer is freed.
const MOST_CAPACITY: usize = 8 << 10;

thread_local! {
    static IS_LENDING: Cell<bool> = const { Cell::new(false) };
    static SPARES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Lets `read` use the spare buffers. A value that is read anywhere else may be kept for long, and
/// gets a buffer of its own size.
#[inline(always)]
pub fn lend<T>(read: impl FnOnce() -> T) -> T {
    let was_lending = IS_LENDING.replace(true);
    let value = read();
    IS_LENDING.set(was_lending);
    value
}

/// An empty buffer with room for so many bytes.
fn buffer(capacity: usize) -> Vec<u8> {
    let pop = || SPARES.try_with(|spares| spares.borrow_mut().pop()).ok().flatten();
    match (capacity > 0 && IS_LENDING.get()).then(pop).flatten() {
        Some(mut spare) => {
            spare.reserve_exact(capacity);
            spare
        }
        None => Vec::with_capacity(capacity),
    }
}

/// A buffer of so many zeros.
pub fn zeros(length: usize) -> Vec<u8> {
    let mut zeros = buffer(length);
    zeros.resize(length, 0);
    zeros
}

/// A buffer that holds these bytes.
pub fn copy(bytes: &[u8]) -> Vec<u8> {
    let mut copy = buffer(bytes.len());
    copy.extend_from_slice(bytes);
    copy
}

/// Keeps a buffer for later, if there is room for it.
pub fn give_back(mut buffer: Vec<u8>) {
    if !(1..=MOST_CAPACITY).contains(&buffer.capacity()) {
        return;
    }
    buffer.clear();
    let keep = |spares: &RefCell<Vec<Vec<u8>>>| {
        let mut spares = spares.borrow_mut();
        if spares.len() < MOST_BUFFERS {
            spares.push(buffer);
        }
    };
    // It fails only while the thread ends.
    SPARES.try_with(keep).ok();
}
