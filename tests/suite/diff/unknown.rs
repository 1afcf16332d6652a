//! `diff` never treats content that Liege does not understand as equal, or as safe for running games.

use std::io::Cursor;

use liege_vassal::traits::{Trait, TraitKind, place_marker};
use liege_vassal::{Element, Metadata, Piece};

use crate::patrol::{self, Edits, Unit};
use crate::project::Project;
use crate::sample::{Sample, component, on_board, slot};

const SAME: &str = "No differences. Running games survive.\n";
const SURVIVE: &str = "Running games survive this update.\n";
const DOUBT: &str = "Running games may not ";
const HARM: &str = "Running games do not survive this update:";
const TRAIL: &str = "footprint;;Trail;false;false;10;255,255,255;0,0,0;100;50;20;30;1.0;;;;";

fn diff(old: Vec<u8>, new: Vec<u8>) -> String {
    let project = Project::empty();
    project.write("a.vmod", old).write("b.vmod", new);
    project.run(["diff", "a.vmod", "b.vmod"]).exits(0).stdout
}

#[track_caller]
fn says([old, new]: [Sample; 2], change: &str, verdict: &str) {
    let text = diff(old.bytes(), new.bytes());
    assert!(text.contains(change) && text.contains(verdict), "{text}");
}

fn with_trait(definition: impl AsRef<str>) -> Sample {
    Sample::new().unit(Trait::from_text(definition.as_ref(), ""))
}

#[test]
fn the_fields_of_3_8_are_compared_by_name() {
    let trails = [";false", ";true"].map(|end| with_trait(format!("{TRAIL}{end}")));
    says(trails, "ignore same location: false → true", SURVIVE);
    let menus = ["", ";Rank;true;false"]
        .map(|end| with_trait(format!("locCommand;;locZones;;Go;;true{end}")));
    says(menus, "menu sort: (none) → Rank", SURVIVE);
    let resaved = [("", "false;;1;3,4;true"), (";false", "false;;1;3,4;true;1")];
    says(
        resaved.map(|(end, state)| {
            Sample::new().unit(Trait::from_text(format!("{TRAIL}{end}"), state))
        }),
        "",
        SAME,
    );
}

#[test]
fn an_unknown_part_of_a_trait() {
    let target = "globalkey;;;;;false;1;true;true;;;-1;COUNTER|false|MAP|||||0|0||false|||EQUALS||";
    for (start, ends, change) in [
        (
            "delete;;;",
            ["", ";7"],
            "Delete, unknown fields: (not set) → 7",
        ),
        ("delete;;;", [";6", ";7"], "unknown fields: 6 → 7"),
        ("markmoved;;", ["{a}", "{b}"], "x offset: {a} → {b}"),
        ("return;;;;;;", ["3", "4"], "version: 3 → 4"),
        ("immob;", ["iq", "iw"], "selection: iq → iw"),
        ("delete;;68,130,,", ["a", "b"], "key: 68,130,,a → 68,130,,b"),
        ("setprop;p;false,0,9,false,", ["1", "2"], "limits:"),
        ("setprop;p;;::", ["X\\,1", "Y\\,1"], "commands:"),
        (target, ["|a", "|b"], "target:"),
        (
            "morale;",
            ["6", "7"],
            "Custom trait `morale`: morale;6 → morale;7",
        ),
    ] {
        let traits = ends.map(|end| Trait::from_text(format!("{start}{end}"), ""));
        says(
            traits.clone().map(|it| Sample::new().unit(it)),
            change,
            DOUBT,
        );
        says(
            traits.clone().map(|it| Sample::new().prototype("Foot", it)),
            change,
            DOUBT,
        );
        let placing = |it| {
            Trait::new(TraitKind::PlaceMarker)
                .with(place_marker::PIECE, Piece::basic("", "").with(it))
        };
        says(
            traits.map(|it| Sample::new().unit(placing(it))),
            change,
            DOUBT,
        );
    }
    for definition in ["morale;7", "delete;;;"] {
        let states =
            ["calm", "shaken"].map(|state| Sample::new().unit(Trait::from_text(definition, state)));
        says(states, "its starting state changed", DOUBT);
    }
    let using = |name| {
        Sample::new()
            .prototype("Brave", Trait::from_text("morale;7", ""))
            .prototype("Plain", Trait::marker("a", "1"))
            .unit(Trait::prototype(name))
    };
    says(["Plain", "Brave"].map(using), "+ Prototype `Brave`", DOUBT);
}

