//! The functions that Vassal adds to BeanShell.

use std::ops::RangeInclusive;

/// One of Vassal's functions.
#[derive(Debug, PartialEq, Eq)]
pub struct Function {
    /// Its name.
    pub name: &'static str,
    /// The numbers of arguments that it takes.
    pub arguments: RangeInclusive<usize>,
    /// The argument that names a property, if that is always the same one.
    pub property: Option<usize>,
}

const fn function(
    name: &'static str,
    arguments: RangeInclusive<usize>,
    property: Option<usize>,
) -> Function {
    Function {
        name,
        arguments,
        property,
    }
}

impl Function {
    /// Every function of Vassal 3.7.
    pub const ALL: &[Self] = &[
        function("Alert", 1..=2, None),
        function("Audit", 1..=3, None),
        function("Count", 1..=2, None),
        function("CountAttach", 2..=3, Some(1)),
        function("CountLocation", 0..=4, None),
        function("CountMap", 0..=3, None),
        function("CountMat", 0..=2, Some(0)),
        function("CountRange", 2..=4, Some(2)),
        function("CountRangePx", 2..=4, Some(2)),
        function("CountStack", 0..=2, Some(0)),
        function("CountZone", 0..=4, None),
        function("GetAttachProperty", 2..=3, Some(1)),
        function("GetLocalizedProperty", 1..=1, Some(0)),
        function("GetMapProperty", 2..=2, Some(0)),
        function("GetProperty", 1..=1, Some(0)),
        function("GetString", 1..=1, Some(0)),
        function("GetZoneProperty", 2..=3, Some(0)),
        function("If", 3..=3, None),
        function("IsRandom", 0..=1, None),
        function("MaxAttach", 2..=2, Some(1)),
        function("MinAttach", 2..=2, Some(1)),
        function("Random", 1..=2, None),
        function("Range", 1..=5, None),
        function("RangePx", 1..=5, None),
        function("Sleep", 1..=1, None),
        function("Sum", 2..=3, Some(0)),
        function("SumAttach", 2..=3, Some(1)),
        function("SumLocation", 1..=4, Some(0)),
        function("SumMap", 1..=3, Some(0)),
        function("SumMat", 1..=2, Some(0)),
        function("SumRange", 3..=4, Some(2)),
        function("SumRangePx", 3..=4, Some(2)),
        function("SumStack", 1..=2, Some(0)),
        function("SumZone", 1..=4, Some(0)),
        function("booleanValue", 1..=1, None),
        function("unwrap", 1..=1, None),
    ];

    /// The function with exactly this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|it| it.name == name)
    }
}
