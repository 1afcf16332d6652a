//! Runs the statements that place, move and remove pieces, and those that work a deck.

use super::Run;
use crate::script::ast::{Destination, Scalar, Statement};
use crate::script::trace::{Aspect, Content};
use crate::script::{RunError, SERIAL, state_access};
use crate::{HIDDEN, PILE, Piece};

/// The names of a map and of a place on it.
type Place = (String, String);

impl<'p> Run<'p, '_, '_> {
    pub(super) fn piece_statement(
        &mut self,
        statement: &'p Statement,
        locals: &mut [Scalar],
    ) -> Result<(), RunError> {
        match statement {
            Statement::Place {
                local,
                kind,
                row,
                at,
            } => {
                let row = self.evaluator().word(row, locals)?;
                let at = self.destination(at, locals)?;
                let serial = at.and_then(|at| self.place(kind, &row, at));
                locals[*local] = Scalar::Word(serial.unwrap_or_default().into());
            }
            Statement::Move { piece, to, .. } => {
                let serial = self.evaluator().word(piece, locals)?;
                if let Some(to) = self.destination(to, locals)? {
                    self.put(&serial, to);
                }
            }
            Statement::Remove(piece) => {
                let serial = self.evaluator().word(piece, locals)?;
                if self.draft.remove(&serial) {
                    let [before, after] = [true, false].map(Content::Present);
                    self.note_write(&serial, Aspect::Presence, Some(before), after);
                }
            }
            Statement::Draw { local, deck, to } => {
                let to = self.destination(to, locals)?;
                let [serial, row] = to.and_then(|to| self.draw(deck, to)).unwrap_or_default();
                self.record("draw", [("piece", &serial), ("card", &row)]);
                locals[*local] = Scalar::Word(serial.into());
            }
            Statement::Discard(card) => {
                let serial = self.evaluator().word(card, locals)?;
                self.discard(&serial);
            }
            Statement::Shuffle(deck) => self.shuffle(deck),
            _ => unreachable!("`Run::statement` runs every other statement"),
        }
        Ok(())
    }

    /// Brings a new piece into play, and gives its serial.
    fn place(&mut self, kind: &str, row: &str, at: Place) -> Option<String> {
        let data = self.program.data;
        let mut piece = state_access::new_piece(data, kind, row)?;
        let next = self.seat.take_serial(data, self.draft.properties_mut());
        let serial = self.host.serial(next);
        piece.id.clone_from(&serial);
        piece.properties.insert(SERIAL, &serial);
        self.note_write(&serial, Aspect::Presence, None, Content::Present(true));
        let fields = data.tables[kind].fields.iter().filter(|(_, it)| it.changes);
        let fields = fields.map(|(id, _)| id.as_str());
        for field in fields.chain(["id"]) {
            let value = Content::Field(piece.property(field).unwrap_or_default().to_owned());
            self.note_write(&serial, Aspect::Field(field.to_owned()), None, value);
        }
        self.draft.add(piece);
        self.put(&serial, at);
        self.record("place", [("piece", &serial)]);
        Some(serial)
    }

    fn put(&mut self, serial: &str, (map, place): Place) {
        let Some(piece) = self.draft.piece_mut(serial) else {
            return;
        };
        let before = Aspect::Place.of(Some(piece));
        (piece.map, piece.location) = (Some(map), Some(place));
        self.host.locate(piece);
        let after = Content::Place(piece.map.clone(), piece.location.clone());
        self.note_write(serial, Aspect::Place, before, after);
    }

