//! Colours: parsing, mixing, and choosing a legible text colour.

use std::fmt;
use std::str::FromStr;

use crate::ErrorKind;

/// An opaque sRGB colour. It parses from any SVG notation and prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

impl Color {
    const BLACK: Self = Self([0; 3]);
    const WHITE: Self = Self([255; 3]);

    /// The colour with these red, green and blue parts.
    pub const fn from_rgb(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    /// Its red, green and blue parts.
    pub const fn rgb(self) -> [u8; 3] {
        self.0
    }

    /// Black or white, whichever has more contrast on this colour.
    pub fn ink(self) -> Self {
        // WCAG contrast is the ratio of luminances, each plus 0.05.
        let level = self.luminance() + 0.05;
        if level / 0.05 > 1.05 / level {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }

    /// The colour that lies `share` (0 to 1) of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|part| {
            let (from, to) = (f64::from(self.0[part]), f64::from(other.0[part]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// This colour mixed with `share` (0 to 1) of white.
    pub fn lighten(self, share: f64) -> Self {
        self.mix(Self::WHITE, share)
    }

    /// This colour mixed with `share` (0 to 1) of black.
    pub fn darken(self, share: f64) -> Self {
        self.mix(Self::BLACK, share)
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|part| match f64::from(part) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => libm::pow((light + 0.055) / 1.055, 2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl FromStr for Color {
    type Err = ErrorKind;

    fn from_str(text: &str) -> Result<Self, ErrorKind> {
        match text.parse::<svgtypes::Color>() {
            Ok(color) if color.alpha == u8::MAX => Ok(Self([color.red, color.green, color.blue])),
            _ => Err(ErrorKind::BadColor(text.to_owned())),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
