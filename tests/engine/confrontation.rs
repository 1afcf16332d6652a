//! Confrontation, played through its menus.

use liege_rules::Lang;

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
    assert_eq!(game.verdict(), [""; 0]);

    let mut game = game.again("ruins");
    game.act(Step::on(&vigil, "give").choosing("abbess"));
    game.engine.press(&["toolbar", "Army lists"]);
    game.engine.screenshot("confrontation-lists");
    assert_eq!(game.verdict(), ["confrontation/miracle-limit"]);
}
