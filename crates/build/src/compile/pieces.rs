//! Assembles each piece from its picture, its values and its kind's prototype.

use std::borrow::Cow;
use std::collections::HashSet;

use foldhash::{HashMap, HashMapExt};
use liege_rules::script::SERIAL;
use liege_rules::{ById, Value};
use liege_vassal::game::{GLOBAL_FIELDS, STARTING_FIELDS, pack_fields};
use liege_vassal::traits::{DataType, Trait, TraitKind, does_not_stack, marker};
use liege_vassal::{EncodeError, Key, Piece, Prototypes};

use super::beanshell::evaluated;
use super::common_traits;
use super::component::Component;
use super::factory::{self, Stocked};
use super::key_barriers;
use super::keys::moved_key;
use super::menu;
use super::picture;
use super::program::Program;
use super::properties;
use super::state_traits;
use super::storage::{self, Storage};
use super::translations::Translations;
use crate::drawing::Artwork;
use crate::game::{Game, InitialPieceState, Placement};
use crate::native::Native;
use crate::source::PieceIds;

/// The step between the numbers of a card's copies.
const PER_COPY: u32 = 10_000_000;

pub struct Pieces<'a> {
    game: &'a Game,
    ids: &'a PieceIds,
    artwork: &'a Artwork,
    blank_layers: HashMap<&'a str, picture::BlankLayers<'a>>,
    prototypes: Prototypes,
    /// The kinds' prototypes, together with those written in Vassal's own terms, which they may
    /// use.
    all_prototypes: Prototypes,
    /// By kind, the name that other players see for a hidden piece.
    masked_names: HashMap<&'a str, String>,
    /// The pieces that scripts can place.
    stock: Vec<Stocked<'a>>,
}

impl<'a> Pieces<'a> {
    pub fn new(
        game: &'a Game,
        ids: &'a PieceIds,
        native: &Native,
        artwork: &'a Artwork,
        program: &Program,
        translations: &mut Translations<'_>,
    ) -> Result<Self, EncodeError> {
        let mut prototypes = Prototypes::default();
        let mut blank_layers = HashMap::new();
        for (id, kind) in &game.kinds {
            let blanks = picture::blank_layers(game, artwork, id);
            for (name, layers) in picture::prototypes(game, artwork, &blanks, id)? {
                prototypes.insert(name, layers);
            }
            blank_layers.insert(id.as_str(), blanks);
            let mut prototype = menu::prototype(game, id, program, translations);
            if masks_submenus(game, id) {
                // Only a mask can take submenus out of a menu, and only those inside it.
                let [submenus, rest] = partition(&prototype, TraitKind::SubMenu);
                prototypes.insert(submenus_prototype_name(id), submenus);
                prototype = rest;
            }
            // Traits and components in Vassal's own terms read a field as a property of its piece.
            let is_read = native.is_used() && game.has_scripts();
            for field in kind.changes.keys().filter(|_| is_read) {
                let value = evaluated(&storage::read_text(game, id, field));
                prototype.push(common_traits::calculated(field, &value));
            }
            let other_keys = native.move_keys();
            if !other_keys.is_empty() && uses_key(&prototype, &moved_key()) {
                prototype.push(common_traits::when(&other_keys, None, &[moved_key()]));
            }
            if !kind.movable {
                // `Z` keeps the piece out of a dragged selection, which is meant for the pieces
                // that stand on it.
                let fixed =
                    Trait::new(TraitKind::DoesNotStack).with(does_not_stack::SELECTION, "Z");
                prototype.push(fixed.with(does_not_stack::MOVEMENT, "V"));
            }
            if game.has_scripts() {
                // Reports are slow too, so they go inside the barriers.
                let [reports, rest] = partition(&prototype, TraitKind::Report);
                prototypes.insert(reports_prototype_name(id), reports);
                prototype = rest;
            }
            let own_traits = native.traits.get(id).into_iter().flatten().cloned();
            prototypes.insert(id, own_traits.fold(prototype, Piece::with));
        }
        let hiding = game.kinds.keys().filter(|kind| game.table(kind).hides);
        let masked_names = hiding.map(|kind| {
            (
                kind.as_str(),
                translations
                    .piece_text(&state_traits::masked_name(game, kind), &mut HashSet::new()),
            )
        });
        let mut pieces = Self {
            masked_names: masked_names.collect(),
            game,
            ids,
            artwork,
            blank_layers,
            all_prototypes: native.all_prototypes(&prototypes),
            prototypes,
            stock: Vec::new(),
        };
        let mut stock = Vec::new();
        for kind in &program.placed {
            for (id, row) in &game.table(kind).rows {
                let state = game.initial_state(kind, &row.values);
                let piece = pieces.definition(kind, id, &row.values, &state, "")?;
                stock.push(Stocked {
                    id,
                    number: ids.packed_number(id),
                    piece: piece.with_gpid(pieces.number(kind, id)),
                });
            }
        }
        pieces.stock = stock;
        Ok(pieces)
    }

