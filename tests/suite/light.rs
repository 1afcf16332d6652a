//! Pieces and scenarios stay small. A save holds each piece's whole definition, and Vassal parses it all.

use std::fs;
use std::path::Path;

use liege_vassal::Piece;
use liege_vassal::module::Module;
use liege_vassal::save::Recording;

use crate::project::{Project, repository, shipped};

const PIECE_LIMIT: usize = 16_000;
const SCENARIO_LIMIT: usize = 100_000;

fn open(file: &Path) -> Module {
    Module::open(fs::read(file).unwrap()).unwrap()
}

/// The name and the file of each scenario.
fn scenarios(module: &Module) -> Vec<(String, Vec<u8>)> {
    let archive = module.archive();
    let names = archive.names().filter(|name| name.ends_with(".vsav"));
    let read = |name: String| (name.clone(), archive.read(&name).unwrap());
    names.map(read).collect()
}

/// The name of every piece that can enter play or is in a scenario, and its bytes in a save.
fn piece_sizes(module: &Module) -> Vec<(String, usize)> {
    let size = |piece: &Piece| (piece.basic_name().into(), piece.encode().unwrap().len());
    let catalogue = module.catalogue();
    let slots = catalogue.definitions().iter();
    let mut sizes: Vec<_> = slots.map(|slot| size(&slot.piece)).collect();
    for (_, save) in scenarios(module) {
        sizes.extend(Recording::open(save).unwrap().pieces().map(size));
    }
    assert!(!sizes.is_empty(), "{} has no pieces", module.name());
    sizes
}

#[test]
fn no_piece_of_a_shipped_game_is_over_16_kb() {
    let folders = fs::read_dir(repository("module-src")).unwrap();
    let mut folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    folders.retain(|folder| folder.join("module.toml").exists());
    assert!(!folders.is_empty());
    let games = folders.iter().map(|it| it.file_name().unwrap());
    let mut modules: Vec<_> = games.map(|it| shipped(it.to_str().unwrap())).collect();

    let project = Project::empty();
    project.run(["init", "starter"]).exits(0);
    project.run(["build", "starter"]).exits(0);
    modules.push(project.path("dist/starter.vmod"));

    let mut heavy = Vec::new();
    for module in modules.iter().map(|file| open(file)) {
        let sizes = piece_sizes(&module).into_iter();
        let (piece, bytes) = sizes.max_by_key(|(_, bytes)| *bytes).unwrap();
        let largest = format!("{}: {piece} takes {bytes} bytes", module.name());
        println!("{largest}");
        heavy.extend((bytes > PIECE_LIMIT).then_some(largest));
    }
    assert_eq!(heavy, [""; 0]);
}

#[test]
fn no_scenario_of_corlud_is_over_100_kb() {
    let scenarios = scenarios(&open(&shipped("corlud")));
    assert_eq!(scenarios.len(), 3);
    for (name, save) in scenarios {
        println!("{name} takes {} bytes", save.len());
        assert!(save.len() <= SCENARIO_LIMIT, "{name}: {} bytes", save.len());
    }
}

/// The size of each piece, in a game of towns that use a table with this many goods.
fn sizes_with_goods(goods: usize, town: &str) -> Vec<(String, usize)> {
    let rows: String = (0..goods)
        .map(|number| format!("{{ id = \"good-{number}\" }},"))
        .collect();
    let source = format!(
        r##"
        format = 1
        name = "Towns"
        version = "1.0.0"
        sides.red = {{ name = "Red", color = "#b3261e" }}
        maps.land.hexes = {{ columns = 4, rows = 4 }}
        tables.goods.rows = [{rows}]
        scenarios.start.pieces = [{{ piece = "town", at = "0101" }}]

        [kinds.town]
        rows = [{{ id = "town" }}]
        {town}
        "##
    );
    let project = Project::empty();
    project.write("towns/module.toml", source);
    project.run(["build", "towns"]).exits(0);
    piece_sizes(&open(&project.path("dist/towns.vmod")))
}

/// Short lists may be submenus, so two long ones are compared, and the longer with a short one.
#[track_caller]
fn assert_no_growth(town: &str) {
    // Numbers that stand for rows or steps may gain a digit.
    const SLACK: usize = 64;
    let [short, long, longer] = [3, 60, 240].map(|goods| sizes_with_goods(goods, town));
    assert_eq!([short.len(), long.len()], [longer.len(); 2]);
    for (((name, short), (_, long)), (_, longer)) in short.iter().zip(&long).zip(&longer) {
        assert!(
            *longer <= long + SLACK && *longer <= 2 * short,
            "{name} takes {short} bytes with 3 goods, {long} with 60 and {longer} with 240"
        );
    }
}

#[test]
fn a_piece_does_not_grow_with_the_choices_of_its_actions() {
    assert_no_growth(
        r#"
        fields.stock = { one_of = "goods", optional = true, change = "scripts" }
        actions.buy = { choose.from = "goods", do = "this.stock = choice" }
        actions.swap = { choose.from = "goods", when = "this.stock != choice", do = "this.stock = choice" }
        "#,
    );
}

#[test]
fn a_piece_does_not_grow_with_the_choices_of_a_field() {
    assert_no_growth(r#"fields.stock = { one_of = "goods", optional = true, change = true }"#);
}

#[test]
fn a_scripted_piece_does_not_grow_with_the_choices_of_a_field() {
    assert_no_growth(
        r#"
        fields.stock = { one_of = "goods", optional = true, change = true }
        actions.burn.do = "this.stock = none"
        "#,
    );
}
