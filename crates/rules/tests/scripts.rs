//! No script, however mangled, can make the checker or a run panic.

use liege_rules::script::{ActionSource, Call, Host, Library, Program, RunError, ScriptError};
use liege_rules::{GameData, Lang, State, Text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Scraps of scripts, with `|` between them.
const SCRAPS: &str = "let x = |x|1|0|2147483647|-|+|*|/|%|(|)|[|]|,|.|:|\n|\n  | if | then | else |while |for u in unit\
    | where |count(u in unit|sum(u in unit|u.hits| = | == | in | not |true|none|\"foot\"|say \"{x}ñ{|}\"\
    |roll x = \"d6\"|unit|abs(|ask x \"?\"|record r a = |remove |stop|formula f() = |routine r():|f()|r()|return |r| times | keep lowest |é|'|½|.5|&&|“|round_up(|warn r |under r|audit:| about | expected ";

struct Steady;

impl Host for Steady {
    fn die(&mut self, _: u32) -> u32 {
        1
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        Some(1)
    }
}

fn game(script: &str) -> GameData {
    let unit = serde_json::json!({
        "name": {},
        "is_kind": true,
        "fields": { "hits": { "name": {}, "type": { "number": {} }, "changes": true } },
        "rows": { "foot": { "name": {}, "values": {} } },
    });
    let data = serde_json::json!({ "tables": { "unit": unit }, "maps": {} });
    let mut data: GameData = serde_json::from_value(data).expect("game data");
    let mut action = ActionSource::default();
    script.clone_into(&mut action.script);
    data.scripts.actions.push(action);
    data
}

fn run(script: &str) -> Result<Vec<String>, String> {
    let data = game(script);
    let outcome = Program::new(&data)
        .and_then(|program| program.run(Call::default(), &mut State::default(), &mut Steady));
    let records = outcome.map_err(|error| error.to_string())?.records;
    Ok(records[1..].iter().map(ToString::to_string).collect())
}

fn errors_in(file: &str) -> Vec<ScriptError> {
    let (_, errors) = Library::parse(&game(""), &[file]);
    errors.into_iter().map(|(_, error)| error).collect()
}

fn scraps() -> impl Strategy<Value = String> {
    let scrap = prop::sample::select(SCRAPS.split('|').collect::<Vec<_>>());
    prop::collection::vec(scrap, 0..12).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_mistake_lies_inside_its_script(script in scraps()) {
        let _ = run(&script);
        for fault in errors_in(&script) {
            prop_assert!(script.get(fault.span.clone()).is_some(), "{fault:?}");
        }
    }
}

#[test]
fn division_rounds_down_and_never_fails() {
    let records =
        run("record r a = -7 / 2, b = -7 % 2, c = 7 / 0, d = 7 % 0, e = 1 + 2 * 3 - 4 - 1");
    assert_eq!(records.unwrap(), ["2 r a=-4 b=1 c=0 d=0 e=2"]);
}

#[test]
fn a_pool_has_from_no_dice_to_a_hundred() {
    let totals = run("roll a = 'd6+2' times -1\nroll b = 'd6' times 999\n\
         roll c = 'd6' times 3 keep lowest 9\nrecord r a = a, b = b, c = c");
    assert_eq!(totals.unwrap()[3], "5 r a=2 b=100 c=3");
    let refusal = run("roll a = '2d6' times 3").unwrap_err();
    assert!(refusal.contains("one plain die"), "{refusal}");
}

#[test]
fn a_routine_returns_only_from_its_last_line() {
    for (library, mistake) in [
        ("routine r():\n  return 1\n  stop", "last line"),
        ("routine r():\n  if true: return 1", "last line"),
        (
            "routine r(): stop\nroutine s(): let x = r()",
            "returns nothing",
        ),
        (
            "routine r():\n  return 1\nformula f() = r()",
            "is a routine",
        ),
    ] {
        let faults = errors_in(library);
        let told = Vec::from_iter(faults.iter().map(|it| it.message.get(Lang::En)));
        assert!(matches!(told[..], [it] if it.contains(mistake)), "{told:?}");
    }
}

#[test]
fn endless_and_bottomless_scripts_are_refused() {
    assert_eq!(
        run("while true: record r").unwrap_err(),
        "the script takes too many steps"
    );
    for script in [
        format!("let x = {}1{}", "(".repeat(9999), ")".repeat(9999)),
        format!("let x = 1{}", " + 1".repeat(99_999)),
    ] {
        assert!(run(&script).unwrap_err().contains("nested more than"));
    }
}

#[test]
fn a_long_chain_of_routines_ends_in_an_error_and_not_a_crash() {
    let routine = |n: u32| format!("routine r{}(): r{n}()\n", n + 1);
    let library = "routine r0(): stop\n".to_owned() + &String::from_iter((0..20_000).map(routine));
    for (script, is_too_deep) in [("r100()", false), ("r20000()", true)] {
        let mut data = game(script);
        data.scripts.library.push(library.clone());
        let program = Program::new(&data).unwrap();
        let outcome = program.run(Call::default(), &mut State::default(), &mut Steady);
        assert_eq!(outcome.err(), is_too_deep.then_some(RunError::TooDeep));
    }
}

#[test]
fn a_module_whose_library_has_a_harmless_error_still_runs() {
    let mut data = game("record r a = f()");
    let library = "formula f() = 1\n    + 2\n";
    assert_eq!(errors_in(library).len(), 1);
    data.scripts.library.push(library.into());
    let program = Program::new(&data).unwrap();
    let outcome = program.run(Call::default(), &mut State::default(), &mut Steady);
    assert_eq!(outcome.unwrap().records[1].to_string(), "2 r a=1");
}

#[test]
fn a_short_script_that_spells_out_to_a_vast_one_is_refused() {
    let lists = (0..12).fold("true".to_owned(), |item, _| {
        format!("({item} in [true, false, true, false])")
    });
    let error = run(&format!("let x = {lists}")).unwrap_err();
    assert!(error.contains("limit of 50000 parts"), "{error}");

    for body in ["f$() + f$()", "f$()"] {
        let formula =
            |n: u32| format!("formula f{}() = {body}\n", n + 1).replace('$', &n.to_string());
        let library = "formula f0() = 1\n".to_owned() + &String::from_iter((0..5000).map(formula));
        let faults = errors_in(&library);
        assert!(format!("{:?}", faults[0]).contains("400 levels"), "{body}");
    }
}

#[test]
fn a_script_rounds_one_division_either_way_and_has_no_fractions() {
    let records = run(
        "record r a = round_up(7 / 2), b = round_up(-7 / 2), c = round_down(7 / 2), d = round_up(6 / 2), e = 2.0",
    );
    assert_eq!(records.unwrap(), ["2 r a=4 b=-3 c=3 d=3 e=2"]);
    for (script, mistake) in [
        ("let x = 0.5", "only whole numbers"),
        ("say \"{1½}\"", "only whole numbers"),
        ("let x = round_up(7 / 2 + 1)", "round the division inside"),
    ] {
        assert!(run(script).unwrap_err().contains(mistake), "{script}");
    }
    let library = "formula half() = 0.5\nformula f() = half()\nroutine r(): let x = f()";
    let faults = errors_in(library);
    let told = Vec::from_iter(faults.iter().map(|it| it.message.get(Lang::En)));
    assert!(matches!(told[..], [it] if it.starts_with("in the formula `f`, `0.5`")));

    for (value, mistakes) in [("half()", 1), ("half() / 2", 0)] {
        let library = format!("formula half() = 7 / 2\nroutine r(): let x = round_up({value})");
        let faults = errors_in(&library);
        assert_eq!(faults.len(), mistakes, "{value}");
    }
}

#[test]
fn a_slip_is_underlined_and_its_hint_has_what_was_meant() {
    for (line, typed, meant) in [
        ("if n = 1: stop", "=", "`==`"),
        ("if u = none or true: stop", "=", "`==`"),
        ("let b = count(v in unit where v.hits = 1)", "=", "`==`"),
        ("if n = = 1: stop", "=", "`==`"),
        ("if n === 1: stop", "===", "`==`"),
        ("if n is 1: stop", "is", "`==`"),
        ("n == 1", "==", "`=`"),
        ("u.hits == 1", "==", "`=`"),
        ("let b == 1", "==", "`=`"),
        ("let b := 1", ":=", "`=`"),
        ("n++", "++", "`+= 1`"),
        ("if n > 1 && true: stop", "&&", "`and`"),
        ("if n > 1 AND true: stop", "AND", "`and`"),
        ("if n > 1 y true: stop", "y", "`and`"),
        ("if n || true: stop", "||", "`or`"),
        ("if !true: stop", "!", "`not`"),
        ("if NOT(true): stop", "NOT", "`not`"),
        ("if n <> 1: stop", "<>", "`!=`"),
        ("if n ! = 1: stop", "!", "`!=`"),
        ("if n => 1: stop", "=>", "`>=`"),
        ("if n > = 1: stop", "=", "`>=`"),
        ("if n =< 1: stop", "=<", "`<=`"),
        ("if n ≤ 1: stop", "≤", "`<=`"),
        ("if 1 < n < 3: stop", "<", "x and x"),
        ("n = n – 1", "–", "`-`"),
        ("n = 2 × n", "×", "`*`"),
        ("n = if true then 0,5 else 1", ",", "`0.5`"),
        ("n = min(n, 0,5)", "5", "`0.5`"),
        ("n = 1 1/2", "1", "`1.5`"),
        ("n = 0.33", "0.33", "`1/3`"),
        ("n = floor(n)", "floor", "`round_down`"),
        ("n = n > 1 ? 1 : 0", "?", "then"),
        ("n = count(unit)", "unit", "`x in unit`"),
        ("n = count(v in unit if true)", "if", "`where`"),
        ("if all(v in unit where true): stop", "all", "not any"),
        ("if True: stop", "True", "`true`"),
        ("IF true: stop", "IF", "`if`"),
        ("if true then stop", "then", "`:`"),
        ("if true: stop\n else if true: stop", "if", "`elif`"),
        ("if u == null: stop", "null", "`none`"),
        ("if u.id == foot: stop", "foot", "'foot'"),
        ("if u.id == “foot”: stop", "“", "straight quotes"),
        ("if u.id == 'foot’: stop", "'", "straight quotes"),
        ("stop // for now", "//", "`#`"),
        ("stop;", ";", "line of its own"),
    ] {
        let library = format!("routine r(n: number, u: unit):\n {line}");
        let faults = errors_in(&library);
        assert_eq!(faults.len(), 1, "{line}: {faults:?}");
        let hint = faults[0].hint.get(Lang::En);
        assert_eq!(&library[faults[0].span.clone()], typed, "{line}: {hint}");
        assert!(hint.contains(meant), "{line}: {hint}");
    }
    let lawful = run("let x = 1\nlet y =-x\nrecord r x = x y = y is = min(0,5)");
    assert_eq!(lawful.unwrap(), ["2 r x=1 y=-1 is=0"]);
}
