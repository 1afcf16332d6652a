//! Draws every picture of a game, in parallel. Nothing here depends on Vassal.

mod backs;
mod boards;
mod cache;
mod charts;
mod context;
mod dice;
mod failures;
mod grid_drift;
mod help;
mod job;
mod piece_template;
mod pieces;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_art::{Renderer, Size};
use liege_reader::Folder;
use liege_rules::{Finding, Lang};
use rayon::prelude::*;

use crate::art_files::ArtFiles;
use crate::game::Game;
use crate::source::Origins;
use failures::{Failure, SourceCell};
use job::{Job, JobSource};

pub use backs::hidden_overlay_image;
pub use cache::{Cache, CacheError};
pub use dice::{DIE_SIZE, die_image};
pub use help::help_image;
pub use pieces::{Axis, ImageSeries, PictureLayer};

/// The toolbar's pictures, from `templates/icons`.
const ICONS: &[&str] = &[
    "action",
    "camera",
    "cards",
    "charts",
    "choices",
    "dice",
    "done",
    "hex-map",
    "inventory",
    "map",
    "moved",
    "notes",
    "overview",
    "pieces",
    "ruler",
    "reinforcements",
    "seat",
    "sheet",
    "table",
    "turn",
    "unmoved",
    "waiting",
    "zoom-fit",
    "zoom-in",
    "zoom-out",
];

/// A callback, run on any thread as each picture is finished, with the number of pictures in all.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

/// Whether the pictures are drawn for the module or for a preview.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderMode {
    /// Draw for the module, in every language.
    Module,
    /// Draw in one language alone, with more pixels than the module has.
    Preview(Lang, Medium),
}

/// The medium that a preview is made for, which decides its resolution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// A web page.
    Screen,
    /// A printed booklet.
    Paper,
}

impl Medium {
    /// The scale at which to draw a picture of this size: as large as is useful, within the limits
    /// on a picture's size.
    pub fn enlargement(self, Size { width, height }: Size) -> u32 {
        match (self, width.max(height), width * height) {
            (Self::Paper, ..=200, _) => 4,
            (Self::Paper, ..=8000, ..=16_000_000) | (Self::Screen, ..=1500, _) => 2,
            _ => 1,
        }
    }
}

/// All the images of a game, and which of them each piece shows.
#[derive(Debug, Default)]
pub struct Artwork {
    /// The images, by file name.
    pub images: BTreeMap<String, Image>,
    /// The layers of each kind's picture, bottom first.
    pub layers: IndexMap<String, Vec<PictureLayer>>,
    /// By piece, the name of the image that other players see while it is hidden.
    pub backs: BTreeMap<String, String>,
    /// What was measured of the scans, which the cache keeps as it does an image.
    measurements: Vec<Image>,
}

/// A PNG or a JPEG in the game's own language, and in each other language in which it differs.
///
/// Its name ends in `.png` either way. Saves hold the names, and Vassal goes by the content.
#[derive(Debug, Default)]
pub struct Image {
    pub own: Vec<u8>,
    pub translations: Vec<(Lang, Vec<u8>)>,
    /// Its size in the module's pixels, if it was drawn for a preview.
    pub size: [u32; 2],
    /// Its key in the cache, if there is a cache.
    digest: String,
    is_from_cache: bool,
}

impl Image {
    fn single(file: Vec<u8>, size: Size) -> Self {
        Self {
            own: file,
            size: [size.width, size.height],
            ..Self::default()
        }
    }
}

pub fn icon(name: &str) -> String {
    format!("icon.{name}.png")
}

pub fn board_image(map: &str) -> String {
    format!("board.{map}.png")
}

pub fn chart_image(chart: &str) -> String {
    format!("chart.{chart}.png")
}

/// Draws every picture that it can, with findings for the rest. Unless `source_is_valid`, failures
/// that may follow from the source's errors are left out.
pub fn draw(
    game: &Game,
    folder: &Folder,
    mode: RenderMode,
    source_is_valid: bool,
    cache: Option<&Cache>,
    progress: Progress<'_>,
) -> (Artwork, Vec<Finding>) {
    let mut failures = Vec::new();
    let (mut artwork, mut warnings) = (Artwork::default(), Vec::new());
    let files = cache.map_or(folder, |cache| &cache.folder);
    let renderer = Renderer::new(ArtFiles(files.clone()), &game.fonts);
    match &renderer {
        Ok(renderer) => {
            let jobs = plan(renderer, game, mode, &mut artwork, &mut failures);
            let count = jobs.len();
            let images = jobs.into_par_iter().with_max_len(1).map(|job| {
                let image = job.run(renderer, &game.languages, mode, cache);
                progress(count);
                (job.name, job.subject, image)
            });
            for (name, subject, image) in images.collect::<Vec<_>>() {
                match image {
                    Ok(image) => drop(artwork.images.insert(name, image)),
                    Err(failure) => failures.push((subject, failure)),
                }
            }
            // A scan is large, so it is not held for this while it is being drawn.
            warnings = grid_drift::check(renderer, game, cache, &mut artwork.measurements);
        }
        Err(error) => {
            let font = game
                .fonts
                .iter()
                .find(|font| error.to_string().contains(*font));
            failures.push((
                SourceCell::row(Origins::FONTS, font.map_or("", String::as_str)),
                error.clone().into(),
            ));
        }
    }
    warnings.extend(failures::findings(failures, folder, source_is_valid));
    (artwork, warnings)
}

/// Notes in `artwork` which images each piece shows, and gives a job for every image.
fn plan<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    mode: RenderMode,
    artwork: &mut Artwork,
    failures: &mut Vec<(SourceCell, Failure)>,
) -> Vec<Job<'a>> {
    // Boards take longest, so they start first.
    let mut jobs = boards::jobs(renderer, game, mode);
    jobs.extend(charts::jobs(renderer, game));
    jobs.extend(help::jobs(game));
    jobs.extend(dice::jobs(renderer, game));
    jobs.extend(ICONS.iter().map(|name| Job {
        name: icon(name),
        subject: SourceCell::default(),
        source: JobSource::File(format!("templates/icons/{name}.svg")),
    }));
    for kind in game.kinds.keys() {
        let layers = pieces::plan(renderer, game, kind, &mut jobs, failures);
        artwork.layers.insert(kind.clone(), layers);
        match backs::plan(renderer, game, kind, artwork) {
            Ok(more) => jobs.extend(more),
            Err(failure) => failures.push(*failure),
        }
    }
    jobs
}
