//! The settings of a build as the user gives them, unchecked.

use std::path::PathBuf;

use clap::ArgMatches;

use super::ListSource;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct BuildOptions {
    /// A directory of the application's classes and resources; repeatable
    #[arg(long, value_name = "PATH")]
    pub classes: Vec<PathBuf>,

    /// A file that lists the libraries in class-path order; `-` is standard input; repeatable
    #[arg(long, value_name = "FILE")]
    pub deps: Vec<PathBuf>,

    /// Libraries, as `java -cp` takes them; repeatable
    #[arg(long, value_name = "LIST")]
    pub classpath: Vec<String>,

    /// The archive to write
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The class that starts the application [default: detected]
    #[arg(long, value_name = "NAME")]
    pub main_class: Option<String>,

    /// An extra manifest attribute; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub manifest: Vec<String>,

    /// The time of every entry, in ISO 8601 or epoch seconds [default: SOURCE_DATE_EPOCH, else
    /// 1980-02-01T00:00:00Z]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub timestamp: Option<String>,

    /// The application's Spring Boot version [default: that of its spring-boot library]
    #[arg(long, value_name = "V")]
    pub boot_version: Option<String>,

    /// A spring-boot-loader jar to inject in place of the built-in launcher
    #[arg(long, value_name = "FILE")]
    pub loader: Option<PathBuf>,

    /// A library that must be a real file at run time, as `group:artifact` or a file name; repeatable
    #[arg(long, value_name = "PATTERN")]
    pub unpack: Vec<String>,

    /// Write no layers.idx
    #[arg(long)]
    pub no_layers: bool,

    /// Where each of `deps`, then each of `classpath`, stood on the command line.
    #[arg(skip)]
    list_positions: Vec<usize>,
}

impl BuildOptions {
    /// Makes `--deps` and `--classpath` count in the order in which they were typed.
    pub fn keep_list_order(&mut self, matches: &ArgMatches) {
        let positions = ["deps", "classpath"].map(|flag| matches.indices_of(flag));
        self.list_positions = positions.into_iter().flatten().flatten().collect();
    }

    pub(super) fn lists(&self) -> Vec<ListSource> {
        let files = self.deps.iter().map(|path| match path.to_str() {
            Some("-") => ListSource::Stdin,
            _ => ListSource::File(path.clone()),
        });
        let inline = self.classpath.iter().cloned().map(ListSource::Inline);
        let mut lists: Vec<_> = files.chain(inline).enumerate().collect();
        lists.sort_by_key(|(index, _)| self.list_positions.get(*index));
        lists.into_iter().map(|(_, list)| list).collect()
    }
}
