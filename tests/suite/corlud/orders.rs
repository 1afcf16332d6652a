//! Orders as the module carries them out, done marks, and standing choices.

use liege_rules::Lang;
use liege_rules::script::{Call, Program};

use super::play::{HOME, PEAKS, PURSE, Play, TOWN, WOODS, start};

const FAR: &str = "corvant";

/// What a case changes in the starting position.
type Arrange<'a> = &'a dyn Fn(&mut Play);

impl Play {
    /// The player of `side` presses Done, with no events and every county Calm or better.
    #[track_caller]
    fn done(&mut self, side: &str) -> &mut Self {
        side.clone_into(&mut self.player);
        if self.chance.loaded.is_empty() {
            self.dice(&[60; 60]);
        }
        self.menu("", "done.mark", "").dice(&[])
    }

    #[track_caller]
    fn choose(&mut self, side: &str, entry: &str) -> &mut Self {
        side.clone_into(&mut self.player);
        self.menu("", "standing.choices", entry)
    }

    /// The phase, and the sides whose move it is.
    fn waiting(&self) -> (&str, Vec<&'static str>) {
        let is_awaited = |side: &&str| {
            let awaited = self.state.properties.get(&format!("side.{side}.awaited"));
            awaited.is_some_and(|it| it == "true")
        };
        let sides = ["red", "blue", "green"].into_iter().filter(is_awaited);
        (self.phase(), sides.collect())
    }

    /// Red orders its spearmen to a county, and both sides are done.
    fn attack(&mut self, county: &str) -> &mut Self {
        self.during("orders").player = "red".into();
        self.order(&[self.spears()], ["order", ""], county).unwrap();
        let dice = std::mem::take(&mut self.chance.loaded);
        self.done("red").chance.loaded = dice;
        self.done("blue")
    }

    /// What the chat would say in English to an entry of a piece's menu.
    #[track_caller]
    fn would_say(&mut self, piece: &str, action: &str) -> Vec<String> {
        let call = Call {
            action,
            piece,
            choice: "",
            player: &self.player,
        };
        let program = Program::new(self.data).unwrap();
        let said = program
            .run(call, &mut self.state.clone(), &mut self.chance)
            .unwrap()
            .said;
        said.iter().map(|it| it.get(Lang::En).to_owned()).collect()
    }

    fn levies(&self) -> usize {
        let units = self.pieces("unit");
        units
            .filter(|it| it.property("levy") == Some("true"))
            .count()
    }
}

#[test]
fn phases_that_need_nobody_run_on_by_themselves() {
    let mut play = start();
    assert_eq!(play.done("blue").waiting(), ("orders", vec!["red", "blue"]));
    assert_eq!(play.done("red").waiting(), ("orders", vec!["blue"]));
    assert_eq!(play.done("red").waiting(), ("orders", vec!["blue"]));
    assert_eq!(
        play.done("blue").waiting(),
        ("administration", vec!["red", "blue"])
    );
    assert_eq!(play.done("blue").waiting(), ("administration", vec!["red"]));
    assert_eq!(play.done("red").waiting(), ("orders", vec!["red", "blue"]));
    assert_eq!(play.is_clean().state.properties["season"], "Summer");
}

#[test]
fn done_does_not_end_a_phase_with_a_battle_or_an_uprising_unfought() {
    let mut play = start();
    assert_eq!(play.attack(TOWN).waiting(), ("armies", vec!["red"]));
    assert_eq!(play.done("red").waiting(), ("armies", vec!["red"]));
    assert_eq!(play.last("warning").get("about"), Some("unfought"));
    play.dice(&[6, 6])
        .menu(TOWN, "battle", "")
        .menu(TOWN, "call-off", "");
    assert_eq!(play.waiting(), ("armies", vec![]));
    assert_eq!(play.done("red").is_clean().phase(), "administration");

    let mut play = start();
    play.during("county-state")
        .given(TOWN, &[("owner", "red"), ("state", "unrest")]);
    assert_eq!(
        play.dice(&[1, 100, 90]).done("blue").waiting(),
        ("county-state", vec!["red"])
    );
    assert_eq!(play.done("red").waiting(), ("county-state", vec!["red"]));
}

#[test]
fn a_finished_game_stops() {
    let mut play = start();
    play.during("county-state").given(PURSE, &[("reign", "1")]);
    assert_eq!(play.done("red").waiting(), ("events", vec![]));
    assert_eq!(play.done("red").is_clean().phase(), "events");
}

