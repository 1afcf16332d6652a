//! Generates what happens each time that a player opens a game: the chat gives the scenario's
//! briefing, the map turns to the player's own side, and the sheets get room for their lines.
//!
//! No component of Vassal 3.6 moves the view or sizes a window without a step in the log, so an
//! expression calls Vassal's own methods, which change only this player's screen.

use liege_rules::script::ast::TextPart;
use liege_rules::{SCENARIO, Text, say};

use super::beanshell::{IS_KNOWN, MODULE, done, evaluated, look_up};
use super::component::Component;
use super::roles;
use super::translations::{Translations, in_all_languages};
use crate::game::{Game, SIDES, Scenario, SheetWindow};

const SHEET_HEIGHT: u32 = 520;
const WIDEST_SHEET: usize = 1320;
/// The room for a sheet's margins, its scroll bar and the indents of its tree.
const SHEET_MARGINS: usize = 100;
const LETTER_WIDTH: usize = 6;
/// The letters that a value in a sheet's line is taken to have.
const LETTERS_IN_A_NAME: usize = 10;
const LETTERS_IN_A_NUMBER: usize = 3;

/// A component that writes `report` in the chat as a game opens, unless it comes out empty.
pub fn on_opening(name: &str, report: &str) -> Component {
    // Only its report matters. With no key to send, it looks at no piece.
    Component::new("module.StartupGlobalKeyCommand")
        .with("name", format!("liege {name}"))
        .with("reportFormat", evaluated(report))
}

/// Whether a scenario's games need to remember which it is, in [`SCENARIO`].
pub fn is_remembered(scenario: &Scenario) -> bool {
    let opening = &scenario.opening;
    opening.briefing.is_some() || opening.centre.is_some() || !scenario.sides.is_empty()
}

pub fn components(game: &Game, translations: &mut Translations<'_>) -> Vec<Component> {
    let mut calls = Vec::from_iter(centre_the_view(game, translations));
    for (id, sheet) in &game.sheets {
        calls.push(size_a_sheet(game, id, sheet, translations));
    }
    let mut components = briefings(game, translations);
    if !calls.is_empty() {
        let report = format!("{IS_KNOWN}&&{}?\"\":\"\"", calls.join("&&"));
        components.push(on_opening("windows", &report));
    }
    components
}

/// The value of [`SCENARIO`] in the games of the scenario `id`. It can never be taken for a number.
pub fn stored_id(id: &str) -> String {
    format!("_{id}")
}

/// The briefing for all, and then each side's, which a referee or a solitaire player gets too.
fn briefings(game: &Game, translations: &mut Translations<'_>) -> Vec<Component> {
    let mut components = Vec::new();
    let common = game.scenarios.iter().filter_map(|(id, scenario)| {
        let (name, text) = (&scenario.name, scenario.opening.briefing.as_ref()?);
        let line = say!(
            "› {name}. {text}",
            "› {name}. {text}",
            name = name,
            text = text
        );
        Some((stored_id(id), line))
    });
    let common = Vec::from_iter(common);
    if !common.is_empty() {
        let lines = translations.lookup("briefing", common);
        components.push(on_opening("briefing", &look_up(&lines, SCENARIO)));
    }
    for (side, name) in game.playable_sides() {
        let lines = game.scenarios.iter().filter_map(|(id, scenario)| {
            let text = scenario.sides.get(side)?.briefing.as_ref()?;
            let line = say!(
                "› {name}: {text}",
                "› {name}: {text}",
                name = name,
                text = text
            );
            Some((stored_id(id), line))
        });
        let lines = Vec::from_iter(lines);
        if lines.is_empty() {
            continue;
        }
        let lines = translations.lookup(&format!("briefing of {side}"), lines);
        let player = look_up(&translations.ids_by_name(SIDES), "PlayerSide");
        let is_told = format!("\"_\"+{player}==\"_{side}\"||{}", roles::sees_all());
        let report = format!("{is_told}?{}:\"\"", look_up(&lines, SCENARIO));
        components.push(on_opening(&format!("briefing of {side}"), &report));
    }
    components
}

/// The call that scrolls the main map to where the scenario opens for the player.
fn centre_the_view(game: &Game, translations: &mut Translations<'_>) -> Option<String> {
    let mut points = Vec::new();
    for (id, scenario) in &game.scenarios {
        let own = |side: &str| scenario.sides.get(side).and_then(|it| it.centre);
        let common = scenario.opening.centre;
        let first = scenario.sides.values().find_map(|it| it.centre);
        let sides = game
            .playable_sides()
            .map(|(side, _)| (side, own(side).or(common)));
        for (side, point) in sides.chain([("", common.or(first))]) {
            points.extend(point.map(|point| (format!("{}.{side}", stored_id(id)), point)));
        }
    }
    let (_, main) = game.maps.first().filter(|_| !points.is_empty())?;
    let player = look_up(&translations.ids_by_name(SIDES), "PlayerSide");
    let [x, y] = [0, 1].map(|axis| {
        let values = points.iter();
        let values = values.map(|(key, at)| (key, [at.x, at.y][axis].to_string().into()));
        let values = translations.lookup(&format!("opens at {axis}"), values);
        look_up(&values, &format!("{SCENARIO}+\".\"+{player}"))
    });
    let name = as_argument("main map", main.name.get(game.language()), translations);
    // The window has only just been given its size, and must be laid out before it can scroll.
    let lay_out = done(&format!("{MODULE}.getPlayerWindow().validate()"));
    let scroll = done(&format!(
        "VASSAL.build.module.Map.getMapById({name}).centerAt(new Point({x},{y}))"
    ));
    Some(format!("(\"_\"+{x}==\"_\"||{lay_out}&&{scroll})"))
}

/// The call that makes a sheet's window as wide as its lines. Vassal opens it 250 pixels wide.
fn size_a_sheet(
    game: &Game,
    id: &str,
    sheet: &SheetWindow,
    translations: &mut Translations<'_>,
) -> String {
    let letters = |part: &TextPart| match part {
        TextPart::Words(words) => words.chars().count(),
        TextPart::Text { .. } | TextPart::TypedName { .. } | TextPart::Word(_) => LETTERS_IN_A_NAME,
        _ => LETTERS_IN_A_NUMBER,
    };
    let lines = sheet.line.values();
    let letters = lines.map(|line| line.parts.iter().map(letters).sum::<usize>());
    let picture = game.kinds[&sheet.kind].size[0] as usize / 2;
    let width = SHEET_MARGINS + picture + LETTER_WIDTH * letters.max().unwrap_or_default();
    let preference = format!("Inventory.{}", in_all_languages(game, &sheet.name));
    let preference = as_argument(&format!("bounds of {id}"), &preference, translations);
    let bounds = format!("{MODULE}.getPrefs().getOption({preference})");
    done(&format!(
        "{bounds}.setValue(new Rectangle({bounds}.getValue().getLocation(),\
         new Dimension({},{SHEET_HEIGHT})))",
        width.min(WIDEST_SHEET)
    ))
}

/// The expression for a designer's text as a Java string, even if it looks like a number.
fn as_argument(name: &str, text: &str, translations: &mut Translations<'_>) -> String {
    let message = translations.message(name, &Text::from(format!("_{text}")));
    format!("GetProperty(\"{message}\").substring(1)")
}
