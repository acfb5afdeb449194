//! Extracts an application, runs it once, and keeps the JVM's cache of what it loaded.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::Serialize;

use super::extract::extract;
use super::jvm::Jvm;
use super::tree::LIBRARY_FOLDER;
use super::{Form, NO_LAST_MODIFIED};
use crate::archive::Staging;
use crate::error::{Error, IoContext, Result};
use crate::packaged::Packaged;
use crate::platform;
use crate::progress::Progress;
use crate::text::version_numbers;

const START: &str = "start";
const CLASS_LIST: &str = "app.classlist";
const EXIT_BEAN: &str = "exit-on-refresh.xml";

/// All that changes a database while the context is refreshed.
const SAFEGUARDS: [(&str, &str); 10] = [
    ("spring.flyway.enabled", "false"),
    ("spring.liquibase.enabled", "false"),
    ("spring.sql.init.mode", "never"),
    ("spring.datasource.initialization-mode", "never"),
    ("spring.jpa.hibernate.ddl-auto", "none"),
    ("spring.jpa.generate-ddl", "false"),
    ("spring.batch.jdbc.initialize-schema", "never"),
    ("spring.quartz.jdbc.initialize-schema", "never"),
    ("spring.session.jdbc.initialize-schema", "never"),
    ("spring.integration.jdbc.initialize-schema", "never"),
];
/// These outrank `ddl-auto`, so they must give way to a user who sets it.
const HIBERNATE_SAFEGUARDS: [(&str, &str); 3] = [
    ("spring.jpa.properties.hibernate.hbm2ddl.auto", "none"),
    (
        "spring.jpa.properties.jakarta.persistence.schema-generation.database.action",
        "none",
    ),
    (
        "spring.jpa.properties.javax.persistence.schema-generation.database.action",
        "none",
    ),
];

pub struct Training<'a> {
    pub java: Option<&'a Path>,
    pub time_limit: Duration,
    /// For the application, but for those that begin with `-D` or `-X`.
    pub arguments: &'a [String],
}

#[derive(Serialize)]
pub struct Trained {
    pub java_version: u32,
    pub cache: &'static str,
    pub cache_bytes: u64,
    pub notes: Vec<String>,
}

/// Writes into `staging`, which the caller finishes.
pub fn train(
    archive: &Packaged,
    training: &Training,
    staging: &Staging,
    progress: &Progress,
) -> Result<Trained> {
    let jvm = Jvm::find(training.java, training.time_limit)?;
    if jvm.version < 11 {
        let message = format!(
            "`{}` is Java {}, which cannot cache an application's classes",
            jvm.java.display(),
            jvm.version
        );
        return Err(Error::new(
            message,
            "Use Java 17 or later, through JAVA_HOME or `--java`",
        ));
    }
    let folder = staging.path();
    let jar = if archive.is_war() {
        "app.war"
    } else {
        "app.jar"
    };

    let stays_whole = !archive.is_packed() || archive.needs_launcher();
    if stays_whole {
        fs::copy(archive.name(), folder.join(jar)).writing(&staging.shown(jar))?;
    } else {
        extract(archive, Form::Plain(jar), false, staging, progress)?;
    }
    // The JVM knows a jar by size and time. With a fixed time, this cache could pass for that of
    // another version.
    let opened = File::options().write(true).open(folder.join(jar));
    opened
        .and_then(|file| file.set_modified(SystemTime::now()))
        .writing(&staging.shown(jar))?;

    let boot_version = archive.boot_version()?;
    let run = Run::new(
        &jvm,
        folder,
        jar,
        boot_version.as_deref(),
        training.arguments,
    );
    let (cache, use_cache) = run.make_cache(stays_whole && archive.is_packed())?;
    let insist = if cache.ends_with(".aot") {
        "-XX:AOTMode=on"
    } else {
        "-Xshare:on"
    };
    let proof = run.options.iter().map(String::as_str).chain([
        insist,
        &use_cache,
        "--dry-run",
        "-jar",
        jar,
    ]);
    jvm.run(
        folder,
        proof,
        "Loading the new cache",
        "Check JAVA_OPTS and JAVA_TOOL_OPTIONS for an agent or option that rules a cache out",
    )?;

    write_script(staging, &jvm, &use_cache, jar)?;
    remove_others(folder, &[jar, cache, START, LIBRARY_FOLDER])?;
    let mut notes = Vec::new();
    if boot_version.is_some()
        || archive
            .zip
            .find("org/springframework/boot/SpringApplication.class")
            .is_some()
    {
        notes.push("Training ran with Flyway, Liquibase, SQL initialisation and Hibernate's schema changes switched off; arguments after `--` can switch them back on".to_owned());
    }
    Ok(Trained {
        java_version: jvm.version,
        cache,
        cache_bytes: folder
            .join(cache)
            .metadata()
            .reading(&staging.shown(cache))?
            .len(),
        notes,
    })
}

