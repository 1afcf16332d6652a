//! `liege export`

use std::path::PathBuf;

use anyhow::Result;
use liege_findings::json::json_text;
use liege_referee::{Play, Position, Step, history_sheet, piece_sheet};
use liege_rules::say;
use serde::Serialize;

use crate::games::{self, ViewArgs};
use crate::output::{Console, Outcome};

/// Print a save or log as data
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A save, a log or exported JSON
    game: PathBuf,
    #[command(flatten)]
    view: ViewArgs,
    /// Stop a log after N steps; 0 is its start [default: its last]
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// List what each step of a log changed, and its chat
    #[arg(long)]
    history: bool,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// The whole game
    #[default]
    Json,
    /// One row a piece, or with --history one row a change
    Csv,
}

#[derive(Serialize)]
struct Export {
    #[serde(flatten)]
    position: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<Step>>,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let file = games::open(&args.game)?;
    let module = args.view.finder().module_for(&file)?;
    let (play, caveats) = Play::leniently(file, module, &args.view.options())?;
    caveats.iter().for_each(|caveat| console.progress(caveat));
    let mut position = play.position(args.step)?;
    let history = args.history.then(|| play.history(args.step));
    position.withheld |= history.iter().flatten().any(Step::withholds);
    if position.withheld && matches!(args.format, Format::Csv) {
        console.progress(&say!(
            "note: hidden things are left out; see them with --side or --reveal.",
            "nota: lo oculto se omite; se ve con --side o --reveal.",
        ));
    }
    console.print(&match (args.format, history) {
        (Format::Csv, Some(history)) => history_sheet(&history)?,
        (Format::Csv, None) => piece_sheet(&position)?,
        (Format::Json, history) => json_text(&Export { position, history })?,
    })?;
    Ok(Outcome::Clean)
}
