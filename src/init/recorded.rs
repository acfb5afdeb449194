//! What the last build of a Gradle or Maven project left for a bare `bootpack build`.

use std::path::{Path, PathBuf};

use super::pom::{PLUGINS, Pom};
use super::repository::MAVEN_PLUGIN;
use super::tool::{Tool, last_change};
use super::{gradle, migration};
use crate::error::{Error, Result};
use crate::files::is_same;
use crate::inputs::{MAVEN_LIST_GOAL, Remarks, read_list};
use crate::settings::ListSource;
use crate::text;

const LIST: &str = "bootpack/deps.txt";
const ARGUMENTS: &str = "bootpack/arguments.txt";
const MAVEN_CLASSES: &str = "target/classes";
const WEBAPP: &str = "src/main/webapp";

/// The arguments that the build tool recorded in the current folder.
pub struct RecordedArguments {
    pub arguments: Vec<String>,
    pub note: Option<String>,
}

impl RecordedArguments {
    /// `None` outside a project. A list is needed only if the user gave none.
    pub fn find(needs_list: bool) -> Result<Option<Self>> {
        let here = Path::new("");
        match Tool::last_used(here).and_then(|tool| Some((tool, tool.build_file(here)?))) {
            Some((Tool::Gradle, build_file)) => Self::by_gradle(build_file).map(Some),
            Some((Tool::Maven, pom)) => Self::by_maven(pom, needs_list).map(Some),
            None => Ok(None),
        }
    }

    fn by_gradle(build_file: PathBuf) -> Result<Self> {
        let here = std::env::current_dir().unwrap_or_default();
        let has_settings = |folder: &Path| gradle::settings_file(folder).is_some();
        let root = "../".repeat(here.ancestors().position(has_settings).unwrap_or(0));
        let root = Path::new(if root.is_empty() { "." } else { &root });
        let gradlew = root.join("gradlew");
        let program = if gradlew.exists() {
            gradlew.display().to_string()
        } else {
            "gradle".to_owned()
        };
        let init = if [
            Path::new(gradle::SCRIPT),
            &root.join(gradle::SCRIPT),
            Path::new("build/bootpack"),
        ]
        .iter()
        .any(|path| path.exists())
        {
            ""
        } else {
            "bootpack init gradle --apply && "
        };
        let shared = [
            "build.gradle",
            "build.gradle.kts",
            "gradle.properties",
            "gradle/libs.versions.toml",
        ]
        .map(|name| root.join(name));
        let mut build_files: Vec<_> = [build_file].into_iter().chain(shared).collect();
        let command = format!("{init}{program} bootpackInputs");
        let list = Tool::Gradle.output_folder().join(LIST);
        check_fresh(&list, &build_files, &command)?;
        let arguments = recorded(Tool::Gradle, &command)?;
        // A list of files would miss a new one.
        if arguments
            .iter()
            .any(|argument| argument.starts_with("--files="))
        {
            let languages = Path::new("build/classes")
                .read_dir()
                .into_iter()
                .flatten()
                .flatten();
            build_files = languages
                .map(|language| language.path().join("main"))
                .collect();
            build_files.extend(["build/resources/main", WEBAPP].map(PathBuf::from));
            check_fresh(&list, &build_files, &command)?;
        }
        Ok(Self {
            arguments,
            note: None,
        })
    }

