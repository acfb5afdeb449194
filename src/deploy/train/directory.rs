//! Training whose result is a directory.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use super::application::Application;
use super::jvm::Jvm;
use super::script::{START, script};
use super::stable_path::StablePath;
use super::training::{Installation, Report, train};
use super::workspace::Workspace;
use crate::archive::{Content, Region};
use crate::deploy::disk::Folder;
use crate::deploy::extract::refuse_strays;
use crate::deploy::extracted::{EXPLODED_FOLDER, ExtractedFile};
use crate::error::{Error, IoContext, Result};
use crate::files::{self, Staging};
use crate::packaged::Packaged;
use crate::progress::Progress;
use crate::settings::TrainSettings;
use crate::{platform, text};

const ARGUMENTS: &str = "java.args";

/// Writes the whole application and its `start` into `staging`. `file` is where the archive lies.
pub fn into_directory(
    archive: &Packaged,
    file: &Path,
    settings: &TrainSettings,
    staging: &Staging,
    progress: &Progress,
) -> Result<Report> {
    let workspace = Workspace::open(settings, Some(staging.path()))?;
    let jvm = Jvm::of_this_machine(&workspace)?;
    let application = Application::new(archive, file, |_| false)?;
    let untrained = application.with(&[]);
    refuse_strays(
        archive,
        &staging.shown(EXPLODED_FOLDER),
        &untrained,
        staging,
    )?;
    // The JVM knows a jar by size and time. With a fixed time, this cache could pass for that of
    // another version.
    let time = SystemTime::now();
    let folder = workspace.folder("app")?;
    Folder::at(&folder).write(&untrained, |_| time, &Progress::default())?;
    let (working, stable_path) = match cfg!(target_os = "linux") {
        true => (workspace.folder("work")?, StablePath::Descriptor),
        false => (folder.clone(), StablePath::Working),
    };
    let installation = Installation {
        jvm,
        folder,
        working,
        time,
        stable_path,
    };
    let mut trained = train(&application, &installation, &workspace)?;

    let files = application.with(&trained.files);
    Folder::of(staging).write(&files, |_| time, progress)?;
    let finished = platform::conventional(staging.path());
    trained.check_cache(&installation, finished, finished, &workspace)?;
    let path = staging.path().join(START);
    fs::write(&path, script(&trained, &installation, &files))
        .and_then(|()| platform::make_executable(&File::open(&path)?))
        .writing(&staging.shown(START))?;
    Ok(trained.report)
}

/// Writes only what is to be copied over `extracted`, where it must then stay.
pub fn over_directory(
    archive: &Packaged,
    file: &Path,
    extracted: &Path,
    settings: &TrainSettings,
    staging: &Staging,
    progress: &Progress,
) -> Result<Report> {
    if cfg!(windows) {
        return Err(Error::new(
            "`--over` needs symbolic links and a single root directory, which Windows lacks",
            "Leave it out to get a whole directory, or run this in the Linux image",
        ));
    }
    let workspace = Workspace::open(settings, Some(staging.path()))?;
    let jvm = Jvm::of_this_machine(&workspace)?;
    let application = Application::new(archive, file, |path| extracted.join(path).exists())?;
    let untrained = application.with(&[]);
    let times = times_in(extracted, &untrained)?;
    let time = SystemTime::now();
    let time_of = |file: &ExtractedFile| times.get(&*file.path).copied().unwrap_or(time);
    let place = files::resolve(extracted)
        .reading(extracted)?
        .to_string_lossy()
        .into_owned();
    let folder = StablePath::deep_folder("app", &workspace)?;
    Folder::at(&folder).write(&untrained, time_of, &Progress::default())?;
    let installation = Installation {
        jvm,
        working: folder.clone(),
        folder,
        time,
        stable_path: StablePath::Fixed(place.trim_start_matches('/').to_owned()),
    };
    let mut trained = train(&application, &installation, &workspace)?;

    let finished = StablePath::deep_folder("finished", &workspace)?;
    let mut files = application.with(&trained.files);
    let mut new = files.split_off(files.len() - trained.files.len());
    new.extend(files.extract_if(.., |file| !times.contains_key(&*file.path)));
    Folder::at(&finished).write(&files, time_of, &Progress::default())?;
    Folder::at(&finished).write(&new, |_| time, &Progress::default())?;
    trained.check_cache(&installation, &finished, &finished, &workspace)?;

    Folder::of(staging).write(&new, |_| time, progress)?;
    let arguments = trained.arguments(&[], &format!("{place}/"));
    let lines = arguments
        .iter()
        .map(|argument| text::quote_argument(argument) + "\n");
    fs::write(staging.path().join(ARGUMENTS), lines.collect::<String>())
        .writing(&staging.shown(ARGUMENTS))?;
    Ok(trained.report)
}

/// Of those files that are there already, with the same bytes.
fn times_in(extracted: &Path, files: &[ExtractedFile]) -> Result<HashMap<String, SystemTime>> {
    extracted.read_dir().reading(extracted)?;
    let mut times = HashMap::new();
    for file in files {
        if let Ok(found) = Region::file(&extracted.join(&*file.path))
            && found.size() == file.content.size()
            && Content::Stored(found.clone()).crc()? == file.content.crc()?
        {
            times.extend(found.modified().map(|time| (file.path.to_string(), time)));
        }
    }
    Ok(times)
}
