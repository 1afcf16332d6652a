//! Generates the map windows: their boards, named places, controls and starting pieces.

pub mod own_windows;
mod zones;

use std::collections::{BTreeMap, HashSet};

use liege_art::map::Size;
use liege_rules::{SIDES, Text, say};
use liege_vassal::{Element, EncodeError, Key, sequence};

use super::compact;
use super::component::Component;
use super::keys::moved_key;
use super::pieces::Pieces;
use super::translations::label;
use crate::drawing::icon;
use crate::game::{Game, Map};
use crate::native::MOVE_KEY;

/// The components that every map needs. Without them it looks right, but ignores the mouse and the
/// keyboard.
const CONTROLS: &[&str] = &[
    "ForwardToKeyBuffer",
    "Scroller",
    "ForwardToChatter",
    "MenuDisplayer",
    "MapCenterer",
    "StackExpander",
    "PieceMover",
    "KeyBufferer",
    "SelectionHighlighters",
    "HighlightLastMoved",
    "Flare",
];
const ZOOM_LEVELS: [f64; 7] = [0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0];
const SCREEN_WIDTH: f64 = 1920.0;
const OVERVIEW_SIDE: f64 = 320.0;

/// Makes every map in the tree tell a piece that it has been moved, unless it has a key for that
/// already.
pub fn announce_moves(element: &mut Element) {
    let is_map = ["Map", "PrivateMap", "PlayerHand", "WidgetMap"].contains(&element.class());
    if is_map && Key::decode(element.get_or_empty(MOVE_KEY)) == Key::None {
        element.set(MOVE_KEY, moved_key());
    }
    element.children.iter_mut().for_each(announce_moves);
}

/// Every map window. `images` has the name of each map's picture.
pub fn all(
    game: &Game,
    pieces: &Pieces<'_>,
    images: &BTreeMap<String, String>,
) -> Result<Vec<Component>, EncodeError> {
    let mut maps = Vec::new();
    for (id, map) in game.active_maps(None) {
        let is_hand = game.hands().any(|hand| hand.map == *id);
        let mut window = window(game, id, is_hand, maps.is_empty());
        window.push(boards(game, id, images)?);
        window.extend(
            CONTROLS
                .iter()
                .filter(|class| !is_hand || **class != "StackExpander")
                .map(|class| Component::new(&format!("module.map.{class}"))),
        );
        // A hand lays its cards side by side, and has no need of the tools for stacks or for a large map.
        window.extend(if is_hand {
            Vec::new()
        } else {
            tools(game, map)
        });
        window.extend(super::decks::on_map(game, id, pieces)?);
        for placement in game
            .starting_pieces()
            .filter(|placement| placement.place.map == *id)
        {
            let at = game.piece_position(&placement.place, &placement.kind);
            let stack = Component::new("module.map.SetupStack")
                .with("name", &placement.piece)
                .with("owningBoard", id);
            let stack = stack
                .with("useGridLocation", false)
                .with("x", at.x)
                .with("y", at.y);
            window.push(stack.with_children([pieces.slot(&placement.kind, &placement.piece)?]));
        }
        maps.push(window);
    }
    Ok(maps)
}

/// The board picker, with a map's own board and those that a scenario may use instead.
fn boards(
    game: &Game,
    own: &str,
    images: &BTreeMap<String, String>,
) -> Result<Component, EncodeError> {
    let maps = game.maps.iter();
    let boards = maps.filter(|(id, map)| *id == own || map.instead_of.as_deref() == Some(own));
    let boards = boards.map(|(id, map)| {
        Component::new("module.map.boardPicker.Board")
            .named_by("name")
            .with("name", id)
            .with("image", &images[id.as_str()])
            .with("reversible", false)
            .with_children([zones::all(map, &marked_places(game, id))])
    });
    let boards: Vec<_> = boards.collect();
    let mut picker = Component::unprefixed("module.map.BoardPicker");
    if boards.len() > 1 {
        // Select the map's own board. Otherwise a game with no scenario would start by asking for
        // one, showing the boards' ids.
        let window = format!("{}BoardPicker", game.maps[own].name.get(game.language()));
        let setup = sequence::join([window.as_str(), own, "0", "0"], '\t')?;
        picker.push(Element::new("setup").with_text(setup).into());
    }
    Ok(picker.with_children(boards))
}

