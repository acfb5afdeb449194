//! The calls of the OCI distribution API.

use std::io::Write;
use std::sync::Arc;

use serde::Deserialize;
use ureq::http::Method;

use super::address::{self, Address};
use super::answer::Answer;
use super::explain::explain;
use super::fault::{Attempt, Fault, with_retries};
use super::greeting::{Greeting, greet};
use super::http::{Body, Http, Request};
use super::meter::Meter;
use super::session::Session;
use super::trust;
use crate::archive::{Region, Scratch};
use crate::deploy::image::blob::{
    self, Blob, Descriptor, INDEX_TYPE, MANIFEST_TYPE, MAX_JSON_BYTES,
};
use crate::error::{IoContext, Result};
use crate::progress::Progress;
use crate::settings::{ImageName, Network};

const MANIFEST_TYPES: [&str; 4] = [
    MANIFEST_TYPE,
    INDEX_TYPE,
    "application/vnd.docker.distribution.manifest.v2+json",
    "application/vnd.docker.distribution.manifest.list.v2+json",
];
const MAX_TAG_PAGES: usize = 5;
const DOWNLOAD_BUFFER: usize = 128 << 10;
const READ: &str = "read";
const PUSH: &str = "push to";

/// One repository of a registry. Threads share its token and its connections.
pub struct Registry {
    session: Session,
    name: ImageName,
    /// The base's repository, if it is on this registry.
    mount_source: Option<String>,
}

#[derive(Deserialize)]
struct TagList {
    tags: Vec<String>,
}

impl Registry {
    pub fn for_pull(name: &ImageName, network: &Network) -> Result<Self> {
        Self::connect(name, READ, "pull", None, network)
    }

    /// Logs in, so that a wrong address or login fails before any work. `base` may be anywhere.
    pub fn for_push(name: &ImageName, base: Option<&ImageName>, network: &Network) -> Result<Self> {
        let neighbour = base.filter(|base| base.registry.eq_ignore_ascii_case(&name.registry));
        let source = neighbour.map(|base| base.repository.clone());
        let registry = Self::connect(name, PUSH, "pull,push", source, network)?;
        registry.retrying(PUSH, || registry.check_login())?;
        Ok(registry)
    }

    fn connect(
        name: &ImageName,
        action: &str,
        rights: &str,
        mount_source: Option<String>,
        network: &Network,
    ) -> Result<Self> {
        let tls = trust::client_config(&name.registry, &network.certificate_folders)?;
        let http = Http::new(network, tls);
        let Greeting { root, challenge } = with_retries(|| greet(&http, &name.registry))
            .map_err(|fault| explain(fault, action, name, None))?;
        let scope = format!("repository:{}:{rights}", name.repository);
        let others = mount_source
            .iter()
            .filter(|&other| *other != name.repository);
        let more_scopes = others
            .map(|other| format!("repository:{other}:pull"))
            .collect();
        Ok(Self {
            session: Session::new(http, root, challenge, name, scope, more_scopes),
            name: name.clone(),
            mount_source,
        })
    }

    fn check_login(&self) -> Attempt<()> {
        let answer = self.send(Method::GET, self.session.root.clone())?;
        let has_login = self
            .session
            .credentials()
            .map(|found| found.login.is_some());
        match (answer.success().map(Answer::discard), has_login) {
            // Anyone gets a token, but not one that can push. And some registries take a token
            // only for its repository.
            (Ok(()), Some(false)) => {}
            (Err(Fault::Refused(refusal)), _) if matches!(refusal.status, 401 | 403) => {}
            (outcome, _) => return outcome,
        }
        self.start_upload().map(|upload| self.cancel(upload))
    }

    /// `version` is a tag, or a digest, which is checked.
    pub fn manifest(&self, version: &str) -> Result<Region> {
        self.retrying(READ, || self.fetch_manifest(version))
    }

