//! The command: exit codes, extensions found on disk, and the modules that Liege builds.

use std::fs;

use liege_lint::{Companions, Rule};
use liege_rules::Lang;
use liege_vassal::module::Module;
use liege_vassal::traits::{Trait, TraitKind, label, place_marker, send_to_location as send};
use liege_vassal::{Element, Piece};

use crate::project::{Project, repository, shipped};
use crate::sample::{Sample, action, archive, component, path_to, send_to, slot};

const UNITS: &str = "VASSAL.build.module.PieceWindow:Pieces/VASSAL.build.widget.ListWidget:Units";

fn extension(target: &str, addition: Element) -> Vec<u8> {
    let addition = component("module.ExtensionElement", &[("target", target)]).with_child(addition);
    let root = component(
        "module.ModuleExtension",
        &[("module", "Sample"), ("extensionId", "a1b")],
    );
    archive(&root.with_child(addition), "1.0.0", &[])
}

fn extension_using(prototype: &str) -> Vec<u8> {
    extension(
        UNITS,
        slot(
            "a1b:1",
            &Piece::basic("Ranger", "scout.png").with(Trait::prototype(prototype)),
        ),
    )
}

fn rules(project: &Project, file: &str) -> Vec<String> {
    project.run(["check", file, "--format", "json"]).rules()
}