#[test]
fn an_unknown_setting_or_class() {
    let button = component("module.DiceButton", &[]);
    let oracle = Element::new("org.example.Oracle");
    let unit = slot("5", &Piece::basic("Unit", ""));
    let prototype = component("module.PrototypeDefinition", &[("name", "Foot")]);
    let foot = prototype.clone().with_text(Piece::basic("", ""));
    for (elements, change) in [
        (
            [button.clone(), button.clone().with("luck", "")],
            "luck: (not set) → (none)",
        ),
        (
            ["57344,0,a", "57345,0,a"].map(|key| oracle.clone().with("key", key)),
            "key: 57344,0,a → 57345,0,a",
        ),
        (
            ["yes", "no"].map(|text| oracle.clone().with_text(text)),
            "text: yes → no",
        ),
        (
            [button.clone(), button.clone().with_child(oracle.clone())],
            "+ [Dice Button] > [Oracle]",
        ),
        ([button, component("module.Hologram", &[])], "+ [Hologram]"),
        (
            [unit.clone(), unit.clone().with("weight", 2)],
            "weight: (not set) → 2",
        ),
        ([unit.clone(), unit.with_child(oracle)], "its parts changed"),
        (
            [foot.clone(), foot.with("sealed", true)],
            "sealed: (not set) → true",
        ),
        (
            ["a", "b"].map(|text| prototype.clone().with_text(text)),
            "cannot be read",
        ),
    ] {
        says(elements.map(|it| Sample::new().with(it)), change, DOUBT);
    }
}

#[test]
fn an_unknown_file() {
    for (name, verdict) in [
        ("org/Oracle.class", DOUBT),
        ("terrain.dat", DOUBT),
        ("buildFile", DOUBT),
        ("rules.pdf", SURVIVE),
    ] {
        says(
            ["a", "b"].map(|text| Sample::new().file(name, text)),
            &format!("~ {name}"),
            verdict,
        );
    }
    let with_metadata = |old, new| {
        let metadata = Metadata::new("Patrol", "1.0.0", "").to_xml().unwrap();
        let mut archive = liege_vassal::ArchiveWriter::new();
        archive.add("buildFile.xml", patrol::edited(&[])).unwrap();
        archive
            .add("moduledata", metadata.replace(old, new))
            .unwrap();
        diff(patrol::archive(&patrol::edited(&[]), &[]), archive.to_vec())
    };
    assert_eq!(with_metadata(">0<", ">1700000000<"), SAME);
    assert!(with_metadata("1.0.0", "2.0.0").ends_with(&format!("~ moduledata\n\n{SURVIVE}")));
    assert!(with_metadata("</data>", "<needs>4</needs></data>").contains(DOUBT));
}

#[test]
fn pieces_in_another_order_are_a_difference() {
    let cards = [("5", "Ace"), ("6", "King")].map(|(id, name)| slot(id, &Piece::basic(name, "")));
    let deck = |order: [usize; 2]| {
        component("module.map.DrawPile", &[("name", "Cards")])
            .with_children(order.map(|at| cards[at].clone()))
    };
    says(
        [[0, 1], [1, 0]].map(|order| Sample::new().on_map(deck(order))),
        "Cards [Deck]\n      its pieces are in another order",
        SURVIVE,
    );
}

fn pictured(width: u32, height: u32, shade: u8) -> Sample {
    let mut png = Cursor::new(Vec::new());
    let picture = image::GrayImage::from_pixel(width, height, [shade].into());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let board = component(
        "module.map.boardPicker.Board",
        &[("name", "B"), ("image", "map.png")],
    );
    let map = patrol::map(
        "module.Map",
        "M",
        [board.with_child(on_board("HexGrid", &[]))],
    );
    Sample::new()
        .with(map)
        .file("images/map.png", png.into_inner())
}

