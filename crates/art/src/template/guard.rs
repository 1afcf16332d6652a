//! Prepares a template's source so that minijinja cannot overflow the stack or run unmetered.
//!
//! minijinja's fuel bounds steps and text. But it recurses once for each part of a long expression
//! and each level of a nested list, and it charges nothing for what a list holds, so that
//! `a = [a, a]` doubles for free. It has no hook for either. So long expressions are refused here,
//! and each expression that makes a list or a map is put through the filter in [`values`].
//!
//! Inserted text goes between form feeds, so that errors can be traced to the original.

use std::ops::Range;

use minijinja::machinery::ast::{BinOpKind, Call, CallArg, Expr, Macro, Stmt};
use minijinja::machinery::{Span, Token, parse, tokenize};
use minijinja::syntax::SyntaxConfig;

use super::values::{FILTER, STORING_FILTER};
use crate::ErrorKind;
use crate::limits::{BRANCHES, EXPRESSION_PARTS, Limit};
use crate::source_map::MARK;

/// The filters whose result can be deeper or larger than what they were given, or wraps it.
#[rustfmt::skip]
const GROWING_FILTERS: [&str; 10] = [
    "batch", "chain", "dictsort", "groupby", "items", "map", "reverse", "slice", "sum", "zip",
];

type Tokens<'a> = [(Token<'a>, Span)];

/// Returns the source with its guards inserted, or an error and its byte range.
pub(super) fn guarded(source: &str) -> Result<String, (ErrorKind, Range<usize>)> {
    let source = source.replace(MARK, " ");
    let tokens = tokenize(&source, false, SyntaxConfig::default()).map_while(Result::ok);
    let tokens = Vec::from_iter(tokens);
    check_lengths(&tokens).map_err(|(limit, bytes)| (limit.into(), bytes))?;
    // A syntax error is reported when it is compiled.
    let Ok(template) = parse(&source, "", SyntaxConfig::default()) else {
        return Ok(source.clone());
    };
    let mut finder = GuardFinder {
        tokens: &tokens,
        insertions: Vec::new(),
        empty_cycle: None,
    };
    finder.statement(&template);
    if let Some(bytes) = finder.empty_cycle {
        let message = "`loop.cycle` needs its values written out, as in `loop.cycle(\"a\", \"b\")`";
        return Err((ErrorKind::Template(message.into()), bytes));
    }
    // Inner expressions came first, and so close first.
    finder.insertions.sort_by_key(|(at, _)| *at);

    let (mut guarded, mut copied) = (String::new(), 0);
    for (at, text) in &finder.insertions {
        guarded.extend([&source[copied..*at], MARK, text, MARK]);
        copied = *at;
    }
    Ok(guarded + &source[copied..])
}

fn check_lengths(tokens: &Tokens<'_>) -> Result<(), (Limit, Range<usize>)> {
    // For each open bracket, the parts of its longest item and of its latest.
    let mut items = vec![(0, 0)];
    // For each open `if`, its branches.
    let mut branches = Vec::new();
    let mut follows_start = false;
    for (token, span) in tokens {
        match token {
            Token::VariableStart | Token::BlockStart => items = vec![(0, 0)],
            Token::Ident("if") if follows_start => branches.push(0),
            Token::Ident("endif") if follows_start => drop(branches.pop()),
            Token::Ident("elif") if follows_start => {
                branches.last_mut().into_iter().for_each(|it| *it += 1);
                if branches.iter().sum::<usize>() >= BRANCHES {
                    return Err((Limit::Branches, bytes(*span)));
                }
            }
            _ => {}
        }
        follows_start = matches!(token, Token::BlockStart);

        let closed = (items.len() > 1 && nesting(token) < 0).then(|| items.pop());
        let inner = closed
            .flatten()
            .map_or(0, |(longest, latest)| longest.max(latest));
        if let Some((longest, latest)) = items.last_mut() {
            match token {
                Token::Comma => (*longest, *latest) = (*latest.max(longest), 0),
                Token::TemplateData(_) => {}
                _ => *latest += 1 + inner,
            }
        }
        if nesting(token) > 0 {
            items.push((0, 0));
        }
        if items.iter().map(|(_, latest)| latest).sum::<usize>() > EXPRESSION_PARTS {
            return Err((Limit::ExpressionParts, bytes(*span)));
        }
    }
    Ok(())
}

fn bytes(span: Span) -> Range<usize> {
    span.start_offset as usize..span.end_offset as usize
}

/// 1 for an opening bracket, and -1 for a closing one.
fn nesting(token: &Token<'_>) -> i32 {
    match token {
        Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => 1,
        Token::ParenClose | Token::BracketClose | Token::BraceClose => -1,
        _ => 0,
    }
}

