//! The scenarios follow the rulebook's set-up, and the provisional tables fit its text.

use liege_rules::{Lang, Piece, State, Value};

use super::game::{MODULE, cell, figure, ruleset};

fn number(piece: &Piece, property: &str) -> i64 {
    piece
        .property(property)
        .and_then(|text| text.parse().ok())
        .expect("a number")
}

fn assert_set_up(state: &State, sides: &[&str]) {
    assert_eq!(ruleset().check_state(&MODULE.data, state), []);
    let homes = state
        .pieces
        .iter()
        .filter(|piece| piece.property("home").is_some_and(|side| !side.is_empty()));
    assert_eq!(homes.count(), sides.len());

    for &side in sides {
        let own = |kind| -> Vec<_> {
            let is_own = |piece: &&Piece| {
                piece.property("owner") == Some(side) && piece.property("kind") == Some(kind)
            };
            state.pieces.iter().filter(is_own).collect()
        };
        let [home] = own("county")[..] else {
            panic!("{side} must start with one county")
        };
        assert_eq!(
            (home.property("home"), home.property("state")),
            (Some(side), Some("pacified"))
        );
        let culture = home.property("culture").expect("a culture");

        let (garrison, troops): (Vec<_>, Vec<_>) = own("unit")
            .into_iter()
            .partition(|unit| unit.property("garrison") == Some("true"));
        assert_eq!(
            garrison
                .iter()
                .map(|unit| unit.property("level"))
                .collect::<Vec<_>>(),
            [Some("veteran")]
        );
        for unit in &troops {
            assert_eq!(
                (
                    unit.property("culture"),
                    unit.property("origin"),
                    number(unit, "xp")
                ),
                (Some(culture), home.property("id"), 1)
            );
            assert_eq!(unit.location, home.location);
        }
        let spent: i64 = troops.iter().map(|unit| number(unit, "cost")).sum();
        let left = figure("set-up", "troop-gold", "value") - spent;
        assert!(left >= 0, "{side} overspent");
        assert_eq!(
            number(own("treasury")[0], "gold"),
            figure("set-up", "treasury", "value") + left,
            "{side}"
        );

        let divisor = usize::try_from(figure("ct10", culture, "sir")).expect("a divisor");
        assert_eq!(own("leader").len(), troops.len() / divisor, "{side}");

        let mut agents = [
            ["exploration_xp", "subversion_xp"].map(|skill| number(own("explorer")[0], skill)),
            ["influence_xp", "assassination_xp"].map(|skill| number(own("diplomat")[0], skill)),
        ];
        agents.sort_unstable();
        assert_eq!(agents, [[1, 1], [6, 6]], "{side}");
    }
}

#[test]
fn two_crowns_follows_the_set_up() {
    assert_set_up(&MODULE.two_crowns, &["red", "blue"]);
}

#[test]
fn four_realms_follows_the_set_up() {
    assert_set_up(&MODULE.four_realms, &["red", "blue", "green", "gold"]);
}

#[test]
fn every_culture_has_a_like_home_which_the_help_names() {
    let help = ["en/module.md", "es/modulo.md"].map(|page| {
        let path = crate::project::repository(&format!("module-src/corlud/help/{page}"));
        std::fs::read_to_string(path).unwrap()
    });
    for culture in MODULE.data.tables["cultures"].rows.keys() {
        let counties = MODULE.data.tables["county"].rows.iter();
        let homes: Vec<_> = counties
            .filter(|(_, county)| {
                county.values.get("home_of").and_then(Value::word) == Some(culture)
            })
            .collect();
        let [(id, home)] = homes[..] else {
            panic!("{culture} must have one home")
        };
        assert_eq!(cell("county", id, "density").word(), Some("moderate"));
        assert!(
            help.iter()
                .all(|page| page.contains(home.name.get(Lang::En))),
            "{id}"
        );
    }
}

/// After 5 turns the settlers are sparse, and a moderate county is dense again after 2.
#[test]
fn repopulation_fits_the_rulebooks_example() {
    let [sparse, moderate, dense] =
        ["sparse", "moderate", "dense"].map(|density| figure("repopulation", density, "turns"));
    assert!(sparse <= 5 && moderate > 5);
    assert_eq!(dense - moderate, 2);
}
