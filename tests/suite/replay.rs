//! The audit by replay, on a small game that has no rules but its own.

mod by_hand;
mod commands;
mod online;

use std::sync::LazyLock;

use liege_rules::auditor::{Auditor, Update};
use liege_rules::script::{Call, Host, Program};
use liege_rules::{Finding, GameData, Lang, Piece, Record, Ruleset, State, Text};
use liege_vassal::Archive;

use crate::project::Project;

/// A project with the game's source in `market`.
fn market() -> Project {
    let project = Project::empty();
    project.copy("tests/modules/replay", "market");
    project
}

/// The game's data, and the start of its scenario.
static MARKET: LazyLock<(GameData, State)> = LazyLock::new(|| {
    let project = market();
    project.run(["build", "market", "--out", "."]).exits(0);
    let module = Archive::open(project.read("market.vmod")).unwrap();
    project.write("start.vsav", module.read("start.vsav").unwrap());
    let export = project.run(["export", "start.vsav"]).exits(0).json();
    let mut state: State = serde_json::from_value(export).unwrap();
    state.properties.insert("liege_serials".into(), "2".into());
    let rules = liege_referee::rule_data::read(&module).unwrap().unwrap();
    (rules.data, state)
});

/// Dice and answers, in order.
struct Given<'a>(std::slice::Iter<'a, u32>);

impl Host for Given<'_> {
    fn die(&mut self, _: u32) -> u32 {
        *self.0.next().unwrap()
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        self.0.next().map(|it| it.cast_signed())
    }
}

/// A step as one player's Vassal took it.
#[derive(Clone)]
struct Played {
    side: &'static str,
    before: State,
    after: State,
    records: Vec<Record>,
}

fn piece<'s>(state: &'s mut State, serial: &str) -> &'s mut Piece {
    let mut pieces = state.pieces.iter_mut();
    pieces.find(|it| it.serial() == serial).unwrap()
}

fn set(state: &mut State, serial: &str, field: &str, value: impl ToString) {
    let properties = &mut piece(state, serial).properties;
    properties.insert(field, value.to_string());
}

/// Runs `action`, or `action:choice`, on a copy of a state.
fn play(state: &State, side: &'static str, piece: &str, action: &str, given: &[u32]) -> Played {
    let (action, choice) = action.split_once(':').unwrap_or((action, ""));
    let call = Call {
        action,
        piece,
        choice,
        player: side,
    };
    let (program, mut after) = (Program::new(&MARKET.0).unwrap(), state.clone());
    let outcome = program.run(call, &mut after, &mut Given(given.iter()));
    Played {
        side,
        before: state.clone(),
        after,
        records: outcome.unwrap().records,
    }
}

/// One end of a game, and the audit of its log.
struct Log {
    state: State,
    auditor: Auditor<'static>,
}

impl Log {
    fn new() -> Self {
        Self::of(&MARKET.0, MARKET.1.clone())
    }

    fn of(data: &'static GameData, state: State) -> Self {
        let auditor = Auditor::new(data, Some(Ruleset::HOUSE), state.clone());
        Self { state, auditor }
    }

    /// Takes in a step as Vassal does: only what it changed, and a whole unit but a town's field alone.
    fn receive(&mut self, step: &Played) -> &mut Self {
        let old = |id: &str| step.before.pieces.iter().find(|it| it.id == id);
        for new in step
            .after
            .pieces
            .iter()
            .filter(|it| old(&it.id) != Some(it))
        {
            match old(&new.id) {
                None => self.state.pieces.push(new.clone()),
                Some(old) if new.property("kind") == Some("town") => {
                    let changed = new
                        .properties
                        .iter()
                        .filter(|(key, it)| old.properties[*key] != **it);
                    changed.for_each(|(key, it)| set(&mut self.state, new.serial(), key, it));
                }
                Some(_) => *piece(&mut self.state, new.serial()) = new.clone(),
            }
        }
        let stays = |id: &str| step.after.pieces.iter().any(|it| it.id == id);
        self.state
            .pieces
            .retain(|it| stays(&it.id) || old(&it.id).is_none());
        let properties = step.after.properties.clone().into_iter();
        let changed = properties.filter(|(key, it)| step.before.properties.get(key) != Some(it));
        self.state.properties.extend(changed);
        self.auditor
            .step_by(Some(step.side), &self.state, step.records.clone());
        self
    }

    fn act(&mut self, piece: &str, action: &str, given: &[u32]) -> &mut Self {
        self.forge(piece, action, given, |_| {})
    }

