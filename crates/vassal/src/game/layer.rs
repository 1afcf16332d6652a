//! The Layer trait in its two formats, as far as it affects names and properties.

use std::cell::OnceCell;

use crate::expression::CannotEvaluate;
use crate::sequence;
use crate::traits::{Trait, TraitKind, layer, old_layer};

/// A reader for a Layer trait in either format.
pub(super) struct Layer<'a> {
    source: &'a Trait,
    /// Each level's image and name, parsed on first use. There may be hundreds, and most lookups
    /// need none.
    levels: OnceCell<Vec<(String, String)>>,
}

impl<'a> Layer<'a> {
    pub(super) fn of(source: &'a Trait) -> Self {
        let levels = OnceCell::new();
        Self { source, levels }
    }

    fn is_old(&self) -> bool {
        self.source.kind() == TraitKind::OldLayer
    }

    /// Each level's image and name. Never empty.
    fn levels(&self) -> &[(String, String)] {
        self.levels.get_or_init(|| {
            if self.is_old() {
                let levels = self.source.get(old_layer::LEVELS);
                let levels = sequence::split(&levels, ';').map(|level| {
                    let mut parts = sequence::split(&level, ',');
                    (parts.text().into(), parts.text().into())
                });
                return levels.collect();
            }
            let mut names = self.source.list(layer::LEVEL_NAMES).into_iter();
            let images = self.source.get(layer::IMAGES);
            sequence::split(&images, ',')
                .map(|image| (image.into(), names.next().unwrap_or_default()))
                .collect()
        })
    }

    fn written_level(&self) -> i32 {
        let field = if self.is_old() {
            old_layer::LEVEL
        } else {
            layer::LEVEL
        };
        self.source.int(field)
    }

    /// The level in the save, from 1; negative when the layer is not active.
    fn saved(&self) -> i32 {
        let count = i32::try_from(self.levels().len()).unwrap_or(i32::MAX);
        self.written_level().clamp(-count, count)
    }

    pub(super) fn is_active(&self) -> bool {
        self.written_level() > 0
    }

    /// The layer's appearance when it was saved: its level's name, or else its image or number.
    pub(super) fn saved_appearance(&self) -> String {
        if !self.is_active() {
            return "off".into();
        }
        let words = [
            self.level_name(self.saved()).trim(),
            self.image(self.saved()).trim(),
        ];
        let word = words.into_iter().find(|word| !word.is_empty());
        word.map_or_else(|| self.saved().to_string(), String::from)
    }

    /// Whether any level has a name to give the piece.
    pub(super) fn has_names(&self) -> bool {
        let is_blank = || {
            self.source
                .get(layer::LEVEL_NAMES)
                .bytes()
                .all(|it| it == b',')
        };
        (self.is_old() || !is_blank()) && self.levels().iter().any(|(_, name)| !name.is_empty())
    }

    /// The level, which may follow an expression that `evaluate` works out.
    pub(super) fn level(
        &self,
        evaluate: impl FnOnce(&str) -> Result<String, CannotEvaluate>,
    ) -> Result<i32, CannotEvaluate> {
        let followed = self.source.get(layer::FOLLOW_EXPRESSION);
        if !self.source.flag(layer::FOLLOW) || followed.is_empty() {
            return Ok(self.saved());
        }
        let value = evaluate(&followed)?;
        let first = self.source.int(layer::FIRST_LEVEL);
        let Ok(value) = (if value.is_empty() {
            Ok(first)
        } else {
            value.parse::<i32>()
        }) else {
            return Ok(self.saved());
        };
        let level =
            (i64::from(value) - i64::from(first) + 1).clamp(1, self.levels().len() as i64) as i32;
        Ok(if self.is_active() { level } else { -level })
    }

    fn at(&self, level: i32) -> Option<&(String, String)> {
        self.levels()
            .get(usize::try_from(level).ok()?.checked_sub(1)?)
    }

    pub(super) fn image(&self, level: i32) -> &str {
        self.at(level).map_or("", |(image, _)| image)
    }

    /// The level's name, without the `+` that makes it a prefix or suffix.
    pub(super) fn level_name(&self, level: i32) -> &str {
        let name = self.at(level).map_or("", |(_, name)| name);
        name.strip_prefix('+')
            .or(name.strip_suffix('+'))
            .unwrap_or(name)
    }

    /// The piece's name with this layer's prefix, suffix or replacement.
    pub(super) fn rename(&self, level: i32, inner: String) -> String {
        let Some((_, name)) = self.at(level).filter(|(_, name)| !name.is_empty()) else {
            return inner;
        };
        let mut parts = sequence::split(name, '+');
        match (parts.text(), parts.next()) {
            (whole, None) => whole.into(),
            (before, Some(suffix)) if before.is_empty() => inner + &suffix,
            (prefix, Some(_)) => prefix.into_owned() + &inner,
        }
    }
}
