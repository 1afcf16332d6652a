//! Carries a saved piece's state over to a new definition of it.
//!
//! Refresh Counters keeps a trait's state only while its whole definition stays the same. Here a
//! trait is known by its kind and its name, so it may be reworded.

use std::borrow::Cow;

use crate::traits::{
    Field, Trait, TraitKind, area_of_effect, attachment, basic, dynamic_property, invisible, label,
    layer, mark_moved, mask, mat, movement_trail, property_sheet, report, rotate, spreadsheet,
};
use crate::{EncodeError, Piece, sequence};

/// The owner of a trait that hides nothing.
const NO_OWNER: &str = "null";
/// The traits that hide a piece: the field that says who may see it, and the one with its owner.
const HIDING: [(Field, Field); 2] = [
    (mask::ACCESS, mask::MASKED_BY),
    (invisible::ACCESS, invisible::HIDDEN_BY),
];

impl Piece {
    /// Takes the id of `old`, and the state of each trait that both pieces have. Gives the traits of
    /// `old` whose state players would miss, and for which this piece has no room.
    pub fn take_state_of<'a>(&mut self, old: &'a Self) -> Result<Vec<&'a Trait>, EncodeError> {
        if let Some(id) = old.id() {
            self.set_id(id.to_owned());
        }
        for field in [basic::PROPERTY_COUNT, basic::PROPERTIES] {
            self.traits_mut()[0].set(field, old.base().get(field))?;
        }
        let mut unpaired: Vec<_> = old.traits().iter().filter(|it| is_carried(it)).collect();
        let new = self.traits_mut().iter_mut();
        let mut waiting: Vec<_> = new.filter(|it| is_carried(it)).collect();
        let mut lost = Vec::new();
        // Traits that are unchanged pair first, so that a new one with no name displaces none.
        for is_same in [has_same_text, Trait::has_type_of, has_same_name] {
            for new in std::mem::take(&mut waiting) {
                match unpaired.iter().position(|old| is_same(new, old)) {
                    Some(index) => {
                        let old = unpaired.remove(index);
                        lost.extend((!take_state(new, old)?).then_some(old));
                    }
                    None => waiting.push(new),
                }
            }
        }
        // A piece that was in sight stays so, even if new ones now start hidden.
        for new in waiting
            .into_iter()
            .filter(|it| it.kind() == TraitKind::Mask)
        {
            new.set(mask::MASKED_BY, NO_OWNER)?;
        }
        lost.extend(unpaired.into_iter().filter(|old| would_be_missed(old)));
        Ok(lost)
    }

    /// The side that has masked or hidden the piece, unless that was done by password.
    pub fn hiding_side(&self) -> Option<String> {
        let mut hiding = self
            .traits()
            .iter()
            .flat_map(|each| HIDING.map(|fields| (each, fields)));
        hiding.find_map(|(each, fields)| hiding_side(each, fields))
    }

    /// Renames each side that has hidden the piece. `rename` never gets a player's password.
    pub fn rename_hiding_sides(
        &mut self,
        mut rename: impl FnMut(&str) -> Option<String>,
    ) -> Result<(), EncodeError> {
        for each in self.traits_mut() {
            for (access, owner) in HIDING {
                let side = hiding_side(each, (access, owner));
                if let Some(name) = side.and_then(|side| rename(&side)) {
                    each.set(owner, name)?;
                }
            }
        }
        Ok(())
    }

    /// Clears the piece's movement trails, whose points mean nothing on a redrawn map.
    pub fn clear_trails(&mut self) -> Result<(), EncodeError> {
        let traits = self.traits_mut().iter_mut();
        for trail in traits.filter(|it| it.kind() == TraitKind::MovementTrail) {
            trail.set(movement_trail::POINTS, "")?;
            trail.set(movement_trail::POINT_COUNT, 0)?;
        }
        Ok(())
    }
}

fn hiding_side(each: &Trait, (access, owner): (Field, Field)) -> Option<String> {
    let by_side = each.kind() == owner.kind && each.get(access).starts_with("side");
    Some(each.raw(owner).into_owned()).filter(|it| by_side && it != NO_OWNER)
}

/// Whether play changes the trait's state. A Marker's, or a fixed label's, is part of its definition.
fn is_carried(each: &Trait) -> bool {
    use TraitKind::*;
    each.has_player_state()
        || matches!(
            each.kind(),
            AreaOfEffect | Attachment | MarkMoved | Mat | MatCargo | MovementTrail | SendToLocation
        )
        || each.kind() == Report && !each.get(report::CYCLE_FORMATS).is_empty()
        || each.kind() == Layer && each.normalized(layer::ALWAYS_ACTIVE) == "false"
}

