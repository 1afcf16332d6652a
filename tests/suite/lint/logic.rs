//! Expressions, properties, loops, names, settings, files and scenarios; waivers; and `liege uses`.

use liege_vassal::save::SaveWriter;
use liege_vassal::traits::{
    Trait, TraitKind, calculated_property as calculated, global_hotkey, move_fixed_distance,
    trigger,
};
use liege_vassal::{Element, Key, Metadata, Piece, Point};
use serde_json::json;

use super::{error, hint, passes, warning};
use crate::project::Project;
use crate::sample::{Sample, action, component, map, on_board};
use crate::save_text;

fn calculating(name: &str, code: &str) -> Trait {
    Trait::new(TraitKind::CalculatedProperty)
        .with(calculated::NAME, name)
        .with(calculated::EXPRESSION, code)
}

fn firing(from: &str, to: &str) -> Trait {
    action(TraitKind::Trigger, from).with(trigger::ACTION_KEYS, [Key::named(to)])
}

fn unit(traits: impl IntoIterator<Item = Trait>) -> Sample {
    Sample::new().piece(traits.into_iter().fold(
        Piece::basic("Unit", "scout.png").with(Trait::marker("Step", "1")),
        Piece::with,
    ))
}

#[test]
fn an_expression_must_parse() {
    for sound in [
        "{Step > 1 ? \"a\" : \"b\"}",
        "{Math.max(Step, 2)}",
        "{new java.util.Date().getTime()}",
    ] {
        passes(unit([calculating("Value", sound)]));
    }
    for faulty in ["{Step +}", "{Step Step}", "{Step > 1 ? 2}"] {
        error(
            unit([calculating("Value", faulty)]),
            "invalid-expression",
            faulty,
        );
    }
}

#[test]
fn a_property_must_be_defined_somewhere() {
    let reading = |name: &str| unit([calculating("Value", &format!("{{{name} + 1}}"))]);
    passes(reading("Step"));
    passes(reading("CurrentX"));
    passes(reading("Weather").globals(&["Weather"]));
    assert_eq!(
        hint(&warning(reading("Stepp"), "undefined-property", "`Stepp`")),
        "did you mean `Step`?"
    );
    let setting = || {
        unit([Trait::from_text(
            r"setprop;Weather;false,0,100,false;Rain:82\,130:P\,1",
            "",
        )])
    };
    passes(setting().globals(&["Weather"]));
    error(
        setting(),
        "undefined-property",
        "no global property `Weather`",
    );
}

#[test]
fn a_loop_needs_a_way_out() {
    error(
        unit([firing("a", "b"), firing("b", "a")]),
        "endless-loop",
        "`a` → `b` → `a`",
    );
    passes(unit([
        firing("a", "b"),
        firing("b", "a").with(trigger::CONDITION, "{Step > 1}"),
    ]));
    error(
        unit([calculating("A", "{B + 1}"), calculating("B", "{A + 1}")]),
        "endless-loop",
        "`A` → `B` → `A`",
    );
    passes(unit([
        calculating("A", "{B + 1}"),
        calculating("B", "{Step + 1}"),
    ]));

    let counting = |count| {
        unit([action(TraitKind::Trigger, "a")
            .with(trigger::LOOP, true)
            .with(trigger::LOOP_COUNT, count)])
    };
    passes(counting(500));
    error(counting(501), "endless-loop", "500 rounds");

    let to_button =
        action(TraitKind::GlobalHotkey, "a").with(global_hotkey::HOTKEY, Key::named("b"));
    let button = |filter| {
        component("module.GlobalKeyCommand", &[("filter", filter)])
            .with("buttonHotkey", Key::named("b"))
            .with("hotkey", Key::named("a"))
    };
    error(
        unit([to_button.clone()]).with(button("")),
        "endless-loop",
        "`b`",
    );
    passes(unit([to_button]).with(button("{Step > 1}")));

    let sliding = action(TraitKind::MoveFixedDistance, "slide").with(move_fixed_distance::X, 10);
    let icy = map("Ice", on_board("RegionGrid", &[])).with("moveKey", Key::named("slide"));
    error(unit([sliding]).with(icy), "endless-loop", "`slide`");
}

#[test]
fn what_is_found_by_name_needs_a_name_of_its_own() {
    let twice = |second| {
        Sample::new()
            .prototype("Foot", Trait::marker("Move", "4"))
            .prototype("Foot", Trait::marker("Move", second))
    };
    passes(twice("4"));
    warning(twice("6"), "duplicate-name", "two prototypes called `Foot`");
    warning(
        Sample::new().with(map("Main", on_board("RegionGrid", &[]))),
        "duplicate-name",
        "two maps called `Main`",
    );
}

