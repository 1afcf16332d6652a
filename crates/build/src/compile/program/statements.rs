//! Compiles statements into the machine's instructions.

use liege_art::map::Lattice;
use liege_rules::script::ast::{Destination, Expr, Operator, Scalar, Statement};
use liege_rules::{Record, SIDES, Text, Topic, side_fields};
use liege_vassal::game::PACKED_FIELDS;

use super::code::{Code, Precedence, quoted};
use super::seats::{COUNT, tell_factory, touch, touch_everything};
use super::{Compiler, NeedsMachine, STOPPED, register_name};
use crate::compile::factory;
use crate::compile::keys::{advance_key, key, new_serial_key};
use crate::compile::machine::Op;
use crate::compile::properties::{DESTINATION, FIELD, MOULD, NEXT};
use crate::compile::storage::{self, Storage};
use crate::compile::turn;

impl Compiler<'_, '_> {
    /// Compiles a block. Its parts after each `stop` stand side by side, as Vassal limits nesting.
    pub(super) fn block(&mut self, block: &[Statement], variables: &[Code]) {
        let parts = Vec::from_iter(block.split_inclusive(|it| self.may_stop(it)));
        for (index, part) in parts.into_iter().enumerate() {
            match index {
                0 => self.statements(part, variables),
                _ => self.branch(&format!("!{STOPPED}"), |it| it.statements(part, variables)),
            }
        }
    }

    fn statements(&mut self, statements: &[Statement], variables: &[Code]) {
        for statement in statements {
            let free = self.next_register;
            self.statement(statement, variables);
            self.next_register = free;
            // Only a variable keeps its value from one statement to the next.
            self.loaded = self
                .loaded
                .take()
                .filter(|piece| variables.iter().any(|variable| variable.text == *piece));
        }
    }

    /// Compiles an `if`. Its branches stand side by side too, however many `elif`s it has.
    fn choice(
        &mut self,
        condition: &Expr,
        then: &[Statement],
        mut otherwise: &[Statement],
        variables: &[Code],
    ) {
        let condition = self.machine_value(condition, variables);
        if otherwise.is_empty() {
            return self.branch(&condition.at(Precedence::And), |it| {
                it.block(then, variables)
            });
        }
        // Whether some condition has held so far. A branch may change what its condition reads.
        let has_held = self.in_new_register(&condition.text);
        let is_open = has_held.not().text;
        self.branch(&has_held.text, |it| it.block(then, variables));
        while let [Statement::If(condition, then, rest)] = otherwise {
            let free = self.next_register;
            self.branch(&is_open, |compiler| {
                let condition = compiler.sole_use(condition, variables);
                compiler.ops.push(Op::set(&has_held.text, condition.text));
                compiler.branch(&has_held.text, |it| it.block(then, variables));
            });
            self.next_register = free;
            self.loaded = None;
            otherwise = rest;
        }
        self.branch(&is_open, |it| it.block(otherwise, variables));
    }

    fn may_stop(&self, statement: &Statement) -> bool {
        self.reach(std::slice::from_ref(statement)).stops
    }

    pub(super) fn branch(&mut self, condition: &str, write: impl FnOnce(&mut Self)) {
        let before = self.loaded.clone();
        let block = self.nested(write);
        self.loaded = before.filter(|before| self.loaded.as_ref() == Some(before));
        if !block.is_empty() {
            self.ops.push(Op::when(condition, block));
        }
    }

    pub(super) fn assign(&mut self, variable: &Code, value: impl Into<String>) {
        self.loaded = self.loaded.take().filter(|piece| *piece != variable.text);
        self.ops.push(Op::set(&variable.text, value));
    }

