//! The bot, which plays each side in turn and proposes steps at random. It knows no game.

mod by_hand;

use std::collections::HashSet;

use liege_rules::script::{ActionSource, Call, Program};
use liege_rules::{GameData, PILE, Piece, SIDES, Seat, State};

use crate::chance::Chance;
use crate::step::{Deed, Step};
use crate::table::Table;

/// How many pieces and choices the bot looks at for one that offers an entry.
const LOOKS: usize = 40;
/// The most tries that the bot makes before it starts to end a turn.
const LONGEST_TURN: i32 = 250;

/// The player of every side.
pub struct Bot<'d> {
    data: &'d GameData,
    chance: Chance,
    /// The ids of the playable sides, or one empty id if there are none.
    sides: Vec<&'d str>,
    /// The entries and buttons that can move the turn on.
    closers: Vec<&'d ActionSource>,
    /// The other entries and buttons.
    entries: Vec<&'d ActionSource>,
    /// Those of `entries` that the bot has not used yet.
    unused: Vec<&'d ActionSource>,
    /// Whether any script moves the turn on. If none does, the bot uses the tracker.
    pub scripts_advance: bool,
    /// The index of the side that last tried a step, and of the one that last tried to end the turn.
    last_sides: [usize; 2],
    /// How many more tries the bot makes before it starts to end the turn.
    tries_left: i32,
    /// The serials of the pieces that have been dragged in this turn.
    dragged: HashSet<String>,
}

impl<'d> Bot<'d> {
    pub fn new(data: &'d GameData, program: &Program<'d>, chance: Chance) -> Self {
        let mut sides = Vec::from_iter(Seat::all(data).skip(1).map(|seat| seat.side));
        sides.extend(sides.is_empty().then_some(""));
        let actions = &data.scripts.actions;
        let in_menus = actions.iter().filter(|it| !it.on_drop);
        let (closers, entries): (Vec<_>, Vec<_>) = in_menus.partition(|it| program.can_advance(it));
        let mut bot = Self {
            data,
            chance,
            sides,
            closers,
            unused: entries.clone(),
            entries,
            scripts_advance: actions.iter().any(|it| program.can_advance(it)),
            last_sides: [0; 2],
            tries_left: 0,
            dragged: HashSet::new(),
        };
        bot.begin_turn();
        bot
    }

    /// Starts a new step of the turn tracker, of a length that chance decides.
    pub fn begin_turn(&mut self) {
        // The more there is to do, the longer a turn may last.
        let most = i32::try_from(60 + 4 * self.entries.len())
            .map_or(LONGEST_TURN, |it| it.min(LONGEST_TURN));
        self.tries_left = self.chance.between(10, most);
        self.forget_drags();
    }

    /// Lets each piece be dragged again.
    pub fn forget_drags(&mut self) {
        self.dragged.clear();
    }

    /// Takes note of a step that was played.
    pub fn note(&mut self, step: &Step<'d>) {
        match &step.deed {
            Deed::Use { action, .. } => self.unused.retain(|it| !std::ptr::eq(*it, *action)),
            Deed::Drag { piece, .. } => drop(self.dragged.insert(piece.clone())),
            _ => {}
        }
    }

    /// Whether a step is meant to end the turn.
    pub fn is_closer(&self, step: &Step<'d>) -> bool {
        match &step.deed {
            Deed::Use { action, .. } => self.closers.contains(action),
            deed => matches!(deed, Deed::MoveTracker),
        }
    }

