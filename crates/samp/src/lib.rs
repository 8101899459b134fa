//! Decodes and encodes San Andreas Multiplayer's game and query protocol.
