//! One game played twice at once: through Vassal's menus, and by the rules crate's own run of the scripts.

mod by_id;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use liege_rules::script::{Call, Host, Outcome, Program, SERIAL};
use liege_rules::{Lang, Record, Role, Seat, State, Text};
use liege_vassal::save::Recording;
use serde_json::json;

use crate::module::Module;
use crate::project::Project;
use crate::source::name_or;
use crate::vassal::{Answer, Engine, MenuEntry, Piece, Spot, joined};

/// The seat from which one tester plays every side.
pub const REFEREE: &str = "referee";

/// A use of a menu entry or a button, with its dice and what is typed.
#[derive(Clone, Default)]
pub struct Step<'a> {
    call: Call<'a>,
    faces: Vec<u32>,
    answers: Vec<Option<i32>>,
}

impl<'a> Step<'a> {
    /// The action of the piece with this serial.
    pub fn on(piece: &'a str, action: &'a str) -> Self {
        Self {
            call: Call {
                action,
                piece,
                ..Call::default()
            },
            ..Self::default()
        }
    }

    pub fn button(action: &'a str) -> Self {
        Self::on("", action)
    }

    pub fn choosing(mut self, row: &'a str) -> Self {
        self.call.choice = row;
        self
    }

    pub fn rolling(mut self, faces: &[u32]) -> Self {
        self.faces.extend(faces);
        self
    }

    /// Adds an answer to a prompt. `None` cancels the prompt.
    pub fn answering(mut self, answer: Option<i32>) -> Self {
        self.answers.push(answer);
        self
    }
}

impl Host for Step<'_> {
    fn die(&mut self, sides: u32) -> u32 {
        assert!(
            !self.faces.is_empty(),
            "{:?} needs another d{sides}",
            self.call
        );
        self.faces.remove(0)
    }

    fn answer(&mut self, question: &Text) -> Option<i32> {
        assert!(
            !self.answers.is_empty(),
            "{:?} asks {question:?}",
            self.call
        );
        self.answers.remove(0)
    }
}

pub struct Twin {
    pub engine: Engine,
    pub state: State,
    module: &'static Module,
    program: Program<'static>,
    side: String,
    /// The scratch folder that holds the log.
    pub project: Project,
    records: Vec<Record>,
    /// Vassal's id of each piece, by serial, as last seen.
    ids: BTreeMap<String, String>,
}

impl Twin {
    /// Starts a scenario, and a log of it.
    pub fn start(module: &'static Module, lang: Lang, scenario: &str, side: &str) -> Self {
        Self::start_in(module, module.open(lang), scenario, side)
    }

    /// Starts a game with no scenario, and a log of it.
    pub fn new_game(module: &'static Module, lang: Lang, side: &str) -> Self {
        let mut engine = module.open(lang);
        engine.new_game();
        Self::join(module, engine, side)
    }

    /// Starts another game in the same Vassal, once the log has ended.
    pub fn again(self, scenario: &str) -> Self {
        Self::start_in(self.module, self.engine, scenario, &self.side)
    }

    fn start_in(module: &'static Module, mut engine: Engine, scenario: &str, side: &str) -> Self {
        let name = &module.source.scenarios[scenario].name;
        engine.start(name_or(name, scenario, engine.lang));
        Self::join(module, engine, side)
    }

    /// Steps through a log, and starts another where it ends. A side's player is a newcomer, and
    /// the referee is the one who wrote the log.
    pub fn resume(module: &'static Module, lang: Lang, log: &Path, side: &str) -> Self {
        let mut engine = module.open(lang);
        if side != REFEREE {
            engine.identify(side, "another-password");
        }
        engine.load(log);
        while engine.step() {}
        Self::join(module, engine, side)
    }

    fn join(module: &'static Module, engine: Engine, side: &str) -> Self {
        let program = Program::new(&module.data).expect("sound scripts");
        let (state, project) = (State::default(), Project::empty());
        let mut twin = Self {
            engine,
            state,
            module,
            program,
            side: String::new(),
            project,
            records: Vec::new(),
            ids: BTreeMap::new(),
        };
        twin.take_side(side);
        twin.engine.begin_log(&twin.project.path("game.vlog"));
        twin.catch_up();
        twin
    }

    /// Takes a side's seat, or the [`REFEREE`]'s.
    pub fn take_side(&mut self, side: &str) {
        if side == REFEREE {
            let name = &self.module.data.seats[&Role::Referee];
            let name = self.module.stored(name);
            if self.engine.global("PlayerSide").as_deref() != Some(name) {
                self.engine.take_side(name);
            }
            return self.side.clear();
        }
        if self.side != side {
            self.module.take_side(&mut self.engine, side);
        }
        side.clone_into(&mut self.side);
    }

