//! Turns a resolved document into a picture, in the format that suits what it shows.

use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Group, ImageKind, Node, Tree};

use crate::assets::Asset;
use crate::bitmap::Bitmap;
use crate::limits::check_painting;
use crate::picture::ColorMode;
use crate::resolve::Resolved;
use crate::{Error, ErrorKind, Picture, Size, Svg};

/// The fewest pixels for JPEG output. A smaller picture stays a PNG, which keeps small lettering
/// sharp and costs little.
pub(crate) const SMALLEST_JPEG: u64 = 200 * 200;

impl Resolved {
    /// Checks that drawing the document is within the limits, and returns its size. `svg` is its
    /// source.
    pub fn check(&self, svg: &Svg) -> Result<Size, Error> {
        let size = Size::of(&self.tree).map_err(|kind| svg.error(kind, None))?;
        let Err(exceeded) = check_painting(&self.tree, size, 1) else {
            return Ok(size);
        };
        let images = self.images.iter().filter_map(|image| match image {
            Asset::Vector(svg) => Some(&**svg),
            Asset::Bitmap(_) => None,
        });
        let mut suspects = Vec::from_iter(images.filter(|_| exceeded.is_in_image));
        suspects.sort_by_key(|it| it.path());
        suspects.dedup_by_key(|it| it.path());
        if suspects.is_empty() {
            suspects.push(svg);
        }
        let kind = ErrorKind::from(exceeded.limit);
        let found = suspects
            .iter()
            .find_map(|it| it.error_at_id(&kind, &exceeded.ids));
        Err(found.unwrap_or_else(|| match suspects[..] {
            [only] => only.error(kind, None),
            _ => svg.error(kind, None),
        }))
    }

    /// Draws the document at a multiple of its size. `times` chooses the multiple from that size.
    pub fn draw(&self, svg: &Svg, times: impl FnOnce(Size) -> u32) -> Result<Picture, Error> {
        let own = self.check(svg)?;
        let mut times = times(own).max(1);
        if let Some(bitmap) = self.sole_bitmap(own) {
            return Ok(bitmap.picture());
        }
        if times > 1 && check_painting(&self.tree, own, times).is_err() {
            times = 1;
        }
        let is_photo = own.pixels() >= SMALLEST_JPEG && jpeg_share(&self.tree) >= 0.5;
        let colors = if is_photo {
            ColorMode::Photo
        } else {
            svg.colors
        };
        let draw = || {
            let [width, height] = [own.width, own.height].map(|it| it.saturating_mul(times));
            let size = Size::within_limits(width, height)?;
            let mut pixmap = Pixmap::new(width, height).ok_or(size.too_large())?;
            let scale = Transform::from_scale(times as f32, times as f32);
            resvg::render(&self.tree, scale, &mut pixmap.as_mut());
            Picture::of(pixmap, colors)
        };
        draw().map_err(|kind| svg.error(kind, None))
    }

    /// The bitmap that makes up the whole visible picture, pixel for pixel, if there is one.
    fn sole_bitmap(&self, size: Size) -> Option<&Bitmap> {
        let (mut group, mut is_alone) = (self.tree.root(), true);
        let mut transform = Transform::identity();
        let image = loop {
            let mut shown = group.children().iter().filter(|it| !is_empty_group(it));
            let top = shown.next_back()?;
            is_alone &= shown.next().is_none();
            match top {
                Node::Group(inner) if !inner.should_isolate() => group = inner,
                Node::Image(image) if image.is_visible() => break image,
                _ => return None,
            }
            transform = transform.pre_concat(group.transform());
        };
        let (ImageKind::PNG(bytes) | ImageKind::JPEG(bytes)) = image.kind() else {
            return None;
        };
        let bitmap = self.images.iter().find_map(|image| match image {
            Asset::Bitmap(it) if Arc::ptr_eq(&it.bytes, bytes) => Some(it),
            _ => None,
        })?;
        let is_whole = transform.is_identity() && bitmap.size == size;
        (is_whole && (is_alone || bitmap.is_opaque)).then_some(bitmap)
    }
}

fn is_empty_group(node: &Node) -> bool {
    matches!(node, Node::Group(it) if is_empty(it))
}

pub(crate) fn is_empty(group: &Group) -> bool {
    group.filters().is_empty() && group.children().iter().all(is_empty_group)
}

/// The area of a document's JPEG images, as a share of its own.
fn jpeg_share(tree: &Tree) -> f32 {
    fn area(group: &Group) -> f32 {
        let areas = group.children().iter().map(|node| match node {
            Node::Group(group) => area(group),
            Node::Image(image) => {
                let share = match image.kind() {
                    ImageKind::JPEG(_) => 1.0,
                    ImageKind::SVG(tree) => jpeg_share(tree),
                    _ => 0.0,
                };
                share * image.abs_bounding_box().width() * image.abs_bounding_box().height()
            }
            _ => 0.0,
        });
        areas.sum()
    }
    area(tree.root()) / (tree.size().width() * tree.size().height())
}
