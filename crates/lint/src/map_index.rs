//! An index of the names of a module's maps, boards, zones, regions and grid locations.

use liege_vassal::Element;
use liege_vassal::module::{Board, Grid, Module};

use crate::context::LintContext;

/// The maps whose boards and locations are all listed in the module.
pub(crate) struct MapIndex<'a> {
    module: &'a Module,
    maps: Vec<MapPlaces<'a>>,
}

impl<'a> MapIndex<'a> {
    pub fn new(context: &LintContext<'a>) -> Self {
        let maps = context.module.maps().iter();
        Self {
            module: context.module,
            maps: maps
                .filter_map(|map| MapPlaces::of(context, &map.name))
                .collect(),
        }
    }

    /// The map with this name or id.
    pub fn map(&self, name: &str) -> Option<&MapPlaces<'a>> {
        let map = self.module.map(name)?;
        self.maps.iter().find(|each| each.name == map.name)
    }

    /// The map with this name, or every map if no name is given. `None` if any of those is not in
    /// the index.
    pub fn candidates(&self, name: Option<&str>) -> Option<&[MapPlaces<'a>]> {
        match name {
            Some(name) => self.map(name).map(std::slice::from_ref),
            None => (self.maps.len() == self.module.maps().len()).then_some(&self.maps),
        }
    }
}

/// The boards, zones, regions and grid locations of one map.
pub(crate) struct MapPlaces<'a> {
    pub name: &'a str,
    module: &'a Module,
    boards: Vec<(&'a Element, &'a Board)>,
}

impl<'a> MapPlaces<'a> {
    /// The map with this name or id. `None` if there is none, or if custom code may give it
    /// boards or locations that the module does not list.
    fn of(context: &LintContext<'a>, name: &str) -> Option<Self> {
        let module = context.module;
        let element = |name: &str| {
            let mut elements = context.components.iter().map(|each| each.element);
            elements.find(|each| each.get("mapName") == Some(name))
        };
        let map = module.map(name)?;
        // A private window can show the boards of another map.
        let source = module
            .map(element(&map.name)?.get_or_empty("useBoards"))
            .unwrap_or(map);
        let picker = element(&source.name)?.children_of("BoardPicker").next()?;
        if picker.descendants().any(Element::is_custom) {
            return None;
        }
        let boards = picker.descendants().filter(|each| each.class() == "Board");
        Some(Self {
            name: &map.name,
            module,
            boards: boards.zip(&source.boards).collect(),
        })
    }

    pub fn boards(&self) -> impl Iterator<Item = &'a str> {
        self.boards.iter().map(|(_, board)| board.name.as_str())
    }

    /// The names of the zones or regions, by their class, on one board or on any.
    pub fn names(&self, class: &str, board: Option<&str>) -> impl Iterator<Item = &'a str> {
        let parts = self
            .boards_named(board)
            .flat_map(|(element, _)| element.descendants());
        parts
            .filter(move |part| part.class() == class)
            .map(|part| part.get_or_empty("name"))
    }

    /// Whether the grid of one board, or of any, has a location. Assumed true of an unknown type of
    /// grid, and of a board whose image is missing, since that has no size to count cells by.
    pub fn has_location(&self, board: Option<&str>, location: &str) -> bool {
        self.boards_named(board).any(|(_, board)| {
            let finds = |grid: &Grid| {
                let size = board.size(self.module).filter(|_| grid.is_known());
                size.is_none_or(|size| grid.locate(location, size).is_some())
            };
            board.grid.as_ref().is_some_and(finds)
        })
    }

    /// The boards with this name, or all of them if no name is given.
    fn boards_named(&self, board: Option<&str>) -> impl Iterator<Item = &(&'a Element, &'a Board)> {
        self.boards
            .iter()
            .filter(move |(_, each)| board.is_none_or(|name| each.name == name))
    }
}
