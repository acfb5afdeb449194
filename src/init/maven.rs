//! What `init` adds to a Maven build: a repository that holds the plugin, and its declaration.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::changes::Edit;
use super::pom::{PLUGINS, Pom, element, leaf};
use super::repository::{GROUP, LOCAL_VERSION, MAVEN_PLUGIN};
use super::tool::{Tool, is_application, no_project};
use super::{Changes, migration};
use crate::error::{Error, Result};
use crate::files::is_same;
use crate::text::xml::Element;

/// Maven knows the top of a build by `.mvn`, from whichever module it is started.
const REPOSITORY: &str = ".mvn/bootpack";

pub fn maven(folder: &Path) -> Result<Changes> {
    let top = Tool::Maven.build_file(folder);
    let top = top.ok_or_else(|| no_project(folder))?;
    let poms = Pom::reactor(top.clone())?;
    let (mut changes, mut is_local) = (Changes::default(), false);
    for pom in &poms {
        is_local |= declare_plugin(pom, &poms, &mut changes)?;
    }
    let parents = Pom::lineage(top)?.split_off(1);
    let outside = parents.iter().filter(|parent| !is_among(parent, &poms));
    for pom in poms.iter().chain(outside) {
        let declared = pom.declarations(MAVEN_PLUGIN.id);
        let versions = declared.filter_map(|plugin| plugin.find(&["version"]));
        for version in versions.filter(|version| version.text().ends_with("-local")) {
            is_local = true;
            let is_old = version.text() != LOCAL_VERSION;
            changes.edits.extend(is_old.then(|| upgrade(pom, version)));
        }
    }
    if is_local {
        for top in tops(folder, &poms) {
            add_repository(&top.join(REPOSITORY), &mut changes)?;
        }
        changes.notes.extend(mirror_note());
    }
    Ok(changes)
}

fn is_among(pom: &Pom, poms: &[Pom]) -> bool {
    poms.iter().any(|other| is_same(&other.path, &pom.path))
}

/// Returns whether this POM gets the declaration that its children inherit.
fn declare_plugin(pom: &Pom, reactor: &[Pom], changes: &mut Changes) -> Result<bool> {
    let lineage = Pom::lineage(pom.path.clone())?;
    let has = |artifact| lineage.iter().any(|pom| pom.runs(artifact));
    let inherits = lineage
        .get(1)
        .is_some_and(|parent| is_among(parent, reactor));
    let declares = !inherits && !has(MAVEN_PLUGIN.id);
    let options = migration::remove(pom, changes)?;
    if pom.runs(MAVEN_PLUGIN.id) && options.is_some() {
        return Err(Error::new(
            format!(
                "`{}` has both the plugin and the `bootpack` execution of exec-maven-plugin",
                pom.path.display()
            ),
            "Remove the plugin's declaration, and run this again",
        ));
    }
    let is_unpacked = !has("spring-boot-maven-plugin")
        && !has("maven-shade-plugin")
        && matches!(pom.root.value(&["packaging"]), None | Some("jar" | "war"))
        && !reactor.iter().any(|other| other.depends_on(pom));
    // This gives way to Spring's `repackage`, should a remote parent bring one.
    let has_execution = !pom.runs(MAVEN_PLUGIN.id)
        && (options.is_some() || (is_unpacked && is_application(&pom.path, reactor.len())));

    let mut parts = vec![leaf("groupId", GROUP), leaf("artifactId", MAVEN_PLUGIN.id)];
    if declares {
        parts.extend([leaf("version", LOCAL_VERSION), leaf("extensions", "true")]);
        let url = format!("file://${{maven.multiModuleProjectDirectory}}/{REPOSITORY}");
        let repository = [leaf("id", GROUP), leaf("url", &url)].join("\n");
        let repository = element("pluginRepository", &repository);
        let edit = pom.append(&["pluginRepositories"], &repository);
        let known = pom.root.find(&["pluginRepositories"]);
        let is_known = known.is_some_and(|all| all.any(&|part| part.text() == url));
        changes.edits.extend((!is_known).then_some(edit));
    }
    if let Some(options) = options.filter(|options| !options.is_empty()) {
        let options = Vec::from_iter(options.iter().map(|option| leaf("argument", option)));
        let arguments = element("arguments", &options.join("\n"));
        parts.push(element("configuration", &arguments));
    }
    if has_execution {
        let goals = element("goals", &leaf("goal", "repackage"));
        parts.push(element("executions", &element("execution", &goals)));
    }
    if declares || has_execution {
        let plugin = element("plugin", &parts.join("\n"));
        changes.edits.push(pom.append(&PLUGINS, &plugin));
    }
    Ok(declares)
}

fn upgrade(pom: &Pom, version: &Element) -> Edit {
    let text = leaf("version", LOCAL_VERSION);
    Edit {
        path: pom.path.clone(),
        action: format!(
            "In {}, change the version of `{}` to",
            pom.path.display(),
            MAVEN_PLUGIN.id
        ),
        replaced: version.range.clone(),
        insertion: text.clone(),
        text,
    }
}

fn add_repository(root: &Path, changes: &mut Changes) -> Result<()> {
    changes
        .files
        .extend(MAVEN_PLUGIN.files(root, LOCAL_VERSION)?);
    let versions = root.join(GROUP).join(MAVEN_PLUGIN.id).read_dir();
    let versions = versions.into_iter().flatten().flatten();
    changes.obsolete.extend(
        versions
            .map(|item| item.path())
            .filter(|path| !path.ends_with(LOCAL_VERSION)),
    );
    Ok(())
}

/// A mirror of everything also takes the place of a folder, and a POM cannot opt out.
fn mirror_note() -> Option<String> {
    let path = std::env::home_dir()?.join(".m2").join("settings.xml");
    let settings = Element::parse(&crate::text::read(&path).ok()?, "").ok()?;
    let hides = |mirror: &Element| {
        let patterns = mirror.value(&["mirrorOf"]).unwrap_or_default();
        let has = |wanted| patterns.split(',').any(|pattern| pattern.trim() == wanted);
        has("*") && !has("!bootpack")
    };
    settings.find(&["mirrors"])?.children.iter().any(hides).then(|| {
        format!("A mirror in `{}` hides `{REPOSITORY}` from Maven. Add `,!bootpack` to its `<mirrorOf>`, or copy that folder's content into the local repository", path.display())
    })
}

/// Each folder that Maven may take for the top of this build.
fn tops(folder: &Path, poms: &[Pom]) -> BTreeSet<PathBuf> {
    let has = |folder: &Path, name| folder.join(name).exists();
    let depth = folder
        .join(".")
        .canonicalize()
        .map_or(0, |real| real.ancestors().count());
    let upwards: Vec<_> = std::iter::successors(Some(folder.to_owned()), |inner| {
        (!has(inner, ".git")).then(|| inner.join(".."))
    })
    .take(depth)
    .collect();
    let built = upwards
        .iter()
        .take_while(|outer| has(outer, "pom.xml"))
        .last();
    // Outside a checkout, such a folder further up is not the project's.
    let is_checkout = upwards.last().is_some_and(|top| has(top, ".git"));
    let marked = upwards
        .iter()
        .find(|outer| has(outer, ".mvn") && (is_checkout || has(outer, "pom.xml")));
    let modules = poms
        .iter()
        .filter_map(|pom| pom.path.parent())
        .filter(|module| has(module, ".mvn"));
    marked
        .or(built)
        .cloned()
        .into_iter()
        .chain(modules.map(Path::to_owned))
        .collect()
}
