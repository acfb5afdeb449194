//! Which layer each file belongs to.

use std::collections::HashMap;

use super::indexes;
use crate::classpath::Library;
use crate::error::{Error, Result};
use crate::inputs::Remarks;
use crate::packaged::LAUNCHER_FOLDER;
use crate::settings::{LayerRules, Layering, Rule};

/// The text of `layers.idx`. `libraries` are those of the files that are libraries.
pub fn index<'a>(
    layering: &Layering,
    files: impl Iterator<Item = &'a str>,
    libraries: &HashMap<&str, &Library>,
    remarks: &mut Remarks,
) -> Result<String> {
    let library = |file| libraries.get(file).copied();
    let Layering::Custom(rules) = layering else {
        let layered = files.map(|file| (file, default_layer(file, library(file))));
        return Ok(indexes::layers(&layering.order(), layered.collect()));
    };
    let unknown = libraries
        .values()
        .filter(|library| library.identity.group.is_none())
        .count();
    if unknown > 0 && rules.libraries.iter().any(Rule::asks_for_groups) {
        remarks.note(format!(
            "The rules in `{}` name groups, but that of {unknown} of the libraries is unknown. Use a list with coordinates",
            rules.origin
        ));
    }
    let layered = files.map(|file| Ok((file, custom_layer(rules, file, library(file))?)));
    Ok(indexes::layers(
        &layering.order(),
        layered.collect::<Result<_>>()?,
    ))
}

fn default_layer(file: &str, library: Option<&Library>) -> &'static str {
    let [dependencies, loader, snapshots, application] = Layering::DEFAULT_ORDER;
    match library {
        Some(library) if library.is_module => application,
        Some(library) if library.file_name.contains("SNAPSHOT.") => snapshots,
        Some(_) => dependencies,
        None if file.starts_with(LAUNCHER_FOLDER) => loader,
        None => application,
    }
}

fn custom_layer<'a>(
    rules: &'a LayerRules,
    file: &str,
    library: Option<&Library>,
) -> Result<&'a str> {
    let (rule, section) = match library {
        Some(library) => {
            let coordinates = library.identity.to_string();
            (
                rules
                    .libraries
                    .iter()
                    .find(|rule| rule.claims(&coordinates, library.is_module)),
                "dependencies",
            )
        }
        None => (
            rules.files.iter().find(|rule| rule.claims(file, false)),
            "application",
        ),
    };
    rule.map(|rule| rule.layer.as_str()).ok_or_else(|| {
        Error::new(
            format!("No rule in `{}` puts `{file}` into a layer", rules.origin),
            format!("End `{section}` with a rule that has no patterns, which takes the rest"),
        )
    })
}
