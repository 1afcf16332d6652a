//! Generates the menu entries of the built-in commands. Those of cards are in `cards`.

use liege_rules::{STEP, Text, Value, say};
use liege_vassal::Key;
use liege_vassal::traits::{self, Trait, TraitKind, send_to_location};

use super::Menu;
use crate::compile::beanshell::{self, evaluated};
use crate::compile::common_traits::when;
use crate::compile::keys::{enter_key, key, key_for, moved_key};
use crate::compile::properties::{DUE, ENTRY, RANGE};
use crate::compile::state_traits::{self, toggle_key};
use crate::compile::{roles, script_traits};
use crate::game::{ARRIVES, BySide, Command, FLIPPED, Place, Range, SIDES};

impl Menu<'_, '_> {
    pub(super) fn built_in_commands(&mut self) {
        self.add_card_triggers();
        for (&command, entry) in &self.kind.built_ins.entries {
            let own = key_for(entry.shortcut.as_ref(), key("use", command.id()));
            if command == Command::Rename {
                self.renaming(&entry.name, own);
                continue;
            }
            let (keys, unless) = self.command(command);
            self.entry(&entry.name, own.clone(), &keys);
            if let Some(unless) = unless {
                self.hide_if(&own, unless);
            }
        }
    }

    /// The keys that carry out a command, and the condition under which its entry is hidden.
    fn command(&mut self, command: Command) -> (Vec<Key>, Option<String>) {
        let piece = self.piece_in_reports();
        let report_key = key("announce", command.id());
        let keys = match command {
            Command::Play | Command::Take | Command::Discard | Command::PutBack => {
                return self.card_command(command);
            }
            Command::Enter => return (self.enter(), Some(format!("{}<1", self.read(ARRIVES)))),
            Command::Flip | Command::LoseStep | Command::RegainStep => return self.step(command),
            Command::Hide => return self.hide(),
            Command::TurnRight => vec![
                toggle_key(command),
                self.report(
                    report_key,
                    &say!(
                        "Turned {piece} right",
                        "Gira {piece} a la derecha",
                        piece = piece
                    ),
                ),
            ],
            Command::TurnLeft => vec![
                toggle_key(command),
                self.report(
                    report_key,
                    &say!(
                        "Turned {piece} left",
                        "Gira {piece} a la izquierda",
                        piece = piece
                    ),
                ),
            ],
            Command::Range => {
                let radius = match &self.kind.built_ins.range {
                    Some(Range::Field(field)) => self.on_this_step(field),
                    Some(Range::Fixed(radius)) => radius.to_string(),
                    None => "0".into(),
                };
                self.calculated(RANGE, &radius);
                return (vec![toggle_key(command)], Some(format!("{RANGE}<1")));
            }
            // Its entry is a request of the machine.
            Command::Rename => Vec::new(),
            Command::Moved | Command::Trail => vec![toggle_key(command)],
            Command::Eliminate => return self.eliminate(),
            Command::Clone => {
                let copy = key("copy", "piece");
                self.background_traits
                    .push(Trait::new(TraitKind::Clone).with(traits::clone::KEY, &copy));
                let report_key = self.report(
                    report_key,
                    &say!("Cloned {piece}", "Clona {piece}", piece = piece),
                );
                // No key reaches the copy, so it keeps the serial and the original takes a new one.
                let renumber = script_traits::new_serial_keys()
                    .into_iter()
                    .filter(|_| self.game.has_scripts() && self.kind.starts.is_none());
                [report_key, copy].into_iter().chain(renumber).collect()
            }
            Command::Delete => {
                let remove = key("remove", "piece");
                let delete = Trait::new(TraitKind::Delete).with(traits::delete::KEY, &remove);
                if !self.background_traits.contains(&delete) {
                    self.background_traits.push(delete);
                }
                vec![
                    self.report(
                        report_key,
                        &say!(
                            "Deleted {piece} ($PlayerName$)",
                            "Borra {piece} ($PlayerName$)",
                            piece = piece
                        ),
                    ),
                    remove,
                ]
            }
        };
        (keys, None)
    }

    /// The expression for a number field's value on the piece's current step, or 0 if it has none.
    fn on_this_step(&self, field: &str) -> String {
        let number = |field: &str| format!("(\"_\"+{0}==\"_\"?0:{0})", self.read(field));
        let step = self.read(STEP);
        let later = self.table.fields[field].reduced.iter().enumerate().rev();
        beanshell::first_of(
            later.map(|(index, field)| (format!("{step}>{}", index + 1), number(field))),
            &number(field),
        )
    }

