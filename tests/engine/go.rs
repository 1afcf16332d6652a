//! Go, played by dragging stones from the bowls.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{Step, Twin};

const COLOURS: [(&str, &str); 2] = [("black", "Black's bowl"), ("white", "White's bowl")];

fn go() -> &'static Module {
    Module::of("module-src/go")
}

fn stone_at(game: &Twin, place: &str) -> String {
    let mut pieces = game.state.pieces.iter();
    let stone = pieces.find(|it| it.location.as_deref() == Some(place));
    stone.expect("a stone").serial().to_owned()
}

/// Plays these points for Black and White in turn. Returns the last move's messages.
fn play(game: &mut Twin, points: &str) -> Vec<String> {
    let mut said = Vec::new();
    for (point, (side, bowl)) in points.split(' ').zip(COLOURS.iter().cycle()) {
        game.take_side(side);
        let outcome = if point == "pass" {
            game.act(Step::button("pass"))
        } else {
            let (stone, spot) = (stone_at(game, bowl), game.engine.spot("Board", point));
            game.drop(Step::on(&stone, "play"), &spot.offset(9, -7))
        };
        said = outcome
            .said
            .iter()
            .map(|it| it.get(Lang::En).to_owned())
            .collect();
    }
    said
}

#[test]
fn a_game_with_captures_validates_clean_and_a_retaken_ko_is_caught() {
    let mut game = Twin::start(go(), Lang::Es, "nine", "black");
    play(&mut game, "H9 J9 H8 J8 E5 C3 J7 D6 pass pass");
    let dead = stone_at(&game, "D6");
    game.act(Step::on(&dead, "take"));
    assert_eq!(game.piece("black-lid").get("prisoners"), "3");
    game.engine.screenshot("go-nine");
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("nine");
    let said = play(&mut game, "C1 A2 B2 B1 A1 B1");
    assert!(said[1].contains("retakes the ko"), "{said:?}");
    assert_eq!(game.verdict(), ["go/ko", "go/atari", "game/hot-seat"]);
}

#[test]
fn a_whole_game_is_played_and_a_stone_that_moves_or_is_taken_early_is_warned_of() {
    let mut game = Twin::start(go(), Lang::En, "nine", "black");
    // Each builds a wall, and invades. White's invader is captured, and Black's is left for dead.
    let walls = "E5 F5 E6 F6 E4 F4 E7 F7 E3 F3 E8 F8 E2 F2 E9 F9 E1 F1";
    let said = play(&mut game, &format!("{walls} H5 A1 A2 H6 B1 H4 pass pass"));
    assert!(said[1].starts_with("The game is over"), "{said:?}");
    let dead = stone_at(&game, "H5");
    let said = game.act(Step::on(&dead, "take")).said;
    let said = Vec::from_iter(said.iter().map(|it| it.get(Lang::En)));
    assert_eq!(said, ["White takes the stone at H5 as a prisoner."]);
    for lid in ["black-lid", "white-lid"] {
        assert_eq!(game.piece(lid).get("prisoners"), "1");
    }
    game.engine.screenshot("go-counted");
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("nine");
    play(&mut game, "C3 G7");
    let (stone, spot) = (stone_at(&game, "G7"), game.engine.spot("Board", "G6"));
    let said = game.drop(Step::on(&stone, "play"), &spot).said;
    assert!(said[0].get(Lang::En).contains("never moves"), "{said:?}");
    let said = game.act(Step::on(&stone, "take")).said;
    assert!(said[1].get(Lang::En).contains("two passes"), "{said:?}");
    assert_eq!(
        game.verdict(),
        ["go/moved-stone", "go/wrong-capture", "game/hot-seat"]
    );
}

#[test]
fn the_larger_boards_have_their_corners_and_undo_gives_a_capture_back() {
    let mut game = Twin::start(go(), Lang::En, "thirteen", "black");
    let said = play(&mut game, "N12 N13 M13");
    assert_eq!(said, ["Black captures 1, and has 1 in all."]);
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("nineteen");
    let said = play(&mut game, "A18 A19 B19 Q16 T2 T1 S1");
    assert_eq!(said, ["Black captures 1, and has 2 in all."]);
    game.engine.undo();
    game.catch_up();
    assert_eq!(game.piece("black-lid").get("prisoners"), "1");
    let (back, spared) = (stone_at(&game, "Black's bowl"), stone_at(&game, "T1"));
    assert_eq!(game.piece(&spared).get("last"), "true");
    let spot = game.engine.spot("Board", "D4");
    game.drop(Step::on(&back, "play"), &spot);
    game.take_side("white");
    let spot = game.engine.spot("Board", "K10");
    let fresh = game.engine.place_named("White stone", &spot);
    assert_eq!(
        fresh.get("last"),
        "true",
        "one from the palette is played too"
    );
    game.engine.screenshot("go-nineteen");
    game.engine.end_log();
    let run = go().run(
        &game.project,
        &["validate", "game.vlog", "--format", "json"],
    );
    assert_eq!(run.exits(0).rules(), ["go/atari", "game/hot-seat"]);
}
