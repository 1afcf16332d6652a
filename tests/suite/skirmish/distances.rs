//! Skirmish's provisional speeds, ranges and victory.

use liege_rules::Severity;

use super::{SKIRMISH, gather, roll, start};
use crate::tabletop::{Tabletop, assert_says};

/// Drags the first piece of a row so many pixels up the table.
fn drag(game: &mut Tabletop<'_>, id: &str, pixels: i32) -> String {
    let serial = game.one(id);
    game.piece(&serial).y -= pixels;
    game.act(&serial, "move", &[])
}

fn pass(game: &mut Tabletop<'_>) -> String {
    game.act("", "done.mark", &[])
}

#[test]
fn every_arm_has_a_speed_every_missile_a_range_and_every_piece_its_start() {
    let tables = &SKIRMISH.data.tables;
    for (things, figures) in [("arms", "speeds"), ("missiles", "ranges")] {
        assert!(tables[figures].provisional, "{figures}");
        for id in tables[things].rows.keys() {
            assert!(tables[figures].rows.contains_key(id), "{id}");
        }
    }
    for piece in &start().state.pieces {
        let from = ["from_x", "from_y"].map(|it| piece.properties[it].parse::<i32>().unwrap());
        assert_eq!([piece.x, piece.y], from, "{}", piece.name);
    }
}

#[test]
fn a_move_is_measured_from_where_the_initiative_last_found_the_piece() {
    let mut game = start();
    assert_eq!(
        drag(&mut game, "militia", 160),
        "Red 4, Militia, has moved 10 cm of 15."
    );
    assert_eq!(
        drag(&mut game, "militia", 87),
        "Red 4, Militia, has moved 15 cm of 15."
    );
    assert_eq!(
        drag(&mut game, "knights", 480),
        "Red 3, Knights, has moved 30 cm of 30."
    );
    assert_eq!(
        drag(&mut game, "captain", 160),
        "Red's Captain has moved 10 cm of 60."
    );
    pass(&mut game);
    pass(&mut game);
    assert_says(&drag(&mut game, "militia", 240), "has moved 15 cm of 15");
    game.is_clean();

    let said = drag(&mut game, "militia", 8);
    assert_eq!(
        said,
        "Warning: Red 4, Militia, has moved 16 cm, and may move 15."
    );
    assert_says(&game.breaks("too-far"), "(provisional figure: Speeds)");
    assert_says(
        &drag(&mut game, "captain", 976),
        "Warning: Red's Captain has moved 61 cm",
    );
    game.breaks("too-far");
}

#[test]
fn the_double_lasts_until_the_initiative_passes_and_failing_it_loses_that() {
    let mut game = start();
    assert_says(
        &roll(&mut game, "swordsmen", "double", 2),
        "Red loses the initiative",
    );
    assert_says(&roll(&mut game, "militia", "double", 3), "may move 30 cm");
    assert_says(&drag(&mut game, "militia", 480), "has moved 30 cm of 30");
    pass(&mut game);
    pass(&mut game);
    assert_says(&drag(&mut game, "militia", 16), "has moved 1 cm of 15");
    game.is_clean();
}

#[test]
fn only_those_who_flee_move_without_the_initiative_and_nobody_shoots() {
    let mut game = start();
    roll(&mut game, "peasants", "test", 1);
    assert_says(&drag(&mut game, "peasants", 160), "has moved 10 cm of 30");
    game.is_clean();
    assert_says(
        &drag(&mut game, "axemen", 16),
        "while Red has the initiative",
    );
    game.breaks("no-initiative");
    game.with("militia", "aim", &[]);
    game.with("crossbowmen", "shoot", &[1, 1]);
    game.breaks("no-initiative");
}

#[test]
fn a_piece_from_the_palette_moves_freely_and_nobody_wins_while_it_does() {
    let mut game = start();
    game.state
        .pieces
        .retain(|it| it.property("id") == Some("elephants"));
    game.given("elephants", "from_x", "0")
        .given("elephants", "from_y", "0");
    assert_eq!(
        drag(&mut game, "elephants", -700),
        "Blue 5, Elephants, is deployed."
    );
    assert_says(&pass(&mut game), "Waiting for Blue.");
    assert_says(&drag(&mut game, "elephants", 16), "has moved 1 cm of 20");
    game.is_clean();
}

#[test]
fn a_melee_needs_contact_and_a_shot_its_range() {
    for (troops, how, reach) in [("knights", "fight", 8), ("longbowmen", "shoot", 80)] {
        for cm in [reach, reach + 1] {
            let mut game = start();
            let elephant = game.one("elephants");
            gather(&mut game, troops, &elephant, cm * 16);
            game.act(&elephant, "aim", &[]);
            let said = game.with(troops, how, &[1, 1]);
            let warning = format!("is {cm} cm from Blue 5, Elephants, and reaches {reach}.");
            assert_eq!(said.contains(&warning), cm > reach, "{said}");
            let found = game.findings().into_iter().map(|it| (it.rule, it.severity));
            let expected = ("skirmish/out-of-reach".to_owned(), Severity::Warning);
            assert!(
                found.eq((cm > reach).then_some(expected)),
                "{troops} at {cm}"
            );
        }
    }
}

#[test]
fn a_side_wins_with_twice_as_many_figures_standing() {
    // Red has 44 figures, and Blue 42, of which the peasants are 16 and the light horse 4.
    for (fleeing, ending) in [
        (
            &["peasants", "elephants"][..],
            "Red 44, Blue 23.\nWaiting for Blue.",
        ),
        (
            &["peasants", "light-horse"],
            "Red 44, Blue 22.\nRed wins the battle, by our provisional rule.",
        ),
        (
            &["spearmen", "militia"],
            "Red 20, Blue 42.\nBlue wins the battle, by our provisional rule.",
        ),
    ] {
        let mut game = start();
        for troops in fleeing {
            roll(&mut game, troops, "test", 1);
        }
        assert_says(&pass(&mut game), ending);
    }
    let mut game = start();
    game.state
        .pieces
        .retain(|it| it.property("id") == Some("elephants"));
    game.given("elephants", "fleeing", "true");
    assert_says(&pass(&mut game), "The battle ends in a draw.");
}
