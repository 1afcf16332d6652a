//! Skirmish, played through its menus.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{Step, Twin};
use crate::vassal::Spot;

/// Drags each piece made from this row by so many pixels. Returns the last one's messages.
fn march(game: &mut Twin, id: &str, [across, down]: [i32; 2]) -> Vec<String> {
    let pieces = game.state.pieces.iter();
    let pieces = pieces.filter(|it| it.property("id") == Some(id));
    let goals = pieces.map(|it| (it.serial().to_owned(), it.x + across, it.y + down));
    let mut said = Vec::new();
    for (serial, x, y) in Vec::from_iter(goals) {
        said = game
            .drop(Step::on(&serial, "move"), &Spot::new("Table", x, y))
            .said;
    }
    said.iter().map(|it| it.get(Lang::En).to_owned()).collect()
}

/// Marks a target and strikes it with so many figures, which all hit. No hit is saved.
fn strike(game: &mut Twin, [from, how, at]: [&str; 3], figures: u8) {
    game.play(at, "aim", &[]);
    let dice = [6, 1].map(|face| vec![face; figures.into()]).concat();
    let serial = game.serial_of(from);
    let step = Step::on(&serial, how).answering(Some(figures.into()));
    game.act(game.improvise(step.rolling(&dice)));
}

/// Passes the initiative, and hands the controls to `next`. Returns what the chat says after the
/// count of figures.
fn pass(game: &mut Twin, next: &str) -> String {
    let said = game.act(Step::button("done.mark")).said;
    game.take_side(next);
    let said = said.iter().map(|it| it.get(Lang::En));
    let mut said = said.skip_while(|it| !it.starts_with("Figures standing"));
    said.nth(1).expect("a message").to_owned()
}

#[test]
fn a_battle_is_fought_to_its_end_and_a_move_too_far_is_caught() {
    let mut game = Twin::start(Module::of("module-src/skirmish"), Lang::En, "ford", "red");
    let said = march(&mut game, "spearmen", [0, -240]);
    assert_eq!(said, ["Red 1, Spearmen, has moved 15 cm of 15."]);
    strike(&mut game, ["longbowmen", "shoot", "crossbowmen"], 3);
    game.play("crossbowmen", "test", &[6]);
    assert_eq!(pass(&mut game, "blue"), "Waiting for Blue.");

    march(&mut game, "light-horse", [0, 440]);
    strike(&mut game, ["crossbowmen", "shoot", "militia"], 3);
    game.play("militia", "test", &[6]);
    game.play("axemen", "double", &[3]);
    let said = march(&mut game, "axemen", [0, 400]);
    assert_eq!(said, ["Blue 1, Axemen, has moved 25 cm of 30."]);
    strike(&mut game, ["axemen", "fight", "spearmen"], 4);
    game.play("spearmen", "test", &[6]);
    assert_eq!(pass(&mut game, "red"), "Waiting for Red.");

    march(&mut game, "knights", [140, -265]);
    game.engine.screenshot("skirmish-melee");
    strike(&mut game, ["knights", "fight", "light-horse"], 4);
    strike(&mut game, ["longbowmen", "shoot", "peasants"], 4);
    game.play("peasants", "test", &[1]);
    assert_eq!(pass(&mut game, "blue"), "Waiting for Blue.");

    march(&mut game, "peasants", [0, -150]);
    game.play("elephants", "double", &[2]);
    assert_eq!(pass(&mut game, "red"), "Waiting for Red.");

    strike(&mut game, ["spearmen", "fight", "axemen"], 6);
    game.play("axemen", "test", &[6]);
    game.play("axemen", "test", &[6]);
    assert_eq!(
        pass(&mut game, "red"),
        "Red wins the battle, by our provisional rule."
    );
    game.engine.screenshot("skirmish-won");
    assert_eq!(game.verdict(), ["game/hot-seat"]);

    let mut game = game.again("ford");
    let said = march(&mut game, "swordsmen", [0, -256]);
    let warning = "Warning: Red 5, Swordsmen, has moved 16 cm, and may move 15.";
    assert_eq!(said, [warning]);
    assert_eq!(game.verdict(), ["skirmish/too-far"; 2]);
}

#[test]
fn a_melee_from_afar_a_skipped_test_and_a_rally_are_caught() {
    let mut game = Twin::start(Module::of("module-src/skirmish"), Lang::Es, "ford", "red");
    let [bowmen, knights, axemen, crossbowmen, peasants, elephants] = [
        "longbowmen",
        "knights",
        "axemen",
        "crossbowmen",
        "peasants",
        "elephants",
    ]
    .map(|id| game.serial_of(id));

    // The crossbowmen lose an element and their lieutenant, then break, and he alarms the axemen.
    game.act(Step::on(&crossbowmen, "aim"));
    let shot = Step::on(&bowmen, "shoot").answering(Some(5));
    game.act(shot.rolling(&[6, 5, 6, 5, 2, 1, 2, 3, 4, 5, 6, 6]));
    assert_eq!(game.piece(&crossbowmen).get("tests"), "2");
    game.act(Step::on(&crossbowmen, "test").rolling(&[5]));
    game.engine.screenshot("skirmish-shot");
    game.act(Step::on(&crossbowmen, "rear").rolling(&[6]));
    assert_eq!(game.piece(&axemen).get("tests"), "2");
    game.act(Step::on(&axemen, "test").rolling(&[2]));
    game.act(Step::on(&axemen, "test").rolling(&[2]));

    // The knights kill the elephants from across the table, and the peasants beside them break.
    game.act(Step::on(&elephants, "aim"));
    game.act(
        Step::on(&knights, "fight")
            .answering(Some(3))
            .rolling(&[3, 4, 5, 1, 2, 3]),
    );
    game.act(Step::on(&peasants, "test").rolling(&[6]));
    game.act(Step::on(&knights, "halt").rolling(&[3]));
    game.act(Step::button("done.mark"));
    game.engine.screenshot("skirmish-rout");
    assert_eq!(game.verdict(), ["skirmish/out-of-reach"]);

    let mut game = game.again("ford");
    let (spearmen, captain) = (game.serial_of("spearmen"), game.serial_of("captain"));
    game.act(Step::on(&spearmen, "test").rolling(&[1]));
    game.act(Step::on(&captain, "escape").rolling(&[3]));
    let rallied = game.piece(&spearmen);
    game.engine.fire(&rallied, &["Quitar: En huida"]);
    game.catch_up();
    game.act(Step::button("done.mark"));
    let mut verdict = game.verdict();
    verdict.dedup();
    assert_eq!(
        verdict,
        [
            "skirmish/rallied",
            "skirmish/owed-test",
            "skirmish/mixed-unit"
        ]
    );
}
