//! Metadata files that Spring's plugins generate.

use crate::archive::{Entries, NewEntry};
use crate::error::Result;
use crate::folders::{NATIVE_ARGUMENTS, NATIVE_EXCLUSION};
use crate::inputs::{InputFile, Library, Remarks};
use crate::properties::{self, Properties};
use crate::settings::Settings;

const BUILD_INFO: &str = "META-INF/build-info.properties";

/// `files` are sorted, and stay so.
pub fn add_build_info(
    files: &mut Vec<InputFile>,
    settings: &Settings,
    remarks: &mut Remarks,
) -> Result<()> {
    let Some(properties) = &settings.build_info else {
        return Ok(());
    };
    for old in files.extract_if(.., |file| &*file.name == BUILD_INFO) {
        remarks.leave_out(old.content.origin(), "replaced by `--build-info`");
    }
    let text: String = properties
        .iter()
        .map(|(key, value)| properties::line(&format!("build.{key}"), value))
        .collect();
    let position = files.partition_point(|file| &*file.name < BUILD_INFO);
    files.insert(
        position,
        NewEntry::generated(BUILD_INFO, text.into_bytes())?,
    );
    Ok(())
}

/// An embedded server hides the launcher itself, but a standalone Tomcat would serve it. `files`
/// are sorted, and stay so.
pub fn hide_launcher(files: &mut Vec<InputFile>) -> Result<()> {
    const NAME: &str = "WEB-INF/tomcat-web.xml";
    if let Err(position) = files.binary_search_by(|file| (*file.name).cmp(NAME)) {
        files.insert(
            position,
            NewEntry::generated(NAME, include_bytes!("../../templates/tomcat-web.xml"))?,
        );
    }
    Ok(())
}

/// Tells GraalVM to ignore a library's own metadata where the application overrides it.
pub fn add_native_arguments(entries: &mut Entries, libraries: &[Library]) -> Result<()> {
    let mut arguments = String::new();
    for library in libraries {
        let coordinates = library.identity.to_string().replace(':', "/");
        if let Some(file) = entries.get(&format!(
            "META-INF/native-image/{coordinates}/reachability-metadata.properties"
        )) {
            let properties = Properties::from_bytes(&file.content.read()?);
            let overrides = properties
                .get("override")
                .is_some_and(|value| value.trim().eq_ignore_ascii_case("true"));
            if overrides {
                let name = &library.file_name;
                arguments += &format!("{NATIVE_EXCLUSION}{name}\\E\n^/META-INF/native-image/.*\n");
            }
        }
    }
    if arguments.is_empty() {
        return Ok(());
    }
    entries.add(NewEntry::generated(
        NATIVE_ARGUMENTS,
        arguments.into_bytes(),
    )?)
}