#[test]
fn a_component_must_be_one_that_vassal_can_build() {
    let dice = |sides| Sample::new().with(component("module.DiceButton", &[("nSides", sides)]));
    passes(dice("6"));
    error(dice("six"), "invalid-setting", "`nSides` is `six`");
    error(
        Sample::new().with(component("module.map.Zoomer", &[])),
        "misplaced-component",
        "`Zoomer`",
    );
    let found = super::findings(Sample::new().with(Element::new("example.Painter")));
    assert_eq!(found[0].rule, "vassal/missing-class");
}

#[test]
fn an_image_must_be_one_that_vassal_can_decode() {
    let showing = |name: &str, bytes: &[u8]| {
        Sample::new()
            .piece(Piece::basic("Unit", name))
            .file(&format!("images/{name}"), bytes)
    };
    error(
        showing("a.png", b"not a picture"),
        "unreadable-file",
        "no format that Vassal reads",
    );
    error(
        showing("a.svg", b"<svg><g></svg>"),
        "unreadable-file",
        "not well-formed",
    );
    passes(showing(
        "a.svg",
        b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>",
    ));
}

#[test]
fn a_scenario_must_fit_its_module_and_have_free_seats() {
    let starting = |map, more: &[&str]| {
        let mut save = SaveWriter::new();
        save.stack(
            map,
            Point::new(50, 50),
            [Piece::basic("Scout", "scout.png").with_gpid(1)],
        )
        .unwrap();
        let save = save_text::with_commands(
            &save
                .finish(&Metadata::new("Sample", "1.0.0", ""), "")
                .unwrap(),
            more,
        );
        Sample::new()
            .with(component(
                "module.PredefinedSetup",
                &[("name", "Start"), ("file", "start.vsav")],
            ))
            .file("start.vsav", save)
    };
    passes(starting("Main", &["PLAYER\tkey\tAnn\t<observer>"]));
    error(
        starting("Old map", &[]),
        "misfit-scenario",
        "the map `Old map`",
    );
    error(
        starting("Main", &["MainBoardPicker\tSea\t0\t0"]),
        "misfit-scenario",
        "the board `Sea`",
    );
    let taken = warning(
        starting("Main", &["PLAYER\tsesame\tAnn\tRed"]),
        "scenario-seat-taken",
        "`Red` taken",
    );
    assert!(!format!("{taken:?}").contains("sesame"));
}

#[test]
fn a_waiver_accepts_one_known_finding_and_no_other() {
    let project = Project::empty();
    let ghost = || Sample::new().piece(Piece::basic("Ghost", "gone.png"));
    project
        .write("game.vmod", ghost().bytes())
        .run(["check", "game.vmod"])
        .exits(1);
    project.write("waivers.toml", "format = 1\n[[waive]]\nrule = 'vassal/missing-image'\nname = 'gone.png'\nreason = 'A ghost is unseen'\n");
    assert!(
        project
            .run(["check", "game.vmod", "--deny-warnings"])
            .exits(0)
            .stdout
            .contains("A ghost is unseen")
    );
    project
        .write(
            "game.vmod",
            ghost().piece(Piece::basic("Wight", "lost.png")).bytes(),
        )
        .run(["check", "game.vmod"])
        .exits(1);
}

#[test]
fn uses_tells_who_sends_receives_defines_and_reads() {
    let project = Project::empty();
    project.write(
        "game.vmod",
        unit([
            firing("charge", "rally"),
            firing("rally", "end"),
            calculating("Value", "{Step * 2}"),
        ])
        .bytes(),
    );
    let uses = |name| {
        let all = project
            .run(["uses", "game.vmod", name, "--json"])
            .exits(0)
            .json()["uses"]
            .take();
        Vec::from_iter(all.as_array().unwrap().iter().map(|it| {
            json!([
                it["role"],
                it["where"].as_str().unwrap().rsplit(" > ").next()
            ])
        }))
    };
    assert_eq!(
        uses("@rally"),
        [
            json!(["sends", "Trigger Action (trait 3)"]),
            json!(["receives", "Trigger Action (trait 4)"])
        ]
    );
    assert_eq!(
        uses("Step"),
        [
            json!(["defines", "Marker (trait 2)"]),
            json!(["reads", "Calculated Property (trait 5)"])
        ]
    );
    project
        .run(["uses", "game.vmod", "step"])
        .fails_with("did you mean `Step`");
}
