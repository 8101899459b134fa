//! Decodes and encodes Ghost Recon Online's entity commands and their transport.
