//! Draws the piles of one file as it is played, and notes what each step did.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use liege_picture::Painter;
use liege_rules::{GameData, Record, State, Text, is_internal, say};
use liege_vassal::game::{self, Game, History, PileId, PileWatcher, View, VisiblePiece};
use liege_vassal::module::PlacedBoard;
use liege_vassal::save::Scope;
use liege_vassal::traits::deck;
use liege_vassal::{Point, plain_text};

use super::chat::Line;
use super::frame::{Change, Frame, TurnName};
use super::pile::{Counter, Layer, Pile, PileChanges};
use super::scenery;
use crate::loaded_module::LoadedModule;
use crate::position::{Piece, Position, Turn};

/// A frame, and the changes to the piles that lead to it.
#[derive(Default)]
pub struct RecordedFrame {
    pub frame: Frame,
    pub piles: PileChanges,
}

/// The thing in the game that some piles show.
#[derive(PartialEq, Eq, Hash)]
enum Source<'m> {
    /// The boards of the map with this name.
    Boards(&'m str),
    /// The marker of an area, by its id.
    Marker(String),
    Pile(PileId),
}

pub struct Recorder<'m> {
    pub loaded: &'m Arc<LoadedModule>,
    data: &'m GameData,
    view: View,
    painter: Painter<'m>,
    watcher: PileWatcher,
    shown: HashMap<Source<'m>, Vec<Rc<Pile>>>,
    /// The name, place and facing of each board that is shown, by its map.
    laid: HashMap<&'m str, Vec<(String, Point, bool)>>,
    /// The pieces that the viewer sees in full, by id.
    pieces: HashMap<String, Rc<Piece>>,
    /// The properties from which a game's data names the turn.
    turn_levels: State,
    /// The first turn tracker, for a module with no such data.
    tracker: Option<Turn>,
    /// The start, and then each step so far.
    frames: Vec<RecordedFrame>,
}

impl<'m> Recorder<'m> {
    /// Draws the position that a file starts from. An export has no `game`.
    pub fn new(
        loaded: &'m Arc<LoadedModule>,
        data: &'m GameData,
        view: &View,
        start: &Position,
        game: Option<&Game<'_>>,
    ) -> Self {
        let painter = Painter::new(&loaded.module);
        let pieces = Vec::from_iter(
            start
                .pieces
                .iter()
                .map(|it| Rc::new(it.clone().with_own_values())),
        );
        let mut recorder = Self {
            loaded,
            data,
            view: view.clone(),
            painter: if *view == View::Everything {
                painter.showing_faces()
            } else {
                painter
            },
            watcher: PileWatcher::default(),
            shown: HashMap::new(),
            laid: HashMap::new(),
            pieces: pieces
                .iter()
                .map(|it| (it.id.clone(), Rc::clone(it)))
                .collect(),
            turn_levels: State::default(),
            tracker: start.turns.first().cloned(),
            frames: Vec::new(),
        };
        recorder
            .turn_levels
            .properties
            .clone_from(&start.properties);
        let piles = match game {
            Some(game) => recorder.draw(game, &pieces),
            None => recorder.draw_export(start, &pieces),
        };
        let frame = Frame {
            turn: recorder.turn_name(),
            ..Frame::default()
        };
        recorder.frames.push(RecordedFrame { frame, piles });
        recorder
    }

    /// Records `step`, which `history` must have just played.
    pub fn step(&mut self, step: &game::Step, history: &History<'_>) {
        let changes = Vec::from_iter(step.pieces.iter().filter_map(|it| self.follow(it)));
        let turn = self.follow_turn(step);
        let is_new_turn = self.frames.last().is_some_and(|it| it.frame.turn != turn);
        let changed = Vec::from_iter(changes.iter().filter_map(|it| it.after.clone()));
        let mut piles = self.draw(history.game(), &changed);
        // The order of the game's own list of piles depends on hidden ones.
        piles
            .added
            .sort_by(|a, b| (&a.map, a.at).cmp(&(&b.map, b.at)));
        let frame = Frame {
            step: Some(step.number),
            fate: step.fate,
            turn,
            lines: step
                .chat
                .iter()
                .filter_map(|it| Line::read(it, self.loaded))
                .collect(),
            is_scripted: !history.game().values_assigned(Record::PROPERTY).is_empty(),
            is_private: changes.is_empty() && !is_new_turn && history.has_secrets(),
            hides_or_shows: step.hides_or_shows,
            changes,
            ..Frame::default()
        };
        self.frames.push(RecordedFrame { frame, piles });
    }

    /// The start of the file, and its steps.
    pub fn finish(mut self) -> (RecordedFrame, Vec<RecordedFrame>) {
        let steps = self.frames.split_off(1);
        (self.frames.swap_remove(0), steps)
    }

    fn follow(&mut self, change: &game::PieceChange) -> Option<Change> {
        let own = |piece: &Option<Arc<VisiblePiece>>| {
            let piece = piece.as_deref().filter(|it| !is_internal(&it.name))?;
            Some(Rc::new(Piece::from(piece).with_own_values()))
        };
        let known = change
            .before
            .as_ref()
            .and_then(|it| self.pieces.remove(&it.id));
        let (before, after) = (known.or_else(|| own(&change.before)), own(&change.after));
        let seen = after.iter().filter(|it| !it.concealed);
        self.pieces
            .extend(seen.map(|it| (it.id.clone(), Rc::clone(it))));
        Change::new([before, after])
    }

