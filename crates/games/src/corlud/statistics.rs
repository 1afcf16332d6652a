//! The statistics of a campaign's report: each side's gold, income and spending, counties and army.
//!
//! This reads raw pieces, so that a game that breaks the rules still gets its statistics.

use liege_rules::{
    GameData, LedgerEntry, Piece, Record, Standings, State, Statistic, StatisticsSpec, Text, say,
};

pub const STATISTICS: StatisticsSpec = StatisticsSpec {
    // Year and season.
    period_levels: 2,
    standings,
    entries,
    ends_period: |record| record.what == "phase" && record.get("phase") == Some("county-state"),
};

fn standings(data: &GameData, state: &State) -> Standings {
    let held = |kind: &'static str| {
        let pieces = state.pieces.iter();
        pieces
            .filter(move |piece| piece.kind() == Some(kind))
            .filter_map(|piece| Some((piece.property("owner")?, piece)))
            .filter(|(side, _)| !matches!(*side, "" | "neutral"))
    };
    let fallen = data.maps.values().find_map(|map| map.boxes.get("fallen"));
    let is_live = |piece: &Piece| {
        let place = fallen.zip(piece.location.as_deref());
        place.is_none_or(|(fallen, place)| !fallen.matches(place))
    };
    // Taxes that a county has collected and not yet spent are its owner's too.
    let gold = held("treasury")
        .map(|(side, piece)| (side, number(piece.property("gold"))))
        .chain(held("county").map(|(side, piece)| (side, number(piece.property("takings")))));
    let counties = held("county").map(|(side, _)| (side, 1));
    let units = held("unit").filter(|(_, piece)| is_live(piece));
    Standings {
        troops: vec!["unit"],
        statistics: vec![
            Statistic::sum_by_side(say!("Gold and takings", "Oro y recaudación"), gold),
            Statistic::sum_by_side(say!("Counties", "Condados"), counties),
            Statistic::sum_by_side(say!("Units", "Unidades"), units.map(|(side, _)| (side, 1))),
        ],
    }
}

fn entries(records: &[Record]) -> Vec<LedgerEntry> {
    let mut entries = Vec::new();
    for record in records {
        let side = record.get("side").unwrap_or_default();
        let lines = lines(record).into_iter().filter(|(_, amount)| *amount != 0);
        entries.extend(lines.map(|(heading, amount)| LedgerEntry {
            side: side.to_owned(),
            heading,
            amount,
        }));
    }
    entries
}

fn lines(record: &Record) -> Vec<(Text, i64)> {
    let value = |key| number(record.get(key));
    match (record.what.as_str(), record.get("reason")) {
        // The record `books` has the parts of this sum.
        ("gold", Some("books")) => Vec::new(),
        ("gold", Some(reason)) => vec![(heading(reason), value("amount") + value("local"))],
        ("books", _) => {
            let left = value("takings") + value("tribute") - value("upkeep");
            vec![
                (say!("Tribute", "Tributo"), value("tribute")),
                (say!("Upkeep", "Manutención"), -value("upkeep")),
                (say!("Not saved", "Sin ahorrar"), value("saved") - left),
            ]
        }
        _ => Vec::new(),
    }
}

fn heading(reason: &str) -> Text {
    match reason {
        "set-up" => say!("Set-up", "Inicio"),
        "event" => say!("Events", "Sucesos"),
        "tax" => say!("Taxes", "Impuestos"),
        "recruit" | "reinforce" | "reform" => say!("Troops", "Tropas"),
        "equip" => say!("Equipment", "Equipo"),
        "hire" => say!("Hiring", "Contratos"),
        "bribe" | "poison" => say!("Intrigue", "Intrigas"),
        "plunder" | "home" => say!("Plunder", "Saqueo"),
        "adjust" => say!("Agreed", "Acordado"),
        other => other.into(),
    }
}

/// Parses a number, or returns 0. Vassal's numbers have 32 bits, so sums of them cannot overflow.
fn number(text: Option<&str>) -> i64 {
    let number = text.and_then(|text| text.parse::<i32>().ok());
    number.unwrap_or_default().into()
}
