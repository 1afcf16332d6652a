//! Compiles expressions. A part that one BeanShell expression cannot do is calculated first, into a
//! register.

use liege_rules::script::SERIAL;
use liege_rules::script::ast::{
    Expr, HIDDEN_ROW, Operator, PieceAttribute, Scalar, TextPart, hidden_name,
};
use liege_rules::{FieldType, Lang, Text, Value, say, side_fields};
use liege_vassal::Key;

use super::code::{Code, Precedence, as_stored, quoted};
use super::seats::touch;
use super::{Compiler, Mode, NeedsMachine};
use crate::compile::machine::{Op, Pieces};
use crate::compile::properties::PIECE;
use crate::compile::script_traits;
use crate::compile::{requests, roles, state_traits, storage};
use crate::game::SIDES;

/// The longest expression that a piece may evaluate. A piece has no registers, so a value used
/// twice is written twice, and the length can double at each level.
const MAX_EXPRESSION_LENGTH: usize = 100_000;

pub type Compiled<T = Code> = Result<T, NeedsMachine>;

/// The name of the global property that holds a field of a `start_at` piece, and its value.
pub fn global_field(piece: &Code, field: &str) -> (Code, Code) {
    keyed_property(piece, |piece| storage::global_name(piece, field))
}

/// The name of the global property that `name_of` gives for an id, and its value.
pub fn keyed_property(id: &Code, name_of: impl Fn(&str) -> String) -> (Code, Code) {
    let name = match &id.constant {
        Some(id) => Code::atom(quoted(&name_of(&id.to_string()))),
        None => {
            let name = name_of(&format!("\"+{}+\"", id.for_concat()));
            Code::of(format!("\"{name}\""), Precedence::Sum, &[id])
        }
    };
    let value = Code::of(
        format!("GetProperty({})", name.text),
        Precedence::Atom,
        &[id],
    );
    (name, value)
}

/// The register with the serial of the piece that is about to be read, or sent a key.
const TARGET: &str = "liege_target";

/// Copies [`TARGET`] to [`PIECE`]. An empty serial would find every piece that has none.
fn address() -> Op {
    Op::set(PIECE, format!("\"_\"+{TARGET}==\"_\"?\"#\":{TARGET}"))
}

impl Compiler<'_, '_> {
    /// Compiles an expression for the machine, which can evaluate anything.
    pub(super) fn machine_value(&mut self, expr: &Expr, variables: &[Code]) -> Code {
        self.value(expr, variables)
            .unwrap_or_else(|NeedsMachine| unreachable!("the machine is at work"))
    }

