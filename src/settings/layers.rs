//! Custom layer rules, from `bootpack.toml` or a Maven `layers.xml`.

use std::path::Path;

use globset::GlobMatcher;
use roxmltree::{Document, Node};
use serde::Deserialize;

use super::forms::{LayersSetting, one_or_many};
use super::pattern::glob;
use crate::error::{Error, Result};
use crate::text;

#[derive(Clone, Debug)]
pub enum Layering {
    Default,
    Custom(LayerRules),
}

/// In each list, the first rule that includes an item and does not exclude it wins.
#[derive(Clone, Debug)]
pub struct LayerRules {
    /// Where they stand, for messages.
    pub origin: String,
    pub order: Vec<String>,
    pub files: Vec<Rule>,
    pub libraries: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub layer: String,
    include: Vec<GlobMatcher>,
    exclude: Vec<GlobMatcher>,
    include_modules: bool,
    exclude_modules: bool,
}

impl Rule {
    /// `name` is a path in the archive, or `group:artifact:version`.
    pub fn claims(&self, name: &str, is_module: bool) -> bool {
        let any = |patterns: &[GlobMatcher], modules: bool| {
            (modules && is_module) || patterns.iter().any(|pattern| pattern.is_match(name))
        };
        let includes_all = self.include.is_empty() && !self.include_modules;
        (includes_all || any(&self.include, self.include_modules))
            && !any(&self.exclude, self.exclude_modules)
    }

