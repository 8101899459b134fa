//! Decodes and encodes Ultima Online's protocol.
