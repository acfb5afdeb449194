//! Class files: parsed, relocated, and parsed again.
#![no_main]

use std::sync::LazyLock;

use bootpack::classfile::{Class, Relocator, relocate};

static RELOCATOR: LazyLock<Relocator> = LazyLock::new(|| {
    let mut relocator = Relocator::default();
    relocator.add("org.springframework", "shaded.org.springframework", true);
    relocator.add("java.util", "u", true);
    relocator.add("jar", "moved.jar", true);
    relocator
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let before = Class::parse(bytes);
    if let Ok(Some(moved)) = relocate(bytes, &RELOCATOR) {
        let after = Class::parse(&moved.bytes);
        assert!(before.is_err() || after.is_ok(), "relocation broke a class");
    }
});
