//! A game's own rules: their fractions, the names that they refuse, and their size.

use std::fmt::Write;

use serde_json::Value;

use crate::project::Project;
use crate::starter::{broken, messages, position, starter};

const MANIFEST: &str = "clash/module.toml";
const COST: &str = "\"if terrain == 'lake' then 99 else if road then 1 else terrain.cost + (if river then 2 else 0)\"";

fn add(project: &Project, text: &str) {
    project.write(MANIFEST, project.text(MANIFEST) + text);
}

fn with_formulas(formulas: &str) -> Project {
    let project = starter();
    let scripts = "format = 1\nscripts = ['f.liege']";
    project.edit(MANIFEST, "format = 1", scripts);
    project.write("clash/f.liege", formulas);
    project
}

fn rule(each: &str, holds: &str, message: &str) -> String {
    format!("[rules.mine]\neach = \"{each}\"\nholds = \"{holds}\"\nmessage = \"{message}\"\n")
}

/// The severity, the message and the hint of each finding of `check`.
fn checked(project: &Project) -> Vec<String> {
    let told = |finding: &Value| {
        let parts = ["severity", "message", "hint"].map(|key| finding[key].as_str());
        Vec::from_iter(parts.into_iter().flatten()).join(": ")
    };
    let findings = project.run(["check", "clash", "--format", "json"]);
    findings.findings().iter().map(told).collect()
}

/// The cost that `validate` reports when the militia, which has 3 points, goes east from 0103 over
/// clear ground.
fn march(project: &Project, hexes: u32) -> String {
    let to = format!("{:02}03", 1 + hexes);
    position(project, "a.json", (1, "Red"), &[("red-militia", "0103")]);
    position(project, "b.json", (1, "Red"), &[("red-militia", &to)]);
    let said = messages(&broken(project, &["a.json", "b.json"])).join(" ");
    let (_, cost) = said.split_once("which costs ").unwrap_or_default();
    cost.split(',').next().unwrap().to_owned()
}

#[test]
fn a_cost_is_exact_however_it_is_written() {
    let formulas = "formula half() = 1/2\nformula third(g: ground) = g.cost / 3";
    for (cost, clear, last_legal, next_cost) in [
        ("'1/2'", "1", 6, "3½"),
        ("0.5", "1", 6, "3½"),
        ("'½'", "1", 6, "3½"),
        ("'half()'", "1", 6, "3½"),
        ("'third(terrain)'", "1", 9, "3⅓"),
        ("'terrain.cost'", "'1/3'", 9, "3⅓"),
        ("'terrain.cost'", "0.75", 4, "3¾"),
        ("'round_up(terrain.cost / 2)'", "1", 3, "4"),
    ] {
        let project = with_formulas(formulas);
        let row = format!("\"plains\", cost = {clear}");
        project
            .edit(MANIFEST, COST, cost)
            .edit(MANIFEST, "\"plains\", cost = 1", &row)
            .edit(MANIFEST, "~ ~ . . .", ". . . . .")
            .edit(MANIFEST, "~ ~ ~ . .", ". . . . .")
            .edit(MANIFEST, ". . . . . . . W . . . .", &". ".repeat(12))
            .run(["build", "clash", "--deny-warnings"])
            .exits(0);
        let costs = [last_legal, last_legal + 1].map(|hexes| march(&project, hexes));
        assert_eq!(costs, ["", next_cost], "{cost} with {clear}");
    }
}

#[test]
fn an_allowance_and_a_limit_are_exact_too() {
    let project = starter();
    project
        .edit(MANIFEST, COST, "0.5")
        .edit(MANIFEST, "cost <= this.move", "cost <= this.move / 2")
        .run(["build", "clash"])
        .exits(0);
    assert_eq!([3, 4].map(|hexes| march(&project, hexes)), ["", "2"]);

    let sums = "{sum(u in unit: 1/3)} {7/2:+} {-7 % 1.5} {abs(1/4 - 1)} {min(1/6, 0.2)} {6/5} {round_down(-7/2)} \
        {round_up(7/2 + 1)} {result(combat, 7/2, 3) == result(combat, 3, 3)} {column(combat, 1/2, 1/4)} {65536 * 65536}";
    add(&project, &rule("side", "this != 'Red'", sums));
    assert_eq!(
        checked(&project),
        ["error: 2⅔ +3½ ½ ¾ 1/6 1.2 -4 5 yes 3 4294967296"]
    );
    project.edit(MANIFEST, "65536 * 65536", &["65536"; 4].join(" * "));
    assert!(checked(&project)[0].contains("not checked: a number in it grows too large"));
}

