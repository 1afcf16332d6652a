//! Follows who sits where, and finds changes of seat and blank passwords.

use std::collections::{HashMap, HashSet};

use liege_rules::{Finding, GameData, say};
use liege_vassal::game::{Player, View};

use crate::deeds::{Actor, Deed, Seat};

/// The id of the warning that a player took another seat.
pub(super) const CHANGE: &str = "game/seat-change";
/// The id of the warning that a seat has no password.
pub(super) const BLANK: &str = "game/blank-password";

/// A player's name, and a side as Vassal spells it.
type Sitting = (String, String);

/// The seats of a game so far.
#[derive(Default)]
pub(super) struct Seating {
    /// The seats that each player first held, by name. Two players may have one name.
    homes: HashMap<String, Vec<Actor>>,
    /// The seats that are held now.
    held: HashSet<Sitting>,
    /// The seats whose blank password has been reported.
    blank: HashSet<Sitting>,
    is_shared: bool,
}

impl Seating {
    /// Whether more than one person plays.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub fn forget_sides(&mut self) {
        self.homes.clear();
        self.held.clear();
    }

    /// Counts the viewer as a second player, if they give a side that is not the first player's.
    pub fn note_viewer(&mut self, view: &View, data: Option<&GameData>) {
        if let View::Side(side) = view {
            let own = Seat::side_called(side, data);
            let mut sides = self.homes.values().flatten().filter_map(Actor::side);
            self.is_shared |= sides.any(|side| *side != own);
        }
    }

    /// Follows one file, which starts with `players`.
    pub fn follow(
        &mut self,
        players: &[Player],
        deeds: &[Deed],
        data: Option<&GameData>,
    ) -> Vec<Finding> {
        // An appended log starts from a roster that has since changed.
        let is_appended = deeds.iter().any(|it| !it.is_new && !it.seats.is_empty());
        let mut found = match is_appended {
            true => Vec::new(),
            false => self.seat(players, None, data),
        };
        let mut unlisted = Vec::new();
        for deed in deeds.iter().filter(|it| it.is_new) {
            if !deed.seats.is_empty() {
                found.extend(self.seat(&deed.players, Some(deed), data));
            } else if let (Some(home), Some(side)) = (&deed.actor, &deed.unlisted_seat)
                && !unlisted.contains(&(home, side))
            {
                unlisted.push((home, side));
                let seat = Seat::Side(side.clone());
                found.push(seat_change(home, &seat, Some(deed)));
            }
        }
        found
    }

    /// Takes in the roster as it stands after a step, or at the start of a file.
    fn seat(
        &mut self,
        players: &[Player],
        deed: Option<&Deed>,
        data: Option<&GameData>,
    ) -> Vec<Finding> {
        let seated = Vec::from_iter(players.iter().filter(|it| !it.is_observer()));
        self.is_shared |= seated.len() > 1;
        let sitting = |player: &Player| (player.name.clone(), player.side.clone());
        let before = std::mem::replace(
            &mut self.held,
            seated.iter().map(|it| sitting(it)).collect(),
        );
        let is_first_roster = self.homes.is_empty();
        let mut found = Vec::new();
        for player in seated {
            let actor = Actor::of(player, data);
            if player.has_blank_password && self.blank.insert(sitting(player)) {
                found.push(in_step(blank_password(&actor), deed));
            }
            if before.contains(&sitting(player)) {
                continue;
            }
            // A player who changes sides may take a new name at the same time.
            let mut changes = deed.iter().flat_map(|deed| &deed.seats);
            let left = changes.find_map(|it| it.from.as_ref().filter(|_| it.name == player.name));
            let old_name = before.iter().find(|(_, side)| Some(side) == left);
            let known = self
                .homes
                .get(old_name.map_or(&player.name, |(name, _)| name));
            let known =
                known.filter(|_| !is_first_roster && (left.is_some() || actor.name.is_some()));
            match known {
                Some(homes) if homes.iter().any(|home| home.seat == actor.seat) => {}
                Some(homes) => found.extend(
                    homes
                        .first()
                        .map(|home| seat_change(home, &actor.seat, deed)),
                ),
                None => self
                    .homes
                    .entry(player.name.clone())
                    .or_default()
                    .push(actor),
            }
        }
        found
    }
}

/// The warning that the player who first sat as `home` now sits as `now`.
fn seat_change(home: &Actor, now: &Seat, deed: Option<&Deed>) -> Finding {
    let (who, seat) = (home.title(), now.name().unwrap_or_default());
    let message = match deed {
        Some(_) => say!(
            "{who} takes the seat of {seat}, and can see and do all that its player can",
            "{who} ocupa el asiento de {seat}, y puede ver y hacer lo mismo que su jugador",
            who = who,
            seat = seat
        ),
        None => say!(
            "{who} took the seat of {seat} before this file begins",
            "{who} ocupó el asiento de {seat} antes de empezar este archivo",
            who = who,
            seat = seat
        ),
    };
    in_step(home.answers_for(Finding::warning(CHANGE, message)), deed)
}

fn in_step(mut finding: Finding, deed: Option<&Deed>) -> Finding {
    finding.step = deed.map(|deed| deed.number);
    finding
}

fn blank_password(actor: &Actor) -> Finding {
    let message = say!(
        "{who} has a blank password, so anyone who opens the game can take that seat and see its secrets",
        "{who} tiene la contraseña en blanco, así que cualquiera que abra la partida puede ocupar ese asiento y ver sus secretos",
        who = actor.title()
    );
    actor.answers_for(Finding::warning(BLANK, message).hint(say!(
        "set a password in Vassal's Preferences, under Personal; then retire from the side and take it again",
        "pon una contraseña en las Preferencias de Vassal, en Personal; luego retírate del bando y vuelve a ocuparlo"
    )))
}
