//! The command line: its commands, language and exit status.

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, Parser, Subcommand};
use liege_findings::Style;
use liege_rules::Lang;

use crate::output::{Console, Outcome};
use crate::{commands, wildcards};

/// Compiler, linter and referee for Vassal games
#[derive(Debug, Parser)]
#[command(
    name = "liege",
    version,
    after_help = "Exit status: 0 no errors, 1 errors found, 2 could not run."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of findings [default: the locale's]
    #[arg(long, global = true, value_parser = language_parser())]
    lang: Option<Lang>,
    /// List every finding and change in full, instead of folding repeats
    #[arg(long, global = true)]
    all: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    Build(commands::build::Args),
    Check(commands::check::Args),
    Uses(commands::uses::Args),
    Validate(commands::validate::Args),
    Export(commands::export::Args),
    Diff(commands::diff::Args),
    Digest(commands::digest::Args),
    Report(commands::report::Args),
    Upgrade(commands::upgrade::Args),
    Seats(commands::seats::Args),
    Init(commands::init::Args),
    Cut(commands::cut::Args),
    Grid(commands::grid::Args),
    Import(commands::import::Args),
    Explain(commands::explain::Args),
    Preview(commands::preview::Args),
    Roll(commands::roll::Args),
    Simulate(commands::simulate::Args),
    Completions(commands::completions::Args),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    // The limits on nesting assume the stack of a main thread on Linux. On Windows it has an eighth of that.
    let _ = rayon::ThreadPoolBuilder::new()
        .stack_size(8 << 20)
        .build_global();
    rayon::scope(|_| run_on_this_thread())
}

fn run_on_this_thread() -> ExitCode {
    let cli = Cli::parse_from(std::env::args_os().flat_map(wildcards::expand));
    let style = Style {
        lang: cli.lang.unwrap_or_else(locale),
        lists_all: cli.all,
    };
    let console = Console { style };
    let outcome = match &cli.command {
        Command::Build(args) => commands::build::run(args, &console),
        Command::Check(args) => commands::check::run(args, &console),
        Command::Uses(args) => commands::uses::run(args, &console),
        Command::Validate(args) => commands::validate::run(args, &console),
        Command::Export(args) => commands::export::run(args, &console),
        Command::Digest(args) => commands::digest::run(args, &console),
        Command::Report(args) => commands::report::run(args, &console),
        Command::Upgrade(args) => commands::upgrade::run(args, &console),
        Command::Seats(args) => commands::seats::run(args, &console),
        Command::Explain(args) => commands::explain::run(args, &console),
        Command::Init(args) => commands::init::run(args, &console),
        Command::Cut(args) => commands::cut::run(args, &console),
        Command::Grid(args) => commands::grid::run(args, &console),
        Command::Import(args) => commands::import::run(args, &console),
        Command::Diff(args) => commands::diff::run(args, &console),
        Command::Preview(args) => commands::preview::run(args, &console),
        Command::Roll(args) => commands::roll::run(args, &console),
        Command::Simulate(args) => commands::simulate::run(args, &console),
        Command::Completions(args) => commands::completions::run(args, Cli::command(), &console),
    };
    match outcome {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::ErrorsFound) => ExitCode::from(1),
        Err(error) => {
            console.failure(&error);
            ExitCode::from(2)
        }
    }
}

fn language_parser() -> impl TypedValueParser<Value = Lang> {
    PossibleValuesParser::new(Lang::ALL.iter().map(|lang| lang.code()))
        .map(|code| Lang::from_code(&code).unwrap_or_default())
}

/// The language of the POSIX locale for messages, or else the system's, as on Windows and macOS.
fn locale() -> Lang {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    locale
        .or_else(sys_locale::get_locale)
        .and_then(|locale| Lang::from_code(locale.split(['_', '-', '.', '@']).next()?))
        .filter(|it| it.is_built_in())
        .unwrap_or_default()
}
