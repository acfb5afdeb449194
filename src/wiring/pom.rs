//! Finds things in a `pom.xml`, and places to add to it.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::Edit;
use crate::error::{Error, Result};

pub struct Pom<'a> {
    pub path: &'a Path,
    document: Document<'a>,
}

impl<'a> Pom<'a> {
    pub fn parse(path: &'a Path, text: &'a str) -> Result<Self> {
        match Document::parse(text) {
            Ok(document) => Ok(Self { path, document }),
            Err(fault) => Err(Error::new(
                format!("`{}` is not valid XML: {fault}", path.display()),
                "Correct it",
            )),
        }
    }

    pub fn root(&self) -> Node<'_, 'a> {
        self.document.root_element()
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        value(self.root(), &["properties", name])
    }

    /// `section` leads from the root to a `<plugins>` element.
    pub fn plugin(&self, section: &[&str], artifact: &str) -> Option<Node<'_, 'a>> {
        find(self.root(), section)?
            .children()
            .find(|plugin| value(*plugin, &["artifactId"]) == Some(artifact))
    }

    /// The parent's POM, if it lies in this project.
    pub fn parent_path(&self) -> Option<PathBuf> {
        let parent = find(self.root(), &["parent"])?;
        let relative =
            find(parent, &["relativePath"]).map_or(Some(".."), |given| value(given, &[]))?;
        let mut path = self.path.parent()?.join(relative);
        if path.is_dir() {
            path.push("pom.xml");
        }
        let text = crate::text::read(&path).ok()?;
        let is_named = value(Pom::parse(&path, &text).ok()?.root(), &["artifactId"])
            == value(parent, &["artifactId"]);
        is_named.then_some(path)
    }

    /// Adds `text`, indented by twos, as the last child of the element that `names` lead to from
    /// `start`. Missing elements are added around it.
    pub fn append(&self, start: Node, names: &[&str], text: &str) -> Edit {
        let existing = (0..=names.len())
            .rev()
            .find_map(|depth| Some((find(start, &names[..depth])?, depth)));
        let (parent, depth) = existing.unwrap_or((start, 0));
        let text = names[depth..]
            .iter()
            .rev()
            .fold(text.trim_end().to_owned(), |inner, name| {
                element(name, &inner)
            });
        let source = self.document.input_text();
        let range = parent.range();
        let name = parent.tag_name().name();
        let lines = self.indent(&text, parent.ancestors().count() - 1);
        let (replaced, insertion) = match source[..range.end].strip_suffix("/>") {
            Some(open) => (open.len()..range.end, format!(">{lines}</{name}>")),
            None => {
                let end = source[..source[..range.end].rfind("</").unwrap_or(range.end)]
                    .trim_end()
                    .len();
                (end..end, lines)
            }
        };
        let line = self.document.text_pos_at(range.start).row;
        Edit {
            path: self.path.to_owned(),
            place: format!("inside the `<{name}>` of line {line}"),
            text,
            replaced,
            insertion,
        }
    }

    /// Each line after a line break, in the file's own indentation.
    fn indent(&self, text: &str, depth: usize) -> String {
        let first_gap = self
            .root()
            .first_element_child()
            .and_then(|first| first.prev_sibling()?.text()?.rsplit_once('\n'));
        let unit = first_gap.map_or("  ", |(_, unit)| unit);
        let reindent = |line: &str| {
            let own = (line.len() - line.trim_start().len()) / 2;
            format!("\n{}{}", unit.repeat(depth + own), line.trim_start())
        };
        text.lines().map(reindent).collect()
    }
}

pub fn find<'a, 'input>(start: Node<'a, 'input>, names: &[&str]) -> Option<Node<'a, 'input>> {
    names.iter().try_fold(start, |node, name| {
        node.children()
            .find(|child| child.tag_name().name() == *name)
    })
}

pub fn value<'a>(start: Node<'a, '_>, names: &[&str]) -> Option<&'a str> {
    find(start, names)?
        .text()
        .map(str::trim)
        .filter(|text| !text.is_empty())
}

/// An element around lines of XML.
pub fn element(name: &str, inner: &str) -> String {
    let indented: String = inner.lines().map(|line| format!("  {line}\n")).collect();
    format!("<{name}>\n{indented}</{name}>")
}

/// An element around text.
pub fn leaf(name: &str, text: &str) -> String {
    let escaped = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('\n', "&#10;");
    format!("<{name}>{escaped}</{name}>")
}
