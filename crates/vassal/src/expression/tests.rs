//! The values here are Vassal's. `tests/engine/expressions.rs` compares thousands more with it.

use super::{Script, SyntaxError, evaluate_with};

fn value(expression: &str) -> Option<String> {
    evaluate_with(expression, |name| {
        let known = [
            ("Steps", "3"),
            ("Odds", "1.5"),
            ("Name", "Old Guard"),
            ("Blank", ""),
            ("Lit", "true"),
            ("liege_size", "3"),
        ];
        Some(known.iter().find(|it| it.0 == name)?.1.into())
    })
}

#[test]
fn values_are_coerced_as_in_vassal() {
    for (expression, expected) in [
        ("{Steps * 2 + 1}", "7"),
        ("{Steps / 2}", "1"),
        ("{Steps * Odds}", "4.5"),
        ("{Blank + Steps + 1}", "4"),
        ("{Name + Steps + 1}", "Old Guard31"),
        ("{Steps.length() + Steps}", "13"),
        (r#"{10 < "9x"}"#, "true"),
        (r#"{Lit ? "a" : Missing}"#, "a"),
        (r#"{Steps == 1 ? "a" : Steps == 3 ? "b" : "c"}"#, "b"),
        (r#"{Name =~ "Old|Young"}"#, "false"),
        (
            r#"{Name.replaceAll("(\\w+) (\\w+)", "$2, $1")}"#,
            "Guard, Old",
        ),
        (r#"{(Name).split(" ")[1]}"#, "Guard"),
        (r#"{"0".repeat(2) + $Steps$}"#, "003"),
        (r#"{_source.getProperty("liege_size") + 1}"#, "31"),
        ("{Math.round(-Odds) + 010}", "7"),
        ("{2147483647 + 1}", "-2147483648"),
        // These fail in Vassal, which then shows nothing.
        ("{Name - 1}", ""),
        ("{Steps / 0}", ""),
        ("{If(Lit, 1, 2) == If(Lit, 1, 2)}", ""),
    ] {
        assert_eq!(value(expression).as_deref(), Some(expected), "{expression}");
    }
}

#[test]
fn chance_java_and_huge_work_give_no_value() {
    let deep = format!("{{{}1{}}}", "(".repeat(50_000), ")".repeat(50_000));
    let long = format!("{{1{}}}", "+1".repeat(100_000));
    for expression in [
        "{Random(6)}",
        "{Math.random()}",
        "{new java.util.Date()}",
        "{System.exit(0)}",
        "{x = 1; x + 1}",
        r#"{Name =~ "(?=O).*"}"#,
        "{Name.repeat(100000).repeat(100000)}",
        &deep,
        &long,
    ] {
        assert_eq!(value(expression), None, "{:.40}", expression);
    }
}

#[test]
fn a_syntax_error_names_its_cause() {
    use SyntaxError::*;
    for (code, expected) in [
        ("Steps > 1 &&", EndsTooSoon),
        ("Lit ? 1", EndsTooSoon),
        ("(Steps > 1", Unclosed('(')),
        ("Steps)", Unopened(')')),
        (r#"Name == "Old"#, Unclosed('"')),
        ("Steps = 1", Assignment),
        ("Name == 'Old'", Unexpected("'Old'".into())),
        ("Name == “Old”", Unexpected("“".into())),
        ("Unit Type == 1", Unexpected("Type".into())),
        ("Lit AND Lit", Unexpected("AND".into())),
        ("Steps <> 1", Unexpected(">".into())),
        (r#"Name =~ "\d""#, Escape('d')),
        ("class == 1", ReservedWord("class".into())),
        ("Hex == 0809", Number("0809".into())),
        ("1stPlayer", Number("1stPlayer".into())),
    ] {
        assert_eq!(Script::parse(code).err(), Some(expected), "{code}");
    }
}
