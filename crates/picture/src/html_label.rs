//! Lays out a label that is written in HTML: its lines, fonts, colours and images.
//!
//! As in Vassal, a line breaks only where the HTML says so, or at a width that it gives. A table's row is one line.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{Color, Family, Font, Mark, Picture, Rect};

/// The sizes in pixels of `<font size="1">` to `7`.
const SIZES: [f32; 7] = [8.0, 10.0, 12.0, 14.0, 18.0, 24.0, 36.0];
/// Java makes a pixel of CSS this much larger than its own.
const CSS_PIXEL: f32 = 1.3;
const MAX_PARTS: usize = 2000;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?-->|<(/?)([A-Za-z][A-Za-z0-9]*)([^>]*)>|[^<]+|<")
        .expect("a valid pattern")
});
/// An attribute, or a property in a `style`.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z-]+)\s*(?:=\s*(?:"([^"]*)"|'([^']*)'|(\S+))|:\s*([^;]*))"#)
        .expect("a valid pattern")
});

#[derive(Clone, Copy)]
struct Style {
    font: Font,
    color: Color,
    background: Option<Color>,
    is_underlined: bool,
    is_hidden: bool,
    /// Where a short line lies: 0 at the left, 1 at the right.
    alignment: f32,
    /// The width of its paragraph, if that is given.
    width: Option<f32>,
    /// The room above and below the element's own lines.
    padding: [f32; 2],
}

/// A line so far, measured from the start of its baseline.
#[derive(Default)]
struct Line {
    marks: Vec<Mark>,
    width: f32,
    ascent: f32,
    descent: f32,
    alignment: f32,
    has_space_to_come: bool,
    /// The width of its paragraph, or 0.
    room: f32,
}

/// The label, from its top left corner. `image` gives the picture of one of the module's images.
pub fn lay_out(html: &str, font: Font, color: Color, image: &dyn Fn(&str) -> Picture) -> Picture {
    let plain = Style {
        font,
        color,
        background: None,
        is_underlined: false,
        is_hidden: false,
        alignment: 0.0,
        width: None,
        padding: [0.0; 2],
    };
    let (mut open, mut lines, mut line) =
        (Vec::<(String, Style)>::new(), Vec::new(), Line::default());
    for token in TOKEN.captures_iter(html).take(MAX_PARTS) {
        let style = open.last().map_or(plain, |it| it.1);
        let Some(tag) = token.get(2).map(|it| it.as_str().to_lowercase()) else {
            if !style.is_hidden && !token[0].starts_with("<!--") {
                for part in wrapped(&token[0], style) {
                    let needed = line.width
                        + style.font.width(" ")
                        + style.font.width(&decoded(part.trim()));
                    if style.width.is_some_and(|it| needed > it)
                        && line.has_space_to_come
                        && !line.marks.is_empty()
                    {
                        // Java counts the space at which a line breaks.
                        line.width =
                            (line.width + style.font.width(" ")).min(line.room.max(line.width));
                        lines.push(std::mem::take(&mut line));
                    }
                    line.add_text(part, style);
                }
            }
            continue;
        };
        let is_block = matches!(
            &*tag,
            "p" | "div" | "center" | "tr" | "li" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6"
        );
        if tag == "br" {
            line.start(style);
            line.make_room(style.font.ascent(), style.font.descent());
        }
        if tag == "br" || is_block && !line.marks.is_empty() {
            lines.push(std::mem::take(&mut line));
        }
        line.has_space_to_come |= tag == "td" || tag == "th";
        match (&token[1], &*tag) {
            ("/", _) => {
                let start = open.iter().rposition(|it| it.0 == tag);
                let closed = open.drain(start.unwrap_or(open.len())..);
                lines.extend(closed.map(|it| Line::gap(it.1.padding[1])));
            }
            (_, "img") => line.add_image(&settings(&token[3]), style, image),
            (_, "br" | "hr") => {}
            _ => {
                let mut inner = style.within(&tag, &settings(&token[3]));
                inner.padding = inner.padding.map(|it| if is_block { it } else { 0.0 });
                lines.push(Line::gap(inner.padding[0]));
                open.push((tag, inner));
            }
        }
    }
    lines.push(line);
    lines.extend(open.iter().map(|it| Line::gap(it.1.padding[1])));
    lines.retain(|it| it.ascent + it.descent > 0.0);
    let (width, mut y) = (
        lines
            .iter()
            .map(|it| it.width.max(it.room))
            .fold(0.0, f32::max),
        0.0,
    );
    let marks = lines.into_iter().map(|line| {
        let offset = [
            ((width - line.width) * line.alignment).trunc(),
            y + line.ascent,
        ];
        y += line.ascent + line.descent;
        Mark::group(line.marks, 1.0, 0.0, offset)
    });
    let marks = marks.collect();
    Picture::of(marks, Rect::new(0.0, 0.0, width, y))
}

/// The parts of a text between which its line may break.
fn wrapped(text: &str, style: Style) -> impl Iterator<Item = &str> {
    text.split_inclusive(move |it: char| style.width.is_some() && it.is_ascii_whitespace())
        .take(MAX_PARTS)
}

/// A word with its entities, such as `&amp;`, turned into characters.
fn decoded(word: &str) -> String {
    // The bars keep a no-break space at either end.
    let plain = nanohtml2text::html2text(&format!("|{}|", word.replace('<', "&lt;")));
    plain
        .strip_prefix('|')
        .and_then(|it| it.strip_suffix('|'))
        .unwrap_or(word)
        .to_owned()
}

