//! Holds a minimised jar against Shade's or Shadow's.

use super::is_ours;
use crate::support::Archive;

/// `signs` are entries that both jars have, or with `!` lack.
#[track_caller]
pub fn assert_minimized(theirs: &Archive, ours: &Archive, signs: &str) {
    assert!(is_ours(ours));
    let mut lost = theirs.names();
    lost.retain(|name| {
        name.ends_with(".class") && !name.starts_with("META-INF/") && !ours.has(name)
    });
    assert!(lost.is_empty(), "{:?} lacks {lost:?}", ours.path);
    for sign in signs.split(' ') {
        let entry = sign.trim_start_matches('!');
        for (whose, jar) in [("theirs", theirs), ("ours", ours)] {
            assert_eq!(
                jar.has(entry),
                entry == sign,
                "{whose}, {:?}: {sign}",
                jar.path
            );
        }
    }
}
