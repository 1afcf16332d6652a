//! Parses BeanShell's expressions into a tree. Statements and the rest of Java are recognised, but
//! not parsed.

use super::lexer::{self, Token, TokenKind};
use super::operators::{Binary, NumberType, Unary};
use super::{SyntaxError, Value};

/// The deepest nesting that is parsed, which bounds the stack. Runs of operators, of `? :` and of
/// methods are lists, and do not count.
const MAX_DEPTH: usize = 64;

/// The tokens that make code a Java program rather than a formula.
#[rustfmt::skip]
const JAVA_TOKENS: [&str; 17] = [
    ";", "{", "~", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "new", "instanceof", "null", "void", "this",
];

#[rustfmt::skip]
const RESERVED_WORDS: [&str; 43] = [
    "abstract", "boolean", "break", "byte", "case", "catch", "char", "class", "const", "continue", "default", "do",
    "double", "else", "enum", "extends", "final", "finally", "float", "for", "goto", "if", "implements", "import", "int",
    "interface", "long", "native", "package", "private", "protected", "public", "return", "short", "static", "strictfp",
    "switch", "synchronized", "throw", "throws", "transient", "try", "while",
];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Node {
    Literal(Value),
    Variable(String),
    /// `name(…)`, or `target.name(…)` where the target is a variable or a class.
    Call {
        target: Option<String>,
        name: String,
        arguments: Vec<Node>,
    },
    Unary(Unary, Box<Node>),
    Cast(NumberType, Box<Node>),
    /// Operators applied from left to right.
    Chain(Box<Node>, Vec<(Binary, Node)>),
    /// `a ? b : c ? d : e`: each condition with its value, and the last value.
    Choice(Vec<(Node, Node)>, Box<Node>),
    Suffixed(Box<Node>, Vec<Suffix>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Suffix {
    Method(String, Vec<Node>),
    Field(String),
    Index(Node),
}

/// Why parsing stopped.
enum Halt {
    Wrong(SyntaxError),
    Java,
}

/// The tree of `code`, or `None` if it is Java that may well be valid.
pub(super) fn parse(code: &str) -> Result<Option<Node>, SyntaxError> {
    let mut tokens = lexer::tokens(code)?;
    check_brackets(&tokens)?;
    while tokens.pop_if(|it| it.text == ";").is_some() {}
    if (tokens.iter()).any(|it| it.kind == TokenKind::Exotic || JAVA_TOKENS.contains(&it.text)) {
        return Ok(None);
    }
    let mut parser = Parser {
        rest: &tokens,
        depth: 0,
    };
    let tree = parser.expression().and_then(|tree| match parser.rest {
        [] => Ok(tree),
        _ => Err(parser.unexpected()),
    });
    match tree {
        Ok(tree) => Ok(Some(tree)),
        Err(Halt::Java) => Ok(None),
        Err(Halt::Wrong(error)) => Err(error),
    }
}

fn check_brackets(tokens: &[Token]) -> Result<(), SyntaxError> {
    let mut open = Vec::new();
    let symbols = tokens.iter().filter(|it| it.kind == TokenKind::Symbol);
    for symbol in symbols.flat_map(|it| it.text.chars()) {
        match symbol {
            '(' | '[' | '{' => open.push(symbol),
            ')' | ']' | '}' => match (open.pop(), symbol) {
                (Some('('), ')') | (Some('['), ']') | (Some('{'), '}') => {}
                (Some(opener), _) => return Err(SyntaxError::Unclosed(opener)),
                (None, _) => return Err(SyntaxError::Unopened(symbol)),
            },
            _ => {}
        }
    }
    open.pop().map(SyntaxError::Unclosed).map_or(Ok(()), Err)
}

struct Parser<'a> {
    rest: &'a [Token<'a>],
    depth: usize,
}

