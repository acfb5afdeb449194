//! Names for messages. A `Node` keeps only hashes of them, so the few classes concerned are read again.

use super::hierarchy::{Hierarchy, MemberId};
use super::reach::{Cause, Reach};
use super::rules::Subject;
use crate::archive::file_name;
use crate::classfile::ClassFile;
use crate::classfile::pool::UTF8;
use crate::classpath::graph::ClassId;
use crate::text;

/// A path shows where it enters another library, and at most this many steps.
const STEPS: usize = 5;

impl Hierarchy<'_> {
    pub fn dotted(&self, class: ClassId) -> String {
        self.graph.name(class).replace('/', ".")
    }

    pub fn subject(&self, subject: Subject, caller: ClassId) -> String {
        match subject {
            Subject::Class(class) => self.dotted(class),
            Subject::Constant(constant) => self.look_into(caller, |file| {
                let member = file.pool.member(constant).ok()?;
                Some(signature(
                    &file.pool.class_name(member.owner).ok()?,
                    member.name,
                    member.descriptor,
                ))
            }),
            Subject::Method(method) => self.with_method(method, |name, descriptor| {
                signature(&self.dotted(method.0), name, descriptor)
            }),
        }
    }

    fn with_method(&self, method: MemberId, describe: impl Fn(&[u8], &[u8]) -> String) -> String {
        self.look_into(method.0, |file| {
            let member = file
                .methods
                .get(usize::from(self.method(method).position))?;
            Some(describe(
                file.pool.get(member.name, UTF8).ok()?,
                file.pool.get(member.descriptor, UTF8).ok()?,
            ))
        })
    }

    fn look_into(&self, class: ClassId, find: impl Fn(&ClassFile) -> Option<String>) -> String {
        let bytes = self
            .graph
            .supplier(class)
            .file
            .content
            .read()
            .unwrap_or_default();
        let found = ClassFile::parse(&bytes).ok().and_then(|file| find(&file));
        found.unwrap_or_else(|| self.dotted(class))
    }

    /// From the application, or from the file that lists a class. Empty for the application itself.
    pub fn path(&self, reach: &Reach, last: Cause) -> String {
        let earlier = |cause: &Cause| match cause {
            Cause::Run(position) => Some(reach.runs[*position].1),
            Cause::Class(class) => reach.class_causes.get(class).copied(),
            _ => None,
        };
        let root = |cause: &Cause| match cause {
            Cause::Run(position) => Some(self.root(reach.runs[*position].0.0)),
            Cause::Class(class) => Some(self.root(*class)),
            _ => None,
        };
        let mut all: Vec<_> = std::iter::successors(Some(last), earlier).collect();
        all.retain(|cause| !matches!(cause, Cause::Application));
        all.reverse();
        let is_shown = |&step: &usize| {
            step == 0 || step + 1 == all.len() || root(&all[step]) != root(&all[step - 1])
        };
        let mut shown: Vec<_> = (0..all.len()).filter(is_shown).collect();
        if shown.len() > STEPS {
            shown.drain(2..shown.len() + 2 - STEPS);
        }
        let mut path = String::new();
        for (position, &step) in shown.iter().enumerate() {
            let simple = |class| file_name(self.graph.name(class));
            path += match position {
                0 => "",
                _ if shown[position - 1] + 1 == step => " > ",
                _ => " > ... > ",
            };
            path += &match all[step] {
                Cause::Run(position) => {
                    let method = reach.runs[position].0;
                    self.with_method(method, |name, _| {
                        format!("{}.{}", simple(method.0), text::lenient(name))
                    })
                }
                Cause::Class(class) => simple(class).to_owned(),
                Cause::File(listing) => {
                    format!("{} in {}", listing.file.name(), listing.file.root.label)
                }
                Cause::Application => String::new(),
            };
        }
        path
    }
}

/// As in `Result a.b.Owner.name(int, String[])`. A changed return type is a common cause.
fn signature(owner: &str, name: &[u8], descriptor: &[u8]) -> String {
    let (name, descriptor) = (text::lenient(name), text::lenient(descriptor));
    match descriptor.split_once(')') {
        Some((parameters, _)) if name == "<init>" => format!("new {owner}({})", types(parameters)),
        Some((parameters, result)) => {
            format!("{} {owner}.{name}({})", types(result), types(parameters))
        }
        None => format!("{} {owner}.{name}", types(&descriptor)),
    }
}

fn types(descriptors: &str) -> String {
    let (mut rest, mut names) = (descriptors.trim_start_matches('('), Vec::new());
    loop {
        let element = rest.trim_start_matches('[');
        let brackets = "[]".repeat(rest.len() - element.len());
        let mut letters = element.chars();
        let (letter, after) = (letters.next(), letters.as_str());
        let name;
        (name, rest) = match letter {
            None => return names.join(", "),
            Some('L') => after.split_once(';').unwrap_or((after, "")),
            Some('B') => ("byte", after),
            Some('C') => ("char", after),
            Some('D') => ("double", after),
            Some('F') => ("float", after),
            Some('I') => ("int", after),
            Some('J') => ("long", after),
            Some('S') => ("short", after),
            Some('Z') => ("boolean", after),
            Some(_) => ("void", after),
        };
        names.push(format!("{}{brackets}", file_name(name)));
    }
}
