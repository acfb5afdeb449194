//! Each comparison's speed-up over its closest rival, as bars in a plain SVG.

use std::fmt::Write;

use crate::results::Row;
use crate::table;

const WIDTH: usize = 1040;
const LINE: usize = 18;
const TOP: usize = 56;
const LABEL_END: f64 = 560.0;
/// Where a ratio of 1 lies.
const LEVEL: f64 = 610.0;
const PIXELS_PER_TENFOLD: f64 = 150.0;

pub fn draw(rows: &[Row]) -> String {
    let comparisons = rows.chunk_by(|a, b| (&a.suite, &a.case) == (&b.suite, &b.case));
    let timed = comparisons.filter(|comparison| {
        comparison[0].unit().is_none() && !comparison[0].suite.starts_with("scale")
    });
    let bars: Vec<_> = timed.filter_map(closest_rival).collect();
    let bottom = TOP + bars.len() * LINE;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {}' \
         font-family='sans-serif' font-size='11'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='22' font-size='14'>bootpack's speed-up over the closest rival in each case \
         (logarithmic scale)</text>\n",
        bottom + 10
    );
    for ratio in [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0] {
        let (x, y) = (position(ratio), TOP - 6);
        writeln!(
            svg,
            "<path d='M{x} {TOP}V{bottom}' stroke='#ddd'/>\
             <text x='{x}' y='{y}' text-anchor='middle'>{ratio}x</text>"
        )
        .unwrap();
    }
    for (index, row) in bars.iter().enumerate() {
        let (top, end) = (TOP + index * LINE + 3, position(row.ratio));
        let colour = if row.ratio < 1.0 { "#c44" } else { "#37a" };
        let label = escape(&format!("{}: {}", row.suite, row.case));
        let figure = escape(&format!("{} {}", table::ratio(row.ratio), row.contender));
        // The longest bars leave no room after them.
        let (x, style) = if row.ratio > 30.0 {
            (LEVEL + 4.0, " fill='white'")
        } else {
            (end.max(LEVEL) + 4.0, "")
        };
        let y = top + 10;
        writeln!(
            svg,
            "<text x='{LABEL_END}' y='{y}' text-anchor='end'>{label}</text>\
             <path d='M{LEVEL} {top}H{end}v13H{LEVEL}z' fill='{colour}'/>\
             <text x='{x}' y='{y}'{style}>{figure}</text>"
        )
        .unwrap();
    }
    svg + "</svg>\n"
}

/// bootpack's other forms are no rivals, and neither are the yardsticks, which do another job.
fn closest_rival(comparison: &[Row]) -> Option<&Row> {
    let is_rival = |row: &&Row| {
        let starts = ["bootpack", "built-in", "`cp`", "unzip", "sha256sum"];
        !starts.iter().any(|start| row.contender.starts_with(start))
    };
    let rivals = comparison.iter().filter(is_rival);
    rivals.min_by(|a, b| a.ratio.total_cmp(&b.ratio))
}

fn position(ratio: f64) -> f64 {
    (LEVEL + ratio.log10() * PIXELS_PER_TENFOLD).round()
}

fn escape(text: &str) -> String {
    text.replace('`', "")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
}
