//! To a CDI container, each jar is a bean archive with a `META-INF/beans.xml` of its own.
//!
//! What that file enables holds for its own jar alone, and so does its discovery mode. A flat jar
//! is one archive, so copies that disagree have no merged form with the same meaning.

use super::part::Input;
use super::rules::treatment;
use crate::classpath::{ClassPath, Root, Supplier, is_class};
use crate::error::{Error, Result};
use crate::settings::FlatSettings;
use crate::text::without_bom;
use crate::text::xml::Element;

pub const BEANS_XML: &str = "META-INF/beans.xml";

const CONTAINER_SERVICES: [&str; 2] = [
    "META-INF/services/jakarta.enterprise.inject.spi.CDIProvider",
    "META-INF/services/javax.enterprise.inject.spi.CDIProvider",
];
/// A class of each version of the API, the newest first, and the mode of a file that states none.
#[rustfmt::skip]
const DEFAULT_MODES: [(&str, &str); 3] = [
    ("jakarta/enterprise/inject/build/compatible/spi/BuildCompatibleExtension.class", "annotated"),
    ("jakarta/enterprise/inject/spi/Bean.class", "all"),
    ("javax/enterprise/inject/spi/Bean.class", "all"),
];
const ENABLING: [&str; 3] = ["interceptors", "decorators", "alternatives"];

/// What one copy says, whatever its formatting and its schema.
#[derive(PartialEq)]
struct Descriptor {
    /// `None` if the default of a container outside the jar applies.
    mode: Option<String>,
    /// The name of each element below the root, and what it lists. Sorted by name.
    sections: Vec<(String, String)>,
}

/// Fails if the first copy would change which beans there are, or what applies to them.
pub fn check(class_path: &ClassPath, settings: &FlatSettings) -> Result<()> {
    let copies = class_path.suppliers(BEANS_XML);
    if copies.is_empty() || treatment(BEANS_XML, settings).is_some() {
        return Ok(());
    }
    let has = |name: &str| !class_path.suppliers(name).is_empty();
    let default_mode = DEFAULT_MODES
        .into_iter()
        .find_map(|(class, mode)| has(class).then_some(mode));
    // Many libraries have the file in case there is a container, and most applications have none.
    let is_for_a_container = copies[0].position == 0 || CONTAINER_SERVICES.into_iter().any(has);
    let mut descriptors = Vec::new();
    for copy in &copies {
        match Descriptor::read(copy, default_mode) {
            Ok(descriptor) => descriptors.push((&copy.root.label, descriptor)),
            Err(error) if is_for_a_container && copies.len() > 1 => return Err(error),
            Err(_) => return Ok(()),
        }
    }
    let enables_something =
        |(_, descriptor): &(_, Descriptor)| ENABLING.iter().any(|name| descriptor.has(name));
    if !is_for_a_container && !descriptors.iter().any(enables_something) {
        return Ok(());
    }

    let (first_label, first) = &descriptors[0];
    if descriptors.iter().any(|(_, other)| other != first) {
        let lines = descriptors
            .iter()
            .map(|(label, descriptor)| format!("\n  {label}: {}", descriptor.summary()));
        return Err(refusal(format!(
            "A flat jar has one `{BEANS_XML}` for all its classes, but the copies disagree{}",
            lines.collect::<String>()
        )));
    }
    // With `<trim/>`, only classes with a scope or a stereotype become beans.
    if is_for_a_container
        && first.mode.as_deref() == Some("all")
        && !first.has("trim")
        && let Some(other) = class_path.roots().iter().find(|root| is_plain(root))
    {
        return Err(refusal(format!(
            "The `{BEANS_XML}` of {first_label} makes a bean of every class in its jar. In a flat jar, that includes those of {}",
            other.label
        )));
    }
    Ok(())
}

/// Whether it has classes, and no `beans.xml`.
fn is_plain(root: &Root) -> bool {
    let names = || root.files.iter().map(|file| &*file.name);
    names().any(is_class) && !names().any(|name| name == BEANS_XML)
}

fn refusal(message: String) -> Error {
    Error::new(
        message,
        format!(
            "Give the application a `{BEANS_XML}` that is right for all the classes, and choose it with `--merge {BEANS_XML}=first`. Or keep the jars apart: pack with `--layout jar`, and run what `bootpack extract` writes"
        ),
    )
}

impl Descriptor {
    fn read(copy: &Supplier, default_mode: Option<&str>) -> Result<Self> {
        let (entry, bytes) = (copy.file, &copy.file.content.read()?);
        let root = match without_bom(bytes).trim_ascii() {
            [] => Element::default(),
            _ => Input { entry, bytes }.xml("beans")?.1,
        };
        let sections = root.children.iter();
        let mut sections: Vec<_> = sections
            .filter(|section| !section.children.is_empty() || section.name == "trim")
            .map(|section| (section.name.clone(), listed_in(section)))
            .collect();
        sections.sort();
        let mode = root.attribute("bean-discovery-mode").or(default_mode);
        Ok(Self {
            mode: mode.map(str::to_owned),
            sections,
        })
    }

    fn has(&self, section: &str) -> bool {
        self.sections.iter().any(|(name, _)| name == section)
    }

    fn summary(&self) -> String {
        let mode = self.mode.as_deref().unwrap_or("unstated");
        let sections = self
            .sections
            .iter()
            .map(|(name, listed)| format!("; <{name}> {listed}").trim_end().to_owned());
        format!("discovery mode {mode}{}", sections.collect::<String>())
    }
}

/// The classes, or the exclusions with their conditions, in their order.
fn listed_in(parent: &Element) -> String {
    let item = |child: &Element| {
        let attributes = ["name", "pattern", "value"].map(|key| child.attribute(key));
        let condition = Some(&*child.name).filter(|name| name.starts_with("if-"));
        let inner = listed_in(child);
        let words = [condition].into_iter().chain(attributes).flatten();
        let words = words.chain([child.text(), &inner]);
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        words.join(" ")
    };
    let items: Vec<_> = parent.children.iter().map(item).collect();
    items.join(", ")
}
