//! Spring's ahead-of-time processing: its generator, and then the compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::application::Application;
use super::jvm::Jvm;
use super::workspace::Workspace;
use crate::archive::{Content, NewEntry, Region};
use crate::deploy::disk::Folder;
use crate::deploy::start_jar::jar_of;
use crate::error::{Error, IoContext, Result};
use crate::inputs::folder_entries;
use crate::progress::Progress;
use crate::text::quote_argument;

pub const JAR: &str = "bootpack-spring-aot.jar";
pub const SWITCH: &str = "-Dspring.aot.enabled=true";
const PROCESSOR: &str = "org.springframework.boot.SpringApplicationAotProcessor";
const COMPILER: [&str; 2] = ["-m", "jdk.compiler/com.sun.tools.javac.Main"];

/// The library of generated classes; `None` if the application's build has generated them.
pub fn generate(
    application: &Application,
    jvm: &Jvm,
    working: &Path,
    workspace: &Workspace,
) -> Result<Option<Content>> {
    let archive = application.archive;
    let main = archive.start_class().unwrap_or_default();
    let refuse = |fault: &str, hint: &str| {
        Err(Error::new(
            format!(
                "`--spring-aot` cannot process `{}`: {fault}",
                archive.name()
            ),
            hint,
        ))
    };
    if application.has_class(&format!("{main}__ApplicationContextInitializer")) {
        return Ok(None);
    } else if !application.has_class(PROCESSOR) {
        return refuse("it has no Spring Boot 3 or later", "Leave that option out");
    } else if archive.reads_loader_path() {
        return refuse(
            "the libraries on `loader.path` decide its beans too",
            "Run Spring's `process-aot` or `processAot` in the build, or leave that option out",
        );
    }
    let host;
    let compiler = if has_compiler(jvm, workspace)? {
        jvm
    } else {
        host = Jvm::of_this_machine(workspace).ok();
        match &host {
            Some(host) if has_compiler(host, workspace)? => host,
            _ => {
                return refuse(
                    "there is no Java compiler",
                    "Name a JDK with JAVA_HOME or `--java`",
                );
            }
        }
    };

    let [inputs, sources, resources, classes] = ["inputs", "sources", "resources", "classes"]
        .map(|name| workspace.folder(&format!("aot/{name}")));
    let (inputs, sources, resources, classes) = (inputs?, sources?, resources?, classes?);
    let files = application.as_class_path()?;
    Folder::at(&inputs).write(&files, |_| SystemTime::now(), &Progress::default())?;
    let jars: Vec<_> = files.iter().map(|file| inputs.join(&*file.path)).collect();

    let mut command = jvm.command(working, true);
    for (attribute, option) in [
        ("Add-Opens", "--add-opens"),
        ("Add-Exports", "--add-exports"),
    ] {
        let packages = archive
            .manifest
            .get(attribute)
            .unwrap_or_default()
            .split_whitespace();
        command.args(packages.map(|package| format!("{option}={package}=ALL-UNNAMED")));
    }
    command
        .arg(argument_file(&jars, &[], workspace)?)
        .args([PROCESSOR, main]);
    command
        .args([&sources, &resources, &classes])
        .args(["bootpack", "application"]);
    // Any other argument is for the training run alone, and must not decide production's beans.
    let profiles = workspace
        .settings
        .given()
        .filter(|(key, _)| key.starts_with("spring.profiles."));
    command.args(profiles.map(|(key, value)| format!("--{key}={value}")));
    workspace.run(command)?.or_fail("Spring's ahead-of-time processing", |_| {
        "It is given the profiles after `--`, and the JVM's options of production; set other properties among those".to_owned()
    })?;

    let generated = files_in(&sources)?
        .into_iter()
        .map(|(_, path)| path)
        .collect::<Vec<_>>();
    let mut command = compiler.bare(&sources);
    command
        .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"])
        .args(COMPILER);
    command.args([
        "-source",
        "17",
        "-target",
        "17",
        "-encoding",
        "UTF-8",
        "-parameters",
        "-proc:none",
        "-nowarn",
        "-implicit:none",
        "-d",
    ]);
    command.arg(&classes).arg(argument_file(
        &[vec![classes.clone()], jars].concat(),
        &generated,
        workspace,
    )?);
    workspace.run(command)?.or_fail("Compiling what Spring generated", |_| {
        "Name a JDK that can read the application's classes with `--java`, or leave out `--spring-aot`".to_owned()
    })?;

    let outputs = [files_in(&classes)?, files_in(&resources)?]
        .concat()
        .into_iter();
    let outputs = outputs.filter(|(name, _)| !name.starts_with("META-INF/native-image/"));
    let entries =
        outputs.map(|(name, path)| NewEntry::new(name, Content::Deflated(Region::file(&path)?)));
    jar_of(entries.collect::<Result<_>>()?, archive.time()).map(Some)
}

fn has_compiler(jvm: &Jvm, workspace: &Workspace) -> Result<bool> {
    let mut command = jvm.bare(&workspace.folder("tmp")?);
    command.args(COMPILER).arg("-version");
    Ok(workspace.run(command)?.fault.is_none())
}

/// With their names below `folder`.
fn files_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let names = folder_entries(folder)?
        .into_iter()
        .filter(|name| !name.is_directory());
    Ok(names
        .map(|name| (name.to_string(), folder.join(&*name)))
        .collect())
}

/// As `@FILE`, since a command line has no room for so many.
fn argument_file(
    class_path: &[PathBuf],
    more: &[PathBuf],
    workspace: &Workspace,
) -> Result<String> {
    let file = workspace.path("aot/arguments");
    let class_path = std::env::join_paths(class_path)
        .map_err(std::io::Error::other)
        .writing(&file)?;
    let words = [Path::new("-cp"), Path::new(&class_path)]
        .into_iter()
        .chain(more.iter().map(PathBuf::as_path));
    let lines: Vec<_> = words
        .map(|word| quote_argument(&word.to_string_lossy()))
        .collect();
    fs::write(&file, lines.join("\n")).writing(&file)?;
    Ok(format!("@{}", file.display()))
}
