//! Templates, symbols, fonts and colours, and the repeatability of drawing.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use liege_art::{Color, Font, Renderer, Size};
use minijinja::context;

use crate::{document, draw, files, inked, pixels, renderer};

const SQUARE: &str = "<path d='M0 0h100v100H0z'/>";

#[test]
fn variables_include_those_of_imported_templates() {
    let renderer = renderer(&[
        (
            "a.svg",
            "{% import 'b.svg' as b %}{% set x = owner.color %}{{ b.m(x) }}{{ fit(name) }}{%- include \"c.svg\" %}",
        ),
        (
            "b.svg",
            "{% macro m(color) %}{{ color }}{% for i in range(level) %}{{ i }}{% endfor %}{% endmacro %}",
        ),
        ("c.svg", "{{ state }}{% include 'a.svg' %}"),
    ]);
    let template = renderer.template("a.svg").unwrap();
    assert_eq!(
        Vec::from_iter(template.variables()),
        ["level", "name", "owner", "state"]
    );
}

#[test]
fn a_symbol_is_tinted_and_centred_in_its_box() {
    let renderer = renderer(&[
        (
            "t.svg",
            document("{{ symbol('art/s.svg', 10, 20, 60, 30, color='#f80') }}"),
        ),
        (
            "art/s.svg",
            format!("<?xml version='1.0'?>\n{}", document(SQUARE)),
        ),
    ]);
    let png = draw(&renderer, "t.svg", &()).unwrap();
    assert_eq!(inked(&png), Some([25, 20, 55, 50]));
    assert_eq!(pixels(&png)[(40, 35)].0, [0xff, 0x88, 0, 0xff]);
}

#[test]
fn a_symbol_is_cut_at_its_own_edge() {
    let renderer = renderer(&[
        ("t.svg", document("{{ symbol('s.svg', 40, 40, 20, 20) }}")),
        ("s.svg", document("<path d='M0 0h150v100H0z'/>")),
    ]);
    assert_eq!(
        inked(&draw(&renderer, "t.svg", &()).unwrap()),
        Some([40, 40, 60, 60])
    );
}

#[test]
fn symbols_keep_their_own_gradients() {
    let filled = |color| {
        document(&format!(
            "<linearGradient id='a'><stop stop-color='{color}'/></linearGradient><g fill='url(#a)'>{SQUARE}</g>"
        ))
    };
    let renderer = renderer(&[
        (
            "t.svg",
            document("{{ symbol('r.svg', 0, 0, 9, 9) }}{{ symbol('b.svg', 50, 0, 9, 9) }}"),
        ),
        ("r.svg", filled("red")),
        ("b.svg", filled("blue")),
    ]);
    let image = pixels(&draw(&renderer, "t.svg", &()).unwrap());
    assert_eq!(
        [image[(4, 4)].0, image[(54, 4)].0],
        [[255, 0, 0, 255], [0, 0, 255, 255]]
    );
}

#[test]
fn bitmaps_are_placed_and_converted() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let mut photo = Cursor::new(Vec::new());
        RgbImage::from_pixel(16, 8, Rgb([0; 3]))
            .write_to(&mut photo, format)
            .unwrap();
        let renderer = renderer(&[
            (
                "t.svg",
                document("{{ symbol('A&B', 10, 10, 40, 40) }}").into_bytes(),
            ),
            ("A&B", photo.into_inner()),
        ]);
        assert_eq!(
            inked(&draw(&renderer, "t.svg", &()).unwrap()),
            Some([10, 20, 50, 40])
        );
        let png = renderer.image("A&B").unwrap();
        assert_eq!(
            png.size,
            Size {
                width: 16,
                height: 8
            }
        );
        assert_eq!(pixels(&png)[(3, 3)].0, [0, 0, 0, 255]);
    }
}

#[test]
fn translucent_pixels_keep_their_colour() {
    let renderer = renderer(&[(
        "t.svg",
        document(&format!("<g fill='red' opacity='.5'>{SQUARE}</g>")),
    )]);
    assert_eq!(
        pixels(&renderer.image("t.svg").unwrap())[(9, 9)].0,
        [255, 0, 0, 128]
    );
}

#[test]
fn a_modules_own_font_is_found_by_family() {
    let sources = files(&[("mono.ttf", dejavu::sans_mono::regular())]);
    let renderer = Renderer::new(sources, &["mono.ttf".into()]).unwrap();
    let width = |text| {
        renderer
            .text_width(text, &Font::named("DejaVu Sans Mono"), 10.0)
            .unwrap()
    };
    assert_eq!(width("iiii"), width("mmmm"));
}

