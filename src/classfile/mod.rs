//! Class files (JVM specification, chapter 4), as far as packing needs them.

pub mod annotations;
mod class;
pub mod code;
mod launch;
mod members;
pub mod pool;
mod relocate;
mod start_class;

pub use class::{Class, Method};
pub use launch::{Classes, check_launchable};
pub use members::{Attributes, ClassFile, Member, access};
pub use pool::Cursor;
pub use relocate::{Hazard, Relocated, Relocator, Rule, is_in_name, relocate};
pub use start_class::{detect_start_class, may_start};

/// The class file is cut off, or has a structure that we do not know.
#[derive(Debug, PartialEq)]
pub struct Malformed;

const MAGIC: &[u8] = b"\xca\xfe\xba\xbe";

/// The newest class-file version whose structures we know: Java 26.
const NEWEST_KNOWN: u16 = 70;

/// The major version, if these are the bytes of a class.
fn major_version(bytes: &[u8]) -> Option<u16> {
    Some(u16::from_be_bytes(
        *bytes.strip_prefix(MAGIC)?.get(2..)?.first_chunk()?,
    ))
}

/// The Java version that a class needs, from its first eight bytes.
pub fn java_version(bytes: &[u8]) -> Option<u16> {
    major_version(bytes)?.checked_sub(44)
}

/// A class with handlers and lambdas, in which a few bytes differ.
#[cfg(test)]
pub fn changed_class() -> impl proptest::strategy::Strategy<Value = Vec<u8>> {
    use proptest::prelude::*;

    const CLASS: &[u8] =
        include_bytes!("../../loader-classes/maven/classes/bootpack/maven/ShadeMojo.class");
    prop::collection::vec((0..CLASS.len(), any::<u8>()), 0..4).prop_map(|changes| {
        let mut bytes = CLASS.to_vec();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes
    })
}
