//! Decodes and encodes Red Faction's game and tracker protocol.
