//! Exports that were edited carelessly, and data with parts missing.

use liege_rules::{FieldType, Severity};

use super::game::{Game, MODULE, ruleset};

const JUNK: &[&str] = &[
    "",
    "?",
    "-1",
    "1.5",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
    "true",
    "neutral",
    "\u{1b}[2J",
    "ñ{0}",
];

/// A game with a piece of every kind, a work in progress and a battle.
fn busy_game() -> Game {
    let mut game = Game::new();
    game.add("elf-wizard").in_hex("0101");
    game.piece("human-archers").in_hex("0101");
    game.piece("human-leader").in_hex("0101");
    game.piece("valmarca")
        .set("building", "road")
        .set("turns_left", 2);
    assert_eq!(game.judge(), []);
    game
}

#[test]
fn an_unreadable_value_gives_one_error_about_its_piece() {
    let mut game = busy_game();
    for id in [
        "valmarca",
        "treasury-red",
        "human-archers",
        "human-leader",
        "elf-wizard",
        "human-explorer",
        "human-diplomat",
    ] {
        let piece = game.piece(id).0.clone();
        let fields = &MODULE.data.tables[piece.property("kind").unwrap()].fields;
        for (field, _) in fields.iter().filter(|(_, field)| {
            matches!(
                field.holds,
                FieldType::Number { .. } | FieldType::Flag | FieldType::OneOf(_)
            )
        }) {
            for junk in JUNK {
                game.piece(id).set(field, junk);
                let findings = game.judge();
                if *junk == "?" {
                    let found: Vec<_> = findings
                        .iter()
                        .map(|finding| (finding.rule.as_str(), finding.pieces.clone()))
                        .collect();
                    assert_eq!(
                        found,
                        [("corlud/invalid-value", vec![piece.id.clone()])],
                        "{id}.{field}"
                    );
                }
            }
            *game.piece(id).0 = piece.clone();
        }
    }
}

#[test]
fn a_piece_with_nothing_on_it_is_an_error() {
    let mut game = Game::new();
    game.state.pieces = vec![Default::default()];
    assert!(
        game.judge()
            .iter()
            .any(|finding| finding.severity == Severity::Error)
    );
}

#[test]
fn missing_data_is_reported_or_changes_no_verdict() {
    let mut game = busy_game();
    // One fault for each of the tables that the rules read in depth.
    game.piece("grimdal")
        .set("density", "dense")
        .set("building", "road")
        .set("turns_left", 9);
    game.add("uruk-crossbowmen").set("xp", 6).in_hex("0202");
    game.add("maazhat-leader").in_hex("0101");
    game.add("dwarf-wizard").set("xp", 31);
    game.add("elf-explorer");
    game.garrison("red").set("xp", 17);
    let rules = |game: &Game| {
        game.judge()
            .into_iter()
            .map(|finding| finding.rule)
            .collect::<Vec<_>>()
    };
    let verdict = rules(&game);
    assert!(verdict.len() >= 10, "{verdict:?}");

    let check = |damaged: &Game, what: &str| {
        let faults = ruleset().check_data(&damaged.data);
        assert!(
            faults
                .iter()
                .all(|fault| fault.rule == "corlud/missing-figure" && fault.cell.is_some()),
            "{what}: {faults:#?}"
        );
        assert!(
            !faults.is_empty() || rules(damaged) == verdict,
            "{what} went unnoticed"
        );
    };
    for (id, table) in &MODULE.data.tables {
        game.data.tables.swap_remove(id);
        check(&game, id);
        for field in table.fields.keys() {
            let mut damaged = table.clone();
            damaged.fields.shift_remove(field);
            damaged
                .rows
                .values_mut()
                .for_each(|row| _ = row.values.shift_remove(field));
            game.data.tables.insert(id.clone(), damaged);
            check(&game, &format!("{id}.{field}"));
        }
        game.data.tables.insert(id.clone(), table.clone());
    }
}
