//! Measures an SVG as it would be with every `use`, marker, pattern, clip, mask and filter written
//! out where it is used. usvg does that in memory, so a small file could fill it or the stack.

use std::cell::Cell;

use foldhash::HashMap;
use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::{
    BYTES, CHARACTERS, CHARACTERS_IN_TEXT, ELEMENTS, Limit, NESTING, REFERENCES, STYLE_STEPS,
};

/// The properties that can refer to another element. The first five are inherited.
#[rustfmt::skip]
const PROPERTIES: [&str; 8] = [
    "fill", "stroke", "marker-start", "marker-end", "marker-mid", "clip-path", "mask", "filter",
];
const INHERITED: usize = 5;
const MARKERS: std::ops::Range<usize> = 2..5;
const MARKER_MID: usize = 4;
/// The bytes counted for each element, besides those of its attributes.
const ELEMENT_BYTES: u64 = 32;

/// A limit, and the element at which it was exceeded.
type LimitExceeded<'a> = (Limit, Node<'a, 'a>);

/// The size of a document with its references expanded, in each measure that has a limit.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExpandedSize {
    elements: u64,
    bytes: u64,
    references: u64,
    characters: u64,
    style_steps: u64,
}

impl ExpandedSize {
    /// Adds `times` copies of `more`. Fails if a total exceeds its limit.
    pub fn add(&mut self, more: Self, times: u64) -> Result<(), Limit> {
        let add = |sum: &mut u64, more: u64, most, limit| {
            *sum = sum.saturating_add(more.saturating_mul(times));
            if *sum > most { Err(limit) } else { Ok(()) }
        };
        add(&mut self.elements, more.elements, ELEMENTS, Limit::Elements)?;
        add(&mut self.bytes, more.bytes, BYTES, Limit::Bytes)?;
        add(
            &mut self.references,
            more.references,
            REFERENCES,
            Limit::References,
        )?;
        add(
            &mut self.characters,
            more.characters,
            CHARACTERS,
            Limit::Characters,
        )?;
        add(
            &mut self.style_steps,
            more.style_steps,
            STYLE_STEPS,
            Limit::StyleSteps,
        )
    }
}

/// Measures a document, and stops at the first limit that it exceeds.
pub(crate) fn expanded_size<'a>(xml: &'a Document<'a>) -> Result<ExpandedSize, LimitExceeded<'a>> {
    let root = xml.root_element();
    let css = style_texts(xml).map_err(|limit| (limit, root))?;
    let mut sheet = StyleSheet::new();
    // Each call of `parse_more` sorts all the rules.
    let sorting = css.len() as u64 * css.iter().map(|it| it.len() as u64).sum::<u64>() / 10;
    let steps = Cell::new(sorting + css.iter().map(|it| parsing_steps(it)).sum::<u64>());
    if steps.get() > STYLE_STEPS {
        return Err((Limit::StyleSteps, root));
    }
    css.iter().for_each(|text| sheet.parse_more(text));

    let count = xml.descendants().count();
    let elements = || xml.descendants().filter(Node::is_element);
    if (sheet.rules.len() as u64).saturating_mul(elements().count() as u64) > STYLE_STEPS {
        return Err((Limit::StyleSteps, root));
    }
    let mut ids = HashMap::default();
    for node in elements() {
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_insert([node; 2])[1] = node;
        }
    }
    let mut styles = vec![Style::default(); count];
    for node in elements() {
        styles[node.id().get_usize()] = Style::of(node, &sheet, &steps);
        if steps.get() > STYLE_STEPS {
            return Err((Limit::StyleSteps, node));
        }
    }
    let mut walk = Walk {
        ids: &ids,
        styles: &styles,
        open: Vec::new(),
        expanded_size: ExpandedSize::default(),
    };
    walk.visit(root, Inherited::default(), 1)?;
    Ok(walk.expanded_size)
}

fn style_texts(xml: &Document<'_>) -> Result<Vec<String>, Limit> {
    let texts = |style: Node| {
        let parts = style.children().filter(Node::is_text);
        parts.filter_map(|it| it.text()).collect()
    };
    let styles = xml.descendants().filter(|it| it.has_tag_name("style"));
    let css: Vec<String> = styles.map(texts).collect();
    // The parser copies a rule's declarations for each of its selectors.
    let copies =
        |rule: &str| (1 + rule.matches(',').count() as u64) * rule.matches(':').count() as u64;
    let copies: u64 = css.iter().flat_map(|it| it.split('}')).map(copies).sum();
    if copies > BYTES / ELEMENT_BYTES {
        return Err(Limit::Bytes);
    }
    Ok(css)
}

/// Estimates the steps to parse some CSS. They are quadratic, since the parser counts lines from
/// the start of the text at the end of each declaration.
fn parsing_steps(css: &str) -> u64 {
    css.matches([':', '{']).count() as u64 * css.len() as u64 / 32
}

