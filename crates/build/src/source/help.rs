//! Reads `[help]`: the Markdown pages and PDF files of the Help menu.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, IdEntry, Node, Reader, Section};
use liege_rules::{Finding, Lang, Text, say};
use pulldown_cmark::{Event, LinkType, Parser, Tag};

use super::origins::Origins;
use crate::game::{Game, HelpContent, HelpPage};

pub fn read(reader: &mut Reader<'_>, top: &Section<'_>, game: &mut Game, origins: &mut Origins) {
    let mut links = IndexMap::new();
    for IdEntry { id, key, node } in reader.named(top.get("help")) {
        origins.record(Origins::HELP, Some(id), None, key);
        let Some(section) = reader.section(node, &["name", "file"]) else {
            continue;
        };
        let name = section.name(reader, id);
        let file = section.require(reader, "file");
        if let Some(content) = file.and_then(|node| content(reader, node, game)) {
            if let (HelpContent::Markdown(text), Some(node)) = (&content, file) {
                links.extend(
                    game.languages
                        .iter()
                        .flat_map(|&lang| local_links(text.get(lang)))
                        .map(|link| (link, node.span)),
                );
            }
            game.help.insert(id.to_owned(), HelpPage { name, content });
        }
    }
    for (link, span) in links {
        let page = link.strip_suffix(".html").and_then(|id| game.help.get(id));
        if !page.is_some_and(|page| matches!(page.content, HelpContent::Markdown(_))) {
            let message = say!(
                "this page links to `{link}`, which is not in the module",
                "esta página enlaza con `{link}`, que no está en el módulo"
            );
            let hint = say!(
                "give the file a `[help.…]` entry of its own; a link to the page `[help.rules]` is `rules.html`",
                "da al archivo su propia entrada `[help.…]`; un enlace a la página `[help.reglas]` es `reglas.html`"
            );
            reader.report(
                span,
                Finding::warning(ErrorCode::MissingFile.rule(), message).hint(hint),
            );
        }
    }
}

/// The local files that a page links to.
fn local_links(markdown: &str) -> impl Iterator<Item = String> {
    Parser::new(markdown).filter_map(|event| {
        let Event::Start(Tag::Link {
            link_type,
            dest_url,
            ..
        }) = event
        else {
            return None;
        };
        let file = dest_url.split('#').next()?;
        let is_local = link_type != LinkType::Email && !file.is_empty() && !file.contains(':');
        is_local.then(|| file.to_owned())
    })
}

fn content(reader: &mut Reader<'_>, node: &Node, game: &Game) -> Option<HelpContent> {
    let paths = reader.translated(node, |reader, node| {
        let path = reader.path(node)?;
        check(reader, node, &path)?;
        Some(path)
    })?;
    let mut files: Vec<(Lang, Vec<u8>)> = Vec::new();
    for &lang in game.languages.iter() {
        files.push((lang, bytes(reader, node, paths.get(lang))?));
    }
    if !files.iter().any(|(_, file)| is_pdf(file)) {
        let add = |text: Text, (lang, file): &(_, Vec<u8>)| {
            text.with(*lang, liege_text::decode(file).into_owned())
        };
        return Some(HelpContent::Markdown(
            files.iter().fold(Text::default(), add),
        ));
    }
    if files.iter().all(|(_, file)| is_pdf(file)) {
        files.dedup_by(|(_, a), (_, b)| a == b);
        return Some(HelpContent::Pdf(files));
    }
    let message = say!(
        "this is a PDF in one language and Markdown in another",
        "esto es un PDF en un idioma y Markdown en otro"
    );
    let hint = say!(
        "give each file a `[help.…]` entry of its own",
        "da a cada archivo su propia entrada `[help.…]`"
    );
    reader.error(ErrorCode::WrongType, node.span, message, hint);
    None
}

fn bytes(reader: &mut Reader<'_>, node: &Node, path: &str) -> Option<Vec<u8>> {
    let read = reader.folder.read(path);
    read.map_err(|error| reader.missing_file(node.span, path, &error))
        .ok()
}

/// Whether the file is a PDF. Its header may come after some other bytes, but then it must also end
/// like a PDF, since a Markdown page could mention the header.
fn is_pdf(file: &[u8]) -> bool {
    let has = |part: &[u8], mark: &[u8]| part.windows(mark.len()).any(|it| it == mark);
    let ends = file.chunks(1024).next().zip(file.rchunks(1024).next());
    file.starts_with(b"%PDF-")
        || ends.is_some_and(|(head, tail)| {
            has(head, b"%PDF-") && tail.trim_ascii_end().ends_with(b"%%EOF")
        })
}

/// Refuses a file that players would see as raw bytes or markup.
fn check(reader: &mut Reader<'_>, node: &Node, path: &str) -> Option<()> {
    let file = bytes(reader, node, path)?;
    if is_pdf(&file) {
        return Some(());
    }
    let text = liege_text::decode(&file);
    let start = String::from_iter(text.trim_start().chars().take(16)).to_lowercase();
    let is_markup = ["{\\rtf", "<!doctype", "<html", "<?xml", "<svg", "%!ps"]
        .iter()
        .any(|mark| start.starts_with(mark));
    if !is_markup && !text.contains('\0') && !path.to_lowercase().ends_with(".pdf") {
        return Some(());
    }
    let message = say!(
        "`{path}` is neither Markdown nor a PDF",
        "`{path}` no es Markdown ni un PDF"
    );
    let hint = say!(
        "export it as a PDF; or, to show a picture, write `![](picture.png)` in a Markdown page",
        "expórtalo como PDF; o, para mostrar una imagen, escribe `![](imagen.png)` en una página Markdown"
    );
    reader.error(ErrorCode::WrongType, node.span, message, hint);
    None
}
