//! Recognises our layers in the images that a destination already has, which spares compressing them.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::blob::{self, Descriptor, Manifest};
use super::layer::Layer;
use crate::archive::Region;

const ANNOTATION: &str = "bootpack.layer.origin";
/// Each costs a request, and a registry may count it as a pull.
const MAX_OTHER_TAGS: usize = 3;

/// Adds the note that this version of bootpack made this blob of this layer. As the note covers
/// the blob's digest, it does not hold for a copy that another tool has compressed again.
pub fn marked(blob: &Descriptor, layer: &Layer) -> Descriptor {
    let Descriptor {
        media_type,
        digest,
        size,
        ..
    } = blob;
    let facts = format!(
        "{} {} {media_type} {digest} {size}",
        crate::VERSION,
        layer.diff_id
    );
    let note = blob::finish_digest(Sha256::new_with_prefix(facts));
    Descriptor {
        annotations: Some(BTreeMap::from([(ANNOTATION.to_owned(), note)])),
        ..blob.clone()
    }
}

pub fn find<'a>(known: &'a [Descriptor], layer: &Layer) -> Option<&'a Descriptor> {
    known
        .iter()
        .find(|blob| blob.annotations.is_some() && marked(blob, layer) == **blob)
}

/// The layers of the image under `tag` or, if there is none, of a few likely predecessors.
/// `read` takes a tag or a digest.
pub fn layers(
    tag: &str,
    all_tags: impl FnOnce() -> Vec<String>,
    read: impl Fn(&str) -> Option<Region>,
) -> Vec<Descriptor> {
    let layers_of = |tag: &str| {
        let mut manifest: Manifest = blob::parse(&read(tag)?).ok()?;
        // The platforms share the application's layers.
        if let Some(choices) = manifest.manifests {
            let first = &choices.first()?.descriptor;
            manifest = blob::parse(&first.path().ok().and_then(|_| read(&first.digest))?).ok()?;
        }
        manifest.layers
    };
    layers_of(tag).unwrap_or_else(|| {
        let others = predecessors(tag, all_tags());
        others
            .iter()
            .filter_map(|tag| layers_of(tag))
            .flatten()
            .collect()
    })
}

/// `latest`, then the versions just below `tag`, then the highest.
fn predecessors(tag: &str, mut tags: Vec<String>) -> Vec<String> {
    let numbers = |tag: &str| -> Vec<u64> {
        let parts = tag.split(|next: char| !next.is_ascii_digit());
        parts.filter_map(|part| part.parse().ok()).collect()
    };
    // Signatures and attestations are stored under such tags.
    tags.retain(|other| !other.starts_with("sha256-"));
    let own = numbers(tag);
    tags.sort_by_cached_key(|other| {
        let version = numbers(other);
        std::cmp::Reverse((other == "latest", version <= own, version))
    });
    tags.truncate(MAX_OTHER_TAGS);
    tags
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_nearest_lower_versions_are_asked_first() {
        let tags = ["1.10", "1.2", "1.9", "2.0", "latest", "sha256-11.sig"].map(String::from);
        assert_eq!(
            super::predecessors("1.11", tags.to_vec()),
            ["latest", "1.10", "1.9"]
        );
        assert_eq!(
            super::predecessors("1.3", tags.to_vec()),
            ["latest", "1.2", "2.0"]
        );
    }
}