/// An element's style, from its attributes and the style sheets, and the cost of applying it.
#[derive(Clone, Default)]
struct Style<'a> {
    /// The index of each of the [`PROPERTIES`] that it sets, its value, and whether that is `!important`.
    values: Vec<(usize, &'a str, bool)>,
    bytes: u64,
    /// The bytes of the dash and font lists, which each shape inside the element copies.
    inherited_bytes: u64,
    steps: u64,
}

impl<'a> Style<'a> {
    fn of(node: Node<'a, 'a>, sheet: &StyleSheet<'a>, steps: &Cell<u64>) -> Self {
        let (mut style, before) = (Self::default(), steps.get());
        for attribute in node.attributes() {
            style.set(attribute.name(), attribute.value(), false);
        }
        let element = CountingElement {
            node,
            steps,
            hops: 0,
        };
        for rule in &sheet.rules {
            if element.step(1) && rule.selector.matches(&element) {
                element.step(rule.declarations.len() as u64);
                (rule.declarations.iter())
                    .for_each(|it| style.set(it.name, it.value, it.important));
            }
        }
        let own = node.attribute("style").unwrap_or_default();
        if element.step(parsing_steps(own)) {
            DeclarationTokenizer::from(own)
                .for_each(|it| style.set(it.name, it.value, it.important));
        }
        style.steps = steps.get() - before;
        style
    }

    fn set(&mut self, name: &str, value: &'a str, is_important: bool) {
        // The declarations in a `style` attribute are counted one by one instead.
        if name != "style" {
            self.bytes += value.len() as u64;
        }
        if matches!(name, "stroke-dasharray" | "font-family" | "font") {
            self.inherited_bytes += value.len() as u64;
        }
        let properties = match PROPERTIES.iter().position(|it| *it == name) {
            _ if value == "inherit" => return,
            Some(property) => property..property + 1,
            None if name == "marker" => MARKERS,
            None => return,
        };
        for property in properties {
            match self.values.iter_mut().find(|(it, ..)| *it == property) {
                Some((_, _, true)) => {}
                Some(earlier) => *earlier = (property, value, is_important),
                None => self.values.push((property, value, is_important)),
            }
        }
    }
}

/// An element that counts the work of matching selectors to it, which can be exponential.
struct CountingElement<'a, 'steps> {
    node: Node<'a, 'a>,
    steps: &'steps Cell<u64>,
    /// The distance, in elements, from the one being styled. Each hop can be a level of recursion.
    hops: usize,
}

impl<'a> CountingElement<'a, '_> {
    /// Counts some steps, and returns whether the total is still within the limit.
    fn step(&self, count: u64) -> bool {
        self.steps.set(self.steps.get() + count);
        self.steps.get() <= STYLE_STEPS
    }

    fn hop(&self, to: Option<Node<'a, 'a>>) -> Option<Self> {
        let (node, hops) = (to?, self.hops + 1);
        let cost = if hops > 2 * NESTING { STYLE_STEPS } else { 8 };
        self.step(cost).then_some(Self {
            node,
            hops,
            ..*self
        })
    }
}

impl simplecss::Element for CountingElement<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.hop(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.hop(self.node.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let matches = |value: &str| self.step(value.len() as u64 / 16) && operator.matches(value);
        // Only a match goes on to the selector's next part.
        self.node.attribute(name).is_some_and(matches) && self.step(1)
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild
            && self.step(1)
            && self.node.prev_sibling_element().is_none()
    }
}

/// The style that an element inherits from its ancestors.
#[derive(Clone, Copy, Default)]
struct Inherited<'a> {
    values: [&'a str; INHERITED],
    bytes: u64,
    /// Whether it is reached by a `url()`. Style sheets are not applied again for that.
    is_referenced: bool,
}

impl<'a> Inherited<'a> {
    fn with(mut self, style: &Style<'a>) -> Self {
        for &(property, value, _) in &style.values {
            if let Some(place) = self.values.get_mut(property) {
                *place = value;
            }
        }
        self.bytes = self.bytes.max(style.inherited_bytes);
        self
    }
}

/// A traversal of a document that follows its references and adds up its size.
struct Walk<'a, 'tables> {
    /// The first and the last element with each id. usvg takes the first for `use`, and else the last.
    ids: &'tables HashMap<&'a str, [Node<'a, 'a>; 2]>,
    styles: &'tables [Style<'tables>],
    /// The elements that the walk is inside.
    open: Vec<NodeId>,
    expanded_size: ExpandedSize,
}

impl<'a, 'tables> Walk<'a, 'tables> {
    /// Counts `times` copies of an element, and of all that is in it or that it refers to.
    fn visit(
        &mut self,
        node: Node<'a, 'a>,
        outer: Inherited<'tables>,
        times: u64,
    ) -> Result<(), LimitExceeded<'a>> {
        if self.open.len() >= NESTING {
            return Err((Limit::Nesting, node));
        }
        let (style, name) = (&self.styles[node.id().get_usize()], node.tag_name().name());
        let inherited = outer.with(style);
        let own = self.own_size(node, inherited)?;
        self.expanded_size
            .add(own, times)
            .map_err(|limit| (limit, node))?;

