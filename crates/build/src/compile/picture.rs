//! Generates the innermost traits of a piece: its name, and the layers and labels of its picture.

use std::collections::HashMap;
use std::ptr;
use std::sync::LazyLock;

use liege_art::Color;
use liege_rules::{TYPED_NAME, Value};
use liege_vassal::game::{NAME_PLATE, NUMBERED_BY};
use liege_vassal::traits::{Trait, TraitKind, label, layer, old_non_rectangular};
use liege_vassal::{EncodeError, Piece, sequence};

use super::beanshell::{self, evaluated};
use super::common_traits::calculated;
use super::roles;
use super::state_traits::{flag_is_set, is_hidden_from_me};
use super::storage::{self, Storage};
use crate::drawing::{Artwork, Axis, ImageSeries, PictureLayer, hidden_overlay_image};
use crate::game::{Game, Label};

/// A kind's first layer, if it never changes and so can be the Basic Piece's image. Then the other
/// layers, in runs that all the kind's pieces share, or that each has for itself.
fn layers<'a>(
    game: &Game,
    artwork: &'a Artwork,
    kind: &str,
) -> (Option<&'a ImageSeries>, Vec<(bool, &'a [PictureLayer])>) {
    let (base, rest) = match &artwork.layers[kind][..] {
        [PictureLayer::Images(series), rest @ ..] if series.axes.is_empty() => (Some(series), rest),
        all => (None, all),
    };
    let is_shared = |layer: &PictureLayer| match layer {
        PictureLayer::Images(series) => !series.per_piece,
        PictureLayer::Label(_) => Storage::of(game, kind) != Storage::Global,
    };
    let runs = rest.chunk_by(|a, b| is_shared(a) == is_shared(b));
    (base, runs.map(|run| (is_shared(&run[0]), run)).collect())
}

fn prototype_name(kind: &str, run: usize) -> String {
    format!("{kind} picture {}", run + 1)
}

/// The Layer trait of each series of a kind's images, by its stem, with all but the images filled in.
pub type BlankLayers<'a> = HashMap<&'a str, Trait>;

pub fn blank_layers<'a>(game: &Game, artwork: &'a Artwork, kind: &str) -> BlankLayers<'a> {
    let blanks = artwork.layers[kind].iter().filter_map(|layer| {
        let PictureLayer::Images(series) = layer else {
            return None;
        };
        let images = series.images("");
        let blank = match series.axes.is_empty() {
            true => showing(&images),
            false => following(&images, &level(game, kind, series, images.len())),
        };
        Some((series.stem.as_str(), blank))
    });
    blanks.collect()
}

/// The prototypes that hold the layers which a kind's pieces share. Vassal builds every slot as it
/// opens the module, but a prototype only once.
pub fn prototypes(
    game: &Game,
    artwork: &Artwork,
    blanks: &BlankLayers<'_>,
    kind: &str,
) -> Result<Vec<(String, Piece)>, EncodeError> {
    let runs = layers(game, artwork, kind).1.into_iter().enumerate();
    let shared = runs.filter(|(_, (is_shared, _))| *is_shared);
    let prototypes = shared.map(|(index, (_, run))| {
        let piece = with_layers(Piece::basic("", ""), game, artwork, blanks, kind, "", run)?;
        Ok((prototype_name(kind, index), piece))
    });
    prototypes.collect()
}