    pub fn asks_for_groups(&self) -> bool {
        self.include
            .iter()
            .chain(&self.exclude)
            .any(|pattern| !pattern.glob().glob().starts_with('*'))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WrittenLayers {
    order: Vec<String>,
    application: Vec<WrittenRule>,
    dependencies: Vec<WrittenRule>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenRule {
    layer: String,
    #[serde(deserialize_with = "one_or_many")]
    include: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    exclude: Vec<String>,
    include_modules: bool,
    exclude_modules: bool,
}

impl Layering {
    pub const DEFAULT_ORDER: [&str; 4] = [
        "dependencies",
        "spring-boot-loader",
        "snapshot-dependencies",
        "application",
    ];

    pub fn order(&self) -> Vec<&str> {
        match self {
            Self::Default => Self::DEFAULT_ORDER.to_vec(),
            Self::Custom(rules) => rules.order.iter().map(String::as_str).collect(),
        }
    }

    pub fn resolve(setting: Option<LayersSetting>, none: bool) -> Result<Option<Self>> {
        let (written, origin) = match setting {
            _ if none => return Ok(None),
            Some(LayersSetting::Enabled(false)) => return Ok(None),
            Some(LayersSetting::Enabled(true)) | None => return Ok(Some(Self::Default)),
            Some(LayersSetting::Rules(written)) => (written, "[layers]".to_owned()),
            Some(LayersSetting::File(path)) => (read_xml(&path)?, path.display().to_string()),
        };
        check(written, &origin)
            .map(|rules| Some(Self::Custom(rules)))
            .map_err(|error| error.at(origin))
    }
}

fn check(written: WrittenLayers, origin: &str) -> Result<LayerRules> {
    let order = written.order;
    for (index, name) in order.iter().enumerate() {
        let lower = name.to_ascii_lowercase();
        let is_plain = !name.is_empty()
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !is_plain
            || lower == "ext"
            || lower.starts_with("springboot")
            || order[..index].contains(name)
        {
            return Err(Error::new(
                format!("The layer name `{name}` is invalid, reserved or repeated"),
                "Use letters, digits and `-`; `ext` and `springboot…` are reserved",
            ));
        }
    }
    let compile = |rules: Vec<WrittenRule>, pattern: fn(&str) -> Result<GlobMatcher>| {
        let patterns = |texts: Vec<String>| {
            texts
                .iter()
                .map(|text| pattern(text))
                .collect::<Result<_>>()
        };
        let compile_rule = |rule: WrittenRule| {
            if !order.contains(&rule.layer) {
                let message = format!("A rule's layer `{}` is not in the layer order", rule.layer);
                return Err(Error::new(
                    message,
                    "Name every layer in the order, from the least to the most often changed",
                ));
            }
            Ok(Rule {
                layer: rule.layer,
                include: patterns(rule.include)?,
                exclude: patterns(rule.exclude)?,
                include_modules: rule.include_modules,
                exclude_modules: rule.exclude_modules,
            })
        };
        rules
            .into_iter()
            .map(compile_rule)
            .collect::<Result<Vec<_>>>()
    };
    Ok(LayerRules {
        origin: origin.to_owned(),
        files: compile(written.application, glob)?,
        libraries: compile(written.dependencies, coordinates_pattern)?,
        order,
    })
}

/// Spring documents `group:artifact` too, though it never matches there.
fn coordinates_pattern(text: &str) -> Result<GlobMatcher> {
    let lacks_version = text.matches(':').count() == 1 && !text.contains('*');
    glob(&format!("{text}{}", if lacks_version { ":*" } else { "" }))
}

fn read_xml(path: &Path) -> Result<WrittenLayers> {
    let text = text::read(path)?;
    let document = Document::parse(text.trim_start()).map_err(|fault| {
        let message = format!("`{}` is not valid XML: {fault}", path.display());
        Error::new(message, "Correct it; a DOCTYPE is not allowed")
    })?;
    let skipped_lines = text[..text.len() - text.trim_start().len()]
        .matches('\n')
        .count();
    let xml = Xml {
        path,
        skipped_lines,
    };
    let mut layers = WrittenLayers::default();
    for root in xml.children(document.root(), &["layers"])? {
        for section in xml.children(root, &["application", "dependencies", "layerOrder"])? {
            match section.tag_name().name() {
                "application" => layers
                    .application
                    .extend(xml.rules(section, &RULE_PARTS[..2])?),
                "dependencies" => layers.dependencies.extend(xml.rules(section, &RULE_PARTS)?),
                _ => layers
                    .order
                    .extend(xml.children(section, &["layer"])?.into_iter().map(content)),
            }
        }
    }
    Ok(layers)
}

const RULE_PARTS: [&str; 4] = [
    "include",
    "exclude",
    "includeModuleDependencies",
    "excludeModuleDependencies",
];

struct Xml<'a> {
    path: &'a Path,
    skipped_lines: usize,
}

impl Xml<'_> {
    fn children<'a>(&self, parent: Node<'a, 'a>, allowed: &[&str]) -> Result<Vec<Node<'a, 'a>>> {
        let check = |node: Node<'a, 'a>| match node.tag_name().name() {
            name if allowed.contains(&name) => Ok(node),
            name => Err(self.fault(
                node,
                format!("`<{name}>` does not belong here"),
                format!("Use `<{}>`", allowed.join(">`, `<")),
            )),
        };
        parent
            .children()
            .filter(Node::is_element)
            .map(check)
            .collect()
    }

    fn rules(&self, section: Node, parts: &[&str]) -> Result<Vec<WrittenRule>> {
        let read = |into: Node| {
            let unnamed = || {
                self.fault(
                    into,
                    "`<into>` names no layer".into(),
                    "Write `<into layer=\"NAME\">`".into(),
                )
            };
            let mut rule = WrittenRule {
                layer: into
                    .attribute("layer")
                    .ok_or_else(unnamed)?
                    .trim()
                    .to_owned(),
                ..WrittenRule::default()
            };
            for part in self.children(into, parts)? {
                match part.tag_name().name() {
                    "include" => rule.include.push(content(part)),
                    "exclude" => rule.exclude.push(content(part)),
                    "includeModuleDependencies" => rule.include_modules = true,
                    _ => rule.exclude_modules = true,
                }
            }
            Ok(rule)
        };
        self.children(section, &["into"])?
            .into_iter()
            .map(read)
            .collect()
    }

    fn fault(&self, node: Node, message: String, hint: String) -> Error {
        let line =
            node.document().text_pos_at(node.range().start).row as usize + self.skipped_lines;
        Error::new(message, hint).at(format_args!("{}:{line}", self.path.display()))
    }
}

fn content(element: Node) -> String {
    let texts = element
        .children()
        .filter(Node::is_text)
        .filter_map(|node| node.text());
    texts.collect::<String>().trim().to_owned()
}
