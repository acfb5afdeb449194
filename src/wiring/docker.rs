//! A layered Dockerfile.

use std::path::Path;

use super::{NewFile, Tool, Wiring};
use crate::error::Result;
use crate::settings::{ConfigFile, Layering};

pub fn docker(folder: &Path) -> Result<Wiring> {
    let options = ConfigFile::in_folder(folder).load()?;
    let output = options
        .output
        .as_deref()
        .and_then(|output| output.strip_prefix(folder).ok()?.to_str());
    let is_plain = |path: &&str| {
        path.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._-/".contains(&byte))
    };
    // Gradle's folder also holds NAME-plain.jar.
    let usual = if Tool::Gradle.build_file(folder).is_some() {
        "build/libs/*[^n].jar"
    } else {
        "target/*.jar"
    };
    let layering = Layering::resolve(options.layers.clone(), false)?.unwrap_or(Layering::Default);
    let copies: Vec<_> = layering
        .order()
        .iter()
        .map(|layer| format!("COPY --from=layers /layers/extracted/{layer}/ ./"))
        .collect();
    let text = include_str!("../../templates/Dockerfile")
        .replace("LAYERS_HERE", &copies.join("\n"))
        .replace("JAR_HERE", output.filter(is_plain).unwrap_or(usual));
    Ok(Wiring {
        files: vec![NewFile::text(folder.join("Dockerfile"), text)],
        ..Wiring::default()
    })
}
