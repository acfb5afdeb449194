//! The image that ours builds on.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

use super::blob::{self, Blob, Descriptor, LAYER_TYPE, MAX_JSON_BYTES, Manifest};
use super::engine::Engine;
use super::registry::Registry;
use super::{docker_archive, oci_layout};
use crate::archive::{Region, Scratch};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::settings::{ImageSettings, Platform, Reference};

const MAX_INDEX_DEPTH: usize = 4;
/// The platform under which an index lists its attestations.
const NO_PLATFORM: &str = "unknown/unknown";

/// The base for one platform.
pub struct Base {
    pub platform: Platform,
    pub config: Value,
    pub layers: Vec<Descriptor>,
}

/// What `--base` names. A tag is read once, so that all platforms come from one release.
pub struct Source {
    top: Top,
    store: Store,
    /// Layers that were fetched to be read, and may yet have to be copied.
    kept: Mutex<HashMap<String, Blob>>,
    scratch: Scratch,
}

enum Top {
    Nothing,
    /// An archive has no manifest.
    Saved(Value, Vec<Descriptor>),
    Manifest(Region),
}

enum Store {
    Blobs(Vec<Blob>),
    Layout(PathBuf),
    Registry(Box<Registry>),
}

impl Source {
    pub fn open(settings: &ImageSettings) -> Result<Self> {
        let saved = |(config, layers): (Value, Vec<Blob>)| {
            let descriptors = layers.iter().map(|layer| layer.descriptor.clone());
            (
                Top::Saved(config, descriptors.collect()),
                Store::Blobs(layers),
            )
        };
        let (top, store) = match &settings.base {
            None => (Top::Nothing, Store::Blobs(Vec::new())),
            Some(Reference::Archive { file, name }) => {
                saved(docker_archive::read(&Region::file(file)?, name.as_ref())?)
            }
            Some(Reference::Engine(name)) => {
                let tar = Engine::find(settings.engine.as_deref())?.save(name)?;
                saved(docker_archive::read(&tar, None)?)
            }
            Some(Reference::Layout { folder, tag }) => (
                Top::Manifest(oci_layout::select(folder, tag.as_deref())?),
                Store::Layout(folder.clone()),
            ),
            Some(Reference::Registry(name)) => {
                let registry = Registry::for_pull(name, &settings.network)?;
                let top = registry.manifest(name.version())?;
                (Top::Manifest(top), Store::Registry(Box::new(registry)))
            }
        };
        Ok(Self {
            top,
            store,
            kept: Mutex::default(),
            scratch: Scratch::default(),
        })
    }

    /// That by which the base can be pinned, if it has one.
    pub fn digest(&self) -> Result<Option<String>> {
        match &self.top {
            Top::Manifest(manifest) => blob::digest(manifest).map(Some),
            _ => Ok(None),
        }
    }

    /// Without `wanted`, a base that has only one platform gives that one.
    pub fn select(&self, wanted: Option<&Platform>) -> Result<Base> {
        let mut platform = wanted.cloned().unwrap_or_default();
        let (config, layers) = match &self.top {
            Top::Nothing => (json!(platform), Vec::new()),
            Top::Saved(config, layers) => (config.clone(), layers.clone()),
            Top::Manifest(top) => self.resolve(top.clone(), &mut platform, wanted.is_none())?,
        };
        let own = Platform::deserialize(&config)
            .map_err(|cause| blob::invalid("the base's configuration", cause))?;
        if wanted.is_some() && !platform.accepts(&own) {
            return Err(no_platform(&platform, &own.to_string()));
        }
        Ok(Base {
            platform: own.with_variant_of(&platform),
            config,
            layers,
        })
    }

