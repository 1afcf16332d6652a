//! Upgrades a game of a module whose pieces are written in Vassal's own terms, and words the result.

use liege_rules::{Text, say};
use liege_vassal::save::{Refreshed, SavedGame};
use liege_vassal::traits::{TraitKind, dynamic_property};

use super::changes::{Changes, Section};
use super::maps::MapNames;
use super::sides::SideNames;
use super::version::Versions;
use super::{UpgradeError, pieces, properties};

pub fn convert(
    saved: &mut SavedGame,
    versions: &Versions<'_>,
    maps: &MapNames,
    changes: &mut Changes<'_>,
) -> Result<(), UpgradeError> {
    let (new, sides) = (&versions.new, SideNames(versions));
    let carried = properties::carry(&saved.properties, maps, new, changes);
    let mut done = saved.follow_maps(new.module);
    // Custom code may keep properties that the module does not declare.
    saved
        .properties
        .retain(|(_, name), _| new.module.is_in_custom_code(name));
    saved.properties.extend(carried);
    done.extend(saved.refresh(new.catalogue(), &new.at_start(&saved.boards)?)?);
    sides.carry_seats(&mut saved.seats, changes);
    done.into_iter().for_each(|it| list(it, changes));
    Ok(())
}

fn list(done: Refreshed, changes: &mut Changes<'_>) {
    match done {
        Refreshed::Retired(piece) => {
            let heading = say!(
                "Retired pieces, which the module no longer has. They stay in the game as they were:",
                "Fichas retiradas, que el módulo ya no tiene. Siguen en la partida como estaban:"
            );
            changes.piece(Section::Lost, heading, &piece);
        }
        Refreshed::KeptHidden(piece) => {
            let heading = say!(
                "Pieces that stay as they were, since the new version could not keep them hidden, or lacks a custom trait of theirs:",
                "Fichas que siguen como estaban, porque la nueva versión no podría mantenerlas ocultas, o no tiene algún rasgo propio suyo:"
            );
            changes.piece(Section::Lost, heading, &piece);
        }
        Refreshed::FoundByName(piece) => {
            let heading = say!(
                "Pieces that have another id now, and were found by name:",
                "Fichas que ahora tienen otro id, y se encontraron por su nombre:"
            );
            changes.piece(Section::Changed, heading, &piece);
        }
        Refreshed::Renamed(piece, name) => {
            let heading = say!("Pieces with a new name:", "Fichas con otro nombre:");
            changes.renamed(heading, &piece, &name);
        }
        Refreshed::LostState(_, lost)
            if lost.kind() == TraitKind::DynamicProperty && lost.state_text().is_empty() => {}
        Refreshed::LostState(piece, lost) if lost.kind() == TraitKind::DynamicProperty => {
            let name = lost.get(dynamic_property::NAME);
            let heading = say!(
                "The property {name}, which these pieces no longer have:",
                "La propiedad {name}, que estas fichas ya no tienen:"
            );
            changes.value(Section::Lost, heading, &piece, (&name, None));
        }
        Refreshed::LostState(piece, lost) => pieces::report_lost_state(&lost, &piece, changes),
        Refreshed::MapRenamed(old, new) => {
            changes.public(
                Section::Changed,
                say!("Maps with a new name:", "Mapas con otro nombre:"),
                format!("{old} → {new}"),
            );
        }
        Refreshed::MapGone(map) => {
            let heading = say!(
                "Maps that are gone. Their pieces are still in the save, where no player can see them:",
                "Mapas que ya no están. Sus fichas siguen en la partida guardada, donde ningún jugador puede verlas:"
            );
            changes.public(Section::Lost, heading, map);
        }
        Refreshed::BoardGone(map, board) => changes.public(
            Section::Lost,
            super::maps::gone_boards(),
            format!("{board} ({map})"),
        ),
        Refreshed::DeckGone(deck) => {
            let heading = say!(
                "Decks that the module no longer has. They stay in the game as they were:",
                "Mazos que el módulo ya no tiene. Siguen en la partida como estaban:"
            );
            changes.public(Section::Lost, heading, deck);
        }
        Refreshed::DeckAdded(deck) => changes.public(
            Section::Added,
            say!("New decks:", "Mazos nuevos:"),
            Text::from(deck),
        ),
    }
}
