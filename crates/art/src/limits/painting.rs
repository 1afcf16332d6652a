//! Estimates the time and the memory that resvg would take to draw a tree, by walking it as resvg does.
//!
//! Time is counted in steps. Filling one pixel with a colour is one step. Shapes outside the
//! picture count in full, so only sizes matter, and not positions.

use resvg::tiny_skia::{PathSegment, Point, Rect, Transform};
use resvg::usvg::filtra_types::{Input, Primitive};
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Stroke, Tree, filter};

use super::{COORDINATE, DASHES, Limit};
use crate::Size;

/// The steps allowed to a picture of any size. More are allowed for each of its pixels.
pub(crate) const DRAWING_STEPS: f64 = 1e10;
const DRAWING_STEPS_PER_PIXEL: f64 = 500.0;
/// The pixels of layers and tiles that a picture of any size may hold at once.
const LAYER_PIXELS: f64 = 50e6;
const LAYER_PIXELS_PER_PIXEL: f64 = 8.0;
const MAX_LAYER_PIXELS: f64 = 500e6;

// Steps for each of these.
const NODE: f64 = 1000.0;
const EDGE: f64 = 100.0;
const ROW_OF_AN_EDGE: f64 = 20.0;
// Steps for each pixel of these.
const GRADIENT: f64 = 5.0;
const LAYER: f64 = 10.0;
const DECODING: f64 = 10.0;
const RESAMPLING: f64 = 40.0;
const FILTER: f64 = 20.0;
const LIGHTING: f64 = 60.0;
const OCTAVE: f64 = 30.0;
/// The most octaves of a turbulence that resvg draws.
const MAX_OCTAVES: i32 = 24;

/// A limit, and where it was exceeded.
pub(crate) struct LimitExceeded {
    pub limit: Limit,
    /// The ids of the elements that were being drawn, innermost first.
    pub ids: Vec<String>,
    /// Whether those elements are in an image that the document includes.
    pub is_in_image: bool,
}

type Result<T = ()> = std::result::Result<T, LimitExceeded>;

/// The steps that drawing `tree` at `times` its size takes, if that is within the limits.
pub(crate) fn check_painting(tree: &Tree, size: Size, times: u32) -> Result<f64> {
    let scale = times as f32;
    let [width, height] = [size.width, size.height].map(|side| f64::from(side) * f64::from(times));
    let mut estimator = CostEstimator {
        steps: 0.0,
        max_steps: DRAWING_STEPS + DRAWING_STEPS_PER_PIXEL * width * height,
        max_layer_pixels: (LAYER_PIXELS + LAYER_PIXELS_PER_PIXEL * width * height)
            .min(MAX_LAYER_PIXELS),
    };
    let canvas = Canvas {
        transform: Transform::from_scale(scale, scale),
        size: [width, height],
        filter_size: [0.0; 2],
        layer_pixels: 0.0,
    };
    estimator.children(tree.root(), canvas.of_document())?;
    Ok(estimator.steps)
}

/// The layer that is being drawn on.
#[derive(Clone, Copy)]
struct Canvas {
    transform: Transform,
    size: [f64; 2],
    /// The largest layer that a filter gets.
    filter_size: [f64; 2],
    /// The pixels of all the layers that are open.
    layer_pixels: f64,
}

impl Canvas {
    fn of_document(self) -> Self {
        Self {
            filter_size: self.size.map(|side| 5.0 * side),
            ..self
        }
    }

    fn transformed(self, transform: Transform) -> Self {
        Self {
            transform: self.transform.pre_concat(transform),
            ..self
        }
    }

    fn area(self) -> f64 {
        self.size[0] * self.size[1]
    }

    /// The size of a rectangle on the canvas, in pixels.
    fn extent(self, rect: Rect) -> [f64; 2] {
        extent(self.transform, [rect.width(), rect.height()].map(f64::from))
    }

    /// Pads a size by a pixel on each side, and clamps it to the canvas.
    fn clamped(self, size: [f64; 2]) -> [f64; 2] {
        smaller(size.map(|side| side + 2.0), self.size)
    }

    fn scale(self) -> [f64; 2] {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        [length(sx, ky), length(kx, sy)]
    }
}

struct CostEstimator {
    steps: f64,
    max_steps: f64,
    max_layer_pixels: f64,
}

impl CostEstimator {
    fn spend(&mut self, steps: f64) -> Result {
        self.steps += steps;
        let millions = (self.max_steps / 1e6) as u64;
        check_limit(self.steps, self.max_steps, Limit::DrawingSteps(millions))
    }

    /// Charges for `count` more layers of the canvas's size, and returns the canvas with them open.
    fn open_layers(&mut self, mut canvas: Canvas, count: f64) -> Result<Canvas> {
        canvas.layer_pixels += count * canvas.area();
        check_limit(
            canvas.layer_pixels,
            self.max_layer_pixels,
            Limit::Layers(self.max_layer_pixels as u64),
        )?;
        self.spend(LAYER * canvas.area())?;
        Ok(canvas)
    }

