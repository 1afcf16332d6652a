//! A small, valid Vassal module that a test can put one fault into.

use std::io::Cursor;

use liege_vassal::traits::{Trait, TraitKind, send_to_location as send};
use liege_vassal::{ArchiveWriter, Element, Key, Metadata, Piece, VASSAL_VERSION};

/// A component of one of Vassal's classes, by its name under `VASSAL.build`.
pub fn component(class: &str, attributes: &[(&str, &str)]) -> Element {
    let element = Element::new(format!("VASSAL.build.{class}"));
    attributes
        .iter()
        .fold(element, |element, (name, value)| element.with(name, value))
}

/// A component within a board.
pub fn on_board(class: &str, attributes: &[(&str, &str)]) -> Element {
    component(&format!("module.map.boardPicker.board.{class}"), attributes)
}

/// A map with one plain board, `Field`, of 600 by 500 pixels.
pub fn map(name: &str, grid: Element) -> Element {
    let board = component(
        "module.map.boardPicker.Board",
        &[("name", "Field"), ("width", "600"), ("height", "500")],
    );
    component("module.Map", &[("mapName", name)])
        .with_child(component("module.map.StackMetrics", &[]))
        .with_child(component("module.map.PieceMover", &[]))
        .with_child(component("module.map.BoardPicker", &[]).with_child(board.with_child(grid)))
}

pub fn slot(gpid: &str, piece: &Piece) -> Element {
    component(
        "widget.PieceSlot",
        &[("entryName", &piece.basic_name()), ("gpid", gpid)],
    )
    .with_text(piece)
}

/// A trait with a menu entry, and a named key, called `command`.
pub fn action(kind: TraitKind, command: &str) -> Trait {
    let field = |name| kind.field(name).expect("a trait with a command");
    Trait::new(kind)
        .with(field("command"), command)
        .with(field("key"), Key::named(command))
}

pub fn send_to(destination: &str, map: &str) -> Trait {
    action(TraitKind::SendToLocation, "Send")
        .with(send::DESTINATION, destination)
        .with(send::MAP, map)
}

/// The path by which a trait finds a piece of the palette.
pub fn path_to(panel_class: &str, piece: &str) -> String {
    format!(
        "VASSAL.build.module.PieceWindow:Pieces/VASSAL.build.widget.{panel_class}:Units/VASSAL.build.widget.PieceSlot:{piece}"
    )
}

fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let square = image::RgbImage::new(20, 20);
    square
        .write_to(&mut bytes, image::ImageFormat::Png)
        .expect("a PNG");
    bytes.into_inner()
}

/// The map `Main` has squares `0101` and on, a zone `Camp` with a region `Well`, and a deck
/// `Events`. The palette has the piece `Scout`, with the id 1 and the image `scout.png`.
#[derive(Clone)]
pub struct Sample {
    pub version: &'static str,
    components: Vec<Element>,
    pub on_map: Vec<Element>,
    prototypes: Vec<Element>,
    slots: Vec<Element>,
    files: Vec<(String, Vec<u8>)>,
}

impl Sample {
    pub fn new() -> Self {
        let empty = Self {
            version: "1.0.0",
            components: Vec::new(),
            on_map: Vec::new(),
            prototypes: Vec::new(),
            slots: Vec::new(),
            files: Vec::new(),
        };
        let deck = component(
            "module.map.DrawPile",
            &[("name", "Events"), ("x", "500"), ("y", "400")],
        );
        empty
            .piece(Piece::basic("Scout", "scout.png"))
            .image("scout.png")
            .on_map(deck)
    }

    pub fn with(mut self, component: Element) -> Self {
        self.components.push(component);
        self
    }

    pub fn on_map(mut self, component: Element) -> Self {
        self.on_map.push(component);
        self
    }

    pub fn prototype(mut self, name: &str, item: Trait) -> Self {
        let definition = component("module.PrototypeDefinition", &[("name", name)]);
        self.prototypes
            .push(definition.with_text(Piece::basic("", "").with(item)));
        self
    }

    pub fn slot(mut self, slot: Element) -> Self {
        self.slots.push(slot);
        self
    }

    pub fn piece(self, piece: Piece) -> Self {
        let gpid = (self.slots.len() + 1).to_string();
        self.slot(slot(&gpid, &piece))
    }

    /// Adds a piece called `Unit` with this trait.
    pub fn unit(self, item: Trait) -> Self {
        self.piece(Piece::basic("Unit", "scout.png").with(item))
    }

    pub fn file(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), bytes.into()));
        self
    }

    /// Adds global properties with these names.
    pub fn globals(self, names: &[&str]) -> Self {
        let each = names
            .iter()
            .map(|name| component("module.properties.GlobalProperty", &[("name", name)]));
        self.with(component("module.properties.GlobalProperties", &[]).with_children(each))
    }

    pub fn image(self, name: &str) -> Self {
        self.file(&format!("images/{name}"), png())
    }

    pub fn bytes(self) -> Vec<u8> {
        let well = on_board(
            "Region",
            &[("name", "Well"), ("originx", "450"), ("originy", "50")],
        );
        let camp = on_board(
            "mapgrid.Zone",
            &[("name", "Camp"), ("path", "400,0;600,0;600,200;400,200")],
        );
        let squares =
            on_board("SquareGrid", &[]).with_child(on_board("mapgrid.SquareGridNumbering", &[]));
        let grid = on_board("ZonedGrid", &[])
            .with_child(camp.with_child(on_board("RegionGrid", &[]).with_child(well)))
            .with_child(squares);
        let units =
            component("widget.ListWidget", &[("entryName", "Units")]).with_children(self.slots);
        let root = component(
            "GameModule",
            &[
                ("name", "Sample"),
                ("version", self.version),
                ("VassalVersion", VASSAL_VERSION),
            ],
        )
        .with_children(
            [
                "module.BasicCommandEncoder",
                "module.Chatter",
                "module.GlobalOptions",
            ]
            .map(|class| component(class, &[])),
        )
        .with_child(component("module.PrototypesContainer", &[]).with_children(self.prototypes))
        .with_child(map("Main", grid).with_children(self.on_map))
        .with_child(component("module.PieceWindow", &[("name", "Pieces")]).with_child(units))
        .with_children(self.components);
        archive(&root, self.version, &self.files)
    }
}

pub fn archive(root: &Element, version: &str, files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new();
    let texts = [
        ("buildFile.xml", root.to_xml()),
        ("moduledata", Metadata::new("Sample", version, "").to_xml()),
    ];
    for (name, text) in texts {
        archive
            .add(name, text.expect("text that Vassal can carry"))
            .expect("a new entry");
    }
    for (name, bytes) in files {
        archive.add(name, bytes).expect("a new entry");
    }
    archive.to_vec()
}