    fn statement(&mut self, statement: &Statement, variables: &[Code]) {
        let stopped = self.may_stop(statement).then_some(STOPPED);
        match statement {
            Statement::Set(local, value) => {
                let value = self.sole_use(value, variables);
                self.assign(&variables[*local], value.text);
            }
            Statement::Store {
                kind,
                piece,
                field,
                value,
            } => {
                let (piece, value) = (
                    self.machine_value(piece, variables),
                    self.sole_use(value, variables),
                );
                self.store(kind, &piece, field, &value);
            }
            Statement::StoreSide { side, field, value } => {
                let side = self.machine_value(side, variables);
                let game = self.game;
                let side = self.per_row(SIDES, "playable", &side, |id| {
                    let is_playable = game.playable_sides().any(|(it, _)| it == id);
                    Scalar::Word(if is_playable { id } else { "" }.into())
                });
                let (side, value) = (self.cached(side), self.sole_use(value, variables));
                self.ops.push(Op::set(NEXT, value.text));
                self.store_global(&side, |side| side_fields::property(side, field));
                if field == side_fields::AWAITED {
                    self.ops.push(Op::set(NEXT, turn::name_switch(NEXT)));
                    self.store_global(&side, turn::name_switch_property);
                }
            }
            Statement::If(condition, then, otherwise) => {
                self.choice(condition, then, otherwise, variables)
            }
            Statement::While(condition, body) => {
                let holds = self.register();
                let test = |compiler: &mut Self| {
                    compiler.loaded = None;
                    let condition = compiler.machine_value(condition, variables);
                    let going_on = stopped
                        .map(|stopped| format!("&&!{stopped}"))
                        .unwrap_or_default();
                    compiler.ops.push(Op::set(
                        &holds.text,
                        condition.at(Precedence::And) + &going_on,
                    ));
                    compiler.loaded = None;
                };
                test(self);
                let block = self.nested(|compiler| {
                    compiler.block(body, variables);
                    test(compiler);
                });
                self.ops.push(Op::While(holds.text, block));
            }
            Statement::For(members, body) => {
                let list = self.machine_list(members, variables);
                let written =
                    self.each(&list, &variables[members.local], stopped, |compiler, _| {
                        compiler.block(body, variables);
                        Ok(())
                    });
                written.unwrap_or_else(|NeedsMachine| unreachable!("the machine is at work"));
            }
            Statement::Call(index, arguments) => self.call(*index, arguments, variables),
            Statement::CallInto(local, index, arguments) => {
                self.call(*index, arguments, variables);
                if let Some((returned, _)) = self.game.library.routines[*index].returns {
                    let value = self.routines[*index].0[returned].text.clone();
                    self.assign(&variables[*local], value);
                }
            }
            Statement::RollPool(local, pool) => self.roll_pool(&variables[*local], pool, variables),
            Statement::Roll { local, dice, name } => self.roll(&variables[*local], *dice, name),
            Statement::Ask(local, question) => {
                let answer = self.ask(question, "\"\"");
                self.record("ask", &[("answer", answer.clone())]);
                let answer = answer.text;
                self.ops
                    .push(Op::set(STOPPED, format!("\"_\"+{answer}==\"_\"")));
                self.assign(&variables[*local], format!("{STOPPED}?0:{answer}"));
            }
            Statement::Say(topic, wordings) => {
                let mut text = Text::default();
                for (lang, parts) in wordings {
                    let sentence = self.sentence(Topic::mark(*topic), parts, variables);
                    text = text.with(
                        *lang,
                        sentence
                            .unwrap_or_else(|NeedsMachine| unreachable!("the machine is at work")),
                    );
                }
                self.ops.push(Op::Say(text));
            }
            Statement::Record(what, values) => {
                let values: Vec<_> = values
                    .iter()
                    .map(|(key, value)| (key.as_str(), self.machine_value(value, variables)))
                    .collect();
                self.record(what, &values);
            }
            Statement::Place {
                local,
                kind,
                row,
                at,
            } => self.place(&variables[*local], kind, row, at, variables),
            Statement::Move { kind, piece, to } => {
                let piece = self.machine_value(piece, variables);
                let exists = self.set_destination(kind, to, variables);
                self.branch(&exists.at(Precedence::And), |compiler| {
                    compiler.change_piece(key("move", "piece"), &piece, None)
                });
            }
            Statement::Remove(piece) => {
                let piece = self.machine_value(piece, variables);
                self.change_piece(key("remove", "piece"), &piece, None);
            }
            Statement::Draw { local, deck, to } => {
                self.draw(&variables[*local], deck, to, variables)
            }
            Statement::Discard(card) => {
                let card = self.machine_value(card, variables);
                self.change_piece(key("discard", "card"), &card, None);
            }
            Statement::Shuffle(deck) => self.shuffle(deck),
            Statement::Advance => self.ops.extend([
                touch_everything(),
                Op::set(turn::ADVANCING, "true"),
                Op::Fire(advance_key()),
                Op::set(turn::ADVANCING, "false"),
            ]),
            Statement::Audit(_) => {}
            Statement::Stop => self.ops.push(Op::set(STOPPED, "true")),
        }
    }

