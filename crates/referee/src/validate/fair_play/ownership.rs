//! Finds the steps in which a player handles what is another side's.

use std::collections::HashSet;

use liege_rules::audit::{Change, Step};
use liege_rules::auditor::Update;
use liege_rules::{Finding, GameData, PILE, Piece, Record, Side, State, Text, Turn, say};

use super::shared_actions::is_shared;
use crate::deeds::{Actor, Deed, Seat, action_name};
use crate::loaded_module::LoadedModule;
use crate::position::{OFFBOARD, title};

/// The id of the warning.
pub(super) const RULE: &str = "game/not-yours";
/// The properties that say whose a piece is, in a module that Liege did not build, if they hold the name
/// of a side.
#[rustfmt::skip]
const SIDE_PROPERTIES: [&str; 8] = [
    "side", "owner", "player", "faction", "army", "nation", "nationality", "bando",
];

/// What is known of a step besides its changes.
pub(super) struct Context<'d> {
    pub deed: &'d Deed,
    /// The turn in which it was made.
    pub turn: Option<Turn>,
    /// Whether the game is still being set up.
    pub is_free: bool,
    /// Whether it hides or shows something, or names a hidden thing.
    pub is_secret: bool,
    /// Its [`shifts`].
    pub shifts: Vec<Change>,
}

/// A finding, and the side that was wronged.
pub(super) struct Trespass {
    pub finding: Finding,
    pub victim: Side,
}

/// A change by hand that its player may yet put right.
struct Slip {
    actor: Actor,
    before: Piece,
    trespass: Trespass,
}

/// Follows the steps of one file.
pub(super) struct Ownership<'m> {
    loaded: &'m LoadedModule,
    data: Option<&'m GameData>,
    /// The names of the module's sides.
    sides: Vec<&'m str>,
    slips: Vec<Slip>,
    /// The serials of the pieces brought by hand since a script last ran, which have no owner yet.
    brought: HashSet<String>,
}

impl<'m> Ownership<'m> {
    pub fn new(loaded: &'m LoadedModule) -> Self {
        Self {
            loaded,
            data: loaded.game_data(),
            sides: loaded.module.sides(),
            slips: Vec::new(),
            brought: HashSet::new(),
        }
    }

    /// Judges a step. A change by hand is held back until a script runs or the turn moves on.
    pub fn step(&mut self, step: &Step<'_>, context: &Context<'_>) -> Vec<Trespass> {
        let is_by_hand = step.records.is_empty() && !step.is_new_turn;
        let mut found = if is_by_hand { Vec::new() } else { self.flush() };
        let is_bound = |it: &&Actor| matches!(it.seat, Seat::Side(_) | Seat::Observer);
        let Some(actor) = context.deed.actor.as_ref().filter(is_bound) else {
            return found;
        };
        if !is_by_hand {
            let actions = step.records.iter().filter(|it| it.what == "action");
            found.extend(actions.filter_map(|it| self.action(it, step, actor, context)));
            return found;
        }
        let is_unseen =
            |shift: &&Change| step.changes.iter().all(|it| it.serial() != shift.serial());
        let shifts = context.shifts.iter().filter(is_unseen);
        let changes = Vec::from_iter(step.changes.iter().chain(shifts));
        if !context.is_free && !self.may_be_automatic(step, &changes, actor, context.deed) {
            for change in changes {
                self.change_by_hand(change, actor, context);
            }
        }
        found
    }

    /// The changes by hand that were not put right.
    pub fn flush(&mut self) -> Vec<Trespass> {
        self.brought.clear();
        self.slips.drain(..).map(|slip| slip.trespass).collect()
    }

    /// The sides whose pieces a step changes, if no script ran in it.
    pub fn owners_changed_by_hand(&self, step: &Step<'_>) -> Vec<Side> {
        let changes = step.changes.iter().filter(|_| step.records.is_empty());
        changes
            .filter_map(|it| self.owner(it.before.as_ref()?))
            .collect()
    }

