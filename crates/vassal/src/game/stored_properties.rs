//! The properties that a trait stores directly, which need no evaluation.

use crate::traits::{
    Trait, TraitKind, area_of_effect, basic, basic_name, dynamic_property, invisible, mark_moved,
    marker, mask, mat, property_sheet, rotate, translatable_message,
};
use crate::{Piece, sequence};

impl Piece {
    /// The value of a property that a trait stores, such as a Marker or a Dynamic Property.
    pub fn stored_property(&self, name: &str) -> Option<String> {
        let mut all = self.traits().iter().flat_map(stored_properties);
        all.rfind(|it| it.0 == name).map(|it| it.1)
    }
}

/// The names and values of a trait's stored properties. If two have the same name, the later wins.
pub(super) fn stored_properties(each: &Trait) -> Vec<(String, String)> {
    let pair = |name: &str, value: &str| (name.to_owned(), value.to_owned());
    let one = |name: &str, value: &str| vec![pair(name, value)];
    match each.kind() {
        TraitKind::Basic => {
            let persistent = each.get(basic::PROPERTIES);
            let mut fields = sequence::split(&persistent, ';');
            let pairs = (0..each.int(basic::PROPERTY_COUNT))
                .map_while(|_| Some(pair(&fields.next()?, &fields.text())));
            pairs
                .chain([pair("BasicName", &each.get(basic::NAME))])
                .collect()
        }
        TraitKind::BasicName => one("BasicName", &each.get(basic_name::NAME)),
        TraitKind::Marker => {
            let mut values = each.list(marker::VALUES).into_iter();
            let names = each.list(marker::NAMES).into_iter();
            let mut pairs: Vec<_> = names
                .map(|name| (name, values.next().unwrap_or_default()))
                .collect();
            pairs.reverse();
            pairs
        }
        TraitKind::DynamicProperty => one(
            &each.get(dynamic_property::NAME),
            &each.get(dynamic_property::VALUE),
        ),
        TraitKind::TranslatableMessage => one(
            &each.get(translatable_message::NAME),
            &each.get(translatable_message::MESSAGE),
        ),
        TraitKind::MarkMoved => one("Moved", &each.flag(mark_moved::MOVED).to_string()),
        TraitKind::Mask => one(
            "ObscuredToOthers",
            &(each.get(mask::MASKED_BY) != "null").to_string(),
        ),
        TraitKind::Invisible => one(
            "InvisibleToOthers",
            &(each.get(invisible::HIDDEN_BY) != "null").to_string(),
        ),
        TraitKind::Mat => vec![
            pair("MatName", &each.get(mat::NAME)),
            pair("MatNumCargo", &each.get(mat::COUNT)),
        ],
        TraitKind::AreaOfEffect => {
            let active =
                each.flag(area_of_effect::ALWAYS_ACTIVE) || each.flag(area_of_effect::ACTIVE);
            one(
                &format!("{}_Active", each.get(area_of_effect::NAME)),
                &active.to_string(),
            )
        }
        TraitKind::Rotate => rotation_properties(each),
        TraitKind::PropertySheet => property_sheet_values(each),
        _ => Vec::new(),
    }
}

fn rotation_properties(each: &Trait) -> Vec<(String, String)> {
    let (name, (facing, degrees)) = (each.get(rotate::NAME), facing_and_degrees(each));
    vec![
        (format!("{name}_Facing"), facing.to_string()),
        (format!("{name}_Degrees"), degrees.to_string()),
    ]
}

pub(super) fn facing_and_degrees(each: &Trait) -> (i32, i64) {
    let facings = each.int(rotate::FACINGS).max(1);
    let facing = each.int(rotate::ANGLE).clamp(0, facings - 1);
    let degrees = match facings {
        1 => each.get(rotate::ANGLE).parse::<f64>().unwrap_or(0.0).abs(),
        _ => f64::from(facing) * (360.0 / f64::from(facings)),
    };
    (facing + 1, degrees.round() as i64 % 360)
}

/// The names and values of a Property Sheet's rows. Each row's definition is a digit for its type
/// and then its name.
fn property_sheet_values(each: &Trait) -> Vec<(String, String)> {
    let (definition, values) = (
        each.get(property_sheet::DEFINITION),
        each.get(property_sheet::VALUES),
    );
    let mut values = sequence::split(&values, '~');
    let rows = sequence::split(&definition, '~').filter_map(|row| {
        let (row_type, name) = row.split_at_checked(1)?;
        let value = values.text();
        // Tick marks are stored as `ticked/total`.
        let ticked = value
            .split_once('/')
            .filter(|_| matches!(row_type, "3" | "4" | "5" | "6"));
        Some((
            name.to_owned(),
            ticked.map_or(&*value, |(ticked, _)| ticked).to_owned(),
        ))
    });
    rows.collect()
}
