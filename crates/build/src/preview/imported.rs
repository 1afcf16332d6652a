//! Draws the pieces, charts and boards of an imported module.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::{IndexMap, IndexSet};
use liege_art::{Renderer, Svg};
use liege_picture::{ImageFile, Painter, slot_titles};
use liege_vassal::module::Module;
use liege_vassal::save::Recording;
use liege_vassal::{Element, plain_text};
use rayon::prelude::*;

use super::error::Result;
use super::{ChartOrMap, Picture, Piece, PieceSet, Preview};
use crate::drawing::Medium;
use crate::native::{Candidate, candidates};

/// On screen, a file of more bytes than this is shrunk to the longest side that follows it.
const SCREEN_PIECE: (usize, u32) = (40_000, 600);
const SCREEN_BOARD: (usize, u32) = (600_000, 2400);
/// Properties that Vassal keeps for itself.
const NOT_FACTS: [&str; 6] = [
    "BasicName",
    "Moved",
    "ObscuredToOthers",
    "InvisibleToOthers",
    "UniqueID",
    "ppScale",
];

type Drawing = liege_picture::Picture;

impl Preview {
    /// Adds the module's pieces, charts and boards before its own. Gives the names of those that could
    /// not be drawn. The `scenarios` say how many copies of each piece a game needs.
    pub(crate) fn add_imported(
        &mut self,
        module: &Module,
        scenarios: &[&[u8]],
        medium: Medium,
    ) -> Result<Vec<String>> {
        let (painter, mut failed) = (Painter::new(module).showing_faces(), Vec::new());
        let mut plates = |class: &str, name_key: &str, image_key: &str| {
            let (mut plates, mut seen) = (Vec::new(), BTreeSet::new());
            let components = module
                .build_file()
                .descendants()
                .filter(|it| it.class() == class);
            for (element, image) in components.filter_map(|it| {
                Some((
                    it,
                    it.get(image_key)
                        .filter(|it| !it.is_empty() && seen.insert(*it))?,
                ))
            }) {
                let name = plain_text(element.get_or_empty(name_key)).into_owned();
                match plate(module, image, medium) {
                    Some(picture) => plates.push(ChartOrMap {
                        editor: None,
                        name,
                        words: place_names(element),
                        picture,
                    }),
                    None => failed.push(name),
                }
            }
            plates
        };
        self.charts
            .splice(..0, plates("Chart", "chartName", "fileName"));
        self.maps.splice(..0, plates("Board", "name", "image"));
        self.sets
            .splice(..0, sets(module, scenarios, &painter, medium, &mut failed)?);
        Ok(failed)
    }
}

fn place_names(board: &Element) -> Vec<String> {
    let places = board
        .descendants()
        .filter(|it| matches!(it.class(), "Zone" | "Region"));
    places
        .map(|it| it.get_or_empty("name").to_owned())
        .collect()
}

/// A chart or a board, as a PNG or a JPEG.
fn plate(module: &Module, image: &str, medium: Medium) -> Option<Picture> {
    let (max_bytes, max_side) = if medium == Medium::Screen {
        SCREEN_BOARD
    } else {
        (usize::MAX, u32::MAX)
    };
    let (size, file) = (
        module.image_size(image)?,
        ImageFile::of(module, image, max_bytes, max_side)?,
    );
    let path = file_name(0, &file);
    let renderer = Renderer::new(BTreeMap::from([(path.clone(), file.bytes)]), &[]).ok()?;
    Some(Picture {
        size: [size.width, size.height].map(i32::unsigned_abs),
        file: renderer.image(&path).ok()?.bytes,
    })
}

/// A name for the renderer, which takes fewer characters in one than a module does.
fn file_name(number: usize, file: &ImageFile) -> String {
    format!(
        "{number}.{}",
        file.kind
            .trim_start_matches("image/")
            .trim_end_matches("+xml")
    )
}

