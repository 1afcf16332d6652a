//! Fitting text into a box.

use std::sync::LazyLock;

use liege_art::{FitOptions, FittedText, Font, Frame, Renderer};
use minijinja::context;
use proptest::prelude::*;

use crate::{document, draw, inked, renderer, texts};

static RENDERER: LazyLock<Renderer> = LazyLock::new(|| {
    let boxed = "{{ fit(text, 20, 20, width, height, 40, font=font, bold=bold, italic=italic, align=align) }}";
    renderer(&[
        ("boxed.svg", document(boxed)),
        (
            "halo.svg",
            document("{{ fit('Åjf', 20, 30, 40, 20, 90, halo='red', halo_width=3) }}"),
        ),
        (
            "typed.svg",
            document("{{ fit(text, 0, 0, 99, 20, 9, lines=1) }}<text y='50'>{{ text }}</text>"),
        ),
    ])
});

fn fit(text: &str, width: f64, height: f64) -> FittedText {
    let frame = Frame {
        x: 0.0,
        y: 0.0,
        width,
        height,
    };
    RENDERER
        .fit(text, frame, &FitOptions::new(Font::SANS, 12.0))
        .unwrap()
}

proptest! {
    #[test]
    fn no_pixel_falls_outside_the_box(
        text in r#"[WMÅÉÑjfgy_&<"Ж★]{1,12}( [a-zA-Z0-9/ÁÜç,'{}$]{1,14}){0,7}"#,
        width in 12..60u32,
        height in 8..60u32,
        font in prop::sample::select(&["sans", "condensed", "serif", "serif-condensed"]),
        align in prop::sample::select(&["start", "middle", "end"]),
        (bold, italic) in any::<(bool, bool)>(),
    ) {
        let context = context! { text, width, height, font, align, bold, italic };
        let [left, top, right, bottom] = inked(&draw(&RENDERER, "boxed.svg", &context).unwrap()).unwrap();
        prop_assert!(left >= 20 && right <= 20 + width, "across {left}..{right}");
        prop_assert!(top >= 20 && bottom <= 20 + height, "down {top}..{bottom}");
    }

    #[test]
    fn every_word_is_kept(text in "[a-z]{1,20}( [a-z]{1,20}){0,30}", width in 5.0..200.0, height in 5.0..200.0) {
        prop_assert_eq!(fit(&text, width, height).lines.join(" "), text);
    }
}

#[test]
fn a_letter_that_ends_on_the_edge_stays_in_the_box() {
    let text = "j ,ç0'B0OiEç'0E $B0{ w{,}$n,}f";
    let context = context! { text, width => 56, height => 17, font => "serif", align => "end", bold => true, italic => false };
    let [left, _, right, _] = inked(&draw(&RENDERER, "boxed.svg", &context).unwrap()).unwrap();
    assert_eq!([left, right], [20, 76]);
}

#[test]
fn a_halo_stays_in_the_box_too() {
    let [left, top, right, bottom] = inked(&draw(&RENDERER, "halo.svg", &()).unwrap()).unwrap();
    assert!(left >= 20 && right <= 60, "across {left}..{right}");
    assert_eq!((top, bottom), (30, 50));
}

#[test]
fn text_with_room_keeps_its_size() {
    let fitted = fit("Heavy cavalry", 200.0, 100.0);
    assert_eq!((fitted.size, fitted.lines.len()), (12.0, 1));
}

#[test]
fn a_long_name_wraps_evenly_before_it_shrinks() {
    let fitted = fit("Caballería de huargos", 70.0, 30.0);
    assert_eq!(fitted.lines, ["Caballería", "de huargos"]);
    assert_eq!(fitted.size, 12.0);
}

#[test]
fn a_compound_wraps_at_its_joints_only_when_it_must() {
    let name = "Schleswig-Holstein/Lübeck";
    assert_eq!(fit(name, 300.0, 50.0).lines, [name]);
    assert_eq!(
        fit(name, 62.0, 50.0).lines,
        ["Schleswig-", "Holstein/", "Lübeck"]
    );
    for whole in ["1/506", "T-34", "Men-at-Arms", "-", "abc-"] {
        assert_eq!(fit(whole, 9.0, 99.0).lines, [whole]);
    }
}

#[test]
fn a_word_condenses_a_little_and_then_shrinks() {
    let width = RENDERER
        .text_width("Panzergrenadier", &Font::SANS, 12.0)
        .unwrap();
    assert_eq!(fit("Panzergrenadier", width * 0.9, 30.0).size, 12.0);
    assert!(fit("Panzergrenadier", width * 0.7, 30.0).size < 12.0);
}

#[test]
fn line_breaks_and_no_break_spaces_are_obeyed() {
    assert_eq!(fit("1st\nGuards", 200.0, 100.0).lines, ["1st", "Guards"]);
    assert_eq!(fit("Old\u{a0}Guard", 30.0, 100.0).lines.len(), 1);
}

#[test]
fn blank_text_draws_nothing() {
    assert_eq!(fit(" ", 50.0, 50.0).to_svg(), "");
}

#[test]
fn fonts_differ_in_width() {
    let width = |font: Font| RENDERER.text_width("Nórdicos", &font, 10.0).unwrap();
    assert!(width(Font::CONDENSED) < width(Font::SANS));
    assert!(width(Font::SERIF_CONDENSED) < width(Font::SERIF));
    assert!(width(Font::SANS) < width(Font::SANS.bold()));
}

#[test]
fn text_is_drawn_as_typed() {
    let template = RENDERER.template("typed.svg").unwrap();
    for text in [
        "1/506 PIR",
        "A&B <x>",
        "$Side$",
        "{1+1}",
        "{{ 1 }}",
        r#"O'Neil, "Red""#,
        "&amp;",
        "Nórdicos",
    ] {
        let svg = template.render(&context! { text }).unwrap();
        assert_eq!(texts(&svg), [text, text]);
        RENDERER.check(&svg).unwrap();
    }
}
