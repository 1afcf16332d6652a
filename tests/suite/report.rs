//! `liege report`

use std::collections::{BTreeSet, HashMap};

use liege_rules::auditor::Auditor;
use liege_rules::{GameData, Piece, Record, State};
use serde_json::json;

use crate::games::table;
use crate::logs::game;
use crate::patrol;
use crate::project::{Project, repository};
use crate::recorded::recordings;

fn page(project: &Project, args: &str) -> String {
    let args = ["report", "--out", "page.html"]
        .into_iter()
        .chain(args.split(' '));
    assert_eq!(project.run(args).exits(0).stdout, "");
    project.text("page.html")
}

#[track_caller]
fn has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no {part:?}");
    }
}

#[test]
fn it_has_the_owners_the_forces_the_series_and_the_findings() {
    let project = game();
    has(
        &page(&project, "1.vlog 2-tampered.vlog"),
        &[
            "<html lang=\"en\">",
            "href=\"data:image/",
            "<title>West: Red</title>",
            "<title>east: Foot</title>",
            "<title>Red, Start: 2</title>",
            "<title>Red, year 1: 3</title>",
            "game&#x2f;broken-log",
            "This log neither continues nor repeats",
        ],
    );
    has(
        &page(&project, "1.vlog 2-tampered.vlog --lang es"),
        &[
            "<html lang=\"es\">",
            "Oeste: Rojo",
            "Peones",
            "ni continúa ni repite",
        ],
    );
}

#[test]
fn a_finding_has_a_pin_where_its_piece_is() {
    let project = game();
    let mut export = project.run(["export", "1.vlog"]).json();
    export["pieces"][0]["location"] = json!("Wets");
    project.write("game.json", export.to_string());
    let (x, y) = (&export["pieces"][0]["x"], &export["pieces"][0]["y"]);
    let page = page(&project, "game.json");
    let (before_pin, _) = page
        .split_once("<a class=\"flag error\" href=\"#finding-1\"")
        .unwrap();
    let spot = before_pin.rsplit("<g ").next().unwrap();
    assert!(spot.contains(&format!("translate({x} {y})")), "{spot}");
}

#[test]
fn text_from_a_game_stays_text_and_nothing_is_fetched() {
    let (project, attack) = (game(), "\"><script>alert(1)</script>");
    let mut export = project.run(["export", "1.vlog"]).json();
    export["players"][0]["name"] = json!(attack);
    let piece = json!({"name": attack, "map": "Land", "location": attack});
    export["pieces"].as_array_mut().unwrap().push(piece);
    project.write("game.json", export.to_string());
    let waiver = format!("format = 1\n[[waive]]\nrule = 'game/no-rules'\nreason = '{attack}'");
    let page = page(project.write("waivers.toml", waiver), "game.json");
    assert!(page.matches("&lt;script&gt;").count() >= 4);
    let viewer = std::fs::read_to_string(repository("templates/report/viewer.js")).unwrap();
    let page = page.replace(&format!("<script>{viewer}</script>"), "");
    let page = page.replacen("<script type=\"application/json\"", "", 1);
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("url("));
    let links = page.split("href=\"").skip(1);
    assert!(
        links
            .into_iter()
            .all(|link| link.starts_with('#') || link.starts_with("data:"))
    );
}

#[test]
fn anyones_module_gets_its_map_and_pieces_and_keeps_its_secrets() {
    let project = table();
    let onlooker = page(&project, "game.vsav");
    has(
        &onlooker,
        &[
            "<figcaption>Field</figcaption>",
            "<title>A1: Tank",
            "Hidden things are left out",
        ],
    );
    assert!(!onlooker.contains("Spy"));
    has(&page(&project, "game.vsav --reveal"), &["Spy"]);
}

