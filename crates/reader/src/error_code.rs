//! The kinds of mistake in a source, and the rule id of each.

/// A kind of mistake in a source. Each is a `source/*` rule, with a page in `manual/source.toml` of
/// `liege-findings`.
#[derive(Clone, Copy, Debug)]
pub enum ErrorCode {
    /// A file is not valid TOML or CSV.
    Syntax,
    /// A key or column is not one that Liege knows.
    UnknownKey,
    /// A required key has no value.
    MissingKey,
    /// A key is set twice.
    DuplicateKey,
    /// A value is not of the type that its key takes.
    WrongType,
    /// A number is outside its limits.
    OutOfRange,
    /// An id is empty, too long, or has a character that is not allowed.
    BadId,
    /// Two things share an id, or a name by which Vassal tells them apart.
    DuplicateId,
    /// A name refers to nothing.
    DanglingReference,
    /// A file is not in the module's folder, or cannot be read.
    MissingFile,
    /// Vassal would not show a text as it was typed.
    UnsafeText,
    /// One key contradicts another.
    Conflict,
    /// A roll of a dice table has no row.
    TableGap,
    /// A roll of a dice table has two rows.
    TableOverlap,
    /// No roll reaches a row of a dice table.
    UnreachableRow,
    /// An area lists a neighbour that does not list it.
    OneWayAdjacency,
    /// No chain of neighbours joins an area to the rest.
    DisconnectedMap,
    /// A map cannot be drawn as it is described.
    MapShape,
    /// A grid does not lie on the one that is printed on its map.
    GridDrift,
    /// A counter, chart or map cannot be drawn.
    Art,
    /// A script is malformed, or its names or types disagree.
    Script,
    /// `ids.lock` is damaged or out of date.
    Lock,
    /// A spreadsheet has turned a cell into a date or time.
    TurnedIntoDate,
    /// A formula in a sheet has no result.
    Formula,
    /// A sheet's column is neither a field nor marked as a comment.
    UnusedColumn,
    /// The file that was painted for a map is not included.
    UnusedFile,
    /// An imported folder holds a player's password.
    Password,
    /// An imported file has a name that some disks cannot store.
    RenamedFile,
    /// A scenario of an imported module was brought up to date with its pieces.
    RefreshedScenario,
}

impl ErrorCode {
    /// The rule's id in the output, such as `source/syntax`.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Syntax => "source/syntax",
            Self::UnknownKey => "source/unknown-key",
            Self::MissingKey => "source/missing-key",
            Self::DuplicateKey => "source/duplicate-key",
            Self::WrongType => "source/wrong-type",
            Self::OutOfRange => "source/out-of-range",
            Self::BadId => "source/bad-id",
            Self::DuplicateId => "source/duplicate-id",
            Self::DanglingReference => "source/dangling-reference",
            Self::MissingFile => "source/missing-file",
            Self::UnsafeText => "source/unsafe-text",
            Self::Conflict => "source/conflict",
            Self::TableGap => "source/table-gap",
            Self::TableOverlap => "source/table-overlap",
            Self::UnreachableRow => "source/unreachable-row",
            Self::OneWayAdjacency => "source/one-way-adjacency",
            Self::DisconnectedMap => "source/disconnected-map",
            Self::MapShape => "source/map-shape",
            Self::GridDrift => "source/grid-drift",
            Self::Art => "source/art",
            Self::Script => "source/script",
            Self::Lock => "source/ids-lock",
            Self::TurnedIntoDate => "source/turned-into-date",
            Self::Formula => "source/formula",
            Self::UnusedColumn => "source/unused-column",
            Self::UnusedFile => "source/unused-file",
            Self::Password => "source/password",
            Self::RenamedFile => "source/renamed-file",
            Self::RefreshedScenario => "source/refreshed-scenario",
        }
    }
}
