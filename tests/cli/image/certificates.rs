//! TLS: whom the client trusts and what it shows, beside skopeo.

use std::fs;
use std::path::Path;

use super::Setup;
use super::proxy::{Answer, Proxy};
use crate::support::Run;
use crate::support::containers::{Registry, isolated, log_in, make_certificate, tool};

const NAMES: &str = "-addext subjectAltName=IP:127.0.0.1,DNS:registry.localhost";

/// With a certificate as `openssl req -x509` makes it: self-signed, and marked as a CA.
fn self_signed(setup: &Setup, more: &str) -> Registry {
    make_certificate(&setup.root, "server", NAMES);
    Registry::with_tls(&setup.root.join("server"), None, more)
}

/// Makes `NAME.crt` for the key in `request.csr`.
fn sign(folder: &Path, name: &str, options: &str) {
    tool(
        folder,
        &format!("openssl x509 -req -in request.csr -out {name}.crt {options}"),
    );
}

fn install(setup: &Setup, host: &str, file: &str, name: &str) {
    let path = format!(".config/containers/certs.d/{host}/{name}");
    setup.project.file(&path, setup.project.read(file));
}

fn skopeo_pushes(setup: &Setup, image: &str) -> bool {
    let mut skopeo = isolated("skopeo", &setup.root);
    skopeo.args(["--insecure-policy", "copy", "oci:base:1", image]);
    skopeo.run().code == Some(0)
}

#[test]
fn a_self_signed_certificate_works_once_it_is_trusted() {
    let setup = Setup::new();
    let registry = self_signed(&setup, "");
    let image = registry.image("app:1");
    setup
        .attempt("oci:base", &image)
        .refusal(&["not trusted", "certs.d"]);
    assert!(!skopeo_pushes(&setup, &image));

    let mut push = setup.command(&format!("app.jar --base oci:base --to {image}"));
    push.env("SSL_CERT_FILE", "server.crt").run().success();
    setup.assert_complete(&image);

    make_certificate(&setup.root, "other", NAMES);
    install(&setup, &registry.host, "other.crt", "ca.crt");
    setup.attempt(&image, "oci:out").refusal(&["not trusted"]);
    install(&setup, &registry.host, "server.crt", "ca.crt");
    setup.publish(&image, "oci:out");
    assert!(skopeo_pushes(&setup, &image));

    let unnamed = registry.host.replace("127.0.0.1", "localhost");
    install(&setup, &unnamed, "server.crt", "ca.crt");
    let image = format!("docker://{unnamed}/app:1");
    setup
        .attempt("scratch", &image)
        .refusal(&["not valid for name"]);
    assert!(!skopeo_pushes(&setup, &image));
}

#[test]
fn a_trusted_certificate_that_has_expired_is_refused() {
    let setup = Setup::new();
    let request =
        "req -new -newkey rsa:2048 -nodes -keyout server.key -out request.csr -subj /CN=old";
    tool(
        &setup.root,
        &format!("openssl {request} {NAMES} -addext basicConstraints=CA:TRUE"),
    );
    setup.project.file("index", "").file(
        "ca.cnf",
        "[ca]\ndefault_ca=own\n[own]\ndatabase=index\nserial=serial\npolicy=any\ncopy_extensions=copy\n\
         [any]\ncommonName=supplied\n",
    );
    let line = "openssl ca -batch -config ca.cnf -selfsign -keyfile server.key -in request.csr -md sha256 \
                -create_serial -outdir . -out server.crt -startdate 20000101000000Z -enddate 20010101000000Z";
    tool(&setup.root, line);
    let registry = Registry::with_tls(&setup.root.join("server"), None, "");
    install(&setup, &registry.host, "server.crt", "ca.crt");
    setup
        .attempt("scratch", &registry.image("app:1"))
        .refusal(&["expired", "clock"]);
    assert!(!skopeo_pushes(&setup, &registry.image("app:1")));
}

#[test]
fn certs_d_supplies_a_private_ca_and_a_client_certificate() {
    let setup = Setup::new();
    make_certificate(&setup.root, "ca", "");
    let request = "req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -out request.csr";
    tool(
        &setup.root,
        &format!("openssl {request} -keyout server.key -subj /CN=leaf {NAMES}"),
    );
    sign(
        &setup.root,
        "server",
        "-CA ca.crt -CAkey ca.key -copy_extensions copy",
    );
    sign(&setup.root, "client", "-CA ca.crt -CAkey ca.key");
    let clients = setup.root.join("ca.crt");
    let registry = Registry::with_tls(&setup.root.join("server"), Some(&clients), "");
    let (host, image) = (&registry.host, registry.image("app:1"));

    install(&setup, host, "ca.crt", "ca.crt");
    setup
        .attempt("oci:base", &image)
        .refusal(&["client certificate"]);
    install(&setup, host, "client.crt", "client.cert");
    setup
        .attempt("oci:base", &image)
        .refusal(&["client.key", "missing"]);
    assert!(!skopeo_pushes(&setup, &image));
    install(&setup, host, "server.key", "client.key");
    setup.publish("oci:base", &image);
    setup.assert_complete(&image);
    assert!(skopeo_pushes(&setup, &image));

    install(&setup, host, "app.jar", "more.crt");
    setup.attempt("oci:base", &image).refusal(&["more.crt"]);
}

#[test]
fn plain_http_needs_no_certificates_on_the_machine() {
    let (setup, registry) = (Setup::new(), Registry::open());
    fs::create_dir(setup.root.join("none")).unwrap();
    let mut push = setup.command(&format!(
        "app.jar --base oci:base --to {}",
        registry.image("app:1")
    ));
    push.env("SSL_CERT_FILE", "missing")
        .env("SSL_CERT_DIR", "none");
    push.run().success();
    setup.assert_complete(&registry.image("app:1"));
}

#[test]
fn tls_goes_through_the_proxy_on_few_connections() {
    let setup = Setup::new();
    let registry = self_signed(&setup, "");
    let proxy = Proxy::before(&registry.host, |_| Answer::Tunnel);
    install(&setup, "registry.localhost", "server.crt", "ca.crt");
    let mut push = setup.command("app.jar --base oci:base --to docker://registry.localhost/app:1");
    push.env("HTTPS_PROXY", format!("http://{}", proxy.host))
        .run()
        .success();
    let connections = proxy.count("CONNECT registry.localhost:443");
    assert!((1..=6).contains(&connections), "{connections}");
    setup.assert_complete(&registry.image("app:1"));

    let outcome = push.env("HTTPS_PROXY", "http://me:hush hush@").run();
    assert!(!outcome.refusal(&["`HTTPS_PROXY`"]).stderr.contains("hush"));
}

#[test]
fn a_login_for_tls_reaches_a_token_service_without_it_only_by_the_flag() {
    let setup = Setup::new();
    let issuer = Proxy::before("", |_| Answer::status(401));
    // This short form is not known as loopback.
    let host = issuer.host.replace("127.0.0.1", "127.1");
    let registry = self_signed(
        &setup,
        &format!("auth: {{silly: {{realm: 'http://{host}/', service: tests}}}}"),
    );
    install(&setup, &registry.host, "server.crt", "ca.crt");
    log_in(&setup.root, &registry.host);
    let line = format!("app.jar --base scratch --to {}", registry.image("app:1"));
    let flag = format!("--plain-http {host}");
    setup.image(&line).refusal(&["without TLS", &flag]);
    assert_eq!(issuer.count(""), 0);
    setup.image(&format!("{line} {flag}")).refusal(&["denied"]);
    assert_eq!(issuer.count("Basic "), 1);
}
