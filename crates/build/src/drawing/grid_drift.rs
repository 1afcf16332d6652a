//! Warns of a grid that does not lie on the one that is printed on its map.

use liege_art::map::{GridLayout, Tiling};
use liege_art::{Renderer, Scan};
use liege_reader::ErrorCode;
use liege_rules::{Finding, say};
use liege_vassal::ChecksummedFile;

use super::{Cache, CacheKey, Image};
use crate::game::{Game, Picture};
use crate::grid_source::grid_source;
use crate::source::Origins;

/// The drift that is let pass, in pixels, besides that of the print itself.
const TOLERANCE: f64 = 3.0;

/// The most pixels by which a grid is off the print, and the source of the grid that fits.
type Drift = (u32, String);

/// Checks each grid on a bitmap. What is measured goes into `measurements`, for the cache.
pub fn check(
    renderer: &Renderer,
    game: &Game,
    cache: Option<&Cache>,
    measurements: &mut Vec<Image>,
) -> Vec<Finding> {
    let mut check = |id: &str, picture: &Picture, layout: &GridLayout| {
        let key = CacheKey::of(format!("drift {picture:?} {layout:?}"));
        let measured = cache.and_then(|it| it.image(key)).or_else(|| {
            let own = serde_json::to_vec(&drift(renderer, picture, layout)).ok()?;
            Some(Image {
                own: ChecksummedFile::new(own),
                ..Image::default()
            })
        })?;
        let drift = serde_json::from_slice::<Option<Drift>>(&measured.own).ok()?;
        measurements.push(Image { key, ..measured });
        let (pixels, source) = drift?;
        let message = say!(
            "this grid is up to {pixels} pixels off the one that is printed on the picture",
            "esta cuadrícula se aparta hasta {pixels} píxeles de la que está impresa en la imagen"
        );
        let hint = say!(
            "the printed grid is: {source}",
            "la cuadrícula impresa es: {source}"
        );
        let finding = Finding::warning(ErrorCode::GridDrift.rule(), message).hint(hint);
        Some(finding.cell(Origins::MAPS, Some(id), None))
    };
    let maps = game.maps.iter();
    maps.filter_map(|(id, map)| check(id, map.picture.as_ref()?, &map.grid()?.layout))
        .collect()
}

fn drift(renderer: &Renderer, picture: &Picture, layout: &GridLayout) -> Option<Drift> {
    // A file that cannot be read has been reported by now.
    let scan = Scan::new(&picture.path, &renderer.bitmap_file(&picture.path).ok()??).ok()?;
    let (own, shown, mut printed) = (scan.size(), picture.size, scan.grid()?);
    let scale = [(shown.width, own.width), (shown.height, own.height)];
    let scale = scale.map(|(shown, own)| f64::from(shown) / f64::from(own));
    if layout.plan().tiling == Tiling::Intersections {
        printed = printed.as_intersections()?;
    }
    let drift = printed.drift(layout, scale);
    for corner in &mut printed.corners {
        (corner.x, corner.y) = (
            (f64::from(corner.x) * scale[0]).round() as i32,
            (f64::from(corner.y) * scale[1]).round() as i32,
        );
    }
    (drift > (TOLERANCE + printed.unevenness) * scale[0].max(1.0))
        .then(|| (drift.round() as u32, grid_source(&printed)))
}