    fn children(&mut self, group: &Group, canvas: Canvas) -> Result {
        for node in group.children() {
            let drawn = self.spend(NODE).and_then(|()| match node {
                Node::Group(group) => self.group(group, canvas),
                Node::Text(text) => self.group(text.flattened(), canvas),
                Node::Path(path) => self.path(path, canvas),
                Node::Image(image) => self.image(image.kind(), image.bounding_box(), canvas),
            });
            note_id(node.id(), drawn)?;
        }
        Ok(())
    }

    fn group(&mut self, group: &Group, canvas: Canvas) -> Result {
        let mut canvas = canvas.transformed(group.transform());
        if !group.should_isolate() {
            return self.children(group, canvas);
        }
        let Some(bounds) = group.layer_bounding_box() else {
            return Ok(());
        };
        if let Some(filter) = group.filters().first() {
            canvas = upright(canvas);
            canvas.size = smaller(canvas.extent(bounds.to_rect()), canvas.filter_size);
            canvas = note_id(filter.id(), self.open_layers(canvas, 1.0))?;
        } else {
            canvas.size = canvas.clamped(canvas.extent(bounds.to_rect()));
            canvas = self.open_layers(canvas, 1.0)?;
        }
        self.children(group, canvas)?;
        for filter in group.filters() {
            note_id(filter.id(), self.filter(filter, canvas))?;
        }
        for clip in std::iter::successors(group.clip_path(), |it| ClipPath::clip_path(it)) {
            canvas = self.open_layers(canvas, 1.0)?;
            let clipping = canvas.transformed(clip.transform());
            note_id(clip.id(), self.children(clip.root(), clipping))?;
        }
        for mask in std::iter::successors(group.mask(), |it| Mask::mask(it)) {
            canvas = self.open_layers(canvas, 1.0)?;
            note_id(mask.id(), self.children(mask.root(), canvas))?;
        }
        Ok(())
    }

    fn filter(&mut self, filter: &filter::Filter, canvas: Canvas) -> Result {
        // A result that the next primitive takes shares a few buffers. Others are kept.
        let is_kept = |at: usize, input: &Input| matches!(input, Input::Result(of) if of + 1 != at);
        let nodes = filter.nodes().iter().enumerate();
        let kept = nodes.map(|(at, node)| node.inputs.iter().filter(|it| is_kept(at, it)).count());
        let canvas = self.open_layers(canvas, 2.0 + kept.sum::<usize>() as f64)?;
        for node in filter.nodes() {
            let per_pixel = match &node.primitive {
                Primitive::ConvolveMatrix(it) => FILTER + 2.0 * it.kernel.len() as f64,
                Primitive::Turbulence(it) => {
                    OCTAVE * f64::from(it.num_octaves.clamp(1, MAX_OCTAVES))
                }
                Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => LIGHTING,
                Primitive::Image(root) => {
                    self.children(root, canvas)?;
                    FILTER
                }
                _ => FILTER * node.inputs.len().max(1) as f64,
            };
            self.spend(NODE + per_pixel * canvas.area())?;
        }
        Ok(())
    }

    fn image(&mut self, kind: &ImageKind, bounds: Rect, canvas: Canvas) -> Result {
        if let ImageKind::SVG(tree) = kind {
            let canvas = self.open_layers(canvas, 1.0)?.of_document();
            return self
                .children(tree.root(), canvas)
                .map_err(|exceeded| LimitExceeded {
                    is_in_image: true,
                    ..exceeded
                });
        }
        // A bitmap is decoded again for each use.
        let own = f64::from(bounds.width()) * f64::from(bounds.height());
        let [width, height] = canvas.clamped(canvas.extent(bounds));
        self.spend(DECODING * own + RESAMPLING * width * height)
    }

    fn path(&mut self, path: &Path, canvas: Canvas) -> Result {
        let bounds = path.data().bounds();
        let far = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
        let far = f64::from(far.into_iter().map(f32::abs).fold(0.0, f32::max));
        let scale = canvas.scale()[0].max(canvas.scale()[1]);
        let stroke_width = scale * path.stroke().map_or(0.0, |it| f64::from(it.width().get()));
        check_limit(far * scale + stroke_width, COORDINATE, Limit::Coordinate)?;

        let polygon = ControlPolygon::of(path, canvas);
        let [width, height] = canvas.clamped(canvas.extent(bounds).map(|side| side + stroke_width));
        if let Some(fill) = path.fill() {
            self.edges(polygon.edges, polygon.rows, height)?;
            self.paint(fill.paint(), width * height, canvas)?;
        }
        if let Some(stroke) = path.stroke() {
            let dashes = dashes(stroke, polygon.length);
            check_limit(dashes, DASHES, Limit::Dashes)?;
            // Each piece has two sides and two ends.
            let pieces = polygon.edges + dashes;
            let rows = 2.0 * polygon.rows + pieces * stroke_width.min(height);
            self.edges(4.0 * pieces, rows, height)?;
            let covered =
                (polygon.length * scale + polygon.edges * stroke_width) * (stroke_width + 2.0);
            self.paint(stroke.paint(), covered.min(width * height), canvas)?;
        }
        Ok(())
    }