    /// The side of a piece, if a player can take it. A card in a deck is nobody's.
    fn owner(&self, piece: &Piece) -> Option<Side> {
        if piece.property(PILE).is_some_and(|pile| !pile.is_empty()) {
            return None;
        }
        let is_known = piece.kind().is_some() || !self.loaded.has_own_logic();
        let side = match self.data.filter(|_| is_known) {
            Some(data) => liege_rules::Seat::of(data, data.side_of(piece)?).side,
            None => {
                let says_side = |name: &str| {
                    SIDE_PROPERTIES
                        .iter()
                        .any(|it| it.eq_ignore_ascii_case(name))
                };
                let values = piece.properties.iter().filter(|(name, _)| says_side(name));
                let mut values = values.map(|(_, value)| value);
                values.find(|value| self.sides.contains(value))?
            }
        };
        (!side.is_empty()).then(|| Seat::side_called(side, self.data))
    }

    fn victim(&self, piece: &Piece, actor: &Actor) -> Option<Side> {
        self.owner(piece)
            .filter(|owner| actor.side() != Some(owner))
    }

    /// Whether the changes may be the work of the module's own triggers, which a module that Liege did
    /// not build leaves no record of. A player by hand drags pieces, or changes one.
    fn may_be_automatic(
        &self,
        step: &Step<'_>,
        changes: &[&Change],
        actor: &Actor,
        deed: &Deed,
    ) -> bool {
        let is_others = |change: &&Change| {
            let before = change.before.as_ref();
            before.is_some_and(|piece| self.victim(piece, actor).is_some())
        };
        self.loaded.has_own_logic()
            && !(changes.iter().all(is_others)
                && (deed.has_move || changes.len() == 1)
                && *step.properties_before == step.state.properties)
    }

    fn action(
        &self,
        record: &Record,
        step: &Step<'_>,
        actor: &Actor,
        context: &Context<'_>,
    ) -> Option<Trespass> {
        let serial = record.get("piece")?;
        let change = step.changes.iter().find(|it| it.serial() == Some(serial));
        let piece = match change {
            Some(change) => change.before.as_ref()?,
            None => step.state.pieces.iter().find(|it| it.serial() == serial)?,
        };
        let victim = self.victim(piece, actor)?;
        let action = self
            .data?
            .scripts
            .actions
            .iter()
            .find(|it| record.get("id") == Some(&it.id) && it.kind.as_deref() == piece.kind());
        let action = action.filter(|it| !is_shared(it, self.loaded))?;
        let deed = if action.on_drop {
            self.describe(change.filter(|_| !context.is_free)?)?
        } else {
            say!(
                "uses “{action}” on {piece}",
                "usa «{action}» con {piece}",
                action = action_name(action),
                piece = self.name(piece)
            )
        };
        Some(trespass(actor, &deed, piece, victim, context))
    }

    fn change_by_hand(&mut self, change: &Change, actor: &Actor, context: &Context<'_>) {
        let Some(before) = &change.before else {
            // A piece that comes out of hiding also seems to arrive.
            let serial = change.serial().filter(|_| !context.is_secret);
            return self.brought.extend(serial.map(str::to_owned));
        };
        let is_same =
            |slip: &Slip| slip.before.serial() == before.serial() && slip.actor.seat == actor.seat;
        if let Some(at) = self.slips.iter().position(is_same) {
            let overall = Change {
                before: Some(self.slips[at].before.clone()),
                after: change.after.clone(),
            };
            if self.describe(&overall).is_none() {
                self.slips.remove(at);
            }
        } else if !self.brought.contains(before.serial())
            && let Some(victim) = self.victim(before, actor)
            && let Some(deed) = self.describe(change)
        {
            self.slips.push(Slip {
                actor: actor.clone(),
                before: before.clone(),
                trespass: trespass(actor, &deed, before, victim, context),
            });
        }
    }

