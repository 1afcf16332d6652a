//! A la manera de Poniente, played by the module's scripts.

mod rolls;
mod rules;

use std::sync::LazyLock;

use crate::tabletop::{Shipped, Tabletop};

static PONIENTE: LazyLock<Shipped> = LazyLock::new(|| Shipped::build("poniente", &["aldwick"]));

fn game() -> Tabletop<'static> {
    PONIENTE.start("aldwick")
}

/// The game, with this piece as the target.
fn against(id: &str) -> Tabletop<'static> {
    let mut game = game();
    game.with(id, "target", &[]);
    game
}

#[test]
fn it_is_sound_as_shipped() {
    PONIENTE.assert_sound("terrain");
}
