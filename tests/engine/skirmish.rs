//! Skirmish, played through its menus.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{Step, Twin};

#[test]
fn a_turn_validates_clean_and_a_skipped_test_and_a_rally_are_caught() {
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

    // The knights kill the elephants, and the peasants beside them break.
    game.act(Step::on(&elephants, "aim"));
    game.act(
        Step::on(&knights, "fight")
            .answering(Some(3))
            .rolling(&[3, 4, 5, 1, 2, 3]),
    );
    game.act(Step::on(&peasants, "test").rolling(&[6]));
    game.act(Step::on(&knights, "halt").rolling(&[3]));
    game.act(Step::button("pass"));
    game.engine.screenshot("skirmish-rout");
    assert_eq!(game.verdict(), [""; 0]);

    let mut game = game.again("ford");
    let (spearmen, captain) = (game.serial_of("spearmen"), game.serial_of("captain"));
    game.act(Step::on(&spearmen, "test").rolling(&[1]));
    game.act(Step::on(&captain, "escape").rolling(&[3]));
    let rallied = game.piece(&spearmen);
    game.engine.fire(&rallied, &["Quitar: En huida"]);
    game.catch_up();
    game.act(Step::button("pass"));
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
