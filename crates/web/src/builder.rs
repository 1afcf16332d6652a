//! The jobs that need the builder: building a module folder, and reading a file of rules.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use liege_build::{IDS_LOCK, Project, read_rules};
use liege_findings::Style;
use liege_reader::Folder;
use liege_referee::LoadedModule;
use liege_referee::report::module_viewer;
use liege_rules::{Text, say};

use crate::files::File;
use crate::messages;
use crate::outcome::{Download, Shown};

/// Checks and builds a folder. The path of each of its `files` starts with the folder's name.
pub fn build(
    files: Vec<File>,
    style: Style,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Shown, Text> {
    let (mut name, mut storage) = (String::new(), BTreeMap::new());
    for File { path, bytes } in files {
        let (folder, inside) = path.split_once('/').unwrap_or(("", &path));
        folder.clone_into(&mut name);
        storage.insert(inside.to_owned(), bytes);
    }
    let folder = Folder::new(name.clone(), name.clone().into(), storage);
    let failed = |error: liege_build::Error| messages::failed(&error);
    let mut project =
        Project::read(Path::new(&name), folder, liege_games::RULESETS).map_err(failed)?;
    let drawn = AtomicUsize::new(1);
    let built = project.compile(&|total| progress(drawn.fetch_add(1, Ordering::Relaxed), total));

    let (mut downloads, mut loaded) = (Vec::new(), None);
    if let Some(bytes) = built.map_err(failed)? {
        let (path, copy) = (project.file_name(), bytes.clone());
        downloads.push(Download {
            name: path.clone(),
            bytes,
        });
        downloads.extend(project.stale_lock().map(|_| Download {
            name: IDS_LOCK.to_owned(),
            bytes: project.lock_file().1.into_bytes(),
        }));
        let module = File {
            path: path.clone(),
            bytes: copy,
        }
        .into_module()?;
        loaded = Some(Arc::new(LoadedModule::new(path.into(), module, Vec::new())));
    }
    let viewer = module_viewer(&name, loaded.as_ref(), &project.findings(), style);
    let viewer = viewer.map_err(|it| messages::of(&it))?;
    Ok(Shown {
        downloads,
        ..Shown::of(viewer)
    })
}

/// The `modules`, with the file of `rules` applied to `own`, or else a view of that file's errors. A
/// module that Liege built has rules of its own.
pub fn with_rules(
    mut modules: Vec<Arc<LoadedModule>>,
    own: &Arc<LoadedModule>,
    rules: Option<File>,
    style: Style,
) -> Result<Result<Vec<Arc<LoadedModule>>, Shown>, Text> {
    let Some(File { path, bytes }) = rules else {
        return Ok(Ok(modules));
    };
    if own.game_data().is_some() {
        let module = own.module.name();
        return Err(say!(
            "{module} has rules of its own, so `{path}` cannot judge it.",
            "{module} tiene sus propias reglas, así que `{path}` no puede juzgarlo."
        ));
    }
    let folder = Folder::new(
        String::new(),
        "".into(),
        BTreeMap::from([(path.clone(), bytes)]),
    );
    let (data, findings) =
        read_rules(&folder, &path, &own.module).map_err(|it| it.explain(&path))?;
    let Some(data) = data else {
        let viewer =
            module_viewer(&path, None, &findings, style).map_err(|it| messages::of(&it))?;
        return Ok(Err(Shown::of(viewer)));
    };
    modules.retain(|it| !Arc::ptr_eq(it, own));
    modules.push(Arc::new(own.with_rules(data)));
    Ok(Ok(modules))
}