    pub(super) fn value(&mut self, expr: &Expr, variables: &[Code]) -> Compiled {
        let game = self.game;
        let code = match expr {
            Expr::Literal(value) => Code::constant(value.clone()),
            Expr::Local(local) => variables[*local].clone(),
            Expr::Player => self.player(),
            Expr::Turn(level) => {
                let value = Code::atom(format!("GetProperty(\"{level}\")"));
                game.data.turn[level]
                    .as_ref()
                    .map_or(value.clone(), |steps| self.row_named(steps, &value))
            }
            Expr::Cell { table, row, field } if side_fields::is_one(&game.data, table, field) => {
                let side = self.value(row, variables)?;
                keyed_property(&side, |side| side_fields::property(side, field)).1
            }
            Expr::Cell { table, row, field } => {
                let row = self.value(row, variables)?;
                self.per_row(table, &format!("cell.{table}.{field}"), &row, |row| {
                    Scalar::cell(game.table(table), row, field)
                })
            }
            Expr::AsRow { table, id } => {
                let id = self.value(id, variables)?;
                let id = self.unless_cell(id, requests::is_area(game, table));
                let row = |id: &str| {
                    Scalar::Word(if game.table(table).rows.contains_key(id) {
                        id.into()
                    } else {
                        "".into()
                    })
                };
                self.per_row(table, &format!("row.{table}"), &id, row)
            }
            Expr::Attribute { kind, piece, what } => {
                let piece = self.value(piece, variables)?;
                self.piece_attribute(kind, &piece, what)?
            }
            Expr::Result { table, total } => {
                let total = self.value(total, variables)?;
                let total = self.cached(total);
                let limit = |limit: Option<i64>| {
                    limit.map(|limit| {
                        Code::constant(Scalar::Number(
                            limit.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
                        ))
                    })
                };
                let rows = game
                    .table(table)
                    .rows
                    .iter()
                    .rev()
                    .filter_map(|(id, row)| Some((id, row.roll?)));
                rows.fold(Code::constant(Scalar::none()), |otherwise, (id, band)| {
                    let above = limit(band.low()).map(|low| low.apply(Operator::AtMost, &total));
                    let below = limit(band.high()).map(|high| total.apply(Operator::AtMost, &high));
                    let inside = above
                        .into_iter()
                        .chain(below)
                        .fold(Code::constant(Scalar::Flag(true)), |all, test| {
                            all.apply(Operator::And, &test)
                        });
                    inside.choose(&Code::constant(Scalar::Word(id.into())), &otherwise)
                })
            }
            Expr::Distance(_) | Expr::Steps(_) | Expr::Trace(_) | Expr::Sight(_) => {
                return Err(NeedsMachine);
            }
            Expr::Place(what, place) => {
                let place = self.value(place, variables)?;
                self.place_attribute(*what, &place)
            }
            Expr::Between(kind, pair) => {
                let pair = [
                    self.value(&pair[0], variables)?,
                    self.value(&pair[1], variables)?,
                ];
                self.between(kind, &pair)
            }
            Expr::Space(track, step) => {
                let step = self.value(step, variables)?;
                let spaces = game.data.spaces(track).map(|(step, id)| (step, id.into()));
                step.looked_up(
                    &self.translations.lookup(&format!("#space.{track}"), spaces),
                    "",
                )
            }
            Expr::Cards(pile) => self.cards_in(pile),
            Expr::Not(inner) => self.value(inner, variables)?.not(),
            Expr::Binary(operator, operands) => {
                let left = self.value(&operands[0], variables)?;
                let right = self.value(&operands[1], variables)?;
                let is_zone = |word: &str| {
                    let mut places = game.maps.keys().flat_map(|map| game.data.places(map));
                    places.any(|(id, _)| id == word)
                };
                let is_no_cell = left.reads_this_piece
                    && matches!(&right.constant, Some(Scalar::Word(it)) if is_zone(it));
                self.unless_cell(left, is_no_cell).apply(*operator, &right)
            }
            Expr::If(parts) => {
                let condition = self.value(&parts[0], variables)?;
                match condition.constant {
                    Some(Scalar::Flag(holds)) => {
                        self.value(&parts[if holds { 1 } else { 2 }], variables)?
                    }
                    _ => condition.choose(
                        &self.value(&parts[1], variables)?,
                        &self.value(&parts[2], variables)?,
                    ),
                }
            }
            Expr::Call(index, arguments) => {
                let formula = &game.library.formulas[*index];
                let mut frame = Vec::new();
                for argument in arguments {
                    let argument = self.value(argument, variables)?;
                    frame.push(self.cached(argument));
                }
                frame.resize(formula.locals, Code::constant(Scalar::none()));
                self.value(&formula.value, &frame)?
            }
            Expr::Fold(fold, members, value) => {
                // Within a filter, the machine can only aggregate values that are the same for
                // every piece.
                let (mode, hidden) = (self.mode, Code::of_this_piece(String::new()));
                if mode == Mode::Standalone {
                    return Err(NeedsMachine);
                }
                let variables: Vec<_> = variables
                    .iter()
                    .map(|code| if code.reads_this_piece { &hidden } else { code }.clone())
                    .collect();
                self.mode = Mode::Machine;
                let folded = self.fold(*fold, members, value, variables);
                self.mode = mode;
                folded?
            }
        };
        if code.text.is_empty()
            || code.text.len() > MAX_EXPRESSION_LENGTH && self.mode == Mode::Standalone
        {
            return Err(NeedsMachine);
        }
        match (self.mode, code.reads_this_piece) {
            // A filter that is split up is far slower, so it may be more complex.
            (Mode::Filter, true) if code.exceeds(2000, 4) => Err(NeedsMachine),
            _ if code.exceeds(600, 2) => Ok(self.cached(code)),
            _ => Ok(code),
        }
    }

