//! Scripts that are long, deep or oddly named still do in Vassal what they say.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::Engine;

/// The most `if`s around a `place` that a build accepts.
const DEEPEST: usize = 31;

/// A project whose unit, at 0101, has the action `act`.
fn game(script: &str, more: &str) -> Project {
    let source = format!(
        r##"
format = 1
name = "Limits"
version = "1.0.0"
sides.red = {{ name = "01", color = "#b3261e" }}
maps.land.hexes = {{ columns = 4, rows = 4 }}
scenarios.start = {{ name = "Start", pieces = [{{ piece = "foot", at = "0101", xp = 7 }}] }}
{more}
[kinds.unit]
rows = [{{ id = "foot" }}, {{ id = "horse" }}]
fields.hp = {{ type = "number", default = 0, change = true }}
fields.xp = {{ type = "number", default = 0, change = true }}
actions.act.do = '''
{script}
'''
"##
    );
    let project = Project::empty();
    project.write("limits/module.toml", source);
    project
}

fn start(project: &Project) -> Engine {
    let mut engine = Module::build(project, "limits").open(Lang::En);
    engine.start("Start");
    engine.take_side("01");
    engine
}

/// Uses the action, and gives the chat's lines.
fn act(engine: &mut Engine) -> Vec<String> {
    let foot = engine.piece("foot");
    engine.chat();
    engine.fire(&foot, &["act"]);
    engine.chat()
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

#[test]
fn long_chains_of_elifs_stops_and_sums_run_to_their_end() {
    let script = [
        "let n = this.xp\n".to_owned(),
        lines(80, |number| format!("if n == {}: stop", 100 + number)),
        "if n > 0:\n".to_owned(),
        lines(5000, |_| "    n += 1".to_owned()),
        "if n > 0:\n".to_owned(),
        lines(150, |_| "    n -= 1".to_owned()),
        "if n == 0: this.hp = -1\n".to_owned(),
        lines(54, |number| {
            format!("elif n <= {}: this.hp = {number}", 4804 + number)
        }),
        "else: this.hp = -2".to_owned(),
    ];
    let mut engine = start(&game(&script.concat(), ""));
    act(&mut engine);
    let foot = engine.piece("foot");
    assert_eq!([foot.get("hp"), foot.get("xp")], ["53", "7"]);
}

#[test]
fn the_deepest_script_that_builds_runs_and_a_deeper_one_is_refused() {
    let nested = |depth: usize| {
        let ifs = lines(depth, |level| {
            format!("{:1$}if this.xp > 0:", "", level - 1)
        });
        let innermost = ["place new = unit[\"horse\"] at \"0202\"", "new.hp = 3"];
        ifs + &lines(2, |at| format!("{:depth$}{}", "", innermost[at - 1]))
    };
    let mut engine = start(&game(&nested(DEEPEST), ""));
    act(&mut engine);
    assert_eq!(engine.piece("horse").get("hp"), "3");

    let refused = game(&nested(DEEPEST + 1), "").run(["build", "limits"]);
    let said = refused.exits(1).stdout;
    assert!(
        said.contains("1 too many") && said.contains("actions.act.do"),
        "{said}"
    );
}

#[test]
fn names_that_look_like_numbers_are_still_known() {
    let more = r#"
tables.hours.rows = [{ id = "dawn", name = "0600" }, { id = "noon", name = "1200" }]
turn = [{ id = "hour", steps = "hours" }]
maps.land.boxes = [{ id = "camp", name = "02.50" }]
"#;
    let script = "move this to \"camp\"\nsay \"{player} at {hour}: {this.place == 'camp'}\"";
    let mut engine = start(&game(script, more));
    assert_eq!(act(&mut engine), ["* › 01 at 0600: yes"]);
}

#[test]
fn names_that_are_one_number_are_refused() {
    let script = "say \"{player} at {hour}: {this.place == 'camp'}\"";
    let source = |side: &str, hour: &str, place: &str| {
        format!(
            r##"
sides.blue = {{ name = "{side}", color = "#1e26b3" }}
tables.hours.rows = [{{ id = "dawn", name = "0600" }}, {{ id = "noon", name = "{hour}" }}]
turn = [{{ id = "hour", steps = "hours" }}]
maps.land.boxes = [{{ id = "camp", name = "2.50" }}, {{ id = "fort", name = "{place}" }}]
"##
        )
    };
    let build = |more: String| game(script, &more).run(["build", "limits"]);
    build(source("2", "1200", "2.6")).exits(0);
    for (more, names) in [
        (source("1", "1200", "2.6"), "`01` and `1`"),
        (source("2", "600", "2.6"), "`0600` and `600`"),
        (source("2", "1200", "2.5"), "`2.50` and `2.5`"),
    ] {
        let said = build(more).exits(1).stdout;
        assert!(said.contains(names), "{said}");
    }
}

#[test]
fn scripts_run_whatever_the_source_says_of_the_keys_of_closed_windows() {
    let more = r#"
[vassal.GlobalOptions]
extends = true
hotKeysOnClosedWindows = "Never"
"#;
    let project = game("this.hp = 2", "");
    let source = String::from_utf8(project.read("limits/module.toml")).unwrap();
    project.write("limits/module.toml", source + more);
    let mut engine = start(&project);
    act(&mut engine);
    assert_eq!(engine.piece("foot").get("hp"), "2");
}