    /// Gives each piece a secret order, and sends the orders to a county. Only Corlud has these.
    #[track_caller]
    pub fn order(&mut self, pieces: &[&str], action: &str, county: &str) {
        for piece in pieces {
            self.act(Step::on(piece, action));
        }
        self.act(Step::on(county, "address"));
    }

    #[track_caller]
    pub fn piece(&mut self, serial: &str) -> Piece {
        let id = self.ids.get(serial);
        self.engine
            .instance(id.unwrap_or_else(|| panic!("no piece has the serial {serial}")))
    }

    /// The serial of the oldest piece made from this row.
    #[track_caller]
    pub fn serial_of(&self, id: &str) -> String {
        let made = self
            .state
            .pieces
            .iter()
            .filter(|it| it.property("id") == Some(id));
        let oldest = made.map(|it| it.serial()).min_by_key(|it| (it.len(), *it));
        oldest.expect("a piece of that row").to_owned()
    }

    /// Copies Vassal's state, after something done in Vassal alone, such as a drag.
    pub fn catch_up(&mut self) {
        self.engine.chat();
        self.state = self.in_vassal();
    }

    fn in_vassal(&mut self) -> State {
        let seen = self.module.seen(&mut self.engine);
        let ids = seen
            .pieces
            .iter()
            .map(|piece| (piece.properties[SERIAL].clone(), piece.id.clone()));
        self.ids = ids.collect();
        let mut properties = seen.properties;
        let seats = Seat::all(&self.module.data);
        for count in seats.flat_map(|it| [it.serials_property(), it.records_property()]) {
            let value = self.engine.global(&count).expect("a count");
            properties.insert(count, value);
        }
        let pieces = seen.pieces.iter().map(|piece| json!({ "id": piece.id, "name": piece.name, "map": piece.map, "x": piece.x, "y": piece.y, "location": piece.location, "properties": piece.properties }));
        let state = json!({ "module": { "name": "", "version": "" }, "properties": properties, "pieces": pieces.collect::<Vec<_>>() });
        serde_json::from_value(state).expect("a state")
    }

