//! `bootpack.toml`

use std::path::{Path, PathBuf};

use clap::Args;
use toml::de::DeTable;

use super::BuildOptions;
use crate::error::{Error, Result};
use crate::text;
use crate::text::Properties;

pub const CONFIG_FILE: &str = "bootpack.toml";

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ConfigFile {
    /// A file of settings, which flags override [default: bootpack.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Stop unless this is that version of bootpack, or in that range
    #[arg(long, value_name = "V")]
    required_version: Option<String>,
}

impl ConfigFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self {
            config: Some(folder.join(CONFIG_FILE)).filter(|path| path.exists()),
            required_version: None,
        }
    }

    /// The file that `other` names, if this names none.
    pub fn fall_back_on(&self, other: Self) -> Option<Self> {
        (self.config.is_none() && other.config.is_some()).then_some(Self {
            config: other.config,
            required_version: None,
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.config
            .as_deref()
            .or(Some(Path::new(CONFIG_FILE)).filter(|path| path.exists()))
    }

    /// What the file's paths are relative to.
    pub fn folder(&self) -> &Path {
        self.path().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn load(&self) -> Result<BuildOptions> {
        self.required_version
            .as_deref()
            .map_or(Ok(()), check_own_version)?;
        let Some(path) = self.path() else {
            return Ok(BuildOptions::default());
        };
        let text = text::read(path)?;
        refuse_stray_settings(&text, path)?;
        let mut options: BuildOptions =
            toml::from_str(&text).map_err(|fault| explain(&fault, &text, path))?;
        options
            .required_version
            .as_deref()
            .map_or(Ok(()), check_own_version)?;
        options.rebase(self.folder());
        Ok(options)
    }
}

/// A setting appended to the file lands in its last table, and two tables take any key.
fn refuse_stray_settings(text: &str, path: &Path) -> Result<()> {
    let document = DeTable::parse(text).map_err(|fault| explain(&fault, text, path))?;
    let command = BuildOptions::augment_args(clap::Command::default());
    let flags = command.get_arguments().filter_map(clap::Arg::get_long);
    let settings: Vec<_> = flags.chain(["jobs", "required-version"]).collect();
    for name in ["manifest", "build-property"] {
        let table = document.get_ref().get(name);
        let mut keys = table
            .and_then(|table| table.get_ref().as_table())
            .into_iter()
            .flat_map(DeTable::keys);
        if let Some(key) = keys.find(|key| settings.contains(&key.get_ref().as_ref())) {
            let line = line_at(text, key.span().start);
            let error = Error::new(
                format!("The setting `{key}` stands inside `[{name}]`"),
                format!(
                    "Move it above the first table. If it belongs here, write `{name} = [\"{key}=VALUE\"]`"
                ),
            );
            return Err(error.at(format_args!("{}:{line}", path.display())));
        }
    }
    Ok(())
}

fn line_at(text: &str, offset: usize) -> usize {
    text.as_bytes()[..offset.min(text.len())]
        .split(|&byte| byte == b'\n')
        .count()
}

fn explain(fault: &toml::de::Error, text: &str, path: &Path) -> Error {
    let mut line = line_at(text, fault.span().unwrap_or_default().start);
    let message = fault.message();
    // serde's words: unknown field `key`, expected one of `a`, `b`
    let mut quoted = message.split('`').skip(1).step_by(2);
    let error = match quoted
        .next()
        .filter(|_| message.starts_with("unknown field"))
    {
        Some(key) => {
            // Inside a value of several forms, the span is that of the whole value.
            let is_set = |(_, text): &(usize, &str)| {
                let mut pieces = text.split(['{', ',', '.']);
                pieces.any(|piece| Properties::parse(piece).get(key).is_some())
                    || text.contains(&format!("{key}]"))
            };
            line = text::lines(text)
                .skip(line - 1)
                .find(is_set)
                .map_or(line, |(number, _)| number);
            let known: Vec<_> = quoted.collect();
            let hint = match crate::wording::suggestion(key, known.iter().copied()) {
                Some(meant) => format!("Did you mean `{meant}`?"),
                None => format!("The keys here are {}", known.join(", ")),
            };
            Error::new(format!("`{key}` is not a setting"), hint)
        }
        None if message.contains("escape") || message.contains("unicode") => Error::new(
            message,
            "Write a path with `/`, or in single quotes, where a backslash is plain text",
        ),
        None => Error::new(
            message,
            "Correct that line; `bootpack init config --print` shows every setting",
        ),
    };
    error.at(format_args!("{}:{line}", path.display()))
}

/// A bare version is exact: another one may write other bytes.
fn check_own_version(required: &str) -> Result<()> {
    let required = required.trim();
    let operator = if required.starts_with(|first: char| first.is_ascii_digit()) {
        "="
    } else {
        ""
    };
    let range = semver::VersionReq::parse(&format!("{operator}{required}")).map_err(|cause| {
        let message = format!("The required version `{required}` is invalid: {cause}");
        Error::new(
            message,
            format!("Write `{0}`, or a range such as `>={0}`", crate::VERSION),
        )
    })?;
    if crate::VERSION.parse().is_ok_and(|own| range.matches(&own)) {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "This is bootpack {}, but the project requires {required}",
            crate::VERSION
        ),
        "Install that version, or change `required-version`",
    ))
}
