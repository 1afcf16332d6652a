//! Small templates and SVG files that would take all memory, the whole stack, or all day.

use liege_art::{Error, ErrorKind, Limit};
use minijinja::context;

use crate::{document, draw, renderer};

const OUT_OF_FUEL: ErrorKind = ErrorKind::OutOfFuel(4_000_000);
const SQUARE: &str = "rect width='100' height='100'";

/// The error of a template with this body, which `check` must find as `draw` does.
#[track_caller]
fn refusal(body: &str) -> Error {
    let renderer = renderer(&[("t.svg", document(body))]);
    let svg = renderer.template("t.svg").and_then(|it| it.render(&()));
    let checked = svg.clone().and_then(|svg| renderer.check(&svg));
    let error = checked.unwrap_err();
    assert_eq!(error.path.as_deref(), Some("t.svg"));
    assert_eq!(svg.and_then(|svg| renderer.draw(&svg)), Err(error.clone()));
    error
}

#[track_caller]
fn is_refused_on_its_line(body: &str, kind: impl Into<ErrorKind>) {
    let error = refusal(body);
    assert_eq!(
        (error.kind, error.line),
        (kind.into(), Some(2)),
        "{body:.99}"
    );
}

/// `count` copies of `part`, with `$` as the number of each and `£` as that of the next.
fn numbered(count: usize, part: &str) -> String {
    let copy = |n: usize| {
        part.replace('$', &n.to_string())
            .replace('£', &(n + 1).to_string())
    };
    (0..count).map(copy).collect()
}

#[test]
fn long_expressions() {
    for (before, after) in [
        ("", "+1"),
        ("", ".a"),
        ("", "|abs"),
        ("not ", ""),
        ("- ", ""),
        ("1 if 1 else ", ""),
    ] {
        let body = format!(
            "{{{{ {}a{} }}}}",
            before.repeat(20_000),
            after.repeat(20_000)
        );
        is_refused_on_its_line(&body, Limit::ExpressionParts);
    }
    let sums = format!(
        "{{{{ {}1{} }}}}",
        "(".repeat(60),
        format!("{})", "+1".repeat(400)).repeat(60)
    );
    is_refused_on_its_line(&sums, Limit::ExpressionParts);
    let branches = format!("{{% if 0 %}}{}{{% endif %}}", "{% elif 0 %}".repeat(20_000));
    is_refused_on_its_line(&branches, Limit::Branches);
}

#[test]
fn the_engines_own_limits_are_named() {
    is_refused_on_its_line(
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        Limit::Recursion,
    );
    is_refused_on_its_line("{{ range(100001) }}", Limit::Range);
    is_refused_on_its_line(&"{% if 1 %}".repeat(200), Limit::TagNesting);
    is_refused_on_its_line("{{ [1] * 9999999999 }}", OUT_OF_FUEL);
}

#[test]
fn lists_that_nest_or_double() {
    let repeated = |start: &str, step: &str| {
        format!(
            "{{% set n = namespace(x={start}) %}}{{% for _ in range(99) %}}{{% set n.x = {step} %}}{{% endfor %}}"
        )
    };
    for step in [
        "[n.x]",
        "(n.x,)",
        "{1: n.x}",
        "dict(a=n.x)",
        "n.x | batch(1)",
        "n.x | zip([1])",
    ] {
        is_refused_on_its_line(&repeated("[1]", step), Limit::ValueNesting);
    }
    is_refused_on_its_line(
        &"{% set a = [a | default(1)] %}".repeat(99),
        Limit::ValueNesting,
    );
    for body in [
        repeated("'ab'", "n.x ~ n.x"),
        format!("{{% set a = 1 %}}{}", "{% set a = a, a, a %}".repeat(30)),
        "{{ ([[[1] * 9999] * 9999] ~ '') | length }}".into(),
        "{{ ([1] * 99999999) | list | length }}".into(),
    ] {
        is_refused_on_its_line(&body, OUT_OF_FUEL);
    }
    for tag in [
        "set n.x = n",
        "set n.x = [n]",
        "set n.x | default(n, true) %}{% endset",
    ] {
        let error = refusal(&format!(
            "{{% set n = namespace() %}}{{% {tag} %}}{{{{ n }}}}"
        ));
        assert!(error.to_string().contains("cannot be kept"), "{error}");
    }
    let error = refusal("{% for _ in [1] %}{{ loop.cycle() }}{% endfor %}");
    assert!(error.to_string().starts_with("t.svg:2: `loop.cycle` needs"));
}

#[test]
fn lazy_lists_do_not_pile_up() {
    for (start, step) in [
        ("[1]", "n.x[:]"),
        ("[1]", "n.x * 1"),
        ("[[1]]", "n.x | map('reverse')"),
        ("{1: 1}", "n.x | chain({})"),
    ] {
        let source = format!(
            "{{% set n = namespace(x={start}) %}}{{% for _ in range(50000) %}}{{% set n.x = {step} %}}{{% endfor %}}{{{{ n.x | list | length }}}}"
        );
        let renderer = renderer(&[("t.svg", source)]);
        assert_eq!(
            renderer
                .template("t.svg")
                .unwrap()
                .render(&())
                .unwrap()
                .text(),
            "1"
        );
    }
}

