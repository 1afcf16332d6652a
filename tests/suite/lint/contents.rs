//! Images, sounds, prototypes, ids, scenarios, and the requirements of Vassal's module library.

use std::path::Path;

use liege_lint::Companions;
use liege_vassal::save::SaveWriter;
use liege_vassal::traits::{
    Trait, TraitKind, invisible, label, layer, mask, place_marker, play_sound, prototype,
};
use liege_vassal::{Element, Metadata, Piece, Point};

use super::{error, findings, hint, passes, warning};
use crate::sample::{Sample, action, component, path_to, slot};

fn layer_of(image: &str) -> Trait {
    Trait::new(TraitKind::Layer).with(layer::IMAGES, ["", image])
}

fn label_of(text: &str) -> Trait {
    Trait::new(TraitKind::Label).with(label::TEXT, text)
}

#[test]
fn a_missing_image_is_named_with_its_place_and_the_nearest_spelling() {
    passes(Sample::new().unit(layer_of("scout.png")));
    let found = error(
        Sample::new().unit(layer_of("Scout.PNG")),
        "missing-image",
        "`Scout.PNG`",
    );
    assert_eq!(hint(&found), "did you mean `scout.png`?");
    assert_eq!(
        found.location.unwrap(),
        "Pieces [Game Piece Palette] > Units [Scrollable List] > Unit [Single piece] > Layer (trait 2)"
    );
}

#[test]
fn every_way_to_name_an_image_is_followed() {
    let marker = Piece::basic("Smoke", "gone.png");
    for item in [
        Trait::new(TraitKind::Mask).with(mask::STYLE, "Ggone.png"),
        Trait::from_text("emb;A;Flip;;;;;0;0;scout.png;gone.png,back", "1;"),
        action(TraitKind::PlaceMarker, "Smoke")
            .with(place_marker::GPID, 9)
            .with(place_marker::PIECE, marker),
    ] {
        error(Sample::new().unit(item), "missing-image", "`gone.png`");
    }
    let chart = component("widget.Chart", &[("fileName", "gone.png")]);
    error(Sample::new().with(chart), "missing-image", "`gone.png`");
    let button = component("module.DiceButton", &[("icon", "/images/gone.gif")]);
    warning(Sample::new().with(button), "missing-image", "icon");
    warning(
        Sample::new().unit(label_of("<html><img src=\"gone.png\">")),
        "missing-image",
        "in a text",
    );
}

#[test]
fn a_name_with_spaces_needs_quotes_in_html() {
    let sample = Sample::new()
        .unit(label_of("<html><img src=Two words.png>"))
        .image("Two words.png");
    assert!(hint(&warning(sample, "missing-image", "`Two`")).contains("quotes"));
}

#[test]
fn images_are_found_as_vassal_finds_them() {
    passes(Sample::new().unit(layer_of("old")).image("old.gif"));
    passes(
        Sample::new()
            .unit(layer_of("N\u{f3}rdico.png"))
            .image("No\u{301}rdico.png"),
    );
    passes(
        Sample::new()
            .unit(layer_of("moved"))
            .unit(layer_of("/images/die.gif")),
    );
    let made = component("module.gamepieceimage.GamePieceImage", &[("name", "made")]);
    let layout = component("module.gamepieceimage.GamePieceLayout", &[]).with_child(made);
    let made = || Sample::new().unit(layer_of("made")).with(layout.clone());
    passes(made().image("made"));
    assert!(hint(&error(made(), "missing-image", "`made`")).contains("Game Piece Image"));
    passes(
        Sample::new()
            .unit(label_of("<html><img src='Two words.png'>"))
            .image("Two words.png"),
    );
    passes(Sample::new().on_map(component(
        "module.map.MapShader",
        &[("image", "gone.png"), ("pattern", "25%")],
    )));
}

#[test]
fn an_image_that_nothing_names_is_unused() {
    let spare = || Sample::new().globals(&["Side"]).image("red-back.png");
    warning(spare(), "unused-image", "`red-back.png` is never used");
    warning(
        spare().file("help.html", "<img src=tired-back.png>"),
        "unused-image",
        "`red-back.png`",
    );
    warning(
        spare().unit(label_of("<html><img src=$Side$-front.png>")),
        "unused-image",
        "`red-back.png`",
    );
    passes(spare().file("help/index.html", "<img src=\"../images/red-back.png\">"));
    passes(spare().unit(label_of("<html><img src=$Side$-back.png>")));
    passes(spare().unit(label_of("{\"<html><img src=\" + Side + \"-back.png>\"}")));
    passes(spare().unit(Trait::marker("Picture", "red-back.png")));
    passes(
        spare()
            .with(Element::new("example.Painter"))
            .file("example/Painter.class", ""),
    );
    let saved = with_scenario(spare(), Piece::basic("Scout", "red-back.png").with_gpid(1));
    warning(saved, "outdated-scenario", "changed 1 of the pieces");
}