#[test]
fn errors_exit_with_1_and_warnings_with_0() {
    let project = Project::empty();
    project.write("spare.vmod", Sample::new().image("spare.png").bytes());
    project.write(
        "broken.vmod",
        Sample::new().unit(Trait::prototype("Foot")).bytes(),
    );
    project.run(["check", "spare.vmod"]).exits(0);
    project
        .run(["check", "spare.vmod", "--deny-warnings"])
        .exits(1);
    let run = project
        .run(["--lang", "es", "check", "broken.vmod"])
        .exits(1);
    for words in [
        "broken.vmod",
        "ningún prototipo llamado `Foot`",
        "Unit [Single piece]",
    ] {
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
}

#[test]
fn a_file_that_is_no_module_exits_with_2() {
    let project = Project::empty();
    let whole = Sample::new().bytes();
    for (bytes, reason) in [
        (&[][..], "empty"),
        (b"plain text", "not a zip"),
        (&whole[..whole.len() / 2], "truncated"),
    ] {
        project
            .write("a.vmod", bytes)
            .run(["check", "a.vmod"])
            .fails_with(reason);
    }
    project
        .run(["check", "gone.vmod"])
        .fails_with("`gone.vmod`");
}

#[test]
fn an_extension_is_checked_against_its_module_wherever_that_lies() {
    // The module's own fault is not the extension's.
    let module = Sample::new()
        .prototype("Foot", Trait::marker("Move", "4"))
        .piece(Piece::basic("Lost", "gone.png"));
    for file in [
        "game_ext/more.vmdx",
        "game_ext/inactive/more.vmdx",
        "more.vmdx",
    ] {
        let project = Project::empty();
        project.write("game.vmod", module.clone().bytes());
        assert_eq!(
            rules(project.write(file, extension_using("Foot")), file),
            [""; 0]
        );
        let run = project
            .write(file, extension_using("Horse"))
            .run(["check", file, "--format", "json"]);
        assert_eq!(run.rules(), ["vassal/unknown-prototype"]);
        let place = run.findings()[0]["location"].to_string();
        assert!(
            place.contains("Pieces [Game Piece Palette] > Units [Scrollable List] > Ranger"),
            "{place}"
        );
        project.write(
            file,
            extension(
                "VASSAL.build.module.ChartWindow:Charts",
                component("widget.Chart", &[]),
            ),
        );
        assert_eq!(rules(&project, file), ["vassal/unknown-extension-target"]);
    }
}

#[test]
fn without_its_module_an_extension_gets_a_note_and_only_its_own_faults() {
    let project = Project::empty();
    project.write("more.vmdx", extension_using("Horse"));
    assert_eq!(rules(&project, "more.vmdx"), ["vassal/module-not-found"]);
    project.write(
        "more.vmdx",
        extension(UNITS, slot("a1b:x", &Piece::basic("Ranger", "gone.png"))),
    );
    assert_eq!(
        rules(&project, "more.vmdx"),
        ["vassal/malformed-piece-id", "vassal/module-not-found"]
    );
}

#[test]
fn a_module_may_rely_on_its_installed_extensions() {
    let project = Project::empty();
    project.write(
        "game.vmod",
        Sample::new().unit(Trait::prototype("Foot")).bytes(),
    );
    assert_eq!(rules(&project, "game.vmod"), ["vassal/unknown-prototype"]);
    let foot = component("module.PrototypeDefinition", &[("name", "Foot")]);
    let foot = foot.with_text(Piece::basic("", "").with(Trait::prototype("Gone")));
    project.write(
        "game_ext/foot.vmdx",
        extension("VASSAL.build.module.PrototypesContainer", foot),
    );
    assert_eq!(rules(&project, "game.vmod"), [""; 0]);
}

#[test]
fn custom_code_gets_a_note() {
    let project = Project::empty();
    project.write(
        "game.vmod",
        Sample::new()
            .with(Element::new("example.Painter").with("icon", "gone.png"))
            .file("example/Painter.class", "")
            .bytes(),
    );
    assert_eq!(rules(&project, "game.vmod"), ["vassal/custom-code"]);
    project
        .run(["check", "game.vmod", "--deny-warnings"])
        .exits(0);
}

#[test]
fn every_module_that_liege_builds_has_no_finding() {
    let project = Project::empty();
    let built: Vec<_> = fs::read_dir(repository("module-src"))
        .unwrap()
        .map(|entry| shipped(entry.unwrap().file_name().to_str().unwrap()))
        .collect();
    assert!(!built.is_empty());
    for module in built {
        let run = project.run(["check", module.to_str().unwrap(), "--format", "json"]);
        assert!(run.findings().is_empty(), "{}", run.stdout);
    }
}

#[test]
fn a_damaged_build_file_never_panics() {
    let marker = action(TraitKind::PlaceMarker, "Mark")
        .with(place_marker::PIECE, path_to("ListWidget", "Scout"));
    let label = Trait::new(TraitKind::Label).with(label::TEXT, "{\"<img src=ñ\" + N + \".png>\"}");
    let square = send_to("G", "Main")
        .with(send::BOARD, "Field")
        .with(send::GRID_LOCATION, "1005");
    let sample = Sample::new()
        .image("ñu.png")
        .prototype("Foot", label)
        .unit(Trait::prototype("Foot"));
    let sound = Module::open(sample.unit(marker).unit(square).bytes())
        .unwrap()
        .build_file()
        .clone();
    let files = [("images/ñu.png".to_owned(), Vec::new())];
    let xml = sound.to_xml().unwrap();
    let mut checked = 0;
    for (round, (at, old)) in xml.char_indices().enumerate() {
        let new = [
            "",
            "é",
            ";",
            "\\",
            "$",
            "/",
            ",",
            "{",
            "-9999999999",
            "\t",
            ":",
        ][round % 11];
        let damaged = [&xml[..at], new, &xml[at + old.len_utf8()..]].concat();
        let Ok(root) = Element::parse(damaged.as_bytes()) else {
            continue;
        };
        let bytes = archive(&root, "1.0.0", &files);
        checked += usize::from(
            liege_lint::check_bytes("a.vmod".as_ref(), bytes, Companions::default()).is_ok(),
        );
    }
    assert!(checked > 1000, "only {checked} were read");
}

#[test]
fn every_rule_is_explained_in_both_languages_and_documented() {
    let manual = fs::read_to_string(repository("docs/designers/lint.md")).unwrap();
    for rule in Rule::ALL {
        let explanation = rule.explanation();
        assert_ne!(
            explanation.get(Lang::En),
            explanation.get(Lang::Es),
            "{}",
            rule.id
        );
        assert!(
            manual.contains(&format!("| `{}` |", rule.id)),
            "docs/designers/lint.md lacks {}",
            rule.id
        );
    }
}
