//! Battles: the module's own scripts fight them, and the audit judges what was done.

mod ends;
mod openings;
mod quick;

use liege_rules::auditor::Auditor;
use liege_rules::script::{Call, Host, Outcome, Program, SERIAL, SERIALS};
use liege_rules::{Finding, Lang, Piece, Record, Severity, State, Text, Value};

use super::game::{Edit, Game, MODULE, ruleset};
use super::trial::assert_translated;

/// The rules whose legal and illegal cases are here.
pub const RULES: [&str; 9] = [
    "corlud/unused-attack",
    "corlud/wrong-surprise",
    "corlud/wrong-deployment",
    "corlud/barred-fighter",
    "corlud/barred-ram",
    "corlud/wrong-battle-morale",
    "corlud/wrong-casualties",
    "corlud/wrong-battle-experience",
    "corlud/wrong-victor",
];

/// Where Red attacks Blue. It is plains, and borders Valmarca.
const COUNTY: &str = "aldemar";

thread_local! {
    static PROGRAM: Program<'static> = Program::new(&MODULE.data).expect("sound scripts");
}

/// Dice and typed numbers, in order.
struct Given(Vec<i32>);

impl Host for Given {
    fn die(&mut self, sides: u32) -> u32 {
        assert!(!self.0.is_empty(), "another d{sides} is needed");
        self.0.remove(0) as u32
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        Some(self.0.remove(0))
    }
}

fn name_of(county: &str) -> &'static str {
    MODULE.data.tables["county"].rows[county].name.get(Lang::En)
}

/// A position that is first arranged, and then played and audited.
struct Battle {
    game: Game,
    county: &'static str,
    auditor: Option<Auditor<'static>>,
}

impl Battle {
    fn at(county: &'static str) -> Self {
        let mut game = Game::new();
        let is_fixed = |piece: &Piece| !piece.serial().starts_with('#');
        game.state.pieces.retain(is_fixed);
        game.state.properties.insert(SERIALS.into(), "500".into());
        game.piece(county).set("owner", "blue");
        Self {
            game,
            county,
            auditor: None,
        }
    }

    /// Human spearmen against orc warriors, numbered from `#1` and scouted. Blue rolls at −2 for the plains.
    fn of(attackers: usize, defenders: usize) -> Self {
        let mut battle = Self::at(COUNTY);
        battle.county().set("scouted", "red");
        for _ in 0..attackers {
            battle.add("red", "human-spearmen").set("post", "valmarca");
        }
        for _ in 0..defenders {
            battle.add("blue", "orc-infantry");
        }
        battle
    }

    /// The same, set up with no surprise.
    fn deployed(attackers: usize, defenders: usize) -> Self {
        let mut battle = Self::of(attackers, defenders);
        battle.act("battle", &[6, 8]);
        battle
    }

