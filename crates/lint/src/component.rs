//! The components of a module, as a flat list in which each has its path in the editor's tree.

use std::fmt;
use std::ops::Deref;

use liege_vassal::{Element, editor};

use crate::companions::FileRole;
use crate::report::Place;

/// One element of the build file. It displays as its path in the editor's tree.
pub(crate) struct Component<'a> {
    pub element: &'a Element,
    /// The nearest component above it that is not a folder.
    pub parent: Option<&'a Element>,
    /// The map that the component belongs to, or the component itself if it is a map.
    pub map: Option<&'a Element>,
    /// Whether it comes from the checked file.
    pub is_own: bool,
    pub path: String,
}

impl Deref for Component<'_> {
    type Target = Element;

    fn deref(&self) -> &Element {
        self.element
    }
}

impl fmt::Display for Component<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

impl Place for Component<'_> {}

/// Lists `root` and all its descendants, in the editor's order. Since an extension only appends,
/// the tree from before it was added shows which file each component comes from.
pub(crate) fn list_components<'a>(root: &'a Element, role: &'a FileRole) -> Vec<Component<'a>> {
    let (earlier, owns_earlier) = match role {
        FileRole::Module(own) => (Some(own), true),
        FileRole::Extension { before, .. } => (Some(before), false),
        FileRole::LoneExtension => (None, false),
    };
    let mut found = Vec::new();
    let mut pending = vec![(root, earlier, None, None, String::new())];
    while let Some((element, earlier, parent, map, path)) = pending.pop() {
        let map = element.get("mapName").map(|_| element).or(map);
        for (index, child) in element.children.iter().enumerate().rev() {
            let earlier = earlier.and_then(|earlier| earlier.children.get(index));
            pending.push((
                child,
                earlier,
                if element.class().ends_with("Folder") {
                    parent
                } else {
                    Some(element)
                },
                map,
                editor::join(&path, &editor::label(child)),
            ));
        }
        found.push(Component {
            element,
            parent,
            map,
            is_own: earlier.is_some() == owns_earlier,
            path,
        });
    }
    found
}
