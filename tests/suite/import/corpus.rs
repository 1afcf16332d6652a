//! Imports and rebuilds other people's real modules.

use std::collections::BTreeSet;
use std::fs;

use rayon::prelude::*;

use super::passwords::unpacked;
use super::{contents, imported, round_trip};
use crate::corpus::{corpus, files, module_of, rows};
use crate::project::Project;
use crate::sample::Sample;

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn every_module_is_built_back_and_reads_its_games_the_same() {
    let modules = [corpus(), corpus().join("faulty")].map(|folder| {
        let names = files(&folder, &[".vmod", ".vmdx"]).into_iter();
        names.map(|name| folder.join(name)).collect::<Vec<_>>()
    });
    modules.concat().par_iter().for_each(|module| {
        let project = Project::empty();
        let run = round_trip(&project, module.to_str().unwrap());
        assert!(!format!("{run:?}").contains("seat-secret"), "{module:?}");
        for (file, bytes) in contents(&project.path("game")) {
            assert!(
                !unpacked(&bytes).contains("seat-secret"),
                "{module:?}: {file}"
            );
        }
        if module.ends_with("ragnarok-1.2.vmod") {
            assert!(run.stdout.contains("note[source/password]"), "{run:?}");
        }
        for table in files(&corpus().join("expected"), &[".tsv"]) {
            let game = table.trim_end_matches(".tsv");
            if module.ends_with(module_of(game)) {
                let game = corpus().join(game);
                let export = project.run([
                    "export",
                    game.to_str().unwrap(),
                    "--module",
                    "dist/game.vmod",
                    "--reveal",
                ]);
                let expected = fs::read_to_string(corpus().join("expected").join(&table)).unwrap();
                let expected: BTreeSet<_> = expected.lines().skip(1).map(String::from).collect();
                assert_eq!(rows(&export.exits(0).json()), expected);
            }
        }
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn real_games_lose_their_passwords_and_nothing_else() {
    for game in ["tour.vlog", "vasl-hip-concealed.vsav"] {
        let bytes = fs::read(corpus().join(game)).unwrap();
        let (project, _) = imported(Sample::new().file(game, bytes.clone()));
        let (old, new) = (
            unpacked(&bytes),
            unpacked(&project.read(&format!("game/files/{game}"))),
        );
        assert!(old.contains("seat-secret-1"), "{game}");
        assert!(new == old.replace("seat-secret-1", "made-up-001"), "{game}");
    }
}