    /// Completes a step with as many more dice and answers as its script needs. Dice roll their
    /// middle face, and answers are 1.
    pub fn improvise<'a>(&self, step: Step<'a>) -> Step<'a> {
        /// The completed step so far, and the unused dice and answers of the given step.
        struct Improviser<'a>(Step<'a>, Step<'a>);
        impl Host for Improviser<'_> {
            fn die(&mut self, sides: u32) -> u32 {
                if !self.1.faces.is_empty() {
                    return self.1.die(sides);
                }
                self.0.faces.push(sides.div_ceil(2));
                sides.div_ceil(2)
            }

            fn answer(&mut self, question: &Text) -> Option<i32> {
                if !self.1.answers.is_empty() {
                    return self.1.answer(question);
                }
                self.0.answers.push(Some(1));
                Some(1)
            }
        }
        let call = Call {
            player: &self.side,
            ..step.call
        };
        let mut host = Improviser(step.clone(), step);
        self.program
            .run(call, &mut self.state.clone(), &mut host)
            .expect("the script runs");
        host.0
    }

    /// Plays a step in Vassal and in the rules crate, which must then agree on every piece, the
    /// turn and the messages.
    #[track_caller]
    pub fn act(&mut self, step: Step<'_>) -> Outcome {
        self.fire(&step);
        self.agree(&step)
    }

    /// As `act`, for an action that runs when its piece is dropped.
    #[track_caller]
    pub fn drop(&mut self, step: Step<'_>, spot: &Spot) -> Outcome {
        let piece = self.piece(step.call.piece);
        let dropped = self.engine.drag(&piece, spot);
        let mut maps = self.engine.maps().into_iter();
        let board = maps
            .find(|map| map.name == spot.map)
            .and_then(|mut map| map.boards.pop());
        let mut pieces = self.state.pieces.iter_mut();
        let piece = pieces.find(|it| it.serial() == step.call.piece).unwrap();
        (piece.map, piece.location) = (dropped.map, dropped.location);
        (piece.board, piece.x, piece.y) = (board, dropped.x, dropped.y);
        self.agree(&step)
    }

    /// Runs in the rules crate the step that Vassal has just played, and compares the results.
    #[track_caller]
    fn agree(&mut self, step: &Step<'_>) -> Outcome {
        let call = Call {
            player: &self.side,
            ..step.call
        };
        let outcome = self
            .program
            .run(call, &mut self.state, &mut step.clone())
            .expect("the script runs");

        let lang = self.engine.lang;
        let said: Vec<_> = outcome
            .said
            .iter()
            .map(|text| text.get(lang).trim_end().to_owned())
            .collect();
        let chat: Vec<_> = self
            .engine
            .chat()
            .into_iter()
            .filter_map(|line| {
                let line = format!("{} ", line.strip_prefix("* ")?);
                Some(liege_rules::Topic::of_line(&line)?.1.trim_end().to_owned())
            })
            .collect();
        assert_eq!(chat, said, "{:?}", step.call);

        let (vassal, rules) = (self.in_vassal(), &self.state);
        assert_eq!(vassal.properties, rules.properties, "{:?}", step.call);
        let (vassal, rules) = (by_serial(&vassal), by_serial(rules));
        assert_eq!(
            vassal.keys().collect::<Vec<_>>(),
            rules.keys().collect::<Vec<_>>(),
            "{:?}",
            step.call
        );
        for (serial, piece) in &vassal {
            assert_eq!(piece, &rules[serial], "{serial} after {:?}", step.call);
        }
        self.records.extend(outcome.records.iter().cloned());
        outcome
    }

    #[track_caller]
    fn fire(&mut self, step: &Step<'_>) {
        let (module, lang, Call { action, choice, .. }) =
            (self.module, self.engine.lang, step.call);
        let piece = (!step.call.piece.is_empty()).then(|| self.piece(step.call.piece));
        let kind = piece.as_ref().map(|piece| piece.get("kind"));
        let menu = match &piece {
            Some(piece) => self.engine.menu(piece),
            None => self.engine.controls(),
        };
        let script = module
            .data
            .scripts
            .actions
            .iter()
            .find(|script| script.id == action && script.kind.as_deref() == kind);
        let script = script.expect("such an action");
        let (name, table) = (script.name.get(lang), script.choose.as_ref());
        let row = table.map(|table| module.table(table).rows[choice].name.get(lang));
        let group = kind.and_then(|kind| module.source.kinds[kind].actions[action].menu.as_ref());
        let start = group.map_or(kind.is_none().then_some("toolbar"), |it| Some(it.get(lang)));
        let start = joined(&Vec::from_iter(start.into_iter().chain([name])));
        let paths = MenuEntry::paths(&menu);
        let has_row = |path: &&Vec<&str>| {
            let (text, end) = (joined(path), joined(&["", row.unwrap_or_default()]));
            // A row whose name starts with the action's stands alone.
            let is_alone = text.starts_with(&format!("{start} ")) && Some(&*text) == row;
            is_alone || text.starts_with(&format!("{start}: ")) && text.ends_with(&end)
        };
        // The sides whose move it is follow a button's name.
        let is_it = |path: &&Vec<&str>| joined(path).split('\u{a0}').next() == Some(&start);
        let (path, pick) = match paths.iter().find(is_it) {
            Some(path) => (Some(path), row),
            None => (paths.iter().find(has_row), None),
        };
        let path = path.unwrap_or_else(|| panic!("{:?} is not offered in {paths:?}", step.call));

        let typed: Vec<_> = step
            .answers
            .iter()
            .map(|answer| answer.map(|number| number.to_string()))
            .collect();
        let typed = typed
            .iter()
            .map(|text| text.as_deref().map_or(Answer::Cancel, Answer::Give));
        let answers = Vec::from_iter(pick.map(Answer::Give).into_iter().chain(typed));
        self.engine.with_dice(&step.faces, |engine| {
            let start = piece
                .as_ref()
                .map_or(vec!["press"], |it| vec!["fire", &it.id]);
            let prompts = engine.act_if_asked(&[&start[..], path].concat(), &answers);
            assert_eq!(prompts.len(), answers.len(), "{prompts:?}");
        });
    }

    /// Ends the log and returns its path. The log must hold the same records as the rules crate produced.
    #[track_caller]
    pub fn finish(&mut self) -> PathBuf {
        self.engine.end_log();
        let log = Recording::open(self.project.read("game.vlog")).expect("a log");
        let (mut game, mut logged) = (log.start(None), Vec::new());
        while game.step().is_some() {
            let texts = game.values_assigned(Record::PROPERTY).into_iter();
            let texts = texts.filter(|text| !text.is_empty());
            logged.extend(texts.map(|text| Record::parse(text).expect("a record")));
        }
        assert_eq!(logged, std::mem::take(&mut self.records));
        self.project.path("game.vlog")
    }

    /// Ends the log, and returns the rule of each finding that `validate` has on it.
    #[track_caller]
    pub fn verdict(&mut self) -> Vec<String> {
        self.finish();
        let args = ["validate", "game.vlog", "--format", "json"];
        self.module.run(&self.project, &args).rules()
    }
}

type Facts = (Option<String>, Option<String>, liege_rules::Properties);

fn by_serial(state: &State) -> BTreeMap<String, Facts> {
    let facts = |piece: &liege_rules::Piece| {
        (
            piece.map.clone(),
            piece.location.clone(),
            piece.properties.clone(),
        )
    };
    state
        .pieces
        .iter()
        .map(|piece| (piece.properties[SERIAL].to_owned(), facts(piece)))
        .collect()
}
