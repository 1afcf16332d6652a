//! Where a piece stands.

use std::collections::HashMap;

use liege_rules::{Lang, MapData, Piece, Text, say};

use crate::corlud::catalog::{Catalog, County, Ref};

/// The id of the box that holds what has been eliminated.
const FALLEN: &str = "fallen";
/// Vassal's name for a point that is in no zone or hex.
pub(super) const OFFBOARD: &str = "offboard";

#[derive(Clone, Debug, PartialEq)]
pub enum Place<'a> {
    County(Ref<County>),
    /// In a hex, or in the field's margin.
    Battlefield {
        hex: Option<&'a str>,
    },
    /// Out of the game.
    Fallen,
    /// In any other box, which has this name.
    Box(&'a Text),
    /// At sea, in a margin, or on no map.
    Nowhere,
    /// On a map that the module does not have.
    UnknownMap(&'a str),
    /// At a place that its map does not have.
    Unknown(&'a str),
}

impl Place<'_> {
    /// Words to follow a piece's name, with their leading space.
    pub fn phrase(&self) -> Text {
        match self {
            Self::County(county) => say!(" in {county}", " en {county}", county = county.name),
            Self::Battlefield { hex: Some(hex) } => say!(
                " in hex {hex} of the battlefield",
                " en el hexágono {hex} del campo de batalla"
            ),
            Self::Battlefield { hex: None } => {
                say!(" on the battlefield", " en el campo de batalla")
            }
            Self::Fallen => say!(" among the fallen", " entre los caídos"),
            Self::Box(name) => say!(
                " in the box “{name}”",
                " en la casilla «{name}»",
                name = name
            ),
            Self::Nowhere | Self::UnknownMap(_) | Self::Unknown(_) => Text::default(),
        }
    }
}

/// Finds maps and places by id or by name, in any language and case, as people type them.
pub struct PlaceIndex<'a> {
    maps: HashMap<String, &'a MapData>,
    places: HashMap<String, Place<'a>>,
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

fn spellings<T: Clone>(id: &str, name: &Text, thing: T) -> Vec<(String, T)> {
    let names = Lang::ALL.iter().map(|&lang| name.get(lang));
    names
        .chain([id])
        .map(|name| (key(name), thing.clone()))
        .collect()
}

fn is_hex(name: &str) -> bool {
    name.len() <= 6 && name.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> PlaceIndex<'a> {
    pub fn of(catalog: &Catalog<'a>) -> Self {
        let maps = &catalog.data.maps;
        let counties = catalog
            .counties
            .iter()
            .flat_map(|county| spellings(&county.id, &county.name, Place::County(county.clone())));
        let boxes = maps
            .values()
            .flat_map(|map| &map.boxes)
            .flat_map(|(id, name)| {
                spellings(
                    id,
                    name,
                    if id == FALLEN {
                        Place::Fallen
                    } else {
                        Place::Box(name)
                    },
                )
            });
        Self {
            maps: maps
                .iter()
                .flat_map(|(id, map)| spellings(id, &map.name, map))
                .collect(),
            places: counties.chain(boxes).collect(),
        }
    }

    pub fn locate(&self, piece: &'a Piece) -> Place<'a> {
        let on_battlefield = match &piece.map {
            None => false,
            Some(name) => match self.maps.get(&key(name)) {
                Some(map) => map.grid.is_some(),
                None => return Place::UnknownMap(name),
            },
        };
        let location = piece.location.as_deref().map(str::trim);
        let Some(location) = location.filter(|&name| !name.is_empty() && name != OFFBOARD) else {
            return if on_battlefield {
                Place::Battlefield { hex: None }
            } else {
                Place::Nowhere
            };
        };
        match self.places.get(&key(location)) {
            Some(Place::County(_)) if on_battlefield => Place::Unknown(location),
            Some(place) => place.clone(),
            None if on_battlefield && is_hex(location) => Place::Battlefield {
                hex: Some(location),
            },
            None => Place::Unknown(location),
        }
    }
}
