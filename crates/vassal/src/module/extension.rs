//! Merges an extension's components into a module, and resolves the component paths that this
//! needs.

use std::borrow::Cow;

use super::Slot;
use crate::{Element, sequence};

pub(super) fn merge(module: &mut Element, extension: &Element) {
    for extension_element in extension.children_of("ExtensionElement") {
        if let Some(path) = child_indices(
            module,
            &path_steps(extension_element.get_or_empty("target")),
        ) {
            let parent = path
                .iter()
                .rev()
                .fold(&mut *module, |at, &index| &mut at.children[index]);
            parent
                .children
                .extend(extension_element.children.first().cloned());
        }
    }
}

impl Element {
    /// The name that Vassal's editor shows, and that paths use. A piece slot with no name of its
    /// own gives its Basic Piece's, without the text that layers and labels add.
    pub fn editor_name(&self) -> Cow<'_, str> {
        let attributes = match self.class() {
            "BoardPicker" => &[][..],
            "SpecialDieFace" => &["text"],
            _ => &["name", "mapName", "entryName", "chartName", "title"],
        };
        let name = attributes
            .iter()
            .find_map(|key| self.get(key))
            .unwrap_or_default();
        if self.class() == "SetupStack" {
            let first = self
                .children
                .iter()
                .map(Self::editor_name)
                .find(|name| !name.is_empty());
            let place = if self.flag_or("useGridLocation", false) {
                self.get_or_empty("location").into()
            } else {
                format!("({},{})", self.number_or("x", 0), self.number_or("y", 0))
            };
            let parts = [name, &first.unwrap_or_default(), &place];
            let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            return parts.join(" - ").into();
        }
        match Slot::of(self)
            .filter(|_| name.is_empty())
            .map(|slot| slot.piece())
        {
            Some(Ok(piece)) => piece.basic_name().into_owned().into(),
            _ => name.into(),
        }
    }

    /// The component that Vassal finds from here along a path, such as an extension's target or
    /// the piece of a Place Marker trait.
    pub fn find_by_path(&self, path: &str) -> Option<&Self> {
        let indices = child_indices(self, &path_steps(path))?;
        Some(
            indices
                .iter()
                .rev()
                .fold(self, |at, &index| &at.children[index]),
        )
    }
}

fn path_steps(path: &str) -> Vec<Cow<'_, str>> {
    sequence::split(path, '/')
        .filter(|step| !step.is_empty())
        .collect()
}

/// The child indices that lead along `steps`, last first. Each step is `class:name`, and as in
/// Vassal a component of the right class will do when none has the name.
fn child_indices(from: &Element, steps: &[impl AsRef<str>]) -> Option<Vec<usize>> {
    let Some((step, rest)) = steps.split_first() else {
        return Some(Vec::new());
    };
    let mut parts = sequence::split(step.as_ref(), ':');
    let (class, name) = (parts.text(), parts.text());
    let candidates = || {
        from.children
            .iter()
            .enumerate()
            .filter(|(_, child)| child.name == class)
    };
    let descend = |(index, child)| {
        let mut path = child_indices(child, rest)?;
        path.push(index);
        Some(path)
    };
    match candidates().find(|(_, child)| child.editor_name() == name) {
        Some(exact) => descend(exact),
        None => candidates().find_map(descend),
    }
}
