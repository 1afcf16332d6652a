//! Tests that a rule's indexed search and a script's sieved one agree, and that the first takes linear time.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::script::ast::{Scalar, Type};
use crate::script::{Division, Evaluator, Library, PieceIndex};
use crate::{GameData, Piece, State};

const FORMULAS: &str = "formula twins(v: unit) = count(u in unit where u.id == v.id)
formula odd(v: unit) = v.hits % 2
formula helps(v: unit, w: unit) = v.side == w.side and (v.hits > 1 or w.hits == 0)";

/// A map of hexes with a box, and a ring of six points.
fn game(columns: usize, rows: usize, units: usize) -> GameData {
    let names = |count| Vec::from_iter((1..=count).map(|it| format!("{it:03}")));
    let table = |ids: Vec<String>| {
        let row = |id: String| (id.clone(), json!({ "name": { "en": id }, "values": {} }));
        json!({ "name": {}, "fields": {}, "rows": serde_json::Map::from_iter(ids.into_iter().map(row)) })
    };
    let mut unit = table((0..units).map(|it| format!("u{it}")).collect());
    unit["is_kind"] = true.into();
    unit["fields"] = json!({
        "hits": { "name": {}, "type": { "number": {} }, "changes": true },
        "side": { "name": {}, "type": { "one_of": "sides" }, "changes": true },
    });
    let grid = json!({
        "shape": { "hexes": { "pointy": false, "odd_shifted": false } },
        "columns": names(columns), "rows": names(rows), "row_first": false, "prefix": "", "separator": "",
    });
    let point = |at: usize| format!("p{}", at % 6);
    let links = (0..6).map(|at| (point(at), json!([point(at + 1), point(at + 5)])));
    let data = json!({
        "tables": {
            "sides": table(vec!["s0".into(), "s1".into()]),
            "points": table((0..6).map(point).collect()),
            "unit": unit,
        },
        "maps": {
            "field": { "name": { "en": "field" }, "grid": grid, "boxes": { "dead": { "en": "dead" } } },
            "ring": { "name": { "en": "ring" }, "areas": "points", "links": serde_json::Map::from_iter(links) },
        },
    });
    serde_json::from_value(data).expect("game data")
}

fn unit(number: usize, [row, side, hits]: [usize; 3], map: &str, place: String) -> Piece {
    let properties = [
        ("kind", "unit".to_owned()),
        ("id", format!("u{row}")),
        ("side", format!("s{side}")),
        ("hits", hits.to_string()),
    ];
    Piece {
        id: format!("#{number}"),
        map: Some(map.to_owned()),
        location: Some(place),
        properties: properties.map(|(key, it)| (key.to_owned(), it)).into(),
        ..Piece::default()
    }
}

/// The value of a number for each piece as `this`, and the steps that they all took.
fn values(data: &GameData, state: &State, text: &str, is_indexed: bool) -> (Vec<Scalar>, u32) {
    let (library, errors) = Library::parse(data, &[FORMULAS]);
    assert_eq!(errors, []);
    let this = crate::script::Scope {
        variables: vec![("this", Type::Piece("unit".into()))],
        ..Default::default()
    };
    let rule = library.rule(data, &this, &Type::Number, text).expect(text);
    let (pieces, fuel) = (PieceIndex::new(data, &state.pieces), Cell::new(u32::MAX));
    let now = Evaluator {
        pieces: is_indexed.then_some(&pieces),
        data,
        library: &library,
        state,
        player: "",
        division: Some(&Division::Exact { except: [].into() }),
        fuel: &fuel,
        trace: None,
        map: None,
        paths: None,
    };
    let value = |piece: &Piece| {
        let mut locals = vec![Scalar::Word(piece.id.as_str().into()); rule.locals];
        now.value(&rule.holds, &mut locals).expect(text)
    };
    let values = state.pieces.iter().map(value).collect();
    (values, u32::MAX - fuel.get())
}

