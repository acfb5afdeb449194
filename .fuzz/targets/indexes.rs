//! Indexes, in an archive that is otherwise sound: checksums would stop them in `archives`.
#![no_main]

libfuzzer_sys::fuzz_target!(|index: &[u8]| bootpack_fuzz::audit(bootpack_fuzz::archive(index)));
