//! The training run, and the check that the JVM accepts its cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::SystemTime;

use serde::Serialize;

use super::application::Application;
use super::cache::{Cache, FIRST_AOT};
use super::jvm::Jvm;
use super::listener::{self, Listener};
use super::stable_path::StablePath;
use super::workspace::Workspace;
use super::{diagnosis, spring_aot, warm_up};
use crate::archive::{Content, Region};
use crate::deploy::disk::Folder;
use crate::deploy::extracted::ExtractedFile;
use crate::error::{Error, IoContext, Result};
use crate::packaged::{Form, Start};
use crate::platform::TEMPORARY_VARIABLE;
use crate::progress::Progress;

/// A start repeats the compilations of the training run. Those of the optimising compiler would
/// only compete with it, and any lower level than this would keep methods from that compiler for good.
const PROFILE_ONLY: &str = "-XX:TieredStopAtLevel=3";

/// Where the application is trained, all inside the workspace.
pub struct Installation {
    pub jvm: Jvm,
    /// Has the untrained files, with the times that they will have in production.
    pub folder: PathBuf,
    pub working: PathBuf,
    /// That of the files which training adds.
    pub time: SystemTime,
    pub stable_path: StablePath,
}

pub struct Trained {
    /// To go over the untrained ones.
    pub files: Vec<ExtractedFile<'static>>,
    pub jar: &'static str,
    pub cache: Cache,
    properties: Vec<String>,
    start_class: String,
    pub report: Report,
}

#[derive(Clone, Serialize)]
pub struct Report {
    pub java_version: u32,
    pub cache: &'static str,
    pub cache_bytes: u64,
    pub notes: Vec<String>,
}

pub fn train(
    application: &Application,
    installation: &Installation,
    workspace: &Workspace,
) -> Result<Trained> {
    let (archive, settings, jvm) = (application.archive, workspace.settings, &installation.jvm);
    let is_boot = application.has_class("org.springframework.boot.SpringApplication");
    if !is_boot && !settings.warm_up.is_empty() {
        let message = format!(
            "`--warm-up` needs Spring Boot, which `{}` does not have",
            archive.name()
        );
        return Err(Error::new(
            message,
            "Leave it out; the run then lasts until the application ends",
        ));
    }
    let starts_agent = jvm.has_agent() || archive.manifest.get("Launcher-Agent-Class").is_some();
    let cache = Cache::choose(jvm.version, starts_agent, application.has_launcher());
    check_path(jvm, &installation.folder)?;

    let (mut added, mut properties) = (Vec::new(), Vec::new());
    if settings.spring_aot {
        let generated = spring_aot::generate(application, jvm, &installation.working, workspace)?;
        added.extend(generated.map(|jar| (spring_aot::JAR, jar)));
        properties.push(spring_aot::SWITCH.to_owned());
    }
    if is_boot {
        added.push((listener::JAR, listener::jar(archive.time())?));
    }
    let arranged = application.arrange(&added)?;
    installation.put(&arranged.files)?;
    installation.put(arranged.for_recording.as_slice())?;

    let jar = installation
        .stable_path
        .establish(&installation.folder, &installation.working)?
        + arranged.jar;
    let run = Run {
        installation,
        workspace,
        cache,
        jar,
    };
    let [before, during, after] = cache.steps(&workspace.folder("cache")?);
    run.dump(&before, false)?;
    let listener = Listener::instruct(workspace)?;
    let mut notes = run.application(
        &[during, properties.clone()].concat(),
        is_boot.then_some(&listener),
    )?;
    run.dump(&after, true)?;

    if settings.spring_aot {
        let profiles = listener.answer("profiles").unwrap_or_default();
        notes.push(format!("Spring's ahead-of-time processing has fixed the profiles as [{profiles}], and every condition on a bean. A start with other profiles is refused; a property can no longer switch a bean on or off"));
        properties.push(format!("-Dbootpack.aot.profiles={profiles}"));
    }
    if starts_agent {
        notes.push("With an agent, the cache is a CDS archive. If the agent adds to the boot class path, the JVM takes only the JDK's classes from it".to_owned());
    }
    if is_boot && !settings.is_sandboxed {
        notes.push("Training ran without the sandbox. It skipped Flyway, Liquibase, SQL scripts and Hibernate's schema changes, unless an argument after `--` asked for them".to_owned());
    }
    let mut files = arranged.files;
    let mut report = Report {
        java_version: jvm.version,
        cache: "",
        cache_bytes: 0,
        notes,
    };
    for name in cache.files() {
        let path = workspace.path("cache").join(name);
        let file = File::open(&path).reading(&path)?;
        let size = file.metadata().reading(&path)?.len();
        // Open, it outlasts the workspace.
        files.push(ExtractedFile::new(
            name,
            Content::Stored(Region::scratch(name, Arc::new(file), 0, size)),
        )?);
        (report.cache, report.cache_bytes) = (name, size);
    }
    // `check_cache` must not pass by reaching these files in place of the finished ones.
    let trained_jar = installation.folder.join(arranged.jar);
    fs::remove_file(&trained_jar).writing(&trained_jar)?;
    Ok(Trained {
        files,
        jar: arranged.jar,
        cache,
        properties,
        start_class: archive.start_class().unwrap_or_default().to_owned(),
        report,
    })
}