/// One start of the application. Paths are relative, so that the cache moves with its folder.
struct Run<'a> {
    jvm: &'a Jvm,
    folder: &'a Path,
    jar: &'a str,
    /// `JAVA_OPTS`, which a cache must share with the runs that use it.
    options: Vec<String>,
    training_options: Vec<String>,
    arguments: Vec<String>,
    /// Before 3.2, Boot has no way of its own to stop after the refresh.
    needs_exit_bean: bool,
}

impl<'a> Run<'a> {
    fn new(
        jvm: &'a Jvm,
        folder: &'a Path,
        jar: &'a str,
        boot_version: Option<&str>,
        given: &[String],
    ) -> Self {
        let (own_options, mut arguments): (Vec<_>, Vec<_>) = given
            .iter()
            .cloned()
            .partition(|argument| argument.starts_with("-D") || argument.starts_with("-X"));
        let mentions = |text: &str| given.iter().any(|argument| argument.contains(text));
        // Also with no Boot in sight: a flat jar may hide it, and nothing else reads these.
        let mut settings = SAFEGUARDS.to_vec();
        if mentions("ddl") || mentions("schema-generation") {
            settings.retain(|(key, _)| !key.contains("ddl"));
        } else {
            settings.extend(HIBERNATE_SAFEGUARDS);
        }
        settings.retain(|(key, _)| !mentions(key));
        settings.push(("spring.context.exit", "onRefresh"));
        // That variable outranks system properties, but not arguments.
        if std::env::var_os("SPRING_APPLICATION_JSON").is_some() {
            arguments.extend(
                settings
                    .iter()
                    .map(|(key, value)| format!("--{key}={value}")),
            );
        }
        let properties = settings
            .iter()
            .map(|(key, value)| format!("-D{key}={value}"));
        Self {
            jvm,
            folder,
            jar,
            options: std::env::var("JAVA_OPTS")
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            training_options: properties.chain(own_options).collect(),
            arguments,
            needs_exit_bean: boot_version
                .and_then(version_numbers)
                .is_none_or(|version| version < [3, 2, 0]),
        }
    }

    /// Returns the cache's file, and the option that uses it.
    fn make_cache(&self, has_launcher: bool) -> Result<(&'static str, String)> {
        if self.jvm.version >= 25 {
            self.start("-XX:AOTCacheOutput=app.aot")?;
            return Ok(("app.aot", "-XX:AOTCache=app.aot".to_owned()));
        }
        let use_cache = "-XX:SharedArchiveFile=app.jsa".to_owned();
        if has_launcher {
            // Only a dynamic archive takes the classes of another loader.
            self.start("-XX:ArchiveClassesAtExit=app.jsa")?;
        } else {
            // A static one also holds the JDK's classes, and needs no base archive.
            self.start(&format!("-XX:DumpLoadedClassList={CLASS_LIST}"))?;
            let list = format!("-XX:SharedClassListFile={CLASS_LIST}");
            let dump = self.options.iter().map(String::as_str).chain([
                "-Xshare:dump",
                &list,
                &use_cache,
                "-cp",
                self.jar,
            ]);
            self.jvm.run(
                self.folder,
                dump,
                "Writing the cache",
                "Check JAVA_OPTS, and the free disk space",
            )?;
        }
        Ok(("app.jsa", use_cache))
    }

    fn start(&self, recording: &str) -> Result<()> {
        let mut options = [&self.options[..], &self.training_options].concat();
        if self.needs_exit_bean {
            let path = self.folder.join(EXIT_BEAN);
            fs::write(&path, include_str!("../../templates/exit-on-refresh.xml")).writing(&path)?;
            options.push(format!("-Dspring.main.sources=file:{EXIT_BEAN}"));
        }
        let command = options
            .iter()
            .map(String::as_str)
            .chain([recording, "-jar", self.jar])
            .chain(self.arguments.iter().map(String::as_str));
        let hint = "Give it what it needs to start, in arguments after `--`. An application without Spring must end by itself; `--timeout` allows more time";
        self.jvm.run(self.folder, command, "The training run", hint)
    }
}

fn write_script(staging: &Staging, jvm: &Jvm, use_cache: &str, jar: &str) -> Result<()> {
    let java = format!("'{}'", jvm.java.to_string_lossy().replace('\'', r"'\''"));
    let script = include_str!("../../templates/start.sh")
        .replace("OPTIONS_HERE", &format!("{use_cache} {NO_LAST_MODIFIED}"))
        .replace("JAR_HERE", jar)
        .replace("JAVA_HERE", &java);
    let path = staging.path().join(START);
    fs::write(&path, script)
        .and_then(|()| platform::make_executable(&File::open(&path)?))
        .writing(&staging.shown(START))
}

/// What the application wrote in training, such as a log, must not replace a user's file.
fn remove_others(folder: &Path, kept: &[&str]) -> Result<()> {
    for item in folder.read_dir().reading(folder)? {
        let path = item.reading(folder)?.path();
        if !kept.iter().any(|name| path.ends_with(name)) {
            fs::remove_file(&path)
                .or_else(|_| fs::remove_dir_all(&path))
                .writing(&path)?;
        }
    }
    Ok(())
}
