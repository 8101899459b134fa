#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| gamewire_fuzz::layouts(input));