/// The picture of the piece `id`.
pub fn of(
    game: &Game,
    artwork: &Artwork,
    blanks: &BlankLayers<'_>,
    kind: &str,
    id: &str,
) -> Result<Piece, EncodeError> {
    let (base, runs) = layers(game, artwork, kind);
    let base = base.map(|series| series.images(id).concat());
    let name = &game.table(kind).rows[id].name;
    let mut piece = Piece::basic(name.get(game.language()), &base.unwrap_or_default());
    let is_global = Storage::of(game, kind) == Storage::Global;
    let mut labels: &[PictureLayer] = &[];
    for (index, &(is_shared, mut run)) in runs.iter().enumerate() {
        if is_global && index + 1 == runs.len() {
            let last_image = run.iter().rposition(|it| it.images().is_some());
            (run, labels) = run.split_at(last_image.map_or(0, |at| at + 1));
        }
        piece = match is_shared {
            true => piece.with(Trait::prototype(&prototype_name(kind, index))),
            false => with_layers(piece, game, artwork, blanks, kind, id, run)?,
        };
    }
    // Vassal evaluates every layer and label to work out a piece's name or its shape, unless an outer
    // trait gives the whole answer. A name with a `+` would be only a part.
    let is_whole = game.languages.iter().all(|&it| !name.get(it).contains('+'));
    if game.has_scripts() && !runs.is_empty() && is_whole {
        static NAMING: LazyLock<Trait> = LazyLock::new(|| showing(&[String::new()]));
        piece.push(
            NAMING
                .clone()
                .with(layer::LEVEL_NAMES, [name.get(game.language())]),
        );
    }
    if is_global {
        piece = outlined(piece, game, artwork, kind);
    }
    // These labels need no evaluating, and each asks for the name and the shape of what it lies on.
    piece = with_layers(piece, game, artwork, blanks, kind, id, labels)?;
    if let Some(plate) = name_plate(game, kind, None) {
        // The first that is not empty of the two names. A typed one has no `;`.
        let typed = storage::read_text(game, kind, TYPED_NAME);
        let name = format!("({typed}+\";\"+pieceName).replaceFirst(\"^;|;.*\",\"\")");
        piece.push(
            plate
                .with(label::NAME_FORMAT, evaluated(&name))
                .with(label::DESCRIPTION, NAME_PLATE),
        );
    }
    if let Some(field) = &game.table(kind).numbered_by {
        piece = number_in_name(game, kind, field)
            .into_iter()
            .fold(piece, Piece::with);
    }
    Ok(piece)
}

/// The traits that add a piece's number to its name, unless that is 0.
fn number_in_name(game: &Game, kind: &str, field: &str) -> [Trait; 2] {
    const SUFFIX: &str = "liege_name_suffix";
    let number = storage::read_text(game, kind, field);
    let suffix = format!("(\" \"+{number}).replaceAll(\"^ 0?$\",\"\")");
    let naming = Trait::new(TraitKind::Label)
        .with(label::TEXT, evaluated("\"\""))
        .with(label::NAME_FORMAT, format!("$pieceName$${SUFFIX}$"))
        .with(label::DESCRIPTION, format!("{NUMBERED_BY}{field}"));
    [calculated(SUFFIX, &evaluated(&suffix)), naming]
}

/// The label that shows the name that a player typed, if the kind has one. With a `condition`, it
/// shows only while that holds.
fn name_plate(game: &Game, kind: &str, condition: Option<&str>) -> Option<Trait> {
    let plate = game.kinds[kind].name_plate.as_ref()?;
    // A table is as wide as the name that it covers, and wraps a long one.
    let table = format!(
        "<html><table width={} cellpadding=0 cellspacing=0><td align=center>",
        plate.width
    );
    let name = storage::read_text(game, kind, TYPED_NAME);
    // Vassal makes `true` of a property that says so, but an unpacked field is always text.
    let name = match Storage::of(game, kind) {
        Storage::Packed => name,
        _ => format!("(\"_\"+{name}).substring(1)"),
    };
    let text = format!("{name}.replaceAll(\"^(?=.)\",\"{table}\")");
    let text = match condition {
        Some(condition) => format!("{condition}?{text}:\"\""),
        None => text,
    };
    let letters = Label {
        field: String::new(),
        at: plate.at,
        size: plate.size,
        color: plate.color.clone(),
        suffix: String::new(),
    };
    let background = plate
        .background
        .parse::<Color>()
        .map_or([255; 3], Color::rgb);
    Some(
        label_trait(&letters, &evaluated(&text), game.kinds[kind].size)
            .with(label::BACKGROUND, background)
            .with(label::VERTICAL_JUSTIFICATION, "b"),
    )
}

