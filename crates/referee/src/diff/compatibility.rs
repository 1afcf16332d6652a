//! Whether games that were started with one version of a module can go on with another.
//!
//! A save holds its pieces whole, and takes everything else from the module by name. The pieces
//! change only when a player runs Refresh Counters, which finds each new definition by its id.

mod globals;
mod maps;
mod pictures;
mod pieces;

use liege_rules::rule_data::RULE_DATA;
use liege_rules::say;
use liege_vassal::module::{Map, Module};

use super::outline::Outline;
use super::reasons::Reasons;
use globals::{check_globals, check_rule_data};
use maps::check_maps;
use pieces::{check_images, check_pieces, has_new_shape};

/// One version of a map, with the module that has it.
type MapVersion<'a> = (&'a Module, &'a Map);

/// The effects of an update on a game that is loaded with the new module.
#[derive(Default)]
struct Effects {
    /// Changes that break a running game.
    breakages: Reasons,
    /// Changes that Liege does not understand, and that may therefore break one.
    risks: Reasons,
    /// Harmless changes that players will notice.
    notices: Reasons,
}

/// Appends the verdict to `outline`, which lists the differences. `risks` are the differences that
/// Liege does not understand.
pub fn add_verdict(old: &Module, new: &Module, risks: Reasons, outline: &mut Outline) {
    let mut effects = Effects {
        risks,
        ..Effects::default()
    };
    for malformed in new.malformed_xml().iter().filter(|it| it.is_fatal) {
        let reason = say!(
            "Vassal cannot load the new file, whose XML is malformed; `liege check` says how:",
            "Vassal no puede cargar el archivo nuevo, cuyo XML está mal formado; `liege check` dice en qué:",
        );
        effects.breakages.add(reason, malformed.entry);
    }
    if outline.is_empty() && effects.breakages.is_empty() {
        return outline.paragraph(say!(
            "No differences. Running games survive.",
            "No hay diferencias. Las partidas en curso sobreviven."
        ));
    }
    check_maps(old, new, &mut effects);
    let Effects {
        mut breakages,
        risks,
        mut notices,
    } = effects;
    let (before, after) = (old.catalogue(), new.catalogue());
    check_globals(old, new, &mut breakages, &mut notices);
    check_images(old, new, &before, &mut breakages);
    check_rule_data(old, new, &mut notices);
    let on_refresh = match has_new_shape(&before, &after) {
        true => {
            let reason = say!(
                "Its scripts need pieces of another shape. Carry each game over with:",
                "Sus guiones necesitan fichas de otra forma. Pasa cada partida con:",
            );
            breakages.add(reason, "liege upgrade GAME --module NEW --out FILE");
            Reasons::default()
        }
        false => check_pieces(&before, &after, &mut notices),
    };

    outline.section(
        say!("Players will notice", "Los jugadores notarán"),
        notices.entries(),
    );
    let verdict = match (
        breakages.is_empty(),
        on_refresh.is_empty(),
        risks.is_empty(),
    ) {
        (true, true, true) => {
            return outline.paragraph(say!(
                "Running games survive this update.",
                "Las partidas en curso sobreviven a esta actualización."
            ));
        }
        (true, true, false) => say!(
            "Running games may not survive this update, so try one in Vassal:",
            "Puede que las partidas en curso no sobrevivan a esta actualización, así que prueba una en Vassal:",
        ),
        (true, false, true) => say!(
            "Running games load, but do not survive Refresh Counters:",
            "Las partidas en curso cargan, pero no sobreviven a Refresh Counters:",
        ),
        (true, false, false) => say!(
            "Running games may not load as they were, and do not survive Refresh Counters:",
            "Puede que las partidas en curso no carguen como estaban, y no sobreviven a Refresh Counters:",
        ),
        (false, ..) => say!(
            "Running games do not survive this update:",
            "Las partidas en curso no sobreviven a esta actualización:"
        ),
    };
    let reasons = [breakages, on_refresh, risks];
    outline.section(verdict, reasons.into_iter().flat_map(Reasons::entries));
    let is_ours = |module: &Module| module.archive().contains(RULE_DATA);
    if is_ours(old) && is_ours(new) && old.name() == new.name() && !has_new_shape(&before, &after) {
        outline.paragraph(say!(
            "`liege upgrade` carries a running game over to the new module, and lists what it cannot keep.",
            "`liege upgrade` pasa una partida en curso al módulo nuevo, y lista lo que no puede conservar.",
        ));
    }
}
