//! The part of a source that is written in Vassal's own terms: components, traits and files.
//!
//! `source::native` reads it and `import` writes it, both using the definitions here.

mod dialect;
mod existing;
mod original;
mod palette;
mod record;
mod values;

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use liege_lint::Inherited;
use liege_reader::Span;
use liege_rules::Finding;
use liege_vassal::classes::ValueType;
use liege_vassal::module::Module;
use liege_vassal::traits::{Trait, TraitKind};
use liege_vassal::{ArchiveWriter, Element, Key, Piece, Prototypes, editor, metadata_sync};

pub use dialect::Dialect;
pub use existing::{Existing, ExistingMap, ExistingPiece, Setup};
pub use original::{Original, without_codes};
pub use palette::{Candidate, candidates};
pub use record::{OverrideKeys, Record};
pub use values::{CHANGES, colour, key, split_exactly, step};

/// The keys of a component that are not its settings.
pub const COMPONENT_KEYS: &[&str] = &["class", "source", "extends", "traits", "content", "raw"];
/// The keys that only the root component has.
pub const MODULE_KEYS: &[&str] = &["files", "renamed", "dialect", "inherited", "original"];
/// The key that stands, among components, for some rows of a kind.
pub const PIECES: &str = "Pieces";
/// The column that says which [`PIECES`] entry a row belongs to.
pub const PLACE: &str = "place";
/// The setting of a map with the key that it sends to a piece that has been moved.
pub const MOVE_KEY: &str = "moveKey";
/// The name of any trait that Vassal does not have built in.
pub const CUSTOM: &str = "custom";

#[derive(Debug, Default)]
pub struct Native {
    /// `[vassal]`: a whole module, or else additions to the generated one.
    pub root: Option<NativeComponent>,
    /// By kind, the traits that go around its generated ones.
    pub traits: IndexMap<String, Vec<Trait>>,
    /// The files to copy, by their names in the module.
    pub files: BTreeMap<String, Vec<u8>>,
    pub dialect: Dialect,
    /// The faults that the module had before it was imported.
    pub inherited: Inherited,
    /// The module's own pieces and boards, as the rules and scenarios know them.
    pub existing: Existing,
}

/// A component as it was written.
#[derive(Clone, Debug)]
pub struct NativeComponent {
    /// The component's element, without its children.
    pub element: Element,
    pub extends: Option<Box<Extends>>,
    pub span: Span,
    pub parts: Vec<NativeComponent>,
}

/// Which generated component a part adds to, instead of being one of its own.
#[derive(Clone, Debug)]
pub struct Extends {
    /// The name of the component to extend, or `None` for the first of its class.
    pub name: Option<String>,
    /// The finding to report if there is no such component.
    pub unmatched: Finding,
}

impl Native {
    pub fn is_used(&self) -> bool {
        self.root.is_some() || !self.traits.is_empty()
    }

    /// Whether the module is written out whole, as an imported one is.
    pub fn is_whole_module(&self) -> bool {
        let root = self.root.as_ref();
        root.is_some_and(|root| root.extends.is_none())
    }

    pub fn is_extension(&self) -> bool {
        let root = self.root.as_ref();
        root.is_some_and(|root| metadata_sync::is_extension(&root.element))
    }

    /// The module that is written here, without what Liege generates, unless it is only an addition.
    /// Of its images it has those of its boards, or all `with_images`.
    pub fn to_module(&self, with_images: bool) -> Option<Module> {
        let root = self
            .root
            .as_ref()
            .filter(|_| self.is_whole_module())?
            .to_element();
        let boards = Vec::from_iter(
            root.descendants()
                .filter(|it| it.class() == "Board")
                .filter_map(|it| it.get("image")),
        );
        let is_wanted = |name: &str| {
            let image = name.strip_prefix("images/");
            name.ends_with(".class")
                || image.is_some_and(|it| {
                    with_images
                        || boards.contains(&it)
                        || boards.contains(&it.trim_end_matches(".gif"))
                })
        };
        let mut archive = ArchiveWriter::new();
        archive
            .add(
                liege_rules::rule_data::BUILD_FILE,
                Element::new(&root.name).to_xml().ok()?,
            )
            .ok()?;
        for (name, bytes) in self.files.iter().filter(|(name, _)| is_wanted(name)) {
            archive.add(name, bytes).ok()?;
        }
        Some(Module::open(archive.to_vec()).ok()?.with_build_file(root))
    }

    /// The saved games among its files, and those that its scenarios name.
    pub fn scenarios(&self) -> Vec<&[u8]> {
        let own = self
            .files
            .iter()
            .filter(|(name, _)| name.ends_with(".vsav"))
            .map(|(_, save)| save.as_slice());
        let named = self.existing.setups.values().filter_map(|it| match it {
            Setup::Saved(save) => Some(save.as_slice()),
            Setup::Laid(..) => None,
        });
        own.chain(named).collect()
    }