#[test]
fn a_march_goes_as_far_as_its_points_allow() {
    let paved = |play: &mut Play| {
        for county in [HOME, TOWN, FAR] {
            play.given(county, &[("road", "true")]);
        }
    };
    let cases: [(Arrange, &str, &str); 7] = [
        (&|_| (), TOWN, TOWN),
        (&|_| (), "gorzug", HOME),
        (&|play| _ = play.holding(TOWN), FAR, HOME),
        (&paved, FAR, HOME),
        (&|play| paved(play.holding(TOWN)), FAR, FAR),
        (
            &|play| paved(play.holding(TOWN).given(PURSE, &[("event", "storms")])),
            FAR,
            HOME,
        ),
        (
            &|play| _ = play.given(&play.spears(), &[("disabled", "true")]),
            TOWN,
            HOME,
        ),
    ];
    for (number, (arrange, target, end)) in cases.into_iter().enumerate() {
        let mut play = start();
        let spears = play.spears();
        arrange(&mut play);
        play.send(&spears, target).is_clean();
        assert_eq!(play.county_of(&spears), end, "case {number}");
    }
}

#[test]
fn an_order_that_is_too_far_is_stamped_and_a_new_one_replaces_it() {
    let mut play = start();
    let spears = play.during("orders").spears();
    let stamps = |play: &Play| {
        let orders = play.pieces("order");
        Vec::from_iter(orders.map(|it| it.properties["too_far"].to_owned()))
    };
    play.order(&[&spears], ["order", ""], FAR).unwrap();
    assert_eq!(stamps(&play), ["true"]);
    play.order(&[&spears], ["order", ""], TOWN).unwrap();
    assert_eq!(stamps(&play), ["false"]);
    assert_eq!(play.next_phase().county_of(&spears), TOWN);
    assert_eq!(stamps(&play), [""; 0]);
}

#[test]
fn mountains_take_two_seasons_and_one_order() {
    let mut play = start();
    let spears = play.holding(PEAKS).spears();
    assert_eq!(play.send(&spears, PEAKS).county_of(&spears), HOME);
    assert_eq!(play.end_phases(6).is_clean().county_of(&spears), PEAKS);

    let mut play = start();
    play.holding(PEAKS).send(&spears, PEAKS).end_phases(4);
    assert_eq!(play.send(&spears, HOME).county_of(&spears), HOME);
    assert_eq!(play.end_phases(6).is_clean().county_of(&spears), HOME);

    let mut play = start();
    let orcs = play.first("orc-infantry");
    play.player = "blue".into();
    assert_eq!(
        play.send(&orcs, "pholon").is_clean().county_of(&orcs),
        "pholon"
    );
}

#[test]
fn an_order_lapses_with_its_bearer_or_its_purpose() {
    let mut play = start();
    let [explorer, diplomat] = ["human-explorer", "human-diplomat"].map(|it| play.first(it));
    play.during("orders");
    play.order(&[&explorer], ["halt-work", ""], TOWN).unwrap();
    play.order(&[&diplomat], ["ally", ""], WOODS).unwrap();
    play.menu(&diplomat, "eliminate", "")
        .next_phase()
        .is_clean();
    assert!(play.log.iter().all(|it| it.what != "agent"));
    assert_eq!(play.county_of(&explorer), TOWN);
}

#[test]
fn a_sabotaged_unit_does_not_march() {
    let mut play = start();
    let orcs = play.during("orders").first("orc-infantry");
    play.menu(&orcs, "sabotage", "").player = "blue".into();
    play.dice(&[100, 60]).send(&orcs, "mokdush").is_clean();
    assert_eq!(play.county_of(&orcs), "gorzug");
    assert_eq!(play.county_of(&play.first("human-explorer")), "gorzug");
}

#[test]
fn levies_follow_their_owners_standing_choice() {
    for (entry, levies) in [
        ("levies-always", 6),
        ("levies-home", 0),
        ("levies-never", 0),
    ] {
        let mut play = start();
        play.given(TOWN, &[("owner", "blue")]).choose("blue", entry);
        assert_eq!(play.attack(TOWN).is_clean().levies(), levies, "{entry}");
    }
}

#[test]
fn the_spoils_follow_the_winners_standing_choice() {
    for (entry, phase, owner, loot) in [
        ("spoils-ask", "armies", "neutral", 0),
        ("spoils-conquer", "administration", "red", 0),
        ("spoils-plunder", "administration", "neutral", 40),
    ] {
        let mut play = start();
        play.given(WOODS, &[("levied", "1")])
            .choose("red", entry)
            .attack(WOODS)
            .is_clean();
        let found = (
            play.phase(),
            play.get(WOODS, "owner"),
            play.number(PURSE, "gold"),
        );
        assert_eq!(found, (phase, owner, 115 + loot), "{entry}");
    }
}

