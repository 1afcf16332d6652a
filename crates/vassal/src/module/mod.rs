//! Reads a module or extension: its maps, pieces, prototypes, properties and turn trackers.

mod at_start;
mod catalogue;
mod declared;
mod dice;
mod extension;
mod grid;
mod grid_lines;
mod grid_style;
mod image;
mod layout;
mod location_pattern;
mod map;
mod places;
mod properties;
mod regular_grid;
mod turn;
mod xml_entries;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::OnceLock;

pub use at_start::StartingGroup;
pub use catalogue::{Catalogue, PieceDefinition};
pub use dice::{ButtonDice, DiceButton, DiceReport, NumberedDice};
pub use grid::{Grid, Region, Zone};
pub use grid_lines::DrawnGrid;
pub use grid_style::GridStyle;
pub use layout::{Layout, PlacedBoard};
pub use map::{Board, DrawPile, Map};
pub use places::Place;
pub use properties::UnsavedProperty;
pub use regular_grid::{GridCell, RegularGrid, Shape};
pub use turn::TurnLevel;
pub(crate) use turn::TurnTracker;
pub use xml_entries::{BUILD_FILES, build_file_for};

pub use crate::geometry::Size;
pub use crate::xml_error::MalformedXml;

use crate::board_setup::BoardSetup;
use crate::{Archive, Element, Error, Metadata, Piece, Prototypes};
use declared::declared_properties;

/// A `.vmod`, with any extensions that were added to it, or a `.vmdx` on its own.
#[derive(Clone)]
pub struct Module {
    /// The module's own archive, then those of its extensions.
    archives: Vec<Archive>,
    /// The entry that `build_file` was read from.
    build_entry: &'static str,
    build_file: Element,
    maps: Vec<Map>,
    trackers: Vec<TurnTracker>,
    prototypes: OnceLock<Prototypes>,
    unsaved_properties: OnceLock<HashMap<String, UnsavedProperty>>,
    /// The bytes of the module's own Java classes, and their settings.
    classes: OnceLock<Vec<u8>>,
}

/// A piece's definition in a palette, deck or at-start stack.
#[derive(Debug, Clone, Copy)]
pub struct Slot<'a>(&'a Element);

impl<'a> Slot<'a> {
    /// `element` as a slot, if it is one.
    pub fn of(element: &'a Element) -> Option<Self> {
        (element.class().ends_with("Slot") && !element.text.is_empty()).then_some(Self(element))
    }

    /// Its name in the palette.
    pub fn name(&self) -> &'a str {
        self.0.get_or_empty("entryName")
    }

    /// The id by which Refresh Counters finds it; empty in old modules.
    pub fn gpid(&self) -> &'a str {
        self.0.get_or_empty("gpid")
    }

    /// The piece, with its prototypes not yet expanded.
    pub fn piece(&self) -> Result<Piece, Error> {
        Piece::decode(&self.0.text)
    }
}

