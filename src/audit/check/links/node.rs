//! A class as linking sees it: what it declares, and what each method uses.

use std::ops::Range;

use super::annotations::Annotations;
use super::types::{Key, Type};
use super::uses::{Reader, Site, Use};
use crate::classfile::pool::UTF8;
use crate::classfile::{ClassFile, Cursor, Malformed, Member};
use crate::classpath::graph::{ClassId, Graph, classes_in};

pub struct Node {
    pub access: u16,
    /// The superclass comes first.
    pub supertypes: Vec<Type>,
    /// Both in the order of their keys.
    pub fields: Vec<Declared>,
    pub methods: Vec<Declared>,
    pub uses: Vec<Use>,
    pub sites: Vec<Site>,
    pub annotations: Option<Box<Annotations>>,
    /// Its member classes.
    pub nested: Vec<ClassId>,
    /// The names of the classes that it refers to, and that nothing supplies.
    pub absent: Vec<Box<str>>,
    /// The positions of those that stand in the descriptors of its members, if it is annotated.
    pub absent_from_descriptors: Vec<u32>,
}

pub struct Declared {
    pub key: Key,
    pub access: u16,
    /// Among the file's methods, or its fields.
    pub position: u16,
    pub sites: Range<u32>,
    pub annotations: Option<Box<Annotations>>,
}

impl Node {
    pub fn read(file: &ClassFile, graph: &Graph) -> Result<Self, Malformed> {
        let mut reader = Reader::new(file, graph)?;
        let annotations = Annotations::read(&file.attributes, &file.pool, graph)?;
        let supertypes = [file.superclass].into_iter().filter(|&index| index != 0);
        let supertypes = supertypes.chain(file.interfaces.iter().copied());
        let supertypes = supertypes
            .map(|index| reader.class(index))
            .collect::<Result<_, _>>()?;
        let (mut absent_from_descriptors, is_annotated) = (Vec::new(), annotations.is_some());
        let mut declare = |members: &[Member]| {
            let mut declared = Vec::with_capacity(members.len());
            for (member, position) in members.iter().zip(0..=u16::MAX) {
                let descriptor = file.pool.get(member.descriptor, UTF8)?;
                let annotations = Annotations::read(&member.attributes, &file.pool, graph)?;
                let types = classes_in(if is_annotated { descriptor } else { b"" })
                    .map(|name| reader.named(name));
                absent_from_descriptors.extend(types.filter_map(|found| match found {
                    Type::Absent(name) => Some(name),
                    _ => None,
                }));
                declared.push(Declared {
                    key: Key::of(file.pool.get(member.name, UTF8)?, descriptor),
                    access: member.access,
                    position,
                    sites: reader.add_sites_of(member)?,
                    annotations,
                });
            }
            declared.sort_unstable_by_key(|member| member.key);
            Ok(declared)
        };
        let (fields, methods) = (declare(&file.fields)?, declare(&file.methods)?);
        let mut nested = Vec::new();
        if let Some(mut table) = file.attribute(b"InnerClasses") {
            for row in table.list(|cursor| cursor.take(8).map(Cursor))?.iter_mut() {
                let (inner, outer) = (row.u16()?, row.u16()?);
                if outer == file.this {
                    nested.extend(reader.class(inner)?.class());
                }
            }
        }
        let (uses, sites, absent) = reader.finish();
        absent_from_descriptors.sort_unstable();
        absent_from_descriptors.dedup();
        Ok(Self {
            access: file.access,
            supertypes,
            fields,
            methods,
            uses,
            sites,
            annotations,
            nested,
            absent,
            absent_from_descriptors,
        })
    }

    pub fn is(&self, flag: u16) -> bool {
        self.access & flag != 0
    }
}

impl Declared {
    pub fn is(&self, flag: u16) -> bool {
        self.access & flag != 0
    }
}

/// The position of a member among those of its class.
pub fn find(members: &[Declared], key: Key) -> Option<usize> {
    members.binary_search_by_key(&key, |member| member.key).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_changed_class_never_panics(changed in crate::classfile::changed_class()) {
            let class_path = crate::classpath::ClassPath::new(Vec::new());
            let _ = ClassFile::parse(&changed).map(|file| Node::read(&file, &Graph::new(&class_path, None)));
        }
    }
}
