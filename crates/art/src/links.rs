//! Finds the file that an `<image href>` names.
//!
//! A template's paths start at the module's folder. An editor writes a URL that starts at the
//! SVG's own folder, so that is tried next.

use crate::assets::{Asset, Assets};
use crate::{ErrorKind, Svg, files};

/// Loads the image that `href` names in the document `from`.
pub(crate) fn linked_image(assets: &Assets, from: &Svg, href: &str) -> Result<Asset, ErrorKind> {
    let read = |path: &str| files::read(&*assets.files, path);
    let beside = beside(from.path(), href).filter(|path| *path != files::normalize(href));
    match (assets.image(href), beside) {
        (
            Err(error @ (ErrorKind::MissingFile(_) | ErrorKind::PathOutsideFolder(_))),
            Some(path),
        ) => match assets.image(&path) {
            Err(ErrorKind::MissingFile(_) | ErrorKind::PathOutsideFolder(_))
                if !href.contains("..") =>
            {
                Err(error)
            }
            found => found,
        },
        (Ok(_), Some(path))
            if !from.is_from_template()
                && read(&path).is_ok_and(|other| read(href) != Ok(other)) =>
        {
            Err(ErrorKind::AmbiguousLink {
                href: href.to_owned(),
                beside: path,
            })
        }
        (found, _) => found,
    }
}

/// Resolves a URL relative to the file at `from`. `None` if it leaves the module's folder.
fn beside(from: &str, url: &str) -> Option<String> {
    let url = percent_decode(url)?.replace('\\', "/");
    let mut parts = Vec::from_iter(from.split('/').filter(|part| *part != "."));
    parts.pop();
    for part in url.split('/') {
        match part {
            "" => return None,
            "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// Decodes `%20` and the like. `None` if the result is not UTF-8.
fn percent_decode(url: &str) -> Option<String> {
    let mut parts = url.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let byte = |(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest));
        let (byte, rest) = part
            .split_at_checked(2)
            .and_then(byte)
            .unwrap_or((b'%', part));
        bytes.push(byte);
        bytes.extend_from_slice(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
