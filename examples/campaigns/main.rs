//! Plays seeded campaigns of Corlud between simple bots, through the module's own scripts, and
//! prints the statistics in `module-src/corlud/SIMULATION.md`.

mod bot;
mod campaign;
mod table;
mod war;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use campaign::{CENSUS, Campaign};
use clap::Parser;
use liege_rules::{Lang, Severity};
use liege_vassal::Archive;
use rayon::prelude::*;

#[derive(Parser)]
struct Args {
    /// The built module
    #[arg(default_value = "dist/corlud.vmod")]
    module: PathBuf,
    /// How many campaigns to play. Each has its number as its seed
    #[arg(long, default_value_t = 26)]
    games: usize,
    /// The number of the first
    #[arg(long, default_value_t = 0)]
    first: usize,
    /// The season at which one is given up
    #[arg(long, default_value_t = 120)]
    seasons: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let bytes = std::fs::read(&args.module).with_context(|| {
        format!(
            "cannot read {}; run `liege build` first",
            args.module.display()
        )
    })?;
    let data = table::data_of(&Archive::open(bytes)?)?;
    let cultures: Vec<_> = data.tables["cultures"]
        .rows
        .keys()
        .map(String::as_str)
        .collect();

    let play = |game: usize| {
        // Two, three and four players in turn, spread over the cultures so that each gets its share.
        let players = (0..2 + game % 3).map(|player| {
            cultures[(game + player * (3 + game / cultures.len() % 9)) % cultures.len()]
        });
        let players: Vec<_> = players.collect();
        let campaign = campaign::play(
            &data,
            &players,
            game as u64,
            args.seasons,
            Box::new(|_, _| {}),
        )?;
        eprintln!(
            "{game} {players:?}: {} seasons, {:?}",
            campaign.seasons, campaign.victory
        );
        for finding in &campaign.findings {
            eprintln!(
                "  {} at step {}: {}",
                finding.rule,
                finding.step.unwrap_or_default(),
                finding.message.get(Lang::En)
            );
        }
        Ok(campaign)
    };
    let games: Vec<_> = (args.first..args.first + args.games)
        .into_par_iter()
        .map(play)
        .collect::<Result<_>>()?;
    print_cultures(&games, &cultures);
    print_totals(&games);
    let mut findings = games.iter().flat_map(|game| &game.findings);
    ensure!(
        findings.all(|it| it.severity != Severity::Error),
        "the audit found errors"
    );
    Ok(())
}

/// Formats the minimum, the median and the maximum.
fn spread(values: impl Iterator<Item = usize>) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    match (values.first(), values.get(values.len() / 2), values.last()) {
        (Some(least), Some(median), Some(most)) => format!("{median} ({least} to {most})"),
        _ => "none".to_owned(),
    }
}

fn print_cultures(games: &[Campaign], cultures: &[&str]) {
    println!(
        "| Culture | Games | First army | Army in season {CENSUS} | Counties then | Unpaid by then | Wins |"
    );
    println!("|---|---|---|---|---|---|---|");
    for culture in cultures {
        let realms = || {
            games
                .iter()
                .flat_map(|game| &game.realms)
                .filter(|realm| realm.culture == *culture)
        };
        let wins = games
            .iter()
            .filter_map(|game| game.victory.as_ref())
            .filter(|(winner, _)| winner == culture);
        println!(
            "| {culture} | {} | {} | {} | {} | {} | {} |",
            realms().count(),
            realms()
                .map(|realm| realm.first_army)
                .min()
                .unwrap_or_default(),
            spread(realms().map(|realm| realm.army)),
            spread(realms().map(|realm| realm.counties)),
            realms().map(|realm| realm.unpaid).sum::<usize>(),
            wins.count(),
        );
    }
}

fn print_totals(games: &[Campaign]) {
    let mut counts = BTreeMap::<String, usize>::new();
    for game in games {
        let ending = game
            .victory
            .as_ref()
            .map_or("unfinished".to_owned(), |(_, by)| format!("won by {by}"));
        let findings = game
            .findings
            .iter()
            .map(|it| (format!("finding {}", it.rule), 1));
        for (what, count) in game
            .records
            .clone()
            .into_iter()
            .chain(findings)
            .chain([(ending, 1)])
        {
            *counts.entry(what).or_default() += count;
        }
    }
    println!();
    for players in 2..=4 {
        let sized = || games.iter().filter(|game| game.realms.len() == players);
        let won = || sized().filter(|game| game.victory.is_some());
        println!(
            "{players} players: {} of {} won, in {} seasons",
            won().count(),
            sized().count(),
            spread(won().map(|game| game.seasons))
        );
    }
    let revolts = || games.iter().flat_map(|game| game.revolts.iter().copied());
    println!(
        "revolts in a game: {}",
        spread(
            games
                .iter()
                .map(|game| game.revolts.len() + game.open_revolts.len())
        )
    );
    println!(
        "revolts ended: {}, after {} seasons",
        revolts().count(),
        spread(revolts())
    );
    println!(
        "revolts open at the end: {}",
        games
            .iter()
            .map(|game| game.open_revolts.len())
            .sum::<usize>()
    );
    println!(
        "seasons played: {}",
        games.iter().map(|game| game.seasons).sum::<usize>()
    );
    for (what, count) in counts {
        println!("{what}: {count}");
    }
}
