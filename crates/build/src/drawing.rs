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
use std::sync::OnceLock;

use indexmap::IndexMap;
use liege_art::{Renderer, Size};
use liege_reader::{Folder, fingerprint};
use liege_rules::{Finding, Lang};
use liege_vassal::ChecksummedFile;
use rayon::iter::Either;
use rayon::prelude::*;

use crate::art_files::ArtFiles;
use crate::game::Game;
use crate::source::Origins;
use cache::CacheKey;
use failures::{Failure, SourceCell};
use job::{BLANK_OVERLAY, Job, JobSource};

pub use backs::hidden_overlay_image;
pub use cache::{Cache, CacheFile};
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

impl Artwork {
    /// The id and the image of each map that has been drawn.
    pub fn boards<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (&'a str, &'a Image)> {
        let maps = game.maps.keys();
        maps.filter_map(|map| Some((map.as_str(), self.images.get(&board_image(map))?)))
    }

    /// A piece's [images](ImageSeries::images), with no name for an overlay that is blank.
    pub fn visible_images(&self, series: &ImageSeries, piece: &str) -> Vec<String> {
        let mut names = series.images(piece);
        for name in &mut names {
            if self.images.get(name).is_some_and(Image::is_blank_overlay) {
                name.clear();
            }
        }
        names
    }
}

/// A PNG or a JPEG in the game's own language, and in each other language in which it differs.
///
/// Its name ends in `.png` either way. Saves hold the names, and Vassal goes by the content.
#[derive(Clone, Debug, Default)]
pub struct Image {
    pub own: ChecksummedFile,
    pub translations: Vec<(Lang, ChecksummedFile)>,
    /// Its size in the module's pixels, if it was drawn for a preview.
    pub size: [u32; 2],
    /// Its key in the cache, if there is a cache.
    key: CacheKey,
    is_from_cache: bool,
    fingerprint: OnceLock<String>,
}

impl Image {
    fn single(file: Vec<u8>, size: Size) -> Self {
        Self {
            own: ChecksummedFile::new(file),
            size: [size.width, size.height],
            ..Self::default()
        }
    }

    fn is_blank_overlay(&self) -> bool {
        self.files().all(|file| **file == **BLANK_OVERLAY)
    }

    /// A hash of all its files. It is worked out once, since a scan is large.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| {
            let each = String::from_iter(self.files().map(|file| fingerprint(file)));
            fingerprint(each.as_bytes())
        })
    }

    /// Its own file, and then its translations.
    pub fn files(&self) -> impl Iterator<Item = &ChecksummedFile> {
        std::iter::once(&self.own).chain(self.translations.iter().map(|(_, file)| file))
    }
}

pub fn icon(name: &str) -> String {
    format!("icon.{name}.png")
}

pub fn icons() -> impl Iterator<Item = String> {
    ICONS.iter().map(|name| icon(name))
}

pub fn board_image(map: &str) -> String {
    format!("board.{map}.png")
}

pub fn chart_image(chart: &str) -> String {
    format!("chart.{chart}.png")
}

/// The pictures that could not be drawn, each with its place in the source.
type Failures = Vec<(SourceCell, Failure)>;

/// What to draw, and how.
pub struct Drawing<'a> {
    pub game: &'a Game,
    pub folder: &'a Folder,
    pub mode: RenderMode,
    /// Unless it is, failures that may follow from the source's errors are left out.
    pub source_is_valid: bool,
    pub cache: Option<&'a Cache>,
    pub progress: Progress<'a>,
}

impl Drawing<'_> {
    /// Draws every picture that it can, with findings for the rest.
    ///
    /// Unless a board or a template has failed, `meanwhile` is called once the overlays and the
    /// boards are drawn, beside the drawing of the rest. Besides keeping every thread busy, that lets
    /// a compiler free its memory before the pictures need theirs.
    pub fn run<T: Send>(
        &self,
        meanwhile: impl FnOnce(&Artwork) -> T + Send,
    ) -> (Artwork, Vec<Finding>, Option<T>) {
        let Self { game, cache, .. } = *self;
        let (mut artwork, mut failures) = (Artwork::default(), Vec::new());
        let (mut warnings, mut result) = (Vec::new(), None);
        let files = cache.map_or(self.folder, |cache| &cache.folder);
        match &Renderer::new(ArtFiles(files.clone()), &game.fonts) {
            Ok(renderer) => {
                let boards = boards::jobs(renderer, game, self.mode);
                let mut rest = plan(renderer, game, &mut artwork, &mut failures);
                let count = boards.len() + rest.len();
                let overlays = Vec::from_iter(rest.extract_if(.., |job| job.is_overlay));
                let (overlays, failed_overlays) = self.run_jobs(renderer, overlays, count);
                artwork.images.extend(overlays);
                let first = || {
                    let (images, failed) = self.run_jobs(renderer, boards, count);
                    artwork.images.extend(images);
                    failures.extend(failed);
                    (self.source_is_valid && failures.is_empty()).then(|| meanwhile(&artwork))
                };
                let (images, failed);
                (result, (images, failed)) =
                    rayon::join(first, || self.run_jobs(renderer, rest, count));
                artwork.images.append(&mut BTreeMap::from_iter(images));
                failures.extend(failed.into_iter().chain(failed_overlays));
                // A scan is large, so it is not held for this while it is being drawn.
                warnings = grid_drift::check(renderer, game, cache, &mut artwork.measurements);
            }
            Err(error) => {
                let mut fonts = game.fonts.iter();
                let font = fonts.find(|font| error.to_string().contains(*font));
                failures.push((
                    SourceCell::row(Origins::FONTS, font.map_or("", String::as_str)),
                    error.clone().into(),
                ));
            }
        }
        let errors = failures::findings(failures, self.folder, self.source_is_valid);
        warnings.extend(errors);
        (artwork, warnings, result)
    }

    /// Runs `jobs`, which are some of the `count` in all, and gives their images and their failures.
    fn run_jobs(
        &self,
        renderer: &Renderer,
        jobs: Vec<Job<'_>>,
        count: usize,
    ) -> (Vec<(String, Image)>, Failures) {
        // A few pictures may take far longer than the rest, so each thread takes few at a time.
        let at_a_time = 1 + jobs.len() / 1000;
        let jobs = jobs.into_par_iter().with_max_len(at_a_time);
        jobs.partition_map(|job| {
            let image = job.run(renderer, &self.game.languages, self.mode, self.cache);
            (self.progress)(count);
            match image {
                Ok(image) => Either::Left((job.name, image)),
                Err(failure) => Either::Right((job.subject, failure)),
            }
        })
    }
}

/// Notes in `artwork` which images each piece shows, and gives a job for every image but the boards.
fn plan<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    artwork: &mut Artwork,
    failures: &mut Failures,
) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    jobs.extend(charts::jobs(renderer, game));
    jobs.extend(help::jobs(game));
    jobs.extend(dice::jobs(renderer, game));
    jobs.extend(ICONS.iter().map(|name| Job {
        is_overlay: false,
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