    /// The next step to try. `None` if what the bot thought of cannot be done now.
    pub fn propose(&mut self, table: &mut Table<'d>) -> Option<Step<'d>> {
        self.tries_left = (self.tries_left - 1).max(0);
        let closes = self.tries_left == 0 && self.chance.percent(50);
        let side = self.next_side(&table.state, closes);
        let has_drops = self.data.scripts.actions.iter().any(|it| it.on_drop);
        let deed = if closes && self.scripts_advance {
            let action = self.chance.pick(&self.closers)?;
            self.entry(table, action, side)?
        } else if closes && !self.data.turn.is_empty() {
            Deed::MoveTracker
        } else if self.chance.percent(if has_drops { 45 } else { 20 }) {
            self.drag(table, side)?
        } else {
            match self.chance.between(1, 20) {
                1 => self.bring(table)?,
                2 | 3 => self.set(&table.state, side)?,
                _ => {
                    let is_curious = !self.unused.is_empty() && self.chance.percent(30);
                    let actions = if is_curious {
                        &self.unused
                    } else {
                        &self.entries
                    };
                    let action = self.chance.pick(actions)?;
                    self.entry(table, action, side)?
                }
            }
        };
        Some(Step { side, deed })
    }

    /// Mostly the side whose turn it is, if the tracker says, and otherwise each side in order. The
    /// order for ending the turn is kept apart, since every side may have to say that it is done.
    fn next_side(&mut self, state: &State, closes: bool) -> &'d str {
        if let Some(active) = self.active_side(state).filter(|_| self.chance.percent(80)) {
            return active;
        }
        // A scenario may leave most sides unused.
        let wants_forces = !closes && self.chance.percent(90);
        let (count, last) = (self.sides.len(), self.last_sides[usize::from(closes)]);
        // With a side left out now and then, no pattern of turns repeats for ever.
        let next = last + 1 + usize::from(self.chance.percent(10));
        let mut order = (next..next + count).map(|at| at % count);
        let at = order.find(|&at| !wants_forces || self.has_forces(state, self.sides[at]));
        let at = at.unwrap_or(next % count);
        self.last_sides[usize::from(closes)] = at;
        self.sides[at]
    }

    /// Whether a side has a piece in play, other than those that every game starts with.
    fn has_forces(&self, state: &State, side: &str) -> bool {
        in_play(state).any(|piece| {
            let kind = piece.kind().and_then(|id| self.data.tables.get(id));
            kind.is_some_and(|it| !it.is_unique) && self.data.side_of(piece) == Some(side)
        })
    }

    fn active_side(&self, state: &State) -> Option<&'d str> {
        let mut levels = self.data.turn.iter();
        let (level, _) = levels.find(|(_, steps)| steps.as_deref() == Some(SIDES))?;
        let shown = state.properties.get(level)?;
        let mut sides = self.sides.iter().copied();
        sides.find(|id| id == shown || self.data.side_name(id).matches(shown))
    }

    /// A use of an action, on a piece and with a choice for which it is on offer. The piece is now and
    /// then an enemy's, as when a target is marked.
    fn entry(
        &mut self,
        table: &mut Table<'d>,
        action: &'d ActionSource,
        side: &'d str,
    ) -> Option<Deed<'d>> {
        let takes_any = self.chance.percent(20);
        let pieces = match &action.kind {
            None => vec![String::new()],
            Some(kind) => in_play(&table.state)
                .filter(|it| it.kind() == Some(kind))
                .filter(|it| takes_any || self.may_handle(side, it))
                .map(|it| it.serial().to_owned())
                .collect(),
        };
        let choices = match &action.choose {
            None => vec![""],
            Some(table) => Vec::from_iter(self.data.tables.get(table)?.rows.keys().map(|id| &**id)),
        };
        for _ in 0..LOOKS.min(2 * pieces.len() * choices.len()) {
            let (piece, &choice) = (self.chance.pick(&pieces)?, self.chance.pick(&choices)?);
            let call = Call {
                action: &action.id,
                piece,
                choice,
                player: side,
            };
            if table.offers(call) {
                return Some(Deed::Use {
                    action,
                    piece: piece.clone(),
                    choice,
                });
            }
        }
        None
    }

    /// Whether a piece is this side's, or no player's.
    fn may_handle(&self, side: &str, piece: &Piece) -> bool {
        let owner = self.data.side_of(piece);
        owner.is_none_or(|owner| owner == side || !self.sides.contains(&owner))
    }
}

/// The pieces that are on a map, and in no pile of cards.
fn in_play(state: &State) -> impl Iterator<Item = &Piece> {
    let on_maps = state.pieces.iter().filter(|it| it.map.is_some());
    on_maps.filter(|it| it.property(PILE).is_none_or(str::is_empty))
}