/// The guards are inserted into a template's source, and must not change what it means.
#[test]
fn templates_give_what_they_give_with_no_limits() {
    let long_list = format!("{{{{ [{}] | sum }}}}", "a + 1, ".repeat(3000));
    let long_sum = format!("{{{{ a{} }}}}", " + a".repeat(490));
    let many_branches = format!(
        "{{% if 0 %}}{}{{% else %}}b{{% endif %}}",
        "{% elif 0 %}".repeat(490)
    );
    for source in [
        "{{ -a + 2 * (a - 1) ** 2 }} {{ a * 2 ~ 'x' }} {{ (a + 1) * (a + 2) }} {{ -(a) * -a | abs }} {{ 9 - (a + 1) - a * 2 }}",
        "{{[a,1][0]}}{{ {'k':[a]}['k'][0]}}{{- (a,)[0] -}} {{ () | length }} {{ (l)[1:][0] + l[::-1] | first }}",
        "{{ a in [3] }} {{ a not in l }} {{ not a == a }} {{ (not a) == false }} {{ (a not in l) != (a in l) }}",
        "{{ a is in [3] }} {{ a is odd and a + 1 > a }} {{ (a if l else 0) * 2 }} {{ 1 < a + 1 < 9 }}",
        "{% set x, y = a + 1, not a %}{% set z = -a, l[0] %}{{ x }}{{ y }}{{ z }}{% for (p, q) in l | zip(l) %}{{ p * q }}{% endfor %}",
        "{% set n = namespace(l=[]) %}{% for i in l -%} {% set n.l = n.l + [i] -%} {% endfor %}{{ n.l }}",
        "{% macro m(x=[1] + l) %}{{ x }}{{ caller() }}{% endmacro %}{% call m() %}{{ l * 2 }}{% endcall %}",
        "{% for g in [dict(k=1, v=2)] | groupby('k') %}{{ g.grouper }}{{ g.list[0].v }}{% endfor %}{{ {'a': 1} | items | list }}",
        "{% set s | reverse %}ab{% endset %}{% filter upper %}{{ s + 'c' }}{% endfilter %}{% raw %}{{ a * 2 }}{% endraw %}",
        "{{ ('<b>' | safe) + '<' }}{{ 'a' 'b' * 2 }}{% with w = l[:1] %}{{ w | list }}{% endwith %}",
        &long_list,
        &long_sum,
        &many_branches,
    ] {
        let context = context! { a => 3, l => vec![1, 2] };
        let expected =
            minijinja::Environment::new().render_named_str("t.html", source, context.clone());
        let renderer = renderer(&[("t.svg", source)]);
        let svg = renderer
            .template("t.svg")
            .and_then(|it| it.render(&context));
        assert_eq!(svg.unwrap().text(), expected.unwrap());
    }
}

#[test]
fn errors_after_a_guard_point_at_the_right_bytes() {
    for (source, marked) in [
        ("{{ [1][0] * 2 + 1 }} {{ nobody }}", "nobody"),
        ("{{ [1][0] * 2 }}<g x=y/>", "y"),
    ] {
        let source = document(source);
        let error = draw(&renderer(&[("t.svg", &source)]), "t.svg", &()).unwrap_err();
        assert_eq!(&source[error.span.unwrap()], marked);
    }
}

#[test]
fn a_large_context_gets_more_steps_and_is_still_bounded() {
    let rendered = |source: &str| {
        let renderer = renderer(&[("t.svg", source)]);
        let svg = renderer
            .template("t.svg")?
            .render(&context! { cells => vec![0; 100_000] });
        svg.map(|it| it.text().len())
    };
    let lines = |count| {
        format!(
            "{{% for _ in range({count}) %}}{}{{% endfor %}}",
            " ".repeat(99_999)
        )
    };
    assert_eq!(rendered(&lines(2600)), Ok(2600 * 99_999));
    assert_eq!(rendered(&lines(9999)).unwrap_err().kind, ErrorKind::TooLong);
}

#[test]
fn long_texts() {
    is_refused_on_its_line(
        "{{ fit('a b ' * 9999, 0, 0, 9, 9, 9) }}",
        Limit::CharactersInText,
    );
    is_refused_on_its_line("<text>{{ 'ab' * 9999 }}</text>", Limit::CharactersInText);
    let copied = format!(
        "<text id='t'>{}</text>{}",
        "a".repeat(9999),
        "<use href='#t'/>".repeat(200)
    );
    is_refused_on_its_line(&copied, Limit::Characters);
    let measuring = "{% for _ in range(999) %}{{ text_width('a' * 999, 9) }}{% endfor %}";
    is_refused_on_its_line(measuring, OUT_OF_FUEL);
}

