//! The names that players give to pieces: how they are made harmless, and where they are shown.

/// The most characters in a name.
pub const MAX_NAME_LENGTH: usize = 40;

/// The characters that mean something to Vassal or to a piece's packed fields, and what takes the
/// place of each.
pub const REPLACED_IN_NAMES: [(&str, &str); 5] = [
    (";", ","),
    ("\"", "'"),
    ("{<", "("),
    ("}>", ")"),
    ("$=!\\", ""),
];

/// The strip on which a piece shows the name that a player gave it.
#[derive(Debug)]
pub struct NamePlate {
    /// The middle of its lower edge, from the picture's top left. A long name grows upwards.
    pub at: [i32; 2],
    pub width: u32,
    /// The size of its letters.
    pub size: u32,
    pub color: String,
    pub background: String,
}

/// A name from the source, made as harmless as one that is typed in Vassal.
pub fn harmless_name(name: &str) -> String {
    let mut harmless = name.to_owned();
    for (characters, instead) in REPLACED_IN_NAMES {
        harmless = harmless.replace(|c| characters.contains(c), instead);
    }
    let harmless: String = harmless.chars().take(MAX_NAME_LENGTH).collect();
    let name = harmless.trim();
    // Vassal would make 7 of `007`.
    let is_numeric = !name.is_empty() && name.chars().all(|c| "+-.0123456789".contains(c));
    format!("{}{name}", if is_numeric { "#" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::harmless_name;

    #[test]
    fn a_name_keeps_nothing_that_vassal_would_evaluate() {
        assert_eq!(
            harmless_name("<html>$x$; {1+1} 1/506 \\"),
            "(html)x, (1+1) 1/506"
        );
        assert_eq!(harmless_name(" 007"), "#007");
        assert_eq!(harmless_name(""), "");
    }
}