    fn county(&mut self) -> Edit<'_> {
        self.game.piece(self.county)
    }

    fn add(&mut self, side: &str, id: &str) -> Edit<'_> {
        let pieces = self.game.state.pieces.iter();
        let number = pieces
            .filter(|piece| piece.serial().starts_with('#'))
            .count()
            + 1;
        let piece = self.game.add(id).set(SERIAL, format!("#{number}"));
        piece.set("owner", side).at(name_of(self.county))
    }

    #[track_caller]
    fn piece(&mut self, serial: &str) -> Edit<'_> {
        let mut pieces = self.game.state.pieces.iter_mut();
        Edit(
            pieces
                .find(|piece| piece.serial() == serial)
                .expect("a piece"),
        )
    }

    #[track_caller]
    fn get(&mut self, serial: &str, property: &str) -> String {
        self.piece(serial)
            .0
            .property(property)
            .unwrap_or_default()
            .to_owned()
    }

    #[track_caller]
    fn place(&mut self, serial: &str) -> String {
        self.piece(serial).0.location.clone().unwrap_or_default()
    }

    /// One step of the log.
    fn step(&mut self, change: impl FnOnce(&mut Self) -> Vec<Record>) {
        let start = || Auditor::new(&MODULE.data, Some(ruleset()), self.game.state.clone());
        let mut auditor = self.auditor.take().unwrap_or_else(start);
        let records = change(self);
        auditor.step_to(&self.game.state, records);
        self.auditor = Some(auditor);
    }

    /// A drag or a correction.
    fn by_hand(&mut self, serial: &str, change: impl FnOnce(Edit<'_>) -> Edit<'_>) {
        self.step(|battle| {
            change(battle.piece(serial));
            Vec::new()
        });
    }

    /// Runs `action`, or `action:choice`, on a piece. `forge` then alters what the log will show of it.
    fn run(
        &mut self,
        piece: &str,
        action: &str,
        host: &mut dyn Host,
        forge: impl FnOnce(&mut Self, &mut Outcome),
    ) -> String {
        let (action, choice) = action.split_once(':').unwrap_or((action, ""));
        let call = Call {
            action,
            piece,
            choice,
            player: "red",
        };
        let mut said = String::new();
        self.step(|battle| {
            let state: &mut State = &mut battle.game.state;
            let mut outcome = PROGRAM
                .with(|program| program.run(call, state, host))
                .expect("the script runs");
            forge(battle, &mut outcome);
            said = outcome
                .said
                .iter()
                .map(|line| format!("{}\n", line.get(Lang::En)))
                .collect();
            outcome.records
        });
        said
    }

    #[track_caller]
    fn on(&mut self, piece: &str, action: &str, given: &[i32]) -> String {
        let mut given = Given(given.to_vec());
        let said = self.run(piece, action, &mut given, |_, _| ());
        assert!(given.0.is_empty(), "{:?} was not used:\n{said}", given.0);
        said
    }

    /// An entry of the county's menu. Gives what it said.
    #[track_caller]
    fn act(&mut self, action: &str, given: &[i32]) -> String {
        self.on(self.county, action, given)
    }

    fn forged(&mut self, action: &str, given: &[i32], forge: impl FnOnce(&mut Self, &mut Outcome)) {
        self.run(self.county, action, &mut Given(given.to_vec()), forge);
    }

    /// The position was arranged with no regard to the campaign's rules, so only battle's count, and
    /// those of the replay itself.
    fn findings(&mut self) -> Vec<Finding> {
        let auditor = self.auditor.as_mut().expect("a step");
        auditor.check_state();
        let mut findings = auditor.take();
        findings.retain(|finding| {
            RULES.contains(&finding.rule.as_str()) || finding.rule.starts_with("game/")
        });
        findings
    }

    #[track_caller]
    fn is_legal(&mut self) {
        let findings = self.findings();
        assert!(findings.is_empty(), "{findings:#?}");
    }

    #[track_caller]
    fn gives(&mut self, severity: Severity, rule: &str, words: &str) {
        let findings = self.findings();
        let [finding] = findings.as_slice() else {
            panic!("not one finding: {findings:#?}")
        };
        assert_eq!(
            (finding.severity, finding.rule.as_str()),
            (severity, format!("corlud/{rule}").as_str()),
            "{finding:#?}"
        );
        assert!(
            finding.message.get(Lang::En).contains(words),
            "{finding:#?}"
        );
        assert_translated(&finding.message);
    }

    #[track_caller]
    fn breaks(&mut self, rule: &str, words: &str) {
        self.gives(Severity::Error, rule, words);
    }
}

#[track_caller]
fn assert_said(said: &str, words: &str) {
    assert!(said.contains(words), "no {words:?} in:\n{said}");
}

#[test]
fn the_tables_of_battle_are_checked_with_the_source() {
    let rules_broken = |game: &Game| {
        Vec::from_iter(
            ruleset()
                .check_data(&game.data)
                .into_iter()
                .map(|it| it.rule),
        )
    };
    assert!(rules_broken(&Game::new()).is_empty());

    let mut game = Game::new();
    game.write(
        "unit",
        "dwarf-bear-cavalry",
        "troop",
        Value::Word("heavy-cavalry".into()),
    );
    assert_eq!(rules_broken(&game), ["corlud/unused-attack"; 2]);

    let mut game = Game::new();
    game.data.tables["quick-troops"]
        .rows
        .shift_remove("militia");
    assert_eq!(rules_broken(&game), ["corlud/missing-figure"]);
}