#[test]
fn references_that_multiply() {
    let masked = format!("<{SQUARE} mask='url(#m£)'/>");
    let chain = numbered(999, &format!("<mask id='m$'>{masked}</mask>"));
    is_refused_on_its_line(&chain, Limit::Nesting);
    let masks = numbered(20, &format!("<mask id='m$'>{}</mask>", masked.repeat(2)));
    is_refused_on_its_line(&masks, Limit::References);

    let tiles = format!(
        "<style>.c$ {{ fill: url(#p£) }}</style><pattern id='p$' class='c$'>{}</pattern>",
        "<rect/>".repeat(9)
    );
    is_refused_on_its_line(&numbered(20, &tiles), Limit::Elements);
    let marker = format!(
        "<marker id='m$'><path d='M0 0{}' marker-mid='url(#m£)'/></marker>",
        "h1".repeat(99)
    );
    is_refused_on_its_line(&numbered(9, &marker), Limit::Elements);
    let uses = numbered(
        5,
        &format!("<g id='g$'>{}</g>", "<use href='#g£'/>".repeat(9)),
    );
    let long_path = format!("{uses}<path id='g5' d='M0 0{}'/>", "h1".repeat(99_999));
    is_refused_on_its_line(&long_path, Limit::Bytes);
}

#[test]
fn style_sheets_and_entities_that_multiply() {
    let selector = format!("<style>a {} {{ fill: red }}</style>", "g ".repeat(20));
    let nested = format!("{selector}{}{}", "<g>".repeat(99), "</g>".repeat(99));
    is_refused_on_its_line(&nested, Limit::StyleSteps);
    let rules = format!("<style>{}</style>", ".a { fill: red } ".repeat(99_999));
    assert_eq!(refusal(&rules).kind, Limit::StyleSteps.into());

    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(99_999));
    let svg = entity + &document(&"&a;".repeat(99_999));
    assert_eq!(
        renderer(&[("a.svg", svg)]).image("a.svg").unwrap_err().kind,
        Limit::Bytes.into()
    );
}

#[test]
fn painting_that_is_too_much() {
    let (steps, layers) = (Limit::DrawingSteps(10_005), Limit::Layers(50_080_000));
    let filtered = |region: &str, primitives: &str, around: &str| {
        format!(
            "<filter id='f' {region}>{primitives}</filter><g {around}><{SQUARE} filter='url(#f)'/></g>"
        )
    };
    let wide = "x='-2' y='-2' width='5' height='5'";
    let kernel = format!(
        "<feConvolveMatrix order='200' kernelMatrix='{}'/>",
        "1 ".repeat(40_000)
    );
    is_refused_on_its_line(&filtered(wide, &kernel, ""), steps);
    is_refused_on_its_line(
        &filtered(wide, &"<feTurbulence numOctaves='9'/>".repeat(999), ""),
        steps,
    );
    let vast = "filterUnits='userSpaceOnUse' x='-1e6' y='-1e6' width='2e6' height='2e6'";
    is_refused_on_its_line(
        &filtered(vast, "<feFlood/>", "transform='matrix(1 1 1 1.001 0 0)'"),
        layers,
    );

    let line = |paint: &str| format!("<path id='p' d='M0 0L99 99' stroke='red' {paint}/>");
    is_refused_on_its_line(&line("stroke-dasharray='.00001'"), Limit::Dashes);
    is_refused_on_its_line(&line("stroke-dasharray='.0001' stroke-width='60'"), steps);
    is_refused_on_its_line(&line("stroke-width='1e30'"), Limit::Coordinate);
}

#[test]
fn a_symbol_is_blamed_for_its_own_pattern() {
    let tile = format!(
        "\n<pattern id='p' width='60000' height='60000' patternUnits='userSpaceOnUse'><{SQUARE}/></pattern><{SQUARE} fill='url(#p)'/>"
    );
    let files = [
        (
            "t.svg",
            document("{{ symbol('s.svg', 0, 0, 99, 99, color='red') }}"),
        ),
        ("s.svg", document(&tile)),
    ];
    let error = draw(&renderer(&files), "t.svg", &()).unwrap_err();
    assert!(
        error.to_string().starts_with("s.svg:3: patterns"),
        "{error}"
    );
}

/// A test's thread has the same stack size as a drawing thread.
#[test]
fn the_deepest_that_is_allowed_is_drawn() {
    let nested = |inner: &str| {
        let masks = numbered(
            61,
            &format!("<mask id='m$'><{SQUARE} fill='white' mask='url(#m£)'/></mask>"),
        );
        let last = format!("<mask id='m61' maskUnits='userSpaceOnUse'>{inner}</mask>");
        document(&format!(
            "<{SQUARE} fill='red' mask='url(#m0)'/>{}{last}",
            masks.replace("<mask ", "<mask maskUnits='userSpaceOnUse' ")
        ))
    };
    let image = |n: u32| nested(&format!("<image href='{n}'/>"));
    let white = nested(&format!("<{SQUARE} fill='white'/>"));
    let renderer = renderer(&[
        ("0", image(1)),
        ("1", image(2)),
        ("2", image(3)),
        ("3", image(4)),
        ("4", white),
    ]);
    assert!(crate::inked(&renderer.image("0").unwrap()).is_some());
}
