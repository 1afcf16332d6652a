//! The faces of custom dice.

use liege_art::Renderer;
use serde_json::json;

use super::failures::SourceCell;
use super::job::{Job, template_job};
use crate::game::Game;
use crate::source::Origins;

/// The side of a die on its button, in pixels.
pub const DIE_SIZE: u32 = 40;

pub fn die_image(dice: &str, face: usize) -> String {
    format!("die.{dice}.{face}.png")
}

pub fn jobs<'a>(renderer: &'a Renderer, game: &'a Game) -> impl Iterator<Item = Job<'a>> {
    game.data.dice.iter().flat_map(move |(id, dice)| {
        dice.faces.iter().enumerate().map(move |(index, face)| {
            template_job(renderer, die_image(id, index), SourceCell::row(Origins::DICE, id), "templates/die.svg", |lang| {
                json!({ "size": DIE_SIZE, "name": face.name.get(lang), "image": face.image, "color": face.color })
            })
        })
    })
}
