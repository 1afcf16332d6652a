//! The messages and locations of errors in templates and images.

use liege_art::{Error, ErrorKind, Limit, Renderer, Svg};
use minijinja::context;

use crate::{document, draw, files, renderer};

/// The error from a template with this body, and the source text that it points at.
/// `check` must find whatever `draw` does.
fn failure(body: &str) -> (Error, String) {
    let dot = draw(&renderer(&[("dot.svg", document(""))]), "dot.svg", &())
        .unwrap()
        .bytes;
    let sources = files(&[
        ("t.svg", document(body).into_bytes()),
        ("part.svg", "<g/>\n\n{{ nobody }}".into()),
        ("broken.svg", document("<g>\n</a>").into()),
        ("nested.svg", document("<image href='gone.png'/>").into()),
        ("loop.svg", document("<image href='loop.svg'/>").into()),
        ("cut.png", dot[..dot.len() / 2].into()),
        ("notes.txt", "hello".into()),
    ]);
    let renderer = Renderer::new(sources.clone(), &[]).unwrap();
    let context = context! { name => "漢", side => context! { color => "red" } };
    let error = draw(&renderer, "t.svg", &context).unwrap_err();
    let checked = renderer
        .template("t.svg")
        .and_then(|it| renderer.check(&it.render(&context)?));
    assert_eq!(checked, Err(error.clone()));

    let source = &sources[error.path.as_ref().unwrap()];
    let marked = String::from_utf8_lossy(&source[error.span.clone().unwrap_or_default()]);
    (error, marked.into_owned())
}

#[track_caller]
fn fails(body: &str, message: &str, marked: &str) {
    let (error, found) = failure(body);
    assert_eq!(
        (error.to_string().as_str(), found.as_str()),
        (message, marked)
    );
}

#[test]
fn an_undefined_value_is_named() {
    fails("{{ nmae }}", "t.svg:2: `nmae` has no value here", "nmae");
    fails(
        "{{ side.colour }}",
        "t.svg:2: `side.colour` has no value here",
        "side.colour",
    );
    fails(
        "{% if nmae %}{% endif %}",
        "t.svg:2: `nmae` has no value here",
        "nmae",
    );
}

#[test]
fn an_undefined_argument_is_named() {
    for (body, culprit) in [
        ("{{ fit(nmae, 0, 0, 9, 9, 9) }}", "nmae"),
        ("{{ fit('a', 0, 0, wide, 9, 9) }}", "wide"),
        (
            "{{ fit('a', 0, 0, 9, 9, 9, fill=side.colour) }}",
            "side.colour",
        ),
        ("{{ fit('a', 0, 0, 9, 9, 9, bold=yes) }}", "yes"),
        ("{{ side.colour | ink }}", "side.colour"),
    ] {
        assert_eq!(
            failure(body).0.kind,
            ErrorKind::Undefined(culprit.into()),
            "{body}"
        );
    }
}

#[test]
fn a_fault_in_another_file_is_reported_there() {
    fails(
        "{% include 'part.svg' %}",
        "part.svg:3: `nobody` has no value here",
        "nobody",
    );
    fails(
        "<image href='nested.svg'/>",
        "nested.svg:2: there is no file `gone.png`",
        "gone.png",
    );
    fails(
        "{{ symbol('broken.svg', 0, 0, 9, 9) }}",
        "broken.svg:3: invalid SVG: expected 'g' tag, not 'a'",
        "<",
    );
}

#[test]
fn bad_xml_is_traced_to_the_line_of_the_template() {
    let body = "{% for _ in range(9) %}\n<g/>\n{% endfor %}\n<g x=1/>";
    fails(body, "t.svg:5: invalid SVG: expected a quote not '1'", "1");
}

#[test]
fn bad_syntax_has_a_line() {
    let (error, _) = failure("\n{% fi %}");
    assert_eq!(
        error.to_string(),
        "t.svg:3: syntax error: unknown statement fi"
    );
}

