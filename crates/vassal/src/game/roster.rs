//! The players of a game, and how a step changes their seats.

use super::Game;
use crate::save::RosterEntry;
use crate::save::command::PlayerInfo;

/// The names of the sides whose players Vassal lets handle every side's pieces.
const SOLO_SIDES: [&str; 4] = ["Solitaire", "Solo", "Referee", "Moderator"];

/// Someone who has joined the game.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The name that they play under.
    pub name: String,
    /// Their side, or `<observer>`.
    pub side: String,
    /// Whether their password is empty, so that anyone who opens the game may take their seat.
    pub has_blank_password: bool,
}

/// A player who joins the game, leaves it or takes another side.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatChange {
    /// The name that they play under.
    pub name: String,
    /// Their side before, unless they join.
    pub from: Option<String>,
    /// Their side after, unless they leave.
    pub to: Option<String>,
}

impl Player {
    /// Whether they only watch.
    pub fn is_observer(&self) -> bool {
        self.side == RosterEntry::OBSERVER
    }

    /// Whether Vassal gives their side the run of the game, as it does a referee's.
    pub fn has_solo_side(&self) -> bool {
        SOLO_SIDES.contains(&self.side.as_str())
    }
}

impl Game<'_> {
    /// The players who have joined the game.
    pub fn players(&self) -> Vec<Player> {
        let roster = self.roster.iter().filter(|it| !it.is_closed_seat());
        roster.map(|player| self.visible_player(player)).collect()
    }

    /// The player with this password.
    pub(super) fn player(&self, password: &str) -> Option<Player> {
        let player = self.roster.iter().find(|it| it.password == password);
        player.map(|player| self.visible_player(player))
    }

    /// How the roster differs from the one `before`. A player is followed by password, or by name if
    /// the password changes too.
    pub(super) fn seat_changes(&self, before: &[&PlayerInfo]) -> Vec<SeatChange> {
        let has = |roster: &[&PlayerInfo], player: &PlayerInfo| {
            let mut roster = roster.iter();
            roster.any(|it| it.password == player.password && it.side == player.side)
        };
        let mut gone = Vec::from_iter(before.iter().filter(|it| !has(&self.roster, it)));
        let mut changes = Vec::new();
        for new in self.roster.iter().filter(|it| !has(before, it)) {
            let old = gone.iter().position(|old| old.password == new.password);
            let old = old.or_else(|| gone.iter().position(|old| old.name == new.name));
            changes.push(SeatChange {
                name: self.scrub_value(&new.name),
                from: old.map(|at| gone.remove(at).side.clone()),
                to: Some(new.side.clone()),
            });
        }
        changes.extend(gone.into_iter().map(|old| SeatChange {
            name: self.scrub_value(&old.name),
            from: Some(old.side.clone()),
            to: None,
        }));
        changes
    }

    fn visible_player(&self, player: &PlayerInfo) -> Player {
        Player {
            name: self.scrub_value(&player.name),
            side: player.side.clone(),
            has_blank_password: player.password.is_empty(),
        }
    }
}