    /// The [factory], if the game has scripts and maps of its own. An imported module that only
    /// gains scripts gets none, so that its running games still fit it.
    pub fn factory(&self) -> Option<Piece> {
        let is_needed = self.game.has_scripts() && !self.game.maps.is_empty();
        is_needed.then(|| factory::piece(!self.stock.is_empty()))
    }

    /// The hidden palette from which the factory places pieces.
    pub fn stock(&self) -> Option<Component> {
        factory::stock(&self.stock)
    }

    pub fn prototypes(&self) -> Component {
        let definitions = self.prototypes.iter();
        Component::new("module.PrototypesContainer").with_children(definitions.map(
            |(name, piece)| {
                Component::new("module.PrototypeDefinition")
                    .with("name", name)
                    .with_text(piece)
            },
        ))
    }

    /// Whether any kind must be told that it has been moved.
    pub fn watch_moves(&self) -> bool {
        let mut prototypes = self.prototypes.iter();
        prototypes.any(|(_, piece)| uses_key(piece, &moved_key()))
    }

    /// The number by which Refresh Counters knows a piece.
    fn number(&self, kind: &str, id: &str) -> u32 {
        match Storage::of(self.game, kind) {
            Storage::Packed => self.ids.packed_number(id),
            _ => self.ids.number(id),
        }
    }

    /// The slot that defines a piece, which Refresh Counters finds by its number.
    pub fn slot(&self, kind: &str, id: &str) -> Result<Component, EncodeError> {
        self.slot_of("widget.PieceSlot", kind, id, self.number(kind, id))
    }

    /// The slot of one copy of a card. Vassal needs a different number for each copy.
    pub fn card_slot(&self, kind: &str, id: &str, copy: u32) -> Result<Component, EncodeError> {
        self.slot_of(
            "widget.CardSlot",
            kind,
            id,
            self.number(kind, id) + copy * PER_COPY,
        )
    }

    fn slot_of(
        &self,
        class: &str,
        kind: &str,
        id: &str,
        number: u32,
    ) -> Result<Component, EncodeError> {
        let (game, row) = (self.game, &self.game.table(kind).rows[id]);
        let start = game.kinds[kind]
            .starts
            .as_ref()
            .and_then(|starts| starts.get(id));
        let initial_state = match start {
            Some(place) => {
                game.hold_back_if_late(game.placement(kind, id, place.clone()))
                    .initial_state
            }
            None => game.initial_state(kind, &row.values),
        };
        let [width, height] = game.kinds[kind].size;
        Ok(Component::new(class)
            .with("entryName", row.name.get(game.language()))
            .with("gpid", number)
            .with("width", width)
            .with("height", height)
            .with_text(
                self.definition(kind, id, &row.values, &initial_state, "")?
                    .with_gpid(number),
            ))
    }

    /// A piece as it is in a saved game.
    pub fn in_play(&self, placement: &Placement, serial: &str) -> super::error::Result<Piece> {
        let Placement {
            kind,
            piece,
            values,
            initial_state,
            ..
        } = placement;
        let definition = self.definition(kind, piece, values, initial_state, serial)?;
        Ok(self
            .all_prototypes
            // A missing prototype is reported when the built module is checked.
            .expand_leniently(&definition.with_gpid(self.number(kind, piece)))
            .0)
    }

