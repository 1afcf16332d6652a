//! An index of where each of a piece's own properties comes from.

use std::collections::BTreeMap;

use super::fields::{GLOBAL_FIELDS, PACKED_FIELDS, STARTING_FIELDS, unpack_fields};
use super::stored_properties::stored_properties;
use crate::Piece;
use crate::traits::{TraitKind, attachment, calculated_property, label, layer, trigger};

/// The way in which a trait gives a property.
#[derive(Clone)]
pub(super) enum Source {
    Stored(String),
    Calculated,
    Label,
    LayerActive,
    LayerLevel,
    LayerName,
    LayerImage,
}

#[derive(Default)]
pub(super) struct PropertySources {
    /// Each property's source, after the index of its trait. The outermost trait wins.
    pub own: BTreeMap<String, (usize, Source)>,
    /// The index and name of each Attachment, outermost first.
    pub attachments: Vec<(usize, String)>,
    /// The properties that count the loops of triggers. They are 0 between commands.
    pub loop_indices: Vec<String>,
    /// The start of the names of the global properties that hold the piece's fields.
    pub fields_prefix: Option<String>,
    /// Whether a custom trait may give it any other property.
    pub has_custom_trait: bool,
}

impl PropertySources {
    pub fn of(piece: &Piece) -> Self {
        let mut sources = Self::default();
        for (level, each) in piece.traits().iter().enumerate() {
            let mut add = |name: String, source| _ = sources.own.insert(name, (level, source));
            match each.kind() {
                TraitKind::CalculatedProperty => add(
                    each.get(calculated_property::NAME).into(),
                    Source::Calculated,
                ),
                TraitKind::Label => add(each.get(label::PROPERTY).into(), Source::Label),
                TraitKind::Layer | TraitKind::OldLayer => {
                    let name = each.get(layer::NAME);
                    add(format!("{name}_Active"), Source::LayerActive);
                    add(format!("{name}_Level"), Source::LayerLevel);
                    add(format!("{name}_Name"), Source::LayerName);
                    add(format!("{name}_Image"), Source::LayerImage);
                }
                TraitKind::Attachment => sources
                    .attachments
                    .insert(0, (level, each.get(attachment::NAME).into())),
                TraitKind::Trigger
                    if each.type_text().contains(";true;") && each.flag(trigger::INDEX) =>
                {
                    sources
                        .loop_indices
                        .push(each.get(trigger::INDEX_PROPERTY).into());
                }
                TraitKind::Unknown => sources.has_custom_trait = true,
                _ => (stored_properties(each).into_iter())
                    .for_each(|(name, value)| add(name, Source::Stored(value))),
            }
        }
        sources.unpack_fields(piece.traits().len());
        sources
    }

    /// Adds each field that the piece keeps packed.
    fn unpack_fields(&mut self, level: usize) {
        let stored = |name: &str| match self.own.get(name) {
            Some((_, Source::Stored(value))) => Some(value.as_str()),
            _ => None,
        };
        let packed = |name| unpack_fields(stored(name).unwrap_or_default());
        let mut fields: BTreeMap<_, _> = packed(STARTING_FIELDS).collect();
        for (name, value) in packed(PACKED_FIELDS) {
            fields.entry(name).and_modify(|it| *it = value);
        }
        let source =
            |(name, value): (&str, &str)| (name.into(), (level, Source::Stored(value.into())));
        let fields = Vec::from_iter(fields.into_iter().map(source));
        let prefix = stored(GLOBAL_FIELDS).filter(|it| it.starts_with(GLOBAL_FIELDS));
        self.fields_prefix = prefix.map(String::from);
        self.own.extend(fields);
    }
}
