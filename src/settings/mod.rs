//! Flags, `bootpack.toml` and the environment, resolved once into a checked value.

mod check;
mod file;
mod flat;
mod forms;
mod image;
mod layers;
mod layout;
mod options;
mod pattern;
mod timestamp;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::archive::Manifest;
use crate::error::{Error, Result};
use crate::text::version_numbers;
pub use check::CheckSettings;
pub use file::{CONFIG_FILE, ConfigFile};
pub use flat::FlatSettings;
pub use image::ImageSettings;
pub use layers::{LayerRules, Layering, Rule};
pub use layout::Layout;
pub use options::BuildOptions;
pub use pattern::{LibraryPattern, wildcard};
pub use timestamp::Time;

#[derive(Clone, Debug)]
pub enum ListSource {
    File(PathBuf),
    Stdin,
    Inline { text: String, base: PathBuf },
}

impl ListSource {
    fn file(path: &Path) -> Self {
        if path == Path::new("-") {
            Self::Stdin
        } else {
            Self::File(path.to_owned())
        }
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub classes: Vec<PathBuf>,
    pub lists: Vec<ListSource>,
    pub output: Option<PathBuf>,
    pub checksum: bool,
    pub layout: Layout,
    pub flat: FlatSettings,
    pub executable: bool,
    pub webapp: Option<PathBuf>,
    /// Lists of libraries that a container supplies.
    pub provided: Vec<ListSource>,
    /// Files that the output must not replace, besides the lists and libraries.
    pub side_files: Vec<PathBuf>,
    pub main_class: Option<String>,
    pub manifest: Vec<(String, String)>,
    pub time: Time,
    pub boot_version: Option<String>,
    pub layering: Option<Layering>,
    pub loader: Option<PathBuf>,
    pub libraries: LibrarySettings,
    pub project_name: Option<String>,
    pub project_version: Option<String>,
    /// The properties without their `build.` prefix, if build info is wanted.
    pub build_info: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Debug)]
pub struct LibrarySettings {
    pub exclude: Vec<LibraryPattern>,
    pub include: Vec<LibraryPattern>,
    pub unpack: Vec<LibraryPattern>,
    pub modules: Vec<LibraryPattern>,
    pub include_optional: Option<bool>,
    pub include_system_scope: bool,
    pub include_devtools: bool,
}

impl Settings {
    pub fn resolve(options: BuildOptions) -> Result<Self> {
        options
            .required_version
            .as_deref()
            .map_or(Ok(()), check_own_version)?;
        if options.classes.is_empty() {
            let hint = "Name the compiled classes, as in `--classes target/classes`, or run this in a Maven or Gradle project";
            return Err(Error::new("There is no application to pack", hint));
        }
        let layout = options
            .layout
            .unwrap_or(Layout::for_output(options.output.as_deref()));
        layout.check(&options)?;
        let time = Time::resolve(options.timestamp.as_deref())?;
        let one_line = |key: &str, value: &Option<String>| {
            value
                .as_ref()
                .map(|value| attribute(&format!("{key}={value}")).map(|(_, value)| value))
                .transpose()
        };
        Ok(Self {
            lists: options.lists(),
            flat: FlatSettings::resolve(&options)?,
            layout,
            executable: options.executable == Some(true),
            provided: options
                .provided
                .iter()
                .map(|path| ListSource::file(path))
                .collect(),
            webapp: options.webapp.clone(),
            side_files: options.side_files().cloned().collect(),
            libraries: LibrarySettings::resolve(&options)?,
            build_info: build_info(&options, time)?,
            project_name: one_line("Implementation-Title", &options.project_name)?,
            project_version: one_line("Implementation-Version", &options.project_version)?,
            time,
            manifest: options
                .manifest
                .iter()
                .map(|text| attribute(text))
                .collect::<Result<_>>()?,
            main_class: options.main_class.map(|name| name.trim().replace('/', ".")),
            boot_version: options.boot_version.map(boot_version).transpose()?,
            layering: Layering::resolve(options.layers, options.no_layers)?,
            loader: options.loader,
            classes: options.classes,
            output: options.output,
            checksum: options.checksum == Some(true),
        })
    }
}

impl LibrarySettings {
    fn resolve(options: &BuildOptions) -> Result<Self> {
        let patterns = |texts: &[String]| {
            texts
                .iter()
                .map(|text| LibraryPattern::parse(text))
                .collect::<Result<_>>()
        };
        Ok(Self {
            exclude: patterns(&options.exclude)?,
            include: patterns(&options.include)?,
            unpack: patterns(&options.unpack)?,
            modules: patterns(&options.module)?,
            include_optional: options.include_optional,
            include_system_scope: options.include_system_scope.unwrap_or_default(),
            include_devtools: options.include_devtools.unwrap_or_default(),
        })
    }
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

fn build_info(options: &BuildOptions, time: Time) -> Result<Option<BTreeMap<String, String>>> {
    let has_properties = !options.build_property.is_empty();
    if !options.build_info.unwrap_or(has_properties) {
        return Ok(None);
    }
    let standard = [
        ("group", options.project_group.clone()),
        ("artifact", options.project_name.clone()),
        ("name", options.project_name.clone()),
        ("version", options.project_version.clone()),
        ("time", time.chosen.map(|instant| instant.to_string())),
    ];
    let mut properties: BTreeMap<_, _> = standard
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect();
    for text in &options.build_property {
        let (key, value) = text.split_once('=').ok_or_else(|| {
            Error::new(
                format!("The build property `{text}` has no value"),
                "Write `--build-property KEY=VALUE`",
            )
        })?;
        properties.insert(key.to_owned(), value.to_owned());
    }
    Ok(Some(properties))
}

fn attribute(text: &str) -> Result<(String, String)> {
    let refuse = |fault: &str, hint: &str| {
        Err(Error::new(
            format!("The manifest attribute `{}` {fault}", text.escape_debug()),
            hint,
        ))
    };
    let Some((key, value)) = text.split_once('=') else {
        return refuse("has no value", "Write `--manifest KEY=VALUE`");
    };
    if !Manifest::is_valid_key(key) {
        return refuse(
            "has an invalid key",
            "Use at most 70 letters, digits, `-` and `_`",
        );
    }
    if value.contains(['\r', '\n', '\0']) {
        return refuse("has a line break or a NUL", "Keep the value to one line");
    }
    let way_out = match key.to_ascii_lowercase().as_str() {
        "main-class" | "start-class" => "Use `--main-class`",
        "spring-boot-version" => "Use `--boot-version`",
        "name"
        | "bootpack-version"
        | "spring-boot-classes"
        | "spring-boot-lib"
        | "spring-boot-classpath-index"
        | "spring-boot-layers-index" => "Leave it out",
        _ => return Ok((key.to_owned(), value.to_owned())),
    };
    refuse("is one that bootpack must control", way_out)
}

fn boot_version(text: String) -> Result<String> {
    if version_numbers(&text).is_some() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Ok(text);
    }
    let message = format!("`{}` is not a Spring Boot version", text.escape_debug());
    Err(Error::new(
        message,
        "Write it in full, as in `--boot-version 3.5.16`",
    ))
}
