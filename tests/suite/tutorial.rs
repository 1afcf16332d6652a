//! Follows a tutorial to the letter.

use crate::project::{Project, repository};

pub fn page(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("docs/designers/{name}.md"))).expect("a tutorial")
}

/// Runs each `sh` block, writes each `csv` and `toml` block, and makes each change that a line asks for.
/// A `text` block right after a command is what that must print. Gives all that the commands printed.
pub fn follow(project: &Project, tutorial: &str) -> String {
    let parts: Vec<_> = tutorial.split("```").collect();
    let (mut file, mut kept, mut edits, mut printed) = ("", String::new(), 0, String::new());
    for (index, part) in parts.iter().enumerate() {
        match part.split_once('\n').filter(|_| index % 2 == 1) {
            None => {
                for line in part.lines() {
                    match line.split('`').collect::<Vec<_>>()[..] {
                        ["Add to ", path, ":"] => (file, kept) = (path, project.text(path)),
                        ["Create " | "This is ", path, ":"] => (file, kept) = (path, String::new()),
                        ["In ", path, ", change ", old, " to ", new, ..] => {
                            project.edit(path, old, new);
                            edits += 1;
                        }
                        _ => {}
                    }
                }
            }
            Some(("sh", commands)) => {
                let next = parts
                    .get(index + 2)
                    .filter(|_| parts[index + 1].trim().is_empty());
                let output = next.and_then(|block| block.strip_prefix("text\n"));
                for command in commands.lines() {
                    let fails = output.is_some() && command.starts_with("liege check");
                    let run = project.run(command.split(' ').skip(1)).exits(fails.into());
                    for line in output.unwrap_or_default().lines() {
                        assert!(run.stdout.contains(line), "no {line:?} in:\n{}", run.stdout);
                    }
                    printed += &run.stdout;
                }
            }
            Some(("text", _)) => {}
            Some((_, addition)) => drop(project.write(file, format!("{kept}{addition}"))),
        }
    }
    assert_eq!(edits, tutorial.matches(", change `").count());
    printed
}

/// The folder in which the tutorial on scanned art has been followed, and what its commands printed.
pub fn ridge() -> (Project, String) {
    let project = Project::empty();
    let printed = follow(
        project.copy("docs/designers/ridge", "ridge"),
        &page("scans-tutorial"),
    );
    (project, printed)
}
