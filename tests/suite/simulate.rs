//! `liege simulate`: it finds each sort of fault in a small module, and none in the shipped games.

use std::fs;

use serde_json::Value;

use crate::project::{Project, Run, repository, shipped};

/// A sound game, in which each side must be done before the turn moves on.
const CAMP: &str = r##"
format = 1
name = "Camp"
version = "1.0.0"

[sides.red]
name = "Red"
color = "#b3261e"

[sides.blue]
name = "Blue"
color = "#1f5fa8"

[[turn]]
id = "turn"
name = "Turn"

[audit]
turn_by_hand = false

[maps.field]
name = "Field"
hexes = { columns = 4, rows = 4 }
boxes = [{ id = "rear", name = "The rear" }]

[kinds.unit]
name = "Units"
fields.side = { one_of = "sides" }
fields.health = { type = "number", min = 0, max = 3, default = 3, change = "scripts" }
fields.done = { type = "flag", change = "scripts" }
rows = [{ id = "foot", name = "Foot", side = "red" }, { id = "horse", name = "Horse", side = "blue" }]

[kinds.unit.actions.hurt]
name = "Hurt"
when = "this.health > 0"
do = "this.health -= 1"

[kinds.unit.actions.heal]
name = "Heal"
do = '''
ask more "How much?"
this.health = min(3, this.health + more)
say "{this} has {this.health}."
'''

[buttons.done]
name = "Done"
do = '''
for u in unit where u.side == player: u.done = true
if not any(u in unit where not u.done):
    for u in unit: u.done = false
    advance
'''

[rules.few]
each = "side"
holds = "count(u in unit where u.side == this) <= 2"
message = "{this} has too many units."

[rules.greed]
summary = "Nobody takes too much."

[scenarios.start]
name = "Start"
pieces = [{ piece = "foot", at = "0101" }, { piece = "horse", at = "0404" }]
"##;

const HEAL: &str = "this.health = min(3, this.health + more)";

/// The sound game, with some of its text replaced.
fn camp(edits: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.write("module.toml", CAMP);
    for (old, new) in edits {
        project.edit("module.toml", old, new);
    }
    project
}

fn simulate(project: &Project, more: &[&str]) -> Run {
    project.run([&["simulate", "--games", "2", "--steps", "150"], more].concat())
}

fn findings(edits: &[(&str, &str)]) -> Vec<Value> {
    simulate(&camp(edits), &["--format", "json"]).findings()
}

/// Asserts that the edited game has one finding, with this rule, severity and words.
#[track_caller]
fn finds(edits: &[(&str, &str)], [rule, severity, words]: [&str; 3]) {
    let found = findings(edits);
    assert_eq!(found.len(), 1, "{found:#?}");
    assert_eq!([&found[0]["rule"], &found[0]["severity"]], [rule, severity]);
    let message = found[0]["message"].as_str().unwrap();
    assert!(message.contains(words), "{message}");
}

#[track_caller]
fn finds_nothing(edits: &[(&str, &str)]) {
    assert_eq!(findings(edits), Vec::<Value>::new());
}

#[test]
fn a_sound_game_is_played_by_every_side_and_the_same_way_for_the_same_seed() {
    let project = camp(&[]);
    let play = |seed| simulate(&project, &["--transcript", "--seed", seed]).exits(0);
    let run = play("7");
    for words in [
        "scenario `start`, seed 8\n1. ",
        "Red presses “Done”",
        "Blue presses “Done”",
        "Blue drags Horse (Blue) to ",
        "Red uses “Heal” on Foot (Red), types 2\n    Foot has ",
        "No errors, no warnings.",
    ] {
        assert!(run.stdout.contains(words), "{words}: {}", run.stdout);
    }
    assert!(run.stderr.contains("forced past a warning 0"), "{run:?}");
    assert!(run.stderr.contains("actions used 3 of 3"), "{run:?}");
    assert_eq!(run.stdout, play("7").stdout);
    assert_ne!(run.stdout, play("9").stdout);
}

#[test]
fn a_turn_that_can_no_longer_move_on_is_a_dead_end_unless_the_game_has_ended() {
    let never_heals = (
        "name = \"Heal\"",
        "name = \"Heal\"\nwhen = \"this.health > 0\"",
    );
    let needs_health = ("where not u.done)", "where not u.done or u.health == 0)");
    let dead_end = ["bots/dead-end", "error", "no script moved the turn on"];
    finds(&[never_heals, needs_health], dead_end);
    let free_tracker = ("turn_by_hand = false", "");
    finds(
        &[never_heals, needs_health, free_tracker],
        ["bots/dead-end", "warning", ""],
    );
    finds_nothing(&[needs_health]);
    let ends = (
        "this.health -= 1",
        "this.health -= 1\\nif this.health == 0: record game_over",
    );
    finds_nothing(&[never_heals, needs_health, ends]);
}

