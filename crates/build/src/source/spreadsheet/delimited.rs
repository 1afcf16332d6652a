//! Parses CSV and TSV. The csv crate reports neither a cell's position nor a quote that never
//! closes.

use super::{Cell, CellProblem, Record, header};

/// Splits `text` into records, using the delimiter that gives the most `known` column names.
pub fn records(text: &str, known: &[&str]) -> Vec<Record> {
    let score = |delimiter: &char| {
        let top: Vec<_> = split(text, *delimiter)
            .take(header::MAX_TITLE_ROWS + 1)
            .collect();
        header::find(&top, known).map(|(score, _)| score)
    };
    // Of equal scores, the last wins.
    let delimiter = ['|', '\t', ';', ','].into_iter().max_by_key(score);
    split(text, delimiter.unwrap_or(',')).collect()
}

fn split(text: &str, delimiter: char) -> impl Iterator<Item = Record> {
    let (mut at, mut number) = (0, 0);
    let all = std::iter::from_fn(move || {
        (at < text.len()).then(|| {
            let mut cells = Vec::new();
            loop {
                let cell = cell(text, at, delimiter);
                let is_last = !text[cell.bytes.end..].starts_with(delimiter);
                at = cell.bytes.end + 1;
                cells.push(cell);
                if is_last {
                    number += 1;
                    return Record { number, cells };
                }
            }
        })
    });
    all.filter(|record| record.texts().next().is_some())
}

fn cell(text: &str, start: usize, delimiter: char) -> Cell {
    let (mut value, mut problem) = (String::new(), None);
    let mut rest = text[start..].trim_start_matches(' ');
    while let Some(quoted) = rest.strip_prefix('"') {
        let (inside, after) = quoted.split_once('"').unwrap_or_else(|| {
            problem = Some(CellProblem::OpenQuote);
            (quoted, "")
        });
        value += inside;
        rest = after;
        if after.starts_with('"') {
            value.push('"');
        }
    }
    let length = rest.find([delimiter, '\n']).unwrap_or(rest.len());
    let bytes = start..text.len() - rest.len() + length;
    let tail = &rest[..length];
    let value = if value.is_empty() {
        tail
    } else if tail.trim().is_empty() {
        &value
    } else {
        // The quote did not wrap the cell. Either it closed a later row's, or it is as in `"Red" Army`.
        if value.contains('\n') {
            problem = Some(CellProblem::OpenQuote);
        }
        &text[bytes.clone()]
    };
    Cell {
        bytes,
        text: value.trim().to_owned(),
        shown: None,
        problem,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_knows_its_row_and_its_bytes() {
        let text = "Roster\n\nID;Name\n\n a ; \"O'Neil;\n\"\"Red\"\"\";5\" gun;\"Red\" Army;\nz";
        let records = records(text, &["id", "name"]);
        let numbers: Vec<_> = records.iter().map(|record| record.number).collect();
        assert_eq!(numbers, [1, 3, 5, 6]);
        let cells = records[2].cells.iter();
        let cells: Vec<_> = cells
            .map(|cell| (&text[cell.bytes.clone()], cell.text.as_str()))
            .collect();
        assert_eq!(
            cells,
            [
                (" a ", "a"),
                (" \"O'Neil;\n\"\"Red\"\"\"", "O'Neil;\n\"Red\""),
                ("5\" gun", "5\" gun"),
                ("\"Red\" Army", "\"Red\" Army"),
                ("", "")
            ]
        );
    }
}
