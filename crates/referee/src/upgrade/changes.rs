//! Collects what an upgrade lost, changed and added, and keeps hidden things out of the list.

use indexmap::IndexMap;
use liege_rules::{Lang, Text, say};
use liege_vassal::Piece;
use liege_vassal::game::{Game, View, VisiblePiece};
use liege_vassal::save::Recording;

use super::version::Versions;
use crate::diff::{Outline, OutlineEntry};
use crate::position::OFFBOARD;

/// A part of the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Lost,
    Changed,
    Added,
}

/// The list. Anything about one piece of the game must go through [`piece`](Self::piece),
/// [`value`](Self::value) or [`sighting`](Self::sighting), which check that the viewer sees it.
pub struct Changes<'a> {
    /// The game before the upgrade.
    game: &'a Game<'a>,
    view: &'a View,
    versions: &'a Versions<'a>,
    /// The things that each heading applies to.
    entries: IndexMap<(Section, Text), Vec<Text>>,
}

impl<'a> Changes<'a> {
    pub fn new(game: &'a Game<'a>, view: &'a View, versions: &'a Versions<'a>) -> Self {
        Self {
            game,
            view,
            versions,
            entries: IndexMap::new(),
        }
    }

    /// Lists something that anyone may know.
    pub fn public(&mut self, section: Section, heading: Text, subject: impl Into<Text>) {
        let subjects = self.entries.entry((section, heading)).or_default();
        subjects.push(subject.into());
    }

    /// Lists the parts of a log that Liege does not read.
    pub fn skip_unread(&mut self, recording: &Recording) {
        for command in recording.unknown_commands_in_steps().into_keys() {
            let heading = say!(
                "What the module's own Java code did in the log. Step through it in Vassal and upgrade a save to keep that:",
                "Lo que hizo en el registro el código Java del propio módulo. Para conservarlo, recórrelo en Vassal y actualiza una partida guardada:"
            );
            self.public(Section::Lost, heading, command);
        }
    }

    /// Whether the viewer sees this piece's face.
    pub fn sees(&self, piece: &Piece) -> bool {
        self.seen(piece).is_some_and(|seen| !seen.concealed)
    }

    /// Lists a piece, if the viewer sees its face.
    pub fn piece(&mut self, section: Section, heading: Text, piece: &Piece) {
        if self.sees(piece) {
            self.sighting(section, heading, piece);
        }
    }

    /// Lists a piece, even if the viewer sees only its back. For what shows on the map.
    pub fn sighting(&mut self, section: Section, heading: Text, piece: &Piece) {
        if let Some(seen) = self.seen(piece) {
            self.public(section, heading, self.label(piece, &seen));
        }
    }

    /// Lists a piece with the value that a field had, and the one that it has now, if the viewer
    /// sees its face. The old value comes from the viewer's copy, which has no password.
    pub fn value(
        &mut self,
        section: Section,
        heading: Text,
        piece: &Piece,
        (field, now): (&str, Option<&str>),
    ) {
        let Some(seen) = self.seen(piece).filter(|seen| !seen.concealed) else {
            return;
        };
        let values = [seen.properties.get(field).map(String::as_str), now];
        let values = values.map(|value| {
            value.map(|value| match value {
                "" => say!("(none)", "(nada)"),
                value => value.into(),
            })
        });
        let label = self.label(piece, &seen);
        let subject = Text::each(|lang| {
            let values: Vec<_> = values.iter().flatten().map(|it| it.get(lang)).collect();
            let colon = if values.is_empty() { "" } else { ": " };
            format!("{}{colon}{}", label.get(lang), values.join(" → "))
        });
        self.public(section, heading, subject);
    }

    /// Lists a piece with its new name, if the viewer sees its face.
    pub fn renamed(&mut self, heading: Text, piece: &Piece, name: &str) {
        if let Some(seen) = self.seen(piece).filter(|seen| !seen.concealed) {
            let (old, new) = (self.label(piece, &seen), crate::position::title(name));
            self.public(
                Section::Changed,
                heading,
                Text::each(|lang| format!("{} → {}", old.get(lang), new.get(lang))),
            );
        }
    }

    fn seen(&self, piece: &Piece) -> Option<VisiblePiece> {
        self.game.piece_seen(piece.id()?, self.view)
    }

    /// A piece's name, and where it was.
    fn label(&self, piece: &Piece, seen: &VisiblePiece) -> Text {
        let name = match seen.concealed {
            true => liege_rules::script::ast::hidden_name(),
            false => self.versions.name_of(piece),
        };
        let place = seen.location.as_ref().filter(|it| *it != OFFBOARD);
        match place.or(seen.map.as_ref()) {
            Some(place) if !name.matches(place) => {
                Text::each(|lang| format!("{} ({place})", name.get(lang)))
            }
            _ => name,
        }
    }

    /// The whole list, which ends with the game's turn and the limits of what was checked.
    pub fn outline(self, turn: Option<Text>) -> Outline {
        let mut outline = Outline::default();
        for (section, title) in [
            (Section::Lost, say!("Not carried over", "No se conserva")),
            (Section::Changed, say!("Changed", "Cambia")),
            (Section::Added, say!("Added", "Se añade")),
        ] {
            let entries = self.entries.iter().filter(|((of, _), _)| *of == section);
            let mut entries: Vec<_> = entries
                .map(|((_, heading), subjects)| OutlineEntry {
                    line: heading.clone(),
                    details: counted(subjects),
                })
                .collect();
            // Sorted, since the order in which they came up depends on hidden pieces too.
            entries.sort_by(|a, b| a.line.get(Lang::En).cmp(b.line.get(Lang::En)));
            outline.section(title, entries);
        }
        let has_secrets = self.game.hides_from(self.view);
        if !self
            .entries
            .keys()
            .any(|(section, _)| *section == Section::Lost)
        {
            outline.paragraph(match has_secrets {
                true => say!(
                    "Everything in sight was carried over.",
                    "Se conserva todo lo que está a la vista."
                ),
                false => say!("Everything was carried over.", "Se conserva todo."),
            });
        }
        if has_secrets {
            outline.paragraph(say!(
                "Hidden pieces, hands and decks were upgraded too, but are not listed. To see what became of your own, add --side.",
                "Las fichas ocultas, las manos y los mazos también se actualizan, pero no se listan. Para ver qué pasa con lo tuyo, añade --side.",
            ));
        }
        if self.versions.old.is_none() && !self.versions.new.is_foreign() {
            outline.paragraph(say!(
                "Pieces keep their spots on each map. If a map was redrawn, or the turn's steps reordered, add --from with the old module.",
                "Las fichas siguen en el mismo punto de cada mapa. Si se redibujó un mapa o se reordenaron los pasos del turno, añade --from con el módulo antiguo.",
            ));
        }
        if let Some(turn) = turn {
            outline.paragraph(say!(
                "The game goes on at: {turn}.",
                "La partida sigue en: {turn}.",
                turn = turn
            ));
        }
        outline
    }
}

/// The subjects in alphabetical order, with repeats counted.
fn counted(subjects: &[Text]) -> Vec<Text> {
    let mut sorted: Vec<_> = subjects.iter().collect();
    sorted.sort_by_key(|subject| subject.get(Lang::En));
    let runs = sorted.chunk_by(|a, b| a == b);
    runs.map(|run| match run.len() {
        1 => run[0].clone(),
        count => Text::each(|lang| format!("{count} × {}", run[0].get(lang))),
    })
    .collect()
}