#[test]
fn a_missing_file_is_reported_where_it_is_named() {
    let missing = "t.svg:2: there is no file `gone.svg`";
    fails("<image href='gone.svg'/>", missing, "gone.svg");
    for body in [
        "{{ symbol('gone.svg', 0, 0, 9, 9) }}",
        "{% include 'gone.svg' %}",
    ] {
        assert_eq!(failure(body).0.to_string(), missing);
    }
    let error = renderer(&[("t.svg", "")]).template("gone.svg").unwrap_err();
    assert_eq!(error.to_string(), "there is no file `gone.svg`");
}

#[test]
fn paths_stay_in_the_folder() {
    for path in [
        "../a.png",
        "art/../../a.png",
        "/a.png",
        "C:\\a.png",
        "file:a.png",
    ] {
        let (error, _) = failure(&format!("<image href='{path}'/>"));
        assert_eq!(error.kind, ErrorKind::PathOutsideFolder(path.into()));
    }
}

#[test]
fn unusable_images_are_errors() {
    for href in [
        "cut.png",
        "notes.txt",
        "loop.svg",
        "data:image/png;base64,AAAA",
    ] {
        let (error, _) = failure(&format!("<image href='{href}'/>"));
        assert!(matches!(error.kind, ErrorKind::BadFile { .. }), "{error}");
    }
}

#[test]
fn unknown_fonts_are_errors() {
    let unknown = "t.svg:2: there is no font family `Comic Sans`";
    fails(
        "<text font-family='Comic Sans'>a</text>",
        unknown,
        "Comic Sans",
    );
    let (error, _) = failure("{{ fit('a', 0, 0, 9, 9, 9, font='Comic Sans') }}");
    assert_eq!(error.to_string(), unknown);
}

#[test]
fn characters_that_no_font_has_are_errors() {
    let missing = "t.svg:2: no font has the character '漢' (U+6F22)";
    fails("<text>fi {{ name }}</text>", missing, "name");
    for body in [
        "{{ fit(name, 0, 0, 9, 9, 9) }}",
        "<mask id='m'><text>漢</text></mask><path d='M0 0h9v9z' mask='url(#m)'/>",
    ] {
        assert_eq!(failure(body).0.to_string(), missing);
    }
}

#[test]
fn misused_functions_say_why() {
    for (body, message) in [
        ("{{ 'bleu' | ink }}", "`bleu` is not a colour"),
        (
            "{{ fit('a', 0, 0, -1, 9, 9) }}",
            "the width must be above 0, not -1",
        ),
        (
            "{{ fit('a', 0, 0, 9, 9, 9, blod=true) }}",
            "unknown keyword argument 'blod'",
        ),
        (
            "{{ fit('a', 0, 0, 9, 9, 9, align='left') }}",
            "`align` is `start`, `middle` or `end`, not `left`",
        ),
        ("{{ fit('a', 0, 0) }}", "missing argument"),
    ] {
        let (error, _) = failure(body);
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(error.line, Some(2));
    }
}

#[test]
fn runaway_templates_stop() {
    let (error, _) =
        failure("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}");
    assert_eq!(error.kind, ErrorKind::OutOfFuel(4_000_000));
    for body in [
        "{% include 't.svg' %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    ] {
        let (error, _) = failure(body);
        assert!(error.to_string().contains("recursion limit"), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let (error, _) = failure(&("<g opacity='.9'>".repeat(5000) + &"</g>".repeat(5000)));
    assert_eq!(error.kind, ErrorKind::Limit(Limit::Nesting));
}

#[test]
fn a_huge_picture_is_refused() {
    let svg = Svg::new("big.svg", document("").replace("100", "12000"));
    let error = renderer(&[("", "")]).draw(&svg).unwrap_err();
    assert_eq!(
        error.kind,
        ErrorKind::TooLarge {
            width: 12_000,
            height: 12_000
        }
    );
}

#[test]
fn a_font_file_must_hold_a_font() {
    let error = Renderer::new(files(&[("a.ttf", "text")]), &["a.ttf".into()]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot read `a.ttf`: it is not a TrueType or OpenType font"
    );
}
