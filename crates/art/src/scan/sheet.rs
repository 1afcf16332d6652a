//! Finds the counters or the cards on a sheet.
//!
//! The gutters part the print into bands, and those into blocks. The distance at which the print
//! inside the blocks repeats is then the size of a counter.

use image::{Rgb, RgbImage, imageops};

use super::ink::{Ink, SMALLEST, Span, difference, median_color, rect_of, spans};
use crate::Size;
use crate::map::Rect;

/// How much a channel must differ from another colour's to be plainly told from it, out of 255.
const CONTRAST: u8 = 28;
/// The same for a pale counter on clean paper.
const PALE: u8 = 10;
/// The least correlation at which a block's print counts as repeating.
const MIN_REPEAT: f64 = 0.22;
/// The most pixels of a block that are compared, to find its repeat.
const MAX_COMPARED: u32 = 400_000;
/// How far a block may be from a whole number of counters, as a share of one.
const MAX_MISFIT: f64 = 0.1;
/// The pixels by which a JPEG smears the edge of a block.
const SMEAR: u32 = 4;

fn differs(a: Rgb<u8>, b: Rgb<u8>) -> bool {
    difference(a, b) > CONTRAST
}

fn whole(sheet: &RgbImage) -> Rect {
    Rect::new(0, 0, sheet.width(), sheet.height())
}

/// The pixel at a distance along an axis, and another across it. Beyond the sheet, it is the nearest.
fn pixel(sheet: &RgbImage, axis: usize, along: u32, across: u32) -> Rgb<u8> {
    let (x, y) = [(along, across), (across, along)][axis];
    sheet[(x.min(sheet.width() - 1), y.min(sheet.height() - 1))]
}

/// How well the edges inside the blocks match themselves `shift` pixels along an axis, from -1 to 1.
fn repeat(sheet: &RgbImage, blocks: &[Rect], axis: usize, shift: u32, blur: u32) -> f64 {
    let edge = |mut at: [u32; 2]| {
        let one = sheet[(at[0], at[1])];
        at[axis] += blur;
        let other = sheet[(at[0], at[1])];
        f64::from(difference(one, other).min(2 * CONTRAST))
    };
    let area: u64 = blocks.iter().map(|it| it.size().pixels()).sum();
    let stride = (area / u64::from(MAX_COMPARED)) as usize + 1;
    let (mut count, mut sums) = (0.0, [0.0; 5]);
    for block in blocks {
        let [(start, length), (side, breadth)] = [axis, 1 - axis].map(|it| spans(*block)[it]);
        for across in (side + blur..side + breadth - blur).step_by(stride) {
            for along in start + blur..(start + length).saturating_sub(shift + 2 * blur) {
                let [a, b] =
                    [along, along + shift].map(|it| edge([[it, across], [across, it]][axis]));
                count += 1.0;
                sums.iter_mut()
                    .zip([a, b, a * a, b * b, a * b])
                    .for_each(|(sum, it)| *sum += it);
            }
        }
    }
    let [a, b, aa, bb, ab] = sums.map(|it| it / count);
    let correlation = (ab - a * b) / ((aa - a * a) * (bb - b * b)).sqrt();
    if correlation.is_finite() {
        correlation
    } else {
        0.0
    }
}

/// Whether the sides of these counters that cross an axis run between the print, and not through it.
fn cuts_cleanly(sheet: &RgbImage, counters: &[Rect], axis: usize) -> bool {
    let (mut cut, mut usual) = (0, 0);
    for &counter in counters {
        let [(start, length), (side, breadth)] = [axis, 1 - axis].map(|it| spans(counter)[it]);
        let crossings = |along: u32| {
            let at = |across| pixel(sheet, axis, along, across);
            let line = (side + SMEAR..(side + breadth).saturating_sub(2 * SMEAR)).step_by(3);
            line.filter(|&it| differs(at(it), at(it + 3))).count()
        };
        let quietest = |at: u32| (at.saturating_sub(2)..=at + 2).map(crossings).min();
        cut += quietest(start)
            .max(quietest(start + length))
            .unwrap_or_default();
        usual += (1..8)
            .map(|eighths| crossings(start + length * eighths / 8))
            .sum::<usize>();
    }
    cut * 7 * 10 <= usual * 6
}

/// The blocks along an axis of these rectangles, each trimmed to where its print begins most sharply.
fn blocks(sheet: &RgbImage, ink: &Ink, rects: &[Rect], axis: usize) -> Vec<Span> {
    let sharpness = |along: &u32| {
        let lines = rects.iter().map(|&it| spans(it)[1 - axis]);
        let step = |across| {
            let [a, b] = [along.wrapping_sub(1), *along].map(|it| pixel(sheet, axis, it, across));
            u32::from(difference(a, b))
        };
        let is_end = *along == 0 || *along == spans(whole(sheet))[axis].1;
        (
            is_end,
            lines
                .flat_map(|(side, breadth)| side..side + breadth)
                .map(step)
                .sum::<u32>(),
        )
    };
    let trimmed = |(start, length): Span| {
        let from = (start..start + SMEAR).max_by_key(sharpness)?;
        let to = (start + length + 1 - SMEAR..=start + length).max_by_key(sharpness)?;
        Some((from, to - from))
    };
    ink.blocks(rects, axis)
        .into_iter()
        .filter_map(trimmed)
        .collect()
}

