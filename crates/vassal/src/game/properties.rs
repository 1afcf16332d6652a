//! Evaluates a piece's name and properties from its traits and its position, as Vassal does.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::Game;
use super::fields::{
    GLOBAL_FIELDS, NAME_PLATE, PACKED_FIELDS, STARTING_FIELDS, is_name_plate, number_field,
    unpack_fields,
};
use super::layer::Layer;
use super::stored_properties::{facing_and_degrees, stored_properties};
use crate::expression::{self, CannotEvaluate, LookupResult};
use crate::save::Scope;
use crate::traits::{
    Trait, TraitKind, attachment, calculated_property, deck, label, layer, rotate,
};

/// The limits on one evaluation. Properties may refer to each other in a cycle, or many times over.
const MAX_DEPTH: u32 = 32;
const MAX_LOOKUPS: u32 = 2000;

/// Whether this is one of Vassal's built-in properties that depend on the viewer, or that this
/// crate does not calculate.
pub(super) fn is_built_in(name: &str) -> bool {
    #[rustfmt::skip]
    const NAMES: [&str; 18] = [
        "PlayerSide", "playerSide", "PlayerName", "playerName", "PlayerId", "playerId", "Selected",
        "ObscuredToMe", "InvisibleToMe", "Restricted", "RestrictedMovement", "StackPos",
        "StackSize", "DeckPosition", "MatID", "IsCargo", "CurrentLanguage", "CurrentLanguageName",
    ];
    NAMES.contains(&name)
        || ["CurrentMat", "DrawingMouseover", "Module", "VassalVersion"]
            .iter()
            .any(|start| name.starts_with(start))
        || ["_numPieces", "_isVisible"]
            .iter()
            .any(|end| name.ends_with(end))
}