/// A set for each tab, deck and map that holds pieces.
fn sets(
    module: &Module,
    scenarios: &[&[u8]],
    painter: &Painter<'_>,
    medium: Medium,
    failed: &mut Vec<String>,
) -> Result<Vec<PieceSet>> {
    let titles = slot_titles(module);
    let mut groups = IndexMap::<&str, IndexMap<&str, (&Candidate, u32)>>::new();
    let all = candidates(module);
    for (title, piece) in titles.iter().zip(&all) {
        groups
            .entry(title)
            .or_default()
            .entry(&piece.id)
            .or_insert((piece, 0))
            .1 += 1;
    }
    let shown = groups
        .values()
        .flat_map(IndexMap::values)
        .map(|(it, _)| (it.id.as_str(), painter.faces_and_back(&it.piece)));
    let drawings = HashMap::<_, _>::from_iter(shown);
    let images = BTreeSet::from_iter(
        drawings
            .values()
            .flat_map(|(faces, back)| faces.iter().chain(back))
            .flat_map(Drawing::images),
    );
    let (max_bytes, max_side) = if medium == Medium::Screen {
        SCREEN_PIECE
    } else {
        (usize::MAX, u32::MAX)
    };
    let files: Vec<_> = images
        .par_iter()
        .filter_map(|&name| Some((name, ImageFile::of(module, name, max_bytes, max_side)?)))
        .collect();
    let paths = HashMap::<_, _>::from_iter(
        files
            .iter()
            .enumerate()
            .map(|(number, (name, file))| (*name, file_name(number, file))),
    );
    let renderer = Renderer::new(
        BTreeMap::from_iter(
            files
                .into_iter()
                .map(|(name, file)| (paths[name].clone(), file.bytes)),
        ),
        &[],
    )?;
    let render = |drawing: &Drawing| {
        let svg = drawing.to_svg_file(&|name| paths.get(name).cloned());
        let picture = renderer
            .draw(&Svg::new("preview", svg))
            .ok()
            .filter(|_| !drawing.marks.is_empty())?;
        Some(Picture {
            size: [drawing.bounds.width, drawing.bounds.height].map(|it| it.max(1.0) as u32),
            file: picture.bytes,
        })
    };

    let in_scenarios = most_copies(scenarios, &all);
    let mut sets = Vec::new();
    for (title, pieces) in groups {
        let rendered =
            Vec::from_iter(pieces.into_values())
                .into_par_iter()
                .map(|(piece, copies)| {
                    let (faces, back) = &drawings[piece.id.as_str()];
                    (
                        piece,
                        copies,
                        Vec::from_iter(faces.iter().filter_map(render)),
                        back.as_ref().and_then(render),
                    )
                });
        // Paper has one size of tile for each set.
        let mut by_size = IndexMap::<_, (Vec<Piece>, IndexSet<Picture>)>::new();
        for (piece, copies, faces, back) in rendered.collect::<Vec<_>>() {
            let Some(front) = faces.first() else {
                failed.extend(
                    (!drawings[piece.id.as_str()].0[0].marks.is_empty())
                        .then(|| piece.name.clone()),
                );
                continue;
            };
            if !is_visible(front) {
                continue;
            }
            let copies = copies.max(in_scenarios.get(piece.id.as_str()).copied().unwrap_or(0));
            let (pieces, covers) = by_size
                .entry((medium == Medium::Paper).then_some(front.size))
                .or_default();
            let cover = back.map(|it| covers.insert_full(it).0);
            pieces.push(Piece {
                id: piece.id.clone(),
                name: piece.name.clone(),
                faces,
                cover,
                copies,
                facts: facts(piece),
            });
        }
        sets.extend(by_size.into_values().map(|(pieces, covers)| {
            let size = [0, 1].map(|axis| {
                pieces
                    .iter()
                    .map(|it| it.faces[0].size[axis])
                    .max()
                    .unwrap_or(1)
            });
            PieceSet {
                name: title.to_owned(),
                size,
                pieces,
                covers: Vec::from_iter(covers),
                states: Vec::new(),
            }
        }));
    }
    Ok(sets)
}

/// Whether a picture can be seen. Modules use nearly clear pieces as places to click.
fn is_visible(picture: &Picture) -> bool {
    const FAINT: u8 = 32;
    image::load_from_memory(&picture.file)
        .map_or(true, |it| it.into_rgba8().pixels().any(|it| it[3] > FAINT))
}

/// The most copies of each piece that any of the `scenarios` has, by the piece's id.
fn most_copies<'c>(scenarios: &[&[u8]], all: &'c [Candidate]) -> HashMap<&'c str, u32> {
    let ids = HashMap::<_, _>::from_iter(
        all.iter()
            .map(|it| (it.seen.gpid.as_str(), it.id.as_str()))
            .filter(|it| !it.0.is_empty()),
    );
    let count = |save: &&[u8]| {
        let mut counts = HashMap::<_, u32>::new();
        let game = Recording::open(save.to_vec()).ok()?;
        game.pieces()
            .filter_map(|it| ids.get(&*it.gpid()))
            .for_each(|id| *counts.entry(*id).or_default() += 1);
        Some(counts)
    };
    let mut most = HashMap::new();
    for (id, count) in scenarios
        .par_iter()
        .filter_map(count)
        .collect::<Vec<_>>()
        .into_iter()
        .flatten()
    {
        most.entry(id)
            .and_modify(|it| *it = count.max(*it))
            .or_insert(count);
    }
    most
}

fn facts(piece: &Candidate) -> Vec<(String, String)> {
    let gpid = [("gpid".to_owned(), piece.seen.gpid.clone())];
    let prototypes = [(
        "prototype".to_owned(),
        Vec::from_iter(piece.prototypes.iter().map(String::as_str)).join(", "),
    )];
    let is_fact = |name: &str| {
        !NOT_FACTS.contains(&name) && !name.ends_with("_Image") && !name.starts_with("Old")
    };
    let properties = piece
        .seen
        .properties
        .iter()
        .filter(|(name, _)| is_fact(name));
    let properties = properties.map(|(name, value)| (name.clone(), plain_text(value).into_owned()));
    gpid.into_iter()
        .chain(prototypes)
        .chain(properties)
        .filter(|(_, value)| !value.is_empty())
        .collect()
}