    /// The `generated` prototypes, together with those written here.
    pub fn all_prototypes(&self, generated: &Prototypes) -> Prototypes {
        let mut all = generated.clone();
        let mut pending = Vec::from_iter(&self.root);
        while let Some(NativeComponent { element, parts, .. }) = pending.pop() {
            if element.class() == "PrototypeDefinition"
                && let Ok(piece) = Piece::decode(&element.text)
            {
                all.insert(element.get_or_empty("name"), piece);
            }
            pending.extend(parts.iter().rev());
        }
        all
    }

    /// The keys that the maps written here send to a piece that has been moved.
    pub fn move_keys(&self) -> Vec<Key> {
        let (mut keys, mut pending) = (Vec::new(), Vec::from_iter(&self.root));
        while let Some(NativeComponent { element, parts, .. }) = pending.pop() {
            let key = Key::decode(element.get_or_empty(MOVE_KEY));
            if key != Key::None && !keys.contains(&key) {
                keys.push(key);
            }
            pending.extend(parts.iter().rev());
        }
        keys
    }

    pub fn spans(&self) -> ComponentSpans {
        let mut spans = ComponentSpans::default();
        if let Some(root) = &self.root {
            spans.add(root, "");
        }
        spans
    }
}

impl NativeComponent {
    /// The component with all that is in it, but for the parts that extend others.
    pub fn to_element(&self) -> Element {
        let own = self.parts.iter().filter(|part| part.extends.is_none());
        self.element
            .clone()
            .with_children(own.map(Self::to_element))
    }

    /// Calls `change` with each element inside it, and with the name of the one that holds that.
    pub fn change_each(&mut self, change: &mut impl FnMut(&mut Element, &str)) {
        for part in &mut self.parts {
            change(&mut part.element, &self.element.editor_name());
            part.change_each(change);
        }
    }

    /// Its label in the tree of Vassal's editor.
    fn label(&self) -> String {
        match self.extends.as_ref().and_then(|it| it.name.as_ref()) {
            Some(name) => editor::label(&self.element.clone().with("name", name)),
            // A stack is called after its first piece.
            None if self.element.class() == "SetupStack" => editor::label(&self.to_element()),
            None => editor::label(&self.element),
        }
    }
}

/// Where each component was written, by its path in the tree of Vassal's editor.
#[derive(Default)]
pub struct ComponentSpans(HashMap<String, Span>);

impl ComponentSpans {
    fn add(&mut self, part: &NativeComponent, path: &str) {
        self.0.entry(path.to_owned()).or_insert(part.span);
        for inner in &part.parts {
            self.add(inner, &editor::join(path, &inner.label()));
        }
    }

    /// The span of the innermost component on `path` that is in the source.
    pub fn of(&self, path: &str) -> Option<Span> {
        let outer = path.rmatch_indices(" > ").map(|(at, _)| &path[..at]);
        let mut paths = std::iter::once(path).chain(outer).chain([""]);
        paths.find_map(|path| self.0.get(path).copied())
    }
}

/// Each key of the manifest that is a setting of the module, and that setting.
pub fn manifest_keys(root: &Element) -> [(&'static str, &'static str); 3] {
    let name = if metadata_sync::is_extension(root) {
        "module"
    } else {
        "name"
    };
    [
        ("name", name),
        ("version", "version"),
        ("description", "description"),
    ]
}

/// Whether this kind of trait can be the innermost of a piece.
pub fn can_be_base(kind: TraitKind) -> bool {
    matches!(
        kind,
        TraitKind::Basic | TraitKind::Stack | TraitKind::Deck | TraitKind::Unknown
    )
}

/// The type of a component's text content. An option that holds a key says so in its name.
pub fn content_type(element: &Element) -> ValueType {
    match element.name.as_str() {
        "option" if element.get_or_empty("name").ends_with("HotKey") => ValueType::Key,
        "setup" => ValueType::List(&ValueType::Text, '\t'),
        _ => ValueType::Text,
    }
}

#[cfg(test)]
mod tests {
    use liege_vassal::classes::Class;

    use super::*;

    #[test]
    fn no_setting_is_hidden_by_a_key_of_the_format() {
        for class in Class::names().filter_map(Class::named) {
            let keys = COMPONENT_KEYS.iter().chain(MODULE_KEYS);
            let hidden: Vec<_> = keys
                .filter(|key| class.settings.contains_key(*key))
                .collect();
            assert!(hidden.is_empty(), "{}: {hidden:?}", class.tag);
        }
        assert!(Class::of("VASL.build.module.map.MapCenterer").is_none());
        assert_eq!(Class::named("Entry").unwrap().tag, "entry");
    }
}