    /// Red acts, and `edit` then alters what the log will hold.
    fn forge(
        &mut self,
        piece: &str,
        action: &str,
        given: &[u32],
        edit: impl FnOnce(&mut Played),
    ) -> &mut Self {
        let mut step = play(&self.state, "red", piece, action, given);
        edit(&mut step);
        self.receive(&step)
    }

    fn by_hand(&mut self, side: &str, change: impl FnOnce(&mut State)) -> &mut Self {
        change(&mut self.state);
        self.auditor.step_by(Some(side), &self.state, Vec::new());
        self
    }

    fn findings(&mut self) -> Vec<Finding> {
        let findings = self.auditor.finish();
        for Finding { message, .. } in &findings {
            assert_ne!(message.get(Lang::En), message.get(Lang::Es));
        }
        findings
    }

    /// Each finding as its rule and its English message.
    fn verdict(&mut self) -> Vec<String> {
        let line = |it: Finding| format!("{}: {}", it.rule, it.message.get(Lang::En));
        self.findings().into_iter().map(line).collect()
    }
}

#[test]
fn honest_play_gives_no_finding() {
    let mut log = Log::new();
    log.act("#1", "hurt", &[1, 2])
        .act("west", "recruit:bows", &[]);
    // The second prompt is cancelled.
    log.act("west", "spend", &[4])
        .act("west", "spend", &[])
        .act("", "end-day", &[]);
    assert_eq!(log.verdict(), [""; 0]);
}

#[test]
fn a_result_that_the_script_does_not_give_is_reported_with_both_values() {
    let mut log = Log::new();
    log.forge("#1", "hurt", &[1, 3], |it| {
        set(&mut it.after, "#1", "health", 8)
    });
    let findings = log.act("#1", "hurt", &[1, 1]).findings();
    let [finding] = &findings[..] else {
        panic!("{findings:#?}")
    };
    assert_eq!(
        finding.message.get(Lang::En),
        "after “Hurt”, “Health” of Pikes is 8, but the script gives 5: Pikes takes 4"
    );
    assert_eq!(finding.expected, Some("5".into()));
    assert_eq!(finding.found, Some("8".into()));
    assert_eq!(
        (finding.step, finding.location.as_deref()),
        (Some(1), Some("0202"))
    );
    assert_eq!(finding.side.as_ref().unwrap().id, "red");
}

#[test]
fn every_sort_of_difference_is_found() {
    type Forgery = fn(&mut Played);
    let cases: [(Forgery, &str); 9] = [
        (
            |it| set(&mut it.after, "east", "gold", 50),
            "house/books: after “Recruit”, “Gold” of East is 50, but the script gives 10",
        ),
        (
            |it| set(&mut it.after, "#4", "health", 20),
            "“Health” of Bows is 20, but the script gives 9",
        ),
        (
            |it| set(&mut it.after, "#4", "id", "pikes"),
            "is pikes, but the script gives bows",
        ),
        (
            |it| piece(&mut it.after, "#4").location = Some("0101".into()),
            "the place of Bows is 0101, but the script gives 0303",
        ),
        (
            |it| piece(&mut it.after, "#1").location = Some("0101".into()),
            "the place of Pikes is 0101, but the script gives 0202",
        ),
        (
            |it| it.after.pieces.retain(|it| it.serial() != "#2"),
            "Bows is “not in play”, but the script gives “in play”",
        ),
        (
            |it| drop(it.after.properties.insert("day".into(), "2".into())),
            "the turn is Day 2, but the script gives Day 1",
        ),
        (
            |it| it.records.extend(Record::parse("3 gift gold=5")),
            "the next record is `gift`, but the script gives nothing",
        ),
        (
            |it| it.records[0].values["id"] = "conjure".into(),
            "game/barred-action: the log records the action `conjure`",
        ),
    ];
    for (forgery, words) in cases {
        let verdict = Log::new()
            .forge("west", "recruit:bows", &[], forgery)
            .verdict();
        assert!(
            matches!(&verdict[..], [only] if only.contains(words)),
            "{words}: {verdict:#?}"
        );
    }
}

#[test]
fn dice_must_be_possible_and_add_up() {
    assert_eq!(
        Log::new().act("#1", "hurt", &[7, 1]).verdict(),
        ["game/impossible-dice: in “Hurt”, a die of 6 sides shows 7"]
    );
    let total = |it: &mut Played| it.records[1].values["total"] = "3".into();
    assert_eq!(
        Log::new().forge("#1", "hurt", &[6, 1], total).verdict(),
        [
            "game/wrong-result: after “Hurt”, `total` in the record `roll` is 3, but the script gives 7: Pikes takes 7"
        ]
    );
}

