//! Reads `traits`: a piece's traits, in the order of Vassal's editor.

use liege_reader::{Node, RawValue, Section};
use liege_rules::say;
use liege_vassal::classes::ValueType;
use liege_vassal::traits::{Trait, TraitKind, rotate};
use liege_vassal::{Element, Piece};

use super::NativeReader;
use crate::native::{CUSTOM, Record};

impl NativeReader<'_, '_> {
    /// The definition of a piece, which `slot` may hold. It has a Basic Piece even if it lists none.
    pub fn piece(&mut self, node: &Node, slot: Option<&Element>) -> Option<String> {
        let mut traits = self.traits(node, slot)?.into_iter().peekable();
        let base = match traits.next_if(|first| crate::native::can_be_base(first.kind())) {
            Some(base) => base,
            None => {
                let blank = Node {
                    span: node.span,
                    raw: RawValue::Table(Default::default()),
                };
                self.built_in(TraitKind::Basic, &blank, slot)?
            }
        };
        let mut piece = traits.fold(Piece::new(base), Piece::with);
        let first = self.reader.list(Some(node)).first().and_then(Section::of);
        if let Some(id) = first.and_then(|first| first.get("instance")) {
            piece.set_id(self.text(id)?);
        }
        self.encoded(node.span, piece.encode())
    }

    pub fn traits(&mut self, node: &Node, slot: Option<&Element>) -> Option<Vec<Trait>> {
        let listed = self.reader.list(Some(node)).iter();
        let traits: Vec<_> = listed.map(|node| self.one_trait(node, slot)).collect();
        let is_list = matches!(node.raw, RawValue::List(_));
        traits
            .into_iter()
            .collect::<Option<_>>()
            .filter(|_| is_list)
    }

    fn one_trait(&mut self, node: &Node, slot: Option<&Element>) -> Option<Trait> {
        self.reader.entries(node)?;
        let name = Section::of(node)?.require(self.reader, "trait")?;
        let names = TraitKind::ALL
            .iter()
            .map(|kind| kind.name())
            .chain([CUSTOM]);
        let name = self
            .reader
            .choice(name, &say!("a trait", "un rasgo"), names)?;
        if let Some(kind) = TraitKind::from_name(name) {
            return self.built_in(kind, node, slot);
        }
        let section = self
            .reader
            .section(node, &["trait", "type", "state", "instance"])?;
        let definition = section.require(self.reader, "type");
        let state = self.or_empty(section.get("state"), ValueType::FIELDS);
        Some(Trait::from_text(
            self.value(definition?, ValueType::FIELDS)?,
            state?,
        ))
    }

    fn built_in(&mut self, kind: TraitKind, node: &Node, slot: Option<&Element>) -> Option<Trait> {
        let facings = Section::of(node)?.get(rotate::FACINGS.name);
        let rotates_freely = facings.is_some_and(|node| matches!(node.raw, RawValue::Integer(1)));
        let records = Record::of_trait(kind, rotates_freely, slot, &self.dialect);
        let mut keys: Vec<_> = records.iter().flat_map(Record::keys).collect();
        keys.push("trait");
        keys.extend(crate::native::can_be_base(kind).then_some("instance"));
        let section = self.reader.section(node, &keys)?;
        let [definition, state] = records.map(|record| self.record(&section, &record));
        Some(Trait::from_text(
            format!("{}{}", kind.id(), definition?),
            state?,
        ))
    }
}
