//! Piece ids that are repeated or malformed. Refresh Counters finds a piece's definition by its id.

use std::collections::HashMap;

use liege_rules::{Severity, say};
use liege_vassal::traits::{DataType, TraitKind};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::fields_of;

pub(super) const DUPLICATE: Rule = Rule {
    id: "vassal/duplicate-piece-id",
    explanation: || {
        say!(
            "Two pieces, or Place Marker or Replace With Other traits, have the same id (`gpid`). Refresh Counters refuses to run for players. The editor renumbers one of the two on opening the module, after which a refresh turns that piece into the other in running games.",
            "Dos piezas, o rasgos Place Marker o Replace With Other, tienen el mismo id (`gpid`). Refresh Counters se niega a funcionar para los jugadores. El editor renumera una de las dos al abrir el módulo, y después una actualización convierte esa pieza en la otra en las partidas en curso."
        )
    },
    check: duplicates,
};

pub(super) const MALFORMED: Rule = Rule {
    id: "vassal/malformed-piece-id",
    explanation: || {
        say!(
            "A piece id (`gpid`) is missing, or is not a whole number that fits 32 bits (in an extension, `ID:number`). Refresh Counters refuses to run while one is missing. The editor replaces such ids on opening the module, and running games then no longer match.",
            "Falta el id de una pieza (`gpid`), o no es un entero de 32 bits (en una extensión, `ID:número`). Refresh Counters se niega a funcionar mientras falte alguno. El editor sustituye esos ids al abrir el módulo, y las partidas en curso dejan de coincidir."
        )
    },
    check: malformed,
};

/// A piece id (`gpid`) and the place where it is set.
pub(super) struct PieceId {
    pub id: String,
    place: String,
    is_own: bool,
    /// Whether Vassal checks this id. It ignores those inside a marker's own definition.
    is_checked: bool,
}

/// The id of every slot, and then of every trait that makes a piece, in the editor's order.
pub(super) fn all_ids(context: &LintContext) -> Vec<PieceId> {
    let slots = context
        .definitions
        .iter()
        .filter(|each| each.nesting == 0 && !each.is_prototype());
    let slots = slots.map(|slot| PieceId {
        id: slot.element.get_or_empty("gpid").into(),
        place: slot.to_string(),
        is_own: slot.is_own,
        is_checked: true,
    });
    let makers = context
        .all_traits()
        .filter(|each| each.kind() != TraitKind::Basic);
    let makers = makers.filter_map(|maker| {
        let (_, id) = fields_of(&maker, &[DataType::Gpid]).next()?;
        Some(PieceId {
            id: id.into(),
            place: maker.to_string(),
            is_own: maker.definition.is_own,
            is_checked: maker.definition.nesting == 0,
        })
    });
    slots.chain(makers).collect()
}

fn duplicates(context: &LintContext, report: &mut Report) {
    let mut ids = all_ids(context);
    ids.retain(|each| each.is_checked && !each.id.is_empty());
    // A clash with another file is reported at the place in this one.
    ids.sort_by_key(|each| each.is_own);
    let mut first_places = HashMap::new();
    for PieceId {
        id, place, is_own, ..
    } in &ids
    {
        let Some(first) = first_places.get(id) else {
            first_places.insert(id, place);
            continue;
        };
        if *is_own {
            let message = say!(
                "the piece id `{id}` is already that of {first}, so Refresh Counters refuses to run",
                "el id de pieza `{id}` ya es el de {first}, así que Refresh Counters se niega a funcionar"
            );
            let hint = say!(
                "in an imported folder, empty the new piece's `gpid`; Vassal's editor renumbers it as it saves",
                "en una carpeta importada, vacía el `gpid` de la ficha nueva; el editor de Vassal lo renumera al guardar"
            );
            report.add(place, Problem::new(Severity::Error, id, message).hint(hint));
        }
    }
}

fn malformed(context: &LintContext, report: &mut Report) {
    for PieceId {
        id,
        place,
        is_own,
        is_checked,
    } in all_ids(context)
    {
        let number = id.split(':').nth(1).unwrap_or(&id);
        if !is_own || !is_checked || number.parse::<i32>().is_ok() {
            continue;
        }
        let message = if id.is_empty() {
            say!(
                "a piece has no id, so Refresh Counters refuses to run",
                "una pieza no tiene id, así que Refresh Counters se niega a funcionar"
            )
        } else {
            say!(
                "the piece id `{id}` is not a whole number that fits 32 bits, so the editor will replace it",
                "el id de pieza `{id}` no es un entero de 32 bits, así que el editor lo sustituirá"
            )
        };
        let hint = say!(
            "open and save the file in Vassal's editor before games are started with it",
            "abre y guarda el archivo en el editor de Vassal antes de empezar partidas con él"
        );
        report.add(
            &place,
            Problem::new(Severity::Warning, &id, message).hint(hint),
        );
    }
}
