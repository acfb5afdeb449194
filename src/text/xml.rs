//! XML as Maven reads it: with HTML's entities, and without a look at a DOCTYPE.

use std::ops::Range;

use html_escape::decode_html_entities;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};

const MAX_DEPTH: usize = 256;

#[derive(Default)]
pub struct Element {
    /// Without its prefix.
    pub name: String,
    pub children: Vec<Element>,
    pub line: usize,
    pub depth: usize,
    /// From its first `<` to its last `>`.
    pub range: Range<usize>,
    attributes: Vec<(String, String)>,
    text: String,
}

impl Element {
    /// The root element.
    pub fn parse(source: &str, file: &str) -> Result<Self> {
        // The reader would pass over a byte order mark without counting it.
        let body = source.trim_start_matches('\u{feff}');
        let (mut reader, skipped) = (quick_xml::Reader::from_str(body), source.len() - body.len());
        // The document, and then the elements that have not ended.
        let (mut open, mut line) = (vec![Self::default()], 1);
        let invalid = |line, fault: &dyn std::fmt::Display| {
            Error::new(
                format!("`{file}` is not valid XML: {fault}, in line {line}"),
                "Correct it",
            )
        };
        loop {
            let start = skipped + reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|fault| invalid(line, &fault))?;
            let (end, depth) = (skipped + reader.buffer_position() as usize, open.len());
            let (raw, current) = (&source[start..end], &mut open[depth - 1]);
            match &event {
                _ if depth > MAX_DEPTH => return Err(invalid(line, &"it is nested too deep")),
                Event::Start(tag) | Event::Empty(tag) => open.push(Self {
                    line,
                    depth,
                    range: start..end,
                    ..Self::of(tag)
                }),
                Event::Text(_) => current.text += raw,
                Event::CData(text) => current.text += &text.xml10_content(),
                Event::GeneralRef(_) => match decode_html_entities(raw) {
                    same if same == raw => {
                        return Err(invalid(line, &format!("`{raw}` is unknown")));
                    }
                    text => current.text += &text,
                },
                Event::Eof if depth == 1 && current.children.len() == 1 => {
                    return Ok(current.children.remove(0));
                }
                Event::Eof => {
                    return Err(invalid(line, &"it needs one root element, which must end"));
                }
                _ => {}
            }
            if let Event::End(_) | Event::Empty(_) = event
                && let Some(mut ended) = open.pop()
                && let Some(parent) = open.last_mut()
            {
                ended.range.end = end;
                parent.children.push(ended);
            }
            line += raw.matches('\n').count();
        }
    }

    fn of(tag: &BytesStart) -> Self {
        let attributes = tag.attributes().flatten().map(|pair| {
            (
                pair.key.as_ref().to_owned(),
                decode_html_entities(&pair.value).into_owned(),
            )
        });
        Self {
            name: tag.local_name().as_ref().to_owned(),
            attributes: attributes.collect(),
            ..Self::default()
        }
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find_map(|(key, value)| (key == name).then(|| value.trim()))
    }

    /// The element that these names lead to.
    pub fn find(&self, names: &[&str]) -> Option<&Self> {
        names.iter().try_fold(self, |parent, name| {
            parent.children.iter().find(|child| child.name == *name)
        })
    }

    /// The text there, unless it is empty.
    pub fn value(&self, names: &[&str]) -> Option<&str> {
        self.find(names)
            .map(Self::text)
            .filter(|text| !text.is_empty())
    }

    /// Whether this element, or one inside it, passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    /// What to replace in `source`, and with what, so that `children` come last in this element.
    pub fn appending(&self, source: &str, children: &str) -> (Range<usize>, String) {
        let whole = &source[..self.range.end];
        if let Some(open) = whole.strip_suffix("/>") {
            // As it is written, with its prefix.
            let name = open[self.range.start + 1..].split_whitespace().next();
            return (
                open.len()..whole.len(),
                format!(">{children}</{}>", name.unwrap_or(&self.name)),
            );
        }
        let end = whole[..whole.rfind("</").unwrap_or(whole.len())]
            .trim_end()
            .len();
        (end..end, children.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_empty_element_ends_with_its_prefix() {
        let source = "<j:r xmlns:j='urn:j'/>";
        let (_, added) = Element::parse(source, "x")
            .unwrap()
            .appending(source, "<a/>");
        assert_eq!(added, "><a/></j:r>");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn an_appended_child_comes_last(inner in "(<a>|</a>|<b/>|<!--</r>-->|&eacute;|é|\u{feff}|\n){0,8}", start in "\u{feff}?") {
            let mut source = format!("{start}<r>{inner}</r>");
            if let Ok(root) = Element::parse(&source, "x") {
                let (range, child) = root.appending(&source, "<z>&lt;</z>");
                source.replace_range(range, &child);
                let children = Element::parse(&source, "x").unwrap().children;
                prop_assert_eq!(children.len(), root.children.len() + 1);
                prop_assert_eq!(children.last().unwrap().text(), "<");
            }
        }
    }
}
