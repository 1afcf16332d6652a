//! Splits the tree of components into source files, by map, palette and folder of prototypes.

use std::collections::BTreeMap;

use liege_vassal::classes::Class;

use super::component::DecodedComponent;
use super::document::{Section, table};
use super::kinds::Kinds;
use super::names::UsedNames;
use crate::names::slug;
use crate::native::{PIECES, PLACE};

/// The most lines that a component may add to a file before it gets a file of its own.
const MAX_LINES: usize = 300;
/// The same for the manifest, which is best as a table of contents.
const MAX_LINES_IN_MANIFEST: usize = 60;
/// A component with this many levels under it also gets its own file, which keeps the headers
/// short.
const MAX_LEVELS: usize = 6;

/// Adds the files of everything under `root` to `sources`, and returns the section that stays in
/// the manifest.
pub fn lay_out(mut root: DecodedComponent<'_>, sources: &mut BTreeMap<String, String>) -> Section {
    let kinds = Kinds::gather(&mut root);
    let mut layout = Layout {
        kinds,
        paths: UsedNames::default(),
        depth: 0,
        sources,
    };
    let section = layout.section(root, "components");
    layout.kinds.write(layout.sources);
    section
}

struct Layout<'s> {
    kinds: Kinds,
    paths: UsedNames,
    /// The nesting depth of the component being laid out.
    depth: usize,
    sources: &'s mut BTreeMap<String, String>,
}

impl Layout<'_> {
    /// Lays out a component. Children that get a file only because of their size go in `folder`.
    fn section(&mut self, component: DecodedComponent<'_>, folder: &str) -> Section {
        let name = component.name();
        let place = if name.is_empty() {
            slug(component.element.class())
        } else {
            name
        };
        let mut section = Section::from(component.settings);
        let mut keys = UsedNames::default();
        let mut children = component.children.into_iter().peekable();
        self.depth += 1;
        while let Some(child) = children.next() {
            let (key, part) = match child.kind {
                Some(kind) => {
                    let mut run = vec![child.settings];
                    while let Some(next) = children.next_if(|next| next.kind == Some(kind)) {
                        run.push(next.settings);
                    }
                    let (path, place) = self.kinds.add_rows(kind, &place, run);
                    let label = path.trim_start_matches("pieces/").trim_end_matches(".toml");
                    let settings = table([
                        ("kind", path.as_str().into()),
                        (PLACE, place.as_str().into()),
                    ]);
                    (format!("{PIECES}-{label}"), settings.into())
                }
                None => self.part(child, folder),
            };
            section.parts.insert(keys.claim(&key, '-'), part);
        }
        self.depth -= 1;
        section
    }

    /// The key of a component in its parent, and the section under that key.
    fn part(&mut self, mut component: DecodedComponent<'_>, folder: &str) -> (String, Section) {
        let tag = component.element.name.as_str();
        let (class, name) = (Class::name_of(tag), component.name());
        if Class::of(tag).is_none() {
            component
                .settings
                .shift_insert(0, "class".into(), tag.into());
        }
        let own_folder = component.folder();
        let own_folder = own_folder.filter(|it| *it != "prototypes" || folder == "prototypes");
        let own_path = own_folder.map(|folder| self.paths.path(folder, &name, &class));
        let is_prototypes = component.element.class() == "PrototypesContainer";
        let inner_folder = if is_prototypes {
            "prototypes"
        } else {
            own_path.as_deref().unwrap_or(folder)
        };
        let mut section = self.section(component, inner_folder);
        let most_lines = if self.depth == 1 {
            MAX_LINES_IN_MANIFEST
        } else {
            MAX_LINES
        };
        let is_large =
            section.render().lines().count() > most_lines || levels(&section) >= MAX_LEVELS;
        let path = match own_path {
            None if is_prototypes && !section.parts.is_empty() => {
                Some(self.paths.claim("prototypes", '-'))
            }
            None if is_large => Some(self.paths.path(folder, &name, &class)),
            path => path,
        };
        if let Some(path) = path.map(|path| path + ".toml") {
            let in_parent = table([("source", path.as_str().into())]).into();
            self.sources
                .insert(path, std::mem::replace(&mut section, in_parent).render());
        }
        (
            if name.is_empty() {
                class
            } else {
                format!("{class}-{name}")
            },
            section,
        )
    }
}

fn levels(section: &Section) -> usize {
    section
        .parts
        .values()
        .map(|part| levels(part) + 1)
        .max()
        .unwrap_or(0)
}