    /// Takes a card from a deck to a place, and gives its serial and its row's id.
    fn draw(&mut self, deck: &'p str, to: Place) -> Option<[String; 2]> {
        let pieces = &self.draft.state().pieces;
        let cards = Vec::from_iter(pieces.iter().filter(|it| it.property(PILE) == Some(deck)));
        let mut card = self.host.card(deck, &cards)?;
        let at = pieces.iter().position(|piece| piece.id == card.id);
        if card.property(SERIAL).is_none_or(str::is_empty) {
            let properties = self.draft.properties_mut();
            let serial = self.seat.take_serial(self.program.data, properties);
            card.properties.insert(SERIAL, serial);
        }
        show_in(&mut card, "");
        let drawn = [card.serial(), card.property("id").unwrap_or_default()].map(str::to_owned);
        match at {
            Some(at) => *self.draft.piece_at_mut(at) = card,
            None => self.draft.add(card),
        }
        self.note_write(&drawn[0], Aspect::Presence, None, Content::Present(true));
        self.put(&drawn[0], to);
        if let Some(trace) = &mut self.trace {
            trace.effects.decks.push(deck);
        }
        Some(drawn)
    }

    fn discard(&mut self, serial: &str) {
        let card = self.draft.piece(serial);
        let row = card.and_then(|it| it.property("id")).unwrap_or_default();
        let decks = self.program.data.decks.iter();
        let mut decks = decks.filter(|(_, deck)| deck.cards.contains_key(row));
        if let Some((id, at)) = decks.find_map(|(id, deck)| Some((id, deck.discard_to.as_ref()?))) {
            self.pile(serial, &self.program.data.discards_of(id), at);
        }
    }

    fn shuffle(&mut self, deck: &str) {
        let data = self.program.data;
        let (discards, own) = (data.discards_of(deck), &data.decks[deck].cards);
        let cards = self.draft.state().pieces.iter();
        let cards = cards.filter(|card| card.property(PILE) == Some(&discards));
        let cards = cards.filter(|card| own.contains_key(card.property("id").unwrap_or_default()));
        for serial in Vec::from_iter(cards.map(|card| card.serial().to_owned())) {
            self.pile(&serial, deck, &self.program.data.decks[deck].at);
        }
    }

    /// Puts a card on a pile, after which Vassal then names its place.
    fn pile(&mut self, serial: &str, pile: &str, [map, _]: &[String; 2]) {
        let data = self.program.data;
        let map = data.maps.get(map).map(|map| map.name.get(data.language));
        self.put(serial, (map.unwrap_or_default().into(), pile.into()));
        if let Some(card) = self.draft.piece_mut(serial) {
            show_in(card, pile);
        }
    }

    /// The place that a destination means, if there is one.
    fn destination(
        &self,
        destination: &Destination,
        locals: &mut [Scalar],
    ) -> Result<Option<Place>, RunError> {
        let data = self.program.data;
        let (map, place) = match destination {
            Destination::Place { map, id } => {
                let wanted = self.evaluator().word(id, locals)?;
                (
                    map,
                    data.places(map)
                        .find(|(id, _)| *id == wanted)
                        .map(|(_, name)| name.get(data.language).to_owned()),
                )
            }
            Destination::Value(place) => {
                let id = self.evaluator().word(place, locals)?;
                let map = data
                    .map_with(&id)
                    .and_then(|it| data.maps.get_key_value(it));
                let Some((map, _)) = map.filter(|(_, it)| it.copy_of.is_none()) else {
                    return Ok(None);
                };
                (
                    map,
                    data.place_name(map, &id)
                        .map(|it| it.get(data.language).to_owned()),
                )
            }
            Destination::OfSide { maps, id, side } => {
                let side = self.evaluator().word(side, locals)?;
                let Some((_, map)) = maps.iter().find(|(owner, _)| *owner == side) else {
                    return Ok(None);
                };
                let name = data.places(map).find(|(place, _)| place == id);
                (
                    map,
                    name.map(|(_, name)| name.get(data.language).to_owned()),
                )
            }
            Destination::Hex { map, column, row } => {
                let (column, row) = (
                    self.evaluator().number(column, locals)?,
                    self.evaluator().number(row, locals)?,
                );
                (map, data.maps[map].hex_name(column, row))
            }
        };
        Ok(place.map(|place| (data.maps[map].name.get(data.language).to_owned(), place)))
    }
}

/// Turns a card face up, in a pile or, if `pile` is empty, in play.
fn show_in(card: &mut Piece, pile: &str) {
    card.properties.insert(PILE, pile);
    card.properties.insert(HIDDEN, "false");
}