    fn by_maven(path: PathBuf, needs_list: bool) -> Result<Self> {
        let poms = Pom::lineage(path)?;
        let [list, record] = [LIST, ARGUMENTS].map(|name| Tool::Maven.output_folder().join(name));
        let has_plugin = migration::has_old_execution(&poms[0])
            || poms
                .iter()
                .any(|pom| pom.plugin(&PLUGINS, MAVEN_PLUGIN.id).is_some());
        // A parent in a repository may declare the plugin.
        let has_plugin = has_plugin || record.exists();
        let is_war = poms[0].root.value(&["packaging"]) == Some("war");
        let reactor = match &poms[1..] {
            [.., top] => format!(" -f {}", top.path.display()),
            [] => String::new(),
        };
        let command = match has_plugin {
            true => format!("mvn{reactor} package -DskipTests"),
            false => format!(
                "mvn{reactor} compile {MAVEN_LIST_GOAL} -DoutputFile={}",
                list.display()
            ),
        };
        if needs_list {
            let paths: Vec<_> = poms.iter().map(|pom| pom.path.clone()).collect();
            check_fresh(&list, &paths, &command)?;
            check_own_modules(&list, &poms[poms.len() - 1].path, &command)?;
        }
        let classes = format!("--classes={MAVEN_CLASSES}");
        if !has_plugin {
            let name = poms[0].root.value(&["artifactId"]).unwrap_or("app");
            let extension = if is_war { "war" } else { "jar" };
            let mut arguments = vec![
                classes,
                format!("--deps={}", list.display()),
                format!("--output=target/{name}.{extension}"),
            ];
            if is_war && Path::new(WEBAPP).is_dir() {
                arguments.push(format!("--webapp={WEBAPP}"));
            }
            return Ok(Self {
                arguments,
                note: None,
            });
        }
        // The plugin packs Maven's own jar, which `mvn compile` leaves behind.
        let mut arguments = recorded(Tool::Maven, &command)?;
        let is_newer = |folder: &str| modified(Path::new(folder)) > modified(&list);
        if is_war && is_newer(WEBAPP) {
            let message = format!("`{WEBAPP}` has changed since Maven made the war");
            return Err(Error::new(message, format!("Run `{command}`")));
        }
        if !is_newer(MAVEN_CLASSES) {
            return Ok(Self {
                arguments,
                note: None,
            });
        }
        // A plugin records this layout only for Shade, whose transformers must run again.
        if is_war
            || arguments.iter().any(|argument| argument == "--layout=flat")
            || poms.iter().any(|pom| {
                pom.root
                    .any(&|element| element.text() == "maven-jar-plugin")
            })
        {
            let message = format!(
                "`{MAVEN_CLASSES}` has changed since Maven made the archive, whose content the POM configures"
            );
            return Err(Error::new(message, format!("Run `{command}`")));
        }
        arguments.retain(|argument| {
            !argument.starts_with("--classes=") && !argument.starts_with("--project-manifest")
        });
        arguments.push(classes);
        let note = Some(format!(
            "Packing `{MAVEN_CLASSES}`, which is newer than Maven's jar"
        ));
        Ok(Self { arguments, note })
    }
}

/// They hold absolute paths, which in a copy of the project lead to the original.
fn recorded(tool: Tool, command: &str) -> Result<Vec<String>> {
    let [list, record] = [LIST, ARGUMENTS].map(|name| tool.output_folder().join(name));
    let arguments = text::arguments(&text::read(&record)?);
    let lists = arguments
        .iter()
        .filter_map(|argument| argument.strip_prefix("--deps="));
    match lists
        .map(Path::new)
        .find(|named| named.ends_with(LIST) && !is_same(named, &list))
    {
        Some(foreign) => Err(copied(&record, foreign, command)),
        None => Ok(arguments),
    }
}

/// A listed module's output is foreign if this project has another under the same path.
fn check_own_modules(list: &Path, top_pom: &Path, command: &str) -> Result<()> {
    for listed in read_list(
        &ListSource::File(list.to_owned()),
        None,
        &mut Remarks::default(),
    )? {
        let mut tails = listed
            .path
            .ancestors()
            .skip(3)
            .filter_map(|head| listed.path.strip_prefix(head).ok());
        if tails.any(|tail| {
            let twin = top_pom.with_file_name(tail);
            twin.exists() && !is_same(&twin, &listed.path)
        }) {
            return Err(copied(list, &listed.path, command));
        }
    }
    Ok(())
}

fn copied(file: &Path, foreign: &Path, command: &str) -> Error {
    let [file, foreign] = [file, foreign].map(Path::display);
    let message =
        format!("`{file}` was written in another copy of the project: it names `{foreign}`");
    Error::new(message, format!("Run `{command}`"))
}

fn check_fresh(list: &Path, build_files: &[PathBuf], command: &str) -> Result<()> {
    let fault = match (
        modified(list),
        build_files
            .iter()
            .find(|file| modified(file) > modified(list)),
    ) {
        (None, _) => "does not exist".to_owned(),
        (_, Some(newer)) => format!("is older than `{}`", newer.display()),
        _ => return Ok(()),
    };
    Err(Error::new(
        format!("The dependency list `{}` {fault}", list.display()),
        format!("Run `{command}`"),
    ))
}

fn modified(path: &Path) -> Option<std::time::SystemTime> {
    last_change(path, usize::MAX)
}
