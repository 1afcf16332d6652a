//! The file being checked, laid out for the rules: its components, pieces and traits, each with
//! its place in the editor's tree.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Deref;
use std::path::Path;

use liege_rules::{Text, say};
use liege_vassal::module::{MalformedXml, Module, Slot};
use liege_vassal::traits::{DataType, Field, Section, Trait, TraitKind, prototype};
use liege_vassal::{Archive, Element, Piece, editor};

use crate::companions::{Assembly, Role};
use crate::files::Files;
use crate::report::Place;
use crate::scenario::Scenario;
use crate::script;
use crate::wiring::Wiring;

/// Markers defined within markers, far beyond any real module.
const MAX_NESTING: usize = 16;

pub(crate) struct Subject<'a> {
    pub path: &'a Path,
    pub role: &'a Role,
    /// The checked file's own archive.
    pub archive: &'a Archive,
    pub malformed_xml: &'a [MalformedXml],
    /// The module with all its extensions.
    pub whole: &'a Module,
    pub files: Files<'a>,
    /// The components of the whole, in the editor's order.
    pub components: Vec<Component<'a>>,
    /// The pieces that the whole defines.
    pub definitions: Vec<Definition<'a>>,
    /// The checked file's definitions that cannot be read.
    pub unreadable: Vec<(String, liege_vassal::Error)>,
    pub scenarios: Vec<Scenario>,
    pub wiring: Wiring,
    /// Whether some use of a prototype gives values for the `$names$` in it.
    has_parameters: bool,
    keeps_zeros: bool,
}

pub(crate) struct Component<'a> {
    pub element: &'a Element,
    /// The map that it is, or is part of.
    pub map: Option<&'a Element>,
    /// Whether it comes from the checked file.
    pub is_own: bool,
    path: String,
}

/// A piece slot, a prototype, or the marker that one of their traits defines.
pub(crate) struct Definition<'a> {
    /// The slot or prototype.
    pub element: &'a Element,
    pub piece: Piece,
    pub is_own: bool,
    /// How many markers' definitions it lies within.
    pub nesting: usize,
    /// Whether it is a piece, or a prototype that some piece uses.
    pub is_used: bool,
    pub path: String,
}

/// One trait of a definition.
#[derive(Clone, Copy)]
pub(crate) struct TraitAt<'a> {
    pub definition: &'a Definition<'a>,
    index: usize,
    wiring: &'a Wiring,
}

/// A trait that only acts when a key fires it.
pub(crate) struct Action<'a>(pub TraitAt<'a>);

impl<'a> Subject<'a> {
    pub fn new(path: &'a Path, assembly: &'a Assembly) -> Self {
        let Assembly {
            whole,
            role,
            archive,
            malformed_xml,
        } = assembly;
        let components = components(whole.build_file(), role);
        let (mut definitions, unreadable) = definitions(&components);
        let traits = || definitions.iter().flat_map(|each| each.piece.traits());
        let has_parameters = traits().any(|each| !each.get(prototype::PARAMETERS).is_empty());
        if !has_parameters && !matches!(role, Role::LoneExtension) {
            mark_unused(&mut definitions);
        }
        let files = Files::new(whole.archives());
        let scenarios = Scenario::read_all(&components, &files, whole);
        let mut options = whole.build_file().children_of("GlobalOptions");
        let mut subject = Self {
            path,
            role,
            archive,
            malformed_xml,
            whole,
            files,
            components,
            definitions,
            unreadable,
            scenarios,
            wiring: Wiring::default(),
            has_parameters,
            keeps_zeros: options
                .any(|each| each.flag_or("storeLeadingZeroIntegersAsStrings", false)),
        };
        subject.wiring = Wiring::trace(&subject);
        subject
    }

    /// Whether all that Vassal would load is here. If not, nothing can be said to be missing.
    pub fn is_complete(&self) -> bool {
        !matches!(self.role, Role::LoneExtension)
    }

    /// The place of a fault of the whole file.
    pub fn root(&self) -> String {
        editor::label(match self.role {
            Role::Extension { own, .. } => own,
            _ => self.whole.build_file(),
        })
    }

