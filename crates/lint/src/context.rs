//! The input to every rule: the checked file, with its components, pieces, scenarios and keys.

use std::fmt;
use std::path::Path;

use liege_rules::{Text, say};
use liege_vassal::module::{MalformedXml, Module};
use liege_vassal::traits::prototype;
use liege_vassal::{Archive, Element, editor, expression};

use crate::archive_files::ArchiveFiles;
use crate::companions::{FileRole, MergedModule};
use crate::component::{Component, list_components};
use crate::definition::{Definition, TraitAt, all_traits, mark_unused, read_definitions};
use crate::expression_fields::{self, ExpressionField};
use crate::key_index::KeyIndex;
use crate::report::Place;
use crate::scenario::Scenario;

/// The checked file, merged with its companions and indexed once for all the rules.
pub(crate) struct LintContext<'a> {
    pub path: &'a Path,
    pub role: &'a FileRole,
    /// The checked file's own archive.
    pub archive: &'a Archive,
    /// The checked file's entries that are not well-formed XML.
    pub malformed_xml: &'a [MalformedXml],
    /// The module with all its extensions.
    pub module: &'a Module,
    pub files: ArchiveFiles<'a>,
    /// The components of the module and its extensions, in the editor's order.
    pub components: Vec<Component<'a>>,
    /// The pieces and prototypes that the module and its extensions define.
    pub definitions: Vec<Definition<'a>>,
    /// The path and error of each of the checked file's definitions that cannot be read.
    pub unreadable: Vec<(String, Text)>,
    pub scenarios: Vec<Scenario>,
    pub key_index: KeyIndex<'a>,
    /// Whether some use of a prototype gives values for the `$names$` in it.
    has_parameters: bool,
}

impl<'a> LintContext<'a> {
    pub fn new(path: &'a Path, merged: &'a MergedModule) -> Self {
        let MergedModule {
            module,
            role,
            archive,
            malformed_xml,
        } = merged;
        let components = list_components(module.build_file(), role);
        let (mut definitions, unreadable) = read_definitions(&components, module);
        let traits = || definitions.iter().flat_map(|each| each.piece.traits());
        let has_parameters = traits().any(|each| !each.get(prototype::PARAMETERS).is_empty());
        if !has_parameters && role.is_complete() {
            mark_unused(&mut definitions);
        }
        let files = ArchiveFiles::new(module.archives());
        let scenarios = Scenario::read_all(&components, &files, module);
        let key_index = KeyIndex::new(role, module, &components, &definitions, &scenarios);
        Self {
            path,
            role,
            archive,
            malformed_xml,
            module,
            files,
            components,
            definitions,
            unreadable,
            scenarios,
            key_index,
            has_parameters,
        }
    }

    /// Whether every file that Vassal would load is present. If not, a rule must not report
    /// anything as missing.
    pub fn is_complete(&self) -> bool {
        self.role.is_complete()
    }

    /// The place for a problem with the file as a whole.
    pub fn root_place(&self) -> String {
        editor::label(match self.role {
            FileRole::Extension { own, .. } => own,
            _ => self.module.build_file(),
        })
    }

    /// The checked file's components that are of Vassal's own classes.
    pub fn own_components(&self) -> impl Iterator<Item = &Component<'a>> {
        self.components
            .iter()
            .filter(|each| each.is_own && each.name.starts_with("VASSAL."))
    }

    /// The components of one class, in the module and its extensions.
    pub fn elements_of_class(&self, class: &str) -> impl Iterator<Item = &'a Element> {
        let elements = self.components.iter().map(|each| each.element);
        elements.filter(move |element| element.class() == class)
    }

    /// Every trait of the module and its extensions.
    pub fn all_traits(&self) -> impl Iterator<Item = TraitAt<'_>> {
        all_traits(&self.definitions)
    }

    /// The traits that the checked file defines.
    pub fn own_traits(&self) -> impl Iterator<Item = TraitAt<'_>> {
        self.all_traits().filter(|each| each.definition.is_own)
    }

    /// The expressions of each trait that the checked file defines.
    pub fn own_trait_expressions(
        &self,
    ) -> impl Iterator<Item = (TraitAt<'_>, Vec<ExpressionField>)> {
        self.own_traits()
            .map(|item| (item, expression_fields::of_trait(&item)))
    }

    /// The expressions of each of the checked file's components.
    pub fn own_component_expressions(
        &self,
    ) -> impl Iterator<Item = (&Component<'a>, Vec<ExpressionField>)> {
        self.own_components()
            .map(|it| (it, expression_fields::of_component(it)))
    }

    /// A trait as the place of a problem that shows only when a key fires it.
    pub fn action<'s>(&'s self, item: TraitAt<'s>) -> ActionTrait<'s> {
        ActionTrait {
            item,
            key_index: &self.key_index,
        }
    }

    /// Whether a name may be filled in by the piece that uses a prototype.
    pub fn is_parameter(&self, name: &str) -> bool {
        self.has_parameters && name.contains('$')
    }

    /// The value of an expression, unless it depends on the game.
    pub fn constant(&self, text: &str) -> Option<String> {
        expression::constant(text, self.module.keeps_zeros()).filter(|_| !text.contains('$'))
    }

    /// The names of the component classes that are not Vassal's own.
    pub fn custom_classes(&self) -> Vec<String> {
        self.module.unknown_components().into_keys().collect()
    }
}

/// The place of a problem that shows only when a key fires the trait. The problem is dormant if
/// nothing sends that key.
pub(crate) struct ActionTrait<'a> {
    item: TraitAt<'a>,
    key_index: &'a KeyIndex<'a>,
}

impl fmt::Display for ActionTrait<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.item.fmt(f)
    }
}

impl Place for ActionTrait<'_> {
    fn dormant_reason(&self) -> Option<Text> {
        let idle = || say!("nothing fires this trait", "nada activa este rasgo");
        self.item
            .dormant_reason()
            .or_else(|| (!self.key_index.can_fire(&self.item)).then(idle))
    }
}
