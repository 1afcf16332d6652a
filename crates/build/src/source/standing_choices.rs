//! Reads `[choices]`: what each side decides once, for scripts to follow while its player is away.

use liege_reader::{ErrorCode, IdEntry, Node, Reader};
use liege_rules::{Field, FieldType, Text, Value, say};

use super::generated_scripts::{GeneratedButton, quoted};
use super::symbols;
use crate::game::{ButtonLabel, Game, SIDES};

pub const KEYS: &[&str] = &["name", "one_of"];

/// The generated table with a row for each entry of the toolbar's menu.
const MENU: &str = "liege_choices";
const LIST: &str = "list";
/// The names that a side has already, or that a script reads as something else.
const TAKEN: [&str; 7] = [
    "id", "name", "color", "number", "playable", "done", "awaited",
];

/// Gives the sides a field for each choice. It starts as the first row of its table.
pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game) {
    for IdEntry { id, key, node } in reader.named(node) {
        let Some(section) = reader.section(node, KEYS) else {
            continue;
        };
        let name = section.name(reader, id);
        let tables = game.data.tables.iter();
        let tables = tables.filter(|(_, it)| !it.is_kind && !it.rows.is_empty());
        let what = say!("a table with rows", "una tabla con filas");
        let table = section.require(reader, "one_of");
        let table =
            table.and_then(|it| reader.choice(it, &what, tables.map(|(id, _)| id.as_str())));
        let Some(table) = table.map(str::to_owned) else {
            continue;
        };
        let id = id.replace('-', "_");
        if TAKEN.contains(&id.as_str()) || game.table(SIDES).fields.contains_key(&id) {
            let message = say!(
                "every side already has `{id}`",
                "todos los bandos tienen ya `{id}`"
            );
            let hint = say!("choose another id", "elige otro id");
            reader.error(ErrorCode::DuplicateId, key, message, hint);
            continue;
        }
        let first = game.table(&table).rows.keys().next().cloned();
        let sides = &mut game.data.tables[SIDES];
        for side in sides.rows.values_mut() {
            side.values
                .extend(first.clone().map(|it| (id.clone(), Value::Word(it))));
        }
        let mut field = Field::default();
        (field.name, field.holds, field.changes) = (name, FieldType::OneOf(table), true);
        sides.fields.insert(id, field);
    }
}

/// Adds the toolbar's menu, with an entry for each option of each choice.
pub fn add_button(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game) {
    let Some(node) = node else { return };
    let mut entries = vec![(
        LIST.to_owned(),
        say!("Show my choices", "Mostrar mis elecciones"),
    )];
    let (mut set, mut list) = (String::new(), String::new());
    let says = |line: Text| format!("say {}\n", quoted(&line));
    for (id, field) in &game.table(SIDES).fields {
        let FieldType::OneOf(table) = &field.holds else {
            continue;
        };
        let mut chosen = Vec::new();
        for (option, row) in &game.table(table).rows {
            let entry = format!("{id}-{option}");
            set += &format!(" if choice == \"{entry}\": player.{id} = \"{option}\"\n");
            chosen.push(format!(
                "if _s.{id} == '{option}' then {MENU}['{entry}'] else "
            ));
            let name = say!(
                "{of}: {row}",
                "{of}: {row}",
                of = field.name,
                row = row.name
            );
            entries.push((entry, name));
        }
        list += &format!("  let _{id} = {}{MENU}[none]\n  ", chosen.concat());
        list += &says(format!("{{_s}} · {{_{id}}}").as_str().into());
    }
    if set.is_empty() {
        return;
    }
    let name = say!("Standing choices", "Elecciones permanentes");
    game.data
        .tables
        .insert(MENU.to_owned(), symbols::named_rows(name.clone(), entries));
    let no_side = says(say!(
        "Take a side to make its choices.",
        "Elige un bando para decidir por él."
    ));
    let chose = says(say!(
        "{{player}} chooses from now on · {{choice}}",
        "{{player}} elige desde ahora · {{choice}}"
    ));
    let script = format!(
        "if choice == \"{LIST}\":\n for _s in sides where _s.playable and player in [_s, none]:\n{list}\
         elif player == none: {no_side}else:\n{set} {chose}"
    );
    let id = "standing.choices";
    GeneratedButton {
        id: id.to_owned(),
        name,
        script,
        choose: Some(MENU.to_owned()),
        shortcut: None,
        icon: "choices",
    }
    .add(reader, node.span, game);
    if let Some(button) = game.buttons.get_mut(id) {
        button.label = ButtonLabel::IconOnly;
    }
}
