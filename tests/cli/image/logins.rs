//! Where credentials come from, and where they may go.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::Setup;
use super::proxy::{Answer, Proxy, target};
use crate::support::containers::{ENCODED_LOGIN, PASSWORD, Registry, USER, isolated, log_in};
use crate::support::{Outcome, Run};

fn install_helper(setup: &Setup, script: &str) {
    let file = "bin/docker-credential-test";
    setup
        .project
        .file(file, format!("#!/bin/sh\nread -r host\n{script}"));
    fs::set_permissions(setup.root.join(file), fs::Permissions::from_mode(0o755)).unwrap();
}

/// Pushes, and then builds on what it pushed.
#[track_caller]
fn round_trip(setup: &Setup, image: &str) {
    for (base, to) in [("oci:base", image), (image, "docker-archive:out.tar")] {
        let line = format!("app.jar -v --base {base} --to {to}");
        assert_discreet(setup.image(&line).success());
    }
}

#[track_caller]
fn assert_discreet(outcome: Outcome) {
    let printed = format!("{}{}", outcome.stdout, outcome.stderr);
    for secret in [PASSWORD, ENCODED_LOGIN] {
        assert!(!printed.contains(secret), "{outcome}");
    }
}

#[test]
fn a_login_comes_from_dockers_configuration() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let image = registry.image("app:1");
    log_in(&setup.root, "localhost:1");
    for (base, to) in [("scratch", &*image), (&image, "oci:out")] {
        setup.attempt(base, to).refusal(&["denied", "docker login"]);
    }
    log_in(&setup.root, &registry.host);
    round_trip(&setup, &image);
    setup.assert_complete(&format!("--src-creds {USER}:{PASSWORD} {image}"));
}

#[test]
fn a_login_comes_from_a_credential_helper() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let (host, image) = (&registry.host, registry.image("app:1"));
    let answer = |secret: &str| format!("echo '{}'", json!({"Username": USER, "Secret": secret}));
    install_helper(
        &setup,
        &format!("[ $host = {host} ] && {}", answer(PASSWORD)),
    );
    for config in [
        json!({"credHelpers": {host: "test"}}),
        json!({"credsStore": "test"}),
        json!({"credsStore": "test", "auths": {host: {"auth": STALE_LOGIN}}}),
    ] {
        setup.project.file("docker/config.json", config.to_string());
        round_trip(&setup, &image);
    }
    for script in [
        answer(&format!("not-{PASSWORD}")),
        format!("echo {PASSWORD}"),
        format!("echo {PASSWORD}; echo {PASSWORD} >&2; exit 1"),
    ] {
        install_helper(&setup, &script);
        assert_discreet(setup.attempt("scratch", &image).refusal(&["docker login"]));
    }
}

/// `builder:stale`
const STALE_LOGIN: &str = "YnVpbGRlcjpzdGFsZQ==";

#[test]
fn a_login_is_found_where_skopeo_finds_it() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let (host, image) = (&registry.host, registry.image("team/app:1"));
    let push = || setup.command(&format!("app.jar --base scratch --to {image}"));
    let skopeo = || {
        let mut skopeo = isolated("skopeo", &setup.root);
        skopeo.args([
            "--insecure-policy",
            "copy",
            "--dest-tls-verify=false",
            "oci:base:1",
            &image,
        ]);
        skopeo
    };
    // Each file outranks those before it, which by then hold a stale login.
    for (file, key) in [
        ("docker/config.json", format!("https://{host}/v1/")),
        (".config/containers/auth.json", format!("{host}/team")),
        ("containers/auth.json", format!("{host}/team/app")),
        ("named.json", host.clone()),
    ] {
        let mut auths = json!({format!("{host}/te"): {"auth": STALE_LOGIN}});
        if key.contains("/team") {
            auths[host] = json!({"auth": STALE_LOGIN});
        }
        auths[&key] = json!({"auth": ENCODED_LOGIN});
        let config = json!({"auths": auths}).to_string();
        setup.project.file(file, &config);
        for mut command in [push(), skopeo()] {
            command.envs((file == "named.json").then_some(("REGISTRY_AUTH_FILE", file)));
            command.run().success();
        }
        setup
            .project
            .file(file, config.replace(ENCODED_LOGIN, STALE_LOGIN));
    }
    push().run().refusal(&["denied", "containers/auth.json"]);
}

#[test]
fn a_login_is_found_in_a_file_as_windows_keeps_it() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let config = json!({"auths": {&registry.host: {"auth": ENCODED_LOGIN}}});
    let text = format!("\u{feff}{config:#}").replace('\n', "\r\n");
    let mut push = setup.command(&format!(
        "app.jar --base scratch --to {}",
        registry.image("app:1")
    ));
    push.env_remove("HOME")
        .env_remove("DOCKER_CONFIG")
        .env("USERPROFILE", "profile");
    let file = "profile/.docker/config.json";
    setup.project.file(file, text);
    push.run().success();

    setup
        .project
        .file(file, json!({"auths": ENCODED_LOGIN}).to_string());
    assert_discreet(push.run().refusal(&["config.json` is not valid"]));
}

