//! The maps' pictures.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_art::map::{AreaArt, Caption, HexArt, HexLine, MapError, TableArt, Tray};
use liege_art::{Studio, Svg};
use liege_rules::{Lang, Text};

use super::faults::Subject;
use super::{Job, Source, board_image};
use crate::game::{Board, Game, Map};
use crate::source::Origins;

pub fn jobs<'a>(studio: &'a Studio, game: &'a Game) -> Vec<Job<'a>> {
    let job = |(id, map): (&String, &'a Map)| Job {
        name: board_image(id),
        subject: Subject::row(Origins::MAPS, id),
        source: Source::Drawn(Box::new(move |lang| Ok(svg(studio, map, lang)?))),
    };
    game.maps.iter().map(job).collect()
}

fn svg(studio: &Studio, map: &Map, lang: Lang) -> Result<Svg, MapError> {
    let mut caption = Caption::default();
    caption.title = map.name.get(lang).into();
    caption.subtitle = map.subtitle.get(lang).into();
    caption.note = map.note.get(lang).into();
    caption.legend = map
        .legend
        .iter()
        .map(|(look, name)| (*look, name.get(lang).into()))
        .collect();
    let worded = |names: &IndexMap<String, Text>| -> BTreeMap<_, _> {
        names
            .iter()
            .map(|(id, name)| (id.clone(), name.get(lang).to_owned()))
            .collect()
    };
    let tray = |it: &crate::game::Tray| {
        let mut tray = Tray::new(it.name.get(lang), it.rect);
        tray.color.clone_from(&it.color);
        let spaces = it.spaces.iter();
        tray.spaces = spaces
            .map(|it| (it.rect, it.label.get(lang).into()))
            .collect();
        tray
    };
    let trays = map.trays.iter().map(tray).collect();
    match &map.board {
        Board::Table(cloth) => {
            let mut art = TableArt::default();
            (art.size, art.cloth, art.caption, art.trays) = (map.size, cloth.size, caption, trays);
            art.color.clone_from(&cloth.color);
            art.svg(studio)
        }
        Board::Areas(areas) => {
            let mut art = AreaArt::default();
            art.caption = caption;
            art.names = worded(&areas.names);
            art.water_names = worded(&areas.seas);
            art.terrain = areas.terrain.clone().into_iter().collect();
            art.trays = trays;
            areas.layout.svg(studio, &art)
        }
        Board::Hexes(hexes) => {
            let mut art = HexArt::default();
            art.caption = caption;
            (art.seed, art.trays, art.size) = (map.seed, trays, Some(map.size));
            art.terrain.clone_from(&hexes.terrain);
            art.lines = hexes
                .lines
                .iter()
                .map(|(limit, name)| HexLine::new(*limit, name.get(lang)))
                .collect();
            hexes.layout.svg(studio, &art)
        }
    }
}
