//! The pictures that go with pieces: backs, markers, and the faces of dice.

use std::collections::HashSet;
use std::sync::Arc;

use liege_art::Renderer;
use liege_rules::Value;
use liege_rules::rule_data::sha256;
use serde_json::json;

use super::Artwork;
use super::faults::{Failure, Subject};
use super::job::{Job, Source, template_job};
use super::shown::{Shown, Stencil};
use crate::game::{Command, Game};
use crate::source::Origins;

const BACK: &str = "templates/pieces/back.svg";

/// What lies over a hidden piece, for its owner.
pub fn veil_image(kind: &str) -> String {
    format!("veil.{kind}.png")
}

/// Notes the back of each piece of a kind that can hide. Those that look alike share an image.
pub fn plan<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    id: &'a str,
    artwork: &mut Artwork,
) -> Result<Vec<Job<'a>>, Box<(Subject, Failure)>> {
    let (kind, table) = (&game.kinds[id], game.table(id));
    if !kind.conduct.can(Command::Hide) {
        return Ok(Vec::new());
    }
    let subject = Subject {
        table: id.to_owned(),
        row: None,
        field: kind.back.as_ref().map(|_| Origins::BACK.into()),
    };
    let [width, height] = kind.size;
    let size = move |_| json!({ "width": width, "height": height, "turns": kind.conduct.facings.is_some() });
    let mut jobs = vec![template_job(
        renderer,
        veil_image(id),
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
            name,
            subject,
            source: Source::File(path.to_owned()),
        });
        return Ok(jobs);
    }
    let template = renderer
        .template(path)
        .map_err(|error| Box::new((subject.clone(), error.into())))?;
    let stencil = Arc::new(Stencil {
        game,
        kind: id,
        template,
    });
    // A piece's own colour would give it away, and a field that changes cannot be shown.
    let is_secret =
        |field: &str| table.fields[field].changes || kind.back.is_none() && field == "color";
    let (secret, told): (Vec<_>, Vec<_>) = table
        .fields
        .keys()
        .filter(|field| stencil.shows(field))
        .partition(|field| is_secret(field));
    let mut drawn = HashSet::new();
    for (piece, row) in &table.rows {
        let values = told.iter().map(|field| {
            row.values
                .get(*field)
                .map(Value::to_string)
                .unwrap_or_default()
        });
        let ids = [
            stencil.shows_identity().then_some(piece.as_str()),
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
            let (shown, stencil) = (
                Shown {
                    piece,
                    row,
                    changed,
                },
                Arc::clone(&stencil),
            );
            let source = Source::Piece(stencil, shown);
            jobs.push(Job {
                name,
                subject: subject.clone(),
                source,
            });
        }
    }
    Ok(jobs)
}
