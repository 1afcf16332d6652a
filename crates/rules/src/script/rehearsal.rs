//! What a player who is not at Vassal needs of a game's scripts: which entries are on offer, and what
//! the module would warn of if one were used.

use std::collections::BTreeMap;

use super::ast::Statement;
use super::trace::{self, Effects, Memory, Reads, Trace};
use super::{ActionSource, Call, Draft, Host, Program, Run, RunError, SERIAL, state_access};
use crate::{Finding, Piece, Seat, State};

/// The values that the kinds of a game `remember`, as its scripts have left them.
#[derive(Debug, Default)]
pub struct Remembered(Memory);

/// A run of an action that was taken back.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rehearsal {
    /// The finding of each `warn`, also of those under `audit:`.
    pub warnings: Vec<Finding>,
    /// What the run would add to the audit's memory.
    pub remembered: Remembered,
}

impl Remembered {
    /// Adds what a later run remembered.
    pub fn keep(&mut self, later: Self) {
        trace::keep(&mut self.0, later.0);
    }
}

impl Program<'_> {
    /// Whether the action's `when` holds. `state` is left as it is.
    pub fn offers(
        &self,
        call: Call<'_>,
        state: &mut State,
        host: &mut dyn Host,
    ) -> Result<bool, RunError> {
        let Some(when) = &self.action(call, state)?.when else {
            return Ok(true);
        };
        let mut draft = Draft::new(state);
        let mut run = Run::new(self, &mut draft, host, None);
        run.hand_to(call.player);
        run.holds(when, &call.variables())
    }

    /// Runs an action as the audit would, and takes it back.
    pub fn rehearse(
        &self,
        call: Call<'_>,
        state: &mut State,
        host: &mut dyn Host,
        remembered: &Remembered,
    ) -> Result<Rehearsal, RunError> {
        let action = self.action(call, state)?;
        let trace = Trace {
            reads: Reads::new(&remembered.0, None),
            effects: Effects::default(),
            keeps_lines: false,
        };
        let mut draft = Draft::new(state);
        let before = draft.mark();
        let mut run = Run::new(self, &mut draft, host, Some(trace));
        let result = run.action(action, call);
        let Trace { reads, effects, .. } = run.trace.expect("the run was given a trace");
        let rehearsal = Rehearsal {
            warnings: effects.breaches,
            remembered: Remembered(reads.remembered),
        };
        draft.go_back_to(before);
        result.map(|()| rehearsal)
    }

    /// Whether the action's script can reach `advance`.
    pub fn can_advance(&self, action: &ActionSource) -> bool {
        let advances = |it: &Statement| matches!(it, Statement::Advance);
        let mut own = self.actions.iter().filter(|it| it.source == action);
        own.any(|it| self.library.reaches(&it.body.block, advances))
    }

    /// Moves the turn tracker on one step, as its own button does.
    pub fn advance_by_hand(&self, state: &mut State) {
        state_access::advance(self.data, &mut state.properties);
    }

    /// A piece as `side` takes it from the palette, with the next serial of the game's `properties`.
    pub fn piece_from_palette(
        &self,
        kind: &str,
        row: &str,
        side: &str,
        properties: &mut BTreeMap<String, String>,
    ) -> Option<Piece> {
        let mut piece = state_access::new_piece(self.data, kind, row)?;
        piece.id = Seat::of(self.data, side).take_serial(self.data, properties);
        piece.properties.insert(SERIAL, &piece.id);
        Some(piece)
    }
}