/// The blocks that are about as long as the one that holds the middle pixel, when all are sorted by length.
fn usual(blocks: &[Span]) -> Vec<Span> {
    let lengths = blocks
        .iter()
        .flat_map(|it| std::iter::repeat_n(it.1, it.1 as usize));
    let mut lengths = Vec::from_iter(lengths);
    lengths.sort_unstable();
    let middle = lengths.get(lengths.len() / 2).copied().unwrap_or_default();
    let is_usual = |it: &Span| it.1.abs_diff(middle) <= middle / 30 + 2;
    blocks.iter().copied().filter(is_usual).collect()
}

/// The counters of this length that fill a block. One that no number of them fills is something else, such as a logo.
fn divided((start, length): Span, pitch: f64) -> Vec<Span> {
    let count = (f64::from(length) / pitch).round();
    let fits = (f64::from(length) / pitch - count).abs() <= MAX_MISFIT * count.sqrt();
    let counter = |nth: u32| {
        let middle = f64::from(start) + (f64::from(nth) + 0.5) * f64::from(length) / count;
        ((middle - pitch / 2.0).round() as u32, pitch.round() as u32)
    };
    (0..if fits { count as u32 } else { 0 })
        .map(counter)
        .collect()
}

/// The length of a counter along an axis, in blocks that are all of about one length.
fn pitch(sheet: &RgbImage, blocks: &[Rect], axis: usize) -> Option<f64> {
    let mut lengths = Vec::from_iter(blocks.iter().map(|&it| spans(it)[axis].1));
    lengths.sort_unstable();
    let length = f64::from(*lengths.get(lengths.len() / 2)?);
    let pitches = (2..).map(|count| length / f64::from(count));
    let is_clean = |pitch: &f64| {
        let strips = blocks.iter().flat_map(|&block| {
            let parts = divided(spans(block)[axis], *pitch).into_iter();
            parts.map(move |it| rect_of([[it, spans(block)[1]], [spans(block)[0], it]][axis]))
        });
        cuts_cleanly(sheet, &Vec::from_iter(strips), axis)
    };
    let pitches = pitches
        .take_while(|&it| it >= SMALLEST.into())
        .filter(is_clean);
    let scored =
        Vec::from_iter(pitches.map(|it| (it, repeat(sheet, blocks, axis, it.round() as u32, 3))));
    let best = scored.iter().map(|it| it.1).fold(0.0, f64::max);
    // Every multiple of the true pitch repeats too.
    let least = scored.iter().rfind(|it| it.1 >= MIN_REPEAT.max(best * 0.6));
    Some(least.map_or(length, |it| it.0))
}

/// Whether a size is that of a square or a double counter, or of a card. A part of a counter seldom is.
fn is_likely([width, height]: [f64; 2]) -> bool {
    let (short, ratio) = (width.min(height), width.max(height) / width.min(height));
    ratio < 1.06 || short >= 60.0 && (ratio - 2.0).abs() < 0.06 || short >= 150.0 && ratio < 2.0
}

/// The counters of a sheet, block by block and all of one size. That is found too, unless it is `given`.
/// There are none if it is in doubt.
pub(super) fn counters(sheet: &RgbImage, given: Option<Size>) -> Vec<Rect> {
    let contrasts = [PALE, CONTRAST]
        .into_iter()
        .filter(|_| sheet.width().min(sheet.height()) >= SMALLEST);
    let mut found = contrasts.filter_map(|it| counters_in(sheet, &Ink::of(sheet, it), given));
    found.next().unwrap_or_default()
}

fn counters_in(sheet: &RgbImage, ink: &Ink, given: Option<Size>) -> Option<Vec<Rect>> {
    let band = |rows: Span| rect_of([(0, sheet.width()), rows]);
    let bands = blocks(sheet, ink, &[whole(sheet)], 1);
    let usual_bands = Vec::from_iter(usual(&bands).into_iter().map(band));
    // A white counter has no edges, but lies in line with those of other bands.
    let shared = blocks(sheet, ink, &usual_bands, 0);
    let samples = usual(&shared).into_iter().flat_map(|columns| {
        usual_bands
            .iter()
            .map(move |&it| rect_of([columns, spans(it)[1]]))
    });
    let samples = Vec::from_iter(samples);
    let pitches = match given {
        Some(size) => [size.width, size.height].map(f64::from),
        None => Some([pitch(sheet, &samples, 0)?, pitch(sheet, &samples, 1)?])
            .filter(|&it| is_likely(it))?,
    };
    let is_in_line = shared.iter().all(|&it| !divided(it, pitches[0]).is_empty());

    let mut counters = Vec::new();
    for rows in bands {
        let is_solid = |&columns: &Span| {
            let block = rect_of([columns, rows]);
            ink.amount(block) * 100 >= 55 * block.size().pixels()
        };
        let own = match is_in_line && usual_bands.contains(&band(rows)) {
            true => shared.clone(),
            false => Vec::from_iter(
                blocks(sheet, ink, &[band(rows)], 0)
                    .into_iter()
                    .filter(is_solid),
            ),
        };
        for block in own {
            for row in divided(rows, pitches[1]) {
                counters.extend(
                    divided(block, pitches[0])
                        .into_iter()
                        .map(|it| rect_of([it, row])),
                );
            }
        }
    }
    let inside = |&it: &Rect| ink.amount(on_sheet(sheet, it));
    let is_most = counters.iter().map(inside).sum::<u64>() * 10 >= ink.amount(whole(sheet)) * 7;
    let is_clean = (0..2).all(|axis| cuts_cleanly(sheet, &counters, axis));
    (is_clean && (is_most || given.is_some() && !counters.is_empty())).then_some(counters)
}

