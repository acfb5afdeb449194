//! Names of images, as skopeo writes them.

use std::path::{Path, PathBuf};

use crate::archive::check_empty;
use crate::error::{Error, Result};
use crate::inputs::is_same;

pub enum Reference {
    Registry(oci_client::Reference),
    Layout {
        folder: PathBuf,
        tag: Option<String>,
    },
    Archive {
        file: PathBuf,
        name: Option<String>,
    },
}

impl Reference {
    pub fn parse(text: &str, folder: &Path) -> Result<Self> {
        let hint = "Write docker://NAME[:TAG], oci:DIR[:TAG] or docker-archive:FILE[:NAME]";
        let is_path = text.starts_with("oci:") || text.starts_with("docker-archive:");
        let mut after_at_signs = text.split('@').skip(1);
        if !is_path && after_at_signs.any(|rest| !rest.starts_with("sha256:")) {
            return Err(Error::new(
                "An image reference has a login in it, or a malformed digest",
                "Log in with `docker login`",
            ));
        }
        let invalid = |cause: &dyn std::fmt::Display| {
            Error::new(format!("`{text}` is not an image reference: {cause}"), hint)
        };
        let name = |name: &str| {
            name.parse::<oci_client::Reference>()
                .map_err(|cause| invalid(&cause))
        };
        if let Some(rest) = text.strip_prefix("docker://") {
            return name(rest).map(Self::Registry);
        }
        match text
            .split_once(':')
            .map(|(transport, rest)| (transport, split_path(rest)))
        {
            Some((_, ("", _))) => Err(invalid(&"it has no path")),
            Some(("oci", (path, tag))) => Ok(Self::Layout {
                folder: folder.join(path),
                tag: tag.map(str::to_owned),
            }),
            Some(("docker-archive", (path, given))) => Ok(Self::Archive {
                file: folder.join(path),
                name: given.map(name).transpose()?.map(|name| name.whole()),
            }),
            _ => Err(invalid(&"it does not say where the image is")),
        }
    }

    pub fn check_writable(&self, force: bool, archive: &str, base: Option<&Self>) -> Result<()> {
        match self {
            Self::Registry(name) if name.digest().is_some() => Err(Error::new(
                format!("`{name}` has a digest, which cannot be chosen"),
                "Push to a tag",
            )),
            Self::Layout { folder, .. }
                if folder.exists() && !folder.join("oci-layout").exists() =>
            {
                check_empty(folder, force)
            }
            Self::Archive { file, .. }
                if is_same(file, Path::new(archive))
                    || matches!(base, Some(Self::Archive { file: base, .. }) if is_same(file, base)) =>
            {
                Err(Error::new(
                    format!("The image would overwrite its input `{}`", file.display()),
                    "Write elsewhere with `--to`",
                ))
            }
            _ => Ok(()),
        }
    }
}

/// At the first colon that follows no drive letter.
fn split_path(text: &str) -> (&str, Option<&str>) {
    let mut colons = text.match_indices(':').map(|(at, _)| at);
    match colons.find(|&at| !(crate::platform::HAS_DRIVES && at == 1)) {
        Some(at) => (
            &text[..at],
            Some(&text[at + 1..]).filter(|rest| !rest.is_empty()),
        ),
        None => (text, None),
    }
}
