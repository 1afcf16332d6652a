//! Whether games that were started with one version of a module can go on with another.
//!
//! A save holds its pieces whole, and takes everything else from the module by name. The pieces
//! change only when a player runs Refresh Counters, which finds each new definition by its id.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use liege_rules::{Text, say};
use liege_vassal::module::{Board, Catalogue, Definition, Layout, Map, Module};
use liege_vassal::save::BoardSetup;
use liege_vassal::traits::Sort;
use liege_vassal::{Element, Piece, Point, sequence};

use super::outline::{Entry, Outline};
use super::traits::label;

/// How many names one reason lists.
const MOST_NAMED: usize = 8;

pub fn conclude(old: &Module, new: &Module, outline: &mut Outline) {
    let (before, after) = (old.catalogue(), new.catalogue());
    let (mut on_loading, mut cautions) = (Reasons::default(), Reasons::default());
    check_maps(old, new, &mut on_loading, &mut cautions);
    check_table(old, new, &mut on_loading, &mut cautions);
    check_images(old, new, &before, &mut cautions);
    let on_refresh = check_pieces(&before, &after, &mut cautions);

    outline.section(
        say!("Players will notice", "Los jugadores notarán"),
        cautions.entries(),
    );
    let verdict = match (on_loading.0.is_empty(), on_refresh.0.is_empty()) {
        (true, true) => {
            return outline.paragraph(say!(
                "Running games survive this update.",
                "Las partidas en curso sobreviven a esta actualización."
            ));
        }
        (true, false) => say!(
            "Running games load, but do not survive Refresh Counters:",
            "Las partidas en curso cargan, pero no sobreviven a Refresh Counters:",
        ),
        (false, _) => say!(
            "Running games do not survive this update:",
            "Las partidas en curso no sobreviven a esta actualización:"
        ),
    };
    outline.section(verdict, on_loading.entries().chain(on_refresh.entries()));
}

/// Each reason, with what it applies to.
#[derive(Default)]
struct Reasons(IndexMap<Text, BTreeSet<String>>);

impl Reasons {
    fn add(&mut self, reason: Text, subject: impl Into<String>) {
        self.0.entry(reason).or_default().insert(subject.into());
    }

    fn entries(self) -> impl Iterator<Item = Entry> {
        self.0.into_iter().map(|(line, subjects)| {
            let more = subjects.len().saturating_sub(MOST_NAMED);
            let mut details: Vec<_> = subjects
                .into_iter()
                .take(MOST_NAMED)
                .map(Text::from)
                .collect();
            details.extend((more > 0).then(|| say!("and {more} more", "y {more} más")));
            Entry { line, details }
        })
    }
}