    /// For an optimisation, so it is tried once and any fault means none.
    pub fn earlier_manifest(&self, version: &str) -> Option<Region> {
        self.fetch_manifest(version).ok()
    }

    fn fetch_manifest(&self, version: &str) -> Attempt<Region> {
        let request = Request {
            accept: &MANIFEST_TYPES.join(", "),
            ..Request::new(Method::GET, self.address("manifests", version)?)
        };
        let bytes = self
            .session
            .send(&request)?
            .success()?
            .bytes(MAX_JSON_BYTES)?;
        let manifest = Region::memory(&self.name_of(version), bytes);
        if is_digest(version) && blob::digest(&manifest)? != version {
            return Err(blob::wrong_digest(manifest.name(), version).into());
        }
        Ok(manifest)
    }

    /// For an optimisation: those of the first pages that come without a fault.
    pub fn tags(&self) -> Vec<String> {
        let mut next = self.address("tags", "list").ok();
        let pages = std::iter::from_fn(|| {
            let answer = self
                .send(Method::GET, next.take()?)
                .and_then(Answer::success)
                .ok()?;
            next = answer.next_page();
            serde_json::from_slice::<TagList>(&answer.bytes(MAX_JSON_BYTES).ok()?).ok()
        });
        pages
            .take(MAX_TAG_PAGES)
            .flat_map(|page| page.tags)
            .collect()
    }

    /// The caller checks the digest.
    pub fn pull_blob(&self, descriptor: &Descriptor, progress: &Progress) -> Result<Region> {
        let name = self.name_of(&descriptor.digest);
        let meter = Meter::new(progress, descriptor.size);
        self.retrying(READ, || {
            let address = self.address("blobs", &descriptor.digest)?;
            let mut answer = self.send(Method::GET, address)?.success()?;
            let (mut file, mut size) = (Scratch::file()?, 0);
            let mut buffer = vec![0; DOWNLOAD_BUFFER];
            while let count @ 1.. = answer.read(&mut buffer)? {
                size += count as u64;
                if size > descriptor.size {
                    return Err(blob::wrong_digest(&name, &descriptor.digest).into());
                }
                file.write_all(&buffer[..count])
                    .writing(&tempfile::env::temp_dir())?;
                meter.reach(size);
            }
            Ok(Region::scratch(&name, Arc::new(file), 0, size))
        })
    }

    pub fn has_blob(&self, descriptor: &Descriptor) -> Result<bool> {
        self.retrying(PUSH, || self.look_for(descriptor))
    }

    fn look_for(&self, descriptor: &Descriptor) -> Attempt<bool> {
        let answer = self.send(Method::HEAD, self.address("blobs", &descriptor.digest)?)?;
        match answer.status() {
            // Some registries deny what they lack. A real denial meets the upload, and has words.
            401 | 403 | 404 => Ok(false),
            _ => answer.success().map(|_| true),
        }
    }

    /// Links a blob of the base, if that is on this registry and the registry agrees.
    pub fn mount(&self, descriptor: &Descriptor) -> bool {
        let Some(source) = &self.mount_source else {
            return false;
        };
        let query = [("mount", &*descriptor.digest), ("from", source)];
        let outcome = with_retries(|| {
            let address = with_query(&self.address("blobs/uploads", "")?, &query)?;
            self.send(Method::POST, address)?.success()
        });
        outcome.is_ok_and(|answer| {
            let is_mounted = answer.status() == 201;
            let location = answer.location();
            answer.discard();
            // A registry that declines starts an upload instead.
            if !is_mounted && let Ok(upload) = location {
                self.cancel(upload);
            }
            is_mounted
        })
    }

    pub fn push_blob(&self, blob: &Blob, progress: &Progress) -> Result<()> {
        let meter = Meter::new(progress, blob.descriptor.size);
        let mut may_have_arrived = false;
        self.retrying(PUSH, || {
            // The registry may have stored it, and only the answer was lost.
            if may_have_arrived && self.look_for(&blob.descriptor)? {
                meter.reach(blob.descriptor.size);
                return Ok(());
            }
            let address = with_query(
                &self.start_upload()?,
                &[("digest", &blob.descriptor.digest)],
            )?;
            may_have_arrived = true;
            self.put(address, "application/octet-stream", &blob.region, &meter)
        })
    }