/// The names and values of a tag's attributes, and of the properties in its `style`.
fn settings(attributes: &str) -> Vec<(String, &str)> {
    let read = |text| {
        SETTING.captures_iter(text).filter_map(|it| {
            Some((
                it[1].to_lowercase(),
                it.iter().skip(2).flatten().next()?.as_str().trim(),
            ))
        })
    };
    let mut all = Vec::from_iter(read(attributes));
    let style = all.iter().find(|it| it.0 == "style").map(|it| it.1);
    all.extend(style.into_iter().flat_map(read));
    all
}

impl Style {
    fn within(mut self, tag: &str, settings: &[(String, &str)]) -> Self {
        let step = SIZES
            .iter()
            .position(|it| *it >= self.font.size)
            .unwrap_or(6) as i32;
        let size = |step: i32| SIZES[step.clamp(0, 6) as usize];
        self.padding = [0.0; 2];
        match tag {
            "b" | "strong" | "th" => self.font.is_bold = true,
            "i" | "em" => self.font.is_italic = true,
            "u" => self.is_underlined = true,
            "center" => self.alignment = 0.5,
            "big" => self.font.size = size(5),
            "small" => self.font.size = size(1),
            "style" | "script" | "title" => self.is_hidden = true,
            _ => {
                if let Some(rank) = tag.strip_prefix('h').and_then(|it| it.parse::<u8>().ok()) {
                    (self.font.size, self.font.is_bold) = (size(6 - i32::from(rank)), true);
                }
            }
        }
        for (name, value) in settings {
            let number = value
                .trim_end_matches(|it: char| it.is_alphabetic() || it == '%')
                .parse::<f32>();
            let number = number.ok().filter(|it| it.abs() < 2000.0);
            match (name.as_str(), number) {
                ("color", _) => self.color = Color::of_html(value).unwrap_or(self.color),
                ("bgcolor" | "background" | "background-color", _) => {
                    self.background = Color::of_html(value)
                }
                ("face" | "font-family", _) => self.font.family = Family::named(value),
                ("font-weight", _) => self.font.is_bold = *value == "bold",
                ("font-style", _) => self.font.is_italic = *value == "italic",
                ("align" | "text-align", _) => {
                    self.alignment = ["left", "center", "right"]
                        .iter()
                        .position(|it| it.eq_ignore_ascii_case(value))
                        .unwrap_or(0) as f32
                        / 2.0;
                }
                ("width", Some(number)) if value.ends_with("px") => {
                    self.width = Some((number * CSS_PIXEL).round())
                }
                (side @ ("padding-top" | "padding-bottom"), Some(number))
                    if value.ends_with("px") =>
                {
                    self.padding[usize::from(side == "padding-bottom")] =
                        (number * CSS_PIXEL).trunc().max(0.0)
                }
                ("size", Some(by)) if value.starts_with(['+', '-']) => {
                    self.font.size = size(step + by as i32)
                }
                ("size", Some(number)) => self.font.size = size(number as i32 - 1),
                ("font-size", Some(number)) => {
                    let unit = match value
                        .trim_start_matches(|it: char| it.is_ascii_digit() || it == '.')
                    {
                        "px" => CSS_PIXEL,
                        "%" => self.font.size / 100.0,
                        "em" => self.font.size,
                        _ => 1.0,
                    };
                    self.font.size = (number * unit).round().clamp(0.0, 2000.0);
                }
                _ => {}
            }
        }
        self
    }
}

impl Line {
    fn gap(ascent: f32) -> Self {
        Self {
            ascent,
            ..Self::default()
        }
    }

    fn make_room(&mut self, ascent: f32, descent: f32) {
        (self.ascent, self.descent) = (self.ascent.max(ascent), self.descent.max(descent));
    }

    fn add_text(&mut self, html: &str, style: Style) {
        let words = Vec::from_iter(html.split_ascii_whitespace().map(decoded));
        let is_space = |it: char| it.is_ascii_whitespace();
        self.has_space_to_come |= html.starts_with(is_space);
        if words.is_empty() {
            return;
        }
        self.start(style);
        let (text, font) = (words.join(" "), style.font);
        let room = Rect::new(self.width, -font.ascent(), font.width(&text), font.height());
        self.marks
            .extend(style.background.map(|it| Mark::fill(room, it)));
        self.marks
            .push(Mark::text(&text, [self.width, 0.0], font, style.color));
        if style.is_underlined {
            self.marks.push(Mark::fill(
                Rect::new(room.x, 1.0, room.width, 1.0),
                style.color,
            ));
        }
        self.make_room(font.ascent(), font.descent());
        self.width += room.width;
        self.has_space_to_come = html.ends_with(is_space);
    }

    fn add_image(
        &mut self,
        settings: &[(String, &str)],
        style: Style,
        image: &dyn Fn(&str) -> Picture,
    ) {
        let get = |name: &str| Some(settings.iter().find(|it| it.0 == name)?.1);
        let picture = image(get("src").unwrap_or_default());
        let length =
            |name, own: f32| Some(f32::from(get(name)?.parse::<u16>().ok()?) / own.max(1.0));
        let Rect { width, height, .. } = picture.bounds;
        let scale = length("width", width)
            .or(length("height", height))
            .unwrap_or(1.0);
        let Rect {
            x,
            y,
            width,
            height,
        } = picture.bounds.scaled(scale);
        self.start(style);
        self.marks.push(Mark::group(
            picture.marks,
            scale,
            0.0,
            [self.width - x, -height - y],
        ));
        self.make_room(height, 0.0);
        self.width += width;
    }

    /// Gets ready for a text or an image.
    fn start(&mut self, style: Style) {
        if std::mem::take(&mut self.has_space_to_come) && !self.marks.is_empty() {
            self.width += style.font.width(" ");
        }
        (self.alignment, self.room) = (style.alignment, style.width.unwrap_or(0.0));
    }
}
