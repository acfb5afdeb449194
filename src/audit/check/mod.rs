//! Finds what would fail or surprise at run time.

mod build_times;
mod libraries;
mod structure;

use serde::Serialize;

use crate::error::Result;
use crate::packaged::Packaged;
use crate::settings::{CheckSettings, wildcard};

/// Errors first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    DamagedEntry,
    CompressedLibrary,
    IndexMismatch,
    StartClass,
    TooNew,
    DuplicateClass,
    TwoVersions,
    TestLibrary,
    HiddenProvider,
    BuildTime,
}

impl Rule {
    pub fn is_error(self) -> bool {
        self <= Self::TooNew
    }

    /// Its name, and the way out.
    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::DamagedEntry => ("damaged-entry", "Fetch the file again, then pack again"),
            Self::CompressedLibrary => {
                ("compressed-library", "Pack again, or re-zip with `zip -0`")
            }
            Self::IndexMismatch => (
                "index-mismatch",
                "Pack again, in place of patching the archive",
            ),
            Self::StartClass => ("start-class", "Pack again with `--main-class`"),
            Self::TooNew => (
                "too-new",
                "Run a newer Java, compile with `--release`, or use an older library",
            ),
            Self::DuplicateClass => (
                "duplicate-class",
                "Exclude one of them; `inspect --which` lists all suppliers",
            ),
            Self::TwoVersions => ("two-versions", "Keep one version"),
            Self::TestLibrary => ("test-library", "Give it the test scope, or use `--exclude`"),
            Self::HiddenProvider => (
                "hidden-provider",
                "If you need it, run the form that `bootpack extract` writes",
            ),
            Self::BuildTime => ("build-time", "Leave the time out, or set a fixed one"),
        }
    }
}

#[derive(Serialize)]
pub struct Finding {
    #[serde(skip)]
    pub rule: Rule,
    /// `RULE:SUBJECT`, as `accept` takes it.
    pub id: String,
    pub severity: &'static str,
    pub message: String,
    pub hint: &'static str,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, rule: Rule, subject: &str, message: impl Into<String>) {
        let (name, hint) = rule.describe();
        self.0.push(Finding {
            rule,
            id: format!("{name}:{subject}"),
            severity: if rule.is_error() { "error" } else { "warning" },
            message: message.into(),
            hint,
        });
    }
}

#[derive(Serialize)]
pub struct Checkup {
    pub archive: String,
    pub passed: bool,
    pub findings: Vec<Finding>,
    pub accepted: Vec<Finding>,
    pub notes: Vec<String>,
}

pub fn check(archive: &Packaged, settings: &CheckSettings) -> Result<Checkup> {
    let roots = archive.roots()?;
    let found = &mut Findings::default();
    structure::damage(archive, &roots, found)?;
    structure::indexes(archive, found);
    structure::start_class(archive, &roots, found);
    if let Some(java) = settings.java {
        structure::too_new(&roots, java, found)?;
    }
    libraries::duplicate_classes(&roots, found)?;
    libraries::two_versions(&roots, found);
    libraries::misplaced(&roots, found);
    build_times::find(archive, &roots, found)?;
    let mut findings = std::mem::take(&mut found.0);
    findings.sort_by_key(|finding| finding.rule);

    let (mut accepted, mut notes) = (Vec::new(), Vec::new());
    for text in &settings.accept {
        let pattern = wildcard(text)?;
        let known = accepted.len();
        accepted.extend(findings.extract_if(.., |finding| {
            pattern.is_match(&finding.id) || finding.rule.describe().0 == text
        }));
        if accepted.len() == known {
            notes.push(format!("`{text}` is accepted, but matches no finding"));
        }
    }
    if !archive.is_packed() && archive.start_class().is_none() {
        notes.push(format!(
            "`{}` names no `Main-Class`, so it is checked as a library",
            archive.name()
        ));
    }
    Ok(Checkup {
        archive: archive.name().to_owned(),
        passed: !findings
            .iter()
            .any(|finding| settings.strict || finding.rule.is_error()),
        findings,
        accepted,
        notes,
    })
}
