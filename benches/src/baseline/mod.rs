//! The same work as the codecs do, written by hand for speed alone: no spans, and no error but `None`.

mod append;
pub mod huffman;
pub mod nexus;
pub mod rf;
pub mod samp;
mod slice;
pub mod uo;
