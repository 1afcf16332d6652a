//! Help pages: Markdown, as the old HTML that Swing shows.

use std::fmt::Write;

use liege_rules::Lang;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::Entries;
use super::component::Component;
use crate::drawing::help_image;
use crate::game::Game;

const STYLE: &str = "body { font-family: SansSerif; font-size: 14pt; color: #221d18; background-color: #fbf7ec; margin: 18px }
h1, h2, h3 { font-family: Serif; color: #6b2a1a }
h1 { font-size: 26pt } h2 { font-size: 20pt } h3 { font-size: 16pt }
th { background-color: #e6dcc0; text-align: left; padding: 4px }
td { background-color: #f3ecd9; vertical-align: top; padding: 4px }
li { margin-bottom: 4px }";

pub fn pages(game: &Game, entries: &mut Entries<'_>) -> Component {
    let mut menu = Component::new("module.Documentation");
    for (id, page) in &game.help {
        for &lang in game.languages.iter() {
            // Vassal looks for a language's own folder only when that language is not English.
            let is_default = lang == Lang::En || game.languages.len() == 1;
            let folder = if is_default {
                "help".into()
            } else {
                format!("help_{lang}")
            };
            entries.insert(
                format!("{folder}/{id}.html"),
                html(page.markdown.get(lang)).into_bytes().into(),
            );
        }
        menu.push(
            Component::new("module.documentation.HelpFile")
                .named_by("title")
                .saying("title", page.name.clone())
                .with("fileName", format!("help/{id}.html"))
                .with("fileType", "archive"),
        );
    }
    menu
}

fn html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        // Swing's `<object>` makes Java objects, so markup is shown, not obeyed.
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
