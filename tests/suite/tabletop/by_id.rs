//! Shortcuts that name a piece by its row id, for games in which no two pieces share a row.

use liege_rules::Value;

use super::{Shipped, Tabletop};

impl Shipped {
    /// The rules that `check` finds broken once one value is changed.
    pub fn with_figure(&self, table: &str, row: &str, field: &str, value: i64) -> Vec<String> {
        let mut data = self.data.clone();
        data.tables[table].rows[row].values[field] = Value::Number(value);
        let findings = self.ruleset().check_data(&data).into_iter();
        findings
            .map(|it| it.cell.and(Some(it.rule)).expect("a cell"))
            .collect()
    }
}

impl Tabletop<'_> {
    /// As [`act`](Self::act), on the piece made from the row `id`.
    #[track_caller]
    pub fn with(&mut self, id: &str, action: &str, numbers: &[u32]) -> String {
        self.act(&self.one(id), action, numbers)
    }

    /// A step in which a player sets a field.
    pub fn put(&mut self, id: &str, field: &str, value: &str) -> &mut Self {
        self.by_hand(|game| game.set(&game.one(id), field, value));
        self
    }

    /// Sets a field as part of a case's setting, and starts the audit afresh.
    pub fn given(&mut self, id: &str, field: &str, value: &str) -> &mut Self {
        self.set(&self.one(id), field, value);
        self.auditor = self.shipped.resume(self.state.clone()).auditor;
        self
    }

    /// A step in which a player moves a piece on its map.
    pub fn drag(&mut self, id: &str, place: &str) -> &mut Self {
        self.by_hand(|game| game.piece(&game.one(id)).location = Some(place.into()));
        self
    }

    pub fn values<const N: usize>(&mut self, id: &str, fields: [&str; N]) -> [String; N] {
        let piece = self.piece(&self.one(id));
        fields.map(|field| piece.properties[field].to_owned())
    }

    #[track_caller]
    pub fn is_clean(&mut self) {
        assert_eq!(self.verdict(), [""; 0]);
    }

    /// Asserts that the game has one finding, of `rule` (named without its ruleset), and returns its text.
    #[track_caller]
    pub fn breaks(&mut self, rule: &str) -> String {
        let mut found = self.verdict();
        let is_it = matches!(&found[..], [only] if only.contains(&format!("/{rule}: ")));
        assert!(is_it, "not just {rule}: {found:#?}");
        found.remove(0)
    }
}
