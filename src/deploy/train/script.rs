//! The script that starts a trained directory.

use super::training::{Installation, Trained};
use crate::deploy::extracted::ExtractedFile;
use crate::files::is_jar;

/// A cache holds only on the system that made it, so a directory has only that system's script.
pub const START: &str = if cfg!(windows) { "start.cmd" } else { "start" };

// No name of the user's can hold these.
const FOLDER: &str = "\0folder/";
const OPTIONS: &str = "\0options";

pub fn script(trained: &Trained, installation: &Installation, files: &[ExtractedFile]) -> String {
    let jars = files
        .iter()
        .filter(|file| is_jar(&*file.path) || &*file.path == trained.jar);
    let write = if cfg!(windows) { batch } else { shell };
    write(trained, installation, &Vec::from_iter(jars))
}

fn shell(trained: &Trained, installation: &Installation, jars: &[&ExtractedFile]) -> String {
    let quote = |text: &str| match text {
        OPTIONS => "$JAVA_OPTS".to_owned(),
        _ => format!("'{}'", text.replace('\'', r"'\''")).replace(FOLDER, "'\"$folder\"'/"),
    };
    let template = include_str!("../../../templates/start.sh");
    fill(template, '~', |name| match name {
        "java" => quote(&installation.jvm.program.to_string_lossy()),
        "use_cache" => quote(&trained.cache.use_in(FOLDER)),
        "cache" => trained.report.cache.to_owned(),
        "jars" => Vec::from_iter(jars.iter().map(|jar| quote(&jar.path))).join(" \\\n  "),
        "stable_path" => installation.stable_path.shell_line(),
        "arguments" => arguments(trained, quote),
        _ => String::new(),
    })
}

fn batch(trained: &Trained, installation: &Installation, jars: &[&ExtractedFile]) -> String {
    // The script has made the folder its working directory.
    let quote = |text: &str| match text {
        OPTIONS => "%JAVA_OPTS%".to_owned(),
        _ => format!("\"{}\"", text.replace('%', "%%").replace(FOLDER, "")),
    };
    let java = installation.jvm.program.with_extension("exe");
    let check = |jar: &&ExtractedFile| {
        let (path, size) = (quote(&jar.path.replace('/', "\\")), jar.content.size());
        format!(
            r#"for %%j in ({path}) do if not "%%~zj %%~tj"=="{size} %bootpack_time%" set bootpack_changed={path}"#
        )
    };
    let template = include_str!("../../../templates/start.cmd");
    let script = fill(template, '#', |name| match name {
        "java" => quote(&java.to_string_lossy().replace('/', "\\")),
        "use_cache" => quote(&trained.cache.use_in(FOLDER)),
        "cache" => trained.report.cache.to_owned(),
        "checks" => Vec::from_iter(jars.iter().map(check)).join("\n"),
        "arguments" => arguments(trained, quote),
        _ => String::new(),
    });
    script.replace('\n', "\r\n")
}

fn arguments(trained: &Trained, quote: impl Fn(&str) -> String) -> String {
    let words = trained.uncached_arguments(&[OPTIONS.to_owned()], FOLDER);
    Vec::from_iter(words.iter().map(|word| quote(word))).join(" ")
}

/// Replaces each name that stands between two marks.
fn fill(template: &str, mark: char, value: impl Fn(&str) -> String) -> String {
    let parts = template.split(mark).enumerate();
    parts
        .map(|(position, part)| match position % 2 {
            0 => part.to_owned(),
            _ => value(part),
        })
        .collect()
}
