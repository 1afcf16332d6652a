//! Reads `module.toml`: the module's name, version and languages, and the files that it includes.

use indexmap::IndexSet;
use liege_reader::{ErrorCode, FileId, Languages, MANIFEST, Node, RawValue, Reader, Section};
use liege_rules::{FieldType, Finding, Lang, Ruleset, Text, say};

use super::origins::Origins;
use crate::game::Game;

const FORMAT: i32 = 1;

pub const KEYS: &[&str] = &[
    "format",
    "name",
    "version",
    "description",
    "languages",
    "ruleset",
    "rules",
    "audit",
    "include",
    "fonts",
    "palette",
    "inventory",
    "toolbar",
    "sides",
    "seats",
    "tables",
    "kinds",
    "maps",
    "turn",
    "done",
    "choices",
    "dice",
    "decks",
    "charts",
    "help",
    "scenarios",
    "scripts",
    "buttons",
    "sheets",
    "vassal",
    "existing",
];

/// The manifest and the files that it includes, as one tree. `None` if any of them cannot be read,
/// since everything that the file declares would then be reported as missing.
pub fn document(reader: &mut Reader<'_>, manifest: FileId) -> Option<Node> {
    let mut entries = reader.toml(manifest)?;
    if let Some(format) = entries.get("format") {
        check_format(reader, &format.node)?;
    }
    let errors_before = reader.error_count();
    let mut clashes = Vec::new();
    for file in files(
        reader,
        entries.get("include").map(|entry| &entry.node),
        ".toml",
    ) {
        let mut more = reader.toml(file).unwrap_or_default();
        if let Some(nested) = more.shift_remove("include") {
            let message = say!(
                "only {MANIFEST} can include files",
                "solo {MANIFEST} puede incluir archivos"
            );
            reader.error(
                ErrorCode::Conflict,
                nested.key,
                message,
                say!("move this line there", "lleva allí esta línea"),
            );
        }
        liege_reader::merge(&mut entries, more, &mut clashes);
    }
    let all_files_read = reader.error_count() == errors_before;
    for liege_reader::Clash { key, first, second } in clashes {
        let first = reader.files.describe(first);
        let hint = say!(
            "it is first set at {first}",
            "aparece por primera vez en {first}"
        );
        reader.error(
            ErrorCode::DuplicateKey,
            second,
            say!("`{key}` is set twice", "`{key}` aparece dos veces"),
            hint,
        );
    }
    if all_files_read {
        warn_of_painted_files(reader, entries.get("maps").map(|it| &it.node), manifest);
    }
    all_files_read.then(|| Node {
        span: manifest.span(0..usize::MAX),
        raw: RawValue::Table(entries),
    })
}

/// Warns of each file that is named after a map, as the gallery saves it, if the manifest alone describes that map.
fn warn_of_painted_files(reader: &mut Reader<'_>, maps: Option<&Node>, manifest: FileId) {
    let Some(RawValue::Table(maps)) = maps.map(|it| &it.raw) else {
        return;
    };
    for (id, map) in maps {
        let file = format!("{id}.toml");
        let is_alone = matches!(&map.node.raw, RawValue::Table(keys) if keys.values().all(|it| it.key.file == manifest));
        if is_alone && file != MANIFEST && reader.folder.has_file(&file).is_ok() {
            let message = say!(
                "this map takes nothing from `{file}`",
                "este mapa no toma nada de `{file}`"
            );
            let hint = say!(
                "list the file in `include`, at the top of {MANIFEST}, or rename it",
                "pon el archivo en `include`, al principio de {MANIFEST}, o cámbiale el nombre"
            );
            reader.report(
                map.key,
                Finding::warning(ErrorCode::UnusedFile.rule(), message).hint(hint),
            );
        }
    }
}

pub fn check_format(reader: &mut Reader<'_>, node: &Node) -> Option<()> {
    let format = reader.number(node, 1..=i32::MAX)?;
    if format != FORMAT {
        reader.error(
            ErrorCode::OutOfRange,
            node.span,
            say!(
                "this source is in format {format}, and this Liege reads format {FORMAT}",
                "esta fuente usa el formato {format}, y este Liege lee el formato {FORMAT}"
            ),
            say!("upgrade Liege", "actualiza Liege"),
        );
    }
    (format == FORMAT).then_some(())
}

/// The files in a list, where a folder stands for those in it that have this `ending`.
pub fn files(reader: &mut Reader<'_>, list: Option<&Node>, ending: &str) -> Vec<FileId> {
    let mut seen = vec![MANIFEST.to_owned()];
    let mut files = Vec::new();
    for item in reader.list(list) {
        let Some(path) = reader.written_path(item) else {
            continue;
        };
        let mut paths = vec![path.clone()];
        if reader.folder.has_folder(&path) {
            paths = reader
                .folder
                .files(&path)
                .map_err(|error| reader.missing_file(item.span, &path, &error))
                .unwrap_or_default();
            paths.retain(|path| path.ends_with(ending));
        }
        for path in paths {
            if !seen.contains(&path) {
                files.extend(
                    reader
                        .load(&path)
                        .map_err(|error| reader.missing_file(item.span, &path, &error)),
                );
                seen.push(path);
            }
        }
    }
    files
}

