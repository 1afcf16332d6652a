//! What an update does to the maps that a save's pieces lie on.

use liege_rules::say;
use liege_vassal::Point;
use liege_vassal::module::{Board, Layout, Map, Module};
use liege_vassal::save::BoardSetup;

use super::Reasons;

pub(super) fn check_maps(old: &Module, new: &Module, harms: &mut Reasons, cautions: &mut Reasons) {
    for map in old.maps() {
        let Some(kept) = new.maps().iter().find(|other| other.name == map.name) else {
            harms.add(
                say!(
                    "These maps are gone, and the pieces on them are lost:",
                    "Estos mapas ya no están, y sus fichas se pierden:"
                ),
                &map.name,
            );
            continue;
        };
        for board in &map.boards {
            let name = format!("{}: {}", map.name, board.name);
            if kept.board(&board.name).is_none() {
                harms.add(
                    say!(
                        "These boards are gone, so a save cannot lay them:",
                        "Estos tableros ya no están, así que una partida no puede colocarlos:"
                    ),
                    name,
                );
            } else if let Some((was, is)) = shifted_place(board, (old, map), (new, kept)) {
                let reason = say!(
                    "Pieces keep their pixels, and on these boards some of those are now another place:",
                    "Las fichas conservan sus píxeles, y en estos tableros algunos son ahora otro lugar:",
                );
                harms.add(reason, format!("{name} ({was} → {is})"));
            }
        }
        check_decks(map, kept, cautions);
    }
}

/// The first place on a board of `old` whose pixels are, on the same board of `new`, another place.
/// The board is sampled, so a sliver may go unseen.
fn shifted_place(
    board: &Board,
    old: (&Module, &Map),
    new: (&Module, &Map),
) -> Option<(String, String)> {
    const SAMPLES: i32 = 151;
    let along = |margin: i32, length: i32| {
        let share = move |step| f64::from(length) * (f64::from(step) + 0.5) / f64::from(SAMPLES);
        (0..SAMPLES).map(move |step| margin.saturating_add(share(step) as i32))
    };
    let (size, margin) = (board.size(old.0)?, old.1.margin);
    let setup = [BoardSetup::single(&board.name)];
    let [before, after] = [old, new].map(|(module, map)| Layout::new(module, map, &setup));
    let mut points = along(margin.width, size.width)
        .flat_map(|x| along(margin.height, size.height).map(move |y| Point::new(x, y)));
    let zones = new.1.board(&board.name)?.zones();
    points.find_map(|at| {
        let (was, is) = (before.location(at)?, after.location(at)?);
        // A zone that only has a new name is still the same place.
        let is_renamed = || {
            let pair = before.zone_at(at).zip(after.zone_at(at));
            pair.is_some_and(|(old, new)| {
                old.outline == new.outline && zones.iter().all(|zone| zone.name != old.name)
            })
        };
        (was != is && was != "offboard" && !is_renamed()).then_some((was, is))
    })
}

fn check_decks(old: &Map, new: &Map, cautions: &mut Reasons) {
    for deck in &old.decks {
        if !new
            .decks
            .iter()
            .any(|other| other.name == deck.name && other.at == deck.at)
        {
            let reason = say!(
                "These decks were moved or removed, but stay as they were until players refresh decks:",
                "Estos mazos se movieron o quitaron, pero siguen igual hasta que los jugadores actualicen los mazos:",
            );
            cautions.add(reason, &deck.name);
        }
    }
}