    /// `manifest` may be an index.
    pub fn push_manifest(&self, version: &str, manifest: &Blob) -> Result<()> {
        let (media_type, unseen) = (&manifest.descriptor.media_type, Progress::default());
        let meter = Meter::new(&unseen, 0);
        self.retrying(PUSH, || {
            self.put(
                self.address("manifests", version)?,
                media_type,
                &manifest.region,
                &meter,
            )
        })
    }

    fn start_upload(&self) -> Attempt<Address> {
        let answer = self
            .send(Method::POST, self.address("blobs/uploads", "")?)?
            .success()?;
        let location = answer.location();
        answer.discard();
        location
    }

    /// A courtesy: registries also clear away uploads that were left open.
    fn cancel(&self, upload: Address) {
        let _ = self.send(Method::DELETE, upload).map(Answer::discard);
    }

    fn put<'a>(
        &self,
        address: Address,
        media_type: &'a str,
        content: &'a Region,
        meter: &'a Meter<'a>,
    ) -> Attempt<()> {
        let request = Request {
            body: Body::Upload {
                media_type,
                content,
                meter,
            },
            ..Request::new(Method::PUT, address)
        };
        self.session.send(&request)?.success().map(Answer::discard)
    }

    fn send(&self, method: Method, address: Address) -> Attempt<Answer> {
        self.session.send(&Request::new(method, address))
    }

    fn retrying<T>(&self, action: &str, attempt: impl FnMut() -> Attempt<T>) -> Result<T> {
        with_retries(attempt)
            .map_err(|fault| explain(fault, action, &self.name, Some(&self.session)))
    }

    /// `item` can come from a manifest, so it is escaped.
    fn address(&self, kind: &str, item: &str) -> Attempt<Address> {
        let item = address::escape(item).replace("%3A", ":");
        let path = format!("/v2/{}/{kind}/{item}", self.name.repository);
        self.session
            .root
            .join(&path)
            .ok_or(Fault::Invalid("it names a digest that is too long"))
    }

    fn name_of(&self, version: &str) -> String {
        let joint = if is_digest(version) { '@' } else { ':' };
        format!(
            "{}/{}{joint}{version}",
            self.name.registry, self.name.repository
        )
    }
}

fn is_digest(version: &str) -> bool {
    version.contains(':')
}

fn with_query(address: &Address, pairs: &[(&str, &str)]) -> Attempt<Address> {
    address
        .with_query(pairs)
        .ok_or(Fault::Invalid("it gave an address that is too long"))
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn optimisations_ask_once_and_read_few_pages() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let (log, requests) = channel();
        std::thread::spawn(move || {
            for (index, mut client) in listener.incoming().flatten().enumerate() {
                let lines = BufReader::new(&client).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let status = if head[0].contains("manifests") {
                    503
                } else {
                    200
                };
                log.send(head[0].clone()).unwrap();
                let headers =
                    format!("Link: <list?last={index}>; rel=\"next\"\r\nConnection: close");
                let body = serde_json::json!({"tags": [index.to_string()]});
                write!(client, "HTTP/1.1 {status} Test\r\n{headers}\r\n\r\n{body}").unwrap();
            }
        });
        let name = ImageName::parse(&format!("{host}/app")).unwrap();
        let registry = Registry::for_pull(&name, &Network::resolve(vec![host])).unwrap();
        assert!(registry.earlier_manifest("1").is_none());
        assert_eq!(registry.tags(), ["2", "3", "4", "5", "6"]);
        assert_eq!(
            requests.try_iter().last().unwrap(),
            "GET /v2/app/tags/list?last=5 HTTP/1.1"
        );
    }
}