/// The traits that draw a hidden piece's picture again, over its back, for a referee or a solitaire
/// player. Vassal's mask opens for one side only, or for several that all see each other's pieces.
pub fn over_the_mask(game: &Game, artwork: &Artwork, kind: &str, id: &str) -> Vec<Trait> {
    const IS_SHOWN: &str = "liege_unmasked";
    // The property is not there yet while Vassal 3.6 is putting a piece together.
    let shows = flag_is_set(IS_SHOWN);
    let images = |mut images: Vec<String>, level: &str| {
        images.insert(0, String::new());
        following(&images, &format!("{shows}?1+{level}:1"))
    };
    let layers = artwork.layers[kind].iter().map(|layer| match layer {
        PictureLayer::Images(series) => {
            let all = artwork.visible_images(series, id);
            let level = level(game, kind, series, all.len());
            images(all, &level)
        }
        PictureLayer::Label(label) => {
            let text = format!("{shows}?{}:\"\"", label_value(game, kind, label));
            label_trait(label, &evaluated(&text), game.kinds[kind].size)
        }
    });
    let is_shown = format!("{}&&{}", is_hidden_from_me(), roles::sees_all());
    let rest = [
        images(vec![hidden_overlay_image(kind)], "1"),
        calculated(IS_SHOWN, &evaluated(&is_shown)),
    ];
    let name = name_plate(game, kind, Some(&shows));
    layers.chain(name).chain(rest).collect()
}

/// Gives a piece the shape of its kind's size, if that is known to be right and spares Vassal from
/// evaluating a layer.
fn outlined(piece: Piece, game: &Game, artwork: &Artwork, kind: &str) -> Piece {
    let series = || artwork.layers[kind].iter().filter_map(PictureLayer::images);
    if series().all(|it| it.axes.is_empty()) || series().any(|it| !it.has_kind_size) {
        return piece;
    }
    let size = game.kinds[kind].size;
    let [left, top] = size.map(|it| -(it / 2).cast_signed());
    let [right, bottom] = size.map(|it| it.div_ceil(2));
    let path = format!("m,{left},{top},l,{right},{top},l,{right},{bottom},l,{left},{bottom},c");
    piece.with(Trait::new(TraitKind::OldNonRectangular).with(old_non_rectangular::SHAPE, path))
}

fn with_layers(
    mut piece: Piece,
    game: &Game,
    artwork: &Artwork,
    blanks: &BlankLayers<'_>,
    kind: &str,
    id: &str,
    layers: &[PictureLayer],
) -> Result<Piece, EncodeError> {
    let top = artwork.layers[kind]
        .iter()
        .rfind(|it| it.images().is_some());
    for layer in layers {
        piece.push(match layer {
            PictureLayer::Images(series) => blanks[series.stem.as_str()]
                .clone()
                .with(layer::IMAGES, artwork.visible_images(series, id)),
            PictureLayer::Label(label) => {
                let text = label_text(game, kind, id, label)?;
                let drawn = label_trait(label, &text, game.kinds[kind].size);
                // The number of a like piece must stand out on every side's colour.
                match game.table(kind).numbered_by.as_ref() == Some(&label.field) {
                    true => drawn.with(label::BACKGROUND, [255; 3]),
                    false => drawn,
                }
            }
        });
        // Each label asks for the shape of what it lies on.
        if Storage::of(game, kind) == Storage::Packed && top.is_some_and(|it| ptr::eq(it, layer)) {
            piece = outlined(piece, game, artwork, kind);
        }
    }
    Ok(piece)
}

fn showing(images: &[String]) -> Trait {
    Trait::new(TraitKind::Layer)
        .with(layer::LEVEL_NAMES, vec![""; images.len()])
        .with(layer::IMAGES, images)
}

