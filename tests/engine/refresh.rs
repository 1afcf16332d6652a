//! A running game survives a new version of its module.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::Engine;

const MODULE: &str = r##"
format = 1
name = "Border Clash"
version = "1.0.0"
sides.Red.color = "#b3261e"
sides.Blue.color = "#1f5fa8"
maps.field.hexes = { columns = 6, rows = 5 }

[kinds.unit]
rows = "units.csv"

[kinds.unit.fields]
attack = "number"
side = { one_of = "sides", change = true }
hits = { type = "number", name = "Hits", min = 0, max = 3, default = 0, change = true }
dug_in = { type = "flag", change = true, on = "Dig in", off = "Move out" }

[scenarios.clash]
pieces = [
  { piece = "guards", at = "0101", hits = 2, dug_in = true },
  { piece = "rifles", at = "0202", side = "Red" },
  { piece = "lancers", at = "0303", hits = 1 },
]
"##;
const FIRST_UNITS: &str = "id,name,side,attack
militia,Militia,Red,1
guards,Guards,Red,4
rifles,Rifles,Blue,3
lancers,Lancers,Blue,5
scouts,Scouts,Blue,2
";
const SECOND_UNITS: &str = "id,name,side,attack
sappers,Sappers,Red,2
scouts,Scouts,Blue,2
lancers,Lancers,Blue,6
guards,Old Guard,Red,4
rifles,Rifles,Blue,3
";

#[test]
fn refreshed_counters_keep_their_identity_and_values() {
    let project = Project::empty();
    let save = project.path("game.vsav");
    project
        .write("clash/module.toml", MODULE)
        .write("clash/units.csv", FIRST_UNITS);
    let first = Module::build(&project, "clash");
    let mut engine = first.open(Lang::En);
    engine.start("clash");
    let scouts = first.bring(&mut engine, "scouts", "0404");
    engine.fire(&scouts, &["Dig in"]);
    engine.save(&save);
    drop(engine);

    // Rows are reordered, added, removed and renamed; so are menu entries, limits and sides.
    project
        .write("clash/units.csv", SECOND_UNITS)
        .edit(
            "clash/module.toml",
            r#"name = "Hits", min = 0, max = 3"#,
            r#"name = "Losses", min = 0, max = 5"#,
        )
        .edit("clash/module.toml", "Dig in", "Entrench")
        .edit(
            "clash/module.toml",
            "sides.Red",
            "sides.Green.color = \"#2e7d43\"\nsides.Red",
        );
    let mut engine = Module::build(&project, "clash").open(Lang::En);
    engine.load(&save);
    engine.refresh_counters();
    assert_eq!(
        summary(&mut engine),
        [
            "0101 guards: Old Guard, Red, attack 4, hits 2, dug in true",
            "0202 rifles: Rifles, Red, attack 3, hits 0, dug in false",
            "0303 lancers: Lancers, Blue, attack 6, hits 1, dug in false",
            "0404 scouts: Scouts, Blue, attack 2, hits 0, dug in true",
        ]
    );
    let rifles = engine.piece("rifles");
    engine.fire(&rifles, &["Entrench"]);
    assert_eq!(engine.reread(&rifles).get("dug_in"), "true");
    assert!(
        engine
            .draw_all()
            .iter()
            .all(|drawing| drawing.missing.is_empty())
    );
}

fn summary(engine: &mut Engine) -> Vec<String> {
    let mut lines = Vec::new();
    for piece in engine.pieces() {
        let [id, name, side, attack, hits, dug_in] =
            ["id", "name", "side", "attack", "hits", "dug_in"].map(|name| piece.get(name));
        let at = piece.location.as_deref().unwrap_or_default();
        lines.push(format!(
            "{at} {id}: {name}, {side}, attack {attack}, hits {hits}, dug in {dug_in}"
        ));
    }
    lines.sort();
    lines
}
