//! The pieces and prototypes that a module defines, and their traits, each with its path in the
//! editor's tree.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Deref;

use liege_rules::{Text, say};
use liege_vassal::module::{Module, Slot};
use liege_vassal::traits::{Trait, TraitKind, prototype, rotate};
use liege_vassal::{Element, Piece};

use crate::component::Component;
use crate::report::Place;
use crate::trait_fields::marker_of;

/// The limit on markers defined within markers. It is far beyond any real module.
const MAX_NESTING: usize = 16;

/// A piece slot, a prototype, or the marker that one of their traits defines.
pub(crate) struct Definition<'a> {
    /// The slot or prototype.
    pub element: &'a Element,
    pub piece: Piece,
    /// Whether it comes from the checked file.
    pub is_own: bool,
    /// The number of marker definitions that it is nested in: 0 for a slot or a prototype.
    pub nesting: usize,
    /// Whether it is a piece, or a prototype that some piece uses.
    pub is_used: bool,
    pub path: String,
}

impl Definition<'_> {
    pub fn is_prototype(&self) -> bool {
        self.nesting == 0 && self.element.class() == "PrototypeDefinition"
    }

    /// The names of the prototypes that it uses directly.
    pub fn prototypes(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.piece
            .traits_of(TraitKind::Prototype)
            .map(|each| each.get(prototype::NAME))
    }
}

impl fmt::Display for Definition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

impl Place for Definition<'_> {
    fn dormant_reason(&self) -> Option<Text> {
        (!self.is_used).then(|| {
            say!(
                "no piece uses this prototype",
                "ninguna pieza usa este prototipo"
            )
        })
    }
}

/// One trait of a definition. It displays as its path in the editor's tree.
#[derive(Clone, Copy)]
pub(crate) struct TraitAt<'a> {
    pub definition: &'a Definition<'a>,
    index: usize,
}

impl Deref for TraitAt<'_> {
    type Target = Trait;

    fn deref(&self) -> &Trait {
        &self.definition.piece.traits()[self.index]
    }
}

impl fmt::Display for TraitAt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&trait_path(&self.definition.path, self.index, self))
    }
}

impl Place for TraitAt<'_> {
    fn dormant_reason(&self) -> Option<Text> {
        self.definition.dormant_reason()
    }
}

/// Decodes every slot and prototype, and the markers defined inside them. Also returns the path and
/// error of each of the checked file's definitions that cannot be decoded.
pub(crate) fn read_definitions<'a>(
    components: &[Component<'a>],
    module: &Module,
) -> (Vec<Definition<'a>>, Vec<(String, Text)>) {
    // Custom code may decode any text, and build any trait.
    let has_custom_code = !module.unknown_components().is_empty();
    let (mut found, mut unreadable) = (Vec::new(), Vec::new());
    for &Component {
        element,
        is_own,
        ref path,
        ..
    } in components
    {
        let is_prototype = element.class() == "PrototypeDefinition" && !element.text.is_empty();
        if !is_prototype && Slot::of(element).is_none() {
            continue;
        }
        let mut pending = vec![(Piece::decode(&element.text), path.clone(), 0)];
        while let Some((piece, path, nesting)) = pending.pop() {
            let piece = piece.map_err(|error| {
                say!(
                    "{error}",
                    "no se puede leer la definición de una pieza ({error})"
                )
            });
            let piece = match piece.and_then(|it| {
                why_unbuildable(&it)
                    .filter(|_| !has_custom_code)
                    .map_or(Ok(it), Err)
            }) {
                Ok(piece) => piece,
                Err(why) => {
                    unreadable.extend((is_own && !has_custom_code).then_some((path, why)));
                    continue;
                }
            };
            for (index, item) in piece.traits().iter().enumerate().rev() {
                let inline = marker_of(item).filter(|marker| marker.starts_with("+/"));
                if let Some(marker) = inline.filter(|_| nesting < MAX_NESTING) {
                    pending.push((
                        Piece::decode(&marker),
                        trait_path(&path, index, item),
                        nesting + 1,
                    ));
                }
            }
            found.push(Definition {
                element,
                piece,
                is_own,
                nesting,
                is_used: true,
                path,
            });
        }
    }
    (found, unreadable)
}

/// Why Vassal cannot build a piece whose text can be split into traits, if it cannot.
fn why_unbuildable(piece: &Piece) -> Option<Text> {
    if piece.base().kind() != TraitKind::Basic {
        return Some(say!(
            "the piece has no Basic Piece under its traits, as when an editor turns its tabs into spaces",
            "la pieza no tiene una Basic Piece bajo sus rasgos, como cuando un editor cambia sus tabuladores por espacios"
        ));
    }
    piece.traits()[1..]
        .iter()
        .find_map(|item| match item.kind() {
            TraitKind::Basic | TraitKind::Stack | TraitKind::Deck => {
                let title = item.kind().title();
                Some(say!(
                    "the piece has a {title} among its traits",
                    "la pieza tiene un {title} entre sus rasgos"
                ))
            }
            TraitKind::Rotate
                if !item
                    .get(rotate::FACINGS)
                    .parse()
                    .is_ok_and(|it: i32| it > 0) =>
            {
                Some(say!(
                    "a Can Rotate trait of the piece has no number of facings",
                    "un rasgo Can Rotate de la pieza no tiene un número de orientaciones"
                ))
            }
            _ => None,
        })
}

/// Marks as unused each prototype that no piece uses, directly or not, and each that a later one of
/// the same name replaces.
pub(crate) fn mark_unused(definitions: &mut [Definition]) {
    let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut pending = Vec::new();
    for (index, definition) in definitions.iter().enumerate() {
        if definition.element.class() != "PrototypeDefinition" {
            pending.push(index);
            continue;
        }
        let with_its_markers = by_name
            .entry(definition.element.get_or_empty("name"))
            .or_default();
        if definition.is_prototype() {
            with_its_markers.clear();
        }
        with_its_markers.push(index);
    }
    let mut used = HashSet::new();
    while let Some(index) = pending.pop() {
        used.insert(index);
        for name in definitions[index].prototypes() {
            pending.extend(by_name.remove(name.as_ref()).unwrap_or_default());
        }
    }
    for (index, definition) in definitions.iter_mut().enumerate() {
        definition.is_used = used.contains(&index);
    }
}

/// Every trait of the definitions. A prototype's Basic Piece is never used, and is left out.
pub(crate) fn all_traits<'a>(
    definitions: &'a [Definition<'a>],
) -> impl Iterator<Item = TraitAt<'a>> {
    definitions.iter().flat_map(|definition| {
        let indices = usize::from(definition.is_prototype())..definition.piece.traits().len();
        indices.map(|index| TraitAt { definition, index })
    })
}

fn trait_path(definition: &str, index: usize, item: &Trait) -> String {
    format!(
        "{definition} > {} (trait {})",
        item.kind().title(),
        index + 1
    )
}
