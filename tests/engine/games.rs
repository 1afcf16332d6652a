//! Runs the tour, which uses everything in a module, on each game.

use std::fs;

use crate::module::Module;
use crate::project::repository;
use crate::tour;

macro_rules! tours {
    ($($test:ident: $folder:literal,)*) => {
        const TOURED: &[&str] = &[$($folder),*];
        $(
            #[test]
            fn $test() {
                tour::take(Module::of($folder));
            }
        )*

        mod scripted_actions {
            $(
                #[test]
                fn $test() {
                    crate::tour::scripts::try_each(super::Module::of($folder));
                }
            )*
        }
    };
}

tours! {
    corlud: "module-src/corlud",
    poniente: "module-src/poniente",
    combate_avanzado: "module-src/combate-avanzado",
    go: "module-src/go",
    skirmish: "module-src/skirmish",
    confrontation: "module-src/confrontation",
    scripted: "tests/modules/scripted",
}

// These two have no scripts.
#[test]
fn steps() {
    tour::take(Module::of("tests/modules/steps"));
}

#[test]
fn awkward_names() {
    tour::take(Module::of("tests/modules/awkward"));
}

#[test]
fn every_game_is_toured() {
    for entry in fs::read_dir(repository("module-src")).expect("the games") {
        let folder = format!(
            "module-src/{}",
            entry.expect("a game").file_name().display()
        );
        assert!(
            TOURED.contains(&folder.as_str()),
            "add {folder} to `tours!`"
        );
    }
}
