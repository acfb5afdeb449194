//! Shades a class by editing its constant pool. No index changes, so code and attributes stay as
//! they are, but for the keys of a `switch` on strings.

mod names;
#[cfg(test)]
mod round_trip;
mod rules;
mod scala;
mod switches;

use std::collections::HashMap;

pub use names::{Relocator, is_in_name};
pub use rules::Rule;

use super::code::Code;
use super::members::access::NATIVE;
use super::pool::{CLASS, Pool, STRING, UTF8};
use super::{ClassFile, Malformed, annotations};

const HEADER_LEN: usize = 8;
const KOTLIN_METADATA: &[u8] = b"Lkotlin/Metadata;";
const SOURCE_ENDINGS: [&[u8]; 4] = [b".java", b".kt", b".scala", b".groovy"];

#[derive(Default)]
pub struct Relocated {
    /// `None` for a class that stays as it is.
    pub bytes: Option<Vec<u8>>,
    pub hazards: Vec<Hazard>,
    /// The new values of the string constants that changed.
    pub strings: Vec<String>,
    /// The old names inside those that did not.
    pub mentions: Vec<String>,
    /// Those inside any text that did not, such as the `{KEY}` of an annotation.
    pub kept: Vec<String>,
}

/// What relocation cannot make right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    NativeMethods,
    ScalaSignature,
    StringSwitch,
}

pub fn relocate(bytes: &[u8], relocator: &Relocator) -> Result<Relocated, Malformed> {
    let file = ClassFile::parse(bytes)?;
    let annotations = annotations::visible(&file.attributes, &file.pool)?;
    let ClassFile {
        pool,
        body,
        this,
        methods,
        ..
    } = file;
    let strings_of = |kinds: &[&[u8]]| {
        let mut found = annotations.iter().filter(|annotation| {
            pool.get(annotation.kind, UTF8)
                .is_ok_and(|kind| kinds.contains(&kind))
        });
        found
            .next()
            .map_or(&[][..], |annotation| &annotation.strings)
    };
    // Scala's signature spells no name out.
    let signature = strings_of(&scala::ANNOTATIONS);
    if signature.is_empty() && !relocator.may_affect(&bytes[..bytes.len() - body.len()]) {
        return Ok(Relocated::default());
    }
    let mut edits = Edits::find(&pool, relocator)?;
    for method in &methods {
        if pool.get(method.name, UTF8)? == b"$deserializeLambda$"
            && let Some(code) = Code::of(method, &pool)?
        {
            edits.move_names_in(code, &pool, relocator)?;
        }
    }
    // Kotlin's names are no strings of the user's, and move even if those stay.
    for &index in strings_of(&[KOTLIN_METADATA]) {
        edits.texts.extend(
            relocator
                .any_name(pool.get(index, UTF8)?)
                .map(|name| (index, name)),
        );
    }
    let mut result = edits.report(&pool, relocator);
    if !signature.is_empty() {
        let own = pool.class(this)?;
        let parts = signature.iter().map(|&index| pool.get(index, UTF8));
        match scala::relocate(&parts.collect::<Result<Vec<_>, _>>()?, own, relocator) {
            Ok(parts) => edits
                .texts
                .extend(signature.iter().copied().zip(parts.into_iter().flatten())),
            Err(Malformed) => result.hazards.push(Hazard::ScalaSignature),
        }
    }
    if edits.texts.is_empty() && edits.strings.is_empty() {
        return Ok(result);
    }

    let mut out = bytes[..HEADER_LEN].to_vec();
    edits.write_pool(&pool, &mut out)?;
    let body_start = out.len();
    out.extend_from_slice(body);
    let hazards = &mut result.hazards;
    let changes = |index: u16| edits.texts.contains_key(&index);
    let is_moved = changes(pool.reference(this, CLASS)?);
    if methods
        .iter()
        .any(|method| method.access & NATIVE != 0 && (is_moved || changes(method.descriptor)))
    {
        hazards.push(Hazard::NativeMethods);
    }
    for method in methods.iter().filter(|_| !edits.strings.is_empty()) {
        if let Some(code) = Code::of(method, &pool)? {
            let start = body_start
                + code
                    .bytes
                    .first()
                    .and_then(|first| body.element_offset(first))
                    .ok_or(Malformed)?;
            if !switches::rekey(
                code,
                &mut out[start..][..code.bytes.len()],
                &pool,
                &edits.strings,
            )? {
                hazards.push(Hazard::StringSwitch);
            }
        }
    }
    hazards.dedup();
    result.bytes = Some(out);
    Ok(result)
}