/// Only the piles that a step may have changed are drawn again.
#[test]
fn a_logs_last_maps_are_those_of_the_save_where_it_ends() {
    let project = recordings();
    let [log, save] = ["legal.vlog", "legal.vsav"].map(|game| {
        let page = page(&project, game);
        let symbols = page.split("<symbol id=").skip(1);
        let images = HashMap::<_, _>::from_iter(symbols.map(|it| it.split_once('>').unwrap()));
        let image = |number| {
            images[&*format!("\"image-{number}\"")]
                .split_once("</symbol>")
                .unwrap()
                .0
        };
        let (_, maps) = page.split_once("<figure class=\"still\">").unwrap();
        let counters = maps.split_once("class=\"replay").unwrap().0.lines();
        let counters = counters.filter(|it| it.starts_with("<g ") && it.contains("#image-"));
        // An image's number depends on the steps before, so its bytes stand in for it.
        BTreeSet::from_iter(counters.map(|counter| {
            let mut parts = counter.split("#image-");
            let start = parts.next().unwrap().to_owned();
            let uses = parts.map(|it| it.split_once('"').unwrap());
            (
                start,
                Vec::from_iter(
                    uses.map(|(number, rest)| format!("{}{rest}", image(number.to_owned()))),
                ),
            )
        }))
    });
    assert!(save.len() > 50);
    let wrong = Vec::from_iter(log.symmetric_difference(&save).map(|it| &it.0));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_grid_is_drawn_only_if_vassal_draws_it() {
    let project = table();
    let has_grid = || {
        let page = page(&project, "game.vsav");
        [">D3</text>", "400 300 300 300"].map(|it| page.contains(it))
    };
    assert_eq!(has_grid(), [false; 2]);
    let edits = [
        ("dx=\"100\"", "visible=\"true\" dx=\"100\""),
        ("hType=\"A\"", "visible=\"true\" hType=\"A\""),
    ];
    project.write("patrol.vmod", patrol::module(&edits));
    assert_eq!(has_grid(), [true; 2]);
}

#[test]
fn the_waivers_that_it_offers_can_be_pasted_one_after_another() {
    let (project, games) = (game(), "1.vlog 2-tampered.vlog");
    let page = page(&project, &format!("{games} --all"))
        .replace("&quot;", "\"")
        .replace("&#x2f;", "/");
    let waivers = page
        .split("<pre>")
        .skip(1)
        .map(|it| it.split_once("</pre>").unwrap().0);
    let validate = || project.run(format!("validate --deny-warnings {games}").split(' '));
    validate().exits(1);
    project.write("waivers.toml", String::from_iter(waivers));
    assert!(!validate().exits(0).stdout.contains("unused-waiver"));
}

#[test]
fn it_never_overwrites_what_it_reads() {
    let project = game();
    for input in ["1.vlog", "scripted.vmod"] {
        let before = project.read(input);
        project
            .run(["report", "1.vlog", "--out", input])
            .fails_with("would overwrite");
        assert_eq!(project.read(input), before);
    }
}

#[test]
fn corluds_books_explain_a_seasons_gold() {
    let with_gold = |gold: &str| {
        let (mut state, mut treasury) = (State::default(), Piece::default());
        let properties = [("kind", "treasury"), ("owner", "red"), ("gold", gold)];
        treasury.properties = properties
            .map(|(key, value)| (key.into(), value.into()))
            .into();
        state.pieces.push(treasury);
        state
    };
    let records = [
        "1 gold side=red reason=tax amount=0 local=90 county=valmarca",
        "2 gold side=red reason=recruit amount=0 local=-20 county=valmarca",
        "3 books side=red takings=70 tribute=5 upkeep=15 saved=30",
        "4 gold side=red reason=books amount=30 local=0 county=",
    ];
    let data = GameData::default();
    let mut auditor = Auditor::new(&data, liege_games::ruleset("corlud"), with_gold("100"));
    auditor.start_statistics();
    auditor.step_to(
        &with_gold("130"),
        records.map(|it| Record::parse(it).unwrap()).into(),
    );
    let periods = auditor.finish_statistics();
    let gold = periods
        .iter()
        .map(|it| it.standings.statistics[0].of_side("red"));
    assert_eq!(gold.collect::<Vec<_>>(), [100, 130]);
    let lines = periods[1].entries.iter();
    let lines: Vec<_> = lines
        .map(|it| (it.heading.get(Default::default()), it.amount))
        .collect();
    assert_eq!(
        lines,
        [
            ("Taxes", 90),
            ("Troops", -20),
            ("Tribute", 5),
            ("Upkeep", -15),
            ("Not saved", -30)
        ]
    );
}
