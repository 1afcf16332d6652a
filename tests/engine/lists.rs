//! Long choices are picked from lists, which offer the right rows and show names as they were typed.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Answer, Engine, MenuEntry, Piece};

const MANIFEST: &str = r##"
format = 1
name = "Depot"
version = "1.0.0"
sides.red.color = "#b3261e"
tables.goods = { rows = "goods.csv", fields.weight = "number" }
scenarios.start = { name = "Start", pieces = [{ piece = "cart", at = "yard" }] }

[maps.table]
size = [400, 300]
boxes = [{ id = "yard", at = [20, 20], size = [200, 200] }]

[kinds.cart]
rows = [{ id = "cart", name = "Cart" }]
fields.cargo = { name = "Cargo", one_of = "goods", optional = true, change = true }
fields.room = { name = "Room", type = "number", default = 25, change = true }
"##;

const SCRIPT: &str = r#"
[kinds.cart.actions.load]
name = "Load"
choose.from = "goods"
when = "choice.weight <= this.room"
do = "this.cargo = choice"
"#;

/// Names that Vassal would evaluate or render if it could.
const AWKWARD: [&str; 4] = ["$room$", "{1+1}", "<b>Salt & pepper", "007"];

/// The names of 30 goods, which weigh from 1 to 30.
fn goods() -> Vec<String> {
    let plain = (AWKWARD.len() + 1..=30).map(|number| format!("Good {number}"));
    AWKWARD.map(String::from).into_iter().chain(plain).collect()
}

fn depot(project: &Project, more: &str) -> (Engine, Piece) {
    let rows = (1..).zip(goods());
    let rows = rows.map(|(weight, name): (u32, _)| format!("g{weight},{name},{weight}\n"));
    project
        .write("depot/module.toml", [MANIFEST, more].concat())
        .write(
            "depot/goods.csv",
            format!("id,name,weight\n{}", String::from_iter(rows)),
        );
    let mut engine = Module::build(project, "depot").open(Lang::En);
    engine.start("Start");
    let cart = engine.piece("cart");
    (engine, cart)
}

fn set_room(engine: &mut Engine, cart: &Piece, room: &str) {
    engine.choose(cart, &["Room", "Type a number", room]);
}

#[test]
fn a_field_takes_any_row_in_a_module_without_scripts() {
    let project = Project::empty();
    let (mut engine, cart) = depot(&project, "");
    assert_eq!(engine.offered(&cart, &["Cargo", "Choose"]), goods());
    assert_eq!(engine.reread(&cart).get("cargo"), "", "after a cancel");
    for (number, name) in (1..).zip(AWKWARD) {
        engine.choose(&cart, &["Cargo", "Choose", name]);
        assert_eq!(engine.reread(&cart).get("cargo"), format!("g{number}"));
        let report = engine.chat().pop().expect("a report");
        assert!(
            report.ends_with(&format!("Cargo → {name} (Tester)")),
            "{report}"
        );
    }
    engine.fire_answering(&cart, &["Room", "Type a number…"], &[Answer::Cancel]);
    assert_eq!(engine.reread(&cart).get("room"), "25");
}

#[test]
fn an_action_offers_the_rows_that_its_condition_allows() {
    let project = Project::empty();
    let (mut engine, cart) = depot(&project, SCRIPT);
    // On both sides of the length at which a list needs its longer prompt.
    for room in [30, 21, 20, 1] {
        set_room(&mut engine, &cart, &room.to_string());
        assert_eq!(engine.offered(&cart, &["Load"]), goods()[..room]);
        engine.choose(&cart, &["Load", &goods()[room - 1]]);
        assert_eq!(engine.reread(&cart).get("cargo"), format!("g{room}"));
    }

    // The condition for all 30 rows is too long for the piece, so the entry stays, and says so.
    set_room(&mut engine, &cart, "0");
    let nothing = "(Nothing can be chosen now)";
    assert_eq!(engine.offered(&cart, &["Load"]), [nothing]);
    for row in [nothing, ""] {
        engine.choose(&cart, &["Load", row]);
        assert_eq!(engine.reread(&cart).get("cargo"), "g1");
    }
    assert!(MenuEntry::paths(&engine.menu(&cart)).contains(&vec!["Load…"]));
}
