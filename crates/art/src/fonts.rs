//! The bundled fonts and a module's own. The machine's fonts are never used.

use std::sync::{Arc, OnceLock};

use resvg::usvg::fontdb::{Database, FaceInfo, Family, Query, Source, Stretch, Weight};
use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver};

use crate::{Error, ErrorKind, Files, files};

pub(crate) const SANS: &str = "DejaVu Sans";
pub(crate) const SERIF: &str = "DejaVu Serif";
pub(crate) const CONDENSED: &str = "DejaVu Sans Condensed";
pub(crate) const SERIF_CONDENSED: &str = "DejaVu Serif Condensed";

const BUNDLED: [fn() -> &'static [u8]; 18] = [
    dejavu::sans::regular,
    dejavu::sans::bold,
    dejavu::sans::oblique,
    dejavu::sans::bold_oblique,
    dejavu::sans_condensed::regular,
    dejavu::sans_condensed::bold,
    dejavu::sans_condensed::oblique,
    dejavu::sans_condensed::bold_oblique,
    dejavu::serif::regular,
    dejavu::serif::bold,
    dejavu::serif::italic,
    dejavu::serif::bold_italic,
    dejavu::serif_condensed::regular,
    dejavu::serif_condensed::bold,
    dejavu::serif_condensed::italic,
    dejavu::serif_condensed::bold_italic,
    // The fonts of maps.
    || include_bytes!("../fonts/AlegreyaSC-Bold.ttf"),
    || include_bytes!("../fonts/Alegreya-Italic.ttf"),
];

/// The font file of the face with this number, if it is bundled. Those come first in every database.
pub(crate) fn bundled(face: usize) -> Option<&'static [u8]> {
    BUNDLED.get(face).map(|file| file())
}

/// The bundled fonts and the module's own.
pub(crate) struct Fonts {
    own: Vec<Source>,
    /// Made when first needed, since a renderer may have no text to draw.
    database: OnceLock<Database>,
}

impl Fonts {
    pub fn load(files: &dyn Files, extra: &[String]) -> Result<Self, Error> {
        let load = |path: &String| {
            let source = Source::Binary(Arc::new(files::read(files, path)?));
            match Database::new().load_font_source(source.clone()).is_empty() {
                true => Err(ErrorKind::bad_file(
                    path,
                    "it is not a TrueType or OpenType font",
                )),
                false => Ok(source),
            }
        };
        Ok(Self {
            own: extra.iter().map(load).collect::<Result<_, _>>()?,
            database: OnceLock::new(),
        })
    }

    fn database(&self) -> &Database {
        self.database.get_or_init(|| {
            let mut database = Database::new();
            database.set_sans_serif_family(SANS);
            database.set_serif_family(SERIF);
            let bundled = BUNDLED.map(|font| Source::Binary(Arc::new(font())));
            for source in bundled.iter().chain(&self.own) {
                database.load_font_source(source.clone());
            }
            database
        })
    }

    /// A font resolver for one document. It records an unknown family in `first_error`.
    pub fn resolver<'a>(&'a self, first_error: &'a OnceLock<Error>) -> impl FontResolver + 'a {
        FontSelector {
            fonts: self,
            first_error,
        }
    }

    fn faces(&self) -> impl Iterator<Item = (FontKey, &FaceInfo)> {
        (0..).map(FontKey).zip(self.database().faces())
    }

    fn find(&self, family: &FontFamily, font: &usvg::Font) -> Option<FontKey> {
        let asked = font.stretch().into();
        let (family, stretch) = match family {
            FontFamily::SansSerif => (Family::SansSerif, asked),
            FontFamily::Serif => (Family::Serif, asked),
            // Editors list the condensed faces as families, but the files call them widths.
            FontFamily::Named(name) => match name.as_str() {
                CONDENSED => (Family::SansSerif, Stretch::SemiCondensed),
                SERIF_CONDENSED => (Family::Serif, Stretch::SemiCondensed),
                name => (Family::Name(name), asked),
            },
            FontFamily::Cursive | FontFamily::Fantasy | FontFamily::Monospace => return None,
        };
        let id = self.database().query(&Query {
            families: &[family],
            weight: Weight(font.weight()),
            stretch,
            style: font.style().into(),
        })?;
        let (key, _) = self.faces().find(|(_, face)| face.id == id)?;
        Some(key)
    }
}

struct FontSelector<'a> {
    fonts: &'a Fonts,
    first_error: &'a OnceLock<Error>,
}

impl FontResolver for FontSelector<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let families = font.families();
        let found = families
            .iter()
            .find_map(|family| self.fonts.find(family, font));
        if let (None, Some(family)) = (found, families.first()) {
            let name = family.to_string().trim_matches('"').to_owned();
            self.first_error
                .get_or_init(|| ErrorKind::UnknownFont(name).into());
        }
        found
    }

    /// Offers every face in turn, the most alike first; usvg asks again until one has the character.
    fn select_fallback(&self, _: char, font: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        let unused = self.fonts.faces().filter(|(key, _)| !used.contains(key));
        let (key, _) = unused.min_by_key(|(_, face)| {
            let other_style = face.style != font.style().into();
            (face.weight.0.abs_diff(font.weight()), other_style)
        })?;
        Some(key)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (_, face) = self.fonts.faces().find(|(other, _)| *other == key)?;
        // Other kinds of source exist only if another crate turns on fontdb's file access.
        #[allow(irrefutable_let_patterns)]
        let Source::Binary(data) = &face.source else {
            return None;
        };
        Some(FontData {
            data: data.clone(),
            index: face.index,
        })
    }
}

/// The first character in `group` that no font has, and so was laid out as the empty box.
pub(crate) fn missing_character(group: &usvg::Group) -> Option<char> {
    group.children().iter().find_map(|node| {
        let mut missing = match node {
            usvg::Node::Group(group) => missing_character(group),
            usvg::Node::Text(text) => (text.layouted().iter())
                .flat_map(|span| &span.positioned_glyphs)
                .filter(|glyph| glyph.id.0 == 0)
                .find_map(|glyph| glyph.text.chars().next()),
            _ => None,
        };
        node.subroots(|root| missing = missing.or_else(|| missing_character(root)));
        missing
    })
}
