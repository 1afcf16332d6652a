//! Checks a module or an extension with no game, and shows its gallery.

use std::path::Path;
use std::sync::Arc;

use liege_findings::Style;
use liege_lint::Companions;
use liege_referee::report::module_viewer;
use liege_referee::{LoadedModule, Waivers};
use liege_rules::Text;

use crate::files::{Dropped, File};
use crate::messages;
use crate::outcome::Shown;

pub fn check(mut dropped: Dropped, style: Style) -> Result<Shown, Text> {
    let Some(File { path, bytes }) = dropped.modules.pop().or_else(|| dropped.extensions.pop())
    else {
        return Ok(Shown {
            request: Some(messages::nothing_to_show()),
            ..Shown::default()
        });
    };
    let extensions = dropped.extensions.into_iter().map(File::into_module);
    let (extensions, mut opened) = (extensions.collect::<Result<Vec<_>, _>>()?, None);
    let checked = liege_lint::check_bytes_with(Path::new(&path), bytes, |module| {
        opened = Some(
            extensions
                .iter()
                .fold(module.clone(), |all, it| all.with_extension(it)),
        );
        let module = None;
        Companions { module, extensions }
    });
    let mut findings = checked.map_err(|why| messages::unreadable(&path, &why))?;
    waivers(dropped.waivers.as_ref())?.apply_to_module(Path::new(&path), &mut findings);
    let loaded = opened.map(|it| Arc::new(LoadedModule::new(path.clone().into(), it, Vec::new())));
    let viewer = module_viewer(&path, loaded.as_ref(), &findings, style);
    Ok(Shown::of(viewer.map_err(|it| messages::of(&it))?))
}

pub fn waivers(file: Option<&File>) -> Result<Waivers, Text> {
    let parsed = file
        .map(|it| Waivers::parse(&it.path, &it.bytes))
        .transpose();
    Ok(parsed.map_err(|it| messages::of(&it))?.unwrap_or_default())
}
