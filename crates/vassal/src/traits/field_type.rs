//! The data type and the section of a trait's field.

/// The type of a field's data, which tells how to read, check and translate it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DataType {
    /// Text that Vassal neither evaluates nor translates, or a code of its own.
    Text,
    /// A comma-separated list of texts.
    TextList,
    /// Translatable text that a player sees.
    Translatable,
    /// A comma-separated list of translatable texts.
    TranslatableList,
    /// The translatable text of a menu entry; empty for no entry.
    Menu,
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Integer,
    /// A number that may have a fraction.
    Decimal,
    /// `red,green,blue`, or empty for none.
    Colour,
    /// A key that the trait responds to.
    Key,
    /// Keys that the trait responds to.
    KeyList,
    /// A key that the trait sends to pieces.
    SentKey,
    /// Keys that the trait sends to pieces.
    SentKeyList,
    /// A key that the trait sends to the module's buttons.
    Hotkey,
    /// An image's name.
    Image,
    /// A comma-separated list of images' names.
    ImageList,
    /// A sound's name, or an expression that gives it.
    Sound,
    /// A value, `$property$` text or `{BeanShell}`.
    Expression,
    /// A translatable message with `$property$` or `{BeanShell}` in it.
    Format,
    /// A comma-separated list of such messages.
    FormatList,
    /// The name of a property.
    Property,
    /// The id by which Refresh Counters finds a piece's definition.
    Gpid,
    /// The name of a prototype.
    Prototype,
    /// A map's name, or an expression that gives it.
    Map,
    /// A board's name, or an expression that gives it.
    Board,
    /// A zone's name, or an expression that gives it.
    Zone,
    /// A region's name, or an expression that gives it.
    Region,
    /// A deck's name, or an expression that gives it.
    Deck,
    /// A whole piece as `+/id/type/state`, the path to a piece slot, or `null`.
    Piece,
    /// The [`Limits`](super::Limits) of a property.
    Limits,
    /// A list of [`PropertyCommand`](super::PropertyCommand)s.
    PropertyCommands,
    /// The [`Target`](super::Target) of a command to other pieces.
    Target,
    /// Who may see a hidden piece: `player:`, `side:`, or `sides:` and a list separated by `:`.
    Access,
    /// A side, or a player's password. [`Trait::get`](super::Trait::get) never returns it.
    Owner,
}

/// The part of a trait that a field is in: its type or its state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    /// The trait's definition.
    Type,
    /// The values that change in play.
    State,
}
