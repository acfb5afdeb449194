//! Recognises a Gradle or Maven project, and what its last build left for a bare `bootpack build`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::pom::{Pom, value};
use super::{WRAPPER, gradle, maven};
use crate::error::{Error, Result};
use crate::inputs::MAVEN_LIST_GOAL;
use crate::text;

const LIST: &str = "bootpack/deps.txt";
const ARGUMENTS: &str = "bootpack/arguments.txt";
const MAVEN_CLASSES: &str = "target/classes";
const MAVEN_WEBAPP: &str = "src/main/webapp";
const MODULE_DEPTH: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Gradle,
    Maven,
}

impl Tool {
    pub(super) fn build_file(self, folder: &Path) -> Option<PathBuf> {
        let names: &[&str] = match self {
            Self::Gradle => &["build.gradle.kts", "build.gradle"],
            Self::Maven => &["pom.xml"],
        };
        names
            .iter()
            .map(|name| folder.join(name))
            .find(|path| path.is_file())
    }

    fn output_folder(self) -> &'static Path {
        Path::new(if self == Self::Gradle {
            "build"
        } else {
            "target"
        })
    }

    /// That of `folder` or, at the top of several modules, of the one with the application.
    pub(super) fn application_build_file(self, folder: &Path) -> Result<PathBuf> {
        if let Some(path) = self
            .build_file(folder)
            .filter(|_| folder.join("src/main").is_dir())
        {
            return Ok(path);
        }
        let start = if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        };
        let walk = WalkDir::new(start)
            .min_depth(1)
            .max_depth(MODULE_DEPTH)
            .sort_by_file_name();
        let folders = walk.into_iter().filter_entry(|item| {
            item.file_type().is_dir() && !item.is_hidden() && item.file_name() != "node_modules"
        });
        let modules: Vec<_> = folders
            .flatten()
            .filter_map(|item| self.build_file(&folder.join(item.relative_path())))
            .collect();
        let applications: Vec<_> = modules
            .iter()
            .filter(|build_file| has_boot_application(build_file))
            .collect();
        match (&applications[..], self.build_file(folder)) {
            ([one], _) => Ok((*one).clone()),
            ([], Some(own)) if modules.is_empty() => Ok(own),
            _ => Err(Error::new(
                match modules.len() {
                    0 => format!("`{}` has no build file of this tool", start.display()),
                    count => format!(
                        "{} of the {count} modules below `{}` have a `@SpringBootApplication`",
                        applications.len(),
                        start.display()
                    ),
                },
                "Run this in the folder of the application's module, or name that folder",
            )),
        }
    }
}

fn has_boot_application(build_file: &Path) -> bool {
    let is_source = |path: &Path| {
        path.extension()
            .is_some_and(|end| end == "java" || end == "kt" || end == "groovy")
    };
    let files = WalkDir::new(build_file.with_file_name("src").join("main"))
        .into_iter()
        .flatten();
    files.filter(|file| is_source(file.path())).any(|file| {
        text::read(file.path()).is_ok_and(|source| source.contains("@SpringBootApplication"))
    })
}

/// The arguments that the build tool prepared in the current folder.
pub struct Prepared {
    pub arguments: Vec<String>,
    pub note: Option<String>,
}

impl Prepared {
    /// `None` outside a project. A list is needed only if the user gave none.
    pub fn find(needs_list: bool) -> Result<Option<Self>> {
        let here = Path::new("");
        let found = [Tool::Gradle, Tool::Maven]
            .into_iter()
            .filter_map(|tool| Some((tool, tool.build_file(here)?)));
        match found.max_by_key(|(tool, _)| modified(&tool.output_folder().join(LIST))) {
            Some((Tool::Gradle, build_file)) => Self::by_gradle(build_file).map(Some),
            Some((Tool::Maven, pom)) => Self::by_maven(pom, needs_list).map(Some),
            None => Ok(None),
        }
    }

