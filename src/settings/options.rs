//! The settings of a build as the user gives them, unchecked: flags, or keys of `bootpack.toml`.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use serde::Deserialize;

use super::flat::WrittenFilter;
use super::forms::{Written, key_values, one_or_many, time};
use super::layers::LayersSetting;
use super::relocation::WrittenRelocation;
use super::{CheckOptions, ImageOptions, TrainOptions};
use crate::packaged::Layout;

#[derive(Clone, Debug)]
pub enum ListSource {
    File(PathBuf),
    Stdin,
    Inline { text: String, base: PathBuf },
}

impl ListSource {
    pub(super) fn file(path: &Path) -> Self {
        if path == Path::new("-") {
            Self::Stdin
        } else {
            Self::File(path.to_owned())
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct BuildOptions {
    /// The application: a directory of classes and resources, or a plain jar or war; repeatable
    #[arg(long, value_name = "PATH")]
    #[serde(deserialize_with = "one_or_many")]
    pub classes: Vec<PathBuf>,

    /// The application as a build tool has laid it out: a list of files and their names in the archive
    #[arg(long, value_name = "FILE")]
    pub files: Option<PathBuf>,

    /// A list of the libraries in class-path order, as a build tool prints it; `-` is standard
    /// input; repeatable
    #[arg(long, value_name = "FILE")]
    #[serde(deserialize_with = "one_or_many")]
    pub deps: Vec<PathBuf>,

    /// Libraries, as `java -cp` takes them; repeatable
    #[arg(long, value_name = "LIST")]
    #[serde(deserialize_with = "one_or_many")]
    pub classpath: Vec<String>,

    /// The archive to write
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The kind of archive [default: war for an output that ends in .war, else jar]
    #[arg(long)]
    pub layout: Option<Layout>,

    /// Put a launch script before the archive, so that it runs as a program
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub executable: Option<bool>,

    /// A launch script to put before the archive, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub launch_script: Option<PathBuf>,

    /// The class that starts the application; empty for a flat jar without one [default: detected]
    #[arg(long, value_name = "NAME")]
    pub main_class: Option<String>,

    /// An extra manifest attribute; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    #[serde(deserialize_with = "key_values")]
    pub manifest: Vec<String>,

    /// The time of every entry, in ISO 8601 or epoch seconds [default: SOURCE_DATE_EPOCH, else
    /// 1980-02-01T00:00:00Z]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    #[serde(deserialize_with = "time")]
    pub timestamp: Option<String>,

    /// The application's Spring Boot version [default: that of its spring-boot library]
    #[arg(long, value_name = "V")]
    pub boot_version: Option<String>,

    /// A spring-boot-loader jar to inject in place of the built-in launcher
    #[arg(long, value_name = "FILE")]
    pub loader: Option<PathBuf>,

    /// Layer rules, from a Maven layers.xml
    #[arg(long, value_name = "FILE", value_parser = LayersSetting::file, conflicts_with = "no_layers")]
    pub layers: Option<LayersSetting>,

    /// Write no layers.idx
    #[arg(long)]
    pub no_layers: bool,

    /// Also write FILE.sha256, as `sha256sum` does
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub checksum: Option<bool>,

    /// Embed a CycloneDX SBOM, where Actuator serves it
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub sbom: Option<bool>,

    /// Leave out a library, named by `group:artifact` or file name; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Libraries")]
    #[serde(deserialize_with = "one_or_many")]
    pub exclude: Vec<String>,

    /// Pack only the libraries that match; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Libraries")]
    #[serde(deserialize_with = "one_or_many")]
    pub include: Vec<String>,

    /// A library that must be a real file at run time; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Libraries")]
    #[serde(deserialize_with = "one_or_many")]
    pub unpack: Vec<String>,

    /// A library that is a module of the same build, for the application's layer; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Libraries")]
    #[serde(deserialize_with = "one_or_many")]
    pub module: Vec<String>,

    /// Whether to pack optional dependencies [default: only before Boot 4]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Libraries")]
    pub include_optional: Option<bool>,

    /// Pack dependencies in Maven's system scope
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Libraries")]
    pub include_system_scope: Option<bool>,

    /// Pack Spring's devtools and Docker Compose support
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Libraries")]
    pub include_devtools: Option<bool>,

    /// The web pages and WEB-INF folder of a war
    #[arg(long, value_name = "DIR", help_heading = "Wars")]
    pub webapp: Option<PathBuf>,

    /// A list of libraries that a servlet container, or the platform of a flat jar, supplies itself; repeatable
    #[arg(long, value_name = "FILE", help_heading = "Wars")]
    #[serde(deserialize_with = "one_or_many")]
    pub provided: Vec<PathBuf>,

    /// Move a package and all below it; also takes an inline table with more keys; repeatable
    #[arg(long, value_name = "FROM=TO", value_parser = WrittenRelocation::parse, help_heading = "Flat jars")]
    #[serde(deserialize_with = "WrittenRelocation::list")]
    pub relocate: Vec<WrittenRelocation>,

    /// Whether relocation also changes names in strings [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Flat jars")]
    pub relocate_strings: Option<bool>,

    /// Leave out the entries that match, as in `META-INF/maven/**`; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Flat jars")]
    #[serde(deserialize_with = "one_or_many")]
    pub exclude_entry: Vec<String>,

    /// Join the files that match, in class-path order; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Flat jars")]
    #[serde(deserialize_with = "one_or_many")]
    pub append: Vec<String>,

    /// Choose the rule for the files that match: lines, lists, first-key, last-key, config, append
    /// or first; repeatable
    #[arg(long, value_name = "PATTERN=RULE", help_heading = "Flat jars")]
    #[serde(deserialize_with = "one_or_many")]
    pub merge: Vec<String>,

    /// Choose among the entries of some libraries: an inline table of `libraries`, `application`,
    /// `include` and `exclude`; repeatable
    #[arg(long, value_name = "TABLE", value_parser = WrittenFilter::parse, help_heading = "Flat jars")]
    #[serde(deserialize_with = "WrittenFilter::list")]
    pub filter: Vec<WrittenFilter>,

    /// Give a resource, or a folder of them, another name; repeatable
    #[arg(long, value_name = "OLD=NEW", help_heading = "Flat jars")]
    #[serde(deserialize_with = "one_or_many")]
    pub rename: Vec<String>,

    /// Leave out the library classes that the application does not use
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Flat jars")]
    pub minimize: Option<bool>,

    /// Classes, as in `org.acme.**`, or a library, which `--minimize` keeps with all that they reach; repeatable
    #[arg(long, value_name = "PATTERN", help_heading = "Flat jars")]
    #[serde(deserialize_with = "one_or_many")]
    pub keep: Vec<String>,

    /// Minimise although this class scans the class path, since `--keep` names what it must find; repeatable
    #[arg(long, value_name = "CLASS", help_heading = "Flat jars")]
    #[serde(deserialize_with = "one_or_many")]
    pub accept_scanner: Vec<String>,

    /// The project's group, for build info and the SBOM
    #[arg(long, value_name = "TEXT", help_heading = "Project")]
    pub project_group: Option<String>,

    /// The project's name, for `Implementation-Title`, build info and the SBOM
    #[arg(long, value_name = "TEXT", help_heading = "Project")]
    pub project_name: Option<String>,

    /// The project's version, for `Implementation-Version`, build info and the SBOM
    #[arg(long, value_name = "TEXT", help_heading = "Project")]
    pub project_version: Option<String>,

    /// Whether the project's name and version go into the manifest [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Project")]
    pub project_manifest: Option<bool>,

    /// Write META-INF/build-info.properties, with a time only if a timestamp is set
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = "Project")]
    pub build_info: Option<bool>,

    /// A further property of the build info, which it switches on; repeatable
    #[arg(long, value_name = "KEY=VALUE", help_heading = "Project")]
    #[serde(deserialize_with = "key_values")]
    pub build_property: Vec<String>,

    /// Checked when the file is loaded, as the flag is.
    #[arg(skip)]
    pub required_version: Option<String>,

    /// The tables of other commands in the same file.
    #[arg(skip)]
    pub check: CheckOptions,
    #[arg(skip)]
    pub image: ImageOptions,
    #[arg(skip)]
    pub train: TrainOptions,

    /// A general flag, which can also stand in the file.
    #[arg(skip)]
    pub jobs: Option<u16>,

    /// Where each of `deps`, then each of `classpath`, stood on the command line.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) list_positions: Vec<usize>,

    /// What the paths in `classpath` are relative to.
    #[arg(skip)]
    #[serde(skip)]
    pub(super) classpath_base: PathBuf,
}

impl BuildOptions {
    /// Makes `--deps` and `--classpath` count in the order in which they were typed.
    pub fn keep_list_order(&mut self, matches: &ArgMatches) {
        let positions = ["deps", "classpath"].map(|flag| matches.indices_of(flag));
        self.list_positions = positions.into_iter().flatten().flatten().collect();
    }

