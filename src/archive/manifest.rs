//! `META-INF/MANIFEST.MF`, as the JAR File Specification defines it.

use crate::error::{Error, Result};
use crate::text::without_bom;

pub const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// The JDK finds it in any letter case.
pub fn is_manifest(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(MANIFEST.as_bytes())
}

/// What `jdk.jar.maxSignatureFileSize` allows in every JDK that has it.
pub const MAX_MANIFEST_BYTES: u64 = 8_000_000;
const LINE_BYTES: usize = 72;
const MAX_ATTRIBUTES: usize = 2000;
const VERSION_KEY: &str = "Manifest-Version";

type Section = Vec<(String, String)>;

/// Attributes in their order; keys compare without regard to case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    pub main: Section,
    /// Each begins with its `Name`.
    pub sections: Vec<Section>,
}

impl Manifest {
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self> {
        let mut manifest = Self::default();
        for attribute in Attributes::new(bytes) {
            let malformed = |line| {
                let message = format!("Line {line} of `{file}` is not a manifest attribute");
                Error::new(
                    message,
                    "Write `Key: value`, and begin a continued line with a space",
                )
            };
            match attribute.map_err(malformed)? {
                (Place::Main, ..) if manifest.main.len() >= MAX_ATTRIBUTES => {
                    return Err(Error::new(
                        format!("`{file}` is past the limit of {MAX_ATTRIBUTES} main attributes"),
                        "Check where the file came from",
                    ));
                }
                (Place::Main, key, value) => manifest.set(&key, value),
                (Place::NewSection, key, value) => manifest.sections.push(vec![(key, value)]),
                (Place::Section, key, value) => {
                    let section = manifest.sections.last_mut().expect("a section has begun");
                    section.push((key, value));
                }
            }
        }
        Ok(manifest)
    }

    /// Reads a library's manifest for clues, which must not fail the build: the main section, those
    /// of packages, and whether any entry is signed. A signed one can take megabytes, so it is read
    /// only as far as a package may follow.
    pub fn parse_for_packages(bytes: &[u8]) -> (Self, bool) {
        let (mut manifest, mut is_signed, mut in_package) = (Self::default(), false, false);
        let mut attributes = Attributes::new(bytes);
        while let Some(attribute) = attributes.next() {
            let Ok((place, key, value)) = attribute else {
                continue;
            };
            if place == Place::NewSection {
                in_package = value.ends_with('/');
                manifest.sections.extend(in_package.then(Vec::new));
            }
            if place == Place::Main {
                if manifest.main.len() < MAX_ATTRIBUTES {
                    manifest.main.push((key, value));
                }
            } else if is_digest(&key) {
                if !is_signed && !in_package && !may_name_package(attributes.rest) {
                    return (manifest, true);
                }
                is_signed = true;
            } else if let Some(section) = manifest.sections.last_mut().filter(|_| in_package) {
                section.push((key, value));
            }
        }
        (manifest, is_signed)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self
            .main
            .iter()
            .rfind(|(known, _)| known.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.as_str())
    }

    /// In the section of that name, or else in the main one.
    pub fn get_for(&self, name: &str, key: &str) -> Option<&str> {
        let sections = self.sections.iter().filter(|section| section[0].1 == name);
        let found = sections
            .flatten()
            .rfind(|(known, _)| known.eq_ignore_ascii_case(key));
        found
            .map(|(_, value)| value.as_str())
            .or_else(|| self.get(key))
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        match self
            .main
            .iter_mut()
            .find(|(known, _)| known.eq_ignore_ascii_case(key))
        {
            Some((_, old)) => *old = value.into(),
            None => self.main.push((key.to_owned(), value.into())),
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.main
            .retain(|(known, _)| !known.eq_ignore_ascii_case(key));
    }

    /// Adds what `other` has and this lacks. Returns the keys on which the two disagree.
    pub fn merge(&mut self, other: Self) -> Vec<String> {
        let mut disputed = Vec::new();
        for (key, value) in other.main {
            match self.get(&key) {
                None => self.main.push((key, value)),
                Some(own) if own != value => disputed.push(key),
                Some(_) => {}
            }
        }
        self.sections.extend(other.sections);
        disputed
    }

    /// Drops what signing added, which no longer holds once entries have moved.
    pub fn remove_digests(&mut self) {
        for section in &mut self.sections {
            section.retain(|(key, _)| !is_digest(key));
        }
        self.sections.retain(|section| section.len() > 1);
    }

    pub fn is_valid_key(key: &str) -> bool {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        (1..=LINE_BYTES - 2).contains(&key.len()) && key.bytes().all(allowed)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_text().into_bytes()
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        put_line(
            &mut text,
            VERSION_KEY,
            self.get(VERSION_KEY).unwrap_or("1.0"),
        );
        for section in std::iter::once(&self.main).chain(&self.sections) {
            let attributes = section
                .iter()
                .map(|(key, value)| (key.as_str(), value.as_str()));
            Self::put_section(
                &mut text,
                attributes.filter(|(key, _)| !key.eq_ignore_ascii_case(VERSION_KEY)),
            );
        }
        text
    }

    pub fn put_section<'a>(
        text: &mut String,
        attributes: impl Iterator<Item = (&'a str, &'a str)>,
    ) {
        attributes.for_each(|(key, value)| put_line(text, key, value));
        text.push_str("\r\n");
    }
}

