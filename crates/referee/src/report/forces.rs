//! Groups the pieces by side and place, for the report's lists of forces.

use indexmap::IndexMap;
use liege_rules::Piece;
use serde::Serialize;

use super::{ReportInput, Side};
use crate::position::{OFFBOARD, title};

/// The pieces of one side in one place.
struct Force<'a> {
    side: Side,
    pieces: Vec<&'a Piece>,
    /// A summary such as `2 × Spearmen, Explorer`.
    contents: String,
}

/// All the forces of one side.
#[derive(Serialize)]
pub struct Roster {
    side: Side,
    count: usize,
    /// Each place, and what is there.
    places: Vec<(String, String)>,
}

/// Groups the pieces into forces. Markers that stand for an area or a side count as part of the
/// map, and are left out.
fn forces<'a>(input: &'a ReportInput<'_>) -> Vec<Force<'a>> {
    let (data, troops) = (input.data, &input.survey.troops);
    let kind = |piece: &'a Piece| piece.kind().unwrap_or_default();
    let is_fixture = |piece| {
        let is_unique = data.tables.get(kind(piece)).is_some_and(|it| it.is_unique);
        data.area_of(piece).is_some() || is_unique && !troops.is_empty()
    };
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for piece in input.state.pieces.iter().filter(|it| !is_fixture(it)) {
        let pixels = named_place(piece).is_none().then_some((piece.x, piece.y));
        let key = (&piece.map, named_place(piece), pixels, data.side_of(piece));
        groups.entry(key).or_default().push(piece);
    }
    let force = |((.., side), pieces): ((_, _, _, Option<&str>), Vec<&'a Piece>)| Force {
        side: input.side(side),
        contents: contents(input, &pieces),
        pieces,
    };
    groups.into_iter().map(force).collect()
}

pub fn rosters(input: &ReportInput<'_>) -> Vec<Roster> {
    let forces = forces(input);
    let sides = input.sides.iter().cloned().chain([input.side(None)]);
    let roster = |side: Side| {
        let own: Vec<_> = forces.iter().filter(|it| it.side.id == side.id).collect();
        let line = |force: &&Force<'_>| (force.place(input), force.contents.clone());
        let mut places: Vec<_> = own.iter().map(line).collect();
        places.sort();
        Roster {
            count: own.iter().map(|force| force.pieces.len()).sum(),
            side,
            places,
        }
    };
    sides.map(roster).filter(|it| it.count > 0).collect()
}

impl Force<'_> {
    /// The name of the force's place, preceded by its map's unless that is the module's first.
    fn place(&self, input: &ReportInput<'_>) -> String {
        let piece = self.pieces[0];
        let spot = named_place(piece).map(|name| input.place(name));
        let spot = spot.unwrap_or_else(|| format!("({}, {})", piece.x, piece.y));
        let first = input.verdict.loaded_module.module.maps().first();
        match &piece.map {
            Some(map) if first.is_none_or(|first| first.name != *map) => {
                format!("{}: {spot}", input.place(map))
            }
            _ => spot,
        }
    }
}

fn named_place(piece: &Piece) -> Option<&str> {
    let name = piece.location.as_deref();
    name.filter(|name| !matches!(name.trim(), "" | OFFBOARD))
}

fn contents(input: &ReportInput<'_>, pieces: &[&Piece]) -> String {
    let mut counts = IndexMap::<String, usize>::new();
    for piece in pieces {
        *counts.entry(name(input, piece)).or_default() += 1;
    }
    let parts = counts.into_iter().map(|(name, count)| match count {
        1 => name,
        _ => format!("{count} × {name}"),
    });
    parts.collect::<Vec<_>>().join(", ")
}

fn name(input: &ReportInput<'_>, piece: &Piece) -> String {
    let table = piece.kind().and_then(|it| input.data.tables.get(it));
    let row = table.and_then(|table| table.rows.get(piece.property("id")?));
    match row {
        Some(_) => input.localize(&input.data.piece_name(piece)),
        None => input.localize(&title(&piece.name)),
    }
}
