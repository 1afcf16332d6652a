//! Parses the statements that speak to the audit: `warn`, `under` and `audit:`.

use std::ops::Range;

use super::{Parser, find_id};
use crate::script::ast::{
    AuditStatement, Block, Breach, Citation, Expr, Feature, Message, Statement, TextPart, Type,
};
use crate::script::lexer::Kind;
use crate::text::say;
use crate::{SIDES, Severity};

impl Parser<'_> {
    /// The rest of a `warn`: a record, a line in the chat and a finding. Under `audit:` it is only the
    /// finding.
    pub fn warning(&mut self) -> Option<Block> {
        let citation = self.citation()?;
        let severity = match self.eat("as") {
            true => self.severity()?,
            false => self.data.audit.rules[&citation.rule].severity,
        };
        let [piece, side] = self.in_audit(|parser| {
            let (mut piece, mut side) = (None, None);
            loop {
                if piece.is_none() && parser.eat("about") {
                    piece = Some(parser.value(&Type::Word)?);
                } else if side.is_none() && parser.eat("by") {
                    side = Some(parser.value(&Type::Row(SIDES.to_owned()))?);
                } else {
                    return Some([piece, side]);
                }
            }
        })?;
        let message = self.message()?;
        let (expected_found, hint) = self.in_audit(|parser| {
            let expected_found = match parser.eat_clause("expected") {
                true => {
                    let expected = parser.message()?;
                    if !parser.eat_clause("found") {
                        parser.expect("found")?;
                    }
                    Some([expected, parser.message()?])
                }
                false => None,
            };
            let hint = match parser.eat_clause("hint") {
                true => Some(parser.message()?),
                false => None,
            };
            Some((expected_found, hint))
        })?;

        let mut block = Block::new();
        if self.audit_from.is_none() {
            let rule = ("rule".to_owned(), Expr::word(&citation.rule));
            block.push(Statement::Record("warning".to_owned(), vec![rule]));
            block.push(Statement::Say(None, for_chat(&message, severity)));
        }
        block.push(Statement::Audit(AuditStatement::Breach(Box::new(Breach {
            citation,
            severity,
            piece,
            side,
            message,
            expected_found,
            hint,
        }))));
        Some(block)
    }

    /// The rest of an `under`.
    pub fn under(&mut self) -> Option<Statement> {
        Some(Statement::Audit(AuditStatement::Under(self.citation()?)))
    }

    /// The colon and the block after `audit`.
    pub fn audit_block(&mut self, indent: usize) -> Option<Statement> {
        let outer = self.audit_from;
        self.audit_from = outer.or(Some(self.locals.len()));
        let block = self.in_audit(|parser| parser.block(indent));
        self.audit_from = outer;
        Some(Statement::Audit(AuditStatement::Block(block?)))
    }

    /// Parses something that Vassal never runs, and that may therefore use what only the audit knows.
    pub fn in_audit<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.uses.len();
        let parsed = parse(self);
        let mut inside = self.uses.split_off(start);
        inside.retain(|it| !matches!(it.feature, Feature::MapSearch(_) | Feature::Audited(_)));
        self.uses.append(&mut inside);
        parsed
    }

    /// Under `audit:`, refuses a statement that would make the audit's run differ from Vassal's.
    pub fn check_fits_audit(&mut self, block: &Block, span: Range<usize>) -> Option<()> {
        let Some(first_own) = self.audit_from else {
            return Some(());
        };
        if self.changes_nothing(block, first_own) {
            return Some(());
        }
        let message = say!(
            "this cannot be done under `audit:`, which Vassal never runs",
            "esto no se puede hacer dentro de `audit:`, que Vassal nunca ejecuta"
        );
        let hint = say!(
            "there you can `warn` and `say`, set new variables and what a kind `remembers`, and call a routine that is all under `audit:`",
            "ahí puedes usar `warn` y `say`, dar valor a variables nuevas y a los `remembers` de un tipo, y llamar a una rutina que esté toda dentro de `audit:`"
        );
        self.fail(span, message, hint)
    }

    fn changes_nothing(&self, block: &Block, first_own: usize) -> bool {
        block.iter().all(|statement| match statement {
            Statement::Audit(_) | Statement::Say(None, _) => true,
            Statement::Set(local, _) => *local >= first_own,
            Statement::If(_, then, otherwise) => {
                self.changes_nothing(then, first_own) && self.changes_nothing(otherwise, first_own)
            }
            Statement::While(_, body) | Statement::For(_, body) => {
                self.changes_nothing(body, first_own)
            }
            Statement::Call(index, _) => {
                let body = &self.library.routines[*index].body.block;
                body.iter().all(|it| matches!(it, Statement::Audit(_)))
            }
            _ => false,
        })
    }

    /// A rule's id, and `using` with a table if that follows.
    fn citation(&mut self) -> Option<Citation> {
        if self.peek(0).kind == Kind::Quoted {
            let message = say!(
                "the id of a rule must come before the text",
                "antes del texto tiene que ir el id de una regla"
            );
            let hint = say!(
                "declare one under `[rules]`, and write its id with no quotes",
                "declara una en `[rules]`, y escribe su id sin comillas"
            );
            return self.fail(self.peek(0).span.clone(), message, hint);
        }
        let first = self.token(Kind::Name)?;
        // No sum can stand here, so an id may keep its hyphens.
        let (mut name, mut span) = (first.text.to_owned(), first.span.clone());
        while self.peek(0).span.start == span.end
            && self.peek(1).kind == Kind::Name
            && self.eat("-")
        {
            let part = self.token(Kind::Name)?;
            (name, span.end) = (format!("{name}_{}", part.text), part.span.end);
        }
        let rules = &self.data.audit.rules;
        let Some(rule) = find_id(&name, rules.keys()) else {
            let what = say!("a rule under `[rules]`", "una regla de `[rules]`");
            let known = Vec::from_iter(rules.keys().map(|id| id.replace('-', "_")));
            let known = known.iter().map(String::as_str);
            return self.unknown(&name, span, &what, known);
        };
        let table = match self.eat("using") {
            true => Some(self.table_name()?.to_owned()),
            false => None,
        };
        let rule = rule.to_owned();
        Some(Citation { rule, table })
    }

    fn severity(&mut self) -> Option<Severity> {
        let name = self.token(Kind::Name)?;
        Severity::named(name.text).or_else(|| {
            let what = say!("a severity", "una gravedad");
            self.unknown(name.text, name.span.clone(), &what, Severity::NAMES)
        })
    }

    /// Reads a word that a quotation follows, on this line or at the start of the next.
    fn eat_clause(&mut self, word: &str) -> bool {
        let skip = usize::from(self.indent().is_some());
        let is_next = self.peek_is(skip, word) && self.peek(skip + 1).kind == Kind::Quoted;
        if is_next {
            self.at += skip + 1;
        }
        is_next
    }
}

/// A finding's message as the chat shows it.
fn for_chat(message: &Message, severity: Severity) -> Message {
    let label = match severity {
        Severity::Note => say!("Note: ", "Nota: "),
        _ => say!("Warning: ", "Aviso: "),
    };
    let mut lines = message.clone();
    for (lang, parts) in &mut lines {
        // Every message starts and ends with words, which may be empty.
        if let Some(TextPart::Words(words)) = parts.first_mut() {
            words.insert_str(0, label.get(*lang));
        }
        if let Some(TextPart::Words(words)) = parts.last_mut()
            && !words.ends_with(['.', '!', '?'])
        {
            words.push('.');
        }
    }
    lines
}
