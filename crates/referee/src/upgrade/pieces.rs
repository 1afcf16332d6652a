//! Makes each piece again from the new module's slot, and adds those that now start every game.

use std::collections::{BTreeMap, HashSet};

use liege_rules::{Text, say};
use liege_vassal::game::DECK;
use liege_vassal::module::StartingGroup;
use liege_vassal::save::{Group, SavedGame};
use liege_vassal::traits::{Trait, TraitKind};
use liege_vassal::{EncodeError, Piece};

use super::changes::{Changes, Section};
use super::fields::Fields;
use super::sides::SideNames;
use super::version::{Globals, Versions, copy_key, fixed_value, is_workings};

/// Replaces every piece by its new definition. Those that have none are left out.
pub fn rebuild(
    saved: &mut SavedGame,
    old_globals: &Globals,
    versions: &Versions<'_>,
    sides: &SideNames<'_>,
    changes: &mut Changes<'_>,
) -> Result<(), EncodeError> {
    let new = &versions.new;
    let (mut unique, mut retired) = (HashSet::new(), Vec::new());
    for group in &mut saved.groups {
        for old in std::mem::take(&mut group.pieces) {
            if is_workings(&old) {
                continue;
            }
            let Some(slot) = new.slot_for(&old) else {
                retired.push(old);
                continue;
            };
            if new.is_unique(&slot.piece) && !unique.insert(copy_key(&slot.piece)) {
                let heading = say!(
                    "Further copies of pieces of which a game now has only one:",
                    "Copias de más de fichas de las que ahora solo hay una por partida:"
                );
                changes.piece(Section::Lost, heading, &old);
                continue;
            }
            let mut piece = slot.piece.clone().with_gpid(&slot.gpid);
            for lost in piece.take_state_of(&old)? {
                report_lost_state(lost, &old, changes);
            }
            let fields = Fields::read(&old, old_globals).carry(&old, &slot.piece, new, changes);
            fields.write(&mut piece, &mut saved.properties, new)?;
            sides.carry_owner(&mut piece, changes)?;
            group.pieces.push(piece);
        }
    }
    report_retired(&retired, versions, changes);
    Ok(())
}

pub fn report_lost_state(lost: &Trait, piece: &Piece, changes: &mut Changes<'_>) {
    let heading = match lost.kind() {
        // These are reported as fields.
        TraitKind::DynamicProperty => return,
        TraitKind::Mask | TraitKind::Invisible => {
            let heading = say!(
                "The hiding of these pieces, which everyone now sees:",
                "La ocultación de estas fichas, que ahora ven todos:"
            );
            return changes.sighting(Section::Lost, heading, piece);
        }
        TraitKind::Rotate => say!(
            "The facing of these pieces, which take the nearest that they can:",
            "La orientación de estas fichas, que toman la más cercana que pueden:"
        ),
        TraitKind::MarkMoved => say!(
            "The moved mark of these pieces:",
            "La marca de movida de estas fichas:"
        ),
        other => {
            let title = other.title();
            say!(
                "The state of a {title} trait of these pieces:",
                "El estado de un rasgo {title} de estas fichas:"
            )
        }
    };
    changes.piece(Section::Lost, heading, piece);
}

/// Lists the pieces that the module no longer has. The cards that are out of sight are only counted,
/// by deck, which anyone could do from the cards that are in sight.
fn report_retired(retired: &[Piece], versions: &Versions<'_>, changes: &mut Changes<'_>) {
    let heading = say!(
        "Pieces that the module no longer has:",
        "Fichas que el módulo ya no tiene:"
    );
    let mut unseen = BTreeMap::<String, usize>::new();
    for piece in retired {
        match fixed_value(piece, DECK).filter(|_| !changes.sees(piece)) {
            Some(deck) => *unseen.entry(deck).or_default() += 1,
            None => changes.sighting(Section::Lost, heading.clone(), piece),
        }
    }
    for (id, count) in unseen {
        let deck = versions.new.data.decks.get(&id);
        let deck = deck.map_or_else(|| Text::from(id), |it| it.name.clone());
        let subject = say!(
            "{count} × hidden card of {deck}",
            "{count} × carta oculta de {deck}",
            deck = deck
        );
        changes.public(Section::Lost, heading.clone(), subject);
    }
}

/// Lays out the pieces that every game must have and this one lacks. Those of `mapless`, whose map is
/// gone, go back to where they start, and the rest of `mapless` are lost.
pub fn add_starting(
    saved: &mut SavedGame,
    mut mapless: Vec<Piece>,
    start: &[StartingGroup],
    versions: &Versions<'_>,
    changes: &mut Changes<'_>,
) {
    let Versions { new, old } = versions;
    let present: HashSet<_> = saved.pieces().map(copy_key).collect();
    for starting in start.iter().filter(|it| it.group.deck.is_none()) {
        for piece in &starting.group.pieces {
            // Players may have removed any other piece, so only the old module can say that it is new.
            let is_due =
                new.is_unique(piece) || old.as_ref().is_some_and(|it| it.slot_for(piece).is_none());
            let key = copy_key(piece);
            let piece = if is_workings(piece) {
                piece.clone()
            } else if let Some(index) = mapless.iter().position(|it| copy_key(it) == key) {
                mapless.remove(index)
            } else if is_due && starting.is_on_laid_board && !present.contains(&key) {
                let heading = say!(
                    "New pieces, where they start:",
                    "Fichas nuevas, donde empiezan:"
                );
                changes.public(Section::Added, heading, versions.name_of(piece));
                piece.clone()
            } else {
                continue;
            };
            put(saved, &starting.group, piece);
        }
    }
    for piece in &mapless {
        let heading = say!(
            "Pieces whose map or deck is gone:",
            "Fichas cuyo mapa o mazo ya no está:"
        );
        changes.sighting(Section::Lost, heading, piece);
    }
}

/// Puts a piece on top of whatever lies where `place` does.
fn put(saved: &mut SavedGame, place: &Group, piece: Piece) {
    let is_there =
        |it: &&mut Group| it.deck.is_none() && (&it.map, it.at) == (&place.map, place.at);
    match saved.groups.iter_mut().find(is_there) {
        Some(group) => group.pieces.push(piece),
        None => saved.groups.push(Group {
            map: place.map.clone(),
            at: place.at,
            deck: None,
            pieces: vec![piece],
        }),
    }
}