#[test]
fn an_action_must_have_been_offered() {
    assert_eq!(
        Log::new()
            .act("#1", "hurt", &[6, 6])
            .act("#1", "hurt", &[1, 1])
            .verdict(),
        ["game/barred-action: “Hurt” was used when Pikes did not offer it"]
    );
}

#[test]
fn one_warn_gives_the_chats_line_the_record_and_the_finding() {
    let call = Call {
        action: "spend",
        piece: "west",
        ..Call::default()
    };
    let program = Program::new(&MARKET.0).unwrap();
    let outcome = program
        .run(call, &mut MARKET.1.clone(), &mut Given([11].iter()))
        .unwrap();
    let line = Text::new(
        "Warning: West spends 11 of its 10.",
        "Aviso: West gasta 11 de sus 10.",
    );
    assert_eq!(outcome.said, [line]);
    assert_eq!(outcome.records[2].to_string(), "3 warning rule=overdrawn");

    let mut log = Log::new();
    log.act("east", "spend", &[1])
        .act("east", "spend", &[1])
        .act("west", "spend", &[11]);
    assert_eq!(
        log.act("east", "spend", &[1]).verdict(),
        [
            "house/overdrawn: West spends 11 of its 10",
            "house/overdrawn: East buys a third time"
        ]
    );
}

#[test]
fn one_click_on_several_pieces_is_several_actions() {
    let first = play(&MARKET.1, "red", "#1", "hurt", &[1, 1]);
    let mut both = play(&first.after, "red", "#2", "hurt", &[2, 2]);
    both.records.splice(..0, first.records);
    both.before = first.before;
    assert_eq!(Log::new().receive(&both).verdict(), [""; 0]);
    set(&mut both.after, "#2", "health", 9);
    assert_eq!(Log::new().receive(&both).verdict().len(), 1);
}

#[test]
fn a_dropped_piece_is_replayed_from_where_it_fell() {
    let mut dropped = MARKET.1.clone();
    let pikes = piece(&mut dropped, "#1");
    (pikes.location, pikes.x) = (Some("0404".into()), 321);
    let mut step = play(&dropped, "red", "#1", "land", &[]);
    step.before = MARKET.1.clone();
    assert_eq!(Log::new().receive(&step).verdict(), [""; 0]);
    set(&mut step.after, "#1", "landed", 1);
    let verdict = Log::new().receive(&step).verdict();
    assert!(
        verdict[0].contains("is 1, but the script gives 321"),
        "{verdict:?}"
    );
}

#[test]
fn a_count_that_hidden_pieces_may_explain_is_no_fault_but_a_roll_is_still_judged() {
    let mut seen = MARKET.1.clone();
    seen.pieces.retain(|it| it.serial() != "#2");
    for (has_hidden, action, own, faults) in [
        (true, "recruit:bows", "west", 0),
        (false, "recruit:bows", "west", 1),
        (true, "hurt", "#1", 1),
    ] {
        let step = play(&MARKET.1, "red", own, action, &[7, 1]);
        let mut update = Update::default();
        update.pieces = step.after.pieces;
        update.pieces.retain(|it| it.serial() != "#2");
        (update.properties, update.records) = (step.after.properties, step.records);
        update.has_hidden = has_hidden;
        let mut log = Log::of(&MARKET.0, seen.clone());
        log.auditor.step(update);
        assert_eq!(log.verdict().len(), faults, "{action}");
    }
}

#[test]
fn steps_that_cannot_be_replayed_get_one_note() {
    static OLD: LazyLock<GameData> = LazyLock::new(|| {
        let mut data = MARKET.0.clone();
        data.audit = Default::default();
        data
    });
    let mut twins = MARKET.1.clone();
    set(&mut twins, "#2", "serial", "#1");
    let unseen = |it: &mut Played| _ = it.records[0].values.shift_remove("seen");
    for (mut log, edit, why) in [
        (
            Log::of(&OLD, MARKET.1.clone()),
            (|_| {}) as fn(&mut Played),
            "an earlier Liege",
        ),
        (Log::new(), unseen, "its records lack"),
        (Log::of(&MARKET.0, twins), |_| {}, "the same serial"),
    ] {
        for _ in 0..2 {
            log.forge("west", "spend", &[50], edit);
        }
        let verdict = log.verdict();
        let is_one_note =
            matches!(&verdict[..], [it] if it.starts_with("game/unjudged") && it.contains(why));
        assert!(is_one_note, "{verdict:#?}");
    }
}
