//! Runs the steps of the workflow that `init` writes, with a folder in place of Liege's releases.

use crate::project::{Project, Run};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const WORKFLOW: &str = "game/.github/workflows/module.yml";

fn archive() -> String {
    format!("liege-{VERSION}-x86_64-unknown-linux-gnu")
}

/// A new game, beside a release whose archive holds a link to this Liege.
fn released() -> Project {
    let (project, name) = (Project::empty(), archive());
    project.run(["init", "game"]).exits(0);
    let pack = format!(
        "mkdir -p runner {name} site/releases/download/v{VERSION} && ln -s \"$0\" {name}/liege && cd site/releases/download/* \
        && tar -czf {name}.tar.gz -C \"$OLDPWD\" {name} && sha256sum {name}.tar.gz >SHA256SUMS"
    );
    Run::of(&mut project.shell(&pack)).exits(0);
    project
}

/// Runs the named steps in turn as GitHub does, with `address` as the variable `LIEGE_GIT`.
fn run_steps(project: &Project, names: &[&str], address: &str) -> Run {
    let workflow = project.text(WORKFLOW);
    let (_, version) = workflow.split_once("LIEGE_VERSION: \"").unwrap();
    let mut job = "set -e; cd game".to_owned();
    for name in names {
        let (_, step) = workflow.split_once(&format!("- name: {name}\n")).unwrap();
        let lines = step.lines().skip(1);
        let script = Vec::from_iter(lines.take_while(|it| it.starts_with("          ")));
        project.write(name, script.join("\n"));
        job += &format!("; PATH=$(cat \"$GITHUB_PATH\"):$PATH bash -e '../{name}'");
    }
    project.write("path", "");
    let mut shell = project.shell(&job);
    shell
        .env("LIEGE_VERSION", version.split('"').next().unwrap())
        .env("LIEGE_GIT", address)
        .env("RUNNER_TEMP", project.path("runner"))
        .env("GITHUB_PATH", project.path("path"));
    Run::of(&mut shell)
}

fn site(project: &Project) -> String {
    format!("file://{}", project.path("site").display())
}

#[test]
fn it_downloads_this_version_and_builds_or_annotates() {
    let project = released();
    for ending in ["", "/", ".git"] {
        let address = site(&project) + ending;
        run_steps(&project, &["Download Liege", "Build"], &address).exits(0);
    }
    assert!(project.path("game/dist/game.vmod").exists());

    project.edit("game/units.csv", "Red,6", "Rde,6");
    let run = run_steps(&project, &["Download Liege", "Build"], &site(&project)).exits(1);
    let annotation = "::error file=units.csv,line=2,";
    assert!(run.stdout.contains(annotation), "{}", run.stdout);
}

#[test]
fn it_stops_at_a_missing_address_or_release_and_at_a_changed_archive() {
    let project = released();
    let said = |address: &str| {
        run_steps(&project, &["Download Liege"], address)
            .exits(1)
            .stdout
    };
    assert!(said("").contains("::error::Set the Actions variable LIEGE_GIT"));
    assert!(said(&format!("{}/other", site(&project))).contains("::error::Cannot download file:"));
    let file = format!("site/releases/download/v{VERSION}/{}.tar.gz", archive());
    project.write(&file, [project.read(&file), vec![0]].concat());
    assert!(said(&site(&project)).contains("FAILED"));
    assert_eq!(project.text("path"), "");
}

#[test]
fn its_address_is_that_of_the_package() {
    let address = concat!("vars.LIEGE_GIT || '", env!("CARGO_PKG_REPOSITORY"), "' }}");
    assert!(released().text(WORKFLOW).contains(address));
}
