//! `image --train`: the base's own JVM records a cache, which becomes the last layer.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use super::base::Base;
use super::blob::{Blob, LAYER_TYPE};
use super::config;
use super::layer::{Attributes, FOLDER, Files, Item, Layer, add_to_folder, write_tar};
use super::root::{Root, RootBuilder};
use crate::archive::Scratch;
use crate::deploy::train::{Application, Installation, Jvm, StablePath, Trained, Workspace, train};
use crate::error::{Error, IoContext, Result};
use crate::files::create_folder;
use crate::settings::{ImageSettings, java_options};

const DEFAULT_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
const OTHER_BASE: &str = "Choose a base with Java 17 or later, or leave out `--train`";
/// On a large machine the JVM would not compress its pointers, and no usual container could use its cache.
const COMPRESSED_OOPS: &str = "-XX:+UseCompressedOops";

pub fn check_platform(base: &Base) -> Result<()> {
    let own = format!(
        "{OS}/{}",
        ARCH.replace("x86_64", "amd64").replace("aarch64", "arm64")
    );
    let platform = base.platform.to_string();
    if OS == "linux" && (platform == own || platform.starts_with(&format!("{own}/"))) {
        return Ok(());
    }
    Err(Error::new(
        format!("`--train` runs the base's Java for {platform}, which this machine ({own}) cannot"),
        "Build that image on a machine of its platform, or leave out `--train`",
    ))
}

/// `builder` has the base, and `layers` are ours. Returns the last one.
pub fn train_on(
    base: &Base,
    mut builder: RootBuilder,
    layers: &[&Layer],
    application: &Application,
    settings: &ImageSettings,
    workspace: &Workspace,
) -> Result<(Layer, Trained)> {
    layers
        .iter()
        .try_for_each(|layer| builder.apply(&as_blob(layer)?))?;
    let root = builder.finish(StablePath::deep_folder("root", workspace)?)?;
    let jvm = find_jvm(&root, base, settings, workspace)?;
    let working = settings.working_folder.as_deref().unwrap_or(FOLDER);
    let (folder, working_folder) = places(&root, working)?;
    let installation = Installation {
        jvm,
        stable_path: StablePath::Fixed(FOLDER.to_owned()),
        folder,
        working: working_folder,
        time: UNIX_EPOCH + Duration::from_secs(Attributes::FILE.time),
    };
    let mut trained = train(application, &installation, workspace)?;
    let mut files = Files::new();
    for file in &trained.files {
        add_to_folder(&mut files, &file.path, Item::file(file.content.clone()));
    }
    // A directory keeps what `--writable` made of it.
    for (path, item) in layers.iter().flat_map(|layer| &layer.files) {
        if let Some(own) = files.get_mut(path).filter(|own| own.is_directory()) {
            own.attributes = item.attributes;
        }
    }
    let last = Layer::new("start-up-cache".to_owned(), files)?;

    let mut builder = RootBuilder::new(Some(workspace.folder("finished-store")?));
    for layer in layers.iter().copied().chain([&last]) {
        builder.apply(&as_blob(layer)?)?;
    }
    let finished = builder.finish(StablePath::deep_folder("finished", workspace)?)?;
    let (folder, working) = places(&finished, working)?;
    trained.check_cache(&installation, &folder, &working, workspace)?;
    Ok((last, trained))
}

/// The application's folder, and the working directory, which an engine would make.
fn places(root: &Root, working: &str) -> Result<(PathBuf, PathBuf)> {
    let place = |path: &str| {
        let looping = || {
            Error::new(
                format!("`/{path}` is a loop of links in the base"),
                OTHER_BASE,
            )
        };
        let place = root.place(path).ok_or_else(looping)?;
        create_folder(&place).writing(&place).map(|()| place)
    };
    Ok((place(FOLDER)?, place(working)?))
}

fn as_blob(layer: &Layer) -> Result<Blob> {
    let region = Scratch::write_stream(&layer.name, |out, path| {
        write_tar(&layer.files, |part| out.write_all(part).writing(path))
    })?;
    Blob::new(LAYER_TYPE, region)
}

/// The `java` of the entry point, with the image's environment and options.
fn find_jvm(
    root: &Root,
    base: &Base,
    settings: &ImageSettings,
    workspace: &Workspace,
) -> Result<Jvm> {
    let variables = config::environment(base, settings);
    let variables: Vec<_> = variables
        .iter()
        .filter_map(|pair| pair.split_once('='))
        .collect();
    let variable = |name: &str| {
        variables
            .iter()
            .rfind(|(key, _)| *key == name)
            .map(|(_, value)| (*value).to_owned())
    };
    let path = variable("PATH").unwrap_or(DEFAULT_PATH.to_owned());
    let java = path
        .split(':')
        .find_map(|folder| root.file(&format!("{folder}/java")));
    let java = java.ok_or_else(|| {
        Error::new(
            format!("The base has no `java` on its PATH, `{path}`"),
            OTHER_BASE,
        )
    })?;
    let name = "The base's `java`";
    root.use_own_loader(&java)?
        .map_err(|fault| Error::new(format!("{name} {fault}"), OTHER_BASE))?;

    let mut environment: Vec<_> = variables
        .iter()
        .map(|(key, value)| ((*key).to_owned(), root.translate(value)))
        .collect();
    let libraries = variable("LD_LIBRARY_PATH")
        .map(|own| root.translate(&own))
        .into_iter();
    let libraries: Vec<_> = libraries
        .chain(
            root.library_folders()
                .map(|folder| folder.display().to_string()),
        )
        .collect();
    environment.push(("LD_LIBRARY_PATH".to_owned(), libraries.join(":")));
    let options = java_options(variable, &settings.jvm_options);
    let options = [COMPRESSED_OOPS.to_owned()]
        .into_iter()
        .chain(options.iter().map(|option| root.translate(option)));
    Jvm::probe(
        &java,
        ("the base's `java`", OTHER_BASE),
        options.collect(),
        Some(environment),
        workspace,
    )
}
