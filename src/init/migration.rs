//! Removes what `init` of bootpack 0.1 wrote, which ran the binary through a wrapper jar.

use std::path::{Path, PathBuf};

use super::Changes;
use super::changes::Edit;
use super::pom::{PLUGINS, Pom};
use crate::error::{Error, Result};
use crate::text::xml::Element;

const WRAPPER: &str = ".bootpack/bootpack-wrapper.jar";
const PROPERTIES: [&str; 3] = [
    "bootpack.wrapper",
    "spring-boot.repackage.skip",
    "maven.jar.forceCreation",
];
const ARCHIVE: &str = "=${project.build.directory}/${project.build.finalName}.${project.packaging}";

/// The wrapper beside a build file, unless that names it more often than `init` did.
pub fn unused_wrapper(build_file: &Path, source: &str, own_mentions: usize) -> Option<PathBuf> {
    (source.matches(WRAPPER).count() <= own_mentions).then(|| build_file.with_file_name(WRAPPER))
}

pub fn has_old_execution(pom: &Pom) -> bool {
    pom.property(PROPERTIES[0]).is_some()
}

fn child_with<'a>(plugin: &'a Element, list: &str, key: &str, value: &str) -> Option<&'a Element> {
    plugin
        .find(&[list])?
        .children
        .iter()
        .find(|child| child.value(&[key]) == Some(value))
}

/// Removes the execution of exec-maven-plugin from a POM, and returns the options that the user
/// had added to it.
pub fn remove(pom: &Pom, changes: &mut Changes) -> Result<Option<Vec<String>>> {
    let Some(exec) = pom
        .plugin(&PLUGINS, "exec-maven-plugin")
        .filter(|_| has_old_execution(pom))
    else {
        return Ok(None);
    };
    let Some(execution) = child_with(exec, "executions", "id", "bootpack") else {
        return Ok(None);
    };
    let arguments = execution
        .find(&["configuration", "arguments"])
        .into_iter()
        .flat_map(|all| &all.children);
    let is_usual = |option: &&str| {
        option.is_empty()
            || option.ends_with(ARCHIVE)
            || option.starts_with("--record=")
            || (option.contains("=${project.")
                && (option.starts_with("--project-") || option.starts_with("--timestamp=")))
    };
    let options: Vec<_> = arguments
        .map(Element::text)
        .skip_while(|word| *word != "build")
        .skip(1)
        .filter(|option| !is_usual(option))
        .map(str::to_owned)
        .collect();
    let is_moved = options.iter().any(|option| {
        option.starts_with("--classes")
            || option.starts_with("--output")
            || option.starts_with("-o")
    });
    if is_moved
        || execution.value(&["phase"]) != Some("package")
        || execution.value(&["configuration", "skip"]) != Some("false")
    {
        return Err(Error::new(
            format!(
                "{}:{}: The `bootpack` execution has a phase, `skip`, input or output of its own, which cannot be migrated",
                pom.path.display(),
                execution.line
            ),
            "Put back what `init` wrote, and say the same in the configuration of Spring's `repackage`",
        ));
    }
    let mut removed: Vec<_> = PROPERTIES
        .iter()
        .filter_map(|name| pom.root.find(&["properties", name]))
        .collect();
    removed.push(execution);
    removed.extend(child_with(
        exec,
        "dependencies",
        "artifactId",
        "bootpack-wrapper",
    ));
    let spring = pom.plugin(&PLUGINS, "spring-boot-maven-plugin");
    let unbound = spring.and_then(|plugin| child_with(plugin, "executions", "id", "repackage"));
    removed.extend(unbound.filter(|execution| {
        execution.children.len() == 2 && execution.value(&["phase"]) == Some("none")
    }));
    // What holds nothing else goes too.
    let lists = [
        exec.find(&["executions"]),
        exec.find(&["dependencies"]),
        spring.and_then(|plugin| plugin.find(&["executions"])),
        pom.root.find(&["properties"]),
        Some(exec),
    ];
    for outer in lists.into_iter().flatten() {
        let is_gone = |child: &Element| {
            removed.iter().any(|gone| gone.range == child.range)
                || (outer.name == "plugin"
                    && ["groupId", "artifactId", "version"].contains(&&*child.name))
        };
        if !outer.children.is_empty() && outer.children.iter().all(is_gone) {
            removed.retain(|inner| !outer.range.contains(&inner.range.start));
            removed.push(outer);
        }
    }
    changes.edits.extend(
        removed
            .iter()
            .map(|element| Edit::removal(&pom.path, &pom.text, element.range.clone())),
    );
    changes
        .obsolete
        .extend(unused_wrapper(&pom.path, &pom.text, 1));
    if !options.is_empty() {
        changes.notes.push(format!("`{}` keeps its own options as `<arguments>`. Remove those that repeat the configuration of Spring's plugin, which now applies by itself", pom.path.display()));
    }
    changes.notes.push("If an earlier `init` added `project.build.outputTimestamp`, you can remove it: archives are reproducible without it".to_owned());
    Ok(Some(options))
}