        self.open.push(node.id());
        for child in node.children().filter(Node::is_element) {
            self.visit(child, inherited, times)?;
        }
        match (name, self.href(node)) {
            ("a" | "image" | "tref", _) | (_, None) => {}
            ("use", Some([first, _])) if self.open.contains(&first.id()) => {}
            ("use", Some([first, _])) => self.visit(first, inherited, times)?,
            (_, Some([_, last])) => self.follow(last, times)?,
        }
        let painted = match name {
            "path" | "line" | "polyline" | "polygon" | "rect" | "circle" | "ellipse" => INHERITED,
            "text" | "tspan" | "textPath" => MARKERS.start,
            _ => 0,
        };
        let paints = inherited.values.into_iter().enumerate().take(painted);
        let effects = style
            .values
            .iter()
            .map(|&(property, value, _)| (property, value));
        for (property, value) in paints.chain(effects.filter(|(it, _)| *it >= INHERITED)) {
            for id in urls(value) {
                let copies = if property == MARKER_MID {
                    point_count(node)
                } else {
                    1
                };
                if let Some(&[_, last]) = self.ids.get(id) {
                    self.follow(last, times.saturating_mul(copies))?;
                }
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Visits a pattern or the like, which inherits from where it is written, not where it is used.
    fn follow(&mut self, node: Node<'a, 'a>, times: u64) -> Result<(), LimitExceeded<'a>> {
        let reference = ExpandedSize {
            // A marker's copies share their clip.
            references: u64::from(!node.has_tag_name("marker")),
            bytes: ELEMENT_BYTES,
            ..ExpandedSize::default()
        };
        self.expanded_size
            .add(reference, times)
            .map_err(|it| (it, node))?;
        // usvg ignores a circular reference.
        if self.open.contains(&node.id()) {
            return Ok(());
        }
        let start = Inherited {
            is_referenced: true,
            ..Inherited::default()
        };
        let outer = Vec::from_iter(node.ancestors().skip(1).take(NESTING));
        let styles = outer
            .iter()
            .rev()
            .map(|it| &self.styles[it.id().get_usize()]);
        self.visit(node, styles.fold(start, Inherited::with), times)
    }

    fn own_size(
        &self,
        node: Node<'a, 'a>,
        inherited: Inherited<'_>,
    ) -> Result<ExpandedSize, LimitExceeded<'a>> {
        let (style, name) = (&self.styles[node.id().get_usize()], node.tag_name().name());
        let mut expanded_size = ExpandedSize {
            elements: u64::from(name != "stop"),
            bytes: ELEMENT_BYTES + style.bytes + inherited.bytes,
            // These elements are clipped, which counts as a reference.
            references: u64::from(matches!(name, "svg" | "symbol")),
            characters: 0,
            style_steps: if inherited.is_referenced {
                0
            } else {
                style.steps
            },
        };
        let text = match (name, self.href(node)) {
            ("text", _) => node,
            ("tref", Some([first, _])) => {
                // usvg searches the whole document for it.
                expanded_size.style_steps += self.styles.len() as u64;
                first
            }
            _ => return Ok(expanded_size),
        };
        let parts = text.descendants().filter(Node::is_text);
        let count = parts
            .flat_map(|it| it.text().unwrap_or_default().chars())
            .count();
        if count > CHARACTERS_IN_TEXT {
            return Err((Limit::CharactersInText, node));
        }
        expanded_size.characters = count as u64;
        Ok(expanded_size)
    }

    fn href(&self, node: Node<'a, 'a>) -> Option<[Node<'a, 'a>; 2]> {
        let hrefs = node.attributes().filter(|it| it.name() == "href");
        // A plain `href` wins over `xlink:href`.
        let href = hrefs.min_by_key(|it| it.namespace().is_some())?.value();
        self.ids.get(svgtypes::IRI::from_str(href).ok()?.0).copied()
    }
}

/// The id in each `url(#id)`.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let insides = value.split("url(").skip(1);
    insides.filter_map(|it| it.split_once('#')?.1.split([')', '"', '\'', ' ']).next())
}

/// How many points a shape has, at most.
fn point_count(shape: Node<'_, '_>) -> u64 {
    const OF_A_ROUNDED_RECTANGLE: usize = 10;
    let count = match (shape.attribute("d"), shape.attribute("points")) {
        (Some(data), _) => svgtypes::SimplifyingPathParser::from(data)
            .flatten()
            .count(),
        (_, Some(points)) => svgtypes::PointsParser::from(points).count(),
        _ => OF_A_ROUNDED_RECTANGLE,
    };
    count.max(1) as u64
}