/// The ids of the places of a map where a piece that never moves stands in every game.
fn marked_places<'g>(game: &'g Game, map: &str) -> HashSet<&'g str> {
    let fixed = game.kinds.values().filter(|kind| !kind.movable);
    let places = fixed.flat_map(|kind| kind.starts.iter().flat_map(|it| it.values()));
    let places = places.filter(|place| place.map == map);
    places.map(|place| place.id.as_str()).collect()
}

fn window(game: &Game, id: &str, is_hand: bool, is_main: bool) -> Component {
    let map = &game.maps[id];
    let [created, moved, mut arrived] = reports(game, map);
    if game
        .decks
        .values()
        .any(|deck| deck.at.map == id && !deck.hands.is_empty())
    {
        // A card may be dragged from a hand into the deck, so this does not name it. A card that is
        // played has its own report.
        arrived = say!(
            "Moved a piece: $previousMap$ → $location$",
            "Mueve una ficha: $previousMap$ → $location$"
        );
    }
    let window = match map.private_to.as_slice() {
        [] => Component::new("module.Map").with("changeFormat", "$message$"),
        sides => {
            let sides = sides.iter().map(|side| &game.table(SIDES).rows[side].name);
            let owners = sides.chain(game.data.seats.values());
            Component::new(if is_hand {
                "module.PlayerHand"
            } else {
                "module.PrivateMap"
            })
            .with(
                "side",
                Vec::from_iter(owners.map(|it| it.get(game.language()))),
            )
            .with("visible", false)
            .with("changeFormat", "")
        }
    };
    let window = super::state_traits::with_move_marking(game, window)
        .named_by("mapName")
        .with_translated("mapName", map.name.clone())
        .with_translated("createFormat", created)
        .with_translated("moveWithinFormat", moved)
        .with_translated("moveToFormat", arrived)
        .with("onlyReportChangedLocation", true)
        .with("allowMultiple", false)
        .with("backgroundcolor", "43,38,33")
        .with("color", "255,214,0")
        .with("thickness", 3)
        .with("launch", !is_main);
    if is_main {
        return window;
    }
    if map.copy_of.is_some() {
        let key = own_windows::toggle_key(id);
        return window
            .with("buttonName", "")
            .with("icon", "")
            .with("hotkey", key);
    }
    let [text, tooltip] = compact::caption(game, &map.name, map.name.clone());
    window
        .with_translated("buttonName", text)
        .with_translated("tooltip", tooltip)
        .with(
            "icon",
            icon(if map.grid().is_some() {
                "hex-map"
            } else {
                "map"
            }),
        )
}

/// The chat reports for a piece that is placed on the map, moves on it, or comes from another map.
fn reports(game: &Game, map: &Map) -> [Text; 3] {
    if !map.private_to.is_empty() {
        let arrived = say!("Moved a piece to $mapName$", "Mueve una ficha a $mapName$");
        return ["".into(), "".into(), arrived];
    }
    // The piece may come from a private map, so its previous location is not named.
    let has_secrets = game.maps.values().any(|map| !map.private_to.is_empty());
    let from = if has_secrets {
        "$previousMap$"
    } else {
        "$previousLocation$"
    };
    [
        say!(
            "Placed $pieceName$ ($location$)",
            "Coloca $pieceName$ ($location$)"
        ),
        say!(
            "Moved $pieceName$: $previousLocation$ → $location$",
            "Mueve $pieceName$: $previousLocation$ → $location$"
        ),
        say!(
            "Moved $pieceName$: {from} → $mapName$, $location$",
            "Mueve $pieceName$: {from} → $mapName$, $location$"
        ),
    ]
}

