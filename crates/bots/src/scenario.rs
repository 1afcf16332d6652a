//! A scenario as the bots need it: its first position, and where the places of its maps are.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use liege_referee::{GameFile, GameView, LoadedModule, Position, ViewOptions};
use liege_rules::suggest::suggest;
use liege_rules::{GameData, Lang, Piece, State};
use liege_vassal::Point;
use liege_vassal::module::{Layout, Module};

use crate::error::Error;

const SAVE_SUFFIX: &str = ".vsav";

/// One scenario of a module.
pub struct Scenario<'m> {
    pub id: String,
    pub data: &'m GameData,
    pub start: State,
    /// The maps that it lays, by id.
    pub maps: IndexMap<&'m str, LaidMap<'m>>,
    /// The kinds whose pieces cannot be dragged.
    pub fixed_kinds: HashSet<&'m str>,
}

/// A map in its window.
pub struct LaidMap<'m> {
    layout: Layout<'m>,
    /// Each place, by id.
    pub places: IndexMap<String, Spot>,
}

/// Somewhere that a piece can stand.
#[derive(Clone, Debug)]
pub struct Spot {
    /// The id of the map, which is also the name of its board.
    pub map: String,
    /// The name that Vassal gives to the place.
    pub location: String,
    pub at: Point,
}

impl<'m> Scenario<'m> {
    /// Every scenario of the module, or only the `wanted` one.
    pub fn all(
        loaded: &'m Arc<LoadedModule>,
        data: &'m GameData,
        wanted: Option<&str>,
    ) -> Result<Vec<Self>, Error> {
        let files = loaded.module.archive().names();
        let ids = files.filter_map(|it| it.strip_suffix(SAVE_SUFFIX).map(String::from));
        let mut ids = Vec::from_iter(ids);
        ids.sort();
        if ids.is_empty() {
            return Err(Error::NoScenario);
        }
        if let Some(wanted) = wanted {
            if !ids.iter().any(|id| id == wanted) {
                let hint = suggest(wanted, ids.iter().map(String::as_str));
                return Err(Error::UnknownScenario {
                    wanted: wanted.to_owned(),
                    hint: hint.get(Lang::En).to_owned(),
                });
            }
            ids = vec![wanted.to_owned()];
        }
        let fixed_kinds = fixed_kinds(&loaded.module, data);
        let scenarios = ids.into_iter().map(|id| {
            let name = format!("{id}{SAVE_SUFFIX}");
            let file =
                GameFile::from_bytes(Path::new(&name), loaded.module.archive().read(&name)?)?;
            let view = GameView::new(file, Some(Arc::clone(loaded)), &ViewOptions::Reveal)?;
            let position = view.position(None)?;
            Ok(Self {
                id,
                data,
                start: position.state(data),
                maps: laid_maps(&loaded.module, data, &position),
                fixed_kinds: fixed_kinds.clone(),
            })
        });
        scenarios.collect()
    }

    /// The spot at a point of a map, if that is on its board.
    pub fn spot_at(&self, map: &str, at: Point) -> Option<Spot> {
        let layout = &self.maps.get(map)?.layout;
        layout.board_at(at)?;
        Some(Spot {
            map: map.to_owned(),
            location: layout.location(at)?,
            at,
        })
    }

    pub fn put(&self, piece: &mut Piece, spot: &Spot) {
        let map = self.data.maps.get(&spot.map);
        piece.map = map.map(|it| it.name.get(self.data.language).to_owned());
        (piece.board, piece.location) = (Some(spot.map.clone()), Some(spot.location.clone()));
        (piece.x, piece.y) = (spot.at.x, spot.at.y);
    }

    /// Gives its board and its pixels to a piece that a script has sent to a place.
    pub fn locate(&self, piece: &mut Piece) {
        let is_its_map = |id: &&&str| {
            let name = piece.map.as_deref();
            name.is_some_and(|name| self.data.maps[**id].name.matches(name))
        };
        piece.board = self.maps.keys().find(is_its_map).map(|&id| id.to_owned());
        let place = self.data.place_of(piece);
        if let Some(spot) = place.and_then(|(map, id)| self.maps.get(map)?.places.get(id)) {
            (piece.x, piece.y) = (spot.at.x, spot.at.y);
        }
    }
}

fn laid_maps<'m>(
    module: &'m Module,
    data: &'m GameData,
    position: &Position,
) -> IndexMap<&'m str, LaidMap<'m>> {
    let laid = data.maps.iter().filter_map(|(id, map)| {
        let window = module.map(map.name.get(data.language))?;
        let setup = position.setup(&window.name);
        let layout = Layout::new(
            module,
            window,
            setup.as_ref().unwrap_or(&window.default_setup),
        );
        let board = layout.boards().iter().find(|it| it.board.name == *id)?;
        let spot = |place: String| {
            let location = data.place_name(id, &place)?.get(data.language).to_owned();
            let at = board.board.grid.as_ref()?.locate(&location, board.size)?;
            let at = Point::new(at.x + board.corner.x, at.y + board.corner.y);
            let map = id.clone();
            Some((place, Spot { map, location, at }))
        };
        let places = data.place_ids(id).into_iter().filter_map(spot).collect();
        Some((id.as_str(), LaidMap { layout, places }))
    });
    laid.collect()
}

/// The kinds with `movable = false`, which are those whose pieces never stack.
fn fixed_kinds<'m>(module: &Module, data: &'m GameData) -> HashSet<&'m str> {
    let catalogue = module.catalogue();
    let is_fixed = |name: &str| catalogue.named(name).any(|it| !it.piece.can_stack());
    let kinds = data.tables.iter().filter(|(_, table)| {
        let mut rows = table.rows.values();
        table.is_kind && rows.all(|row| is_fixed(row.name.get(data.language)))
    });
    kinds.map(|(id, _)| id.as_str()).collect()
}