/// A layer that shows the image whose number, from 1, is the value of `level`.
fn following(images: &[String], level: &str) -> Trait {
    showing(images)
        .with(layer::FOLLOW, true)
        .with(layer::FOLLOW_EXPRESSION, evaluated(level))
}

/// The expression for the number of the image that a piece's values pick, among `count`.
fn level(game: &Game, kind: &str, series: &ImageSeries, count: usize) -> String {
    let (mut stride, mut level) = (count, "1".to_owned());
    for axis in &series.axes {
        stride /= axis.values.len().max(1);
        level += &format!("+{}", offset(game, kind, axis, stride));
    }
    level
}

/// The expression for how far a field's value moves the layer on from its first image.
fn offset(game: &Game, kind: &str, axis: &Axis, stride: usize) -> String {
    let scaled = |index: String| match stride {
        1 => index,
        _ => format!("{index}*{stride}"),
    };
    let field = storage::read_id(game, kind, &axis.field);
    match &axis.values[..] {
        // The numbers run on by one. A typed number may be past either limit, and then shows as
        // that limit.
        [Some(Value::Number(least)), .., Some(Value::Number(most))] => {
            let number = storage::read(game, kind, &axis.field);
            scaled(format!(
                "Math.max(0,Math.min({},{number}-({least})))",
                most - least
            ))
        }
        [] | [_] => "0".into(),
        [_, second] => format!("({}?{stride}:0)", beanshell::holds(&field, second.as_ref())),
        // The value's place in a text with a column for each, which is shorter than a test for each.
        values => {
            let values = Vec::from_iter(values.iter().map(|it| beanshell::as_seen(it.as_ref())));
            let width = values.iter().map(String::len).max().unwrap_or_default() + 1;
            let columns: String = values.iter().map(|it| format!("|{it:width$}")).collect();
            scaled(format!(
                "\"{columns}\".indexOf(\"|\"+{field}+\" \")/{}",
                width + 1
            ))
        }
    }
}

/// The format or the expression for what a label shows on the piece `id`.
fn label_text(game: &Game, kind: &str, id: &str, label: &Label) -> Result<String, EncodeError> {
    let property = match Storage::of_field(game, kind, &label.field) {
        Storage::Separate => label.field.clone(),
        Storage::Global => storage::global_name(id, &label.field),
        Storage::Packed => return Ok(evaluated(&label_value(game, kind, label))),
    };
    sequence::join(["", &property, &label.suffix], '$')
}

/// The expression for what a label shows.
fn label_value(game: &Game, kind: &str, label: &Label) -> String {
    let mut value = storage::read_text(game, kind, &label.field);
    if game.table(kind).numbered_by.as_ref() == Some(&label.field) {
        value = format!("(\"_\"+{value}).replaceAll(\"^_0?\",\"\")");
    }
    match label.suffix.as_str() {
        "" if value.starts_with('(') => value,
        suffix => format!("{value}+{}", beanshell::quoted(suffix)),
    }
}

fn label_trait(number: &Label, text: &str, [width, height]: [u32; 2]) -> Trait {
    let color = number.color.parse::<Color>().map_or([0; 3], Color::rgb);
    let centred = [label::VERTICAL_POSITION, label::VERTICAL_JUSTIFICATION];
    centred
        .into_iter()
        .fold(Trait::new(TraitKind::Label), |text, field| {
            text.with(field, "c")
        })
        .with(
            label::HORIZONTAL_OFFSET,
            number.at[0] - (width / 2).cast_signed(),
        )
        .with(
            label::VERTICAL_OFFSET,
            number.at[1] - (height / 2).cast_signed(),
        )
        .with(label::FONT_FAMILY, "SansSerif")
        .with(label::FONT_STYLE, 1)
        .with(label::FONT_SIZE, number.size)
        .with(label::FOREGROUND, color)
        .with(label::NAME_FORMAT, "$pieceName$")
        .with(label::DESCRIPTION, &number.field)
        .with(label::TEXT, text)
}
