//! Gives a piece's property a value, as a player could.

use crate::Piece;
use crate::traits::{TraitKind, dynamic_property, layer, rotate};

impl Piece {
    /// Sets a Dynamic Property, a Layer's `_Active` or `_Level`, or a rotation's `_Facing`. Returns
    /// whether the piece has such a property, and that can take the value.
    pub fn set_property(&mut self, name: &str, value: &str) -> bool {
        let (stem, ending) = name.rsplit_once('_').unwrap_or_default();
        for each in self.traits_mut().iter_mut().rev() {
            let is_layer = each.kind() == TraitKind::Layer && each.get(layer::NAME) == stem;
            let from_one_to = |last: i32| value.parse().ok().filter(|it| (1..=last).contains(it));
            let (field, number) = match (each.kind(), ending) {
                (TraitKind::DynamicProperty, _) if each.get(dynamic_property::NAME) == name => {
                    return each.set(dynamic_property::VALUE, value).is_ok();
                }
                (_, "Active") if is_layer => {
                    let sign = value.parse().ok().map(|is_on| if is_on { 1 } else { -1 });
                    (
                        layer::LEVEL,
                        sign.map(|it| it * each.int(layer::LEVEL).saturating_abs()),
                    )
                }
                (_, "Level") if is_layer && !each.flag(layer::FOLLOW) => (
                    layer::LEVEL,
                    from_one_to(each.list(layer::IMAGES).len().max(1) as i32),
                ),
                (TraitKind::Rotate, "Facing") if each.get(rotate::NAME) == stem => (
                    rotate::ANGLE,
                    from_one_to(each.int(rotate::FACINGS)).map(|it| it - 1),
                ),
                _ => continue,
            };
            return number.is_some_and(|it| each.set(field, it).is_ok());
        }
        false
    }
}
