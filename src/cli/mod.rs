//! The command line: all printing, progress and exit codes.

mod build;
mod terminal;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::error::{Error, Result};
use crate::{archive, platform};
use terminal::Terminal;

/// Writing to one file stops scaling well before this.
const MAX_DEFAULT_THREADS: usize = 8;
const INTERRUPTED: i32 = 130;

#[derive(Parser)]
#[command(version, about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    terminal: Terminal,

    /// The number of threads [default: the cores, up to 8]
    #[arg(short, long, global = true, value_name = "N", help_heading = "General", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Pack classes and libraries into an executable archive
    Build(build::Arguments),
}

pub fn run() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let (_, matches) = matches.subcommand().expect("clap requires a command");
    let terminal = &cli.terminal;
    let outcome = prepare_process(cli.jobs).and_then(|()| match cli.command {
        Command::Build(arguments) => build::run(arguments, matches, terminal),
    });
    outcome.unwrap_or_else(|error| {
        terminal.error(&error);
        ExitCode::from(2)
    })
}

fn prepare_process(jobs: Option<u16>) -> Result<()> {
    platform::survive_file_size_limit();
    let cannot_start = |cause: &dyn std::error::Error| {
        Error::new(
            format!("Cannot start a thread: {cause}"),
            "Use fewer with `-j`",
        )
    };
    ctrlc::set_handler(|| {
        archive::remove_temporaries();
        std::process::exit(INTERRUPTED);
    })
    .map_err(|cause| cannot_start(&cause))?;
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new()
        .num_threads(jobs.map_or_else(|| cores().min(MAX_DEFAULT_THREADS), usize::from))
        .use_current_thread()
        .build_global()
        .map_err(|cause| cannot_start(&cause))
}
