//! Markdown tables that also line up in a terminal.

/// Prints labels on the left and figures on the right.
pub fn print<const N: usize>(header: [&str; N], rows: &[[String; N]]) {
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
        print!("| {:<1$} |", row[0], widths[0]);
        for (cell, width) in row.iter().zip(widths).skip(1) {
            print!(" {cell:>width$} |");
        }
        println!();
    }
    println!();
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
