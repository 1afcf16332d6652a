//! Plays the games that [`fair_games`] describes, so that Vassal itself writes each cheat's log.

use std::{env, fs};

use liege_rules::Lang;

use crate::fair_games;
use crate::module::Module;
use crate::project::{Project, repository};
use crate::released::released;
use crate::vassal::{Answer, Engine};

struct Table<'t> {
    engine: Engine,
    project: &'t Project,
}

impl Table<'_> {
    /// Opens a game as a player, whose password is made from their name.
    fn open(&mut self, player: &str, game: &str) {
        self.engine.identify(player, &format!("{player}-s3cret"));
        self.engine.load(&self.project.path(game));
    }

    /// Has a player open `game`, and log `steps` as `log`.
    fn log(&mut self, player: &str, game: &str, log: &str, steps: impl FnOnce(&mut Engine)) {
        self.open(player, game);
        self.engine.begin_log(&self.project.path(log));
        steps(&mut self.engine);
        self.engine.end_log();
    }
}

fn drag(engine: &mut Engine, piece: &str, to: &str) {
    let (piece, spot) = (engine.piece(piece), engine.spot("Field", to));
    engine.drag(&piece, &spot);
}

fn fire(engine: &mut Engine, piece: &str, path: &[&str]) {
    let piece = engine.piece(piece);
    engine.choose(&piece, path);
}

fn plunder(engine: &mut Engine, town: &str, face: u32) {
    engine.with_dice(&[face], |engine| fire(engine, town, &["Plunder"]));
}

fn set_tax(engine: &mut Engine, town: &str, tax: &str) {
    let town = engine.piece(town);
    engine.fire_answering(&town, &["Tax", "Type a number…"], &[Answer::Give(tax)]);
}

fn play_starts(table: &mut Table<'_>) {
    let path = |file| table.project.path(file);
    let (alone, start, blank) = (path("alone.vsav"), path("start.vsav"), path("blank.vsav"));
    table.engine.identify("Ana", "Ana-s3cret");
    table.engine.start("Start");
    table.engine.take_side("Red");
    fire(&mut table.engine, "knight", &["Secret order", "Ambush"]);
    table.engine.save(&alone);
    table.open("Ben", "alone.vsav");
    table.engine.take_side("Blue");
    table.engine.save(&start);
    table.engine.identify("Cai", "");
    table.engine.take_side("Green");
    table.engine.save(&blank);
}

fn play_cheats(table: &mut Table<'_>) {
    table.log("Ben", "start.vsav", "dice.vlog", |engine| {
        plunder(engine, "oakham", 1);
        engine.undo();
        plunder(engine, "oakham", 5);
        engine.roll(&["toolbar", "Pair"], &[1, 2]);
        engine.undo();
        engine.roll(&["toolbar", "Pair"], &[6, 5]);
        engine.roll(&["toolbar", "Fate"], &[97, 12]);
        engine.undo();
    });
    table.log("Ana", "dice.vlog", "dice-appended.vlog", |engine| {
        while engine.step() {}
        engine.roll(&["toolbar", "Pair"], &[3, 3]);
    });
    table.log("Ben", "start.vsav", "rolled.vlog", |engine| {
        plunder(engine, "oakham", 6);
    });
    table.log("Ana", "rolled.vlog", "robbed.vlog", |engine| {
        while engine.step() {}
        engine.undo();
        drag(engine, "knight", "East");
    });
    table.log("Ben", "start.vsav", "secrets.vlog", |engine| {
        engine.press(&["toolbar", "Draw"]);
        engine.undo();
        engine.roll(&["toolbar", "Read the orders"], &[17]);
        engine.undo();
        fire(engine, "archer", &["Secret order", "Retreat"]);
        engine.roll(&["toolbar", "Read the orders"], &[4]);
        engine.with_dice(&[7], |engine| fire(engine, "archer", &["Plot"]));
        engine.undo();
    });
    table.log("Ben", "start.vsav", "pieces.vlog", |engine| {
        drag(engine, "knight", "Ford");
        set_tax(engine, "oakham", "9");
        fire(engine, "oakham", &["Feast"]);
        fire(engine, "knight", &["Secret order", "Retreat"]);
    });
    table.log("Ben", "start.vsav", "deleted.vlog", |engine| {
        drag(engine, "archer", "West");
        fire(engine, "knight", &["Delete"]);
    });
}