    /// The configuration and the layers. `platform` gets the variant that an index gives it. If it
    /// `is_default`, the only platform of an index replaces it.
    fn resolve(
        &self,
        mut current: Region,
        platform: &mut Platform,
        is_default: bool,
    ) -> Result<(Value, Vec<Descriptor>)> {
        let small = |descriptor: &Descriptor| {
            Ok::<_, Error>(self.blob(descriptor, &Progress::default())?.region)
        };
        for _ in 0..MAX_INDEX_DEPTH {
            let choices = match blob::parse(&current)? {
                Manifest {
                    manifests: Some(choices),
                    ..
                } => choices,
                Manifest {
                    config: Some(config),
                    layers,
                    ..
                } if config.size <= MAX_JSON_BYTES => {
                    let layers = layers.into_iter().flatten().map(as_oci);
                    return Ok((
                        blob::parse(&small(&config)?)?,
                        layers.collect::<Result<_>>()?,
                    ));
                }
                _ => break,
            };
            let offered = choices.iter().flat_map(|choice| &choice.platform);
            let offered: Vec<_> = offered
                .filter(|own| own.to_string() != NO_PLATFORM)
                .collect();
            if is_default && let [only] = offered[..] {
                platform.clone_from(only);
            }
            let fits = |own: &Platform| platform.accepts(own);
            let Some(chosen) = choices
                .iter()
                .find(|choice| choice.platform.as_ref().is_none_or(fits))
            else {
                let names: Vec<_> = offered.iter().map(ToString::to_string).collect();
                return Err(no_platform(platform, &names.join(", ")));
            };
            if let Some(listed) = &chosen.platform {
                *platform = platform.clone().with_variant_of(listed);
            }
            chosen.descriptor.path()?;
            current = match &self.store {
                Store::Registry(registry) => registry.manifest(&chosen.descriptor.digest)?,
                _ => small(&chosen.descriptor)?,
            };
        }
        Err(blob::invalid(
            current.name(),
            "it is no OCI or Docker manifest",
        ))
    }

    /// Checked against its digest.
    pub fn blob(&self, descriptor: &Descriptor, progress: &Progress) -> Result<Blob> {
        let path = descriptor.path()?;
        if let Some(kept) = self.kept().get(&descriptor.digest) {
            return Ok(kept.clone());
        }
        match &self.store {
            Store::Blobs(blobs) => blobs
                .iter()
                .find(|blob| blob.descriptor == *descriptor)
                .cloned()
                .ok_or_else(|| blob::invalid(&path, "it is missing")),
            Store::Layout(folder) => Blob::checked(descriptor, Region::file(&folder.join(path))?),
            Store::Registry(registry) => {
                Blob::checked(descriptor, registry.pull_blob(descriptor, progress)?)
            }
        }
    }

    /// As `blob`, for one that will be asked for again.
    pub fn keep(&self, descriptor: &Descriptor, progress: &Progress) -> Result<Blob> {
        let mut blob = self.blob(descriptor, progress)?;
        if !self.kept().contains_key(&descriptor.digest) {
            blob.region = self.scratch.hold(blob.region)?;
            self.kept().insert(descriptor.digest.clone(), blob.clone());
        }
        Ok(blob)
    }

    fn kept(&self) -> std::sync::MutexGuard<'_, HashMap<String, Blob>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Docker's layers are OCI's under another name.
fn as_oci(mut layer: Descriptor) -> Result<Descriptor> {
    layer.path()?;
    let compression = match layer
        .media_type
        .strip_prefix("application/vnd.docker.image.rootfs.diff.tar")
    {
        Some("") => "",
        Some(".gzip") => "+gzip",
        Some(".zstd") => "+zstd",
        _ if layer.media_type.starts_with(LAYER_TYPE) => return Ok(layer),
        _ => {
            let cause = format!("a layer of the type {} cannot be copied", layer.media_type);
            return Err(blob::invalid(&layer.digest, cause));
        }
    };
    layer.media_type = format!("{LAYER_TYPE}{compression}");
    Ok(layer)
}

fn no_platform(wanted: &Platform, offered: &str) -> Error {
    Error::new(
        format!("The base is not for {wanted}, but for {offered}"),
        "Choose another `--platform` or `--base`",
    )
}
