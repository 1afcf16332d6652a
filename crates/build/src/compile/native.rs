//! Merges the generated module with the components and files that the source gives in Vassal's own
//! terms.

use liege_reader::ErrorCode;
use liege_rules::rule_data::{BUILD_FILE, RULE_DATA};
use liege_rules::suggest::suggest;
use liege_rules::{Finding, SIDES, Text, say};
use liege_vassal::{Element, Prototypes, metadata_sync};

use super::ArchiveEntries;
use super::error::{Refusal, Result};
use crate::game::Game;
use crate::native::{Native, NativeComponent};

/// The components that a module has only one of, so a second is merged into the first.
const CONTAINERS: &[&str] = &[
    "Documentation",
    "GlobalProperties",
    "GlobalTranslatableMessages",
    "Language",
    "PlayerRoster",
    "PrototypesContainer",
];
/// The components that every generated module gets. An imported module keeps its own instead.
const STANDARD_COMPONENTS: &[&str] = &[
    "BasicCommandEncoder",
    "Chatter",
    "GlobalOptions",
    "KeyNamer",
    "NotesWindow",
];

/// Whether the source has nothing for Liege to generate, but for plain scenarios.
pub fn adds_nothing(game: &Game) -> bool {
    let data = &game.data;
    // Tables that no chart shows serve only the rules.
    game.kinds.is_empty()
        && game.charts.is_empty()
        && game.table(SIDES).rows.is_empty()
        && game.languages.len() == 1
        && game.maps.is_empty()
        && game.turn.is_empty()
        && game.dice.is_empty()
        && data.dice.is_empty()
        && game.help.is_empty()
        && !game.scenarios.values().any(super::opening::is_remembered)
        && !game.has_scripts()
}

/// The module's whole tree of components.
pub fn merge(game: &Game, native: &Native, mut generated: Element) -> Result<Element, Refusal> {
    let Some(written) = &native.root else {
        return Ok(generated);
    };
    for (name, _) in native.all_prototypes(&Prototypes::default()).iter() {
        if game.kinds.contains_key(name) {
            return Err(conflict(
                say!(
                    "the kind `{name}` has the name of a prototype",
                    "el tipo de ficha `{name}` se llama igual que un prototipo"
                ),
                say!("give the kind another id", "da otro id al tipo de ficha"),
            ));
        }
    }
    if !native.is_whole_module() {
        extend(&mut generated, written)?;
        return Ok(generated);
    }
    let mut root = written.to_element();
    if adds_nothing(game) {
        root.children.extend(
            generated
                .children
                .into_iter()
                .filter(|it| it.class() == "PredefinedSetup"),
        );
    } else {
        // The inventory of all the pieces comes after the source's own sheets.
        let mut parts = generated.children;
        let inventory = parts.iter().rposition(|it| it.class() == "Inventory");
        inventory.into_iter().for_each(|at| drop(parts.remove(at)));
        for part in parts
            .into_iter()
            .filter(|it| !STANDARD_COMPONENTS.contains(&it.class()))
        {
            add(&mut root, part);
        }
    }
    extend_inside(&mut root, written)?;
    Ok(root)
}

fn add(parent: &mut Element, part: Element) {
    let is_container = CONTAINERS.contains(&part.class());
    match parent
        .children
        .iter_mut()
        .find(|it| is_container && it.name == part.name)
    {
        Some(first) => {
            for (name, value) in &part.attributes {
                first.set(name, value);
            }
            for inner in part.children {
                if !first.children.contains(&inner) {
                    first.children.push(inner);
                }
            }
        }
        None => parent.children.push(part),
    }
}

/// Gives `element` the settings and the components of a part that extends it.
fn extend(element: &mut Element, part: &NativeComponent) -> Result<(), Refusal> {
    for (name, value) in &part.element.attributes {
        element.set(name, value);
    }
    if !part.element.text.is_empty() {
        element.text.clone_from(&part.element.text);
    }
    for inner in part.parts.iter().filter(|it| it.extends.is_none()) {
        add(element, inner.to_element());
    }
    extend_inside(element, part)
}

