//! Reads `image`: the designer's own picture of a map.

use liege_art::Renderer;
use liege_art::map::LONGEST_SIDE;
use liege_reader::{ErrorCode, Node, Reader, Section};
use liege_rules::{Text, say};

use super::size;
use crate::art_files::ArtFiles;
use crate::game::{Game, Picture};

pub const KEYS: &[&str] = &["image", "size", "overlay"];

pub fn read(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    image: &Node,
    game: &Game,
) -> Option<Picture> {
    let overlay = map.flag(reader, "overlay").unwrap_or_default();
    let path = reader.path(image)?;
    // A font that cannot be read is reported when the game is drawn.
    let renderer = |fonts| Renderer::new(ArtFiles(reader.folder.clone()), fonts);
    let own = renderer(&game.fonts)
        .or_else(|_| renderer(&[]))
        .and_then(|it| it.image_size(&path));
    let own = own.map_err(|error| {
        let message = say!(
            "cannot use this picture: {error}",
            "no se puede usar esta imagen: {error}"
        );
        let usual = || {
            say!(
                "save it again as PNG, JPEG, GIF or plain SVG",
                "guárdala de nuevo como PNG, JPEG, GIF o SVG plano"
            )
        };
        reader.error(
            ErrorCode::Art,
            image.span,
            message,
            error.kind.hint().map_or_else(usual, Text::from),
        );
    });
    let shown = map.get("size").map(|node| size(reader, node, 100));
    let (own, is_bitmap) = own.ok()?;
    let size = shown.unwrap_or(Some(own))?;
    let (width, height) = (size.width, size.height);
    if width.max(height) > LONGEST_SIDE {
        let message = say!(
            "the picture is {width} by {height} pixels, and a map has at most {LONGEST_SIDE} a side",
            "la imagen mide {width} por {height} píxeles, y un mapa tiene como mucho {LONGEST_SIDE} de lado"
        );
        let hint = say!(
            "give the map a smaller `size`",
            "da al mapa un `size` menor"
        );
        reader.error(ErrorCode::MapShape, image.span, message, hint);
        return None;
    }
    Some(Picture {
        path,
        bitmap_size: is_bitmap.then_some(own),
        size,
        overlay,
    })
}
