//! Fonts, and the room that text takes in them.
//!
//! Java picks a font of the player's own computer, so a label's size differs between players. The
//! sizes here are those of DejaVu Sans, which Java uses on Linux.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// The widths of the characters from the space to `~`, in thousandths of the font's size.
#[rustfmt::skip]
const WIDTHS: [u16; 95] = [
    318, 401, 460, 838, 636, 950, 780, 275, 390, 390, 500, 838, 318, 361, 318, 337,
    636, 636, 636, 636, 636, 636, 636, 636, 636, 636, 337, 337, 838, 838, 838, 531,
    1000, 684, 686, 698, 770, 632, 575, 775, 752, 295, 295, 656, 557, 863, 748, 787,
    603, 787, 695, 635, 611, 732, 684, 989, 685, 611, 685, 390, 337, 390, 838, 500,
    500, 613, 635, 550, 635, 615, 352, 635, 634, 278, 278, 579, 278, 974, 634, 612,
    635, 635, 411, 521, 392, 634, 592, 818, 592, 592, 525, 636, 337, 636, 838,
];
#[rustfmt::skip]
const BOLD_WIDTHS: [u16; 95] = [
    348, 456, 521, 838, 696, 1002, 872, 306, 457, 457, 523, 838, 380, 415, 380, 365,
    696, 696, 696, 696, 696, 696, 696, 696, 696, 696, 400, 400, 838, 838, 838, 580,
    1000, 774, 762, 734, 830, 683, 683, 821, 837, 372, 372, 775, 637, 995, 837, 850,
    733, 850, 770, 720, 682, 812, 774, 1103, 771, 724, 725, 457, 365, 457, 838, 500,
    500, 675, 716, 593, 716, 678, 435, 716, 712, 343, 343, 665, 343, 1042, 712, 687,
    716, 716, 493, 595, 478, 712, 652, 924, 645, 652, 582, 712, 365, 712, 838,
];
const MONOSPACED_WIDTH: u16 = 602;
const ASCENT: f32 = 0.928;
const DESCENT: f32 = 0.236;
const MAX_SIZE: i32 = 2000;

/// A family of fonts. Any other that a module names is drawn as [`Sans`](Self::Sans).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// No serifs.
    Sans,
    /// With serifs.
    Serif,
    /// Every character is as wide as the next.
    Monospaced,
}

/// A font at one size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    /// Its family.
    pub family: Family,
    /// Its size in pixels.
    pub size: f32,
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether it is italic.
    pub is_italic: bool,
}

impl Family {
    pub(crate) fn css(self) -> &'static str {
        match self {
            Self::Sans => "DejaVu Sans, Arial, sans-serif",
            Self::Serif => "DejaVu Serif, serif",
            Self::Monospaced => "DejaVu Sans Mono, monospace, sans-serif",
        }
    }

    pub(crate) fn named(name: &str) -> Self {
        match name.to_lowercase().as_str() {
            "serif" | "timesroman" | "times new roman" | "georgia" => Self::Serif,
            "monospaced" | "monospace" | "dialoginput" | "courier" | "courier new" => {
                Self::Monospaced
            }
            _ => Self::Sans,
        }
    }
}

impl Font {
    /// A font as Java gives it: `style` has 1 for bold and 2 for italic.
    pub(crate) fn of_java(family: &str, style: i32, size: i32) -> Self {
        Self {
            family: Family::named(family),
            size: size.clamp(0, MAX_SIZE) as f32,
            is_bold: style & 1 != 0,
            is_italic: style & 2 != 0,
        }
    }

    pub(crate) fn ascent(self) -> f32 {
        (ASCENT * self.size).ceil()
    }

    pub(crate) fn descent(self) -> f32 {
        (DESCENT * self.size).ceil()
    }

    pub(crate) fn height(self) -> f32 {
        self.ascent() + self.descent()
    }

    /// The width of one line. Java gives each character a whole number of pixels.
    pub(crate) fn width(self, text: &str) -> f32 {
        let widths = if self.is_bold { &BOLD_WIDTHS } else { &WIDTHS };
        let mut total = 0.0;
        let mut add = |letter: char| {
            let known = (letter as usize)
                .checked_sub(' ' as usize)
                .and_then(|it| widths.get(it));
            let width = match known {
                _ if is_combining_mark(letter) || letter.is_control() => 0,
                _ if self.family == Family::Monospaced => MONOSPACED_WIDTH,
                Some(width) => *width,
                None if letter == '\u{a0}' => widths[0],
                None if letter >= '\u{2e80}' => 1000,
                None => widths[usize::from(b'n' - b' ')],
            };
            total += (f32::from(width) * self.size / 1000.0).round();
        };
        text.chars()
            .for_each(|it| decompose_canonical(it, &mut add));
        total
    }
}
