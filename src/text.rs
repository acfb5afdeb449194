//! Text files as people and their tools save them.

use std::io::Read;
use std::path::Path;

use crate::error::{Error, IoContext, Result};

/// Far above any list, configuration or build file.
const MAX_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> Result<String> {
    read_from(std::fs::File::open(path).reading(path)?, path)
}

/// Decodes UTF-8, or what a byte order mark announces.
pub fn read_from(source: impl Read, name: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .reading(name)?;
    if bytes.len() as u64 > MAX_BYTES {
        let message = format!(
            "`{}` is larger than the limit of 16 MB for a text file",
            name.display()
        );
        return Err(Error::new(message, "Check that it is the file you mean"));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Error::new(
            format!(
                "`{}` is not text in the UTF-8 encoding, or in UTF-16 with a byte order mark",
                name.display()
            ),
            "Check that it is the file you mean, and save it as UTF-8",
        )),
    }
}

/// For text that is handled as bytes.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// Lines that end in LF, CRLF or CR, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(
        text.lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r')),
    )
}

/// Splits an argument file as `java @FILE` does: at white space, with `#` comments, and with
/// quotes inside which a backslash escapes, or continues the line.
pub fn arguments(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let (mut word, mut quote) = (None::<String>, None);
    let mut rest = text.chars().peekable();
    while let Some(next) = rest.next() {
        match (next, quote) {
            ('\n' | '\r', _) | (' ' | '\t', None) => {
                words.extend(word.take());
                quote = None;
            }
            ('#', None) if word.is_none() => {
                while rest.next_if(|next| !matches!(next, '\n' | '\r')).is_some() {}
            }
            ('"' | '\'', None) => {
                word.get_or_insert_default();
                quote = Some(next);
            }
            (_, Some(open)) if next == open => quote = None,
            ('\\', Some(_)) => match rest.next() {
                Some('\n' | '\r') => while rest.next_if(char::is_ascii_whitespace).is_some() {},
                Some(escaped) => word.get_or_insert_default().push(unescape(escaped)),
                None => {}
            },
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.extend(word);
    words
}

/// What a backslash makes of the next character, in Java's files.
pub fn unescape(escaped: char) -> char {
    match escaped {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'f' => '\x0c',
        other => other,
    }
}

/// One argument, as [`arguments`] reads it back.
pub fn quote_argument(argument: &str) -> String {
    let escaped = argument.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}

/// A version's major, minor and patch number; the last may be missing.
pub fn version_numbers(version: &str) -> Option<[u32; 3]> {
    let mut numbers = version.split(['.', '-']).map(|part| part.parse().ok());
    Some([
        numbers.next()??,
        numbers.next()??,
        numbers.next().flatten().unwrap_or(0),
    ])
}

/// The first few of many names.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(3).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// The closest of `known`, if `word` could be a slip for it.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known.into_iter().map(|name| {
        (
            strsim::jaro(&word.to_lowercase(), &name.to_lowercase()),
            name,
        )
    });
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|(score, _)| *score > 0.7).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn quoted_arguments_come_back_whole(words in prop::collection::vec("[a-z #'\"\\\\\n\r\té@]{0,12}", 0..6)) {
            let lines: Vec<_> = words.iter().map(|word| quote_argument(word)).collect();
            prop_assert_eq!(arguments(&lines.join("\r\n")), words);
        }
    }

    #[test]
    fn an_argument_file_has_comments_and_continued_lines() {
        let text = "# paths\n-cp \"a b.jar:\\\r\n   c.jar\" C:\\lib\\d.jar # last\n";
        assert_eq!(arguments(text), ["-cp", "a b.jar:c.jar", r"C:\lib\d.jar"]);
    }
}
