//! A layered Dockerfile.

use std::fs;
use std::path::Path;

use super::{NewFile, Tool, Wiring};
use crate::error::{Error, Result};
use crate::settings::{ConfigFile, Layering, Layout};

pub fn docker(folder: &Path) -> Result<Wiring> {
    let options = ConfigFile::in_folder(folder).load()?;
    let output = options.output.as_deref();
    let layout = options.layout.unwrap_or_else(|| match output {
        None if builds_war(folder) => Layout::War,
        _ => Layout::for_output(output),
    });
    let launcher = match layout {
        Layout::War => Some("WarLauncher"),
        Layout::Properties => Some("PropertiesLauncher"),
        Layout::Jar => None,
        Layout::Flat => {
            return Err(Error::new(
                "A flat jar has no layers to put into a Dockerfile",
                "Copy the jar into the image, or use `bootpack image`",
            ));
        }
    };
    let start = launcher.map_or_else(
        || r#""-jar", "app.jar""#.to_owned(),
        |class| format!(r#""-cp", ".", "org.springframework.boot.loader.launch.{class}""#),
    );
    let layering = Layering::resolve(options.layers.clone(), options.no_layers)?;
    let copy = |from: &str| format!("COPY --from=layers /layers/extracted/{from} ./");
    let copies = layering.as_ref().map_or_else(
        || vec![copy("")],
        |layering| {
            let layers = layering.order().into_iter();
            layers.map(|layer| copy(&format!("{layer}/"))).collect()
        },
    );
    let flags = [
        layering.map_or("", |_| "--layers "),
        launcher.map_or("", |_| "--launcher "),
    ];
    let text = include_str!("../../templates/Dockerfile")
        .replace("OPTIONS_HERE", &flags.concat())
        .replace("START_HERE", &start)
        .replace("LAYERS_HERE", &copies.join("\n"))
        .replace("JAR_HERE", &archive_pattern(folder, output, layout));
    Ok(Wiring {
        files: vec![NewFile::text(folder.join("Dockerfile"), text)],
        ..Wiring::default()
    })
}

/// The configured output if a Dockerfile can name it as it is, else the build tool's usual place.
fn archive_pattern(folder: &Path, output: Option<&Path>, layout: Layout) -> String {
    let is_plain = |path: &&str| {
        path.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"._-/".contains(&byte))
    };
    let configured = output.and_then(|output| output.strip_prefix(folder).ok()?.to_str());
    if let Some(path) = configured.filter(is_plain) {
        return path.to_owned();
    }
    let place = Tool::Gradle
        .build_file(folder)
        .map_or("target", |_| "build/libs");
    let extension = if layout == Layout::War { "war" } else { "jar" };
    format!("{place}/*.{extension}")
}

/// Whether the build file asks for a war in one of the usual ways.
fn builds_war(folder: &Path) -> bool {
    const SIGNS: [&str; 6] = [
        "<packaging>war</packaging>",
        "id'war'",
        "id\"war\"",
        "id(\"war\")",
        "applyplugin:'war'",
        "war",
    ];
    [Tool::Gradle, Tool::Maven]
        .iter()
        .filter_map(|tool| fs::read_to_string(tool.build_file(folder)?).ok())
        .any(|text| {
            text.lines()
                .any(|line| SIGNS.contains(&line.replace([' ', '\t'], "").as_str()))
        })
}
