//! The conditions and scripts with which a module judges changes by hand, parsed.

use std::collections::HashMap;

use crate::script::ast::{Body, Condition, Statement, Type};
use crate::script::{Library, ScriptError};
use crate::text::say;
use crate::{ByHand, FieldType, GameData};

/// One sort of change by hand. Each but the last has the id of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HandChange<'a> {
    /// A change of the field with this id.
    Field(&'a str, &'a str),
    /// Bringing a piece into play.
    Placed(&'a str),
    /// A drag to another place.
    Moved(&'a str),
    /// Deleting a piece.
    Removed(&'a str),
    /// A move of the turn tracker.
    Turn,
}

/// The part of a [`ByHand`] that has a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookPart {
    /// [`ByHand::unless`]
    Unless,
    /// [`ByHand::script`]
    Script,
}

/// A [`ByHand`], parsed.
pub(super) struct Hook<'d> {
    pub source: &'d ByHand,
    pub unless: Option<Condition>,
    pub script: Option<Body>,
}

/// Every hook of a game.
pub(super) struct Hooks<'d> {
    pub all: HashMap<HandChange<'d>, Hook<'d>>,
    pub free_while: Option<Condition>,
}

impl<'d> Hooks<'d> {
    /// `None` if any has a mistake.
    pub fn parse(data: &'d GameData, library: &Library) -> Option<Self> {
        let mut sources = vec![(HandChange::Turn, data.audit.turn_by_hand.as_ref())];
        for (id, kind) in &data.audit.kinds {
            data.tables.get(id)?;
            let fields = kind.fields.iter();
            sources.extend(fields.map(|(field, it)| (HandChange::Field(id, field), Some(it))));
            sources.extend([
                (HandChange::Placed(id), kind.placed.as_ref()),
                (HandChange::Moved(id), kind.moved.as_ref()),
                (HandChange::Removed(id), kind.removed.as_ref()),
            ]);
        }
        let sources = sources
            .into_iter()
            .filter_map(|(change, it)| Some((change, it?)));
        let all = sources.map(|(change, it)| Some((change, change.parse(data, library, it).ok()?)));
        let free_while = data.audit.free_while.as_ref();
        let free_while = free_while.map(|text| library.audit_condition(data, &[], text));
        Some(Self {
            all: all.collect::<Option<_>>()?,
            free_while: free_while.transpose().ok()?,
        })
    }
}

/// The mistakes in the condition [`AuditData::free_while`](crate::AuditData::free_while).
pub fn check_free_while(data: &GameData, library: &Library, text: &str) -> Vec<ScriptError> {
    library
        .audit_condition(data, &[], text)
        .err()
        .unwrap_or_default()
}

impl HandChange<'_> {
    /// The mistakes in the condition and the script that judge this change.
    pub fn check(
        self,
        data: &GameData,
        library: &Library,
        source: &ByHand,
    ) -> Vec<(HookPart, ScriptError)> {
        self.parse(data, library, source).err().unwrap_or_default()
    }

    /// The variables that its condition and its script are given.
    fn variables(self, data: &GameData) -> Vec<(&'static str, Type)> {
        let this = |kind| ("this", Type::member_of(data, kind));
        match self {
            Self::Field(kind, field) => {
                let field = data.tables.get(kind).and_then(|it| it.fields.get(field));
                let was = match field.map(|field| &field.holds) {
                    Some(FieldType::Flag) => Type::Flag,
                    Some(FieldType::OneOf(table)) => Type::Row(table.clone()),
                    _ => Type::Number,
                };
                vec![this(kind), ("was", was)]
            }
            Self::Moved(kind) => vec![this(kind), ("was", Type::Word)],
            Self::Placed(kind) | Self::Removed(kind) => vec![this(kind)],
            Self::Turn => vec![("steps", Type::Number)],
        }
    }

    fn parse<'d>(
        self,
        data: &GameData,
        library: &Library,
        source: &'d ByHand,
    ) -> Result<Hook<'d>, Vec<(HookPart, ScriptError)>> {
        let variables = self.variables(data);
        let unless = source.unless.as_ref();
        let unless = unless.map(|text| library.audit_condition(data, &variables, text));
        let script = source.script.as_ref().map(|text| {
            let body = library.audit_script(data, &variables, text)?;
            match library.reaches(&body.block, needs_a_player) {
                true => Err(vec![cannot_be_imagined(text)]),
                false => Ok(body),
            }
        });
        match (unless.transpose(), script.transpose()) {
            (Ok(unless), Ok(script)) => Ok(Hook {
                source,
                unless,
                script,
            }),
            (unless, script) => {
                let unless = unless
                    .err()
                    .into_iter()
                    .flatten()
                    .map(|it| (HookPart::Unless, it));
                let script = script
                    .err()
                    .into_iter()
                    .flatten()
                    .map(|it| (HookPart::Script, it));
                Err(unless.chain(script).collect())
            }
        }
    }
}

/// Whether a statement does more than the audit can do by itself: warn, and work out what fields hold.
fn needs_a_player(statement: &Statement) -> bool {
    use Statement::{Advance, Ask, Discard, Draw, Move, Place, Remove, Roll, RollPool, Shuffle};
    matches!(
        statement,
        Roll { .. }
            | RollPool(..)
            | Ask(..)
            | Place { .. }
            | Move { .. }
            | Remove(_)
            | Draw { .. }
            | Discard(_)
            | Shuffle(_)
            | Advance
    )
}

fn cannot_be_imagined(script: &str) -> ScriptError {
    ScriptError {
        first: None,
        span: 0..script
            .trim_end()
            .find('\n')
            .unwrap_or(script.trim_end().len()),
        message: say!(
            "a script that judges a change by hand cannot roll, ask, advance, or place, move or remove pieces",
            "un guion que juzga un cambio a mano no puede tirar, preguntar, avanzar, ni colocar, mover o quitar fichas"
        ),
        hint: say!(
            "keep to `warn` and to setting fields, also in the routines that it calls",
            "limítate a `warn` y a dar valor a campos, también en las rutinas a las que llama"
        ),
    }
}