#[test]
fn the_usual_rules_take_steps_in_proportion_to_the_pieces() {
    for text in [
        "count(u in unit where u.id == this.id)",
        "twins(this)",
        "count(u in unit where this.place == u.place and u != this)",
        "count(u in unit where u.side == this.side)",
        "sum(u in unit where u.side == this.side and u.hits > 0: u.hits / 3)",
        "most(u in unit: u.hits) - this.hits",
        "count(u in unit where odd(u) == odd(this))",
        "count(r in rows(unit) where r == this.id)",
        "if any(u in unit where u.side == this.side and u != this) then 1 else 0",
        "if any(h in unit where h.side == this.side and h.hits == 3 and distance(h, this) <= 4) then 1 else 0",
        "count(e in unit where e.side != this.side and distance(this, e) == 1)",
    ] {
        let [few, many] = [10, 40].map(|columns| {
            let data = game(columns, 50, columns * 50);
            let piece = |at: usize| {
                let hex = format!("{:03}{:03}", at / 50 + 1, at % 50 + 1);
                unit(at, [at, at % 2, at % 7], "field", hex)
            };
            let state = State {
                pieces: (0..columns * 50).map(piece).collect(),
                ..State::default()
            };
            values(&data, &state, text, true).1
        });
        assert!(many <= 5 * few, "{text}: {few} steps, then {many}");
        assert!(many <= 2000 * 250, "{text}: {many} steps");
    }
}

/// A number that searches for a member called `own`, and may read the pieces called `outer`.
fn search(own: &'static str, outer: &'static str, depth: u32) -> BoxedStrategy<String> {
    const TERMS: &str = "$.id == @.id|@.side == $.side|$.side != @.side|$.place == @.place|$ != @|$ == @\
        |$.hits == @.hits + 1|$.hits / 2 == this.hits|$.hits + @.hits == 2|$.hits > 0|@.hits > 0|true|$.side == 's0'\
        |odd($) == odd(@)|twins($) == twins(this)|($.id == @.id or $.hits == 1)|not $.map == @.map\
        |$.number == @.hits|helps($, @)|helps(@, $)|helps($, $)|helps(@, this)|($.hits > 1 or @.hits == 1)\
        |distance($, @) <= 1|distance(@, $) < @.hits|distance($, @) == 2|1 >= distance(this, $)|distance($, @) > 1\
        |distance($, @) <= $.hits|distance($, @) <= 9999|distance($, @) <= 3 / 2|distance($, @) < -1";
    let fixed = prop::sample::select(Vec::from_iter(TERMS.split('|').map(String::from)));
    let plain = prop::sample::select(
        ["$.hits", "@.hits", "$.hits / 3 - this.hits"]
            .map(String::from)
            .to_vec(),
    );
    let (term, value) = match depth {
        0 => (fixed.boxed(), plain.boxed()),
        _ => {
            let inner = prop_oneof![search("b", own, 0), search("b", outer, 0)].boxed();
            let compared = (inner.clone(), plain.clone()).prop_map(|(a, b)| format!("{a} == {b}"));
            (
                prop_oneof![5 => fixed, 1 => compared].boxed(),
                prop_oneof![2 => plain, 1 => inner].boxed(),
            )
        }
    };
    let shapes = vec![
        "count($ in unit where F)",
        "(if any($ in unit where F) then 1 else 0)",
        "first($ in unit where F).number",
        "sum($ in unit where F: V)",
        "most($ in unit where F: V)",
        "least($ in unit where F: V)",
        "sum(s in sides where s != @.side: count($ in unit where $.side == s and F))",
    ];
    let terms = prop::collection::vec(term, 1..4);
    (prop::sample::select(shapes), terms, value)
        .prop_map(move |(shape, terms, value)| {
            let text = shape
                .replace('F', &terms.join(" and "))
                .replace('V', &value);
            text.replace('$', own).replace('@', outer)
        })
        .boxed()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_index_gives_what_going_through_every_piece_does(
        text in search("a", "this", 1),
        units in prop::collection::vec(([0..5_usize, 0..2, 0..4], 0..28_usize), 0..16),
    ) {
        let piece = |(number, (values, at))| match at {
            0..20 => unit(number, values, "field", format!("{:03}{:03}", at / 4 + 1, at % 4 + 1)),
            20..26 => unit(number, values, "ring", format!("p{}", at - 20)),
            26 => unit(number, values, "field", "dead".into()),
            _ => Piece { map: None, ..unit(number, values, "", String::new()) },
        };
        let pieces = units.into_iter().enumerate().map(piece).collect();
        let (data, state) = (game(5, 4, 5), State { pieces, ..State::default() });
        let [indexed, plain] = [true, false].map(|it| values(&data, &state, &text, it).0);
        prop_assert_eq!(indexed, plain);
    }
}