/// Counters that are `expected` on a sheet of backs, moved onto its print, since the two sides are seldom
/// scanned alike. `None` if they cut through it all the same.
pub(super) fn aligned(sheet: &RgbImage, expected: &[Rect]) -> Option<Vec<Rect>> {
    let ink = Some(sheet)
        .filter(|it| it.width().min(it.height()) >= SMALLEST)
        .map(|it| Ink::of(it, PALE))?;
    let [x, y] = [0, 1].map(|axis| {
        let printed = ink.printed_lines(&[whole(sheet)], axis);
        let lines = expected
            .iter()
            .flat_map(|it| [it.x..it.right(), it.y..it.bottom()][axis].clone());
        let lines = std::collections::BTreeSet::from_iter(lines);
        let overlap = |shift: i32| {
            let is_printed = |line: &&i32| {
                usize::try_from(**line + shift).is_ok_and(|it| printed.get(it) == Some(&true))
            };
            lines.iter().filter(is_printed).count()
        };
        let reach = printed.len() as i32 / 8;
        let best = (-reach..=reach)
            .max_by_key(|&it| (overlap(it), -it.abs()))
            .unwrap_or_default();
        // Colour that runs past the cuts fits a range of shifts equally well.
        let end = |way: i32| {
            (0..=reach)
                .map(|it| best + way * it)
                .take_while(|&it| overlap(it) == overlap(best))
                .last()
        };
        end(-1).unwrap_or(best).midpoint(end(1).unwrap_or(best))
    });
    let moved = expected.iter().map(|&it| Rect {
        x: it.x + x,
        y: it.y + y,
        ..it
    });
    let moved = Vec::from_iter(moved);
    let is_on_it = |it: &Rect| {
        it.size() == on_sheet(sheet, *it).size()
            && it
                .x
                .abs_diff(on_sheet(sheet, *it).x)
                .max(it.y.abs_diff(on_sheet(sheet, *it).y))
                <= SMEAR
    };
    let fits = moved.iter().all(is_on_it) && (0..2).all(|axis| cuts_cleanly(sheet, &moved, axis));
    fits.then_some(moved)
}

/// A rectangle, moved as little as it takes to be on the sheet.
fn on_sheet(sheet: &RgbImage, rect: Rect) -> Rect {
    let within = |at: i32, length: u32, whole: u32| {
        (
            at.max(0).unsigned_abs().min(whole.saturating_sub(length)),
            length.min(whole),
        )
    };
    rect_of([
        within(rect.x, rect.width, sheet.width()),
        within(rect.y, rect.height, sheet.height()),
    ])
}

pub(super) fn crop(sheet: &RgbImage, rect: Rect) -> RgbImage {
    let [(x, width), (y, height)] = spans(on_sheet(sheet, rect));
    imageops::crop_imm(sheet, x, y, width, height).to_image()
}

/// The sheet, with each counter framed and all else dimmed.
pub(super) fn proof(sheet: &RgbImage, counters: &[Rect]) -> RgbImage {
    let mut proof = sheet.clone();
    proof.iter_mut().for_each(|it| *it /= 2);
    for &counter in counters {
        let (
            Rect {
                x,
                y,
                width,
                height,
            },
            mut framed,
        ) = (on_sheet(sheet, counter), crop(sheet, counter));
        for (column, row, pixel) in framed.enumerate_pixels_mut() {
            if column
                .min(row)
                .min(width - 1 - column)
                .min(height - 1 - row)
                <= width / 100
            {
                *pixel = Rgb([255, 0, 255]);
            }
        }
        imageops::replace(&mut proof, &framed, x.into(), y.into());
    }
    proof
}

/// Whether a counter has nothing on it, away from its edges.
pub(super) fn is_blank(counter: &RgbImage) -> bool {
    let (width, height) = counter.dimensions();
    let inner = imageops::crop_imm(
        counter,
        width / 8,
        height / 8,
        width * 3 / 4,
        height * 3 / 4,
    )
    .to_image();
    let ground = median_color(inner.pixels().copied());
    inner.pixels().filter(|&&it| differs(it, ground)).count() * 200 < inner.pixels().len()
}
