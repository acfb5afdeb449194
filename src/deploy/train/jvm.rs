//! A JVM, with the options and the environment that it will have in production.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::workspace::Workspace;
use crate::error::{Error, Result};
use crate::settings::OPTION_VARIABLES;
use crate::text;

const OLDEST: u32 = 11;
const AGENT_OPTIONS: [&str; 4] = ["-javaagent:", "-agentlib:", "-agentpath:", "-Xrun"];

pub struct Jvm {
    pub program: PathBuf,
    pub version: u32,
    pub options: Vec<String>,
    /// In place of this process's.
    environment: Option<Vec<(String, String)>>,
    temporary_folder: PathBuf,
}

impl Jvm {
    /// The one that the settings name.
    pub fn of_this_machine(workspace: &Workspace) -> Result<Self> {
        let settings = workspace.settings;
        let hint = "Name Java 17 or later with JAVA_HOME or `--java`";
        let name = format!("`{}`", settings.java.display());
        Self::probe(
            &settings.java,
            (&name, hint),
            settings.java_options.clone(),
            None,
            workspace,
        )
    }

    /// `name` and `hint` are for messages.
    pub fn probe(
        program: &Path,
        (name, hint): (&str, &str),
        options: Vec<String>,
        environment: Option<Vec<(String, String)>>,
        workspace: &Workspace,
    ) -> Result<Self> {
        let jvm = Self {
            program: program.to_owned(),
            version: 0,
            options,
            environment,
            temporary_folder: workspace.folder("tmp")?,
        };
        let mut command = jvm.bare(&jvm.temporary_folder);
        command.args(["-XshowSettings:properties", "-version"]);
        let outcome = workspace.run(command)?;
        let property = |key: &str| {
            text::lines(&outcome.output)
                .find_map(|(_, line)| line.trim().strip_prefix(key)?.strip_prefix(" = "))
        };
        let version = property("java.specification.version")
            .and_then(|version| version.trim_start_matches("1.").parse().ok());
        let fault = match version.zip(property("java.home")) {
            Some((version, home)) if version >= OLDEST => {
                let program = Path::new(home).join("bin/java");
                return Ok(Self {
                    program,
                    version,
                    ..jvm
                });
            }
            Some((version, _)) => {
                format!("{name} is Java {version}, which cannot cache an application's classes")
            }
            None => {
                let cause = outcome.fault.as_deref().unwrap_or("shows no version");
                format!("Cannot run {name}: it {cause}\n{}", outcome.output)
                    .trim_end()
                    .to_owned()
            }
        };
        Err(Error::new(fault, hint))
    }

    pub fn has_agent(&self) -> bool {
        self.options.iter().any(|option| is_agent(option))
    }

    /// With the options of production.
    pub fn command(&self, working: &Path, with_agents: bool) -> Command {
        let mut command = self.bare(working);
        command.args(
            self.options
                .iter()
                .filter(|option| with_agents || !is_agent(option)),
        );
        // The later one counts.
        command.arg(self.temporary_option());
        command
    }

    pub fn bare(&self, working: &Path) -> Command {
        let mut command = Command::new(&self.program);
        if let Some(environment) = &self.environment {
            command.env_clear().envs(environment.iter().cloned());
        }
        for name in OPTION_VARIABLES {
            command.env_remove(name);
        }
        command.current_dir(working).stdin(Stdio::null());
        command.args(["-XX:-UsePerfData", &self.temporary_option()]);
        command
    }

    fn temporary_option(&self) -> String {
        format!("-Djava.io.tmpdir={}", self.temporary_folder.display())
    }
}

fn is_agent(option: &str) -> bool {
    AGENT_OPTIONS.iter().any(|start| option.starts_with(start))
}
