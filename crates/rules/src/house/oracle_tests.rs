//! Tests moves and traces on random maps, against an oracle that tries every path.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::Fraction;

const COLUMNS: usize = 4;
const ROWS: usize = 3;
const HEXES: usize = COLUMNS * ROWS;
const FORMULAS: &str = "formula foe(h: place) = any(u in unit at h where u.id == \"foe\")
formula zone(h: place) = any(u in unit around h where u.id == \"foe\")";
const COST: &str = "(if road then 1/2 else terrain.cost) + (if zone(left) then 1 else 0)";
const SUPPLY: &str = "can_trace(this, to place.column == 1, blocked by foe(place), \
    not across ridge, costing if road then 1/2 else entered.terrain.cost, within 3)";

/// A map of hexes and its enemies. A hex is its index, column by column.
#[derive(Debug)]
struct World {
    shape: [bool; 2],
    costs: Vec<i32>,
    roads: Vec<[usize; 2]>,
    ridges: Vec<[usize; 2]>,
    foes: Vec<usize>,
}

fn worlds() -> impl Strategy<Value = World> {
    let pairs = || prop::collection::vec([0..HEXES, 0..HEXES], 0..24);
    let costs = prop::collection::vec(1..4, HEXES);
    let foes = prop::collection::vec(0..HEXES, 0..3);
    (any::<[bool; 2]>(), costs, pairs(), pairs(), foes).prop_map(
        |(shape, costs, roads, ridges, foes)| World {
            shape,
            costs,
            roads,
            ridges,
            foes,
        },
    )
}

fn name(hex: usize) -> String {
    format!("{}{}", hex / ROWS + 1, hex % ROWS + 1)
}

fn has(pairs: &[[usize; 2]], a: usize, b: usize) -> bool {
    pairs.contains(&[a, b]) || pairs.contains(&[b, a])
}

impl World {
    /// Whether two hexes touch, by where they would be drawn.
    fn touch(&self, a: usize, b: usize) -> bool {
        let [pointy, odd_shifted] = self.shape;
        let [(ax, ay), (bx, by)] = [a, b].map(|hex| {
            let (column, row) = (hex / ROWS, hex % ROWS);
            let (line, along) = if pointy { (row, column) } else { (column, row) };
            let shift = f64::from(u8::from((line % 2 == 0) == odd_shifted)) / 2.0;
            (line as f64 * 0.866, along as f64 + shift)
        });
        a != b && (ax - bx).powi(2) + (ay - by).powi(2) < 1.1
    }

    fn is_zone(&self, hex: usize) -> bool {
        self.foes.iter().any(|&foe| self.touch(foe, hex))
    }

    /// What the ground of a step costs, in half points.
    fn halves(&self, a: usize, b: usize) -> i32 {
        match has(&self.roads, a, b) {
            true => 1,
            false => 2 * self.costs[b],
        }
    }

    /// The least `price` of the paths that go on from `path` and enter no hex twice.
    fn least(&self, path: &mut Vec<usize>, price: &dyn Fn(&[usize]) -> Option<i32>) -> Option<i32> {
        let mut least = price(path);
        for next in 0..HEXES {
            if self.touch(path[path.len() - 1], next) && !path.contains(&next) {
                path.push(next);
                least = least.into_iter().chain(self.least(path, price)).min();
                path.pop();
            }
        }
        least
    }

    /// The cost of a move in half points, if it is legal.
    fn move_price(&self, path: &[usize]) -> Option<i32> {
        let last = path[path.len() - 1];
        let step = |it: &[usize]| {
            let (a, b) = (it[0], it[1]);
            let is_barred = self.foes.contains(&b) || has(&self.ridges, a, b);
            let is_stopped = self.is_zone(b) && b != last;
            (!is_barred && !is_stopped).then(|| self.halves(a, b) + 2 * i32::from(self.is_zone(a)))
        };
        path.windows(2).map(step).sum()
    }

    fn supply_price(&self, path: &[usize]) -> Option<i32> {
        let step = |it: &[usize]| {
            let is_barred = self.foes.contains(&it[1]) || has(&self.ridges, it[0], it[1]);
            (!is_barred).then(|| self.halves(it[0], it[1]))
        };
        let price: Option<i32> = path.windows(2).map(step).sum();
        price.filter(|_| path[path.len() - 1] < ROWS)
    }

    fn game(&self, each: Value, holds: &str) -> GameData {
        let numbers = |count| Vec::from_iter((1..=count).map(|it: usize| it.to_string()));
        let row = |id: &str, values| json!({ "name": { "en": id }, "values": values });
        let terrains = (1..4).map(|it| (format!("t{it}"), row("t", json!({ "cost": it }))));
        let terrain = (0..HEXES).map(|it| (name(it), json!(format!("t{}", self.costs[it]))));
        let pairs = |all: &[[usize; 2]]| {
            let touching = all.iter().filter(|[a, b]| self.touch(*a, *b));
            Vec::from_iter(touching.map(|&[a, b]| [a.min(b), a.max(b)].map(name)))
        };
        let [pointy, odd_shifted] = self.shape;
        let data = json!({
            "tables": {
                "ground": {
                    "name": {}, "fields": { "cost": { "name": {}, "type": { "number": {} } } },
                    "rows": serde_json::Map::from_iter(terrains),
                },
                "unit": {
                    "name": {}, "is_kind": true, "fields": {},
                    "rows": { "own": row("own", json!({})), "foe": row("foe", json!({})) },
                },
            },
            "maps": { "field": {
                "name": { "en": "field" }, "terrains": "ground", "terrain": serde_json::Map::from_iter(terrain),
                "roads": pairs(&self.roads), "other_ways": { "ridge": pairs(&self.ridges) },
                "grid": {
                    "shape": { "hexes": { "pointy": pointy, "odd_shifted": odd_shifted } },
                    "columns": numbers(COLUMNS), "rows": numbers(ROWS), "row_first": false, "prefix": "", "separator": "",
                },
            } },
            "scripts": { "library": [FORMULAS], "actions": [] },
            "rules": { "rule": {
                "each": each, "holds": holds, "severity": "error", "message": { "en": "{this.place}" },
                "division": { "exact": { "except": [] } },
            } },
        });
        serde_json::from_value(data).expect("game data")
    }

    /// The position with units of our own in these hexes, and then the enemies.
    fn state(&self, own: impl IntoIterator<Item = usize>) -> State {
        let own = own.into_iter().map(|hex| ("own", hex));
        let all = own.chain(self.foes.iter().map(|&hex| ("foe", hex)));
        let piece = |(number, (id, hex)): (usize, (&str, usize))| Piece {
            id: number.to_string(),
            map: Some("field".into()),
            location: Some(name(hex)),
            properties: [("kind".into(), "unit".into()), ("id".into(), id.into())].into(),
            ..Piece::default()
        };
        State {
            pieces: all.enumerate().map(piece).collect(),
            ..State::default()
        }
    }
}

fn hexes_of(path: &crate::Path) -> Vec<usize> {
    let hex = |place: &Text| (0..HEXES).find(|&it| place.matches(&name(it)));
    path.places.iter().flat_map(hex).collect()
}

fn in_halves(cost: Fraction) -> String {
    cost.checked_add(cost).expect("a small cost").to_string()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_move_costs_the_least_of_all_its_legal_paths(world in worlds(), from in 0..HEXES, by in 1..HEXES) {
        let to = (from + by) % HEXES;
        let limit = |when, stops| json!({ "when": when, "stops": stops, "because": null });
        let limits = [limit("foe(entered) or ridge", false), limit("zone(entered)", true)];
        let each = json!({ "move": { "kind": "unit", "map": "field", "cost": COST, "limits": limits } });
        let (data, state) = (world.game(each, "cost < 0"), world.state([to]));
        let house = HouseRules::new(&data);
        let (rule, pieces, fuel) = (&house.rules[0], PieceIndex::new(&data, &state.pieces), Cell::new(FUEL));
        let evaluator = house.evaluator(rule, &state, &pieces, &fuel);
        let finding = rule.check_move(&evaluator, &state.pieces[0], [&name(from), &name(to)]);
        let paths = finding.expect("no error").expect("no move is free").paths;

        let price = |path: &[usize]| path.ends_with(&[to]).then(|| world.move_price(path))?;
        let least = world.least(&mut vec![from], &price);
        let open = paths.iter().find(|it| it.obstacle.is_none());
        prop_assert_eq!(open.and_then(|it| it.cost).map(in_halves), least.map(|it| it.to_string()));
        for path in &paths {
            let hexes = hexes_of(path);
            prop_assert!(hexes[0] == from && hexes.windows(2).all(|it| world.touch(it[0], it[1])));
            prop_assert_eq!(price(&hexes), least.filter(|_| path.obstacle.is_none()));
        }
    }

    /// With a unit in every hex, the later traces are answered by one search back from the goals.
    #[test]
    fn a_trace_holds_if_any_open_path_is_short_enough(world in worlds()) {
        let (data, state) = (world.game(json!({ "piece": "unit" }), SUPPLY), world.state(0..HEXES));
        let house = HouseRules::new(&data);
        let findings = house.check_rule(&house.rules[0], &state).expect("no error");
        let found = Vec::from_iter(findings.iter().map(|it| it.message.get(Lang::En).to_owned()));

        let least = |hex| world.least(&mut vec![hex], &|path| world.supply_price(path));
        let cut_off = (0..HEXES).filter(|&hex| least(hex).is_none_or(|it| it > 6));
        prop_assert_eq!(found, Vec::from_iter(cut_off.map(name)));
        for path in findings.iter().flat_map(|it| &it.paths) {
            let hexes = hexes_of(path);
            prop_assert_eq!(world.supply_price(&hexes), least(hexes[0]).filter(|_| path.obstacle.is_none()));
        }
    }
}
