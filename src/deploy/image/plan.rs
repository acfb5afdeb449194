//! What an image is to be, as plain data. Whatever is wrong with the input is found here.

use std::path::Path;

use rayon::prelude::*;

use super::additions;
use super::base::{Base, Source};
use super::blob::{Blob, CONFIG_TYPE};
use super::layer::{FOLDER, Layer};
use super::root::RootBuilder;
use super::spread::{Placed, spread};
use super::{config, training};
use crate::deploy::train::{Application, Report, Workspace};
use crate::deploy::{extracted, neighbours};
use crate::error::{Error, Result, in_order};
use crate::packaged::{Form, Packaged, Start};
use crate::progress::Progress;
use crate::sbom::Embedded;
use crate::settings::ImageSettings;

/// Beside the jar, since scanners of images look for no SBOM inside one.
const SBOM_FILE: &str = "application.cdx.json";

pub struct Plan {
    pub(super) source: Source,
    /// Ours, each once, however many platforms share it.
    pub(super) layers: Vec<Layer>,
    pub(super) images: Vec<Image>,
    pub(super) training: Option<Report>,
}

/// For one platform.
pub(super) struct Image {
    pub base: Base,
    /// Positions in the plan's layers.
    pub layers: Vec<usize>,
    pub config: Blob,
}

impl Plan {
    /// `file` is where the archive lies.
    pub fn new(
        archive: &Packaged,
        file: &Path,
        settings: &ImageSettings,
        progress: &Progress,
    ) -> Result<Self> {
        let requested = additions::requested(settings)?;
        let source = Source::open(settings)?;
        let bases = select_bases(&source, settings)?;
        if settings.training.is_some() {
            bases.iter().try_for_each(training::check_platform)?;
        }
        // The jar's name is the same for every archive, so that the file's does not reach the digest.
        let (start, folder) = (Start::of(archive.kind), &format!("/{FOLDER}/"));
        let is_added = |path: &str| additions::provide(&requested, &format!("{FOLDER}/{path}"));
        let mut layers = application_layers(archive, file, start, is_added)?;
        let (shared, mut images, mut report) = (layers.len(), Vec::new(), None);
        for base in bases {
            let workspace = settings
                .training
                .as_ref()
                .map(|settings| Workspace::open(settings, None))
                .transpose()?;
            let store = workspace
                .as_ref()
                .map(|workspace| workspace.folder("store"))
                .transpose()?;
            let mut below = RootBuilder::new(store);
            if workspace.is_some() || additions::need_the_base(&requested) {
                for layer in &base.layers {
                    below.apply(&source.keep(layer, progress)?)?;
                }
            }
            let mut own: Vec<_> = (0..shared).collect();
            if !requested.is_empty() {
                let application = layers[..shared].iter().map(|layer| &layer.files);
                let added = additions::place(&requested, below.files.clone(), application)?;
                own.push(share(
                    &mut layers,
                    Layer::new("added-files".to_owned(), added)?,
                ));
            }
            let mut arguments = start.arguments(&settings.jvm_options, folder);
            if let Some(workspace) = &workspace {
                let application = Application::new(archive, file, is_added)?;
                let stack: Vec<_> = own.iter().map(|&position| &layers[position]).collect();
                let (last, trained) =
                    training::train_on(&base, below, &stack, &application, settings, workspace)?;
                own.push(share(&mut layers, last));
                arguments = trained.arguments(&settings.jvm_options, folder);
                report = Some(trained.report);
            }
            let stack: Vec<_> = own.iter().map(|&position| &layers[position]).collect();
            let config = config::extend(&base, &stack, archive, arguments, settings)?;
            images.push(Image {
                config: Blob::json(CONFIG_TYPE, &config)?,
                base,
                layers: own,
            });
        }
        Ok(Self {
            source,
            layers,
            images,
            training: report,
        })
    }
}

fn select_bases(source: &Source, settings: &ImageSettings) -> Result<Vec<Base>> {
    if settings.platforms.is_empty() {
        return Ok(vec![source.select(None)?]);
    }
    let mut bases: Vec<Base> = Vec::new();
    for platform in &settings.platforms {
        let base = source.select(Some(platform))?;
        if bases.iter().any(|other| other.platform == base.platform) {
            return Err(Error::new(
                format!("`--platform` names {} twice", base.platform),
                "Name each platform once",
            ));
        }
        bases.push(base);
    }
    Ok(bases)
}

fn share(layers: &mut Vec<Layer>, layer: Layer) -> usize {
    let known = layers
        .iter()
        .position(|other| other.diff_id == layer.diff_id);
    known.unwrap_or_else(|| {
        layers.push(layer);
        layers.len() - 1
    })
}

fn application_layers(
    archive: &Packaged,
    file: &Path,
    start: Start,
    is_added: impl Fn(&str) -> bool,
) -> Result<Vec<Layer>> {
    let files = extracted::files(archive, Some(start))?;
    let sbom = Embedded::ours(archive)?.filter(|_| !is_added(SBOM_FILE));
    let sbom = sbom
        .map(|sbom| extracted::ExtractedFile::new(SBOM_FILE, sbom.content))
        .transpose()?;
    let declared = match start.form {
        Form::Whole => None,
        _ => extracted::layer_names(archive, &files)?,
    };
    let (names, assigned) = declared.unwrap_or_else(|| {
        let layers = files
            .iter()
            .map(|file| usize::from(!archive.is_library(file.origin)));
        (
            vec!["dependencies".to_owned(), "application".to_owned()],
            layers.collect(),
        )
    });
    let beside = neighbours::beside(archive, file, &files, is_added)?;

    let starter = files.iter().position(|file| &*file.path == start.jar);
    let application = starter.map_or(0, |position| assigned[position]);
    let inside = files.into_iter().zip(assigned).map(|(file, layer)| Placed {
        is_library: archive.is_library(file.origin),
        file,
        layer,
    });
    let beside = beside.into_iter().map(|file| Placed {
        file,
        layer: 0,
        is_library: true,
    });
    let sbom = sbom.map(|file| Placed {
        file,
        layer: application,
        is_library: false,
    });
    let layers = spread(
        &names,
        application,
        inside.chain(beside).chain(sbom).collect(),
    );
    in_order(
        layers
            .into_par_iter()
            .with_max_len(1)
            .map(|(name, files)| Layer::new(name, files)),
    )
}
