//! An index of every piece that a module can put into play, and the effect of Refresh Counters on a
//! saved piece.

use std::collections::{BTreeSet, HashMap};

use super::{Module, Slot};
use crate::Piece;
use crate::traits::{
    DataType, Field, Section, Trait, TraitKind, basic, label, layer, marker, place_marker, replace,
    rotate,
};

/// A piece that a slot holds, or that a Place Marker or Replace trait defines.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PieceDefinition {
    /// The id by which Refresh Counters finds it; empty in old modules.
    pub gpid: String,
    /// The piece as it enters play, with its prototypes expanded.
    pub piece: Piece,
}

/// A module's [`PieceDefinition`]s, indexed by gpid and by name.
#[derive(Debug, Default)]
pub struct Catalogue {
    definitions: Vec<PieceDefinition>,
    by_gpid: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    bad_gpids: BTreeSet<String>,
}

impl Module {
    /// Builds the catalogue of the pieces whose definitions can be read.
    pub fn catalogue(&self) -> Catalogue {
        let slots = self
            .slots()
            .filter_map(|slot| Some((slot.gpid().to_owned(), slot.piece().ok()?)));
        let mut pending: Vec<_> = slots.collect();
        let prototypes = self.prototypes().iter().map(|(_, piece)| piece);
        let outer: Vec<_> = pending
            .iter()
            .map(|(_, piece)| piece)
            .chain(prototypes)
            .flat_map(markers)
            .collect();

        let mut catalogue = Catalogue::default();
        let mut taken = BTreeSet::new();
        for gpid in pending
            .iter()
            .map(|(gpid, _)| gpid)
            .chain(outer.iter().map(|(gpid, _)| gpid))
        {
            if gpid.is_empty() || !taken.insert(gpid) {
                catalogue.bad_gpids.insert(gpid.clone());
            }
        }

        let defined = |(gpid, piece): (String, Option<Piece>)| Some((gpid, piece?));
        let mut next = pending.len();
        pending.extend(outer.into_iter().filter_map(defined));
        // A marker may itself place a marker. Each nested definition is shorter than its parent, so
        // the loop ends.
        while let Some((_, piece)) = pending.get(next) {
            let inner: Vec<_> = markers(piece).filter_map(defined).collect();
            pending.extend(inner);
            next += 1;
        }
        for (gpid, piece) in pending {
            let piece = self.prototypes().expand_leniently(&piece).0;
            catalogue.add(PieceDefinition { gpid, piece });
        }
        // A piece that a trait copies from a slot has that trait's id.
        let pieces = self.slots().filter_map(|it| it.piece().ok());
        for piece in pieces.chain(self.prototypes().iter().map(|(_, it)| it.clone())) {
            for (gpid, path) in piece.traits().iter().filter_map(marker_fields) {
                let slot = self.build_file.find_by_path(&path).and_then(Slot::of);
                if let Some(found) = slot
                    .and_then(|it| catalogue.by_gpid.get(it.gpid()).cloned())
                    .filter(|_| !gpid.is_empty())
                {
                    catalogue.by_gpid.entry(gpid).or_insert(found);
                }
            }
        }
        catalogue
    }
}

/// The gpid of each Place Marker and Replace trait, with its piece unless the trait refers to a
/// slot.
fn markers(piece: &Piece) -> impl Iterator<Item = (String, Option<Piece>)> {
    let fields = piece.traits().iter().filter_map(marker_fields);
    fields.map(|(gpid, defined)| (gpid, Piece::decode(&defined).ok()))
}

/// The gpid of a Place Marker or Replace trait, and its piece or the path to one.
fn marker_fields(each: &Trait) -> Option<(String, String)> {
    let (gpid, defined) = match each.kind() {
        TraitKind::PlaceMarker => (place_marker::GPID, place_marker::PIECE),
        TraitKind::Replace => (replace::GPID, replace::PIECE),
        _ => return None,
    };
    Some((each.get(gpid).into(), each.get(defined).into()))
}

impl Catalogue {
    fn add(&mut self, definition: PieceDefinition) {
        let index = self.definitions.len();
        if !definition.gpid.is_empty() {
            self.by_gpid
                .entry(definition.gpid.clone())
                .or_default()
                .push(index);
        }
        self.by_name
            .entry(definition.piece.basic_name().into())
            .or_default()
            .push(index);
        self.definitions.push(definition);
    }

    /// Every definition: the slots in the editor's order, then the markers.
    pub fn definitions(&self) -> &[PieceDefinition] {
        &self.definitions
    }