    fn definition(
        &self,
        kind: &str,
        id: &str,
        values: &ById<Value>,
        initial_state: &InitialPieceState,
        serial: &str,
    ) -> Result<Piece, EncodeError> {
        let mut piece = picture::of(self.game, self.artwork, &self.blank_layers[kind], kind, id)?;
        if masks_submenus(self.game, kind) {
            piece.push(Trait::prototype(&submenus_prototype_name(kind)));
        }
        let masked = self.artwork.backs.get(id).zip(self.masked_names.get(kind));
        let masked = masked.map(|(image, name)| (image.as_str(), name.as_str()));
        piece = state_traits::picture_traits(self.game, kind, initial_state, masked)
            .into_iter()
            .fold(piece, Piece::with);
        if masked.is_some() && self.game.has_all_seeing_seat() {
            let again = picture::over_the_mask(self.game, self.artwork, kind, id);
            piece = again.into_iter().fold(piece, Piece::with);
        }
        let changes = &self.game.kinds[kind].changes;
        let split_properties = |values| -> (Vec<_>, Vec<_>) {
            let properties = self.game.properties(kind, id, values);
            properties.partition(|(name, _)| changes.contains_key(*name))
        };
        let pack = |fields: &[(&str, Cow<'_, str>)]| {
            pack_fields(fields.iter().map(|(name, value)| (*name, &**value)))
        };
        let (mut changing, mut fixed) = split_properties(values);
        let (storage, packed) = (Storage::of(self.game, kind), pack(&changing));
        match storage {
            Storage::Separate => {}
            Storage::Packed => {
                let row = &self.game.table(kind).rows[id].values;
                let starting = match std::ptr::eq(values, row) {
                    true => packed.as_str().into(),
                    false => pack(&split_properties(row).0).into(),
                };
                fixed.push((STARTING_FIELDS, starting));
                changing = vec![(SERIAL, serial.into())];
            }
            Storage::Global => {
                fixed.push((SERIAL, id.into()));
                fixed.push((GLOBAL_FIELDS, storage::prefix(id).into()));
                changing.clear();
            }
        }
        fixed.extend(
            self.game
                .deck_of(id)
                .map(|deck| (properties::DECK, deck.into())),
        );
        if self.game.kinds[kind].built_ins.wait_in.is_some() {
            changing.push((
                properties::ENTRY,
                initial_state
                    .enters_at
                    .as_ref()
                    .map(state_traits::entry_value)
                    .unwrap_or_default()
                    .into(),
            ));
        }
        let (names, values): (Vec<_>, Vec<_>) = fixed.into_iter().unzip();
        piece.push(
            Trait::new(TraitKind::Marker)
                .with(marker::NAMES, names)
                .with(marker::VALUES, values),
        );
        let stores = changing
            .iter()
            .map(|(name, value)| common_traits::store(name, value));
        let mut traits = Vec::from_iter(stores.chain(storage::store_trait(storage, &packed)));
        if self.game.has_scripts() {
            let reports = Trait::prototype(&reports_prototype_name(kind));
            traits.splice(..0, [reports, key_barriers::INNER.clone()]);
            traits.push(key_barriers::OUTER.clone());
        }
        piece = traits.into_iter().fold(piece, Piece::with);
        Ok(piece.with(Trait::prototype(kind)))
    }
}

/// Whether a kind's submenus lie inside its mask. They cannot if some player uses the menus of pieces
/// that another has hidden.
fn masks_submenus(game: &Game, kind: &str) -> bool {
    game.table(kind).hides && !game.has_all_seeing_seat()
}

/// A prototype's traits of one kind, and the rest, each as a prototype.
fn partition(prototype: &Piece, kind: TraitKind) -> [Piece; 2] {
    let traits = prototype.traits().iter().skip(1).cloned();
    let parts: (Vec<_>, Vec<_>) = traits.partition(|it| it.kind() == kind);
    <[_; 2]>::from(parts).map(|it| it.into_iter().fold(Piece::basic("", ""), Piece::with))
}

/// The name of the prototype that holds a kind's reports. The space keeps it from clashing with a
/// kind's id.
fn reports_prototype_name(kind: &str) -> String {
    format!("{kind} reports")
}

/// The name of the prototype that holds the submenus of a kind that can be hidden.
fn submenus_prototype_name(kind: &str) -> String {
    format!("{kind} submenus")
}

fn uses_key(piece: &Piece, key: &Key) -> bool {
    piece.traits().iter().any(|part| {
        part.fields().any(|(field, _)| {
            matches!(field.data_type, DataType::Key | DataType::KeyList)
                && part.keys(field).contains(key)
        })
    })
}