    /// Compiles an expression whose value goes straight into a register. That saves the last
    /// instruction, if it only puts the value in a register of its own.
    fn sole_use(&mut self, expr: &Expr, variables: &[Code]) -> Code {
        let (free, written) = (self.next_register, self.ops.len());
        let value = self.machine_value(expr, variables);
        let is_own = (free + 1..=self.next_register).any(|it| register_name(it) == value.text);
        match &self.ops[written..] {
            [.., Op::Set(register, last)] if is_own && *register == value.text => {
                let last = Code::of(last.clone(), Precedence::Ternary, &[]);
                self.ops.pop();
                last
            }
            _ => value,
        }
    }

    /// Stores a value in a field. If the field has that value already nothing is written, since
    /// that is slow, and would undo another player's change that crossed it.
    pub(super) fn store(&mut self, kind: &str, piece: &Code, field: &str, value: &Code) {
        self.ops.push(Op::set(NEXT, &value.text));
        if Storage::of(self.game, kind) == Storage::Packed {
            let is_new = format!("!{PACKED_FIELDS}.contains(\";\"+{FIELD}+\"=\"+{NEXT}+\";\")");
            self.ops.push(Op::set(FIELD, quoted(field)));
            return self.change_piece(key("store", "a field"), piece, Some(is_new));
        }
        let piece = self.cached(piece.clone());
        self.store_global(&piece, |piece| storage::global_name(piece, field));
    }

    /// Stores [`NEXT`] in the global property that `name_of` gives for an id, unless that is `none`.
    fn store_global(&mut self, id: &Code, name_of: impl Fn(&str) -> String) {
        let (name, _) = super::values::keyed_property(id, name_of);
        let none = Code::constant(Scalar::none());
        let name = match &id.constant {
            Some(id) if *id != Scalar::none() => name,
            _ => id.apply(Operator::Equal, &none).choose(&none, &name),
        };
        let is_new = format!("{FIELD}!=\"\"&&\"_\"+GetProperty({FIELD})!=\"_\"+{NEXT}");
        let write = vec![tell_factory("store", "a global"), touch(FIELD)];
        self.ops.extend([
            Op::set(FIELD, name.text),
            Op::Shared(vec![Op::If(is_new, write)]),
        ]);
    }

    fn call(&mut self, index: usize, arguments: &[Expr], variables: &[Code]) {
        for (place, argument) in arguments.iter().enumerate() {
            let argument = self.sole_use(argument, variables);
            self.ops
                .push(Op::set(&self.routines[index].0[place].text, argument.text));
        }
        let name = self.game.library.routines.keys().nth(index);
        self.ops
            .push(Op::Fire(key("call", name.map_or("", String::as_str))));
        self.loaded = None;
    }

    pub(super) fn record(&mut self, what: &str, values: &[(&str, Code)]) {
        let values: String = values
            .iter()
            .map(|(key, value)| format!("+\" {key}=\"+{}", value.for_concat()))
            .collect();
        self.ops.push(Op::set(COUNT, format!("{COUNT}+1")));
        self.ops.push(Op::store(
            Record::PROPERTY,
            format!("{COUNT}+\" {what}\"{values}"),
        ));
    }

    fn place(
        &mut self,
        variable: &Code,
        kind: &str,
        row: &Expr,
        at: &Destination,
        variables: &[Code],
    ) {
        self.placed.insert(kind.to_owned());
        let row = self.machine_value(row, variables);
        let row = self.cached(row);
        let is_row = row
            .apply(Operator::Equal, &Code::constant(Scalar::none()))
            .not();
        let can = self
            .set_destination(kind, at, variables)
            .apply(Operator::And, &is_row);
        self.assign(variable, "\"\"");
        self.branch(&can.at(Precedence::And), |compiler| {
            let ids = compiler.ids;
            let mould = compiler.per_row(kind, &format!("mould.{kind}"), &row, |id| match id {
                "" => Scalar::none(),
                id => Scalar::Number(factory::mould_of(ids.packed_number(id)).cast_signed()),
            });
            compiler.ops.extend([
                Op::Fire(new_serial_key()),
                Op::set(FIELD, &row.text),
                Op::set(MOULD, mould.text),
                tell_factory("place", "a piece"),
            ]);
            compiler.assign(variable, NEXT);
            compiler.change_piece(key("move", "piece"), variable, None);
            compiler.record("place", &[("piece", variable.clone())]);
        });
    }

