//! Finds things in a `pom.xml`, and places to add to it.

use std::path::PathBuf;

use super::changes::Edit;
use crate::error::Result;
use crate::files::is_same;
use crate::text::xml::Element;
use crate::text::{self};

pub const PLUGINS: [&str; 2] = ["build", "plugins"];
/// A cycle of parents is Maven's to report.
const MAX_PARENTS: usize = 16;

pub struct Pom {
    pub path: PathBuf,
    pub text: String,
    pub root: Element,
}

impl Pom {
    fn read(path: PathBuf) -> Result<Self> {
        let text = text::read(&path)?;
        let root = Element::parse(&text, &path.to_string_lossy())?;
        Ok(Self { path, text, root })
    }

    /// A POM and its parents in the project, nearest first.
    pub fn lineage(path: PathBuf) -> Result<Vec<Self>> {
        let poms = std::iter::successors(Some(Self::read(path)?), Self::parent);
        Ok(poms.take(MAX_PARENTS).collect())
    }

    /// A POM and its modules at any depth, those of profiles too.
    pub fn reactor(path: PathBuf) -> Result<Vec<Self>> {
        let (mut poms, mut pending) = (Vec::<Self>::new(), vec![path]);
        while let Some(path) = pending.pop() {
            if poms.iter().any(|known| is_same(&known.path, &path)) {
                continue;
            }
            let pom = Self::read(path)?;
            let modules = pom.listed(&["modules"]);
            let modules = modules.map(|module| pom.neighbour(module.text()));
            pending.extend(modules.filter(|path| path.is_file()).rev());
            poms.push(pom);
        }
        Ok(poms)
    }

    /// The children of a section, in each profile and outside them.
    fn listed<'a>(&'a self, section: &'a [&str]) -> impl DoubleEndedIterator<Item = &'a Element> {
        let profiles = self.root.find(&["profiles"]).into_iter();
        let owners = profiles.flat_map(|all| &all.children).chain([&self.root]);
        let lists = owners.filter_map(|owner| owner.find(section));
        lists.flat_map(|list| &list.children)
    }

    /// Whether a build, with some profile or without, has this plugin.
    pub fn runs(&self, artifact: &str) -> bool {
        self.listed(&PLUGINS)
            .any(|plugin| is_named(plugin, artifact))
    }

    /// Those in `pluginManagement` too.
    pub fn declarations<'a>(&'a self, artifact: &'a str) -> impl Iterator<Item = &'a Element> {
        let managed = self.listed(&["build", "pluginManagement", "plugins"]);
        let all = self.listed(&PLUGINS).chain(managed);
        all.filter(|plugin| is_named(plugin, artifact))
    }

    pub fn depends_on(&self, other: &Self) -> bool {
        let artifact = other.root.value(&["artifactId"]).unwrap_or_default();
        self.listed(&["dependencies"])
            .any(|dependency| is_named(dependency, artifact))
    }

    fn neighbour(&self, relative: &str) -> PathBuf {
        let path = self.path.with_file_name("").join(relative);
        if path.is_dir() {
            path.join("pom.xml")
        } else {
            path
        }
    }

    fn parent(&self) -> Option<Self> {
        let named = self.root.find(&["parent"])?;
        let relative = named
            .find(&["relativePath"])
            .map_or(Some(".."), |given| given.value(&[]))?;
        let parent = Self::read(self.neighbour(relative)).ok()?;
        (parent.root.value(&["artifactId"]) == named.value(&["artifactId"])).then_some(parent)
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.root.value(&["properties", name])
    }

    /// `section` leads from the root to a `<plugins>` element.
    pub fn plugin(&self, section: &[&str], artifact: &str) -> Option<&Element> {
        let mut plugins = self.root.find(section)?.children.iter();
        plugins.find(|plugin| is_named(plugin, artifact))
    }

    /// Adds `text`, indented by twos, as the last child of the element that `names` lead to.
    /// Missing elements are added around it.
    pub fn append(&self, names: &[&str], text: &str) -> Edit {
        let start = &self.root;
        let existing = (0..=names.len())
            .rev()
            .find_map(|depth| Some((start.find(&names[..depth])?, depth)));
        let (parent, depth) = existing.unwrap_or((start, 0));
        let text = names[depth..]
            .iter()
            .rev()
            .fold(text.trim_end().to_owned(), |inner, name| {
                element(name, &inner)
            });
        let (replaced, insertion) = parent.appending(&self.text, &self.indent(&text, parent.depth));
        Edit {
            path: self.path.clone(),
            action: format!(
                "Add to {}, inside the `<{}>` of line {}",
                self.path.display(),
                parent.name,
                parent.line
            ),
            text,
            replaced,
            insertion,
        }
    }

    /// Each line after a line break, in the file's own indentation.
    fn indent(&self, text: &str, depth: usize) -> String {
        let gap = self
            .root
            .children
            .first()
            .and_then(|first| self.text[..first.range.start].rsplit_once('\n'));
        let unit = gap
            .map(|(_, unit)| unit)
            .filter(|unit| unit.trim().is_empty())
            .unwrap_or("  ");
        let reindent = |line: &str| {
            let own = (line.len() - line.trim_start().len()) / 2;
            format!("\n{}{}", unit.repeat(depth + own), line.trim_start())
        };
        text.lines().map(reindent).collect()
    }
}

fn is_named(element: &Element, artifact: &str) -> bool {
    element.value(&["artifactId"]) == Some(artifact)
}

/// An element around lines of XML.
pub fn element(name: &str, inner: &str) -> String {
    let indented: String = inner.lines().map(|line| format!("  {line}\n")).collect();
    format!("<{name}>\n{indented}</{name}>")
}

/// An element around text.
pub fn leaf(name: &str, text: &str) -> String {
    let escaped = html_escape::encode_text(text).replace('\n', "&#10;");
    format!("<{name}>{escaped}</{name}>")
}
