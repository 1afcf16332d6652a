//! A large hex game with the starter's rules, and the log of a turn in which every red unit moves.

use std::fmt::Write;

use anyhow::{Context, Result};
use liege_rules::Piece;
use liege_vassal::sequence;

use crate::games::Pieces;

const SIDE: usize = 100;
pub const UNITS: usize = 1000;

/// The starter's source, with a map of 10,000 hexes and no scenario.
pub fn source(starter: &str) -> Result<String> {
    let (head, rest) = starter
        .split_once("terrain = \"\"\"")
        .context("no terrain")?;
    let (_, rest) = rest.split_once("boxes = ").context("no boxes")?;
    let (rest, _) = rest.split_once("[scenarios.").context("no scenario")?;
    let mut source = head.replace(
        "columns = 12, rows = 8",
        "columns = 100, rows = 100, size = 60",
    );
    source += "terrain = \"\"\"\n";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..SIDE {
        source.extend((0..SIDE).filter_map(|_| random.choice(*b"......WH").map(char::from)));
        source.push('\n');
    }
    let roads = Vec::from_iter((1..10).map(|it| format!("0010{it}0 1000{it}0")));
    write!(source, "\"\"\"\nroads = {roads:?}\nboxes = {rest}")?;
    Ok(source.replace("then 1 else 12", "then 1 else 100"))
}

/// The commands of the log. The armies stand in five columns each, and Red closes up by three hexes.
pub fn play(pieces: &Pieces) -> Result<String> {
    let (mut start, mut moves) = (String::from("begin_save\x1b"), String::new());
    let mut counts = [0, 0];
    for (number, (id, row)) in pieces.data.tables["unit"].rows.iter().enumerate() {
        let is_red = row.values["side"].to_string() == "Red";
        let nth = &mut counts[usize::from(is_red)];
        let (rank, row) = (*nth / SIDE, *nth % SIDE + 1);
        *nth += 1;
        let added = |column: usize| {
            let mut unit = Piece::default();
            unit.map = Some("The Ashby valley".into());
            unit.location = Some(format!("{column:03}{row:03}"));
            unit.properties = [
                ("id".into(), id.clone()),
                ("serial".into(), format!("#{number}")),
            ]
            .into();
            pieces.add(number, &unit)
        };
        let before = added(if is_red { 46 - rank } else { 50 + rank })?;
        write!(start, "{before}\x1b")?;
        if is_red {
            let [now, before] = [added(49 - rank)?, before].map(|add| {
                let state = sequence::split(&add, '/').last();
                state.unwrap_or_default().into_owned()
            });
            let change = sequence::join(["D", &number.to_string(), &now, &before], '/')?;
            write!(moves, "\x1bLOG\t{change}")?;
        }
    }
    Ok(format!("{start}end_save{moves}"))
}