    /// What a player did to a piece, unless it is nothing that matters in play.
    fn describe(&self, change: &Change) -> Option<Text> {
        let before = change.before.as_ref()?;
        let piece = self.name(before);
        let Some(after) = &change.after else {
            return Some(say!("removes {piece}", "retira {piece}", piece = piece));
        };
        if change.is_move() || is_shift(before, after) {
            return Some(
                match before.location.as_ref().zip(after.location.as_ref()) {
                    Some((from, to)) if from != to => say!(
                        "moves {piece} from {from} to {to}",
                        "mueve {piece} de {from} a {to}",
                        piece = piece
                    ),
                    _ => say!("moves {piece}", "mueve {piece}", piece = piece),
                },
            );
        }
        Some(say!(
            "changes “{field}” of {piece}",
            "cambia «{field}» de {piece}",
            field = self.changed_field(change, after)?,
            piece = piece
        ))
    }

    /// The name of the first of a piece's values that changed.
    fn changed_field(&self, change: &Change, piece: &Piece) -> Option<Text> {
        let Some(data) = self.data.filter(|_| !self.loaded.has_own_logic()) else {
            let mut names = piece.properties.keys().filter(|name| *name != "Moved");
            return Some(names.find(|it| change.of(it).is_some())?.into());
        };
        let mut fields = data.tables.get(piece.kind()?)?.fields.iter();
        let (_, field) = fields.find(|(id, field)| field.changes && change.of(id).is_some())?;
        Some(field.name.clone())
    }

    fn name(&self, piece: &Piece) -> Text {
        let name = self.data.map(|data| data.numbered_name(piece));
        name.unwrap_or_else(|| title(&piece.name))
    }
}

/// The drags across an open table that `update` makes to `state`. The rules see only moves between
/// named places.
pub(super) fn shifts(state: &State, update: &Update) -> Vec<Change> {
    let shift = |after: &Piece| {
        let before = state.pieces.iter().find(|it| it.id == after.id)?;
        is_shift(before, after).then(|| Change {
            before: Some(before.clone()),
            after: Some(after.clone()),
        })
    };
    let pieces = update.pieces.iter().filter(|it| is_on_open_table(it));
    pieces.filter_map(shift).collect()
}

fn is_shift(before: &Piece, after: &Piece) -> bool {
    is_on_open_table(after) && (before.x, before.y) != (after.x, after.y)
}

/// Whether a piece's place has no name of its own, so that only its pixels say where it is.
fn is_on_open_table(piece: &Piece) -> bool {
    let place = piece.location.as_deref();
    [
        None,
        Some(OFFBOARD),
        piece.map.as_deref(),
        piece.board.as_deref(),
    ]
    .contains(&place)
}

/// The warning that `actor` did `deed` to a piece. If the step is secret, it says only whose the piece is.
fn trespass(
    actor: &Actor,
    deed: &Text,
    piece: &Piece,
    victim: Side,
    context: &Context<'_>,
) -> Trespass {
    let is_secret = context.is_secret || context.deed.is_secret;
    let mut message = say!(
        "{who} handles a piece that belongs to {owner}",
        "{who} maneja una ficha que pertenece a {owner}",
        who = actor.title(),
        owner = victim.name
    );
    if !is_secret {
        message = say!(
            "{message}: {deed}",
            "{message}: {deed}",
            message = message,
            deed = deed
        );
    }
    let mut finding = actor.answers_for(Finding::warning(RULE, message));
    (finding.step, finding.turn) = (Some(context.deed.number), context.turn.clone());
    if !is_secret {
        finding.location = piece.location.clone();
        finding.pieces = vec![piece.id.clone()];
    }
    finding.hint = Some(say!(
        "if its owner agreed to this, waive it",
        "si su dueño estaba de acuerdo, dispensadlo"
    ));
    Trespass { finding, victim }
}
