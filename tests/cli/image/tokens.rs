//! Registries that want a token.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use super::Setup;
use super::proxy::{Answer, Proxy, target};
use crate::support::containers::{ENCODED_LOGIN, IDENTITY_TOKEN, PASSWORD, Registry, USER, log_in};

#[test]
fn a_real_registry_with_token_login_takes_a_push_a_mount_and_a_pull() {
    let (setup, registry) = (Setup::new(), Registry::with_tokens());
    let proxy = Proxy::before(&registry.host, |_| Answer::Forward);
    let login = format!("{USER}:{PASSWORD}");
    setup.copy(&format!(
        "--dest-creds {login} oci:base:1 {}",
        registry.image("base:1")
    ));
    let layer = setup.inspect("oci:base:1")["Layers"][0].clone();
    let layer = layer.as_str().unwrap();

    log_in(&setup.root, &proxy.host);
    setup.publish(&proxy.image("base:1"), &proxy.image("app:1"));
    assert_eq!(proxy.count("from=base"), 1);
    assert_eq!(proxy.count(&format!("GET /v2/base/blobs/{layer}")), 0);
    assert_eq!(proxy.count(ENCODED_LOGIN), 0);
    setup.assert_complete(&format!("--src-creds {login} {}", registry.image("app:1")));

    setup.publish(&proxy.image("app:1"), "oci:again");
    setup.assert_complete("oci:again");
}

#[test]
fn an_identity_token_pushes_and_anyone_pulls_a_public_image() {
    let (setup, registry) = (Setup::new(), Registry::with_tokens());
    let proxy = Proxy::before(&registry.host, |_| Answer::Forward);
    let image = proxy.image("public/app:1");
    let config = |token| {
        // Docker keeps the user's name beside it, with no password.
        let entry = json!({"auth": "YnVpbGRlcjo=", "identitytoken": token});
        let config = json!({"auths": {&proxy.host: entry}});
        setup.project.file("docker/config.json", config.to_string());
    };
    config("outdated");
    let words = [
        "token service",
        "incorrect username",
        "config.json",
        "docker login",
    ];
    setup.attempt("oci:base", &image).refusal(&words);
    config(IDENTITY_TOKEN);
    setup.publish("oci:base", &image);
    setup.copy(&format!("oci:base:1 {}", proxy.image("by-skopeo:1")));

    setup.project.file("docker/config.json", "{}");
    setup.publish(&image, "oci:out");
    let looked_for = proxy.count("HEAD ");
    setup
        .attempt("oci:base", &image)
        .refusal(&["UNAUTHORIZED", "docker login"]);
    assert_eq!(proxy.count("HEAD "), looked_for, "it fails before any work");
}

/// A front for the registry that takes only the newest of an issuer's opaque tokens, and the
/// issuer. `revokes` and `refusal` see the requests to each.
fn with_opaque_tokens(
    registry: &Registry,
    mut revokes: impl FnMut(&str) -> bool + Send + 'static,
    mut refusal: impl FnMut(&str) -> Option<u16> + Send + 'static,
) -> (Proxy, Proxy) {
    let valid = Arc::new(AtomicUsize::new(0));
    let newest = Arc::clone(&valid);
    let issuer = Proxy::before(&registry.host, move |head| match refusal(head) {
        Some(status) => Answer::status(status),
        None => Answer::json(
            200,
            &json!({"token": format!("ticket-{}.", newest.load(SeqCst))}),
        ),
    });
    let realm = format!("http://{}/token", issuer.host);
    let front = Proxy::before(&registry.host, move |head| {
        valid.fetch_add(revokes(head).into(), SeqCst);
        if head.contains(&format!("Bearer ticket-{}.", valid.load(SeqCst))) {
            return Answer::Forward;
        }
        Answer::challenge(&realm)
    });
    (front, issuer)
}

#[test]
fn a_token_is_used_until_it_is_refused_and_then_renewed() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let mut moments = vec!["PUT /v2/app/manifests", "PUT /v2/app/blobs", "POST "];
    let revokes = move |head: &str| moments.pop_if(|next| head.starts_with(*next)).is_some();
    let (front, issuer) = with_opaque_tokens(&registry, revokes, |_| None);
    log_in(&setup.root, &front.host);
    setup.publish("oci:base", &front.image("app:1"));
    assert_eq!(issuer.count(ENCODED_LOGIN), 4);
    setup.assert_complete(&registry.image("app:1"));
}

#[test]
fn a_token_is_renewed_before_it_expires() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let token = json!({"token": "ticket", "expires_in": 1});
    let issuer = Proxy::before(&registry.host, move |_| Answer::json(200, &token));
    let realm = format!("http://{}/token", issuer.host);
    let mut pause = Some(Duration::from_secs(1));
    let front = Proxy::before(&registry.host, move |head| {
        if !head.contains("Bearer ticket") {
            return Answer::challenge(&realm);
        }
        sleep(pause.take().unwrap_or_default());
        Answer::Forward
    });
    setup.publish("scratch", &front.image("app:1"));
    assert!(issuer.count("GET /token") > 1);
}

#[test]
fn a_token_service_may_fail_for_a_moment_or_refuse_the_bases_scope() {
    let (setup, registry) = (Setup::new(), Registry::open());
    setup.copy(&format!("oci:base:1 {}", registry.image("base:1")));
    let mut faults = vec![503, 429];
    let (front, issuer) = with_opaque_tokens(
        &registry,
        |_| false,
        move |head| {
            let has_both_scopes = target(head).matches("scope=").count() > 1;
            faults.pop().or(has_both_scopes.then_some(403))
        },
    );
    setup.publish(&front.image("base:1"), &front.image("app:1"));
    assert!(issuer.count("push&scope=repository%3Abase%3Apull") > 0);
    setup.assert_complete(&registry.image("app:1"));
}

#[test]
fn an_identity_token_follows_no_redirect_elsewhere() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let other = Proxy::before(&registry.host, |_| Answer::status(400));
    let elsewhere = format!("http://{}/token", other.host);
    let issuer = Proxy::before(&registry.host, move |_| Answer::location(307, &elsewhere));
    let realm = format!("http://{}/token", issuer.host);
    let front = Proxy::before(&registry.host, move |_| Answer::challenge(&realm));
    let config = json!({"auths": {&front.host: {"identitytoken": IDENTITY_TOKEN}}});
    setup.project.file("docker/config.json", config.to_string());
    setup
        .attempt("scratch", &front.image("app:1"))
        .refusal(&["redirect", &other.host]);
    assert_eq!((issuer.count("POST /token"), other.count("")), (1, 0));
}
