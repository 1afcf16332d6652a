//! Generates the traits that hold whether a piece is turned, hidden, moved, or waiting to arrive.
//!
//! Like [`store`](super::common_traits::store), none has a menu entry or a shortcut of its own, so
//! that Refresh Counters keeps its state when the designer changes those.

use liege_rules::script::ast::hidden_name;
use liege_rules::{HIDDEN, Text, say};
use liege_vassal::Key;
use liege_vassal::traits::{
    Trait, TraitKind, area_of_effect, label, mark_moved, mask, movement_trail, rotate,
};

use super::beanshell;
use super::component::Component;
use super::keys::key;
use super::properties::{DUE, RANGE};
use crate::drawing::{hidden_overlay_image, icon};
use crate::game::{Command, Game, InitialPieceState, Kind, Place, SIDES};

/// The key that operates the trait behind a command.
pub fn toggle_key(command: Command) -> Key {
    key("switch", command.id())
}

/// The value of [`ENTRY`](super::properties::ENTRY) for a piece that enters at `place`.
pub fn entry_value(place: &Place) -> String {
    format!("{}.{}", place.map, place.id)
}

/// The condition that one of Vassal's own flags is set. It is false for a piece that lacks the
/// flag.
pub fn flag_is_set(flag: &str) -> String {
    beanshell::holds(flag, Some(&liege_rules::Value::Flag(true)))
}

pub fn is_hidden() -> String {
    flag_is_set(HIDDEN)
}

pub fn is_hidden_from_me() -> String {
    flag_is_set("Obscured")
}

/// The name that other players see for a hidden piece of this kind.
pub fn masked_name(game: &Game, kind: &str) -> Text {
    match game.decks_of(kind).next() {
        Some(_) => say!("hidden card", "carta oculta"),
        None => hidden_name(),
    }
}

/// The traits that go directly around the picture: rotation, range and mask. A mask covers only the
/// traits inside it, which here leaves out the piece's values and its logic, so that scripts can
/// still reach a hidden piece.
pub fn picture_traits(
    game: &Game,
    id: &str,
    initial_state: &InitialPieceState,
    masked: Option<(&str, &str)>,
) -> Vec<Trait> {
    let built_ins = &game.kinds[id].built_ins;
    let turn = built_ins.facings.map(|facings| {
        Trait::new(TraitKind::Rotate)
            .with(rotate::FACINGS, facings)
            .with(rotate::CLOCKWISE_KEY, toggle_key(Command::TurnRight))
            .with(rotate::COUNTERCLOCKWISE_KEY, toggle_key(Command::TurnLeft))
            .with(rotate::ANGLE, initial_state.turned)
    });
    let range = built_ins.range.as_ref().map(|_| {
        Trait::new(TraitKind::AreaOfEffect)
            .with(area_of_effect::COLOUR, [255_u8, 120, 0])
            .with(area_of_effect::ALWAYS_ACTIVE, false)
            .with(area_of_effect::COMMAND, "")
            .with(area_of_effect::KEY, toggle_key(Command::Range))
            .with(area_of_effect::FIXED_RADIUS, false)
            .with(area_of_effect::RADIUS_PROPERTY, RANGE)
    });
    let mask = masked.map(|(image, name)| {
        let owner = initial_state
            .hidden_by
            .as_ref()
            .map(|side| game.table(SIDES).rows[side].name.get(game.language()));
        Trait::new(TraitKind::Mask)
            .with(mask::KEY, toggle_key(Command::Hide))
            .with(mask::IMAGE, image)
            .with(mask::COMMAND, "")
            .with(mask::STYLE, format!("G{}", hidden_overlay_image(id)))
            .with(mask::MASKED_NAME, name)
            .with(mask::ACCESS, "side:")
            .with(mask::MASKED_BY, owner.unwrap_or("null"))
    });
    [turn, range, mask].into_iter().flatten().collect()
}

/// The traits that everyone sees, even on a hidden piece.
pub fn public_traits(kind: &Kind) -> Vec<Trait> {
    let [width, height] = kind.size.map(|side| (side / 2).cast_signed());
    let can = |command| kind.built_ins.can(command);
    let due = can(Command::Enter).then(|| {
        Trait::new(TraitKind::Label)
            .with(label::COMMAND, "")
            .with(label::FONT_FAMILY, "SansSerif")
            .with(label::FONT_STYLE, 1)
            .with(label::FONT_SIZE, 12)
            .with(label::BACKGROUND, [251_u8, 247, 236])
            .with(label::NAME_FORMAT, "$pieceName$")
            .with(label::TEXT, format!("${DUE}$"))
    });
    let moved = can(Command::Moved).then(|| {
        Trait::new(TraitKind::MarkMoved)
            .with(mark_moved::IMAGE, icon("moved"))
            .with(mark_moved::X_OFFSET, width - 14)
            .with(mark_moved::Y_OFFSET, 11 - height)
            .with(mark_moved::COMMAND, "")
            .with(mark_moved::KEY, toggle_key(Command::Moved))
            .with(mark_moved::MARK_COMMAND, "")
            .with(mark_moved::UNMARK_COMMAND, "")
    });
    let trail = can(Command::Trail).then(|| {
        Trait::new(TraitKind::MovementTrail)
            .with(movement_trail::KEY, toggle_key(Command::Trail))
            .with(movement_trail::COMMAND, "")
            .with(movement_trail::INITIALLY_VISIBLE, true)
            .with(movement_trail::VISIBLE_TO_ALL, true)
            .with(movement_trail::RADIUS, 6)
            .with(movement_trail::FILL_COLOUR, [255_u8, 210, 63])
            .with(movement_trail::LINE_COLOUR, [51_u8, 48, 46])
            .with(movement_trail::UNSELECTED_OPACITY, 60)
            .with(movement_trail::LINE_WIDTH, "3.0")
            .with(movement_trail::VISIBLE, true)
    });
    [due, moved, trail].into_iter().flatten().collect()
}

/// Makes a map mark the pieces that move on it, if any kind shows marks or trails, and adds a
/// button to clear them.
pub fn with_move_marking(game: &Game, map: Component) -> Component {
    if !game.has_command(Command::Moved) && !game.has_command(Command::Trail) {
        return map.with("markMoved", "Never");
    }
    let tooltip = say!(
        "Clear the marks and trails of the pieces that have moved",
        "Quitar las marcas y los rastros de las fichas movidas"
    );
    map.with("markMoved", "Always")
        .with("markUnmovedIcon", icon("unmoved"))
        .with_translated("markUnmovedTooltip", tooltip)
}
