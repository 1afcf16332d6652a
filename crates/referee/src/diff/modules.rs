//! Two versions of a module, as pieces, prototypes, components and files.

use liege_rules::say;
use liege_vassal::module::Module;
use liege_vassal::save::Anonymizer;

use super::outline::Outline;
use super::reasons::Reasons;
use super::{components, files, pieces, survival};

pub fn between_modules(old: &Module, new: &Module) -> Outline {
    // A player's password is no part of the game, and `import` replaces it.
    let differing = files::differing([old, new]);
    let anonymizers = [old, new].map(|module| Anonymizer::new(module, &differing));
    let [old, new] =
        &[(old, &anonymizers[0]), (new, &anonymizers[1])].map(|(module, anonymizer)| {
            module.with_build_file(anonymizer.comparable_build_file(module.build_file()))
        });

    let (mut outline, mut doubts) = (Outline::default(), Reasons::default());
    outline.section(
        say!("Pieces", "Fichas"),
        pieces::slots(old, new, &mut doubts),
    );
    outline.section(
        say!("Prototypes", "Prototipos"),
        pieces::prototypes(old, new, &mut doubts),
    );
    outline.section(
        say!("Components", "Componentes"),
        components::differences(old.build_file(), new.build_file(), &mut doubts),
    );
    files::describe(
        [old, new],
        &differing,
        &anonymizers,
        &mut outline,
        &mut doubts,
    );
    survival::conclude(old, new, doubts, &mut outline);
    outline
}
