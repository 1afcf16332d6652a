//! Round trips of cases that no sample has: every trait at every length, odd texts, and custom classes.

use liege_vassal::module::Module;
use liege_vassal::save::Anonymizer;
use liege_vassal::traits::{Section, Trait, TraitKind, place_marker};
use liege_vassal::{ArchiveWriter, Element, Piece, sequence};

use super::{contents, imported, round_trip};
use crate::project::Project;
use crate::sample::{Sample, component, slot};

#[rustfmt::skip]
const ODD: &[&str] = &[
    "", " ", " x ", "0", "-0", "007", "1.50", "1.0E-4", "true", "TRUE", "null", "F", "70,130", "70,2", "0,0",
    "57344,0,go", "57344,0,Delete", "@go", "1,2,3", "1,2,300", "a;b", "a,b", "a\\,b", "a/b", "a:b", "a|b", "a~b",
    "\\+1", "'a'", "'", "\"", "'''\"", "a\nb", "a\r\nb", "{x==\"y\"}", "<html>&amp;", "ñ\u{a0}", "3-Jan", "2-3-10",
    "4-6", "#REF!", "#1", "=1+1", "P,1", "Go:70\\,130:E\\,Which?\\,a\\\\,b", "+/null/piece;;;;/null;0;0", "+/x",
];

/// The tree with its attributes sorted, since only their order may differ.
fn sorted(mut element: Element) -> Element {
    element.attributes.sort();
    element.children = element.children.into_iter().map(sorted).collect();
    element
}

#[track_caller]
fn assert_same(project: &Project) {
    let [old, new] = ["old.vmod", "dist/game.vmod"].map(|file| {
        let module = Module::open(project.read(file)).unwrap();
        // An odd text in an owner field counts as a password. The built module has none left to replace.
        let root = Anonymizer::new(&module, &[]).anonymize_build_file(module.build_file());
        assert!(file == "old.vmod" || root == *module.build_file());
        sorted(root).to_xml().unwrap()
    });
    old.lines()
        .zip(new.lines())
        .for_each(|(old, new)| assert_eq!(old, new));
    assert_eq!(old.len(), new.len());
}

#[test]
fn every_trait_of_every_length_is_built_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut fields = |length| {
        let texts = (0..length).map(|_| ODD[random.usize(..ODD.len())]);
        sequence::join(texts, ';').unwrap()
    };
    let mut sample = Sample::new();
    for kind in TraitKind::ALL {
        let states = kind.fields(Section::State).len() + 3;
        for length in 0..kind.fields(Section::Type).len() + 3 {
            let odd = Trait::from_text(
                format!("{}{}", kind.id(), fields(length)),
                fields(length % states),
            );
            sample = sample.unit(odd);
        }
    }
    assert_same(&imported(sample).0);
}

#[test]
fn any_name_or_value_survives_a_sheet() {
    let mut sample = Sample::new();
    for text in ODD {
        sample = sample
            .piece(Piece::basic(text, text).with(Trait::marker("Size", text)))
            .piece(Piece::basic("Unit", "scout.png").with(Trait::marker(text, "1")))
            .piece(Piece::basic("Unit", "scout.png").with(Trait::marker(text, "2")))
            .prototype(text, Trait::prototype(text));
    }
    let (project, _) = imported(sample);
    assert_same(&project);
    let sheets = contents(&project.path("game/pieces"));
    assert!(
        sheets
            .values()
            .any(|sheet| String::from_utf8_lossy(sheet).contains(",2-3-10,2-3-10\n"))
    );
}

