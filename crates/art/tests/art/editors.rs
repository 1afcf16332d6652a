//! SVG files as Illustrator, Inkscape and draw.io save them.

use image::{ImageFormat, Rgb, RgbImage};
use liege_art::{Error, ErrorKind, Picture, Unsupported};

use crate::bitmaps::saved;
use crate::{document, draw, inked, pixels, renderer};

const SQUARE: &str = "d='M0 0h100v100H0z'";
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHOLE: &str = "{{ symbol('art/s.svg', 0, 0, 100, 100) }}";

/// A template with this body, drawn with `art/s.svg` and these other files.
fn drawn(
    body: &str,
    symbol: impl Into<Vec<u8>>,
    more: &[(&str, Vec<u8>)],
) -> Result<Picture, Error> {
    let mut files = vec![
        ("t.svg", document(body).into()),
        ("art/s.svg", symbol.into()),
    ];
    files.extend_from_slice(more);
    draw(&renderer(&files), "t.svg", &())
}

fn middle(picture: Result<Picture, Error>) -> [u8; 4] {
    pixels(&picture.unwrap())[(50, 50)].0
}

#[test]
fn styles_and_ids_stay_in_their_own_file() {
    for rule in [".st0", "path", "#a", "*"] {
        let styled = |color| {
            document(&format!(
                "<style>{rule} {{ fill: {color} }}</style><path id='a' class='st0' {SQUARE}/>"
            ))
        };
        let body = format!(
            "<style>{rule} {{ stroke: lime; stroke-width: 90 }}</style>\
             {{{{ symbol('art/s.svg', 0, 0, 20, 20) }}}}{{{{ symbol('b.svg', 40, 0, 20, 20) }}}}"
        );
        let image =
            pixels(&drawn(&body, styled("red"), &[("b.svg", styled("blue").into())]).unwrap());
        assert_eq!(
            [image[(10, 10)].0, image[(50, 10)].0],
            [RED, BLUE],
            "{rule}"
        );
    }
    let body = format!("<path class='st0' fill='blue' {SQUARE}/>{WHOLE}");
    assert_eq!(
        middle(drawn(
            &body,
            document("<style>.st0 { fill: red }</style>"),
            &[]
        )),
        BLUE
    );
}

#[test]
fn a_symbol_looks_as_it_does_alone() {
    let body = "<style>#g stop { stop-color: teal } .a { fill: url( '#g' ) }</style>\
        <linearGradient id='g'><stop/><stop offset='1' stop-opacity='.2'/></linearGradient>\
        <clipPath id='fff'><text y='60' font-size='70' transform='rotate(9)'>Ab</text></clipPath>\
        <path id='p' d='M0 0h130v70H0z'/><use href='#p' class='a' clip-path='url(#fff)'/>\
        <circle cx='70' cy='80' r='15' fill='#fff' style='filter: blur(2px)'/>";
    let alone = renderer(&[("s.svg", document(body))])
        .image("s.svg")
        .unwrap();
    assert!(inked(&alone).is_some());
    assert!(pixels(&alone) == pixels(&drawn(WHOLE, document(body), &[]).unwrap()));
}

#[test]
fn a_tint_reaches_only_what_has_no_colour() {
    let tinted = |root: &str, body: &str| {
        let symbol = document(body).replacen("<svg", &format!("<svg {root}"), 1);
        middle(drawn(&WHOLE.replace(')', ", color='red')"), symbol, &[]))
    };
    assert_eq!(tinted("", &format!("<path {SQUARE}/>")), RED);
    assert_eq!(tinted("", &format!("<path fill='blue' {SQUARE}/>")), BLUE);
    assert_eq!(
        tinted("style='fill: blue'", &format!("<path {SQUARE}/>")),
        BLUE
    );
    assert_eq!(tinted("fill='none'", &format!("<path {SQUARE}/>")), [0; 4]);
    let line = "<path d='M0 50h100' stroke-width='9'/>";
    assert_eq!(tinted("fill='none' stroke='currentColor'", line), RED);
}

#[test]
fn a_symbol_takes_the_paint_of_the_groups_around_it() {
    let within = |paint: &str, shape: &str| {
        let body = format!("<g {paint}><g>{WHOLE}</g></g>");
        middle(drawn(&body, document(&format!("<path {shape}/>")), &[]))
    };
    assert_eq!(within("color='red'", SQUARE), RED);
    assert_eq!(within("style='fill-opacity: .2'", SQUARE), [0, 0, 0, 51]);
    assert_eq!(
        within("stroke='blue' stroke-width='9'", "d='M0 50h100'"),
        BLUE
    );
    assert_eq!(
        within(
            "stroke='blue' stroke-width='9'",
            "d='M0 50h100' stroke='red'"
        ),
        RED
    );
}