    /// The checked file's components that are of Vassal's own classes.
    pub fn own_components(&self) -> impl Iterator<Item = &Component<'a>> {
        self.components
            .iter()
            .filter(|each| each.is_own && each.name.starts_with("VASSAL."))
    }

    /// The whole's components of one class.
    pub fn all_of(&self, class: &str) -> impl Iterator<Item = &'a Element> {
        let elements = self.components.iter().map(|each| each.element);
        elements.filter(move |element| element.class() == class)
    }

    /// Every trait of the whole. A prototype's Basic Piece is never used, and is left out.
    pub fn all_traits(&self) -> impl Iterator<Item = TraitAt<'_>> {
        self.definitions.iter().flat_map(|definition| {
            let indices = usize::from(definition.is_prototype())..definition.piece.traits().len();
            indices.map(|index| TraitAt {
                definition,
                index,
                wiring: &self.wiring,
            })
        })
    }

    pub fn own_traits(&self) -> impl Iterator<Item = TraitAt<'_>> {
        self.all_traits().filter(|each| each.definition.is_own)
    }

    /// Whether a name may be filled in by the piece that uses a prototype.
    pub fn is_parameter(&self, name: &str) -> bool {
        self.has_parameters && name.contains('$')
    }

    /// The value of an expression, unless it depends on the game.
    pub fn constant(&self, expression: &str) -> Option<String> {
        script::constant(expression, self.keeps_zeros)
    }

    /// The Java classes, of components, that are not Vassal's own.
    pub fn custom_classes(&self) -> Vec<String> {
        self.whole.unknown_components().into_keys().collect()
    }
}

/// Whether a component is of a class that the module brings, which may do anything.
pub(crate) fn is_custom(element: &Element) -> bool {
    element.name.contains('.') && !element.name.starts_with("VASSAL.")
}

/// The text of a trait's fields that are of these sorts.
pub(crate) fn fields_of<'a>(
    item: &'a Trait,
    sorts: &'a [DataType],
) -> impl Iterator<Item = (Field, Cow<'a, str>)> {
    let fields = item
        .kind()
        .all_fields()
        .filter(|field| sorts.contains(&field.data_type));
    fields.map(|field| (field, item.get(field)))
}

/// What a Place Marker or Replace With Other trait makes: a definition, or the path to one.
pub(crate) fn marker_of(item: &Trait) -> Option<Cow<'_, str>> {
    let field = item
        .kind()
        .fields(Section::Type)
        .iter()
        .find(|field| field.data_type == DataType::Piece)?;
    Some(item.get(*field))
}

fn components<'a>(root: &'a Element, role: &'a Role) -> Vec<Component<'a>> {
    let (earlier, owns_earlier) = match role {
        Role::Module(own) => (Some(own), true),
        Role::Extension { before, .. } => (Some(before), false),
        Role::LoneExtension => (None, false),
    };
    let mut found = Vec::new();
    let mut pending = vec![(root, earlier, None, String::new())];
    while let Some((element, earlier, map, path)) = pending.pop() {
        let map = element.get("mapName").map(|_| element).or(map);
        for (index, child) in element.children.iter().enumerate().rev() {
            let earlier = earlier.and_then(|earlier| earlier.children.get(index));
            pending.push((
                child,
                earlier,
                map,
                editor::join(&path, &editor::label(child)),
            ));
        }
        found.push(Component {
            element,
            map,
            is_own: earlier.is_some() == owns_earlier,
            path,
        });
    }
    found
}

fn definitions<'a>(
    components: &[Component<'a>],
) -> (Vec<Definition<'a>>, Vec<(String, liege_vassal::Error)>) {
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
            let piece = match piece {
                Ok(piece) => piece,
                Err(error) => {
                    unreadable.extend((is_own && !is_custom(element)).then_some((path, error)));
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

/// Marks the prototypes that no piece leads to, and those that a later one of their name replaces.
fn mark_unused(definitions: &mut [Definition]) {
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

fn trait_path(definition: &str, index: usize, item: &Trait) -> String {
    format!(
        "{definition} > {} (trait {})",
        item.kind().title(),
        index + 1
    )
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

impl Deref for Component<'_> {
    type Target = Element;

    fn deref(&self) -> &Element {
        self.element
    }
}

impl Deref for TraitAt<'_> {
    type Target = Trait;

    fn deref(&self) -> &Trait {
        &self.definition.piece.traits()[self.index]
    }
}

impl fmt::Display for Component<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

impl fmt::Display for Definition<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

impl fmt::Display for TraitAt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&trait_path(&self.definition.path, self.index, self))
    }
}

impl fmt::Display for Action<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Place for Component<'_> {}

impl Place for Definition<'_> {
    fn dormancy(&self) -> Option<Text> {
        (!self.is_used).then(|| {
            say!(
                "no piece uses this prototype",
                "ninguna pieza usa este prototipo"
            )
        })
    }
}

impl Place for TraitAt<'_> {
    fn dormancy(&self) -> Option<Text> {
        self.definition.dormancy()
    }
}

impl Place for Action<'_> {
    fn dormancy(&self) -> Option<Text> {
        let idle = || say!("nothing fires this trait", "nada activa este rasgo");
        self.0
            .dormancy()
            .or_else(|| (!self.0.wiring.can_fire(&self.0)).then(idle))
    }
}
