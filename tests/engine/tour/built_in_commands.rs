//! Tours a kind's built-in menu entries: names, steps, marks, hiding and elimination.

use liege_rules::{Text, say};

use super::Tour;
use crate::vassal::{Answer, MenuEntry, Piece};

impl Tour<'_> {
    /// The built-in entries that the source gives a kind, each as its key in `menu` and its label.
    pub(super) fn built_in_entries(&self, id: &str) -> Vec<(&'static str, String)> {
        let kind = &self.module.source.kinds[id];
        let can = |what: &str| kind.can.iter().any(|can| can == what);
        let steps = kind
            .steps
            .as_ref()
            .map(|_| self.range_of(id, "step").1.expect("a last step"));
        let all: [(_, _, Text); 10] = [
            (can("rename"), "rename", say!("Rename…", "Poner nombre…")),
            (
                steps == Some(2) || can("flip"),
                "flip",
                say!("Flip", "Voltear"),
            ),
            (
                steps > Some(2),
                "lose_step",
                say!("Lose a step", "Perder un paso"),
            ),
            (
                steps > Some(2),
                "regain_step",
                say!("Regain a step", "Recuperar un paso"),
            ),
            (
                can("hide") || kind.hidden,
                "hide",
                say!("Hide or reveal", "Ocultar o revelar"),
            ),
            (
                kind.range.is_some(),
                "range",
                say!("Show or hide range", "Mostrar u ocultar el alcance"),
            ),
            (
                kind.moved_mark,
                "moved",
                say!("Mark or unmark as moved", "Marcar o desmarcar como movida"),
            ),
            (
                kind.trail,
                "trail",
                say!("Show or hide trail", "Mostrar u ocultar el rastro"),
            ),
            (
                kind.wait_in.is_some(),
                "enter",
                say!("Enter play", "Entrar en juego"),
            ),
            (
                kind.eliminate_to.is_some(),
                "eliminate",
                say!("Eliminate", "Eliminar"),
            ),
        ];
        let promised = all.into_iter().filter(|(is, ..)| *is);
        promised
            .map(|(_, key, usual)| (key, kind.label(key, &usual, self.lang)))
            .collect()
    }

    /// Uses each of a piece's built-in entries, and undoes it.
    pub(super) fn use_built_in_commands(&mut self, piece: &Piece) {
        let kind = &self.module.source.kinds[piece.get("kind")];
        let menu = self.engine.menu(piece);
        for (key, label) in self.built_in_entries(piece.get("kind")) {
            if !MenuEntry::paths(&menu).contains(&vec![label.as_str()]) {
                let depends_on_the_piece = ["regain_step", "enter", "hide", "range"].contains(&key)
                    || kind.steps.as_ref().is_some_and(toml::Value::is_str);
                assert!(depends_on_the_piece, "no {label:?} in {menu:?}");
                continue;
            }
            // These two draw on the map, and leave the piece itself unchanged.
            if ["range", "trail"].contains(&key) {
                continue;
            }
            let (before, look) = (self.engine.reread(piece), self.engine.draw(piece));
            let name = (key == "rename").then_some(Answer::Give("Zed"));
            self.engine
                .fire_answering(piece, &[&label], name.as_slice());
            let after = self.engine.reread(piece);
            match key {
                "flip" | "lose_step" | "regain_step" | "hide" | "moved" => {
                    assert_ne!(self.engine.draw(piece), look)
                }
                "rename" => {
                    assert_eq!(after.shown, "Zed");
                    assert_ne!(self.engine.draw(piece), look);
                }
                "eliminate" => {
                    let dead = kind
                        .eliminate_to
                        .as_ref()
                        .expect("a place")
                        .of(&before.properties);
                    assert_eq!(
                        after.location.as_deref(),
                        Some(self.module.stored(&self.module.place(dead, None).name))
                    );
                }
                _ => assert_eq!(after.get("arrives"), "0"),
            }
            if key != "moved" {
                self.expect_report(&[&before.shown]);
            }
            self.undo(&before);
            self.read.insert(label);
        }
    }
}
