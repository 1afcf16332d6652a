//! Parses the formulas and routines of a script file.

use super::{Parser, Typed};
use crate::script::ast::{Block, Body, Formula, Local, Routine, Statement, Type};
use crate::script::lexer::{Kind, Token};
use crate::script::{ScriptError, typos};
use crate::text::say;

pub enum Definition {
    Formula(Formula),
    Routine(Routine),
}

impl Parser<'_> {
    /// Parses the next formula or routine of a file. After an error, skips the rest of it.
    pub fn definition(&mut self) -> Option<Definition> {
        self.next();
        let definition = self.header_and_body().filter(|_| !self.failed);
        if let Some(definition) = &definition {
            self.report_stray_line(definition);
        }
        self.skip_deeper_than(0);
        definition
    }

    /// Reports an indented line after the end of a definition. The definition stays usable, because
    /// the rules of a module that was built with such a line still need it.
    fn report_stray_line(&mut self, definition: &Definition) {
        if self.indent().is_none_or(|indent| indent == 0) {
            return;
        }
        let hint = match definition {
            Definition::Formula(_) => typos::use_brackets(),
            Definition::Routine(_) => say!(
                "start the routine's lines under its name, and line them all up",
                "empieza las líneas de la rutina debajo de su nombre, y alinéalas todas"
            ),
        };
        self.errors.push(ScriptError {
            first: None,
            span: self.peek(1).span.clone(),
            message: say!(
                "this line is not part of the definition above it",
                "esta línea no forma parte de la definición anterior"
            ),
            hint,
        });
    }

    fn header_and_body(&mut self) -> Option<Definition> {
        let is_formula = self.eat("formula");
        if !is_formula && !self.eat("routine") {
            return self.unexpected(&say!("`formula` or `routine`", "`formula` o `routine`"));
        }
        let Token {
            text: name, span, ..
        } = self.token(Kind::Name)?;
        let first = self.library.declared.get(*name);
        if let Some(first) = first.filter(|first| first.position != self.position) {
            self.errors.push(ScriptError {
                span: span.clone(),
                message: say!("`{name}` is defined twice", "`{name}` se define dos veces"),
                hint: say!("rename one", "cambia el nombre de una"),
                first: Some(first.place),
            });
            return self.give_up();
        }
        self.expect("(")?;
        let mut takes = Vec::new();
        while !self.eat(")") {
            let name = self.token(Kind::Name)?.text;
            self.expect(":")?;
            takes.push(self.type_name()?);
            self.declare(name, takes.last().cloned());
            self.comma(")")?;
        }
        if !is_formula {
            let (block, returns) = self.routine_body()?;
            return Some(Definition::Routine(Routine {
                takes,
                returns,
                body: Body {
                    block,
                    locals: self.locals.len(),
                    uses: self.script_uses(),
                },
            }));
        }
        self.expect("=")?;
        let Typed {
            expr: value, gives, ..
        } = self.storable()?;
        self.end_of_line()?;
        Some(Definition::Formula(Formula {
            takes,
            gives,
            value,
            locals: self.locals.len(),
            features: self.uses.drain(..).map(|it| it.feature).collect(),
        }))
    }

    /// A block that may end with `return`, and the variable that takes that value.
    fn routine_body(&mut self) -> Option<(Block, Option<(Local, Type)>)> {
        if !self.peek_is(0, ":") || !matches!(self.peek(1).kind, Kind::Line(1..)) {
            return Some((self.block(0)?, None));
        }
        self.next();
        let Some(indent) = self.indent() else {
            return self.unexpected(&say!("an indented line", "una línea con sangría"));
        };
        let mut block = self.lines(indent, true);
        if self.indent() != Some(indent) {
            return Some((block, None));
        }
        self.next();
        let word = self.next();
        let Typed { expr, gives, .. } = self.storable()?;
        self.end_of_line()?;
        if self.indent().is_some_and(|next| next > 0) {
            return self.misplaced_return(word);
        }
        let local = self.declare("", None);
        block.push(Statement::Set(local, expr));
        Some((block, Some((local, gives))))
    }

    pub fn misplaced_return<T>(&mut self, word: &Token<'_>) -> Option<T> {
        self.fail(
            word.span.clone(),
            say!(
                "`return` can only be a routine's last line",
                "`return` solo puede ser la última línea de una rutina"
            ),
            say!(
                "keep the value in a variable until then",
                "guarda el valor en una variable hasta entonces"
            ),
        )
    }
}
