//! Decides how a menu offers each scripted action, and compiles the conditions that hide it.

use indexmap::IndexSet;
use liege_rules::script::ast::{Condition, Expr, Operator, Scalar};

use super::{Compiler, NeedsMachine, needs_machine};
use crate::compile::error::Refusal;
use crate::compile::requests::MAX_SUBMENU_ROWS;
use crate::game::Script;
use crate::source::Origins;

/// The most rows that get entries of their own, outside a submenu.
const MAX_LOOSE_ROWS: usize = 3;

/// The most entries that a kind's scripts have, before its longest submenus become prompts.
const MAX_ENTRIES: usize = 32;

/// The longest condition that a piece carries to hide a list with nothing in it.
const MAX_CONDITION: usize = 600;

/// How a menu offers an action.
pub struct Offer {
    pub form: Form,
    /// Each entry's choice, which may be empty, and the conditions of which any hides it.
    pub entries: Vec<(String, Vec<Hide>)>,
}

/// Vassal cannot hide a submenu, so only choices that are never all hidden get one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An entry, or one for each row.
    Entries,
    /// A submenu, with an entry for each row.
    Submenu,
    /// One entry, which asks for the row.
    Prompt,
}

/// A condition under which an entry is hidden.
#[derive(Clone, PartialEq, Eq)]
pub struct Hide {
    pub condition: String,
    opposite: String,
}

/// Whether some entry is always shown, given what hides each.
pub fn is_never_empty(entries: &[&[Hide]]) -> bool {
    let has_only = |wanted: &str| {
        entries
            .iter()
            .any(|it| matches!(it, [only] if only.condition == wanted))
    };
    entries.iter().any(|hides| match hides {
        [] => true,
        [only] => has_only(&only.opposite),
        _ => false,
    })
}

impl Offer {
    fn ask_instead(&mut self) {
        self.entries = vec![(String::new(), all_hidden(&self.entries))];
        self.form = Form::Prompt;
    }
}

impl<'g> Compiler<'_, 'g> {
    /// How a kind's menu offers each of its scripted actions.
    pub(super) fn offers(&mut self, kind: &str) -> Result<Vec<(&'g str, Offer)>, Refusal> {
        let mut offers = Vec::new();
        for (id, action) in &self.game.kinds[kind].actions {
            let offer = action.script.as_ref().map(|script| self.offer(script));
            let refusal = |NeedsMachine| needs_machine(&Origins::actions(kind), id);
            offers.extend(
                offer
                    .transpose()
                    .map_err(refusal)?
                    .map(|it| (id.as_str(), it)),
            );
        }
        while offers.iter().map(|(_, it)| it.entries.len()).sum::<usize>() > MAX_ENTRIES {
            let offers = offers.iter_mut().map(|(_, it)| it);
            match offers.max_by_key(|it| it.entries.len()) {
                Some(longest) if longest.entries.len() > MAX_LOOSE_ROWS => longest.ask_instead(),
                _ => break,
            }
        }
        Ok(offers)
    }

    fn offer(&mut self, script: &Script) -> Result<Offer, NeedsMachine> {
        let mut entries = Vec::new();
        for choice in script.choices(self.game) {
            let conditions = match &script.when {
                Some(when) => self.hide_conditions(when, choice)?,
                None => Some(Vec::new()),
            };
            entries.extend(conditions.map(|it| (choice.to_owned(), it)));
        }
        let is_never_empty =
            is_never_empty(&Vec::from_iter(entries.iter().map(|(_, it)| it.as_slice())));
        let form = Form::Entries;
        let mut offer = Offer { form, entries };
        match offer.entries.len() {
            _ if script.choose.is_none() => {}
            ..=MAX_SUBMENU_ROWS if is_never_empty => offer.form = Form::Submenu,
            ..=MAX_LOOSE_ROWS => {}
            _ => offer.ask_instead(),
        }
        Ok(offer)
    }

    /// The conditions that hide an entry, or `None` if it is never shown. Each term of an `and` is
    /// kept apart, since other entries are likely to share it.
    fn hide_conditions(
        &mut self,
        when: &Condition,
        choice: &str,
    ) -> Result<Option<Vec<Hide>>, NeedsMachine> {
        let (mut terms, mut conditions) = (vec![&when.holds], Vec::new());
        while let Some(term) = terms.pop() {
            let (term, is_negated) = match term {
                Expr::Binary(Operator::And, both) => {
                    terms.extend(both.iter().rev());
                    continue;
                }
                Expr::Not(inner) => (&**inner, true),
                term => (term, false),
            };
            let code =
                self.compile_standalone(when.locals, choice, |it, locals| it.value(term, locals))?;
            let condition = if is_negated { code } else { code.not() };
            match condition.constant {
                Some(Scalar::Flag(true)) => return Ok(None),
                Some(_) => {}
                None => conditions.push(Hide {
                    opposite: condition.not().text,
                    condition: condition.text,
                }),
            }
        }
        Ok(Some(conditions))
    }
}

/// The conditions under which all the entries are hidden. What differs from row to row is left out
/// if it is long, since every piece would carry it. The prompt then says if there is nothing to pick.
fn all_hidden(entries: &[(String, Vec<Hide>)]) -> Vec<Hide> {
    let mut shared = entries
        .first()
        .map(|(_, it)| it.clone())
        .unwrap_or_default();
    shared.retain(|condition| entries.iter().all(|(_, it)| it.contains(condition)));
    let own = entries.iter().map(|(_, conditions)| {
        let own = conditions.iter().filter(|it| !shared.contains(it));
        Vec::from_iter(own.map(|it| it.condition.as_str())).join(")||(")
    });
    let own: IndexSet<_> = own.collect();
    let all = own.iter().map(|it| match it.contains(")||(") {
        true => format!("(({it}))"),
        false => format!("({it})"),
    });
    let all = Vec::from_iter(all).join("&&");
    if !own.contains("") && all.len() <= MAX_CONDITION {
        shared.push(Hide {
            opposite: format!("!({all})"),
            condition: all,
        });
    }
    shared
}
