//! A game master makes characters and units in Poniente and Combate avanzado, and plays them.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Engine, Piece};

/// A game with nothing set up, and a log of it, in the game master's seat.
struct OwnGame {
    module: &'static Module,
    engine: Engine,
    project: Project,
}

impl OwnGame {
    fn start(folder: &'static str, seat: &str) -> Self {
        let (module, project) = (Module::of(folder), Project::empty());
        let mut engine = module.open(Lang::En);
        engine.new_game();
        engine.take_side(seat);
        engine.begin_log(&project.path("game.vlog"));
        Self {
            module,
            engine,
            project,
        }
    }

    /// Takes a piece from the palette, names it, and uses these entries with their answers.
    fn make(&mut self, id: &str, at: &str, name: &str, entries: &[&[&str]]) -> Piece {
        let piece = self.module.bring(&mut self.engine, id, at);
        self.engine.choose(&piece, &["Rename", name]);
        for entry in entries {
            self.engine.choose(&piece, entry);
        }
        self.engine.reread(&piece)
    }

    /// Uses an entry against a target, and returns the chat.
    fn against(&mut self, target: &Piece, piece: &Piece, entry: &[&str], faces: &[u32]) -> String {
        self.engine.choose(target, &["Make the target"]);
        self.engine.chat();
        self.engine
            .with_dice(faces, |engine| engine.choose(piece, entry));
        self.engine.chat().join("\n")
    }

    /// Checks that the log is clean. Then returns what `validate` says once `cheat` is done.
    fn verdict_after(mut self, piece: &Piece, cheat: &[&str]) -> String {
        self.engine
            .screenshot(&format!("own-game-{}", self.module.id));
        self.engine.end_log();
        let clean = self.module.run(
            &self.project,
            &["validate", "game.vlog", "--format", "json"],
        );
        assert_eq!(clean.exits(0).rules(), [""; 0]);
        self.engine.choose(piece, cheat);
        self.engine.save(&self.project.path("game.vsav"));
        self.module
            .run(&self.project, &["validate", "game.vsav"])
            .exits(1)
            .stdout
    }
}

#[test]
fn a_narrator_makes_a_character_and_a_unit_whose_own_ranks_count() {
    let mut game = OwnGame::start("module-src/poniente", "Narrator");
    let sheet: [&[&str]; 6] = [
        &["Character sheet", "Start a blank one"],
        &["Set a rank", "Fighting", "4"],
        &["Set a rank", "Endurance", "5"],
        &["Set a rank", "Agility", "3"],
        &["Set a specialty", "Hand weapons", "2"],
        &["In the main hand", "Sword"],
    ];
    let knight = game.make("ser-aldric", "0503", "Ser Tomás", &sheet);
    assert_eq!(["health", "defence"].map(|it| knight.get(it)), ["15", "7"]);
    let role = ["Circumstances", "Role in war", "Commander"];
    let lady = game.make("lady-merewen", "0603", "Lady Isabel de la Fuente", &[&role]);

    let sheet: [&[&str]; 3] = [
        &["Unit sheet", "Endurance", "4"],
        &["Unit sheet", "Defence", "19"],
        &["Muster at full Health"],
    ];
    let pikes = game.make("spearmen", "0903", "1/506 Pikes", &sheet);
    assert_eq!(pikes.get("health"), "12");
    let horse = game.make("knights", "1003", "The Grey Company", &[]);
    let chat = game.against(&pikes, &horse, &["Give an order", "Charge"], &[5; 5]);
    assert!(
        chat.contains("It attacks 1/506 Pikes") && chat.contains("Against 19"),
        "{chat}"
    );

    let chat = game.against(
        &lady,
        &knight,
        &["Attack the target", "Plain attack"],
        &[3; 6],
    );
    assert!(
        chat.contains("4D+2B") && chat.contains("Lady Isabel de la Fuente takes"),
        "{chat}"
    );

    let verdict = game.verdict_after(&knight, &["Correct", "Defence", "12"]);
    assert!(
        verdict.contains("Ser Tomás has Defence 12, but should have 7"),
        "{verdict}"
    );
}

#[test]
fn a_game_master_makes_a_fighter_and_a_battalion_whose_own_figures_count() {
    let mut game = OwnGame::start("module-src/combate-avanzado", "Game master");
    let sheet: [&[&str]; 3] = [
        &["Character sheet", "Dexterity", "9"],
        &["Character sheet", "Alertness", "8"],
        &["Character sheet", "Martial art", "Judo"],
    ];
    let fighter = game.make("thug", "0503", "Inés la Roja", &sheet);
    assert!(
        game.engine
            .offered(&fighter, &["Martial arts"])
            .contains(&"Throw".to_owned())
    );
    // Her crowbar takes 1 from Dexterity + Alertness.
    let chat = game.against(&fighter, &fighter, &["Roll initiative"], &[5]);
    assert!(chat.contains("Inés la Roja: 16 + 5 = 21"), "{chat}");

    let sheet: [&[&str]; 3] = [
        &["Set a figure", "Full strength", "900"],
        &["Set a figure", "Skill", "7"],
        &["Set a figure", "Best Will", "10"],
    ];
    let tercio = game.make("pikemen", "0703", "Tercio viejo de Nápoles", &sheet);
    let figures = [
        "soldiers", "vitality", "damage", "attack", "defence", "morale",
    ];
    assert_eq!(
        figures.map(|it| tercio.get(it)),
        ["900", "540", "9", "12", "10", "13"]
    );

    let verdict = game.verdict_after(&tercio, &["Correct", "Morale", "20"]);
    assert!(
        verdict.contains("Tercio viejo de Nápoles has Morale 20"),
        "{verdict}"
    );
}
