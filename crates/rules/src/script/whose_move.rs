//! Works out whose move it is in a position, and what they must do.

use super::ast::Statement;
use super::{ActionSource, Draft, Host, Program, Run};
use crate::side_fields::{AWAITED, property};
use crate::{SIDES, Seat, State, Text, Turn, say};

/// The sides that a game is waiting for.
#[derive(Clone, Debug, Default)]
pub struct WhoseMove {
    /// Their ids.
    pub sides: Vec<String>,
    /// The sentences that tell the players so.
    pub lines: Vec<Text>,
}

/// The host of a script that neither rolls nor asks.
struct NoPlayer;

impl Host for NoPlayer {
    fn die(&mut self, _: u32) -> u32 {
        1
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        None
    }
}

impl Program<'_> {
    /// Whether any action can write a headline.
    pub fn has_headlines(&self) -> bool {
        let is_one = |it: &Statement| matches!(it, Statement::Say(Some(_), _));
        let mut actions = self.actions.iter();
        actions.any(|it| self.library.reaches(&it.body.block, is_one))
    }

    /// Whose move it is, by the game's done marks, or else by its turn tracker.
    pub fn whose_move(&self, state: &State) -> WhoseMove {
        let announced = self.awaited(state);
        match self.ask_done_marks(state.clone()) {
            // A task may follow hidden pieces. The players were told by someone who could see them.
            Some(found) if state.withheld && !announced.is_empty() && found.sides != announced => {
                self.waiting_for(announced)
            }
            Some(found) => found,
            None => self.waiting_for(Vec::from_iter(self.side_in_turn(state))),
        }
    }

    fn ask_done_marks(&self, mut state: State) -> Option<WhoseMove> {
        let source = ActionSource {
            script: "say_whose_move()".into(),
            ..ActionSource::default()
        };
        let body = self.library.action(self.data, &source).ok()?;
        let (mut draft, mut host) = (Draft::new(&mut state), NoPlayer);
        let mut run = Run::new(self, &mut draft, &mut host, None);
        run.script(&body, &[]).ok()?;
        Some(WhoseMove {
            lines: run.outcome.said,
            sides: self.awaited(draft.state()),
        })
    }

    fn awaited(&self, state: &State) -> Vec<String> {
        let sides = Seat::all(self.data).map(|seat| seat.side.to_owned());
        let mark = |side: &str| state.properties.get(&property(side, AWAITED));
        Vec::from_iter(sides.filter(|side| mark(side).is_some_and(|it| it == "true")))
    }

    fn side_in_turn(&self, state: &State) -> Option<String> {
        let mut levels = self.data.turn.values();
        let level = levels.position(|table| table.as_deref() == Some(SIDES))?;
        let name = Turn::of(self.data, state)?.levels.swap_remove(level);
        let mut sides = self.data.tables.get(SIDES)?.rows.iter();
        Some(sides.find(|(_, row)| row.name == name)?.0.clone())
    }

    fn waiting_for(&self, sides: Vec<String>) -> WhoseMove {
        let names = sides.iter().map(|side| self.data.side_name(side));
        let lines = names.map(|it| say!("Waiting for {side}.", "Le toca a {side}.", side = it));
        WhoseMove {
            lines: lines.collect(),
            sides,
        }
    }
}
