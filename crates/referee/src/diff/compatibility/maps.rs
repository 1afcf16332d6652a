//! Checks how an update affects the maps that a save's pieces lie on.

use liege_rules::say;
use liege_vassal::module::{Board, Layout, Map, Module};
use liege_vassal::save::BoardSetup;
use liege_vassal::{Element, Point, editor};

use super::pictures::check_picture;
use super::{Effects, MapVersion, Reasons};
use crate::position::OFFBOARD;

pub(super) fn check_maps(old: &Module, new: &Module, effects: &mut Effects) {
    check_additions(old, new, &mut effects.risks);
    for map in old.maps() {
        let Some(kept) = new.maps().iter().find(|other| other.name == map.name) else {
            effects.breakages.add(
                say!(
                    "These maps are gone, and the pieces on them are lost:",
                    "Estos mapas ya no están, y sus fichas se pierden:"
                ),
                &map.name,
            );
            continue;
        };
        let (old, new) = ((old, map), (new, kept));
        for board in &map.boards {
            check_board(board, old, new, effects);
        }
        check_layout(old, new, &mut effects.breakages);
        check_decks(map, kept, &mut effects.notices);
    }
}

fn check_board(board: &Board, old: MapVersion<'_>, new: MapVersion<'_>, effects: &mut Effects) {
    let name = format!("{}: {}", old.1.name, board.name);
    let Some(kept) = new.1.board(&board.name) else {
        let reason = say!(
            "These boards are gone, so a save cannot lay them:",
            "Estos tableros ya no están, así que una partida no puede colocarlos:"
        );
        return effects.breakages.add(reason, name);
    };
    if board.reversible && !kept.reversible {
        let reason = say!(
            "These boards can no longer lie upside down, so a save that has one so shows it the other way:",
            "Estos tableros ya no pueden ir del revés, así que una partida que tenga uno así lo muestra al derecho:",
        );
        effects.breakages.add(reason, &name);
    }
    check_picture(&name, (old, board), (new, kept), effects);
    let has_new_grid_or_size = board.grid != kept.grid || board.size(old.0) != kept.size(new.0);
    match compare_places(board, old, new) {
        PlaceComparison::Shifted { was, is } => {
            let reason = say!(
                "Pieces keep their pixels, and on these boards some of those are now another place:",
                "Las fichas conservan sus píxeles, y en estos tableros algunos son ahora otro lugar:",
            );
            effects
                .breakages
                .add(reason, format!("{name} ({was} → {is})"));
        }
        PlaceComparison::Unknown if has_new_grid_or_size => {
            let reason = say!(
                "These boards changed, and Liege cannot name all their places to compare them:",
                "Estos tableros cambiaron, y Liege no sabe nombrar todos sus lugares para compararlos:",
            );
            effects.risks.add(reason, name);
        }
        _ => {}
    }
}

/// Reports a map on which a board has moved. That happens when the map's margin changes, or the
/// size of an earlier board.
fn check_layout(old: MapVersion<'_>, new: MapVersion<'_>, breakages: &mut Reasons) {
    let [before, after] =
        [old, new].map(|(module, map)| Layout::new(module, map, &old.1.default_setup));
    let mut pairs = before.boards().iter().zip(after.boards());
    let has_moved = before.is_complete()
        && after.is_complete()
        && pairs.any(|(was, is)| was.corner != is.corner);
    if has_moved || old.1.margin != new.1.margin && !old.1.boards.is_empty() {
        let reason = say!(
            "Pieces keep their pixels, and on these maps a board has moved from under them:",
            "Las fichas conservan sus píxeles, y en estos mapas un tablero se ha desplazado bajo ellas:",
        );
        breakages.add(reason, &old.1.name);
    }
}

/// Reports changes to the boards, grids and zones that an extension adds to its module's maps. They
/// are only risks, since those maps are not available to compare.
fn check_additions(old: &Module, new: &Module, risks: &mut Reasons) {
    fn additions(module: &Module) -> Vec<&Element> {
        let all = module.build_file().children_of("ExtensionElement");
        all.filter(|it| {
            it.children
                .iter()
                .any(|added| added.name.contains(".boardPicker."))
        })
        .collect()
    }
    let (before, after) = (additions(old), additions(new));
    let is_new_board = |addition: &Element| addition.children_of("Board").next().is_some();
    let changed = before.iter().filter(|it| !after.contains(it));
    let added = after
        .iter()
        .filter(|it| !before.contains(it) && !is_new_board(it));
    for addition in changed.chain(added) {
        let reason = say!(
            "The extension changes these parts of its module's maps, which Liege has not compared:",
            "La extensión cambia estas partes de los mapas de su módulo, que Liege no ha comparado:",
        );
        risks.add(reason, editor::label(addition));
    }
}

/// How the place names of a board's pixels compare in two versions.
enum PlaceComparison {
    Same,
    /// The first place found whose pixels now belong to another place.
    Shifted {
        was: String,
        is: String,
    },
    /// No place is known to have shifted, but some pixels have no name in one version.
    Unknown,
}

/// Compares the place names at a grid of sample points, so a very thin change may be missed.
fn compare_places(board: &Board, old: MapVersion<'_>, new: MapVersion<'_>) -> PlaceComparison {
    const SAMPLES: i32 = 151;
    let along = |margin: i32, length: i32| {
        let share = move |step| f64::from(length) * (f64::from(step) + 0.5) / f64::from(SAMPLES);
        (0..SAMPLES).map(move |step| margin.saturating_add(share(step) as i32))
    };
    let (Some(size), margin) = (board.size(old.0), old.1.margin) else {
        return PlaceComparison::Unknown;
    };
    let setup = [BoardSetup::single(&board.name)];
    let [before, after] = [old, new].map(|(module, map)| Layout::new(module, map, &setup));
    let points = along(margin.width, size.width)
        .flat_map(|x| along(margin.height, size.height).map(move |y| Point::new(x, y)));
    let zones = new.1.board(&board.name).map_or(&[][..], Board::zones);
    let mut places = PlaceComparison::Same;
    for at in points {
        let (Some(was), Some(is)) = (before.location(at), after.location(at)) else {
            places = PlaceComparison::Unknown;
            continue;
        };
        // A zone that only has a new name is still the same place.
        let is_renamed = || {
            let pair = before.zone_at(at).zip(after.zone_at(at));
            pair.is_some_and(|(old, new)| {
                old.outline == new.outline && zones.iter().all(|zone| zone.name != old.name)
            })
        };
        if was != is && was != OFFBOARD && !is_renamed() {
            return PlaceComparison::Shifted { was, is };
        }
    }
    places
}

fn check_decks(old: &Map, new: &Map, notices: &mut Reasons) {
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
            notices.add(reason, &deck.name);
        }
    }
}
