//! Builds an OCI image from an archive, with no daemon and no JVM.

mod base;
mod blob;
mod config;
mod credentials;
mod docker_archive;
mod layer;
mod oci_layout;
mod reference;
mod registry;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::tree::{self, Form, TreeFile};
use crate::error::{Error, Result, in_order};
use crate::packaged::Packaged;
use crate::progress::Progress;
use crate::settings::ImageSettings;
use base::Base;
use blob::{Blob, CONFIG_TYPE, Descriptor, MANIFEST_TYPE};
use config::Platform;
use layer::Layer;
use reference::Reference;
use registry::Registry;

/// The same for every archive, so that its file name does not reach the digest.
const JAR: &str = "app.jar";

#[derive(Serialize)]
pub struct Published {
    pub to: String,
    pub digest: String,
    pub base_digest: Option<String>,
    /// The application's.
    pub layers: Vec<PublishedLayer>,
    /// What the destination did not have yet, the base's layers included.
    pub bytes_written: u64,
}

#[derive(Serialize)]
pub struct PublishedLayer {
    pub name: String,
    pub digest: String,
    pub bytes: u64,
    pub written: bool,
}

struct Image {
    base: Base,
    layers: Vec<Layer>,
    config: Blob,
    manifest: Blob,
}

impl Image {
    /// The layers from the bottom up, then the configuration.
    fn descriptors(&self) -> impl Iterator<Item = &Descriptor> {
        self.base
            .layers
            .iter()
            .chain(self.own_blobs().map(|blob| &blob.descriptor))
    }

    fn own_blobs(&self) -> impl Iterator<Item = &Blob> {
        self.layers
            .iter()
            .map(|layer| &layer.blob)
            .chain([&self.config])
    }

    /// A layer of the base is fetched, and checked, only now.
    fn blob(&self, descriptor: &Descriptor, progress: &Progress) -> Result<Blob> {
        match self
            .own_blobs()
            .chain([&self.manifest])
            .find(|blob| blob.descriptor.digest == descriptor.digest)
        {
            Some(own) => Ok(own.clone()),
            None => self.base.blob(descriptor, progress),
        }
    }
}

pub fn publish(
    archive: &Packaged,
    settings: &ImageSettings,
    force: bool,
    progress: &Progress,
) -> Result<Published> {
    let missing = |flag: &str, hint: &str| Error::new(format!("The image needs `{flag}`"), hint);
    let base = settings.base.as_deref().ok_or_else(|| {
        missing(
            "--base",
            "Name an image with a Java runtime, as in `--base docker://eclipse-temurin:25-jre`",
        )
    })?;
    let to = settings.to.as_deref().ok_or_else(|| missing("--to", "Say where it goes, as in `--to oci:image` or `--to docker://registry.example.com/app:1`"))?;
    let base = (base != "scratch")
        .then(|| Reference::parse(base, &settings.folders[0]))
        .transpose()?;
    let destination = Reference::parse(to, &settings.folders[1])?;
    destination.check_writable(force, archive.name(), base.as_ref())?;
    let platform = settings
        .platform
        .as_deref()
        .map(Platform::parse)
        .transpose()?;

    let form = if archive.needs_launcher() {
        Form::Launcher
    } else {
        Form::Plain(JAR)
    };
    let layers = build_layers(archive, form)?;
    let base = Base::open(base, platform.as_ref(), &settings.plain_http)?;
    let config = config::extend(&base, &layers, archive, form, settings)?;
    let config = Blob::json(CONFIG_TYPE, &config)?;
    let descriptors: Vec<_> = base
        .layers
        .iter()
        .chain(layers.iter().map(|layer| &layer.blob.descriptor))
        .collect();
    let manifest = json!({"schemaVersion": 2, "mediaType": MANIFEST_TYPE, "config": config.descriptor, "layers": descriptors});
    let image = Image {
        manifest: Blob::json(MANIFEST_TYPE, &manifest)?,
        base,
        layers,
        config,
    };

    let written = match &destination {
        Reference::Registry(name) => {
            Registry::connect(name, &settings.plain_http)?.push(&image, progress)?
        }
        Reference::Layout { folder, tag } => {
            oci_layout::write(folder, tag.as_deref(), &image, progress)?
        }
        Reference::Archive { file, name } => {
            docker_archive::write(file, name.as_deref(), &image, progress)?
        }
    };
    let layers = image
        .layers
        .iter()
        .map(|Layer { name, blob, .. }| PublishedLayer {
            name: name.clone(),
            digest: blob.descriptor.digest.clone(),
            bytes: blob.descriptor.size,
            written: written.contains(&blob.descriptor),
        });
    Ok(Published {
        to: to.to_owned(),
        layers: layers.collect(),
        bytes_written: written.iter().map(|descriptor| descriptor.size).sum(),
        digest: image.manifest.descriptor.digest,
        base_digest: image.base.digest,
    })
}

fn build_layers(archive: &Packaged, form: Form) -> Result<Vec<Layer>> {
    let files = if archive.is_packed() {
        tree::files(archive, form)?
    } else {
        vec![tree::whole(archive, JAR)?]
    };
    let (names, assigned) = tree::layer_names(archive, &files)?.unwrap_or_else(|| {
        let layer_of = |file: &TreeFile| usize::from(!archive.is_library(file.origin));
        (
            vec!["dependencies".to_owned(), "application".to_owned()],
            files.iter().map(layer_of).collect(),
        )
    });
    let mut groups: Vec<_> = names.into_iter().map(|name| (name, Vec::new())).collect();
    for (file, layer) in files.iter().zip(assigned) {
        groups[layer].1.push(file);
    }
    groups.retain(|(_, files)| !files.is_empty());
    in_order(
        groups
            .into_par_iter()
            .map(|(name, files)| Layer::build(name, files)),
    )
}