    /// Charges for scanning `count` edges, which span `rows` rows in total, in a shape of this
    /// height.
    fn edges(&mut self, count: f64, rows: f64, height: f64) -> Result {
        // The edges in a row are sorted by swapping neighbours.
        let swaps = (count * count).min(rows * rows / height) / 4.0;
        self.spend(EDGE * count + ROW_OF_AN_EDGE * rows + swaps)
    }

    fn paint(&mut self, paint: &Paint, area: f64, canvas: Canvas) -> Result {
        let stops = match paint {
            Paint::Color(_) => return self.spend(area),
            Paint::LinearGradient(it) => it.stops().len(),
            Paint::RadialGradient(it) => it.stops().len(),
            Paint::Pattern(pattern) => {
                // The tile is drawn whole for each use, however little of it shows.
                let (x, y) = canvas
                    .transformed(pattern.transform())
                    .transform
                    .get_scale();
                let tile = Canvas {
                    transform: Transform::from_scale(x, y),
                    size: [pattern.rect().width() * x, pattern.rect().height() * y].map(f64::from),
                    ..canvas
                };
                let tile = self.open_layers(tile, 1.0);
                note_id(
                    pattern.id(),
                    tile.and_then(|it| self.children(pattern.root(), it)),
                )?;
                return self.spend(RESAMPLING * area);
            }
        };
        self.spend((GRADIENT + stops as f64 / 2.0) * area)
    }
}

/// The polygon of a path's points, which is no shorter than the path.
#[derive(Default)]
struct ControlPolygon {
    edges: f64,
    /// In the path's own units.
    length: f64,
    /// The rows of pixels that each edge spans, added up.
    rows: f64,
}

impl ControlPolygon {
    fn of(path: &Path, canvas: Canvas) -> Self {
        let Transform { ky, sy, .. } = canvas.transform;
        let (mut polygon, mut start, mut last) = (Self::default(), Point::zero(), Point::zero());
        for segment in path.data().segments() {
            let points: &[Point] = match segment {
                PathSegment::MoveTo(point) => {
                    (start, last) = (point, point);
                    continue;
                }
                PathSegment::LineTo(a) => &[a],
                PathSegment::QuadTo(a, b) => &[a, b],
                PathSegment::CubicTo(a, b, c) => &[a, b, c],
                PathSegment::Close => &[start],
            };
            polygon.edges += 1.0;
            for &point in points {
                let (x, y) = (point.x - last.x, point.y - last.y);
                polygon.length += length(x, y);
                polygon.rows += f64::from((ky * x + sy * y).abs()).min(canvas.size[1]);
                last = point;
            }
        }
        polygon
    }
}

fn dashes(stroke: &Stroke, length: f64) -> f64 {
    stroke.dasharray().map_or(0.0, |lengths| {
        let period: f64 = lengths.iter().copied().map(f64::from).sum();
        length / period * lengths.len() as f64 / 2.0
    })
}

/// The canvas of a filter, which is applied before any rotation or skew.
fn upright(canvas: Canvas) -> Canvas {
    let [x, y] = canvas.scale().map(|it| it as f32);
    let undo = canvas.transform.pre_scale(1.0 / x, 1.0 / y).invert();
    Canvas {
        transform: Transform::from_scale(x, y),
        filter_size: extent(undo.unwrap_or_default(), canvas.filter_size),
        ..canvas
    }
}

/// The size of the bounding box of a transformed rectangle.
fn extent(transform: Transform, [width, height]: [f64; 2]) -> [f64; 2] {
    let Transform { sx, ky, kx, sy, .. } = transform;
    [[sx, kx], [ky, sy]].map(|[a, b]| f64::from(a.abs()) * width + f64::from(b.abs()) * height)
}

fn smaller(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0].min(b[0]), a[1].min(b[1])].map(|side| side.max(1.0))
}

/// The length of a vector. Unlike `hypot`, it is the same on every machine.
fn length(x: f32, y: f32) -> f64 {
    let (x, y) = (f64::from(x), f64::from(y));
    (x * x + y * y).sqrt()
}

/// Fails if `count` exceeds `most`, or is NaN.
fn check_limit(count: f64, most: f64, limit: Limit) -> Result {
    if count <= most {
        return Ok(());
    }
    Err(LimitExceeded {
        limit,
        ids: Vec::new(),
        is_in_image: false,
    })
}

/// Adds the id of an enclosing element to the error, if there is one.
fn note_id<T>(id: &str, result: Result<T>) -> Result<T> {
    result.map_err(|mut exceeded| {
        if !id.is_empty() && !exceeded.is_in_image {
            exceeded.ids.push(id.to_owned());
        }
        exceeded
    })
}