    pub fn clear_deps(&mut self) {
        self.deps.clear();
        self.list_positions.clear();
    }

    pub fn has_application(&self) -> bool {
        !self.classes.is_empty() || self.files.is_some()
    }

    pub fn has_list(&self) -> bool {
        !self.deps.is_empty() || !self.classpath.is_empty()
    }

    /// These settings, and `weaker` where these are silent. Patterns and attributes add up.
    pub fn or(self, weaker: Self) -> Self {
        fn pick<T>(is_ours: bool) -> impl Fn(T, T) -> T {
            move |ours, theirs| if is_ours { ours } else { theirs }
        }
        macro_rules! merge {
            ($($($field:ident)+ => $how:expr;)+) => {
                Self { $($($field: $how(self.$field, weaker.$field),)+)+ }
            };
        }
        let (has_list, has_layers) = (self.has_list(), self.layers.is_some() || self.no_layers);
        let has_application = self.has_application();
        merge! {
            sbom output layout executable main_class timestamp boot_version loader checksum jobs webapp
                required_version include_optional include_system_scope include_devtools build_info
                relocate_strings minimize project_group project_name project_version project_manifest
                launch_script => Option::or;
            manifest exclude include unpack module build_property exclude_entry append filter keep accept_scanner
                => |ours, theirs| [theirs, ours].concat();
            // Of two rules for one name, the first counts.
            relocate merge rename => |ours, theirs| [ours, theirs].concat();
            provided => |ours: Vec<_>, theirs| pick(!ours.is_empty())(ours, theirs);
            classes files => pick(has_application);
            deps classpath list_positions classpath_base => pick(has_list);
            layers no_layers => pick(has_layers);
            check image train => pick(false);
        }
    }