struct Edits {
    /// The new bytes of UTF-8 constants.
    texts: HashMap<u16, Vec<u8>>,
    /// The new values of string constants.
    strings: HashMap<u16, Vec<u8>>,
}

impl Edits {
    fn find(pool: &Pool, relocator: &Relocator) -> Result<Self, Malformed> {
        let (mut texts, mut strings) = (HashMap::new(), HashMap::new());
        for (index, tag, bytes) in pool.iter() {
            match tag {
                // Descriptors and signatures are known by their shape, whatever refers to them.
                // Anything else is a string, perhaps in an annotation, or does not match.
                UTF8 if relocator.may_affect(bytes) && !is_source_file(bytes) => {
                    texts.extend(
                        relocator
                            .signature(bytes)
                            .or_else(|| relocator.literal(bytes))
                            .map(|text| (index, text)),
                    );
                }
                STRING if relocator.may_affect(pool.string(index)?) => strings.extend(
                    relocator
                        .literal(pool.string(index)?)
                        .map(|text| (index, text)),
                ),
                _ => {}
            }
        }
        for (index, ..) in pool.iter().filter(|(_, tag, _)| *tag == CLASS) {
            let name = pool.reference(index, CLASS)?;
            texts.extend(
                relocator
                    .internal_name(pool.get(name, UTF8)?)
                    .map(|text| (name, text)),
            );
        }
        Ok(Self { texts, strings })
    }

    fn report(&self, pool: &Pool, relocator: &Relocator) -> Relocated {
        let kept = pool
            .iter()
            .filter(|(index, tag, _)| *tag == STRING && !self.strings.contains_key(index));
        let kept = kept.filter_map(|(index, ..)| pool.string(index).ok());
        let texts = pool
            .iter()
            .filter(|(index, tag, _)| *tag == UTF8 && !self.texts.contains_key(index));
        let changed = self
            .strings
            .values()
            .filter_map(|text| str::from_utf8(text).ok());
        Relocated {
            strings: changed.map(str::to_owned).collect(),
            mentions: kept
                .flat_map(|text| relocator.mentions(text))
                .map(str::to_owned)
                .collect(),
            kept: texts
                .flat_map(|(.., text)| relocator.mentions(text))
                .map(str::to_owned)
                .collect(),
            ..Relocated::default()
        }
    }

    /// The compiler's own strings that describe a serializable lambda must match the class, even
    /// if the user's strings are to stay.
    fn move_names_in(
        &mut self,
        code: Code,
        pool: &Pool,
        relocator: &Relocator,
    ) -> Result<(), Malformed> {
        for index in code.constants_loaded()? {
            if let Ok(text) = pool.string(index) {
                let moved = relocator
                    .signature(text)
                    .or_else(|| relocator.internal_name(text));
                self.strings.extend(moved.map(|text| (index, text)));
            }
        }
        Ok(())
    }

    /// A text that serves as a name and as a string, and changes only as one of them, becomes two
    /// constants. The string's is added at the end.
    fn write_pool(&self, pool: &Pool, out: &mut Vec<u8>) -> Result<(), Malformed> {
        let count_at = out.len();
        out.extend([0, 0]);
        let text = |index: u16| {
            self.texts
                .get(&index)
                .map_or_else(|| pool.get(index, UTF8), |text| Ok(text.as_slice()))
        };
        let narrow = |number: usize| {
            u16::try_from(number)
                .map(u16::to_be_bytes)
                .map_err(|_| Malformed)
        };
        let put_text = |out: &mut Vec<u8>, text: &[u8]| {
            out.extend([UTF8].into_iter().chain(narrow(text.len())?));
            out.extend_from_slice(text);
            Ok(())
        };
        let mut added = Vec::new();
        for (index, tag, bytes) in pool.iter() {
            if tag == UTF8 {
                put_text(out, text(index)?)?;
                continue;
            }
            out.push(tag);
            if tag == STRING {
                let shared = pool.reference(index, STRING)?;
                let value = self
                    .strings
                    .get(&index)
                    .map_or_else(|| pool.get(shared, UTF8), |value| Ok(value.as_slice()))?;
                if value != text(shared)? {
                    out.extend(narrow(pool.count() + added.len())?);
                    added.push(value);
                    continue;
                }
            }
            out.extend_from_slice(bytes);
        }
        out[count_at..][..2].copy_from_slice(&narrow(pool.count() + added.len())?);
        added.into_iter().try_for_each(|text| put_text(out, text))
    }
}

fn is_source_file(text: &[u8]) -> bool {
    SOURCE_ENDINGS.iter().any(|ending| {
        text.strip_suffix(*ending)
            .is_some_and(|stem| !stem.contains(&b'.') && !stem.contains(&b'/'))
    })
}
