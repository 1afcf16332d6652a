//! Confrontation, played through its menus.

use liege_rules::{Lang, Piece};

use crate::module::Module;
use crate::twin::{Step, Twin};
use crate::vassal::Spot;

#[test]
fn a_round_validates_clean_and_a_miracle_too_many_is_caught() {
    let module = Module::of("module-src/confrontation");
    let mut game = Twin::start(module, Lang::En, "ruins", "red");
    let [thrower, warden, mandigor, knight, ranger, vigil] =
        ["thrower", "warden", "mandigor", "knight", "ranger", "vigil"].map(|id| game.serial_of(id));

    // A bolt down the middle of the cloister goes through a knight and a ranger.
    let point = game.piece("aim-point");
    game.engine.drag(&point, &Spot::new("Table", 1500, 510));
    game.catch_up();
    game.act(
        Step::on(&thrower, "pierce")
            .choosing("medium")
            .rolling(&[4, 4, 5, 3, 3]),
    );
    assert_eq!(game.piece(&knight).get("wounds"), "1");
    let shaken = game.piece(&ranger);
    assert_eq!(shaken.get("wounds"), "1");
    game.engine.fire(&shaken, &["Add: Routed"]);
    game.catch_up();

    game.act(Step::on(&knight, "charge"));
    game.act(Step::on(&knight, "attack").rolling(&[3]));
    game.act(Step::on(&warden, "defend").answering(Some(7)).rolling(&[3]));
    game.act(
        Step::on(&mandigor, "wound")
            .answering(Some(11))
            .rolling(&[6, 6]),
    );
    game.engine.screenshot("confrontation-round");
    game.act(Step::button("end-phase"));
    game.act(
        Step::on(&ranger, "rally")
            .choosing("discipline")
            .rolling(&[4]),
    );
    assert_eq!(game.piece(&ranger).get("routed"), "false");
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("ruins");
    game.act(Step::on(&vigil, "give").choosing("abbess"));
    game.engine.press(&["toolbar", "Army lists"]);
    game.engine.screenshot("confrontation-lists");
    assert_eq!(
        game.verdict(),
        [
            "confrontation/unfit-bearer",
            "confrontation/miracle-limit",
            "game/hot-seat"
        ]
    );
}

#[test]
fn a_game_is_fought_until_one_side_has_no_fighters_left() {
    let mut game = Twin::start(
        Module::of("module-src/confrontation"),
        Lang::En,
        "ruins",
        "red",
    );
    let [champion, warden] = ["mandigor", "warden"].map(|id| game.serial_of(id));
    let moved = game.drop(Step::on(&warden, "move"), &Spot::new("Table", 620, 400));
    assert_eq!(
        moved.said[0].get(Lang::En),
        "Thorn warden (Red) has moved 10 cm in this phase, with MOV 10."
    );

    let is_foe =
        |it: &&Piece| it.property("kind") == Some("fighter") && it.property("side") == Some("blue");
    let foes = game.state.pieces.iter().filter(is_foe);
    let foes = Vec::from_iter(foes.map(|it| (it.serial().to_owned(), it.x, it.y)));
    let mut said = Vec::new();
    for (foe, x, y) in foes {
        game.drop(Step::on(&champion, "move"), &Spot::new("Table", x - 76, y));
        while game.piece(&foe).location.as_deref() == Some("Table") {
            game.act(Step::on(&champion, "attack").rolling(&[5]));
            game.act(Step::on(&foe, "defend").answering(Some(10)).rolling(&[2]));
            said.extend(
                game.act(Step::on(&foe, "wound").answering(Some(8)).rolling(&[6, 6]))
                    .said,
            );
        }
        game.act(Step::on(&champion, "disengage"));
        game.act(Step::button("end-phase"));
        let next = game.engine.vassal_text("TurnTracker.next_turn");
        game.engine.press_starting(&next);
        game.catch_up();
    }
    let mut ends = said
        .iter()
        .map(|it| it.get(Lang::En) == "Blue has no fighters left.");
    assert_eq!(ends.position(|is_end| is_end), Some(said.len() - 1));
    assert_eq!(game.state.properties["round"], "8");
    game.engine.screenshot("confrontation-end");
    assert_eq!(game.verdict(), ["game/hot-seat"]);
}
