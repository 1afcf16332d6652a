//! Formulas and routines may be declared in any file and in any order, but may not use themselves.

use liege_rules::house::{HouseRule, Subject};
use liege_rules::script::{ActionSource, Call, Host, Library, Program};
use liege_rules::{GameData, Lang, Ruleset, State, Text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

struct Ones;

impl Host for Ones {
    fn die(&mut self, _: u32) -> u32 {
        1
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        Some(1)
    }
}

fn game(files: &[&str]) -> GameData {
    let unit = json!({
        "name": {},
        "is_kind": true,
        "fields": { "hits": { "name": {}, "type": { "number": {} } } },
        "rows": { "foot": { "name": {}, "values": { "hits": 3 } } },
    });
    let sides =
        json!({ "name": {}, "fields": {}, "rows": { "red": { "name": {}, "values": {} } } });
    let data = json!({
        "tables": { "unit": unit, "sides": sides },
        "maps": {},
        "scripts": { "library": files, "actions": [] },
    });
    serde_json::from_value(data).expect("game data")
}

/// Runs `script`, and returns its last record without the number.
fn run(files: &[&str], script: &str) -> String {
    let (mut data, mut action) = (game(files), ActionSource::default());
    action.script = script.to_owned();
    data.scripts.actions.push(action);
    let program = Program::new(&data).expect("valid scripts");
    let outcome = program.run(Call::default(), &mut State::default(), &mut Ones);
    let last = outcome.expect("a run").records.pop().expect("a record");
    let text = last.to_string();
    text.split_once(' ').expect("a number").1.to_owned()
}

/// Each error, as its file's index, the text that it underlines, and its message.
fn errors(files: &[&str]) -> Vec<String> {
    let (_, errors) = Library::parse(&game(&[]), files);
    let described = errors.into_iter().map(|(file, error)| {
        let (text, message) = (&files[file][error.span], error.message.get(Lang::En));
        format!("{file} {text}: {message}")
    });
    described.collect()
}

/// The names of the formulas and then of the routines, in the library's order.
fn order(files: &[&str]) -> String {
    let (library, errors) = Library::parse(&game(&[]), files);
    assert_eq!(errors, []);
    let names = library.formulas.keys().chain(library.routines.keys());
    Vec::from_iter(names.map(String::as_str)).join(" ")
}

#[test]
fn a_definition_may_use_one_that_is_declared_later_or_in_another_file() {
    let files = [
        "routine main():\n  let n = fetch(2)\n  say '{word(n):+}' es '{palabra()}'\n  note(double(n))\n\
         formula double(n: number) = n * two()",
        "routine note(n: number): record r n = n\nroutine fetch(n: number):\n  return n + two()",
        "formula palabra() = 0\nformula word(n: number) = n\nformula two() = 2",
    ];
    assert_eq!(run(&files, "main()"), "r n=8");
    assert_eq!(order(&files), "two word palabra double fetch note main");
}

#[test]
fn a_house_rule_may_use_such_a_formula() {
    let mut data = game(&["formula a() = b() + 1", "formula b() = 2"]);
    let rule = HouseRule::new(Subject::Side, "a() < 3", "a is {a()}".into());
    data.rules.insert("few".into(), rule);
    let findings = Ruleset::HOUSE.check_state(&data, &State::default());
    let messages = Vec::from_iter(findings.iter().map(|it| it.message.get(Lang::En)));
    assert_eq!(messages, ["a is 3"]);
}

#[test]
fn files_that_declare_before_they_use_keep_their_order() {
    let files = [
        "formula z() = 1\nroutine y(): stop\nformula x() = 2",
        "routine w(): if z() > x(): y()\nelse: say 'a'\nes 'b'\nformula v() = z()\nroutine u(): stop",
    ];
    assert_eq!(order(&files), "z x v y w u");
}

#[test]
fn a_name_that_is_not_called_is_no_use_of_the_definition_with_that_name() {
    let first = "routine first_one(n: number):
  let local = unit.foot.hits + n
  ask typed 'What is {later()}?'
  roll dice = 'd6' times (2) keep highest (1)
  record r value = local + count(u in rows(unit))\n";
    let names = [
        "n", "local", "unit", "hits", "later", "times", "highest", "rows",
    ];
    let later = names.map(|name| format!("routine {name}(): first_one(0)\n"));
    let (later, names) = (later.concat(), names.join(" "));
    assert_eq!(order(&[first, &later]), format!("first_one {names}"));
    assert_eq!(run(&[first, &later], "first_one(1)"), "r value=5");

    // The same holds for a definition that has to wait for another.
    let waiting = format!("{first}  last()");
    let files = [&*waiting, &later, "routine last(): stop"];
    assert_eq!(order(&files), format!("last first_one {names}"));
}

#[test]
fn a_definition_replaces_a_built_in_function_after_itself() {
    let file = "formula max(a: number, b: number) = max(a, b) + 10
formula after() = max(1, 2)
routine abs(n: number):
  return 7
routine late():
  let n = abs(-1)
  return n";
    let script = "let l = late()\nrecord r a = after(), l = l";
    assert_eq!(order(&[file]), "max after abs late");
    assert_eq!(run(&[file], script), "r a=12 l=7");

    // The order of the source decides, and not the order of parsing.
    let top = "routine top():\n  let n = late()\n  record r n = after()";
    assert_eq!(run(&[top, file], script), "r a=12 l=7");
}

#[test]
fn a_call_whose_meaning_depends_on_the_order_of_the_files_is_an_error() {
    let (user, own) = ("formula f() = abs(1)", "formula abs(n: number) = 77");
    assert_eq!(run(&[own, user], "record r n = f()"), "r n=77");
    let message = "0 abs: `abs` is both a built-in function and one of your definitions";
    assert_eq!(errors(&[user, own]), [message]);
    // The rules of a module that was built so still have both.
    assert_eq!(Library::parse(&game(&[]), &[user, own]).0.formulas.len(), 2);
}

#[test]
fn each_common_mistake_has_the_hint_that_mends_it() {
    for (file, hint) in [
        ("formula f() = 1 +\n  2", "round brackets"),
        ("formula f() =\n  1 + 2", "round brackets"),
        ("formula f() = if true then 1\n  else 2", "round brackets"),
        ("routine r():\n  let x = 1\n    + 2", "round brackets"),
        ("routine r():\n  let x = 1\n    stop", "line it up"),
        ("routine r():\n  if true\n    stop", "scripts.md"),
        ("formula f() = g\nformula g() = 1", "g(…)"),
        (
            "formula f() = r()\nroutine r():\n  return 1",
            "only another formula",
        ),
    ] {
        let (_, errors) = Library::parse(&game(&[]), &[file]);
        assert!(
            errors[0].1.hint.get(Lang::En).contains(hint),
            "{file}: {errors:?}"
        );
    }
    let twice = ["\nformula a() = 1", "formula a() = 2"];
    assert_eq!(
        Library::parse(&game(&[]), &twice).1[0].1.first,
        Some((0, 9))
    );
}

#[test]
fn a_later_definition_may_have_the_name_of_a_keyword() {
    let file = "formula f() = highest() + times()\nformula times() = 2\nformula highest() = 3";
    assert_eq!(run(&[file], "record r n = f()"), "r n=5");
}

#[test]
fn a_circle_is_one_error_at_the_call_that_closes_it() {
    assert_eq!(
        errors(&["formula a() = a() + a()"]),
        ["0 a: `a` uses itself: a → a"]
    );
    assert_eq!(
        errors(&["routine a():\n  a()\n  let n = a()\n  return 1"]),
        ["0 a: `a` uses itself: a → a"]
    );
    let files = [
        "routine outside(): a()\nroutine a(): b()",
        "routine b():\n  c()\n  a()",
        "routine c(): a()\nroutine also(): c()",
    ];
    assert_eq!(errors(&files), ["2 a: `a` uses itself: a → b → c → a"]);

    let (library, errors) = Library::parse(&game(&[]), &["formula a() = b()\nformula b() = a()"]);
    assert!(library.formulas.is_empty());
    let message = errors[0].1.message.get(Lang::Es);
    assert_eq!(message, "`a` se usa a sí misma: a → b → a");
}

#[test]
fn a_name_that_is_declared_twice_is_an_error_at_the_second() {
    let files = [
        "formula user() = a() + 1\nformula a() = 1",
        "routine a(): stop",
    ];
    assert_eq!(errors(&files), ["1 a: `a` is defined twice"]);
    let after_a_broken_one = errors(&["formula a() = x", "formula a() = 1"]);
    assert_eq!(after_a_broken_one[1..], ["1 a: `a` is defined twice"]);
}

#[test]
fn a_broken_definition_is_not_reported_again_where_it_is_used() {
    let user = "routine user():\n  let n = broken()\n  broken()\n  say '{broken()}'";
    for broken in [
        "formula broken() = nothing",
        "routine broken(:)",
        "fromula broken() = 1",
        "formula broken() = 'open",
    ] {
        for (files, file) in [([user, broken], "1 "), ([broken, user], "0 ")] {
            let found = errors(&files);
            assert!(
                matches!(&found[..], [it] if it.starts_with(file)),
                "{found:?}"
            );
        }
    }
}

#[test]
fn errors_come_in_the_order_of_files_and_positions() {
    let files = [
        "routine a():\n  c()\n  let n = one\nstray\nformula b() = two",
        "formula unused() = three\nroutine c(): let n = four",
    ];
    let found = errors(&files);
    let places = Vec::from_iter(found.iter().filter_map(|it| it.split(':').next()));
    assert_eq!(places, ["0 one", "0 stray", "0 two", "1 three", "1 four"]);
}

#[test]
fn a_misspelt_call_is_offered_a_later_definition() {
    let file =
        "routine r():\n  let n = pirce()\n  biuld()\nformula price() = 1\nroutine build(): stop";
    let (_, errors) = Library::parse(&game(&[]), &[file]);
    let told = errors.iter().flat_map(|(_, it)| [&it.message, &it.hint]);
    assert_eq!(
        Vec::from_iter(told.map(|it| it.get(Lang::En))),
        [
            "`pirce` is not a formula",
            "did you mean `price`?",
            "`biuld` is not a routine",
            "did you mean `build`?"
        ]
    );
}

/// Large enough that quadratic work would take many minutes.
const MANY: usize = 20_000;

fn lines(line: impl Fn(usize) -> String) -> String {
    (0..MANY).map(|n| line(n) + "\n").collect()
}

#[test]
fn a_long_chain_declared_in_reverse_is_parsed() {
    let chain = lines(|n| format!("routine r{n}(): r{}()", n + 1));
    let end = format!("routine r{MANY}(): stop");
    let reversed = Vec::from_iter((0..=MANY).rev().map(|n| format!("r{n}")));
    assert!(order(&[&chain, &end]) == reversed.join(" "));

    let chain = lines(|n| format!("formula f{n}() = f{}()", n + 1));
    let found = errors(&[&chain, &format!("formula f{MANY}() = 1")]);
    assert!(matches!(&found[..], [it] if it.contains("400 levels")));
}

#[test]
fn a_long_circle_is_one_short_error() {
    let chain = lines(|n| format!("routine r{n}():\n  r0()\n  r{}()", (n + 1) % MANY));
    let circle = "r0 → r1 → r2 → r3 → r4 → r5 → … → r19994 → r19995 → r19996 → r19997 → r19998 → r19999 → r0";
    assert_eq!(
        errors(&[&chain]),
        [format!("0 r0: `r0` uses itself: {circle}")]
    );
}

#[test]
fn one_line_may_use_many_later_definitions() {
    let formulas = lines(|n| format!("formula f{n}() = 1"));
    let record = lines(|n| format!(" v = f{n}()")).replace('\n', "");
    let text = lines(|n| format!("{{f{n}()}}")).replace('\n', "");
    for line in [format!("record r{record}"), format!("say '{text}'")] {
        assert!(errors(&[&format!("routine r(): {line}"), &formulas]).is_empty());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// `calls[n]` lists the formulas that formula `n` adds up.
    #[test]
    fn formulas_in_any_order_have_their_values_unless_they_form_a_circle(
        calls in prop::collection::vec(prop::collection::vec(0..6_usize, 0..3), 6),
        declared in Just(Vec::from_iter(0..6_usize)).prop_shuffle(),
    ) {
        let files = Vec::from_iter(declared.iter().map(|&n| {
            let terms = String::from_iter(calls[n].iter().map(|it| format!(" + f{it}()")));
            format!("formula f{n}() = {n}{terms}")
        }));
        let files = Vec::from_iter(files.iter().map(String::as_str));
        let mut values = [None; 6];
        for n in (0..6).cycle().take(36) {
            values[n] = calls[n].iter().try_fold(n, |sum, &it| Some(sum + values[it]?));
        }
        let (library, _) = Library::parse(&game(&[]), &files);
        let (found, is_valid) = (errors(&files), !values.contains(&None));
        prop_assert_eq!(found.is_empty(), is_valid);
        prop_assert!(found.iter().all(|it| it.contains("uses itself")));
        for (n, value) in values.into_iter().enumerate() {
            let index = |n: usize| library.formulas.get_index_of(&format!("f{n}"));
            prop_assert_eq!(index(n).is_some(), value.is_some());
            if let Some(value) = value.filter(|_| is_valid) {
                prop_assert!(calls[n].iter().all(|&it| index(it) < index(n)));
                prop_assert_eq!(run(&files, &format!("record r n = f{n}()")), format!("r n={value}"));
            }
        }
    }
}

#[test]
fn an_indented_line_after_the_end_of_a_definition_is_an_error() {
    for (file, word) in [
        ("formula f() = 1\n    + 2", "+"),
        ("routine f(): record a n = 1\n    stop", "stop"),
        ("routine f():\n    record a n = 1\n  stop", "stop"),
    ] {
        let message = "this line is not part of the definition above it";
        assert_eq!(errors(&[file]), [format!("0 {word}: {message}")]);
    }
    let (library, _) = Library::parse(&game(&[]), &["formula f() = 1\n    + 2"]);
    assert!(library.formulas.contains_key("f"));
}
