//! The settings of `bootpack check`: its flags, or the table `[check]`.

use serde::Deserialize;

use super::forms::one_or_many;

#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckSettings {
    /// The Java version that will run the archive
    #[arg(long, value_name = "N")]
    pub java: Option<u16>,

    /// Exit 1 on warnings too
    #[arg(long)]
    pub strict: bool,

    /// A finding to let pass, by the name in its brackets; `*` is a wildcard; repeatable
    #[arg(long, value_name = "FINDING")]
    #[serde(deserialize_with = "one_or_many")]
    pub accept: Vec<String>,
}

impl CheckSettings {
    pub fn or(self, weaker: Self) -> Self {
        Self {
            java: self.java.or(weaker.java),
            strict: self.strict || weaker.strict,
            accept: [self.accept, weaker.accept].concat(),
        }
    }
}
