//! The settings of `bootpack image`: its flags, or the table `[image]`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::forms::{key_values, one_or_many};

#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ImageSettings {
    /// The image with a Java runtime to build on: docker://NAME, oci:DIR[:TAG],
    /// docker-archive:FILE[:NAME], or scratch for none
    #[arg(long, value_name = "REF")]
    pub base: Option<String>,

    /// Where the image goes: docker://NAME, oci:DIR[:TAG] or docker-archive:FILE[:NAME]
    #[arg(long, value_name = "REF")]
    pub to: Option<String>,

    /// [default: linux/amd64, or that of a base that has only one]
    #[arg(long, value_name = "OS/ARCH[/VARIANT]")]
    pub platform: Option<String>,

    /// The user that runs the application [default: 1000:1000]
    #[arg(long, value_name = "USER[:GROUP]")]
    pub user: Option<String>,

    /// A label; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    #[serde(deserialize_with = "key_values")]
    pub label: Vec<String>,

    /// An environment variable; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    #[serde(deserialize_with = "key_values")]
    pub env: Vec<String>,

    /// A port to expose; repeatable
    #[arg(long, value_name = "PORT[/udp]")]
    #[serde(deserialize_with = "super::forms::texts")]
    pub port: Vec<String>,

    /// An option for `java` in the default entry point; repeatable
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    #[serde(deserialize_with = "one_or_many")]
    pub jvm_option: Vec<String>,

    /// One word of another entry point; repeatable
    #[arg(
        long,
        value_name = "WORD",
        allow_hyphen_values = true,
        conflicts_with = "jvm_option"
    )]
    #[serde(deserialize_with = "one_or_many")]
    pub entrypoint: Vec<String>,

    /// A registry to reach by plain HTTP, as those on loopback are; repeatable
    #[arg(long, value_name = "HOST[:PORT]")]
    #[serde(deserialize_with = "one_or_many")]
    pub plain_http: Vec<String>,

    /// What the paths in `base` and in `to` are relative to.
    #[arg(skip)]
    #[serde(skip)]
    pub folders: [PathBuf; 2],
}

impl ImageSettings {
    /// `weaker` stands in a file in `folder`.
    pub fn or(self, weaker: Self, folder: &Path) -> Self {
        Self {
            folders: [&self.base, &self.to].map(|flag| {
                if flag.is_some() {
                    PathBuf::new()
                } else {
                    folder.to_owned()
                }
            }),
            base: self.base.or(weaker.base),
            to: self.to.or(weaker.to),
            platform: self.platform.or(weaker.platform),
            user: self.user.or(weaker.user),
            label: [weaker.label, self.label].concat(),
            env: [weaker.env, self.env].concat(),
            port: [weaker.port, self.port].concat(),
            jvm_option: [weaker.jvm_option, self.jvm_option].concat(),
            entrypoint: if self.entrypoint.is_empty() {
                weaker.entrypoint
            } else {
                self.entrypoint
            },
            plain_http: [weaker.plain_http, self.plain_http].concat(),
        }
    }
}