    /// The same value, in a far shorter form if it is the piece's own place and `can_ignore_cells`.
    fn unless_cell(&mut self, code: Code, can_ignore_cells: bool) -> Code {
        let is_place = can_ignore_cells
            && code.reads_this_piece
            && code.text.contains("CurrentZone")
            && code.text == script_traits::place_id_expression(self.game, self.translations);
        match is_place {
            true => Code::of_this_piece(script_traits::zone_id_expression(
                self.game,
                self.translations,
            )),
            false => code,
        }
    }

    /// The same value, in a register if it would be costly to repeat.
    pub(super) fn cached(&mut self, code: Code) -> Code {
        if code.constant.is_some()
            || code.reads_this_piece
            || self.mode == Mode::Standalone
            || code
                .text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_')
        {
            return code;
        }
        self.in_new_register(&code.text)
    }

    pub(super) fn in_new_register(&mut self, value: &str) -> Code {
        let register = self.register();
        self.ops.push(Op::set(&register.text, value));
        register
    }

    pub(super) fn player(&mut self) -> Code {
        if self.mode == Mode::Standalone {
            return Code::atom(roles::player(self.game, self.kind, self.translations));
        }
        self.row_named(SIDES, &Code::atom("PlayerSide".into()))
    }

    /// The row that has this name, in any language: Vassal translates the turn's properties.
    fn row_named(&mut self, table: &str, name: &Code) -> Code {
        name.looked_up(&self.translations.ids_by_name(table), "")
    }

    /// Looks up `of(row)`, which is calculated here for each row of a table and for `none`.
    pub(super) fn per_row(
        &mut self,
        table: &str,
        name: &str,
        row: &Code,
        of: impl Fn(&str) -> Scalar,
    ) -> Code {
        let ids = self.game.table(table).rows.keys().map(String::as_str);
        self.per_id(ids, name, row, of)
    }

