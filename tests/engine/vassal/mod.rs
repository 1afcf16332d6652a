//! A typed client for the Java driver: one [`Engine`] is one running Vassal with a module open.
//!
//! Every call panics if Vassal refuses it or reports any problem, so a test reads as a player's steps.

mod click;
mod online;
mod replies;
mod screen;
mod session;

use std::path::Path;
use std::time::Duration;

use liege_rules::Lang;
use serde::de::DeserializeOwned;

pub use click::{Click, joined};
pub use online::Server;
pub use replies::{About, Drawing, Location, MapView, MenuEntry, Piece, Prompt, Slot, Window};
use session::Session;

/// The name of the invisible piece through which a module's scripts place others.
const FACTORY: &str = "liege_factory";

/// What a player does with a dialog.
#[derive(Clone, Copy, Debug)]
pub enum Answer<'a> {
    /// Types this, or picks it from the list, or presses the button that says it.
    Give(&'a str),
    Cancel,
    /// Leaves it open until [`Engine::resume`]. Only the last answer can be this.
    KeepOpen,
}

/// A point on a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub map: String,
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub fn new(map: &str, x: i32, y: i32) -> Self {
        let map = map.to_owned();
        Self { map, x, y }
    }

    pub fn offset(&self, dx: i32, dy: i32) -> Self {
        Self::new(&self.map, self.x + dx, self.y + dy)
    }
}

pub struct Engine {
    session: Session,
    /// The language chosen in Vassal's preferences.
    pub lang: Lang,
}

impl Engine {
    #[track_caller]
    pub fn open(module: &Path, lang: Lang) -> Self {
        let mut session = Session::start(module, lang.code(), None);
        session.reply::<About>("open");
        Self { session, lang }
    }

    /// Opens a module for which Vassal may report problems as it loads.
    pub fn open_faulty(module: &Path) -> Self {
        let lang = Lang::En;
        let session = Session::start(module, lang.code(), None);
        let mut engine = Self { session, lang };
        engine.problems_during(|engine| _ = engine.session.reply::<About>("open"));
        engine
    }

    /// Runs `steps`, and returns the problems that would have failed the test.
    pub fn problems_during(&mut self, steps: impl FnOnce(&mut Self)) -> Vec<String> {
        self.session.expected = Some(Vec::new());
        steps(self);
        self.session.expected.take().unwrap_or_default()
    }

    #[track_caller]
    pub fn about(&mut self) -> About {
        self.session.ask(&["about"])
    }

    /// The processor time that Vassal has used since it started, on all its threads.
    #[track_caller]
    pub fn cpu_time(&mut self) -> Duration {
        Duration::from_millis(self.session.ask(&["cpu"]))
    }

    /// Every component with its settings, as Vassal's editor would save it.
    #[track_caller]
    pub fn components(&mut self) -> Vec<String> {
        self.session.ask(&["components"])
    }

    /// The type and state of every piece slot and prototype.
    #[track_caller]
    pub fn definitions(&mut self) -> Vec<String> {
        self.session.ask(&["definitions"])
    }

    /// The entries of the new-game menu.
    #[track_caller]
    pub fn setups(&mut self) -> Vec<String> {
        self.session.ask(&["setups"])
    }

    #[track_caller]
    pub fn new_game(&mut self) {
        self.act(&["new"], &[]);
    }

    #[track_caller]
    pub fn start(&mut self, setup: &str) {
        self.act(&["setup", setup], &[]);
    }

    #[track_caller]
    pub fn load(&mut self, game: &Path) {
        self.act(&["load", &game.to_string_lossy()], &[]);
    }

    #[track_caller]
    pub fn save(&mut self, game: &Path) {
        self.act(&["save", &game.to_string_lossy()], &[]);
    }

    #[track_caller]
    pub fn identify(&mut self, name: &str, password: &str) {
        self.act(&["player", name, password], &[]);
    }

    /// The sides that a joining player is offered.
    #[track_caller]
    pub fn free_sides(&mut self) -> Vec<String> {
        self.session.ask(&["sides"])
    }

    #[track_caller]
    pub fn take_side(&mut self, side: &str) {
        self.act(&["side", side], &[]);
    }

    #[track_caller]
    pub fn refresh_counters(&mut self) {
        self.act(&["refresh"], &[]);
    }

    /// Runs Refresh Counters with the default options of Vassal's dialog.
    #[track_caller]
    pub fn refresh_counters_as_offered(&mut self) {
        self.act(
            &["refresh", "UseLabelerName", "UseLayerName", "UseRotateName"],
            &[],
        );
    }