#[test]
fn a_list_of_families_needs_only_one_that_exists() {
    let text = |family| document(&format!("<text y='50' font-family='{family}'>Liege</text>"));
    let renderer = renderer(&[
        ("list.svg", text("Garamond, serif")),
        ("serif.svg", text("serif")),
    ]);
    assert_eq!(
        renderer.image("list.svg").unwrap(),
        renderer.image("serif.svg").unwrap()
    );
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_order() {
    let fresh = || {
        renderer(&[
            (
                "t.svg",
                document("{{ symbol('s.svg', 0, 0, 9, 9) }}{{ fit(name, 0, 9, 60, 30, 14) }}"),
            ),
            ("s.svg", document(SQUARE)),
        ])
    };
    let names = [
        "Old Guard",
        "Young Guard",
        "Guard ★ of the Old Tower",
        "Old",
    ];
    let counter = |renderer: &Renderer, name| draw(renderer, "t.svg", &context! { name }).unwrap();
    let alone = names.map(|name| counter(&fresh(), name));

    let shared = &fresh();
    let together = std::thread::scope(|scope| {
        let threads = names.map(|name| scope.spawn(move || counter(shared, name)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert!(alone == together);
    assert!(alone[0] != alone[1]);
}

#[test]
fn colours_mix_and_choose_their_ink() {
    let color = |text: &str| text.parse::<Color>().unwrap();
    assert_eq!(color("navy").ink(), color("#fff"));
    assert_eq!(color("#d9a520").ink(), color("black"));
    assert_eq!(color("#f00").lighten(0.5).to_string(), "#ff8080");
    assert_eq!(color("rgb(200, 100, 0)").darken(0.5).to_string(), "#643200");
    assert!("transparent".parse::<Color>().is_err());
}

/// `<defs>` keeps a document from being drawn a shape at a time.
#[test]
fn a_shape_at_a_time_looks_as_the_whole_does_whatever_was_drawn_before() {
    let body = "<rect width='90' height='90' rx='9' fill='#c8553d'/>\
        <g transform='rotate(9)' fill='#fff8' stroke='navy'><circle cx='50' cy='40' r='30'/>\
        <g color='teal'><text x='9' y='60' font-size='30' fill='currentColor'>A&amp;g</text></g></g>\
        <g opacity='.5'><path d='M60 60h39v39z'/><path d='M70 60h29v39z' fill='gold'/></g>";
    let draw = |renderer: &liege_art::Renderer, body: &str| {
        renderer
            .draw(&liege_art::Svg::new("a.svg", document(body)))
            .unwrap()
    };
    let (fresh, used) = (renderer(&[("", "")]), renderer(&[("", "")]));
    draw(&used, &body.replace("gold", "pink"));
    let shapes = draw(&fresh, body);
    assert!(shapes == draw(&used, body));
    let whole = pixels(&draw(&fresh, &format!("<defs/>{body}")));
    for (a, b) in pixels(&shapes).pixels().zip(whole.pixels()) {
        let seen = |it: &image::Rgba<u8>| it.0.map(|part| i32::from(part) * i32::from(it[3]) / 255);
        let is_near = seen(a).iter().zip(seen(b)).all(|(a, b)| (a - b).abs() <= 4);
        assert!(is_near, "{a:?} {b:?}");
    }
}

#[test]
fn a_glyph_at_a_time_looks_as_the_whole_line_does_whatever_was_drawn_before() {
    let lettered = |before: &str, name: &str, x: f64| {
        document(&format!(
            "{before}<rect width='100' height='100' fill='#fff'/><g transform='translate({x} 0) scale(1.5)' fill='navy'>\
            {{{{ fit('{name}', 0, 2, 60, 20, 14, bold=true) }}}}{{{{ fit('{name}', -9, 25, 90, 20, 19, font='serif', italic=true, fill='#a00') }}}}</g>"
        ))
    };
    let drawn = |renderer: &Renderer, path| draw(renderer, path, &context! {}).unwrap();
    for name in ["AVATAR To", "Officer 1/506", "jÑandú"] {
        let contents = [
            ("a.svg", lettered("", name, 3.3)),
            ("near.svg", lettered("", name, 3.35)),
            ("whole.svg", lettered("<defs/>", name, 3.3)),
        ];
        let (fresh, used) = (renderer(&contents), renderer(&contents));
        drawn(&used, "near.svg");
        let glyphs = drawn(&fresh, "a.svg");
        assert!(glyphs == drawn(&used, "a.svg"));
        let [glyphs, whole] = [glyphs, drawn(&fresh, "whole.svg")].map(|it| pixels(&it));
        assert!(glyphs != whole, "both were drawn in the same way");
        // A glyph is up to an eighth of a pixel from its place, each way.
        let gaps = glyphs.iter().zip(whole.iter()).map(|(a, b)| a.abs_diff(*b));
        assert!(gaps.max() < Some(100), "{name}");
        let ink = |it: &image::RgbaImage| it.iter().map(|it| f64::from(255 - it)).sum::<f64>();
        assert!((ink(&glyphs) / ink(&whole) - 1.0).abs() < 0.03, "{name}");
    }
}
