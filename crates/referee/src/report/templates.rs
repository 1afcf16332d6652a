//! Fills in the templates in `templates/report`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

pub fn render(name: &str, context: &impl Serialize) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_loader(|name| Ok(text_of(name)));
    environment.add_function("file", |name: &str| text_of(name));
    environment.add_filter("sha256", |text: &str| STANDARD.encode(Sha256::digest(text)));
    let template = environment.get_template(name);
    let html = template.and_then(|template| template.render(Serde(context)));
    html.map_err(Error::Report)
}

/// A built-in file, with the line endings that a browser hashes.
fn text_of(name: &str) -> Option<String> {
    let bytes = liege_templates::read(&format!("templates/report/{name}"))?;
    Some(liege_text::decode(bytes).replace("\r\n", "\n"))
}

/// JSON that can stand inside a `script` element, since nothing in it can end that.
pub fn inert_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("the scene has only strings for keys");
    json.replace('<', "\\u003c")
}
