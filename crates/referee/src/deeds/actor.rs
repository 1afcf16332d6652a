//! Who made a step, as far as the log says.

use liege_rules::{Finding, GameData, Record, SIDES, Side, Text, say};
use liege_vassal::game::{Player, Step};
use liege_vassal::save::speaker;

use super::rolls::Roll;

/// Where a player sits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Side(Side),
    /// A referee's or a solitaire seat, with its name. Its player may handle anything.
    Free(Text),
    Observer,
    /// The player is not in the roster.
    Unknown,
}

/// The player who made a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Actor {
    pub name: Option<String>,
    pub seat: Seat,
    /// Whether the step names nobody, and this is the only player who acts in its log.
    pub is_inferred: bool,
}

impl Seat {
    pub fn of(player: &Player, data: Option<&GameData>) -> Self {
        let mut roles = data.into_iter().flat_map(|data| data.seats.values());
        if let Some(name) = roles.find(|name| name.matches(&player.side)) {
            Self::Free(name.clone())
        } else if player.has_solo_side() {
            Self::Free(player.side.as_str().into())
        } else if player.is_observer() {
            Self::Observer
        } else {
            Self::Side(Self::side_called(&player.side, data))
        }
    }

    /// The side with this id or name. In a module that Liege did not build, the name is also the id.
    pub fn side_called(called: &str, data: Option<&GameData>) -> Side {
        let sides = data.and_then(|data| data.tables.get(SIDES));
        let mut rows = sides.into_iter().flat_map(|sides| &sides.rows);
        let row = rows.find(|(id, row)| *id == called || row.name.matches(called));
        Side {
            id: row.map_or(called, |(id, _)| id).to_owned(),
            name: row.map_or_else(|| called.into(), |(_, row)| row.name.clone()),
        }
    }

    pub fn name(&self) -> Option<Text> {
        match self {
            Self::Side(Side { name, .. }) | Self::Free(name) => Some(name.clone()),
            Self::Observer => Some(say!("observer", "observador")),
            Self::Unknown => None,
        }
    }
}

impl Actor {
    pub fn of(player: &Player, data: Option<&GameData>) -> Self {
        Self::new(Some(&player.name), Seat::of(player, data))
    }

    fn new(name: Option<&str>, seat: Seat) -> Self {
        Self {
            name: name.filter(|name| !name.is_empty()).map(str::to_owned),
            seat,
            is_inferred: false,
        }
    }

    /// The player whom a step names: in a move, its `action` record, a change of seats or the chat.
    pub(super) fn named_in(
        step: &Step,
        action: Option<&Record>,
        rolls: &[Roll],
        players: &[Player],
        data: Option<&GameData>,
    ) -> Option<Self> {
        if let Some(player) = &step.player {
            return Some(Self::of(player, data));
        }
        if let Some(action) = action {
            return Some(Self::of_action(action.get("side"), players, data));
        }
        let seated = step.seats.first().map(|it| it.name.as_str());
        let rolled = || rolls.iter().find_map(|roll| roll.player.as_deref());
        let spoken = || step.chat.iter().find_map(|line| speaker(line));
        let signed = || signer(step, players).filter(|_| data.is_some());
        let name = seated.or_else(rolled).or_else(spoken).or_else(signed)?;
        let mut namesakes = players.iter().filter(|it| it.name == name);
        let first = namesakes.next();
        Some(match first {
            Some(first) if namesakes.all(|it| it.side == first.side) => Self::of(first, data),
            _ => Self::new(Some(name), Seat::Unknown),
        })
    }

    /// The player whose action was recorded with `side`. A referee's have none, and a solitaire
    /// player's have the side of the piece.
    fn of_action(side: Option<&str>, players: &[Player], data: Option<&GameData>) -> Self {
        let seat = side.map_or(Seat::Observer, |it| Seat::Side(Seat::side_called(it, data)));
        let actors: Vec<_> = players.iter().map(|it| Self::of(it, data)).collect();
        let is_free = |it: &&Self| matches!(it.seat, Seat::Free(_));
        let own = actors.iter().filter(|it| it.seat == seat);
        let free = actors.iter().filter(is_free);
        let candidates: Vec<_> = match side {
            Some(_) if own.clone().next().is_some() => own.collect(),
            Some(_) => free.collect(),
            None => free.chain(own).collect(),
        };
        match candidates[..] {
            [only] => only.clone(),
            [first, ..] => Self::new(None, first.seat.clone()),
            [] => Self::new(None, seat),
        }
    }

    pub fn side(&self) -> Option<&Side> {
        match &self.seat {
            Seat::Side(side) => Some(side),
            _ => None,
        }
    }

    /// The player's name and seat, for use in a sentence.
    pub fn title(&self) -> Text {
        match (&self.name, self.seat.name()) {
            (Some(name), Some(seat)) => say!("{name} ({seat})", "{name} ({seat})", seat = seat),
            (Some(name), None) => name.as_str().into(),
            (None, Some(seat)) if self.seat != Seat::Observer => seat,
            (None, _) => say!("a player with no side", "un jugador sin bando"),
        }
    }

    /// Puts a finding down to this player, and says on what grounds if the step does not name them.
    pub fn answers_for(&self, mut finding: Finding) -> Finding {
        finding.side = self.side().cloned();
        if self.is_inferred {
            finding.message = say!(
                "{message} (the step names nobody, but no other player acts in this log)",
                "{message} (el paso no nombra a nadie, pero ningún otro jugador actúa en este registro)",
                message = finding.message
            );
        }
        finding
    }
}

/// The player whose name ends one of a step's reports, in brackets, as Liege's modules sign them. A
/// report may end with a piece's place or side in the same way, so a player named like one is passed
/// over.
fn signer<'p>(step: &Step, players: &'p [Player]) -> Option<&'p str> {
    let is_other_name = |name: &str| {
        let mut pieces = (step.pieces.iter()).flat_map(|it| it.before.iter().chain(&it.after));
        players.iter().any(|it| it.side == name)
            || pieces.any(|it| it.location.as_deref() == Some(name))
    };
    let signs = |name: &&str| {
        let mut ends = step.chat.iter().filter_map(|line| line.strip_suffix(')'));
        ends.any(|line| line.strip_suffix(name).is_some_and(|it| it.ends_with(" (")))
    };
    let names = players.iter().map(|player| player.name.as_str());
    names.filter(signs).find(|name| !is_other_name(name))
}
