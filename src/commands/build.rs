//! `liege build`: compiles module folders into Vassal modules, once or whenever a file changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::thread::{self, Scope};

use anyhow::{Result, bail};
use liege_build::{Cache, Project, RecompileOutput};
use liege_reader::{Folder, Journal};
use liege_rules::{Finding, Severity, say};

use crate::module_writer::{self, HeadStart};
use crate::output::{Console, FindingsArgs, Outcome};
use crate::progress::Progress;
use crate::watch::{self, Snapshot};
use crate::{build_record, disk, project};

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

/// A folder that has been read, and is to be built.
struct Job<'scope> {
    project: Project,
    journal: Journal,
    /// The last build's pictures.
    cache: Option<Cache>,
    head_start: Option<HeadStart<'scope>>,
}

/// Builds each folder whose module is out of date, and prints the findings.
fn build_all(paths: &[PathBuf], args: &Args, console: &Console) -> Result<Outcome> {
    thread::scope(|scope| {
        let mut findings = Vec::new();
        for job in read_all(scope, paths, args, console)? {
            findings.extend(build(job, args, console)?);
        }
        args.reporting.report(&findings, console)
    })
}

/// Reads each folder whose module is out of date.
fn read_all<'scope>(
    scope: &'scope Scope<'scope, '_>,
    paths: &[PathBuf],
    args: &Args,
    console: &Console,
) -> Result<Vec<Job<'scope>>> {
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
            disk::remove_stale_temp_files(&args.out);
            let module = module.display();
            console.progress(&say!("{module} is up to date", "{module} está al día"));
            continue;
        }
        let (folder, journal) = folder.journalled();
        let (project, (head_start, cache)) = rayon::join(
            || project::read(path, folder.clone()),
            || {
                let cache = open_cache(&module, &folder);
                let start = cache.as_ref().and_then(Cache::likely_start);
                (start.map(|it| HeadStart::new(scope, module, it)), cache)
            },
        );
        jobs.push(Job {
            project: project?,
            journal,
            cache,
            head_start,
        });
    }
    Ok(jobs)
}

/// The pictures of the last build of `module`. A program that cannot tell its own build from another
/// has no use for them.
fn open_cache(module: &Path, folder: &Folder) -> Option<Cache> {
    let program = build_record::program_stamp()?;
    let file = disk::try_read(&build_record::path(module, "cache"));
    Some(Cache::open(file.unwrap_or_default(), &program, folder))
}

/// Compiles one project. Unless its findings fail the command, writes the module, its cache and its
/// build record.
fn build(job: Job<'_>, args: &Args, console: &Console) -> Result<Vec<Finding>> {
    let Job {
        mut project,
        journal,
        cache,
        head_start,
    } = job;
    // The file's name is only certain now, since the source says whether it is an extension.
    let path = &args.out.join(project.file_name());
    let program = build_record::program_stamp();
    let progress = Progress::new(project.name());
    let RecompileOutput { module, cache } =
        project.recompile(cache, &|total| progress.advance(total))?;
    drop(progress);
    let mut findings = project.findings();
    let stale_lock = project.stale_lock();
    if let Some(mut finding) = stale_lock.clone().filter(|_| args.locked) {
        finding.severity = Severity::Error;
        findings.push(finding);
    }
    let Some(module) = module.filter(|_| args.reporting.outcome(&findings) == Outcome::Clean)
    else {
        return Ok(findings);
    };
    // `ids.lock` is written first, so that no module ever has piece ids that the lock lacks.
    if stale_lock.is_some() {
        project::write_lock(&project)?;
    }
    let (written, digest) = module_writer::write(&module, path, head_start, console)?;
    let is_clean = findings.is_empty() && stale_lock.is_none();
    // The records need not wait for the module, since the next build checks them against it.
    let keep_records = || {
        if let Some(cache) = cache {
            disk::try_replace(&build_record::path(path, "cache"), |out| {
                cache.write_to(out)
            });
        }
        if let Some((program, inputs)) = program.zip(journal.inputs()).filter(|_| is_clean) {
            build_record::write(path, digest, program, inputs);
        }
    };
    rayon::join(|| written.put_in_place(), keep_records).0?;
    let (path, kib) = (path.display(), module.size().div_ceil(1024));
    console.progress(&say!(
        "Built {path} ({kib} KiB)",
        "Creado {path} ({kib} KiB)"
    ));
    if !args.watch {
        // A large game is slow to free, and the process is about to end.
        std::mem::forget((project, module));
    }
    Ok(findings)
}
