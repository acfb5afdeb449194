//! Writes the tables of the performance page, between the marks that name their suites.

use std::fs;

use indexmap::IndexMap;

use crate::results::Row;
use crate::support::source_path;
use crate::table;

const PAGE: &str = "docs/performance.md";
const START: &str = "<!-- results: ";
const END: &str = "<!-- end of results -->";

pub fn update(rows: &[Row]) {
    let old = fs::read_to_string(source_path(PAGE)).unwrap();
    let mut sections = old.split(START);
    let (mut page, mut shown) = (sections.next().unwrap().to_owned(), 0);
    for section in sections {
        let (names, rest) = section.split_once(" -->").unwrap();
        let own = rows
            .iter()
            .filter(|row| names.split(' ').any(|name| name == row.suite));
        let own: Vec<_> = own.collect();
        shown += own.len();
        page += &format!(
            "{START}{names} -->\n\n{}{END}{}",
            tables(&own),
            rest.split_once(END).unwrap().1
        );
    }
    assert_eq!(shown, rows.len(), "{PAGE} must name each suite once");
    fs::write(source_path(PAGE), page).unwrap();
}

/// Cases with the same contenders share a table, which has a column for each.
fn tables(rows: &[&Row]) -> String {
    let mut groups: IndexMap<Vec<&str>, Vec<_>> = IndexMap::new();
    for case in rows.chunk_by(|a, b| (&a.suite, &a.case) == (&b.suite, &b.case)) {
        groups
            .entry(case.iter().map(|row| &*row.contender).collect())
            .or_default()
            .push(case);
    }
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut text = String::new();
    for (contenders, cases) in groups {
        text += &format!(
            "| | {} |\n|---|{}\n",
            contenders.join(" | "),
            "--:|".repeat(contenders.len())
        );
        for case in cases {
            let cells = case
                .iter()
                .enumerate()
                .map(|(column, row)| cell(row, column > 0));
            text += &line(
                [case[0].title().to_owned()]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
        text.push('\n');
    }
    text
}

fn cell(row: &Row, has_ratio: bool) -> String {
    let value = row.value;
    let figure = match row.unit() {
        Some("a count") => return format!("{value}"),
        Some("kB") if value >= 1000.0 => format!("{:.2} MB", value / 1000.0),
        Some(unit) => format!("{value} {unit}"),
        None if value >= 1000.0 => format!("{:.2} s", value / 1000.0),
        None => format!("{value} ms"),
    };
    match has_ratio {
        true => format!("{figure} ({})", table::ratio(row.ratio)),
        false => figure,
    }
}
