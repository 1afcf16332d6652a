//! `liege export`: prints a game's position or history as JSON or CSV.

use std::path::PathBuf;

use anyhow::Result;
use liege_referee::export::{csv, json};
use liege_referee::{GameView, Step};
use liege_rules::say;

use crate::game_args::{self, ViewArgs};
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
    /// Measure each player's dice in a log against the odds
    #[arg(long, conflicts_with = "history")]
    dice: bool,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// The whole game
    #[default]
    Json,
    /// One row a piece, a change (--history) or a player's dice (--dice)
    Csv,
    /// The position as a scenario, to add to the module's source
    Scenario,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let file = game_args::open_game(&args.game)?;
    let module = args.view.finder().module_for(&file)?;
    let (game, notes) = GameView::with_optional_module(file, module, &args.view.options())?;
    notes.iter().for_each(|note| console.progress(note));
    if let Format::Scenario = args.format {
        let name = args.game.file_stem().unwrap_or_default().to_string_lossy();
        let id = liege_build::id_from(&name).unwrap_or("start".into());
        console.print(&liege_referee::scenario_source::render(
            &game, args.step, &id,
        )?)?;
        return Ok(Outcome::Clean);
    }
    let mut position = game.position(args.step)?;
    let history = args.history.then(|| game.history(args.step));
    position.withheld |= history.iter().flatten().any(Step::is_withheld);
    let dice = args.dice.then(|| game.dice(args.step));
    let withheld = dice.as_ref().map_or(position.withheld, |it| it.withheld);
    if withheld && matches!(args.format, Format::Csv) {
        console.progress(&say!(
            "note: hidden things are left out; see them with --side or --reveal.",
            "nota: lo oculto se omite; se ve con --side o --reveal.",
        ));
    }
    console.print(&match (args.format, history) {
        (Format::Csv, Some(history)) => csv::render_history(&history)?,
        (Format::Csv, None) => match &dice {
            Some(dice) => csv::render_dice(dice)?,
            None => csv::render_pieces(&position)?,
        },
        (_, history) => json::render(&position, history.as_deref(), dice.as_ref())?,
    })?;
    Ok(Outcome::Clean)
}
