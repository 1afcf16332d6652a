//! Two Crowns, played through the module's scripts and by hand, with the audit watching.

use liege_rules::auditor::Auditor;
use liege_rules::script::SERIALS;
use liege_rules::{Finding, Lang, Record, Severity};

use super::game::{Game, MODULE, ruleset};
use super::simulation::table::Table;
use super::trial::{Found, assert_translated};

pub type Play = Table<'static>;

/// Red's home, and its neighbours: dense humans, sparse humans in forest, and mountains.
pub const HOME: &str = "valmarca";
pub const TOWN: &str = "aldemar";
pub const WOODS: &str = "brenna";
pub const PEAKS: &str = "caer-ithel";
pub const PURSE: &str = "treasury-red";

pub fn start() -> Play {
    let mut state = MODULE.two_crowns.clone();
    // An export leaves out the count that new pieces take their serials from.
    state
        .properties
        .insert(SERIALS.into(), state.pieces.len().to_string());
    Table::new(&MODULE.data, state, 1).unwrap()
}

impl Play {
    /// Starts the audit afresh, from the game as it stands.
    pub fn trust(&mut self) -> &mut Self {
        self.auditor = Auditor::new(self.data, Some(ruleset()), self.state.clone());
        self
    }

    /// Part of a case's setting, not of what is judged.
    pub fn given(&mut self, serial: &str, values: &[(&str, &str)]) -> &mut Self {
        for (property, value) in values {
            self.set(serial, property, value);
        }
        self.trust()
    }

    pub fn holding(&mut self, county: &str) -> &mut Self {
        self.given(county, &[("owner", "red")])
    }

    /// Likewise, for a level of the turn tracker.
    pub fn at(&mut self, level: &str, value: &str) -> &mut Self {
        self.state.properties.insert(level.into(), value.into());
        self.trust()
    }

    pub fn during(&mut self, phase: &str) -> &mut Self {
        self.at("phase", phase)
    }

    /// Likewise, for where a piece began the season.
    pub fn posted(&mut self, serial: &str, county: &str) -> &mut Self {
        self.drag(&[serial], county);
        self.given(serial, &[("post", county)])
    }

    /// Moves the turn tracker by hand.
    pub fn wind(&mut self, level: &str, value: &str) {
        self.state.properties.insert(level.into(), value.into());
        self.change(&[""], |_| {});
    }

    #[track_caller]
    pub fn first(&self, row: &str) -> String {
        let piece = self
            .state
            .pieces
            .iter()
            .find(|piece| piece.property("id") == Some(row));
        piece.expect("a piece of that row").serial().to_owned()
    }

    /// Red's first spearmen.
    pub fn spears(&self) -> String {
        self.first("human-spearmen")
    }

    pub fn newest(&self) -> String {
        self.state.pieces.last().unwrap().serial().to_owned()
    }

    /// Takes a piece for Red from the palette, and gives its serial.
    pub fn place(&mut self, row: &str, county: &str) -> String {
        let mut game = Game::new();
        let serial = format!("#{}", 900 + self.state.pieces.len());
        let edit = game
            .add(row)
            .set("serial", &serial)
            .set("origin", county)
            .at(self.place_name(county));
        edit.0.id.clone_from(&serial);
        self.state.pieces.push(edit.0.clone());
        self.change(&[""], |_| {});
        serial
    }

    pub fn dice(&mut self, faces: &[u32]) -> &mut Self {
        self.chance.loaded = faces.iter().copied().collect();
        self
    }

    #[track_caller]
    pub fn menu(&mut self, piece: &str, action: &str, choice: &str) -> &mut Self {
        self.act(piece, action, choice).unwrap();
        self
    }

    /// As if the module had got one figure of a record wrong.
    #[track_caller]
    pub fn forge(&mut self, [piece, action]: [&str; 2], what: &str, key: &str, value: i64) {
        let (state, mut records) = self.foresee(piece, action, "").unwrap();
        let record = records
            .iter_mut()
            .find(|record| record.what == what)
            .unwrap();
        record.values.insert(key.into(), value.to_string());
        self.commit((state, records));
    }

    /// Ends phases for every side, with no events, and every county Calm or better.
    pub fn end_phases(&mut self, count: usize) -> &mut Self {
        let ended = |play: &Self| play.log.iter().filter(|it| it.what == "phase").count();
        let goal = ended(self) + count;
        for _ in 0..count {
            if ended(self) < goal {
                self.dice(&[60; 60]).next_phase().dice(&[]);
            }
        }
        self
    }

