//! What a module tells the audit: its named rules, and which changes by hand break them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Field, GameData};
use crate::{Severity, Text};

/// The first part of the ids of a module's own rules, unless it chooses another.
pub const DEFAULT_PREFIX: &str = "house";

/// The part of a game's data that only the audit uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AuditData {
    /// Whether the module records all that a replay needs. One of rule data format 1 does not.
    pub is_replayable: bool,
    /// The first part of the ids of the module's own rules, if it is not `house`.
    pub prefix: Option<String>,
    /// The condition under which anything may be changed by hand, as while a game is set up.
    pub free_while: Option<String>,
    /// Every rule that the module declares, by id.
    pub rules: IndexMap<String, NamedRule>,
    /// How a move of the turn tracker by hand is judged.
    pub turn_by_hand: Option<ByHand>,
    /// What each kind of piece tells the audit, by the kind's id.
    pub kinds: IndexMap<String, KindAudit>,
}

/// A rule that a module declares, with its page in the manual.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct NamedRule {
    /// The severity of a breach, unless a script gives another.
    pub severity: Severity,
    /// The rule in one sentence.
    pub summary: Option<Text>,
    /// How the rule is applied, with an example.
    pub explanation: Option<Text>,
    /// What to do instead of a change by hand that breaks the rule.
    pub hint: Option<Text>,
}

impl Default for NamedRule {
    fn default() -> Self {
        Self {
            severity: Severity::Error,
            summary: None,
            explanation: None,
            hint: None,
        }
    }
}

/// What a kind of piece tells the audit. Whatever has no [`ByHand`] is allowed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct KindAudit {
    /// The values that the audit keeps for each piece, and that Vassal never sees.
    pub remembers: IndexMap<String, Field>,
    /// How a change of each field is judged.
    pub fields: IndexMap<String, ByHand>,
    /// How bringing a piece into play is judged.
    pub placed: Option<ByHand>,
    /// How a drag to another place is judged.
    pub moved: Option<ByHand>,
    /// How deleting a piece is judged.
    pub removed: Option<ByHand>,
}

/// How one sort of change by hand is judged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ByHand {
    /// The id of the rule that the change breaks.
    pub breaks: Option<String>,
    /// The condition under which it breaks none after all.
    pub unless: Option<String>,
    /// The script that says what the change amounts to.
    pub script: Option<String>,
}

impl ByHand {
    /// Whether the change is a fault in itself, and not only for what its script finds.
    pub fn is_forbidden(&self) -> bool {
        self.breaks.is_some() || self.script.is_none()
    }
}

impl AuditData {
    /// Whether the module tells the audit nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl GameData {
    /// The id that the findings of the module's rule `id` carry.
    pub fn rule_id(&self, id: &str) -> String {
        let prefix = self.audit.prefix.as_deref().unwrap_or(DEFAULT_PREFIX);
        format!("{prefix}/{id}")
    }
}
