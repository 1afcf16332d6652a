//! Generates the scripts for the buttons of tables and decks.
//!
//! A designer's text never goes into a script. It becomes the name of a row, which the script
//! prints.

use std::fmt::Write;

use liege_reader::{ErrorCode, Reader, Shortcut, Span};
use liege_rules::script::ActionSource;
use liege_rules::{Columns, FieldType, Table, Text, say};

use super::symbols;
use crate::game::{Button, ButtonLabel, Game};

/// A toolbar button, with the source of its generated script.
pub struct GeneratedButton {
    pub id: String,
    pub name: Text,
    pub script: String,
    pub choose: Option<String>,
    pub shortcut: Option<Shortcut>,
    pub icon: &'static str,
}

impl GeneratedButton {
    /// Checks the script and adds the button to the game, or reports at `span` that it cannot be
    /// made.
    pub fn add(self, reader: &mut Reader<'_>, span: Span, game: &mut Game) {
        let Self {
            id,
            name,
            script,
            choose,
            shortcut,
            icon,
        } = self;
        let mut source = ActionSource::default();
        (source.id, source.script, source.choose) = (id.clone(), script, choose.clone());
        source.name = name.clone();
        if let Ok(body) = game.library.action(&game.data, &source) {
            game.buttons.insert(
                id,
                Button {
                    name,
                    body,
                    choose,
                    shortcut,
                    icon,
                    label: ButtonLabel::Name,
                    baton_when: None,
                    one_at_a_time: None,
                },
            );
            game.data.scripts.actions.push(source);
        } else if reader.error_count() == 0 {
            let message = say!(
                "no button can be made for this",
                "no se puede crear un botón para esto"
            );
            let hint = say!(
                "use ids that start with a letter, and that are not words of the language of scripts",
                "usa ids que empiecen por una letra y no sean palabras del lenguaje de los guiones"
            );
            reader.error(ErrorCode::Script, span, message, hint);
        }
    }
}

/// How a deck is dealt.
pub struct Deal {
    /// How many cards fill a hand.
    pub size: u32,
    /// Whether the discards are shuffled in when the deck runs out.
    pub reshuffles: bool,
}

/// Adds the buttons that draw a card, that `deal`, and that shuffle in the discards of a shared pile.
pub fn add_deck_buttons(
    reader: &mut Reader<'_>,
    id: &str,
    span: Span,
    deal: Option<Deal>,
    shortcut: Option<Shortcut>,
    game: &mut Game,
) {
    let (deck, data) = (&game.decks[id], &game.data.decks[id]);
    let (name, kind) = (id.replace('-', "_"), data.kind.replace('-', "_"));
    let titles = Table::headings_of(&format!("deck_{name}"));
    let title = format!("{{{titles}.title}}");
    let label = |verb: Text| match game.decks.len() {
        1 => verb,
        _ => say!(
            "{verb}: {deck}",
            "{verb}: {deck}",
            verb = verb,
            deck = data.name
        ),
    };
    let says = |text: Text| format!("say {}\n", quoted(&text));
    let is_empty = says(say!(
        "{title} has no cards left",
        "No quedan cartas en {title}"
    ));
    let hand = deck.hands.values().next().map(|hand| &hand.id);
    let mut scripts = Vec::new();
    if let Some(hand) = hand {
        let no_side = says(say!(
            "Take a side to have a hand",
            "Elige un bando para tener una mano"
        ));
        let drew = says(say!(
            "{{player}} draws a card from {title}",
            "{{player}} roba una carta de {title}"
        ));
        let script = format!(
            "if player == none:\n {no_side} stop\ndraw _c = {name} to \"{hand}\" of player\nif _c == none: {is_empty}else: {drew}"
        );
        scripts.push(("draw", label(say!("Draw", "Robar")), script, shortcut));
    } else if let Some(place) = &deck.play_to {
        let drew = says(say!(
            "Drawn from {title}: {{_c}}",
            "Sale de {title}: {{_c}}"
        ));
        let script = format!(
            "draw _c = {name} to \"{}\"\nif _c == none: {is_empty}else: {drew}",
            place.id
        );
        scripts.push(("draw", label(say!("Draw", "Robar")), script, shortcut));
    }
    let shuffled = says(say!(
        "The discards are shuffled into {title}",
        "Se barajan los descartes en {title}"
    ));
    if let Some((hand, Deal { size, reshuffles })) = hand.zip(deal) {
        let reshuffle = match reshuffles {
            true => format!(
                "  elif _may_shuffle and discards_in({name}) > 0:\n   _may_shuffle = false\n   shuffle {name}\n   {shuffled}"
            ),
            false => String::new(),
        };
        let dealt = says(say!(
            "Cards dealt to {{_s}} from {title}: {{_n}}",
            "Cartas de {title} repartidas a {{_s}}: {{_n}}"
        ));
        let script = format!(
            "let _may_shuffle = true
for _s in sides where _s.playable:
 let _lacks = {size} - count(_h in {kind} where _h.holder == _s)
 let _n = 0
 while _n < _lacks:
  draw _c = {name} to \"{hand}\" of _s
  if _c != none: _n += 1
{reshuffle}  else: _lacks = 0
 {dealt}"
        );
        scripts.push(("deal", label(say!("Deal", "Repartir")), script, None));
    }
    if game.data.decks_discarding_with(id).count() > 1 {
        let script = format!("shuffle {name}\n{shuffled}");
        scripts.push(("shuffle", label(say!("Shuffle", "Barajar")), script, None));
    }
    let table = symbols::named_rows(data.name.clone(), [("title".to_owned(), data.name.clone())]);
    game.data.tables.insert(titles, table);
    for (verb, name, script, shortcut) in scripts {
        GeneratedButton {
            id: format!("{verb}.{id}"),
            name,
            script,
            choose: None,
            shortcut,
            icon: "cards",
        }
        .add(reader, span, game);
    }
}