#[test]
fn a_proxy_serves_plain_http_unless_no_proxy_exempts_the_host() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |_| Answer::status(407));
    let host = registry.host.replace("127.0.0.1", "127.1");
    let mut push = setup.command(&format!(
        "app.jar --base scratch --to docker://{host}/app:1 --plain-http {host}"
    ));
    push.env("HTTP_PROXY", &proxy.host)
        .run()
        .refusal(&["proxy's login"]);
    push.env("no_proxy", format!("other, {host}"))
        .run()
        .success();
    assert_eq!(proxy.count(""), 1);
}

#[test]
fn a_fault_while_logging_in_is_retried() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let mut requests = 0..;
    let proxy = Proxy::before(&registry.host, move |_| match requests.next() {
        Some(0 | 2 | 3) => Answer::status(503),
        _ => Answer::Forward,
    });
    log_in(&setup.root, &proxy.host);
    round_trip(&setup, &proxy.image("app:1"));
}

#[test]
fn errors_quote_no_login() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let echo = Proxy::before(&registry.host, |head| match target(head) {
        "/v2/" => Answer::Forward,
        _ => {
            let body = json!({"errors": [{"code": "DENIED", "message": head}]});
            Answer::Reply("403 No".into(), body.to_string())
        }
    });
    log_in(&setup.root, &echo.host);
    let name = format!("{USER}:{PASSWORD}@{}/app", echo.host);
    for base in [
        echo.image("app:1"),
        format!("docker://{name}"),
        format!("docker://{name}@sha256:{}", "0".repeat(64)),
        format!("https://{name}"),
        name,
    ] {
        assert_discreet(setup.attempt(&base, "oci:out").refusal(&[]));
    }
    assert!(echo.count(ENCODED_LOGIN) > 0);
}

#[test]
fn a_login_follows_no_redirect_and_no_upload_address_elsewhere() {
    for address in ["127.0.0.1", "127.0.0.2"] {
        let (setup, registry) = (Setup::new(), Registry::with_password());
        // Like a storage service it needs no login, and it redirects once more within itself.
        let store = Proxy::on(address, &registry.host, |head| {
            if head.starts_with("GET") && !target(head).ends_with("?again") {
                return Answer::location(307, &format!("{}?again", target(head)));
            }
            Answer::ForwardWith(format!("Authorization: Basic {ENCODED_LOGIN}"))
        });
        let elsewhere = store.host.clone();
        let front = Proxy::before(&registry.host, move |head| {
            if head.starts_with("GET /v2/app/blobs/") {
                return Answer::location(307, &format!("http://{elsewhere}{}", target(head)));
            }
            // The registry makes its upload addresses from this header.
            Answer::ForwardWith(format!("X-Forwarded-Host: {elsewhere}"))
        });
        log_in(&setup.root, &front.host);
        round_trip(&setup, &front.image("app:1"));
        assert!(store.count("PUT /") > 0 && store.count("?again") > 0);
        assert!(front.count(ENCODED_LOGIN) > 0);
        assert_eq!(store.count(ENCODED_LOGIN), 0);
    }
}

#[test]
fn a_login_for_loopback_passes_no_proxy() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let proxy = Proxy::before(&registry.host, |_| Answer::status(400));
    log_in(&setup.root, &registry.host);
    let line = format!("app.jar --base scratch --to {}", registry.image("app:1"));
    let url = format!("http://{}", proxy.host);
    let variables = ["http_proxy", "HTTPS_PROXY"].map(|name| (name, &url));
    setup.command(&line).envs(variables).run().success();
    assert_eq!(proxy.count(""), 0);
}

#[test]
fn plain_http_to_a_name_that_is_not_known_as_loopback_needs_the_flag() {
    let (setup, registry) = (Setup::new(), Registry::open());
    // This short form reaches the same registry.
    let host = registry.host.replace("127.0.0.1", "127.1");
    let line = format!("app.jar --base scratch --to docker://{host}/app:1");
    let flag = format!("--plain-http {host}");
    setup.image(&line).refusal(&[&flag]);
    setup.image(&format!("{line} {flag}")).success();
}

#[test]
fn a_login_does_not_answer_a_challenge_from_behind_a_redirect() {
    let (setup, registry) = (Setup::new(), Registry::with_password());
    let issuer = Proxy::before(&registry.host, |_| Answer::status(401));
    let realm = format!("http://{}/token", issuer.host);
    let other = Proxy::on("127.0.0.2", &registry.host, move |_| {
        Answer::challenge(&realm)
    });
    let elsewhere = other.host.clone();
    let front = Proxy::before(&registry.host, move |head| {
        Answer::location(307, &format!("http://{elsewhere}{}", target(head)))
    });
    log_in(&setup.root, &front.host);
    let outcome = setup.attempt("scratch", &front.image("app:1"));
    assert_eq!(issuer.count("") + other.count(ENCODED_LOGIN), 0);
    outcome.refusal(&["redirect"]);
}
