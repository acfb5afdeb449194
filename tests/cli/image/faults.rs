//! Damaged blobs and unreliable networks.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

use serde_json::json;

use super::proxy::{Answer, Proxy, target, uploaded_digest};
use super::{Setup, hex};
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
    let (setup, registry, other) = (Setup::new(), Registry::open(), Registry::open());
    let remote = registry.image("base:1");
    setup.copy(&format!("oci:base:1 {remote}"));
    setup.copy("oci:base:1 docker-archive:base.tar");
    let base = setup.inspect("oci:base:1");
    let layer = hex(&base["Layers"][0]);
    let stored = format!("data/docker/registry/v2/blobs/sha256/{}", &layer[..2]);
    let stored = registry.folder.path().join(stored).join(layer).join("data");
    flip(&stored, |_| 20);
    flip(&setup.root.join("base/blobs/sha256").join(layer), |_| 20);
    flip(&setup.root.join("base.tar"), |bytes| {
        memchr::memmem::find(bytes, b"the base's file").unwrap()
    });
    for base in ["oci:base:1", "docker-archive:base.tar", &remote] {
        for to in ["oci:out", "docker-archive:out.tar", &other.image("app:1")] {
            setup
                .attempt(base, to)
                .refusal(&["does not have its digest"]);
        }
    }
    assert!(!has_tag(&other));
    for file in ["out/index.json", "out.tar"] {
        assert!(!setup.root.join(file).exists());
    }
}

#[test]
fn every_kind_of_request_is_retried_after_a_passing_fault() {
    let setup = Setup::new();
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
        setup.copy(&format!("oci:base:1 {}", registry.image("base:1")));
        let mut seen = HashSet::new();
        let proxy = Proxy::before(&registry.host, move |head| {
            let kind = (head[..3].to_owned(), target(head).split('/').nth(3));
            if seen.insert(format!("{kind:?}")) {
                fault(head)
            } else {
                Answer::Forward
            }
        });
        setup.publish(&proxy.image("base:1"), &proxy.image("app:1"));
        assert_eq!(proxy.count("PUT /v2/app/manifests/"), 2);
        assert!(has_tag(&registry));
        setup.assert_complete(&registry.image("app:1"));
    }
}

#[test]
fn a_lasting_fault_ends_the_push_without_a_tag() {
    let (setup, registry) = (Setup::new(), Registry::open());
    for (code, tries) in [(400, 1), (502, 5)] {
        let proxy = Proxy::before(&registry.host, move |head| match &head[..3] {
            "PUT" => Answer::status(code),
            _ => Answer::Forward,
        });
        setup
            .attempt("scratch", &proxy.image("app:1"))
            .refusal(&[&format!("status {code}")]);
        assert_eq!(proxy.most_uploads(), tries);
        assert!(!has_tag(&registry));
    }
}

#[test]
fn an_interrupted_push_leaves_no_tag_and_the_next_one_finishes_it() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let (reached, second_upload) = channel();
    let mut stored = None;
    let proxy = Proxy::before(&registry.host, move |head| {
        match (uploaded_digest(head), &stored) {
            (Some(_), Some(digest)) => {
                let _ = reached.send(String::clone(digest));
                Answer::HangUp
            }
            (digest, _) => {
                stored = stored.take().or(digest.map(str::to_owned));
                Answer::Forward
            }
        }
    });
    let line = format!("app.jar --base oci:base --to {}", proxy.image("app:1"));
    let mut push = setup.command(&line).spawn().unwrap();
    let arrival = second_upload.recv_timeout(Duration::from_secs(60));
    push.kill().unwrap();
    push.wait().unwrap();
    let stored = arrival.unwrap();
    assert!(!has_tag(&registry));

    let proxy = Proxy::before(&registry.host, |_| Answer::Forward);
    setup.publish("oci:base", &proxy.image("app:1"));
    assert_eq!(proxy.count(&format!("digest={stored}")), 0);
    setup.assert_complete(&registry.image("app:1"));
}

#[test]
fn a_blob_whose_answer_was_lost_is_not_uploaded_again() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |head| match uploaded_digest(head) {
        Some(_) => Answer::Swallow,
        None => Answer::Forward,
    });
    setup.publish("oci:base", &proxy.image("app:1"));
    assert_eq!(proxy.most_uploads(), 1);
    setup.assert_complete(&registry.image("app:1"));
}

#[test]
fn a_long_retry_after_ends_the_push_at_once() {
    let setup = Setup::new();
    for pause in ["86400", "Fri, 31 Dec 2100 23:59:59 GMT"] {
        let start = format!("429 Slow down\r\nRetry-After: {pause}");
        let proxy = Proxy::before("", move |_| Answer::Reply(start.clone(), String::new()));
        setup
            .attempt("scratch", &proxy.image("app:1"))
            .refusal(&["status 429", "a pause of"]);
        assert_eq!(proxy.count(""), 1);
    }
}

#[test]
fn a_refusal_shows_the_registrys_code_and_words_as_plain_text() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |head| {
        let message = "no such\r\n\u{1b}\u{202e}repository at /v2/?_state=hush";
        match &head[..4] {
            "POST" => Answer::json(
                404,
                &json!({"errors": [{"code": "NAME_UNKNOWN", "message": message}]}),
            ),
            _ => Answer::Forward,
        }
    });
    let outcome = setup.attempt("scratch", &proxy.image("app:1"));
    let outcome = outcome.refusal(&["(NAME_UNKNOWN: no such repository at /v2/)", "created"]);
    assert!(!outcome.stderr.contains("docker login"), "{outcome}");
    setup
        .attempt(&registry.image("base:1"), "oci:out")
        .refusal(&["MANIFEST_UNKNOWN", "Check the tag"]);
}

#[test]
fn a_pinned_base_must_have_its_digest() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |_| {
        Answer::json(200, &json!({"manifests": []}))
    });
    let pinned = proxy.image(&format!("base@sha256:{}", "0".repeat(64)));
    setup
        .attempt(&pinned, "oci:out")
        .refusal(&["does not have its digest"]);
}

#[test]
fn a_registry_may_deny_what_it_lacks_decline_a_mount_and_give_relative_addresses() {
    let (setup, registry) = (Setup::new(), Registry::open());
    setup.copy(&format!("oci:base:1 {}", registry.image("base:1")));
    let proxy = Proxy::before(&registry.host, |head| {
        let host = head
            .lines()
            .find_map(|line| line.strip_prefix("host: "))
            .unwrap();
        match &head[..4] {
            "HEAD" => Answer::status(403),
            "POST" if head.contains("mount=") => Answer::location(202, "declined"),
            "POST" => Answer::Rewrite(format!("Location: http://{host}"), "Location: ".into()),
            _ => Answer::Forward,
        }
    });
    setup.publish(&proxy.image("base:1"), &proxy.image("app:1"));
    assert_eq!(proxy.count("DELETE /v2/app/blobs/uploads/declined"), 1);
    setup.assert_complete(&registry.image("app:1"));
}
