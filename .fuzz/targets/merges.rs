//! The files that a flat jar merges, in two halves: a merged file can be merged again.
#![no_main]

use bootpack::archive::NewEntry;
use bootpack::classfile::Relocator;
use bootpack::plan::Merge::{Append, Config, LastWins, Lines, Lists, Log4jPlugins, Texts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut relocator = Relocator::default();
    relocator.add("org", "shaded.org", true);
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    let part = |bytes: &[u8]| {
        (
            NewEntry::generated("file", bytes.to_vec()).unwrap(),
            &relocator,
        )
    };
    for merge in [Lines, Lists, LastWins, Log4jPlugins, Config, Texts, Append] {
        if let Ok(merged) = merge.apply(&[part(head), part(tail)]) {
            merge.apply(&[(merged, &relocator)]).unwrap();
        }
    }
});
