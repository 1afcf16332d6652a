//! Compiles what a menu entry or a toolbar button does around its script.

use std::collections::HashSet;

use liege_reader::ErrorCode;
use liege_rules::script::ast::{
    Body, CHOICE, Collection, Condition, Expr, Members, Operator, Scalar, THIS,
};
use liege_rules::{Finding, Text, say};
use liege_vassal::Key;

use super::code::{Code, Precedence, as_text, quoted};
use super::fields::{requested_choice, requesting_piece};
use super::offers::Form;
use super::seats::refuse;
use super::{Compiler, Program, STOPPED};
use crate::compile::component::Component;
use crate::compile::error::Refusal;
use crate::compile::keys::{key, key_for, run_key};
use crate::compile::machine::Op;
use crate::compile::properties::{BUSY, COMMAND};
use crate::compile::requests::Request;
use crate::compile::translations::label;
use crate::compile::turn;
use crate::drawing::icon;
use crate::game::{Button, ButtonLabel, Choose};
use crate::source::Origins;

/// The greatest [depth](crate::compile::machine::Machine::depth) of an action. Vassal stops at 50,
/// and it takes a few to get from a menu to the action.
const MAX_DEPTH: usize = 44;

/// A script, and how it is started.
struct Action<'a> {
    id: &'a str,
    body: &'a Body,
    /// What the designer says, if anything, on whether it needs the baton.
    one_at_a_time: Option<bool>,
    /// The condition without which it does not need the baton after all.
    baton_when: Option<&'a Condition>,
    on_drop: bool,
    /// The list from which the player picks `choice`, unless the entry has given it.
    prompt: Option<ChoicePrompt<'a>>,
}

struct ChoicePrompt<'a> {
    question: &'a Text,
    choose: &'a Choose,
    when: Option<&'a Condition>,
}

impl Compiler<'_, '_> {
    /// Compiles the routine that answers a kind's menu.
    pub(super) fn menu(&mut self, kind: &str, program: &mut Program) -> Result<(), Refusal> {
        let game = self.game;
        let mut blocks = self.field_requests(kind);
        for (id, offer) in self.offers(kind)? {
            let action = &game.kinds[kind].actions[id];
            let Some(script) = &action.script else {
                continue;
            };
            let choose = script
                .choose
                .as_ref()
                .filter(|_| offer.form == Form::Prompt);
            let block = self.action(&Action {
                id,
                body: &script.body,
                one_at_a_time: script.one_at_a_time,
                baton_when: None,
                on_drop: script.on_drop,
                prompt: choose.map(|choose| ChoicePrompt {
                    question: &action.name,
                    choose,
                    when: script.when.as_ref(),
                }),
            });
            self.check_depth(&block, &Origins::actions(kind), id)?;
            blocks.push((Request::Run(id), block));
            program.offers.insert([kind, id].map(str::to_owned), offer);
        }
        // Each step leaves `COMMAND` empty, so one that comes in during a prompt starts nothing.
        let dispatch = blocks.into_iter().map(|(request, block)| {
            Op::when(
                &format!("{}.startsWith(\"{request},\")", as_text(COMMAND)),
                block,
            )
        });
        let mut dispatch = Vec::from_iter(dispatch);
        if !dispatch.is_empty() {
            dispatch = self.for_a_side(Some(kind), dispatch);
            dispatch.push(Op::store(COMMAND, "\"\""));
            self.machine.routine(&run_key(kind), &dispatch);
        }
        Ok(())
    }

    /// Compiles a toolbar button. One with a choice becomes a menu with a button for each row. The
    /// menu finds them by label, so no label may be `taken` already.
    pub(super) fn button(
        &mut self,
        id: &str,
        button: &Button,
        taken: &mut HashSet<String>,
    ) -> Result<Vec<Component>, Refusal> {
        let block = self.action(&Action {
            id,
            body: &button.body,
            one_at_a_time: button.one_at_a_time,
            baton_when: button.baton_when.as_ref(),
            on_drop: false,
            prompt: None,
        });
        self.check_depth(&block, Origins::BUTTONS, id)?;
        let block = self.for_a_side(None, block);
        let run = key("press", id);
        self.machine.routine(&run, &block);
        let press = |choice: &str| {
            [
                Op::store(COMMAND, quoted(&format!("{id},{choice},"))),
                Op::Fire(run.clone()),
                Op::store(COMMAND, "\"\""),
            ]
        };
        let text = match button.label {
            ButtonLabel::Name => label(&button.name),
            ButtonLabel::IconOnly => Text::default(),
            ButtonLabel::WithAwaitedSides => turn::with_awaited_sides(self.game, &button.name),
        };
        let decorate = |it: Component| {
            it.with("icon", icon(button.icon))
                .with_translated("text", text.clone())
                .with_translated("tooltip", button.name.clone())
        };
        let Some(table) = &button.choose else {
            return Ok(vec![
                decorate(self.machine.button(&format!("button {id}"), &press("")))
                    .with("hotkey", key_for(button.shortcut.as_ref(), Key::None)),
            ]);
        };
        let (mut components, mut items) = (Vec::new(), Vec::new());
        let game = self.game;
        for (choice, row) in &game.table(table).rows {
            let (mut text, own) = (label(&row.name), game.language());
            loop {
                text = text.map(|it| format!("{it} "));
                if taken.insert(text.get(own).to_owned()) {
                    break;
                }
            }
            items.push(text.get(own).to_owned());
            components.push(
                self.machine
                    .button(&format!("button {id} {choice}"), &press(choice))
                    .with_translated("text", text),
            );
        }
        // Vassal finds a menu's translations by its description, or else by its text.
        let menu = Component::new("module.ToolbarMenu");
        let menu = match button.label {
            ButtonLabel::IconOnly => menu
                .named_by("description")
                .with("description", format!("liege {id}")),
            _ => menu.named_by("text"),
        };
        components.push(decorate(menu).with("menuItems", items));
        Ok(components)
    }

