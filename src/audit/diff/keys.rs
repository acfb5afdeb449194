//! Compares manifests and properties files by key.

use std::collections::{BTreeMap, BTreeSet};

use super::{Causes, Kind};
use crate::archive::Manifest;
use crate::properties::Properties;

/// A report ends up in the log of a CI job.
const SECRET_WORDS: [&str; 12] = [
    "pass",
    "pwd",
    "secret",
    "token",
    "credential",
    "key",
    "auth",
    "bearer",
    "jwt",
    "private",
    "salt",
    "webhook",
];
const MAX_SHOWN: usize = 120;

/// Adds nothing if the files differ only in form.
pub fn explain(old: &[u8], new: &[u8], file: &str, causes: &mut Causes) {
    if file.ends_with(".properties") {
        let [old, new] = [old, new].map(Properties::from_bytes);
        explain_pairs(
            old.pairs.into_iter().collect(),
            new.pairs.into_iter().collect(),
            Kind::Property,
            file,
            causes,
        );
        let first_own = |ours: &[String], theirs: &[String]| {
            let theirs: BTreeSet<_> = theirs.iter().collect();
            ours.iter()
                .find(|comment| !theirs.contains(comment))
                .cloned()
        };
        let (from, to) = (
            first_own(&old.comments, &new.comments),
            first_own(&new.comments, &old.comments),
        );
        if from.is_some() || to.is_some() {
            let text = [&from, &to]
                .into_iter()
                .flatten()
                .cloned()
                .collect::<String>();
            causes.add(
                Kind::Property,
                format!("{file}: a comment"),
                change(&text, from.as_ref(), to.as_ref()),
            );
        }
    } else if let (Ok(old), Ok(new)) = (Manifest::parse(old, file), Manifest::parse(new, file)) {
        explain_pairs(
            attributes(old),
            attributes(new),
            Kind::Manifest,
            file,
            causes,
        );
    }
}

fn attributes(manifest: Manifest) -> BTreeMap<String, String> {
    let in_sections = manifest.sections.iter().flat_map(|section| {
        let attributes = section[1..].iter();
        attributes.map(|(key, value)| (format!("{key} of {}", section[0].1), value.clone()))
    });
    in_sections.chain(manifest.main.iter().cloned()).collect()
}

fn explain_pairs(
    old: BTreeMap<String, String>,
    new: BTreeMap<String, String>,
    kind: Kind,
    file: &str,
    causes: &mut Causes,
) {
    for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        if old.get(key) != new.get(key) {
            causes.add(
                kind,
                format!("{file}: {key}"),
                change(key, old.get(key), new.get(key)),
            );
        }
    }
}

fn change(key: &str, old: Option<&String>, new: Option<&String>) -> String {
    let shown = |value: &String| match value.char_indices().nth(MAX_SHOWN) {
        _ if is_secret(key, value) => "(hidden)".to_owned(),
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.clone(),
    };
    match (old.map(shown), new.map(shown)) {
        (Some(old), Some(new)) => format!("{old} → {new}"),
        (Some(old), None) => format!("removed, was {old}"),
        (None, new) => format!("added, {}", new.unwrap_or_default()),
    }
}

fn is_secret(key: &str, value: &str) -> bool {
    let text = format!("{key} {value}").to_ascii_lowercase();
    let has_login = value
        .split_once(':')
        .is_some_and(|(_, rest)| rest.contains('@'));
    has_login || SECRET_WORDS.iter().any(|word| text.contains(word))
}
