//! The SBOM that a build embeds, and what becomes of one that the application has.

use rayon::prelude::*;

use crate::archive::{Entries, NestedArchives, NewEntry};
use crate::classpath::Identity;
use crate::error::{Result, in_order};
use crate::inputs::{Inputs, Remarks};
use crate::packaged::Folders;
use crate::sbom::{
    Bom, Component, FOLDER, FORMAT_ATTRIBUTE, Jar, LOCATION_ATTRIBUTE, PREFERRED, SBOM, Survey,
};
use crate::settings::Settings;
use crate::text::properties;

/// Once the libraries and their names are settled. `None` unless the settings ask for one.
pub fn prepare(inputs: &mut Inputs, settings: &Settings) -> Result<Option<Bom>> {
    let bom = settings
        .sbom
        .then(|| describe(inputs, settings))
        .transpose()?;
    let application = &mut inputs.application;
    let is_outdated = match application.find(SBOM).filter(|_| !settings.sbom) {
        Some(file) => Bom::parse(&file.content.read()?).is_some_and(|old| old.is_ours()),
        None => false,
    };
    let (names, reason): (&[_], _) = match (settings.sbom, is_outdated) {
        (true, _) => (&[SBOM, PREFERRED], "replaced by `--sbom`"),
        (_, true) => (
            &[SBOM],
            "an SBOM of an earlier build, which `--sbom` would renew",
        ),
        _ => return Ok(None),
    };
    // What lies at the root, or where a build tool has laid it out, is on the class path too.
    let is_old = |file: &mut NewEntry| {
        let name = file.name.strip_prefix(Folders::JAR.classes);
        names.contains(&name.unwrap_or(&file.name))
    };
    let among_classes = application.files.extract_if(.., is_old);
    for old in among_classes.chain(application.web_files.extract_if(.., is_old)) {
        let origin = old.content.origin();
        inputs
            .remarks
            .note(format!("`{origin}` is left out: it is {reason}"));
        inputs.remarks.leave_out(origin, reason);
    }
    // Its folders come back with a file that is in them.
    application
        .files
        .retain(|file| !file.name.is_directory() || !FOLDER.starts_with(&*file.name));
    application.manifest.remove(LOCATION_ATTRIBUTE);
    application.manifest.remove(FORMAT_ATTRIBUTE);
    Ok(bom)
}

fn describe(inputs: &mut Inputs, settings: &Settings) -> Result<Bom> {
    let Inputs {
        application,
        libraries,
        remarks,
        ..
    } = inputs;
    let files = [&application.files[..], &application.web_files].concat();
    let sizes = libraries.iter().map(|library| library.region.size());
    let size = sizes
        .chain(files.iter().map(|file| file.content.size()))
        .sum();
    let nested = NestedArchives::for_inputs(size);
    let survey = Survey::new(&nested, None);
    let surveyed = in_order(libraries.par_iter().with_max_len(1).map(|library| {
        let coordinates = library.has_coordinates.then(|| library.identity.clone());
        survey.library(&library.region, &library.file_name, coordinates)
    }))?;
    let mut components = Vec::new();
    for (library, (component, has_preferred_sbom)) in libraries.iter().zip(surveyed) {
        if has_preferred_sbom {
            remarks.note(format!(
                "`{}` has `{PREFERRED}`, which Actuator prefers to the application's SBOM. Set `management.endpoint.sbom.application.location=classpath:{SBOM}`",
                library.file_name
            ));
        }
        components.push(component);
    }
    // The output's name must not reach its bytes.
    let title = application.manifest.get("Implementation-Title");
    let name = format!(
        "{}.{}",
        title.unwrap_or("application"),
        settings.layout.name()
    );
    let jar = Jar {
        file_name: &name,
        coordinates: settings.project.clone(),
        manifest: &application.manifest,
        files: &files,
        keeps_libraries_apart: true,
    };
    let mut subject = survey.describe(jar, 0)?;
    // A war's list may name a jar that its web folder has too.
    subject
        .components
        .retain(|own| !components.iter().any(|listed| listed.is_same_file(own)));
    components.append(&mut subject.components);
    let time = settings.time.chosen.map(|instant| instant.to_string());
    let bom = Bom::new(subject.into_application(), components, time);
    remarks.notes.extend(bom.note_on_groups());
    Ok(bom)
}

/// The application's files stay sorted.
pub fn add_to_nested(bom: &Bom, files: &mut Vec<NewEntry>) -> Result<()> {
    let position = files.partition_point(|file| &*file.name < SBOM);
    files.insert(position, NewEntry::generated(SBOM, bom.to_bytes())?);
    Ok(())
}

/// Last, so that no filter or relocation touches it.
pub fn add_to_flat(
    bom: &Bom,
    entries: &mut Entries,
    settings: &Settings,
    remarks: &mut Remarks,
) -> Result<()> {
    let file = NewEntry::generated(SBOM, bom.to_bytes())?;
    match entries.position(SBOM) {
        Some(position) => {
            remarks.leave_out(entries[position].content.origin(), "replaced by `--sbom`");
            entries.replace(position, file.content);
        }
        None => entries.add(file)?,
    }
    for component in Component::flatten(&bom.components) {
        add_pom_properties(&component.identity(), entries, settings)?;
    }
    Ok(())
}

/// Scanners read no SBOM inside a jar. They know a merged library only by this file, which those
/// that Gradle built lack.
fn add_pom_properties(
    library: &Identity,
    entries: &mut Entries,
    settings: &Settings,
) -> Result<()> {
    let (Some(group), artifact, Some(version)) =
        (&library.group, &library.artifact, &library.version)
    else {
        return Ok(());
    };
    let pairs = [
        ("artifactId", artifact),
        ("groupId", group),
        ("version", version),
    ];
    let text: String = pairs
        .map(|(key, value)| properties::line(key, value))
        .concat();
    let folder = format!("META-INF/maven/{group}/{artifact}");
    // Another version of the library, shaded into a third, may have taken the usual name.
    for name in [
        format!("{folder}/pom.properties"),
        format!("{folder}/{version}/pom.properties"),
    ] {
        let Some(present) = entries.get(&name) else {
            let is_excluded = settings
                .flat
                .exclude
                .iter()
                .any(|pattern| pattern.is_match(&name));
            let file = NewEntry::generated(&name, text.into_bytes()).ok();
            return file
                .filter(|_| !is_excluded)
                .map_or(Ok(()), |file| entries.add(file));
        };
        let stated = Identity::from_pom_properties(&present.content.read()?);
        if stated.is_some_and(|stated| stated.version == library.version) {
            break;
        }
    }
    Ok(())
}
