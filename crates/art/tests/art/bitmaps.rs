//! PNG, JPEG and GIF files: which are kept, which are converted, and to what.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use liege_art::{OpaqueImage, Picture, Size};

use crate::{draw, pixels, renderer};

pub fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// 320 by 240, black but for its top left quarter.
fn photo(format: ImageFormat) -> Vec<u8> {
    let shade = |x, y| Rgb([if x < 160 && y < 120 { 255 } else { 0 }; 3]);
    saved(RgbImage::from_fn(320, 240, shade), format)
}

fn with_segment(jpeg: &[u8], marker: u8, data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u16 + 2).to_be_bytes();
    [&jpeg[..20], &[0xff, marker], &length, data, &jpeg[20..]].concat()
}

fn with_exif(jpeg: &[u8], orientation: u8) -> Vec<u8> {
    let head = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    let exif = [&head[..], &[orientation], b"\0\0\0\0\0\0my address"];
    with_segment(jpeg, 0xe1, &exif.concat())
}

/// A document of this size and body, drawn with the file `a`.
fn shown(file: &[u8], [width, height]: [u32; 2], body: &str) -> Picture {
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{body}</svg>"
    );
    draw(
        &renderer(&[("t.svg", svg.as_bytes()), ("a", file)]),
        "t.svg",
        &(),
    )
    .unwrap()
}

fn format(picture: &Picture) -> ImageFormat {
    image::guess_format(&picture.bytes).unwrap()
}

#[test]
fn exif_turns_a_photo_wherever_it_is_shown() {
    // The white corner, clockwise from the top left.
    for (orientation, corner) in (1..=8).zip([0, 1, 2, 3, 0, 1, 2, 3]) {
        let file = with_exif(&photo(ImageFormat::Jpeg), orientation);
        let [width, height] = if orientation < 5 {
            [320, 240]
        } else {
            [240, 320]
        };
        let renderer = renderer(&[("a", &file)]);
        assert_eq!(
            renderer.image_size("a"),
            Ok((Size::new(width, height), true))
        );
        let halved = shown(
            &file,
            [width / 2, height / 2],
            "<image href='a' width='100%'/>",
        );
        for picture in [renderer.image("a").unwrap(), halved] {
            let (image, Size { width, height }) = (pixels(&picture), picture.size);
            let corners = [
                (5, 5),
                (width - 5, 5),
                (width - 5, height - 5),
                (5, height - 5),
            ];
            let is_white = corners.map(|at| image[at][0] > 200);
            assert_eq!(
                is_white,
                std::array::from_fn(|it| it == corner),
                "{orientation}"
            );
        }
    }
}

#[test]
fn a_picture_that_needs_no_drawing_is_kept_as_it_is() {
    for file in [photo(ImageFormat::Jpeg), photo(ImageFormat::Png)] {
        assert!(renderer(&[("a", &file)]).image("a").unwrap().bytes == file);
        for body in [
            "{{ symbol('a', 0, 0, 320, 240) }}",
            "<rect width='320' height='240'/><image href='a'/><g fill='red'/>",
        ] {
            assert!(shown(&file, [320, 240], body).bytes == file, "{body}");
        }
        for body in [
            "<image href='a'/><path d='M0 0h9v9z'/>",
            "<image href='a' x='9'/>",
            "<image href='a' opacity='.5'/>",
            "<image href='a' visibility='hidden'/>",
        ] {
            assert!(shown(&file, [320, 240], body).bytes != file, "{body}");
        }
    }
    let clear = saved(RgbaImage::new(9, 9), ImageFormat::Png);
    let over_red = shown(
        &clear,
        [9, 9],
        "<rect width='9' height='9' fill='red'/><image href='a'/>",
    );
    assert_eq!(pixels(&over_red)[(4, 4)].0, [255, 0, 0, 255]);
}

#[test]
fn a_kept_jpeg_loses_its_metadata_and_nothing_else() {
    let plain = photo(ImageFormat::Jpeg);
    let profiled = with_segment(&plain, 0xe2, b"ICC_PROFILE\0\x01\x01faulty");
    let followed = [&plain[..], b"a video"].concat();
    for file in [with_exif(&plain, 1), profiled, followed] {
        assert!(renderer(&[("a", file)]).image("a").unwrap().bytes == plain);
    }
}

#[test]
fn a_jpeg_that_is_drawn_on_stays_one_unless_it_is_small_or_partly_clear() {
    let (jpeg, png) = (photo(ImageFormat::Jpeg), photo(ImageFormat::Png));
    let body = "<image href='a' width='100%'/><rect width='32' height='32' fill='red'/>";
    let marked = shown(&jpeg, [320, 240], body);
    assert_eq!(format(&marked), ImageFormat::Jpeg);
    assert!(matches!(
        pixels(&marked)[(16, 16)].0,
        [250..=255, 0..=5, 0..=5, 255]
    ));
    assert_eq!(
        OpaqueImage::decode(&marked.bytes).unwrap().samples.len(),
        320 * 240 * 3
    );
    for (file, size) in [(&png, [320, 240]), (&jpeg, [80, 60]), (&jpeg, [320, 300])] {
        assert_eq!(format(&shown(file, size, body)), ImageFormat::Png);
    }
}

#[test]
fn a_cmyk_jpeg_becomes_an_rgb_one() {
    let picture = renderer(&[("a", include_bytes!("cmyk.jpg"))])
        .image("a")
        .unwrap();
    let frame = picture
        .bytes
        .windows(10)
        .find(|it| it.starts_with(&[0xff, 0xc0]));
    assert_eq!(frame.unwrap()[9], 3, "components");
    let found = pixels(&picture)[(37, 37)];
    let is_green = [0x20, 0xa0, 0x40]
        .into_iter()
        .zip(found.0)
        .all(|(a, b)| b.abs_diff(a) < 5);
    assert!(is_green, "{found:?}");
}

#[test]
fn a_gif_keeps_its_colours_and_transparency() {
    let color = |x, _| Rgba(if x < 4 { [200, 30, 0, 255] } else { [0; 4] });
    let image = RgbaImage::from_fn(9, 9, color);
    let gif = saved(image.clone(), ImageFormat::Gif);
    assert_eq!(pixels(&renderer(&[("a", &gif)]).image("a").unwrap()), image);
    assert_eq!(
        pixels(&shown(&gif, [9, 9], "{{ symbol('a', 0, 0, 9, 9) }}")),
        image
    );
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let file = photo(ImageFormat::Jpeg);
    let error = renderer(&[("a", &file[..file.len() - 99])])
        .image("a")
        .unwrap_err();
    assert_eq!(error.to_string(), "cannot read `a`: the file is cut short");
}