    fn step(&mut self, command: Command) -> (Vec<Key>, Option<String>) {
        let own = key("propose", command.id());
        let Some(steps) = &self.kind.built_ins.steps else {
            let other = format!(
                "{}?\"false\":\"true\"",
                state_traits::flag_is_set(&self.read(FLIPPED))
            );
            return (vec![self.propose(FLIPPED, own, evaluated(&other))], None);
        };
        let last = steps
            .field
            .as_deref()
            .map_or(steps.most.to_string(), |field| self.read(field));
        let step = self.read(STEP);
        let (next, unless) = match command {
            Command::LoseStep => (format!("{step}+1"), format!("{step}>={last}")),
            Command::RegainStep => (format!("{step}-1"), format!("{step}<=1")),
            _ => (format!("{step}>1?1:2"), format!("{last}<2")),
        };
        (
            vec![self.propose(STEP, own, evaluated(&next))],
            Some(unless),
        )
    }

    /// The Hide command. Its reports name the piece only while it is visible: before hiding, and
    /// after revealing.
    fn hide(&mut self) -> (Vec<Key>, Option<String>) {
        let piece = self.piece_in_reports();
        let hid = self.report(
            key("announce", "hiding"),
            &say!("Hid {piece}", "Oculta {piece}", piece = piece),
        );
        let shown = self.report(
            key("announce", "showing"),
            &say!("Revealed {piece}", "Revela {piece}", piece = piece),
        );
        let in_sight = format!("!({})", state_traits::is_hidden());
        let keys = vec![
            self.only_if(&in_sight, hid),
            toggle_key(Command::Hide),
            self.only_if(&in_sight, shown),
        ];
        let game = self.game;
        // Whoever hides a piece is then the only one who sees it, so that must be its own side.
        let is_foreign = self
            .table
            .side_field()
            .filter(|_| game.decks_of(self.id).next().is_none())
            .map(|field| {
                let player =
                    beanshell::look_up(&self.translations.ids_by_name(SIDES), "PlayerSide");
                let foreign = game.playable_sides().map(|(side, _)| {
                    format!(
                        "{}&&\"_\"+{player}!=\"_{side}\"",
                        beanshell::holds(
                            &self.read_text(field),
                            Some(&Value::Word(side.to_owned()))
                        )
                    )
                });
                format!(
                    "{in_sight}&&({})",
                    foreign
                        .chain(["false".into()])
                        .collect::<Vec<_>>()
                        .join("||")
                )
            });
        (
            keys,
            is_foreign.map(|it| roles::unless_seeing_all(game, it)),
        )
    }

    /// A key that fires `then` if the condition holds.
    pub(super) fn only_if(&mut self, condition: &str, then: Key) -> Key {
        let test = key("consider", &then.to_string());
        self.background_traits
            .push(when(std::slice::from_ref(&test), Some(condition), &[then]));
        test
    }

    /// Makes `key` send the piece to a place.
    pub(super) fn send(&mut self, key: Key, place: &Place) -> Key {
        let name = self.game.maps[&place.map].name.get(self.game.language());
        let map = self
            .translations
            .message(&format!("map.{}", place.map), &name.into());
        let spot = self.game.piece_position(place, self.id);
        self.background_traits.push(
            Trait::new(TraitKind::SendToLocation)
                .with(send_to_location::KEY, &key)
                .with(send_to_location::MAP, format!("${map}$"))
                .with(send_to_location::X, spot.x)
                .with(send_to_location::Y, spot.y),
        );
        key
    }

    /// The condition that the piece is in one of the places.
    fn is_in(&mut self, places: &BySide) -> String {
        let here = script_traits::place_id_expression(self.game, self.translations);
        let here = self.calculated("liege_place", &here);
        let all: Vec<_> = match places {
            BySide::All(place) => vec![place],
            BySide::Each { places, .. } => places.values().collect(),
        };
        let each = all
            .iter()
            .map(|place| beanshell::holds(&here, Some(&Value::Word(place.id.clone()))));
        format!(
            "({})",
            each.chain(["false".into()]).collect::<Vec<_>>().join("||")
        )
    }

