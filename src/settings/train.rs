//! The settings of training: flags of `train` and `image`, or the table `[train]`.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::forms::one_or_many;
use crate::error::{Error, Result};
use crate::text;

const DEFAULT_SECONDS: u32 = 300;
/// The JVM reads the first two before its command line, and the last after it.
pub const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

#[derive(Clone, Debug, Default, PartialEq, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[command(next_help_heading = "Training")]
pub struct TrainOptions {
    /// Also run Spring's ahead-of-time processing, after which profiles and bean conditions cannot change
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    spring_aot: Option<bool>,

    /// A path to request from the application in training, as in /products?page=1; repeatable
    #[arg(long, value_name = "PATH")]
    #[serde(deserialize_with = "one_or_many")]
    warm_up: Vec<String>,

    /// Let the application reach servers and write anywhere in training
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    no_sandbox: Option<bool>,

    /// The Java that production runs, as its home or its `java`; for an image, only a compiler for
    /// --spring-aot [default: JAVA_HOME, else PATH]
    #[arg(long, value_name = "PATH")]
    java: Option<PathBuf>,

    /// How long each run of the JVM may take [default: 300]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,

    /// For the application in training; those that begin with -D or -X go to the JVM
    #[arg(last = true, value_name = "ARGS")]
    #[serde(deserialize_with = "one_or_many")]
    arguments: Vec<String>,
}

pub struct TrainSettings {
    pub spring_aot: bool,
    pub warm_up: Vec<String>,
    pub is_sandboxed: bool,
    pub java: PathBuf,
    /// Those of this environment, which a cache must share with the runs that use it.
    pub java_options: Vec<String>,
    pub time_limit: Duration,
    /// For the training run alone.
    pub own_options: Vec<String>,
    pub arguments: Vec<String>,
}

impl TrainOptions {
    /// `file` stands in `folder`.
    pub fn resolve(self, file: Self, folder: &Path) -> Result<TrainSettings> {
        let Self {
            spring_aot,
            warm_up,
            no_sandbox,
            java,
            timeout,
            arguments,
        } = self;
        let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let java = java.or(file.java.map(|path| folder.join(path)));
        let java = match java.or(home.map(PathBuf::from)) {
            Some(home) if home.is_dir() => home.join("bin/java"),
            other => other.unwrap_or("java".into()),
        };
        let (own_options, arguments) = [file.arguments, arguments]
            .concat()
            .into_iter()
            .partition(|argument| argument.starts_with("-D") || argument.starts_with("-X"));
        let of_start = env::var("JAVA_OPTS").unwrap_or_default();
        let of_start: Vec<_> = of_start.split_whitespace().map(str::to_owned).collect();
        let options = java_options(|name| env::var(name).ok(), &of_start);
        let warm_up = [file.warm_up, warm_up].concat();
        warm_up.iter().try_for_each(|path| check_page(path))?;
        Ok(TrainSettings {
            spring_aot: spring_aot.or(file.spring_aot).unwrap_or(false),
            warm_up,
            is_sandboxed: !no_sandbox.or(file.no_sandbox).unwrap_or(false),
            // The JVM runs in another directory, and a bare name is looked up in `PATH`.
            java: if java.iter().count() > 1 {
                absolute(&java)
            } else {
                java
            },
            java_options: options.into_iter().map(with_absolute_agent).collect(),
            time_limit: Duration::from_secs(
                timeout.or(file.timeout).unwrap_or(DEFAULT_SECONDS).into(),
            ),
            own_options,
            arguments,
        })
    }
}

impl TrainSettings {
    /// The properties that the user has set for the training run, as keys and values.
    pub fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        let properties = self
            .own_options
            .iter()
            .filter_map(|option| option.strip_prefix("-D"));
        let arguments = self
            .arguments
            .iter()
            .filter_map(|argument| argument.strip_prefix("--"));
        properties
            .chain(arguments)
            .filter_map(|pair| pair.split_once('='))
    }
}

/// All that a JVM is given, if its command line has `own`.
pub fn java_options(variable: impl Fn(&str) -> Option<String>, own: &[String]) -> Vec<String> {
    let [first, second, last] =
        OPTION_VARIABLES.map(|name| text::arguments(&variable(name).unwrap_or_default()));
    [first, second, own.to_vec(), last].concat()
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn with_absolute_agent(option: String) -> String {
    let Some(agent) = option.strip_prefix("-javaagent:") else {
        return option;
    };
    let (jar, rest) = agent.split_at(agent.find('=').unwrap_or(agent.len()));
    format!("-javaagent:{}{rest}", absolute(Path::new(jar)).display())
}

fn check_page(path: &str) -> Result<()> {
    if path.starts_with('/') && path.parse::<ureq::http::uri::PathAndQuery>().is_ok() {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "`--warm-up {}` is not the path of a URL",
            path.escape_debug()
        ),
        "Write it as in `/products?name=a%20b`, with no host and no spaces",
    ))
}