    #[track_caller]
    pub fn global(&mut self, property: &str) -> Option<String> {
        self.session.ask(&["global", property])
    }

    /// One of Vassal's own texts, in the player's language.
    #[track_caller]
    pub fn vassal_text(&mut self, key: &str) -> String {
        self.session.ask(&["text", key])
    }

    /// The lines that have appeared in the chat since the last call.
    #[track_caller]
    pub fn chat(&mut self) -> Vec<String> {
        self.session.ask(&["chat"])
    }

    #[track_caller]
    pub fn begin_log(&mut self, log: &Path) {
        self.session
            .ask::<Vec<Prompt>>(&["begin-log", &log.to_string_lossy()]);
    }

    #[track_caller]
    pub fn end_log(&mut self) {
        self.act(&["end-log"], &[]);
    }

    /// Replays one step of the loaded log, and says whether there was one.
    #[track_caller]
    pub fn step(&mut self) -> bool {
        self.session.ask(&["step"])
    }

    #[track_caller]
    pub fn undo(&mut self) {
        self.act(&["undo"], &[]);
    }

    #[track_caller]
    pub fn maps(&mut self) -> Vec<MapView> {
        let mut maps: Vec<MapView> = self.session.ask(&["maps"]);
        maps.retain(|map| map.name != FACTORY || map.showing);
        maps
    }

    #[track_caller]
    pub fn locate(&mut self, spot: &Spot) -> Location {
        self.ask_at(&["locate"], spot)
    }

    /// Where Vassal puts the location with this name.
    #[track_caller]
    pub fn spot(&mut self, map: &str, location: &str) -> Spot {
        let (x, y) = self
            .session
            .ask::<Location>(&["locate", map, location])
            .snap;
        Spot::new(map, x, y)
    }

    #[track_caller]
    pub fn palette(&mut self) -> Vec<Slot> {
        self.session.ask(&["palette"])
    }

    /// Drags a new piece from the palette.
    #[track_caller]
    pub fn place(&mut self, slot: &Slot, spot: &Spot) -> Piece {
        self.ask_at(&["place", &slot.gpid], spot)
    }

    /// As [`place`](Self::place), without the cost of listing the palette.
    #[track_caller]
    pub fn place_named(&mut self, name: &str, spot: &Spot) -> Piece {
        self.ask_at(&["place", name], spot)
    }

    #[track_caller]
    pub fn pieces(&mut self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self.session.ask(&["pieces"]);
        // Leave out the invisible piece through which scripts place others.
        pieces.retain(|piece| piece.name != FACTORY);
        pieces
    }

    /// The one piece in the game that comes from the row `id`.
    #[track_caller]
    pub fn piece(&mut self, id: &str) -> Piece {
        let mut pieces = self.pieces();
        pieces.retain(|piece| piece.get("id") == id);
        assert_eq!(pieces.len(), 1, "pieces from the row `{id}`");
        pieces.remove(0)
    }

    /// The piece to which Vassal gave this id.
    #[track_caller]
    pub fn instance(&mut self, id: &str) -> Piece {
        self.session.ask(&["piece", id])
    }

    /// The piece as it is now.
    #[track_caller]
    pub fn reread(&mut self, piece: &Piece) -> Piece {
        self.instance(&piece.id)
    }

    /// Drops a piece at a spot, and returns it as it then is.
    #[track_caller]
    pub fn drag(&mut self, piece: &Piece, spot: &Spot) -> Piece {
        self.ask_at::<Vec<Prompt>>(&["move", &piece.id], spot);
        self.reread(piece)
    }

    /// Vassal's own encoding of a piece that it has decoded from `+/id/type/state`.
    #[track_caller]
    pub fn recode(&mut self, definition: &str) -> String {
        self.session.ask(&["recode", definition])
    }

    #[track_caller]
    pub fn draw(&mut self, piece: &Piece) -> Drawing {
        self.session.ask(&["draw", &piece.id])
    }

    /// The piece as Vassal draws it. The image is passed through `file`.
    #[track_caller]
    pub fn picture(&mut self, piece: &Piece, file: &Path) -> image::RgbImage {
        let name = file.to_str().expect("a plain path");
        self.session.ask::<Drawing>(&["draw", &piece.id, name]);
        image::open(file).expect("a picture").into_rgb8()
    }