enum PropertySource<'a> {
    Value(String),
    Calculated(&'a Trait),
    /// The label at this index among the piece's traits.
    Label(usize),
    LayerActive(&'a Trait),
    LayerLevel(&'a Trait),
    LayerName(&'a Trait),
    LayerImage(&'a Trait),
}

/// Evaluates the properties of one piece.
pub(super) struct Evaluator<'a> {
    game: &'a Game<'a>,
    index: usize,
    traits: &'a [Trait],
    /// The source of each of the piece's own properties. The outermost trait wins.
    sources: BTreeMap<String, PropertySource<'a>>,
    depth: Cell<u32>,
    lookups: Cell<u32>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(game: &'a Game<'a>, index: usize) -> Self {
        let traits = game.store[index].piece.traits();
        let (depth, lookups) = (Cell::new(0), Cell::new(0));
        let mut evaluator = Self {
            game,
            index,
            traits,
            sources: BTreeMap::new(),
            depth,
            lookups,
        };
        for (level, each) in traits.iter().enumerate() {
            evaluator.add_computed(level, each);
            let values = stored_properties(each)
                .into_iter()
                .map(|(name, value)| (name, PropertySource::Value(value)));
            evaluator.sources.extend(values);
        }
        evaluator.add_fields();
        evaluator
    }

    /// Adds each field that the piece keeps packed, or in a global property.
    fn add_fields(&mut self) {
        let stored = |name: &str| match self.sources.get(name) {
            Some(PropertySource::Value(value)) => value.as_str(),
            _ => "",
        };
        let mut fields: BTreeMap<_, _> = unpack_fields(stored(STARTING_FIELDS)).collect();
        for (name, value) in unpack_fields(stored(PACKED_FIELDS)) {
            fields.entry(name).and_modify(|it| *it = value);
        }
        fields.extend(self.game.global_fields(stored(GLOBAL_FIELDS)));
        let source =
            |(name, value): (&str, &str)| (name.into(), PropertySource::Value(value.into()));
        let fields = Vec::from_iter(fields.into_iter().map(source));
        self.sources.extend(fields);
    }

    fn add_computed(&mut self, level: usize, each: &'a Trait) {
        let mut add = |name: String, source| self.sources.insert(name, source);
        match each.kind() {
            TraitKind::CalculatedProperty => add(
                each.get(calculated_property::NAME).into(),
                PropertySource::Calculated(each),
            ),
            TraitKind::Label => add(
                each.get(label::PROPERTY).into(),
                PropertySource::Label(level),
            ),
            TraitKind::Layer | TraitKind::OldLayer => {
                let name = each.get(layer::NAME);
                add(format!("{name}_Active"), PropertySource::LayerActive(each));
                add(format!("{name}_Level"), PropertySource::LayerLevel(each));
                add(format!("{name}_Name"), PropertySource::LayerName(each));
                add(format!("{name}_Image"), PropertySource::LayerImage(each))
            }
            _ => None,
        };
    }

    /// The names of the piece's own properties, except those of traits that have no name.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        const NAMELESS: [&str; 7] = [
            "", "_Active", "_Level", "_Name", "_Image", "_Facing", "_Degrees",
        ];
        self.sources
            .keys()
            .map(String::as_str)
            .filter(|name| !NAMELESS.contains(name))
    }

    /// The state that players can change in the traits that have no name, and so give no property.
    pub(super) fn unnamed_states(&self) -> BTreeMap<String, String> {
        let mut states = BTreeMap::new();
        let mut counts = BTreeMap::new();
        for (level, each) in self.traits.iter().enumerate() {
            let (title, name) = match each.kind() {
                TraitKind::Layer | TraitKind::OldLayer => ("layer", layer::NAME),
                TraitKind::Rotate => ("rotation", rotate::NAME),
                TraitKind::Label => ("label", label::PROPERTY),
                _ => continue,
            };
            let number = *counts
                .entry(title)
                .and_modify(|count| *count += 1)
                .or_insert(1);
            if each.get(name).is_empty() && each.has_player_state() {
                let state = match each.kind() {
                    TraitKind::Rotate => Ok(facing_and_degrees(each).1.to_string()),
                    TraitKind::Label => self.label(level, || self.name_up_to(level)),
                    _ => Ok(Layer::of(each).saved_appearance()),
                };
                states.extend(state.map(|state| (format!("{title} {number}"), state)));
            }
        }
        states
    }

    /// A property of the piece, or else of its zone, its map or the module.
    pub(super) fn property(&self, name: &str) -> LookupResult {
        self.with_recursion_limit(|| {
            let Some(source) = self.sources.get(name) else {
                return self.built_in_property(name);
            };
            let with_level = |each, read: fn(&Layer<'_>, i32) -> String| {
                let layer = Layer::of(each);
                Ok(read(&layer, layer.level(|name| self.property(name))?))
            };
            let value = match *source {
                PropertySource::Value(ref value) => Ok(value.clone()),
                PropertySource::Calculated(each) => {
                    let text = each.get(calculated_property::EXPRESSION);
                    expression::evaluate_beanshell(
                        expression::beanshell_body(&text).unwrap_or(&text),
                        |name| self.property(name),
                    )
                }
                PropertySource::Label(level) => self.label(level, || self.name_up_to(level)),
                PropertySource::LayerActive(each) => Ok(Layer::of(each).is_active().to_string()),
                PropertySource::LayerLevel(each) => with_level(each, |_, level| level.to_string()),
                PropertySource::LayerName(each) => {
                    with_level(each, |layer, level| layer.level_name(level).into())
                }
                PropertySource::LayerImage(each) => {
                    with_level(each, |layer, level| layer.image(level).into())
                }
            };
            value.map(Some)
        })
    }

    fn with_recursion_limit<T>(
        &self,
        work: impl FnOnce() -> Result<T, CannotEvaluate>,
    ) -> Result<T, CannotEvaluate> {
        let depth = self.depth.get();
        self.lookups.set(if depth == 0 {
            0
        } else {
            self.lookups.get().saturating_add(1)
        });
        if depth >= MAX_DEPTH || self.lookups.get() > MAX_LOOKUPS {
            return Err(CannotEvaluate);
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    /// A property that Vassal gives every piece, or else an inherited one.
    fn built_in_property(&self, name: &str) -> LookupResult {
        let (game, item) = (self.game, &self.game.store[self.index]);
        let (map, at) = game.store.position(self.index);
        let layout = || {
            map.map(|map| {
                game.layout(map)
                    .filter(|l| l.is_complete())
                    .ok_or(CannotEvaluate)
            })
            .transpose()
        };
        let value = match name {
            "PieceName" => self.name_up_to(self.traits.len())?,
            "PieceId" => item.piece.gpid().into(),
            "PieceUID" => item.id().into(),
            "CurrentMap" => map.map(|map| map.to_string()).unwrap_or_default(),
            "CurrentX" => at.x.to_string(),
            "CurrentY" => at.y.to_string(),
            "CurrentBoard" => layout()?
                .and_then(|l| l.board_at(at))
                .map(|b| b.name.clone())
                .unwrap_or_default(),
            "CurrentZone" => layout()?
                .and_then(|l| l.zone_at(at))
                .map(|z| z.name.clone())
                .unwrap_or_default(),
            "LocationName" => layout()?.map_or(Ok(String::new()), |l| {
                l.location_with(at, &|name| game.global(name))
            })?,
            "DeckName" => {
                let deck = item
                    .parent
                    .map(|parent| &game.store[parent])
                    .filter(|parent| parent.is_deck());
                deck.map(|deck| deck.piece.base().get(deck::NAME).into())
                    .unwrap_or_default()
            }
            _ => return self.inherited(name),
        };
        Ok(Some(value))
    }

    /// A property of the piece's zone, its map or the module. One from an attachment cannot be
    /// evaluated.
    fn inherited(&self, name: &str) -> LookupResult {
        let mut attachments = self
            .traits
            .iter()
            .filter(|each| each.kind() == TraitKind::Attachment);
        if attachments.any(|each| name.starts_with(&format!("{}_", each.get(attachment::NAME)))) {
            return Err(CannotEvaluate);
        }
        let (Some(map), at) = self.game.store.position(self.index) else {
            return self.game.global(name);
        };
        let zone = self.game.layout(map).and_then(|layout| layout.zone_at(at));
        let zone = zone.map(|zone| Scope::Zone {
            map: map.to_string(),
            zone: zone.name.clone(),
        });
        let mut scopes = zone.into_iter().chain([Scope::Map(map.to_string())]);
        match scopes.find_map(|scope| self.game.properties.get(&scope)?.get(name)) {
            Some(value) => Ok(Some(value.clone())),
            None => self.game.global(name),
        }
    }

    fn label(
        &self,
        level: usize,
        inner_name: impl Fn() -> Result<String, CannotEvaluate>,
    ) -> Result<String, CannotEvaluate> {
        let each = &self.traits[level];
        // Vassal drops a label's mention of itself.
        let text = each
            .get(label::TEXT)
            .trim()
            .replace(&format!("${}$", each.get(label::PROPERTY)), "");
        let text = expression::evaluate(&text, |name| {
            if name == "PieceName" {
                inner_name().map(Some)
            } else {
                self.property(name)
            }
        });
        Ok(self.game.recording.passwords.scrub_free_text(text?))
    }

    /// The name that the innermost `levels` traits give.
    fn name_up_to(&self, levels: usize) -> Result<String, CannotEvaluate> {
        self.with_recursion_limit(|| {
            let basic = self.property("BasicName")?.unwrap_or_default();
            (0..levels).try_fold(basic, |inner, level| self.renamed(level, inner))
        })
    }

    fn renamed(&self, level: usize, inner: String) -> Result<String, CannotEvaluate> {
        let each = &self.traits[level];
        if let Some(field) = number_field(each) {
            return Ok(match self.property(&field)?.as_deref() {
                None | Some("" | "0") => inner,
                Some(number) => format!("{inner} {number}"),
            });
        }
        match each.kind() {
            TraitKind::Layer | TraitKind::OldLayer => {
                let layer = Layer::of(each);
                if !layer.has_names() {
                    return Ok(inner);
                }
                Ok(layer.rename(layer.level(|name| self.property(name))?, inner))
            }
            TraitKind::Label if is_name_plate(each) => {
                let typed = self.property(NAME_PLATE)?.filter(|it| !it.is_empty());
                Ok(typed.unwrap_or(inner))
            }
            TraitKind::Label
                if !each.get(label::TEXT).trim().is_empty()
                    || each.flag(label::ALWAYS_USE_FORMAT) =>
            {
                expression::evaluate(&each.get(label::NAME_FORMAT), |key| match key {
                    "pieceName" | "PieceName" => Ok(Some(inner.clone())),
                    "label" => self.label(level, || Ok(inner.clone())).map(Some),
                    _ => self.property(key),
                })
            }
            _ => Ok(inner),
        }
    }
}
