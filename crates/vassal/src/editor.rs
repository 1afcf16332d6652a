//! Names and paths of components as the tree in Vassal's editor shows them, for use in messages.

use crate::{Element, sequence};

/// The most characters of a name that a message shows.
pub const LONGEST_NAME: usize = 80;

/// The editor's title for each class that a finding's path may include. Other classes get one made
/// from their name.
const TITLES: &[(&str, &str)] = &[
    ("AboutScreen", "About Screen"),
    ("BasicModule", "Module"),
    ("Board", "Board"),
    ("BoardPicker", "Map Boards"),
    ("BooleanScenarioProperty", "Checkbox Scenario Property"),
    ("BoxWidget", "Pull-down Menu"),
    ("BrowserHelpFile", "HTML Help File"),
    ("BrowserPDFFile", "PDF Help File"),
    ("CardSlot", "Card"),
    ("ChangePropertyButton", "Change-property Toolbar Button"),
    ("ChartWindow", "Chart Window Menu"),
    ("CounterDetailViewer", "Mouse-over Stack Viewer"),
    ("CounterTurnLevel", "Counter"),
    ("DoActionButton", "Action Button"),
    ("Documentation", "Help Menu"),
    ("DrawPile", "Deck"),
    ("Flare", "Map Flare"),
    ("GameModule", "Module"),
    ("GlobalMap", "Overview window"),
    ("HelpFile", "Plain Text Help File"),
    ("HtmlChart", "HTML Chart"),
    ("ImageSaver", "Image Capture Tool"),
    ("Inventory", "Game Piece Inventory Window"),
    ("LOS_Thread", "Line of Sight Thread"),
    ("LayerControl", "Game Piece Layer Control"),
    ("LayeredPieceCollection", "Game Piece Layers"),
    ("ListTurnLevel", "List"),
    ("ListWidget", "Scrollable List"),
    ("Map", "Map Window"),
    ("MapShader", "Map Shading"),
    ("MapWidget", "Map"),
    ("MassKeyCommand", "Global Key Command"),
    ("ModuleExtension", "Extension"),
    ("MultiActionButton", "Multi-Action Button"),
    ("PanelWidget", "Panel"),
    ("PieceRecenterer", "Recenter Pieces Button"),
    ("PieceSlot", "Single piece"),
    ("PieceWindow", "Game Piece Palette"),
    ("PlayerRoster", "Definition of Player Sides"),
    ("PredefinedSetup", "Pre-defined setup"),
    ("PrivateMap", "Private Window"),
    ("PrototypeDefinition", "Definition"),
    ("PrototypesContainer", "Game Piece Prototype Definitions"),
    ("RegionGrid", "Irregular Grid"),
    ("SelectionHighlighter", "Highlighter"),
    ("SelectionHighlighters", "Additional Selection Highlighters"),
    ("SetupStack", "At-Start Stack"),
    ("SpecialDiceButton", "Symbolic Dice Button"),
    ("SpecialDie", "Symbolic Die"),
    ("SpecialDieFace", "Symbolic Die Face"),
    ("SquareGrid", "Rectangular Grid"),
    ("TabWidget", "Tabbed Panel"),
    ("TextSaver", "Text Capture Tool"),
    ("TurnGlobalHotkey", "Global Hotkey (Turn)"),
    ("TurnTracker", "Turn Counter"),
    ("WidgetMap", "Map Window"),
    ("ZoneProperty", "Global Property (Zone)"),
    ("ZonedGrid", "Multi-zoned Grid"),
    ("ZonedGridHighlighter", "Zone Highlighters"),
    ("Zoomer", "Zoom capability"),
];

/// A component's line in the tree, such as `Main Map [Map Window]`. For an extension's addition,
/// the whole path to its place in the module.
pub fn label(element: &Element) -> String {
    if element.class() == "ExtensionElement" {
        return path(element.get_or_empty("target"));
    }
    let line = format_line(&element.editor_name(), &element.name);
    // The editor shows every description, but only a nameless component needs it to be found.
    match element.get("description").or(element.get("desc")) {
        Some(description) if line.starts_with('[') && !description.is_empty() => {
            format!("{line} - {}", shorten(description))
        }
        _ => line,
    }
}

/// Formats a path that Vassal stores as `class:name/class:name` as the tree shows it.
pub fn path(stored: &str) -> String {
    steps(stored).fold(String::new(), |path, (class, name)| {
        join(&path, &format_line(&name, &class))
    })
}

/// The class and name in each step of a stored path.
pub fn steps(stored: &str) -> impl Iterator<Item = (String, String)> {
    sequence::split(stored, '/')
        .filter(|step| !step.is_empty())
        .map(|step| {
            let mut parts = sequence::split(&step, ':');
            (parts.text().into(), parts.text().into())
        })
}

/// The path of `child` under `parent`.
pub fn join(parent: &str, child: &str) -> String {
    if parent.is_empty() {
        child.to_owned()
    } else {
        format!("{parent} > {child}")
    }
}

fn format_line(name: &str, full_class: &str) -> String {
    let class = full_class.rsplit('.').next().unwrap_or_default();
    let title = match TITLES.iter().find(|(known, _)| *known == class) {
        Some((_, title)) => (*title).to_owned(),
        None if !full_class.starts_with("VASSAL.") => class.to_owned(),
        None if class.ends_with("Folder") => "Folder".to_owned(),
        None => split_camel_case(class),
    };
    format!("{} [{title}]", shorten(name))
        .trim_start()
        .to_owned()
}

/// Puts a space before each capital. That gives most titles: `DiceButton` is a Dice Button.
fn split_camel_case(class: &str) -> String {
    let spaced = class.chars().flat_map(|letter| {
        letter
            .is_ascii_uppercase()
            .then_some(' ')
            .into_iter()
            .chain([letter])
    });
    spaced.collect::<String>().trim_start().to_owned()
}

/// `text`, cut short if it is too long for a name in a message.
pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