    /// A key that clears the moved mark and the trail that sending the piece somewhere leaves.
    fn unmark(&mut self, after: &str) -> Option<Key> {
        let clear = key("unmark after", after);
        self.kind.built_ins.can(Command::Moved).then(|| {
            self.background_traits.push(when(
                std::slice::from_ref(&clear),
                Some(&state_traits::flag_is_set("Moved")),
                &[toggle_key(Command::Moved)],
            ));
            clear
        })
    }

    fn eliminate(&mut self) -> (Vec<Key>, Option<String>) {
        let Some(places) = &self.kind.built_ins.eliminate_to else {
            return (Vec::new(), None);
        };
        let text = say!(
            "Eliminated {piece}",
            "Elimina {piece}",
            piece = self.piece_in_reports()
        );
        let mut keys = vec![self.report(key("announce", "a loss"), &text)];
        match places {
            BySide::All(place) => keys.push(self.send(key("bury", "piece"), place)),
            BySide::Each { field, places } => {
                for (side, place) in places {
                    let send = self.send(key("bury", side), place);
                    keys.push(self.only_if(
                        &beanshell::holds(&self.read_text(field), Some(&Value::Word(side.clone()))),
                        send,
                    ));
                }
            }
        }
        keys.extend(self.unmark("a loss"));
        (keys, Some(self.is_in(places)))
    }

    fn enter(&mut self) -> Vec<Key> {
        let (game, id) = (self.game, self.id);
        let Some(waiting) = &self.kind.built_ins.wait_in else {
            return Vec::new();
        };
        let scenarios = game
            .scenarios
            .values()
            .flat_map(|scenario| scenario.pieces.iter().cloned());
        let placements = game
            .starting_pieces()
            .chain(scenarios)
            .filter(|placement| placement.kind == id);
        let places: Vec<_> = placements
            .filter_map(|placement| placement.initial_state.enters_at)
            .collect();
        let mut of_entry = |part: &str, of: &dyn Fn(&Place) -> String| {
            let values = places
                .iter()
                .map(|place| (state_traits::entry_value(place), Text::from(of(place))));
            beanshell::look_up(
                &self
                    .translations
                    .lookup(&format!("entry.{id}.{part}"), values),
                ENTRY,
            )
        };
        let map = of_entry("map", &|place| {
            game.maps[&place.map].name.get(game.language()).to_owned()
        });
        let [x, y] = [
            of_entry("x", &|place| game.piece_position(place, id).x.to_string()),
            of_entry("y", &|place| game.piece_position(place, id).y.to_string()),
        ];
        let send = key("send", "to its entry");
        self.background_traits.push(
            Trait::new(TraitKind::SendToLocation)
                .with(send_to_location::KEY, &send)
                .with(send_to_location::MAP, evaluated(&map))
                .with(send_to_location::X, evaluated(&x))
                .with(send_to_location::Y, evaluated(&y)),
        );

        let arrives = self.read(ARRIVES);
        let turn = game.turn.first().map(|level| &level.name);
        let turn = self
            .translations
            .names("#turn", turn.map(|name| ("first", name)));
        self.calculated(
            DUE,
            &format!(
                "{arrives}>0?{}+\" \"+{arrives}+\" \":\"\"",
                beanshell::look_up(&turn, "\"first\"")
            ),
        );

        let mut arrived = vec![self.propose(ARRIVES, key("clear", ARRIVES), "0".into())];
        arrived.extend(self.store(ARRIVES));
        self.proposing_keys
            .swap_remove(ARRIVES)
            .into_iter()
            .for_each(|mut keys| {
                keys.pop();
                self.proposing_keys.insert(ARRIVES, keys);
            });
        // A piece that is dragged in by hand has arrived too.
        let has_left = format!("{arrives}>0&&!{}", self.is_in(waiting));
        self.background_traits
            .push(when(&[moved_key()], Some(&has_left), &arrived));

        let text = say!(
            "Brought in {piece}",
            "Entra en juego {piece}",
            piece = self.piece_in_reports()
        );
        let mut keys = arrived.clone();
        keys.push(self.only_if(&format!("\"_\"+{x}!=\"_\""), send));
        keys.extend(self.unmark("entering"));
        keys.push(self.report(key("announce", "an entry"), &text));
        self.background_traits
            .push(when(&[enter_key()], None, &keys));
        vec![enter_key()]
    }
}