pub fn read(
    reader: &mut Reader<'_>,
    top: &Section<'_>,
    rulesets: &'static [Ruleset],
    game: &mut Game,
    origins: &mut Origins,
) {
    top.require(reader, "format");
    read_languages(reader, top, game);
    if super::native::is_whole_module(top) {
        // An imported module may have any name and version that Vassal's editor allows. They are
        // checked with its other settings.
        let as_typed = |key| match top.get(key).map(|node| &node.raw) {
            Some(RawValue::String(text)) => text.clone(),
            _ => String::new(),
        };
        (game.name, game.version) = (as_typed("name"), as_typed("version"));
        game.description = as_typed("description").into();
    } else {
        game.name = top
            .require(reader, "name")
            .and_then(|node| reader.line(node))
            .unwrap_or_default();
        game.version = top
            .require(reader, "version")
            .and_then(|node| version(reader, node))
            .unwrap_or_default();
        game.description = top.text(reader, "description").unwrap_or_default();
    }
    origins.fallback = Some(top.get("ruleset").map_or(top.span, |rules| rules.span));
    game.ruleset = top.get("ruleset").and_then(|node| {
        let what = say!("a built-in ruleset", "un reglamento incorporado");
        Ruleset::find(
            rulesets,
            reader.choice(node, &what, rulesets.iter().map(Ruleset::name))?,
        )
    });
    let toolbar = top.get("toolbar");
    let toolbar = toolbar.and_then(|node| reader.section(node, &["compact"]));
    game.has_compact_toolbar = toolbar.and_then(|it| it.flag(reader, "compact")) == Some(true);
    for node in reader.list(top.get("fonts")) {
        if let Some(path) = reader.path(node) {
            origins.record(Origins::FONTS, Some(&path), None, node.span);
            game.fonts.push(path);
        }
    }
}

pub fn read_languages(reader: &mut Reader<'_>, top: &Section<'_>, game: &mut Game) {
    reader.languages = languages(reader, top.get("languages"));
    game.languages.clone_from(&reader.languages);
    game.data.language = game.language();
}

fn languages(reader: &mut Reader<'_>, node: Option<&Node>) -> Languages {
    let (errors_before, mut languages) = (reader.error_count(), IndexSet::new());
    for item in reader.list(node) {
        let Some(code) = reader.word(item) else {
            continue;
        };
        let what = say!(
            "the two-letter code of a language",
            "el código de dos letras de un idioma"
        );
        languages.extend(
            Lang::from_code(&code.to_lowercase())
                .or_else(|| reader.wrong_type(item, what, "\"en\", \"de\", \"ja\"")),
        );
    }
    if reader.error_count() > errors_before {
        // Allow the usual languages, so that one mistake here does not cause an error in every
        // translated text.
        languages.extend(Lang::ALL);
    }
    Vec::from_iter(languages).into()
}

fn version(reader: &mut Reader<'_>, node: &Node) -> Option<String> {
    match &node.raw {
        RawValue::String(text) if semver::Version::parse(text).is_ok() => Some(text.clone()),
        _ => reader.wrong_type(
            node,
            say!("a version of three numbers", "una versión de tres números"),
            "\"1.0.0\"",
        ),
    }
}

/// Reads `palette.by` and `inventory.by`, which name fields of the kinds.
pub fn read_groupings(reader: &mut Reader<'_>, top: &Section<'_>, game: &mut Game) {
    let by = |reader: &mut Reader<'_>, key| {
        reader
            .section(top.get(key)?, &["by"])?
            .require(reader, "by")
    };
    let fields = game
        .kinds
        .keys()
        .flat_map(|kind| &game.data.tables[kind].fields);
    let mut choices: Vec<_> = fields
        .filter(|(_, field)| matches!(field.holds, FieldType::OneOf(_)))
        .map(|(id, _)| id.as_str())
        .collect();
    choices.sort_unstable();
    choices.dedup();
    let what: Text = say!(
        "a `one_of` field of any kind",
        "un campo `one_of` de algún tipo de ficha"
    );

    let palette =
        by(reader, "palette").and_then(|node| reader.choice(node, &what, choices.clone()));
    game.palette_by = palette.map(str::to_owned);
    choices.push("kind");
    let inventory = by(reader, "inventory");
    for node in reader.list(inventory) {
        game.inventory_by.extend(
            reader
                .choice(node, &what, choices.clone())
                .map(str::to_owned),
        );
    }
}
