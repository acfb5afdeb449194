//! What follows the constant pool, with every name still an index into it.

use super::Malformed;
use super::pool::Cursor;

pub struct Head {
    pub access: u16,
    pub this: u16,
    pub superclass: u16,
    pub interfaces: Vec<u16>,
}

impl Head {
    pub fn parse(cursor: &mut Cursor) -> Result<Self, Malformed> {
        Ok(Self {
            access: cursor.u16()?,
            this: cursor.u16()?,
            superclass: cursor.u16()?,
            interfaces: (0..cursor.u16()?)
                .map(|_| cursor.u16())
                .collect::<Result<_, _>>()?,
        })
    }
}

/// A field or a method.
pub struct Member<'a> {
    pub access: u16,
    pub name: u16,
    pub descriptor: u16,
    pub attributes: Vec<(u16, Cursor<'a>)>,
}

pub fn parse<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<Member<'a>>, Malformed> {
    let member = |cursor: &mut Cursor<'a>| {
        Ok(Member {
            access: cursor.u16()?,
            name: cursor.u16()?,
            descriptor: cursor.u16()?,
            attributes: attributes(cursor)?,
        })
    };
    (0..cursor.u16()?).map(|_| member(cursor)).collect()
}

/// Each attribute's name and body.
pub fn attributes<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<(u16, Cursor<'a>)>, Malformed> {
    (0..cursor.u16()?)
        .map(|_| {
            let (name, len) = (cursor.u16()?, cursor.u32()?);
            Ok((name, Cursor(cursor.take(len as usize)?)))
        })
        .collect()
}