fn would_be_missed(each: &Trait) -> bool {
    match each.kind() {
        TraitKind::Mask => each.raw(mask::MASKED_BY) != NO_OWNER,
        TraitKind::Invisible => each.raw(invisible::HIDDEN_BY) != NO_OWNER,
        TraitKind::MarkMoved => each.flag(mark_moved::MOVED),
        TraitKind::Rotate => degrees(each) != 0.0,
        _ => each.has_player_state(),
    }
}

fn has_same_text(new: &Trait, old: &Trait) -> bool {
    new.type_text() == old.type_text()
}

fn has_same_name(new: &Trait, old: &Trait) -> bool {
    // Vassal saves a layer of the old format in the new one.
    let is_alike =
        new.id() == old.id() || (new.kind(), old.kind()) == (TraitKind::OldLayer, TraitKind::Layer);
    is_alike && name(new).is_some_and(|name_now| Some(name_now) == name(old))
}

/// What tells a trait from others of its kind. `None` if its state fits only the same definition.
fn name(each: &Trait) -> Option<Cow<'_, str>> {
    use TraitKind::*;
    Some(match each.kind() {
        AreaOfEffect => each.get(area_of_effect::NAME),
        Attachment => each.get(attachment::NAME),
        DynamicProperty => each.get(dynamic_property::NAME),
        Label => each.get(label::DESCRIPTION),
        Layer => each.get(layer::NAME),
        Mat => each.get(mat::NAME),
        Rotate => each.get(rotate::NAME),
        // An owner is a side under one kind of access, and a password under another.
        Mask => Cow::Borrowed(owner_type(&each.get(mask::ACCESS))),
        Invisible => Cow::Borrowed(owner_type(&each.get(invisible::ACCESS))),
        Spreadsheet => format!(
            "{}x{}",
            each.int(spreadsheet::ROWS),
            each.int(spreadsheet::COLUMNS)
        )
        .into(),
        MarkMoved | MatCargo | MovementTrail | OldLayer | PropertySheet | RestrictedAccess
        | Unknown => Cow::Borrowed(""),
        _ => return None,
    })
}

fn owner_type(access: &str) -> &'static str {
    if access.starts_with("side") {
        "side"
    } else {
        "player"
    }
}

/// Gives `new` the state of `old`, or the nearest that it can hold. Returns whether that is exact.
fn take_state(new: &mut Trait, old: &Trait) -> Result<bool, EncodeError> {
    let facings = new.int(rotate::FACINGS).max(1);
    match new.kind() {
        TraitKind::Rotate if facings == old.int(rotate::FACINGS) => {}
        TraitKind::Rotate if facings == 1 => {
            return new.set(rotate::ANGLE, -degrees(old)).map(|()| true);
        }
        TraitKind::Rotate => {
            let steps = degrees(old) * f64::from(facings) / 360.0;
            new.set(rotate::ANGLE, steps.round() as i32 % facings)?;
            return Ok((steps - steps.round()).abs() < 1e-6);
        }
        TraitKind::PropertySheet => return take_rows(new, old),
        TraitKind::Layer
            if old.int(layer::LEVEL).unsigned_abs() as usize
                > new.list(layer::IMAGES).len().max(1) =>
        {
            return Ok(false);
        }
        _ => {}
    }
    new.set_state_text(old.state_text().into());
    Ok(true)
}

/// Gives each row of a Property Sheet the value of the old row with its name, or else of the one in
/// its place if the rows were only reworded. Returns whether every value found a row.
fn take_rows(new: &mut Trait, old: &Trait) -> Result<bool, EncodeError> {
    let split = |sheet: &Trait, field| {
        Vec::from_iter(sequence::split(&sheet.get(field), '~').map(String::from))
    };
    let (rows, old_rows) = (
        split(new, property_sheet::DEFINITION),
        split(old, property_sheet::DEFINITION),
    );
    let (mut values, mut old_values) = (
        split(new, property_sheet::VALUES),
        split(old, property_sheet::VALUES),
    );
    values.resize(rows.len(), String::new());
    old_values.resize(old_rows.len(), String::new());
    for (index, (row, value)) in rows.iter().zip(&mut values).enumerate() {
        let is_reworded = rows.len() == old_rows.len() && !rows.contains(&old_rows[index]);
        if let Some(source) = old_rows
            .iter()
            .position(|it| it == row)
            .or(is_reworded.then_some(index))
        {
            *value = std::mem::take(&mut old_values[source]);
        }
    }
    new.set(property_sheet::VALUES, sequence::join(values, '~')?)?;
    Ok(old_values.iter().all(String::is_empty))
}

/// How far a Can Rotate trait has turned clockwise. It stores a facing's number or, if it turns
/// freely, degrees the other way.
pub(crate) fn degrees(rotation: &Trait) -> f64 {
    let stored: f64 = rotation.get(rotate::ANGLE).parse().unwrap_or(0.0);
    match rotation.int(rotate::FACINGS) {
        ..=1 => -stored,
        facings => stored * 360.0 / f64::from(facings),
    }
    .rem_euclid(360.0)
}