fn is_digest(key: &str) -> bool {
    key.rsplit_once('-')
        .is_some_and(|(_, end)| end.eq_ignore_ascii_case("Digest"))
}

/// Whether some value ends in a slash. One before a wrap does not count.
fn may_name_package(bytes: &[u8]) -> bool {
    [&b"/\r\n"[..], b"/\n"].into_iter().any(|end| {
        memchr::memmem::find_iter(bytes, end).any(|at| bytes.get(at + end.len()) != Some(&b' '))
    })
}

/// Wraps between characters, never inside one.
fn put_line(text: &mut String, key: &str, value: &str) {
    if key.len() + value.len() + 2 <= LINE_BYTES {
        return text.extend([key, ": ", value, "\r\n"]);
    }
    let line = format!("{key}: {value}");
    let (mut rest, mut room) = (line.as_str(), LINE_BYTES);
    loop {
        let (head, tail) = rest.split_at(rest.floor_char_boundary(room));
        text.extend([head, "\r\n"]);
        if tail.is_empty() {
            return;
        }
        text.push(' ');
        (rest, room) = (tail, LINE_BYTES - 1);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Main,
    NewSection,
    Section,
}

/// Yields each attribute with its lines joined, or the number of a line that is none.
struct Attributes<'a> {
    rest: &'a [u8],
    line: usize,
    place: Place,
}

impl<'a> Attributes<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self {
            rest: without_bom(bytes),
            line: 0,
            place: Place::Main,
        }
    }

    fn next_line(&mut self) -> &'a [u8] {
        let end = memchr::memchr2(b'\r', b'\n', self.rest).unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest
            .strip_prefix(b"\r\n")
            .or(rest.get(1..))
            .unwrap_or_default();
        self.line += 1;
        line
    }
}

impl Iterator for Attributes<'_> {
    type Item = Result<(Place, String, String), usize>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut after_blank = false;
        while !self.rest.is_empty() {
            // Joined as bytes: older JDKs wrap in the middle of a character.
            let mut joined = self.next_line().to_vec();
            let number = self.line;
            if joined.trim_ascii().is_empty() {
                after_blank = true;
                continue;
            }
            while self.rest.starts_with(b" ") {
                joined.extend_from_slice(&self.next_line()[1..]);
            }
            let line = crate::text::lenient(&joined);
            let Some((key, value)) = line
                .split_once(':')
                .filter(|(key, _)| Manifest::is_valid_key(key))
            else {
                return Some(Err(number));
            };
            // A blank line that no `Name` follows is a typing error, and begins no section.
            if after_blank && key.eq_ignore_ascii_case("Name") {
                self.place = Place::NewSection;
            } else if self.place == Place::NewSection {
                self.place = Place::Section;
            }
            let value = value.strip_prefix(' ').unwrap_or(value);
            return Some(Ok((self.place, key.to_owned(), value.to_owned())));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn values_survive_wrapping(key in "X[A-Za-z0-9_-]{0,69}", value in "[^\r\n\0]{0,300}") {
            let mut manifest = Manifest::default();
            manifest.set(VERSION_KEY, "1.0");
            manifest.set(&key, &value);
            manifest.sections.push(vec![("Name".into(), value.clone()), (key, value)]);
            let text = String::from_utf8(manifest.to_bytes()).unwrap();
            prop_assert!(text.split("\r\n").all(|line| line.len() <= LINE_BYTES));
            prop_assert_eq!(Manifest::parse(text.as_bytes(), "m").unwrap(), manifest);
        }

        #[test]
        fn what_parses_is_written_back_with_the_same_meaning(text in "(Name|A|:| |\r|\n|é){0,40}") {
            if let Ok(mut parsed) = Manifest::parse(text.as_bytes(), "m") {
                parsed.main.insert(0, (VERSION_KEY.into(), "1.0".into()));
                prop_assert_eq!(Manifest::parse(&parsed.to_bytes(), "m").unwrap(), parsed);
            }
        }
    }

    #[test]
    fn a_package_is_found_among_signed_files() {
        let file = "Name: a/A.class\nSHA-256-Digest: x\n\n";
        let package = "Name: a/\nImplementation-Version: 2\n\n";
        let expected = Manifest::parse(format!("A: 1\n\n{package}").as_bytes(), "m").unwrap();
        let signed = format!("A: 1\n\n{file}{package}{file}");
        assert_eq!(
            Manifest::parse_for_packages(signed.as_bytes()),
            (expected, true)
        );
    }

    #[test]
    fn a_typed_manifest_reads_like_a_clean_one() {
        let clean = Manifest::parse(b"A: 1\r\nB: 2\r\n\r\n", "m").unwrap();
        for typed in ["\u{feff}A: 1\nB: 2", "\nA:1\n\nB: 2\n\n\n", "A: 1\rB: 2\r"] {
            assert_eq!(
                Manifest::parse(typed.as_bytes(), "m").unwrap(),
                clean,
                "{typed:?}"
            );
        }
    }
}
