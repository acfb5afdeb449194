//! Lines up columns.

use std::io::{IsTerminal, stdout};

use super::terminal::size;

const BAR_WIDTH: u64 = 20;

pub enum Cell {
    Text(String),
    /// With a bar on a terminal.
    Size(u64),
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

pub fn table(rows: impl Iterator<Item = Vec<Cell>>) -> Vec<String> {
    let rows: Vec<_> = rows.collect();
    let (mut widths, mut largest) = (Vec::new(), 1);
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths.resize(widths.len().max(column + 1), 0);
        match cell {
            Cell::Text(text) => widths[column] = widths[column].max(text.chars().count()),
            Cell::Size(bytes) => largest = largest.max(*bytes),
        }
    }
    let has_bars = stdout().is_terminal();
    let show = |(cell, &width): (&Cell, &usize)| match cell {
        Cell::Text(text) => format!("{text}{}", " ".repeat(width - text.chars().count())),
        Cell::Size(bytes) => {
            let length = if has_bars {
                (bytes * BAR_WIDTH).div_ceil(largest)
            } else {
                0
            };
            format!("{:>8}  {}", size(*bytes), "█".repeat(length as usize))
        }
    };
    rows.iter()
        .map(|row| {
            row.iter()
                .zip(&widths)
                .map(show)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
                .to_owned()
        })
        .collect()
}
