//! Moves names from one package to another, in each form that a name can take.

use memchr::memmem::Finder;

/// What can stand before a name in a string.
const STRING_PREFIXES: [&[u8]; 7] = [
    b"",
    b"/",
    b"META-INF/services/",
    b"/META-INF/services/",
    b"classpath:",
    b"classpath:/",
    b"classpath*:",
];

/// Both spellings of one move, in the modified UTF-8 of class files.
struct Rule {
    paths: Move,
    dotted: Move,
    in_strings: bool,
}

struct Move {
    from: Finder<'static>,
    to: Vec<u8>,
    separator: u8,
}

impl Move {
    fn new(from: &str, to: &str, separator: u8) -> Self {
        let spell = |name: &str| {
            cesu8::to_java_cesu8(&name.replace('.', &char::from(separator).to_string()))
                .into_owned()
        };
        Self {
            from: Finder::new(&spell(from)).into_owned(),
            to: spell(to),
            separator,
        }
    }

    /// On whole segments. One bare word, such as `okio`, is more likely a member's name or prose.
    fn apply(&self, name: &[u8]) -> Option<Vec<u8>> {
        let from = self.from.needle();
        let rest = name.strip_prefix(from)?;
        let is_whole = match rest {
            [next, ..] if *next == self.separator => true,
            [] | [b'$', ..] | b".class" => from.contains(&self.separator),
            _ => false,
        };
        is_whole.then(|| [&self.to, rest].concat())
    }
}

/// Each method gives `None` for a name that stays.
#[derive(Default)]
pub struct Relocator(Vec<Rule>);

impl Relocator {
    /// Packages in the dotted form. The longest `from` that fits a name wins.
    pub fn add(&mut self, from: &str, to: &str, in_strings: bool) {
        self.0.push(Rule {
            paths: Move::new(from, to, b'/'),
            dotted: Move::new(from, to, b'.'),
            in_strings,
        });
        self.0
            .sort_by_key(|rule| std::cmp::Reverse(rule.paths.from.needle().len()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A quick test for whether a file needs a closer look.
    pub fn may_affect(&self, bytes: &[u8]) -> bool {
        self.0.iter().any(|rule| {
            rule.paths.from.find(bytes).is_some() || rule.dotted.from.find(bytes).is_some()
        })
    }

    /// An entry's name.
    pub fn path(&self, path: &str) -> Option<String> {
        in_text(path, |path| self.internal_name(path))
    }

    /// A class name or path in a file that is merged.
    pub fn name(&self, name: &str) -> Option<String> {
        if self.is_empty() {
            return None;
        }
        in_text(name, |name| {
            self.0.iter().find_map(|rule| rule.in_literal(name))
        })
    }

    pub(super) fn internal_name(&self, name: &[u8]) -> Option<Vec<u8>> {
        self.0.iter().find_map(|rule| rule.paths.apply(name))
    }

    /// A descriptor, a generic signature or an array class.
    pub(super) fn signature(&self, text: &[u8]) -> Option<Vec<u8>> {
        in_signature(text, b";<:.", |name| self.internal_name(name))
    }

    /// A string that is, as a whole, a name, a path or a descriptor.
    pub(super) fn literal(&self, text: &[u8]) -> Option<Vec<u8>> {
        if text.iter().any(u8::is_ascii_whitespace) {
            return None;
        }
        let moved = |name: &[u8]| {
            let (rule, moved) = self
                .0
                .iter()
                .find_map(|rule| Some((rule, rule.in_literal(name)?)))?;
            rule.in_strings.then_some(moved)
        };
        moved(text).or_else(|| in_signature(text, b";<:", moved))
    }
}

impl Rule {
    fn in_literal(&self, text: &[u8]) -> Option<Vec<u8>> {
        STRING_PREFIXES.iter().find_map(|prefix| {
            let name = text.strip_prefix(*prefix)?;
            Some(
                [
                    prefix,
                    &self.dotted.apply(name).or_else(|| self.paths.apply(name))?[..],
                ]
                .concat(),
            )
        })
    }
}

fn in_text(text: &str, change: impl Fn(&[u8]) -> Option<Vec<u8>>) -> Option<String> {
    let changed = change(&cesu8::to_java_cesu8(text))?;
    cesu8::from_java_cesu8(&changed).ok().map(Into::into)
}

/// Changes each `Lname;`. Type variables and inner classes are passed over whole, so that an `L`
/// inside one begins nothing.
fn in_signature(
    text: &[u8],
    name_ends: &[u8],
    change: impl Fn(&[u8]) -> Option<Vec<u8>>,
) -> Option<Vec<u8>> {
    if !matches!(text.first(), Some(b'(' | b'L' | b'[' | b'<')) || !text.contains(&b';') {
        return None;
    }
    let (mut changed, mut rest) = (Vec::new(), text);
    while let Some(&mark) = rest.split_off_first() {
        changed.push(mark);
        if matches!(mark, b'L' | b'T' | b'.') {
            let name = rest.split_off(..rest.iter().position(|byte| name_ends.contains(byte))?)?;
            changed.extend(
                change(name)
                    .filter(|_| mark == b'L')
                    .as_deref()
                    .unwrap_or(name),
            );
        }
    }
    (changed != text).then_some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_segments_move_and_the_longest_rule_wins() {
        let mut relocator = Relocator::default();
        relocator.add("org.foo", "x.foo", true);
        relocator.add("org.foo.api", "y", false);
        let signature =
            relocator.signature(b"<LT:Lorg/foo/A<TLT;>.Lorg;>(ILorg/foobar/B;[Lorg/foo/api/C;)V");
        assert_eq!(
            signature.unwrap(),
            b"<LT:Lx/foo/A<TLT;>.Lorg;>(ILorg/foobar/B;[Ly/C;)V"
        );
        for (text, expected) in [
            ("org.foo.A", Some("x.foo.A")),
            ("org.foo", Some("x.foo")),
            ("/org/foo/a.txt", Some("/x/foo/a.txt")),
            ("[Lorg.foo.A;", Some("[Lx.foo.A;")),
            ("org.foobar.A", None),
            ("com.org.foo.A", None),
            ("org.foo.A is missing", None),
            ("org.foo.api.C", None),
        ] {
            assert_eq!(
                relocator.literal(text.as_bytes()).as_deref(),
                expected.map(str::as_bytes),
                "{text}"
            );
        }
    }
}
