//! Whether games that were started with one version of a module can go on with another.
//!
//! A save holds its pieces whole, and takes everything else from the module by name. The pieces
//! change only when a player runs Refresh Counters, which finds each new definition by its id.

mod maps;
mod pictures;
mod pieces;
mod table;

use liege_rules::say;
use liege_vassal::module::Module;

use super::outline::Outline;
use super::reasons::Reasons;
use maps::check_maps;
use pieces::{check_images, check_pieces};
use table::{check_figures, check_table};

/// What an update does to a game that is loaded with the new module.
#[derive(Default)]
struct Effects {
    harms: Reasons,
    /// Changes that Liege does not understand, and that may therefore do harm.
    doubts: Reasons,
    /// Changes that players will notice, and that do none.
    cautions: Reasons,
}

/// Ends `outline`, which has the differences, with a verdict. `doubts` has those that are not understood.
pub fn conclude(old: &Module, new: &Module, doubts: Reasons, outline: &mut Outline) {
    let mut effects = Effects {
        doubts,
        ..Effects::default()
    };
    for malformed in new.malformed_xml().iter().filter(|it| it.is_fatal) {
        let reason = say!(
            "Vassal cannot load the new file, whose XML is malformed; `liege check` says how:",
            "Vassal no puede cargar el archivo nuevo, cuyo XML está mal formado; `liege check` dice en qué:",
        );
        effects.harms.add(reason, malformed.entry);
    }
    if outline.is_empty() && effects.harms.is_empty() {
        return outline.paragraph(say!(
            "No differences. Running games survive.",
            "No hay diferencias. Las partidas en curso sobreviven."
        ));
    }
    check_maps(old, new, &mut effects);
    let Effects {
        mut harms,
        doubts,
        mut cautions,
    } = effects;
    let (before, after) = (old.catalogue(), new.catalogue());
    check_table(old, new, &mut harms, &mut cautions);
    check_images(old, new, &before, &mut harms);
    check_figures(old, new, &mut cautions);
    let on_refresh = check_pieces(&before, &after, &mut cautions);

    outline.section(
        say!("Players will notice", "Los jugadores notarán"),
        cautions.entries(),
    );
    let verdict = match (harms.is_empty(), on_refresh.is_empty(), doubts.is_empty()) {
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
    let reasons = [harms, on_refresh, doubts];
    outline.section(verdict, reasons.into_iter().flat_map(Reasons::entries));
}
