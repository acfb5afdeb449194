//! Log4j2's plugin cache: categories of plugins, as `DataOutputStream` writes them.

use std::collections::BTreeMap;

use super::part::Input;
use crate::classfile::{Cursor, Malformed, Relocator};
use crate::error::Result;

type Category = (String, Vec<Plugin>);

struct Plugin {
    key: String,
    class: String,
    name: String,
    flags: Vec<u8>,
}

/// The first plugin with a key wins, as it does in Log4j.
pub fn merge<'a>(inputs: impl Iterator<Item = Input<'a>>) -> Result<Vec<u8>> {
    let mut categories = BTreeMap::<_, BTreeMap<_, _>>::new();
    for input in inputs {
        let malformed = |Malformed| input.malformed("it is not a Log4j2 plugin cache");
        for (category, plugins) in read(input.bytes).map_err(malformed)? {
            let category = writable(category.to_lowercase()).map_err(malformed)?;
            let known = categories.entry(category).or_default();
            for plugin in plugins {
                known.entry(plugin.key.clone()).or_insert(plugin);
            }
        }
    }
    let merged = categories
        .into_iter()
        .map(|(category, plugins)| (category, plugins.into_values().collect()));
    Ok(write(&merged.collect::<Vec<_>>()))
}

pub fn relocate(bytes: &[u8], relocator: &Relocator) -> Result<Vec<u8>, Malformed> {
    let mut categories = read(bytes)?;
    for plugin in categories.iter_mut().flat_map(|(_, plugins)| plugins) {
        if let Some(moved) = relocator.name(&plugin.class) {
            plugin.class = writable(moved)?;
        }
    }
    Ok(write(&categories))
}

fn read(bytes: &[u8]) -> Result<Vec<Category>, Malformed> {
    let plugin = |cursor: &mut Cursor| {
        Ok(Plugin {
            key: text(cursor)?,
            class: text(cursor)?,
            name: text(cursor)?,
            flags: cursor.take(2)?.to_vec(),
        })
    };
    let category = |cursor: &mut Cursor| {
        let name = text(cursor)?;
        let plugins = (0..cursor.u32()?).map(|_| plugin(cursor));
        Ok((name, plugins.collect::<Result<_, Malformed>>()?))
    };
    let cursor = &mut Cursor(bytes);
    (0..cursor.u32()?).map(|_| category(cursor)).collect()
}

fn write(categories: &[Category]) -> Vec<u8> {
    let mut out = (categories.len() as u32).to_be_bytes().to_vec();
    for (category, plugins) in categories {
        put_text(&mut out, category);
        out.extend((plugins.len() as u32).to_be_bytes());
        for plugin in plugins {
            for text in [&plugin.key, &plugin.class, &plugin.name] {
                put_text(&mut out, text);
            }
            out.extend(&plugin.flags);
        }
    }
    out
}

fn text(cursor: &mut Cursor) -> Result<String, Malformed> {
    let len = cursor.u16()?;
    cesu8::from_java_cesu8(cursor.take(len.into())?)
        .map(Into::into)
        .map_err(|_| Malformed)
}

/// A text that we have changed may have outgrown its length field.
fn writable(text: String) -> Result<String, Malformed> {
    u16::try_from(cesu8::to_java_cesu8(&text).len()).map_err(|_| Malformed)?;
    Ok(text)
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    let bytes = cesu8::to_java_cesu8(text);
    out.extend((bytes.len() as u16).to_be_bytes());
    out.extend_from_slice(&bytes);
}
