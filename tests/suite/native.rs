//! Traits and components in Vassal's own terms, in a module that is otherwise generated.

use liege_vassal::module::Module;

use crate::project::Project;

fn project() -> Project {
    let project = Project::empty();
    project.copy("tests/modules/native", "game");
    project
}

#[test]
fn they_join_what_is_generated() {
    let project = project();
    project.run(["build", "game", "--deny-warnings"]).exits(0);
    let module = Module::open(project.read("dist/game.vmod")).unwrap();
    let root = module.build_file();
    let map = root.children_of("Map").next().unwrap();
    assert_eq!(map.get_or_empty("backgroundcolor"), "32,64,96");
    assert_eq!(map.children_of("BoardPicker").count(), 1);
    let supper = map.children_of("MassKeyCommand").next().unwrap();
    assert_eq!(supper.get_or_empty("hotkey"), "57344,0,eat");
    assert_eq!(root.children_of("PrototypesContainer").count(), 1);
    let prototypes: Vec<_> = module.prototypes().iter().map(|(name, _)| name).collect();
    assert_eq!(prototypes, ["unit", "Supplied"]);
    assert!(module.archive().contains("help/credits.txt"));
}

#[test]
fn each_slip_is_reported_at_its_line() {
    // Each case: the text to replace, its replacement, the rule, and a part of the message or the hint.
    let slips = [
        ("nSides", "nSide", "source/unknown-key", "`nSides`"),
        (
            "nDice = 1",
            "nDice = \"one\"",
            "source/wrong-type",
            "a number",
        ),
        (
            "[vassal.DiceButton]",
            "[vassal.DiceButon]",
            "source/unknown-key",
            "`DiceButton`",
        ),
        (
            "[vassal.DiceButton]",
            "[vassal.dicebutton]",
            "source/unknown-key",
            "`DiceButton`",
        ),
        (
            "\"move_fixed_distance\"",
            "\"move_fixd_distance\"",
            "source/dangling-reference",
            "`move_fixed_distance`",
        ),
        (
            "command = \"March\"",
            "comand = \"March\"",
            "source/unknown-key",
            "`command`",
        ),
        ("Ctrl+Shift+M", "Ctlr+M", "source/wrong-type", "a key"),
        ("#204060", "blue", "source/wrong-type", "a colour"),
        (
            "add = -1",
            "add = -1, set = 0",
            "source/conflict",
            "just one way",
        ),
        ("\"March\"", "'March\\'", "source/unsafe-text", "backslash"),
        (
            "text = \"Weather\"",
            "text = \"\\u0007\"",
            "source/unsafe-text",
            "U+0007",
        ),
        (
            "extends = \"The field\"",
            "extends = \"The feld\"",
            "source/dangling-reference",
            "`The field`",
        ),
        (
            "files = \"extras\"",
            "files = \"../extras\"",
            "source/missing-file",
            "outside",
        ),
        (
            "nSides = 8",
            "source = \"dice.toml\"",
            "source/missing-file",
            "dice.toml",
        ),
        (
            "nSides = 8",
            "raw = { \"a b\" = 1 }",
            "source/bad-id",
            "`a b`",
        ),
    ];
    for (old, new, rule, words) in slips {
        let project = project();
        project.edit("game/module.toml", old, new);
        let text = project.text("game/module.toml");
        let line = text.lines().position(|line| line.contains(new)).unwrap() + 1;
        let mut findings = project
            .run(["check", "game", "--format", "json"])
            .exits(1)
            .findings();
        findings.retain(|finding| finding["severity"] == "error");
        let [finding] = &findings[..] else {
            panic!("{new}: {findings:#?}");
        };
        assert_eq!(
            (&finding["rule"], &finding["line"]),
            (&rule.into(), &line.into()),
            "{new}"
        );
        assert!(finding.to_string().contains(words), "{new}: {finding}");
    }
}

#[test]
fn the_built_module_is_checked_as_anyones_is() {
    let project = project();
    project.edit(
        "game/module.toml",
        "name = \"Supplied\" }",
        "name = \"Suplied\" }",
    );
    let run = project.run(["build", "game", "--format", "json"]).exits(1);
    assert!(
        run.rules().contains(&"vassal/unknown-prototype".into()),
        "{run:?}"
    );
    assert!(!project.path("dist").exists());
}

#[test]
fn a_file_that_is_its_own_source_is_refused() {
    let project = project();
    project
        .edit("game/module.toml", "nSides = 8", "source = \"dice.toml\"")
        .write("game/dice.toml", "[DiceButton]\nsource = \"dice.toml\"\n");
    let run = project.run(["check", "game", "--format", "json"]).exits(1);
    assert_eq!(run.rules(), ["source/conflict"]);
}
