//! Typed rows. One that lacks a value, or refers to a row that does, is left out.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use indexmap::IndexMap;
use liege_rules::{ById, GameData, Row, Table, Text, Value};

/// A row of a table. Two are equal if their ids are.
#[derive(Debug)]
pub struct TypedRow<T> {
    pub id: String,
    pub name: Text,
    values: T,
}

/// A reference to a row, from another row or from a piece.
pub type Ref<T> = Rc<TypedRow<T>>;

impl<T> Deref for TypedRow<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.values
    }
}

impl<T> PartialEq for TypedRow<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Eq for TypedRow<T> {}

impl<T> Hash for TypedRow<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// A number from a table. If it is provisional, a finding that depends on it must say so.
#[derive(Clone, Debug, Default)]
pub struct TableValue {
    pub value: i64,
    /// The name of its table, if the number is not from the rulebook.
    pub provisional_in: Option<Text>,
}

/// The readable rows of a table, in order.
#[derive(Debug)]
pub struct Rows<T> {
    pub table: &'static str,
    rows: ById<Ref<T>>,
    is_complete: bool,
}

impl<T> Rows<T> {
    pub fn read(
        data: &GameData,
        id: &'static str,
        read: impl Fn(&RowReader<'_>) -> Option<T>,
    ) -> Self {
        let mut rows = ById::default();
        let table = data.tables.get(id);
        for (table, (id, row)) in table
            .iter()
            .flat_map(|table| table.rows.iter().map(move |row| (table, row)))
        {
            if let Some(values) = read(&RowReader { table, id, row }) {
                rows.insert(
                    id.clone(),
                    Rc::new(TypedRow {
                        id: id.clone(),
                        name: row.name.clone(),
                        values,
                    }),
                );
            }
        }
        let is_complete =
            !rows.is_empty() && table.is_some_and(|table| table.rows.len() == rows.len());
        Self {
            table: id,
            rows,
            is_complete,
        }
    }

    pub fn get(&self, id: &str) -> Option<&Ref<T>> {
        self.rows.get(id)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Ref<T>> {
        self.rows.values()
    }

    /// Whether every row could be read. If not, a row's absence proves nothing.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

/// Reads typed values from one raw row.
pub struct RowReader<'a> {
    table: &'a Table,
    pub id: &'a str,
    row: &'a Row,
}

impl RowReader<'_> {
    /// A whole number, if it fits in 32 bits as Vassal's do. That limit means that no sum here can
    /// overflow.
    pub fn number(&self, field: &str) -> Option<i64> {
        let number = self.row.values.get(field)?.number()?;
        i32::try_from(number).ok().map(i64::from)
    }

    pub fn table_value(&self, field: &str) -> Option<TableValue> {
        let provisional = self.table.provisional
            || self.row.provisional
            || self.table.fields.get(field)?.provisional;
        Some(TableValue {
            value: self.number(field)?,
            provisional_in: provisional.then(|| self.table.name.clone()),
        })
    }

    /// The values of a table that has a column for each row of another, by that row's id.
    pub fn table_value_for_each<T>(&self, columns: &Rows<T>) -> IndexMap<String, TableValue> {
        columns
            .iter()
            .filter_map(|column| Some((column.id.clone(), self.table_value(&column.id)?)))
            .collect()
    }

    pub fn flag(&self, field: &str) -> Option<bool> {
        match self.row.values.get(field)? {
            Value::Flag(flag) => Some(*flag),
            _ => None,
        }
    }

    pub fn one_of<T>(&self, field: &str, rows: &Rows<T>) -> Option<Ref<T>> {
        rows.get(self.row.values.get(field)?.word()?).cloned()
    }

    pub fn ids(&self, field: &str) -> Option<Vec<String>> {
        Some(self.row.values.get(field)?.words().to_vec())
    }
}
