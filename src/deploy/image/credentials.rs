//! Logins from Docker's and Podman's configuration and credential helpers.

use docker_credential::{CredentialRetrievalError as Failure, DockerCredential};
use oci_client::secrets::RegistryAuth;

/// The login for a registry, or none. With none, the text says why, should one be needed. It never
/// quotes a helper, whose output may hold a secret.
pub fn find(registry: &str) -> (RegistryAuth, String) {
    let server = if registry == "index.docker.io" {
        "https://index.docker.io/v1/"
    } else {
        registry
    };
    let found = docker_credential::get_credential(server)
        .or_else(|failure| docker_credential::get_podman_credential(registry).map_err(|_| failure));
    let log_in =
        format!("Log in with `docker login {registry}`, and check that the repository exists");
    match found {
        Ok(DockerCredential::UsernamePassword(user, password)) => {
            (RegistryAuth::Basic(user, password), log_in)
        }
        // Azure's convention, which is where such tokens are used.
        Ok(DockerCredential::IdentityToken(token)) => (
            RegistryAuth::Basic("00000000-0000-0000-0000-000000000000".into(), token),
            log_in,
        ),
        Err(Failure::NoCredentialConfigured | Failure::ConfigNotFound) => {
            (RegistryAuth::Anonymous, log_in)
        }
        Err(Failure::HelperFailure { helper, .. }) => (
            RegistryAuth::Anonymous,
            format!("The credential helper `{helper}` gave no login. {log_in}"),
        ),
        Err(other) => (
            RegistryAuth::Anonymous,
            format!("Docker's configuration gave no login ({other}). {log_in}"),
        ),
    }
}