#[test]
fn a_sheet_holds_fractions_as_people_and_spreadsheets_save_them() {
    let project = starter();
    add(
        &project,
        "[tables.fees]\nrows = 'fees.csv'\nfields.fee = { type = 'fraction', min = 0 }\n",
    );
    add(&project, &rule("side", "this != 'Red'", "{fees.a.fee}"));
    for (cell, said) in [
        ("1/2", "error: ½"),
        ("\"0,5\"", "error: ½"),
        ("1 1/2", "error: 1½"),
        ("0.333333333333333", "error: ⅓"),
        ("2.00", "error: 2"),
        ("0.33", "if you mean thirds, write `1/3`"),
        ("1.500", "could have decimals or thousands"),
        ("2-Jan", "turned this into a date"),
        ("-1/2", "-½ is out of range"),
        ("1/0", "expected a number or a fraction"),
    ] {
        project.write("clash/fees.csv", format!("id,fee\na,{cell}\n"));
        let found = checked(&project);
        assert!(
            found.iter().any(|it| it.contains(said)),
            "{cell}: {found:?}"
        );
    }
    project.write("clash/fees.csv", "id,fee\na,0.5\n");
    project.edit(MANIFEST, "type = 'fraction'", "type = 'number'");
    assert!(checked(&project).concat().contains("type = \"fraction\""));
}

#[test]
fn a_formula_that_a_script_uses_rounds_down_in_a_rule_too() {
    let project = with_formulas("formula half(n: number) = n / 2\nformula pay() = half(7)");
    add(&project, &rule("side", "this != 'Red'", "{pay()} {7 / 2}"));
    assert_eq!(checked(&project), ["error: 3½ 3½"]);

    add(&project, "[buttons.pay]\ndo = 'say \"{half(7)}\"'\n");
    let found = checked(&project);
    assert_eq!(found[0], "error: 3 3½");
    assert!(found[1].starts_with("warning: `/` rounds down in the formula `half`"));

    project.edit(MANIFEST, COST, "'half(1)'");
    assert!(checked(&project)[0].starts_with("error: `/` rounds down in the formula `half`"));

    project.edit("clash/f.liege", "n / 2", "round_down(n / 2)");
    assert_eq!(checked(&project), ["error: 3 3½"]);
}

#[test]
fn a_name_that_means_nothing_in_a_rule_is_refused() {
    let formulas = "formula mine(u: unit) = u.side == player\nformula ours(u: unit) = mine(u)\n\
        routine pay():\n  return 1";
    for (holds, message, said) in [
        ("this.side == player", "?", "write `active`"),
        ("ours(this)", "?", "in the formula `ours`, `player` means"),
        ("true", "{player}", "`player` means nothing in a rule"),
        ("true", "{faces}", "`faces` means nothing in a rule"),
        ("pay() == 1", "?", "a rule can call only a formula"),
        ("let x = 1", "?", "a rule is one expression"),
    ] {
        let project = with_formulas(formulas);
        add(&project, &rule("unit", holds, message));
        let found = checked(&project);
        let is_it = |it: &String| it.starts_with("error") && it.contains(said);
        assert!(matches!(&found[..], [it] if is_it(it)), "{found:?}");
    }
}

#[test]
fn the_two_equals_signs_are_told_apart() {
    for (right, wrong, hint) in [
        ("terrain == none", "terrain = none", "write `==`"),
        ("each = ", "each == ", "after one `=`"),
    ] {
        let project = starter();
        let found = checked(project.edit(MANIFEST, right, wrong));
        assert!(found[0].ends_with(hint), "{found:?}");
    }
}

const HEXES: &str = "hexes = { columns = 50, rows = 40, size = 24 }";

/// A module with no scripts.
fn bare(more: &str) -> Project {
    let project = Project::empty();
    let head = "format = 1\nname = 'Bare'\nversion = '1.0.0'";
    project.write(MANIFEST, format!("{head}\nmaps.field.{HEXES}\n{more}"));
    project
}

