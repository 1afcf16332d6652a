//! Compares two versions of a module: their pieces, prototypes, components and files.

use liege_rules::say;
use liege_vassal::module::Module;
use liege_vassal::save::Anonymizer;

use super::outline::Outline;
use super::reasons::Reasons;
use super::{compatibility, components, files, pieces};

/// Lists the differences between two modules, and says whether running games survive the update.
pub fn between_modules(old: &Module, new: &Module) -> Outline {
    // Passwords are not compared: they are no part of the game, and `import` replaces them.
    let differing = files::differing([old, new]);
    let anonymizers = [old, new].map(|module| Anonymizer::new(module, &differing));
    let [old, new] =
        &[(old, &anonymizers[0]), (new, &anonymizers[1])].map(|(module, anonymizer)| {
            module.with_build_file(anonymizer.comparable_build_file(module.build_file()))
        });

    let (mut outline, mut risks) = (Outline::default(), Reasons::default());
    outline.section(
        say!("Pieces", "Fichas"),
        pieces::slots(old, new, &mut risks),
    );
    outline.section(
        say!("Prototypes", "Prototipos"),
        pieces::prototypes(old, new, &mut risks),
    );
    outline.section(
        say!("Components", "Componentes"),
        components::differences(old.build_file(), new.build_file(), &mut risks),
    );
    files::describe(
        [old, new],
        &differing,
        &anonymizers,
        &mut outline,
        &mut risks,
    );
    compatibility::add_verdict(old, new, risks, &mut outline);
    outline
}
