//! Named keys and expressions.

use liege_vassal::Key;
use liege_vassal::traits::{
    PropertyChanger, PropertyCommand, Trait, TraitKind, calculated_property, dynamic_property,
    global_hotkey, mask, report, restrict_commands, trigger,
};

use super::{error, hint, passes, warning};
use crate::sample::{Sample, action, component};

const RALLY: &str = "57344,0,rally";

fn sending_rally() -> Sample {
    Sample::new()
        .unit(action(TraitKind::Trigger, "Go").with(trigger::ACTION_KEYS, [Key::named("rally")]))
}

fn setting(value: &str) -> Trait {
    let command = PropertyCommand {
        menu: "Set".into(),
        key: Key::named("rally"),
        change: PropertyChanger::Set(value.into()),
    };
    Trait::new(TraitKind::DynamicProperty).with(dynamic_property::COMMANDS, [command])
}

#[test]
fn a_key_command_needs_a_trait_that_receives_it() {
    warning(
        sending_rally(),
        "unreceived-key",
        "no piece receives the key command `rally`",
    );
    for receiver in [
        action(TraitKind::Delete, "rally"),
        setting("1"),
        Trait::new(TraitKind::Report).with(report::KEYS, [Key::named("rally")]),
        Trait::new(TraitKind::Mask).with(mask::STYLE, format!("P{RALLY}")),
        Trait::from_text(format!("morale;{RALLY}"), ""),
    ] {
        passes(sending_rally().unit(receiver));
    }
    passes(sending_rally().file("example/Morale.class", b"\xca\xfe\xba\xbe\x01\x00\x05rally"));
    let restricted = Trait::new(TraitKind::RestrictCommands)
        .with(restrict_commands::KEYS, [Key::named("rally")]);
    warning(
        sending_rally().unit(restricted),
        "unreceived-key",
        "`rally`",
    );
    let misspelt = warning(
        sending_rally().unit(action(TraitKind::Delete, "Rally")),
        "unreceived-key",
        "`rally`",
    );
    assert_eq!(hint(&misspelt), "did you mean `Rally`?");
}

#[test]
fn hotkeys_and_key_commands_do_not_cross() {
    let button = || component("module.DiceButton", &[("hotkey", RALLY)]);
    let hotkey = || {
        Sample::new().unit(action(TraitKind::GlobalHotkey, "Go").with(global_hotkey::HOTKEY, RALLY))
    };
    passes(hotkey().with(button()));
    let crossed = warning(
        hotkey().unit(setting("1")),
        "unreceived-key",
        "hotkey `rally`",
    );
    assert!(hint(&crossed).contains("Global Key Command"));
    let crossed = warning(
        sending_rally().with(button()),
        "unreceived-key",
        "key command `rally`",
    );
    assert!(hint(&crossed).contains("Global Hotkey"));
}

#[test]
fn components_send_keys_too() {
    let command = || Sample::new().with(component("module.GlobalKeyCommand", &[("hotkey", RALLY)]));
    warning(command(), "unreceived-key", "key command `rally`");
    passes(command().unit(setting("1")));
    let button = |on| {
        Sample::new().with(
            component("module.DoActionButton", &[("doHotkey", on)])
                .with("hotkeys", [Key::named("rally")]),
        )
    };
    warning(button("true"), "unreceived-key", "hotkey `rally`");
    passes(button("false"));
}

#[test]
fn brackets_and_quotes_must_pair_up() {
    let when = |text| {
        Sample::new()
            .globals(&["A", "B", "Name", "Side"])
            .unit(action(TraitKind::Trigger, "Go").with(trigger::CONDITION, text))
    };
    for sound in [
        r#"{(A + 1) * 2 > B && Name != "\" :-)"}"#,
        "{A > 1 /* isn't ( */}",
        "{Name == 'x'}",
        "Side = Red",
        "",
    ] {
        passes(when(sound));
    }
    for (text, problem) in [
        ("{(A + 1 > B}", "`(` is never closed"),
        ("{A + 1) > B}", "`)` closes nothing"),
        ("{Side == \"Red}", "`\"` is never closed"),
        ("{A > 1", "`{` is never closed"),
        ("{A} && {B}", "`}` closes nothing"),
    ] {
        error(when(text), "unbalanced-expression", problem);
    }
    error(
        Sample::new()
            .globals(&["A", "B", "Name", "Side"])
            .unit(setting("{max(A, B}")),
        "unbalanced-expression",
        "`{max(A, B}`",
    );
    let sum =
        Trait::new(TraitKind::CalculatedProperty).with(calculated_property::EXPRESSION, "(A + B");
    error(
        Sample::new().globals(&["A", "B", "Name", "Side"]).unit(sum),
        "unbalanced-expression",
        "`(`",
    );
}

#[test]
fn a_message_may_hold_anything_but_a_lone_dollar_sign() {
    let saying =
        |text| Sample::new().with(component("module.DiceButton", &[("reportFormat", text)]));
    for plain in ["1) $result$ isn't bad :-(", "$name$ pays $5", "{odd} roll"] {
        passes(saying(plain));
    }
    warning(
        saying("$name$ rolls $result"),
        "unbalanced-expression",
        "`$` is never closed",
    );
    error(
        saying("{\"Rolled \" + (result}"),
        "unbalanced-expression",
        "`(`",
    );
}

#[test]
fn an_expression_that_is_switched_off_is_left_alone() {
    let looping = |on| {
        let item = action(TraitKind::Trigger, "Go")
            .with(trigger::LOOP_TYPE, "while")
            .with(trigger::WHILE, "{(A}");
        Sample::new().unit(item.with(trigger::LOOP, on))
    };
    passes(looping(false));
    error(looping(true), "unbalanced-expression", "`{(A}`");
}
