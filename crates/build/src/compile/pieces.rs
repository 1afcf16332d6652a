//! Assembles each piece from its picture, its values and its kind's prototype.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use liege_art::Color;
use liege_rules::Value;
use liege_rules::script::SERIAL;
use liege_vassal::traits::{Trait, TraitKind, does_not_stack, label, layer, marker};
use liege_vassal::{EncodeError, Piece, Prototypes, sequence};

use super::beanshell::{self, evaluated};
use super::common_traits;
use super::component::Component;
use super::key_barriers;
use super::menu;
use super::program::Program;
use super::properties;
use super::script_traits;
use super::state_traits;
use super::translations::Translations;
use crate::drawing::{Artwork, Axis, ImageSeries, PictureLayer};
use crate::game::{Game, InitialPieceState, Label, Placement};
use crate::native::Native;
use crate::source::PieceIds;

/// The step between the numbers of a card's copies.
const PER_COPY: u32 = 10_000_000;

pub struct Pieces<'a> {
    game: &'a Game,
    ids: &'a PieceIds,
    artwork: &'a Artwork,
    prototypes: Prototypes,
    /// The kinds' prototypes, together with those written in Vassal's own terms, which they may
    /// use.
    all_prototypes: Prototypes,
    /// By kind, the name that other players see for a hidden piece.
    masked_names: HashMap<&'a str, String>,
    /// The invisible piece through which scripts place others, in the corner of the main map.
    pub factory: Option<Piece>,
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
        for (id, kind) in &game.kinds {
            let mut prototype = menu::prototype(game, id, program, translations);
            if !kind.movable {
                // `Z` keeps the piece out of a dragged selection, which is meant for the pieces
                // that stand on it.
                let fixed =
                    Trait::new(TraitKind::DoesNotStack).with(does_not_stack::SELECTION, "Z");
                prototype.push(fixed.with(does_not_stack::MOVEMENT, "V"));
            }
            if game.has_scripts() {
                let [outer, reports] = key_barriers::split_prototype(&prototype, kind);
                prototypes.insert(key_barriers::reports_prototype_name(id), reports);
                prototype = outer;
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
            all_prototypes: native.all_prototypes(&prototypes),
            prototypes,
            factory: None,
        };
        let mut stock = Vec::new();
        for kind in &program.placed {
            for (id, row) in &game.table(kind).rows {
                stock.push((
                    id.as_str(),
                    ids.number(id),
                    pieces.definition(
                        kind,
                        id,
                        &row.values,
                        &game.initial_state(kind, &row.values),
                        "",
                    )?,
                ));
            }
        }
        pieces.factory = (!stock.is_empty()).then(|| script_traits::factory(stock));
        Ok(pieces)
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

    /// Whether any kind's prototype mentions this key.
    pub fn any_uses_key(&self, key: &liege_vassal::Key) -> bool {
        use liege_vassal::traits::DataType;
        let mut parts = self.prototypes.iter().flat_map(|(_, piece)| piece.traits());
        parts.any(|part| {
            part.fields().any(|(field, _)| {
                matches!(field.data_type, DataType::Key | DataType::KeyList)
                    && part.keys(field).contains(key)
            })
        })
    }

    /// The slot that defines a piece, which Refresh Counters finds by its number.
    pub fn slot(&self, kind: &str, id: &str) -> Result<Component, EncodeError> {
        self.slot_of("widget.PieceSlot", kind, id, self.ids.number(id))
    }

    /// The slot of one copy of a card. Vassal needs a different number for each copy.
    pub fn card_slot(&self, kind: &str, id: &str, copy: u32) -> Result<Component, EncodeError> {
        self.slot_of(
            "widget.CardSlot",
            kind,
            id,
            self.ids.number(id) + copy * PER_COPY,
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
        Ok(self
            .all_prototypes
            // A missing prototype is reported when the built module is checked.
            .expand_leniently(&self.definition(kind, piece, values, initial_state, serial)?)
            .0)
    }

    fn definition(
        &self,
        kind: &str,
        id: &str,
        values: &IndexMap<String, Value>,
        initial_state: &InitialPieceState,
        serial: &str,
    ) -> Result<Piece, EncodeError> {
        let mut layers = self.artwork.layers[kind].iter().peekable();
        let base = match layers.next_if(
            |layer| matches!(layer, PictureLayer::Images(series) if series.axes.is_empty()),
        ) {
            Some(PictureLayer::Images(series)) => series.images(id).concat(),
            _ => String::new(),
        };
        let name = self.game.table(kind).rows[id]
            .name
            .get(self.game.language());
        let mut piece = Piece::basic(name, &base).with_gpid(self.ids.number(id));
        for layer in layers {
            piece.push(match layer {
                PictureLayer::Images(series) => layer_trait(series, id),
                PictureLayer::Label(label) => label_trait(label, self.game.kinds[kind].size)?,
            });
        }
        let masked = self.artwork.backs.get(id).zip(self.masked_names.get(kind));
        let masked = masked.map(|(image, name)| (image.as_str(), name.as_str()));
        piece = state_traits::picture_traits(self.game, kind, initial_state, masked)
            .into_iter()
            .fold(piece, Piece::with);
        let properties = self.game.properties(kind, id, values).into_iter();
        let (mut changing, mut fixed): (Vec<_>, Vec<_>) =
            properties.partition(|(name, _)| self.game.kinds[kind].changes.contains_key(name));
        match (self.game.has_scripts(), &self.game.kinds[kind].starts) {
            (true, Some(_)) => fixed.push((SERIAL.into(), id.into())),
            (true, None) => changing.push((SERIAL.into(), serial.into())),
            (false, _) => {}
        }
        fixed.extend(
            self.game
                .deck_of(id)
                .map(|deck| (properties::DECK.into(), deck.into())),
        );
        if self.game.kinds[kind].built_ins.wait_in.is_some() {
            changing.push((
                properties::ENTRY.into(),
                initial_state
                    .enters_at
                    .as_ref()
                    .map(state_traits::entry_value)
                    .unwrap_or_default(),
            ));
        }
        let (names, values): (Vec<_>, Vec<_>) = fixed.into_iter().unzip();
        piece.push(
            Trait::new(TraitKind::Marker)
                .with(marker::NAMES, names)
                .with(marker::VALUES, values),
        );
        if self.game.has_scripts() {
            piece.push(Trait::prototype(&key_barriers::reports_prototype_name(
                kind,
            )));
            piece = key_barriers::storage_traits(&changing)
                .into_iter()
                .fold(piece, Piece::with);
        } else {
            for (field, value) in changing {
                piece.push(common_traits::store(&field, &value));
            }
        }
        Ok(piece.with(Trait::prototype(kind)))
    }
}

/// A layer that shows whichever image the piece's values pick.
fn layer_trait(series: &ImageSeries, piece: &str) -> Trait {
    let images = series.images(piece);
    let shown = Trait::new(TraitKind::Layer)
        .with(layer::LEVEL_NAMES, vec![""; images.len()])
        .with(layer::DESCRIPTION, &series.stem)
        .with(layer::IMAGES, &images);
    if series.axes.is_empty() {
        return shown;
    }
    let mut stride = images.len();
    let mut level = "1".to_owned();
    for axis in &series.axes {
        stride /= axis.values.len().max(1);
        level += &format!("+{}", offset(axis, stride));
    }
    shown
        .with(layer::FOLLOW, true)
        .with(layer::FOLLOW_EXPRESSION, evaluated(&level))
}

/// The expression for how far a field's value moves the layer on from its first image.
fn offset(axis: &Axis, stride: usize) -> String {
    let is = |value: &Option<Value>| match value {
        // A typed number may be past either limit, and then shows as that limit.
        Some(Value::Number(number)) => format!("{}>=({number})", beanshell::get(&axis.field)),
        value => beanshell::holds(&axis.field, value.as_ref()),
    };
    let cases = axis.values.iter().enumerate().skip(1).rev();
    beanshell::first_of(
        cases.map(|(index, value)| (is(value), (index * stride).to_string())),
        "0",
    )
}

fn label_trait(number: &Label, [width, height]: [u32; 2]) -> Result<Trait, EncodeError> {
    let color = number.color.parse::<Color>().map_or([0; 3], Color::rgb);
    let centred = [label::VERTICAL_POSITION, label::VERTICAL_JUSTIFICATION];
    Ok(centred
        .into_iter()
        .fold(Trait::new(TraitKind::Label), |text, field| {
            text.with(field, "c")
        })
        .with(
            label::HORIZONTAL_OFFSET,
            number.at[0] - (width / 2).cast_signed(),
        )
        .with(
            label::VERTICAL_OFFSET,
            number.at[1] - (height / 2).cast_signed(),
        )
        .with(label::FONT_FAMILY, "SansSerif")
        .with(label::FONT_STYLE, 1)
        .with(label::FONT_SIZE, number.size)
        .with(label::FOREGROUND, color)
        .with(label::NAME_FORMAT, "$pieceName$")
        .with(label::DESCRIPTION, &number.field)
        .with(
            label::TEXT,
            sequence::join(["", &number.field, &number.suffix], '$')?,
        ))
}