#[test]
fn a_board_of_another_size() {
    let old = || pictured(400, 300, 0);
    says(
        [old(), pictured(600, 450, 0)],
        "M: B (400 × 300 → 600 × 450)",
        HARM,
    );
    says(
        [old(), pictured(400, 350, 0)],
        "~ map.png (400 × 300 → 400 × 350)",
        DOUBT,
    );
    says(
        [old(), pictured(400, 300, 9)],
        "it may show the old picture of:\n      M: B",
        SURVIVE,
    );

    let plain = |width, margin: i32, setup| {
        let boards = [patrol::board("A", width, 300), patrol::board("B", 400, 300)];
        let parts = boards
            .into_iter()
            .chain([Element::new("setup").with_text(setup)]);
        Sample::new().with(patrol::map("module.Map", "M", parts).with("edgeWidth", margin))
    };
    let (alone, both) = ("MBoardPicker\tA\t0\t0", "MBoardPicker\tA\t0\t0\tB\t1\t0");
    says(
        [400, 500].map(|width| plain(width, 0, alone)),
        "width: 400 → 500",
        SURVIVE,
    );
    says(
        [400, 300].map(|width| plain(width, 0, alone)),
        "M: A (400 × 300 → 300 × 300)",
        DOUBT,
    );
    says(
        [400, 500].map(|width| plain(width, 0, both)),
        "a board has moved",
        HARM,
    );
    says(
        [0, 90].map(|margin| plain(400, margin, alone)),
        "a board has moved",
        HARM,
    );
}

/// Patrol, with every occurrence of each of these texts replaced.
fn regridded(edits: Edits<'_>) -> Vec<u8> {
    let text = edits.iter().fold(patrol::edited(&[]), |text, (old, new)| {
        text.replace(old, new)
    });
    patrol::archive(&text, &[])
}

fn location(module: Vec<u8>, x: i32, y: i32) -> serde_json::Value {
    let project = Project::empty();
    project
        .write("a.vmod", module)
        .write("a.vsav", patrol::save(&[Unit::new("Tank", x, y)]));
    let export = project
        .run(["export", "a.vsav", "--module", "a.vmod"])
        .exits(0)
        .json();
    export["pieces"][0]["location"].clone()
}

#[test]
fn an_unknown_grid_or_numbering_gives_no_location() {
    const BOARD: &str = "VASSAL.build.module.map.boardPicker.board";
    let (grid, numbering) = (
        format!("{BOARD}.SquareGrid"),
        format!("{BOARD}.mapgrid.SquareGridNumbering"),
    );
    assert_eq!(location(regridded(&[]), 50, 50), "A1");
    for edit in [
        ("SquareGridNumbering", "SpiralSquareGridNumbering"),
        (&numbering, "org.example.SquareGridNumbering"),
        (&numbering, "org.example.Names"),
        (&grid, "org.example.SquareGrid"),
        ("board.SquareGrid", "board.Triangles"),
    ] {
        assert!(location(regridded(&[edit]), 50, 50).is_null(), "{edit:?}");
        for (old, new) in [
            (&[][..], &[edit][..]),
            (&[edit], &[edit, ("\"400\"", "\"500\"")]),
            (&[edit], &[edit, ("dx=\"100\"", "dx=\"90\"")]),
        ] {
            let text = diff(regridded(old), regridded(new));
            assert!(text.contains(DOUBT), "{text}");
        }
    }
}

#[test]
fn oblique_hexes_slant_either_way() {
    let hexes = |numbering| {
        regridded(&[
            ("SquareGridNumbering ", numbering),
            ("SquareGrid", "HexGrid"),
        ])
    };
    let names = |numbering| {
        [(50, 150), (150, 200), (250, 150), (350, 200)]
            .map(|(x, y)| location(hexes(numbering), x, y))
    };
    assert_eq!(
        names("HexGridNumbering stagger='false' "),
        ["A2", "B2", "C2", "D2"]
    );
    assert_eq!(
        names("ObliqueHexGridNumbering stagger='false' "),
        ["A3", "B3", "C2", "D2"]
    );
    assert_eq!(
        names("ObliqueHexGridNumbering stagger='true' "),
        ["A2", "B3", "C3", "D4"]
    );
    let text = diff(
        hexes("HexGridNumbering "),
        hexes("ObliqueHexGridNumbering "),
    );
    assert!(text.contains(HARM), "{text}");
}
