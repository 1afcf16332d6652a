//! The ids of the rules that a source can break.

/// The kinds of mistake in a source. Each is a rule id in the output.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Syntax,
    UnknownKey,
    MissingKey,
    DuplicateKey,
    WrongType,
    OutOfRange,
    BadId,
    DuplicateId,
    DanglingReference,
    MissingFile,
    UnsafeText,
    Conflict,
    TableGap,
    TableOverlap,
    UnreachableRow,
    OneWayAdjacency,
    DisconnectedMap,
    MapShape,
    Art,
    Script,
    Lock,
    TurnedIntoDate,
    Formula,
    UnusedColumn,
    Password,
    RenamedFile,
}

impl Fault {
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
            Self::Art => "source/art",
            Self::Script => "source/script",
            Self::Lock => "source/ids-lock",
            Self::TurnedIntoDate => "source/turned-into-date",
            Self::Formula => "source/formula",
            Self::UnusedColumn => "source/unused-column",
            Self::Password => "source/password",
            Self::RenamedFile => "source/renamed-file",
        }
    }
}
