//! Writes a plan: first the blobs that each destination lacks, then the manifests, and last the tags.

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::ThreadPool;
use serde::Serialize;
use serde_json::json;

use super::blob::{Blob, Choice, Descriptor, INDEX_TYPE, MANIFEST_TYPE};
use super::destination::Destination;
use super::docker_archive::{Tar, Target};
use super::engine::Engine;
use super::layer::Layer;
use super::oci_layout::Layout;
use super::plan::{Image, Plan};
use super::push::Push;
use super::registry::Registry;
use super::{earlier, gzip};
use crate::deploy::train::Report;
use crate::error::{Error, Result};
use crate::files::Output;
use crate::interrupt;
use crate::progress::Progress;
use crate::settings::{ImageSettings, Reference};

/// Blobs on their way at once, so that a link stays busy while others are compressed.
const TRANSFERS: usize = 4;

#[derive(Serialize)]
pub struct Published {
    pub to: Vec<String>,
    /// Of the index, if there are several platforms.
    pub digest: String,
    pub base_digest: Option<String>,
    pub platforms: Vec<PublishedPlatform>,
    /// Ours, from the bottom up.
    pub layers: Vec<PublishedLayer>,
    /// What some destination did not have yet, the base's layers included.
    pub bytes_written: u64,
    pub training: Option<Report>,
}

#[derive(Serialize)]
pub struct PublishedPlatform {
    pub platform: String,
    pub digest: String,
}

#[derive(Serialize)]
pub struct PublishedLayer {
    pub name: String,
    pub digest: String,
    pub bytes: u64,
    /// False if an earlier image showed that the destinations have it.
    pub compressed: bool,
    pub written: bool,
}

