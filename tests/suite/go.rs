//! Go's rules, and the script that removes captured stones.

mod gnugo;

use std::sync::LazyLock;

use liege_rules::Severity;

use crate::tabletop::{Shipped, Tabletop};

static GO: LazyLock<Shipped> =
    LazyLock::new(|| Shipped::build("go", &["nine", "thirteen", "nineteen"]));

/// Black has just taken White's stone at B1 by playing A1.
const KO: &str = "black C1, white A2, black B2, white B1, black A1";

/// Puts a stone on a point. The engine's test of every corner checks these pixels against Vassal's.
fn put(game: &mut Tabletop<'_>, serial: &str, point: &str) {
    let board = game.piece("black-lid").board.clone().unwrap();
    let [column, row] = GO.data.maps[&board]
        .grid
        .as_ref()
        .unwrap()
        .find(point)
        .unwrap();
    let stone = game.piece(serial);
    (stone.x, stone.y) = (308 + 42 * column, 24 + 42 * row);
    (stone.board, stone.location) = (Some(board), Some(point.into()));
}

fn stone_at(game: &Tabletop<'_>, place: &str) -> String {
    let mut pieces = game.state.pieces.iter();
    let stone = pieces.find(|it| it.location.as_deref() == Some(place));
    stone.expect("a stone").serial().to_owned()
}

fn from_bowl(game: &mut Tabletop<'_>, colour: &str, point: &str) -> String {
    let bowl = if colour == "black" {
        "Black's bowl"
    } else {
        "White's bowl"
    };
    let stone = stone_at(game, bowl);
    put(game, &stone, point);
    stone
}

/// Plays moves such as `black D4, white pass`, and returns the last one's messages.
fn play(game: &mut Tabletop<'_>, moves: &str) -> String {
    let each = moves
        .split(", ")
        .map(|it| match it.split_once(' ').unwrap() {
            (_, "pass") => game.act("", "pass", &[]),
            (colour, point) => {
                let stone = from_bowl(game, colour, point);
                game.act(&stone, "play", &[])
            }
        });
    each.fold(String::new(), |_, said| said)
}

fn after(moves: &str) -> Tabletop<'static> {
    let mut game = GO.start("nine");
    play(&mut game, moves);
    game
}

fn errors(game: &mut Tabletop<'_>) -> Vec<(String, usize)> {
    let errors = game
        .findings()
        .into_iter()
        .filter(|it| it.severity == Severity::Error);
    errors
        .map(|it| (it.rule, it.step.unwrap_or_default()))
        .collect()
}

#[track_caller]
fn assert_caught(game: &mut Tabletop<'_>, rule: &str, step: usize) {
    assert_eq!(errors(game), [(format!("go/{rule}"), step)]);
}

#[test]
fn the_module_is_sound() {
    GO.assert_sound("lid");
}

#[test]
fn a_stone_with_one_liberty_is_in_atari_and_the_next_move_takes_it() {
    let moves = "black D5, white E5, black F5, white pass, black E6, white pass";
    assert_eq!(
        after(moves).verdict(),
        ["go/atari: White's stone at E5 is in atari: its last liberty is E4"]
    );
    let mut game = after(moves);
    assert_eq!(
        play(&mut game, "black E4"),
        "Black captures 1, and has 1 in all."
    );
    assert_eq!(game.verdict(), [""; 0]);
}

#[test]
fn players_take_turns_with_their_own_stones() {
    let mut game = after("black D4");
    assert_eq!(play(&mut game, "black E4"), "It was White's turn.");
    play(&mut game, "white A9, black G7");
    assert_caught(&mut game, "out-of-turn", 2);
    assert_caught(&mut after("white D4"), "out-of-turn", 1);

    for cheat in ["white E5", "black pass"] {
        let mut game = GO.start("nine");
        game.player = "black";
        play(&mut game, &format!("black D4, {cheat}"));
        assert_caught(&mut game, "out-of-turn", 2);
    }
}

#[test]
fn a_stone_on_another_is_a_fault_unless_it_moves_on() {
    let mut game = after("black D4");
    assert!(play(&mut game, "white D4").contains("already has a stone"));
    assert_caught(&mut game, "occupied", 2);

    let mut game = after("black D4, white D4");
    let stone = game.all("id", "white-stone").remove(0);
    put(&mut game, &stone, "E5");
    game.act(&stone, "play", &[]);
    play(&mut game, "black F6");
    assert_eq!(game.verdict(), [""; 0]);
}

#[test]
fn a_stone_that_moves_is_caught_in_a_log_and_between_saves() {
    let slide = |game: &mut Tabletop<'_>| put(game, &stone_at(game, "D4"), "D5");
    let (mut logged, mut saved) = (after("black D4"), after("black D4"));
    logged.by_hand(slide);
    saved.unseen(slide);
    for mut game in [logged, saved] {
        let moved = "go/moved-stone: Black's stone was moved from D4 to D5";
        assert_eq!(game.verdict(), [moved]);
    }
}

#[test]
fn captures_may_be_taken_off_by_hand_but_not_left() {
    let surrounded = || {
        let mut game = after("black A2, white A1, black B2, white B1");
        game.by_hand(|game| drop(from_bowl(game, "black", "C1")));
        game
    };
    let mut game = surrounded();
    for point in ["A1", "B1"] {
        game.act(&stone_at(&game, point), "take", &[]);
    }
    assert_eq!(game.piece("black-lid").property("prisoners"), Some("2"));
    assert_eq!(game.verdict(), [""; 0]);

    let mut game = surrounded();
    let save = game.state.clone();
    play(&mut game, "white E5");
    game.act(&stone_at(&game, "A1"), "take", &[]);
    assert_caught(&mut game, "missed-capture", 5);
    let missed = "go/missed-capture: White's group of 2 stones at A1 has no liberty, and was left on the board";
    assert_eq!(GO.resume(save).verdict(), [missed]);
}

#[test]
fn a_living_stone_is_taken_only_after_two_passes() {
    let take = |game: &mut Tabletop<'_>| game.act(&stone_at(game, "A1"), "take", &[]);
    let mut game = after("black E5, white A1, black pass");
    take(&mut game);
    assert_caught(&mut game, "wrong-capture", 4);

    let mut game = after("black E5, white A1, black pass");
    assert!(play(&mut game, "white pass").contains("The game is over"));
    for mut game in [GO.resume(game.state.clone()), game] {
        take(&mut game);
        assert_eq!(game.verdict(), [""; 0]);
    }
}

#[test]
fn suicide_is_forbidden_unless_it_captures() {
    let mut game = after("black A2, white A1, black B2, white E5, black C1");
    assert_eq!(
        play(&mut game, "white B1"),
        "That is suicide: undo the move."
    );
    assert_caught(&mut game, "suicide", 6);
    assert_eq!(errors(&mut after(KO)), []);
}

#[test]
fn a_ko_is_retaken_only_after_a_move_elsewhere() {
    let mut game = after(KO);
    let mut next_log = GO.resume(game.state.clone());
    assert!(play(&mut game, "white B1").contains("retakes the ko"));
    assert_caught(&mut game, "ko", 6);
    play(&mut next_log, "white B1");
    assert_caught(&mut next_log, "ko", 1);

    let mut game = after(KO);
    let said = play(&mut game, "white G7, black G3, white B1");
    assert_eq!(said, "White captures 1, and has 1 in all.");
    assert_eq!(errors(&mut game), []);
}