#[test]
fn a_rule_is_told_of_what_its_module_lacks() {
    let units = "kinds.unit.rows = [{ id = 'foot' }]\n";
    let numbered = bare(&(units.to_owned() + &rule("unit", "this.number > 0", "?")));
    assert!(checked(&numbered)[0].starts_with("error: `number` means nothing here"));
    let stacked = bare(&(units.to_owned() + &rule("location", "terrain == none", "?")));
    stacked.edit(MANIFEST, HEXES, "size = [400, 300]");
    let warning = "warning: `terrain` is always `none`";
    assert!(checked(&stacked).concat().contains(warning));

    let moves = rule("move", "distance(this, this) == 0", "?") + "kind = 'unit'\n";
    let on_a_table = bare(&(units.to_owned() + &moves));
    on_a_table.edit(MANIFEST, HEXES, "size = [400, 300]");
    let found = checked(&on_a_table).concat();
    assert!(found.contains("so no move is ever checked"), "{found}");
    assert!(found.contains("`distance` is always 9999"), "{found}");
}

#[test]
fn a_scenario_is_judged_as_its_game_will_start() {
    let project = bare(
        "sides.red.color = '#aa0000'\nturn = [{ id = 'year', from = 1939 }]\nbuttons.end.do = 'advance'\n\
         kinds.fort = { rows = [{ id = 'keep', walls = 4, hex = '0202' }], fields.walls = 'number', fields.hex = 'text', start_at = 'hex' }\n\
         kinds.unit = { rows = [{ id = 'spy' }], can = ['hide'] }\n\
         scenarios.start.pieces = [{ piece = 'spy', at = '0101', hidden = 'red' }]\n",
    );
    let said = "{this} {this.walls} {year} {first(u in unit).number} {first(u in unit).hidden}";
    add(&project, &rule("fort", "false", said));
    assert_eq!(checked(&project), ["error: keep 4 1939 1 yes"]);
}

#[test]
fn two_thousand_unique_pieces_are_told_from_a_pair() {
    let (mut rows, mut pieces) = (String::from("id\n"), String::new());
    for at in 0..2000 {
        let hex = format!("{:02}{:02}", at % 50 + 1, at / 50 + 1);
        writeln!(rows, "u{at}").unwrap();
        write!(pieces, "{{ piece = 'u{at}', at = '{hex}' }}, ").unwrap();
    }
    let project = bare(&format!(
        "kinds.unit = {{ rows = 'units.csv', picture = 'dot.svg' }}\n\
         scenarios.all.pieces = [{pieces}{{ piece = 'u1234', at = '0101' }}]\n"
    ));
    let dot = "<svg xmlns='http://www.w3.org/2000/svg' width='75' height='75'/>";
    project
        .write("clash/units.csv", rows)
        .write("clash/dot.svg", dot);
    let unique = "count(u in unit where u.id == this.id) == 1";
    add(&project, &rule("unit", unique, "{this} is in play twice."));
    assert_eq!(checked(&project), ["error: u1234 is in play twice."]);
}

#[test]
fn no_message_shows_a_table_that_liege_made() {
    let project = starter();
    let two_way = "[tables.fire]\ndice = 'd6'\ncolumns = ['..0', '1+']\nrows = [{ roll = '1-6', '..0' = 'Miss', '1+' = 'Hit' }]\n";
    add(&project, two_way);
    for (index, holds) in [
        "any(h in zzzzzz)",
        "zzzzzz",
        "result(fire, 1, 1) == 'Hat'",
        "result(fire, 1, 1) == this.side",
        "result(fire, 1, 1).effect",
        "heading(combat, 1) > 2",
    ]
    .iter()
    .enumerate()
    {
        add(
            &project,
            &rule("unit", holds, "?").replace("mine", &format!("r{index}")),
        );
    }
    add(
        &project,
        "[charts.more]\ntables = ['zzzzzz']\n[buttons.b]\ndo = 'stop'\nchoose.from = 'zzzzzz'\n",
    );
    let found = checked(&project);
    assert_eq!(found.len(), 8, "{found:#?}");
    assert!(!found.concat().contains("liege_"), "{found:#?}");
    assert!(found[2].contains("`Hat` is not a result of `fire`"));
}

#[test]
fn other_commands_keep_their_workings_out_of_their_messages() {
    let project = starter();
    project.run(["build", "clash", "--out", "old"]).exits(0);
    project.edit(MANIFEST, "shifts = true", "shifts = false");
    project.run(["build", "clash"]).exits(0);
    let diff = project.run(["diff", "old/clash.vmod", "dist/clash.vmod"]);
    assert!(
        !diff.stdout.contains("global properties are gone"),
        "{diff:?}"
    );

    for (json, said) in [
        (r#""pieces": [3]"#, "expected an object in braces at line 1"),
        (
            r#""pieces": [], "records": "x""#,
            "expected a whole number at line 1",
        ),
    ] {
        project.write("game.json", format!("{{\"format\": 1, {json}}}"));
        project.run(["validate", "game.json"]).fails_with(said);
    }
}
