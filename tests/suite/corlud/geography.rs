//! The suggested homes are fair, by the measure that `module-src/corlud/README.md` states.

use std::collections::BTreeSet;

use liege_rules::Value;

use super::game::{MODULE, cell, figure};

fn ids(table: &str) -> impl Iterator<Item = &'static str> + use<> {
    MODULE.data.tables[table].rows.keys().map(String::as_str)
}

fn word(county: &str, field: &str) -> Option<&'static str> {
    let row = &MODULE.data.tables["county"].rows[county];
    row.values.get(field)?.word()
}

fn neighbours(county: &str) -> impl Iterator<Item = &'static str> + use<> {
    let Value::Words(ids) = cell("county", county, "neighbours") else {
        panic!("{county} has no list of neighbours");
    };
    ids.iter().map(String::as_str)
}

fn tax(county: &str) -> i64 {
    figure(
        "base-tax",
        word(county, "density").expect("a density"),
        "gold",
    )
}

#[test]
fn every_culture_has_four_counties_of_the_same_total_tax() {
    let holdings = ids("cultures").map(|culture| {
        let own = || ids("county").filter(|county| word(county, "culture") == Some(culture));
        (own().count(), own().map(tax).sum::<i64>())
    });
    assert_eq!(BTreeSet::from_iter(holdings), BTreeSet::from([(4, 250)]));
}

#[test]
fn every_culture_has_one_home_and_all_start_alike() {
    assert_eq!(ids("cultures").count(), 13);
    for culture in ids("cultures") {
        let homes = Vec::from_iter(ids("county").filter(|it| word(it, "home_of") == Some(culture)));
        let [home] = homes[..] else {
            panic!("the homes of {culture} are {homes:?}");
        };
        assert_eq!(word(home, "culture"), Some(culture));
        assert_eq!(word(home, "density"), Some("moderate"), "{home}");

        let around = || neighbours(home);
        let kin = around().filter(|it| word(it, "culture") == Some(culture));
        let gold: i64 = around().map(tax).sum();
        assert!((4..=5).contains(&around().count()), "{home}");
        assert_eq!(kin.count(), 2, "{home}");
        assert!((250..=320).contains(&gold), "{gold} gold around {home}");
        assert!(around().all(|it| word(it, "home_of").is_none()), "{home}");
    }
}
