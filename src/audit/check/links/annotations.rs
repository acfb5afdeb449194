//! What annotations say: that a framework may call something, what else it then loads, and on
//! which conditions.

use crate::classfile::pool::{Pool, UTF8};
use crate::classfile::{Attributes, Malformed, annotations};
use crate::classpath::graph::{ClassId, Graph, as_path, classes_in};
use crate::classpath::jdk;

/// No framework acts on these.
const INFORMATIONAL: [&str; 11] = [
    "Nullable",
    "NonNull",
    "Nonnull",
    "NotNull",
    "CheckForNull",
    "Deprecated",
    "SafeVarargs",
    "FunctionalInterface",
    "Metadata",
    "CheckReturnValue",
    "NullMarked",
];

#[derive(Default)]
pub struct Annotations {
    /// The annotations' own classes, and those among their values.
    pub named: Vec<ClassId>,
    /// `None` for one that is absent.
    pub required: Vec<Option<ClassId>>,
    pub forbidden: Vec<ClassId>,
}

impl Annotations {
    pub fn read(
        attributes: &Attributes,
        pool: &Pool,
        graph: &Graph,
    ) -> Result<Option<Box<Self>>, Malformed> {
        let mut annotations = None::<Box<Self>>;
        for annotation in annotations::visible(attributes, pool)? {
            let kind = classes_in(pool.get(annotation.kind, UTF8)?)
                .next()
                .ok_or(Malformed)?;
            let simple = kind
                .rsplit(|byte| b"/$".contains(byte))
                .next()
                .unwrap_or(kind);
            let simple = str::from_utf8(simple).unwrap_or_default();
            if INFORMATIONAL.contains(&simple) {
                continue;
            }
            let texts = |indexes: &[u16]| {
                indexes
                    .iter()
                    .map(|&index| pool.get(index, UTF8))
                    .collect::<Result<Vec<_>, _>>()
            };
            let (descriptors, strings) = (texts(&annotation.classes)?, texts(&annotation.strings)?);
            let mut names: Vec<_> = descriptors
                .into_iter()
                .flat_map(classes_in)
                .map(<[u8]>::to_vec)
                .collect();
            if simple.ends_with("Class") || !is_condition(simple) {
                names.extend(
                    strings
                        .into_iter()
                        .filter(|text| text.contains(&b'.'))
                        .map(as_path),
                );
            }
            names.retain(|name| !str::from_utf8(name).is_ok_and(jdk::owns));
            let (annotations, classes) = (
                annotations.get_or_insert_default(),
                names.iter().map(|name| graph.id(name)),
            );
            annotations.named.extend(graph.id(kind));
            match simple {
                "ConditionalOnMissingClass" => annotations.forbidden.extend(classes.flatten()),
                "ConditionalOnClass"
                | "ConditionalOnBean"
                | "ConditionalOnSingleCandidate"
                | "Requires" => annotations.required.extend(classes),
                _ if is_condition(simple) => {}
                _ => annotations.named.extend(classes.flatten()),
            }
        }
        Ok(annotations)
    }
}

/// Spring's and Micronaut's: these name classes without loading them.
fn is_condition(name: &str) -> bool {
    name.starts_with("ConditionalOn")
        || name.starts_with("AutoConfigur")
        || name.starts_with("Require")
}
