//! The quick resolution.

use liege_rules::Text;
use liege_rules::script::Host;

use super::{Battle, COUNTY, MODULE, assert_said};

/// SplitMix64.
struct Chance(u64);

impl Chance {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn row(&mut self, table: &str) -> &'static str {
        let rows = &MODULE.data.tables[table].rows;
        rows.get_index(self.below(rows.len())).unwrap().0
    }
}

impl Host for Chance {
    fn die(&mut self, sides: u32) -> u32 {
        self.below(sides as usize) as u32 + 1
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        None
    }
}

fn fight(battle: &mut Battle, chance: &mut Chance) -> String {
    let county = battle.county;
    let mut said = battle.run(county, "battle", chance, |_, _| ());
    said += &battle.run(county, "quick-battle", chance, |_, _| ());
    let findings = battle.findings();
    assert!(findings.is_empty(), "{said}{findings:#?}");
    said
}

/// Opening rolls of 10 and 2, and then two rounds.
const WORKED: [i32; 6] = [10, 2, 9, 3, 8, 4];

#[test]
fn the_worked_example_of_the_docs() {
    let mut battle = Battle::deployed(1, 1);
    let said = battle.act("quick-battle", &WORKED);
    assert_said(
        &said,
        "Round 1, Charge, at strength 100 against 100: Red rolls 9, edge +2; Blue rolls 3.",
    );
    assert_said(&said, "Round 2, Melee, at strength 94 against 70");
    assert_said(
        &said,
        "Orc Warriors (Blue) breaks, with 55% casualties and morale 3",
    );
    let red = ["casualties", "xp", "nerve"].map(|property| battle.get("#1", property));
    assert_eq!(red, ["12", "3", "0"]);
    assert_eq!(battle.get(COUNTY, "victor"), "red");
    battle.is_legal();
}

#[test]
fn an_altered_result_is_caught() {
    let mut battle = Battle::deployed(1, 1);
    battle.forged("quick-battle", &WORKED, |battle, _| {
        battle.piece("#1").set("casualties", 0);
    });
    battle.breaks("wrong-casualties", "(provisional figure: Quick resolution)");

    let mut battle = Battle::deployed(1, 1);
    battle.forged("quick-battle", &WORKED, |_, outcome| {
        outcome.records.retain(|it| it.what != "roll")
    });
    battle.breaks(
        "wrong-victor",
        "the next record is `battle_end`, but the script gives `roll`",
    );
}

#[test]
fn neutrals_and_rebels_are_fought_too() {
    let mut battle = Battle::of(3, 0);
    battle.county().set("owner", "neutral");
    assert_said(
        &fight(&mut battle, &mut Chance(1)),
        "Surprise: Neutral rolls",
    );

    for (garrison, rebels, owner) in [(4, 1, "blue"), (1, 6, "neutral")] {
        let mut battle = Battle::of(0, garrison);
        battle.county().set("state", "uprising");
        for _ in 0..rebels {
            battle.add("neutral", "human-spearmen").set("levy", true);
        }
        assert!(!fight(&mut battle, &mut Chance(2)).contains("Surprise:"));
        assert_eq!(
            [battle.get(COUNTY, "owner"), battle.get(COUNTY, "state")],
            [owner, "revolt"]
        );
    }
}

fn any_battle(chance: &mut Chance) -> Battle {
    let mut battle = Battle::at(chance.row("county"));
    let neighbours = MODULE.data.tables["county"].rows[battle.county].values["neighbours"].words();
    for work in ["castle", "temple", "road"] {
        battle.county().set(work, chance.one_in(3));
    }
    battle.county().set("scouted", ["red", ""][chance.below(2)]);
    battle.piece(&neighbours[0]).set("owner", "blue");
    battle.piece(&neighbours[1]).set("owner", "red");
    for side in ["red", "blue"] {
        for _ in 0..=chance.below(7) {
            let level = chance.row("levels");
            let xp = &MODULE.data.tables["levels"].rows[level].values["min_xp"];
            let mut unit = battle
                .add(side, chance.row("unit"))
                .set("level", level)
                .set("xp", xp);
            unit = unit.set("casualties", chance.below(3) * chance.below(25));
            unit = unit.set("post", &neighbours[chance.below(2)]);
            for flag in ["armour", "melee_weapons", "missile_weapons", "levy"] {
                unit = unit.set(flag, chance.one_in(4));
            }
            for ability in ["ability1", "ability2"] {
                unit = unit.set(ability, chance.row("unit-abilities"));
            }
        }
        let leader = battle
            .add(side, chance.row("leader"))
            .set("rank", chance.row("leader-ranks"));
        leader.set("ability1", chance.row("leader-abilities"));
        battle.add(side, chance.row("wizard"));
    }
    battle
}

#[test]
fn any_battle_passes_the_audit() {
    let said: String = (0..200)
        .map(|seed| {
            let mut chance = Chance(seed);
            fight(&mut any_battle(&mut chance), &mut chance)
        })
        .collect();
    for words in [
        "Ambush,",
        "Volley,",
        "Charge,",
        "arrives from",
        " falls.",
        "retreat to",
        "Red wins",
        "Blue wins",
    ] {
        assert!(said.contains(words), "no battle had {words:?}");
    }
}

/// How many of 100 scouted attacks in the plains Red wins.
fn wins(attackers: (usize, &str), defenders: (usize, &str), has_castle: bool) -> usize {
    let won = (0..100).filter(|&seed| {
        let mut battle = Battle::of(0, 0);
        battle.county().set("castle", has_castle);
        for (side, (count, id)) in [("red", attackers), ("blue", defenders)] {
            for _ in 0..count {
                battle.add(side, id);
            }
        }
        fight(&mut battle, &mut Chance(seed)).contains("Red wins")
    });
    won.count()
}

#[test]
fn the_odds_are_those_in_the_docs() {
    let docs = std::fs::read_to_string(crate::project::repository("docs/players/corlud-rules.md"))
        .unwrap();
    let (spears, name) = ("human-spearmen", |id: &str| {
        MODULE.data.tables["unit"].rows[id]
            .name
            .get(liege_rules::Lang::En)
    });
    let rows = [
        ((3, spears), (3, spears), false),
        ((4, spears), (3, spears), false),
        ((6, spears), (3, spears), false),
        ((3, spears), (3, spears), true),
        ((6, spears), (3, spears), true),
        ((4, spears), (4, "human-militia"), false),
        ((2, "human-heavy-cavalry"), (5, spears), false),
        ((2, "troll-monsters"), (5, spears), false),
    ]
    .map(|(red, blue, has_castle)| {
        let walls = if has_castle { ", in a castle" } else { "" };
        format!(
            "| {} {} | {} {}{walls} | {} |\n",
            red.0,
            name(red.1),
            blue.0,
            name(blue.1),
            wins(red, blue, has_castle)
        )
    });
    assert_said(&docs, &rows.concat());
}
