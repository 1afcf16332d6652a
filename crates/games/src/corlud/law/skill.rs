//! The skills of explorers and diplomats.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Exploration,
    Subversion,
    Influence,
    Assassination,
}

impl Skill {
    pub const ALL: [Self; 4] = [
        Self::Exploration,
        Self::Subversion,
        Self::Influence,
        Self::Assassination,
    ];

    fn id(self) -> &'static str {
        match self {
            Self::Exploration => "exploration",
            Self::Subversion => "subversion",
            Self::Influence => "influence",
            Self::Assassination => "assassination",
        }
    }

    pub(super) fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|skill| skill.id() == id)
    }

    /// The property that holds its experience.
    pub fn field(self) -> String {
        format!("{}_xp", self.id())
    }
}
