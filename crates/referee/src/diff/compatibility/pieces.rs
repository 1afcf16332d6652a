//! Checks how an update affects the pieces in play, before and after Refresh Counters.

use std::collections::BTreeSet;

use liege_rules::{is_internal, say};
use liege_vassal::Piece;
use liege_vassal::game::{FACTORY, STARTING_FIELDS, unpack_fields};
use liege_vassal::module::{Catalogue, Module, PieceDefinition};
use liege_vassal::traits::{DataType, TraitKind, marker};

use super::Reasons;
use crate::diff::traits::label;

pub(super) fn check_images(
    old: &Module,
    new: &Module,
    before: &Catalogue,
    breakages: &mut Reasons,
) {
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
            "These images are gone, so the pieces in play that show them are blank:",
            "Estas imágenes ya no están, así que las fichas en juego que las muestran salen en blanco:",
        );
        breakages.add(reason, image);
    }
}

fn images(piece: &Piece) -> impl Iterator<Item = String> {
    piece.traits().iter().flat_map(|each| {
        each.kind()
            .all_fields()
            .flat_map(|field| match field.data_type {
                DataType::Image => vec![each.get(field).into()],
                DataType::ImageList => each.list(field),
                _ => Vec::new(),
            })
    })
}

/// Whether the new module's scripts work through an internal piece that old games lack.
pub(super) fn has_new_shape(before: &Catalogue, after: &Catalogue) -> bool {
    let mut factories = after.named(FACTORY);
    factories.any(|it| before.with_gpid(&it.gpid).next().is_none())
}

/// The fields that `old` keeps with others in one trait, and `new` no longer has.
fn lost_packed_fields(old: &Piece, new: &Piece) -> Vec<String> {
    let fields = |piece: &Piece| {
        let markers = piece.traits_of(TraitKind::Marker);
        let mut values = markers.flat_map(|it| {
            it.list(marker::NAMES)
                .into_iter()
                .zip(it.list(marker::VALUES))
        });
        let packed = values
            .find(|(name, _)| name == STARTING_FIELDS)
            .unwrap_or_default()
            .1;
        Vec::from_iter(unpack_fields(&packed).map(|(name, _)| name.to_owned()))
    };
    let (mut lost, kept) = (fields(old), fields(new));
    lost.retain(|name| !kept.contains(name));
    lost
}

/// Returns the breakages that Refresh Counters would cause.
pub(super) fn check_pieces(
    before: &Catalogue,
    after: &Catalogue,
    notices: &mut Reasons,
) -> Reasons {
    let mut breakages = Reasons::default();
    if !after.bad_gpids().is_empty() {
        let reason = say!(
            "Refresh Counters will not run, since these piece ids are missing or used twice:",
            "Refresh Counters no funcionará, porque estos ids de ficha faltan o se repiten:",
        );
        let reasons = if before.bad_gpids().is_empty() {
            &mut breakages
        } else {
            notices
        };
        after
            .bad_gpids()
            .iter()
            .for_each(|gpid| reasons.add(reason.clone(), format!("`{gpid}`")));
        return breakages;
    }
    let definitions = before.definitions().iter();
    for old in definitions.filter(|it| !is_internal(&it.piece.basic_name())) {
        let name = old.piece.basic_name();
        let Some(new) = after.with_gpid(&old.gpid).next() else {
            if after
                .named(&name)
                .any(|it| before.with_gpid(&it.gpid).next().is_none())
            {
                breakages.add(
                    say!(
                        "These pieces have new ids, so Refresh Counters cannot find them:",
                        "Estas fichas tienen ids nuevos, así que Refresh Counters no las encuentra:"
                    ),
                    name,
                );
            } else {
                notices.add(say!("These pieces are gone, so Refresh Counters leaves those in play as they are:", "Estas fichas ya no están, así que Refresh Counters deja como están las que haya en juego:"), name);
            }
            continue;
        };
        let renamed = format!("{name} → {}", new.piece.basic_name());
        if is_another_piece((before, old), (after, new)) {
            let reason = say!(
                "Refresh Counters turns these pieces into others, whose ids they had:",
                "Refresh Counters convierte estas fichas en otras, cuyos ids tenían:"
            );
            breakages.add(reason, renamed);
        } else if old.piece != new.piece {
            if name != new.piece.basic_name() {
                notices.add(
                    say!(
                        "Refresh Counters renames these pieces:",
                        "Refresh Counters cambia el nombre de estas fichas:"
                    ),
                    renamed,
                );
            }
            // Some pieces lose a state at every refresh, which is no fault of this update.
            let lost_anyway = old.traits_reset_by_refresh(&old.piece);
            for lost in new
                .traits_reset_by_refresh(&old.piece)
                .into_iter()
                .filter(|each| !lost_anyway.contains(each))
            {
                let lost = label(lost);
                let reason = say!(
                    "Refresh Counters forgets the state of {lost}, which was changed or removed, in:",
                    "Refresh Counters olvida el estado de {lost}, que cambió o se quitó, en:",
                );
                breakages.add(reason, &*name);
            }
            for lost in lost_packed_fields(&old.piece, &new.piece) {
                let reason = say!(
                    "Refresh Counters forgets the field `{lost}`, which was renamed or removed, in:",
                    "Refresh Counters olvida el campo `{lost}`, que se renombró o se quitó, en:",
                );
                breakages.add(reason, &*name);
            }
        }
    }
    breakages
}

/// Whether an id now belongs to a different piece, and not to the same one renamed. After a mere
/// rename, the new name is new to the module and the old one is gone.
fn is_another_piece(
    (before, old): (&Catalogue, &PieceDefinition),
    (after, new): (&Catalogue, &PieceDefinition),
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
