//! What `check`, `explain` and `validate` say of a module's own rules, and of a game's files.

use liege_vassal::Archive;
use serde_json::Value;

use super::market;
use crate::project::Project;

/// The built game, with its scenario's start as `start.json`, and that after `edit` as `later.json`.
fn saved(edit: impl FnOnce(&mut Vec<Value>)) -> Project {
    let project = market();
    project.run(["build", "market", "--out", "."]).exits(0);
    let module = Archive::open(project.read("market.vmod")).unwrap();
    project.write("start.vsav", module.read("start.vsav").unwrap());
    let mut export = project.run(["export", "start.vsav"]).json();
    project.write("start.json", export.to_string());
    edit(export["pieces"].as_array_mut().unwrap());
    project.write("later.json", export.to_string());
    project
}

fn set(pieces: &mut [Value], id: &str, field: &str, value: &str) {
    let piece = pieces.iter_mut().find(|it| it["properties"]["id"] == id);
    piece.unwrap()["properties"][field] = value.into();
}

fn rules(project: &Project, files: &[&str]) -> Vec<String> {
    project
        .run([&["validate", "--format", "json"], files].concat())
        .rules()
}

#[test]
fn a_modules_rule_has_a_finding_a_waiver_and_a_page() {
    let project = saved(|pieces| set(pieces, "west", "gold", "30"));
    let files = ["validate", "start.vsav", "later.json"];
    assert!(
        project
            .run(files)
            .exits(1)
            .stdout
            .contains("error[house/books]")
    );
    project.write(
        "waivers.toml",
        "format = 1\n[[waive]]\nrule = 'house/books'\nreason = 'agreed'",
    );
    assert!(project.run(files).exits(0).stdout.contains("1 waived"));

    for (module, lang, page) in [
        (
            "market.vmod",
            "en",
            "Nobody spends what they do not have.\n\nA town pays from its own gold.\n\nExample: 11 out of 10.\n",
        ),
        (
            "market",
            "es",
            "Nadie gasta lo que no tiene.\n\nUna villa paga de su oro.\n\nEjemplo: 11 de 10.\n",
        ),
    ] {
        let run = project.run(["explain", "overdrawn", "--module", module, "--lang", lang]);
        assert_eq!(run.exits(0).stdout, format!("house/overdrawn\n\n{page}"));
    }
    project
        .run(["report", "later.json", "start.json", "--out", "game.html"])
        .exits(0);
    assert!(project.text("game.html").contains("Gold is accounted for."));
}

#[test]
fn a_first_position_is_taken_on_trust_unless_it_is_a_scenarios_start() {
    let project = saved(|pieces| set(pieces, "west", "mood", "1"));
    for start in ["start.vsav", "start.json"] {
        assert_eq!(rules(&project, &[start, "later.json"]), ["game/gap"]);
    }
    assert_eq!(
        rules(&project, &["later.json", "start.json"]),
        ["game/gap", "game/trusted-start"]
    );
}

#[test]
fn a_shared_serial_is_a_warning_with_nobody_at_fault() {
    let project = saved(|pieces| set(pieces, "bows", "serial", "#1"));
    let findings = project
        .run(["validate", "--format", "json", "later.json"])
        .exits(0)
        .findings();
    let [finding] = &findings[..] else {
        panic!("{findings:#?}")
    };
    assert_eq!(
        [&finding["rule"], &finding["severity"]],
        ["game/shared-serial", "warning"]
    );
    assert!(finding["side"].is_null());
}

#[test]
fn a_log_of_the_first_release_is_unjudged_in_one_note() {
    let project = Project::empty();
    project.copy("tests/formats/1/intrigue", ".");
    let logs = std::fs::read_dir(project.path("."))
        .unwrap()
        .map(|it| it.unwrap().path());
    let log = logs
        .filter(|it| it.extension().is_some_and(|it| it == "vlog"))
        .min()
        .unwrap();
    let mut found = rules(&project, &[log.to_str().unwrap(), "--reveal"]);
    found.retain(|rule| rule.starts_with("game/"));
    assert_eq!(found, ["game/unjudged"]);
}

#[test]
fn a_mistake_in_what_a_source_tells_the_audit_is_pointed_at() {
    for (old, new, error) in [
        (
            "warn overdrawn about",
            "warn overdrown about",
            "`overdrown` is not a rule",
        ),
        ("as note", "as fatal", "`fatal` is not a severity"),
        (
            "by_hand = \"books\"",
            "by_hand = \"boks\"",
            "`boks` is not a rule",
        ),
        (
            "this.purchases += 1",
            "this.gold += 1",
            "cannot be done under `audit:`",
        ),
        (
            "this.purchases += 1",
            "cost = 0",
            "cannot be done under `audit:`",
        ),
        (
            "this.purchases += 1",
            "roll die = \"d6\"",
            "cannot be done under `audit:`",
        ),
        (
            "this.gold -= cost",
            "this.gold -= this.purchases",
            "only the audit knows `purchases`",
        ),
        (
            "{ purchases =",
            "{ gold = \"flag\", purchases =",
            "`gold` cannot name",
        ),
        (
            "this.health <= 0",
            "this.helth <= 0",
            "`helth` is not a field",
        ),
        (
            "placed_by_hand = false",
            "placed_by_hand.do = 'remove this'",
            "cannot roll, ask",
        ),
        (
            "warn overdrawn as note about this",
            "warn",
            "the id of a rule must come before the text",
        ),
        ("[audit]", "[audit]\nprefix = 'game'", "`game` cannot start"),
        (
            "summary = { en = \"Gold is",
            "explanation = { en = \"Gold is",
            "summary",
        ),
        (
            "on_drop = true",
            "on_drop = true\none_at_a_time = true",
            "one_at_a_time",
        ),
    ] {
        let project = market();
        let run = project
            .edit("market/module.toml", old, new)
            .run(["check", "market"])
            .exits(1);
        assert!(
            run.stdout.contains(error) && run.stdout.contains("1 error"),
            "{new}: {}",
            run.stdout
        );
    }
}

#[test]
fn a_warning_may_keep_the_hyphens_of_its_rule_and_name_its_side_first() {
    let project = market();
    project
        .edit(
            "market/module.toml",
            "[rules.books]",
            "[rules.third-time-lucky]\nsummary = { en = 'No.', es = 'Que no.' }\n[rules.books]",
        )
        .edit(
            "market/module.toml",
            "overdrawn as note about this",
            "third-time-lucky by player about this",
        )
        .run(["build", "market", "--deny-warnings"])
        .exits(0);
}
