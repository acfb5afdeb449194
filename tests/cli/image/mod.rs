//! `bootpack image`, judged by a real registry, skopeo and umoci.

mod additions;
mod certificates;
mod content;
mod engine;
mod faults;
mod layers;
mod logins;
mod platforms;
mod proxy;
mod thin_jars;
mod tokens;
mod training;
mod transports;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::containers::{self, isolated};
use crate::support::{BOOTPACK, Library, Outcome, Project, Run, sha256, tool_home};

/// A project with a small `app.jar`, and a small base at `oci:base:1`.
struct Setup {
    project: Project,
    root: PathBuf,
}

impl Setup {
    fn new() -> Self {
        let project = Project::hello();
        project
            .library("lib/a-1.0.jar", Library::with("a.txt", "a"))
            .library("lib/b-1.0-SNAPSHOT.jar", Library::with("b.txt", "b"))
            .file("runtime/release", "the base's file");
        project.build().pack();
        let root = project.path("");
        containers::make_base(&root, "runtime");
        Self { project, root }
    }

    fn command(&self, line: &str) -> Command {
        let mut command = isolated(BOOTPACK, &self.root);
        command.arg("image").args(line.split_whitespace());
        command
    }

    fn image(&self, line: &str) -> Outcome {
        self.command(line).run()
    }

    fn attempt(&self, base: &str, to: &str) -> Outcome {
        self.image(&format!("app.jar --base {base} --to {to} --json"))
    }

    #[track_caller]
    fn publish(&self, base: &str, to: &str) -> Value {
        self.attempt(base, to).success().json()
    }

    #[track_caller]
    fn copy(&self, arguments: &str) {
        containers::copy(&self.root, arguments);
    }

    #[track_caller]
    fn inspect(&self, arguments: &str) -> Value {
        let line = format!("skopeo inspect --tls-verify=false {arguments}");
        containers::tool(&self.root, &line).json()
    }

    /// Puts a blob into a layout, and returns its descriptor.
    fn store(&self, layout: &str, bytes: &[u8], media_type: &str) -> Value {
        let hex = sha256(bytes);
        self.project
            .file(&format!("{layout}/blobs/sha256/{hex}"), bytes);
        json!({"mediaType": media_type, "digest": format!("sha256:{hex}"), "size": bytes.len()})
    }

    /// Makes this manifest or index the layout's only image.
    fn store_top(&self, layout: &str, top: &Value, media_type: &str) {
        let listed = self.store(layout, top.to_string().as_bytes(), media_type);
        let index = json!({"schemaVersion": 2, "manifests": [listed]});
        self.project
            .file(&format!("{layout}/index.json"), index.to_string());
    }

    /// Has crane read every blob, and check all digests and sizes.
    #[track_caller]
    fn validate(&self, arguments: &str) {
        let crane = tool_home("CRANE_HOME").join("bin/crane");
        let mut command = isolated(crane, &self.root);
        command
            .arg("validate")
            .args(arguments.split(' '))
            .run()
            .success();
    }

    /// The lines of `tar -tv` for a layer of the layout `out`, each as mode, owner and path.
    fn listing(&self, layer: &Value) -> Vec<String> {
        let line = format!(
            "tar --numeric-owner -tvzf out/blobs/sha256/{}",
            hex(&layer["digest"])
        );
        let columns = |line: &str| {
            let words: Vec<_> = line.split_whitespace().collect();
            format!("{} {} {}", words[0], words[1], words[5..].join(" "))
        };
        containers::tool(&self.root, &line)
            .stdout
            .lines()
            .map(columns)
            .collect()
    }

    /// The file system of an image. Both tools check every digest on the way.
    #[track_caller]
    fn unpack(&self, source: &str) -> PathBuf {
        let _ = fs::remove_dir_all(self.root.join("bundle"));
        self.copy(&format!("{source} oci:pulled:1"));
        containers::tool(
            &self.root,
            "umoci unpack --rootless --image pulled:1 bundle",
        );
        self.root.join("bundle/rootfs")
    }

    #[track_caller]
    fn assert_complete(&self, source: &str) {
        let root = self.unpack(source);
        for file in ["opt/java/release", "app/app.jar", "app/lib/a-1.0.jar"] {
            assert!(root.join(file).is_file(), "{source} lacks {file}");
        }
    }
}

fn hex(digest: &Value) -> &str {
    &digest.as_str().unwrap()["sha256:".len()..]
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn layer_names(report: &Value, only_written: bool) -> Vec<&str> {
    let layers = report["layers"].as_array().unwrap().iter();
    layers
        .filter(|layer| !only_written || layer["written"] == true)
        .map(|layer| layer["name"].as_str().unwrap())
        .collect()
}
