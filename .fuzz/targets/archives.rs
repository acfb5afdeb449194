//! Whole archives, through every report.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| bootpack_fuzz::audit(bytes.to_vec()));
