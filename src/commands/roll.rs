//! `liege roll`: rolls dice or a module's table, or prints the exact odds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use liege_build::Roller;
use liege_referee::rule_data;
use liege_rules::suggest::suggest;
use liege_rules::{Dice, DiceError, GameData, Lang};

use crate::module_finder::open_module;
use crate::output::{Console, Outcome};
use crate::project;

/// Roll dice or a module's table, or give the exact odds
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Dice such as 2d6+1 or "open d100", or the id of a module's table or custom dice
    #[arg(value_name = "DICE-OR-TABLE", required = true)]
    what: Vec<String>,
    /// A .vmod or a module folder [default: this folder, or the only one in module-src/]
    #[arg(long, value_name = "M")]
    module: Option<PathBuf>,
    /// Add this to the total
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    modifier: i16,
    /// In a two-way table: a heading, or the odds or the number that picks one [default: all]
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    column: Option<String>,
    /// Give the chance of each outcome instead of rolling
    #[arg(long)]
    odds: bool,
    /// Roll the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    // The words are joined so that `open d100` and `2d6 + 1` need no quotes.
    let what = args.what.join(" ");
    let dice = what.parse::<Dice>();
    let data = match (&args.module, dice) {
        (Some(path), _) => data_of(path)?,
        (None, Ok(_)) => GameData::default(),
        (None, Err(why @ DiceError::NotDice)) => project::folder_or_default(None)
            .and_then(|path| data_of(&path))
            .with_context(|| {
                format!("`{what}` is not dice ({why}), and no module's tables can be read")
            })?,
        (None, Err(why)) => bail!("cannot roll `{what}`: {why}"),
    };
    let mut roller = Roller {
        lang: console.style.lang,
        modifier: args.modifier.into(),
        rng: (!args.odds).then(|| {
            args.seed
                .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed)
        }),
    };
    let table = data.tables.get(&what);
    if args.column.is_some() && table.is_none_or(|table| table.columns.is_none()) {
        bail!("--column is for a two-way table, and `{what}` is not one");
    }
    let text = match (
        table.and_then(|it| Some((it, it.dice?))),
        data.dice.get(&what),
        dice,
    ) {
        (Some((table, dice)), ..) => roller.table(&data, table, dice, args.column.as_deref())?,
        (_, Some(custom), _) => roller.custom(custom)?,
        (_, _, Ok(dice)) => roller.dice(dice)?,
        _ if table.is_some() => bail!("the table `{what}` has no dice"),
        (_, _, Err(DiceError::NotDice)) => {
            let tables = data.tables.iter().filter(|(_, table)| table.dice.is_some());
            let ids = tables.map(|(id, _)| id).chain(data.dice.keys());
            let hint = suggest(&what, ids.map(String::as_str));
            bail!(
                "`{what}` is neither dice, such as `2d6+1`, nor a dice table of the module; {}",
                hint.get(Lang::En)
            );
        }
        (_, _, Err(why)) => bail!("cannot roll `{what}`: {why}"),
    };
    console.print(&text)?;
    Ok(Outcome::Clean)
}

fn data_of(path: &Path) -> Result<GameData> {
    let shown = path.display();
    if project::folder_at(path).is_dir() {
        return project::open(path)?
            .into_data()
            .with_context(|| format!("the source has errors, which `liege check {shown}` lists"));
    }
    let data = rule_data::read(open_module(path)?.archive());
    let data = data.with_context(|| format!("cannot use `{shown}`"))?;
    Ok(data
        .with_context(|| format!("`{shown}` has no tables, since Liege did not build it"))?
        .data)
}
