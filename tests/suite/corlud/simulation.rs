//! A short run of `examples/campaigns`.

#[path = "../../../examples/campaigns/bot.rs"]
mod bot;
#[path = "../../../examples/campaigns/campaign.rs"]
mod campaign;
#[path = "../../../examples/campaigns/table.rs"]
pub mod table;
#[path = "../../../examples/campaigns/war.rs"]
mod war;

use super::game::MODULE;
use super::play::summary;

#[test]
fn bots_who_heed_the_modules_warnings_pass_the_audit() {
    let game = campaign::play(
        &MODULE.data,
        &["human", "orc", "troll"],
        1,
        campaign::CENSUS,
        Box::new(|_, _| {}),
    )
    .unwrap();
    assert_eq!(summary(&game.findings), [""; 0]);
    for what in [
        "owner conquest",
        "placed recruit",
        "alliance",
        "battle_end",
        "books",
    ] {
        assert!(
            game.records.contains_key(what),
            "no {what} in {:?}",
            game.records
        );
    }
    let has_grown = |realm: &campaign::Realm| realm.army > realm.first_army && realm.counties > 1;
    assert!(game.realms.iter().any(has_grown), "{:?}", game.realms);
    for realm in &game.realms {
        assert!(
            realm.first_army >= 2 && realm.unpaid == 0,
            "{}: {realm:?}",
            realm.culture
        );
    }
}
