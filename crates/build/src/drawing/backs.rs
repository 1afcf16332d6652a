//! The pictures of hidden pieces: the back that other players see, and the overlay that the owner
//! sees.

use std::collections::HashSet;
use std::sync::Arc;

use liege_art::Renderer;
use liege_rules::Value;
use liege_rules::rule_data::sha256;
use serde_json::json;

use super::Artwork;
use super::failures::{Failure, SourceCell};
use super::job::{Job, JobSource, template_job};
use super::piece_template::{PieceTemplate, PieceVariant};
use crate::game::{Command, Game};
use crate::source::Origins;

const BACK: &str = "templates/pieces/back.svg";

/// The name of the image that lies over a hidden piece, for its owner.
pub fn hidden_overlay_image(kind: &str) -> String {
    format!("veil.{kind}.png")
}

/// If a kind can hide, notes each piece's back in `artwork` and returns the jobs that draw them.
/// Backs that look alike share an image.
pub fn plan<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    id: &'a str,
    artwork: &mut Artwork,
) -> Result<Vec<Job<'a>>, Box<(SourceCell, Failure)>> {
    let (kind, table) = (&game.kinds[id], game.table(id));
    if !kind.built_ins.can(Command::Hide) {
        return Ok(Vec::new());
    }
    let subject = SourceCell {
        table: id.to_owned(),
        row: None,
        field: kind.back.as_ref().map(|_| Origins::BACK.into()),
    };
    let [width, height] = kind.size;
    let size = move |_| json!({ "width": width, "height": height, "turns": kind.built_ins.facings.is_some() });
    let mut jobs = vec![template_job(
        renderer,
        hidden_overlay_image(id),
        subject.clone(),
        "templates/pieces/veil.svg",
        size,
    )];

    let path = kind.back.as_deref().unwrap_or(BACK);
    if !path.to_lowercase().ends_with(".svg") {
        let name = format!("back.{id}.png");
        artwork
            .backs
            .extend(table.rows.keys().map(|piece| (piece.clone(), name.clone())));
        jobs.push(Job {
            is_overlay: false,
            name,
            subject,
            source: JobSource::File(path.to_owned()),
        });
        return Ok(jobs);
    }
    let template = renderer
        .template(path)
        .map_err(|error| Box::new((subject.clone(), error.into())))?;
    let piece_template = Arc::new(PieceTemplate::new(game, id, template));
    // A piece's own colour would give it away, and a field that changes cannot be shown.
    let is_secret =
        |field: &str| table.fields[field].changes || kind.back.is_none() && field == "color";
    let (secret, visible): (Vec<_>, Vec<_>) = table
        .fields
        .keys()
        .filter(|field| piece_template.shows(field))
        .partition(|field| is_secret(field));
    let mut drawn = HashSet::new();
    for (piece, row) in &table.rows {
        let values = visible.iter().map(|field| {
            row.values
                .get(*field)
                .map(Value::to_string)
                .unwrap_or_default()
        });
        let ids = [
            piece_template.shows_identity().then_some(piece.as_str()),
            game.deck_of(piece),
        ];
        let look: Vec<_> = values
            .chain(ids.into_iter().flatten().map(str::to_owned))
            .collect();
        let name = format!(
            "back.{id}.{}.png",
            &sha256(look.join("\n").as_bytes())[..12]
        );
        artwork.backs.insert(piece.clone(), name.clone());
        if drawn.insert(name.clone()) {
            let changed = secret
                .iter()
                .map(|field| ((*field).clone(), None))
                .collect();
            let (variant, piece_template) = (
                PieceVariant {
                    piece,
                    row,
                    changed,
                },
                Arc::clone(&piece_template),
            );
            let source = JobSource::Piece(piece_template, variant);
            jobs.push(Job {
                is_overlay: false,
                name,
                subject: subject.clone(),
                source,
            });
        }
    }
    Ok(jobs)
}