fn tools(game: &Game, map: &Map) -> Vec<Component> {
    let Size { width, height } = map.size;
    let overview = (OVERVIEW_SIDE / f64::from(width.max(height)) * 1000.0).round() / 1000.0;
    let fixed: Vec<_> = game
        .kinds
        .iter()
        .filter(|(_, kind)| !kind.movable)
        .map(|(id, _)| id)
        .collect();
    let mut tools = vec![
        Component::unprefixed("module.properties.GlobalProperties"),
        // Tighter than Vassal's own, so that a tall stack does not creep over its neighbours.
        Component::new("module.map.StackMetrics")
            .with("unexSepX", 2)
            .with("unexSepY", 2)
            .with("exSepX", 12)
            .with("exSepY", 24),
        Component::new("module.map.Zoomer")
            .with("zoomLevels", ZOOM_LEVELS.map(|level| level.to_string()))
            .with("zoomStart", first_zoom(width))
            .with("inIconName", icon("zoom-in"))
            .with("pickIconName", icon("zoom-fit"))
            .with("outIconName", icon("zoom-out")),
    ];
    let mut overview = Component::undotted("module.map.GlobalMap")
        .with("scale", overview)
        .with("icon", icon("overview"))
        .with("color", "179,38,30");
    let saving = say!("Save the map as a picture", "Guardar el mapa como imagen");
    let mut saver = Component::new("module.map.ImageSaver")
        .with("icon", icon("camera"))
        .with_translated("tooltip", saving.clone());
    let showing = say!(
        "Show or hide the overview",
        "Mostrar u ocultar la vista general"
    );
    let names = vec![showing.clone(), saving.clone()];
    let menu = compact::menu(game, "overview", say!("Whole map", "Mapa entero"), names);
    if menu.is_some() {
        overview = overview.with_translated("buttonText", showing);
        saver = saver.with_translated("buttonText", saving);
    }
    tools.extend([overview, saver, stack_viewer()]);
    tools.extend(menu);
    tools.extend(map.ruler.then(|| ruler(map)));
    if !fixed.is_empty() {
        // Kinds that are not listed lie above those that are.
        tools.push(
            Component::new("module.map.LayeredPieceCollection")
                .with("property", "kind")
                .with("layerOrder", fixed),
        );
    }
    tools
}

/// The initial zoom level, which shows the map's whole width but is at least half size. Vassal
/// counts from the last level.
fn first_zoom(width: u32) -> usize {
    let fitting = (SCREEN_WIDTH / f64::from(width)).clamp(0.5, 1.0);
    ZOOM_LEVELS.iter().filter(|&&level| level > fitting).count() + 1
}

/// Shows a stack's pieces side by side under the mouse, and a lone piece too when the map is zoomed out.
fn stack_viewer() -> Component {
    Component::new("module.map.CounterDetailViewer")
        .with("version", 4)
        .with("delay", 500)
        .with("minDisplayPieces", 2)
        .with("zoomlevel", 0.9)
        .with("graphicsZoom", 1.0)
        .with("showgraph", true)
        .with("showtext", true)
        .with("fontSize", 12)
        .with("borderWidth", 4)
        .with("bgColor", "248,241,221")
        .with("fgColor", "34,29,24")
        .with("display", "from top-most layer only")
        .with("showNoStack", true)
        .with("showNonMovable", true)
        .with("enableHTML", false)
        .with("summaryReportFormat", "$LocationName$")
        .with("counterReportFormat", "")
        .with("emptyHexReportForma", "")
}

/// A line-of-sight thread that measures in the map's scale, or else counts its cells.
fn ruler(map: &Map) -> Component {
    let unit = map.scale.as_ref().map(|scale| &scale.unit);
    let pixels = match (&map.scale, map.grid()) {
        (Some(scale), _) => scale.pixels,
        (None, Some(grid)) if !zones::is_numbered(grid) => grid.layout.plan().cell_size,
        _ => 0,
    };
    let is_public = map.private_to.is_empty();
    let report = if is_public {
        say!(
            "* Measured $FromLocation$ → $ToLocation$: $Range$",
            "* Mide $FromLocation$ → $ToLocation$: $Range$"
        )
    } else {
        "".into()
    };
    // Red is hard to see on a green table top.
    let is_cloth = matches!(map.board, crate::game::Board::Table(_)) && map.picture.is_none();
    let tooltip = match unit {
        Some(unit) => say!(
            "Ruler ({unit}): drag to measure",
            "Regla ({unit}): arrastra para medir",
            unit = unit
        ),
        None => say!(
            "Ruler: drag to count the range and check the line of sight",
            "Regla: arrastra para contar la distancia y ver la línea de visión"
        ),
    };
    Component::new("module.map.LOS_Thread")
        .named_by("threadName")
        .with("threadName", "Ruler")
        .with("label", "")
        .with_translated("tooltip", label(&tooltip))
        .with("iconName", icon("ruler"))
        .with_translated("report", report)
        .with("persistence", "Ctrl-Click & Drag")
        .with("global", if is_public { "Always" } else { "Never" })
        .with("snapStart", unit.is_none())
        .with("snapEnd", unit.is_none())
        .with("drawRange", true)
        .with("scale", pixels)
        .with("round", "Nearest whole number")
        .with("hideCounters", true)
        .with("hideOpacity", 50)
        .with(
            "threadColor",
            if is_cloth { "255,240,120" } else { "200,30,30" },
        )
}
