//! Side-by-side benchmarks. `cargo bench` runs every suite, `cargo bench -- NAME` those whose
//! names start so. Each run ends by writing the tables and the chart in `docs/`; `cargo bench --
//! --redraw` does only that.

mod audit;
mod build_tools;
mod chart;
mod comparison;
mod extract;
mod flat;
mod image;
mod links;
mod long_run;
mod measure;
mod minimize;
mod pack;
mod page;
mod plugin_commands;
mod results;
mod sbom;
mod scale;
mod slow_link;
mod startup;
mod static_build;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/support/mod.rs"]
mod support;
mod table;
mod train;
mod unseen;

use std::process::ExitCode;

const SUITES: &[(&str, fn())] = &[
    ("pack", pack::run),
    ("pack-war", pack::war),
    ("flat-plain", flat::plain),
    ("flat-relocate", flat::relocating),
    ("minimize-speed", flat::minimizing),
    ("minimize-size", minimize::sizes),
    ("gradle", build_tools::gradle),
    ("maven", build_tools::maven),
    ("plugin-commands", plugin_commands::run),
    ("startup", startup::run),
    ("startup-war", startup::war),
    ("startup-path", startup::loader_path),
    ("long-run", long_run::run),
    ("train", train::aot),
    ("train-cds", train::cds),
    ("train-image", train::image),
    ("train-war", train::war),
    ("audit", audit::run),
    ("sbom", sbom::run),
    ("links-speed", links::speed),
    ("links-corpus", links::corpus),
    ("extract", extract::run),
    ("image", image::run),
    ("static", static_build::run),
    ("unseen-spark", unseen::spark),
    ("unseen-kotlin", unseen::kotlin),
    ("unseen-resources", unseen::resources),
    ("scale-tenfold", scale::tenfold),
    ("scale-4gb", scale::past_four_gigabytes),
];

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs this program too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let names: Vec<_> = SUITES.iter().map(|(name, _)| *name).collect();
    let is_known = |start: &str| names.iter().any(|name| name.starts_with(start));
    if let Some(unknown) = wanted.iter().find(|start| !is_known(start)) {
        eprintln!(
            "error: No suite is named `{unknown}`\nhint: Choose from {}",
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    let all = wanted.is_empty() && !flags.iter().any(|flag| flag == "--redraw");
    for (name, run) in SUITES {
        if all || wanted.iter().any(|wanted| name.starts_with(wanted)) {
            println!("## {name}\n");
            run();
            results::save(name);
        }
    }
    results::publish();
    ExitCode::SUCCESS
}
