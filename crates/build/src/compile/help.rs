//! Generates the Help menu. Markdown becomes the old HTML that Swing can show, and PDF files are
//! copied.

use std::fmt::Write;

use liege_rules::{Lang, Text, say};
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::ArchiveEntries;
use super::component::Component;
use crate::drawing::help_image;
use crate::game::{Game, HelpContent};

const STYLE: &str = "body { font-family: SansSerif; font-size: 14pt; color: #221d18; background-color: #fbf7ec; margin: 18px }
h1, h2, h3 { font-family: Serif; color: #6b2a1a }
h1 { font-size: 26pt } h2 { font-size: 20pt } h3 { font-size: 16pt }
th { background-color: #e6dcc0; text-align: left; padding: 4px }
td { background-color: #f3ecd9; vertical-align: top; padding: 4px }
li { margin-bottom: 4px }";

pub fn pages<'a>(game: &'a Game, entries: &mut ArchiveEntries<'a>) -> Component {
    let mut menu = Component::new("module.Documentation");
    for (id, page) in &game.help {
        match &page.content {
            HelpContent::Markdown(markdown) => {
                menu.push(markdown_entry(game, id, &page.name, markdown, entries));
            }
            HelpContent::Pdf(files) => menu.extend(pdf_entries(id, &page.name, files, entries)),
        }
    }
    menu
}

fn markdown_entry(
    game: &Game,
    id: &str,
    name: &Text,
    markdown: &Text,
    entries: &mut ArchiveEntries<'_>,
) -> Component {
    for &lang in game.languages.iter() {
        // Vassal looks for a language's own folder only when that language is not English.
        let is_default =
            lang == Lang::En || lang == game.language() && !game.languages.contains(&Lang::En);
        let folder = if is_default {
            "help".into()
        } else {
            format!("help_{lang}")
        };
        entries.insert(
            format!("{folder}/{id}.html"),
            html(markdown.get(lang)).into_bytes().into(),
        );
    }
    Component::new("module.documentation.HelpFile")
        .named_by("title")
        .with_translated("title", name.clone())
        .with("fileName", format!("help/{id}.html"))
        .with("fileType", "archive")
}

/// A menu entry for each language's PDF, since Vassal cannot choose one by the player's language.
fn pdf_entries<'a>(
    id: &str,
    name: &Text,
    files: &'a [(Lang, Vec<u8>)],
    entries: &mut ArchiveEntries<'a>,
) -> Vec<Component> {
    let entry = |(lang, file): &'a (Lang, Vec<u8>)| {
        let (path, title) = if files.len() == 1 {
            (format!("help/{id}.pdf"), name.clone())
        } else {
            let language = say!("English", "español");
            let title = format!("{} ({})", name.get(*lang), language.get(*lang));
            (format!("help/{id}.{lang}.pdf"), title.into())
        };
        entries.insert(path.clone(), file.into());
        Component::new("module.documentation.BrowserPDFFile")
            .named_by("title")
            .with_translated("title", title)
            .with("pdfFile", path)
    };
    files.iter().map(entry).collect()
}

fn html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        // Raw HTML is escaped, because Swing's `<object>` creates Java objects.
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::Image {
            link_type,
            dest_url,
            title,
            id,
        }) => {
            let dest_url = format!("../images/{}", help_image(&dest_url)).into();
            Event::Start(Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            })
        }
        event => event,
    });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events);
    // Swing shows the slash of `<br />`, and guesses the encoding by the player's system.
    let mut ascii = String::new();
    for c in body.replace(" />", ">").chars() {
        let _ = if c.is_ascii() {
            ascii.write_char(c)
        } else {
            write!(ascii, "&#{};", u32::from(c))
        };
    }
    format!(
        "<html><head><style type=\"text/css\">\n{STYLE}\n</style></head><body>\n{ascii}</body></html>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::html;

    #[test]
    fn markup_in_a_page_stays_text() {
        let page = html("Año <object classid=\"x\"> *uno*");
        assert!(
            page.contains("<p>A&#241;o &lt;object classid=\"x\"&gt; <em>uno</em></p>"),
            "{page}"
        );
    }
}
