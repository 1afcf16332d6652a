//! Runs the statements that are only for the audit, and keeps its trace of the others.

use super::Run;
use crate::script::RunError;
use crate::script::ast::{AuditStatement, Breach, Scalar};
use crate::script::trace::{Aspect, Content, Write, blame, cite};
use crate::{Finding, Seat};

impl<'p> Run<'p, '_, '_> {
    pub(super) fn audit(
        &mut self,
        statement: &'p AuditStatement,
        locals: &mut [Scalar],
    ) -> Result<(), RunError> {
        if self.trace.is_none() {
            return Ok(());
        }
        match statement {
            AuditStatement::Block(block) => return self.block(block, locals).map(drop),
            AuditStatement::Under(citation) => self.citation = Some(citation),
            AuditStatement::Breach(breach) => self.report(breach, locals)?,
            AuditStatement::Remember {
                piece,
                field,
                value,
            } => {
                let serial = self.evaluator().word(piece, locals)?;
                let value = self.evaluator().value(value, locals)?;
                if let Some(trace) = self.trace.as_mut().filter(|_| !serial.is_empty()) {
                    let values = trace.reads.remembered.entry(serial.into()).or_default();
                    values.insert(field.clone(), value);
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn report(&mut self, breach: &Breach, locals: &mut [Scalar]) -> Result<(), RunError> {
        let (data, evaluator) = (self.program.data, self.evaluator());
        let mut format = |message| self.format(message, locals);
        let message = cite(data, &breach.citation, format(&breach.message)?);
        let rule = data.rule_id(&breach.citation.rule);
        let mut finding = Finding::new(breach.severity, rule, message);
        if let Some([expected, found]) = &breach.expected_found {
            finding = finding.expected_found(format(expected)?, format(found)?);
        }
        finding.hint = breach.hint.as_ref().map(format).transpose()?;
        finding.paths = self.paths.borrow().clone();

        let piece = breach.piece.as_ref().map(|it| evaluator.piece(it, locals));
        let piece = piece.transpose()?.flatten();
        let side = match &breach.side {
            Some(side) => evaluator.word(side, locals)?,
            None => (piece.and_then(|it| data.side_of(it)).unwrap_or_default()).into(),
        };
        if Seat::of(data, &side) != Seat::NO_SIDE {
            finding = finding.side(&side);
        }
        let finding = blame(finding, piece);
        if let Some(trace) = &mut self.trace
            && !trace.effects.breaches.contains(&finding)
        {
            trace.effects.breaches.push(finding);
        }
        Ok(())
    }

    pub(super) fn note_write(
        &mut self,
        serial: &str,
        aspect: Aspect,
        before: Option<Content>,
        after: Content,
    ) {
        let origin = self.origin();
        let Some(trace) = &mut self.trace else {
            return;
        };
        if let Aspect::Field(field) = &aspect {
            trace.reads.note_field(serial, field);
        }
        let entry = trace.effects.writes.entry((serial.to_owned(), aspect));
        let write = entry.or_insert(Write {
            before,
            after: Content::Present(true),
            origin,
        });
        (write.after, write.origin) = (after, origin);
    }
}