/// Walks a template's syntax tree, and collects the guards to insert, each with its byte offset.
struct GuardFinder<'a> {
    tokens: &'a Tokens<'a>,
    insertions: Vec<(usize, String)>,
    /// A `loop.cycle` that may be given nothing, on which minijinja panics.
    empty_cycle: Option<Range<usize>>,
}

impl GuardFinder<'_> {
    fn statements(&mut self, body: &[Stmt<'_>]) {
        body.iter().for_each(|it| self.statement(it));
    }

    fn statement(&mut self, statement: &Stmt<'_>) {
        match statement {
            Stmt::Template(it) => self.statements(&it.children),
            Stmt::Block(it) => self.statements(&it.body),
            Stmt::EmitExpr(it) => self.expression(&it.expr),
            Stmt::Import(it) => self.expression(&it.expr),
            Stmt::FromImport(it) => self.expression(&it.expr),
            Stmt::Extends(it) => self.expression(&it.name),
            Stmt::Include(it) => self.expression(&it.name),
            Stmt::Do(it) => self.call(&it.call),
            Stmt::Macro(it) => self.definition(it),
            Stmt::CallBlock(it) => {
                self.call(&it.call);
                self.definition(&it.macro_decl);
            }
            Stmt::ForLoop(it) => {
                self.expression(&it.iter);
                self.expressions(&it.filter_expr);
                self.statements(&it.body);
                self.statements(&it.else_body);
            }
            Stmt::IfCond(it) => {
                self.expression(&it.expr);
                self.statements(&it.true_body);
                self.statements(&it.false_body);
            }
            Stmt::WithBlock(it) => {
                self.expressions(it.assignments.iter().map(|(_, value)| value));
                self.statements(&it.body);
            }
            Stmt::AutoEscape(it) => {
                self.expression(&it.enabled);
                self.statements(&it.body);
            }
            Stmt::FilterBlock(it) => {
                self.expression(&it.filter);
                self.statements(&it.body);
            }
            Stmt::Set(it) => {
                self.expression(&it.expr);
                if !matches!(it.target, Expr::Var(_)) {
                    self.wrap_assigned(it.span());
                }
            }
            Stmt::SetBlock(it) => {
                if let Some(filter) = &it.filter {
                    self.expression(filter);
                    self.append(filter, STORING_FILTER);
                }
                self.statements(&it.body);
            }
            Stmt::EmitRaw(_) | Stmt::Continue(_) | Stmt::Break(_) => {}
        }
    }

    fn definition(&mut self, definition: &Macro<'_>) {
        self.expressions(&definition.defaults);
        self.statements(&definition.body);
    }

    fn call(&mut self, call: &Call<'_>) {
        if matches!(&call.expr, Expr::GetAttr(it) if it.name == "cycle")
            && !call.args.iter().any(|it| matches!(it, CallArg::Pos(_)))
        {
            self.empty_cycle = Some(bytes(call.expr.span()));
        }
        self.expression(&call.expr);
        self.arguments(&call.args);
    }

    fn arguments(&mut self, arguments: &[CallArg<'_>]) {
        self.expressions(arguments.iter().map(|argument| match argument {
            CallArg::Pos(it)
            | CallArg::Kwarg(_, it)
            | CallArg::PosSplat(it)
            | CallArg::KwargSplat(it) => it,
        }));
    }

    fn expressions<'e, 's: 'e>(&mut self, all: impl IntoIterator<Item = &'e Expr<'s>>) {
        all.into_iter().for_each(|it| self.expression(it));
    }

    fn expression(&mut self, expression: &Expr<'_>) {
        self.parts(expression);
        match expression {
            Expr::List(_) | Expr::Map(_) | Expr::Tuple(_) | Expr::Slice(_) => self.wrap(expression),
            Expr::BinOp(it) if matches!(it.op, BinOpKind::Add | BinOpKind::Mul) => {
                self.wrap(expression);
            }
            Expr::Filter(it) if GROWING_FILTERS.contains(&it.name) => {
                self.append(expression, FILTER);
            }
            _ => {}
        }
    }

    fn parts(&mut self, expression: &Expr<'_>) {
        match expression {
            Expr::Var(_) | Expr::Const(_) => {}
            Expr::UnaryOp(it) => self.expression(&it.expr),
            Expr::GetAttr(it) => self.expression(&it.expr),
            Expr::GetItem(it) => self.expressions([&it.expr, &it.subscript_expr]),
            Expr::Call(it) => self.call(it),
            Expr::List(it) => self.expressions(&it.items),
            Expr::Tuple(it) => self.expressions(&it.items),
            Expr::Map(it) => self.expressions(it.keys.iter().chain(&it.values)),
            Expr::Slice(it) => {
                self.expression(&it.expr);
                self.expressions([&it.start, &it.stop, &it.step].into_iter().flatten());
            }
            Expr::BinOp(it) => self.operands(&it.op, [&it.left, &it.right]),
            Expr::Compare(it) => {
                self.expression(&it.expr);
                self.expressions(it.ops.iter().map(|it| &it.expr));
            }
            Expr::IfExpr(it) => {
                self.expressions([&it.true_expr, &it.test_expr]);
                self.expressions(&it.false_expr);
            }
            Expr::Filter(it) => {
                self.expressions(&it.expr);
                self.arguments(&it.args);
            }
            Expr::Test(it) => {
                self.expression(&it.expr);
                self.arguments(&it.args);
            }
        }
    }

    fn operands(&mut self, operator: &BinOpKind, operands: [&Expr<'_>; 2]) {
        use BinOpKind::{Add, Div, Eq, FloorDiv, Gt, Gte, In, Lt, Lte, Mul, Ne, Rem, Sub};
        let is_arithmetic = |it: &BinOpKind| matches!(it, Add | Sub | Mul | Div | FloorDiv | Rem);
        // Comparing two lists costs as much as they hold.
        let is_costly = matches!(operator, Eq | Ne | Lt | Lte | Gt | Gte | In)
            && !operands.iter().any(|it| matches!(it, Expr::Const(_)));
        for operand in operands {
            match operand {
                // One guard serves a whole sum, which would otherwise nest too deep for the parser.
                Expr::BinOp(it) if is_arithmetic(operator) && is_arithmetic(&it.op) => {
                    self.parts(operand);
                }
                _ => self.expression(operand),
            }
        }
        if is_costly {
            self.wrap(operands[0]);
        }
    }

    fn append(&mut self, expression: &Expr<'_>, filter: &str) {
        let end = bytes(expression.span()).end;
        self.insertions.push((end, format!("|{filter}")));
    }

    fn wrap(&mut self, expression: &Expr<'_>) {
        let (inside, end) = (self.leftmost(expression), bytes(expression.span()).end);
        // Scan back from the end, to the first token at or before `inside` where the brackets
        // balance.
        let (mut start, mut depth) = (end, 0);
        for (token, span) in self.tokens[..self.token_at(end)].iter().rev() {
            (start, depth) = (bytes(*span).start, depth + nesting(token));
            if depth == 0 && start <= inside {
                break;
            }
        }
        self.surround(start..end, FILTER);
    }

    /// Guards the value that a `set` tag assigns to a namespace.
    fn wrap_assigned(&mut self, tag: Span) {
        let rest = &self.tokens[self.token_at(bytes(tag).start)..];
        if let Some((_, sign)) = rest.iter().find(|(it, _)| matches!(it, Token::Assign)) {
            self.surround(bytes(*sign).end..bytes(tag).end, STORING_FILTER);
        }
    }

    fn surround(&mut self, bytes: Range<usize>, filter: &str) {
        self.insertions.push((bytes.start, "((".into()));
        self.insertions.push((bytes.end, format!(")|{filter})")));
    }

    /// A byte that has only opening brackets between it and the start of an expression. The
    /// parser's own spans often start elsewhere.
    fn leftmost(&self, expression: &Expr<'_>) -> usize {
        let own = bytes(expression.span());
        let first = match expression {
            Expr::Var(_) | Expr::Const(_) => return own.start,
            Expr::List(_) | Expr::Map(_) => return own.end - 1,
            Expr::UnaryOp(it) => match self.tokens.get(self.token_at(own.start)) {
                Some((Token::Minus | Token::Ident("not"), _)) => return own.start,
                // The operator is the `not` of `a not in b`.
                _ => Some(&it.expr),
            },
            Expr::Tuple(it) => it.items.first(),
            Expr::Filter(it) => it.expr.as_ref(),
            Expr::BinOp(it) => Some(&it.left),
            Expr::IfExpr(it) => Some(&it.true_expr),
            Expr::Slice(it) => Some(&it.expr),
            Expr::Compare(it) => Some(&it.expr),
            Expr::Test(it) => Some(&it.expr),
            Expr::GetAttr(it) => Some(&it.expr),
            Expr::GetItem(it) => Some(&it.expr),
            Expr::Call(it) => Some(&it.expr),
        };
        first.map_or(own.end - 1, |it| self.leftmost(it))
    }

    /// The index of the first token that starts at or after a byte.
    fn token_at(&self, byte: usize) -> usize {
        (self.tokens).partition_point(|(_, span)| bytes(*span).start < byte)
    }
}
