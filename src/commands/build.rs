//! `liege build`: compiles module folders into Vassal modules, once or whenever a file changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use liege_build::{Project, RecompileOutput};
use liege_reader::{Journal, fingerprint};
use liege_rules::{Finding, Severity, say};

use crate::output::{Console, FindingsArgs, Outcome};
use crate::progress::Progress;
use crate::watch::{self, Snapshot};
use crate::{build_record, disk, overwrite, project};

/// Build module folders into Vassal modules
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Module folders [default: this folder if it has a module.toml, else all of module-src/]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to write FOLDER-NAME.vmod
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    /// Keep running, and build again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Fail if ids.lock would have to change
    #[arg(long)]
    locked: bool,
    #[command(flatten)]
    reporting: FindingsArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let paths = project::folders_or_default(&args.paths)?;
    if args.watch {
        build_and_watch(&paths, args, console)
    } else {
        build_all(&paths, args, console)
    }
}

/// Builds, and then builds again after each change. Only a failure of the first build ends it,
/// since later a file may be missing for a moment.
fn build_and_watch(paths: &[PathBuf], args: &Args, console: &Console) -> Result<Outcome> {
    let folders: Vec<_> = paths.iter().map(|path| project::folder_at(path)).collect();
    // Taken before the build, so that a change made during it is not missed.
    let mut snapshots: Vec<_> = folders.iter().map(|it| Snapshot::of(it)).collect();
    build_all(paths, args, console)?;
    let mut built: Vec<_> = (0..folders.len()).collect();
    loop {
        for index in built {
            snapshots[index].refresh_lock(&folders[index]);
        }
        console.progress(&say!(
            "Watching for changes. Press Ctrl+C to stop.",
            "A la espera de cambios. Pulsa Ctrl+C para salir."
        ));
        built = watch::wait(&folders, &mut snapshots);
        let changed: Vec<_> = built.iter().map(|&index| paths[index].clone()).collect();
        if let Err(error) = build_all(&changed, args, console) {
            console.failure(&error);
        }
    }
}

/// Builds each folder whose module is out of date, and prints the findings.
fn build_all(paths: &[PathBuf], args: &Args, console: &Console) -> Result<Outcome> {
    let mut sources = HashMap::new();
    let mut jobs = Vec::new();
    for path in paths {
        let folder = project::open_folder(path)?;
        let module = args.out.join(format!("{}.vmod", folder.name()));
        if let Some(first) = sources.insert(module.clone(), path) {
            bail!(
                "`{}` and `{}` would both be built as `{}`",
                first.display(),
                path.display(),
                module.display()
            );
        }
        if build_record::is_current(&module, &folder) {
            let module = module.display();
            console.progress(&say!("{module} is up to date", "{module} está al día"));
            continue;
        }
        let (folder, journal) = folder.journalled();
        let project = project::read(path, folder)?;
        // The file's name is only certain now, since the source says whether it is an extension.
        let module = args.out.join(project.file_name());
        jobs.push((project, journal, module));
    }
    let mut findings = Vec::new();
    for (project, journal, module) in jobs {
        findings.extend(build(project, &journal, &module, args, console)?);
    }
    args.reporting.report(&findings, console)
}

/// Compiles one project. Unless its findings fail the command, writes the module, its cache and its
/// build record.
fn build(
    mut project: Project,
    journal: &Journal,
    module: &Path,
    args: &Args,
    console: &Console,
) -> Result<Vec<Finding>> {
    let cache = build_record::path(module, "cache");
    let program = build_record::program_stamp();
    let RecompileOutput {
        module: bytes,
        cache: pictures,
    } = match &program {
        Some(program) => {
            let progress = Progress::new(project.name());
            project.recompile(disk::try_read(&cache), program, &|total| {
                progress.advance(total)
            })?
        }
        None => RecompileOutput {
            module: project::compile(&mut project)?,
            cache: None,
        },
    };
    let mut findings = project.findings();
    let stale_lock = project.stale_lock();
    if let Some(mut finding) = stale_lock.clone().filter(|_| args.locked) {
        finding.severity = Severity::Error;
        findings.push(finding);
    }
    if let Some(bytes) = bytes.filter(|_| args.reporting.outcome(&findings) == Outcome::Clean) {
        // `ids.lock` is written first, so that no module ever has piece ids that the lock lacks.
        if stale_lock.is_some() {
            project::write_lock(&project)?;
        }
        let is_clean = findings.is_empty() && stale_lock.is_none();
        let digest = fingerprint(&bytes);
        let is_ours =
            |old: &[u8]| old == bytes || build_record::was_built(module, &fingerprint(old));
        overwrite::back_up_unless_ours(module, is_ours, console)?;
        build_record::add_built_hash(module, &digest);
        // A large game is slow to free, so that is done while the module reaches the disk.
        let (written, ()) = rayon::join(|| disk::replace(module, &bytes), || drop(project));
        written?;
        if let Some(pictures) = pictures {
            disk::try_replace(&cache, &pictures);
        }
        if let Some((program, inputs)) = program.zip(journal.inputs()).filter(|_| is_clean) {
            build_record::write(module, digest, program, inputs);
        }
        let (module, kib) = (module.display(), bytes.len().div_ceil(1024));
        console.progress(&say!(
            "Built {module} ({kib} KiB)",
            "Creado {module} ({kib} KiB)"
        ));
    }
    Ok(findings)
}