impl Module {
    /// Reads the bytes of a `.vmod` or `.vmdx` file.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::from_archive(Archive::open(bytes)?)
    }

    /// Reads an archive that is already open.
    pub fn from_archive(archive: Archive) -> Result<Self, Error> {
        let (build_entry, build_file) = xml_entries::read_build_file(&archive)?;
        Ok(Self::from_parts(vec![archive], build_entry, build_file))
    }

    fn from_parts(archives: Vec<Archive>, build_entry: &'static str, build_file: Element) -> Self {
        // Custom maps have other classes, but the same `mapName` attribute.
        let maps = build_file.descendants().filter(|element| {
            element.get("mapName").is_some()
                && (element.class().ends_with("Map")
                    || element.class() == "PlayerHand"
                    || element
                        .children
                        .iter()
                        .any(|child| child.class().ends_with("BoardPicker")))
        });
        let maps = maps
            .enumerate()
            .map(|(index, element)| Map::read(element, index))
            .collect();
        let trackers = build_file
            .descendants()
            .filter(|element| element.class() == "TurnTracker");
        let trackers = trackers.map(TurnTracker::read).collect();
        Self {
            archives,
            build_entry,
            build_file,
            maps,
            trackers,
            prototypes: OnceLock::new(),
            unsaved_properties: OnceLock::new(),
            classes: OnceLock::new(),
        }
    }

    /// Adds an extension's components, as Vassal does on loading it. Those whose target in the
    /// module does not exist are left out.
    #[must_use]
    pub fn with_extension(mut self, extension: &Self) -> Self {
        extension::merge(&mut self.build_file, &extension.build_file);
        self.archives.extend(extension.archives.iter().cloned());
        Self::from_parts(self.archives, self.build_entry, self.build_file)
    }

    /// The module with another tree of components, and the same files.
    #[must_use]
    pub fn with_build_file(&self, build_file: Element) -> Self {
        Self::from_parts(self.archives.clone(), self.build_entry, build_file)
    }

    /// Whether this is an extension rather than a module.
    pub fn is_extension(&self) -> bool {
        self.build_file.class() == "ModuleExtension"
    }

    /// The name in the build file. For an extension, that of the module it extends.
    pub fn name(&self) -> &str {
        self.build_file.get_or_empty(if self.is_extension() {
            "module"
        } else {
            "name"
        })
    }

    /// The version in the build file.
    pub fn version(&self) -> &str {
        self.build_file.get_or_empty("version")
    }

    /// The `moduledata` entry, which saves copy. Old modules have none, and it may disagree with
    /// the build file.
    pub fn metadata(&self) -> Option<Metadata> {
        Metadata::of_module(self.archive())
    }

    /// The module's own archive.
    pub fn archive(&self) -> &Archive {
        &self.archives[0]
    }

    /// The module's own archive, then those of its extensions.
    pub fn archives(&self) -> &[Archive] {
        &self.archives
    }

    /// The tree of components.
    pub fn build_file(&self) -> &Element {
        &self.build_file
    }

    /// The name of the entry that holds the tree of components.
    pub fn build_entry(&self) -> &'static str {
        self.build_entry
    }

    /// The sides that players can take.
    pub fn sides(&self) -> Vec<&str> {
        let rosters = self.build_file.children_of("PlayerRoster");
        rosters
            .flat_map(|roster| &roster.children)
            .map(|side| side.text.as_str())
            .collect()
    }

    /// Every map, hand and private window.
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    /// The map with this name, or with an id such as `Map0`.
    pub fn map(&self, name: &str) -> Option<&Map> {
        self.maps
            .iter()
            .find(|map| map.name == name || map.id == name)
    }

    /// The map that a saved game calls `name`. One that was renamed is found by the `boards` that
    /// the game laid on it, among the maps that the game does not know by their own names.
    pub fn renamed_map(
        &self,
        name: &str,
        boards: &[BoardSetup],
        is_known: impl Fn(&str) -> bool,
    ) -> Option<&Map> {
        let fits = |map: &&Map| {
            !is_known(&map.name) && boards.iter().all(|it| map.board(&it.name).is_some())
        };
        let mut heirs = self.maps.iter().filter(|_| !boards.is_empty()).filter(fits);
        self.map(name)
            .or_else(|| heirs.next().filter(|_| heirs.next().is_none()))
    }

    /// The prototypes whose definitions can be read.
    pub fn prototypes(&self) -> &Prototypes {
        self.prototypes.get_or_init(|| {
            let mut prototypes = Prototypes::default();
            for element in self.build_file.descendants() {
                if element.class() == "PrototypeDefinition"
                    && let Ok(piece) = Piece::decode(&element.text)
                {
                    prototypes.insert(element.get_or_empty("name"), piece);
                }
            }
            prototypes
        })
    }

    /// Every piece slot, in the editor's order.
    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.build_file.descendants().filter_map(Slot::of)
    }

    /// The size of an image in `images/`, or `None` if it is missing or cannot be read.
    pub fn image_size(&self, name: &str) -> Option<Size> {
        let (archive, entry) = self.image_entry(name)?;
        image::size(archive, &entry)
    }

    /// The file of an image in `images/`, or `None` if it is missing or cannot be unpacked.
    pub fn image(&self, name: &str) -> Option<Vec<u8>> {
        let (archive, entry) = self.image_entry(name)?;
        archive.read(&entry).ok()
    }

    /// As [`image`](Self::image), but the translation into a language such as `es` if there is one.
    pub fn translated_image(&self, name: &str, language: &str) -> Option<Vec<u8>> {
        let entry = format!("images_{language}/{name}");
        self.archive()
            .read(&entry)
            .ok()
            .or_else(|| self.image(name))
    }

    /// Whether the module lets its reports use HTML, at least for players who choose so.
    pub fn allows_html_in_chat(&self) -> bool {
        let mut options = self.build_file.children_of("GlobalOptions");
        options.any(|it| it.get("chatterHTMLSupport").is_some_and(|it| it != "Never"))
    }

    /// The archive and the entry of an image. Old modules leave out the ending `.gif`.
    fn image_entry(&self, name: &str) -> Option<(&Archive, String)> {
        let entries = [format!("images/{name}"), format!("images/{name}.gif")];
        entries
            .into_iter()
            .find_map(|entry| Some((self.archives.iter().find(|it| it.contains(&entry))?, entry)))
    }

    /// The levels of the first turn tracker, outermost first. Of levels side by side, it gives the first.
    pub fn turn_levels(&self) -> Vec<&TurnLevel> {
        let outermost = self.trackers.first().and_then(|it| it.levels.first());
        std::iter::successors(outermost, |it| it.levels.first()).collect()
    }

    /// How many components there are of each class that is not Vassal's own.
    pub fn unknown_components(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for element in self.build_file.descendants() {
            if element.is_custom() {
                *counts.entry(element.name.clone()).or_default() += 1;
            }
        }
        counts
    }

    pub(crate) fn trackers(&self) -> &[TurnTracker] {
        &self.trackers
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("Module");
        out.field("name", &self.name())
            .field("version", &self.version())
            .finish_non_exhaustive()
    }
}
