//! The pictures in help pages.

use std::collections::BTreeMap;

use liege_rules::rule_data::sha256;
use pulldown_cmark::{Event, Parser, Tag};

use super::failures::SourceCell;
use super::{Job, JobSource};
use crate::game::{Game, HelpContent};
use crate::source::Origins;

/// The image made from the module's file at `path`.
pub fn help_image(path: &str) -> String {
    format!("help.{}.png", &sha256(path.as_bytes())[..16])
}

pub fn jobs<'a>(game: &Game) -> impl Iterator<Item = Job<'a>> + use<'a> {
    let mut pages = BTreeMap::new();
    for (id, page) in &game.help {
        let HelpContent::Markdown(markdown) = &page.content else {
            continue;
        };
        for event in game
            .languages
            .iter()
            .flat_map(|&lang| Parser::new(markdown.get(lang)))
        {
            if let Event::Start(Tag::Image { dest_url, .. }) = event {
                pages.insert(dest_url.to_string(), SourceCell::row(Origins::HELP, id));
            }
        }
    }
    pages.into_iter().map(|(path, subject)| Job {
        is_overlay: false,
        name: help_image(&path),
        subject,
        source: JobSource::File(path),
    })
}
