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

    /// Reads a setting such as `255,0,0`, which may have the opacity as a fourth number.
    pub(crate) fn of_setting(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u8>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        match numbers?[..] {
            [red, green, blue] => Some(Self::rgb(red, green, blue)),
            [red, green, blue, opacity] => Some(Self([red, green, blue, opacity])),
            _ => None,
        }
    }

    /// Reads a colour of HTML or CSS. Java lets the `#` be left out.
    pub(crate) fn of_html(text: &str) -> Option<Self> {
        let color: svgtypes::Color = text.parse().or_else(|_| format!("#{text}").parse()).ok()?;
        Some(Self([color.red, color.green, color.blue, color.alpha]))
    }
}