fn check_maps(old: &Module, new: &Module, harms: &mut Reasons, cautions: &mut Reasons) {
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

fn check_table(old: &Module, new: &Module, harms: &mut Reasons, cautions: &mut Reasons) {
    if old.name() != new.name() {
        let reason = say!(
            "The module has a new name, so Vassal asks before it loads a game of:",
            "El módulo tiene otro nombre, así que Vassal pregunta antes de cargar una partida de:",
        );
        cautions.add(reason, old.name());
    }
    let sides = new.sides();
    for side in old.sides().into_iter().filter(|side| !sides.contains(side)) {
        harms.add(
            say!(
                "These sides are gone, so nobody can take them again:",
                "Estos bandos ya no están, así que nadie puede volver a tomarlos:"
            ),
            side,
        );
    }
    let kept: BTreeSet<_> = new
        .initial_properties()
        .into_iter()
        .map(|(scope, name, _)| (scope, name))
        .collect();
    for (scope, name, _) in old.initial_properties() {
        let property = (scope, name);
        if !kept.contains(&property) {
            cautions.add(
                say!(
                    "These global properties are gone, and their values are dropped:",
                    "Estas propiedades globales ya no están, y sus valores se pierden:"
                ),
                property.1,
            );
        }
    }
    // A save knows a tracker, and each of its levels and steps, only by its place.
    let mut successors = trackers(new);
    for tracker in trackers(old) {
        if !successors
            .next()
            .is_some_and(|other| keeps_turns(tracker, other))
        {
            let reason = say!(
                "These turn trackers would show another turn, or none:",
                "Estos contadores de turno mostrarían otro turno, o ninguno:"
            );
            harms.add(reason, tracker.get("name").unwrap_or_default());
        }
    }
}

fn trackers(module: &Module) -> impl Iterator<Item = &Element> {
    module
        .build_file()
        .descendants()
        .filter(|element| element.class() == "TurnTracker")
}

/// Steps may be reworded in place, or added at the end.
fn keeps_turns(old: &Element, new: &Element) -> bool {
    let [before, after] =
        [old, new].map(|level| sequence::list(level.get("list").unwrap_or_default()));
    let has_shifted = |(index, step)| {
        after
            .get(index)
            .is_none_or(|now| now != step && after.contains(step))
    };
    let [inner, new_inner] = [old, new].map(|level| {
        level
            .children
            .iter()
            .filter(|child| child.class().ends_with("TurnLevel"))
            .collect::<Vec<_>>()
    });
    old.name == new.name
        && !before.iter().enumerate().any(has_shifted)
        && inner.len() <= new_inner.len()
        && inner
            .iter()
            .zip(new_inner)
            .all(|(old, new)| keeps_turns(old, new))
}

fn check_images(old: &Module, new: &Module, before: &Catalogue, cautions: &mut Reasons) {
    let gone = old
        .archive()
        .names()
        .filter(|entry| !new.archive().contains(entry));
    let gone: BTreeSet<_> = gone
        .filter_map(|entry| entry.strip_prefix("images/").map(String::from))
        .collect();
    if gone.is_empty() {
        return;
    }
    let used = before
        .definitions()
        .iter()
        .flat_map(|definition| images(&definition.piece));
    for image in used.filter(|image| gone.contains(image) || gone.contains(&format!("{image}.gif")))
    {
        let reason = say!(
            "These images are gone, so the pieces in play that show them are blank until Refresh Counters:",
            "Estas imágenes ya no están, así que las fichas en juego que las muestran salen en blanco hasta usar Refresh Counters:",
        );
        cautions.add(reason, image);
    }
}

fn images(piece: &Piece) -> impl Iterator<Item = String> {
    piece.traits().iter().flat_map(|each| {
        each.kind().all_fields().flat_map(|field| match field.sort {
            Sort::Image => vec![each.get(field).into()],
            Sort::ImageList => each.list(field),
            _ => Vec::new(),
        })
    })
}

/// Gives the harm that Refresh Counters would do.
fn check_pieces(before: &Catalogue, after: &Catalogue, cautions: &mut Reasons) -> Reasons {
    let mut harms = Reasons::default();
    if !after.bad_gpids().is_empty() {
        let reason = say!(
            "Refresh Counters will not run, since these piece ids are missing or used twice:",
            "Refresh Counters no funcionará, porque estos ids de ficha faltan o se repiten:",
        );
        let reasons = if before.bad_gpids().is_empty() {
            &mut harms
        } else {
            cautions
        };
        after
            .bad_gpids()
            .iter()
            .for_each(|gpid| reasons.add(reason.clone(), format!("`{gpid}`")));
        return harms;
    }
    for old in before.definitions() {
        let name = old.piece.basic_name();
        let Some(new) = after.with_gpid(&old.gpid).next() else {
            let reason = say!(
                "The module no longer has these pieces' ids, so Refresh Counters leaves them as they are:",
                "El módulo ya no tiene los ids de estas fichas, así que Refresh Counters las deja como están:",
            );
            cautions.add(reason, name);
            continue;
        };
        if is_another_piece((before, old), (after, new)) {
            let reason = say!(
                "Refresh Counters turns these pieces into others, whose ids they had:",
                "Refresh Counters convierte estas fichas en otras, cuyos ids tenían:"
            );
            harms.add(reason, format!("{name} → {}", new.piece.basic_name()));
        } else if old.piece != new.piece {
            // Some pieces lose a state at every refresh, which is no fault of this update.
            let lost_anyway = old.forgets(&old.piece);
            for lost in new
                .forgets(&old.piece)
                .into_iter()
                .filter(|each| !lost_anyway.contains(each))
            {
                let lost = label(lost);
                let reason = say!(
                    "Refresh Counters forgets the state of {lost}, which was changed or removed, in:",
                    "Refresh Counters olvida el estado de {lost}, que cambió o se quitó, en:",
                );
                harms.add(reason, &*name);
            }
        }
    }
    harms
}

/// A piece that was only renamed has a name that is new, in place of one that is gone.
fn is_another_piece(
    (before, old): (&Catalogue, &Definition),
    (after, new): (&Catalogue, &Definition),
) -> bool {
    let (was, is) = (old.piece.basic_name(), new.piece.basic_name());
    let moved_on = after.named(&was).any(|other| {
        before
            .with_gpid(&other.gpid)
            .all(|it| it.piece.basic_name() != was)
    });
    let came_from = before.named(&is).any(|other| {
        after
            .with_gpid(&other.gpid)
            .all(|it| it.piece.basic_name() != is)
    });
    was != is && (moved_on || came_from)
}