    fn follow_turn(&mut self, step: &game::Step) -> Option<Rc<TurnName>> {
        let globals = step
            .properties
            .iter()
            .filter(|it| it.scope == Scope::Module);
        let levels = globals.filter(|it| self.data.turn.contains_key(&it.name));
        let levels = Vec::from_iter(levels.map(|it| (it.name.clone(), it.after.clone())));
        if levels.is_empty() && step.turns.is_empty() {
            return self.frames.last()?.frame.turn.clone();
        }
        self.turn_levels.properties.extend(levels);
        if let Some(own) = &mut self.tracker
            && let Some(moved) = step.turns.iter().find(|it| it.tracker == own.tracker)
        {
            own.text.clone_from(&moved.text);
        }
        self.turn_name()
    }

    fn turn_name(&self) -> Option<Rc<TurnName>> {
        let (whole, period) = match liege_rules::Turn::of(self.data, &self.turn_levels) {
            Some(turn) => (
                turn.name.clone(),
                turn.name_to(turn.levels.len().max(2) - 1),
            ),
            None => {
                let Turn { tracker, text } = self.tracker.as_ref()?;
                let name = Text::from(match (tracker.trim(), text.as_ref()?) {
                    (tracker, text) if text.starts_with(tracker) => text.clone(),
                    (tracker, text) => format!("{tracker}: {text}"),
                });
                (name.clone(), name)
            }
        };
        Some(Rc::new(TurnName { whole, period }))
    }

    /// Draws what may have changed. `changed` are the pieces that did.
    fn draw(&mut self, game: &Game<'_>, changed: &[Rc<Piece>]) -> PileChanges {
        let mut drawn = Vec::new();
        for (map, layout) in game
            .layouts(&self.view)
            .filter(|(map, _)| !is_internal(map))
        {
            let Some(map) = self.loaded.module.map(map).map(|it| it.name.as_str()) else {
                continue;
            };
            let placing = |it: &PlacedBoard<'_>| (it.board.name.clone(), it.corner, it.reversed);
            let laid = Vec::from_iter(layout.boards().iter().map(placing));
            if self.laid.get(map) != Some(&laid) {
                self.laid.insert(map, laid);
                drawn.push((Source::Boards(map), scenery::boards(map, layout).collect()));
            }
        }
        for piece in changed.iter().filter(|it| !it.concealed) {
            let layout = piece.map.as_ref().and_then(|map| game.layout(map));
            let tint = layout.and_then(|it| scenery::tint(piece, it, self.data));
            drawn.push((Source::Marker(piece.id.clone()), Vec::from_iter(tint)));
        }
        for (id, pile) in self.watcher.changes(game, &self.view) {
            let pile = pile
                .filter(|it| !is_internal(it.map))
                .map(|it| self.pile(&it, game));
            drawn.push((Source::Pile(id), Vec::from_iter(pile)));
        }
        let mut changes = PileChanges::default();
        for (source, piles) in drawn {
            let piles = Vec::from_iter(piles.into_iter().map(Rc::new));
            let old = self.shown.remove(&source).unwrap_or_default();
            let is_same = old == piles;
            if !is_same {
                changes.gone.extend(old.iter().cloned());
                changes.added.extend(piles.iter().cloned());
            }
            if !piles.is_empty() {
                self.shown.insert(source, if is_same { old } else { piles });
            }
        }
        changes
    }

    fn pile(&self, pile: &game::Pile<'_>, game: &Game<'_>) -> Pile {
        let counters = self.painter.pile(pile).into_iter().map(|placed| Counter {
            piece: placed.id.and_then(|id| self.pieces.get(&id).cloned()),
            picture: placed.picture,
            at: placed.at,
        });
        let counters = Vec::from_iter(counters);
        let title = pile.deck.map(|(definition, size)| {
            let name = definition.get(deck::NAME);
            let name = plain_text(&name);
            say!("{name} ({size})", "{name} ({size})")
        });
        let location = match counters.iter().find_map(|it| it.piece.as_ref()) {
            Some(piece) => piece.location.clone(),
            None => game.layout(pile.map).and_then(|it| it.location(pile.at)),
        };
        Pile {
            map: pile.map.to_owned(),
            at: pile.at,
            layer: if title.is_some() {
                Layer::Deck
            } else {
                Layer::Pieces(pile.layer)
            },
            location,
            title,
            counters,
        }
    }

    fn draw_export(&self, position: &Position, pieces: &[Rc<Piece>]) -> PileChanges {
        let (module, mut piles) = (&self.loaded.module, Vec::new());
        for map in module.maps().iter().filter(|it| !is_internal(&it.name)) {
            let there = pieces
                .iter()
                .filter(|it| it.map.as_ref() == Some(&map.name));
            let (there, layout) = (Vec::from_iter(there.cloned()), position.layout(module, map));
            if map.visible_to.is_none() || !there.is_empty() {
                piles.extend(scenery::boards(&map.name, &layout));
                piles.extend(
                    there
                        .iter()
                        .filter_map(|it| scenery::tint(it, &layout, self.data)),
                );
                piles.extend(scenery::tokens(&map.name, &there, &layout, self.data));
            }
        }
        PileChanges {
            gone: Vec::new(),
            added: piles.into_iter().map(Rc::new).collect(),
        }
    }
}
