//! Puts an extension's components where it says they belong in the module.

use crate::{Element, sequence};

pub(super) fn graft(module: &mut Element, extension: &Element) {
    for addition in extension.children_of("ExtensionElement") {
        let target = addition.text_at("target");
        let steps: Vec<_> = sequence::split(target, '/')
            .filter(|step| !step.is_empty())
            .collect();
        if let Some(path) = find(module, &steps) {
            let parent = path
                .iter()
                .rev()
                .fold(&mut *module, |at, &index| &mut at.children[index]);
            parent.children.extend(addition.children.first().cloned());
        }
    }
}

/// The child indices that lead along `steps`, last first. Each step is `class:name`, and as in
/// Vassal a component of the right class will do when none has the name.
fn find(from: &Element, steps: &[impl AsRef<str>]) -> Option<Vec<usize>> {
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
    let is_named = |child: &Element| {
        ["name", "mapName", "entryName"]
            .iter()
            .find_map(|key| child.get(key))
            .unwrap_or_default()
            == name
    };
    let descend = |(index, child)| {
        let mut path = find(child, rest)?;
        path.push(index);
        Some(path)
    };
    match candidates().find(|(_, child)| is_named(child)) {
        Some(exact) => descend(exact),
        None => candidates().find_map(descend),
    }
}
