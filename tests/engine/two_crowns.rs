//! Seasons of Corlud's Two Crowns, played by Red through the menus, with the cost of each step.
//!
//! It goes by labels alone, so it plays the module of the first release as well as today's.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::vassal::{Click, Engine, Piece};

pub const SCENARIO: &str = "Two Crowns (2 players)";
pub const NEXT_PHASE: &str = "Next phase";
const MAP: &str = "Corlud";
const FULL_ARMY: usize = 5;
const HOME: &str = "Valmarca";
/// The county that Red invades in each season of the year, since each calls its levies once a year.
const ENEMIES: [&str; 4] = ["Tikkith", "Brenna", "Aldemar", "Corvant"];

/// Something that a player waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    OpenAndStart,
    LoadLog,
    StepThroughLog,
    JoinOnline,
    EndSeason,
    EndOtherPhase,
    SetUpBattle,
    QuickBattle,
    Recruit,
    Click,
    Drag,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The JVM's processor time, on all its threads.
    pub cpu: Duration,
    pub wall: Duration,
}

/// The cost of each time that a kind of work was done.
#[derive(Default)]
pub struct Stopwatch(pub BTreeMap<Work, Vec<Cost>>);

impl Stopwatch {
    #[track_caller]
    pub fn time(&mut self, work: Work, engine: &mut Engine, steps: impl FnOnce(&mut Engine)) {
        let (cpu, start) = (engine.cpu_time(), Instant::now());
        steps(engine);
        let (wall, cpu) = (start.elapsed(), engine.cpu_time() - cpu);
        self.0.entry(work).or_default().push(Cost { cpu, wall });
    }
}

/// Drags a piece, given by its id or its name, to a county.
#[track_caller]
pub fn march(engine: &mut Engine, piece: &str, county: &str) {
    let (piece, spot) = (engine.instance(piece), engine.spot(MAP, county));
    engine.drag(&piece, &spot);
}

/// Red's Vassal, with Two Crowns started.
pub struct Red<'a> {
    pub engine: &'a mut Engine,
    pub watch: &'a mut Stopwatch,
}

impl Red<'_> {
    /// Plays a season in which the field army invades a county, and recruits a unit if it is short.
    /// Seasons count from 1, and the number seeds the dice of each phase and of the battle.
    #[track_caller]
    pub fn play_season(&mut self, season: u32) {
        let enemy = ENEMIES[(season as usize - 1) % ENEMIES.len()];
        self.end_phase(Work::EndOtherPhase, "Orders", season);
        let army = self.field_army();
        for unit in &army {
            let click = Click::entry(self.engine, &unit.id, "Secret order: march");
            self.make(Work::Click, &click);
        }
        let click = Click::entry(self.engine, enemy, "Send my secret orders here");
        self.make(Work::Click, &click);
        self.end_phase(Work::EndOtherPhase, "Agents", season);
        self.end_phase(Work::EndOtherPhase, "Armies", season);
        self.invade(&army, enemy, season);
        self.end_phase(Work::EndOtherPhase, "Administration", season);
        if army.len() < FULL_ARMY && self.engine.instance(HOME).get("owner") == "red" {
            let click = Click::choice(self.engine, HOME, "Recruit novices", "Human Spearmen");
            self.make(Work::Recruit, &click);
        }
        self.end_phase(Work::EndOtherPhase, "County state", season);
        self.end_phase(Work::EndSeason, "Events", season);
    }

    /// Red's units in the counties, but for the garrison.
    fn field_army(&mut self) -> Vec<Piece> {
        let mut pieces = self.engine.pieces();
        pieces.retain(|piece| {
            piece.get("kind") == "unit"
                && [piece.get("owner"), piece.get("garrison")] == ["red", "false"]
                && piece.map.as_deref() == Some(MAP)
                && piece.location.as_deref() != Some("The Fallen")
        });
        pieces
    }

    #[track_caller]
    fn invade(&mut self, army: &[Piece], enemy: &str, seed: u32) {
        let county = self.engine.spot(MAP, enemy);
        for unit in army {
            let drag = |engine: &mut Engine| drop(engine.drag(unit, &county));
            self.watch.time(Work::Drag, self.engine, drag);
        }
        self.engine.seed_dice(seed);
        let click = Click::entry(self.engine, enemy, "Set up a battle");
        self.make(Work::SetUpBattle, &click);
        // A county that can call no levies falls without a fight.
        if !self.engine.instance("Battle").get("county").is_empty() {
            let click = Click::entry(self.engine, enemy, "Resolve quickly (provisional)");
            self.make(Work::QuickBattle, &click);
        }
    }

    #[track_caller]
    fn end_phase(&mut self, work: Work, next: &str, seed: u32) {
        self.engine.seed_dice(seed);
        let click = Click::button(self.engine, NEXT_PHASE);
        self.make(work, &click);
        // A new uprising stops the first press at a season's end.
        if work == Work::EndSeason && self.engine.global("phase").as_deref() != Some(next) {
            self.make(work, &click);
        }
        let phase = self.engine.global("phase");
        assert_eq!(phase.as_deref(), Some(next), "{:#?}", self.engine.chat());
    }

    #[track_caller]
    fn make(&mut self, work: Work, click: &Click) {
        self.watch
            .time(work, self.engine, |engine| click.make(engine));
    }
}
