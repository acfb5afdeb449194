//! Damaged blobs and unreliable networks.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

use super::proxy::{Answer, Proxy, target};
use super::{Site, hex};
use crate::support::containers::Registry;

fn flip(path: &Path, at: impl FnOnce(&[u8]) -> usize) {
    let mut bytes = fs::read(path).unwrap();
    let at = at(&bytes);
    bytes[at] ^= 1;
    fs::remove_file(path).unwrap();
    fs::write(path, bytes).unwrap();
}

fn has_tag(registry: &Registry) -> bool {
    let tags = "data/docker/registry/v2/repositories/app/_manifests/tags";
    registry.folder.path().join(tags).exists()
}

#[test]
fn a_blob_with_the_wrong_digest_is_refused() {
    let (site, registry, other) = (Site::new(), Registry::open(), Registry::open());
    let remote = registry.image("base:1");
    site.copy(&format!("oci:base:1 {remote}"));
    site.copy("oci:base:1 docker-archive:base.tar");
    let base = site.inspect("oci:base:1");
    let layer = hex(&base["Layers"][0]);
    let stored = format!("data/docker/registry/v2/blobs/sha256/{}", &layer[..2]);
    let stored = registry.folder.path().join(stored).join(layer).join("data");
    flip(&stored, |_| 20);
    flip(&site.root.join("base/blobs/sha256").join(layer), |_| 20);
    flip(&site.root.join("base.tar"), |bytes| {
        memchr::memmem::find(bytes, b"the base's file").unwrap()
    });
    for base in ["oci:base:1", "docker-archive:base.tar", &remote] {
        for to in ["oci:out", "docker-archive:out.tar", &other.image("app:1")] {
            site.attempt(base, to)
                .refusal(&["does not have its digest"]);
        }
    }
    assert!(!has_tag(&other));
    for file in ["out/index.json", "out.tar"] {
        assert!(!site.root.join(file).exists());
    }
}

#[test]
fn every_kind_of_request_is_retried_after_a_passing_fault() {
    let site = Site::new();
    let faults: [fn(&str) -> Answer; 3] = [
        |_| Answer::status(503),
        |_| Answer::status(429),
        |head| {
            if head.starts_with("GET") {
                Answer::CutShort
            } else {
                Answer::HangUp
            }
        },
    ];
    for fault in faults {
        let registry = Registry::open();
        site.copy(&format!("oci:base:1 {}", registry.image("base:1")));
        let mut seen = HashSet::new();
        let proxy = Proxy::before(&registry.host, move |head| {
            let kind = (head[..3].to_owned(), target(head).split('/').nth(3));
            if seen.insert(format!("{kind:?}")) {
                fault(head)
            } else {
                Answer::Forward
            }
        });
        site.publish(&proxy.image("base:1"), &proxy.image("app:1"));
        assert_eq!(proxy.count("PUT /v2/app/manifests/"), 2);
        assert!(has_tag(&registry));
        site.assert_complete(&registry.image("app:1"));
    }
}

#[test]
fn a_lasting_fault_ends_the_push_without_a_tag() {
    let (site, registry) = (Site::new(), Registry::open());
    for (code, tries) in [(400, 1), (502, 5)] {
        let proxy = Proxy::before(&registry.host, move |head| match &head[..3] {
            "PUT" => Answer::status(code),
            _ => Answer::Forward,
        });
        site.attempt("scratch", &proxy.image("app:1"))
            .refusal(&[&format!("status {code}")]);
        assert_eq!(proxy.count("PUT /"), tries);
        assert!(!has_tag(&registry));
    }
}

#[test]
fn an_interrupted_push_leaves_no_tag_and_the_next_one_finishes_it() {
    let (site, registry) = (Site::new(), Registry::open());
    let (reached, last_blob) = channel();
    let mut uploads = 0;
    let proxy = Proxy::before(&registry.host, move |head| {
        uploads += usize::from(head.starts_with("PUT"));
        if uploads < 5 {
            return Answer::Forward;
        }
        let _ = reached.send(());
        Answer::HangUp
    });
    let line = format!("app.jar --base oci:base --to {}", proxy.image("app:1"));
    let mut push = site.command(&line).spawn().unwrap();
    let arrival = last_blob.recv_timeout(Duration::from_secs(60));
    push.kill().unwrap();
    push.wait().unwrap();
    arrival.unwrap();
    assert!(!has_tag(&registry));

    let report = site.publish("oci:base", &registry.image("app:1"));
    assert!(super::layer_names(&report, true).is_empty());
    site.assert_complete(&registry.image("app:1"));
}
