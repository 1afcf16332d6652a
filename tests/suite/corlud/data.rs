//! The rules on the module's source.

use liege_rules::{FieldType, Value};

use super::trial::{self, Cases, Trial};
use crate::project::Project;

pub const CASES: Cases = &[
    ("missing-figure", missing_figure),
    ("unordered-levels", unordered_levels),
    ("contrary-culture", contrary_culture),
    ("unplayable-culture", unplayable_culture),
    ("density-cap", density_cap),
    ("home-county", home_county),
    ("foreign-breed", foreign_breed),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    trial::on_data(CASES);
}

fn word(id: &str) -> Value {
    Value::Word(id.into())
}

fn words(ids: &str) -> Value {
    Value::Words(ids.split_whitespace().map(Into::into).collect())
}

fn missing_figure(trial: &mut Trial) {
    trial.legal(|game| game.write("ct10", "elf", "sir", Value::Number(1)));
    trial
        .error(|game| game.write("ct10", "elf", "sir", Value::Number(0)))
        .points_at("ct10.elf.sir");
    trial
        .error(|game| game.write("works", "road", "dense", Value::Number(i64::MAX)))
        .points_at("works.road.dense");
    trial
        .error(|game| game.write("county", "brenna", "culture", word("goblin")))
        .points_at("county.brenna.culture");
    trial
        .error(|game| _ = game.data.tables.shift_remove("ct10"))
        .points_at("ct10..");
    trial
        .error(|game| _ = game.data.tables["ct10"].rows.shift_remove("elf"))
        .points_at("ct10.elf.");
    trial
        .error(|game| _ = game.data.tables["county"].fields.shift_remove("temple"))
        .points_at("county..temple");
    trial
        .error(|game| game.data.tables["unit"].fields["xp"].holds = FieldType::Text)
        .points_at("unit..xp");
}

fn unordered_levels(trial: &mut Trial) {
    trial.legal(|game| game.write("levels", "veteran", "min_xp", Value::Number(7)));
    trial
        .error(|game| game.write("levels", "veteran", "min_xp", Value::Number(6)))
        .points_at("levels.veteran.min_xp");
}

fn contrary_culture(trial: &mut Trial) {
    trial.legal(|game| game.write("cultures", "elf", "led_by", words("elf")));
    trial
        .error(|game| game.write("cultures", "elf", "led_by", words("human")))
        .points_at("cultures.elf.led_by");
    trial
        .error(|game| game.write("cultures", "elf", "refuses", words("elf")))
        .points_at("cultures.elf.refuses");
    trial
        .error(|game| game.write("cultures", "elf", "max_repopulated", word("dense")))
        .points_at("cultures.elf.max_repopulated");
}

fn unplayable_culture(trial: &mut Trial) {
    trial.legal(|game| game.write("set-up", "troop-gold", "value", Value::Number(50)));
    trial
        .warning(|game| game.write("set-up", "troop-gold", "value", Value::Number(49)))
        .points_at("cultures.troll.");
    trial
        .warning(|game| {
            game.data.tables["county"]
                .rows
                .retain(|_, county| county.values["culture"] != word("elf"))
        })
        .says("Elves have no county");
}

fn density_cap(trial: &mut Trial) {
    trial.legal(|game| game.write("county", "keiros", "density", word("dense")));
    for county in ["grimdal", "ilmareth", "ogmund"] {
        trial
            .error(|game| game.write("county", county, "density", word("dense")))
            .points_at(&format!("county.{county}.density"));
    }
}

fn home_county(trial: &mut Trial) {
    trial.legal(|game| game.write("county", "brenna", "home_of", word("human")));
    trial
        .error(|game| game.write("county", "brenna", "home_of", word("elf")))
        .points_at("county.brenna.home_of");
}

fn foreign_breed(trial: &mut Trial) {
    trial.legal(|game| game.write("unit", "orc-archers", "breed", word("uruk")));
    trial
        .error(|game| game.write("unit", "elf-archers", "breed", word("uruk")))
        .points_at("unit.elf-archers.breed");
}

#[test]
fn a_dense_dwarf_county_is_found_at_its_line_beside_other_errors() {
    let project = Project::empty();
    project.copy("module-src/corlud", ".");
    project.edit(
        "counties.csv",
        "mountain,dwarf,sparse",
        "mountain,dwarf,dense",
    );
    project.edit("counties.csv", "forest,human,sparse", "forest,humna,sparse");
    project.edit("provisional/ct10-leaders.toml", "sir = 6", "sir = \"six\"");

    let findings = project
        .run(["check", "--format", "json"])
        .exits(1)
        .findings();
    assert_eq!(findings.len(), 3, "{findings:#?}");
    let dense = findings
        .iter()
        .find(|finding| finding["rule"] == "corlud/density-cap")
        .unwrap();
    let counties = project.text("counties.csv");
    let line = counties
        .lines()
        .position(|line| line.contains("dwarf,dense"))
        .unwrap()
        + 1;
    assert!(dense["file"].as_str().unwrap().ends_with("counties.csv"));
    assert_eq!(dense["line"], line);
}