#[test]
fn a_missing_sound_is_an_error_unless_it_is_computed_or_switched_off() {
    let play = |sound| {
        Sample::new()
            .globals(&["Side"])
            .unit(action(TraitKind::PlaySound, "Ring").with(play_sound::SOUND, sound))
    };
    error(play("bell.wav"), "missing-sound", "`bell.wav`");
    error(play("{\"bell.wav\"}"), "missing-sound", "`bell.wav`");
    passes(play("bell.wav").file("sounds/bell.wav", "RIFF"));
    passes(play("$Side$.wav"));
    let button = |on| {
        Sample::new().globals(&["Side"]).with(component(
            "module.DoActionButton",
            &[("doSound", on), ("soundClip", "bell.wav")],
        ))
    };
    error(button("true"), "missing-sound", "`bell.wav`");
    passes(button("false"));
}

#[test]
fn a_missing_help_page_is_a_warning() {
    let help = || {
        Sample::new().with(component(
            "module.documentation.HelpFile",
            &[("fileName", "rules.txt")],
        ))
    };
    warning(help(), "missing-help", "`rules.txt`");
    passes(help().file("rules.txt", "Move, then fight."));
}

#[test]
fn a_prototype_must_exist_unless_it_is_a_comment_or_a_parameter() {
    let using = |name| {
        Sample::new()
            .prototype("Foot", Trait::marker("Move", "4"))
            .unit(Trait::prototype(name))
    };
    passes(using("Foot"));
    passes(using("*** Combat ***"));
    assert_eq!(
        hint(&error(using("Foto"), "unknown-prototype", "`Foto`")),
        "did you mean `Foot`?"
    );
    error(using("$Arm$"), "unknown-prototype", "`$Arm$`");
    let any = using("Foot").prototype("Any", Trait::prototype("$Arm$"));
    passes(any.unit(Trait::prototype("Any").with(prototype::PARAMETERS, "Arm=Foot")));
}

#[test]
fn a_cycle_of_prototypes_is_reported_once() {
    let ending_in = |last| {
        let chain = Sample::new()
            .prototype("A", Trait::prototype("B"))
            .prototype("B", Trait::prototype("C"));
        chain
            .prototype("C", last)
            .unit(Trait::prototype("A"))
            .unit(Trait::prototype("B"))
    };
    error(
        ending_in(Trait::prototype("A")),
        "prototype-cycle",
        "`A` > `B` > `C` > `A`",
    );
    passes(ending_in(Trait::marker("Move", "4")));
}

#[test]
fn a_fault_in_a_prototype_that_no_piece_uses_is_only_a_warning() {
    let spare = || {
        Sample::new()
            .prototype("Spare", layer_of("gone.png"))
            .prototype("Outer", Trait::prototype("Spare"))
    };
    warning(spare(), "missing-image", "no piece uses this prototype");
    error(
        spare().unit(Trait::prototype("Outer")),
        "missing-image",
        "`gone.png`",
    );
}

#[test]
fn piece_ids_are_unique_numbers() {
    let with_id = |id| Sample::new().slot(slot(id, &Piece::basic("Unit", "scout.png")));
    passes(with_id("2147483647"));
    passes(with_id("08d:1"));
    error(with_id("1"), "duplicate-piece-id", "Scout [Single piece]");
    warning(with_id("2147483648"), "malformed-piece-id", "`2147483648`");
    warning(with_id(""), "malformed-piece-id", "no id");
    let marker = action(TraitKind::PlaceMarker, "Mark")
        .with(place_marker::PIECE, path_to("ListWidget", "Scout"));
    error(
        Sample::new().unit(marker.with(place_marker::GPID, 1)),
        "duplicate-piece-id",
        "`1`",
    );
}

#[test]
fn a_piece_that_cannot_be_read_is_an_error_but_a_custom_trait_is_not() {
    let cut = component("widget.PieceSlot", &[("gpid", "2")]).with_text("+/null/piece;;;;Cut");
    error(
        Sample::new().slot(cut),
        "unreadable-piece",
        "cannot be read",
    );
    passes(Sample::new().unit(Trait::from_text("concealable;67,130;gone", "")));
}