fn extend_inside(element: &mut Element, part: &NativeComponent) -> Result<(), Refusal> {
    for inner in &part.parts {
        let Some(extends) = &inner.extends else {
            // A new component has no generated children to extend.
            let mut pending = Vec::from_iter(&inner.parts);
            while let Some(next) = pending.pop() {
                if let Some(extends) = &next.extends {
                    let hint = say!(
                        "the component around it needs `extends` too",
                        "el componente que lo contiene también necesita `extends`"
                    );
                    return Err(Refusal(Box::new(extends.unmatched.clone().hint(hint))));
                }
                pending.extend(&next.parts);
            }
            continue;
        };
        let is_alike = |child: &Element| child.name == inner.element.name;
        let found = element.children.iter().position(|child| {
            is_alike(child)
                && extends
                    .name
                    .as_ref()
                    .is_none_or(|name| child.editor_name() == *name)
        });
        let Some(at) = found else {
            let alike = element.children.iter().filter(|child| is_alike(child));
            let names: Vec<_> = alike.map(Element::editor_name).collect();
            let typed = extends.name.as_deref().unwrap_or_default();
            let hint = suggest(typed, names.iter().map(AsRef::as_ref));
            return Err(Refusal(Box::new(extends.unmatched.clone().hint(hint))));
        };
        extend(&mut element.children[at], inner)?;
    }
    Ok(())
}

/// Adds the files that pass through unchanged.
pub fn add_files<'a>(native: &'a Native, entries: &mut ArchiveEntries<'a>) -> Result<(), Refusal> {
    let is_whole = native.is_whole_module();
    for (name, bytes) in &native.files {
        let is_ours = !is_whole && [BUILD_FILE, "moduledata", RULE_DATA].contains(&name.as_str());
        match entries.get_mut(name) {
            None if !is_ours => drop(entries.insert(name.clone(), bytes.as_slice().into())),
            // Of two lines with one key, Java takes the later.
            Some(generated) if name.ends_with(".properties") => {
                generated.to_mut().extend(b"\n".iter().chain(bytes));
            }
            _ => return Err(file_conflict(name)),
        }
    }
    Ok(())
}

pub fn file_conflict(name: &str) -> Refusal {
    conflict(
        say!(
            "the module's files have a `{name}`, and Liege generates one too",
            "entre los archivos del módulo hay un `{name}`, y Liege genera otro"
        ),
        say!(
            "rename the file, or change the id of what is generated",
            "cambia el nombre del archivo, o el id de lo que se genera"
        ),
    )
}

/// Brings an imported module's metadata up to date, and gives the name that its build file must have.
pub fn update_metadata<'a>(
    native: &'a Native,
    root: &Element,
    entries: &mut ArchiveEntries<'_>,
) -> Result<&'a str> {
    let entry = metadata_sync::entry_name(root);
    let mut data = entries
        .get(entry)
        .and_then(|bytes| Element::parse(bytes).ok());
    if let Some(data) = &mut data {
        let mut changes = metadata_sync::stale_elements(data, root);
        changes.retain(|&(name, value)| {
            native
                .dialect
                .stale_metadata
                .get(name)
                .is_none_or(|it| it != value)
        });
        for (name, value) in &changes {
            metadata_sync::set(data, name, value);
        }
        if !changes.is_empty() {
            entries.insert(entry.into(), data.to_xml()?.into_bytes().into());
        }
    }
    let stated = native.dialect.build_file.as_deref();
    Ok(stated.unwrap_or(metadata_sync::build_file_name(data.as_ref(), root)))
}

fn conflict(message: Text, hint: Text) -> Refusal {
    Refusal(Box::new(
        Finding::error(ErrorCode::Conflict.rule(), message).hint(hint),
    ))
}