/// The script that asks for a table's inputs, rolls on it, and prints the result.
pub fn table_script(id: &str, table: &Table, shifts: bool, modifiers: Option<[i32; 2]>) -> String {
    let (name, headings) = (
        id.replace('-', "_"),
        Table::headings_of(id).replace('-', "_"),
    );
    let ask = |variable: &str, question: Text| format!("ask {variable} {}\n", quoted(&question));
    let mut script = String::new();
    let (column, mut basis) = match &table.columns {
        Some(Columns::Odds(_)) => {
            script += &ask("_a", say!("Attack strength", "Fuerza de ataque"));
            script += &ask("_b", say!("Defence strength", "Fuerza de defensa"));
            (
                Some("_a, _b"),
                say!("{{_a}} against {{_b}}, ", "{{_a}} contra {{_b}}, "),
            )
        }
        Some(Columns::Bands(_)) => {
            script += &ask(
                "_a",
                say!("Value that picks the column", "Valor que elige la columna"),
            );
            (Some("_a"), "{_a}, ".into())
        }
        Some(_) => (Some("choice"), Text::default()),
        None => (None, Text::default()),
    };
    if shifts {
        script += &ask(
            "_s",
            say!(
                "Column shifts: 1 is one right, -1 one left",
                "Desplazamiento de columna: 1 es una a la derecha, -1 una a la izquierda"
            ),
        );
        basis = say!(
            "{basis}shift {{_s:+}}, ",
            "{basis}desplazamiento {{_s:+}}, ",
            basis = basis
        );
    }
    let mut faces = "{faces}";
    let (mut total, is_bare) = (
        "_t",
        table.dice.is_some_and(|dice| {
            dice.count() == 1 && dice.plus() == 0 && dice.open_faces().is_none()
        }),
    );
    if let Some([low, high]) = modifiers.filter(|limits| *limits != [0, 0]) {
        script += &ask(
            "_m",
            say!("Modifier to the roll", "Modificador a la tirada"),
        );
        let _ = writeln!(
            script,
            "_m = max({}, min({}, _m))",
            low.min(high),
            low.max(high)
        );
        (faces, total) = ("{faces} ({_m:+}) = {_t + _m}", "_t + _m");
    } else if !is_bare {
        faces = "{faces} = {_t}";
    }
    let _ = writeln!(script, "roll _t = {name}");
    let outcome = if let Some(column) = column {
        let _ = writeln!(
            script,
            "let _c = column({name}, {column}){}",
            if shifts { " + _s" } else { "" }
        );
        let _ = writeln!(script, "let _r = result({name}, {total}, _c)");
        basis = say!(
            "{basis}column {{heading({name}, _c)}}, ",
            "{basis}columna {{heading({name}, _c)}}, ",
            basis = basis
        );
        "{_r}".to_owned()
    } else {
        let _ = writeln!(script, "let _r = result({name}, {total})");
        let is_named = table.rows.values().any(|row| row.name != Text::default());
        let said = table.fields.iter().filter(|(_, field)| {
            !matches!(
                field.holds,
                FieldType::AnyOf(_) | FieldType::Image | FieldType::Color
            )
        });
        let fields = said.map(|(field, _)| format!("{{{headings}.field_{field}}} {{_r.{field}}}"));
        is_named
            .then(|| "{_r}".to_owned())
            .into_iter()
            .chain(fields)
            .collect::<Vec<_>>()
            .join("; ")
    };
    let line = say!(
        "{{{headings}.title}}: {basis}rolled {faces} → {outcome}",
        "{{{headings}.title}}: {basis}tirada {faces} → {outcome}",
        basis = basis
    );
    script + "say " + &quoted(&line) + "\n"
}

/// A script's text literal with both the English and the Spanish, each after its language code, so
/// that it works whichever is the module's own language. Any other gets the English.
pub fn quoted(text: &Text) -> String {
    let (en, es) = (
        text.get(liege_rules::Lang::En),
        text.get(liege_rules::Lang::Es),
    );
    format!("\"{en}\" en \"{en}\" es \"{es}\"")
}
