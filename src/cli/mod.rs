//! The command line: all printing, progress and exit codes.

mod build;
mod build_arguments;
mod check;
mod completions;
mod context;
mod destination;
mod diff;
mod extract;
mod fingerprint;
mod image;
mod init;
mod inspect;
mod process;
mod sbom;
mod table;
mod terminal;
mod train;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use context::Context;
use terminal::Terminal;

use crate::error::Result;

#[derive(Parser)]
#[command(
    version,
    about,
    max_term_width = 100,
    args_override_self = true,
    after_help = "An argument @FILE stands for the arguments in FILE."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    terminal: Terminal,

    /// The number of threads [default: the cores, up to 8]
    #[arg(short, long, global = true, value_name = "N", help_heading = "General")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(process::MAX_THREADS)))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Pack classes and libraries into an executable archive
    Build(Box<build::Arguments>),
    /// Rebuild from the inputs, compare with an archive, and explain any difference
    Verify(Box<verify::Arguments>),
    /// Say why two archives differ
    Diff(diff::Arguments),
    /// Show what is inside an archive, or which jar has a class or resource
    Inspect(inspect::Arguments),
    /// Find what would fail or surprise at run time
    Check(check::Arguments),
    /// Print an archive's libraries as a CycloneDX SBOM
    Sbom(sbom::Arguments),
    /// Extract an archive as `java -Djarmode=tools extract` does, without a JVM
    Extract(extract::Arguments),
    /// Run the application once in a sandbox, and write it with a CDS or AOT cache
    Train(Box<train::Arguments>),
    /// Build a layered OCI image, without a daemon
    Image(Box<image::Arguments>),
    /// Set up the Gradle or Maven plugin, or write a Dockerfile or bootpack.toml
    Init(init::Arguments),
    /// Print a key for up-to-date checks, from bootpack's version and settings file
    Fingerprint(fingerprint::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
    /// What training starts beside itself, in case it is killed
    #[command(hide = true)]
    CleanUp { folders: Vec<PathBuf> },
}

pub fn run() -> ExitCode {
    run_command().unwrap_or_else(|error| {
        crate::interrupt::park_if_asked();
        terminal::print_error(&error);
        ExitCode::from(2)
    })
}

fn run_command() -> Result<ExitCode> {
    let command_line = process::arguments()?;
    let matches = Cli::command().get_matches_from(&command_line);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let context = &Context {
        terminal: &cli.terminal,
        jobs: cli.jobs,
        matches: matches.subcommand().expect("clap requires a command").1,
        command_line: &command_line,
        definition: Cli::command,
    };
    process::handle_signals()?;
    match cli.command {
        Command::Build(arguments) => build::run(*arguments, context),
        Command::Verify(arguments) => verify::run(*arguments, context),
        Command::Diff(arguments) => diff::run(&arguments, context),
        Command::Inspect(arguments) => inspect::run(&arguments, context),
        Command::Check(arguments) => check::run(arguments, context),
        Command::Sbom(arguments) => sbom::run(&arguments, context),
        Command::Extract(arguments) => extract::run(&arguments, context),
        Command::Train(arguments) => train::run(*arguments, context),
        Command::Image(arguments) => image::run(*arguments, context),
        Command::Init(arguments) => init::run(&arguments, context),
        Command::Fingerprint(arguments) => fingerprint::run(&arguments, context),
        Command::Completions(arguments) => completions::run(&arguments, context),
        Command::CleanUp { folders } => {
            crate::deploy::train::clean_up_after_parent(&folders);
            Ok(ExitCode::SUCCESS)
        }
    }
}
