//! The last results of each suite, kept in a file so that a run of one suite updates the whole page.

use std::fmt::Write;
use std::fs;
use std::sync::Mutex;

use crate::support::source_path;
use crate::{chart, page};

const DATA: &str = "benches/results.tsv";
const HEADER: &str = "suite\tcase\tcontender\tvalue\tratio\n";
const UNITS: [&str; 3] = ["a count", "kB", "MB"];

/// One contender in one case.
pub struct Row {
    pub suite: String,
    /// It ends with its unit in brackets, unless that is milliseconds.
    pub case: String,
    pub contender: String,
    pub value: f64,
    /// To the value of the case's first contender.
    pub ratio: f64,
}

impl Row {
    pub fn unit(&self) -> Option<&str> {
        let (_, unit) = self.case.strip_suffix(')')?.rsplit_once(" (")?;
        UNITS.contains(&unit).then_some(unit)
    }

    pub fn title(&self) -> &str {
        &self.case[..self.case.len() - self.unit().map_or(0, |unit| " ()".len() + unit.len())]
    }
}

static UNSAVED: Mutex<Vec<Row>> = Mutex::new(Vec::new());

pub fn record(case: &str, contender: &str, value: f64, ratio: f64) {
    UNSAVED.lock().unwrap().push(Row {
        suite: String::new(),
        case: case.to_owned(),
        contender: contender.to_owned(),
        value,
        ratio,
    });
}

/// Replaces the suite's rows with those recorded since the last call.
pub fn save(suite: &str) {
    let mut rows = load();
    let place = rows.iter().position(|row| row.suite == suite);
    rows.retain(|row| row.suite != suite);
    let place = place.unwrap_or(rows.len());
    let new = std::mem::take(&mut *UNSAVED.lock().unwrap());
    let named = new.into_iter().map(|row| Row {
        suite: suite.to_owned(),
        ..row
    });
    rows.splice(place..place, named);

    let mut data = HEADER.to_owned();
    for row in rows {
        let texts = [row.suite, row.case, row.contender].join("\t");
        writeln!(data, "{texts}\t{:.0}\t{:.2}", row.value, row.ratio).unwrap();
    }
    fs::write(source_path(DATA), data).unwrap();
}

/// Writes the tables and the chart.
pub fn publish() {
    let rows = load();
    page::update(&rows);
    fs::write(source_path("docs/speed-ups.svg"), chart::draw(&rows)).unwrap();
}

fn load() -> Vec<Row> {
    let data = fs::read_to_string(source_path(DATA)).unwrap();
    let parse = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [suite, case, contender, value, ratio] => Row {
            suite: suite.to_owned(),
            case: case.to_owned(),
            contender: contender.to_owned(),
            value: value.parse().unwrap(),
            ratio: ratio.parse().unwrap(),
        },
        _ => panic!("{DATA}: `{line}` does not have five fields"),
    };
    data.lines().skip(1).map(parse).collect()
}
