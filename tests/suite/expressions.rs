//! What `export` does with expressions that reach for secrets, or that never end.

use liege_vassal::Piece;
use liege_vassal::traits::{Trait, TraitKind, calculated_property as calculated};
use serde_json::{Value, json};

use crate::patrol::{self, Unit};
use crate::project::Project;

/// Exports a piece that calculates `v0`, `v1` and so on, beside Patrol's secrets.
fn export(codes: &[String], viewer: &[&str]) -> Value {
    let mut piece = Piece::new(Trait::from_text("piece;;;;Clerk", "Field;350;50;9"));
    for (index, code) in codes.iter().enumerate() {
        piece.push(
            Trait::new(TraitKind::CalculatedProperty)
                .with(calculated::NAME, format!("v{index}"))
                .with(calculated::EXPRESSION, code),
        );
    }
    piece.set_id("clerk".into());
    let units = patrol::secrets().map(|it| Unit { hits: 2, ..it }.added());
    let project = Project::empty();
    project.write("patrol.vmod", patrol::module(&[])).write(
        "game.vsav",
        patrol::game([piece.encode().unwrap()].into_iter().chain(units), &[]),
    );
    project
        .run([&["export", "game.vsav"], viewer].concat())
        .exits(0)
        .json()["pieces"][0]
        .clone()
}

#[test]
fn a_value_that_depends_on_something_hidden_is_withheld() {
    let codes = [
        r#"{Sum("hits", "{BasicName==\"Spy\"}", "Field")}"#,
        r#"{Count("{hits==2}", "Tent")}"#,
        r#"{score + 1}"#,
    ]
    .map(String::from);
    let (watched, owned) = (export(&codes, &[]), export(&codes, &["--side", "Red"]));
    assert_eq!(
        (&watched["unevaluated"], &watched["properties"]["v2"]),
        (&json!(["v0", "v1"]), &json!("1"))
    );
    assert_eq!(owned["properties"]["v1"], "1");
}

#[test]
fn an_expression_that_runs_away_is_left_unevaluated() {
    let chain = (1..3000).map(|it| format!("{{v{it} + 1}}"));
    let doubling = (1..60).map(|it| format!("{{\"x\" + v{it} + v{it}}}"));
    let nested = [format!("{{{}1{}}}", "(".repeat(5000), ")".repeat(5000))];
    let itself = [r#"{Sum("v0", "{true}")}"#.to_owned()];
    for codes in [
        Vec::from_iter(chain),
        doubling.collect(),
        nested.into(),
        itself.into(),
    ] {
        let piece = export(&codes, &["--reveal"]);
        assert!(
            piece["unevaluated"]
                .as_array()
                .unwrap()
                .contains(&json!("v0")),
            "{}",
            codes[0]
        );
    }
}
