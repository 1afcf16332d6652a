//! The report's table of each player's dice.

use liege_rules::{Lang, Text, say};
use serde::Serialize;

use super::{ReportInput, Side};
use crate::dice::{Luck, PlayerDice};

#[derive(Serialize)]
pub struct DiceTable {
    rows: Vec<Row>,
    /// Whether some rolls were left out as secret.
    has_secret: bool,
}

#[derive(Serialize)]
struct Row {
    player: String,
    side: Side,
    dice: String,
    /// The cells between the dice and the word.
    figures: [String; 6],
    word: String,
    stands_out: bool,
}

pub fn table(input: &ReportInput<'_>) -> DiceTable {
    let tally = &input.verdict.dice;
    DiceTable {
        rows: tally.rows.iter().map(|it| row(input, it)).collect(),
        has_secret: tally.withheld,
    }
}

fn row(input: &ReportInput<'_>, dice: &PlayerDice) -> Row {
    let player = match (&dice.player, &dice.side) {
        (Some(name), _) => name.as_str().into(),
        (None, Some(side)) => input.data.side_name(side),
        (None, None) => say!("Not named", "Sin nombre"),
    };
    let cell = |text: Option<String>| match (text, input.lang) {
        (None, _) => "·".to_owned(),
        (Some(text), Lang::Es) => text.replace('.', ","),
        (Some(text), _) => text,
    };
    let beside = |own: Option<f64>, fair: Option<f64>| {
        let fair = fair.map(|it| format!(" ({it:.2})")).unwrap_or_default();
        cell(own.map(|own| format!("{own:.2}{fair}")))
    };
    Row {
        player: input.localize(&player),
        side: input.side(dice.side.as_deref()),
        dice: input.localize(&dice.dice.as_str().into()),
        figures: [
            dice.count.to_string(),
            dice.undone.to_string(),
            beside(dice.mean, dice.fair_mean),
            cell(dice.mean_chance.map(percent)),
            beside(dice.spread, dice.fair_spread),
            cell(dice.spread_chance.map(percent)),
        ],
        word: input.localize(&word(dice.luck)),
        stands_out: matches!(dice.luck, Luck::Unusual | Luck::VeryUnusual),
    }
}

fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..0.01 => "< 0.01%".to_owned(),
        share @ ..1.0 => format!("{share:.2}%"),
        share => format!("{share:.0}%"),
    }
}

fn word(luck: Luck) -> Text {
    match luck {
        Luck::NoOdds => say!("Odds not known", "Probabilidades desconocidas"),
        Luck::TooFew => say!("Too few to tell", "Muy pocos para juzgar"),
        Luck::Ordinary => say!("Ordinary", "Corrientes"),
        Luck::Unusual => say!(
            "Unusual: under 1 fair game in 20",
            "Raros: menos de 1 partida justa de cada 20"
        ),
        Luck::VeryUnusual => say!(
            "Very unusual: under 1 fair game in 1,000",
            "Muy raros: menos de 1 partida justa de cada 1000"
        ),
    }
}