    /// Sets the registers that say where a piece of this kind will be sent. Returns the condition
    /// that the place exists.
    pub(super) fn set_destination(
        &mut self,
        kind: &str,
        destination: &Destination,
        variables: &[Code],
    ) -> Code {
        let game = self.game;
        let number = |number: i32| Code::constant(Scalar::Number(number));
        let (map, [x, y], exists) = match destination {
            Destination::Place { map, id } => {
                let id = self.machine_value(id, variables);
                let id = self.cached(id);
                let point = [0, 1].map(|axis| {
                    let spot = |id: &str| {
                        game.maps[map]
                            .place(map, id)
                            .map(|place| game.piece_position(&place, kind))
                    };
                    let places = game.data.places(map).map(|(id, _)| id);
                    self.per_id(places, &format!("spot.{map}.{kind}.{axis}"), &id, |id| {
                        Scalar::Number(spot(id).map_or(0, |at| [at.x, at.y][axis]))
                    })
                });
                (
                    quoted(map),
                    point,
                    id.apply(Operator::Equal, &Code::constant(Scalar::none()))
                        .not(),
                )
            }
            Destination::Value(place) => self.spot(kind, place, variables),
            Destination::OfSide { maps, id, side } => {
                let side = self.machine_value(side, variables);
                let side = self.cached(side);
                let (sides, first) = (maps.iter().map(|(side, _)| side.as_str()), &maps[0].1);
                let map = self.per_id(sides, &format!("copy.{first}"), &side, |side| {
                    let own = maps.iter().find(|(owner, _)| owner == side);
                    Scalar::Word(own.map(|(_, map)| map.into()).unwrap_or_default())
                });
                let place = game.maps[first].place(first, id);
                let at = place
                    .map(|place| game.piece_position(&place, kind))
                    .unwrap_or_default();
                let exists = map.apply(Operator::Equal, &Code::constant(Scalar::none()));
                (map.text, [at.x, at.y].map(number), exists.not())
            }
            Destination::Hex { map, column, row } => {
                let Some(layout) = game.maps[map].grid().map(|grid| &grid.layout) else {
                    return Code::constant(Scalar::Flag(false));
                };
                let size = [layout.plan().columns, layout.plan().rows];
                let mut exists = Code::constant(Scalar::Flag(true));
                let hex = [(column, size[0]), (row, size[1])].map(|(expr, most)| {
                    let value = self.machine_value(expr, variables);
                    let value = self.cached(value);
                    let within = [
                        number(1).apply(Operator::AtMost, &value),
                        value.apply(Operator::AtMost, &number(most.cast_signed())),
                    ];
                    exists = within
                        .iter()
                        .fold(exists.clone(), |all, test| all.apply(Operator::And, test));
                    value
                });
                let exists = exists.apply(Operator::And, &self.is_missing(map, &hex).not());
                let mut hex = hex.map(|it| it.apply(Operator::Subtract, &number(1)));
                let lattice = layout.lattice();
                hex.rotate_left(lattice.transposed.into());
                let plus = |code: Code, amount| match amount {
                    0 => code,
                    _ => code.apply(Operator::Add, &number(amount)),
                };
                let pixels = |count: &Code, step: i32| match step % Lattice::PARTS {
                    0 => count.apply(Operator::Multiply, &number(step / Lattice::PARTS)),
                    _ => plus(count.apply(Operator::Multiply, &number(step)), lattice.bias)
                        .apply(Operator::Divide, &number(Lattice::PARTS)),
                };
                let [line, place] = hex;
                let line = plus(line, lattice.lines_before);
                let shift = line
                    .apply(Operator::Remainder, &number(2))
                    .apply(Operator::Multiply, &number(lattice.shift));
                let y = pixels(&place, lattice.cell_step).apply(Operator::Add, &shift);
                let mut point = [
                    plus(pixels(&line, lattice.line_step), lattice.origin.x),
                    plus(y, lattice.origin.y),
                ];
                point.rotate_left(lattice.transposed.into());
                (quoted(map), point, exists)
            }
        };
        self.ops.extend(
            DESTINATION
                .into_iter()
                .zip([map, x.text, y.text])
                .map(|(register, value)| Op::set(register, value)),
        );
        exists
    }
}