#[test]
fn encodings_and_entities_are_read_in_symbols_and_templates() {
    let plain = document("<text y='50'>Caña</text>");
    let latin1 = format!("<?xml version='1.0' encoding='iso-8859-1'?>{plain}");
    let utf16 = format!("\u{feff}<?xml version='1.0' encoding='utf-16'?>{plain}");
    let illustrator = "<!DOCTYPE svg [<!ENTITY ns_ai 'urn:ai'><!ENTITY ns 'http://www.w3.org/2000/svg'>]>\
        <svg xmlns='&ns;' xmlns:i='&ns_ai;' width='100' height='100'><switch>\
        <foreignObject requiredExtensions='&ns_ai;'><i:aipgfRef/></foreignObject>\
        <g i:extraneous='self'><text y='50'>Caña</text></g></switch><i:aipgf>eJzs</i:aipgf></svg>";
    let expected = pixels(&drawn(WHOLE, plain, &[]).unwrap());
    let saved: [Vec<u8>; 3] = [
        latin1.chars().map(|it| it as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        illustrator.into(),
    ];
    for file in saved {
        assert!(pixels(&draw(&renderer(&[("t.svg", &file)]), "t.svg", &()).unwrap()) == expected);
        assert!(pixels(&drawn(WHOLE, file, &[]).unwrap()) == expected);
    }
}

#[test]
fn a_link_starts_at_the_module_or_beside_its_file() {
    let png = |color| saved(RgbImage::from_pixel(9, 9, Rgb(color)), ImageFormat::Png);
    let linking = |href: &str, files: &[(&str, Vec<u8>)]| {
        let symbol = document(&format!("<image href='{href}' width='100' height='100'/>"));
        drawn(WHOLE, symbol, files)
    };
    for (href, path) in [
        ("art/a.png", "art/a.png"),
        ("a.png", "art/a.png"),
        ("../scans/a%20b.png", "scans/a b.png"),
        ("scans\\a.png", "art/scans/a.png"),
    ] {
        assert_eq!(
            middle(linking(href, &[(path, png([255, 0, 0]))])),
            RED,
            "{href}"
        );
    }
    let both = [("a.png", png([255, 0, 0])), ("art/a.png", png([0, 0, 255]))];
    assert_eq!(
        linking("a.png", &both).unwrap_err().to_string(),
        "art/s.svg:2: the link `a.png` could be that file in the module's folder, or `art/a.png`"
    );
    let outside = linking("../../a.png", &both).unwrap_err();
    assert_eq!(
        outside.kind,
        ErrorKind::PathOutsideFolder("../../a.png".into())
    );
}

/// A label as draw.io exports it, with the notice that it adds.
fn draw_io(html: &str, fallback: &str) -> String {
    let needs = "requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'";
    format!(
        "<switch><foreignObject {needs}><div xmlns='http://www.w3.org/1999/xhtml'>{html}</div>\
         </foreignObject><text y='50'>{fallback}</text></switch><switch><g {needs}/>\
         <a href='https://www.drawio.com/'><text y='90'>Text is not SVG</text></a></switch>"
    )
}

#[test]
fn what_would_be_left_out_is_refused_at_its_line() {
    let (flowed, html) = (Unsupported::FlowedText, Unsupported::Html);
    for (body, what) in [
        ("<flowRoot><flowPara>Hello</flowPara></flowRoot>", flowed),
        ("<text style='shape-inside:url(#r)'>Hello</text>", flowed),
        ("<foreignObject><p>Hello</p></foreignObject>", html),
        (&draw_io("Old <b>Guard</b>", "Old Gu..."), html),
        ("<path fill='ff0000'/>", Unsupported::Color),
        ("<path style='stroke:var(--ink, red)'/>", Unsupported::Color),
        (
            "<style>.a { fill: oklch(0.6 0.2 30) }</style>",
            Unsupported::Color,
        ),
        (
            "<style>@media screen { path { fill: red } }</style>",
            Unsupported::MediaRule,
        ),
        ("<use href='other.svg#a'/>", Unsupported::ExternalUse),
        (
            "<meshgradient id='m'/><path style='fill:url(#m)'/>",
            Unsupported::InkscapePaint,
        ),
    ] {
        let alone = renderer(&[("art/s.svg", document(body))]).image("art/s.svg");
        for error in [
            alone.unwrap_err(),
            drawn(WHOLE, document(body), &[]).unwrap_err(),
        ] {
            assert!(error.kind.hint().is_some());
            assert_eq!(error.kind, what.into(), "{body}");
            assert_eq!(
                (error.path.as_deref(), error.line),
                (Some("art/s.svg"), Some(2))
            );
        }
    }
}

#[test]
fn text_that_is_also_there_as_svg_is_drawn_and_leftovers_are_ignored() {
    let text = "<text y='50'>Old Guard</text>";
    let expected = drawn(WHOLE, document(text), &[]).unwrap();
    for body in [
        draw_io("Old <b>Guard</b>", "Old Guard"),
        "<text style='shape-inside:url(#r)'><tspan x='0' y='50'>Old Guard</tspan></text>".into(),
        format!("{text}<flowRoot><flowPara/></flowRoot><meshgradient id='m'/>"),
        format!("{text}<g style='display:none'><flowRoot>Notes</flowRoot></g>"),
    ] {
        assert!(
            drawn(WHOLE, document(&body), &[]).unwrap() == expected,
            "{body}"
        );
    }
}

#[test]
fn a_newer_colour_gives_way_to_the_plain_one_beside_it() {
    for style in [
        "fill: light-dark(rgb(255, 0, 0), var(--ge-dark-color, #121212));",
        "fill: var(--ge-adaptive-bg, #ff0000)",
        "fill:#ff0000 icc-color(FOGRA39, 0, 1, 1, 0)",
        "fill:#F00;fill:color(display-p3 0.9 0.2 0.1);fill-opacity:1;",
    ] {
        let symbol = document(&format!("<path {SQUARE} style='{style}'/>"));
        assert_eq!(middle(drawn(WHOLE, symbol, &[])), RED, "{style}");
    }
}
