//! Dependency lists, read against a scratch folder.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use bootpack::inputs::{Remarks, read_list};
use bootpack::settings::ListSource;

/// Below the folder that `scripts/fuzz` gives as `TMPDIR`, and removes.
static BASE: LazyLock<std::path::PathBuf> = LazyLock::new(|| {
    let base = std::env::temp_dir().join("lists");
    fs::create_dir_all(&base).unwrap();
    base
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The parser asks whether paths exist. With a name before each slash, none leads elsewhere.
    let text = text.replace('/', "_/").replace('\\', "_\\");
    let base = BASE.clone();
    let source = ListSource::Inline { text, base };
    for listed in read_list(&source, None, &mut Remarks::default()).unwrap_or_default() {
        assert!(listed.path.starts_with(&*BASE));
    }
});
