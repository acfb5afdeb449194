//! Spring's `Repackager`, the engine of its Maven plugin, without Maven around it.

use std::path::Path;
use std::process::Command;

use super::{Jdk, class_path, maven};

pub const VERSION: &str = "3.5.16";

/// Packs to the output that is added as an argument, or else to each path on standard input.
pub fn command(plain_jar: &Path, list: &Path) -> Command {
    let jdk = Jdk::default();
    let mut paths = maven::resolve(&format!(
        "org.springframework.boot:spring-boot-loader-tools:{VERSION}"
    ));
    let source = [("RepackagerPeer.java", include_str!("RepackagerPeer.java"))];
    paths.push(jdk.compile_to_directory(&source, &paths));

    let mut java = jdk.tool("java");
    java.arg("-cp")
        .arg(class_path(&paths))
        .arg("RepackagerPeer")
        .args([plain_jar, list]);
    java
}
