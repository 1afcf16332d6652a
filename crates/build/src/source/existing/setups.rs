//! Reads the part of a scenario that is made of an imported module's own pieces.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_reader::{ANY_NUMBER, ErrorCode, Node, RawValue, Reader, Section};
use liege_rules::{FieldType, Finding, GameData, say};
use liege_vassal::game::View;
use liege_vassal::module::{Layout, Module};
use liege_vassal::save::{BoardSetup, Group, Recording, Refreshed, SaveWriter, strip_passwords};
use liege_vassal::{Metadata, Piece, Point, expression};

use super::{report_conflict, typed_text};
use crate::native::{Existing, ExistingMap, ExistingPiece, Setup};

const KEYS: &[&str] = &["piece", "at", "map", "count"];
const MAX_COPIES: u16 = 500;

type Boards = BTreeMap<String, Vec<BoardSetup>>;

/// Reads `save`: a game that was set up in Vassal. It is brought up to date, and loses its players.
pub fn saved(reader: &mut Reader<'_>, node: &Node, module: &Module) -> Option<Setup> {
    let path = reader.path(node)?;
    let bytes = reader
        .folder
        .read(&path)
        .map_err(|it| reader.missing_file(node.span, &path, &it))
        .ok()?;
    let save_again = || {
        say!(
            "set it up in this module, and save it again",
            "prepárala en este módulo y vuelve a guardarla"
        )
    };
    let (save, done) = match as_scenario(&bytes, module) {
        Ok(made) => made,
        Err(error) => {
            return report_conflict(
                reader,
                node.span,
                say!(
                    "cannot read `{path}`: {error}",
                    "no se puede leer `{path}`: {error}"
                ),
                save_again(),
            );
        }
    };
    if let Some(Refreshed::MapGone(map)) =
        done.iter().find(|it| matches!(it, Refreshed::MapGone(_)))
    {
        let message = say!(
            "`{path}` has pieces on the map `{map}`, which the module lacks",
            "`{path}` tiene fichas en el mapa `{map}`, que el módulo no tiene"
        );
        return report_conflict(reader, node.span, message, save_again());
    }
    if strip_passwords(bytes.clone(), Some(module)).is_ok_and(|(stripped, _)| stripped != bytes) {
        let message = say!(
            "`{path}` holds a player's password, which the module will not",
            "`{path}` contiene la contraseña de un jugador, que el módulo no llevará"
        );
        let hint = say!(
            "before you share the folder, use the file that `liege seats FILE --free-all --out NEW.vsav` writes instead",
            "antes de compartir la carpeta, usa en su lugar el archivo que crea `liege seats ARCHIVO --free-all --out NUEVO.vsav`"
        );
        reader.report(
            node.span,
            Finding::warning(ErrorCode::Password.rule(), message).hint(hint),
        );
    }
    Some(Setup::Saved(save))
}

fn as_scenario(
    bytes: &[u8],
    module: &Module,
) -> Result<(Vec<u8>, Vec<Refreshed>), Box<dyn std::error::Error>> {
    let mut game = Recording::open(bytes.to_vec())?
        .end(Some(module))
        .to_saved()?;
    let done = game.follow_maps(module);
    game.refresh_changed(&module.catalogue())?;
    game.seats.clear();
    let save = game.write(&Metadata::new(module.name(), module.version(), ""), "")?;
    Ok((strip_passwords(save, Some(module))?.0, done))
}

