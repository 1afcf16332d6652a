//! The gallery: one HTML page that needs no other file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indexmap::IndexSet;
use liege_rules::{Text, say};
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Value, json};

use super::{ChartOrMap, Picture, Piece, PieceSet, Preview, map_editor};
use crate::preview::error::Result;

const PAGE: &str = "templates/gallery.html";
const EDITOR: &str = "templates/map-editor.js";

/// One web page with every piece, chart and map.
pub fn gallery(preview: &Preview) -> Result<String> {
    let lang = preview.lang;
    let word = |text: Text| text.get(lang).to_owned();
    let context = json!({
        "language": lang.code(),
        "name": preview.name,
        "version": preview.version,
        "description": preview.description,
        "sets": preview.sets.iter().map(set).collect::<Vec<_>>(),
        "charts": preview.charts.iter().map(chart_or_map).collect::<Vec<_>>(),
        "maps": preview.maps.iter().map(chart_or_map).collect::<Vec<_>>(),
        "editor": preview.maps.iter().any(|it| it.editor.is_some()).then(|| json!({
            "script": liege_templates::read(EDITOR).map(liege_text::decode),
            "words": inert(&map_editor::words(lang)),
        })),
        "words": {
            "search": word(say!("Search names, values and places", "Busca nombres, valores y lugares")),
            "size": word(say!("Size", "Tamaño")),
            "charts": word(say!("Charts", "Tablas")),
            "maps": word(say!("Maps", "Mapas")),
            "back": word(say!("Back", "Reverso")),
            "states": word(say!("How they change in play", "Cómo cambian en la partida")),
            "nothing": word(say!("Nothing matches that search.", "Nada coincide con esa búsqueda.")),
            "close": word(say!("Close", "Cerrar")),
        },
    });
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_loader(|name| {
        Ok(liege_templates::read(name).map(|bytes| liege_text::decode(bytes).into_owned()))
    });
    // The template's `.html` extension turns HTML escaping on.
    Ok(environment.get_template(PAGE)?.render(Serde(&context))?)
}

fn picture(picture: &Picture) -> Value {
    let format = image::guess_format(&picture.file).unwrap_or(image::ImageFormat::Png);
    let url = format!(
        "data:{};base64,{}",
        format.to_mime_type(),
        STANDARD.encode(&picture.file)
    );
    json!({ "width": picture.size[0], "height": picture.size[1], "url": url })
}

fn set(set: &PieceSet) -> Value {
    let piece = |piece: &Piece| {
        json!({
            "id": piece.id,
            "name": piece.name,
            "copies": piece.copies,
            "faces": piece.faces.iter().map(picture).collect::<Vec<_>>(),
            "facts": piece.facts,
        })
    };
    let states = set.states.iter().map(|(field, values)| {
        let values = values.iter().map(|(name, it)| json!([name, picture(it)]));
        json!([field, values.collect::<Vec<_>>()])
    });
    json!({
        "name": set.name,
        "width": set.size[0],
        "height": set.size[1],
        "pieces": set.pieces.iter().map(piece).collect::<Vec<_>>(),
        "covers": set.covers.iter().map(picture).collect::<Vec<_>>(),
        "states": states.collect::<Vec<_>>(),
    })
}

fn chart_or_map(chart_or_map: &ChartOrMap) -> Value {
    let words: IndexSet<_> = chart_or_map.words.iter().collect();
    json!({ "name": chart_or_map.name, "words": words, "picture": picture(&chart_or_map.picture), "editor": chart_or_map.editor.as_ref().map(inert) })
}

/// JSON that cannot end the element that it is written in.
fn inert(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
