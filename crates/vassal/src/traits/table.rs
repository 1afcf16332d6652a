//! The fields of every built-in trait, in the order in which Vassal writes them.
//!
//! A row is `NAME: DataType`, then `[rest]` if the field is the unescaped remainder of its section,
//! `= "..."` for the value that Vassal assumes when it is missing, and `=> "..."` for the value in
//! a new trait if that differs. Older versions of Vassal ignore the fields that were added after
//! them.

mod macros;

use super::field_type::{DataType, Section};
use macros::table;

table! {
    Basic basic "piece;" "Basic Piece" {
        CLONE_KEY: Text, DELETE_KEY: Text, IMAGE: Image, NAME: Translatable
    } state {
        MAP: Map = "null", X: Integer = "0", Y: Integer = "0", GPID: Gpid,
        PROPERTY_COUNT: Integer = "0", PROPERTIES: Text [rest]
    };
    Stack stack "stack" "Stack" {} state {
        MAP: Map = "null", X: Integer = "0", Y: Integer = "0", PIECES: Text [rest]
    };
    Deck deck "deck;" "Deck" {
        OUTLINE: Flag = "true", OUTLINE_COLOUR: Colour = "0,0,0", WIDTH: Integer = "40",
        HEIGHT: Integer = "40", FACE_DOWN_WHEN: Text = "Always", SHUFFLE_WHEN: Text = "Always",
        DRAW_MULTIPLE: Flag = "true", DRAW_SPECIFIC: Flag = "true", REVERSIBLE: Flag = "true",
        SEND_COMMAND: Menu, SEND_TO: Deck, SEND_REPORT: Format, NAME: Text = "deck",
        SHUFFLE_REPORT: Format, REVERSE_REPORT: Format, FACE_DOWN_REPORT: Format,
        DRAW_FACE_UP: Flag = "false", SAVEABLE: Flag = "false", SHUFFLE_KEY: Key, SEND_KEY: Key,
        MOST_SHOWN: Integer = "10", COUNT_EXPRESSIONS: TextList, COUNTING: Flag = "false",
        GLOBAL_COMMANDS: TextList, HOTKEY_WHEN_EMPTY: Flag = "false", EMPTY_HOTKEY: Hotkey,
        LIST_FORMAT: Format = "$BasicName$", SORT_PROPERTY: Property, RESTRICT: Flag = "false",
        RESTRICT_TO: Expression, SHUFFLE_COMMAND: Translatable = "Shuffle",
        REVERSE_COMMAND: Translatable = "Reverse", REVERSE_KEY: Key,
        DRAW_MULTIPLE_COMMAND: Translatable = "Draw multiple cards",
        DRAW_SPECIFIC_COMMAND: Translatable = "Draw specific cards",
        FACE_UP_COMMAND: Translatable = "Face up", FACE_DOWN_COMMAND: Translatable = "Face down",
        FACE_UP_KEY: Key, FACE_UP_REPORT: Format, FLIP_KEY: Key, FACE_DOWN_KEY: Key,
        SAVE_COMMAND: Translatable = "Save Deck", SAVE_KEY: Key, SAVE_REPORT: Format = "Deck Saved",
        LOAD_COMMAND: Translatable = "Load Deck", LOAD_KEY: Key,
        LOAD_REPORT: Format = "Deck Loaded", RESTRICT_ACCESS: Flag = "false", OWNERS: TextList
    } state {
        MAP: Map = "null", X: Integer = "0", Y: Integer = "0", FACE_DOWN: Flag = "false",
        PIECES: TextList
    };
    ActionButton action_button "button;" "Action Button" {
        KEY: SentKey = "65,130", X: Integer = "0", Y: Integer = "0", WIDTH: Integer = "0",
        HEIGHT: Integer = "0", DESCRIPTION: Text, OPENS_MENU: Flag = "false",
        WHOLE_SHAPE: Flag = "false", VERSION: Integer = "0", POINT_COUNT: Integer = "0",
        POINTS: Text [rest]
    };
    AreaOfEffect area_of_effect "AreaOfEffect;" "Area of Effect" {
        COLOUR: Colour = "128,128,128", OPACITY: Integer = "30", RADIUS: Integer = "1",
        ALWAYS_ACTIVE: Flag = "true", COMMAND: Menu = "Show area", KEY: Key, SHADER: Text,
        FIXED_RADIUS: Flag = "true", RADIUS_PROPERTY: Property, DESCRIPTION: Text, NAME: Text,
        ON_COMMAND: Menu, ON_KEY: Key, OFF_COMMAND: Menu, OFF_KEY: Key,
        VISIBLE_TO_ALL: Flag = "true"
    } state {
        ACTIVE: Flag = "false"
    };
    Attachment attachment "attach;" "Attachment" {
        NAME: Text, DESCRIPTION: Text, ATTACH_COMMAND: Menu = "Attach to pieces", ATTACH_KEY: Key,
        CLEAR_COMMAND: Menu = "Clear all attachments", CLEAR_KEY: Key, FILTER: Expression,
        RESTRICT_RANGE: Flag = "false", RANGE: Integer = "1", FIXED_RANGE: Flag = "true",
        RANGE_PROPERTY: Property, DECK_COUNT: Expression = "-1", TARGET: Target,
        DETACH_COMMAND: Menu = "Clear matching attachments", DETACH_KEY: Key,
        DETACH_FILTER: Expression, ON_ATTACH: Text = "nothing", ON_DETACH: Text = "nothing",
        BEFORE_ATTACH: Text = "clear", ALLOW_SELF: Flag = "false", AUTOMATIC: Flag = "true"
    } state {
        COUNT: Integer = "0", PIECES: Text [rest]
    };
    BasicName basic_name "basicName;" "Basic Name" {
        NAME: Translatable
    };
    BorderOutline border_outline "border;" "Border Outline" {
        PROPERTY: Property, DESCRIPTION: Text, THICKNESS: Integer = "2", COLOUR: Colour = "255,0,0",
        SECOND_PROPERTY: Property, COMPARISON: Text = "AND"
    };
    CalculatedProperty calculated_property "calcProp;" "Calculated Property" {
        NAME: Property, EXPRESSION: Expression, DESCRIPTION: Text
    };
    Clone clone "clone;" "Clone" {
        COMMAND: Menu, KEY: Key = "67,130", DESCRIPTION: Text
    };
    Comment comment "cmt;" "Comment" {
        TEXT: Text
    };
    Delete delete "delete;" "Delete" {
        COMMAND: Menu, KEY: Key = "68,130", DESCRIPTION: Text
    };
    Deselect deselect "deselect;" "Deselect" {
        COMMAND: Menu, KEY: Key = "75,130", DESCRIPTION: Text, UNSTACK: Flag = "false",
        MODE: Text = "D"
    };
    DoesNotStack does_not_stack "immob;" "Does Not Stack" {
        SELECTION: Text, MOVEMENT: Text => "N", STACKING: Text = "R", DESCRIPTION: Text
    };
    DynamicProperty dynamic_property "PROP;" "Dynamic Property" {
        NAME: Property = "name", LIMITS: Limits => "false,0,100,false", COMMANDS: PropertyCommands,
        DESCRIPTION: Text
    } state {
        VALUE: Text [rest]
    };
    GlobalHotkey global_hotkey "globalhotkey;" "Global Hotkey" {
        COMMAND: Menu, KEY: Key = "72,130", HOTKEY: Hotkey, DESCRIPTION: Text
    };
    GlobalKeyCommand global_key_command "globalkey;" "Global Key Command" {
        COMMAND: Menu = "Global Command", KEY: Key = "71,130", GLOBAL_KEY: SentKey = "75,130",
        FILTER: Expression, RESTRICT_RANGE: Flag = "false", RANGE: Integer = "1",
        SUPPRESS_REPORTS: Flag = "true", FIXED_RANGE: Flag = "true", RANGE_PROPERTY: Property,
        DESCRIPTION: Text, DECK_COUNT: Expression = "-1", TARGET: Target,
        SUPPRESS_SOUNDS: Flag = "false", PARAMETERS: TextList
    };
    Invisible invisible "hide;" "Invisible" {
        KEY: Key = "73,130", COMMAND: Menu = "Invisible", BACKGROUND: Colour,
        ACCESS: Access = "player:", OPACITY: Decimal = "0.3", DESCRIPTION: Text,
        SILENT_MOVES: Flag = "false"
    } state {
        HIDDEN_BY: Owner [rest] => "null"
    };
    Label label "label;" "Text Label" {
        KEY: Key, COMMAND: Menu = "Change label", FONT_SIZE: Integer = "10", BACKGROUND: Colour,
        FOREGROUND: Colour = "0,0,0", VERTICAL_POSITION: Text = "t", VERTICAL_OFFSET: Integer = "0",
        HORIZONTAL_POSITION: Text = "c", HORIZONTAL_OFFSET: Integer = "0",
        VERTICAL_JUSTIFICATION: Text = "b", HORIZONTAL_JUSTIFICATION: Text = "c",
        NAME_FORMAT: Format = "$pieceName$ ($label$)", FONT_FAMILY: Text = "Dialog",
        FONT_STYLE: Integer = "0", ROTATION: Integer = "0", PROPERTY: Property = "TextLabel" => "",
        DESCRIPTION: Text, ALWAYS_USE_FORMAT: Flag = "false"
    } state {
        TEXT: Format [rest]
    };
    Layer layer "emb2;" "Layer" {
        ACTIVATE_COMMAND: Menu, ACTIVATE_MODIFIERS: Integer = "128",
        ACTIVATE_LETTERS: Text = "A" => "", INCREASE_COMMAND: Menu,
        INCREASE_MODIFIERS: Integer = "128", INCREASE_LETTERS: Text, DECREASE_COMMAND: Menu,
        DECREASE_MODIFIERS: Integer = "128", DECREASE_LETTERS: Text, RESET_COMMAND: Menu,
        RESET_KEY: Key, RESET_LEVEL: Expression = "1", UNDER_WHEN_SELECTED: Flag = "false",
        X_OFFSET: Integer = "0", Y_OFFSET: Integer = "0", IMAGES: ImageList,
        LEVEL_NAMES: TranslatableList, LOOP: Flag = "true", NAME: Text, RANDOM_KEY: Key,
        RANDOM_COMMAND: Menu, FOLLOW: Flag = "false", FOLLOW_EXPRESSION: Expression,
        FIRST_LEVEL: Integer = "1", VERSION: Integer = "0" => "1", ALWAYS_ACTIVE: Flag = "true",
        ACTIVATE_KEY: Key, INCREASE_KEY: Key, DECREASE_KEY: Key, DESCRIPTION: Text,
        SCALE: Decimal = "1.0", ONLY_PROPERTY: Property, ONLY_STATE: Text = "true"
    } state {
        LEVEL: Integer = "-1" => "1", PENDING_LETTERS: Text [rest]
    };
    OldLayer old_layer "emb;" "Layer (old format)" {
        ACTIVATE_LETTERS: Text, ACTIVATE_COMMAND: Menu, INCREASE_LETTERS: Text,
        INCREASE_COMMAND: Menu, DECREASE_LETTERS: Text, DECREASE_COMMAND: Menu,
        X_OFFSET: Integer = "0", Y_OFFSET: Integer = "0", LEVELS: Text [rest]
    } state {
        LEVEL: Integer = "-1" => "1", PENDING_LETTERS: Text [rest]
    };
    Marker marker "mark;" "Marker" {
        NAMES: TextList [rest]
    } state {
        VALUES: TextList [rest]
    };
    MarkMoved mark_moved "markmoved;" "Mark When Moved" {
        IMAGE: Image => "moved.gif", X_OFFSET: Integer = "0", Y_OFFSET: Integer = "0",
        COMMAND: Menu = "Toggle whether piece marked as moved", KEY: Key = "77,130",
        DESCRIPTION: Text, IGNORE_SAME_LOCATION: Flag = "false",
        MARK_COMMAND: Menu = "Mark piece as moved", MARK_KEY: Key,
        UNMARK_COMMAND: Menu = "Mark piece as unmoved", UNMARK_KEY: Key
    } state {
        MOVED: Flag = "false"
    };
    Mask mask "obs;" "Mask" {
        KEY: Key, IMAGE: Image, COMMAND: Menu = "Mask", STYLE: Text = "I",
        MASKED_NAME: Translatable = "?", ACCESS: Access = "player:", PEEK_COMMAND: Menu = "Peek",
        DESCRIPTION: Text, PEEK_ON_ROLLOVER: Flag = "false", DEAL_KEY: Key, DEAL_TO: Expression
    } state {
        MASKED_BY: Owner = "null", OPTIONS: Owner
    };
    Mat mat "mat;" "Mat" {
        NAME: Text, DESCRIPTION: Text
    } state {
        COUNT: Integer = "0", PIECES: Text [rest]
    };
    MatCargo mat_cargo "matPiece;" "Mat Cargo" {
        DESCRIPTION: Text, KEEP_FACING: Flag = "true", X_DISTANCE: Integer = "0",
        Y_DISTANCE: Integer = "0", FIND_KEY: Key, DETACH_KEY: Key
    } state {
        MAT: Text = "noMat"
    };
    MenuSeparator menu_separator "menuSeparator;" "Menu Separator" {
        DESCRIPTION: Text, KEY: Key
    };
    MoveFixedDistance move_fixed_distance "translate;" "Move Fixed Distance" {
        COMMAND: Menu = "Move Forward", KEY: Key = "77,130", X: Expression = "0",
        Y: Expression = "60", MOVE_STACK: Flag = "false", X_INDEX: Expression = "0",
        Y_INDEX: Expression = "0", X_STEP: Expression = "0", Y_STEP: Expression = "0",
        DESCRIPTION: Text
    };
    MovementTrail movement_trail "footprint;" "Movement Trail" {
        KEY: Key = "84,130", COMMAND: Menu = "Movement Trail", INITIALLY_VISIBLE: Flag = "false",
        VISIBLE_TO_ALL: Flag = "false", RADIUS: Integer = "10", FILL_COLOUR: Colour = "255,255,255",
        LINE_COLOUR: Colour = "0,0,0", SELECTED_OPACITY: Integer = "100",
        UNSELECTED_OPACITY: Integer = "50", POINT_MARGIN: Integer = "20",
        LINE_MARGIN: Integer = "30", LINE_WIDTH: Decimal = "1.0", ON_KEY: Key, OFF_KEY: Key,
        CLEAR_KEY: Key, DESCRIPTION: Text, IGNORE_SAME_LOCATION: Flag = "false"
    } state {
        VISIBLE: Flag = "false", MAP: Text, POINT_COUNT: Integer = "0", POINTS: Text [rest]
    };
    MultiLocationCommand multi_location_command "locCommand;" "Multi-Location Command" {
        DESCRIPTION: Text, LOCATIONS: Text = "locRegions", FILTER: Expression,
        COMMAND: Format = "Do Something At $LocationOfCommand$", KEY: SentKey,
        CURRENT_MAP_ONLY: Flag = "true", MENU_SORT: Expression, ASCENDING: Flag = "true",
        NUMERIC: Flag = "false"
    };
    NonRectangular non_rectangular "nonRect2;" "Non-Rectangular" {
        SCALE: Decimal = "1.0", SHAPE: Text [rest]
    };
    OldNonRectangular old_non_rectangular "nonRect;" "Non-Rectangular (old format)" {
        SHAPE: Text [rest]
    };
    Pivot pivot "pivot;" "Can Pivot" {
        COMMAND: Menu = "Pivot", KEY: Key, X: Integer = "0", Y: Integer = "0",
        FIXED_ANGLE: Flag = "true", ANGLE: Decimal = "90.0", DESCRIPTION: Text,
        SECOND_COMMAND: Menu, SECOND_KEY: Key, SECOND_ANGLE: Decimal = "270.0"
    };
    PlaceMarker place_marker "placemark;" "Place Marker" {
        COMMAND: Menu, KEY: Key, PIECE: Piece = "null", PIECE_NAME: Text = "null",
        X_OFFSET: Expression = "0", Y_OFFSET: Expression = "0", MATCH_ROTATION: Flag = "false",
        AFTER_KEY: SentKey, DESCRIPTION: Text, GPID: Gpid, PLACEMENT: Integer = "0",
        MATCH_ABOVE: Flag = "false", COPY_PROPERTIES: Flag = "false", PARAMETERS: TextList,
        VERSION: Integer = "0" => "1"
    };
    PlaySound play_sound "playSound;" "Play Sound" {
        SOUND: Sound, COMMAND: Menu = "Play Sound", KEY: Key = "80,130",
        SEND_TO_OTHERS: Flag = "false", DESCRIPTION: Text, NEVER_SUPPRESS: Flag = "false"
    };
    PropertySheet property_sheet "propertysheet;" "Property Sheet" {
        DEFINITION: Text, COMMAND: Menu, LETTER: Text, COMMIT: Integer = "0", RED: Text,
        GREEN: Text, BLUE: Text, KEY: Key, DESCRIPTION: Text
    } state {
        VALUES: Text [rest]
    };
    Prototype prototype "prototype;" "Prototype" {
        NAME: Prototype, PARAMETERS: Text [rest]
    };
    Replace replace "replace;" "Replace With Other" {
        COMMAND: Menu, KEY: Key, PIECE: Piece = "null", PIECE_NAME: Text = "null",
        X_OFFSET: Expression = "0", Y_OFFSET: Expression = "0", MATCH_ROTATION: Flag = "false",
        AFTER_KEY: SentKey, DESCRIPTION: Text, GPID: Gpid, PLACEMENT: Integer = "0",
        MATCH_ABOVE: Flag = "false", COPY_PROPERTIES: Flag = "false", PARAMETERS: TextList,
        VERSION: Integer = "0" => "1"
    };
    Report report "report;" "Report Action" {
        KEYS: KeyList, FORMAT: Format = "$location$: $newPieceName$ *", CYCLE_DOWN_KEYS: KeyList,
        CYCLE_FORMATS: FormatList, DESCRIPTION: Text, NEVER_SUPPRESS: Flag = "false"
    } state {
        CYCLE_INDEX: Integer = "-1"
    };
    RestrictCommands restrict_commands "hideCmd;" "Restrict Commands" {
        DESCRIPTION: Text, ACTION: Text = "Hide", CONDITION: Expression, KEYS: KeyList
    };
    RestrictedAccess restricted_access "restrict;" "Restricted Access" {
        SIDES: TextList, BY_PLAYER: Flag = "false", RESTRICT_MOVEMENT: Flag = "true",
        DESCRIPTION: Text
    } state {
        OWNER: Owner [rest]
    };
    ReturnToDeck return_to_deck "return;" "Return to Deck" {
        COMMAND: Menu, KEY: Key, DECK: Deck, PROMPT: Translatable = "Select destination",
        DESCRIPTION: Text, VERSION: Integer = "0", ASK: Flag = "true", DECK_EXPRESSION: Deck
    };
    Rotate rotate "rotate;" "Can Rotate" {
        FACINGS: Integer = "6", FREE_KEY: Key, FREE_COMMAND: Menu = "Rotate", CLOCKWISE_KEY: Key,
        COUNTERCLOCKWISE_KEY: Key, CLOCKWISE_COMMAND: Menu, COUNTERCLOCKWISE_COMMAND: Menu,
        RANDOM_KEY: Key, RANDOM_COMMAND: Menu, NAME: Text, DESCRIPTION: Text, DIRECT_KEY: Key,
        DIRECT_COMMAND: Menu, DIRECT_EXPRESSION: Expression, DIRECT_IS_FACING: Flag = "true"
    } state {
        ANGLE: Decimal = "0"
    };
    SendToLocation send_to_location "sendto;" "Send to Location" {
        COMMAND: Menu, KEY: Key, MAP: Map, BOARD: Board, X: Expression = "0", Y: Expression = "0",
        BACK_COMMAND: Menu, BACK_KEY: Key, X_INDEX: Expression = "0", Y_INDEX: Expression = "0",
        X_STEP: Expression = "1", Y_STEP: Expression = "1", DESCRIPTION: Text,
        DESTINATION: Text = "L", ZONE: Zone, REGION: Region, FILTER: Expression,
        GRID_LOCATION: Expression
    } state {
        BACK_MAP: Text, BACK_X: Text, BACK_Y: Text
    };
    SetGlobalProperty set_global_property "setprop;" "Set Global Property" {
        NAME: Property = "name", LIMITS: Limits => "false,0,100,false", COMMANDS: PropertyCommands,
        DESCRIPTION: Text, LEVEL: Text = "Current Zone/Current Map/Module", CONTAINER: Expression
    };
    SetPieceProperty set_piece_property "setpieceprop;" "Set Piece Property" {
        NAME: Property = "name", LIMITS: Limits => "false,0,100,false", COMMANDS: PropertyCommands,
        DESCRIPTION: Text, TARGET: Target, FILTER: Expression, RESTRICT_RANGE: Flag = "false",
        RANGE: Integer = "1", FIXED_RANGE: Flag = "true", RANGE_PROPERTY: Property,
        DECK_COUNT: Expression = "-1", OVERRIDE_LIMITS: Flag = "false"
    };
    Spreadsheet spreadsheet "table;" "Spreadsheet" {
        ROWS: Integer = "2", COLUMNS: Integer = "2", COMMAND: Menu = "Show Data", KEY: Key,
        DESCRIPTION: Text
    } state {
        VALUES: TextList [rest]
    };
    SubMenu sub_menu "submenu;" "Sub-Menu" {
        NAME: Menu, COMMANDS: TranslatableList, DESCRIPTION: Text
    };
    TranslatableMessage translatable_message "locmsg;" "Translatable Message" {
        NAME: Property = "name", DESCRIPTION: Text, MESSAGE: Format
    };
    Trigger trigger "macro;" "Trigger Action" {
        DESCRIPTION: Text, COMMAND: Menu = "Trigger", KEY: Key = "84,130", CONDITION: Expression,
        WATCH_KEYS: KeyList, ACTION_KEYS: SentKeyList, LOOP: Flag = "false",
        BEFORE_LOOP_KEY: SentKey, AFTER_LOOP_KEY: SentKey, LOOP_TYPE: Text = "counted",
        WHILE: Expression, UNTIL: Expression, LOOP_COUNT: Expression, INDEX: Flag = "false",
        INDEX_PROPERTY: Property, INDEX_START: Expression = "1", INDEX_STEP: Expression = "1"
    };
}

/// One field of one kind of trait. Each is a constant, such as [`layer::IMAGES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Field {
    /// The trait that has the field.
    pub kind: TraitKind,
    /// The section that holds the field.
    pub section: Section,
    /// The field's name, unique within the trait: the constant's name in lower case.
    pub name: &'static str,
    /// The type of the field's data.
    pub data_type: DataType,
    /// The value that Vassal assumes when an older file lacks the field.
    pub default: &'static str,
    /// The table's `=> "..."` value, if the row has one.
    initial_override: Option<&'static str>,
    /// Whether the field is the unescaped remainder of its section. Such a field is left out when
    /// empty.
    pub is_rest: bool,
}

impl Field {
    /// The value that [`Trait::new`](super::Trait::new) puts in the field. Unlike Vassal's
    /// defaults, this never gives a piece a key or a menu entry that nobody asked for.
    pub fn initial(&self) -> &'static str {
        self.initial_override.unwrap_or(match self.data_type {
            DataType::Key | DataType::SentKey | DataType::Menu => "",
            _ => self.default,
        })
    }
}
