//! The image's configuration: the base's, with the application's on top.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::base::Base;
use super::layer::{FOLDER, Layer};
use super::{JAR, blob};
use crate::deploy::{Form, NO_LAST_MODIFIED};
use crate::error::{Error, Result};
use crate::packaged::Packaged;
use crate::settings::ImageSettings;

const USER: &str = "1000:1000";

#[derive(Clone, Serialize, Deserialize)]
pub struct Platform {
    os: String,
    architecture: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

/// Not this machine's, which must not reach the digest.
impl Default for Platform {
    fn default() -> Self {
        Self {
            os: "linux".into(),
            architecture: "amd64".into(),
            variant: None,
        }
    }
}

impl Platform {
    pub fn parse(text: &str) -> Result<Self> {
        match text.split('/').collect::<Vec<_>>()[..] {
            [os, architecture, ref variant @ ..]
                if variant.len() <= 1 && !os.is_empty() && !architecture.is_empty() =>
            {
                Ok(Self {
                    os: os.into(),
                    architecture: architecture.into(),
                    variant: variant.first().map(|variant| (*variant).into()),
                })
            }
            _ => Err(Error::new(
                format!("`{text}` is not a platform"),
                "Write it as in `--platform linux/arm64`",
            )),
        }
    }

    pub fn accepts(&self, other: &Self) -> bool {
        let variants = self.variant.as_ref().zip(other.variant.as_ref());
        (&self.os, &self.architecture) == (&other.os, &other.architecture)
            && variants.is_none_or(|(ours, theirs)| ours == theirs)
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.os, self.architecture)?;
        self.variant
            .iter()
            .try_for_each(|variant| write!(formatter, "/{variant}"))
    }
}

pub fn extend(
    base: &Base,
    layers: &[Layer],
    archive: &Packaged,
    form: Form,
    settings: &ImageSettings,
) -> Result<Value> {
    let list = |pointer: &str| {
        base.config
            .pointer(pointer)
            .and_then(Value::as_array)
            .cloned()
            .unwrap_or_default()
    };
    let table = |pointer: &str| {
        base.config
            .pointer(pointer)
            .and_then(Value::as_object)
            .cloned()
            .unwrap_or_default()
    };
    let created = format!("{}Z", archive.time()).replace(' ', "T");

    let mut diff_ids = list("/rootfs/diff_ids");
    if diff_ids.len() != base.layers.len() {
        return Err(blob::invalid(
            "the base's configuration",
            "it does not list the base's layers",
        ));
    }
    diff_ids.extend(layers.iter().map(|layer| json!(layer.diff_id)));
    // Tools pair the history with the layers, so it must cover the base's too.
    let mut history = list("/history");
    if history.is_empty() {
        history.resize(base.layers.len(), json!({}));
    }
    history.extend(
        layers.iter().map(
            |layer| json!({"created": created, "created_by": "bootpack", "comment": layer.name}),
        ),
    );

    let mut environment = list("/config/Env");
    for text in &settings.env {
        let (key, _) = pair(text, "--env")?;
        environment
            .retain(|known| known.as_str().and_then(|known| known.split('=').next()) != Some(key));
        environment.push(json!(text));
    }
    let mut ports = table("/config/ExposedPorts");
    for text in &settings.port {
        ports.insert(port(text)?, json!({}));
    }
    let user = settings.user.as_deref().unwrap_or(USER);
    if user.is_empty() {
        return Err(Error::new(
            "`--user` is empty, which would mean root",
            "Name a user, as in `--user 1000:1000`",
        ));
    }
    let mut process = table("/config");
    // The base's command would become the application's arguments.
    process.remove("Cmd");
    process.extend(
        [
            ("User", json!(user)),
            ("WorkingDir", json!(format!("/{FOLDER}"))),
            ("Entrypoint", json!(entry_point(archive, form, settings)?)),
            ("Env", json!(environment)),
            ("ExposedPorts", json!(ports)),
            (
                "Labels",
                json!(labels(table("/config/Labels"), archive, settings)?),
            ),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );

    let mut config = table("");
    config.retain(|key, _| {
        matches!(
            key.as_str(),
            "os" | "os.version" | "architecture" | "variant"
        )
    });
    let mut config = Value::Object(config);
    config["created"] = json!(created);
    config["config"] = json!(process);
    config["rootfs"] = json!({"type": "layers", "diff_ids": diff_ids});
    config["history"] = json!(history);
    Ok(config)
}

fn entry_point(archive: &Packaged, form: Form, settings: &ImageSettings) -> Result<Vec<String>> {
    if !settings.entrypoint.is_empty() {
        if !settings.jvm_option.is_empty() {
            return Err(Error::new(
                "`--jvm-option` has no effect on another `--entrypoint`",
                "Make the options words of the entry point",
            ));
        }
        return Ok(settings.entrypoint.clone());
    }
    let no_main = || {
        Error::new(
            format!("`{}` names no `Main-Class`", archive.name()),
            "Pack it with one, or give `--entrypoint`",
        )
    };
    let main_class = archive.manifest.get("Main-Class").ok_or_else(no_main)?;
    let mut words = [
        &["java".to_owned(), NO_LAST_MODIFIED.to_owned()],
        &settings.jvm_option[..],
    ]
    .concat();
    if let Form::Plain(_) = form {
        words.extend(["-jar".to_owned(), format!("/{FOLDER}/{JAR}")]);
        return Ok(words);
    }
    // Only `java -jar` reads these from the manifest.
    for (key, option) in [
        ("Add-Opens", "--add-opens"),
        ("Add-Exports", "--add-exports"),
    ] {
        let packages = archive
            .manifest
            .get(key)
            .unwrap_or_default()
            .split_whitespace();
        words.extend(packages.map(|package| format!("{option}={package}=ALL-UNNAMED")));
    }
    words.extend(
        archive
            .manifest
            .get("Enable-Native-Access")
            .map(|modules| format!("--enable-native-access={modules}")),
    );
    words.extend([
        "-cp".to_owned(),
        format!("/{FOLDER}"),
        main_class.to_owned(),
    ]);
    Ok(words)
}

fn labels(
    mut labels: Map<String, Value>,
    archive: &Packaged,
    settings: &ImageSettings,
) -> Result<Map<String, Value>> {
    for (label, attribute) in [
        ("title", "Implementation-Title"),
        ("version", "Implementation-Version"),
    ] {
        let label = format!("org.opencontainers.image.{label}");
        // The base's would describe the base.
        labels.remove(&label);
        labels.extend(
            archive
                .manifest
                .get(attribute)
                .map(|value| (label, json!(value))),
        );
    }
    for text in &settings.label {
        let (key, value) = pair(text, "--label")?;
        labels.insert(key.to_owned(), json!(value));
    }
    Ok(labels)
}

fn pair<'a>(text: &'a str, flag: &str) -> Result<(&'a str, &'a str)> {
    let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
    pair.ok_or_else(|| {
        Error::new(
            format!("A value of `{flag}` lacks its key or its `=`"),
            format!("Write `{flag} KEY=VALUE`"),
        )
    })
}

fn port(text: &str) -> Result<String> {
    let (number, protocol) = text.split_once('/').unwrap_or((text, "tcp"));
    match number.parse::<u16>() {
        Ok(number @ 1..) if matches!(protocol, "tcp" | "udp" | "sctp") => {
            Ok(format!("{number}/{protocol}"))
        }
        _ => Err(Error::new(
            format!("`{text}` is not a port"),
            "Write it as in `--port 8080` or `--port 53/udp`",
        )),
    }
}
