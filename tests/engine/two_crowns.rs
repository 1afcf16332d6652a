//! Seasons of Corlud's Two Crowns, in which Red attacks, played through the menus, with the cost of each step.
//!
//! It goes by labels alone, so it plays the module of the first release as well as today's. There Red
//! drags the army that it has ordered. Today the module marches it, and a referee ends the phases.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::vassal::{Click, Engine, MenuEntry, Piece};

pub const SCENARIO: &str = "Two Crowns (2 players)";
pub const DONE: &str = "Done";
pub const NEXT_PHASE: &str = "Next phase";
const MAP: &str = "Corlud";
const FULL_ARMY: usize = 5;
const HOME: &str = "Valmarca";
/// The county that Red invades in each season of the year, since each calls its levies once a year.
/// Each borders Red's home, and the next.
const ENEMIES: [&str; 4] = ["Tikkith", "Aldemar", "Tikkith", "Brenna"];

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
    ReadAndMarch,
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

/// Whether the module carries out orders, which that of the first release does not.
fn carries_out_orders(engine: &mut Engine) -> bool {
    let controls = engine.controls();
    MenuEntry::paths(&controls).contains(&vec!["toolbar", DONE])
}

/// Takes the seat from which to play Red's seasons with no opponent.
pub fn sit_down(engine: &mut Engine) {
    let seat = if carries_out_orders(engine) {
        "Referee"
    } else {
        "Red"
    };
    engine.take_side(seat);
}

/// The Vassal that plays Red, with Two Crowns started.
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
        self.read_and_march(&army, enemy);
        self.fight(enemy, season);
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
    fn read_and_march(&mut self, army: &[Piece], enemy: &str) {
        let by_hand = !carries_out_orders(self.engine);
        let (next, county) = (
            Click::button(self.engine, NEXT_PHASE),
            self.engine.spot(MAP, enemy),
        );
        self.watch.time(Work::ReadAndMarch, self.engine, |engine| {
            while engine.global("phase").as_deref() != Some("Armies") {
                next.make(engine);
            }
            for unit in army.iter().filter(|_| by_hand) {
                engine.drag(unit, &county);
            }
        });
    }

    #[track_caller]
    fn fight(&mut self, enemy: &str, seed: u32) {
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
        // A new uprising stops a press at a season's end.
        if self.engine.global("phase").as_deref() != Some(next) {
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