    /// The definitions with this id: one or none, unless the module repeats an id.
    pub fn with_gpid(&self, gpid: &str) -> impl Iterator<Item = &PieceDefinition> + use<'_> {
        self.at_indices(self.by_gpid.get(gpid))
    }

    /// The definitions whose Basic Piece has this name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &PieceDefinition> {
        self.at_indices(self.by_name.get(name))
    }

    fn at_indices<'a>(
        &'a self,
        indices: Option<&'a Vec<usize>>,
    ) -> impl Iterator<Item = &'a PieceDefinition> + use<'a> {
        indices
            .into_iter()
            .flatten()
            .map(|&index| &self.definitions[index])
    }

    /// The definition that a saved piece comes from, and whether that has the piece's own id. If the
    /// id is gone, or has passed to quite another piece, one with its name and image will do.
    pub fn source_of(&self, saved: &Piece) -> Option<(&PieceDefinition, bool)> {
        let (name, image) = (saved.basic_name(), saved.base().get(basic::IMAGE));
        let has_image = |it: &&PieceDefinition| it.piece.base().get(basic::IMAGE) == image;
        let has_name = |it: &&PieceDefinition| it.piece.basic_name() == name;
        let numbered = || self.with_gpid(&saved.gpid());
        if let Some(same) = numbered()
            .find(has_name)
            .or_else(|| numbered().find(|it| has_image(it) && !image.is_empty()))
        {
            return Some((same, true));
        }
        let named = || {
            self.named(&name)
                .filter(|_| !name.is_empty() || !image.is_empty())
        };
        let by_looks = only(named().filter(has_image)).map(|it| (it, false));
        by_looks
            .or_else(|| Some((numbered().next()?, true)))
            .or_else(|| Some((only(named())?, false)))
    }

    /// Whether the module still has a saved piece's slot, and now defines the piece differently.
    pub fn has_changed(&self, saved: &Piece) -> bool {
        let mut slots = self.with_gpid(&saved.gpid()).peekable();
        slots.peek().is_some() && slots.all(|it| it.first_difference(saved).is_some())
    }

    /// The ids that are used twice, or empty. While there is one, Refresh Counters will not run.
    pub fn bad_gpids(&self) -> &BTreeSet<String> {
        &self.bad_gpids
    }
}

/// The first of some definitions, if they all make the same piece.
fn only<'a>(mut all: impl Iterator<Item = &'a PieceDefinition>) -> Option<&'a PieceDefinition> {
    let first = all.next()?;
    all.all(|other| first.first_difference(&other.piece).is_none())
        .then_some(first)
}

impl PieceDefinition {
    /// The first trait in which a piece from a save differs from this definition, if any. Values
    /// that Vassal itself fills in or converts on saving are ignored.
    pub fn first_difference<'a>(&'a self, saved: &'a Piece) -> Option<&'a Trait> {
        // Old versions kept the comments, and the traits that named a prototype.
        let has_effect =
            |each: &&Trait| !matches!(each.kind(), TraitKind::Comment | TraitKind::Prototype);
        let mut saved = saved.traits().iter().filter(has_effect);
        for defined in self.piece.traits() {
            if !saved
                .next()
                .is_some_and(|saved| was_saved_as(defined, saved))
            {
                return Some(defined);
            }
        }
        saved.next()
    }

    /// The traits of `old` whose state is lost when Refresh Counters, with its default options,
    /// replaces that piece by this one.
    pub fn traits_reset_by_refresh<'a>(&self, old: &'a Piece) -> Vec<&'a Trait> {
        let old = old.traits();
        let new_traits = self.piece.traits().iter();
        let inherited = new_traits.filter_map(|new| old.iter().rposition(|old| inherits(new, old)));
        let inherited: BTreeSet<_> = inherited.collect();
        let lost = old
            .iter()
            .enumerate()
            .filter(|(index, each)| !inherited.contains(index) && each.has_player_state());
        lost.map(|(_, each)| each).collect()
    }
}

/// Whether Vassal could have written `saved` for the trait `defined`.
fn was_saved_as(defined: &Trait, saved: &Trait) -> bool {
    match (defined.kind(), saved.kind()) {
        (TraitKind::OldLayer, TraitKind::Layer)
        | (TraitKind::OldNonRectangular, TraitKind::NonRectangular) => true,
        // Only the module's own code knows how it rewrites its traits.
        (TraitKind::Unknown, _) => defined.id() == saved.id(),
        (one, other) if one != other => false,
        _ => {
            // Ignore unwritten fields, since Vassal's defaults have changed over the years, and
            // gpids, which its editor assigns.
            let is_conversion = |field: &Field| {
                !defined.is_written(*field)
                    || !saved.is_written(*field)
                    || field.data_type == DataType::Gpid
            };
            defined
                .differences(saved, Section::Type)
                .iter()
                .all(is_conversion)
                && defined.list(marker::VALUES) == saved.list(marker::VALUES)
        }
    }
}

/// Whether Refresh Counters would give `new` the state of `old`.
fn inherits(new: &Trait, old: &Trait) -> bool {
    let same = |field| new.kind() == old.kind() && new.get(field) == old.get(field);
    match new.kind() {
        TraitKind::Label => new.has_player_state() && same(label::DESCRIPTION),
        TraitKind::Layer => same(layer::NAME),
        TraitKind::Rotate => same(rotate::NAME),
        _ => new.has_type_of(old),
    }
}
