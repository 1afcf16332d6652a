//! Converts the labels that Vassal shows as HTML to plain text.

use std::borrow::Cow;

/// Whether Vassal renders a label as HTML. It shows any other as it is.
pub fn is_html(label: &str) -> bool {
    let start = label.get(.."<html>".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("<html>"))
}

/// The words that a player reads in a label, on one line.
pub fn plain_text(label: &str) -> Cow<'_, str> {
    let label = label.trim();
    if !is_html(label) {
        return label.into();
    }
    // The cells of a table would otherwise run together.
    let spaced = label.replace("</td>", " </td>").replace("</th>", " </th>");
    let text = nanohtml2text::html2text(&spaced);
    text.split_whitespace().collect::<Vec<_>>().join(" ").into()
}

#[cfg(test)]
mod tests {
    use super::plain_text;

    #[test]
    fn only_a_label_that_says_so_is_html() {
        for (label, shown) in [
            (
                "<html><b>Thaw</b><br>of the year</html>",
                "Thaw of the year",
            ),
            ("<HTML><font color='red'>A&ntilde;o</font>&nbsp;2", "Año 2"),
            (
                "<html><table><tr><td>May</td><td>1815</td></tr></table>",
                "May 1815",
            ),
            ("<html>3 &lt; 4 & ñ", "3 < 4 & ñ"),
            (" a <b> c &amp; ", "a <b> c &amp;"),
            ("<htmñ", "<htmñ"),
        ] {
            assert_eq!(plain_text(label), shown);
        }
    }
}
