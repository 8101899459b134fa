//! Bit and byte codecs, field types, errors and spans shared by the gamewire protocol crates.