fn setup(attributes: &[(&str, &str)]) -> Element {
    component("module.PredefinedSetup", attributes).with("file", "start.vsav")
}

fn with_scenario(sample: Sample, piece: Piece) -> Sample {
    let mut save = SaveWriter::new();
    save.stack("Main", Point::new(50, 50), [piece])
        .expect("a piece");
    let save = save
        .finish(&Metadata::new("Sample", "1.0.0", ""), "")
        .expect("a save");
    sample.with(setup(&[])).file("start.vsav", save)
}

#[test]
fn a_scenario_must_be_there_and_readable() {
    error(
        Sample::new().with(setup(&[])),
        "missing-scenario",
        "`start.vsav` is missing",
    );
    error(
        Sample::new()
            .with(setup(&[]))
            .file("start.vsav", "PK cut short"),
        "missing-scenario",
        "damaged",
    );
    passes(
        Sample::new()
            .with(setup(&[("useFile", "false")]))
            .with(setup(&[("isMenu", "true")])),
    );
}

#[test]
fn a_scenario_that_has_fallen_behind_the_module_is_reported() {
    let saved =
        |gpid, image| with_scenario(Sample::new(), Piece::basic("Guide", image).with_gpid(gpid));
    passes(with_scenario(
        Sample::new(),
        Piece::basic("Scout", "scout.png").with_gpid(1),
    ));
    warning(
        saved("1", "scout.png"),
        "outdated-scenario",
        "changed 1 of the pieces",
    );
    passes(saved("08d:7", "scout.png"));
    warning(
        saved("7", "scout.png"),
        "stale-scenario",
        "a piece that the module no longer has: `Guide`",
    );
    error(
        saved("08d:7", "guide.png"),
        "missing-image",
        "in this scenario",
    );
}

#[test]
fn a_scenario_s_hidden_pieces_and_passwords_are_not_named() {
    let hidden = Trait::new(TraitKind::Invisible).with(invisible::HIDDEN_BY, "seat-secret-1");
    let spy = Piece::basic("Spy", "spy.png").with_gpid(7).with(hidden);
    let found = warning(
        with_scenario(Sample::new(), spy),
        "stale-scenario",
        "hidden",
    );
    let shown = format!("{found:?}").to_lowercase();
    assert!(
        !shown.contains("spy") && !shown.contains("seat-secret"),
        "{shown}"
    );
}

#[test]
fn a_board_too_large_for_the_default_heap_is_a_warning() {
    let board = |width: u32| {
        let svg = format!("<svg width=\"{width}\" height=\"6675\"/>");
        let board = component("module.map.boardPicker.Board", &[("image", "board.svg")]);
        Sample::new().on_map(board).file("images/board.svg", svg)
    };
    passes(board(8000));
    warning(board(10275), "large-board", "Vassal 3.6 is 512 MB");
    warning(board(30000), "large-board", "Vassal 3.7 is 1024 MB");
}

#[test]
fn the_library_wants_a_semantic_version() {
    let versioned = |version| {
        let mut sample = Sample::new();
        sample.version = version;
        sample
    };
    passes(versioned("2.1.0-beta.3"));
    assert!(hint(&warning(versioned("v1.2"), "library-version", "`v1.2`")).contains("`1.2.0`"));
    warning(versioned("1.02.0"), "library-version", "`1.02.0`");
}

#[test]
fn the_library_wants_a_portable_file_name() {
    let is_refused = |name: &str| {
        let found = liege_lint::check_bytes(
            Path::new(name),
            Sample::new().bytes(),
            Companions::default(),
        )
        .unwrap();
        found
            .iter()
            .any(|finding| finding.rule == "vassal/library-file-name")
    };
    for name in [
        "Hell's Gate.vmod",
        "a: b.vmod",
        "v1..vmod",
        " a.vmod",
        "com1.vmod",
        "Aux.vmod",
        &"ñ".repeat(128),
    ] {
        assert!(is_refused(name), "{name}");
    }
    for name in [
        "Nórdicos & Co (1.0).vmod",
        "what's here/console.vmod",
        "com0.vmod",
    ] {
        assert!(!is_refused(name), "{name}");
    }
}

#[test]
fn a_fault_in_many_places_is_one_finding() {
    let same = (0..30).fold(Sample::new(), |sample, _| sample.unit(layer_of("gone.png")));
    error(same, "missing-image", "(also in 29 other places)");
    let different = findings((0..50).fold(Sample::new(), |sample, n| {
        sample.unit(layer_of(&format!("{n}.png")))
    }));
    assert_eq!(different.len(), 50);
}
