//! Markdown tables that also line up in a terminal.

pub fn print<const N: usize>(header: [&str; N], rows: &[[String; N]]) {
    println!("{}", text(header, rows));
}

/// Labels go on the left and figures on the right.
pub fn text<const N: usize>(header: [&str; N], rows: &[[String; N]]) -> String {
    let mut text = String::new();
    let header = header.map(str::to_owned);
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .chain([&header])
            .map(|row| row[column].len())
            .fold(3, usize::max)
    });
    let rule = std::array::from_fn(|column| match column {
        0 => "-".repeat(widths[0]),
        _ => "-".repeat(widths[column] - 1) + ":",
    });
    for row in [&header, &rule].into_iter().chain(rows) {
        text += &format!("| {:<1$} |", row[0], widths[0]);
        for (cell, width) in row.iter().zip(widths).skip(1) {
            text += &format!(" {cell:>width$} |");
        }
        text.push('\n');
    }
    text
}

/// With fewer decimals as it grows, since those would be noise.
pub fn ratio(value: f64) -> String {
    let decimals = usize::from(value < 2.5) + usize::from(value < 10.0);
    format!("{value:.decimals$}x")
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