    /// Fails if Vassal would take an action for an endless loop, and break off in the middle of it.
    fn check_depth(&self, block: &[Op], table: &str, id: &str) -> Result<(), Refusal> {
        let excess = self.machine.depth(block).saturating_sub(MAX_DEPTH);
        if excess == 0 {
            return Ok(());
        }
        let message = say!(
            "this script has more `if`s, loops and routines inside one another than Vassal can run: {excess} too many",
            "este guion tiene más `if`, bucles y rutinas unos dentro de otros de los que Vassal admite: sobran {excess}"
        );
        let hint = say!(
            "join conditions with `and`, or leave early with `stop`",
            "une las condiciones con `and`, o sal antes con `stop`"
        );
        let finding = Finding::error(ErrorCode::Script.rule(), message).hint(hint);
        Err(Refusal(Box::new(finding.cell(table, Some(id), None))))
    }

    /// Compiles an action, which reads its piece and its choice from [`COMMAND`].
    fn action(&mut self, action: &Action<'_>) -> Vec<Op> {
        let reach = self.reach(&action.body.block);
        let needs_baton = !action.on_drop && action.one_at_a_time.unwrap_or(reach.advances);
        // An imported module's own scenarios have no factory, and most scripts can do without.
        let needs_factory = !self.is_imported || reach.places;
        let going_on = format!("!{STOPPED}");
        let check = |what| Op::when(&going_on, vec![Op::Fire(key("check", what))]);
        self.definition(reach.registers, |compiler| {
            let variables = compiler.variables(action.body.locals);
            compiler.assign(&variables[CHOICE], requested_choice());
            compiler.assign(&variables[THIS], requesting_piece());
            compiler.ops.push(Op::Fire(key("check", "the game")));
            compiler
                .ops
                .extend(needs_factory.then(|| check("the factory")));
            // A piece that was dropped cannot be dropped again, so its script must run.
            compiler
                .ops
                .extend((!action.on_drop).then(|| check("for a crossing")));
            if let Some(when) = action.baton_when {
                let locals = compiler.variables(when.locals);
                let holds = compiler.machine_value(&when.holds, &locals);
                let check = vec![check("the baton")];
                compiler
                    .ops
                    .push(Op::when(&holds.at(Precedence::And), check));
            } else if needs_baton {
                compiler.ops.push(check("the baton"));
            }
            if let Some(prompt) = &action.prompt {
                compiler.branch(&going_on, |it| it.choose(prompt, &variables));
            }
            compiler.branch(&going_on, |it| it.run(action, &variables));
        })
    }

    /// Asks for `choice`, and stops the action if the player picks none.
    fn choose(&mut self, prompt: &ChoicePrompt<'_>, variables: &[Code]) {
        let Choose { table, group_by } = prompt.choose;
        let (labels, ids) = self.labels(table, group_by.as_deref());
        let mut locals = variables[..=CHOICE].to_vec();
        let members = Members {
            near: None,
            local: CHOICE,
            of: Collection::List(Expr::word(String::from_iter(
                ids.iter().flat_map(|id| [id, ","]),
            ))),
            filter: prompt.when.map(|when| when.holds.clone()),
        };
        locals.extend(self.variables(prompt.when.map_or(0, |when| when.locals)));
        let offered = self.machine_list(&members, &locals);
        let picked = self.pick_id(prompt.question, &labels, &offered, ids.len());
        self.assign(&variables[CHOICE], &picked.text);
        let is_cancelled = picked.apply(Operator::Equal, &Code::constant(Scalar::none()));
        self.ops.push(Op::set(STOPPED, is_cancelled.text));
        let Some(when) = prompt.when else { return };
        self.branch(&format!("!{STOPPED}"), |compiler| {
            let holds = compiler.machine_value(&when.holds, &locals);
            let text = say!(
                "Nothing was done: the game changed while the list was open, and that choice is gone.",
                "No se ha hecho nada: la partida ha cambiado con la lista abierta, y esa opción ya no está."
            );
            compiler.ops.push(Op::when(&holds.not().text, refuse(&text)));
        });
    }

    /// Records an action, and runs its script.
    fn run(&mut self, action: &Action<'_>, variables: &[Code]) {
        self.ops.push(Op::Shared(self.beginning().into()));
        let values = [
            ("id", Code::constant(Scalar::Word(action.id.into()))),
            ("side", self.player()),
            ("piece", variables[THIS].clone()),
            ("choice", variables[CHOICE].clone()),
            ("seen", Code::atom(format!("({})", self.records_seen()))),
        ];
        self.record("action", &values);
        let is_guarded = self.game.has_drop_scripts();
        let busy = |value| is_guarded.then(|| Op::set(BUSY, value));
        self.ops.extend(busy("true"));
        self.block(&action.body.block, variables);
        self.ops.extend(busy("false"));
        self.ops.push(Op::Fire(key("end", "the action")));
    }
}