#[test]
fn a_battle_is_resolved_at_once_only_if_both_sides_want_that() {
    for (sides, battles) in [(&["red"][..], 0), (&["red", "blue"], 1)] {
        let mut play = start();
        play.given(TOWN, &[("owner", "blue")]);
        for side in sides {
            play.choose(side, "battles-quick");
        }
        play.dice(&[5; 60]).attack(TOWN).is_clean();
        let ended = play.log.iter().filter(|it| it.what == "battle_end");
        assert_eq!(ended.count(), battles, "{sides:?}");
    }
}

/// Red's spearmen attack the town from an ally, and lose next to their capital.
fn lose_from_an_ally(entry: &str) -> Play {
    let mut play = start();
    let spears = play.spears();
    play.given("tikkith", &[("ally", "red")])
        .posted(&spears, "tikkith");
    play.choose("red", entry).attack(TOWN).player = "red".into();
    play.dice(&[9, 7])
        .menu(TOWN, "battle", "")
        .menu(TOWN, "battle-turn", "");
    play.menu(TOWN, "end-battle", "defender");
    play
}

#[test]
fn the_loser_chooses_the_retreat_and_prefers_its_own_counties() {
    let spears = &start().spears();
    for (entry, refuge, awaited) in [
        ("retreat-own", HOME, &[][..]),
        ("retreat-back", "tikkith", &[]),
        ("retreat-ask", HOME, &["red"]),
    ] {
        let mut play = lose_from_an_ally(entry);
        assert_eq!(play.is_clean().county_of(spears), refuge, "{entry}");
        assert_eq!(play.waiting().1, awaited, "{entry}");
    }

    let mut play = lose_from_an_ally("retreat-own");
    play.done("red").drag(&[spears], "tikkith");
    play.is_clean().drag(&[spears], FAR);
    assert_eq!(play.auditor.finish()[0].rule, "corlud/against-orders");
}

#[test]
fn nobody_waits_for_a_loser_with_one_refuge_and_a_wrong_one_is_warned_of() {
    let mut play = start();
    let spears = play.spears();
    play.choose("red", "retreat-ask").attack(TOWN).player = "red".into();
    play.dice(&[9, 7]).menu(TOWN, "battle", "");
    play.menu(TOWN, "battle-turn", "")
        .menu(TOWN, "end-battle", "defender");
    assert_eq!(play.county_of(&spears), HOME);
    assert_eq!(play.waiting().1, [""; 0]);
    play.drag(&[&spears], WOODS);
    let said = play.would_say(&spears, "stray");
    assert!(
        said[0].contains("only to a neighbour of the battle"),
        "{said:?}"
    );
}

#[test]
fn the_sides_take_turns_to_attack_first() {
    for (season, first, second) in [("spring", "red", "blue"), ("summer", "blue", "red")] {
        let mut play = start();
        let [spears, orcs] = [play.spears(), play.first("orc-infantry")];
        let levied = if season == "spring" { "1" } else { "2" };
        play.at("season", season)
            .given(WOODS, &[("levied", levied)]);
        play.posted(&orcs, "tikkith").during("orders");
        for (side, unit) in [("red", spears), ("blue", orcs)] {
            play.choose(side, "spoils-conquer");
            play.order(&[unit], ["order", ""], WOODS).unwrap();
        }
        play.done("red").done("blue");
        assert_eq!(play.get(WOODS, "owner"), first);
        assert_eq!(play.waiting(), ("armies", vec![second]));
    }
}

#[test]
fn the_chat_works_a_tax_out() {
    let mut play = start();
    play.during("administration");
    let usual = "Valmarca yields 70 gold: 70 × 100% (tax level: Normal).";
    assert_eq!(play.would_say(HOME, "collect"), [usual]);
    play.given(
        HOME,
        &[("tax", "high"), ("temple", "true"), ("tax_change", "50")],
    );
    let changed = "Valmarca yields 141 gold: 70 × 150% (tax level: High) × 90% (works and culture) × 150% (events and agents).";
    assert_eq!(play.would_say(HOME, "collect"), [changed]);
}

#[test]
fn a_lost_battle_costs_no_leader_and_gives_no_warning() {
    let mut play = start();
    for row in ["human-militia", "human-archers"] {
        let unit = play.first(row);
        play.during("armies").menu(&unit, "eliminate", "");
    }
    play.end_phases(6).is_clean();
}

#[test]
fn a_player_with_no_side_conquers_nothing_where_there_is_no_army() {
    let mut play = start();
    play.during("armies").player.clear();
    play.menu(TOWN, "conquer", "").is_clean();
    assert_eq!(play.get(TOWN, "owner"), "neutral");
}
