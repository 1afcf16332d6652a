//! `liege uses`: shows who sends and receives a key, and who defines, sets and reads a property.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use liege_lint::{Role, Use};
use liege_referee::diff::{Outline, OutlineEntry};
use liege_rules::suggest::nearest;
use liege_rules::{Text, say};
use liege_vassal::Key;
use serde_json::json;

use crate::module_check::find_companions;
use crate::module_finder::open_module;
use crate::output::{Console, Outcome};

/// Show who sends, receives, sets or reads a key or a property of any module
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A .vmod, an extension's .vmdx, or a module folder
    module: PathBuf,
    /// A property, a named key, or a keystroke such as Ctrl+F [default: list them all]
    name: Option<String>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let module = open_module(&args.module)?;
    let companions = find_companions(&args.module, &module);
    let mut uses = liege_lint::uses(module, companions);
    if let Some(typed) = &args.name {
        let name = find_name(typed, &uses)?;
        uses.retain(|it| it.name == name);
    }
    uses.sort_by_key(|it| it.role);
    console.print(&match (&args.name, args.json) {
        (_, true) => {
            let rows = uses
                .iter()
                .map(|it| json!({"name": it.name, "role": words(it.role).0, "where": it.place}));
            format!("{:#}\n", json!({"uses": Vec::from_iter(rows)}))
        }
        (Some(_), _) => places(&uses).render(console.style),
        (None, _) => index(&uses).render(console.style),
    })?;
    Ok(Outcome::Clean)
}

/// The module's own spelling of the name that was typed.
fn find_name(typed: &str, uses: &[Use]) -> Result<String> {
    let names = || uses.iter().map(|it| it.name.as_str());
    let bare = typed.trim().trim_start_matches('@').trim_matches('$');
    let stroke = Key::from_shortcut(&bare.replace([' ', '-'], "+")).map(|it| it.to_string());
    let spellings = [Some(typed), Some(bare), stroke.as_deref()]
        .into_iter()
        .flatten();
    if let Some(name) = spellings
        .into_iter()
        .find(|it| names().any(|name| name == *it))
    {
        return Ok(name.into());
    }
    match names()
        .find(|it| it.eq_ignore_ascii_case(bare))
        .or_else(|| nearest(bare, names()))
    {
        Some(near) => bail!("nothing in the module names `{typed}`; did you mean `{near}`?"),
        None => bail!(
            "nothing in the module names `{typed}`; leave it out to list every key and property"
        ),
    }
}

/// A role's word in JSON, and its heading.
fn words(role: Role) -> (&'static str, Text) {
    match role {
        Role::SendsCommand => ("sends", say!("Sent to pieces by", "La envían a las piezas")),
        Role::ReceivesCommand => ("receives", say!("Received by", "La reciben")),
        Role::RestrictsCommand => ("restricts", say!("Restricted by", "La restringen")),
        Role::SendsHotkey => (
            "sends-hotkey",
            say!("Sent as a hotkey by", "La envían como tecla rápida"),
        ),
        Role::ReceivesHotkey => (
            "receives-hotkey",
            say!("Received as a hotkey by", "La reciben como tecla rápida"),
        ),
        Role::Defines => ("defines", say!("Defined by", "La definen")),
        Role::Sets => ("sets", say!("Set by", "La cambian")),
        Role::Reads => ("reads", say!("Read by", "La leen")),
    }
}

/// The places of one name's uses, under each role.
fn places(uses: &[Use]) -> Outline {
    let mut outline = Outline::default();
    for alike in uses.chunk_by(|a, b| a.role == b.role) {
        outline.section(
            words(alike[0].role).1,
            alike.iter().map(|it| Text::from(&*it.place)),
        );
    }
    outline
}

/// Every key and property, with the number of its uses in each role.
fn index(uses: &[Use]) -> Outline {
    let mut counts = BTreeMap::<(bool, &str), BTreeMap<Role, usize>>::new();
    for it in uses {
        *counts
            .entry((it.role >= Role::Defines, &it.name))
            .or_default()
            .entry(it.role)
            .or_default() += 1;
    }
    let mut outline = Outline::default();
    for (are_properties, heading) in [
        (false, say!("Keys", "Teclas")),
        (true, say!("Properties", "Propiedades")),
    ] {
        let names = counts
            .iter()
            .filter(|((is_property, _), _)| *is_property == are_properties);
        let lines = names.map(|((_, name), roles)| {
            OutlineEntry::from(Text::each(|lang| {
                let counts = roles.iter().map(|(role, count)| {
                    format!("{} {count}", words(*role).1.get(lang).to_lowercase())
                });
                format!("{name}: {}", Vec::from_iter(counts).join(", "))
            }))
        });
        outline.section(heading, lines);
    }
    if outline.is_empty() {
        outline.paragraph(say!(
            "The module names no key and no property.",
            "El módulo no nombra ninguna tecla ni propiedad."
        ));
    }
    outline
}
