//! Reads `numbering`: how a grid's cells are named.

use std::collections::HashSet;

use liege_art::map::GridPlan;
use liege_reader::{ErrorCode, Node, RawValue, Reader, Section};
use liege_rules::{Grid, say};

use crate::game::{AxisNumbering, NumberStyle};

const KEYS: &[&str] = &[
    "first_column",
    "first_row",
    "start",
    "row_first",
    "separator",
    "prefix",
    "skip",
    "shown",
];
const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];
const SEPARATORS: [&str; 5] = ["", ".", "-", ",", ":"];

pub struct Numbering {
    pub cells: Grid,
    pub axes: [AxisNumbering; 2],
    pub is_shown: bool,
}

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, plan: GridPlan) -> Option<Numbering> {
    let digits = NumberStyle::Digits(if plan.columns.max(plan.rows) > 99 {
        3
    } else {
        2
    });
    let usual = if plan.tiling.is_hexes() {
        [(digits, 1); 2]
    } else {
        [(NumberStyle::Capitals, 0), (NumberStyle::Digits(1), 1)]
    };
    let mut numbering = Numbering {
        cells: Grid::default(),
        axes: usual.map(|(style, first)| AxisNumbering {
            style,
            first,
            backwards: false,
            skip: Vec::new(),
        }),
        is_shown: true,
    };
    let errors_before = reader.error_count();
    if let Some(section) = node.and_then(|node| reader.section(node, KEYS)) {
        numbering.apply_options(reader, &section);
    }
    numbering.cells.columns = numbering.axes[0].names(plan.columns);
    numbering.cells.rows = numbering.axes[1].names(plan.rows);

    let mut seen = HashSet::new();
    let twice = numbering
        .cells
        .names()
        .find(|name| !seen.insert(name.clone()));
    if let Some((name, node)) = twice.zip(node) {
        reader.error(
            ErrorCode::DuplicateId,
            node.span,
            say!(
                "this numbering calls two places `{name}`",
                "esta numeración llama `{name}` a dos casillas"
            ),
            say!(
                "add separator = \".\", or start from \"01\" instead of \"1\"",
                "añade separator = \".\", o empieza en \"01\" en vez de \"1\""
            ),
        );
    }
    (reader.error_count() == errors_before).then_some(numbering)
}

impl Numbering {
    fn apply_options(&mut self, reader: &mut Reader<'_>, section: &Section<'_>) {
        let what = say!("a corner", "una esquina");
        let start = section
            .get("start")
            .and_then(|node| reader.choice(node, &what, CORNERS));
        let axes = [("first_column", "right"), ("first_row", "bottom")];
        for (count, (key, far_side)) in self.axes.iter_mut().zip(axes) {
            if let Some(first) = section.get(key).and_then(|node| first(reader, node)) {
                (count.style, count.first) = first;
            }
            count.backwards = start.is_some_and(|corner| corner.contains(far_side));
        }
        let skipped = match section.get("skip") {
            Some(node) if !matches!(node.raw, RawValue::List(_)) => std::slice::from_ref(node),
            list => reader.list(list),
        };
        for node in skipped {
            self.skip(reader, node);
        }
        self.cells.row_first = section.flag(reader, "row_first").unwrap_or_default();
        self.is_shown = section.flag(reader, "shown").unwrap_or(true);
        let prefix = section.get("prefix").and_then(|node| reader.id(node));
        self.cells.prefix = prefix.unwrap_or_default();
        if let Some((node, text)) =
            (section.get("separator")).and_then(|it| Some((it, reader.string(it)?)))
        {
            if !SEPARATORS.contains(&text) {
                let expected = say!("one of . - , :", "uno de . - , :");
                reader.wrong_type::<()>(node, expected, "\".\"");
            }
            self.cells.separator = text.to_owned();
        }
    }

    fn skip(&mut self, reader: &mut Reader<'_>, node: &Node) {
        let Some(name) = reader.word(node) else {
            return;
        };
        let mut is_known = false;
        for count in &mut self.axes {
            is_known |= count.skip.contains(&name);
            if count.names(400).contains(&name) {
                count.skip.push(name.clone());
                is_known = true;
            }
        }
        if !is_known {
            reader.error(
                ErrorCode::DanglingReference,
                node.span,
                say!(
                    "no column or row would be called `{name}`",
                    "ninguna columna ni fila se llamaría `{name}`"
                ),
                say!(
                    "write it as the numbering does, as in: skip = \"I\"",
                    "escríbelo como la numeración, por ejemplo: skip = \"I\""
                ),
            );
        }
    }
}

/// Reads an axis's style and starting number from its first name: `1`, `"01"`, `"A"`.
fn first(reader: &mut Reader<'_>, node: &Node) -> Option<(NumberStyle, i32)> {
    let name = reader.word(node)?;
    let digits = name.trim_start_matches('-');
    let letters = |a: u8| i32::from(digits.as_bytes()[0] - a) + 26 * (name.len() as i32 - 1);
    let is_one_letter =
        (1..=3).contains(&name.len()) && name.bytes().all(|it| it == name.as_bytes()[0]);
    match (name.parse(), name.bytes().next()) {
        (Ok(number), _) if digits.len() <= 4 && !name.starts_with('+') => {
            let padded = if digits.starts_with('0') {
                digits.len()
            } else {
                1
            };
            Some((NumberStyle::Digits(padded), number))
        }
        (_, Some(b'A'..=b'Z')) if is_one_letter => Some((NumberStyle::Capitals, letters(b'A'))),
        (_, Some(b'a'..=b'z')) if is_one_letter => Some((NumberStyle::SmallLetters, letters(b'a'))),
        _ => reader.wrong_type(
            node,
            say!("a number or a letter", "un número o una letra"),
            "\"01\", \"1\", \"A\"",
        ),
    }
}