fn play_fairly(table: &mut Table<'_>) {
    table.log("Ben", "start.vsav", "honest.vlog", |engine| {
        drag(engine, "archer", "Ford");
        engine.undo();
        drag(engine, "knight", "East");
        engine.undo();
        drag(engine, "knight", "East");
        drag(engine, "knight", "West");
        drag(engine, "wolf", "Ford");
        fire(engine, "archer", &["Secret order", "Retreat"]);
        engine.undo();
        engine.refresh_counters();
        set_tax(engine, "elmstead", "2");
        plunder(engine, "oakham", 3);
        engine.roll(&["toolbar", "Pair"], &[2, 2]);
        drag(engine, "archer", "West");
    });
    // Ana steps through Ben's turn, looks at his roll twice, and then plays her own.
    table.log("Ana", "honest.vlog", "honest-appended.vlog", |engine| {
        engine.chat();
        while !engine.chat().concat().contains("Rolled Pair") {
            assert!(engine.step());
        }
        engine.undo();
        while engine.step() {}
        set_tax(engine, "oakham", "3");
        drag(engine, "knight", "East");
    });
}

fn change_seats(table: &mut Table<'_>) {
    table.log("Ben", "start.vsav", "seats.vlog", |engine| {
        engine.take_side("Green");
        engine.take_side("Blue");
    });
    table.log("Ana", "alone.vsav", "hot-seat.vlog", |engine| {
        drag(engine, "archer", "Ford");
        engine.take_side("Blue");
        drag(engine, "archer", "West");
        engine.take_side("Red");
    });
}

#[test]
fn each_cheat_is_caught_and_honest_play_is_not() {
    let project = play(
        &[play_starts, play_cheats, play_fairly],
        &fair_games::CHECKS,
    );
    record(&project, |name| {
        name.ends_with(".vlog") || name.ends_with(".vsav")
    });
}

#[test]
fn a_change_of_seats_is_caught_in_3_7() {
    let project = play(&[play_starts, change_seats], &fair_games::SEAT_CHECKS);
    record(&project, |name| name.ends_with(".vlog"));
}

fn play(games: &[fn(&mut Table<'_>)], checks: &[fn(&Project)]) -> Project {
    let (module, project) = (Module::of(fair_games::SOURCE), Project::empty());
    let mut table = Table {
        engine: module.open(Lang::En),
        project: &project,
    };
    games.iter().for_each(|game| game(&mut table));
    project.write("duel.vmod", fs::read(&module.file).unwrap());
    checks.iter().for_each(|check| check(&project));
    project
}

/// Copies the files that pass `is_kept` to the suite's folder, if `LIEGE_RECORD` is set.
fn record(project: &Project, is_kept: impl Fn(&str) -> bool) {
    if env::var_os("LIEGE_RECORD").is_none() {
        return;
    }
    for file in fs::read_dir(project.path("")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if is_kept(&name) {
            let kept = repository(fair_games::FOLDER).join(&name);
            fs::copy(project.path(&name), kept).unwrap();
        }
    }
}

#[test]
fn the_first_releases_corlud_is_watched_too() {
    let (module, project) = (released("corlud"), Project::empty());
    project.write("corlud.vmod", fs::read(&module).unwrap());
    let mut engine = Engine::open(&module, Lang::En);
    engine.identify("Ana", "Ana-s3cret");
    engine.start("Two Crowns (2 players)");
    engine.take_side("Red");
    engine.identify("Ben", "Ben-s3cret");
    engine.take_side("Blue");
    engine.begin_log(&project.path("game.vlog"));
    let (own, other) = (engine.piece("treasury-blue"), engine.piece("treasury-red"));
    engine.seed_dice(1);
    engine.fire(&own, &["Roll this season's event"]);
    engine.undo();
    engine.fire_answering(
        &other,
        &["Book an agreed adjustment…"],
        &[Answer::Give("-100")],
    );
    // This one is meant for another side's unit.
    let archers = engine.piece("human-archers");
    engine.fire(&archers, &["Battle", "Morale and special attacks"]);
    engine.end_log();
    let expected = [
        "1 blue game/undone-roll: Ben (Blue) rolled",
        "3 blue game/not-yours: Ben (Blue) handles a piece that belongs to Red: uses “adjust” on Red Treasury",
    ];
    fair_games::assert_faults(&project, "game.vlog", &expected);
}
