//! Resources whose class names no running program follows.

use crate::archive::file_name;
use crate::classpath::VERSIONS;
use crate::plan::placement::outdated_by_packing;

const FOR_READERS: [&str; 5] = ["LICENSE", "NOTICE", "README", "DEPENDENCIES", "MANIFEST.MF"];
/// A group looks like a package.
const COORDINATES: [&str; 3] = [
    "META-INF/maven/",
    "META-INF/sbom/",
    "META-INF/build-info.properties",
];
const SOURCE_ENDINGS: [&str; 6] = [".java", ".kt", ".scala", ".proto", ".pro", ".md"];
/// For GraalVM, ProGuard, R8, OSGi and editors.
const FOR_TOOLS: [&str; 7] = [
    "META-INF/native-image/",
    "META-INF/proguard/",
    "META-INF/com.android.tools/",
    "OSGI-INF/",
    "OSGI-OPT/",
    "META-INF/spring-configuration-metadata.json",
    "META-INF/additional-spring-configuration-metadata.json",
];

/// Whether the file is for people, or holds only coordinates.
pub fn is_for_readers(name: &str) -> bool {
    let file = file_name(name);
    COORDINATES.iter().any(|start| name.starts_with(start))
        || FOR_READERS.iter().any(|start| file.starts_with(start))
        || (!name.starts_with("META-INF/services/")
            && SOURCE_ENDINGS.iter().any(|ending| file.ends_with(ending)))
}

pub fn is_for_tools(name: &str) -> bool {
    let is_for_a_compiler = [
        ".kotlin_metadata",
        ".kotlin_builtins",
        ".tasty",
        "module-info.class",
    ]
    .iter()
    .any(|ending| name.ends_with(ending));
    // A signature names every class of its jar.
    is_for_a_compiler
        || outdated_by_packing(name).is_some()
        || name.starts_with(VERSIONS)
        || FOR_TOOLS.iter().any(|start| name.starts_with(start))
}