/// Before Java 24, a dump silently skips every jar whose path would be escaped in a URL.
fn check_path(jvm: &Jvm, folder: &Path) -> Result<()> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || r"/\:._-+~".contains(letter);
    if jvm.version >= FIRST_AOT || folder.to_string_lossy().chars().all(is_plain) {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "Java {} cannot record a cache below `{}`",
            jvm.version,
            tempfile::env::temp_dir().display()
        ),
        format!(
            "Point {TEMPORARY_VARIABLE} at a directory with only letters and digits in its path"
        ),
    ))
}

impl Installation {
    fn put(&self, files: &[ExtractedFile]) -> Result<()> {
        for file in files {
            let _ = fs::remove_file(self.folder.join(&*file.path));
        }
        Folder::at(&self.folder)
            .write(files, |_| self.time, &Progress::default())
            .map(drop)
    }
}

struct Run<'a> {
    installation: &'a Installation,
    workspace: &'a Workspace<'a>,
    cache: Cache,
    /// As the cache will know it.
    jar: String,
}

impl Run<'_> {
    fn command(&self, with_agents: bool) -> Command {
        let Installation {
            jvm,
            working,
            folder,
            stable_path,
            ..
        } = self.installation;
        let mut command = jvm.command(working, with_agents);
        // A warning for each class that cannot be cached would push an error out of sight.
        command.arg("-Xlog:all=error");
        stable_path.wrap(command, folder)
    }

    /// Returns notes.
    fn application(&self, options: &[String], listener: Option<&Listener>) -> Result<Vec<String>> {
        let settings = self.workspace.settings;
        // A JVM with an agent writes no cache, but it does write a list.
        let mut command = self.command(self.cache == Cache::Static);
        command.args(&settings.own_options).args(options);
        if self.cache == Cache::Aot
            && !self
                .installation
                .jvm
                .options
                .iter()
                .any(|option| option.contains("Tiered"))
        {
            command.arg(PROFILE_ONLY);
        }
        // Spring without Boot, or under another name, has a way of its own to stop.
        command.arg(listener.map_or(
            "-Dspring.context.exit=onRefresh".to_owned(),
            Listener::option,
        ));
        command.args(["-jar", &self.jar]).args(&settings.arguments);
        let (outcome, notes) = match listener {
            Some(listener) => warm_up::run_with_requests(command, listener, self.workspace)?,
            None => (self.workspace.run(command)?, Ok(Vec::new())),
        };
        let stand_ins = listener.and_then(|listener| listener.answer("stand-ins"));
        outcome.or_fail("The training run", |output| {
            diagnosis::hint(output, settings.is_sandboxed, stand_ins.as_deref())
        })?;
        notes
    }

    fn dump(&self, options: &[String], has_application: bool) -> Result<()> {
        if options.is_empty() {
            return Ok(());
        }
        let mut command = self.command(false);
        command
            .args(options)
            .args(["-cp", if has_application { &self.jar } else { "" }]);
        self.workspace.run(command)?.or_fail("Writing the cache", |_| {
            format!("The lines above give the JVM's reason. Check its options, the manifest's `Class-Path`, and the free space in {TEMPORARY_VARIABLE}")
        })
    }
}

impl Trained {
    /// The arguments of `java`, without the one that uses the cache. `folder` ends in `/`.
    pub fn uncached_arguments(&self, options: &[String], folder: &str) -> Vec<String> {
        let start = Start {
            form: Form::Whole,
            jar: self.jar,
        };
        start.arguments(&[&self.properties, options].concat(), folder)
    }

    pub fn arguments(&self, options: &[String], folder: &str) -> Vec<String> {
        [
            vec![self.cache.use_in(folder)],
            self.uncached_arguments(options, folder),
        ]
        .concat()
    }

    /// Loads the main class from the finished files in `folder`, on a JVM that must use the cache.
    pub fn check_cache(
        &mut self,
        installation: &Installation,
        folder: &Path,
        working: &Path,
        workspace: &Workspace,
    ) -> Result<()> {
        installation.stable_path.establish(folder, working)?;
        let mut command = installation
            .stable_path
            .wrap(installation.jvm.command(working, false), folder);
        let log = workspace.path("loaded.log");
        command.arg(self.cache.required_option()).arg("--dry-run");
        command.arg(format!("-Xlog:class+load:file=\"{}\"", log.display()));
        command.args(self.arguments(&[], &format!("{}/", folder.display())));
        workspace
            .run(command)?
            .or_fail("Loading the new cache", |_| {
                "Check the JVM's options for one that rules a cache out".to_owned()
            })?;
        let loaded = fs::read(&log).reading(&log)?;
        let loaded = crate::text::lenient(&loaded);
        let class = &self.start_class;
        if loaded.contains(&format!(" {class} source: file:")) {
            self.report.notes.push(format!("The JVM left `{class}` out of the cache, as it does with signed jars and very old bytecode; the gain may be small"));
        }
        Ok(())
    }
}
