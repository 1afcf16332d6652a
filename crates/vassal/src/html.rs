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

/// The words that a player reads in a line of the chat, without the signs that choose its style.
/// `allows_html` is the module's setting, which some lines override.
pub fn chat_text(line: &str, allows_html: bool) -> String {
    let line = line.trim();
    let styled = line.strip_prefix(['*', '-']).map(str::trim_start);
    let coloured = styled.and_then(|it| it.strip_prefix(['|', '!', '?', '~', '`']));
    let is_html = coloured.is_some() || styled.is_some() && (allows_html || line.starts_with('-'));
    let words = coloured.or(styled).unwrap_or(line).trim_start_matches('*');
    let html = match is_html {
        true => format!("<html>{words}"),
        false => format!("<html>{}", words.replace('<', "&lt;")),
    };
    plain_text(&html).into_owned()
}

#[cfg(test)]
mod tests {
    use super::{chat_text, plain_text};

    #[test]
    fn a_chat_line_is_html_only_where_vassal_takes_it_so() {
        for (line, allows_html, shown) in [
            ("* a <b>c</b>", false, "a <b>c</b>"),
            ("* a <b>c</b>", true, "a c"),
            ("* !a <b>c</b>", false, "a c"),
            ("- <i>Saved</i>", false, "Saved"),
            ("&lt;Ana&gt; - <b>hi", true, "<Ana> - <b>hi"),
            ("*** 2d6 = 7 *** <Ana>", false, "2d6 = 7 *** <Ana>"),
        ] {
            assert_eq!(chat_text(line, allows_html), shown);
        }
    }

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