#[test]
fn a_game_with_nothing_on_offer_is_a_dead_end() {
    let start = CAMP.find("[kinds.unit.actions.heal]").unwrap();
    let others = &CAMP[start..CAMP.find("[rules.few]").unwrap()];
    let tracker = &CAMP[CAMP.find("[[turn]]").unwrap()..CAMP.find("[maps.field]").unwrap()];
    finds(
        &[(others, ""), (tracker, "")],
        ["bots/dead-end", "warning", "no entry or button"],
    );
    // With a tracker and no `advance`, the players move it by hand.
    finds_nothing(&[(others, ""), ("turn_by_hand = false", "")]);
}

#[test]
fn a_turn_that_only_moves_on_with_a_warning_is_no_dead_end() {
    let project = camp(&[("    advance", "    warn greed \"Too soon\"\n    advance")]);
    let run = simulate(&project, &["--deny-warnings"]).exits(0);
    assert!(run.stderr.contains("forced past a warning 2"), "{run:?}");
}

#[test]
fn a_loop_beyond_vassals_limit_is_a_failed_script() {
    let counts_to = |rounds| format!("let n = 0\nwhile n < {rounds}: n += 1");
    finds_nothing(&[(HEAL, &counts_to(499))]);
    let found = findings(&[(HEAL, &counts_to(500))]);
    assert_eq!(found[0]["rule"], "bots/failed-script");
    assert_eq!(found[0]["location"], "kinds.unit.actions.heal");

    let table = |rows| {
        let rows = Vec::from_iter((0..rows).map(|n| format!("{{ id = \"r{n}\" }}")));
        format!("[tables.long]\nrows = [{}]\n[rules.few]", rows.join(", "))
    };
    let walks = (HEAL, "for each in long: more += 1");
    finds_nothing(&[walks, ("[rules.few]", &table(499))]);
    let too_long = ["bots/failed-script", "error", "a `for` of 500 rounds"];
    finds(&[walks, ("[rules.few]", &table(500))], too_long);
}

#[test]
fn a_field_beyond_its_limits_is_found_unless_the_script_warns() {
    let too_high = ["bots/out-of-range", "error", "must be at most 3"];
    finds(&[(HEAL, "this.health += more")], too_high);
    let too_low = [
        "bots/out-of-range",
        "error",
        "at -1 with no warning, and it must be at least 0",
    ];
    finds(&[("when = \"this.health > 0\"", "")], too_low);
    for warning in ["", "audit:\n    "] {
        let heeds = format!("this.health += more\n{warning}if this.health > 3: warn greed \"No\"");
        finds_nothing(&[(HEAL, &heeds)]);
    }
}

#[test]
fn a_position_that_a_script_breaks_is_found_unless_the_script_warns() {
    let recruits = "place new = this.id at \"rear\"";
    let broken = [
        "bots/broken-position",
        "warning",
        "breaks `house/few` with no warning",
    ];
    finds(&[(HEAL, recruits)], broken);
    let full = "if count(u in unit where u.side == this.side) == 2: warn greed as note \"Full\"";
    finds_nothing(&[(HEAL, &format!("{full}\n{recruits}"))]);
    let says_so = full.replace("warn greed as note \"", "say \"· Warning: ");
    finds_nothing(&[(HEAL, &format!("{says_so}\n{recruits}"))]);
}

#[test]
fn an_id_or_an_empty_name_in_the_chat_is_found() {
    let line = "say \"{this} has {this.health}.\"";
    let place = "say \"{this} is in {this.place}.\"";
    let id = [
        "bots/unreadable-chat",
        "warning",
        "shows the id `rear` in the chat",
    ];
    finds(&[(line, &format!("move this to \"rear\"\n{place}"))], id);
    finds_nothing(&[(line, &format!("move this to hex(\"field\", 2, 2)\n{place}"))]);
    let nobody = "say \"It helps {first(u in unit where u.health > 3)}.\"";
    finds(
        &[(line, nobody)],
        [
            "bots/unreadable-chat",
            "warning",
            "empty in the chat: It helps –.",
        ],
    );
}