    /// Presses Next phase, as a referee does.
    pub fn next_phase(&mut self) -> &mut Self {
        let player = std::mem::take(&mut self.player);
        self.menu("", "next-phase", "").player = player;
        self
    }

    /// Orders a piece to a county, and has the orders carried out.
    #[track_caller]
    pub fn send(&mut self, serial: &str, county: &str) -> &mut Self {
        if self.phase() != "orders" {
            self.during("orders");
        }
        self.order(&[serial], ["order", ""], county).unwrap();
        self.next_phase()
    }

    pub fn drag(&mut self, serials: &[impl AsRef<str>], county: &str) {
        let name = self.place_name(county).to_owned();
        self.change(serials, |piece| piece.location = Some(name.clone()));
    }

    /// The id of the county where a piece is.
    #[track_caller]
    pub fn county_of(&self, serial: &str) -> &'static str {
        let piece = self.state.pieces.iter().find(|it| it.serial() == serial);
        let mut counties = self.data.tables["county"].rows.iter();
        let location = piece.and_then(|it| it.location.as_deref()).unwrap();
        let found = counties.find(|(_, row)| row.name.matches(location));
        found.map_or("", |(id, _)| id)
    }

    /// Goes on to a later save, with no log of what `play` does.
    pub fn unlogged(&mut self, play: impl FnOnce(&mut Self)) {
        let mut unseen = Table::new(self.data, self.state.clone(), 1).unwrap();
        play(&mut unseen);
        self.state = unseen.state;
        self.auditor.skip_to(self.state.clone());
    }

    #[track_caller]
    pub fn last(&self, what: &str) -> &Record {
        self.log
            .iter()
            .rfind(|record| record.what == what)
            .expect("such a record")
    }

    #[track_caller]
    pub fn is_clean(&mut self) -> &mut Self {
        assert_eq!(summary(&self.auditor.finish()), [""; 0]);
        self
    }
}

pub fn summary(findings: &[Finding]) -> Vec<String> {
    let line = |it: &Finding| {
        format!(
            "{:?} {}: {}",
            it.severity,
            it.rule,
            it.message.get(Lang::En)
        )
    };
    findings.iter().map(line).collect()
}

/// Each rule's name, and its cases.
pub type Plays = &'static [(&'static str, fn(&mut RuleCases))];

/// Tries one rule on lawful and unlawful play.
pub struct RuleCases {
    rule: String,
    verdicts: [bool; 2],
}

pub fn run_cases(cases: Plays) {
    for (rule, case) in cases {
        let mut rule_cases = RuleCases {
            rule: format!("corlud/{rule}"),
            verdicts: [false; 2],
        };
        case(&mut rule_cases);
        assert_eq!(
            rule_cases.verdicts, [true; 2],
            "{rule} needs a legal and an illegal case"
        );
    }
}

impl RuleCases {
    fn findings(&self, play: impl FnOnce(&mut Play)) -> Vec<Finding> {
        let mut table = start();
        play(&mut table);
        let mut findings = table.auditor.finish();
        // Every gap has this note, which has cases of its own.
        findings.retain(|it| it.rule == self.rule || it.rule != "corlud/unchecked-turns");
        findings
    }

    /// It breaks no rule at all.
    #[track_caller]
    pub fn legal(&mut self, play: impl FnOnce(&mut Play)) {
        assert_eq!(summary(&self.findings(play)), [""; 0]);
        self.verdicts[0] = true;
    }

    /// It gives one error, of this rule, and nothing else.
    #[track_caller]
    pub fn error(&mut self, play: impl FnOnce(&mut Play)) -> Found {
        self.gives(Severity::Error, &[], play)
    }

    /// It gives one finding of this rule, and one of each of the `others`.
    #[track_caller]
    pub fn gives(
        &mut self,
        severity: Severity,
        others: &[&str],
        play: impl FnOnce(&mut Play),
    ) -> Found {
        let findings = self.findings(play);
        let lines = summary(&findings);
        let (own, rest): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(|it| it.rule == self.rule);
        let rest: Vec<_> = rest
            .iter()
            .map(|it| it.rule.trim_start_matches("corlud/"))
            .collect();
        assert_eq!((own.len(), &rest[..]), (1, others), "{lines:#?}");
        assert_eq!(own[0].severity, severity, "{lines:#?}");
        assert_translated(&own[0].message);
        self.verdicts[1] = true;
        Found(own[0].clone())
    }
}