/// The module's at-start stacks and decks, with the pieces of `entries` taken from them or added.
pub fn laid(
    reader: &mut Reader<'_>,
    entries: &[&Node],
    module: &Module,
    existing: &Existing,
    data: &GameData,
) -> Option<Setup> {
    let mut boards = Boards::from_iter(
        module
            .maps()
            .iter()
            .map(|it| (it.name.clone(), it.default_setup.clone())),
    );
    for ExistingMap { window, points } in existing.maps.values() {
        let laid = boards.entry(window.clone()).or_default();
        laid.extend(
            points
                .keys()
                .next()
                .filter(|_| laid.is_empty())
                .map(BoardSetup::single),
        );
    }
    // Vassal asks the players to choose the boards that a save leaves out.
    boards.retain(|map, laid| {
        !laid.is_empty() || module.map(map).is_some_and(|it| it.boards.is_empty())
    });
    let at_start = module
        .at_start(&boards)
        .ok()?
        .into_iter()
        .filter(|it| it.is_on_laid_board);
    let mut table = Table {
        module,
        existing,
        data,
        boards: &boards,
        at_start: at_start.map(|it| it.group).collect(),
        placed: Vec::new(),
    };
    for node in entries {
        table.read_entry(reader, node);
    }
    let mut groups = table.at_start;
    for (map, at, piece) in table.placed {
        match groups
            .iter_mut()
            .find(|it| it.map.as_ref() == Some(&map) && it.at == at)
        {
            Some(group) => group.pieces.push(piece),
            None => groups.push(Group {
                map: Some(map),
                at,
                deck: None,
                pieces: vec![piece],
            }),
        }
    }
    let has_stacks = |group: &Group| {
        group
            .map
            .as_ref()
            .and_then(|it| module.map(it))
            .is_some_and(|it| it.stacking)
    };
    Some(Setup::Laid(
        boards,
        groups.into_iter().map(|it| (has_stacks(&it), it)).collect(),
    ))
}

/// A scenario as it is being set up.
struct Table<'a> {
    module: &'a Module,
    existing: &'a Existing,
    data: &'a GameData,
    boards: &'a Boards,
    /// The at-start stacks and decks, with the pieces that no entry has taken yet.
    at_start: Vec<Group>,
    placed: Vec<(String, Point, Piece)>,
}