    /// Draws the pieces in the game, then those in the palette.
    #[track_caller]
    pub fn draw_all(&mut self) -> Vec<Drawing> {
        let mut drawings: Vec<Drawing> = self.session.ask(&["draw-all"]);
        drawings.retain(|drawing| drawing.name != FACTORY);
        drawings
    }

    /// The piece's right-click menu.
    #[track_caller]
    pub fn menu(&mut self, piece: &Piece) -> Vec<MenuEntry> {
        self.session.ask(&["menu", &piece.id])
    }

    /// Clicks an entry of the piece's menu that asks nothing.
    #[track_caller]
    pub fn fire(&mut self, piece: &Piece, path: &[&str]) {
        self.fire_answering(piece, path, &[]);
    }

    /// Clicks an entry that raises one prompt for each answer.
    #[track_caller]
    pub fn fire_answering(
        &mut self,
        piece: &Piece,
        path: &[&str],
        answers: &[Answer],
    ) -> Vec<Prompt> {
        self.act(&[&["fire", &piece.id], path].concat(), answers)
    }

    /// The menu bar as `menus`, the main toolbar as `toolbar`, and each map's toolbar by its name.
    #[track_caller]
    pub fn controls(&mut self) -> Vec<MenuEntry> {
        self.session.ask(&["controls"])
    }

    #[track_caller]
    pub fn press(&mut self, path: &[&str]) {
        self.press_answering(path, &[]);
    }

    #[track_caller]
    pub fn press_answering(&mut self, path: &[&str], answers: &[Answer]) {
        self.act(&[&["press"], path].concat(), answers);
    }

    /// Answers the prompt that was kept open, and those that follow it.
    #[track_caller]
    pub fn resume(&mut self, answers: &[Answer]) {
        self.act(&["resume"], answers);
    }

    /// Presses the first control whose label starts with `label`; Vassal may append a shortcut.
    #[track_caller]
    pub fn press_starting(&mut self, label: &str) {
        let controls = self.controls();
        let paths = MenuEntry::paths(&controls);
        let path = paths
            .iter()
            .find(|path| path.last().is_some_and(|last| last.starts_with(label)));
        self.press(path.unwrap_or_else(|| panic!("no {label:?} among {paths:?}")));
    }

    /// Restarts the sequence of dice that are rolled when no faces are given.
    #[track_caller]
    pub fn seed_dice(&mut self, seed: u32) {
        self.act(&["seed", &seed.to_string()], &[]);
    }

    /// Presses a button that must roll exactly these faces.
    #[track_caller]
    pub fn roll(&mut self, path: &[&str], faces: &[u32]) {
        self.with_dice(faces, |engine| engine.press(path));
    }

    /// Does something that must roll exactly these faces.
    #[track_caller]
    pub fn with_dice(&mut self, faces: &[u32], steps: impl FnOnce(&mut Self)) {
        let faces: Vec<String> = faces.iter().map(u32::to_string).collect();
        let mut words = vec!["dice"];
        words.extend(faces.iter().map(String::as_str));
        self.session.ask::<usize>(&words);
        steps(self);
        let unrolled: usize = self.session.ask(&["dice"]);
        assert_eq!(unrolled, 0, "fewer dice were rolled than {faces:?}");
    }

    #[track_caller]
    fn act(&mut self, words: &[&str], answers: &[Answer]) -> Vec<Prompt> {
        let prompts = self.act_if_asked(words, answers);
        assert_eq!(
            prompts.len(),
            answers.len(),
            "{words:?} asked only {prompts:?}"
        );
        prompts
    }

    /// Lets the next prompt stay open, for the mouse to answer.
    pub fn expect_prompt(&mut self) {
        self.session.ask::<usize>(&["keep-open"]);
    }

    /// Gives the driver a command, with answers for any prompts that it opens.
    #[track_caller]
    pub fn act_if_asked(&mut self, words: &[&str], answers: &[Answer]) -> Vec<Prompt> {
        for answer in answers {
            self.session.ask::<usize>(&match answer {
                Answer::Give(text) => vec!["answer", text],
                Answer::Cancel => vec!["cancel"],
                Answer::KeepOpen => vec!["keep-open"],
            });
        }
        self.session.ask(words)
    }

    #[track_caller]
    fn ask_at<T: DeserializeOwned>(&mut self, words: &[&str], spot: &Spot) -> T {
        let (x, y) = (spot.x.to_string(), spot.y.to_string());
        self.session.ask(&[words, &[&spot.map, &x, &y]].concat())
    }
}