#[test]
fn an_action_that_is_never_reached_gets_a_note_that_says_why() {
    let hidden = ("this.health > 0", "this.health > 3");
    finds(
        &[hidden],
        ["bots/unreached", "note", "“Hurt” was never found on offer"],
    );
    let warned = ("this.health -= 1", "warn greed 'Never'");
    finds(
        &[warned],
        ["bots/unreached", "note", "warned of, as in: Never"],
    );
}

#[test]
fn such_a_note_says_if_an_error_ended_the_games() {
    let endless = (
        "this.health -= 1",
        "while this.health > 0: this.done = true",
    );
    let project = camp(&[
        endless,
        (
            "name = \"Heal\"",
            "name = \"Heal\"\nwhen = \"this.health > 3\"",
        ),
    ]);
    let run = simulate(&project, &["--format", "json"]);
    let findings = run.exits(1).findings();
    let note = findings.iter().find(|it| it["rule"] == "bots/unreached");
    assert!(
        note.unwrap()["hint"]
            .to_string()
            .contains("mend the errors first")
    );
}

#[test]
fn scripts_are_reached_by_drags_drops_the_palette_and_a_fields_menu() {
    let mines = "[kinds.mine]\nrows = [{ id = \"mine\" }]\n\
        fields.armed = { type = \"flag\", change = true }\n\
        actions.blow = { when = \"this.armed\", do = \"remove this\" }\n\
        actions.lay = { on_drop = true, do = \"say 'Laid.'\" }\n[rules.few]";
    let at_the_rear = (
        "this.health > 0",
        "this.health > 0 and this.place == 'rear'",
    );
    finds_nothing(&[("[rules.few]", mines), at_the_rear]);
    for rule in ["movable = false", "moved_by_hand = false"] {
        let stays = format!("name = \"Units\"\n{rule}");
        finds(
            &[at_the_rear, ("name = \"Units\"", &stays)],
            ["bots/unreached", "note", "“Hurt”"],
        );
    }
}

#[test]
fn a_finding_gives_the_seed_and_the_last_steps_in_either_language() {
    let project = camp(&[(HEAL, "this.health += more")]);
    let run = simulate(&project, &["--seed", "41", "--format", "json"]).exits(1);
    let finding = &run.findings()[0];
    let trail = finding["found"].as_str().unwrap();
    let last = trail
        .strip_prefix("in scenario `start`, seed 41, after: ")
        .unwrap();
    let last = last.rsplit("; ").next().unwrap();
    assert!(last.contains("uses “Heal” on "), "{trail}");
    let again = ["simulate", "--seed", "41", "--games", "1", "--transcript"];
    let transcript = project.run(again).exits(1).stdout;
    let step = format!("\n{}. {last}\n", finding["step"]);
    assert!(transcript.contains(&step), "{step}: {transcript}");

    let spanish = simulate(&project, &["--seed", "41", "--lang", "es"]).stdout;
    assert!(spanish.contains("semilla 41, tras: "), "{spanish}");
}

#[test]
fn what_cannot_be_played_is_refused() {
    let project = camp(&[]);
    simulate(&project, &["--scenario", "stat"]).fails_with("did you mean `start`?");
    project
        .run(["simulate", "--games", "0"])
        .fails_with("--games");
    simulate(&project, &["nowhere"]).fails_with("nowhere");
    let scenario = &CAMP[CAMP.find("[scenarios.start]").unwrap()..];
    simulate(&camp(&[(scenario, "")]), &[]).fails_with("no scenario to start from");
    simulate(&camp(&[(HEAL, "this.helth = 1")]), &[]).fails_with("the source has errors");
}

#[test]
fn the_starter_and_the_shipped_games_have_no_errors() {
    let project = Project::empty();
    project.run(["init", "starter"]).exits(0);
    simulate(&project, &["starter", "--deny-warnings"]).exits(0);
    for folder in fs::read_dir(repository("module-src")).unwrap() {
        let game = folder.unwrap().file_name().into_string().unwrap();
        let mut command = project.command(["simulate", "--games", "1", "--steps", "120"]);
        let is_flawless = ["confrontation", "go", "skirmish"].contains(&&*game);
        command.args(is_flawless.then_some("--deny-warnings"));
        let run = Run::of(command.arg(shipped(&game))).exits(0);
        assert!(!run.stderr.contains("moves of the turn 0,"), "{run:?}");
    }
}