#[test]
fn what_liege_does_not_know_passes_through() {
    let mut oracle = Element::new("org.example.Oracle").with_text("Ask; and\nwait");
    let mut button = component("module.DiceButton", &[("nDice", "two"), ("luck", "7")]);
    for name in [
        "class", "source", "traits", "raw", "content", "extends", "rows", "files", "Map", "x:y",
        "größe",
    ] {
        oracle.set(name, name);
        button.set(name, name);
    }
    let inside = ["Map", "org.example.Map", "org.example.Pieces", "entry", "_"].map(Element::new);
    let mut deep = Element::new("org.example.Box");
    for _ in 0..100 {
        deep = Element::new("org.example.Box").with_child(deep);
    }
    let mut marker =
        Piece::basic("Smoke", "").with(Trait::from_text("clone;Copy;57400,0,copy;", ""));
    marker.set_id("1234".into());
    for _ in 0..10 {
        marker = Piece::basic("Smoke", "")
            .with(Trait::new(TraitKind::PlaceMarker).with(place_marker::PIECE, &marker));
    }
    let sample = Sample::new()
        .with(oracle.with_children(inside))
        .with(button)
        .with(deep)
        .piece(marker)
        .unit(Trait::from_text("morale;7;a\\;b", "shaken"))
        .unit(Trait::from_text("label;;\\+1;10", ""))
        .slot(slot("90", &Piece::basic("", "")).with_text("+/null/piece;;;;Broken"))
        .file("org/example/Oracle.class", [0xca, 0xfe, 0xba, 0xbe])
        .file("Module_fr.properties", b"a=\xe9\r\n".as_slice());
    let (project, _) = imported(sample);
    assert_same(&project);
    let palette = project.text("game/palettes/pieces.toml");
    for words in [
        r#"{ trait = "custom", type = ["morale", "7", "a;b"], state = ["shaken"] }"#,
        r"command = '\+1'",
    ] {
        assert!(palette.contains(words), "{palette}");
    }
}

#[test]
fn the_build_file_is_the_one_that_vassal_opens() {
    let root = |name| component("GameModule", &[("name", name), ("VassalVersion", "3.2.17")]);
    let mut archive = ArchiveWriter::new();
    for (entry, name) in [("buildFile", "Opened"), ("buildFile.xml", "Forgotten")] {
        archive.add(entry, root(name).to_xml().unwrap()).unwrap();
    }
    let project = Project::empty();
    round_trip(project.write("old.vmod", archive.to_vec()), "old.vmod");
    assert!(
        project
            .text("game/module.toml")
            .contains("name = \"Opened\"")
    );
    assert!(
        project
            .text("game/files/buildFile.xml")
            .contains("Forgotten")
    );
}

const TRAIL: &str = "footprint;;Trail;false;false;10;255,255,255;0,0,0;100;50;20;30;1.0;;;;";
const OBLIQUE: &str = "module.map.boardPicker.board.mapgrid.ObliqueHexGridNumbering";

#[test]
fn what_vassal_3_8_added_has_names() {
    let sample = Sample::new()
        .unit(Trait::from_text(
            format!("{TRAIL};true"),
            "false;;0;false;0",
        ))
        .unit(Trait::from_text(
            "locCommand;;locRegions;;Go;;true;$Rank$;false;true",
            "",
        ))
        .with(component(OBLIQUE, &[("stagger", "false")]));
    let (project, _) = imported(sample);
    assert_same(&project);
    let source = project.text("game/palettes/pieces.toml") + &project.text("game/module.toml");
    for words in [
        "ignore_same_location = true",
        "menu_sort = \"$Rank$\", ascending = false, numeric = true",
        "ObliqueHexGridNumbering = { stagger = false }",
    ] {
        assert!(source.contains(words), "{source}");
    }
}

#[test]
fn a_source_with_no_names_for_what_3_8_added_builds_as_it_is_written() {
    let source = format!(
        r#"
        format = 1
        name = "Old"
        version = "1.0.0"
        vassal.class = "VASSAL.build.GameModule"
        vassal.ObliqueHexGridNumbering = {{ class = "VASSAL.build.{OBLIQUE}", stagger = "false", color = "1,2,3" }}
        [vassal.PieceWindow.PieceSlot]
        gpid = 1
        traits = [
          {{ trait = "movement_trail", command = "Trail" }},
          {{ trait = "movement_trail", command = "Trail", more_fields = ["true"] }},
        ]
        "#
    );
    let project = Project::empty();
    project
        .write("game/module.toml", source)
        .run(["build", "game"])
        .exits(0);
    let module = Module::open(project.read("dist/game.vmod")).unwrap();
    let piece = module.slots().next().unwrap().piece().unwrap();
    let types = piece.traits()[1..].iter().map(Trait::type_text);
    assert_eq!(Vec::from_iter(types), [TRAIL, &format!("{TRAIL};true")]);
    let numbering = module
        .build_file()
        .children_of("ObliqueHexGridNumbering")
        .next();
    assert_eq!(
        numbering,
        Some(&component(
            OBLIQUE,
            &[("stagger", "false"), ("color", "1,2,3")]
        ))
    );
}
