//! What the targets for archives share.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use bootpack::archive::{MANIFEST, Region};
use bootpack::audit::{check::check, diff::diff, inspect::inspect, sbom::sbom};
use bootpack::packaged::Packaged;
use bootpack::settings::CheckSettings;
use zip::write::SimpleFileOptions;

const ATTRIBUTES: &str = "\
Main-Class: org.springframework.boot.loader.launch.JarLauncher
Start-Class: App
Spring-Boot-Classes: BOOT-INF/classes/
Spring-Boot-Lib: BOOT-INF/lib/
Spring-Boot-Classpath-Index: BOOT-INF/classpath.idx
Spring-Boot-Layers-Index: BOOT-INF/layers.idx
";

static OTHER: LazyLock<Packaged> =
    LazyLock::new(|| Packaged::read(&Region::memory("other.jar", archive(b""))).unwrap());

/// Any report may refuse the archive, but none may panic.
pub fn audit(bytes: Vec<u8>) {
    if let Ok(archive) = Packaged::read(&Region::memory("fuzzed.jar", bytes)) {
        let _ = archive
            .class_path()
            .map(|class_path| inspect(&archive, &class_path));
        let _ = check(&archive, &CheckSettings::default());
        let _ = diff(&OTHER, &archive, true);
        let _ = sbom(&archive);
    }
}

/// A packed application. `indexes` holds its class-path index, a NUL, and its layers index.
pub fn archive(indexes: &[u8]) -> Vec<u8> {
    let mut indexes = indexes.splitn(2, |&byte| byte == 0);
    stored(&[
        (MANIFEST, ATTRIBUTES.as_bytes()),
        ("BOOT-INF/classes/a.txt", b"a"),
        ("BOOT-INF/lib/a.jar", &stored(&[("b.txt", b"b")])),
        ("BOOT-INF/classpath.idx", indexes.next().unwrap_or_default()),
        ("BOOT-INF/layers.idx", indexes.next().unwrap_or_default()),
    ])
}

pub fn stored(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