impl Table<'_> {
    fn read_entry(&mut self, reader: &mut Reader<'_>, node: &Node) -> Option<()> {
        let id = reader.word(Section::of(node)?.get("piece")?)?;
        let wanted = self.existing.pieces.get(&id)?;
        let (kind, no_sources) = (wanted.kind.as_deref().unwrap_or_default(), IndexMap::new());
        let sources = self
            .data
            .existing
            .get(kind)
            .map_or(&no_sources, |it| &it.sources);
        let keys = Vec::from_iter(
            KEYS.iter()
                .copied()
                .chain(sources.keys().map(String::as_str)),
        );
        let section = reader.section(node, &keys)?;
        let count = section
            .get("count")
            .map_or(Some(1), |it| reader.count(it, 1, MAX_COPIES))?;
        let (map, at) = self.place(reader, &section)?;
        for _ in 0..count {
            let mut piece = self.take(wanted).unwrap_or_else(|| wanted.piece.clone());
            for (field, property, node) in sources
                .iter()
                .filter_map(|(field, it)| Some((field, it, section.get(field)?)))
            {
                let value =
                    self.value(reader, node, &self.data.tables[kind].fields[field].holds)?;
                if !piece.set_property(property, &value) {
                    let message = say!(
                        "`{property}` of `{id}` cannot be set to `{value}`",
                        "`{property}` de `{id}` no puede ponerse a `{value}`"
                    );
                    let hint = say!(
                        "a scenario can set a Dynamic Property, a facing, or a Layer that follows no property; if it follows one, read the field from that",
                        "un escenario puede fijar una Dynamic Property, un encaramiento o un Layer que no siga una propiedad; si sigue una, lee el campo de ella"
                    );
                    return report_conflict(reader, node.span, message, hint);
                }
            }
            self.placed.push((map.clone(), at, piece));
        }
        Some(())
    }

    /// Takes a copy of a piece out of its at-start stack or its deck, if one is left.
    fn take(&mut self, wanted: &ExistingPiece) -> Option<Piece> {
        let is_wanted = |it: &Piece| {
            wanted.gpids.iter().any(|gpid| *gpid == it.gpid())
                && it.base().type_text() == wanted.piece.base().type_text()
        };
        self.at_start.iter_mut().find_map(|group| {
            Some(
                group
                    .pieces
                    .remove(group.pieces.iter().rposition(is_wanted)?),
            )
        })
    }

    /// A field's value as its property holds it.
    fn value(&self, reader: &mut Reader<'_>, node: &Node, holds: &FieldType) -> Option<String> {
        match holds {
            FieldType::Number { .. } => Some(reader.number(node, ANY_NUMBER)?.to_string()),
            FieldType::Flag => Some(reader.flag(node)?.to_string()),
            FieldType::OneOf(table) => {
                let rows = &self.data.tables[table].rows;
                let id = reader.choice(
                    node,
                    &say!("a row of `{table}`", "una fila de `{table}`"),
                    rows.keys().map(String::as_str),
                )?;
                Some(rows[id].name.get(self.data.language).to_owned())
            }
            _ => typed_text(reader, node),
        }
    }

    /// The window and the point that an entry's `at` and `map` give.
    fn place(&self, reader: &mut Reader<'_>, entry: &Section<'_>) -> Option<(String, Point)> {
        let mut maps = Vec::from_iter(&self.existing.maps);
        if let Some(node) = entry.get("map") {
            let id = reader.choice(
                node,
                &say!("a map under `existing`", "un mapa de `existing`"),
                maps.iter().map(|it| it.0.as_str()),
            )?;
            maps.retain(|it| it.0 == id);
        }
        let node = entry.require(reader, "at")?;
        if let RawValue::List(_) = node.raw {
            let [x, y] = reader.pair(node, 0..=*ANY_NUMBER.end())?;
            let window = maps.first().map(|it| &it.1.window).or(self
                .module
                .maps()
                .first()
                .map(|it| &it.name))?;
            return Some((window.clone(), Point::new(x, y)));
        }
        let what = say!(
            "a place of a map under `existing`",
            "un lugar de un mapa de `existing`"
        );
        let name = reader.choice(
            node,
            &what,
            maps.iter()
                .flat_map(|it| self.data.maps[it.0].links.keys())
                .map(String::as_str),
        )?;
        maps.retain(|it| self.data.maps[it.0].links.contains_key(name));
        let (id, ExistingMap { window, points }) = maps[0];
        if let Some((other, _)) = maps.get(1) {
            let message = say!(
                "both `{id}` and `{other}` have a place `{name}`",
                "tanto `{id}` como `{other}` tienen un lugar `{name}`"
            );
            return report_conflict(
                reader,
                node.span,
                message,
                say!("add `map` to the entry", "añade `map` a la entrada"),
            );
        }
        let layout = Layout::new(self.module, self.module.map(window)?, &self.boards[window]);
        let found = layout
            .boards()
            .iter()
            .find_map(|it| Some((it, *points.get(&it.board.name)?.get(name)?)));
        let Some((laid, Point { x, y })) = found else {
            let message = say!(
                "a new game lays no board that has `{name}`",
                "una partida nueva no coloca ningún tablero que tenga `{name}`"
            );
            let hint = say!(
                "set this scenario up in Vassal, and give its `save`",
                "prepara este escenario en Vassal e indica su `save`"
            );
            return report_conflict(reader, node.span, message, hint);
        };
        let (x, y) = if laid.reversed {
            (laid.size.width - x, laid.size.height - y)
        } else {
            (x, y)
        };
        Some((
            window.clone(),
            Point::new(
                laid.corner.x.saturating_add(x),
                laid.corner.y.saturating_add(y),
            ),
        ))
    }
}

/// The pieces of a setup, as the rules see them.
pub fn rules_pieces(
    setup: &Setup,
    module: &Module,
    data: &GameData,
) -> Option<Vec<liege_rules::Piece>> {
    let save = match setup {
        Setup::Saved(save) => save.clone(),
        Setup::Laid(..) => {
            let mut save = SaveWriter::new();
            setup.lay_out(&mut save).ok()?;
            save.finish(&Metadata::default(), "").ok()?
        }
    };
    let seen = Recording::open(save)
        .ok()?
        .end(Some(module))
        .snapshot(&View::Everything);
    let pieces = seen.pieces.into_iter().map(|seen| {
        let mut piece = liege_rules::Piece::default();
        (piece.id, piece.name, piece.properties) = (seen.id, seen.name, seen.properties.into());
        (piece.map, piece.board, piece.location) = (seen.map, seen.board, seen.location);
        (piece.x, piece.y) = (seen.at.x, seen.at.y);
        data.recognise(&mut piece, &seen.gpid, seen.zone.as_deref(), |text, it| {
            expression::evaluate_on(text, |name| it.properties.get(name))
        });
        piece
    });
    Some(pieces.collect())
}