    fn by_gradle(build_file: PathBuf) -> Result<Self> {
        let here = std::env::current_dir().unwrap_or_default();
        let has_settings = |folder: &Path| {
            ["settings.gradle", "settings.gradle.kts"]
                .iter()
                .any(|name| folder.join(name).exists())
        };
        let root = "../".repeat(here.ancestors().position(has_settings).unwrap_or(0));
        let root = Path::new(if root.is_empty() { "." } else { &root });
        let gradlew = root.join("gradlew");
        let program = if gradlew.exists() {
            gradlew.display().to_string()
        } else {
            "gradle".to_owned()
        };
        let init = if text::read(&build_file)?.contains(gradle::SCRIPT) {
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
        let build_files: Vec<_> = [build_file].into_iter().chain(shared).collect();
        check_fresh(
            &Tool::Gradle.output_folder().join(LIST),
            &build_files,
            &format!("{init}{program} bootpackInputs"),
        )?;
        let arguments =
            text::arguments(&text::read(&Tool::Gradle.output_folder().join(ARGUMENTS))?);
        Ok(Self {
            arguments,
            note: None,
        })
    }

    fn by_maven(path: PathBuf, needs_list: bool) -> Result<Self> {
        let poms = maven::lineage(path)?;
        let [list, recorded] = [LIST, ARGUMENTS].map(|name| Tool::Maven.output_folder().join(name));
        let is_wired = poms[0].1.contains(WRAPPER);
        let reactor = match &poms[1..] {
            [.., (top, _)] => format!(" -f {}", top.display()),
            [] => String::new(),
        };
        let command = match is_wired {
            true => format!("mvn{reactor} package -DskipTests"),
            false => format!(
                "mvn{reactor} compile {MAVEN_LIST_GOAL} -DoutputFile={}",
                list.display()
            ),
        };
        if needs_list {
            let paths: Vec<_> = poms.iter().map(|(path, _)| path.clone()).collect();
            check_fresh(&list, &paths, &command)?;
        }
        let classes = format!("--classes={MAVEN_CLASSES}");
        if !is_wired || !recorded.exists() {
            let pom = Pom::parse(&poms[0].0, &poms[0].1)?;
            let name = value(pom.root(), &["artifactId"]).unwrap_or("app");
            let is_war = value(pom.root(), &["packaging"]) == Some("war");
            let extension = if is_war { "war" } else { "jar" };
            let mut arguments = vec![
                classes,
                format!("--deps={}", list.display()),
                format!("--output=target/{name}.{extension}"),
            ];
            if is_war && Path::new(MAVEN_WEBAPP).is_dir() {
                arguments.push(format!("--webapp={MAVEN_WEBAPP}"));
            }
            return Ok(Self {
                arguments,
                note: None,
            });
        }
        // The wiring packs Maven's own jar, which `mvn compile` leaves behind.
        let mut arguments = text::arguments(&text::read(&recorded)?);
        let is_newer = |folder: &str| {
            let items = WalkDir::new(folder).into_iter().flatten();
            items.filter_map(|item| modified(item.path())).max() > modified(&list)
        };
        let is_war = poms[0].1.contains("<packaging>war");
        if is_war && is_newer(MAVEN_WEBAPP) {
            let message = format!("`{MAVEN_WEBAPP}` has changed since Maven made the war");
            return Err(Error::new(message, format!("Run `{command}`")));
        }
        if !is_newer(MAVEN_CLASSES) {
            return Ok(Self {
                arguments,
                note: None,
            });
        }
        if is_war
            || poms
                .iter()
                .any(|(_, text)| text.contains("maven-jar-plugin"))
        {
            let message = format!(
                "`{MAVEN_CLASSES}` has changed since Maven made the archive, whose content the POM configures"
            );
            return Err(Error::new(message, format!("Run `{command}`")));
        }
        arguments.retain(|argument| !argument.starts_with("--classes="));
        arguments.push(classes);
        let note = Some(format!(
            "Packing `{MAVEN_CLASSES}`, which is newer than Maven's jar"
        ));
        Ok(Self { arguments, note })
    }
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

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata()
        .and_then(|metadata| metadata.modified())
        .ok()
}