impl<'a> Parser<'a> {
    /// The text of the token that is `ahead` places on, or empty text after the last.
    fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |it| it.text)
    }

    fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count..];
    }

    fn take(&mut self, symbol: &str) -> bool {
        let is_there = self.peek(0) == symbol;
        self.skip(is_there.into());
        is_there
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Halt> {
        self.take(symbol)
            .then_some(())
            .ok_or_else(|| self.unexpected())
    }

    fn unexpected(&self) -> Halt {
        Halt::Wrong(match self.peek(0) {
            "" => SyntaxError::EndsTooSoon,
            "=" => SyntaxError::Assignment,
            text => SyntaxError::Unexpected(text.into()),
        })
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Node, Halt>,
    ) -> Result<Node, Halt> {
        if self.depth == MAX_DEPTH {
            return Err(Halt::Java);
        }
        self.depth += 1;
        let node = parse(self);
        self.depth -= 1;
        node
    }

    fn expression(&mut self) -> Result<Node, Halt> {
        self.nested(|parser| {
            let (mut cases, mut last) = (Vec::new(), parser.chain(0)?);
            while parser.take("?") {
                cases.push((last, parser.expression()?));
                parser.expect(":")?;
                last = parser.chain(0)?;
            }
            Ok(match cases.is_empty() {
                true => last,
                false => Node::Choice(cases, last.into()),
            })
        })
    }

    /// An operand, and the operators after it that bind at least as tightly as `precedence`.
    fn chain(&mut self, precedence: u8) -> Result<Node, Halt> {
        let (first, mut rest) = (self.unary()?, Vec::new());
        while let Some((operator, binds)) = Binary::of(self.peek(0)).filter(|it| it.1 >= precedence)
        {
            self.skip(1);
            rest.push((operator, self.nested(|parser| parser.chain(binds + 1))?));
        }
        Ok(match rest.is_empty() {
            true => first,
            false => Node::Chain(first.into(), rest),
        })
    }

    fn unary(&mut self) -> Result<Node, Halt> {
        if let Some(operator) = Unary::of(self.peek(0)) {
            self.skip(1);
            return Ok(Node::Unary(operator, self.nested(Self::unary)?.into()));
        }
        if (self.peek(0), self.peek(2)) == ("(", ")") {
            if let Some(to) = NumberType::of(self.peek(1)) {
                self.skip(3);
                return Ok(Node::Cast(to, self.nested(Self::unary)?.into()));
            }
            let types = [
                "boolean", "byte", "char", "short", "String", "Object", "Integer", "Float",
                "Double", "Boolean",
            ];
            if types.contains(&self.peek(1)) {
                return Err(Halt::Java);
            }
        }
        let (first, mut suffixes) = (self.primary()?, Vec::new());
        loop {
            suffixes.push(if self.take("[") {
                let index = self.expression()?;
                self.expect("]")?;
                Suffix::Index(index)
            } else if self.take(".") {
                match (self.name()?.into(), self.peek(0)) {
                    (name, "(") => Suffix::Method(name, self.arguments()?),
                    (name, _) => Suffix::Field(name),
                }
            } else if suffixes.is_empty() {
                return Ok(first);
            } else {
                return Ok(Node::Suffixed(first.into(), suffixes));
            });
        }
    }

    fn primary(&mut self) -> Result<Node, Halt> {
        if let Some(TokenKind::Literal(value)) = self.rest.first().map(|it| &it.kind) {
            self.skip(1);
            return Ok(Node::Literal(value.clone()));
        }
        if self.take("(") {
            let inner = self.expression()?;
            return self.expect(")").map(|()| inner);
        }
        let (mut target, mut name) = (None, self.name()?.to_owned());
        if self.take(".") {
            target = Some(std::mem::replace(&mut name, self.name()?.into()));
        }
        match (target, self.peek(0)) {
            (target, "(") => Ok(Node::Call {
                target,
                name,
                arguments: self.arguments()?,
            }),
            (Some(_), _) => Err(Halt::Java),
            (None, _) => Ok(Node::Variable(name)),
        }
    }

    fn name(&mut self) -> Result<&'a str, Halt> {
        let token = self.rest.first().filter(|it| it.kind == TokenKind::Name);
        let name = token.ok_or_else(|| self.unexpected())?.text;
        self.skip(1);
        match name {
            "class" if self.peek(0) == "." => Err(Halt::Java),
            _ if RESERVED_WORDS.contains(&name) => {
                Err(Halt::Wrong(SyntaxError::ReservedWord(name.into())))
            }
            _ => Ok(name),
        }
    }

    fn arguments(&mut self) -> Result<Vec<Node>, Halt> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(self.expression()?);
        }
        Ok(arguments)
    }
}
