//! The topics of headlines: the chat lines that a game's scripts pick out for its digest.

/// The section of a digest in which a headline goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A headline that names no topic.
    News,
    /// An order, and what came of it.
    Order,
    /// A fight.
    Battle,
    /// Something that a side won, bought or built.
    Gain,
    /// Something that a side lost.
    Loss,
}

impl Topic {
    const ALL: [Self; 5] = [
        Self::News,
        Self::Order,
        Self::Battle,
        Self::Gain,
        Self::Loss,
    ];
    /// The words that a script may write after `headline`, and their topics.
    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("order", Self::Order),
        ("battle", Self::Battle),
        ("gain", Self::Gain),
        ("loss", Self::Loss),
    ];

    /// The start of a script's chat line, which for a plain `say` has no topic. Every line has one,
    /// since Vassal takes a leading `!` and the like for a colour.
    pub fn mark(topic: Option<Self>) -> &'static str {
        match topic {
            None => "› ",
            Some(Self::News) => "» ",
            Some(Self::Order) => "→ ",
            Some(Self::Battle) => "† ",
            Some(Self::Gain) => "▲ ",
            Some(Self::Loss) => "▼ ",
        }
    }

    /// Splits a chat line into its topic and its words, if it starts with a [`mark`](Self::mark).
    pub fn of_line(line: &str) -> Option<(Option<Self>, &str)> {
        let mut topics = Self::ALL.into_iter().map(Some).chain([None]);
        topics.find_map(|topic| Some((topic, line.strip_prefix(Self::mark(topic))?)))
    }
}
