//! The gallery of a built module: its pieces, boards and charts.

use indexmap::{IndexMap, IndexSet};
use liege_picture::{Painter, Picture, slot_titles};
use liege_rules::{Lang, Text, is_internal, say};
use liege_vassal::plain_text;
use serde::Serialize;
use serde_json::json;

use super::images::{Images, Pictures};
use super::templates::inert_json;
use crate::loaded_module::LoadedModule;

#[derive(Default, Serialize)]
pub struct Gallery {
    sets: Vec<Set>,
    /// The pictures, as JSON.
    scene: String,
}

#[derive(Serialize)]
struct Set {
    name: String,
    /// Whether it holds boards or charts, which are shown larger.
    is_large: bool,
    items: IndexSet<Item>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Item {
    name: String,
    /// The number, width and height of the picture of each of its sides.
    faces: Vec<(usize, u32, u32)>,
}

pub fn of(loaded: &LoadedModule, lang: Lang, images: &mut Images) -> Gallery {
    let (module, mut pictures) = (&loaded.module, Pictures::default());
    let painter = Painter::new(module).showing_faces();
    let mut item = |name: &str, faces: Vec<Picture>| {
        let faces = faces.iter().filter(|it| !it.marks.is_empty());
        let faces = faces.map(|it| {
            (
                pictures.number(it, images),
                it.bounds.width as u32,
                it.bounds.height as u32,
            )
        });
        let item = Item {
            name: translated(loaded, &plain_text(name), lang),
            faces: faces.collect(),
        };
        (!item.faces.is_empty() && !is_internal(name)).then_some(item)
    };
    let mut piece_sets = IndexMap::<_, IndexSet<_>>::new();
    let slots = module
        .slots()
        .filter_map(|slot| Some((slot.name(), slot.piece().ok()?)));
    for (title, (name, piece)) in slot_titles(module).into_iter().zip(slots) {
        if !title.split(" › ").any(is_internal) {
            let piece = module.prototypes().expand_leniently(&piece).0;
            let (mut faces, back) = painter.faces_and_back(&piece);
            faces.extend(back);
            let name = if name.trim().is_empty() {
                piece.basic_name()
            } else {
                name.into()
            };
            piece_sets
                .entry(title)
                .or_default()
                .extend(item(&name, faces));
        }
    }
    let sets = piece_sets.into_iter().map(|(title, items)| Set {
        name: Vec::from_iter(title.split(" › ").map(|it| translated(loaded, it, lang))).join(" › "),
        is_large: false,
        items,
    });
    let mut sets = Vec::from_iter(sets);
    for (title, class, name, image) in [
        (say!("Boards", "Tableros"), "Board", "name", "image"),
        (say!("Charts", "Tablas"), "Chart", "chartName", "fileName"),
    ] {
        let components = module
            .build_file()
            .descendants()
            .filter(|it| it.class() == class);
        let items = components
            .filter_map(|it| item(it.get_or_empty(name), vec![painter.image(it.get(image)?)]));
        sets.push(Set {
            name: title.get(lang).to_owned(),
            is_large: true,
            items: items.collect(),
        });
    }
    sets.retain(|it| !it.items.is_empty());
    let scene = inert_json(&json!({"pictures": pictures.into_json()}));
    Gallery { sets, scene }
}

/// The name of one of the game's rows, tables or maps in the reader's language, or else `name` itself.
fn translated(loaded: &LoadedModule, name: &str, lang: Lang) -> String {
    let data = loaded
        .game_data()
        .into_iter()
        .filter(|data| data.language != lang);
    let mut names = data.flat_map(|data| {
        let tables = data.tables.values();
        let tables = tables.flat_map(|it| it.rows.values().map(|row| &row.name).chain([&it.name]));
        tables.chain(data.maps.values().map(|it| &it.name))
    });
    let found: Option<&Text> = names.find(|it| it.matches(name));
    found.map_or(name, |it| it.get(lang)).to_owned()
}