    /// Makes every path relative to `base`, the folder of the file that these settings stand in.
    pub(super) fn rebase(&mut self, base: &Path) {
        let layers = match &mut self.layers {
            Some(LayersSetting::File(path)) => Some(path),
            _ => None,
        };
        let lists = self
            .deps
            .iter_mut()
            .chain(&mut self.provided)
            .filter(|path| *path != Path::new("-"));
        let single = [
            self.output.as_mut(),
            self.loader.as_mut(),
            self.files.as_mut(),
            self.launch_script.as_mut(),
            self.webapp.as_mut(),
            layers,
        ];
        for path in self
            .classes
            .iter_mut()
            .chain(lists)
            .chain(single.into_iter().flatten())
        {
            *path = base.join(&*path);
        }
        self.classpath_base = base.to_owned();
    }

    /// The files that shape an archive besides its classes and libraries.
    pub fn side_files(&self) -> impl Iterator<Item = &PathBuf> {
        let layers = match &self.layers {
            Some(LayersSetting::File(path)) => Some(path),
            _ => None,
        };
        self.loader.iter().chain(layers).chain(&self.launch_script)
    }

    pub(super) fn lists(&self) -> Vec<ListSource> {
        let files = self.deps.iter().map(|path| ListSource::file(path));
        let inline = self.classpath.iter().map(|text| ListSource::Inline {
            text: text.clone(),
            base: self.classpath_base.clone(),
        });
        let mut lists: Vec<_> = files.chain(inline).enumerate().collect();
        lists.sort_by_key(|(index, _)| self.list_positions.get(*index));
        lists.into_iter().map(|(_, list)| list).collect()
    }
}
