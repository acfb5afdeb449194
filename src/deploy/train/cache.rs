//! The kinds of cache, and the options that write and use each.

use std::path::Path;

/// The first Java whose AOT cache has method profiles.
pub const FIRST_AOT: u32 = 25;
const CLASS_LIST: &str = "app.classlist";
const RECORDING: &str = "app.aotconf";

#[derive(Clone, Copy, PartialEq)]
pub enum Cache {
    /// Linked classes and method profiles.
    Aot,
    /// CDS with the JDK's classes and the application's.
    Static,
    /// Only this kind of CDS takes the classes of a launcher's loader. It stands on a second
    /// archive, which not every runtime has.
    Dynamic,
}

impl Cache {
    /// An agent would not see the classes of an AOT cache, which load before it starts.
    pub fn choose(java: u32, has_agent: bool, has_launcher: bool) -> Self {
        if java >= FIRST_AOT && !has_agent {
            Self::Aot
        } else if has_launcher {
            Self::Dynamic
        } else {
            Self::Static
        }
    }

    /// The main one is the last.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            Self::Aot => &["app.aot"],
            Self::Static => &["app.jsa"],
            Self::Dynamic => &["jdk.jsa", "app.jsa"],
        }
    }

    /// `folder` ends in `/`.
    pub fn use_in(self, folder: &str) -> String {
        let paths: Vec<_> = self
            .files()
            .iter()
            .map(|name| format!("{folder}{name}"))
            .collect();
        match self {
            Self::Aot => format!("-XX:AOTCache={}", paths[0]),
            _ => format!(
                "-XX:SharedArchiveFile={}",
                paths.join(if cfg!(windows) { ";" } else { ":" })
            ),
        }
    }

    /// Makes the JVM fail where it would start without the cache.
    pub fn required_option(self) -> &'static str {
        match self {
            Self::Aot => "-XX:AOTMode=on",
            _ => "-Xshare:on",
        }
    }

    /// The options of a run before the application's, of that one, and of a run after it.
    pub fn steps(self, folder: &Path) -> [Vec<String>; 3] {
        let path =
            |option: &str, name: &str| format!("-XX:{option}={}", folder.join(name).display());
        let (dump, first) = ("-Xshare:dump".to_owned(), self.files()[0]);
        match self {
            Self::Aot => {
                // In one step, the JVM would start a second one, which our options do not reach.
                let create = ["-XX:AOTMode=create", "-XX:+UnlockDiagnosticVMOptions"];
                // Machine code would hold only on processors like this one.
                let portable = "-XX:-AOTAdapterCaching".to_owned();
                let recording = path("AOTConfiguration", RECORDING);
                let mut after = create.map(str::to_owned).to_vec();
                after.extend([portable, recording.clone(), path("AOTCache", first)]);
                [
                    vec![],
                    vec!["-XX:AOTMode=record".to_owned(), recording],
                    after,
                ]
            }
            Self::Static => [
                vec![],
                vec![path("DumpLoadedClassList", CLASS_LIST)],
                vec![
                    dump,
                    path("SharedClassListFile", CLASS_LIST),
                    path("SharedArchiveFile", first),
                ],
            ],
            Self::Dynamic => [
                vec![dump, path("SharedArchiveFile", first)],
                vec![
                    path("SharedArchiveFile", first),
                    path("ArchiveClassesAtExit", self.files()[1]),
                ],
                vec![],
            ],
        }
    }
}