enum Job<'a> {
    Layer(&'a Layer),
    Base(&'a Descriptor),
    Config(&'a Blob),
}

struct Done {
    blob: Descriptor,
    compressed: bool,
    written: bool,
}

pub struct Destinations<'a> {
    all: Vec<Box<dyn Destination>>,
    settings: &'a ImageSettings,
}

impl<'a> Destinations<'a> {
    /// Fails on one that cannot take an image, and writes nothing.
    pub fn open(settings: &'a ImageSettings, force: bool) -> Result<Self> {
        let base = match &settings.base {
            Some(Reference::Registry(name)) => Some(name),
            _ => None,
        };
        let open = |(reference, _): &(Reference, String)| -> Result<Box<dyn Destination>> {
            Ok(match reference {
                Reference::Registry(name) => Box::new(Push {
                    registry: Registry::for_push(name, base, &settings.network)?,
                    tag: name.version().to_owned(),
                }),
                Reference::Layout { folder, tag } => {
                    Box::new(Layout::open(folder, tag.as_deref(), force)?)
                }
                Reference::Archive { file, name } => {
                    Box::new(Tar::new(Target::File(file.clone()), name.clone()))
                }
                Reference::Engine(name) => {
                    let engine = Engine::find(settings.engine.as_deref())?;
                    Box::new(Tar::new(Target::Engine(engine), Some(name.clone())))
                }
            })
        };
        Ok(Self {
            all: settings.to.iter().map(open).collect::<Result<_>>()?,
            settings,
        })
    }

    pub fn publish(&self, plan: &Plan, progress: &Progress) -> Result<Published> {
        // Only now are all inputs known.
        for (reference, _) in &self.settings.to {
            if let Reference::Archive { file, .. } = reference {
                Output::check(file)?;
            }
        }
        let digest_file = self
            .settings
            .digest_file
            .as_deref()
            .map(Output::create)
            .transpose()?;

        let done = self.put_blobs(plan, progress)?;
        let manifests = plan
            .images
            .iter()
            .map(|image| manifest(image, &done))
            .collect::<Result<Vec<_>>>()?;
        let top = match &manifests[..] {
            [only] => only.clone(),
            several => {
                for destination in &self.all {
                    several
                        .iter()
                        .try_for_each(|manifest| destination.put_manifest(manifest))?;
                }
                index(&plan.images, several)?
            }
        };
        let digest = top.descriptor.digest.clone();
        let digest_file = digest_file
            .map(|file| file.with(digest.as_bytes()))
            .transpose()?;
        self.tag_all(&top)?;
        digest_file.map_or(Ok(()), Output::finish)?;

        let platforms =
            plan.images
                .iter()
                .zip(manifests)
                .map(|(image, manifest)| PublishedPlatform {
                    platform: image.base.platform.to_string(),
                    digest: manifest.descriptor.digest,
                });
        let layers = plan
            .layers
            .iter()
            .zip(&done)
            .map(|(layer, done)| PublishedLayer {
                name: layer.name.clone(),
                digest: done.blob.digest.clone(),
                bytes: done.blob.size,
                compressed: done.compressed,
                written: done.written,
            });
        Ok(Published {
            to: self
                .settings
                .to
                .iter()
                .map(|(_, text)| text.clone())
                .collect(),
            digest,
            training: plan.training.clone(),
            base_digest: plan.source.digest()?,
            platforms: platforms.collect(),
            layers: layers.collect(),
            bytes_written: done
                .iter()
                .filter(|done| done.written)
                .map(|done| done.blob.size)
                .sum(),
        })
    }

    /// The plan's layers come first in the result.
    fn put_blobs(&self, plan: &Plan, progress: &Progress) -> Result<Vec<Done>> {
        let mut base: Vec<_> = plan
            .images
            .iter()
            .flat_map(|image| &image.base.layers)
            .collect();
        base.sort_by_key(|layer| &layer.digest);
        base.dedup_by_key(|layer| &layer.digest);
        let jobs: Vec<_> = (plan.layers.iter().map(Job::Layer))
            .chain(base.into_iter().map(Job::Base))
            .chain(plan.images.iter().map(|image| Job::Config(&image.config)))
            .collect();
        let known: Vec<_> = self
            .all
            .iter()
            .flat_map(|destination| destination.earlier_layers())
            .collect();
        // The global pool counts on this thread, which only waits here.
        let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        let threads = threads.build().map_err(Error::no_thread)?;
        largest_first(&jobs, |job| match job {
            Job::Layer(layer) => self.put_layer(layer, &known, &threads, progress),
            Job::Base(layer) => {
                self.put(layer, true, || plan.source.blob(layer, progress), progress)
            }
            Job::Config(blob) => {
                self.put(&blob.descriptor, false, || Ok((*blob).clone()), progress)
            }
        })
    }

    fn put_layer(
        &self,
        layer: &Layer,
        known: &[Descriptor],
        threads: &ThreadPool,
        progress: &Progress,
    ) -> Result<Done> {
        if let Some(blob) = earlier::find(known, layer)
            && self
                .all
                .iter()
                .try_fold(true, |all, one| Ok::<_, Error>(all && one.has(blob)?))?
        {
            return Ok(Done {
                blob: blob.clone(),
                compressed: false,
                written: false,
            });
        }
        let blob = gzip::compress(layer, threads)?;
        let done = self.put(
            &earlier::marked(&blob.descriptor, layer),
            false,
            || Ok(blob.clone()),
            progress,
        )?;
        Ok(Done {
            compressed: true,
            ..done
        })
    }

    /// `fetch` is called once at most, and only if a destination needs the bytes.
    fn put(
        &self,
        wanted: &Descriptor,
        is_base: bool,
        fetch: impl Fn() -> Result<Blob>,
        progress: &Progress,
    ) -> Result<Done> {
        let mut fetched = None;
        for destination in &self.all {
            if !(destination.has(wanted)? || (is_base && destination.link(wanted))) {
                let blob = fetched.take().map_or_else(&fetch, Ok)?;
                destination.put(fetched.insert(blob), progress)?;
            }
        }
        Ok(Done {
            blob: wanted.clone(),
            compressed: false,
            written: fetched.is_some(),
        })
    }

    fn tag_all(&self, top: &Blob) -> Result<()> {
        for (position, destination) in self.all.iter().enumerate() {
            interrupt::park_if_asked();
            destination.tag(top).map_err(|mut error| {
                for (_, text) in &self.settings.to[..position] {
                    error.message += &format!("\n  `{text}` already has the new image");
                }
                error
            })?;
        }
        Ok(())
    }
}

/// Runs the jobs on a few threads, until one fails. The results are in the jobs' order.
fn largest_first(jobs: &[Job], run: impl Fn(&Job) -> Result<Done> + Sync) -> Result<Vec<Done>> {
    let mut order: Vec<_> = (0..jobs.len()).collect();
    order.sort_by_cached_key(|&position| {
        Reverse(match jobs[position] {
            Job::Layer(layer) => layer.size(),
            Job::Base(layer) => layer.size,
            Job::Config(blob) => blob.descriptor.size,
        })
    });
    let (next, (sender, results)) = (AtomicUsize::new(0), std::sync::mpsc::channel());
    let work = || {
        while let Some(&position) = order.get(next.fetch_add(1, Relaxed)) {
            let done = run(&jobs[position]).inspect_err(|_| next.store(jobs.len(), Relaxed));
            let _ = sender.send((position, done));
        }
    };
    std::thread::scope(|scope| {
        (0..TRANSFERS).try_for_each(|_| {
            std::thread::Builder::new()
                .spawn_scoped(scope, work)
                .map(drop)
        })
    })
    .map_err(Error::no_thread)?;
    let mut results: Vec<_> = results.try_iter().collect();
    results.sort_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, done)| done).collect()
}

fn manifest(image: &Image, done: &[Done]) -> Result<Blob> {
    let own = image.layers.iter().map(|&position| &done[position].blob);
    let layers: Vec<_> = image.base.layers.iter().chain(own).collect();
    let config = &image.config.descriptor;
    Blob::json(
        MANIFEST_TYPE,
        &json!({"schemaVersion": 2, "mediaType": MANIFEST_TYPE, "config": config, "layers": layers}),
    )
}

fn index(images: &[Image], manifests: &[Blob]) -> Result<Blob> {
    let choices = images
        .iter()
        .zip(manifests)
        .map(|(image, manifest)| Choice {
            descriptor: manifest.descriptor.clone(),
            platform: Some(image.base.platform.clone()),
        });
    let choices: Vec<_> = choices.collect();
    Blob::json(
        INDEX_TYPE,
        &json!({"schemaVersion": 2, "mediaType": INDEX_TYPE, "manifests": choices}),
    )
}