    pub(super) fn per_id<'i>(
        &mut self,
        ids: impl Iterator<Item = &'i str>,
        name: &str,
        id: &Code,
        of: impl Fn(&str) -> Scalar,
    ) -> Code {
        if let Some(Scalar::Word(id)) = &id.constant {
            return Code::constant(of(id));
        }
        let values = ids
            .chain([""])
            .map(|id| (id, of(id).to_string()))
            .filter(|(_, value)| !value.is_empty());
        id.looked_up(
            &self
                .translations
                .lookup(name, values.map(|(id, value)| (id, value.into()))),
            "",
        )
    }

    /// Reads a field, the place or another attribute of a piece in play.
    fn piece_attribute(&mut self, kind: &str, piece: &Code, what: &PieceAttribute) -> Compiled {
        let (game, table) = (self.game, self.game.table(kind));
        if *what == PieceAttribute::Terrain {
            return self.terrain(kind, piece);
        }
        if piece.is_this_piece() {
            return Ok(Code::of_this_piece(match what {
                PieceAttribute::Field(field) => match (self.mode, &table.fields[field].holds) {
                    (Mode::Filter, FieldType::OneOf(_)) => storage::read_id(game, kind, field),
                    _ => storage::read(game, kind, field),
                },
                PieceAttribute::Number => {
                    format!("Integer.parseInt((\"#0\"+{SERIAL}).replace(\"#\",\"\"))")
                }
                PieceAttribute::Terrain | PieceAttribute::Audited(_) => return Err(NeedsMachine),
                PieceAttribute::Hidden => format!("({})", state_traits::is_hidden()),
                PieceAttribute::Row => "id".into(),
                PieceAttribute::X => "CurrentX".into(),
                PieceAttribute::Y => "CurrentY".into(),
                PieceAttribute::Place => {
                    script_traits::place_id_expression(game, self.translations)
                }
                PieceAttribute::Map => script_traits::map_id_expression(game, self.translations),
            }));
        }
        let (name, empty) = match what {
            PieceAttribute::Field(field) if table.is_unique => {
                return Ok(global_field(piece, field).1);
            }
            PieceAttribute::Field(field) => {
                (field.as_str(), Scalar::empty(&table.fields[field].holds))
            }
            // Only a register turns the digits into a number.
            PieceAttribute::Number if piece.reads_this_piece || self.mode == Mode::Standalone => {
                return Err(NeedsMachine);
            }
            PieceAttribute::Number => {
                return Ok(self.in_new_register(&format!(
                    "\"_\"+{0}==\"_\"?\"0\":(\"\"+{0}).replace(\"#\",\"\")",
                    piece.for_concat()
                )));
            }
            PieceAttribute::Terrain | PieceAttribute::Audited(_) => return Err(NeedsMachine),
            PieceAttribute::Hidden => ("#hidden", Scalar::Flag(false)),
            PieceAttribute::Row => ("id", Scalar::none()),
            PieceAttribute::Place => ("#place", Scalar::none()),
            PieceAttribute::Map => ("#map", Scalar::none()),
            PieceAttribute::X => ("#x", Scalar::Number(0)),
            PieceAttribute::Y => ("#y", Scalar::Number(0)),
        };
        if piece.reads_this_piece || self.mode == Mode::Standalone {
            return Err(NeedsMachine);
        }
        if self.loaded.as_ref() != Some(&piece.text) {
            self.read(kind, piece);
            // A more complex expression might mean another piece by the next read.
            self.loaded = Some(piece.text.clone()).filter(|text| !text.contains('('));
        }
        Ok(self.in_new_register(&format!(
            "({PIECE}+\";{name}={empty};\").split(\";{name}=\")[1].split(\";\",-1)[0]"
        )))
    }

    fn terrain(&mut self, kind: &str, piece: &Code) -> Compiled {
        let map = self.piece_attribute(kind, piece, &PieceAttribute::Map)?;
        let place = self.piece_attribute(kind, piece, &PieceAttribute::Place)?;
        let grounds = self.game.data.maps.iter().flat_map(|(id, map)| {
            let places = map.terrain.iter();
            places.map(move |(place, ground)| {
                (format!("{id}.{}", as_stored(place)), ground.as_str().into())
            })
        });
        let text = format!("({}+\".\"+{})", map.for_concat(), place.for_concat());
        let spot = Code::of(text, Precedence::Atom, &[&map, &place]);
        Ok(spot.looked_up(&self.translations.lookup("#terrain", grounds), ""))
    }

    /// Puts a piece's state in [`PIECE`], unless that holds it already.
    fn read(&mut self, kind: &str, piece: &Code) {
        let is_another = format!("!(\"_\"+{PIECE}).startsWith(\"_;\"+{TARGET}+\";\")");
        let read = Op::Read {
            from: Pieces::WithSerialIn(PIECE),
            filter: None,
            register: PIECE,
            value: script_traits::state_expression(self.game, kind, self.translations),
        };
        let read = Op::Shared(vec![Op::If(is_another, vec![address(), read])]);
        self.ops.extend([Op::set(TARGET, &piece.text), read]);
    }

    /// Sends a key that changes a piece, if that passes the filter.
    pub(super) fn change_piece(&mut self, key: Key, piece: &Code, filter: Option<String>) {
        let to = Pieces::WithSerialIn(PIECE);
        let send = vec![address(), Op::Send { key, to, filter }, touch(PIECE)];
        self.ops
            .extend([Op::set(TARGET, &piece.text), Op::Shared(send)]);
        self.loaded = None;
    }

    /// Compiles a message into one expression, which starts with `start`.
    pub(super) fn sentence(
        &mut self,
        start: &str,
        parts: &[TextPart],
        variables: &[Code],
    ) -> Compiled<String> {
        let mut sentence = vec![quoted(start)];
        for part in parts {
            let named =
                |prefix: &str, id: &Code| format!("{}.substring(1)", id.looked_up(prefix, "").text);
            sentence.push(match part {
                TextPart::Words(words) => quoted(words),
                // Vassal adds `""` to a lone face as if it were 0, and gets a number.
                TextPart::Faces => format!(
                    "(\"_\"+{}).substring(1).replace(\",\",\", \")",
                    super::rolls::FACES
                ),
                TextPart::TypedName { name, usual } => {
                    let name = self.value(name, variables)?;
                    let name = self.cached(name).for_concat();
                    let usual = self.sentence("", std::slice::from_ref(usual), variables)?;
                    format!("(\"_\"+{name}==\"_\"?{usual}:{name})")
                }
                TextPart::Plain(value) => self.value(value, variables)?.for_concat(),
                TextPart::Word(word) => format!(
                    "(\"\"+{}).replace(\"{}\",\"\")",
                    self.value(word, variables)?.for_concat(),
                    liege_rules::Record::TEXT_MARK
                ),
                TextPart::Signed(number) => {
                    let number = self.value(number, variables)?;
                    format!(
                        "({}<0?\"\":\"+\")+{}",
                        number.at(Precedence::Sum),
                        number.for_concat()
                    )
                }
                TextPart::Modifier(name, number) => {
                    let number = self.value(number, variables)?;
                    let number = self.cached(number).for_concat();
                    let name = quoted(&format!(", {name} "));
                    format!("({number}==0?\"\":{name}+({number}<0?\"\":\"+\")+{number})")
                }
                TextPart::Numbered(name, number) => {
                    let name = self.sentence("", std::slice::from_ref(name), variables)?;
                    let number = self.value(number, variables)?.for_concat();
                    format!("({name}+(\" \"+{number}).replaceAll(\"^ 0?(?!.)\",\"\"))")
                }
                TextPart::Throw(dice) => super::rolls::as_sum(*dice),
                TextPart::Flag(flag) => {
                    let flag = self.value(flag, variables)?;
                    named(
                        &self.translations.names(
                            "#flag",
                            [("true", &say!("yes", "sí")), ("false", &say!("no", "no"))],
                        ),
                        &flag,
                    )
                }
                TextPart::Text { table, row, field } => {
                    let text = |row: &liege_rules::Row| match field
                        .as_ref()
                        .map(|field| row.values.get(field))
                    {
                        None => row.name.clone(),
                        Some(Some(Value::Text(text))) => text.map(|it| it.replace('\n', " ")),
                        Some(value) => Text::default().with(
                            Lang::default(),
                            value.map(Value::to_string).unwrap_or_default(),
                        ),
                    };
                    let rows = self
                        .game
                        .table(table)
                        .rows
                        .iter()
                        .map(|(id, row)| (id.as_str(), text(row)));
                    let hidden = self
                        .game
                        .table(table)
                        .hides
                        .then(|| (HIDDEN_ROW, hidden_name()));
                    let texts: Vec<_> = rows.chain([("", "–".into())]).chain(hidden).collect();
                    let family = format!("#said.{table}.{}", field.as_deref().unwrap_or("name"));
                    let row = self.value(row, variables)?;
                    named(
                        &self
                            .translations
                            .names(&family, texts.iter().map(|(id, text)| (*id, text))),
                        &row,
                    )
                }
            });
        }
        Ok(sentence.join("+"))
    }
}
