//! Colours, as Vassal and HTML write them.

/// Red, green, blue and opacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub(crate) const BLACK: Self = Self::rgb(0, 0, 0);
    pub(crate) const WHITE: Self = Self::rgb(255, 255, 255);

    pub(crate) const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, u8::MAX])
    }

    /// The colour as `#rrggbb`, with its opacity too unless it is opaque.
    pub fn css(self) -> String {
        match self.0 {
            [red, green, blue, u8::MAX] => format!("#{red:02x}{green:02x}{blue:02x}"),
            channels => format!("#{:08x}", u32::from_be_bytes(channels)),
        }
    }

    /// Black or white, whichever can be read on this colour.
    #[must_use]
    pub fn ink(self) -> Self {
        let [red, green, blue, _] = self.0.map(u32::from);
        let is_light = 299 * red + 587 * green + 114 * blue > 150_000;
        if is_light { Self::BLACK } else { Self::WHITE }
    }

    /// Reads a setting such as `255,0,0`, which may have the opacity as a fourth number.
    pub fn of_setting(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u8>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        match numbers?[..] {
            [red, green, blue] => Some(Self::rgb(red, green, blue)),
            [red, green, blue, opacity] => Some(Self([red, green, blue, opacity])),
            _ => None,
        }
    }

    /// Reads a colour of HTML or CSS. Java lets the `#` be left out.
    pub fn of_html(text: &str) -> Option<Self> {
        let color: svgtypes::Color = text.parse().or_else(|_| format!("#{text}").parse()).ok()?;
        Some(Self([color.red, color.green, color.blue, color.alpha]))
    }
}
