//! Files of one name and different bytes, of which a class loader finds only one.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::wording::{first_of, some_of};

/// More than of classes: those clash a package at a time, but each resource needs its own decision.
const NAMED_RESOURCES: usize = 20;

pub struct Clash {
    /// `WINNER:LOSER`
    pub subject: String,
    pub is_of_classes: bool,
    pub message: String,
}

impl Clash {
    /// One for the classes of each two roots, and one for their resources. `lost` gives the
    /// positions of the winner and the loser.
    pub fn group<'a>(
        lost: impl Iterator<Item = ([usize; 2], &'a str)>,
        label: impl Fn(usize) -> &'a str,
    ) -> Vec<Self> {
        let mut pairs: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (pair, name) in lost {
            pairs
                .entry((pair, name.ends_with(".class")))
                .or_default()
                .push(name);
        }
        // Many libraries can lose the same resource to one winner.
        let mut lines: IndexMap<_, Vec<_>> = IndexMap::new();
        for (([winner, loser], is_of_classes), names) in pairs {
            lines
                .entry((winner, is_of_classes.then_some(loser), names))
                .or_default()
                .push(label(loser));
        }
        let clash = |((winner, of_classes, names), losers): ((_, Option<_>, Vec<_>), Vec<_>)| {
            let is_of_classes = of_classes.is_some();
            let (winner, loser) = (
                label(winner),
                first_of(losers.iter().copied(), NAMED_RESOURCES),
            );
            let (kind, names) = match is_of_classes {
                true => ("classes", some_of(names)),
                false => ("resources", first_of(names, NAMED_RESOURCES)),
            };
            Self {
                subject: format!("{winner}:{}", losers[0]),
                is_of_classes,
                message: format!(
                    "{winner} wins over {loser} for {kind} with different bytes: {names}"
                ),
            }
        };
        lines.into_iter().map(clash).collect()
    }
}
